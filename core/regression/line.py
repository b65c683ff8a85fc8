"""Straight lines, and the centred sums from which they are fitted and scored."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.errors import InputError

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Numbers = TypeVar("Numbers", float, Floats)

LARGEST = 1e60  # Fourth powers of anything larger overflow.


def total(values: Floats, weights: Counts | None, times: Floats | None = None) -> float:
    """The weighted sum of `values`, or of `values` × `times`."""
    with np.errstate(invalid="ignore", over="ignore"):  # A share of an actual value of 0 is infinite.
        weighted = values if weights is None else values * weights
        return float(weighted.sum() if times is None else np.dot(weighted, times))


class Line(NamedTuple):
    """The line through (x, y). Anchored among the data, it stays exact where x is far from 0."""

    slope: float
    x: float
    y: float

    @staticmethod
    def through(one: tuple[float, float], other: tuple[float, float]) -> "Line":
        return Line((other[1] - one[1]) / (other[0] - one[0]), *one)

    @property
    def intercept(self) -> float:
        return self.at(0.0)

    def at(self, x: Numbers) -> Numbers:
        return (x - self.x) * self.slope + self.y

    def errors(self, x: Floats, y: Floats) -> Floats:
        """Actual minus predicted, in a new array."""
        if not self.slope:
            return y - self.y
        predicted = x - self.x
        predicted *= self.slope
        predicted += self.y
        return np.subtract(y, predicted, out=predicted)


DIAGONAL = Line(1.0, 0.0, 0.0)


class Sums(NamedTuple):
    """Enough about some points to fit their line, and to find the squared error of any other line.

    Means are held as offsets from the smallest value, and the scatter as what is left around the points' own line.
    Every later step then only adds terms that are not negative, so nothing cancels, however close the fit.
    """

    n: float = 0.0
    x_low: float = math.inf
    x_high: float = -math.inf
    x_offset: float = 0.0
    y_low: float = math.inf
    y_high: float = -math.inf
    y_offset: float = 0.0
    sxx: float = 0.0
    slope: float = 0.0  # 0 where every x is the same.
    sse: float = 0.0

    @staticmethod
    def of(x: Floats, y: Floats, weights: Counts | None) -> "Sums":
        if not len(x):
            return Sums()
        x_low, x_high, y_low, y_high = float(x.min()), float(x.max()), float(y.min()), float(y.max())
        if max(-x_low, x_high, -y_low, y_high) > LARGEST:
            raise InputError(f"Numbers beyond {LARGEST:g} are too large to work with. Use a larger unit.")
        n = float(len(x) if weights is None else weights.sum())
        dx, dy = x - x_low, y - y_low
        x_offset, y_offset = total(dx, weights) / n, total(dy, weights) / n
        dx -= x_offset
        dy -= y_offset
        sxx = total(dx, weights, dx)
        slope = total(dx, weights, dy) / sxx if sxx else 0.0
        dx *= slope
        dy -= dx
        return Sums(n, x_low, x_high, x_offset, y_low, y_high, y_offset, sxx, slope, total(dy, weights, dy))

    @staticmethod
    def merged(parts: Sequence["Sums"]) -> "Sums":
        parts = [part for part in parts if part.n]
        if len(parts) < 2:
            return parts[0] if parts else Sums()
        ns, x_lows, x_highs, x_offsets, y_lows, y_highs, y_offsets, sxxs, slopes, sses = np.array(
            list(zip(*parts, strict=True))
        )
        n, x_low, y_low = ns.sum(), x_lows.min(), y_lows.min()
        dx, dy = x_lows - x_low + x_offsets, y_lows - y_low + y_offsets
        x_offset, y_offset = ns @ dx / n, ns @ dy / n
        dx, dy = dx - x_offset, dy - y_offset
        sxx = sxxs.sum() + ns @ (dx * dx)
        slope = (sxxs @ slopes + ns @ (dx * dy)) / sxx if sxx else 0.0
        sse = sses.sum() + sxxs @ (slopes - slope) ** 2 + ns @ (dy - slope * dx) ** 2
        return Sums(*map(float, (n, x_low, x_highs.max(), x_offset, y_low, y_highs.max(), y_offset, sxx, slope, sse)))

    @property
    def x_mean(self) -> float:
        return self.x_low + self.x_offset

    @property
    def y_mean(self) -> float:
        return self.y_low + self.y_offset

    @property
    def syy(self) -> float:
        return self.sse + self.slope * self.slope * self.sxx

    @property
    def line(self) -> Line:
        return Line(self.slope, self.x_low, self.y_low + (self.y_offset - self.slope * self.x_offset))

    @property
    def mean_line(self) -> Line:
        return Line(0.0, 0.0, self.y_mean)

    @property
    def rounding(self) -> float:
        """An error this small comes from the arithmetic, not from the data."""
        return sys.float_info.epsilon * (max(-self.y_low, self.y_high) + 16 * (self.y_high - self.y_low))

    def centred(self, x: Numbers) -> Numbers:
        return (x - self.x_low) - self.x_offset

    def leverage(self, x: Numbers) -> Numbers:
        """How much of its own y a point at x gives to the line's height there."""
        distance = self.centred(x)
        return distance * distance / self.sxx + 1 / self.n

    def mean_error(self, line: Line) -> float:
        return (self.y_low - line.y) + self.y_offset - line.slope * ((self.x_low - line.x) + self.x_offset)

    def squared_error(self, line: Line) -> float:
        tilt, shift = line.slope - self.slope, self.mean_error(line)
        return self.sse + self.sxx * tilt * tilt + self.n * shift * shift
