"""New, Open and Save, and the one question that the window ever asks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox, QWidget

from core.errors import InputError
from desktop_app.file_dialogs import ask_to_save, show_dialog
from desktop_app.jobs import Answer
from desktop_app.preferences import remember_file
from desktop_app.window.recovery import Recovery, Slot
from desktop_app.window.workspace import Workspace

if TYPE_CHECKING:
    from core.project import Project

_ANSWER = QMessageBox.StandardButton


class ProjectCommands:
    def __init__(self, workspace: Workspace, window: QWidget, finish_typing: Callable[[], object]) -> None:
        self.recovery = Recovery(workspace)
        self._workspace, self._window, self._finish_typing = workspace, window, finish_typing

    def new(self) -> None:
        self.when_safe(self._workspace.start_anew)

    def open(self, path: Path) -> None:
        from core.project import open_project

        def adopt(project: "Project") -> None:
            remember_file(path)
            self._workspace.adopt(project, path, saved=True)

        self.when_safe(lambda: self._bring_in(f"Opening {path.name}", lambda: open_project(path), adopt))

    def recover(self, slot: Slot, then: Callable[[], object]) -> None:
        def read() -> "tuple[Project, Path | None]":
            try:
                return slot.read()
            except InputError as error:
                raise InputError(f"Unsaved work cannot be reopened. {error} It is in {slot.set_aside()}.") from None

        def carry_on(found: "tuple[Project, Path | None]") -> None:
            self.recovery.carry_on(slot, *found)
            then()

        self._bring_in("Reopening unsaved work", read, carry_on)

    def save(self, then: Callable[[], object] | None = None) -> None:
        """Whatever is still being read is part of what the user means to save."""

        def save() -> None:
            if self._workspace.path is None:
                self.save_as(then)
            else:
                self._workspace.save(self._workspace.path, then)

        self._finish_typing()
        self._workspace.jobs.after_the_others("Waiting to save", save, writes=True)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        from core.project import SUFFIX

        workspace = self._workspace
        self._finish_typing()
        source = workspace.path or workspace.document(workspace.current).study.origin.path or "Untitled"
        kinds, save = {SUFFIX: "Fourfold project"}, partial(workspace.save, then=then)
        ask_to_save(self._window, "Save the project", Path(source).stem, kinds, save, workspace.jobs.failed.emit)

    def when_safe(self, go_on: Callable[[], object]) -> None:
        """Go on once there is no unsaved work, or the user has let it go."""
        self._finish_typing()
        if not self._workspace.has_unsaved_work:
            go_on()
            return
        if self._workspace.jobs.is_writing:  # It may be the very save that the question would ask for.
            self._workspace.jobs.after_the_others("Waiting for the save", lambda: self.when_safe(go_on))
            return
        answers = _ANSWER.Save | _ANSWER.Discard | _ANSWER.Cancel
        question = QMessageBox(QMessageBox.Icon.Warning, "Fourfold", "Save your work first?", answers, self._window)
        question.setInformativeText("Changes that you do not save will be lost.")
        question.button(_ANSWER.Discard).setText("&Don't save")
        question.setDefaultButton(_ANSWER.Save)

        def answered(answer: int) -> None:
            if answer == _ANSWER.Save:
                self.save(lambda: self.when_safe(go_on))
            elif answer == _ANSWER.Discard:
                go_on()

        question.finished.connect(answered)
        show_dialog(question, self._window)

    def _bring_in(self, step: str, read: Callable[[], Answer], adopt: Callable[[Answer], object]) -> None:
        """Edits made during a long read are work too, and are asked about before the project takes their place."""
        before = {document: document.version for document in self._workspace.documents.values()}

        def arrived(found: Answer) -> None:
            self._finish_typing()
            documents = self._workspace.documents.values()
            if any(each.version is not before.get(each) and not each.undo_stack.isClean() for each in documents):
                self.when_safe(lambda: adopt(found))
            else:
                adopt(found)

        self._workspace.jobs.run(step, read, arrived)
