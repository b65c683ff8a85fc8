"""Finding the table in a grid: its header, and the rows and columns around it that are not data."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.errors import InputError
from core.reading.footer import closing_rows, subtotal_rows
from core.reading.grid import Grid, is_blank
from core.reading.header import find_top
from core.reading.ragged import is_shifted
from core.reading.sideways import MOST_ROWS, turned_upright
from core.table import Block, Cells, Column, ColumnId, Rows, Table
from core.table.edits import delete_columns, delete_rows, unused_name
from core.wording import clipped, counted, listed

OF_SUBTOTALS = "of subtotals"

_HEAD_ROWS = 1000
_HEAD_CELLS = 12_000
_TAIL_ROWS = 8
# What polars trims, so that both agree on which rows are empty. Python also trims four control characters.
_SPACES = "".join(each for each in map(chr, range(0x3001)) if each.isspace() and each not in "\x1c\x1d\x1e\x1f")


def find_table(grid: Grid, header_row: int | None) -> tuple[Table, int | None, list[str]]:
    """The table, its header's row (from 1; 0 for none; None where the format has no such row) and notes."""
    cells = grid.cells
    if grid.names is not None:
        table, notes = _named(cells, grid.names)
        return table, None, notes
    blank = blank_rows(cells)
    head = list(islice(filled_rows(range(cells.length), blank), max(20, head_length(cells))))
    if not head:
        raise InputError("There is no table here: the data is empty.")
    if header_row is None and (turned := turned_upright(texts_of(cells, head[: MOST_ROWS + 1]))):
        table, notes = _named(Table.of(*turned), turned[0])
        return table, None, ["The table lay on its side, so each row was read as a column.", *notes]
    header, first = _top(grid, head, blank, header_row)
    names = [] if header is None else texts_of(cells, [header])[0]
    if grid.short_header and header == head[0]:
        names = ["", *names[:-1]]
    tail = sorted(islice(filled_rows(range(cells.length - 1, first - 1, -1), blank), _TAIL_ROWS))
    closing = closing_rows(cells, first, tail, texts_of(cells, tail))
    stop = max((row + 1 for row in tail if row not in closing), default=first)
    subtotals = subtotal_rows(cells, range(first, stop), texts_of(cells, closing))
    gaps = blank[(blank >= first) & (blank < stop)]
    repeats = _repeated_headers(cells, header, first, blank) if header is not None and header_row is None else gaps[:0]
    skipped = {
        "above the table": [row for row in head if row < (first if header is None else header)],
        "of units below the header": [row for row in head if header is not None and header < row < first],
        "of totals or remarks below the table": closing,
        OF_SUBTOTALS: subtotals.tolist(),
        "repeating the header": repeats.tolist(),
    }
    notes = [_skip_note(cells, rows, what) for what, rows in skipped.items() if rows]
    # In a lone column an empty cell keeps its place, for the columns that will be pasted beside it.
    if len(gaps) and len(cells.columns) > 1:
        inner = np.count_nonzero(gaps != np.arange(first, first + len(gaps)))
        notes += [f"Skipped {counted(int(inner), 'empty row')} within the table."] if inner else []
        repeats = np.concatenate([repeats, gaps])
    body = delete_rows(cells, np.concatenate([np.arange(first), repeats, subtotals, np.arange(stop, cells.length)]))
    body, names = _without_empty_columns(body, names, notes)
    if any(names) and not names[-1]:
        notes.append(_overflow_note(body, names, grid.ragged and grid.used.separator == ","))
    table, naming_notes = _named(body, names)
    if header is None and header_row is None:
        notes.append("The first row looks like data, so the columns are numbered.")
    return table, 0 if header is None else header + 1, notes + naming_notes


def blank_rows(cells: Table) -> Rows:
    return _rows_with(cells, lambda _, entries: is_blank(entries))


def head_length(cells: Table) -> int:
    return min(_HEAD_ROWS, _HEAD_CELLS // max(1, len(cells.columns)))


def filled_rows(rows: range, blank: Rows) -> Iterator[int]:
    """Those of the rows, in their order, that are not among the ascending `blank` ones."""
    for start in range(0, len(rows), 4096):
        run = rows[start : start + 4096]
        yield from _without(np.arange(run.start, run.stop, run.step), blank).tolist()


def _without(rows: Rows, ascending: Rows) -> Rows:
    if not len(rows):
        return rows
    near = ascending[ascending.searchsorted(rows.min()) : ascending.searchsorted(rows.max(), side="right")]
    return rows.compress(np.isin(rows, near, invert=True, kind="table"))


def texts_of(cells: Table, rows: Sequence[int]) -> list[list[str]]:
    """The trimmed cells of some rows."""
    located = map(cells.locate, rows)
    return [[block.cells[column].text(place).strip(_SPACES) for column in cells.names] for block, place in located]


def _top(grid: Grid, head: list[int], blank: Rows, header_row: int | None) -> tuple[int | None, int]:
    """The header's row, and the first row after it that may be data."""
    cells = grid.cells
    if header_row == 0:
        return None, head[0]
    if grid.short_header and header_row is None:
        return head[0], head[0] + 1
    if header_row is not None:
        if not 0 < header_row <= cells.length or header_row - 1 in blank:
            raise InputError(f"Row {header_row:,} cannot be the header: there is nothing in it.")
        head = list(islice(filled_rows(range(header_row - 1, cells.length), blank), len(head)))
    after_gap = [place > 0 and head[place - 1] + 1 < row for place, row in enumerate(head)]
    top = find_top(texts_of(cells, head), after_gap, None if header_row is None else 0)
    if top.header is None:
        return None, head[top.first]
    return head[top.header], head[top.first - 1] + 1


def _rows_with(cells: Table, test: Callable[[ColumnId, pl.Series], NDArray[np.bool_]]) -> Rows:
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


def _least_telling(cells: Cells) -> tuple[bool, int]:
    """A column with one entry is most likely blank throughout, and one with many is slow to test."""
    return len(cells.entries) == 1, len(cells.entries)


def _repeated_headers(cells: Table, header: int, first: int, blank: Rows) -> Rows:
    """Files that were joined end to end have their header more than once."""
    names = {column: cells.text(header, column) for column in cells.names}

    def matches(column: ColumnId, entries: pl.Series) -> NDArray[np.bool_]:
        """A column that is blank throughout the block may have been left unread."""
        return (entries == ("" if len(entries) == 1 and not entries[0] else names[column])).to_numpy()

    rows = _rows_with(cells, matches)
    return _without(rows[rows >= first], blank)


def _skip_note(cells: Table, rows: list[int], what: str) -> str:
    start = clipped(", ".join(filter(None, texts_of(cells, rows[:1])[0])), 40)
    numbers = listed([f"{row + 1:,}" for row in rows])
    return f"Skipped {counted(len(rows), 'row')} {what}: {'row' if len(rows) == 1 else 'rows'} {numbers} (“{start}”)."


def _without_empty_columns(body: Table, names: list[str], notes: list[str]) -> tuple[Table, list[str]]:
    named = dict(zip(body.names, names or [""] * len(body.columns), strict=True))
    empty = {
        column
        for column, name in named.items()
        if not name and all(is_blank(block.cells[column].entries).all() for block in body.blocks)
    }
    if empty:
        notes.append(f"Skipped {counted(len(empty), 'empty column')}.")
        body = delete_columns(body, empty)
    return body, [named[column] for column in body.names]


def _overflow_note(body: Table, names: list[str], may_be_split: bool) -> str:
    """For rows that are longer than the header. Refuses one that a comma within a cell may have made so."""
    width = max(place for place, name in enumerate(names) if name) + 1
    extra = [column.id for column in body.columns[width:]]
    rows = body.rows_where(lambda block: ~np.all([block.cells[column].convert(is_blank) for column in extra], axis=0))
    if may_be_split:
        some = head_length(body)
        whole = texts_of(body, list(islice(filled_rows(range(body.length), rows), some)))
        columns = [[row[place] for row in whole] for place in range(width)]
        for row, cells in zip(rows, texts_of(body, rows[:some].tolist()), strict=False):
            if is_shifted(cells, columns):
                raise InputError(
                    f"Row {row + 1:,} of the table, “{','.join(cells).rstrip(',')[:60]}”, has more cells than the "
                    "header. If a value in it holds a comma, put that value in quotes; otherwise name every column."
                )
    return (
        f"{counted(len(rows), 'row')} had more cells than the header, first row {rows[0] + 1:,} of the table. "
        "The extra cells are in numbered columns."
    )


def _named(body: Table, given: Sequence[str]) -> tuple[Table, list[str]]:
    wanted = [" ".join(name.split()) for name in given]
    if wanted:
        wanted[0] = re.sub(r"^# (?=\w)", "", wanted[0])
    taken: dict[str, None] = {}
    reserved = set(wanted)  # The other columns keep their own names.
    notes = []
    for place, name in enumerate(wanted, 1):
        if not name or name in taken:
            unused = unused_name(name or f"column {place}", reserved)
            reserved.add(unused)
            notes += [f"Two columns are called {name}; the later one is now {unused}."] if name else []
            name = unused
        taken[name] = None
    columns = tuple(Column(column.id, name) for column, name in zip(body.columns, taken, strict=True))
    return replace(body, columns=columns), notes[:5]
