"""The errors by themselves: against x, and as a histogram."""

from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from core.regression.captions import errors_caption, histogram_caption
from core.regression.drawing import Marks, Window
from core.regression.histogram import Histogram
from core.regression.terms import scored_rows
from core.wording import significant
from desktop_app.charts.chart import Chart
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.regression.axes import Axis
from desktop_app.regression.points_chart import PointsChart
from desktop_app.regression.scene import Scene, View
from desktop_app.regression.sketcher import Sketcher
from desktop_app.regression.touch import Touch
from desktop_app.widgets.layout import column
from desktop_app.widgets.text import Text

_ADVICE = "Errors should scatter evenly around 0, with no bend, funnel or far point."


class ResidualChart(PointsChart):
    residual = True

    def __init__(self) -> None:
        super().__init__("Residuals")
        self._zero = self.add(pg.PlotCurveItem(), 2)

    def draw_around(self, window: Window, marks: Marks) -> None:
        self.set_axis_titles(self.shown.across, "error")
        self._zero.setData([window.left, window.right], [0, 0], pen=self.pen(self.colours.muted, 1.5))

    def text_equivalent(self) -> str:
        result, model = self.shown.result, self.shown.model
        errors = errors_caption(result, model) if result and model else ""
        return f"Each row's error against {self.shown.across}. {errors} {self.focus_text()}".strip()


class HistogramChart(Chart):
    bar_chosen = Signal(object, int)  # With the histogram.

    def __init__(self) -> None:
        super().__init__("Histogram of the errors", axisItems={"left": Axis("left", 0), "bottom": Axis("bottom")})
        self._scene: Scene
        self._sketcher: Sketcher[Histogram] = Sketcher(self, self.refresh)
        self._bars = pg.BarGraphItem(x=[0], height=[0], width=1)
        self._chosen: int | None = None
        self.addItem(self._bars)

    def show_scene(self, scene: Scene) -> None:
        self._scene = scene
        self.refresh()

    def draw(self) -> None:
        plane = self._scene.plane(residual=True)
        work = partial(Histogram.of, plane.sample, plane.predictor)
        self._sketcher.request(plane, work, plane.is_small or not self.isVisible())
        self.set_axis_titles(f"error on {scored_rows(plane.sample)}", "rows")
        histogram = self._sketcher.latest
        self._bars.setVisible(histogram is not None)
        if histogram is None:
            return
        tested = bool(plane.sample.test.count)
        fill, edge = (self.colours.amber, self.series_colour(1)) if tested else (self.colours.pale, self.colours.accent)
        centres, width = histogram.centres, histogram.width
        drawn = histogram.counts > 0
        # The outline keeps a bar of one row in sight beside a bar of a million.
        self._bars.setOpts(
            x=centres[drawn], height=histogram.counts[drawn], width=0.92 * width, brush=fill, pen=self.pen(edge)
        )
        reach, tallest = max(abs(centres[0]), abs(centres[-1])) + width, float(histogram.counts.max())
        self.plotItem.vb.setRange(xRange=(-reach, reach), yRange=(-0.03 * tallest, 1.12 * tallest), padding=0)

    def text_equivalent(self) -> str:
        return "" if self._sketcher.latest is None else histogram_caption(self._sketcher.latest)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        histogram = self._sketcher.latest
        if histogram is not None and event.button() == Qt.MouseButton.LeftButton:
            self._choose(histogram, histogram.bar_at(self.data_at(event.position()).x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        histogram, step = self._sketcher.latest, {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if histogram is not None and step is not None:
            self._choose(histogram, histogram.bar_after(self._chosen, step))
        else:
            event.ignore()

    def _choose(self, histogram: Histogram, bar: int | None) -> None:
        self._chosen = bar
        if bar is not None and histogram.sample is self._scene.terms.sample:
            self.bar_chosen.emit(histogram, bar)


class ErrorsView(View):
    def __init__(self, document: Document, links: Links) -> None:
        super().__init__()
        self._links = links
        self.caption = Text(wrap=True)
        self.residuals, self.histogram = ResidualChart(), HistogramChart()
        self.touch = Touch(self.residuals, document, links)
        self.histogram.bar_chosen.connect(self._show_rows)
        layout = column(self.caption, self.residuals, self.histogram)
        layout.setStretchFactor(self.residuals, 2)
        layout.setStretchFactor(self.histogram, 1)
        self.setLayout(layout)

    def show_scene(self, scene: Scene) -> None:
        result, model = scene.result, scene.model
        self.caption.setText(f"{errors_caption(result, model)} {_ADVICE}" if result and model else scene.absence)
        for chart in (self.residuals, self.histogram):
            if model is not None:
                chart.show_scene(scene)
            chart.setVisible(model is not None)

    def _show_rows(self, histogram: Histogram, bar: int) -> None:
        title = f"errors near {significant(float(histogram.centres[bar]))}"
        self._links.show_rows(title, partial(histogram.rows, bar))
