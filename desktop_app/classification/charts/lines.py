"""A small chart of lines. Its key stands above the plot, where it covers none of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from core.classification.confusion import Floats
from desktop_app.charts.chart import Chart
from desktop_app.classification.charts.dragging import Dragged
from desktop_app.classification.painted import LEFT, text_width, write
from desktop_app.theme import theme

Span = tuple[float, float]
UNIT: Span = (0.0, 1.0)

_FINEST_STEPS = 500  # Along each axis. Points that fall in one step look like one.
_SAMPLE, _SPACE, _KEY_HEIGHT = 20, 10, 15


class LineChart(Dragged, Chart):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.plotItem.layout.setContentsMargins(1, 1, 14, 2)
        self.plotItem.getAxis("bottom").setStyle(hideOverlappingLabels=False)
        self.plotItem.layout.removeItem(self.plotItem.titleLabel)
        self._key = _Key()
        self.plotItem.layout.addItem(self._key, 0, 0, 1, 3)
        self._spans = (UNIT, UNIT)

    def begin(self, xs: Span, ys: Span, bottom: str, left: str) -> None:
        """Start an empty plot."""
        self.plotItem.clear()
        self._spans = (xs, ys)
        self._key.show_entries([], self.colours.text)
        self.set_axis_titles(bottom, left)
        self.plotItem.getAxis("bottom").setHeight(theme.px(36))
        self.plotItem.setRange(xRange=xs, yRange=ys, padding=0.035)

    def add_line(self, xs: Sequence[float] | Floats, ys: Sequence[float] | Floats, pen: QPen, name: str = "") -> None:
        """With a name, it also gets an entry in the key."""
        points = np.array([xs, ys], np.float64)
        lows, highs = np.array(self._spans).T[..., None]
        steps = np.round((points - lows) / (highs - lows) * _FINEST_STEPS)
        kept = (np.diff(steps, prepend=np.nan) != 0).any(0)
        self.plotItem.addItem(_CachedCurve(*points[:, kept], pen=pen, antialias=True), ignoreBounds=True)
        if name:
            self.add_to_key(name, pen)

    def add_to_key(self, name: str, pen: QPen) -> None:
        if all(name != known for known, _ in self._key.entries):
            self._key.show_entries([*self._key.entries, (name, pen)], self.colours.text)

    def add_handle(self) -> Any:
        """An upright line with a grip, placed by its `setValue`."""
        handle = pg.InfiniteLine(pen=self.pen(self.colours.text, 1.5))
        handle.addMarker("v", 1.0, theme.px(10))
        handle.setZValue(10)
        self.plotItem.addItem(handle, ignoreBounds=True)
        return handle

    def baseline_pen(self) -> QPen:
        return self.pen(self.colours.muted, 1.2, Qt.PenStyle.DotLine)


class _CachedCurve(pg.PlotCurveItem):
    """Smooth wide lines are slow to paint, and they stand still while a handle moves over them."""

    def __init__(self, *points: Floats, **look: Any) -> None:
        super().__init__(*points, **look)
        self.setExportMode(False)

    def setExportMode(self, export: bool, opts: Any = None) -> None:
        super().setExportMode(export, opts)
        modes = QGraphicsItem.CacheMode
        self.setCacheMode(modes.NoCache if export else modes.DeviceCoordinateCache)


class _Key(pg.GraphicsWidget):
    """Entries run on like words, and wrap."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[tuple[str, QPen]] = []
        self._ink = ""
        self._boxes: list[QRectF] = []
        self.geometryChanged.connect(self._arrange)

    def show_entries(self, entries: list[tuple[str, QPen]], ink: str) -> None:
        self.entries, self._ink = entries, ink
        self._arrange()
        self.update()

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        for (name, pen), box in zip(self.entries, self._boxes, strict=True):
            painter.setPen(QPen(pen.brush(), pen.widthF(), pen.style(), Qt.PenCapStyle.FlatCap))
            painter.drawLine(QLineF(box.left(), box.center().y(), box.left() + theme.px(_SAMPLE - 4), box.center().y()))
            write(painter, box.adjusted(theme.px(_SAMPLE), 0, 0, 0), name, theme.font(11), self._ink, LEFT)

    def _arrange(self) -> None:
        room, height = self.size().width(), theme.px(_KEY_HEIGHT)
        x = y = 0.0
        self._boxes = []
        for name, _ in self.entries:
            width = theme.px(_SAMPLE) + min(text_width(theme.font(11), name), theme.px(130))
            if x and x + width > room:
                x, y = 0.0, y + height
            self._boxes.append(QRectF(x, y, width, height))
            x += width + theme.px(_SPACE)
        self.setFixedHeight(y + height + 3)
