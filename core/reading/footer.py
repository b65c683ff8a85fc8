"""The rows that close a table and are not data: totals, and remarks such as a source line."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from core.interpretation import CellKind, cell_kind
from core.table import Table

_TOTAL = re.compile(
    r"\W*(?:(?:grand|sub|overall)[ -]?)?(?:totals?|sum|average|avg|mean|median|overall|summe|gesamt|mittelwert|"
    r"totale|totaal|somme|moyenne|suma|promedio|итого|合計|合计)\b(?P<more>.*)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"[\W\d]*|\s*\(.*\)\W*")


def closing_rows(cells: Table, first: int, tail: Sequence[int], texts: Sequence[Sequence[str]]) -> list[int]:
    """Which of the last rows that are not empty (`tail`, holding `texts`) come after the data."""
    closing: list[int] = []
    for place in range(len(tail) - 1, 0, -1):
        row, above = texts[place], texts[:place]
        word = _total_word(row, above) or _remark(row, above, tail[place] - tail[place - 1] > 1)
        if word is None or _is_label(cells, word, first, tail[place]):
            break
        closing.insert(0, tail[place])
    return closing


def _total_word(row: Sequence[str], above: Sequence[Sequence[str]]) -> str | None:
    """The word that names a row of totals: one whose other cells are numbers, or labels of no row above."""
    words = [(column, cell) for column, cell in enumerate(row) if cell_kind(cell) is CellKind.WORD and cell != "-"]
    if len(words) != 1 or not (match := _TOTAL.fullmatch(words[0][1])):
        return None
    column, word = words[0]
    among_words = all(cell_kind(other[column]) is CellKind.WORD for other in above)
    # Total Recall can be a film, but not in a column of numbers.
    return word if _ASIDE.fullmatch(match["more"]) or not among_words else None


def _remark(row: Sequence[str], above: Sequence[Sequence[str]], after_gap: bool) -> str | None:
    """A sentence alone in the first cell, below rows that hold more."""
    is_wide = max(sum(map(bool, other)) for other in above) > 1
    filled = [cell for cell in row if cell]
    if not is_wide or len(filled) > 1 or cell_kind(filled[0]) is not CellKind.WORD:
        return None
    is_sentence = len(filled[0].split()) > 2 or re.match(r"[(*#]\s?\d*\s|\w+:", filled[0])
    return filled[0] if after_gap or is_sentence else None


def _is_label(cells: Table, word: str, first: int, row: int) -> bool:
    """Whether the word is also in a row of the table above this one, as average is among good and poor."""

    def matches(entries: pl.Series) -> np.typing.NDArray[np.bool_]:
        return entries.str.contains(rf"(?i)^\s*{pl.escape_regex(word)}\s*$").to_numpy()

    def is_worded(column: int) -> bool:
        sample = range(first, min(row, first + 20))
        kinds = [cell_kind(cells.text(each, cells.columns[column].id)) for each in sample]
        return kinds.count(CellKind.WORD) >= kinds.count(CellKind.NUMBER) + kinds.count(CellKind.DATE)

    columns = [cells.columns[place].id for place in range(len(cells.columns)) if is_worded(place)]
    if not columns or len(word) > 200:
        return False
    rows = cells.rows_where(lambda block: np.any([block.cells[each].convert(matches) for each in columns], axis=0))
    return bool(((rows >= first) & (rows < row)).any())
