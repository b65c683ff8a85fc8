"""The table as Qt sees it: the shown rows, and an empty one after them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from core import wording
from core.editing import ranges
from core.editing.order import Order
from core.result import RowDetail
from core.study import Role
from core.table import ColumnId, Rows
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.sheet.outcomes import Outcomes
from desktop_app.theme import theme
from desktop_app.widgets.text import as_tooltip

Index = QModelIndex | QPersistentModelIndex
Data = Qt.ItemDataRole

NOT_USED = "Not used"

_ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_LONGEST_TIP = 1_000
_FITS = 12  # A cell with no more characters than this is not cut short.


class SheetModel(QAbstractTableModel):
    """Never resets: it grows or shrinks at its end and says that the cells changed, so the cursor keeps its place."""

    changed = Signal()

    def __init__(self, document: Document, links: Links, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.outcomes = Outcomes(document, links)
        self.order = Order(document.study.table)
        self.sorted_by: tuple[ColumnId | str, bool] | None = None  # A column or a detail's name, and if descending.
        self._shape = [self.order.length + 1, len(self.order.table.columns)]

    def show(self, order: Order) -> None:
        self.order = order
        self.outcomes.refresh()
        self._resize(
            0, order.length + 1, (self.beginInsertRows, self.endInsertRows), (self.beginRemoveRows, self.endRemoveRows)
        )
        self._resize(
            1,
            len(order.table.columns),
            (self.beginInsertColumns, self.endInsertColumns),
            (self.beginRemoveColumns, self.endRemoveColumns),
        )
        if self._shape[1]:
            self.dataChanged.emit(self.index(0, 0), self.index(self._shape[0] - 1, self._shape[1] - 1))
        self.changed.emit()

    def column_id(self, position: int) -> ColumnId:
        return self.order.table.columns[position].id

    def role(self, position: int) -> Role | None:
        return self.document.study.roles.get(self.column_id(position))

    def role_caption(self, position: int) -> str:
        return role.caption if (role := self.role(position)) else NOT_USED

    def name(self, key: ColumnId | str) -> str:
        return key if isinstance(key, str) else self.order.table.names[key]

    def is_descending(self, key: ColumnId | str) -> bool | None:
        """None unless the rows are sorted by this column or detail."""
        return self.sorted_by[1] if self.sorted_by and self.sorted_by[0] == key else None

    def rows(self, places: range) -> Rows:
        return self.order.rows(self.order.held(places))

    def text(self, place: int, position: int) -> str:
        order = self.order
        if place >= order.length or position >= len(order.table.columns):
            return ""
        return order.table.text(order.row(place), self.column_id(position))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._shape[0]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = Data.DisplayRole) -> str | None:
        """For tooltips and screen readers. The view paints a screenful at a time, without this."""
        place, position = index.row(), index.column()
        if role in (Data.DisplayRole, Data.EditRole, Data.AccessibleTextRole):
            return self.text(place, position)
        if place >= self.order.length or position >= len(self.order.table.columns):
            return None
        if role == Data.ToolTipRole:
            text = self.text(place, position)
            problem = self.outcomes.problem(self.order.row(place), self.column_id(position))
            return as_tooltip(problem or (text[:_LONGEST_TIP] if len(text) > _FITS else ""))
        return self.described(place) if role == Data.AccessibleDescriptionRole else None

    def setData(self, index: Index, value: Any, role: int = Data.EditRole) -> bool:
        row, column = self.order.row(index.row()), self.column_id(index.column())
        return self.document.edit("Typing", lambda study: ranges.typed(study, row, column, str(value)))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> str | None:
        if orientation is Qt.Orientation.Vertical:
            return str(self.order.row(section) + 1) if role == Data.DisplayRole else None
        if not 0 <= section < len(self.order.table.columns):
            return None
        name = self.order.table.columns[section].name
        if role == Data.ToolTipRole:
            return as_tooltip(name[:_LONGEST_TIP])
        if role == Data.AccessibleTextRole:
            return f"{name}, {self.role_caption(section)}"
        return name if role == Data.DisplayRole else None

    def described(self, place: int) -> str:
        """What stands beside a row, in words."""
        row = self.order.row(place)
        if reason := self.outcomes.reason(row):
            return f"Left out: {reason}."
        outcome = self.outcomes.of(np.array([row]))[0]
        pairs = zip(self.outcomes.details, outcome.values, strict=False)
        return ", ".join(f"{detail.name} {text}" for detail, value in pairs if (text := detail_text(detail, value)))

    def _resize(
        self, axis: int, count: int, *ways: tuple[Callable[[Index, int, int], None], Callable[[], None]]
    ) -> None:
        old = self._shape[axis]
        if count != old:
            begin, end = ways[count < old]
            begin(_ROOT, min(old, count), max(old, count) - 1)
            self._shape[axis] = count
            end()


def detail_text(detail: RowDetail, value: float) -> str:
    if math.isnan(value):
        return ""
    if detail.labels:
        return detail.labels[int(value)]
    return "+" * (value > 0) + wording.number(value, theme.decimals)
