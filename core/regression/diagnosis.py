"""Patterns in the errors. Each test asks for a pattern that is both large and unlikely to be chance."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.distributions import t_95, t_p
from core.progress import checkpoint
from core.regression.line import Floats, Line, Sums
from core.regression.metrics import Errors
from core.regression.points import Mask, Points, Predictor
from core.regression.sample import Sample

FEWEST_POINTS = 5
_CHANCE = 0.005
_BEND_SHARE = 0.05  # Of the line's squared error.
_LEAST_LEFT = 1e-12  # Less of it than this around the parabola is rounding.
_LONE_SHARE = 0.02  # Of the spread of x that is left without the point.
_MISS_RATIO = 1.55  # RMSE ÷ MAE is 1.25 for normal errors and 1.41 for Laplace ones.
_GROUP_RATIO = 1.5
_GROUP_ROWS = 10


@dataclass(frozen=True)
class Bend:
    """A parabola in the residuals of the line through every point."""

    sums: Sums
    skew: float
    size: float  # Above 0 where the ends lie above the line.
    share: float

    def shape(self, x: Floats) -> Floats:
        """The part of x² that no straight line can follow."""
        z = _standard(self.sums, x)
        return z * (z - self.skew) - 1

    def follows(self, points: Points) -> Mask:
        """The rows that miss the line by more than is usual, on the side that the bend gives."""
        errors = self.sums.line.errors(points.x, points.y)
        return errors * np.sign(self.size * self.shape(points.x)) > math.sqrt(self.share * self.sums.sse / self.sums.n)


@dataclass(frozen=True)
class Influence:
    row: int
    without: Line | None  # None if the other rows all have the same x.
    alone: bool  # It stands far out in x, whether or not it is off the others' line.


@dataclass(frozen=True)
class BigMisses:
    limit: float
    count: int
    share: float  # Of the squared error.


def find_bend(sample: Sample) -> Bend | None:
    points_used, sums = sample.everything, sample.everything.sums[0]
    if sums.n < FEWEST_POINTS or _is_exact(sums):
        return None

    def moments(points: Points) -> list[float]:
        z = _standard(sums, points.x)
        squares = z * z
        return [points.total(squares, times) for times in (z, squares, sums.line.errors(points.x, points.y))]

    checkpoint("Looking for a curve")
    cubes, fourths, along = points_used.add(moments).tolist()
    spread = fourths - sums.n - cubes * cubes / sums.n
    if spread < 1e-9 * fourths:  # With two values of x, every parabola is a line.
        return None
    bend = Bend(sums, cubes / sums.n, along / spread, min(along * along / spread / sums.sse, 1.0))
    if bend.share < _BEND_SHARE:
        return None
    left = max((1 - bend.share) * sums.sse, _LEAST_LEFT * sums.sse)
    if t_p(bend.size / math.sqrt(left / (sums.n - 3) / spread), sums.n - 3) >= _CHANCE:
        return None
    # One wild point can pass for a curve, so the bend has to show whichever point is left out.
    weakest = min(points_used.map(partial(_weakest_t, bend, spread, left)))
    return bend if weakest > t_95(sums.n - 4) else None


def find_influence(sample: Sample) -> Influence | None:
    fit, sums = sample.fit, sample.fit.sums[0]
    if sums.n < FEWEST_POINTS or sums.y_low == sums.y_high:
        return None

    def strongest(points: Points) -> tuple[float, int, int]:
        """The point with the largest standardised residual, unless one stands alone."""
        leverage = sums.leverage(points.x)
        index = int(leverage.argmax())
        if 1 - leverage[index] < _LONE_SHARE * (1 - 1 / sums.n):
            return math.inf, points.start, index
        oddities = np.square(sums.line.errors(points.x, points.y))
        oddities /= np.subtract(1, leverage, out=leverage)
        index = int(oddities.argmax())
        return float(oddities[index]), points.start, index

    checkpoint("Looking for a point that decides the line")
    oddity, start, index = max(fit.map(strongest))
    points = next(piece for piece in fit.pieces if piece.start == start).points()
    others, row = fit.without(points, index), int(points.rows()[index])
    if others.x_low == others.x_high:
        return Influence(row, None, alone=True)
    if _is_exact(sums):
        return None
    if math.isinf(oddity):
        return Influence(row, others.line, alone=True)
    x, noise = float(points.x[index]), math.sqrt(others.sse / (others.n - 2))
    miss = (float(points.y[index]) - others.line.at(x)) / math.sqrt(1 + others.leverage(x))
    # Any of the points could have been the odd one, hence the Bonferroni factor.
    is_odd = not noise or t_p(miss / noise, others.n - 2) * sums.n < _CHANCE
    pull = abs(sums.line.at(x) - others.line.at(x))
    return Influence(row, others.line, alone=False) if is_odd and pull > max(noise, _negligible(sums)) else None


def find_big_misses(sample: Sample, predictor: Predictor, errors: Errors) -> BigMisses | None:
    if errors.sizes is None or errors.count <= FEWEST_POINTS:
        return None
    rmse, mae = math.sqrt(errors.squared / errors.count), errors.sizes.absolute / errors.count
    if rmse <= _negligible(sample.scored.sums[0]) or rmse <= (_MISS_RATIO + 1 / math.sqrt(errors.count)) * mae:
        return None
    limit = min(2 * rmse, errors.sizes.largest)

    def measure(points: Points) -> list[float]:
        sizes = np.abs(points.errors(predictor))
        big = (sizes >= limit).astype(np.float64)
        return [points.total(big), points.total(sizes * sizes, big)]

    count, squared = sample.scored.add(measure).tolist()
    return BigMisses(limit, int(count), min(squared / errors.squared, 1.0))


def find_weak_group(groups: dict[int, Errors]) -> tuple[int, float, float] | None:
    """The code of the worst group that is clearly worse than the rest, its MAE, and theirs. By Welch's t test."""
    sums = {code: (each.count, each.sizes.absolute, each.squared) for code, each in groups.items() if each.sizes}
    whole = np.sum(list(sums.values()), axis=0)
    weak = []
    for code, own in sums.items():
        rest = whole - own
        if min(own[0], rest[0]) < _GROUP_ROWS:
            continue
        (mae, variance), (other_mae, other_variance) = _mean_and_variance(*own), _mean_and_variance(*rest)
        if mae <= max(_GROUP_RATIO * other_mae, groups[code].rounding):
            continue
        error = math.sqrt(variance + other_variance)
        if not error or t_p((mae - other_mae) / error, min(own[0], rest[0]) - 1) / 2 * len(sums) < _CHANCE:
            weak.append((mae, code, other_mae))
    if not weak:
        return None
    mae, code, other_mae = max(weak)
    return code, mae, other_mae


def _weakest_t(bend: Bend, spread: float, left: float, points: Points) -> float:
    """The lowest t of the bend with one of these points left out. `left` is the squared error around the parabola."""
    sums, shape = bend.sums, bend.shape(points.x)
    rest = sums.line.errors(points.x, points.y) - bend.size * shape
    freedom = 1 - sums.leverage(points.x) - shape * shape / spread
    if freedom.min() < 1e-9:  # One point alone sets the parabola.
        return 0.0
    shape /= spread
    sizes = (bend.size - shape * rest / freedom) * np.sign(bend.size)
    noises = np.maximum(left - rest * rest / freedom, _LEAST_LEFT * sums.sse) / (sums.n - 4)
    return float((sizes / np.sqrt(noises * (1 / spread + shape * shape / freedom))).min())


def _mean_and_variance(count: float, total: float, squared: float) -> tuple[float, float]:
    """A mean, and the variance of that mean."""
    return float(total / count), max(float(squared - total * total / count), 0.0) / (count - 1) / count


def _standard(sums: Sums, x: Floats) -> Floats:
    z = sums.centred(x)
    z *= math.sqrt(sums.n / sums.sxx)
    return z


def _negligible(sums: Sums) -> float:
    return max(sums.rounding, 1e-9 * math.sqrt(sums.syy / sums.n))


def _is_exact(sums: Sums) -> bool:
    return math.sqrt(sums.sse / sums.n) <= _negligible(sums)
