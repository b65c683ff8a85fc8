"""The rows that close a table and are not data: totals, and remarks such as a source line."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.interpretation import CellKind, cell_kind
from core.interpretation.labels import is_missing
from core.table import ColumnId, Rows, Table

_TOTAL = re.compile(
    r"\W*(?:(?:grand|sub|overall)[ -]?)?(?:totals?|sum|average|avg|mean|median|overall|summe|gesamt|mittelwert|"
    r"minimum|maximum|stdev|accuracy|totale|totaal|somme|moyenne|suma|promedio|итого|合計|合计)\b(?P<more>.*)",
    re.IGNORECASE,
)
# Max can be a name and SD a state, so these close a table only below a total.
_STATISTIC = re.compile(r"(?:min|max|sd|std|std\.? dev|count|n|correct|errors)\b(?P<more>.*)", re.IGNORECASE)
_GRAND_TOTAL = re.compile(r"grand\s+(total|sum|average)", re.IGNORECASE)
_GROUP_TOTAL = re.compile(r"(.*\S)\s+((?:sub-?)?total|sum|average)", re.IGNORECASE)
_SUBTOTAL = r"^\s*sub[ -]?total\b"
_ASIDE = re.compile(r"[\W\d]*|\s*\(.*\)\W*")


def closing_rows(cells: Table, first: int, tail: Sequence[int], texts: Sequence[Sequence[str]]) -> list[int]:
    """Which of the last rows that are not empty (`tail`, holding `texts`) come after the data."""
    closing: list[int] = []
    for place in range(len(tail) - 1, 0, -1):
        row, above = texts[place], texts[:place]
        after_gap = tail[place] - tail[0] > place
        word = _total_word(row, above) or _remark(row, above, tail[place] - tail[place - 1] > 1)
        word = word or (_summary_word(row, above) if after_gap else None)
        if word is None or _is_label(cells, word, range(first, tail[place]), above):
            break
        closing.insert(0, tail[place])
    return closing


def subtotal_rows(cells: Table, body: range, tail: Sequence[Sequence[str]]) -> Rows:
    """Rows such as East Total. A table that has them also ends in one, or in a Grand Total in the same column."""
    for place, column in enumerate(cells.names):
        grand = next(filter(None, (_GRAND_TOTAL.fullmatch(row[place]) for row in tail)), None)
        if word := grand[1] if grand else _subtotal_word(tail, place):
            found = _rows_matching(cells, body, [column], rf"(?i)\S\s+{word}\s*$|{_SUBTOTAL}")
            names = cells.texts(column, found)
            # Knee Total is a label if it comes twice.
            if grand or (names.is_unique() | names.str.contains(f"(?i){_SUBTOTAL}")).all():
                return found
    return np.empty(0, np.int64)


def _subtotal_word(tail: Sequence[Sequence[str]], column: int) -> str | None:
    """The Total of a Subtotal, or of an East Total below East, in a row that holds no other word."""
    for place, row in enumerate(tail):
        named = _GROUP_TOTAL.fullmatch(row[column])
        word = "total" if re.match(_SUBTOTAL, row[column], re.IGNORECASE) else None
        if named and any(above[column] == named[1] for above in tail[:place]):
            word = named[2]
        if word and list(map(cell_kind, row)).count(CellKind.WORD) == 1:
            return word
    return None


def _total_word(row: Sequence[str], above: Sequence[Sequence[str]]) -> str | None:
    """The word that names a row of totals: one whose other cells are numbers."""
    words = [(column, cell) for column, cell in enumerate(row) if cell_kind(cell) is CellKind.WORD and cell != "-"]
    column, word = words[0] if words else (0, "")
    is_below_total = any(_TOTAL.fullmatch(cell) for other in above for cell in other)
    if not (match := _TOTAL.fullmatch(word) or (is_below_total and _STATISTIC.fullmatch(word))):
        return None
    # Total Recall can be a film and average a label, but not in a column of numbers.
    is_plain = len(words) == 1 and _ASIDE.fullmatch(match["more"])
    return word if is_plain or not _holds_words(above, column) else None


def _summary_word(row: Sequence[str], above: Sequence[Sequence[str]]) -> str | None:
    """Such as Accuracy and 0.67 under the labels: a word and a number, one of them unlike its column."""
    filled = [column for column, cell in enumerate(row) if cell]
    if [cell_kind(row[column]) for column in filled] != [CellKind.WORD, CellKind.NUMBER] or is_missing(row[filled[0]]):
        return None
    return row[filled[0]] if not _holds_words(above, filled[0]) or _holds_words(above, filled[1]) else None


def _holds_words(rows: Sequence[Sequence[str]], column: int) -> bool:
    """Going by the earlier rows, which are furthest from any totals."""
    kinds = [cell_kind(row[column]) for row in rows[: len(rows) // 2 + 1]]
    return kinds.count(CellKind.WORD) >= kinds.count(CellKind.NUMBER) + kinds.count(CellKind.DATE)


def _remark(row: Sequence[str], above: Sequence[Sequence[str]], after_gap: bool) -> str | None:
    """A sentence alone in the first cell, below rows that hold more."""
    is_wide = max(sum(map(bool, other)) for other in above) > 1
    filled = [cell for cell in row if cell]
    if not is_wide or len(filled) > 1 or cell_kind(filled[0]) is not CellKind.WORD:
        return None
    is_sentence = len(filled[0].split()) > 2 or re.match(r"[(*#]\s?\d*\s|\w+:", filled[0])
    return filled[0] if after_gap or is_sentence else None


def _is_label(cells: Table, word: str, rows: range, above: Sequence[Sequence[str]]) -> bool:
    """Whether the word is also in one of these rows, as average is among good and poor."""
    columns = [column for place, column in enumerate(cells.names) if _holds_words(above, place)]
    if not columns or len(word) > 200:
        return False
    return len(_rows_matching(cells, rows, columns, rf"(?i)^\s*{pl.escape_regex(word)}\s*$")) > 0


def _rows_matching(cells: Table, rows: range, columns: Sequence[ColumnId], pattern: str) -> Rows:
    def matches(entries: pl.Series) -> NDArray[np.bool_]:
        return entries.str.contains(pattern).to_numpy()

    found = cells.rows_where(lambda block: np.any([block.cells[each].convert(matches) for each in columns], axis=0))
    return found[(found >= rows.start) & (found < rows.stop)]
