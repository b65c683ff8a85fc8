"""The models' matrices side by side, and the paired tests between them."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLayout

from core.result import ResultTable
from desktop_app.classification.charts.matrices import MatricesChart
from desktop_app.classification.matrix.content import Content
from desktop_app.classification.views.view import View
from desktop_app.widgets.controls import Choice
from desktop_app.widgets.layout import column, row, scrolling
from desktop_app.widgets.result_table import ResultTableView
from desktop_app.widgets.text import Text

_MATRICES, _TESTS = "Matrices side by side", "Paired tests"
_READING = "A gap whose 95% interval takes in 0, or whose p is above 0.05, may be chance."


class CompareView(View):
    def build(self) -> QLayout:
        self.page = Choice("What to compare", [(title, title) for title in (_MATRICES, _TESTS)])
        self.page.chosen.connect(self.refill)
        self.note = Text(look="small", wrap=True)
        self.matrices = MatricesChart()
        self.matrices.model_chosen.connect(self.links.choose_model)
        self._scroller = scrolling(row(self.matrices))
        self.tests = ResultTableView("Paired tests", with_intervals=True)
        head = row(self.page, spacing=12)
        head.addWidget(self.note, 1)
        layout = column(head, spacing=3)
        layout.addWidget(self._scroller, 1)
        layout.addWidget(self.tests, 1)
        self._in_sight = -1
        return layout

    def fill(self) -> None:
        self._scroller.setVisible(self.page.value == _MATRICES)
        self.tests.setVisible(self.page.value == _TESTS and len(self.showing.result.models) > 1)
        (self._fill_matrices if self.page.value == _MATRICES else self._fill_tests)()

    def _fill_matrices(self) -> None:
        result, chosen = self.showing.result, self.showing.index
        models = (*result.models, result.baseline)
        self.matrices.show_contents([Content(result, model, self.matrix.form) for model in models], chosen)
        self.note.setText(f"The baseline is {result.baseline_rule}.")
        if chosen != self._in_sight:
            self._in_sight = chosen
            QTimer.singleShot(0, self, self._scroll_to_chosen)  # Once the layout has given the matrices their width.

    def _scroll_to_chosen(self) -> None:
        slot = self.matrices.slot(self.showing.index).toRect()
        self._scroller.ensureVisible(slot.center().x(), 0, slot.width() // 2, 0)

    def _fill_tests(self) -> None:
        result = self.showing.result
        if len(result.models) < 2:
            self.note.setText("A paired test needs two models. Add another column of predictions or scores.")
            return
        table = result.comparison_table()
        self.tests.show_table(_own_first(table, self.showing.model.name))
        self.note.setText(f"{_READING} {table.note}")


def _own_first(table: ResultTable, model: str) -> ResultTable:
    return replace(table, rows=sorted(table.rows, key=lambda cells: model not in cells[:2]))
