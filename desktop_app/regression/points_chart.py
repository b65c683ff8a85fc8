"""Rows as points, or as a density image when they are many. The line plot and the residual plot build on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QContextMenuEvent
from PySide6.QtWidgets import QMenu

from core.regression.captions import row_caption
from core.regression.drawing import Cloud, Density, Marks, Plane, Window
from core.regression.line import DIAGONAL, Floats
from core.regression.sample import Sample
from core.table import Rows
from desktop_app.charts.chart import Chart, Key
from desktop_app.regression.axes import Axis
from desktop_app.regression.scene import Scene
from desktop_app.regression.sketcher import Sketcher
from desktop_app.theme import faded, theme

Place = tuple[float, float]

_CELL = 3  # Pixels.
_FAINTEST = 0.4  # The opacity of a cell with one point in it.


@dataclass(frozen=True)
class Picture:
    plane: Plane
    window: Window
    cloud: Cloud


class PointsChart(Chart):
    """Keeps its window still while the points suit it, while `held`, and after the user has zoomed or panned."""

    residual = False

    def __init__(self, title: str) -> None:
        super().__init__(title, axisItems={side: Axis(side) for side in ("left", "bottom")})
        self.shown: Scene
        self.selection: Rows = np.empty(0, np.int64)
        self.named_row: int | None = None
        self.held = False
        self.more_actions: Callable[[QMenu], None] | None = None
        self.own_window: Window | None = None
        self._sketcher: Sketcher[Picture] = Sketcher(self, self.refresh)
        self._subject: object = None
        self._view: Window | None = None
        self._grid = self.add(pg.PlotCurveItem(connect="pairs", antialias=False), -8)
        self._image = self.add(pg.ImageItem(axisOrder="row-major"), -6)
        self._dots = [self.add(pg.ScatterPlotItem(), depth) for depth in (4, 5)]
        self._rings = self.add(pg.ScatterPlotItem(), 6)
        self._name = self.add(pg.TextItem(), 10)
        self.plotItem.layout.setContentsMargins(1, 7, 1, 1)  # Room for a number at the very top of the axis.
        self.plotItem.vb.disableAutoRange()
        self.plotItem.vb.sigResized.connect(self._resized)

    @property
    def picture(self) -> Picture | None:
        return self._sketcher.latest

    @property
    def sample(self) -> Sample:
        return self.shown.terms.sample

    @property
    def view(self) -> Window:
        return self._view or Window(0, 1, 0, 1)

    @property
    def pixel(self) -> Place:
        """The width and the height of a pixel, in the units of the data."""
        box = self.plotItem.vb
        return self.view.width / max(box.width(), 1), self.view.height / max(box.height(), 1)

    def show_scene(self, scene: Scene) -> None:
        self.shown, sample = scene, scene.terms.sample
        subject = (scene.terms.table.lineage, sample.inputs[scene.plane(self.residual).predictor.input], sample.y)
        if subject != self._subject:
            self._subject = subject
            self.own_window = self._view = self.named_row = None
            self._sketcher.forget()
        self.refresh()

    def set_view(self, window: Window | None) -> None:
        """None goes back to showing every point."""
        self.own_window = window
        if window is None:
            self._view = None
            self._sketcher.forget()
        self.refresh()

    def place_of(self, position: QPointF) -> Place:
        """A position in the widget, in the units of the data."""
        return self.view.at(*self.shares_at(position))

    def shares_at(self, position: QPointF) -> Place:
        """How far across and up the plot a position is, from 0 to 1."""
        box = self.plotItem.vb
        inside = box.mapFromScene(self.mapToScene(position.toPoint()))
        return inside.x() / box.width(), 1 - inside.y() / box.height()

    def add(self, item: Any, depth: int) -> Any:
        item.setZValue(depth)
        self.plotItem.vb.addItem(item, ignoreBounds=True)
        return item

    def draw(self) -> None:
        plane = self.shown.plane(self.residual)
        self.plotItem.getAxis("bottom").set_dated(self.shown.terms.dated)
        self._ask_for_picture(plane)
        picture = self.picture
        window = self.own_window or (self._view if self.held else None) or (picture and picture.window)
        self.plotItem.vb.childGroup.setVisible(picture is not None)
        if picture is None or not window:
            return
        self._view = window
        self.plotItem.vb.setRange(xRange=(window.left, window.right), yRange=(window.bottom, window.top), padding=0)
        self._draw_grid(window)
        marks = picture.cloud.markers
        if picture.plane.sample is not plane.sample and self.named_row is not None:
            marks = marks.updated(plane.marks(np.array([self.named_row])))  # A dragged point outruns the picture.
        self._draw_density(picture.cloud.density)
        self._draw_dots(marks)
        self.draw_around(window, marks)
        self._draw_keys()
        self.draw_focus()

    def draw_around(self, window: Window, marks: Marks) -> None:
        """Whatever goes with the points."""
        raise NotImplementedError

    def draw_focus(self) -> None:
        """Ring the selected rows and name the one pointed at. These follow the result, not the slower picture."""
        plane, named = self.shown.plane(self.residual), [] if self.named_row is None else [self.named_row]
        marks = plane.marks(np.concatenate([np.array(named, np.int64), self.selection]))
        fill = faded(self.colours.accent, 0.1)
        size = self._dot_size() + theme.px(9)
        self._rings.setData(marks.x, marks.y, size=size, pen=self.pen(self.colours.text, 1.5), brush=fill)
        text = row_caption(self.shown.terms, plane, named[0], self.shown.model is not None) if named else ""
        text = text if text and self.view.holds(float(marks.x[0]), float(marks.y[0])) else ""
        self._name.setVisible(bool(text))
        if text:
            x, y, window = float(marks.x[0]), float(marks.y[0]), self.view
            self._name.fill, self._name.border = pg.mkBrush(self.colours.card), self.pen(self.colours.border)
            anchor = ((x - window.left) / window.width, -0.6 if y > window.at(0, 0.8)[1] else 1.6)
            self.write(self._name, text, (x, y), anchor, self.colours.text)

    def write(self, item: Any, text: str, at: Place, anchor: Place, colour: str | None = None) -> None:
        item.setFont(theme.font(12))
        item.setText(text, colour or self.colours.muted)
        item.setAnchor(anchor)
        item.setPos(*at)

    def focus_text(self) -> str:
        if len(self.selection) != 1:
            return ""
        scene = self.shown
        return row_caption(scene.terms, scene.plane(self.residual), int(self.selection[0]), scene.model is not None)

    def fill_menu(self, menu: QMenu, event: QContextMenuEvent | None = None) -> None:
        if self.more_actions is not None and event is not None:
            self.more_actions(menu)
        super().fill_menu(menu, event)

    def _resized(self) -> None:
        if self._view is not None:
            self.draw()

    def _ask_for_picture(self, plane: Plane) -> None:
        small, box = plane.is_small, self.plotItem.vb
        if self.held and not small:
            return
        if not self.residual:  # The points stay where they are whichever line is scored.
            plane = replace(plane, predictor=replace(plane.predictor, line=DIAGONAL))
        cells = (1, 1) if small else (int(box.width()) // _CELL + 1, int(box.height()) // _CELL + 1)
        work = partial(_sketch, plane, self.own_window, self._view, cells)
        # A chart that is not on screen is being exported, and cannot wait for a later picture.
        self._sketcher.request((plane, self.own_window, cells, self.held), work, small or not self.isVisible())

    def _dot_size(self) -> int:
        picture = self.picture
        count = len(picture.cloud.markers.rows) if picture and not picture.cloud.density else 1_000
        return theme.px(11 if count <= 30 else 8 if count <= 200 else 6)

    def _draw_grid(self, window: Window) -> None:
        levels = self.plotItem.getAxis("left").tickValues(window.bottom, window.top, self.plotItem.vb.height())
        heights = np.array([height for _, values in levels for height in values])
        ends = np.tile([window.left, window.right], len(heights))
        self._grid.setData(ends, heights.repeat(2), pen=pg.mkPen(faded(self.colours.border, 0.6)))

    def _draw_dots(self, marks: Marks) -> None:
        if not self.is_new("dots", marks):
            return
        size, colours = self._dot_size(), self.colours
        ring = self.pen(self.series_colour(1), 2 if size > theme.px(6) else 1.3)
        looks = ((~marks.tested, None, colours.accent), (marks.tested, ring, colours.card))
        for dots, (kept, pen, brush) in zip(self._dots, looks, strict=True):
            dots.setData(marks.x[kept], marks.y[kept], size=size, pen=pen, brush=brush)

    def _draw_density(self, density: Density | None) -> None:
        self._image.setVisible(density is not None)
        if self.is_new("density", density) and density is not None:
            window = density.window
            self._image.setImage(self._tinted(density), autoLevels=False)
            self._image.setRect(QRectF(window.left, window.bottom, window.width, window.height))

    def _tinted(self, density: Density) -> Any:
        fit, test = (np.array(QColor(each).getRgbF()) for each in (self.colours.accent, self.series_colour(1)))
        # A cell takes the test colour only where test points are most of it; a blend everywhere would be mud.
        pixels = np.where(density.tested[..., None] > 0.5, test, fit)
        pixels[..., 3] = np.where(density.depth > 0, _FAINTEST + (0.85 - _FAINTEST) * density.depth**2, 0)
        return (pixels * 255).astype(np.uint8)

    def _draw_keys(self) -> None:
        sample = self.shown.terms.sample
        falling = self.residual or sample.everything.sums[0].slope < 0
        if self.is_new("legend", bool(sample.test.count), falling):
            keys = (
                [Key("fit rows\N{EM SPACE}", self._dots[0]), Key("test rows", self._dots[1])]
                if sample.test.count
                else []
            )
            self.set_legend(keys, (8 if falling else -8, -1))
            # On one line and see-through, it fits in the margin under the lowest point.
            self._legend.setColumnCount(2)
            self._legend.setBrush(None)


def segments(x: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Upright segments, as the points of a curve that connects them in pairs."""
    return x.repeat(2), np.column_stack([low, high]).ravel()


def _sketch(plane: Plane, own: Window | None, before: Window | None, cells: tuple[int, int]) -> Picture:
    window = own
    if window is None:
        extent = plane.extent()
        window = before if before and before.suits(extent) else extent
    return Picture(plane, window, plane.cloud(window, *cells))
