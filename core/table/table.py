"""The table, its blocks of rows, and the caches that make an edit cost one block."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NewType, TypeVar, TypeVarTuple, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.progress import in_parallel
from core.table.cells import Cells

if TYPE_CHECKING:
    from core.table.shifts import Shift

BLOCK_ROWS = 65_536

ColumnId = NewType("ColumnId", int)
Rows = NDArray[np.int64]

Summary = TypeVar("Summary")
Details = TypeVarTuple("Details")
Columns = TypeVar("Columns", bound=tuple[ColumnId, ...])

# (function, columns) -> (the cells and details it was computed from, its answer). Every edited version of a block
# or table shares one memo and only the latest answer is kept, so the undo history holds no summaries.
Memo = dict[Hashable, tuple[object, Any]]


@dataclass(frozen=True, slots=True)
class Column:
    id: ColumnId
    name: str


@dataclass(frozen=True, eq=False, slots=True)
class Block:
    """A run of consecutive rows, across all columns."""

    length: int
    cells: Mapping[ColumnId, Cells]
    memo: Memo = field(default_factory=dict, repr=False)

    def summary(
        self, summarise: Callable[["Block", Columns, *Details], Summary], columns: Columns, *details: *Details
    ) -> Summary:
        """`summarise(block, columns, *details)`, computed again only when those cells or details change.

        `summarise` is a module-level function that reads no other column, and `details` compare with ==.
        """
        source = self.source(columns, details)
        known = self.memo.get((summarise, columns))
        if known is None or known[0] != source:
            known = self.memo[summarise, columns] = (source, summarise(self, columns, *details))
        return cast(Summary, known[1])

    def source(self, columns: tuple[ColumnId, ...], details: object) -> object:
        return (self.length, details, *map(self.cells.__getitem__, columns))


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...] = ()
    blocks: tuple[Block, ...] = ()
    memo: Memo = field(default_factory=dict, repr=False)
    lineage: object = field(default_factory=object, repr=False)  # Shared by all the edited versions of a table.
    shift: "Shift | None" = field(default=None, repr=False)  # The latest insertion or deletion of rows.

    @staticmethod
    def of(names: Sequence[str], columns: Sequence[pl.Series | Sequence[str]]) -> "Table":
        """A table from equally long columns of text. Their ids count from 0."""
        length = len(columns[0]) if columns else 0
        parts = [
            [Cells.of(column[start : start + BLOCK_ROWS]) for column in columns]
            for start in range(0, length, BLOCK_ROWS)
        ]
        return Table.of_parts(names, parts)

    @staticmethod
    def of_parts(names: Sequence[str], parts: Sequence[Sequence[Cells]]) -> "Table":
        """A table from runs of rows, each given as one Cells per column and about BLOCK_ROWS long."""
        ids = [ColumnId(position) for position in range(len(names))]
        blocks = (Block(len(part[0]), dict(zip(ids, part, strict=True))) for part in parts if len(part[0]))
        return Table(tuple(map(Column, ids, names)), tuple(blocks))

    @cached_property
    def starts(self) -> Rows:
        """The first row of each block, then the number of rows."""
        return np.cumsum([0, *(block.length for block in self.blocks)], dtype=np.int64)

    @cached_property
    def length(self) -> int:
        return int(self.starts[-1])

    @cached_property
    def names(self) -> Mapping[ColumnId, str]:
        return {column.id: column.name for column in self.columns}

    def locate(self, row: int) -> tuple[Block, int]:
        """The block that holds a row, and the row's place in it."""
        index = int(self.starts.searchsorted(row, side="right")) - 1
        return self.blocks[index], row - int(self.starts[index])

    def by_block(self, rows: Rows) -> Iterator[tuple[int, Rows, slice]]:
        """Split ascending rows into (block index, places in that block, their span within `rows`)."""
        edges = rows.searchsorted(self.starts)
        for index in np.flatnonzero(np.diff(edges)).tolist():
            span = slice(edges[index], edges[index + 1])
            yield index, rows[span] - self.starts[index], span

    def text(self, row: int, column: ColumnId) -> str:
        block, place = self.locate(row)
        return block.cells[column].text(place)

    def texts(self, column: ColumnId, rows: Rows | None = None) -> pl.Series:
        """A column's text: all of it, or the given rows in the given order."""
        parts = [pl.Series(dtype=pl.String)]
        if rows is None:
            return pl.concat(parts + [block.cells[column].texts() for block in self.blocks])
        order = np.argsort(rows, kind="stable")
        parts += [self.blocks[at].cells[column].texts().gather(places) for at, places, _ in self.by_block(rows[order])]
        back = np.empty_like(order)
        back[order] = np.arange(len(order))
        return pl.concat(parts, rechunk=True).gather(back)

    def rows_where(self, chosen: Callable[[Block], NDArray[np.bool_]]) -> Rows:
        """The rows, ascending, for which a per-block mask is true."""
        found = in_parallel(
            lambda at: np.flatnonzero(chosen(self.blocks[at])) + self.starts[at], range(len(self.blocks))
        )
        return np.concatenate([np.empty(0, np.int64), *found])

    def summaries(
        self, summarise: Callable[[Block, Columns, *Details], Summary], columns: Columns, *details: *Details
    ) -> list[Summary]:
        """`Block.summary` of every block. Those not yet cached are computed on every core."""
        slot = (summarise, columns)
        answers: list[Any] = []
        stale = []
        for block in self.blocks:
            source, answer = block.memo.get(slot, (None, None))
            if source != block.source(columns, details):
                stale.append(len(answers))
            answers.append(answer)
        fresh = in_parallel(lambda index: self.blocks[index].summary(summarise, columns, *details), stale)
        for index, answer in zip(stale, fresh, strict=True):
            answers[index] = answer
        return answers

    def summary(
        self, summarise: Callable[["Table", Columns, *Details], Summary], columns: Columns, *details: *Details
    ) -> Summary:
        """Like `Block.summary`, for what needs whole columns at once."""
        source = (details, [block.source(columns, None) for block in self.blocks])
        known = self.memo.get((summarise, columns))
        if known is None or known[0] != source:
            known = self.memo[summarise, columns] = (source, summarise(self, columns, *details))
        return cast(Summary, known[1])

    def forget_summaries(self) -> None:
        """Free the caches of a table that only the undo history still holds."""
        for memo in (self.memo, *(block.memo for block in self.blocks)):
            memo.clear()


def filled_length(table: Table, column: ColumnId) -> int:
    """The number of rows up to a column's last cell with any text."""
    for index in reversed(range(len(table.blocks))):
        if length := table.blocks[index].summary(_filled_length, (column,)):
            return int(table.starts[index]) + length
    return 0


def _filled_length(block: Block, columns: tuple[ColumnId]) -> int:
    cells = block.cells[columns[0]]
    if cells.text(block.length - 1):
        return block.length
    places = (cells.texts() != "").arg_true()
    return int(places[-1]) + 1 if len(places) else 0
