"""The role chips and names over the columns, and the numbers beside the rows.

Both paint themselves. Qt's own painting asks whether each section is wholly selected, which reads every row.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from desktop_app.sheet import painting
from desktop_app.sheet.painting import CHIP_HEIGHT, CHIP_TEXT, HEADER_HEIGHT
from desktop_app.theme import ink_on, theme

if TYPE_CHECKING:
    from desktop_app.sheet.view import SheetView

Key = Qt.Key
_GRIP = 4  # This near its edge, a section is being resized.


class ColumnHeader(QHeaderView):
    menu_wanted = Signal(int)
    rename_wanted = Signal(int)

    def __init__(self, view: "SheetView") -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._view = view
        self.is_pointed_at = False
        self.setSectionsClickable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Column roles")
        self.setAccessibleDescription("Left and Right choose a column. Space opens its menu.")

    def point_at_roles(self, pointed: bool) -> None:
        self.is_pointed_at = pointed
        self.viewport().update()

    def box(self, position: int) -> QRect:
        return QRect(self.sectionViewportPosition(position), 0, self.sectionSize(position), self.height())

    def chip(self, position: int) -> QRect:
        box = self.box(position)
        chip = QRect(0, theme.px(3), min(box.width() - 3, theme.px(88)), theme.px(CHIP_HEIGHT))
        chip.moveLeft(box.left() + (box.width() - chip.width()) // 2)
        return chip

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(HEADER_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        model, colours = self._view.sheet_model, theme.colours
        chosen = [area.columns for area in self._view.areas() if len(area.places) >= max(2, model.order.length)]
        with QPainter(self.viewport()) as painter:
            for position in self._view.columns_in_sight():
                self._paint_chip(painter, position)
                if any(position in columns for columns in chosen):
                    painter.fillRect(painting.name_box(self.box(position)), QColor(colours.selected))
                column, ink = model.column_id(position), colours.text if model.role(position) else colours.muted
                painting.draw_name(painter, self.box(position), model.name(column), ink, model.is_descending(column))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colours.border))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.editor.commit()
        point = event.position().toPoint()
        position = self.logicalIndexAt(point)
        on_chip = position >= 0 and self.chip(position).adjusted(_GRIP, -3, -_GRIP, 0).contains(point)
        if on_chip and event.button() is Qt.MouseButton.LeftButton:
            self.menu_wanted.emit(position)
        else:
            self._view.setFocus()
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        position = self.logicalIndexAt(point)
        if position >= 0 and painting.name_box(self.box(position)).adjusted(_GRIP, 0, -_GRIP, 0).contains(point):
            self.rename_wanted.emit(position)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        position = self.logicalIndexAt(event.pos()) if by_mouse else self._view.cursor_at[1]
        if 0 <= position < self.count():
            self.menu_wanted.emit(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place, position = self._view.cursor_at
        if not self.count():
            event.ignore()
        elif event.key() in (Key.Key_Left, Key.Key_Right):
            self._view.go_to(place, position + (1 if event.key() == Key.Key_Right else -1))
        elif event.key() in (Key.Key_Space, Key.Key_Return, Key.Key_Enter):
            self.menu_wanted.emit(position)
        elif event.key() == Key.Key_F2:
            self.rename_wanted.emit(position)
        elif event.key() in (Key.Key_Down, Key.Key_Escape):
            self._view.setFocus()
        else:
            event.ignore()

    def below_chip(self, position: int) -> QPoint:
        return self.viewport().mapToGlobal(self.chip(position).bottomLeft())

    def _paint_chip(self, painter: QPainter, position: int) -> None:
        model, colours, chip = self._view.sheet_model, theme.colours, self.chip(position)
        fill, edge, ink = colours.ground if model.role(position) else colours.card, colours.border, colours.muted
        if self.is_pointed_at:
            fill, edge, ink = colours.amber, colours.warning, ink_on(colours.amber)
        if self.hasFocus() and position == self._view.cursor_at[1]:
            painting.draw_pill(painter, chip.adjusted(-1, -1, 1, 1), chip.height() / 2 + 1, colours.text)
        painting.draw_pill(painter, chip, chip.height() / 2, fill, edge)
        painter.setFont(theme.font(CHIP_TEXT, bold=self.is_pointed_at))
        painter.setPen(QColor(ink))
        painter.drawText(chip, painting.CENTRED, f"{model.role_caption(position)} ▾")


class RowHeader(QHeaderView):
    """Shows each row's number in the table, whatever its place in the view."""

    def __init__(self, view: "SheetView") -> None:
        super().__init__(Qt.Orientation.Vertical, view)
        self._view = view
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)

    def sizeHint(self) -> QSize:
        digits = len(str(self._view.sheet_model.order.table.length + 1))
        return QSize(painting.text_width("0" * max(3, digits), CHIP_TEXT) + theme.px(14), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours = self._view, theme.colours
        places, height = view.places_in_sight(), self.defaultSectionSize()
        top = view.rowViewportPosition(places.start)
        numbers = [str(row + 1) for row in view.sheet_model.rows(places).tolist()]
        with QPainter(self.viewport()) as painter:
            for box in view.selected_boxes():
                painter.fillRect(0, box.top(), self.width(), box.height(), QColor(colours.selected))
            painting.draw_rules(painter, self.width(), top, self.height(), height)
            painter.setFont(theme.font(CHIP_TEXT))
            painter.setPen(QColor(colours.muted))
            for at, number in enumerate([*numbers, "+"][: len(places)]):
                painter.drawText(QRect(0, top + at * height, self.width(), height), painting.CENTRED, number)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt keeps a strip at each edge of a row for resizing, even where rows cannot be resized."""
        self._view.setFocus()
        place = self.logicalIndexAt(event.position().toPoint())
        if place >= 0:
            middle = QPointF(0, self.sectionViewportPosition(place) + self.defaultSectionSize() / 2)
            pressed = event.button(), event.buttons(), event.modifiers()
            super().mousePressEvent(QMouseEvent(event.type(), middle, event.globalPosition(), *pressed))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        place = self.logicalIndexAt(event.pos())
        if place >= 0 and not any(place in area.places for area in self._view.areas()):
            self._view.selectRow(place)
        self._view.menu_wanted.emit(event.globalPos())
