"""What one cell looks like on its own, before its column has a role or a notation."""

import math
import re
from enum import Enum, auto
from functools import cache, lru_cache

import polars as pl

from core.interpretation.dates import date_patterns
from core.interpretation.labels import FULL_WIDTH
from core.interpretation.numbers import MARKS, number_pattern, read_numbers

_BARE_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


class CellKind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    WORD = auto()


@lru_cache(4096)
def cell_kind(text: str) -> CellKind:
    text = text.translate(FULL_WIDTH).strip()
    if not text:
        return CellKind.EMPTY
    if _BARE_NUMBER.fullmatch(text):
        return CellKind.NUMBER
    if len(text) > 60 or not any(map(str.isdigit, text)):
        return CellKind.WORD
    return next((kind for kind, pattern in _patterns() if pattern.match(text)), CellKind.WORD)


def parse_number(text: str) -> float | None:
    """A number typed on its own. A decimal point is tried before a decimal comma."""
    values = (float(read_numbers(pl.Series([text]), mark)[0][0]) for mark in MARKS)
    return next((value for value in values if not math.isnan(value)), None)


@cache
def _patterns() -> list[tuple[CellKind, re.Pattern[str]]]:
    numbers = [(CellKind.NUMBER, re.compile(number_pattern(mark))) for mark in MARKS]
    return numbers + [(CellKind.DATE, re.compile(pattern)) for pattern in date_patterns(day_first=True)]
