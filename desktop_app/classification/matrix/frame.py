"""Where the parts of a matrix go, and its axes: titles, the labels that fit, and totals."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from desktop_app.classification.matrix.content import Cell, Content, count_text
from desktop_app.classification.matrix.sight import Sight
from desktop_app.classification.painted import LEFT, RIGHT, text_width, write, write_upwards
from desktop_app.theme import Colours, theme

_MOST_MEASURED = 60
_MOST_SQUEEZED = 16  # Up to this many columns, the rows' totals give way so that every label fits.
_LINE = 16


def tiles_width(content: Content) -> float:
    """The least width at which two tiles hold their numbers, each with its short name before it."""
    return 2 * (text_width(theme.font(10, bold=True), f"TN {count_text(content.totals[0].max())}") + 16)


class Frame:
    def __init__(self, content: Content, area: QRectF, sight: Sight) -> None:
        self.content, self.area, self.sight = content, area, sight
        self.shades: NDArray[np.uint32] | None = None  # The grid's pixels, kept from one repaint to the next.
        is_crowded = min(area.height(), area.width() - theme.px(40)) < theme.px(70 + 14 * sight.span)
        self._font, self._line = theme.font(10 if is_crowded and sight.span > 2 else 12), theme.px(_LINE)
        self._gap = theme.px(7 if content.is_fourfold else 5)
        # Measured over all the classes, so that the cells stay put while the user pans.
        longest = max(text_width(self._font, name) for name in sorted(content.names, key=len)[-_MOST_MEASURED:])
        self._label_width = min(longest, area.width() * 0.22)
        self._total_width = text_width(self._font, count_text(content.totals[0].max()))
        left = self._line + self._label_width + 2 * self._gap
        least = tiles_width(content) if content.is_fourfold else min(sight.span, _MOST_SQUEEZED) * theme.px(12)
        is_narrow = area.width() - left - self._total_width < least
        self._has_row_totals = not (content.concealed or is_narrow)
        right = self._gap + self._total_width * self._has_row_totals + 2
        width = area.width() - left - right
        self._upright = width / sight.span < min(longest + 2, theme.px(56)) and not content.is_fourfold
        self._label_height = min(longest + 2, area.height() * 0.27) if self._upright else self._line
        top = self._line + self._label_height + self._gap - 2
        height = area.height() - top - self._line - self._gap + 2
        height = max(1.0, min(height, sight.span * theme.px(170)))
        fitted = max(1.0, min(width, max(2 * height, sight.span * theme.px(150 if content.is_fourfold else 52))))
        self.cells = QRectF(area.left() + left + (width - fitted) / 2, area.top() + top, fitted, height)
        self.cell_width, self.cell_height = fitted / sight.span, height / sight.span

    def box(self, cell: Cell) -> QRectF:
        x = self.cells.left() + (cell[1] - self.sight.left) * self.cell_width
        y = self.cells.top() + (cell[0] - self.sight.top) * self.cell_height
        return QRectF(x, y, self.cell_width, self.cell_height)

    def nearest(self, point: QPointF) -> Cell:
        offset, last = point - self.cells.topLeft(), self.sight.span - 1
        row = min(max(int(offset.y() / self.cell_height), 0), last)
        return self.sight.top + row, self.sight.left + min(max(int(offset.x() / self.cell_width), 0), last)

    def tip_at(self, point: QPointF) -> str:
        """A cell in words or, on an axis, a label in full."""
        row, column = cell = self.nearest(point)
        beside = self.cells.top() <= point.y() <= self.cells.bottom()
        above = self.cells.left() <= point.x() <= self.cells.right()
        if beside == above:
            return self.content.describe(cell) if beside else ""
        axis, at = (0, row) if beside else (1, column)
        total = "" if self.content.concealed else f": {count_text(self.content.totals[axis][at])} in all"
        return f"{self.content.titles[axis]} {self.content.names[at]}{total}"

    def paint_axes(self, painter: QPainter, colours: Colours) -> None:
        cells, line, bold = self.cells, self._line, theme.font(12, bold=True)
        x = cells.left() - self._label_width - 2 * self._gap - line + 2
        y = cells.top() - self._label_height - self._gap - line + 2
        row_title, column_title = self.content.headings
        if text_width(bold, column_title) > cells.width() + 4 * line:
            column_title = self.content.titles[1]
        write_upwards(
            painter, QRectF(x, cells.top() - line, line, cells.height() + 2 * line), row_title, bold, colours.muted
        )
        write(
            painter,
            QRectF(cells.left() - 2 * line, y, cells.width() + 4 * line, line),
            column_title,
            bold,
            colours.muted,
        )
        self._paint_rows(painter, colours)
        self._paint_columns(painter, colours)
        if self.sight.span < self.sight.size:
            self._paint_position(painter, colours)

    def _paint_rows(self, painter: QPainter, colours: Colours) -> None:
        step, content = self._step(self.cell_height), self.content
        for row in self.sight.rows[step // 2 :: step]:
            box = self.box((row, self.sight.left))
            label = QRectF(box.left() - self._gap - self._label_width, box.top(), self._label_width, box.height())
            write(painter, label, content.names[row], self._font, colours.text, RIGHT)
            if step > 1:
                painter.drawLine(QLineF(box.left() - 3, box.center().y(), box.left(), box.center().y()))
            elif self._has_row_totals:
                total = QRectF(self.cells.right() + self._gap + 1, box.top(), self._total_width, box.height())
                write(painter, total, count_text(content.totals[0][row]), self._font, colours.muted, LEFT)

    def _paint_columns(self, painter: QPainter, colours: Colours) -> None:
        step, content = self._step(self.cell_width), self.content
        widest = count_text(content.totals[1].max())
        fonts = [font for font in (self._font, theme.font(10)) if text_width(font, widest) + 2 <= self.cell_width]
        for column in self.sight.columns[step // 2 :: step]:
            box = self.box((self.sight.top, column))
            label = QRectF(box.left(), box.top() - self._gap + 2 - self._label_height, box.width(), self._label_height)
            if self._upright:
                write_upwards(painter, label, content.names[column], self._font, colours.text, LEFT)
            else:
                write(painter, label.adjusted(1, 0, -1, 0), content.names[column], self._font, colours.text)
            if step > 1:
                painter.drawLine(QLineF(box.center().x(), box.top() - 2, box.center().x(), box.top()))
            elif fonts and not content.concealed:
                total = QRectF(box.left(), self.cells.bottom() + self._gap - 2, box.width(), self._line)
                write(painter, total, count_text(content.totals[1][column]), fonts[0], colours.muted)

    def _paint_position(self, painter: QPainter, colours: Colours) -> None:
        """Thumbs, as on scroll bars, say which part of the whole is in view."""
        cells, sight, ink = self.cells, self.sight, QColor(colours.accent)
        width, height = (max(8.0, side * sight.span / sight.size) for side in (cells.width(), cells.height()))
        across, down = (at / (sight.size - sight.span) for at in (sight.left, sight.top))
        painter.fillRect(QRectF(cells.left() + across * (cells.width() - width), cells.bottom() + 1, width, 2), ink)
        painter.fillRect(QRectF(cells.right() + 1, cells.top() + down * (cells.height() - height), 2, height), ink)

    def _step(self, room: float) -> int:
        """Every how many classes a label fits."""
        size = self._font.pixelSize()
        return 1 if room > size else math.ceil(1.6 * size / room)
