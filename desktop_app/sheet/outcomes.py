"""What the result says about the rows on screen: their details, and why some are left out."""

import math
from dataclasses import dataclass

import numpy as np

from core.interpretation import Meaning, interpret, why_left_out
from core.result import Result, RowDetail
from core.study import Kind, Role
from core.table import ColumnId, Rows
from core.table.shifts import are_versions, shifts_between
from desktop_app.document import Document
from desktop_app.links import Links

_MOST_KEPT = 2_000


@dataclass(frozen=True)
class Outcome:
    values: tuple[float, ...] = ()  # One for each detail, or none while they are not known.
    unreadable: frozenset[ColumnId] = frozenset()  # The cells for which the row is left out.


class Outcomes:
    """Asks a result only while it is about the table as it stands.

    An older one would work out its blocks again, on the GUI thread. Until the new one is there, rows keep what they
    showed, so that nothing flickers while the user types.
    """

    def __init__(self, document: Document, links: Links) -> None:
        self._document, self._links = document, links
        self.details: list[RowDetail] = []
        self._result: Result | None = None
        self._meaning: Meaning | None = None
        self._known: dict[int, Outcome] = {}
        self._reasons: dict[int, str | None] = {}
        self._table = document.study.table

    def refresh(self) -> None:
        """After any change to the study, the result, the chosen model or what is concealed."""
        result, study = self._document.result, self._document.study
        if not are_versions(self._table, study.table):
            self.details, self._known, self._meaning = [], {}, None
        elif shifts_between(self._table, study.table):
            self._known = {}
        self._table = study.table
        is_about = result is not None and result.study.table is study.table and result.study.roles == study.roles
        self._result = result if is_about else None
        if result is None or is_about:
            self._known, self._meaning = {}, None
            self.details = result.row_details(self.model) if result and result.models else []
        if self._links.concealed:
            self.details = []

    @property
    def result(self) -> Result | None:
        """None while it is behind the table."""
        return self._result

    @property
    def model(self) -> int:
        result = self._document.result
        return self._links.model if result and self._links.model < len(result.models) else 0

    def of(self, rows: Rows) -> list[Outcome]:
        if len(self._known) > _MOST_KEPT:
            self._known, self._reasons = {}, {}
        new = [row for row in rows.tolist() if row not in self._known]
        if new and self._result is not None:
            values = [detail.values(np.array(new)).tolist() for detail in self.details]
            for row, *its in zip(new, *values, strict=True):
                self._reasons.pop(row, None)
                self._known[row] = self._outcome(row, tuple(its))
        return [self._known.get(row, _UNKNOWN) for row in rows.tolist()]

    def reason(self, row: int) -> str | None:
        """Why a row is left out. Putting that in words is slow, so it is done only for rows that show it."""
        if not self.of(np.array([row]))[0].unreadable:
            return None
        if row not in self._reasons and self._result is not None:
            self._reasons[row] = why_left_out(self._table, self._read(), row)
        return self._reasons.get(row)

    def problem(self, row: int, column: ColumnId) -> str | None:
        """Why a cell cannot be used, as a sentence."""
        if self._result is None or column not in self.of(np.array([row]))[0].unreadable:
            return None
        problem = self._read().problem(column, self._table.text(row, column))
        return f"This row is left out: {self._table.names[column]} {problem}."

    def labels(self, column: ColumnId) -> tuple[str, ...]:
        """What a cell of this column is likely to be."""
        study = self._document.study
        role = study.roles.get(column)
        if role is Role.SET:
            return ("fit", "test")
        meaning = self._meaning if self._result is None else self._read()
        if meaning is None:
            return ()
        if role is Role.GROUP:
            return meaning.groups.names
        holds_classes = study.kind is Kind.CLASSIFICATION and role in (Role.ACTUAL, Role.PREDICTION)
        return meaning.classes.names if holds_classes else ()

    def _read(self) -> Meaning:
        assert self._result is not None
        self._meaning = self._meaning or interpret(self._result.study)
        return self._meaning

    def _outcome(self, row: int, values: tuple[float, ...]) -> Outcome:
        if values and not math.isnan(values[0]):
            return Outcome(values)
        meaning, (block, place) = self._read(), self._table.locate(row)
        usable = meaning.usable(block)
        if usable is None or usable[place] or not any(cells.text(place).strip() for cells in block.cells.values()):
            return Outcome(values)
        return Outcome(values, frozenset(c for c in meaning.columns if not meaning.present(block, c)[place]))


_UNKNOWN = Outcome()
