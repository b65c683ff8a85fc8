"""Bringing a whole table in, from the clipboard or a file, and onto the tab where it belongs."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import InputError
from core.evaluation import blank_study, settings_type
from core.interpretation import guess_roles, is_role_word, likely_kind
from core.origin import Origin, ReadOptions
from core.study import Kind, Role, Study
from core.table.edits import insert_column
from core.table.shifts import are_versions
from desktop_app.preferences import remember_file
from desktop_app.tab import Tab
from desktop_app.widgets.text import as_caption
from desktop_app.window.workspace import Workspace

Source = Path | str

_LOOKS_LIKE = {Kind.CLASSIFICATION: "labels", Kind.REGRESSION: "points or measurements"}
_GUESS_ALL = ReadOptions()
_EDITED_MEANWHILE = "You edited the previous table while this one was being read. Undo brings it back with those edits."


@dataclass(frozen=True)
class _Read:
    study: Study[Any]
    belongs: Kind


class Intake:
    def __init__(self, workspace: Workspace, tab: Callable[[Kind], Tab]) -> None:
        self._workspace = workspace
        self._tab = tab
        self._pasted: dict[Kind, tuple[Origin, str]] = {}  # Each tab's last, kept to be read in another way.

    def paste(self, text: str) -> None:
        """At the current cell, unless this is a table and there is no work of the user's to paste into."""
        kind = self._workspace.current
        tab = self._tab(kind)
        is_replaceable = self._workspace.holds_untouched_example(kind) or not tab.document.study.table.length
        if not is_replaceable or _is_one_row_of_data(text) or tab.sheet.has_copied(text):
            tab.sheet.paste(text)
            return
        at_the_start = tab.sheet.view.currentIndex().column() <= 0 and tab.sheet.view.currentIndex().row() <= 0

        def place(read: _Read) -> None:
            if len(read.study.table.columns) > 1 or (at_the_start and tab.document.study.table.length):
                self._place_pasted(text, read)
            else:
                tab.sheet.paste(text)

        self._read(text, _GUESS_ALL, place)

    def paste_as_table(self, text: str, options: ReadOptions = _GUESS_ALL) -> None:
        self._read(text, options, partial(self._place_pasted, text))

    def open(self, path: Path, options: ReadOptions = _GUESS_ALL) -> None:
        def place(read: _Read) -> None:
            remember_file(path)
            study, workspace = read.study, self._workspace
            is_awaited = self._tab(study.kind).isVisible()
            if read.belongs is not study.kind and not workspace.has_work_in(read.belongs) and workspace.path is None:
                study = _as_kind(study, read.belongs)
            workspace.load(f"Open {as_caption(path.name)}", _with_two_columns(study))
            if is_awaited:
                workspace.switch_to(study.kind)
            self._comment(study, read.belongs)

        self._read(path, options, place)

    def show_reading(self, failed: Source | None = None) -> None:
        """Open How this was read, for the table on show or for a source that could not be read."""
        from desktop_app.window.reading_form import ReadingForm

        tab = self._tab(self._workspace.current)
        form = ReadingForm(tab.document, self._reader_of, self._reader(failed) if failed else None)
        form.done.connect(lambda: tab.show_form(None))
        tab.show_form(form)

    def _reader_of(self, origin: Origin) -> Callable[[ReadOptions], None] | None:
        if origin.path is not None:
            return self._reader(Path(origin.path))
        return next((self._reader(text) for pasted, text in self._pasted.values() if pasted is origin), None)

    def _reader(self, source: Source) -> Callable[[ReadOptions], None]:
        return partial(self.open, source) if isinstance(source, Path) else partial(self.paste_as_table, source)

    def _read(self, source: Source, options: ReadOptions, place: Callable[[_Read], None]) -> None:
        """Whoever goes to another tab during a long read is left there, so that no typing lands in the new table."""
        kind = self._workspace.current
        self._workspace.switch_to(kind)
        tab = self._tab(kind)
        before = tab.document.study.table

        def work() -> _Read | InputError:
            from core.reading import read_study

            try:
                study = read_study(source, settings_type(kind)(), options)
            except InputError as error:
                return error
            return _Read(study, likely_kind(study.table) or kind)

        def done(read: _Read | InputError) -> None:
            if isinstance(read, _Read):
                tab.sheet.commit_editor()
                edited = tab.document.study.table
                place(read)
                was_edited = edited is not before and are_versions(before, edited)
                if was_edited and not are_versions(edited, tab.document.study.table):
                    tab.notice.tell(_EDITED_MEANWHILE)
            else:
                is_there = isinstance(source, str) or source.is_file()
                offer = ("Read it another way", partial(self.show_reading, source))
                tab.notice.warn(str(read), offer if is_there and options == _GUESS_ALL else None)

        self._workspace.jobs.run(f"Reading {source.name if isinstance(source, Path) else 'the paste'}", work, done)

    def _place_pasted(self, text: str, read: _Read) -> None:
        self._pasted[read.study.kind] = (read.study.origin, text)
        self._workspace.replace("Paste a table", _with_two_columns(read.study))
        self._comment(read.study, read.belongs)

    def _comment(self, study: Study[Any], belongs: Kind) -> None:
        tab, origin = self._tab(study.kind), study.origin
        if belongs is not study.kind:
            text = f"These look like {_LOOKS_LIKE[belongs]}, which belong on the {belongs.caption} tab."
            tab.notice.tell(text, (f"Move to {belongs.caption}", partial(self._move, study, belongs)))
        elif len(origin.sheets) > 1 and origin.chosen.sheet is None:
            text = f"This is the sheet {origin.used.sheet}, one of {len(origin.sheets)} in {origin.name}."
            tab.notice.tell(text, ("Choose a sheet", self.show_reading))

    def _move(self, study: Study[Any], kind: Kind) -> None:
        # The offer goes at the next edit, so the last step is still the one that brought the table in.
        self._workspace.document(study.kind).undo_stack.undo()
        self._workspace.replace("Move a table here", _as_kind(study, kind))
        self._workspace.switch_to(kind)


def _is_one_row_of_data(text: str) -> bool:
    if "\n" in text.strip().replace("\r", "\n") or "[" in text:
        return False
    cells = re.split(r"[\t,;]", text.strip())
    return len(cells) < 2 or not all(map(is_role_word, cells))


def _as_kind(study: Study[Any], kind: Kind) -> Study[Any]:
    return replace(study, roles=guess_roles(study.table, kind), settings=settings_type(kind)())


def _with_two_columns(study: Study[Any]) -> Study[Any]:
    """A lone column gets an empty one beside it, for the next paste."""
    if len(study.table.columns) > 1:
        return study
    blank, lone = blank_study(study.kind), study.table.columns[0].id
    names = {role: blank.table.names[column] for column, role in blank.roles.items()}
    role = study.roles.get(lone, study.kind.roles[0])
    partner = {Role.ACTUAL: Role.PREDICTION, Role.X: Role.Y, Role.Y: Role.X}.get(role, Role.ACTUAL)
    table, added = insert_column(study.table, 1, names.get(partner, partner.value))
    return replace(study, table=table, roles={lone: role, added: partner})
