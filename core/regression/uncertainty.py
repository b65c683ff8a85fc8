"""Intervals for the metrics, and paired tests between models."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.distributions import SIGNIFICANCE, t_95, t_p
from core.progress import checkpoint
from core.regression.line import Floats
from core.regression.metrics import BIAS, MAE, RMSE, Errors
from core.regression.points import Points, Predictor
from core.regression.sample import Sample

FEWEST_ROWS = 10
MOST_BOOTSTRAP_ROWS = 1_000
RESAMPLES = 1_999

_ROUNDING = 1e-14  # Relative to the sums that a variance is the difference of.

Interval = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Scatter:
    """How the sizes of the errors vary from row to row, for every predictor."""

    count: int
    totals: Floats  # Sums of |error|.
    products: Floats  # Sums of |error of a| × |error of b|.
    fourths: Floats  # Sums of error⁴.
    sizes: Floats | None  # Every |error|, if they are few enough to resample.


@dataclass(frozen=True)
class PairedTest:
    difference: float
    interval: Interval | None
    p: float | None


def measure_scatter(sample: Sample, predictors: Sequence[Predictor]) -> Scatter:
    def sizes_of(points: Points) -> Floats:
        sizes = np.empty((len(predictors), len(points.y)))
        for row, predictor in zip(sizes, predictors, strict=True):
            np.abs(points.errors(predictor), out=row)
        return sizes

    def measure(points: Points) -> Floats:
        sizes = sizes_of(points)
        weighted = sizes if points.weights is None else sizes * points.weights
        fourths = [points.total(squares, squares) for squares in map(np.square, sizes)]
        return np.vstack([weighted.sum(axis=1), fourths, weighted @ sizes.T])

    checkpoint("Comparing the models")
    scored = sample.scored
    parts = scored.add(measure)
    sizes = None
    if FEWEST_ROWS <= scored.count <= MOST_BOOTSTRAP_ROWS:
        # Sorted, so that the order of the rows cannot change the resamples.
        sizes = np.sort(np.hstack(scored.map(lambda points: sizes_of(points).repeat(points.counts(), axis=1))))
    return Scatter(scored.count, parts[0], parts[2:], parts[1], sizes)


def metric_intervals(scatter: Scatter, index: int, errors: Errors, seed: int) -> dict[str, Interval]:
    count, squared = scatter.count, float(scatter.products[index, index])
    if count < FEWEST_ROWS or math.sqrt(squared / count) <= errors.rounding:
        return {}
    sizes = None if scatter.sizes is None else scatter.sizes[index]
    squares = None if sizes is None else sizes * sizes
    mae = _mean_interval(count, float(scatter.totals[index]), squared, sizes, seed)
    mse = _mean_interval(count, squared, float(scatter.fourths[index]), squares, seed)
    intervals = {
        MAE.key: (max(mae[0], 0.0), mae[1]),
        RMSE.key: (math.sqrt(max(mse[0], 0.0)), math.sqrt(mse[1])),
        BIAS.key: _mean_interval(count, errors.mean * count, squared, None, seed),
    }
    return {key: interval for key, interval in intervals.items() if all(map(math.isfinite, interval))}


def paired_test(scatter: Scatter, a: int, b: int, rounding: float) -> PairedTest:
    """The paired t test on each row's absolute error."""
    count, products = scatter.count, scatter.products
    difference = float(scatter.totals[a] - scatter.totals[b]) / count
    difference = difference if abs(difference) > rounding else 0.0
    if count < 2:
        return PairedTest(difference, None, None)
    both = float(products[a, a] + products[b, b])
    spread = both - 2 * float(products[a, b]) - count * difference * difference
    if spread <= max(_ROUNDING * both, count * rounding * rounding):
        # The gap is the same in every row, so t is undefined. The sign test still holds.
        clear = difference * difference * count > _ROUNDING * both
        return PairedTest(difference, None, 0.5 ** min(count - 1, 2_000) if clear else 1.0)
    error = math.sqrt(spread / (count - 1) / count)
    reach = t_95(count - 1) * error
    return PairedTest(difference, (difference - reach, difference + reach), t_p(difference / error, count - 1))


def _mean_interval(count: int, total: float, squared: float, values: Floats | None, seed: int) -> Interval:
    """Bootstrap-t where the values are given and allow it, and otherwise plain t."""
    mean = total / count
    error = math.sqrt(max(squared - total * mean, 0.0) / (count - 1) / count)
    quantiles = None if values is None else _bootstrap_t(values, seed)
    low, high = quantiles or (-t_95(count - 1), t_95(count - 1))
    return mean - high * error, mean - low * error


def _bootstrap_t(values: Floats, seed: int) -> Interval | None:
    """The outer quantiles of t. None if ties leave too many resamples with no spread to divide by."""
    count, centred = len(values), values - values.mean()
    means, squares = np.array([centred, centred * centred]) @ _resamples(count, seed)
    variances = squares - means * means
    varied = variances > 1e-12 * squares + (_ROUNDING * values[-1]) ** 2
    ts = np.copysign(np.inf, means)
    ts[varied] = means[varied] / np.sqrt(variances[varied] / (count - 1))
    ts.sort()
    tail = round((RESAMPLES + 1) * SIGNIFICANCE / 2)
    low, high = float(ts[tail - 1]), float(ts[-tail])
    return (low, high) if math.isfinite(high - low) else None


@lru_cache(maxsize=1)
def _resamples(count: int, seed: int) -> Floats:
    """Each row's share of each resample."""
    picks = np.random.default_rng(abs(seed)).integers(count, size=(count, RESAMPLES))
    cells = picks * RESAMPLES + np.arange(RESAMPLES)
    return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape) / count
