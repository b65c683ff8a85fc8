"""A form for the four counts of a textbook exercise, laid out as the matrix is."""

import re
from collections.abc import Hashable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout

from core.classification.four_counts import study_from_counts
from core.errors import InputError
from desktop_app.widgets.controls import Field, button
from desktop_app.widgets.layout import STRETCH, Card, column, row
from desktop_app.widgets.text import Text

_NAMES = {"tp": "True positives", "fn": "False negatives", "fp": "False positives", "tn": "True negatives"}
_MOST_DIGITS = 15
# Thousands may be set apart, but only in threes: 1.5 and 1,5 are not counts.
_COUNT = re.compile(r"\d+|[1-9]\d{0,2}([,.' \u00a0\u202f])\d{3}(\1\d{3})*")


class FourCountsForm(Card):
    entered = Signal(object)  # With the Study.
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Start from four counts")
        self.fields = {key: Field(name, self._typed, characters=10) for key, name in _NAMES.items()}
        self.problem = Text(look="warning", wrap=True)
        self.start = button("Show the result", self._enter, "primary")
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(10)
        for at, side in enumerate(("positive", "negative"), 1):
            grid.addWidget(Text(f"Predicted {side}", "muted"), 0, at, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(Text(f"Actual {side}", "muted"), at, 0, Qt.AlignmentFlag.AlignRight)
        for at, (key, field) in enumerate(self.fields.items()):
            field.setPlaceholderText("0")
            field.returnPressed.connect(self._enter)
            caption = Text(f"{_NAMES[key]} ({key.upper()})", "small")
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addLayout(column(field, caption, spacing=2), 1 + at // 2, 1 + at % 2)
        last = row()
        last.addWidget(self.problem, 1)
        last.addWidget(button("Cancel", self.cancelled.emit))
        last.addWidget(self.start)
        heading = Text("Start from four counts", "heading")
        self.body.addLayout(
            column(STRETCH, row(STRETCH, column(heading, grid, last, spacing=14), STRETCH), STRETCH, STRETCH)
        )
        self.setFocusProxy(self.fields["tp"])

    def _typed(self, text: str, gesture: Hashable) -> bool:
        self.problem.clear()
        return _count(text) is not None

    def _enter(self) -> None:
        counts = {}
        for key, field in self.fields.items():
            count = _count(field.text())
            if count is None:
                self.problem.setText(
                    f"{_NAMES[key]} must be a whole number, 0 or more, of at most {_MOST_DIGITS} digits."
                )
                field.setFocus()
                field.selectAll()
                return
            counts[key] = count
        try:
            self.entered.emit(study_from_counts(**counts))
        except InputError as error:
            self.problem.setText(str(error))


def _count(text: str) -> int | None:
    digits = re.sub(r"\D", "", text)
    return int(digits or 0) if _COUNT.fullmatch(text.strip() or "0") and len(digits) <= _MOST_DIGITS else None
