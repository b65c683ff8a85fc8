"""Tables of any size, cut and split so that they fit the width of a page and the patience of its reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core import wording
from core.metric import Value
from core.report.tables import footnotes, one_line, shortened, shown, text_columns, text_width
from core.result import Cell, ResultTable

# Widths are in characters.
_PAGE_WIDTH = 96
_PADDING = 3
_WIDEST_COLUMN = 26  # Longer text wraps.
_LONGEST_TEXT = 200

_ROWS_IN_ALL = 300
_FEWEST_ROWS, _MOST_ROWS = 7, 40
_MOST_BANDS = 2


@dataclass(frozen=True)
class Entry:
    text: str
    is_text: bool
    interval: str = ""


Band = list[list[Entry]]  # A header and its rows, for as many columns as fit side by side.


@dataclass(frozen=True)
class Fitted:
    title: str
    bands: list[Band]
    notes: list[str]


def fitted(table: ResultTable, decimals: int) -> Fitted:
    """The whole table. Each band starts with the first column, which names the rows."""
    worded = text_columns(table)
    lines = [
        [_entry(cell, is_text, decimals) for cell, is_text in zip(row, worded, strict=True)]
        for row in (table.header, *table.rows)
    ]
    widths = [_column_width(column) for column in zip(*lines, strict=True)]
    bands = [[[line[column] for column in columns] for line in lines] for columns in _bands(widths)]
    return Fitted(table.title, bands, footnotes(table))


def fitted_extracts(tables: Sequence[ResultTable], decimals: int) -> tuple[list[Fitted], list[str]]:
    """The more tables there are, the less of each. Also gives the titles of those that are too wide to read."""
    most = min(max(_ROWS_IN_ALL // max(len(tables), 1), _FEWEST_ROWS), _MOST_ROWS)
    extracts = [fitted(shortened(table, most), decimals) for table in tables]
    return (
        [each for each in extracts if len(each.bands) <= _MOST_BANDS],
        [each.title for each in extracts if len(each.bands) > _MOST_BANDS],
    )


def _entry(cell: Cell, is_text: bool, decimals: int) -> Entry:
    text = one_line(shown(cell, decimals))
    text = text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
    return Entry(text, is_text, wording.interval(cell, decimals) if isinstance(cell, Value) else "")


def _column_width(column: Sequence[Entry]) -> int:
    header, *body = column
    texts = [*header.text.split(), *(entry.text for entry in body), *(entry.interval for entry in body)]
    return min(max(map(text_width, texts), default=0), _WIDEST_COLUMN) + _PADDING


def _bands(widths: Sequence[int]) -> Iterator[list[int]]:
    band = [0]
    for column in range(1, len(widths)):
        if sum(widths[each] for each in band) + widths[column] > _PAGE_WIDTH:
            yield band
            band = [0]
        band.append(column)
    yield band
