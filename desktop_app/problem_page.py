"""What a tab shows when there is no result: what is needed, and buttons that get there."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from core.errors import InputError, NoDataError, RolesNeededError
from core.interpretation import DateOrderNeededError
from core.study import Kind, Role, Study
from desktop_app.document import Document, StoppedError
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import STRETCH, Card, empty, row
from desktop_app.widgets.notice import Offer
from desktop_app.widgets.text import Text

_HOW_TO_START = {
    Kind.CLASSIFICATION: "Each row needs the actual class and what a model predicted, as a label or a score.",
    Kind.REGRESSION: "Each row needs an x and a y, or an actual value and what a model predicted.",
}


class ProblemPage(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.ways_to_start: list[Offer] = []
        self._document = document
        self.advice = Text(look="muted", wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = row()
        self.body.setSpacing(14)
        self.body.addStretch(2)
        self.body.addWidget(self.advice)
        self.body.addLayout(row(STRETCH, self._buttons, STRETCH))
        self.body.addStretch(3)

    def show_problem(self, problem: InputError, more_ways: list[Offer]) -> None:
        advice, offers = self._way_out(problem, more_ways)
        self.advice.setText(advice)
        empty(self._buttons)
        for caption, act in offers:
            self._buttons.addWidget(button(caption, act))

    def _way_out(self, problem: InputError, more_ways: list[Offer]) -> tuple[str, list[Offer]]:
        document = self._document
        study = document.study
        if isinstance(problem, StoppedError):
            return "", [("Try again", document.evaluate)]
        if isinstance(problem, DateOrderNeededError):
            orders = (("The day is first", True), ("The month is first", False))
            edit = partial(document.edit, "Set the order of dates")
            return "", [(caption, partial(edit, partial(_with_date_order, first))) for caption, first in orders]
        if isinstance(problem, RolesNeededError):
            return f"Choose a role in the chip above each column.\n{_HOW_TO_START[study.kind]}", []
        if isinstance(problem, NoDataError):
            advice = "Type in the table, paste columns from a spreadsheet, or drop a file here.\n"
            return advice + _HOW_TO_START[study.kind], self.ways_to_start + more_ways
        offers: list[Offer] = [("Undo", document.undo_stack.undo)] if document.undo_stack.canUndo() else []
        if study.settings != type(study.settings)():
            offers.append(("Reset the settings", partial(document.edit, "Reset the settings", _with_default_settings)))
        return "Nothing is lost. Correct the table or a column's role, and the result comes back.", offers


def _with_date_order(day_first: bool, study: Study[Any]) -> Study[Any]:
    column = study.column(Role.X)
    return study if column is None else study.with_notation(column, day_first=day_first)


def _with_default_settings(study: Study[Any]) -> Study[Any]:
    return replace(study, settings=type(study.settings)())
