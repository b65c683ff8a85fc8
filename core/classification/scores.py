"""One score column, sorted block by block so that an edit or a moved threshold needs no rescan."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context
from typing import Any, NamedTuple

import numpy as np

from core.classification.aim import Aim
from core.classification.confusion import Counts, Floats, Ints, Mask
from core.classification.counting import changes
from core.classification.curves import Curves, curves_of
from core.classification.losses import NO_LOSSES, losses_of
from core.classification.sweep import Sorted, Sweep
from core.classification.tuning import Tuning, tuned
from core.progress import checkpoint
from core.table import Table

_RANKED_AT_ONCE = 20_000  # Ranking this few scores takes a millisecond or two, so it need not wait.
_FEW_BLOCKS = 2


@dataclass(frozen=True, eq=False, slots=True)
class Split:
    """One block's scores."""

    positives: Sorted
    negatives: Sorted
    size: int
    lowest: float
    highest: float

    @staticmethod
    def of(scores: Floats, positive: Mask, weights: Ints | None) -> "Split":
        sides = [
            Sorted.of(scores.compress(side), None if weights is None else weights.compress(side))
            for side in (positive, ~positive)
        ]
        ends = [float(side.values[end]) for side in sides if len(side.values) for end in (0, -1)]
        return Split(sides[0], sides[1], len(scores), min(ends, default=math.inf), max(ends, default=-math.inf))

    def same(self, other: "Split") -> bool:
        return self.positives.same(other.positives) and self.negatives.same(other.negatives)


class Cut(NamedTuple):
    """What a threshold does. Any threshold above `below` and up to `above` does the same."""

    counts: Counts
    below: float
    above: float

    def text(self, threshold: float, least_digits: int) -> str:
        """The threshold in as few digits as flag the same rows."""
        for digits in range(least_digits, 17):
            for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR):
                short = float(Context(digits, rounding).create_decimal_from_float(threshold))
                if self.below < short <= self.above:
                    return repr(short + 0.0).removesuffix(".0")
        return repr(threshold).removesuffix(".0")


class Ranking:
    """What takes all of a column's scores in one order."""

    def __init__(self, scores: "Scores") -> None:
        checkpoint("Sorting the scores")
        positives = Sorted.merged([part.positives for part in scores.parts])
        negatives = Sorted.merged([part.negatives for part in scores.parts])
        self.sweep = Sweep.of(positives, negatives)
        self.areas = self.sweep.areas
        losses = losses_of(positives, negatives) if scores.are_probabilities else NO_LOSSES
        self.metrics = {
            "auc": self.areas.auc,
            "average_precision": self.areas.average_precision,
            "log_loss": losses.log_loss,
            "brier": losses.brier,
        }
        self.curves: Curves = curves_of(positives, negatives, scores.lowest, scores.highest, _beyond(scores.highest))
        self._tuning: tuple[tuple[Aim, int], Tuning] | None = None

    def tuning(self, aim: Aim, seed: int) -> Tuning:
        known = self._tuning
        if known is None or known[0] != (aim, seed):
            known = self._tuning = ((aim, seed), tuned(self.sweep, self.curves, aim, seed))
        return known[1]


class Scores:
    """The same object for as long as the column's scores and classes are unchanged."""

    def __init__(self, parts: Sequence[Split], earlier: Ranking | None) -> None:
        self.parts = parts
        self.lowest = min(part.lowest for part in parts)
        self.highest = max(part.highest for part in parts)
        self.are_probabilities = self.lowest >= 0 and self.highest <= 1
        self._size = sum(part.size for part in parts)
        self._earlier = earlier
        self._ranking: Ranking | None = None
        self._cuts: dict[float, Cut] = {}

    @staticmethod
    def kept(table: Table, slot: Hashable, parts: Sequence[Split]) -> "Scores":
        old: Any
        old, scores = table.memo.get((Scores, slot), ((), None))
        gone, come = changes(old, parts)
        if scores is None or gone or come:
            small_edit = scores is not None and max(len(gone), len(come)) <= _FEW_BLOCKS < len(parts)
            scores = Scores(parts, (scores._ranking or scores._earlier) if small_edit else None)
        table.memo[Scores, slot] = (parts, scores)
        assert isinstance(scores, Scores)
        return scores

    def ranking(self) -> Ranking:
        if self._ranking is None:
            self._ranking, self._earlier = Ranking(self), None
        return self._ranking

    def ready_ranking(self) -> Ranking | None:
        """The ranking, if it can be had at once."""
        return self.ranking() if self._size <= _RANKED_AT_ONCE else self._ranking

    def latest_ranking(self) -> Ranking:
        """Just after a small edit of a large table, the ranking from before it: near enough to place a threshold."""
        return self._earlier or self.ranking()

    def cut(self, threshold: float) -> Cut:
        # Two steps of a lesson share these scores, so another thread may replace the cuts at any moment.
        if (cut := self._cuts.get(threshold)) is None:
            tp, fn, *positive_ends = _cut([part.positives for part in self.parts], threshold)
            fp, tn, *negative_ends = _cut([part.negatives for part in self.parts], threshold)
            cut = Cut(
                Counts(tp, fn, fp, tn), max(positive_ends[0], negative_ends[0]), min(positive_ends[1], negative_ends[1])
            )
            self._cuts = {**dict(list(self._cuts.items())[-2:]), threshold: cut}
        return cut


def _cut(parts: list[Sorted], threshold: float) -> tuple[int, int, float, float]:
    """The rows at or above the threshold, those below it, and the nearest score below and above."""
    total, rows_below, below, above = 0, 0, -math.inf, math.inf
    for part in parts:
        values = part.values
        place = int(values.searchsorted(threshold))
        total += part.total
        rows_below += int(part.before(place))
        if place:
            below = max(below, values.item(place - 1))
        if place < len(values):
            above = min(above, values.item(place))
    return total - rows_below, rows_below, below, above


def _beyond(highest: float) -> float:
    """A short number just above the highest score: the threshold that flags nothing."""
    step_up = Context(3, ROUND_FLOOR)
    short = float(step_up.next_plus(step_up.create_decimal(repr(highest)))) if highest else 0.01
    return short if highest < short < math.inf else float(np.nextafter(highest, math.inf))
