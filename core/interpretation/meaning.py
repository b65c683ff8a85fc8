"""A study's columns read through their roles, one block at a time."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.interpretation.cell_kinds import CellKind, cell_kind
from core.interpretation.labels import Labels, is_missing
from core.interpretation.notation import Format
from core.study import Role
from core.table import Block, ColumnId

Mask = NDArray[np.bool_]
LabelCodes = NDArray[np.signedinteger[Any]]

MAX_COUNT = 2**53  # Beyond this a float no longer holds every whole number.


@dataclass(frozen=True, eq=False)
class Meaning:
    """Says how to read cells and holds none. Every array it gives is cached with its block: do not write to one."""

    roles: Mapping[ColumnId, Role]  # Only the columns in use.
    formats: Mapping[ColumnId, Format]  # For the columns of numbers or dates.
    classes: Labels
    groups: Labels

    @cached_property
    def columns(self) -> tuple[ColumnId, ...]:
        return tuple(self.roles)

    @cached_property
    def models(self) -> tuple[ColumnId, ...]:
        return tuple(column for column, role in self.roles.items() if role.is_model)

    def column(self, role: Role) -> ColumnId | None:
        return next((column for column, held in self.roles.items() if held is role), None)

    def role(self, column: ColumnId) -> Role | None:
        return self.roles.get(column)

    def labels(self, column: ColumnId) -> Labels:
        return self.groups if self.roles[column] is Role.GROUP else self.classes

    def class_codes(self, block: Block, column: ColumnId) -> LabelCodes:
        """Each row's index into the column's labels, or -1."""
        return block.summary(_label_codes, (column,), self.labels(column))

    def group_codes(self, block: Block) -> LabelCodes | None:
        column = self.column(Role.GROUP)
        return None if column is None else self.class_codes(block, column)

    def numbers(self, block: Block, column: ColumnId) -> NDArray[np.float64]:
        """NaN where there is no number. Dates are days since 1970-01-01."""
        return block.summary(numbers_and_units, (column,), self.formats[column])[0]

    def weights(self, block: Block) -> NDArray[np.int64] | None:
        """How many rows each line stands for; 0 where the count cannot be read. None without a count column."""
        column = self.column(Role.COUNT)
        return None if column is None else block.summary(_weights, (column,), self.formats[column])

    def marked_test(self, block: Block) -> Mask:
        column = self.column(Role.SET)
        return np.zeros(block.length, bool) if column is None else block.summary(_marked_test, (column,))

    def present(self, block: Block, column: ColumnId) -> Mask:
        """The rows whose cell in this column can be used."""
        role = self.roles[column]
        if role is Role.SET:
            return np.ones(block.length, bool)
        if column not in self.formats:
            return self.class_codes(block, column) >= 0
        numbers = self.numbers(block, column)
        return _are_counts(numbers) if role is Role.COUNT else ~np.isnan(numbers)

    def usable(self, block: Block) -> Mask | None:
        """The rows that every column in use can be read on, or None when that is all of them."""
        return block.summary(_usable, self.columns, self)

    def counted(self, block: Block) -> Mask | None:
        """The usable rows whose count is not 0, or None when that is all of them."""
        return block.summary(_counted, self.columns, self)

    def is_date(self, column: ColumnId) -> bool:
        return self.formats[column].is_date

    def read_number(self, column: ColumnId, text: str) -> float | None:
        value = float(self.formats[column].read(pl.Series([text]))[0][0])
        return None if math.isnan(value) else value

    def write_number(self, column: ColumnId, value: float) -> str:
        return self.formats[column].write(value)

    def problem(self, column: ColumnId, text: str) -> str | None:
        """Why a cell cannot be used, in words that follow its column's name."""
        role = self.role(column)
        if role is None or role is Role.SET:
            return None
        if not text.strip():
            return "is empty"
        quoted = f"“{text.strip()[:40]}”"
        if column not in self.formats:
            return None if text in self.labels(column).codes else f"is {quoted}, a missing value"
        value = self.read_number(column, text)
        if value is None:
            return f"is {quoted}, {_why_unreadable(text, self.formats[column])}"
        if role is Role.COUNT and not _are_counts(np.array([value]))[0]:
            return f"is {quoted}, but a count is a whole number, zero or more"
        return None


def spellings_and_codes(block: Block, columns: tuple[ColumnId]) -> tuple[list[str], NDArray[np.integer[Any]]]:
    entries, codes = block.cells[columns[0]].coded()
    return entries.to_list(), codes


def numbers_and_units(
    block: Block, columns: tuple[ColumnId], written: Format
) -> tuple[NDArray[np.float64], frozenset[str]]:
    units: set[str] = set()

    def read(texts: pl.Series) -> NDArray[np.float64]:
        numbers, found = written.read(texts)
        units.update(found)
        return numbers

    return block.cells[columns[0]].convert(read), frozenset(units)


def _label_codes(block: Block, columns: tuple[ColumnId], labels: Labels) -> LabelCodes:
    spellings, codes = block.summary(spellings_and_codes, columns)
    known = labels.codes
    smallest = np.int8 if len(labels.names) < 128 else np.int16
    classes: LabelCodes = np.array([known.get(text, -1) for text in spellings], smallest)
    return classes.take(codes)


def _are_counts(numbers: NDArray[np.float64]) -> Mask:
    counts: Mask = (numbers >= 0) & (numbers <= MAX_COUNT) & (numbers == np.floor(numbers))
    return counts


def _weights(block: Block, columns: tuple[ColumnId], written: Format) -> NDArray[np.int64]:
    numbers, _ = block.summary(numbers_and_units, columns, written)
    return np.where(_are_counts(numbers), numbers, 0).astype(np.int64)


def _marked_test(block: Block, columns: tuple[ColumnId]) -> Mask:
    return block.cells[columns[0]].convert(lambda texts: texts.str.contains(r"(?i)^\s*test\s*$").to_numpy())


def _usable(block: Block, columns: tuple[ColumnId, ...], meaning: Meaning) -> Mask | None:
    usable = np.ones(block.length, bool)
    for column in columns:
        usable &= meaning.present(block, column)
    return None if usable.all() else usable


def _counted(block: Block, _: tuple[ColumnId, ...], meaning: Meaning) -> Mask | None:
    usable, weights = meaning.usable(block), meaning.weights(block)
    if weights is None or weights.all():
        return usable
    return weights > 0 if usable is None else usable & (weights > 0)


def _why_unreadable(text: str, written: Format) -> str:
    if is_missing(text):
        return "a missing value"
    if written.is_date:
        return "which is not a date"
    if cell_kind(text) is CellKind.NUMBER and ("," in text or "." in text):
        return f"but the column's numbers have a decimal {'point' if written.decimal == '.' else 'comma'}"
    return "which is not a number"
