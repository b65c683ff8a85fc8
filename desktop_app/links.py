"""The view state that a tab's table and its results share. None of it is saved or undone."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from core.finding import RowFinder
from core.table import Rows

MOST_LINKED_ROWS = 2_000


class Links(QObject):
    rows_wanted = Signal(str, object)  # The table shows only these rows: a title, and a RowFinder or None for all.
    selection_changed = Signal(object)  # With whoever selected, which need not react.
    model_changed = Signal()
    concealed_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.selection: Rows = np.empty(0, np.int64)  # Rows of the table, whatever its sort and filter.
        self.model = 0  # Which of the result's models the matrix, the plot and the rows' outcomes are about.
        self.concealed = False  # A teacher hides the answer, so that the class can guess it.

    def show_rows(self, title: str, rows: RowFinder | None) -> None:
        self.rows_wanted.emit(title, rows)

    def select(self, rows: Rows, sender: object) -> None:
        self.selection = rows[:MOST_LINKED_ROWS]
        self.selection_changed.emit(sender)

    def choose_model(self, model: int) -> None:
        if model != self.model:
            self.model = model
            self.model_changed.emit()

    def conceal(self, concealed: bool) -> None:
        self.concealed = concealed
        self.concealed_changed.emit()
