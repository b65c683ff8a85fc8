"""95% intervals."""

import math
from typing import Any

import numpy as np

from core.classification.confusion import Confusion, Floats, Tally, divided
from core.distributions import SIGNIFICANCE, Z_95

_MOST_CLASSES_BY_CELL = 20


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
    if size <= _MOST_CLASSES_BY_CELL:
        wrong = np.outer(occurs, named) * (1 - np.eye(size))
        extra = np.diag(occurs) + divided(wrong, wrong.sum(1, keepdims=True))
        cells = confusion.matrix + extra / size
        drawn = Tally.of(random.standard_gamma(cells, (2_000 if size == 2 else 1_000, size, size)))
    else:
        # Up to millions of cells: draw each class's hits, misses and false alarms instead. No one cell ties them much.
        shape = (400, size)
        tp, fn, fp = (random.standard_gamma(each + occurs / size, shape) for each in (tally.tp, tally.fn, tally.fp))
        drawn = Tally(tp, fn, fp * divided(fn.sum(1), fp.sum(1))[:, None])
    scale = (tally.total / drawn.total)[:, None]
    return Tally(drawn.tp * scale, drawn.fn * scale, drawn.fp * scale)
