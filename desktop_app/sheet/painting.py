"""The measures and the strokes that the cells, the headers and the details share."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from desktop_app.theme import theme

ROW_HEIGHT = 27
HEADER_HEIGHT = 58
CHIP_HEIGHT = 22
CHIP_TEXT = 11
PADDING = 5

CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine)
_LONGEST = 200  # Measuring a cell of a million characters would take many frames.


def draw_text(painter: QPainter, metrics: QFontMetrics, box: QRect, text: str) -> None:
    """Centred, on one line, and ending in … where it does not fit."""
    room = box.width() - 2 * PADDING
    painter.drawText(box, CENTRED, metrics.elidedText(text[:_LONGEST], Qt.TextElideMode.ElideRight, room))


def draw_pill(painter: QPainter, box: QRect, radius: float, fill: str, edge: str | None = None) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(edge or fill))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def draw_rules(painter: QPainter, width: int, top: int, bottom: int, step: int) -> None:
    """A line under every row, down to the bottom of the card as on ruled paper."""
    colour = QColor(theme.colours.border)
    for y in range(top + step - 1, bottom, step):
        painter.fillRect(0, y, width, 1, colour)


def name_box(section: QRect) -> QRect:
    """The part of a header's section below the chip."""
    return section.adjusted(0, theme.px(CHIP_HEIGHT + 6), 0, -1)


def draw_name(painter: QPainter, section: QRect, name: str, ink: str, descending: bool | None) -> None:
    """A column's name, and under it an arrowhead if the rows are sorted by it."""
    painter.setFont(theme.font(bold=True))
    painter.setPen(QColor(ink))
    draw_text(painter, painter.fontMetrics(), name_box(section).adjusted(-PADDING + 1, 0, PADDING - 1, 0), name)
    if descending is not None:
        size, x = theme.px(4), section.center().x()
        base, tip = (section.bottom() - 2 - size, section.bottom() - 2)[:: 1 if descending else -1]
        painter.setPen(QColor(theme.colours.accent))
        painter.setBrush(QColor(theme.colours.accent))
        painter.drawPolygon([QPoint(x - size, base), QPoint(x + size, base), QPoint(x, tip)])


def text_width(text: str, size: int, bold: bool = False) -> int:
    return QFontMetrics(theme.font(size, bold)).horizontalAdvance(text[:_LONGEST])


def draw_unreadable(painter: QPainter, metrics: QFontMetrics, box: QRect, text: str) -> None:
    """In the warning colour, and with a flag in its corner for those who cannot tell that colour."""
    colour, corner, size = QColor(theme.colours.warning), box.topRight(), theme.px(9)
    painter.setPen(colour)
    painter.setBrush(colour)
    painter.drawPolygon([corner, corner - QPoint(size, 0), corner + QPoint(0, size)])
    painter.setBrush(Qt.BrushStyle.NoBrush)
    draw_text(painter, metrics, box, text)
