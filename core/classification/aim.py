"""A goal as arithmetic: what makes one set of counts better than another, and what can be done with no model."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import wording
from core.classification.confusion import Counts, divided
from core.classification.settings import Goal

# Rounding must not decide whether 8 of 10 reaches 0.8, or whether two equal costs differ.
TOLERANCE = 1e-12

_RANKED_BY = {
    Goal.NONE: "balanced_accuracy",
    Goal.COST: "cost",
    Goal.RECALL: "precision",
    Goal.PRECISION: "recall",
    Goal.SHARE: "recall",
}


def ahead(merit: float, other: float) -> bool:
    return merit > other + TOLERANCE * abs(other)


@dataclass(frozen=True)
class Aim:
    """`merit` and `meets` take numbers, or arrays of TP and FP."""

    goal: Goal = Goal.NONE
    level: float = 0.0
    costs: tuple[float, float] = (1.0, 1.0)

    @property
    def key(self) -> str:
        """The metric to make as good as possible."""
        return _RANKED_BY[self.goal]

    @property
    def has_limit(self) -> bool:
        return self.goal not in (Goal.NONE, Goal.COST)

    @property
    def limit(self) -> str:
        """Such as "recall of at least 80%"."""
        level = f"{wording.significant(self.level * 100, 6)}%"
        if self.goal is Goal.SHARE:
            return f"at most {level} of rows flagged"
        return f"{'recall' if self.goal is Goal.RECALL else 'precision'} of at least {level}"

    def figure(self, merit: float) -> str:
        """Such as "recall 0.70"."""
        if self.goal is Goal.COST:
            return f"cost {wording.significant(-merit, 4)}"
        return f"{self.key.replace('_', ' ')} {wording.number(merit)}"

    def reached(self, counts: Counts) -> str:
        """How some counts stand on the limit, such as "recall 70%", in enough digits to tell them from it."""
        limited = self.limited_of(counts) * 100
        digits = next((each for each in range(2, 12) if f"{limited:.{each}g}" != f"{self.level * 100:.{each}g}"), 6)
        share = f"{wording.significant(limited, digits)}%"
        return f"{share} of rows flagged" if self.goal is Goal.SHARE else f"{self.limit.split()[0]} {share}"

    def merit(self, tp: Any, fp: Any, positives: float, negatives: float) -> Any:
        """The value of the `key` metric; for cost, its negative."""
        match self.goal:
            case Goal.NONE:
                return 0.5 + tp * (0.5 / (positives or 1)) - fp * (0.5 / (negatives or 1))
            case Goal.COST:
                return (tp - positives) * self.costs[1] - fp * self.costs[0]
            case Goal.RECALL:
                return divided(tp, tp + fp)
            case _:
                return tp / (positives or 1)

    def limited(self, tp: Any, fp: Any, positives: float, negatives: float) -> Any:
        """The recall, precision or share that the goal sets a limit to."""
        if self.goal is Goal.RECALL:
            return tp / (positives or 1)
        return divided(tp, tp + fp) if self.goal is Goal.PRECISION else (tp + fp) / (positives + negatives or 1)

    def meets(self, tp: Any, fp: Any, positives: float, negatives: float) -> Any:
        if not self.has_limit:
            return np.True_
        limited = self.limited(tp, fp, positives, negatives)
        if self.goal is Goal.SHARE:
            return limited <= self.level * (1 + TOLERANCE)
        return limited >= self.level * (1 - TOLERANCE)

    def merit_of(self, counts: Counts) -> float:
        return float(self.merit(*_arguments(counts)))

    def limited_of(self, counts: Counts) -> float:
        return float(self.limited(*_arguments(counts)))

    def met_by(self, counts: Counts) -> bool:
        return bool(self.meets(*_arguments(counts)))

    def baseline_share(self, positives: float, negatives: float) -> float:
        """The share of rows that is best flagged with no model. Only for a stated goal."""
        everything, nothing = Counts(positives, 0, negatives, 0), Counts(0, positives, 0, negatives)
        match self.goal:
            case Goal.SHARE:
                return self.level
            case Goal.COST:
                return int(ahead(self.merit_of(everything), self.merit_of(nothing)))
            case _:
                return int(self.goal is Goal.RECALL or self.met_by(everything))


def _arguments(counts: Counts) -> tuple[float, float, float, float]:
    return counts.tp, counts.fp, counts.positives, counts.negatives
