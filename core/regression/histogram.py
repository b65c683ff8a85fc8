"""The errors on the scored rows, counted in bars of a round width."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.regression.line import Counts, Floats
from core.regression.points import Points, Predictor
from core.regression.sample import Sample
from core.table import Rows
from core.wording import round_step

_MOST_BARS = 40


@dataclass(frozen=True, eq=False)
class Histogram:
    """Errors on the scored rows. Bar `k` is centred on (first + k) × width."""

    sample: Sample
    predictor: Predictor
    width: float
    first: int
    counts: Counts

    @staticmethod
    def of(sample: Sample, predictor: Predictor) -> "Histogram":
        scored = sample.scored
        low, high = scored.error_range(predictor)
        bars = min(max(round(2 * scored.count ** (1 / 3)), 5), _MOST_BARS)
        span = high - low if high - low > max(scored.sums[0].rounding, 1e-9 * abs(high)) else 0.0
        width = round_step((span or (abs(high) if abs(high) > scored.sums[0].rounding else 1.0)) / bars)
        first, last = (int(bar) for bar in _bars(np.array([low, high]), width))

        def count(points: Points) -> NDArray[np.int64]:
            return np.bincount(_bars(points.errors(predictor), width) - first, points.weights, last - first + 1)

        return Histogram(sample, predictor, width, first, scored.add(count).astype(np.int64))

    @property
    def centres(self) -> Floats:
        return (np.arange(len(self.counts)) + float(self.first)) * self.width

    def bar_at(self, error: float) -> int | None:
        bar = int(_bars(np.array(error), self.width)) - self.first
        return bar if 0 <= bar < len(self.counts) and self.counts[bar] else None

    def bar_after(self, bar: int | None, step: int) -> int:
        """The next bar that holds any rows, going right or, with a step of -1, left."""
        filled: list[int] = np.flatnonzero(self.counts).tolist()[::step]
        return filled[(filled.index(bar) + 1) % len(filled) if bar in filled else 0]

    def rows(self, bar: int) -> Rows:
        wanted = self.first + bar
        return self.sample.scored.rows_where(lambda points: _bars(points.errors(self.predictor), self.width) == wanted)


def _bars(errors: Floats, width: float) -> Rows:
    return np.floor(errors / width + 0.5).astype(np.int64)
