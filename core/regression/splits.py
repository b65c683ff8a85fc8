"""The rules that keep rows back for testing."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.regression.line import Counts
from core.regression.points import Points
from core.regression.settings import RegressionSettings, Split
from core.table import Rows

# The random order repeats after this many points, which lets a row with a count of billions be split in one step.
# It is prime, so that it does not fall in step with a cycle in the data.
_PERIOD = 65_521


@dataclass(frozen=True)
class Last:
    first_tested: int

    def tested(self, points: Points, first: int, rows: Rows) -> Counts:
        """How many points of these rows of a block are for testing. The block begins at position `first`."""
        low, high = _positions(points, first, rows)
        return np.maximum(high - np.maximum(low, self.first_tested), 0)


@dataclass(frozen=True)
class Drawn:
    """Exactly `size` of `count` positions: those that come first in a seeded random order."""

    count: int
    size: int
    seed: int

    def tested(self, points: Points, first: int, rows: Rows) -> Counts:
        low, high = _positions(points, first, rows)
        return self._taken_before(high) - self._taken_before(low)

    def _taken_before(self, positions: Counts) -> Counts:
        running, shared_place, shared_turns = _draw(self)
        turns = positions // _PERIOD
        places = positions - turns * _PERIOD
        taken: Counts = turns * running[-1] + running[places]
        return taken + np.minimum(turns + (places > shared_place), shared_turns)


@dataclass(frozen=True)
class Picked:
    def tested(self, points: Points, first: int, rows: Rows) -> Counts:
        return points.counts()[rows] * (0 if points.marked is None else points.marked[rows])


Rule = Last | Drawn | Picked


def resolved(split: Split, has_set_column: bool) -> Split:
    if split is Split.DEFAULT:
        return Split.PICKED if has_set_column else Split.LAST
    return split


def rule_for(split: Split, settings: RegressionSettings, count: int, seed: int) -> Rule:
    if split is Split.PICKED:
        return Picked()
    if split is Split.RANDOM:
        size = max(int(count * settings.test_share + 0.5), settings.test_share > 0)
        return Drawn(count, min(size, count), seed)
    if split is Split.NONE:
        return Last(count)
    if settings.test_last is not None:
        return Last(count - settings.test_last)
    return Last(count - (count + 2) // 4 if count >= 4 else count)


@lru_cache(maxsize=2)
def _draw(rule: Drawn) -> tuple[Counts, int, int]:
    """The running number of places taken in every turn of the period, and one more place taken only in some turns."""
    order = np.random.default_rng(abs(rule.seed)).permutation(_PERIOD)
    turns, rest = divmod(rule.count, _PERIOD)
    reached = np.concatenate([[0], np.cumsum(turns + (order < rest))])
    whole = int(reached[:-1].searchsorted(rule.size, side="right")) - 1
    taken = np.zeros(_PERIOD + 1, np.int64)
    taken[order[:whole] + 1] = 1
    return taken.cumsum(), int(order[whole]), rule.size - int(reached[whole])


def _positions(points: Points, first: int, rows: Rows) -> tuple[Counts, Counts]:
    """Where each row's points begin and end."""
    if points.weights is None:
        return rows + first, rows + (first + 1)
    ends = points.weights.cumsum()[rows] + first
    return ends - points.weights[rows], ends
