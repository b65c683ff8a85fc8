"""Counting within blocks, and keeping totals across blocks up to date."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.classification.confusion import Confusion, Ints
from core.progress import in_parallel, in_runs
from core.table import BLOCK_ROWS, Block, Table

Codes = NDArray[np.integer[Any]]

_FEW_KEYS = 1_024


class Comparable(Protocol):
    def same(self, other: Self) -> bool: ...


Piece = TypeVar("Piece", bound=Comparable)


def paired(first: Codes, second: NDArray[Any], first_size: int, second_size: int) -> Codes:
    """One code for each pair of codes, in the smallest type that holds it."""
    kind = np.min_scalar_type(first_size * second_size)
    keys: Codes = first.astype(kind)
    keys *= second_size
    keys += second.astype(kind)
    return keys


def count(keys: Codes, size: int, weights: Ints | None) -> Ints:
    """How many rows have each key."""
    if weights is None and size <= _FEW_KEYS:
        # Unlike bincount, a sort lets other threads run, and on so few values it is as quick.
        ordered = keys.astype(np.int32)
        ordered.sort()
        return np.diff(ordered.searchsorted(np.arange(size + 1, dtype=np.int32)))
    return np.bincount(keys.astype(np.intp), weights, size).astype(np.int64, copy=False)


@dataclass(frozen=True, eq=False, slots=True)
class Sparse:
    """A block's count of each key that it has: a matrix of 1,000 classes has more cells than a block has rows."""

    keys: Codes
    counts: Ints

    @staticmethod
    def matrix(actual: Codes, predicted: Codes, classes: int, weights: Ints | None) -> "Sparse":
        return Sparse.of(paired(actual, predicted, classes, classes), classes**2, weights)

    @staticmethod
    def of(keys: Codes, size: int, weights: Ints | None) -> "Sparse":
        if size <= BLOCK_ROWS:
            counts = count(keys, size, weights)
            return Sparse(np.flatnonzero(counts), counts[counts > 0])
        if weights is None:
            return Sparse(*np.unique(keys, return_counts=True))
        distinct, places = np.unique(keys, return_inverse=True)
        return Sparse(distinct, count(places, len(distinct), weights))

    def same(self, other: "Sparse") -> bool:
        return np.array_equal(self.keys, other.keys) and np.array_equal(self.counts, other.counts)


def changes(old: Sequence[Piece], new: Sequence[Piece]) -> tuple[list[Piece], list[Piece]]:
    """The blocks' summaries that have gone and that have come. An edit that changed no summary gives none."""
    if old == new:
        return [], []
    before, after = Counter(old), Counter(new)
    gone, come = list((before - after).elements()), list((after - before).elements())
    if len(gone) == len(come) and all(one.same(other) for one, other in zip(gone, come, strict=True)):
        return [], []
    return gone, come


def running_matrix(table: Table, slot: Hashable, classes: int, parts: Sequence[Sparse]) -> Confusion:
    """The sum of the blocks' matrices, found from the last sum and the blocks that changed since."""
    old: Any
    old, confusion = table.memo.get((running_matrix, slot), ((), None))
    if confusion is None or len(confusion.matrix) != classes:
        old, confusion = (), Confusion(np.zeros((classes, classes), np.int64))
    gone, come = changes(old, parts)
    if gone or come:
        cells = confusion.matrix.flatten()
        for part in gone:
            np.subtract.at(cells, part.keys, part.counts)
        for part in come:
            np.add.at(cells, part.keys, part.counts)
        confusion = Confusion(cells.reshape(classes, classes))
    table.memo[running_matrix, slot] = (parts, confusion)
    assert isinstance(confusion, Confusion)
    return confusion


def summed(table: Table, work: Callable[[Block], NDArray[Any]]) -> NDArray[Any]:
    """The sum of an array per block, on every core, without holding them all."""
    return summed_by_run(table, lambda run: sum(map(work, run)))


def summed_by_run(table: Table, work: Callable[[Sequence[Block]], Any]) -> NDArray[Any]:
    return np.asarray(sum(in_parallel(work, in_runs(table.blocks))))
