"""Each class's metrics with their averages, and the pairs of classes that are most often confused."""

from dataclasses import replace
from functools import cache

from PySide6.QtWidgets import QApplication, QLayout

from core.classification.model import OnDemand
from desktop_app.classification.charts.groups import lowest_first
from desktop_app.classification.views.view import View
from desktop_app.theme import theme
from desktop_app.widgets.controls import Choice, button, toggle
from desktop_app.widgets.layout import STRETCH, column, row
from desktop_app.widgets.result_table import ResultTableView

_ORDERS = [("By name", None), *((f"Lowest {name} first", name.lower()) for name in ("precision", "recall", "F1"))]
_MOST_ABOVE_AVERAGES = 4
_ROOM_FOR_TWO = 780


class ClassesView(View):
    share_of_height = 0.5

    def build(self) -> QLayout:
        self.order = Choice("Order of the classes", _ORDERS)
        self.order.chosen.connect(self.refill)
        self.against_rest = button("Against the rest", self._take_against_rest)
        self.against_rest.setToolTip("Make the selected class the positive one")
        self.copy = button("Copy as text", self._copy)
        self.copy.setToolTip("In the layout of scikit-learn's classification_report")
        self.classes = ResultTableView("Each class")
        self.classes.row_chosen.connect(self._show_class)
        self.classes.selectionModel().selectionChanged.connect(self._enable)
        self.confused = ResultTableView("Most confused pairs")
        self.confused.row_chosen.connect(self._show_pair)
        self.pairs = toggle("Most confused", lambda _: self.refill())
        self._places: list[int] = []
        tables = row(spacing=16)
        tables.addWidget(self.classes, 11)
        tables.addWidget(self.confused, 9)
        return column(row(self.order, self.against_rest, self.copy, STRETCH, self.pairs), tables, spacing=3)

    def fill(self) -> None:
        result, index, model = self.showing.result, self.showing.index, self.showing.model
        table, size = result.class_table(index), len(result.classes)
        classes = lowest_first(model.per_class, self.order.value) if self.order.value else result.display_order
        # The averages come first where the classes would push them out of sight.
        averages = [size, size + 1]
        places = self._places = [*averages, *classes] if size > _MOST_ABOVE_AVERAGES else [*classes, *averages]
        self.classes.show_table(replace(table, rows=OnDemand(len(places), cache(lambda at: table.rows[places[at]]))))
        takes_turns = size > 2 and self.width() < theme.px(_ROOM_FOR_TWO)
        self.pairs.setVisible(takes_turns)
        self.classes.setVisible(not (takes_turns and self.pairs.isChecked()))
        self.confused.setVisible(self.pairs.isChecked() if takes_turns else size > 2)
        if size > 2:
            pairs = result.confused_table(index)
            self.confused.show_table(replace(pairs, header=("Most confused", "Taken for", "Rows", "Of its rows")))
        self._enable()

    def _selected_class(self) -> int | None:
        rows = self.classes.selectionModel().selectedRows()
        place = self._places[rows[0].row()] if rows else None
        return place if place is not None and place < len(self.showing.result.classes) else None

    def _enable(self) -> None:
        result, place = self.showing.result, self._selected_class()
        is_choice = place is not None and result.classes[place] in result.positive_choices
        self.against_rest.setEnabled(is_choice and place != result.positive)

    def _take_against_rest(self) -> None:
        if (place := self._selected_class()) is not None:
            self.matrix.take_as_positive(self.showing.result.classes[place])

    def _show_class(self, row: int) -> None:
        if (place := self._places[row]) < len(self.showing.result.classes):
            self.matrix.reveal(place, place)

    def _show_pair(self, row: int) -> None:
        pair = self.showing.model.confusion.most_confused()[row]
        self.matrix.reveal(pair.actual, pair.predicted)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.showing.result.classification_report(self.showing.index, theme.decimals))
