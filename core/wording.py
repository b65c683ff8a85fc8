"""Numbers and lists as they appear in sentences and tables."""

import math
import re
from collections.abc import Sequence

from core.metric import Value

MINUS = "−"
NO_VALUE = "–"


def number(value: float, decimals: int = 2) -> str:
    """A fixed number of decimals, or more where that would make a real value look like zero."""
    size = abs(value)
    if size >= 1e15 or 0 < size < 1e-6:
        text = f"{size:.{max(decimals, 1)}e}"
    elif 0 < size < 10**-decimals:
        text = f"{size:.{1 - math.floor(math.log10(size))}f}"
    else:
        text = f"{size:,.{decimals}f}"
    return MINUS + text if value < 0 else text


def significant(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, for values on any scale. Trailing zeros are dropped."""
    size = abs(value)
    if not size or size >= 1e15 or size < 1e-6:
        text = f"{size:.{digits}g}"
    else:
        text = f"{size:,.{max(0, digits - 1 - math.floor(math.log10(size)))}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return MINUS + text if value < 0 else text


def percent(share: float) -> str:
    """Whole percents, with the decimals needed to keep a share from reading as 0% or 100% when it is not."""
    decimals = 0
    while 0 < share < 1 and decimals < 8 and round(share * 100, decimals) in (0, 100):
        decimals += 1
    return f"{share * 100:.{decimals}f}%".replace("-", MINUS)


def p_value(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as 1 row, or 1,200 rows."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 4) -> str:
    """Such as a and b, or a, b, c, d and 7 more."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def shown(value: Value, decimals: int = 2) -> str:
    """A metric's value: a dash where there is none, and a star on a 0 that stands for 0 ÷ 0."""
    if value.value is None:
        return NO_VALUE
    return number(value.value, decimals) + ("*" if value.undefined else "")


def interval(value: Value, decimals: int = 2) -> str:
    if value.low is None or value.high is None:
        return ""
    return f"{number(value.low, decimals)} to {number(value.high, decimals)}"


def printable(text: str) -> str:
    """A label must not be able to send commands to the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def round_step(step: float) -> float:
    """The next 1, 2 or 5 times a power of ten, as ticks and bars are spaced."""
    power = 10.0 ** math.floor(math.log10(step))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= step)
