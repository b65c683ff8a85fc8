"""Rows that are longer than the header: one with a remark at its end, or one that a stray comma has pushed along."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from core.errors import InputError
from core.interpretation import CellKind, cell_kind
from core.reading.grid import is_blank
from core.reading.rows import filled_rows, head_length, is_empty_column, texts_of
from core.table import Rows, Table
from core.wording import counted

_MOST_LABELS = 2


def refuse_split_rows(body: Table, names: list[str]) -> None:
    """Some row is longer than the header. A comma within a cell may have made it so."""
    named = _named_width(names)
    # Where the surplus cell is empty, the last value was pushed into a column that most rows leave empty.
    used = (at for at in reversed(range(2, len(names))) if not is_empty_column(body, body.columns[at].id))
    width = min(named, next(used, 2))
    rows = _rows_beyond(body, width)
    if width < named and len(rows) * 2 >= body.length:
        return
    some = head_length(body)
    whole = texts_of(body, list(islice(filled_rows(range(body.length), rows), some)))
    columns = [[row[place] for row in whole] for place in range(width)]
    for row, cells in zip(rows, texts_of(body, rows[:some].tolist()), strict=False):
        if _is_shifted(cells, columns):
            raise InputError(
                f"Row {row + 1:,} of the table, “{','.join(cells).rstrip(',')[:60]}”, has more cells than the "
                "header. If a value in it holds a comma, put that value in quotes; otherwise name every column."
            )


def overflow_note(body: Table, names: list[str]) -> str:
    rows = _rows_beyond(body, _named_width(names))
    return (
        f"{counted(len(rows), 'row')} had more cells than the header, first row {rows[0] + 1:,} of the table. "
        "The extra cells are in numbered columns."
    )


def _named_width(names: list[str]) -> int:
    return max(place for place, name in enumerate(names) if name) + 1


def _rows_beyond(body: Table, width: int) -> Rows:
    """Those with any text to the right of the first `width` columns."""
    extra = [column.id for column in body.columns[width:]]
    if not extra:
        return np.empty(0, np.int64)
    return body.rows_where(lambda block: ~np.all([block.cells[column].convert(is_blank) for column in extra], axis=0))


def _is_shifted(row: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
    """`columns` are the named ones, as the rows of the right length fill them."""
    last = next(cell for cell in reversed(row) if cell)
    if not _belongs(last, columns[-1]):
        return False
    cells = list(zip(row, columns, strict=False))
    # The 8 of 8,5 is a good number by itself, so only a 0 or 1 among 0s and 1s is known to be whole.
    return any(_is_stranger(cell, column) for cell, column in cells) or any(
        cell[-1:].isdigit() and following[:1].isdigit() and (cell not in column or len(set(column)) > _MOST_LABELS)
        for (cell, column), following in zip(cells, row[1:], strict=False)
    )


def _belongs(cell: str, column: Sequence[str]) -> bool:
    kind = cell_kind(cell)
    return cell in column or (kind is not CellKind.WORD and kind in map(cell_kind, column))


def _is_stranger(cell: str, column: Sequence[str]) -> bool:
    """Unlike a column of numbers, dates or recurring labels."""
    is_free_text = len(set(column)) == len(column) and CellKind.WORD in map(cell_kind, column)
    return bool(cell) and not is_free_text and not _belongs(cell, column)
