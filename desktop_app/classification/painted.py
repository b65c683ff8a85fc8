"""A chart that one item paints whole, since an item for each cell or label takes seconds."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QHelpEvent, QPainter
from PySide6.QtWidgets import QGraphicsItem, QToolTip

from desktop_app.charts.chart import Chart
from desktop_app.widgets.text import as_tooltip

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PaintedChart(Chart):
    """A subclass paints in the widget's own pixels."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.plotItem.hideAxis("left")
        self.plotItem.hideAxis("bottom")
        self.plotItem.layout.setContentsMargins(0, 0, 0, 0)
        self._canvas = _Canvas(self)
        self._canvas.setParentItem(self.plotItem)

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect())

    def paint_picture(self, painter: QPainter, exposed: QRectF) -> None:
        raise NotImplementedError

    def paint_cursors(self, painter: QPainter) -> None:
        """What belongs on the screen only, and not in a saved picture."""

    def tip_at(self, point: QPointF) -> str:
        raise NotImplementedError

    def draw(self) -> None:
        self._canvas.is_ready = True
        self._canvas.update()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self._canvas.is_ready:
            QToolTip.showText(event.globalPos(), as_tooltip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return bool(super().viewportEvent(event))


class _Canvas(pg.GraphicsWidget):
    def __init__(self, chart: PaintedChart) -> None:
        super().__init__()
        self.is_ready = False
        self._picture, self._cursors = chart.paint_picture, chart.paint_cursors
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        chart.plotItem.geometryChanged.connect(self._fill_parent)

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        if self.is_ready:
            self._picture(painter, option.exposedRect)
            if widget is not None:
                self._cursors(painter)

    def _fill_parent(self) -> None:
        self.resize(self.parentItem().size())


def text_width(font: QFont, text: str) -> float:
    return QFontMetricsF(font).horizontalAdvance(text) + 1


def write(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, place: Qt.AlignmentFlag = CENTRE
) -> None:
    """One line of plain text. If it is too long its middle goes, since labels often differ only at one end."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
    painter.drawText(box, place | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, fitted)


def write_upwards(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, place: Qt.AlignmentFlag = CENTRE
) -> None:
    painter.save()
    painter.translate(box.bottomLeft())
    painter.rotate(-90)
    write(painter, QRectF(0, 0, box.height(), box.width()), text, font, colour, place)
    painter.restore()
