"""How a metric is declared, what its value looks like, and how its arithmetic is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

Summary = TypeVar("Summary")


@dataclass(frozen=True)
class Value:
    """A number with its 95% interval, or the reason why there is none. Never NaN or infinite."""

    value: float | None
    low: float | None = None
    high: float | None = None
    undefined: str | None = None


class Better(Enum):
    HIGHER = "higher"
    LOWER = "lower"
    NEARER_ZERO = "nearer zero"

    def merit(self, value: float) -> float:
        """A number that grows as the value gets better."""
        if self is Better.NEARER_ZERO:
            return -abs(value)
        return value if self is Better.HIGHER else -value


@dataclass(frozen=True, kw_only=True)
class Metric(Generic[Summary]):
    """The one declaration that tables, working, glossary, JSON and property tests all iterate over."""

    key: str
    name: str
    other_names: tuple[str, ...] = ()
    formula: str
    meaning: str
    range: tuple[float | None, float | None]  # None where it is unbounded.
    better: Better
    headline: bool = False  # Shown at first sight; the rest are one click away.
    compute: Callable[[Summary], Value]


@dataclass(frozen=True)
class Working:
    """A formula worked with the user's numbers. The steps read as one line with "=" between them."""

    steps: tuple[str, ...]
    sentence: str
    caution: str = ""
