"""The points with their line, or given predictions with the diagonal."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF
from PySide6.QtWidgets import QGraphicsPathItem

from core.regression.captions import line_caption, points_caption
from core.regression.drawing import Marks, Window
from core.regression.fit import Fit
from core.regression.line import DIAGONAL, Line
from desktop_app.regression.points_chart import Place, PointsChart, segments
from desktop_app.theme import faded, theme

_DASHED = Qt.PenStyle.DashLine
_HANDLES = (0.2, 0.8)  # Shares of the width.
_MOST_BASELINE_ERRORS = 20
_FEW_POINTS = 40


@dataclass
class Layers:
    baseline: bool = True
    errors: bool = True
    squares: bool = False
    band: bool = False


class LineChart(PointsChart):
    def __init__(self, title: str = "Points and line") -> None:
        super().__init__(title)
        self.layers = Layers()
        self._outside, self._band, self._squares = (self.add(QGraphicsPathItem(), depth) for depth in (-9, -5, -4))
        self._baseline, self._beyond, self._line, self._mine = (self.add(self._curve(), 2) for _ in range(4))
        self._baseline_errors, self._errors = (self.add(self._curve(), 1) for _ in range(2))
        self._outside_name, self._baseline_name, self._line_name = (self.add(pg.TextItem(), 8) for _ in range(3))
        self._handles, self._asked = (self.add(pg.ScatterPlotItem(), 7) for _ in range(2))

    def handles(self) -> list[Place]:
        """Where My line is held. They stay in view even when the line does not."""
        mine, window = self.shown.mine, self.view
        if mine is None:
            return []
        xs, (_, low), (_, high) = [window.at(at, 0)[0] for at in _HANDLES], window.at(0, 0.02), window.at(0, 0.98)
        return [(x, min(max(mine.predictor.line.at(x), low), high)) for x in xs]

    def draw_around(self, window: Window, marks: Marks) -> None:
        scene, result = self.shown, self.shown.answer
        self.set_axis_titles(scene.across + ("" if scene.terms.sample.fitted else " (predicted)"), scene.terms.y)
        self._draw_line(window, result.fit if result else None)
        self._draw_band(window, result.fit if result and self.layers.band else None)
        self._draw_baseline(window, marks)
        self._draw_errors(marks)
        self._draw_mine(window)
        asked = [(each.x, each.y.value or 0.0) for each in result.predictions] if result else []
        self._asked.setData(
            pos=np.reshape(asked, (-1, 2)), symbol="d", size=theme.px(13), pen=None, brush=self.colours.text
        )

    def text_equivalent(self) -> str:
        scene = self.shown
        parts = [points_caption(scene.terms, scene.plane(residual=False).predictor.input)]
        parts += [line_caption(scene.answer)] if scene.answer else []
        parts += [f"Your line is {scene.terms.equation(scene.mine.predictor.line)}."] if scene.mine else []
        return " ".join([*parts, self.focus_text()]).strip()

    @property
    def _is_crowded(self) -> bool:
        cloud = self.picture.cloud if self.picture else None
        return cloud is not None and (cloud.density is not None or len(cloud.markers.rows) > _FEW_POINTS)

    def _curve(self) -> pg.PlotCurveItem:
        return pg.PlotCurveItem(connect="pairs", antialias=True)

    def _draw_line(self, window: Window, fit: Fit | None) -> None:
        colours, given = self.colours, not self.shown.terms.sample.fitted
        inside, outside, shade = [], [], QPainterPath()
        if fit:
            low, high = (min(max(edge, window.left), window.right) for edge in (fit.sums.x_low, fit.sums.x_high))
            inside, outside = [(low, high)], [(window.left, low), (high, window.right)]
        elif given:
            inside = [(window.left, window.right)]
        line = fit.line if fit else DIAGONAL
        # The density image is itself in the accent colour.
        ink = colours.text if self.picture and self.picture.cloud.density else colours.accent
        self._line.setData(*window.cut(line, inside), pen=self.pen(ink, 1.5 if given else 2.5))
        self._beyond.setData(*window.cut(line, outside), pen=self.pen(ink, 1.5, _DASHED))
        for left, right in outside:
            shade.addRect(QRectF(left, window.bottom, right - left, window.height))
        self._fill(self._outside, shade, faded(colours.muted, 0.08))
        left, right = max(outside, key=lambda span: span[1] - span[0], default=(0, 0))
        roomy = (right - left) / self.pixel[0] > theme.px(150)
        self.write(self._outside_name, "beyond the fitted range" * roomy, ((left + right) / 2, window.top), (0.5, -0.2))
        self.write(self._line_name, "exactly right" * given, window.at(0.94, 0.94), (1.1, 0.7), ink)

    def _draw_band(self, window: Window, fit: Fit | None) -> None:
        xs, path = np.linspace(window.left, window.right, 40), QPainterPath()
        if fit and (band := fit.band(xs)):
            ys = np.clip(np.append(band[0], band[1][::-1]), window.at(0, -5)[1], window.at(0, 6)[1])
            path.addPolygon(QPolygonF(list(map(QPointF, np.append(xs, xs[::-1]).tolist(), ys.tolist()))))
        self._fill(self._band, path, faded(self.colours.accent, 0.14))

    def _draw_baseline(self, window: Window, marks: Marks) -> None:
        result = self.shown.answer if self.layers.baseline else None
        for item in (self._baseline, self._baseline_errors, self._baseline_name):
            item.setVisible(result is not None)
        if result is None:
            return
        mean, muted = result.baseline.predictor.line, self.colours.muted
        self._baseline.setData(*window.cut(mean, [(window.left, window.right)]), pen=self.pen(muted, 1.5, _DASHED))
        falling = result.fit is not None and result.fit.line.slope < 0
        text = f"baseline: always {result.terms.y_text(mean.y)}"
        # Among many points the name needs a ground of its own.
        self._baseline_name.fill = pg.mkBrush(faded(self.colours.card, 0.7 * self._is_crowded))
        self.write(self._baseline_name, text, (window.right, mean.y), (1.03, 1 if falling else 0))
        few = self.layers.errors and result.sample.test.count <= _MOST_BASELINE_ERRORS
        tested = marks.taken(marks.tested & few)
        dotted = self.pen(muted, 1, Qt.PenStyle.DotLine)
        self._baseline_errors.setData(*self._misses(tested, mean), pen=dotted)

    def _draw_errors(self, marks: Marks) -> None:
        model, squares, colour = self.shown.model, QPainterPath(), self.colours.warning
        self._errors.setVisible(model is not None and self.layers.errors)
        if model is not None and self.layers.errors:
            pen = self.pen(colour, 2) if not self._is_crowded else pg.mkPen(faded(colour, 0.45))
            self._errors.setData(*self._misses(marks, model.predictor.line), pen=pen, antialias=not self._is_crowded)
        if model is not None and self.layers.squares:
            squares.setFillRule(Qt.FillRule.WindingFill)
            for square in self.view.squares(marks, model.predictor.line, self.pixel):
                squares.addRect(*square)
        self._fill(self._squares, squares, faded(colour, 0.16))
        self._squares.setPen(pg.mkPen(faded(colour, 0.7)))

    def _draw_mine(self, window: Window) -> None:
        mine, colour = self.shown.mine, self.series_colour(2)
        spans = [(window.left, window.right)] if mine else []
        pen = self.pen(colour, 2.5, Qt.PenStyle.DashDotLine)
        self._mine.setData(*window.cut(mine.predictor.line if mine else DIAGONAL, spans), pen=pen)
        edge = self.pen(self.colours.card, 1.5)
        self._handles.setData(
            pos=np.reshape(self.handles(), (-1, 2)), symbol="s", size=theme.px(14), pen=edge, brush=colour
        )

    def _misses(self, marks: Marks, line: Line) -> tuple[object, object]:
        ends = (np.clip(end, self.view.bottom, self.view.top) for end in (marks.y, line.at(marks.x)))
        return segments(marks.x, *ends)

    def _fill(self, item: QGraphicsPathItem, path: QPainterPath, colour: object) -> None:
        item.setPath(path)
        item.setPen(pg.mkPen(None))
        item.setBrush(pg.mkBrush(colour))
