"""The matrix with its controls: the model, the positive class, and how the cells are shown."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton

from core.classification.result import ClassificationResult
from desktop_app.classification.matrix.chart import ZOOM_STEP, MatrixChart
from desktop_app.classification.matrix.content import Cell, Content, Form, Numbers
from desktop_app.classification.painted import text_width
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.theme import TEXT_SIZE, theme
from desktop_app.widgets.controls import Choice, button, menu_button, toggle
from desktop_app.widgets.layout import STRETCH, Card, column, holding, row
from desktop_app.widgets.text import as_tooltip

_TITLE = "Confusion matrix"


class MatrixCard(Card):
    form_changed = Signal()
    enlarged = Signal(bool)

    def __init__(self, document: Document, links: Links) -> None:
        super().__init__(_TITLE)
        self._document, self._links = document, links
        self.form = Form()
        self.chart = MatrixChart()
        self.chart.cell_chosen.connect(self.show_rows)
        self.model = Choice("Model")
        self.model.chosen.connect(links.choose_model)
        self.positive = Choice("Positive class")
        self.positive.chosen.connect(self.take_as_positive)
        self.options = _symbol(menu_button("", self._options_menu()), "Matrix options")
        self.options.setText("⋯")
        self.zoom_in = _symbol(button("+", lambda: self.chart.zoom(ZOOM_STEP)), "Zoom in")
        self.zoom_out = _symbol(button("−", lambda: self.chart.zoom(1 / ZOOM_STEP)), "Zoom out")
        self.whole = _symbol(button("▦", self.chart.show_whole), "Show every class")
        self.enlarge = _symbol(toggle("↗", self.enlarged.emit), "Enlarge the matrix")
        self._tools = holding(column(self.enlarge, self.zoom_in, self.zoom_out, self.whole, STRETCH, spacing=3))
        self.head.addStretch(1)
        for control in (self.model, self.positive, self.options):
            self.head.addWidget(control)
        self.body.setContentsMargins(14, 8, 10, 6)
        self.body.setSpacing(3)
        self.body.addLayout(row(self.chart, self._tools, spacing=3), 1)
        self._cells: tuple[object, ...] = ()
        self._rule: tuple[object, ...] = ()
        links.rows_wanted.connect(self._unmark)

    def show_result(self, result: ClassificationResult, metric: str) -> None:
        links = self._links
        content = Content(result, result.models[links.model], self.form, metric, links.concealed)
        self.chart.show_content(content)
        self._all_classes.setVisible(result.positive is not None and len(result.classes) > 2)
        self._tools.setVisible(self.chart.can_zoom or self.enlarge.isChecked())
        self.model.offer([(model.name, at) for at, model in enumerate(result.models)])
        self.model.show_value(links.model)
        self.model.setVisible(len(result.models) > 1)
        everything: list[tuple[str, str | None]] = [("All classes", None)] * (len(result.positive_choices) > 2)
        self.positive.offer(everything + [(f"Positive: {name}", name) for name in result.positive_choices])
        self.positive.show_value(None if result.positive is None else result.classes[result.positive])
        for choice in (self.model, self.positive):
            choice.setToolTip(as_tooltip(choice.currentText()))
        self._fit_title()
        self._keep_rows_in_step(content)

    def show_rows(self, cell: Cell | None) -> None:
        content = self.chart.content
        if cell is None or content.concealed:
            self._links.show_rows("", None)
        else:
            self._links.show_rows(content.title(cell), content.rows(self._links.model, cell))
            self.chart.mark(cell)

    def reveal(self, actual: int, predicted: int) -> None:
        """Show the cell of two of the result's classes, and its rows."""
        result = self.chart.content.result
        if len(result.classes) > 2 and self.chart.content.is_fourfold:
            self._all_classes.trigger()
        order = result.display_order
        cell = self.chart.content.classes_at((order.index(actual), order.index(predicted)))
        self.chart.reveal(cell)
        self.show_rows(cell)

    def take_as_positive(self, label: str | None) -> None:
        self._document.edit(
            "Change the positive class", lambda study: replace(study, settings=study.settings.with_positive(label))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _keep_rows_in_step(self, content: Content) -> None:
        """The chosen cell's rows follow the model and its threshold. They stay put while the user edits them."""
        result, threshold = content.result, content.model.threshold
        cells = (content.names, content.concealed, result.study.table.lineage)
        rule = (self._links.model, threshold and threshold.value) if result.firm else self._rule
        if self.chart.chosen is not None and (cells, rule) != (self._cells, self._rule):
            self.show_rows(self.chart.chosen if cells == self._cells else None)
        self._cells, self._rule = cells, rule

    def _fit_title(self) -> None:
        """Short of room, the title gives way first, and then the choices' text goes small."""
        choices = [each for each in (self.model, self.positive) if not each.isHidden()]
        room = self.width() - theme.px(32) - 36
        needed = sum(text_width(theme.font(), each.currentText()) + theme.px(44) for each in choices)
        style = f"QComboBox {{ font-size: {theme.px(11)}px; }}" if needed > room else ""
        for choice in choices:
            if choice.styleSheet() != style:
                choice.setStyleSheet(style)
            text = text_width(theme.font(11 if style else TEXT_SIZE), choice.currentText())
            choice.setMinimumWidth(round(min(text + theme.px(34), theme.px(130 if choice is self.positive else 90))))
        spare = room - sum(each.sizeHint().width() + 6 for each in choices)
        measure = self.title.fontMetrics().horizontalAdvance
        self.title.setText(next((title for title in (_TITLE, "Matrix") if measure(title) <= spare), ""))

    def _options_menu(self) -> QMenu:
        menu = QMenu(self)
        group = QActionGroup(menu)
        for numbers in Numbers:
            action = group.addAction(menu.addAction(numbers.value))
            action.setCheckable(True)
            action.setChecked(numbers is self.form.numbers)
            action.triggered.connect(lambda _=False, numbers=numbers: self._reform(numbers=numbers))
        menu.addSeparator()
        transposed = menu.addAction("Predicted classes in the rows")
        transposed.toggled.connect(self._transpose)
        self._all_classes = menu.addAction("Every class, not one against the rest")
        self._all_classes.toggled.connect(lambda on: self._reform(all_classes=on))
        for action in (transposed, self._all_classes):
            action.setCheckable(True)
        return menu

    def _transpose(self, on: bool) -> None:
        chart = self.chart
        chart.chosen = chart.chosen and chart.chosen[::-1]
        chart.cursor_cell = chart.cursor_cell[::-1]
        chart.sight = chart.sight.at(chart.sight.left, chart.sight.top)
        self._reform(transposed=on)

    def _reform(self, **changes: Any) -> None:
        self.form = replace(self.form, **changes)
        self.form_changed.emit()

    def _unmark(self) -> None:
        self.chart.mark(None)


def _symbol(control: QPushButton, name: str) -> QPushButton:
    control.setAccessibleName(name)
    control.setToolTip(name)
    control.setProperty("look", "symbol")
    return control
