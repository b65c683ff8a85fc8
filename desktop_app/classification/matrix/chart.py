"""The matrix as a chart: choosing a cell, zooming and panning, by mouse or by keyboard."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from desktop_app.classification.matrix.cells import SMALLEST_CELL, paint_matrix
from desktop_app.classification.matrix.content import Cell, Content
from desktop_app.classification.matrix.frame import Frame
from desktop_app.classification.matrix.sight import Sight
from desktop_app.classification.painted import PaintedChart
from desktop_app.theme import theme
from desktop_app.widgets.text import announce

ZOOM_STEP = 1.6
ZOOMS_FROM = 9  # Classes.

_NOTCH = 120
_KEY = Qt.Key
_MOVES: dict[int, Cell] = {_KEY.Key_Left: (0, -1), _KEY.Key_Right: (0, 1), _KEY.Key_Up: (-1, 0), _KEY.Key_Down: (1, 0)}
_ZOOMS: dict[int, float] = {_KEY.Key_Plus: ZOOM_STEP, _KEY.Key_Equal: ZOOM_STEP, _KEY.Key_Minus: 1 / ZOOM_STEP}


class MatrixChart(PaintedChart):
    cell_chosen = Signal(object)  # A Cell, or None when the user lets go of it.

    content: Content

    def __init__(self) -> None:
        super().__init__("Confusion matrix")
        self.sight = Sight(0, 0)
        self.cursor_cell: Cell = (0, 0)
        self.chosen: Cell | None = None
        self._frame: Frame | None = None
        self._press: tuple[QPointF, Sight] | None = None
        self._turn = 0
        self._panned = False
        self._by_keyboard = True

    @property
    def frame(self) -> Frame:
        if self._frame is None or self._frame.area != self.area:
            self._frame = Frame(self.content, self.area, self.sight)
        return self._frame

    @property
    def can_zoom(self) -> bool:
        return self.sight.size >= ZOOMS_FROM

    def show_content(self, content: Content) -> None:
        self.content, size = content, len(content.names)
        if size != self.sight.size:
            self.sight, self.cursor_cell = Sight(size, size), (0, 0)
        self.refresh()

    def mark(self, cell: Cell | None) -> None:
        """Ring the cell whose rows the table shows."""
        self.chosen = cell
        self.viewport().update()

    def zoom(self, factor: float, anchor: Cell | None = None) -> None:
        if self.can_zoom:
            anchor = anchor or self.frame.nearest(self.frame.box(self.cursor_cell).center())
            self._look(self.sight.zoomed(self.sight.span / factor, anchor))

    def show_whole(self) -> None:
        self._look(Sight(self.sight.size, self.sight.size))

    def reveal(self, cell: Cell) -> None:
        """Bring a cell into view, large enough to read."""
        self.cursor_cell = cell
        readable = max(ZOOMS_FROM - 1, int(self.frame.cells.height() / theme.px(17)))
        self._look(self.sight.around(cell, min(self.sight.span, readable)))

    def draw(self) -> None:
        self._frame = None
        super().draw()

    def text_equivalent(self) -> str:
        return self.content.in_words()

    def tip_at(self, point: QPointF) -> str:
        return self.frame.tip_at(point)

    def paint_picture(self, painter: QPainter, exposed: QRectF) -> None:
        paint_matrix(painter, self.frame, self.colours)

    def paint_cursors(self, painter: QPainter) -> None:
        if self.chosen is not None:
            self._ring(painter, self.chosen, Qt.PenStyle.SolidLine)
        if self.hasFocus() and self._by_keyboard and self.cursor_cell != self.chosen:
            self._ring(painter, self.cursor_cell, Qt.PenStyle.DotLine)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = True
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._press, self._panned, self._by_keyboard = (event.position(), self.sight), False, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()  # Its first click has chosen the cell, and a second would let go of it.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            is_over = self.sight.size and self.frame.cells.contains(event.position())
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_over else Qt.CursorShape.ArrowCursor)
            return
        start, sight = self._press
        moved = event.position() - start
        if sight.span < sight.size and (self._panned or moved.manhattanLength() >= QApplication.startDragDistance()):
            self._panned, frame = True, self.frame
            self._look(sight.at(sight.top - moved.y() / frame.cell_height, sight.left - moved.x() / frame.cell_width))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._press = self._press, None
        if pressed is None or self._panned or not self.frame.cells.contains(event.position()):
            return
        frame = self.frame
        self.cursor_cell = frame.nearest(event.position())
        if min(frame.cell_width, frame.cell_height) < SMALLEST_CELL and self.can_zoom:
            self.reveal(self.cursor_cell)
        else:
            self._choose()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.setAccepted(self.can_zoom)
        self._turn += event.angleDelta().y()  # A touchpad sends a notch in many small parts.
        if notches := int(self._turn / _NOTCH):
            self._turn = 0
            self.zoom(1.25**notches, self.frame.nearest(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._by_keyboard = True
        key, leap = event.key(), max(1, self.sight.span // 4)
        along = {
            _KEY.Key_PageDown: leap,
            _KEY.Key_PageUp: -leap,
            _KEY.Key_End: self.sight.size,
            _KEY.Key_Home: -self.sight.size,
        }
        if key in _MOVES:
            self._move(*_MOVES[key])
        elif key in along:
            self._move(along[_KEY(key)], along[_KEY(key)])
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key == _KEY.Key_0:
            self.show_whole()
        elif key in (_KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Space):
            self._choose()
        elif key == _KEY.Key_Escape and self.chosen is not None:
            self.cell_chosen.emit(None)
        else:
            event.ignore()

    def _move(self, down: int, across: int) -> None:
        row, column, last = *self.cursor_cell, self.sight.size - 1
        self.cursor_cell = min(max(row + down, 0), last), min(max(column + across, 0), last)
        self._look(self.sight.reaching(self.cursor_cell))
        announce(self, self.content.describe(self.cursor_cell))

    def _choose(self) -> None:
        self.cell_chosen.emit(None if self.cursor_cell == self.chosen else self.cursor_cell)

    def _look(self, sight: Sight) -> None:
        if sight != self.sight:
            self.sight, self._frame = sight, None
        self.viewport().update()

    def _ring(self, painter: QPainter, cell: Cell, style: Qt.PenStyle) -> None:
        if cell[0] in self.sight.rows and cell[1] in self.sight.columns:
            box = self.frame.box(cell)
            inset = 7 if self.content.is_fourfold else 1 if box.height() >= SMALLEST_CELL else -3
            painter.setBrush(Qt.BrushStyle.NoBrush)
            # Light under dark shows on every fill.
            for pen in (QPen(QColor(self.colours.card), 3), QPen(QColor(self.colours.text), 1.5, style)):
                painter.setPen(pen)
                painter.drawRoundedRect(box - QMarginsF(inset, inset, inset, inset), 3, 3)
