"""Cross-validation of the line and the baseline, over every usable row in the order of the table."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from core.progress import checkpoint
from core.regression.line import Floats, Line, Sums
from core.regression.points import Points, Subset
from core.regression.sample import Sample
from core.regression.settings import Validation

FEWEST_POINTS = 3
_MOST_RUNS = 20  # Leave-one-out has a fold for each row. Beyond this many they are reported in runs.
_STEEP = 0.999  # Above this leverage the closed form divides by nearly 0, and the line is fitted again.


@dataclass(frozen=True)
class Score:
    mae: float
    rmse: float


@dataclass(frozen=True)
class Fold:
    """The points from position `first` up to `stop` were tested."""

    first: int
    stop: int
    line: Score
    baseline: Score


@dataclass(frozen=True)
class CrossValidation:
    method: Validation
    count: int
    folds: tuple[Fold, ...]
    line: Score
    baseline: Score

    @property
    def in_runs(self) -> bool:
        """Whether each of `folds` pools a run of one-row folds."""
        return self.method is Validation.LEAVE_ONE_OUT and len(self.folds) < self.count

    @property
    def name(self) -> str:
        return f"{len(self.folds)}-fold" if self.method is Validation.K_FOLD else self.method.caption


def cross_validate(sample: Sample, method: Validation, folds: int) -> CrossValidation | None:
    count = sample.everything.count
    if count < FEWEST_POINTS:
        return None
    checkpoint("Cross-validating")
    edges = _edges(method, count, folds)
    runs = [sample.between(first, stop) for first, stop in pairwise(edges)]
    earlier, later = _running(runs)[:-1], _running(runs[::-1])[-2::-1]
    if method is Validation.ROLLING:
        edges, runs, rests = edges[1:], runs[1:], earlier[1:]
    else:
        rests = [Sums.merged(sides) for sides in zip(earlier, later, strict=True)]
    measure, totals = _left_out if method is Validation.LEAVE_ONE_OUT else _held_out, []
    for run, rest in zip(runs, rests, strict=True):
        checkpoint()
        totals.append(measure(run, rest))

    def scores(total: Floats, tested: int) -> list[Score]:
        values = [(absolute / tested, math.sqrt(squared / tested)) for absolute, squared in total.tolist()]
        return [Score(mae, rmse) if rmse > rounding else Score(0.0, 0.0) for mae, rmse in values]

    rounding = sample.everything.sums[0].rounding
    spans = zip(pairwise(edges), totals, strict=True)
    each = tuple(Fold(first, stop, *scores(total, stop - first)) for (first, stop), total in spans)
    return CrossValidation(method, count, each, *scores(np.sum(totals, axis=0), count - edges[0]))


def _edges(method: Validation, count: int, folds: int) -> list[int]:
    if method is Validation.ROLLING:
        folds = min(folds, count - 2)  # The first line needs two points.
        size = count // (folds + 1)
        return [0, *range(count - folds * size, count + 1, size)]
    folds = folds if method is Validation.K_FOLD else min(count, _MOST_RUNS)
    size, longer = divmod(count, folds)
    return [fold * size + min(fold, longer) for fold in range(folds + 1)]


def _running(runs: list[Subset]) -> list[Sums]:
    """The sums of no run, of the first, of the first two, and so on."""
    return list(accumulate((run.sums[0] for run in runs), lambda *both: Sums.merged(both), initial=Sums()))


def _held_out(run: Subset, rest: Sums) -> Floats:
    """The sums of |error| and of error², for the line and for the mean of the rest."""
    lines: tuple[Line, ...] = (rest.line, rest.mean_line)

    def measure(points: Points) -> list[float]:
        return [
            points.total(np.abs(errors, out=errors)) for errors in (line.errors(points.x, points.y) for line in lines)
        ]

    return np.column_stack([run.add(measure), [run.sums[0].squared_error(line) for line in lines]])


def _left_out(run: Subset, rest: Sums) -> Floats:
    """As `_held_out`, when each point is predicted from all the others."""
    whole = Sums.merged([rest, run.sums[0]])
    line, mean = whole.line, whole.mean_line

    def measure(points: Points) -> list[list[float]]:
        leverage = whole.leverage(points.x)
        errors = line.errors(points.x, points.y)
        for index in np.flatnonzero(leverage > _STEEP).tolist():
            others = Sums.merged([rest, run.without(points, index)])
            errors[index], leverage[index] = points.y[index] - others.line.at(points.x[index]), 0
        errors /= np.subtract(1, leverage, out=leverage)
        mean_errors = mean.errors(points.x, points.y)
        mean_errors *= whole.n / (whole.n - 1)
        return [[points.total(np.abs(each, out=each)), points.total(each, each)] for each in (errors, mean_errors)]

    return run.add(measure)
