"""The read-only columns that the result adds. They stand beside the grid, so they stay in sight as it scrolls."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QToolTip, QWidget

from core.editing.order import Area
from core.result import RowDetail
from desktop_app.sheet import painting
from desktop_app.sheet.model import detail_text
from desktop_app.sheet.outcomes import Outcome
from desktop_app.sheet.view import SheetView
from desktop_app.theme import TEXT_SIZE, ink_on, theme
from desktop_app.widgets.text import as_tooltip

DETAIL_WIDTH = 72
_REASON_WIDTH = 2 * DETAIL_WIDTH
_BADGE = (48, 19)
_WRAPPED = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap)


class Details(QWidget):
    menu_wanted = Signal(str, QPoint)  # With the detail's name.

    def __init__(self, view: SheetView) -> None:
        super().__init__()
        self._view, self._model = view, view.sheet_model
        self.shows_reasons = False
        self.setAccessibleName("Each row's result")
        view.sight_changed.connect(self.update)

    def lay_out(self, is_filtered: bool) -> None:
        """Among rows that are all left out, the reasons take the place of the details."""
        model = self._model
        if model.outcomes.result is not None or not is_filtered:
            first = model.outcomes.of(model.rows(range(20))) if is_filtered else []
            is_mending = self.shows_reasons and is_filtered  # A row that was put right must not hide the others'.
            self.shows_reasons = bool(first) and (any if is_mending else all)(outcome.unreadable for outcome in first)
        width = _REASON_WIDTH if self.shows_reasons else DETAIL_WIDTH * len(model.outcomes.details)
        self.setFixedWidth(theme.px(width))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place = self._place_at(event.pos())
            text = self._about() if event.y() < self._view.header.height() else ""
            text = self._model.described(place) if 0 <= place < self._model.order.length else text
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._view.verticalScrollBar(), event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._view.setFocus()
        if (place := self._place_at(point)) >= 0:
            self._view.select([Area(range(place, place + 1), range(self._model.columnCount()))], scroll=False)
        elif point.y() < self._view.header.height() and event.button() is Qt.MouseButton.LeftButton:
            self._ask_for_menu(point)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.y() < self._view.header.height():
            self._ask_for_menu(event.pos())
        else:
            self._view.menu_wanted.emit(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours = self._view, theme.colours
        places, height = view.places_in_sight(), view.verticalHeader().defaultSectionSize()
        top = view.rowViewportPosition(places.start)
        with QPainter(self) as painter:
            self._paint_header(painter)
            painter.translate(0, view.viewport().y())
            painter.setClipRect(0, 0, self.width(), view.viewport().height())
            for box in view.selected_boxes():
                if box.width() >= view.header.length():
                    painter.fillRect(0, box.top(), self.width(), box.height(), QColor(colours.selected))
            painting.draw_rules(painter, self.width(), top, view.viewport().height(), height)
            rows = self._model.rows(places)
            for at, outcome in enumerate(self._model.outcomes.of(rows)):
                self._paint_row(painter, QRect(0, top + at * height, self.width(), height - 1), int(rows[at]), outcome)
            if view.horizontalScrollBar().maximum():
                painter.fillRect(0, 0, 1, view.viewport().height(), QColor(colours.border))

    def _paint_header(self, painter: QPainter) -> None:
        whole = QRect(0, 0, self.width(), self._view.viewport().y())
        names = ["why left out"] if self.shows_reasons else [detail.name for detail in self._model.outcomes.details]
        painter.fillRect(0, whole.bottom(), whole.width(), 1, QColor(theme.colours.border))
        for name, box in zip(names, _split(whole, len(names)), strict=True):
            painting.draw_name(painter, box, name, theme.colours.muted, self._model.is_descending(name))

    def _paint_row(self, painter: QPainter, box: QRect, row: int, outcome: Outcome) -> None:
        details = self._model.outcomes.details
        if outcome.unreadable:
            painter.setPen(QColor(theme.colours.warning))
            painter.setFont(theme.font(painting.CHIP_TEXT))
            if self.shows_reasons:
                reason = self._model.outcomes.reason(row) or ""
                painter.drawText(box.adjusted(painting.PADDING, 0, 0, 0), _WRAPPED, reason)
            else:
                painter.drawText(box, painting.CENTRED, "left out")
        else:
            for detail, value, part in zip(details, outcome.values, _split(box, len(details)), strict=False):
                _paint_value(painter, part, detail, value)

    def _about(self) -> str:
        outcomes = self._model.outcomes
        if outcomes.result is None or not outcomes.details or self.shows_reasons:
            return ""
        return f"For {outcomes.result.models[outcomes.model].name}. Click to sort."

    def _place_at(self, point: QPoint) -> int:
        y = point.y() - self._view.viewport().y()
        return self._view.rowAt(y) if y >= 0 else -1

    def _ask_for_menu(self, point: QPoint) -> None:
        details = self._model.outcomes.details
        if details and not self.shows_reasons:
            self.menu_wanted.emit(details[point.x() * len(details) // self.width()].name, self.mapToGlobal(point))


class ScrollBar(QScrollBar):
    """Stands in for the grid's own, to the right of the details."""

    def __init__(self, view: SheetView) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._view = view
        self.setAccessibleName("Rows")
        self.hide()
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.verticalScrollBar().rangeChanged.connect(self._follow)
        view.verticalScrollBar().valueChanged.connect(self.setValue)
        self.valueChanged.connect(view.verticalScrollBar().setValue)

    def _follow(self, first: int, last: int) -> None:
        self.setRange(first, last)
        self.setPageStep(self._view.viewport().height() // self._view.verticalHeader().defaultSectionSize())
        self.setVisible(last > first)


def _split(box: QRect, count: int) -> list[QRect]:
    return [QRect(at * box.width() // count, box.top(), box.width() // count, box.height()) for at in range(count)]


def _paint_value(painter: QPainter, box: QRect, detail: RowDetail, value: float) -> None:
    text, ink = detail_text(detail, value), theme.colours.text
    if text and detail.labels:
        badge, fill = QRect(0, 0, *map(theme.px, _BADGE)), theme.colours.fill(text)
        badge.moveCenter(box.center())
        painting.draw_pill(painter, badge, theme.px(5), fill)
        ink = ink_on(fill)
    painter.setFont(theme.font(painting.CHIP_TEXT, bold=True) if detail.labels else theme.font(TEXT_SIZE))
    painter.setPen(QColor(ink))
    painting.draw_text(painter, painter.fontMetrics(), box, text)
