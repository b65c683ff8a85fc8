"""What the user can choose on the Classification tab."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import ClassVar, Self

from core.errors import InputError
from core.study import Kind

MAX_COST = 1e15


class Goal(Enum):
    """What the verdict ranks by. The value is a caption."""

    NONE = "No goal"
    COST = "Lowest cost"
    RECALL = "Recall at least"
    PRECISION = "Precision at least"
    SHARE = "Flag at most"


@dataclass(frozen=True)
class ClassificationSettings:
    """Labels are held as text, and columns by id, so that settings outlive edits of the table."""

    kind: ClassVar[Kind] = Kind.CLASSIFICATION

    positive: str | None = None  # The user's choice. Among many classes, it is taken against the rest.
    guessed_positive: str | None = None  # Written by `settled()`, and used only where a guess is needed.
    strict: bool = False  # Refuse a missing or unknown positive class. The window, which can ask, falls back instead.
    threshold: float | None = None  # For every score that has none of its own.
    thresholds: tuple[tuple[int, float], ...] = ()  # (column id, threshold)
    cost_fp: float | None = None
    cost_fn: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    max_flagged: float | None = None

    def __post_init__(self) -> None:
        self._check_costs()
        levels = {"recall": self.min_recall, "precision": self.min_precision, "share to flag": self.max_flagged}
        if sum(level is not None for level in levels.values()) > 1:
            raise InputError("Choose one goal: a recall, a precision or a share to flag.")
        for name, level in levels.items():
            if level is not None and not 0 < level <= 1:
                raise InputError(f"The {name} must be above 0 and at most 1 (0.8 is 80%), not {level:g}.")
        if not all(map(math.isfinite, (self.threshold or 0, *dict(self.thresholds).values()))):
            raise InputError("A threshold must be a finite number.")

    def _check_costs(self) -> None:
        if (self.cost_fp is None) != (self.cost_fn is None):
            raise InputError("Give both costs: that of a false alarm and that of a miss.")
        for cost in self.costs or ():
            if not 0 <= cost <= MAX_COST:
                raise InputError(f"A cost must be a number from 0 to {MAX_COST:g}, not {cost:g}.")
        if self.costs == (0, 0):
            raise InputError("At least one cost must be above 0: if mistakes are free, every model is as good.")

    @property
    def costs(self) -> tuple[float, float] | None:
        """Of a false alarm, and of a miss."""
        return None if self.cost_fp is None or self.cost_fn is None else (self.cost_fp, self.cost_fn)

    @property
    def cost_ratio(self) -> float | None:
        """The cost of a miss in false alarms, which is infinite if those are free."""
        return None if self.costs is None else self.costs[1] / self.costs[0] if self.costs[0] else math.inf

    @property
    def level(self) -> float | None:
        """The recall, precision or share of the goal."""
        return self.min_recall or self.min_precision or self.max_flagged

    @property
    def goal(self) -> Goal:
        """Costs that are given beside another goal are reported, but do not decide."""
        given = (
            (Goal.RECALL, self.min_recall),
            (Goal.PRECISION, self.min_precision),
            (Goal.SHARE, self.max_flagged),
            (Goal.COST, self.costs),
        )
        return next((goal for goal, value in given if value is not None), Goal.NONE)

    def with_goal(self, goal: Goal, *numbers: float) -> Self:
        """Make this the only goal, and let it set every threshold.

        COST takes the cost of a false alarm and that of a miss, NONE takes nothing, and the others take their level.
        """
        return replace(
            self,
            threshold=None,
            thresholds=(),
            cost_fp=numbers[0] if goal is Goal.COST else None,
            cost_fn=numbers[1] if goal is Goal.COST else None,
            min_recall=numbers[0] if goal is Goal.RECALL else None,
            min_precision=numbers[0] if goal is Goal.PRECISION else None,
            max_flagged=numbers[0] if goal is Goal.SHARE else None,
        )

    def with_positive(self, label: str | None) -> Self:
        """Choose the positive class; None returns to all classes. Thresholds were for the old one, so they go."""
        return replace(self, positive=label, guessed_positive=None, threshold=None, thresholds=())

    def with_threshold(self, column: int, threshold: float | None) -> Self:
        """Fix one score's threshold (`Threshold.column`), or with None let the goal set it again."""
        others = tuple(pair for pair in self.thresholds if pair[0] != column)
        return replace(self, thresholds=others if threshold is None else (*others, (column, float(threshold))))

    def fixed_threshold(self, column: int) -> float | None:
        return dict(self.thresholds).get(column, self.threshold)
