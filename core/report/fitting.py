"""Tables of any size, cut and split so that they fit the width of a page and the patience of its reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core import wording
from core.metric import Value
from core.report.tables import footnotes, one_line, shortened, shown, text_columns, text_width
from core.result import Cell, ResultTable

# Widths are in characters.
_PAGE_WIDTH = 96
_PADDING = 3
_WIDEST_COLUMN = 26  # Longer text wraps.
_LONGEST_TEXT = 100

_ROWS_IN_ALL = 300
_FEWEST_ROWS, _MOST_ROWS = 10, 40
_MOST_SPLIT_COLUMNS = 8  # A matrix in several bands is of no use to a reader.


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


def fitted_metrics(table: ResultTable, decimals: int) -> Fitted:
    """When the models do not fit side by side they go one under another, so that they can still be compared."""
    upright = fitted(table, decimals)
    if len(upright.bands) == 1:
        return upright
    names, *models = zip(table.header, *table.rows, strict=True)
    return fitted(replace(table, header=("Model", *map(str, names[1:])), rows=models), decimals)


def fitted_extracts(tables: Sequence[ResultTable], decimals: int) -> tuple[list[Fitted], list[str]]:
    """The more tables there are, the less of each. Also gives the titles of those that are too wide to read."""
    most = min(max(_ROWS_IN_ALL // max(len(tables), 1), _FEWEST_ROWS), _MOST_ROWS)
    extracts, too_wide = [], []
    for table in tables:
        extract = fitted(shortened(table, most), decimals)
        if len(extract.bands) > 1 and len(table.header) > _MOST_SPLIT_COLUMNS:
            too_wide.append(table.title)
        else:
            extracts.append(extract)
    return extracts, too_wide


def _entry(cell: Cell, is_text: bool, decimals: int) -> Entry:
    text = one_line(shown(cell, decimals))
    if len(text) > _LONGEST_TEXT:  # The middle goes, since labels often differ only at one end.
        text = f"{text[: _LONGEST_TEXT // 2]}…{text[-_LONGEST_TEXT // 2 + 1 :]}"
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
