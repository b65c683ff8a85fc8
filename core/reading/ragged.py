"""Telling a row with a remark at its end from one whose cells a stray comma has pushed along."""

from collections.abc import Sequence

from core.interpretation import CellKind, cell_kind

_MOST_LABELS = 2


def is_shifted(row: Sequence[str], columns: Sequence[Sequence[str]]) -> bool:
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
