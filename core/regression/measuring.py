"""Each model's errors on the scored rows: overall, and in each group."""

from collections.abc import Sequence

import numpy as np

from core.progress import checkpoint
from core.regression.line import Counts, Floats, Line, Sums
from core.regression.metrics import Errors, Sizes
from core.regression.points import Points, Predictor
from core.regression.sample import Sample


def errors_of(sums: Sums, line: Line, sizes: Sizes | None = None) -> Errors:
    return Errors(int(sums.n), sums.mean_error(line), sums.squared_error(line), sums.syy, sums.rounding, sizes)


def measure_sizes(sample: Sample, predictors: Sequence[Predictor]) -> list[Sizes]:
    def measure(points: Points) -> list[tuple[float, float, float]]:
        shares = _shares(points)
        sizes = (np.abs(errors, out=errors) for errors in map(points.errors, predictors))
        return [(points.total(size), points.total(size, shares), size.max()) for size in sizes]

    checkpoint("Measuring the errors")
    parts = np.array(sample.scored.map(measure))
    return [
        Sizes(float(each[0].sum()), float(each[1].sum()), float(each[2].max())) for each in parts.transpose(1, 2, 0)
    ]


def measure_groups(sample: Sample, predictors: Sequence[Predictor]) -> list[dict[int, Errors]]:
    """For each predictor, its errors by group code. Groups with no scored row are absent."""
    length = len(sample.meaning.groups.names)

    def added(points: Points, values: Floats) -> Floats:
        weighted = values if points.weights is None else values * points.weights
        return np.bincount(_codes(points), weighted, length).astype(np.float64, copy=False)

    def highest(points: Points, values: Floats) -> Floats:
        found = np.full(length, -np.inf)
        np.maximum.at(found, _codes(points), values)
        return found

    def measure(points: Points) -> Floats:
        shares, above = _shares(points), points.y - lows[_codes(points)]
        parts = [added(points, (above - offsets[_codes(points)]) ** 2)]
        for errors in map(points.errors, predictors):
            size = np.abs(errors)
            with np.errstate(invalid="ignore"):
                parts += [added(points, values) for values in (errors, size * size, size, size * shares)]
            parts.append(highest(points, size))
        return np.array(parts)

    checkpoint("Measuring the groups")
    scored = sample.scored
    # Measured from each group's smallest value, the spread of equal values is exactly 0.
    lows = -np.max(scored.map(lambda points: highest(points, -points.y)), axis=0)
    counts, above = scored.add(
        lambda points: [added(points, np.ones(len(points.y))), added(points, points.y - lows[_codes(points)])]
    )
    offsets = above / np.maximum(counts, 1)
    parts = np.array(scored.map(measure))
    totals, peaks = parts.sum(axis=0).tolist(), parts.max(axis=0).tolist()
    rounding = scored.sums[0].rounding

    def group(first: int, code: int) -> Errors:
        count = int(counts[code])
        signed, squared, absolute, relative = (totals[first + step][code] for step in range(4))
        sizes = Sizes(absolute, relative, peaks[first + 4][code])
        return Errors(count, signed / count, squared, totals[0][code], rounding, sizes)

    present = np.flatnonzero(counts).tolist()
    return [{code: group(1 + 5 * index, code) for code in present} for index in range(len(predictors))]


def _codes(points: Points) -> Counts:
    assert points.groups is not None
    return points.groups.astype(np.int64, copy=False)


def _shares(points: Points) -> Floats:
    """What an error of 1 is as a share of each actual value."""
    with np.errstate(divide="ignore", over="ignore"):
        shares = 1 / points.y
    return np.abs(shares, out=shares)
