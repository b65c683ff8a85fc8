"""Keeping the selection in step with the charts, with sorting and with undo."""

from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np
from PySide6.QtCore import QObject

from core.editing.order import Area
from core.study import Study
from core.table import Table
from core.table.shifts import GONE, are_versions, followed, runs_of, shifts_between
from desktop_app.links import MOST_LINKED_ROWS, Links
from desktop_app.sheet.view import SheetView


class Cursor(QObject):
    def __init__(self, view: SheetView, links: Links) -> None:
        super().__init__(view)
        self._view, self._model, self._links = view, view.sheet_model, links
        self._is_following = False
        # For each table that was edited here: the table before it, and the cursor's row and column in that one.
        self._edits: WeakKeyDictionary[Table, tuple[ref[Table], int, int]] = WeakKeyDictionary()
        view.selectionModel().selectionChanged.connect(self._tell)
        links.selection_changed.connect(self._follow_links)

    def note(self, before: Study[Any]) -> None:
        """Before the view follows an edit."""
        table = self._model.document.study.table
        is_new = table is not before.table and table not in self._edits and not self._undoes(before.table, table)
        if is_new and (self._view.hasFocus() or self._view.editor.hasFocus()):
            place, position = self._view.cursor_at
            self._edits[table] = (ref(before.table), self._model.order.row(place), position)
            self._is_following = True

    def follow(self, before: Study[Any]) -> None:
        """After it. Undo and redo bring the cursor to what they change."""
        old, new = before.table, self._model.order.table
        is_own, self._is_following = self._is_following, False
        if not are_versions(old, new):
            self._view.go_to(0, 0)
            self._view.clearSelection()
            self._tell()
        elif not is_own and (self._undoes(old, new) or self._undoes(new, old)):
            _, row, position = self._edits[old if self._undoes(old, new) else new]
            places = self._model.order.places(np.array([row]))
            self._view.go_to(int(places[0]) if len(places) else self._view.cursor_at[0], position)
            self._tell()
        elif is_own:
            self._tell()
        elif shifts_between(old, new):
            rows = followed(self._links.selection, old, new)
            self._links.select(rows[rows != GONE], None)

    def start_again(self) -> None:
        """At the top and with nothing selected, because other rows are shown now."""
        self._view.go_to(0, self._view.cursor_at[1])
        self._view.clearSelection()

    def _undoes(self, old: Table, new: Table) -> bool:
        return old in self._edits and self._edits[old][0]() is new

    def _tell(self) -> None:
        if not self._is_following:
            areas = self._view.areas() if self._view.selectionModel().hasSelection() else []
            rows = self._model.order.rows_in(areas, MOST_LINKED_ROWS)
            if not np.array_equal(rows, self._links.selection):
                self._links.select(rows, self)

    def _follow_links(self, sender: object) -> None:
        if sender is self:
            return
        rows = self._links.selection
        self._view.editor.commit()
        runs = zip(*runs_of(self._model.order.places(rows)), strict=True)
        self._is_following = True
        self._view.select([Area(range(top, top + count), range(self._model.columnCount())) for top, count in runs])
        self._is_following = False
