"""95% intervals."""

import math
from typing import Any

import numpy as np

from core.classification.confusion import Confusion, Floats, Tally, divided
from core.distributions import SIGNIFICANCE, Z_95

FEW_CLASSES = 20
_DRAWS_BY_CLASS = 400


def wilson(hits: Any, rows: Any) -> tuple[Any, Any]:
    """For numbers or arrays, with rows above 0. Written so that the ends are exactly 0 and 1 where they should be."""

    def lower(part: Any) -> Any:
        root = Z_95 * (Z_95**2 / 4 + part * ((rows - part) / rows)) ** 0.5
        return part * (part / rows) / (part + Z_95**2 / 2 + root)

    return lower(hits), 1 - lower(rows - hits)


def logit_interval(share: float, error: float) -> tuple[float, float]:
    """A normal interval on the log-odds scale, for a share strictly between 0 and 1 and its standard error."""
    stretch = math.exp(min(Z_95 * error / (share * (1 - share)), 700))
    return share / (share + (1 - share) * stretch), share / (share + (1 - share) / stretch)


def percentiles(draws: Floats, value: float) -> tuple[float, float]:
    """The middle 95% of the draws, widened if need be to hold the value itself."""
    ordered = np.sort(draws)
    tail = int(len(ordered) * SIGNIFICANCE / 2)
    return min(float(ordered[tail]), value), max(float(ordered[-1 - tail]), value)


def resampled(confusion: Confusion, seed: int) -> Tally:
    """A Bayesian bootstrap of the matrix's cells, whose cost does not depend on the number of rows.

    Two more rows, one right and one wrong, are spread over the classes. Without them an empty cell would stay empty
    in every draw, and ten right out of ten would look certain.
    """
    random, tally = np.random.default_rng(seed), confusion.tally
    occurs, named = tally.support > 0, tally.support + tally.predicted > 0
    size = len(occurs)
    cells = np.outer(occurs / (size * max(int(named.sum()) - 1, 1)), named.astype(np.float64))
    np.fill_diagonal(cells, occurs / size)
    cells += confusion.matrix
    if size <= FEW_CLASSES:
        drawn = Tally.of(random.standard_gamma(cells, (2_000 if size == 2 else 1_000, size, size)))
    else:
        drawn = _drawn_by_class(cells, random)
    scale = (tally.total / drawn.total)[:, None]
    return Tally(drawn.tp * scale, drawn.fn * scale, drawn.fp * scale)


def _drawn_by_class(cells: Floats, random: "np.random.Generator") -> Tally:
    """For up to millions of cells: draw each class's hits and misses, then the false alarms that those misses make."""
    tally = Tally.of(cells)
    tp, fn = (random.standard_gamma(each, (_DRAWS_BY_CLASS, len(cells))) for each in (tally.tp, tally.fn))
    onward = cells * divided(1, tally.fn)[:, None]  # The share of a class's misses that each other class gets.
    np.fill_diagonal(onward, 0)
    # The variance per false alarm that is left once the number of each class's misses is known.
    scatter = np.maximum(1 - divided(tally.fn @ onward**2, tally.fp), 1e-9)
    fp = random.standard_gamma(fn @ onward / scatter) * scatter
    return Tally(tp, fn, fp * divided(fn.sum(1), fp.sum(1))[:, None])
