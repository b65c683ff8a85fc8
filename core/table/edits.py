"""Edits. Each gives a new table that shares every untouched block, and every cache, with the old one."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import polars as pl

from core.errors import InputError
from core.limits import MAX_COLUMNS, MAX_ROWS
from core.table.cells import Cells
from core.table.shifts import runs_of, shifted
from core.table.table import BLOCK_ROWS, Block, Column, ColumnId, Rows, Table

# Rows at the end start a new block rather than copy a larger one than this.
_COPIED_CELLS = 8 * BLOCK_ROWS


def set_cell(table: Table, row: int, column: ColumnId, text: str) -> Table:
    return set_cells(table, np.array([row]), column, text)


def set_cells(table: Table, rows: Rows, column: ColumnId, texts: pl.Series | str) -> Table:
    """Write one text per row, or the same text in all. Rows past the end grow the table."""
    if not len(rows):
        return table
    if np.any(rows[1:] < rows[:-1]):
        order = np.argsort(rows)
        rows, texts = rows[order], texts if isinstance(texts, str) else texts.gather(order)
    table = insert_rows(table, table.length, max(0, int(rows[-1]) + 1 - table.length))
    blocks = list(table.blocks)
    for index, places, span in table.by_block(rows):
        block = blocks[index]
        if isinstance(texts, str) and _holds_only(block.cells[column], places, texts):
            continue
        written = Cells.repeated(texts, len(places)) if isinstance(texts, str) else Cells.of(texts[span])
        if len(places) < block.length:
            written = block.cells[column].with_texts(places, written.texts())
        blocks[index] = replace(block, cells={**block.cells, column: written})
    return table if tuple(blocks) == table.blocks else replace(table, blocks=tuple(blocks))


def insert_rows(table: Table, at: int, count: int) -> Table:
    """Insert empty rows before row `at`."""
    if not count:
        return table
    if table.length + count > MAX_ROWS:
        raise InputError(f"A table holds at most {MAX_ROWS:,} rows.")
    run = np.array([at]), np.array([count])
    if not table.blocks or (at == table.length and table.blocks[-1].length * len(table.columns) > _COPIED_CELLS):
        return shifted(table, [*table.blocks, *_empty_blocks(table, count)], *run, inserted=True)
    index = min(int(table.starts.searchsorted(at, side="right")), len(table.blocks)) - 1
    block, place = table.blocks[index], at - int(table.starts[index])
    if block.length + count <= 2 * BLOCK_ROWS:
        cells = {column: cells.with_gap(place, count) for column, cells in block.cells.items()}
        middle: tuple[Block, ...] = (replace(block, length=block.length + count, cells=cells),)
    else:
        before, after = _taken(block, np.arange(place)), _taken(block, np.arange(place, block.length))
        middle = (before, *_empty_blocks(table, count), replace(after, memo={}))
    return shifted(table, [*table.blocks[:index], *middle, *table.blocks[index + 1 :]], *run, inserted=True)


def delete_rows(table: Table, rows: Rows) -> Table:
    rows = np.sort(rows[rows < table.length])
    if not len(rows):
        return table
    rows = rows[np.diff(rows, prepend=-1) > 0]
    blocks = list(table.blocks)
    for index, places, _ in table.by_block(rows):
        block = blocks[index]
        is_emptied = len(places) == block.length
        blocks[index] = Block(0, {}) if is_emptied else _taken(block, np.delete(np.arange(block.length), places))
    return shifted(table, blocks, *runs_of(rows), inserted=False)


def insert_column(table: Table, position: int, name: str) -> tuple[Table, ColumnId]:
    """Insert an empty column, under a name that no other column has. Also gives its id."""
    if len(table.columns) >= MAX_COLUMNS:
        raise InputError(f"A table holds at most {MAX_COLUMNS:,} columns.")
    column = Column(ColumnId(max(table.names, default=-1) + 1), unused_name(name, table.names.values()))
    blocks = (
        replace(block, cells={**block.cells, column.id: Cells.repeated("", block.length)}) for block in table.blocks
    )
    columns = (*table.columns[:position], column, *table.columns[position:])
    return replace(table, columns=columns, blocks=tuple(blocks)), column.id


def delete_columns(table: Table, columns: Collection[ColumnId]) -> Table:
    kept = tuple(column for column in table.columns if column.id not in columns)
    table = table if kept else delete_rows(table, np.arange(table.length))
    blocks = (replace(block, cells={column.id: block.cells[column.id] for column in kept}) for block in table.blocks)
    return replace(table, columns=kept, blocks=tuple(blocks))


def rename_column(table: Table, column: ColumnId, name: str) -> Table:
    if not name.strip():
        raise InputError("A column needs a name.")
    if any(other.name == name and other.id != column for other in table.columns):
        raise InputError(f"Another column is already called {name}.")
    return replace(table, columns=tuple(Column(column, name) if old.id == column else old for old in table.columns))


def unused_name(name: str, taken: Collection[str]) -> str:
    """`name`, or `name 2`, `name 3` and so on: models are told apart by their names."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def _holds_only(cells: Cells, places: Rows, text: str) -> bool:
    return cells.text(int(places[0])) == text and bool((cells.texts().gather(places) == text).all())


def _taken(block: Block, places: Rows) -> Block:
    return replace(
        block, length=len(places), cells={column: cells.taken(places) for column, cells in block.cells.items()}
    )


def _empty_blocks(table: Table, count: int) -> tuple[Block, ...]:
    lengths = (min(BLOCK_ROWS, count - start) for start in range(0, count, BLOCK_ROWS))
    return tuple(Block(length, dict.fromkeys(table.names, Cells.repeated("", length))) for length in lengths)
