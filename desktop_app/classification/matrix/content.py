"""One model's matrix in the order and the form that the user has asked for."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core import wording
from core.classification.confusion import OUTCOMES, Confusion, Mask
from core.classification.model import Classifier
from core.classification.result import ClassificationResult
from core.finding import RowFinder

Cell = tuple[int, int]  # Row and column, as drawn.

# The longest form in which all four fit is drawn.
CELL_NAMES = {
    "TP": ("True positive", "True positive", "TP"),
    "FN": ("False negative · miss", "False negative", "FN"),
    "FP": ("False positive · alarm", "False positive", "FP"),
    "TN": ("True negative", "True negative", "TN"),
}
_MOST_SPOKEN_CLASSES = 6


class Numbers(Enum):
    COUNTS = "Counts"
    ROW_SHARES = "Shares of each row"
    COLUMN_SHARES = "Shares of each column"


@dataclass(frozen=True)
class Form:
    numbers: Numbers = Numbers.COUNTS
    transposed: bool = False
    all_classes: bool = False  # Even while one of many is taken against the rest.


@dataclass(frozen=True, eq=False)
class Content:
    result: ClassificationResult
    model: Classifier
    form: Form = Form()
    metric: str | None = None  # Its cells are outlined.
    concealed: bool = False

    @cached_property
    def is_fourfold(self) -> bool:
        """Whether the cells are TP, FN, FP and TN, with the positive class first."""
        return self.result.positive is not None and (len(self.result.classes) == 2 or not self.form.all_classes)

    @cached_property
    def names(self) -> tuple[str, ...]:
        classes, positive = self.result.classes, self.result.positive
        if positive is None or not self.is_fourfold:
            return classes
        return classes[positive], classes[1 - positive] if len(classes) == 2 else "the rest"

    @property
    def titles(self) -> tuple[str, str]:
        """Of the rows, and of the columns."""
        return ("Predicted", "Actual") if self.form.transposed else ("Actual", "Predicted")

    @property
    def headings(self) -> tuple[str, str]:
        """The titles, with a score's threshold along the top, where there is room for it."""
        rows, columns = self.titles
        threshold = self.model.threshold
        return rows, f"{columns} · threshold {threshold.text}" if threshold else columns

    @property
    def totals(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Of the rows, and of the columns."""
        actual, predicted = self._confusion.actual_totals, self._confusion.predicted_totals
        return (predicted, actual) if self.form.transposed else (actual, predicted)

    @cached_property
    def values(self) -> NDArray[Any]:
        if self.form.numbers is Numbers.COUNTS:
            return self._turned(self._confusion.matrix)
        of_actual = (self.form.numbers is Numbers.ROW_SHARES) != self.form.transposed
        return self._turned(self._confusion.shares("actual" if of_actual else "predicted"))

    @cached_property
    def outlined(self) -> Mask | None:
        if self.metric is None or self.concealed:
            return None
        read = self.result.outlined(self.metric)
        if self.is_fourfold:
            is_positive = np.arange(len(read)) == self.result.positive
            sides = (is_positive, ~is_positive)
            parts = [read[rows][:, columns] for rows in sides for columns in sides]
            if any(part.any() != part.all() for part in parts):
                return None  # Accuracy among many classes, say, reads cells that the four counts do not tell apart.
            read = np.array([part.all() for part in parts]).reshape(2, 2)
        return self._turned(read)

    def classes_at(self, cell: Cell) -> Cell:
        """Actual and predicted, as places in `names`. It also turns such a pair back into its cell."""
        return (cell[1], cell[0]) if self.form.transposed else cell

    def outcome(self, cell: Cell) -> str:
        actual, predicted = self.classes_at(cell)
        return OUTCOMES[2 * actual + predicted] if self.is_fourfold else self.result.outcome(actual, predicted)

    def text(self, cell: Cell) -> str:
        if self.concealed:
            return "?"
        value = float(self.values[cell])
        if self.form.numbers is Numbers.COUNTS:
            return count_text(value)
        is_of_nothing = not (
            self.totals[0][cell[0]] if self.form.numbers is Numbers.ROW_SHARES else self.totals[1][cell[1]]
        )
        return wording.NO_VALUE if is_of_nothing else wording.percent(value)

    def title(self, cell: Cell) -> str:
        actual, predicted = (self.names[at] for at in self.classes_at(cell))
        pair = f"actual {actual}, predicted {predicted}"
        return f"{CELL_NAMES[self.outcome(cell)][1]}: {pair}" if self.is_fourfold else pair[0].upper() + pair[1:]

    def describe(self, cell: Cell) -> str:
        if self.concealed:
            return f"{self.title(cell)}: hidden."
        count = float(self._confusion.matrix[self.classes_at(cell)])
        share = "" if self.form.numbers is Numbers.COUNTS else f" ({self.text(cell)})"
        return f"{self.title(cell)}: {count_text(count)} {'row' if count == 1 else 'rows'}{share}."

    def rows(self, model: int, cell: Cell) -> RowFinder:
        if self.is_fourfold:
            return self.result.outcome_rows(model, self.outcome(cell))
        return self.result.cell_rows(model, *self.classes_at(cell))

    def in_words(self) -> str:
        size = len(self.names)
        at = f" at a threshold of {self.model.threshold.text}" if self.model.threshold else ""
        opening = f"Confusion matrix of {self.model.name}{at}."
        if self.concealed:
            return f"{opening} Its numbers are hidden."
        if size <= _MOST_SPOKEN_CLASSES:
            return " ".join([opening, *(self.describe((row, column)) for row in range(size) for column in range(size))])
        worst = (self.describe(self.classes_at(pair[:2])) for pair in self._confusion.most_confused(5))
        wrong = wording.counted(self._confusion.errors, "wrong row")
        return " ".join([opening, f"{size:,} classes and {wrong}, the commonest mistakes first.", *worst])

    @cached_property
    def _confusion(self) -> Confusion:
        counts = self.model.counts
        return Confusion.of(counts, 0) if self.is_fourfold and counts else self.model.confusion

    def _turned(self, matrix: NDArray[Any]) -> NDArray[Any]:
        return matrix.T if self.form.transposed else matrix


def count_text(count: float) -> str:
    """A baseline that flags at random has expected counts, which need not be whole."""
    return wording.number(float(count), 0 if float(count).is_integer() else 1)
