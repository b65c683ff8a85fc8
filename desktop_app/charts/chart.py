"""The base of every chart."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QObject, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu

from core.wording import clipped
from desktop_app.theme import Colours, theme

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine)
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Key:
    """One entry of a legend: a name, and the pyqtgraph item whose look it explains."""

    name: str
    item: Any


class _ChartRequests(QObject):
    """What the user asks of any chart. The window answers, since it knows about files."""

    copy = Signal(object)
    save = Signal(object)


chart_requests = _ChartRequests()


class Chart(pg.PlotWidget):
    """A subclass keeps what it shows, calls `refresh` when that changes, and draws it in `draw`.

    Drawing waits until the chart is visible or exported. The same drawing serves the screen and every export.
    """

    on_paper = (0.5, 250)  # In a report: its share of the page's width, and its height in pixels.

    def __init__(self, title: str, **plot_options: Any) -> None:
        super().__init__(enableMenu=False, **plot_options)
        self.title = title
        self._fixed_colours: Colours | None = None
        self._styled = self._drawn = False
        self._has_data = False
        self._legend: Any = None
        self._titles = ("", "")
        self._parts: dict[str, object] = {}
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAntialiasing(True)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        theme.changed.connect(self._restyle)

    @property
    def colours(self) -> Colours:
        return self._fixed_colours or theme.colours

    def draw(self) -> None:
        """Bring the items up to date. Colours come from `self.colours` and sizes from `theme`."""
        raise NotImplementedError

    def text_equivalent(self) -> str:
        """What the chart shows, in sentences with its main numbers."""
        raise NotImplementedError

    def refresh(self) -> None:
        self._has_data, self._drawn = True, False
        if self.isVisible():
            self.ensure_drawn()

    def ensure_drawn(self) -> None:
        if not self._styled:
            self._styled = True
            self._style()
        if self._has_data and not self._drawn:
            self._drawn = True
            self.draw()
            self.setAccessibleDescription(self.text_equivalent())

    def is_new(self, part: str, *content: object) -> bool:
        """Whether a slow part has to be drawn again, which it is then taken to be."""
        before, self._parts[part] = self._parts.get(part), (content, self.colours, theme.zoom)
        return before != self._parts[part]

    def fix_colours(self, colours: Colours) -> None:
        """For paper, which is light whatever the screen is."""
        self._fixed_colours = colours
        self._restyle()

    def series_colour(self, index: int) -> str:
        return self.colours.series[index % len(self.colours.series)]

    def series_pen(self, index: int, width: float = 2) -> QPen:
        """Models differ in dashes as well as in colour."""
        return self.pen(self.series_colour(index), width, _DASHES[index % len(_DASHES)])

    def pen(self, colour: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        """pyqtgraph counts a pen's width in the screen's own pixels, however small they are."""
        pen: QPen = pg.mkPen(colour, width=width * theme.zoom * self.devicePixelRatioF(), style=style)
        return pen

    def data_at(self, point: QPointF) -> QPointF:
        """A point of the widget, in the units of the axes."""
        place: QPointF = self.plotItem.vb.mapSceneToView(self.mapToScene(point.toPoint()))
        return place

    def set_axis_titles(self, bottom: str, left: str) -> None:
        if (bottom, left) != self._titles:
            self._titles = (bottom, left)
            self._title_axes()

    def set_legend(self, keys: Sequence[Key], offset: tuple[int, int] = (-8, 8)) -> None:
        """A negative offset counts from the right or the bottom. Building a legend is slow: do it when it changes."""
        if self._legend is None:
            self._legend = pg.LegendItem(verSpacing=-4, sampleType=_FixedSample)
            self._legend.setParentItem(self.plotItem.vb)
        self._legend.clear()
        self._legend.setOffset(offset)
        self._legend.setBrush(QColor(self.colours.card))
        self._legend.setVisible(bool(keys))
        for key in keys:
            self._legend.addItem(key.item, self._as_label(key.name, 12, self.colours.text))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(320), theme.px(200))

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def showEvent(self, event: QShowEvent) -> None:
        self.ensure_drawn()
        super().showEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            painter = QPainter(self.viewport())
            painter.setPen(QColor(self.colours.accent))
            painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_menu(menu, event)
        menu.popup(event.globalPos())

    def fill_menu(self, menu: QMenu, event: QContextMenuEvent | None = None) -> None:
        """A subclass may put actions of its own first."""
        menu.addAction("Copy chart", lambda: chart_requests.copy.emit(self))
        menu.addAction("Copy chart as text", lambda: QApplication.clipboard().setText(self.text_equivalent()))
        menu.addAction("Save chart as…", lambda: chart_requests.save.emit(self))

    def _restyle(self) -> None:
        self._styled = self._drawn = False
        if self.isVisible():
            self.ensure_drawn()

    def _style(self) -> None:
        self.setBackground(self.colours.card)
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(self.colours.border)
            axis.setTextPen(self.colours.muted)
            axis.label.setFont(theme.font(12))
            axis.setStyle(tickFont=theme.font(11), maxTickLevel=1, maxTextLevel=1)
        self._title_axes()

    def _title_axes(self) -> None:
        for side, title in zip(("bottom", "left"), self._titles, strict=True):
            if title:
                self.plotItem.getAxis(side).setLabel(self._as_label(title, 12, self.colours.muted))

    def _as_label(self, text: str, size: int, colour: str) -> str:
        """pyqtgraph reads every label as HTML."""
        short = clipped(text, _LONGEST_NAME)
        return f'<span style="font-size: {theme.px(size)}px; color: {colour}">{html.escape(short)}</span>'


class _FixedSample(pg.ItemSample):
    def paint(self, painter: QPainter, *rest: Any) -> None:
        if isinstance(self.item, pg.BarGraphItem):  # pyqtgraph's own swatch is taller than a line of the legend.
            painter.setPen(pg.mkPen(self.item.opts["pen"]))
            painter.setBrush(pg.mkBrush(self.item.opts["brush"]))
            painter.drawRect(6, 5, 14, 10)
        else:
            super().paint(painter, *rest)

    def mouseClickEvent(self, event: Any) -> None:
        event.ignore()  # pyqtgraph would hide the item.
