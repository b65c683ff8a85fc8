"""The main view: the equation, the plot, and what to show on it."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from core.interpretation import parse_number
from core.regression.captions import my_line_caption
from core.regression.edits import draw_my_line
from core.regression.line import Line
from core.regression.tables import fitted_on
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.regression.line_chart import LineChart
from desktop_app.regression.scene import Scene, View
from desktop_app.regression.touch import Touch
from desktop_app.theme import theme
from desktop_app.widgets.controls import Field, button, toggle
from desktop_app.widgets.layout import STRETCH, column, holding, row
from desktop_app.widgets.text import Text

_LAYERS = {
    "baseline": "The mean, which a model has to beat",
    "errors": "Each miss as a segment. MAE is their average length",
    "squares": "Each miss as a square. RMSE is the side of the average square",
    "band": "Where 95% of new points should fall",
}
_FITTED_HINT = "Drag a point, click to add one, right-click for more."
_GIVEN_HINT = "Points above the diagonal were predicted too low."


class PlotView(View):
    def __init__(self, document: Document, links: Links) -> None:
        super().__init__()
        self._document, self._links = document, links
        self._wants_mine = False
        self.chart = LineChart()
        self.touch = Touch(self.chart, document, links)
        self.equation, self.basis, self.hint = Text(look="heading", wrap=True), Text(look="small"), Text(look="small")
        self.layers = {
            name: toggle(name.capitalize(), partial(self._show_layer, name), getattr(self.chart.layers, name))
            for name in _LAYERS
        }
        for name, meaning in _LAYERS.items():
            self.layers[name].setToolTip(meaning)
        self.my_line = toggle("My line", self._toggle_mine)
        self.my_line.setToolTip("Draw a line of your own, and compare its error with the best fit")
        for each in (*self.layers.values(), self.my_line):
            each.setProperty("look", "compact")
        self.show_all = button("Show all points", self.touch.show_all, "link")
        self.touch.view_changed.connect(self._offer_to_show_all)

        self.slope, self.intercept = (Field(f"{part} of my line", self._type_mine) for part in ("Slope", "Intercept"))
        self.comparison = Text(wrap=True)
        fields = row(Text("Slope", "muted"), self.slope, Text("Intercept", "muted"), self.intercept, STRETCH)
        self._mine = holding(column(fields, self.comparison, spacing=3))

        self._toggles = row(*self.layers.values(), self.my_line, STRETCH, spacing=4)
        self._head = row(spacing=4)
        self._head.addLayout(column(self.equation, self.basis, spacing=0), 1)
        self._head.addLayout(self._toggles)
        self._head.setContentsMargins(0, 2, 0, 4)
        layout = column(self._head, self.chart, self._mine, row(self.hint, STRETCH, self.show_all), spacing=4)
        layout.setStretchFactor(self.chart, 1)
        self.setLayout(layout)

    def show_scene(self, scene: Scene) -> None:
        terms, result, fitted = scene.terms, scene.answer, scene.terms.sample.fitted
        if result and result.fit:
            self.equation.setText(terms.equation(result.fit.line))
            self.basis.setText(fitted_on(terms))
        else:
            self.equation.setText(f"{terms.y} against {scene.across}")
            self.basis.setText("" if fitted else "predictions made elsewhere; nothing is fitted")
        self.hint.setText(_FITTED_HINT if fitted else _GIVEN_HINT)
        self.hint.setToolTip(self.hint.text())
        self.layers["band"].setVisible(fitted)
        self.my_line.setVisible(fitted)
        self.my_line.setChecked(self._document.study.settings.my_line is not None)
        self._show_mine(scene)
        self._arrange()
        self.chart.show_scene(scene)
        self._offer_to_show_all()
        if self._wants_mine and scene.mine:
            self._wants_mine = False
            self._links.choose_model(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._toggles.sizeHint().width(), super().minimumSizeHint().height() + theme.px(60))

    def _arrange(self) -> None:
        """The toggles go under an equation that needs the width, but never while the plot is being touched."""
        if self.chart.held:
            return
        needed = max(text.fontMetrics().horizontalAdvance(text.text()) for text in (self.equation, self.basis))
        wide = self.width() >= self._toggles.sizeHint().width() + needed + theme.px(8)
        self._head.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)

    def _show_mine(self, scene: Scene) -> None:
        mine, fit = scene.mine, scene.result and scene.result.fit
        self._mine.setVisible(mine is not None)
        if mine and fit:
            line = mine.predictor.line
            self.slope.show_text(scene.terms.slope_text(line.slope).replace(",", ""))
            self.intercept.show_text(scene.terms.intercept_text(line).replace(",", ""))
            self.comparison.setText(my_line_caption(fit, mine, scene.concealed))

    def _show_layer(self, name: str, on: bool) -> None:
        setattr(self.chart.layers, name, on)
        self.chart.refresh()

    def _offer_to_show_all(self) -> None:
        self.show_all.setVisible(self.chart.own_window is not None)

    def _toggle_mine(self, on: bool) -> None:
        self._wants_mine = on
        if on:
            start = self.chart.sample.everything.sums[0].mean_line
            self._document.edit("Draw my line", partial(draw_my_line, line=start))
        else:
            self._document.change_settings("Remove my line", my_line=None)

    def _type_mine(self, _: str, gesture: Hashable) -> bool:
        slope, intercept = parse_number(self.slope.text()), parse_number(self.intercept.text())
        if slope is None or intercept is None:
            return False
        line = Line(slope, self.chart.shown.terms.origin, intercept)
        return self._document.edit("Change my line", partial(draw_my_line, line=line), gesture)
