"""The least-squares line with its standard errors and prediction intervals."""

import math
from dataclasses import dataclass

from core.distributions import t_95
from core.errors import InputError
from core.metric import Value
from core.regression.line import LARGEST, Line, Numbers, Sums
from core.regression.measuring import errors_of
from core.regression.metrics import R2
from core.regression.sample import Sample
from core.regression.splits import Last
from core.wording import counted


@dataclass(frozen=True)
class Fit:
    sums: Sums

    @staticmethod
    def of(sample: Sample, x_name: str) -> "Fit":
        """Raises InputError, with the cause, where the rows allow no line."""
        count, sums = sample.everything.count, sample.fit.sums[0]
        if count < 2:
            raise InputError(f"A line needs at least 2 rows, and the table has {counted(count, 'usable row')}.")
        if sample.fit.count < 2:
            asked = count - sample.rule.first_tested if isinstance(sample.rule, Last) else sample.test.count
            raise InputError(
                f"Testing on {counted(asked, 'row')} of {count:,} leaves too few to fit a line, which needs 2. "
                + (f"Test on at most {counted(count - 2, 'row')}." if count > 2 else "Test on none.")
            )
        if sums.x_low == sums.x_high:
            whole = sample.everything.sums[0]
            which, cure = ("row", "") if whole.x_low == whole.x_high else ("fit row", " Test on other rows, or none.")
            raise InputError(f"Every {which} has the same {x_name}, so no line can be fitted: x has to vary.{cure}")
        if sums.x_high - sums.x_low < 1 / LARGEST:
            raise InputError(f"The values of {x_name} differ by too little to work with. Use a smaller unit.")
        return Fit(sums)

    @property
    def line(self) -> Line:
        return self.sums.line

    @property
    def r2(self) -> Value:
        return R2.compute(errors_of(self.sums, self.line))

    @property
    def noise(self) -> float | None:
        """The standard deviation around the line. Two points fit exactly and so say nothing about it."""
        return math.sqrt(self.sums.sse / (self.sums.n - 2)) if self.sums.n > 2 else None

    @property
    def slope_se(self) -> float | None:
        return None if self.noise is None else self.noise / math.sqrt(self.sums.sxx)

    @property
    def intercept_se(self) -> float | None:
        return None if self.noise is None else self.noise * math.sqrt(self.sums.leverage(0.0))

    def covers(self, x: float) -> bool:
        return self.sums.x_low <= x <= self.sums.x_high

    def beyond(self, x: Numbers) -> Numbers:
        """How far past the nearer edge of the fitted range x lies, as a share of that range. Below 0 inside it."""
        width = self.sums.x_high - self.sums.x_low
        return abs((x - self.sums.x_low) / width - 0.5) - 0.5

    def band(self, x: Numbers) -> tuple[Numbers, Numbers] | None:
        """The 95% t interval for the y of a new row at x."""
        if self.noise is None:
            return None
        reach = (self.sums.leverage(x) + 1) ** 0.5 * (t_95(self.sums.n - 2) * self.noise)
        return self.line.at(x) - reach, self.line.at(x) + reach
