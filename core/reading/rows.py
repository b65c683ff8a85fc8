"""Looking at the rows of a grid, with no more work on a large one than is needed."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.reading.grid import is_blank
from core.table import Block, Cells, ColumnId, Rows, Table

_HEAD_ROWS = 1000
_HEAD_CELLS = 12_000
# What polars trims, so that both agree on which rows are empty. Python also trims four control characters.
_SPACES = "".join(each for each in map(chr, range(0x3001)) if each.isspace() and each not in "\x1c\x1d\x1e\x1f")


def blank_rows(cells: Table) -> Rows:
    return rows_with(cells, lambda _, entries: is_blank(entries))


def is_empty_column(cells: Table, column: ColumnId) -> bool:
    return all(is_blank(block.cells[column].entries).all() for block in cells.blocks)


def head_length(cells: Table) -> int:
    return min(_HEAD_ROWS, _HEAD_CELLS // max(1, len(cells.columns)))


def filled_rows(rows: range, blank: Rows) -> Iterator[int]:
    """Those of the rows, in their order, that are not among the ascending `blank` ones."""
    for start in range(0, len(rows), 4096):
        run = rows[start : start + 4096]
        yield from without(np.arange(run.start, run.stop, run.step), blank).tolist()


def texts_of(cells: Table, rows: Sequence[int]) -> list[list[str]]:
    """The trimmed cells of some rows."""
    located = map(cells.locate, rows)
    return [[block.cells[column].text(place).strip(_SPACES) for column in cells.names] for block, place in located]


def rows_with(cells: Table, test: Callable[[ColumnId, pl.Series], NDArray[np.bool_]]) -> Rows:
    """The rows whose cells all pass a test. A look at one column's few labels mostly settles a whole block."""

    def passing(block: Block) -> NDArray[np.bool_]:
        passed = np.ones(block.length, np.bool_)
        for column, held in sorted(block.cells.items(), key=lambda item: _least_telling(item[1])):
            found = test(column, held.entries)
            if not found.any():
                return found[:0]
            passed &= found if held.codes is None else found[held.codes]
        return passed

    return cells.rows_where(passing)


def without(rows: Rows, ascending: Rows) -> Rows:
    if not len(rows):
        return rows
    near = ascending[ascending.searchsorted(rows.min()) : ascending.searchsorted(rows.max(), side="right")]
    return rows.compress(np.isin(rows, near, invert=True, kind="table"))


def _least_telling(cells: Cells) -> tuple[bool, int]:
    """A column with one entry is most likely blank throughout, and one with many is slow to test."""
    return len(cells.entries) == 1, len(cells.entries)
