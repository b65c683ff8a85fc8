"""A study's own names, and its numbers written to the precision that its data calls for."""

import math
from dataclasses import dataclass

from core.regression.line import Line
from core.regression.sample import Sample
from core.table import Table
from core.wording import MINUS, counted, number, significant

LINE = "line"
MY_LINE = "my line"


def amount(value: float, beside: float | None = None) -> str:
    """An error, on any scale. `beside` is one that it is compared with, and must not look equal to unless it is."""
    for extra in range(8):
        text, other = (_amount(each, extra) for each in (value, value if beside is None else beside))
        if beside in (None, value) or text != other:
            return text
    return _amount(value, 0)


def scored_rows(sample: Sample) -> str:
    """Such as 2 test rows."""
    return counted(sample.scored.count, "test row" if sample.test.count else "fit row" if sample.fitted else "row")


def operand(text: str) -> str:
    """A number as it follows an operator."""
    return f"({text})" if text.startswith(MINUS) else text


@dataclass(frozen=True)
class Terms:
    sample: Sample
    table: Table

    @property
    def x(self) -> str:
        return self.table.names[self.sample.inputs[0]]

    @property
    def y(self) -> str:
        return self.table.names[self.sample.y]

    @property
    def dated(self) -> bool:
        return self.sample.fitted and self.sample.meaning.is_date(self.sample.inputs[0])

    @property
    def origin(self) -> float:
        """Where an equation's x is 0. With dates that is the first one: a line's height in 1970 means nothing."""
        return self.sample.everything.sums[0].x_low if self.dated else 0.0

    @property
    def counted_x(self) -> str:
        return f"days since {self.x_text(self.origin)}" if self.dated else self.x

    def read_x(self, text: str) -> float | None:
        return self.sample.meaning.read_number(self.sample.inputs[0], text)

    def x_text(self, value: float) -> str:
        if self.dated:
            return self.sample.meaning.write_number(self.sample.inputs[0], value)
        # Four digits are usually a year, which takes no comma.
        text = significant(value, 4 + self._x_digits)
        return text.replace(",", "") if abs(value) < 10_000 else text

    def y_text(self, value: float, digits: int = 3) -> str:
        sums = self.sample.everything.sums[0]
        return significant(value if abs(value) > sums.rounding else 0.0, digits + _shared(sums.y_low, sums.y_high))

    def fitted_range(self) -> str:
        sums = self.sample.fit.sums[0]
        return f"{self.x_text(sums.x_low)} to {self.x_text(sums.x_high)}"

    def slope_text(self, slope: float, digits: int = 3) -> str:
        sums = self.sample.everything.sums[0]
        flat = abs(slope) * (sums.x_high - sums.x_low) <= sums.rounding
        return significant(0.0 if flat else slope, digits + (0 if self.dated else self._x_digits))

    def intercept_text(self, line: Line) -> str:
        return self.y_text(line.at(self.origin), 4 + (0 if self.dated else self._x_digits))

    def equation(self, line: Line) -> str:
        height = self.intercept_text(line)
        sign = MINUS if height.startswith(MINUS) else "+"
        return f"{self.y} = {self.slope_text(line.slope)} × {self.counted_x} {sign} {height.removeprefix(MINUS)}"

    @property
    def _x_digits(self) -> int:
        sums = self.sample.everything.sums[0]
        return _shared(sums.x_low, sums.x_high)


def _amount(value: float, extra: int) -> str:
    size = abs(value)
    if 0 < size < 0.1:
        return significant(value, 2 + extra)
    return number(value, extra + (2 if size < 1_000 else 0))


def _shared(low: float, high: float) -> int:
    """How many leading digits all the values have in common."""
    if low == high:
        return 3
    return min(max(int(math.log10(max(-low, high) / (high - low))), 0), 11)
