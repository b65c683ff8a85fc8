"""Marking a typed number."""

from dataclasses import dataclass
from typing import NamedTuple

from core import wording
from core.interpretation import parse_number
from core.metric import Working

_TWO_DECIMALS = 0.005


class Slip(NamedTuple):
    """What a usual mistake would give, and what to say to whoever made it."""

    value: float
    text: str


@dataclass(frozen=True)
class Mark:
    right: bool
    text: str
    working: Working | None = None


@dataclass(frozen=True)
class Reading:
    """One number of a result, with what it takes to mark an attempt at it."""

    name: str
    value: float
    working: Working | None = None
    slips: tuple[Slip, ...] = ()
    is_count: bool = False
    is_share: bool = False

    @property
    def text(self) -> str:
        return self.written(self.value)

    def written(self, value: float) -> str:
        is_whole = abs(value - round(value)) < 1e-9 and not self.is_share
        # 0.625 stays whole: a school rounds it up and a computer down, and both are marked right.
        is_halfway = abs(abs(value) * 100 % 1 - 0.5) < 1e-7
        return wording.number(round(value), 0) if is_whole else wording.number(value, 3 if is_halfway else 2)

    def mark(self, typed: str) -> Mark:
        attempt = typed_number(typed)
        if attempt is None:
            forms = "a whole number" if self.is_count else "a number, such as 0.75 or 3/4"
            return Mark(False, f"Type {forms}.")
        if self._agrees(attempt, self.value):
            return Mark(True, "Right.", self.working)
        if self.is_share and attempt > 1 and self._agrees(attempt / 100, self.value):
            return Mark(True, f"Right, as a percentage. As a share it is {self.text}.", self.working)
        if self.is_share and attempt > 1 and not any(self._agrees(attempt, slip.value) for slip in self.slips):
            attempt /= 100
        return Mark(False, self._diagnosis(attempt), self.working)

    def _diagnosis(self, attempt: float) -> str:
        for slip in self.slips:
            if self._agrees(attempt, slip.value):
                return slip.text
        if not self.is_count and abs(attempt - self.value) < 2 * _TWO_DECIMALS:
            return "Very close. Round only at the end, to the nearest two decimals."
        return "That is not it."

    def _agrees(self, attempt: float, value: float) -> bool:
        # Two decimals would let 0 pass for a value such as 0.004.
        allowed = 0.0 if self.is_count else _TWO_DECIMALS if abs(value) >= 0.01 else abs(value) / 10
        return abs(attempt - value) <= allowed + 1e-9


def typed_number(text: str) -> float | None:
    """Such as 0.54, 0,54, 54% or 7/13."""
    parts = [parse_number(part.strip()) for part in text.replace("÷", "/").split("/", 1)]
    top, bottom = (*parts, 1.0)[:2]
    return top / bottom if top is not None and bottom else None
