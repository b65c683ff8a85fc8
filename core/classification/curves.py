"""A score's curves and histograms, ready to draw."""

from dataclasses import dataclass

import numpy as np

from core.classification.confusion import Floats, Ints, divided
from core.classification.intervals import wilson
from core.classification.sweep import Sorted, spread

POINTS = 2_000
HISTOGRAM_BINS = 40
CALIBRATION_BINS = 10


@dataclass(frozen=True, eq=False)
class Histograms:
    """The two classes' scores in common bins. There is one edge more than there are bins."""

    edges: Floats
    positives: Ints
    negatives: Ints

    @property
    def shares(self) -> tuple[Floats, Floats]:
        """Positives and negatives, each as shares of its own class, so that a rare class stays visible."""
        return divided(self.positives, self.positives.sum()), divided(self.negatives, self.negatives.sum())


@dataclass(frozen=True, eq=False)
class Calibration:
    """For each tenth of the scale that holds rows: the mean score, and the share of positives with its interval."""

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats
    rows: Ints


@dataclass(frozen=True, eq=False)
class Curves:
    """Exact counts at up to about 2,000 thresholds, which fall from flagging nothing to flagging everything.

    ROC is `recall` against `false_alarm_rate`. Precision against recall, and anything against `thresholds`, is a step
    curve: a point's value holds from the next lower threshold up to its own.
    """

    thresholds: Floats
    tp: Ints
    fp: Ints
    histograms: Histograms
    calibration: Calibration | None  # Only for scores within 0 to 1.

    @property
    def recall(self) -> Floats:
        return divided(self.tp, self.tp[-1])

    @property
    def false_alarm_rate(self) -> Floats:
        return divided(self.fp, self.fp[-1])

    @property
    def precision(self) -> Floats:
        """Flagging nothing has no precision, so the first point repeats the second."""
        precision = divided(self.tp, self.tp + self.fp)
        precision[0] = precision[1]
        return precision

    def cost(self, cost_fp: float, cost_fn: float) -> Floats:
        return np.asarray(float(cost_fp) * self.fp + float(cost_fn) * (self.tp[-1] - self.tp))

    def nearest(self, xs: Floats, ys: Floats, x: float, y: float) -> float:
        """The threshold whose point on a curve (two of the arrays above) lies nearest to (x, y)."""
        return float(self.thresholds[np.argmin(np.hypot(xs - x, ys - y))])


def curves_of(positives: Sorted, negatives: Sorted, lowest: float, highest: float, beyond: float) -> Curves:
    """`beyond` is a threshold that flags nothing."""
    are_probabilities = lowest >= 0 and highest <= 1
    scale = (0.0, 1.0) if are_probabilities else (lowest, highest)
    # Even steps in each class keep the ROC curve true, and even steps in the score the curves against the threshold.
    marks = [_marks(each, _steps(lowest, highest, POINTS // 8)) for each in (positives, negatives)]
    thresholds = np.unique(np.concatenate([*marks, [beyond]]))[::-1]
    edges = _steps(*scale, HISTOGRAM_BINS) if scale[0] < scale[1] else np.array([lowest, beyond])
    return Curves(
        thresholds,
        positives.at_least(thresholds),
        negatives.at_least(thresholds),
        Histograms(edges, _binned(positives, edges), _binned(negatives, edges)),
        _calibration(positives, negatives) if are_probabilities else None,
    )


def _steps(low: float, high: float, count: int) -> Floats:
    shares = np.arange(count + 1) / count
    return low * (1 - shares) + high * shares


def _marks(scores: Sorted, steps: Floats) -> Floats:
    values = scores.values
    if not len(values):
        return values
    places = np.minimum(values.searchsorted(steps), len(values) - 1)
    return np.concatenate([values[places], values[spread(len(values), POINTS * 3 // 8)]])


def _binned(scores: Sorted, edges: Floats) -> Ints:
    return -np.diff(scores.at_least(edges[:-1]), append=0)


def _calibration(positives: Sorted, negatives: Sorted) -> Calibration:
    edges = _steps(0, 1, CALIBRATION_BINS)
    found = _binned(positives, edges)
    rows = found + _binned(negatives, edges)
    sums = positives.sums_from(edges[:-1]) + negatives.sums_from(edges[:-1])
    found, sums, rows = found[rows > 0], sums[rows > 0], rows[rows > 0]
    return Calibration(sums / rows, found / rows, *wilson(found, rows), rows)
