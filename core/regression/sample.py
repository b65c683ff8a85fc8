"""A study's points, divided into those to fit on and those to test on."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import accumulate
from typing import Any, TypeVarTuple, cast

import numpy as np

from core.errors import InputError
from core.interpretation import Meaning, interpret
from core.progress import checkpoint
from core.regression.line import Floats, Sums
from core.regression.points import Answer, Piece, Points, Subset, block_points, input_columns, y_column
from core.regression.settings import RegressionSettings, Split
from core.regression.splits import Last, Picked, Rule, resolved, rule_for
from core.study import Role, Study
from core.table import Block, ColumnId, Rows, Table

Details = TypeVarTuple("Details")
Columns = tuple[ColumnId, ...]


class Sample:
    """Built from sums cached per block. It lasts until a cell in use or the split changes, and so does its memo."""

    def __init__(self, table: Table, columns: Columns, meaning: Meaning, choice: RegressionSettings, seed: int) -> None:
        self.meaning = meaning
        self.inputs = input_columns(meaning)
        self.y = y_column(meaning)
        self.fitted = meaning.column(Role.X) is not None  # Otherwise the predictions were made elsewhere.
        self.split = resolved(choice.split, meaning.column(Role.SET) is not None) if self.fitted else Split.NONE
        self._starts = table.starts
        self._memo: dict[Hashable, tuple[object, Any]] = {}

        summaries = table.summaries(_summarise, columns, meaning)
        self._pieces = [
            Piece(start, *summary) for start, summary in zip(table.starts.tolist(), summaries, strict=False)
        ]
        self._firsts = list(accumulate((int(piece.sums[0].n) for piece in self._pieces), initial=0))
        self.everything = self._subset(self._pieces)
        self.rule = rule_for(self.split, choice, self.everything.count, seed)
        self.fit, self.test = self._divided(table, columns)

    @staticmethod
    def of(study: Study[RegressionSettings]) -> "Sample":
        meaning, settings = interpret(study), study.settings
        choice = RegressionSettings(split=settings.split, test_last=settings.test_last, test_share=settings.test_share)
        return study.table.summary(Sample, tuple(meaning.columns), meaning, choice, study.seed)

    @property
    def scored(self) -> Subset:
        """The points that errors are measured on."""
        return self.test if self.test.count else self.everything

    def between(self, first: int, stop: int) -> Subset:
        """The points at these positions."""
        pieces = []
        for piece, low, high in zip(self._pieces, self._firsts, self._firsts[1:], strict=False):
            if first <= low and high <= stop:
                pieces.append(piece)
            elif first < high and low < stop:
                keep = partial(Points.between, first=first - low, stop=stop - low)
                pieces.append(Piece(piece.start, piece.whole, keep(piece.whole).sums(), keep))
        return self._subset(pieces)

    def at(self, rows: Rows, value: Callable[[Points], Floats]) -> Floats:
        """A value for each of some rows of the table, and NaN for those that are not used."""
        return self._gathered(rows, lambda index, found: value(self._pieces[index].whole.taken(found)))

    def is_tested(self, rows: Rows) -> Floats:
        """1 for a row with any point kept for testing, 0 for another, and NaN for one that is not used."""

        def tested(index: int, found: Rows) -> Floats:
            points, first, rule = self._pieces[index].whole, self._firsts[index], self.rule
            return np.minimum(rule.tested(points, first, found), 1.0)

        return self._gathered(rows, tested)

    def once(self, work: Callable[["Sample", *Details], Answer], *details: *Details) -> Answer:
        """`work(sample, *details)`, kept so that a change to some other setting does not read the rows again."""
        known = self._memo.get(work)
        if known is None or known[0] != details:
            known = self._memo[work] = (details, work(self, *details))
        return cast(Answer, known[1])

    def knows(self, work: Callable[["Sample", *Details], object], *details: *Details) -> bool:
        return work in self._memo and self._memo[work][0] == details

    def _subset(self, pieces: list[Piece]) -> Subset:
        return Subset(pieces, len(self.inputs))

    def _divided(self, table: Table, columns: Columns) -> tuple[Subset, Subset]:
        rule, count = self.rule, self.everything.count
        if isinstance(rule, Last) and rule.first_tested == count:
            return self.everything, self._subset([])
        fit: list[Piece] = []
        test: list[Piece] = []
        for block, piece, first, stop in zip(table.blocks, self._pieces, self._firsts, self._firsts[1:], strict=False):
            if isinstance(rule, Last) and not first < rule.first_tested < stop:
                (fit if first < rule.first_tested else test).append(piece)
                continue
            checkpoint("Splitting the rows", first / max(count, 1))
            place = 0 if isinstance(rule, Picked) else first  # Marks do not move when earlier rows come and go.
            for pieces, side in zip(
                (fit, test), block.summary(_sides, columns, self.meaning, rule, place), strict=True
            ):
                pieces.append(Piece(piece.start, piece.whole, *side))
        return self._subset(fit), self._subset(test)

    def _gathered(self, rows: Rows, value: Callable[[int, Rows], Floats]) -> Floats:
        values = np.full(len(rows), np.nan)
        order = np.argsort(rows, kind="stable")
        edges = rows[order].searchsorted(self._starts)
        for index in np.flatnonzero(np.diff(edges)).tolist():
            asked = order[edges[index] : edges[index + 1]]
            found, kept = rows[asked] - self._starts[index], self._pieces[index].whole.places
            if not isinstance(kept, range):
                places, found = found, kept.searchsorted(found)
                used = kept.searchsorted(places, side="right") > found
                asked, found = asked[used], found[used]
            values[asked] = value(index, found)
        return values


def _summarise(block: Block, columns: Columns, meaning: Meaning) -> tuple[Points, tuple[Sums, ...]]:
    points = block_points(block, meaning)
    return points, points.sums()


def _sides(
    block: Block, columns: Columns, meaning: Meaning, rule: Rule, first: int
) -> list[tuple[tuple[Sums, ...], Callable[[Points], Points]]]:
    """For the block's fit points and then its test points: their sums, and how to take them."""
    points, _ = block.summary(_summarise, columns, meaning)
    keeps: list[Callable[[Points], Points]]
    if isinstance(rule, Last):
        cut = rule.first_tested - first
        keeps = [partial(Points.between, first=0, stop=cut), partial(Points.between, first=cut, stop=points.count)]
    else:
        tested = rule.tested(points, first, np.arange(len(points.y)))
        # Without a count column these are all 0 or 1, and a byte a row is little to keep.
        kind = np.bool_ if points.weights is None else np.int64
        keeps = [partial(Points.recounted, counts=side.astype(kind)) for side in (points.counts() - tested, tested)]
    return [(keep(points).sums(), keep) for keep in keeps]


class UnjudgedError(InputError):
    """The points can be read, and so drawn, but not judged as they are or with these settings."""

    def __init__(self, message: str, sample: Sample) -> None:
        super().__init__(message)
        self.sample = sample
