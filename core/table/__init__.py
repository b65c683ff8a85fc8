"""An immutable table of text in shared blocks, with summaries cached per block."""

from core.table.cells import Cells
from core.table.table import BLOCK_ROWS, Block, Column, ColumnId, Rows, Table, filled_length

__all__ = ["BLOCK_ROWS", "Block", "Cells", "Column", "ColumnId", "Rows", "Table", "filled_length"]
