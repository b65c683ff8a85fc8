"""The confusion matrix, and the three totals per class from which every count metric follows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

OUTCOMES = ("TP", "FN", "FP", "TN")


def divided(top: Any, bottom: Any) -> Floats:
    """Element by element, with 0 where the bottom is 0."""
    return np.asarray(top * (bottom != 0) / (bottom + (bottom == 0)), np.float64)


class Counts(NamedTuple):
    """One class against the rest. Whole numbers, except in a baseline that flags at random."""

    tp: float
    fn: float
    fp: float
    tn: float

    @property
    def positives(self) -> float:
        return self.tp + self.fn

    @property
    def negatives(self) -> float:
        return self.fp + self.tn

    @property
    def flagged(self) -> float:
        return self.tp + self.fp

    @property
    def total(self) -> float:
        return self.positives + self.negatives


@dataclass(frozen=True, eq=False)
class Tally:
    """Each class against the rest, along the last axis. Other axes hold resamples or groups.

    Floats, so that products of billions do not overflow.
    """

    tp: Floats
    fn: Floats
    fp: Floats

    @staticmethod
    def of(matrix: NDArray[Any]) -> "Tally":
        hits = np.diagonal(matrix, axis1=-2, axis2=-1).astype(np.float64)
        return Tally(hits, matrix.sum(-1) - hits, matrix.sum(-2) - hits)

    @cached_property
    def support(self) -> Floats:
        return self.tp + self.fn

    @cached_property
    def predicted(self) -> Floats:
        return self.tp + self.fp

    @cached_property
    def total(self) -> Floats:
        return np.asarray(self.support.sum(-1))

    @cached_property
    def tn(self) -> Floats:
        return self.total[..., None] - self.support - self.fp

    def __getitem__(self, index: int | Ints) -> "Tally":
        return Tally(self.tp[index], self.fn[index], self.fp[index])

    def counts(self, positive: int) -> Counts:
        cells = (float(each[positive]) for each in (self.tp, self.fn, self.fp, self.tn))
        return Counts(*(int(cell) if cell.is_integer() else cell for cell in cells))


class Confused(NamedTuple):
    """A cell off the diagonal. `share` is its part of the rows of its actual class."""

    actual: int
    predicted: int
    rows: int
    share: float


@dataclass(frozen=True, eq=False)
class Confusion:
    """Rows are actual and columns predicted, both in the order of the result's `classes`."""

    matrix: NDArray[Any]

    @staticmethod
    def of(counts: Counts, positive: int) -> "Confusion":
        matrix = np.array(counts).reshape(2, 2)
        return Confusion(matrix[::-1, ::-1] if positive else matrix)

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.matrix)

    @property
    def actual_totals(self) -> Floats:
        return self.tally.support

    @property
    def predicted_totals(self) -> Floats:
        return self.tally.predicted

    @property
    def errors(self) -> int:
        return round(float(self.tally.fn.sum()))

    def shares(self, of: Literal["actual", "predicted"]) -> Floats:
        """Each cell as a share of its actual class (its row) or of its predicted class (its column)."""
        totals = self.actual_totals[:, None] if of == "actual" else self.predicted_totals
        return np.asarray(self.matrix / np.where(totals, totals, 1))

    def most_confused(self, most: int = 10) -> list[Confused]:
        """The largest cells off the diagonal, largest first."""
        cells = np.flatnonzero(self.matrix)
        cells = cells[cells % (len(self.matrix) + 1) != 0]
        sizes = self.matrix.ravel()[cells]
        if len(cells) > most:
            large = sizes >= np.partition(sizes, -most)[-most]
            cells, sizes = cells[large], sizes[large]
        pairs = (divmod(int(cell), len(self.matrix)) for cell in cells[np.argsort(-sizes, kind="stable")[:most]])
        return [
            Confused(*pair, int(self.matrix[pair]), float(self.matrix[pair] / self.actual_totals[pair[0]]))
            for pair in pairs
        ]
