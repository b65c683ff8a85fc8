"""Cells as tab-separated text that a spreadsheet reads back as the same cells, and never as formulas."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from core.editing.sorting import detail_values
from core.errors import InputError
from core.formula_guard import guarded_and_quoted
from core.progress import checkpoint
from core.result import RowDetail
from core.table import ColumnId, Rows, Table

MOST_COPIED_CELLS = 100_000_000
_NEEDS_QUOTES = r'^\s*"|[\t\r\n]'


@dataclass(frozen=True)
class Copy:
    """`cells` are what `text` stands for, so that pasting it back needs no guess about its header or its form."""

    text: str
    cells: Table
    has_header: bool


def copy_cells(table: Table, rows: Rows, columns: Sequence[ColumnId], with_header: bool) -> Copy:
    if len(rows) * len(columns) > MOST_COPIED_CELLS:
        raise InputError(f"At most {MOST_COPIED_CELLS:,} cells can be copied at once. Export the rows instead.")
    texts = []
    for done, column in enumerate(columns):
        checkpoint(share=done / len(columns))
        header = pl.Series([table.names[column]] * with_header, dtype=pl.String)
        texts.append(pl.concat([header, table.texts(column, rows)]))
    return _copy(texts, with_header)


def copy_detail(detail: RowDetail, rows: Rows) -> Copy:
    """With its name, and numbers at full precision."""
    texts = detail.labelled(detail_values(detail, rows)).cast(pl.String)
    return _copy([pl.concat([pl.Series([detail.name]), texts.fill_null("")])], has_header=True)


def _copy(columns: Sequence[pl.Series], has_header: bool) -> Copy:
    cells = Table.of([""] * len(columns), columns)
    pieces = []
    for start, block in zip(cells.starts, cells.blocks, strict=False):
        checkpoint(share=int(start) / cells.length)
        # All columns in one call: a wide table would otherwise pay polars' fixed cost thousands of times.
        whole = guarded_and_quoted(pl.concat(each.texts() for each in block.cells.values()), _NEEDS_QUOTES)
        texts = {str(at): whole.slice(at * block.length, block.length) for at in range(len(columns))}
        pieces.append(pl.DataFrame(texts).select(pl.concat_str(pl.all(), separator="\t").str.join("\n")).item())
    # One cell pasted into a sentence should not bring a line break.
    return Copy("\n".join(pieces) + "\n" * (cells.length * len(columns) > 1), cells, has_header)
