"""Sorting and filtering the view. The table itself keeps its order, which the split depends on."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from core.classification import ClassificationResult
from core.editing.order import Order
from core.editing.sorting import sorted_by_column, sorted_by_detail
from core.finding import RowFinder
from core.result import Result
from core.study import Study
from core.table import ColumnId, Rows, Table
from core.table.shifts import GONE, are_versions, followed
from core.wording import counted
from desktop_app.jobs import Jobs
from desktop_app.links import Links
from desktop_app.sheet.model import SheetModel

SortedBy = tuple[ColumnId | str, bool] | None

ERRORS_ONLY = "Errors only"
_PAUSE_MS = 200


class Arranger(QObject):
    """As in a spreadsheet, rows are sorted and filtered once: one that is edited stays under the cursor."""

    arranged = Signal()

    def __init__(self, model: SheetModel, links: Links, jobs: Jobs) -> None:
        super().__init__(model)
        self._model, self._document, self._links, self._jobs = model, model.document, links, jobs
        self.filter: str | None = None  # Its title.
        self._latest = object()  # Only the answer to the latest request is shown.
        self._errors_of: object = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._find_errors_again)
        links.rows_wanted.connect(self._filter)
        links.concealed_changed.connect(self._keep_the_secret)

    @property
    def caption(self) -> str:
        """What is shown, or "" for every row in the table's order."""
        order, sorted_by = self._model.order, self._model.sorted_by
        parts = [f"{self.filter}: {order.length:,} of {counted(order.table.length, 'row')}"] if self.filter else []
        if sorted_by:
            parts.append(f"sorted by {self._model.name(sorted_by[0])}")
        text = ", ".join(parts)
        return text if self.filter else text[:1].upper() + text[1:]

    def sort(self, by: SortedBy) -> None:
        order = self._model.order
        shown = order.shown if self.filter else None
        self._arrange("Sorting", self.filter, by, order.table, None if shown is None else lambda: np.sort(shown))

    def show_all(self) -> None:
        self._model.sorted_by = None
        self._links.show_rows("", None)

    def show_errors(self, only: bool) -> None:
        result = self._document.result
        if only and isinstance(result, ClassificationResult):
            self._errors_of = self._judged()
            self._links.show_rows(ERRORS_ONLY, result.error_rows(self._model.outcomes.model))
        else:
            self._links.show_rows("", None)

    def follow(self) -> None:
        """Show the document's table, which may be an edited one or another altogether."""
        model, table = self._model, self._document.study.table
        if not are_versions(model.order.table, table):
            self.filter = model.sorted_by = None
        if model.sorted_by and not isinstance(model.sorted_by[0], str) and model.sorted_by[0] not in table.names:
            model.sorted_by = None
        model.show(model.order.following(table) if self.filter or model.sorted_by else Order(table))
        if self.filter == ERRORS_ONLY and self._errors_of != self._judged():
            self._pause.start()

    def _keep_the_secret(self) -> None:
        """A filter's count, or an order by outcome, would give away a hidden answer."""
        if self._links.concealed and self.caption:
            self.show_all()

    def _judged(self) -> object:
        study = self._document.study
        return self._links.model, study.settings, study.roles, study.label_rules

    def _find_errors_again(self) -> None:
        if self.filter == ERRORS_ONLY and self._document.is_current:
            self.show_errors(True)

    def _filter(self, title: str, find: RowFinder | None) -> None:
        result = self._document.result
        table = self._document.study.table if result is None else result.study.table
        self._arrange("Finding the rows", (title or "Chosen") if find else None, self._model.sorted_by, table, find)

    def _arrange(self, step: str, title: str | None, by: SortedBy, found_in: Table, find: RowFinder | None) -> None:
        request = self._latest = object()
        study, result = self._document.study, self._document.result
        sort = self._sorter(study, result, by)
        by = by if sort else None

        def work() -> Rows:
            rows = np.arange(study.table.length) if find is None else followed(find(), found_in, study.table)
            rows = rows[rows != GONE]
            return sort(rows) if sort else rows

        def show(rows: Rows | None) -> None:
            table = self._document.study.table
            if request is self._latest and are_versions(study.table, table):
                self.filter, self._model.sorted_by = title, by
                self._model.show(Order(study.table, rows).following(table))
                self.arranged.emit()

        if find is None and sort is None:
            show(None)
        elif are_versions(found_in, study.table):
            self._jobs.run(step, work, show)

    def _sorter(self, study: Study[Any], result: Result | None, by: SortedBy) -> Callable[[Rows], Rows] | None:
        if by is None:
            return None
        key, descending = by
        if not isinstance(key, str):
            return lambda rows: sorted_by_column(study, key, rows, descending)
        detail = next((detail for detail in self._model.outcomes.details if detail.name == key), None)
        if detail is None or result is None:
            return None
        return lambda rows: sorted_by_detail(detail, followed(rows, study.table, result.study.table), rows, descending)
