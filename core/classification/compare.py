"""Every paired comparison of the models, as shown."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from core.classification.confusion import Floats
from core.classification.entries import Bench, Entry
from core.classification.paired import POSITIVES_ONLY, Duel, Gap, auc_covariance, duels
from core.distributions import Z_95, normal_p
from core.progress import checkpoint
from core.result import Comparison

MOST_IN_ALL_PAIRS = 10  # Among more models than this, only the leader is compared with each of the others.


class Pairs:
    """Models are named by their places in `entries`."""

    def __init__(self, bench: Bench, entries: Sequence[Entry], leader: int) -> None:
        checkpoint("Comparing the models")
        self._bench, self._entries, problem = bench, entries, bench.problem
        few = len(entries) <= MOST_IN_ALL_PAIRS
        self._pairs = [pair for pair in combinations(range(len(entries)), 2) if few or leader in pair]
        rules = [(entries[a].rule, entries[b].rule) for a, b in self._pairs]
        has_positive = problem.positive is not None
        self._duels = dict(zip(self._pairs, duels(problem, rules, has_positive), strict=True))
        self._by_class = self._duels
        if has_positive and len(problem.classes) > 2:
            self._by_class = dict(zip(self._pairs, duels(problem, rules, False), strict=True))
        self._sweeps = {place: entry.ranking.sweep for place, entry in enumerate(entries) if entry.ranking}
        self._covariance = self._auc_covariance()

    def duel(self, a: int, b: int) -> Duel:
        """Against the rest, where there is a positive class."""
        return self._duels[a, b] if a < b else self._duels[b, a].reversed()

    def auc_gap(self, a: int, b: int) -> Gap | None:
        if a not in self._sweeps or b not in self._sweeps:
            return None
        first, second = self._sweeps[a].areas, self._sweeps[b].areas
        if first.auc.value is None or second.auc.value is None:
            return None
        difference = first.auc.value - second.auc.value
        if self._covariance is None:
            return Gap(difference, None, None, None)
        i, j = map(list(self._sweeps).index, (a, b))
        error = math.sqrt(max(self._covariance[i, i] + self._covariance[j, j] - 2 * self._covariance[i, j], 0))
        if not error and difference:  # Such as a perfect score against a constant one: DeLong sees no variance.
            error = math.hypot(first.chance_error, second.chance_error)
        low, high = max(difference - Z_95 * error, -1.0), min(difference + Z_95 * error, 1.0)
        return Gap(difference, low, high, normal_p(difference / error) if error else 1.0)

    def comparisons(self) -> tuple[Comparison, ...]:
        names = [entry.model.name for entry in self._entries]
        return tuple(Comparison(names[a], names[b], key, *gap) for a, b in self._pairs for key, gap in self._gaps(a, b))

    def _gaps(self, a: int, b: int) -> Iterator[tuple[str, Gap]]:
        checkpoint()
        seed, costs = self._bench.seed, self._bench.settings.costs
        by_class, duel = self._by_class[a, b], self._duels[a, b]
        pooled = by_class.pooled()
        yield "accuracy", pooled.gap(1 / pooled.rows, seed, within_classes=False)
        yield "balanced_accuracy", by_class.gap(by_class.balanced(), seed, within_classes=True)
        first, second = self._entries[a].model.counts, self._entries[b].model.counts
        if first is not None and second is not None:
            yield "precision", duel.precision_gap(first, second, seed)
            if first.positives:
                yield "recall", duel.gap(POSITIVES_ONLY / first.positives, seed, within_classes=True)
            if costs is not None:
                yield "cost", duel.reversed().gap(np.array(costs[::-1], np.float64), seed, within_classes=False)
        if (auc := self.auc_gap(a, b)) is not None:
            yield "auc", auc

    def _auc_covariance(self) -> Floats | None:
        sweeps, problem = tuple(self._sweeps.values()), self._bench.problem
        if len(sweeps) < 2 or min(sweeps[0].positives, sweeps[0].negatives) < 2:
            return None
        sources = tuple(self._entries[place].rule.source for place in self._sweeps)
        return problem.table.summary(auc_covariance, problem.meaning.columns, problem.coding, sources, sweeps)
