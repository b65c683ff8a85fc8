"""Sorting rows for the view. Ties keep their order, and rows with no value come last in both directions."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.interpretation.notation import decide_format
from core.progress import checkpoint, in_parallel
from core.result import RowDetail
from core.study import Role, Study
from core.table import BLOCK_ROWS, ColumnId, Rows, Table
from core.table.shifts import GONE

Floats = NDArray[np.float64]

_MOST_CODES = np.iinfo(np.int16).max


def sorted_by_column(study: Study[Any], column: ColumnId, rows: Rows, descending: bool) -> Rows:
    """Numbers and dates by their value, then words by the alphabet whatever their case."""
    if not len(rows):
        return rows
    # Only an x is ever read as dates, and any column may hold them.
    written, _ = decide_format(replace(study, roles={column: Role.X}), column)
    numbers = in_parallel(
        lambda block: block.cells[column].convert(lambda texts: written.read(texts)[0]), study.table.blocks
    )
    by_number, rest = _sorted(rows, np.concatenate(numbers).take(rows), descending)
    if not len(rest):
        return by_number
    return np.concatenate([by_number, *_sorted(rest, _alphabet_ranks(study.table, column).take(rest), descending)])


def sorted_by_detail(detail: RowDetail, judged: Rows, rows: Rows, descending: bool) -> Rows:
    """`judged` is where the rows were in the table that the result is about."""
    keys = np.full(len(rows), np.nan)
    keys[judged != GONE] = detail_values(detail, judged[judged != GONE])
    return np.concatenate(_sorted(rows, keys, descending))


def detail_values(detail: RowDetail, rows: Rows) -> Floats:
    values = np.empty(len(rows))
    for start in range(0, len(rows), 4 * BLOCK_ROWS):
        checkpoint(share=start / len(rows))
        run = slice(start, start + 4 * BLOCK_ROWS)
        values[run] = detail.values(rows[run])
    return values


def _sorted(rows: Rows, keys: Floats, descending: bool) -> tuple[Rows, Rows]:
    """The rows that have a key, in its order, and the others."""
    checkpoint()
    has_key = ~np.isnan(keys)
    keys = np.negative(keys[has_key]) if descending else keys[has_key]
    codes = keys.clip(-_MOST_CODES, _MOST_CODES).astype(np.int16)
    # Labels have few values, which numpy sorts by counting. Both sorts are stable.
    order = codes.argsort(kind="stable") if np.array_equal(codes, keys) else pl.Series(keys).arg_sort().to_numpy()
    return rows[has_key].take(order), rows[~has_key]


def _alphabet_ranks(table: Table, column: ColumnId) -> Floats:
    """NaN for an empty cell."""
    coded = in_parallel(lambda block: block.cells[column].coded(), table.blocks)
    words = pl.concat([entries for entries, _ in coded]).str.strip_chars().str.normalize("NFKD").str.to_lowercase()
    ranks = words.replace("", None).rank("dense").cast(pl.Float64).to_numpy()
    starts = np.cumsum([0, *(len(entries) for entries, _ in coded)])
    return np.concatenate([ranks[start:].take(codes) for start, (_, codes) in zip(starts, coded, strict=False)])
