"""A study resolved against its data: the classes, the positive one, and the models."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.classification.confusion import Confusion, Floats, Ints
from core.classification.counting import Codes, Sparse, running_matrix
from core.classification.positive import (
    chosen_positive,
    class_names,
    guessed_positive,
    oriented_sources,
    positive_choices,
)
from core.classification.settings import ClassificationSettings
from core.classification.sources import Form, Source, sources_of
from core.interpretation import Meaning
from core.study import Role, Study
from core.table import Block, ColumnId, Table


@dataclass(frozen=True)
class Coding:
    """How to read a block in terms of the problem's classes. Equal codings share their cached summaries."""

    meaning: Meaning
    recoded: bytes  # For each class of the Meaning, its class here or -1, as int16. Bytes compare at once.
    size: int
    positive: int | None

    @cached_property
    def codes(self) -> Codes:
        return np.frombuffer(self.recoded, np.int16)

    @cached_property
    def is_unchanged(self) -> bool:
        return np.array_equal(self.codes, np.arange(self.size))

    def classes(self, block: Block, column: ColumnId) -> Codes:
        """Every row's class. Where the cell is missing, the value means nothing."""
        codes = self.meaning.class_codes(block, column)
        return codes if self.is_unchanged else self.codes.take(codes)

    def actual(self, block: Block) -> Codes:
        return self.classes(block, _actual_column(self.meaning))

    def scores(self, block: Block, source: Source) -> Floats:
        scores = self.meaning.numbers(block, source.columns[0])
        if not source.flipped:
            return scores
        within = np.clip(scores, 0, 1)
        return np.round(1 - within, 15) + (within - scores)  # Rounded, so that 1 − 0.9 reaches a threshold of 0.1.

    def used(self, block: Block, values: NDArray[Any]) -> NDArray[Any]:
        return _used(block, self.meaning, values)

    def weights(self, block: Block) -> Ints | None:
        """Of the rows that are used."""
        return _used_weights(block, self.meaning)


@dataclass(frozen=True, eq=False)
class Problem:
    table: Table
    coding: Coding
    classes: tuple[str, ...]
    choices: tuple[str, ...]  # The labels that can be made positive.
    support: Ints
    sources: tuple[Source, ...]
    confusions: Mapping[ColumnId, Confusion]  # Of the label columns.
    notes: tuple[str, ...]
    lasting_guess: str | None  # The positive class, if it was guessed on enough evidence to keep.

    @property
    def meaning(self) -> Meaning:
        return self.coding.meaning

    @property
    def positive(self) -> int | None:
        return self.coding.positive

    @property
    def label(self) -> str:
        return "" if self.positive is None else self.classes[self.positive]


def problem_of(study: Study[ClassificationSettings], meaning: Meaning) -> Problem:
    table, settings = study.table, study.settings
    confusions = _label_confusions(table, meaning)
    support = next(iter(confusions.values())).tally.support.astype(np.int64)
    sources = sources_of(table, meaning, np.flatnonzero(support).tolist())
    occurs = support + sum(confusion.tally.predicted for confusion in confusions.values()) > 0
    occurs[[code for source in sources if source.form is Form.PER_CLASS for code in source.classes]] = True
    wanted = settings.positive if settings.strict else None  # In the window it may be left from earlier data.
    names = class_names(meaning.classes.names, np.flatnonzero(occurs).tolist(), wanted)
    notes: list[str] = []
    choices = positive_choices(names, sources)
    chosen = chosen_positive(meaning, choices, settings, notes)
    positive = guessed_positive(meaning, names, support, sources, settings) if chosen is None else chosen
    sources = oriented_sources(sources, names, positive, notes)
    if settings.strict and settings.threshold is not None and all(source.form is Form.LABELS for source in sources):
        notes.append("The threshold is not used, since no model is a score.")
    if positive is not None and len(names) > 2 and any(source.form is Form.SCORE for source in sources):
        notes.append(f"A score tells one class from the rest, so every class but {names[positive]} counts as one.")
        classes: tuple[str, ...] = (f"not {names[positive]}", names[positive])
        places = {code: int(code == positive) for code in names}
    else:
        classes, places = tuple(names.values()), {code: place for place, code in enumerate(names)}
    codes = np.array([places.get(code, -1) for code in range(len(support))], np.int16)
    coding = Coding(meaning, codes.tobytes(), len(classes), None if positive is None else places[positive])
    lasting = chosen is None and np.count_nonzero(support) == len(names) == 2
    return Problem(
        table,
        coding,
        classes,
        tuple(choices.values()),
        np.bincount(codes[occurs], support[occurs], len(classes)).astype(np.int64),
        tuple(sources),
        {column: _recoded(confusion, coding) for column, confusion in confusions.items()},
        tuple(notes),
        names[positive] if lasting and positive is not None else None,
    )


def _actual_column(meaning: Meaning) -> ColumnId:
    column = meaning.column(Role.ACTUAL)
    assert column is not None
    return column


def _used(block: Block, meaning: Meaning, values: NDArray[Any]) -> NDArray[Any]:
    counted = meaning.counted(block)
    return values if counted is None else values[counted]


def _used_weights(block: Block, meaning: Meaning) -> Ints | None:
    weights = meaning.weights(block)
    return None if weights is None else _used(block, meaning, weights)


def _label_columns(meaning: Meaning) -> list[ColumnId]:
    """With no predicted labels, the actual column against itself gives the size of each class."""
    return [column for column in meaning.models if meaning.role(column) is Role.PREDICTION] or [_actual_column(meaning)]


def _count_labels(block: Block, _: tuple[ColumnId, ...], meaning: Meaning) -> list[Sparse]:
    columns = (_actual_column(meaning), *_label_columns(meaning))
    actual, *predictions = (_used(block, meaning, meaning.class_codes(block, column)) for column in columns)
    weights = _used_weights(block, meaning)
    return [Sparse.matrix(actual, predicted, len(meaning.classes.names), weights) for predicted in predictions]


def _label_confusions(table: Table, meaning: Meaning) -> dict[ColumnId, Confusion]:
    by_column = zip(*table.summaries(_count_labels, meaning.columns, meaning), strict=True)
    return {
        column: running_matrix(table, column, len(meaning.classes.names), parts)
        for column, parts in zip(_label_columns(meaning), by_column, strict=True)
    }


def _recoded(confusion: Confusion, coding: Coding) -> Confusion:
    if coding.is_unchanged:
        return confusion
    actual, predicted = np.nonzero(confusion.matrix)
    matrix = np.zeros((coding.size, coding.size), np.int64)
    np.add.at(matrix, (coding.codes[actual], coding.codes[predicted]), confusion.matrix[actual, predicted])
    return Confusion(matrix)
