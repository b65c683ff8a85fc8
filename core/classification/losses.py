"""Log loss and the Brier score: how good scores are as probabilities."""

import math
from dataclasses import dataclass

import numpy as np

from core.classification.confusion import Floats
from core.classification.sweep import Sorted, chunks
from core.distributions import Z_95
from core.metric import Value
from core.progress import in_parallel

_EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Losses:
    log_loss: Value
    brier: Value


_NOT_PROBABILITIES = Value(None, undefined="The scores are not all within 0 to 1, so they are not probabilities.")
NO_LOSSES = Losses(_NOT_PROBABILITIES, _NOT_PROBABILITIES)


def log_losses(given: Floats) -> Floats:
    """From the probabilities given to what happened. They are clipped, or one sure mistake would be infinite."""
    losses: Floats = np.clip(given, _EPSILON, 1 - _EPSILON)
    return np.negative(np.log(losses, out=losses), out=losses)


def mean_loss(total: float, squares: float, rows: float, most: float = -math.log(_EPSILON)) -> Value:
    """A mean, with a normal interval on the log scale, since losses are skewed."""
    mean = total / rows
    if rows < 2 or not mean:
        return Value(mean)
    stretch = math.exp(Z_95 * math.sqrt(max(squares / rows - mean**2, 0) / (rows - 1)) / mean)
    return Value(mean, mean / stretch, max(mean, min(mean * stretch, most)))


def losses_of(positives: Sorted, negatives: Sorted) -> Losses:
    def sums(task: tuple[Sorted, slice]) -> list[float]:
        scores, span = task
        given, withheld = scores.values[span], 1 - scores.values[span]
        if scores is negatives:
            given, withheld = withheld, given
        log, brier = log_losses(given), withheld * withheld
        return [scores.weighted(span, terms) for terms in (log, log * log, brier, brier * brier)]

    tasks = [(scores, span) for scores in (positives, negatives) for span in chunks(len(scores.values))]
    log, log_squares, brier, brier_squares = np.sum(in_parallel(sums, tasks), axis=0).tolist()
    rows = positives.total + negatives.total
    return Losses(mean_loss(log, log_squares, rows), mean_loss(brier, brier_squares, rows, most=1))
