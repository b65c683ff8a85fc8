"""Sorted scores, the counts at every threshold that matters, and the areas under the curves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.classification.confusion import Counts, Floats, Ints
from core.classification.intervals import logit_interval, wilson
from core.metric import Value
from core.progress import in_parallel

_CHUNK = 32_768  # Small enough to work within the processor's cache.
_SLAB = 200_000


def chunks(length: int) -> list[slice]:
    return [slice(start, min(start + _CHUNK, length)) for start in range(0, length, _CHUNK)]


def spread(length: int, most: int) -> Ints:
    """All places in an array, or about `most` of them: evenly spaced, and closer together towards both ends."""
    if length <= most:
        return np.arange(length)
    near = np.geomspace(1, length, most // 5).astype(np.int64) - 1
    return np.unique(
        np.concatenate([np.linspace(0, length - 1, most * 3 // 5).astype(np.int64), near, length - 1 - near])
    )


@dataclass(frozen=True, eq=False, slots=True)
class Sorted:
    """One class's scores in rising order. With a count column, `running` holds the rows before each, then all."""

    values: Floats
    running: Ints | None

    @staticmethod
    def of(values: Floats, weights: Ints | None) -> "Sorted":
        """Takes over `values`, and may sort them in place."""
        if weights is None:
            values.sort()
            return Sorted(values, None)
        order = np.argsort(values)
        return Sorted(values[order], np.concatenate([[0], weights[order].cumsum()]))

    @staticmethod
    def merged(parts: Sequence["Sorted"]) -> "Sorted":
        """Cut every part at the same scores, so that each slab of the whole is sorted by itself, on every core."""
        if parts[0].running is not None:
            weights = [np.diff(part.running) for part in parts if part.running is not None]
            return Sorted.of(np.concatenate([part.values for part in parts]), np.concatenate(weights))
        values = np.empty(sum(len(part.values) for part in parts))
        sample = np.sort(np.concatenate([part.values[500::1_000] for part in parts]))
        bounds = np.concatenate([[-np.inf], sample[_SLAB // 1_000 :: _SLAB // 1_000], [np.inf]])
        cuts = np.array([part.values.searchsorted(bounds) for part in parts])
        starts = cuts.sum(0)

        def fill(slab: int) -> None:
            pieces = [part.values[a:b] for part, (a, b) in zip(parts, cuts[:, slab : slab + 2].tolist(), strict=True)]
            np.concatenate(pieces, out=values[starts[slab] : starts[slab + 1]]).sort()

        in_parallel(fill, range(len(bounds) - 1))
        return Sorted(values, None)

    @property
    def total(self) -> int:
        return int(self.before(len(self.values)))

    def before(self, places: Any) -> Any:
        """The number of rows that come before these places."""
        return places if self.running is None else self.running[places]

    def at_least(self, thresholds: Floats) -> Ints:
        return np.asarray(self.total - self.before(self.values.searchsorted(thresholds)))

    def weighted(self, span: slice, terms: Floats) -> float:
        """The sum of a term for each score in the span, over the rows that they stand for."""
        if self.running is not None:
            terms = terms * np.diff(self.running[span.start : span.stop + 1])
        return float(terms.sum())

    def sums_from(self, edges: Floats) -> Floats:
        """The sum of the scores from each edge to the next, and from the last edge up."""
        cuts = [*self.values.searchsorted(edges).tolist(), len(self.values)]
        return np.array([self.weighted(span, self.values[span]) for span in map(slice, cuts, cuts[1:])])

    def same(self, other: "Sorted") -> bool:
        return np.array_equal(self.values, other.values) and np.array_equal(
            np.asarray(self.running), np.asarray(other.running)
        )


@dataclass(frozen=True)
class Areas:
    auc: Value
    average_precision: Value
    chance_error: float = 0.0  # The standard error of AUC for a score that knows nothing.


@dataclass(frozen=True, eq=False)
class Sweep:
    """The counts at each distinct score of a positive, in rising order, and last for flagging nothing.

    No other threshold can be best for any goal: lowering it to a negative's score adds only false alarms.
    """

    thresholds: Floats  # One shorter than `tp` and `fp`.
    tp: Floats
    fp: Floats
    ties: Floats  # The negatives with exactly that score.
    negatives: float

    @staticmethod
    def of(positives: Sorted, negatives: Sorted) -> "Sweep":
        is_first = np.ones(len(positives.values) + 1, bool)
        np.not_equal(positives.values[1:], positives.values[:-1], out=is_first[1:-1])
        firsts = np.flatnonzero(is_first)
        size = len(firsts) - 1
        sweep = Sweep(np.empty(size), np.zeros(size + 1), np.zeros(size + 1), np.zeros(size), float(negatives.total))

        def fill(span: slice) -> None:
            scores = sweep.thresholds[span] = positives.values[firsts[span]]
            sweep.tp[span] = positives.total - positives.before(firsts[span])
            start, stop = negatives.values.searchsorted(scores[0]), negatives.values.searchsorted(scores[-1], "right")
            nearby = negatives.values[start:stop]
            places = nearby.searchsorted(scores)
            below = negatives.before(places + start)
            sweep.fp[span] = negatives.total - below
            if len(nearby):
                tied = np.flatnonzero(nearby.take(places, mode="clip") == scores)
                sweep.ties[span][tied] = (
                    negatives.before(nearby.searchsorted(scores[tied], "right") + start) - below[tied]
                )

        in_parallel(fill, chunks(size))
        return sweep

    @property
    def positives(self) -> float:
        return float(self.tp[0])

    def threshold(self, place: int) -> float:
        return float(self.thresholds[place]) if place < len(self.thresholds) else math.inf

    def counts(self, place: int) -> Counts:
        tp, fp = int(self.tp[place]), int(self.fp[place])
        return Counts(tp, int(self.positives) - tp, fp, int(self.negatives) - fp)

    def at_alarms(self, alarms: float) -> tuple[float, float]:
        """The lowest threshold with at most this many false alarms, and the positives that one more buys there."""
        place = int(np.count_nonzero(self.fp > alarms))
        reach = math.isqrt(len(self.tp)) + 1
        low, high = max(place - reach, 0), min(place + reach, len(self.thresholds))
        slope = float((self.tp[low] - self.tp[high]) / (self.fp[low] - self.fp[high] + 1))
        return self.threshold(place), slope

    def placements(self, scores: Floats, positive: bool) -> Floats:
        """For each of one class's scores, the share of the other class that it is rightly ordered against."""
        order = np.argsort(scores)  # Searching in order is several times faster.
        places = np.empty(len(scores), np.intp)
        places[order] = self.thresholds.searchsorted(scores[order])
        if positive:
            return 1 - (self.fp[places] - self.ties[places] / 2) / self.negatives
        tied = self.thresholds.take(places, mode="clip") == scores
        return np.asarray((self.tp[places] + self.tp[places + tied]) / (2 * self.positives))

    @cached_property
    def areas(self) -> Areas:
        positives, negatives = self.positives, self.negatives
        if not positives:
            lacking = Value(None, undefined="No row is positive, so there is nothing to rank.")
            return Areas(lacking, lacking)
        sums = np.sum(in_parallel(self._sums, chunks(len(self.thresholds))), axis=0).tolist()
        outranked, positive_squares, negative_squares, precisions, tie_cubes = sums
        precision = min(precisions / positives, 1.0)
        average_precision = Value(precision, *wilson(precision * positives, positives))
        if not negatives:
            return Areas(
                Value(None, undefined="Every row is positive, so there is nothing to rank."), average_precision
            )
        rows, pairs = positives + negatives, positives * negatives
        chance = math.sqrt(max(rows + 1 - tie_cubes / (rows * (rows - 1)), 0) / (12 * pairs))
        auc = (pairs - outranked) / pairs
        if min(positives, negatives) < 2:
            return Areas(Value(auc), average_precision, chance)
        variance = (positive_squares / (positives * negatives**2) - (1 - auc) ** 2) / (positives - 1)
        variance += (negative_squares / (negatives * positives**2) - (1 - auc) ** 2) / (negatives - 1)
        if 0 < auc < 1:
            interval = logit_interval(auc, math.sqrt(max(variance, 0)))
        else:  # DeLong's variance is 0 here, but the smaller class still holds only so much evidence.
            interval = wilson(auc * min(positives, negatives), min(positives, negatives))
        return Areas(Value(auc, *interval), average_precision, chance)

    def _sums(self, span: slice) -> list[float]:
        after = slice(span.start + 1, span.stop + 1)
        tp, fp, ties = self.tp[span], self.fp[span], self.ties[span]
        here = tp - self.tp[after]
        outranking = fp - ties / 2  # The negatives above a positive with this score.
        outranked = self.positives - self.tp[after]  # The positives below a negative between this score and the next.
        between = fp - ties - self.fp[after]
        tied = here + ties
        return [
            np.dot(here, outranking),
            np.dot(here * outranking, outranking),
            np.dot(between * outranked, outranked) + np.dot(ties, (outranked - here / 2) ** 2),
            np.dot(here, tp / (tp + fp)),
            np.dot(tied, tied * tied - 1),
        ]
