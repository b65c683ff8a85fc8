"""What the user can choose about a regression."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from core.errors import InputError
from core.study import Kind

MAX_FOLDS = 1_000


class Split(StrEnum):
    """Which rows are kept back for testing."""

    DEFAULT = "default"  # The rows that a set column marks; without one, the last quarter.
    LAST = "last"
    RANDOM = "random"
    PICKED = "picked"
    NONE = "none"


class Validation(StrEnum):
    LEAVE_ONE_OUT = "loo"
    K_FOLD = "k-fold"
    ROLLING = "rolling"

    @property
    def caption(self) -> str:
        return {"loo": "leave-one-out", "k-fold": "k-fold", "rolling": "rolling origin"}[self.value]


@dataclass(frozen=True, kw_only=True)
class RegressionSettings:
    kind: ClassVar[Kind] = Kind.REGRESSION

    split: Split = Split.DEFAULT
    test_last: int | None = None  # For Split.LAST; None is a quarter of the rows.
    test_share: float = 0.25  # For Split.RANDOM.
    validation: Validation = Validation.LEAVE_ONE_OUT
    folds: int = 5  # For k-fold, and the most that rolling origin uses.
    predict: tuple[float | str, ...] = ()  # Values of x that must be answered. Text is read as x's cells are.
    typed_x: str = ""  # The Predict box. It outlives changes to the table, so text that does not fit is no error.
    my_line: tuple[float, float] | None = None  # Slope and intercept.

    def __post_init__(self) -> None:
        if self.test_last is not None and self.test_last < 0:
            raise InputError("The number of test rows cannot be negative.")
        if not 0 <= self.test_share < 1:
            raise InputError("The share of test rows must be at least 0 and below 1, such as 0.25 for a quarter.")
        if not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"Cross-validation takes from 2 to {MAX_FOLDS:,} folds.")
        if not all(isinstance(x, str) or math.isfinite(x) for x in self.predict):
            raise InputError("A value to predict from must be a finite number.")
        if self.my_line is not None and not all(map(math.isfinite, self.my_line)):
            raise InputError("The slope and intercept of your own line must be finite numbers.")
