"""One reader for pastes and files: from bytes or text to a table, with each decision on record."""

from core.reading.read import read_cells, read_study, read_table, starts_with_header

__all__ = ["read_cells", "read_study", "read_table", "starts_with_header"]
