"""Cells as tab-separated text that a spreadsheet reads back as the same cells, and never as formulas."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from core.editing.sorting import detail_values
from core.errors import InputError
from core.progress import checkpoint
from core.report.tables import FORMULA_START, SIGNED_NUMBER
from core.result import RowDetail
from core.table import ColumnId, Rows, Table

MOST_COPIED_CELLS = 100_000_000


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
    values = pl.Series(detail_values(detail, rows), nan_to_null=True)
    texts = pl.Series(detail.labels).gather(values.cast(pl.UInt32)) if detail.labels else values.cast(pl.String)
    return _copy([pl.concat([pl.Series([detail.name]), texts.fill_null("")])], has_header=True)


def _copy(columns: Sequence[pl.Series], has_header: bool) -> Copy:
    cells = Table.of([""] * len(columns), columns)
    pieces = []
    for start, block in zip(cells.starts, cells.blocks, strict=False):
        checkpoint(share=int(start) / cells.length)
        frame = pl.DataFrame({str(column): each.texts() for column, each in block.cells.items()})
        lines = pl.concat_str(_for_a_spreadsheet(pl.all()), separator="\t")
        pieces.append(frame.select(lines.str.join("\n")).item())
    # One cell pasted into a sentence should not bring a line break.
    return Copy("\n".join(pieces) + "\n" * (cells.length * len(columns) > 1), cells, has_header)


def _for_a_spreadsheet(text: pl.Expr) -> pl.Expr:
    is_formula = text.str.contains(FORMULA_START) & ~text.str.contains(SIGNED_NUMBER)
    inert = pl.when(is_formula).then("'" + text).otherwise(text)
    quoted = '"' + inert.str.replace_all('"', '""', literal=True) + '"'
    return pl.when(text.str.contains(r'^\s*"|[\t\r\n]')).then(quoted).otherwise(inert)
