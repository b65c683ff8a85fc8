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
_UNIT = re.compile(
    r"[(\[<].*[)\]>]|[%‰$€£¥#-]|°\s?[CF]?|[℃℉]|[kcmµμn]?(?-i:m|g|s|l|W|Wh|V|Pa|Hz)[²³23]?(?:/\w+)?|h|min|units?|"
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
    covers: bool  # Whether most columns have a cell.

    @property
    def fits(self) -> bool:
        return self.covers and self.values > 0 and not self.names and not self.strangers

    @property
    def may_be_header(self) -> bool:
        return self.covers and (self.roles > 0 or self.names >= self.values)


class _Judge:
    """Holds the first rows that are not empty."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._kind = cache(cell_kind)
        self._key = cache(_shape)
        lower = rows[len(rows) // 2 :]
        self._width = Counter(sum(map(bool, row)) for row in reversed(lower)).most_common(1)[0][0]

    def evidence(self, place: int) -> _Evidence:
        row = self._rows[place]
        below = self._rows[place + 1 :]
        verdicts = Counter(self._verdict(row, column, below) for column, cell in enumerate(row) if cell)
        filled = [cell for cell in row if cell]
        needed = self._width - (not row[0] and self._counts_rows(below))
        is_detail = len(filled) > 1 and filled[0].endswith(":") and not filled[1].endswith(":")
        return _Evidence(
            roles=verdicts["role"],
            names=verdicts["role"] + verdicts["name"],
            values=0 if is_detail else verdicts["value"],
            strangers=verdicts["stranger"],
            units=sum(bool(_UNIT.fullmatch(cell)) for cell in filled),
            filled=len(filled),
            distinct=len(set(filled)),
            covers=not is_detail and (len(filled) * 2 > needed or verdicts["role"] > 1),
        )

    def _counts_rows(self, below: Sequence[Row]) -> bool:
        firsts = [row[0] for row in below[:_KIND_ROWS]]
        return len(set(firsts)) == len(firsts) and all(first.isdigit() for first in firsts)

    def _verdict(self, row: Row, column: int, below: Sequence[Row]) -> str | None:
        cell, kind = row[column], self._kind(row[column])
        if is_missing(cell):
            return None
        others = [other[column] for other in below if other[column] and other != row]
        kinds = Counter(self._kind(other) for other in others[:_KIND_ROWS] if not is_missing(other))
        worded = kinds[CellKind.WORD] > kinds[CellKind.NUMBER] + kinds[CellKind.DATE]
        if kind is not CellKind.WORD:
            return "name" if worded and not kinds[kind] else "value"
        if kinds and not worded:
            if cell in others:
                return "value"
            return "role" if is_role_word(cell) else None if re.search(r"\s\d|^\W*\d", cell) else "name"
        key = self._key(cell)
        if (
            key in map(self._key, others)
            or row.count(cell) > 1
            or any(cell in other for other in below if other != row)
        ):
            return "value"
        repetitive = len(set(others)) * 2 <= len(others)
        if is_role_word(cell) and (repetitive or len(cell.split()) < 3):
            return "role"
        return "value" if row in below else "stranger" if repetitive else None


def find_top(rows: Sequence[Row], after_gap: Sequence[bool], chosen: int | None = None) -> Top:
    """`rows` are trimmed and none is empty; `after_gap` tells which follow an empty row. `chosen` is the header."""
    judge = _Judge(rows)
    evidence = cache(judge.evidence)
    last = min(len(rows), _CANDIDATES)
    data = next((place for place in range(last) if evidence(place).fits), last)
    # Export details can look like data, but then an empty row sets the header apart.
    candidates = [place for place in range(data) if evidence(place).may_be_header]
    candidates += [
        place
        for place in range(data + 1, min(last, data + 12, len(rows) - 1))
        if after_gap[place] and evidence(place).may_be_header and evidence(place).names > evidence(place).values == 0
    ]

    def rank(place: int) -> tuple[int, ...]:
        seen = evidence(place)
        leads_table = after_gap[place] and place + 1 == data
        return seen.roles, seen.units < seen.filled, seen.names - seen.values, seen.distinct, leads_table, -place

    header = chosen if chosen is not None else max(candidates, key=rank, default=None)
    if header is not None and chosen is None and len(rows) == 1 and not evidence(0).roles:
        header = None
    if header is None:
        titles = next((place for place in range(data) if evidence(place).values or evidence(place).covers), data)
        return Top(None, titles if titles < len(rows) else 0)
    has_units = header + 2 < len(rows) and _is_units(evidence(header + 1))
    return Top(header, header + 1 + has_units)


def is_header(rows: Sequence[Row]) -> bool:
    """Whether the first row shows that it names the columns. A novel label alone does not."""
    seen = _Judge(rows).evidence(0)
    return seen.may_be_header and (seen.names > 0 or seen.strangers == seen.filled)


def _is_units(seen: _Evidence) -> bool:
    if seen.values:
        return False
    return (seen.units > 0 or seen.distinct > 1) if seen.names else seen.units == seen.filled


def _shape(text: str) -> str:
    """Equal for one label, and for labels that differ only in a number: class 7 is like class 12."""
    return re.sub(r"\d+", "0", label_key(text))
