"""Fourfold's CSV export puts an apostrophe before text that a spreadsheet would run. Reading takes it off again."""

from dataclasses import replace

from core.formula_guard import unguarded
from core.table import Cells, Table


def unescaped(table: Table) -> Table:
    blocks = (
        replace(block, cells={column: _unescaped(cells) for column, cells in block.cells.items()})
        for block in table.blocks
    )
    return replace(table, blocks=tuple(blocks))


def _unescaped(cells: Cells) -> Cells:
    if not cells.entries.str.starts_with("'").any():
        return cells
    return Cells.of(unguarded(cells.texts()))
