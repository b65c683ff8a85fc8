"""Finding the table in a grid: its header, and the rows and columns around it that are not data."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.errors import InputError
from core.reading.footer import closing_rows, subtotal_rows
from core.reading.grid import Grid
from core.reading.header import find_top
from core.reading.ragged import overflow_note, refuse_split_rows
from core.reading.rows import blank_rows, filled_rows, head_length, is_empty_column, rows_with, texts_of, without
from core.reading.sideways import MOST_ROWS, turned_upright
from core.table import Column, ColumnId, Rows, Table
from core.table.edits import delete_columns, delete_rows, unused_name
from core.wording import clipped, counted, listed

OF_SUBTOTALS = "of subtotals"

_TAIL_ROWS = 8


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
    tail_texts = texts_of(cells, tail)
    closing = closing_rows(cells, first, tail, tail_texts)
    stop = max((row + 1 for row in tail if row not in closing), default=first)
    subtotals = subtotal_rows(cells, range(first, stop), tail_texts)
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
    may_be_split = grid.ragged and grid.used.separator == "," and any(names) and not names[-1]
    body, names = _without_empty_columns(body, names, notes)
    if may_be_split:
        refuse_split_rows(body, names)
    if any(names) and not names[-1]:
        notes.append(overflow_note(body, names))
    table, naming_notes = _named(body, names)
    if header is None and header_row is None:
        notes.append("The first row looks like data, so the columns are numbered.")
    return table, 0 if header is None else header + 1, notes + naming_notes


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


def _repeated_headers(cells: Table, header: int, first: int, blank: Rows) -> Rows:
    """Files that were joined end to end have their header more than once."""
    names = {column: cells.text(header, column) for column in cells.names}

    def matches(column: ColumnId, entries: pl.Series) -> NDArray[np.bool_]:
        """A column that is blank throughout the block may have been left unread."""
        return (entries == ("" if len(entries) == 1 and not entries[0] else names[column])).to_numpy()

    rows = rows_with(cells, matches)
    return without(rows[rows >= first], blank)


def _skip_note(cells: Table, rows: list[int], what: str) -> str:
    start = clipped(", ".join(filter(None, texts_of(cells, rows[:1])[0])), 40)
    numbers = listed([f"{row + 1:,}" for row in rows])
    return f"Skipped {counted(len(rows), 'row')} {what}: {'row' if len(rows) == 1 else 'rows'} {numbers} (“{start}”)."


def _without_empty_columns(body: Table, names: list[str], notes: list[str]) -> tuple[Table, list[str]]:
    named = dict(zip(body.names, names or [""] * len(body.columns), strict=True))
    empty = {column for column, name in named.items() if not name and is_empty_column(body, column)}
    if empty:
        notes.append(f"Skipped {counted(len(empty), 'empty column')}.")
        body = delete_columns(body, empty)
    return body, [named[column] for column in body.names]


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
