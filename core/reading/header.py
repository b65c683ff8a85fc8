"""Which of the first rows names the columns, judged by how each compares with the rows below it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from core.interpretation import CellKind, cell_kind, is_role_word, label_key
from core.interpretation.labels import is_missing

Row = Sequence[str]

_CANDIDATES = 40
_KIND_ROWS = 40
_COLUMNS_AT_EACH_END = 25
_UNIT = re.compile(
    r"[(\[<].*[)\]>]|[%‰$€£¥#–-]|°\s?[CF]?|[℃℉]|[kcmµμn]?(?-i:m|g|s|l|W|Wh|V|Pa|Hz)[²³23]?(?:/\w+)?|h|min|units?|"
    r"usd|eur|gbp|chf|days?|years?|hours?|inches|pounds|lbs?|percent|str|[iuf](?:8|16|32|64)|bool|"
    r"varchar|int\d*|double|boolean",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Top:
    """Places among the rows given. What is above `first`, other than the header, is skipped."""

    header: int | None
    first: int


@dataclass(frozen=True)
class _Evidence:
    roles: int  # Role words, such as actual.
    names: int  # Cells that cannot be one of their column's values; role words included.
    values: int  # Cells that are like those below them.
    strangers: int  # Labels that their repetitive column never holds again.
    units: int
    filled: int
    distinct: int
    is_own_words: bool  # Whether it holds only words, and no later row is the same.
    covers: bool  # Whether most columns have a cell.

    @property
    def fits(self) -> bool:
        return self.covers and self.values > 0 and not self.names and not self.strangers

    @property
    def may_be_header(self) -> bool:
        return self.covers and (self.roles > 0 or self.names >= self.values)

    @property
    def shows_header(self) -> bool:
        return self.may_be_header and (self.names > 0 or self.strangers == self.filled)


class _Judge:
    """Holds the first rows that are not empty."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._key = cache(_shape)
        lower = rows[len(rows) // 2 :]
        self._width = Counter(sum(map(bool, row)) for row in reversed(lower)).most_common(1)[0][0]

    def evidence(self, place: int) -> _Evidence:
        row = self._rows[place]
        below = self._rows[place + 1 :]
        columns = [column for column, cell in enumerate(row) if cell]
        judged = sorted({*columns[:_COLUMNS_AT_EACH_END], *columns[-_COLUMNS_AT_EACH_END:]})
        verdicts = Counter(self._verdict(row, column, below) for column in judged)
        filled = [row[column] for column in judged]
        needed = self._width - self._unnamed_row_names(row, below)
        is_detail = len(filled) > 1 and filled[0].endswith(":") and not filled[1].endswith(":")
        return _Evidence(
            roles=verdicts["role"],
            names=verdicts["role"] + verdicts["name"],
            values=0 if is_detail else verdicts["value"],
            strangers=verdicts["stranger"],
            units=sum(bool(_UNIT.fullmatch(cell)) for cell in filled),
            filled=len(filled),
            distinct=len(set(filled)),
            is_own_words=row not in below and all(cell_kind(cell) is CellKind.WORD for cell in filled),
            covers=not is_detail and (len(columns) * 2 > needed or verdicts["role"] > 1),
        )

    def _unnamed_row_names(self, row: Row, below: Sequence[Row]) -> int:
        """How many columns before the row's first cell tell the rows apart, and so need no name."""
        start = next(column for column, cell in enumerate(row) if cell)
        keys = [tuple(other[:start]) for other in below[:_KIND_ROWS]]
        are_names = all(cell.isdigit() or cell_kind(cell) is not CellKind.NUMBER for key in keys for cell in key)
        return sum(map(bool, keys[-1])) if keys and are_names and len(set(keys)) == len(keys) else 0

    def _verdict(self, row: Row, column: int, below: Sequence[Row]) -> str | None:
        cell, kind = row[column], cell_kind(row[column])
        if is_missing(cell):
            return "value"
        others = [other[column] for other in below if other[column] and other != row]
        kinds = Counter(cell_kind(other) for other in others[:_KIND_ROWS] if not is_missing(other))
        worded = kinds[CellKind.WORD] > kinds[CellKind.NUMBER] + kinds[CellKind.DATE]
        if kind is not CellKind.WORD:
            if list(row) == ["", *map(str, range(len(row) - 1))] and self._unnamed_row_names(row, below):
                return "name"  # pandas numbers the columns that have no name.
            return "name" if worded and not kinds[kind] else "value"
        if worded or not kinds:
            return self._among_labels(row, cell, others, below)
        if cell in others:
            return "value"
        if is_role_word(cell) or cell in ("y", "Y"):
            return "role"
        # Such as "about 17" or "?", which may as well be a value that went wrong.
        return None if re.search(r"\s\d|^\W*\d|^[-–?.]$", cell) else "name"

    def _among_labels(self, row: Row, cell: str, others: Sequence[str], below: Sequence[Row]) -> str | None:
        twice = row.count(cell) > 1 and not _UNIT.fullmatch(cell)
        if twice or self._key(cell) in map(self._key, others) or any(cell in other != row for other in below):
            return "value"
        repetitive = len(set(others)) * 2 <= len(others)
        if is_role_word(cell) and (repetitive or len(cell.split()) < 3):
            return "role"
        is_second_class = len(row) == 1 and len(others) < _KIND_ROWS and len(set(others)) < 2
        return "value" if is_second_class or row in below else "stranger" if repetitive else None


def find_top(rows: Sequence[Row], after_gap: Sequence[bool], chosen: int | None = None) -> Top:
    """`rows` are trimmed and none is empty; `after_gap` tells which follow an empty row. `chosen` is the header."""
    evidence = cache(_Judge(rows).evidence)
    last = min(len(rows), _CANDIDATES)
    data = next((place for place in range(last) if evidence(place).fits), last)

    def opens_table(place: int) -> bool:
        """Export details can look like a header or like data, but then an empty row sets the table apart."""
        is_set_apart = after_gap[place] and place + 1 < len(rows) and not after_gap[place + 1]
        is_new = rows[place] not in rows[:place]
        return is_set_apart and is_new and evidence(place).shows_header and not evidence(place).values

    def rank(place: int) -> tuple[int, ...]:
        seen = evidence(place)
        is_units = place > 0 and not after_gap[place] and seen.units == seen.filled
        is_sure = seen.roles > 1 or seen.roles == seen.filled
        # Of two rows that are equally good, group names come before the header and units after it.
        order = place if seen.roles and not seen.units else -place
        return not is_units, is_sure, opens_table(place), seen.roles, seen.names - seen.values, seen.distinct, order

    candidates = [place for place in range(data) if evidence(place).may_be_header]
    candidates += filter(opens_table, range(data + 1, min(last, data + 12)))
    header = chosen if chosen is not None else max(candidates, key=rank, default=None)
    if header is None or (chosen is None and len(rows) == 1 and not evidence(0).roles):
        titles = next((place for place in range(data) if evidence(place).values or evidence(place).covers), data)
        return Top(None, titles if titles < len(rows) else 0)
    has_units = header + 2 < len(rows) and _is_units(evidence(header + 1))
    return Top(header, header + 1 + has_units)


def is_header(rows: Sequence[Row]) -> bool:
    """Whether the first row shows that it names the columns."""
    seen = _Judge(rows).evidence(0)
    return seen.shows_header and (len(rows) > 1 or seen.roles > 0)


def _is_units(seen: _Evidence) -> bool:
    if seen.values or not seen.is_own_words:
        return False
    return (seen.units > 0 or seen.distinct > 1) if seen.names else seen.units == seen.filled


def _shape(text: str) -> str:
    """Equal for one label, and for labels that differ only in a number: class 7 is like class 12."""
    return re.sub(r"\d+", "0", label_key(text))
