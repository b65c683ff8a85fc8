"""Any table of results, which can be copied with its headers."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from core.metric import Value
from core.report.tables import as_cells, as_markdown, shown, text_columns
from core.result import ResultTable
from desktop_app.theme import theme
from desktop_app.widgets.controls import context_menu
from desktop_app.widgets.text import as_tooltip

Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_NO_PARENT = QModelIndex()


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView, with_intervals: bool) -> None:
        super().__init__(parent)
        self.table = ResultTable("", (), [])
        self._with_intervals = with_intervals
        self._worded: list[bool] = []

    def show_table(self, table: ResultTable) -> None:
        """While the shape stays the same, so do the selection and the scroll position."""
        reshaped = table.header != self.table.header or len(table.rows) != len(self.table.rows)
        if reshaped:
            self.beginResetModel()
        self.table, self._worded = table, text_columns(table)
        if reshaped:
            self.endResetModel()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.table.header)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.TextAlignmentRole:
            return self._alignment(index.column())
        if role not in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole, _ROLE.ToolTipRole):
            return None
        cell = self.table.rows[index.row()][index.column()]
        if role == _ROLE.DisplayRole:
            return shown(cell, theme.decimals, self._with_intervals)
        reason = cell.undefined if isinstance(cell, Value) else None
        text = "\n".join(filter(None, [shown(cell, max(theme.decimals, 4), with_interval=True), reason]))
        return as_tooltip(text) if role == _ROLE.ToolTipRole else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            is_named = role == _ROLE.DisplayRole and section < len(self.table.rows) and self._worded[0]
            return shown(self.table.rows[section][0]) if is_named else None
        if section >= len(self.table.header):
            return None
        if role == _ROLE.TextAlignmentRole:
            return self._alignment(section)
        if role == _ROLE.ToolTipRole:
            return as_tooltip(self.table.header[section])
        return self.table.header[section] if role == _ROLE.DisplayRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return _LEFT if self._worded[column] else Qt.AlignmentFlag.AlignCenter


class ResultTableView(QTableView):
    row_chosen = Signal(int)  # By a click, or by Enter or Space.

    def __init__(self, name: str, with_intervals: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = _Model(self, with_intervals)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        # Qt shortens a title by the header's own font, not the section's.
        header.setStyleSheet("QHeaderView { font-weight: 600 } ::section { padding-left: 3px; padding-right: 3px }")
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.clicked.connect(self._choose)
        theme.changed.connect(self.fit)

    @property
    def table(self) -> ResultTable:
        return self._model.table

    def show_table(self, table: ResultTable) -> None:
        self._model.show_table(table)
        self.fit()
        self.viewport().update()

    def fit(self) -> None:
        """Give each column the room its text needs, and share out what is left."""
        needed = self.column_widths()
        spare = max(0, self.maximumViewportSize().width() - theme.px(10) - sum(needed)) // max(1, len(needed))
        for at, width in enumerate(needed):
            self.setColumnWidth(at, width + spare)
        self.verticalHeader().setDefaultSectionSize(self.row_height())
        self.updateGeometries()  # Or a scroll bar that the old sizes needed would stay.

    def column_widths(self) -> list[int]:
        measure, bold = self.fontMetrics().horizontalAdvance, self.horizontalHeader().fontMetrics().horizontalAdvance
        sampled = range(min(len(self.table.rows), 1 + 200 // max(1, len(self.table.header))))
        widths = []
        for at, title in enumerate(self.table.header):
            texts = {self._model.data(self._model.index(row, at)) for row in sampled}
            widths.append(min(max([*map(measure, texts), bold(title) + 2]), theme.px(240)) + theme.px(8))
        return widths

    def row_height(self) -> int:
        return theme.px(24)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = context_menu(self)
        menu.addAction("Copy as spreadsheet cells", self.copy)
        menu.addAction("Copy as Markdown", self._copy_markdown)
        menu.popup(event.globalPos())

    def copy(self) -> None:
        QApplication.clipboard().setText(as_cells(self.table))

    def _copy_markdown(self) -> None:
        QApplication.clipboard().setText(as_markdown(self.table, theme.decimals))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(index.row())
