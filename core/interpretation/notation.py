"""Deciding how a column writes its numbers or dates: once for the column, never cell by cell."""

import locale
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.errors import InputError
from core.interpretation.cell_kinds import CellKind, cell_kind
from core.interpretation.dates import IN_EITHER_ORDER, UNSEPARATED, read_dates, write_date
from core.interpretation.numbers import EITHER_WAY, MARKS, Mark, read_numbers, write_number
from core.study import Notation, Role, Study
from core.table import Block, ColumnId, Table

_VOTERS = 1_000
_MARK_BESIDE_SEPARATOR: dict[str | None, Mark] = {";": ",", ",": "."}


class DateOrderNeededError(InputError):
    """A column's dates fit both day-first and month-first."""


@dataclass(frozen=True)
class Format:
    """How a column is read: as numbers with this decimal mark or, if `day_first` is set, as dates."""

    decimal: Mark = "."
    day_first: bool | None = None

    @property
    def is_date(self) -> bool:
        return self.day_first is not None

    def read(self, texts: pl.Series) -> tuple[NDArray[np.float64], frozenset[str]]:
        if self.day_first is None:
            return read_numbers(texts, self.decimal)
        return read_dates(texts, self.day_first), frozenset()

    def write(self, value: float) -> str:
        return write_date(value) if self.is_date else write_number(value, self.decimal)


@dataclass(frozen=True)
class _Evidence:
    """Cells that can be read one way only vote for that way. `undecided` is a cell that can be read both ways."""

    lead: int = 0
    undecided: str | None = None


def decide_format(study: Study[Any], column: ColumnId) -> tuple[Format, Notation]:
    """A column's format, and the part of it that the cells made matter, which should then stay put."""
    notation = study.notations.get(column, Notation())
    if study.roles[column] is Role.X and _holds_dates(study.table, column):
        day_first = _date_order(study.table, column) if notation.day_first is None else notation.day_first
        return Format(day_first=day_first is not False), Notation(notation.decimal, day_first)
    decimal = notation.decimal or _decimal_mark(study, column)
    return Format(decimal or "."), Notation(decimal, notation.day_first)


def _decimal_mark(study: Study[Any], column: ColumnId) -> Mark | None:
    table = study.table
    undecided = False
    for block in table.blocks:
        evidence = block.summary(_mark_evidence, (column,))
        if evidence.lead:
            return "." if evidence.lead > 0 else ","
        undecided |= evidence.undecided is not None
    if not undecided:
        return None
    others = sum(np.sign(table.blocks[0].summary(_mark_evidence, (other,)).lead) for other in table.names)
    if others:
        return "." if others > 0 else ","
    return _MARK_BESIDE_SEPARATOR.get(study.origin.used.separator) or _system_mark()


def _system_mark() -> Mark:
    return "," if locale.localeconv()["decimal_point"] == "," else "."


def _mark_evidence(block: Block, columns: tuple[ColumnId]) -> _Evidence:
    texts = block.cells[columns[0]].texts()
    # The first cells nearly always decide, and this runs again after each edit.
    early = _votes(texts.head(_VOTERS))
    return early if early.lead or len(texts) <= _VOTERS else _votes(texts)


def _votes(texts: pl.Series) -> _Evidence:
    marked = texts.filter(texts.str.contains_any(list(MARKS)))
    if marked.is_empty():
        return _Evidence()
    either_way = marked.str.contains(EITHER_WAY)
    voters = marked.filter(~either_way).head(_VOTERS)
    with_point, with_comma = (int(np.isfinite(read_numbers(voters, mark)[0]).sum()) for mark in MARKS)
    tied = marked if with_point else marked.filter(either_way)
    return _Evidence(with_point - with_comma, tied[0] if len(tied) else None)


def _holds_dates(table: Table, column: ColumnId) -> bool:
    leads = (block.summary(_dates_over_numbers, (column,)) for block in table.blocks)
    return next(filter(None, leads), 0) > 0


def _dates_over_numbers(block: Block, columns: tuple[ColumnId]) -> int:
    cells = block.cells[columns[0]]
    texts = [cells.text(row).strip() for row in range(0, block.length, 1 + block.length // 50)]
    kinds = [CellKind.DATE if re.fullmatch(UNSEPARATED, text) else cell_kind(text) for text in texts]
    return kinds.count(CellKind.DATE) - kinds.count(CellKind.NUMBER)


def _date_order(table: Table, column: ColumnId) -> bool | None:
    undecided = None
    for block in table.blocks:
        evidence = block.summary(_order_evidence, (column,))
        if evidence.lead:
            return evidence.lead > 0
        undecided = undecided or evidence.undecided
    if undecided:
        raise DateOrderNeededError(
            f"The dates in {table.names[column]}, such as {undecided}, could have the day first or the month first. "
            "Say which."
        )
    return None


def _order_evidence(block: Block, columns: tuple[ColumnId]) -> _Evidence:
    texts = block.cells[columns[0]].texts()
    texts = texts.filter(texts.str.contains(IN_EITHER_ORDER))
    day_first, month_first = read_dates(texts, day_first=True), read_dates(texts, day_first=False)
    differing = np.flatnonzero(np.nan_to_num(day_first) != np.nan_to_num(month_first))
    lead = int(np.isfinite(day_first).sum() - np.isfinite(month_first).sum())
    return _Evidence(lead, texts[int(differing[0])] if len(differing) else None)
