"""Paired tests: only the rows on which two models disagree say which is better."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.classification.confusion import Counts, Floats, Ints, divided
from core.classification.counting import count, paired, summed, summed_by_run
from core.classification.intervals import percentiles
from core.classification.problem import Coding, Problem
from core.classification.rows import Rule
from core.classification.significance import DRAWS, sign_flip_p
from core.classification.sources import Source
from core.classification.sweep import Sweep
from core.distributions import Z_95
from core.table import Block, ColumnId, Table

# The weight of a row in each class, when one class is taken against the rest.
POSITIVES_ONLY = np.array([1.0, 0.0])


class Gap(NamedTuple):
    """The first model's metric less the second's."""

    difference: float
    low: float | None
    high: float | None
    p: float | None


@dataclass(frozen=True, eq=False)
class Duel:
    """For each actual class, the rows that only the first model gets right, and those that only the second does.

    Against the rest, the classes are the positives and then the negatives.
    """

    wins: Floats
    losses: Floats
    rows: Floats

    @staticmethod
    def nested(first: Counts, second: Counts) -> "Duel":
        """Where one model flags every row that the other does, as with a baseline, the counts say it all."""
        empty = Duel(np.zeros(2), np.zeros(2), np.array([first.positives, first.negatives], np.float64))
        return empty.shifted(first, second)

    def shifted(self, first: Counts, second: Counts) -> "Duel":
        """With as many more disagreements as it takes to arrive at these counts, such as the held-out ones."""
        more = np.array([first.tp - second.tp, first.tn - second.tn]) - (self.wins - self.losses)
        return Duel(self.wins + np.maximum(more, 0), self.losses + np.maximum(-more, 0), self.rows)

    def reversed(self) -> "Duel":
        return Duel(self.losses, self.wins, self.rows)

    def pooled(self) -> "Duel":
        return Duel(*(each.sum(keepdims=True) for each in (self.wins, self.losses, self.rows)))

    def p(self, weights: Floats, seed: int) -> float:
        return sign_flip_p(weights, self.wins, self.losses, seed)

    def gap(self, weights: Floats, seed: int, *, within_classes: bool) -> Gap:
        """For a metric that gives each right row its class's weight.

        One that is measured within classes, as recall is, does not vary with the number of rows in each.
        """
        net, widest = self.wins - self.losses, float((weights * self.rows).sum())
        # Two more disagreements keep the interval honest when there are few (as Bonett and Price do).
        disagreements = self.wins + self.losses + 2 / max(np.count_nonzero(weights) / 2, 1)
        difference = float((weights * net).sum())
        steady = (
            ((weights * net) ** 2 / (self.rows + 2)).sum() if within_classes else difference**2 / (self.rows.sum() + 2)
        )
        half = Z_95 * math.sqrt(max((weights**2 * disagreements).sum() - steady, 0))
        return Gap(difference, max(difference - half, -widest), min(difference + half, widest), self.p(weights, seed))

    def balanced(self) -> Floats:
        """The weights that make balanced accuracy."""
        return divided(1, self.rows * np.count_nonzero(self.rows))

    def precision_gap(self, first: Counts, second: Counts, seed: int) -> Gap:
        """A bootstrap of the joint cells, with half a row added to each as for a single matrix."""
        difference = float(divided(first.tp, first.flagged) - divided(second.tp, second.flagged))
        if not (first.flagged and second.flagged):
            return Gap(difference, None, None, None)
        only_first, only_second = (self.wins[0], self.losses[1]), (self.losses[0], self.wins[1])
        both = np.maximum(np.subtract((first.tp, first.fp), only_first), 0)
        cells = np.array([both, only_first, only_second]) + 0.5
        drawn = np.random.default_rng(seed).standard_gamma(cells[..., None], (3, 2, DRAWS))
        flagged = drawn[0] + drawn[1:]
        first_precision, second_precision = flagged[:, 0] / flagged.sum(1)
        gaps = first_precision - second_precision
        other_side = np.count_nonzero(gaps * difference <= 0)
        return Gap(difference, *percentiles(gaps, difference), min(2 * (int(other_side) + 1) / (DRAWS + 1), 1.0))


def duels(problem: Problem, pairs: Sequence[tuple[Rule, Rule]], against_rest: bool) -> list[Duel]:
    """One pass over the rows for all the pairs."""
    if not pairs:
        return []
    coding, rows = problem.coding, problem.support.astype(np.float64)
    if against_rest:
        rows = np.array([rows[problem.positive], rows.sum() - rows[problem.positive]])
    rules = list(dict.fromkeys(rule for pair in pairs for rule in pair))
    places = [(rules.index(first), rules.index(second)) for first, second in pairs]

    def disagreements(block: Block) -> Ints:
        actual, *predictions = (
            coding.used(block, codes != coding.positive if against_rest else codes)
            for codes in (coding.actual(block), *(rule.predicted(coding, block) for rule in rules))
        )
        right, weights = [predicted == actual for predicted in predictions], coding.weights(block)
        found = []
        for first, second in places:
            differ = np.flatnonzero(right[first] ^ right[second])
            keys = paired(actual.take(differ), right[second].take(differ), len(rows), 2)
            found.append(count(keys, 2 * len(rows), None if weights is None else weights.take(differ)))
        return np.array(found)

    return [Duel(each[::2], each[1::2], rows) for each in summed(problem.table, disagreements).astype(np.float64)]


def auc_covariance(
    table: Table, _: tuple[ColumnId, ...], coding: Coding, sources: tuple[Source, ...], sweeps: tuple[Sweep, ...]
) -> Floats:
    """DeLong's covariance of several scores' AUCs. Each class needs at least two rows."""

    def products(run: Sequence[Block]) -> Floats:
        """Of several blocks at once: the closer together the scores, the quicker their places are found."""
        counts = [each for each in map(coding.weights, run) if each is not None]
        weights = np.concatenate(counts) if counts else None
        is_positive = np.concatenate([coding.used(block, coding.actual(block)) == coding.positive for block in run])
        columns = [
            np.concatenate([coding.used(block, coding.scores(block, source)) for block in run]) for source in sources
        ]
        total = np.zeros((len(sources), len(sources)))
        for positive, rows in ((True, sweeps[0].positives), (False, sweeps[0].negatives)):
            side = is_positive == positive
            gaps = np.array(
                [
                    sweep.placements(scores.compress(side), positive) - (sweep.areas.auc.value or 0)
                    for scores, sweep in zip(columns, sweeps, strict=True)
                ]
            )
            weighted = gaps if weights is None else gaps * weights[side]
            total += np.einsum("ir,jr->ij", weighted, gaps) / (rows * (rows - 1))
        return total

    return summed_by_run(table, products)
