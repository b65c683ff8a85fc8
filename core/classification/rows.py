"""What a model predicts for each row, and which rows lie behind a number."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.classification.confusion import OUTCOMES, Floats, Mask
from core.classification.counting import Codes
from core.classification.problem import Coding, Problem
from core.classification.sources import Form, Source
from core.finding import RowFinder
from core.result import RowDetail
from core.table import Block, Rows

_RIGHT_OR_WRONG = ("right", "wrong")


@dataclass(frozen=True)
class Rule:
    """A model with its threshold: all it takes to predict a row."""

    source: Source
    threshold: float | None = None

    def predicted(self, coding: Coding, block: Block) -> Codes:
        """Every row's class. Where a cell is missing, the value means nothing."""
        source = self.source
        if source.form is Form.LABELS:
            return coding.classes(block, source.columns[0])
        if self.threshold is not None:
            flagged = coding.scores(block, source) >= self.threshold
            return (flagged if coding.positive else ~flagged).view(np.int8)
        highest, predicted = np.full(block.length, -np.inf), np.zeros(block.length, np.int16)
        for column, code in zip(source.columns, source.classes, strict=True):
            scores = coding.meaning.numbers(block, column)
            np.putmask(predicted, scores > highest, coding.codes[code])
            np.fmax(highest, scores, out=highest)
        return predicted


def where(problem: Problem, chosen: Callable[[Block], Mask]) -> RowFinder:
    """The rows that are used and chosen."""

    def mask(block: Block) -> Mask:
        counted = problem.meaning.counted(block)
        return chosen(block) if counted is None else chosen(block) & counted

    return partial(problem.table.rows_where, mask)


def in_cell(problem: Problem, rule: Rule, actual: int, predicted: int) -> RowFinder:
    coding = problem.coding
    return where(problem, lambda block: (coding.actual(block) == actual) & (rule.predicted(coding, block) == predicted))


def in_error(problem: Problem, rule: Rule) -> RowFinder:
    return where(problem, lambda block: problem.coding.actual(block) != rule.predicted(problem.coding, block))


def in_class(problem: Problem, actual: int) -> RowFinder:
    return where(problem, lambda block: problem.coding.actual(block) == actual)


def predicted_as(problem: Problem, rule: Rule, classes: Collection[int]) -> RowFinder:
    return where(problem, lambda block: np.isin(rule.predicted(problem.coding, block), list(classes)))


def with_outcome(problem: Problem, rule: Rule, outcome: str) -> RowFinder:
    code = _outcome_names(problem).index(outcome)
    return where(problem, lambda block: outcomes(problem.coding, rule, block) == code)


def in_group(problem: Problem, name: str) -> RowFinder:
    code = problem.meaning.groups.names.index(name)
    return where(problem, lambda block: np.asarray(problem.meaning.group_codes(block) == code))


def outcomes(coding: Coding, rule: Rule, block: Block) -> Codes:
    """Every row's index into OUTCOMES; with no positive class, 0 for right and 1 for wrong."""
    actual, predicted = coding.actual(block), rule.predicted(coding, block)
    if coding.positive is None:
        return np.not_equal(actual, predicted).view(np.uint8)
    negative = np.not_equal(actual, coding.positive).view(np.uint8)
    return np.asarray(negative + negative + np.not_equal(predicted, coding.positive).view(np.uint8))


def outcome_detail(problem: Problem, rule: Rule) -> RowDetail:
    def values(rows: Rows) -> Floats:
        order = np.argsort(rows, kind="stable")
        found = np.full(len(rows), np.nan)
        for index, places, span in problem.table.by_block(rows[order]):
            block = problem.table.blocks[index]
            usable, codes = problem.meaning.usable(block), outcomes(problem.coding, rule, block)[places]
            found[order[span]] = codes if usable is None else np.where(usable[places], codes, np.nan)
        return found

    return RowDetail("outcome", values, _outcome_names(problem))


def _outcome_names(problem: Problem) -> tuple[str, ...]:
    return _RIGHT_OR_WRONG if problem.positive is None else OUTCOMES
