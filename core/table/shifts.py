"""Which rows were inserted and deleted between two versions of a table, so that a view can follow its rows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.table.table import Block, Rows, Table

GONE = -1


@dataclass(frozen=True, eq=False)
class Shift:
    """Runs of rows that one version of a table has and its neighbour lacks, numbered as in the longer version."""

    starts: Rows
    lengths: Rows
    inserted: bool
    earlier: "Shift | None" = field(repr=False)
    depth: int

    def rows(self) -> Rows:
        return np.asarray(np.arange(self._passed[-1]) + (self.starts - self._passed[:-1]).repeat(self.lengths))

    def move(self, rows: Rows, grows: bool) -> Rows:
        """Rows of the shorter version in the longer one or the other way round, where some may be GONE."""
        if grows:
            return rows + self._passed.take((self.starts - self._passed[:-1]).searchsorted(rows, side="right"))
        edges = np.column_stack([self.starts, self.starts + self.lengths]).ravel().searchsorted(rows, side="right")
        moved = rows - self._passed.repeat(2)[:-1].take(edges)
        moved[(edges & 1).astype(bool) | (rows == GONE)] = GONE
        return moved

    @cached_property
    def _passed(self) -> Rows:
        return np.concatenate([[0], self.lengths.cumsum()])


def shifted(table: Table, blocks: list[Block], starts: Rows, lengths: Rows, inserted: bool) -> Table:
    """The table with these blocks, which differ from its own by these runs of rows."""
    last = table.shift
    shift = Shift(starts, lengths, inserted, last, last.depth + 1 if last else 1)
    return replace(table, blocks=tuple(block for block in blocks if block.length), shift=shift)


def are_versions(one: Table, other: Table) -> bool:
    """Whether edits lead from one to the other, or from a third table to both."""
    return one.lineage is other.lineage


def shifts_between(before: Table, after: Table) -> list[tuple[Shift, bool]]:
    """The way from one version to another: each shift, and whether rows are gained by it."""
    undone, done = [], []
    old, new = before.shift, after.shift
    while old is not new:
        if old is not None and (new is None or old.depth >= new.depth):
            undone.append((old, not old.inserted))
            old = old.earlier
        elif new is not None:
            done.append((new, new.inserted))
            new = new.earlier
    return undone + done[::-1]


def followed(rows: Rows, before: Table, after: Table) -> Rows:
    """Where rows of one version are in another. Those that it lacks are GONE."""
    if not are_versions(before, after):
        return np.full(len(rows), GONE)
    for shift, grows in shifts_between(before, after):
        rows = shift.move(rows, grows)
    return rows


def runs_of(rows: Rows) -> tuple[Rows, Rows]:
    """Ascending rows as the start and the length of each unbroken run."""
    firsts = np.flatnonzero(np.diff(rows, prepend=-2) != 1)
    return rows[firsts], np.diff(firsts, append=len(rows))
