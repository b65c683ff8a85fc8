"""Usable rows as numbers, one block at a time.

A row with a count stands for that many points. Positions count points, so a split or a fold can cut through a row.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.interpretation import Meaning
from core.progress import in_parallel
from core.regression.line import Counts, Floats, Line, Sums, total
from core.study import Role
from core.table import Block, ColumnId, Rows

Answer = TypeVar("Answer")
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Predictor:
    """A line from one of the inputs to y. A given prediction is the diagonal on its own column."""

    input: int
    line: Line


@dataclass(frozen=True, eq=False, slots=True)
class Points:
    """Some rows of one block. `inputs` is x, or every prediction column."""

    y: Floats
    inputs: tuple[Floats, ...]
    weights: Counts | None
    groups: NDArray[np.integer[Any]] | None
    marked: Mask | None
    places: Rows | range  # Where each row is in its block.
    start: int = 0  # The block's first row in the table. Cached points leave it 0, since it moves.

    @property
    def x(self) -> Floats:
        return self.inputs[0]

    @property
    def count(self) -> int:
        return len(self.y) if self.weights is None else int(self.weights.sum())

    def counts(self) -> Counts:
        return np.ones(len(self.y), np.int64) if self.weights is None else self.weights

    def rows(self) -> Rows:
        if isinstance(self.places, range):
            return np.arange(self.start + self.places.start, self.start + self.places.stop)
        return self.places + self.start

    def total(self, values: Floats, times: Floats | None = None) -> float:
        return total(values, self.weights, times)

    def errors(self, predictor: Predictor) -> Floats:
        return predictor.line.errors(self.inputs[predictor.input], self.y)

    def sums(self) -> tuple[Sums, ...]:
        return tuple(Sums.of(values, self.y, self.weights) for values in self.inputs)

    def taken(self, kept: Rows | slice) -> "Points":
        weights, groups, marked = self.weights, self.groups, self.marked
        if isinstance(kept, slice):
            places = self.places[kept]
        else:
            places = kept + self.places.start if isinstance(self.places, range) else self.places[kept]
        return Points(
            self.y[kept],
            tuple(values[kept] for values in self.inputs),
            None if weights is None else weights[kept],
            None if groups is None else groups[kept],
            None if marked is None else marked[kept],
            places,
            self.start,
        )

    def recounted(self, counts: Counts) -> "Points":
        """The same rows standing for fewer points. Those left with none are dropped."""
        return (self if self.weights is None else replace(self, weights=counts)).taken(np.flatnonzero(counts > 0))

    def between(self, first: int, stop: int) -> "Points":
        """The points at these positions within the block, which may reach past either end."""
        if self.weights is None:
            return self.taken(slice(max(first, 0), max(stop, 0)))
        ends = self.weights.cumsum()
        return self.recounted(np.minimum(ends, stop) - np.maximum(ends - self.weights, first))


def input_columns(meaning: Meaning) -> tuple[ColumnId, ...]:
    x = meaning.column(Role.X)
    return tuple(meaning.models) if x is None else (x,)


def y_column(meaning: Meaning) -> ColumnId:
    return next(column for column in meaning.columns if meaning.role(column) in (Role.Y, Role.ACTUAL))


def block_points(block: Block, meaning: Meaning) -> Points:
    points = Points(
        meaning.numbers(block, y_column(meaning)),
        tuple(meaning.numbers(block, column) for column in input_columns(meaning)),
        meaning.weights(block),
        meaning.group_codes(block),
        None if meaning.column(Role.SET) is None else meaning.marked_test(block),
        range(block.length),
    )
    counted = meaning.counted(block)
    return points if counted is None else points.taken(np.flatnonzero(counted))


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    """One block's part of a subset. `keep` is applied on demand, so that no copy of the rows is held."""

    start: int  # The block's first row in the table.
    whole: Points
    sums: tuple[Sums, ...]  # For each input, of the points that are kept.
    keep: Callable[[Points], Points] | None = None

    def points(self) -> Points:
        return replace(self.whole if self.keep is None else self.keep(self.whole), start=self.start)


class Subset:
    """Some of a study's points, such as those to fit on, with their sums for each input."""

    def __init__(self, pieces: Sequence[Piece], inputs: int) -> None:
        self.pieces = [piece for piece in pieces if piece.sums[0].n]
        self.sums = tuple(Sums.merged([piece.sums[index] for piece in self.pieces]) for index in range(inputs))
        self.count = int(self.sums[0].n)

    def map(self, work: Callable[[Points], Answer]) -> list[Answer]:
        """One answer for each piece, computed on every core."""
        return in_parallel(lambda piece: work(piece.points()), self.pieces)

    def add(self, work: Callable[[Points], Any]) -> Floats:
        """The sum over the pieces of a number, a list of numbers or an array."""
        return np.asarray(np.sum(self.map(work), axis=0), np.float64)

    def rows_where(self, chosen: Callable[[Points], Mask]) -> Rows:
        return np.concatenate([np.empty(0, np.int64), *self.map(lambda points: points.rows()[chosen(points)])])

    def rows(self) -> Rows:
        return np.concatenate([np.empty(0, np.int64), *self.map(Points.rows)])

    def error_range(self, predictor: Predictor) -> tuple[float, float]:
        def ends(points: Points) -> tuple[float, float]:
            errors = points.errors(predictor)
            return float(errors.min()), float(errors.max())

        lows, highs = zip(*self.map(ends), strict=True)
        return min(lows), max(highs)

    def without(self, points: Points, index: int) -> Sums:
        """The sums for x without one point of row `index` of `points`, which `map` gave."""
        counts = points.counts().copy()
        counts[index] -= 1
        others = [piece.sums[0] for piece in self.pieces if piece.start != points.start]
        return Sums.merged([*others, points.recounted(counts).sums()[0]])
