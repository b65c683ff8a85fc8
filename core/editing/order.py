"""Which rows of a table are shown, and in what order. A place is a row's position in the view."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from core.table import ColumnId, Rows, Table
from core.table.shifts import GONE, Shift, are_versions, shifts_between


@dataclass(frozen=True)
class Area:
    """A rectangle of the view."""

    places: range
    columns: range

    @staticmethod
    def cell(place: int, column: int) -> "Area":
        return Area(range(place, place + 1), range(column, column + 1))

    @property
    def size(self) -> int:
        return len(self.places) * len(self.columns)


@dataclass(frozen=True, eq=False)
class Order:
    table: Table
    shown: Rows | None = None  # None is every row, in the table's order.
    # The places and rows that each shift took out of the view, so that undoing it puts them back where they were.
    _taken: WeakKeyDictionary[Shift, tuple[Rows, Rows]] = field(default_factory=WeakKeyDictionary, repr=False)

    @property
    def length(self) -> int:
        return self.table.length if self.shown is None else len(self.shown)

    def row(self, place: int) -> int:
        return int(self.rows(range(place, place + 1))[0])

    def rows(self, places: range) -> Rows:
        """Places past the end stand for new rows at the end of the table."""
        if self.shown is None:
            return np.arange(places.start, places.stop)
        added = np.arange(max(places.start, self.length), places.stop) + (self.table.length - self.length)
        return np.concatenate([self.shown[places.start : places.stop], added])

    def held(self, places: range) -> range:
        """Those of the places that have a row."""
        return range(min(places.start, self.length), min(places.stop, self.length))

    def rows_in(self, areas: Sequence[Area], most: int | None = None) -> Rows:
        """The rows that the areas touch, each once and in the order of the view."""
        parts, reached = [np.empty(0, np.int64)], 0
        for places in sorted((self.held(area.places) for area in areas), key=lambda places: places.start):
            parts.append(self.rows(range(max(places.start, reached), max(places.stop, reached))[:most]))
            reached = max(reached, places.stop)
        return np.concatenate(parts)[:most]

    def columns_in(self, areas: Sequence[Area]) -> list[ColumnId]:
        positions = {position for columns in {area.columns for area in areas} for position in columns}
        return [column for position, column in enumerate(self.table.names) if position in positions]

    def places(self, rows: Rows) -> Rows:
        """Ascending places of those of the rows that are shown."""
        rows = rows[(rows >= 0) & (rows < self.table.length)]
        if self.shown is None or not len(rows):
            return np.unique(rows)
        return np.flatnonzero(self.shown == rows[0] if len(rows) == 1 else np.isin(self.shown, rows, kind="table"))

    def following(self, table: Table) -> "Order":
        """The same rows in another version of the table, with any new ones. Edited rows stay where they are."""
        if self.shown is None or not are_versions(self.table, table):
            return Order(table)
        shown = self.shown
        for shift, grows in shifts_between(self.table, table):
            shown = self._grown(shown, shift) if grows else self._shrunk(shown, shift)
        return replace(self, table=table, shown=shown)

    def _shrunk(self, shown: Rows, shift: Shift) -> Rows:
        moved = shift.move(shown, grows=False)
        places = np.flatnonzero(moved == GONE)
        self._taken[shift] = (places - np.arange(len(places)), shown[places])
        return np.delete(moved, places)

    def _grown(self, shown: Rows, shift: Shift) -> Rows:
        moved = shift.move(shown, grows=True)
        if shift in self._taken:
            places, rows = self._taken.pop(shift)
            return np.insert(moved, places.clip(max=len(moved)), rows)
        rows = shift.rows()
        successor = np.flatnonzero(moved == rows[-1] + 1)
        return np.insert(moved, int(successor[0]) if len(successor) else len(moved), rows)
