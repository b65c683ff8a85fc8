"""One window's work: a document for each tab, and the project file that they are saved in."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup

from core.evaluation import blank_study
from core.examples import Example, examples
from core.study import Kind, Study
from core.table import Table
from desktop_app.document import Document
from desktop_app.jobs import Jobs
from desktop_app.preferences import remember_file

if TYPE_CHECKING:
    from core.project import Project


class Workspace(QObject):
    changed = Signal()  # Of the work, or of whether and where it is saved.
    switched = Signal()  # Another kind is current.

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = jobs
        self.path: Path | None = None
        self.current = Kind.CLASSIFICATION
        self.undo_group = QUndoGroup(self)
        self.documents: dict[Kind, Document] = {}
        self.last_example: dict[Kind, Example] = {}
        self._example_tables: WeakSet[Table] = WeakSet()
        self._projects = 0  # How many have taken the place of another.

    @property
    def has_unsaved_work(self) -> bool:
        return any(map(self.has_work_in, Kind))

    def has_work_in(self, kind: Kind) -> bool:
        document = self.documents.get(kind)
        return document is not None and (document.draft is not None or not document.undo_stack.isClean())

    def document(self, kind: Kind) -> Document:
        """A tab that has not been used yet holds its first example."""
        return self.documents.get(kind) or self._add(self._example_study(examples(kind)[0]))

    def holds_untouched_example(self, kind: Kind) -> bool:
        return self.document(kind).study.table in self._example_tables

    def switch_to(self, kind: Kind) -> None:
        self.current = kind
        self.switched.emit()

    def load_example(self, example: Example) -> None:
        self.load(f"Open {example.title}", self._example_study(example))
        self.switch_to(example.kind)

    def load(self, name: str, study: Study[Any]) -> None:
        """Bring in an example or a data file. That alone is no work to lose, though it is still a step to undo."""
        harmless = self.path is None and not self.has_work_in(study.kind)
        self.replace(name, study)
        if harmless:
            self.documents[study.kind].undo_stack.setClean()

    def replace(self, name: str, study: Study[Any]) -> None:
        self.document(study.kind).edit(name, lambda _: study)

    def start_anew(self) -> None:
        self._reset([blank_study(kind) for kind in Kind], None, self.current)

    def project(self) -> "Project":
        from core.project import Project

        classification, regression = (self.document(kind).with_draft() for kind in Kind)
        return Project(classification, regression, self.current)

    def adopt(self, project: "Project", path: Path | None, saved: bool) -> None:
        self._reset([project.classification, project.regression], path, project.current, saved)

    def save(self, path: Path, then: Callable[[], object] | None = None) -> None:
        from core.project import save_project

        project, projects = self.project(), self._projects
        versions = {document: document.version for document in self.documents.values()}

        def saved(_: None) -> None:
            remember_file(path)
            if projects != self._projects:  # Another was opened during a long save, and must not take this path.
                return
            self.path = path
            for document, version in versions.items():
                # Whatever was typed during a long save is not in the file.
                if document.version is version:
                    document.undo_stack.setClean()
                else:
                    document.undo_stack.resetClean()
            self.changed.emit()
            if then is not None:
                then()

        self.jobs.run(f"Saving {path.name}", lambda: save_project(project, path), saved, writes=True)

    def close(self) -> None:
        for document in self.documents.values():
            document.close()

    def _reset(self, studies: list[Study[Any]], path: Path | None, current: Kind, saved: bool = True) -> None:
        self.path = path
        self._projects += 1
        for study in studies:
            if study.kind in self.documents:
                self.documents[study.kind].reset(study)
            else:
                self._add(study)
            if not saved:
                self.documents[study.kind].undo_stack.resetClean()
        self.switch_to(current)
        self.changed.emit()

    def _add(self, study: Study[Any]) -> Document:
        document = self.documents[study.kind] = Document(study, self)
        self.undo_group.addStack(document.undo_stack)
        document.undo_stack.indexChanged.connect(self.changed)
        document.undo_stack.cleanChanged.connect(self.changed)
        document.draft_changed.connect(self.changed)
        return document

    def _example_study(self, example: Example) -> Study[Any]:
        study = example.study()
        self._example_tables.add(study.table)
        self.last_example[example.kind] = example
        return study
