"""The largest input that Fourfold takes."""

MAX_ROWS = 50_000_000
MAX_COLUMNS = 4_096
MAX_CLASSES = 2_000
MAX_BYTES = 8 * 1000**3
MAX_CELL_BYTES = 1000**2
