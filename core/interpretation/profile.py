"""A look at one column's header and values, for guessing its role. Nothing is read until it is asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.interpretation.cell_kinds import CellKind, cell_kind
from core.interpretation.headers import Header
from core.interpretation.labels import Labels, implied_opposite, is_missing, label_key, labels_of, same_classes
from core.interpretation.numbers import MARKS, read_numbers
from core.limits import MAX_CLASSES
from core.study import LabelRules, Role
from core.table import ColumnId, Table

_GLANCE = 200
_LONGEST_LABEL = 80
_MOST_GUESSED_GROUPS = 500


@dataclass(frozen=True, eq=False)
class Profile:
    table: Table
    column: ColumnId

    @cached_property
    def header(self) -> Header:
        return Header(self.table.names[self.column])

    @cached_property
    def texts(self) -> pl.Series:
        """From the first, middle and last block, since a table may be sorted by class."""
        blocks = self.table.blocks
        sampled = sorted({0, len(blocks) // 2, len(blocks) - 1}) if blocks else []
        return pl.concat([pl.Series(dtype=pl.String), *(blocks[at].cells[self.column].texts() for at in sampled)])

    @cached_property
    def glance(self) -> list[str]:
        """A few cells from all over the sample, without the missing ones."""
        spread = self.texts.gather_every(1 + len(self.texts) // _GLANCE)
        return [text for text in spread if not is_missing(text)] or [
            text for text in self.distinct[:_GLANCE] if not is_missing(text)
        ]

    @cached_property
    def distinct(self) -> list[str]:
        """Cut short where there are too many to be classes."""
        most = 2 * MAX_CLASSES
        start = self.texts.head(most + most // 4).unique(maintain_order=True)
        complete = len(start) > most or len(self.texts) <= most
        return (start if complete else self.texts.unique(maintain_order=True)).head(most).to_list()

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(map(label_key, self.labels.codes))

    @cached_property
    def labels(self) -> Labels:
        classes = same_classes((frozenset(self.distinct),), LabelRules())
        return labels_of(classes, tuple(texts[0] for texts in classes))

    @cached_property
    def kind(self) -> CellKind:
        kinds = [cell_kind(text) for text in self.glance]
        return max(CellKind, key=kinds.count)

    @property
    def is_numeric(self) -> bool:
        return self.kind is CellKind.NUMBER

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """Some of the numbers, rare ones too, under the decimal mark that reads more of them."""
        texts = pl.Series(self.glance + self.distinct[:_GLANCE], dtype=pl.String)
        best = np.empty(0)
        for mark in MARKS:
            if len(best) < len(texts):
                numbers, _ = read_numbers(texts, mark)
                best = max(best, numbers[~np.isnan(numbers)], key=len)
        return best

    @property
    def has_fractions(self) -> bool:
        return self.is_numeric and bool((self.numbers % 1).any())

    @property
    def is_within_0_and_1(self) -> bool:
        return self.is_numeric and bool(((self.numbers >= 0) & (self.numbers <= 1)).all())

    @property
    def is_varied(self) -> bool:
        """Most cells differ, as measurements and free text do."""
        return len(set(self.glance)) > max(5, len(self.glance) / 2)

    @cached_property
    def is_row_number(self) -> bool:
        start = self.texts.head(_GLANCE).cast(pl.Int64, strict=False)
        return len(start) > 2 and not start.null_count() and bool((np.diff(start.to_numpy()) == 1).all())

    @property
    def is_counter(self) -> bool:
        """A row number too long to be counts that happen to run 1, 2, 3."""
        return self.is_row_number and len(self.texts) > 4

    @property
    def could_be_labels(self) -> bool:
        if self.kind in (CellKind.EMPTY, CellKind.DATE) or (self.has_fractions and self.is_varied):
            return False
        free_text = self.is_varied and max(map(len, self.glance)) > _LONGEST_LABEL
        return not free_text and len(self.labels.names) <= MAX_CLASSES

    def holds_labels_of(self, actual: "Profile") -> bool:
        """Whether most cells are classes of the actual column, allowing for a few that never occur there."""
        known = actual.keys | {label_key(text) for text in actual.implied_labels}
        shared = sum(label_key(text) in known for text in self.glance)
        unknown = {label_key(text) for text in self.glance} - known
        return shared > 0 and shared >= len(self.glance) / 2 and len(unknown) <= max(1, len(known) // 2)

    @property
    def implied_labels(self) -> list[str]:
        names = self.labels.names
        return list(filter(None, map(implied_opposite, names))) if len(names) == 1 else []


def guess_group(columns: Sequence[Profile], roles: Mapping[Profile, Role]) -> dict[Profile, Role]:
    """A column that is called a group and has no gaps, so that the guess costs no rows."""
    if Role.GROUP not in roles.values():
        for column in columns:
            if column not in roles and column.header.says_group and not column.has_fractions:
                groups = same_classes((frozenset(column.distinct),), LabelRules(), are_groups=True)
                if sum(map(len, groups)) == len(column.distinct) and 1 < len(groups) <= _MOST_GUESSED_GROUPS:
                    return {column: Role.GROUP}
    return {}
