"""The grid of cells: what is in sight, what is selected, and how it is painted."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QTableView

from core.editing.order import Area
from core.editing.ranges import AnyStudy, typed
from core.table import ColumnId, Table
from core.table.shifts import GONE, followed
from desktop_app.sheet import painting
from desktop_app.sheet.editor import Editor
from desktop_app.sheet.headers import ColumnHeader, RowHeader
from desktop_app.sheet.keys import Keys
from desktop_app.sheet.model import SheetModel
from desktop_app.sheet.widths import Widths
from desktop_app.theme import theme

Select = QItemSelectionModel.SelectionFlag

_TALLEST = 2**31 - 1  # Qt adds up the heights of the rows in an int.


class SheetView(QTableView):
    menu_wanted = Signal(QPoint)
    sight_changed = Signal()  # Other rows are in sight, or selected.
    typing_began = Signal()

    def __init__(self, model: SheetModel) -> None:
        super().__init__()
        self.sheet_model = model
        self._areas: list[Area] | None = None
        self._typing: Callable[[str, AnyStudy], AnyStudy] | None = None
        self.header = ColumnHeader(self)
        self.editor = Editor(self)
        self.keys = Keys(self)
        self.widths = Widths(self.header)
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(RowHeader(self))
        self.setModel(model)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAccessibleName("Table")
        self.setAccessibleDescription("Alt+Down opens a column's menu. Ctrl+Tab leaves the table.")
        self.editor.ended_by.connect(self.keys.press)
        self.editor.textEdited.connect(self._draft)
        self.editor.closed.connect(self._drop_draft)
        self.header.sectionResized.connect(self.editor.commit)
        model.changed.connect(self.lay_out)

    @property
    def cursor_at(self) -> tuple[int, int]:
        index = self.currentIndex()
        return max(0, index.row()), max(0, index.column())

    def areas(self) -> list[Area]:
        """What is selected, from the top left. With no selection, the cell under the cursor."""
        if self._areas is None:
            selection = self.selectionModel().selection()
            parts = map(selection.at, range(selection.count()))
            corners = sorted((part.top(), part.left(), part.bottom(), part.right()) for part in parts)
            self._areas = [Area(range(top, low + 1), range(left, right + 1)) for top, left, low, right in corners]
        return self._areas or [Area.cell(*self.cursor_at)]

    def select(self, areas: Sequence[Area], scroll: bool = True) -> None:
        """With the cursor on the first area's first cell. What lies outside the table is cut off."""
        model, selection = self.sheet_model, QItemSelection()
        last_place, last_column = model.rowCount() - 1, model.columnCount() - 1
        for area in areas:
            corners = ((area.places.start, area.columns.start), (area.places.stop - 1, area.columns.stop - 1))
            indexes = (model.index(max(0, min(y, last_place)), max(0, min(x, last_column))) for y, x in corners)
            selection.select(*indexes)
        if not selection.isEmpty():
            self.setAutoScroll(scroll)
            self.selectionModel().setCurrentIndex(selection.first().topLeft(), Select.NoUpdate)
            self.setAutoScroll(True)
            if scroll:
                self.scrollTo(self.currentIndex())
        self.selectionModel().select(selection, Select.ClearAndSelect)

    def go_to(self, place: int, position: int) -> None:
        self.select([Area.cell(place, position)])

    def selectAll(self) -> None:
        self.select([Area(range(self.sheet_model.rowCount()), range(self.sheet_model.columnCount()))], scroll=False)

    def places_in_sight(self) -> range:
        first = max(0, self.rowAt(0))
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return range(first, min(first + count, self.sheet_model.rowCount()))

    def columns_in_sight(self) -> range:
        last = self.columnAt(self.viewport().width() - 1)
        return range(max(0, self.columnAt(0)), last + 1 if last >= 0 else self.sheet_model.columnCount())

    def selected_boxes(self) -> list[QRect]:
        """The parts of the selection that are in sight."""
        places, boxes = self.places_in_sight(), []
        for area in self.areas() if self.selectionModel().hasSelection() else ():
            top, bottom = max(area.places.start, places.start), min(area.places.stop, places.stop)
            if top < bottom:
                boxes.append(self._box(top, area.columns.start).united(self._box(bottom - 1, area.columns[-1])))
        return boxes

    def lay_out(self) -> None:
        model, rows = self.sheet_model, self.verticalHeader()
        height = min(theme.px(painting.ROW_HEIGHT), _TALLEST // model.rowCount())
        self._areas = None
        if rows.defaultSectionSize() != height:
            rows.setDefaultSectionSize(height)
        if (rows.width(), self.header.height()) != (rows.sizeHint().width(), self.header.sizeHint().height()):
            self.updateGeometries()
        self.widths.apply(model.order.table, self.viewport().width())
        self._repaint()

    def open_editor(self, overwrite: bool) -> None:
        self.typing_began.emit()
        model, (place, position) = self.sheet_model, self.cursor_at
        if not model.columnCount():
            return
        self.go_to(place, position)
        column = model.column_id(position)
        typing = partial(_typed, model.order.table, model.order.row(place), column)
        box = self._box(place, position).translated(self.viewport().pos())
        self.editor.setAccessibleName(model.order.table.names[column])
        self.editor.open(
            box,
            None if overwrite else model.text(place, position),
            lambda text: model.document.edit("Typing", partial(typing, text)),
            model.outcomes.labels(column),
        )
        self._typing = typing

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self.hasFocus():
            if event.type() is QEvent.Type.ShortcutOverride and self.keys.claims(event):
                event.accept()
                return True
            if event.type() is QEvent.Type.KeyPress and self.keys.press(event):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.keys.press(event):
            event.ignore()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self.open_editor(overwrite=True)
            QApplication.sendEvent(self.editor, event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.editor.commit()
        point = event.position().toPoint()
        if self.indexAt(point).isValid():
            super().mousePressEvent(event)
        elif self.rowAt(point.y()) < 0:  # The ruled space below the rows leads to the empty last one.
            self.go_to(self.sheet_model.rowCount() - 1, self.columnAt(point.x()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            self.open_editor(overwrite=False)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        at_cursor = self.viewport().mapToGlobal(self._box(*self.cursor_at).bottomLeft())
        self.menu_wanted.emit(event.globalPos() if by_mouse else at_cursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.widths.apply(self.sheet_model.order.table, self.viewport().width())
        self.sight_changed.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.editor.commit()
        super().scrollContentsBy(dx, dy)
        self._repaint()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self._areas = None
        super().selectionChanged(selected, deselected)
        self._repaint()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A screenful at a time. A delegate would call into Python a dozen times for each cell."""
        colours, viewport = theme.colours, self.viewport()
        top, height = self.rowViewportPosition(self.places_in_sight().start), self.verticalHeader().defaultSectionSize()
        with QPainter(viewport) as painter:
            for box in self.selected_boxes():
                painter.fillRect(box, QColor(colours.selected))
            painting.draw_rules(painter, viewport.width(), top, viewport.height(), height)
            self._paint_cells(painter, top, height)
            if self.hasFocus() and self.sheet_model.columnCount():
                painter.setPen(QColor(colours.accent))
                for inset in (0, 1):
                    painter.drawRect(self._box(*self.cursor_at).adjusted(inset, inset, -1 - inset, -1 - inset))

    def _paint_cells(self, painter: QPainter, top: int, height: int) -> None:
        model, colours = self.sheet_model, theme.colours
        rows = model.rows(self.places_in_sight())
        located = list(zip(map(model.order.table.locate, rows.tolist()), model.outcomes.of(rows), strict=True))
        painter.setFont(theme.font())
        metrics = painter.fontMetrics()
        for position in self.columns_in_sight():
            column, ink = model.column_id(position), QColor(colours.text if model.role(position) else colours.muted)
            box = QRect(self.columnViewportPosition(position), top, self.columnWidth(position), height - 1)
            painter.setPen(ink)
            for (block, place), outcome in located:
                text = block.cells[column].text(place)
                if column in outcome.unreadable:
                    painting.draw_unreadable(painter, metrics, box, text)
                    painter.setPen(ink)
                elif text:
                    painting.draw_text(painter, metrics, box, text)
                box.translate(0, height)

    def _box(self, place: int, position: int) -> QRect:
        left, top = self.columnViewportPosition(position), self.rowViewportPosition(place)
        return QRect(left, top, self.columnWidth(position), self.verticalHeader().defaultSectionSize())

    def _repaint(self) -> None:
        for part in (self, self.header, self.verticalHeader()):
            part.viewport().update()
        self.sight_changed.emit()

    def _draft(self, text: str) -> None:
        self.sheet_model.document.set_draft(None if self._typing is None else partial(self._typing, text))

    def _drop_draft(self) -> None:
        self._typing = None
        self._draft("")


def _typed(opened_on: Table, row: int, column: ColumnId, text: str, study: AnyStudy) -> AnyStudy:
    """Rows may have come or gone while the editor was open."""
    table = study.table
    row = table.length if row == opened_on.length else int(followed(np.array([row]), opened_on, table)[0])
    return typed(study, row, column, text) if row != GONE and column in table.names else study
