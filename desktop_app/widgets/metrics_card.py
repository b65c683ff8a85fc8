"""Every model's metrics beside the baseline's, each with its interval drawn under it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from core.metric import Metric, Value
from core.report.tables import footnotes, shown
from core.result import Result
from desktop_app.theme import TEXT_SIZE, theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import STRETCH, Card, row
from desktop_app.widgets.result_table import Index, ResultTableView
from desktop_app.widgets.text import Text, as_tooltip

_NUMBER_SIZE = 17
_BAR_ROOM = 10
_TIGHT_ROW = 22
_NARROW_SIZE = 11
_SHORTEST_TITLE = 80


class MetricsCard(Card):
    """Shows the headline metrics, and the rest after one click."""

    metric_chosen = Signal(str)  # Its key.
    model_chosen = Signal(int)

    def __init__(self, title: str = "Metrics") -> None:
        super().__init__(title)
        self.subtitle = Text(look="small")
        self.head.addWidget(self.subtitle, 1)
        self.view = _MetricsView()
        self.view.selectionModel().currentChanged.connect(self._choose)
        self.footnote = Text(look="small", wrap=True)
        self.more = button("More metrics ▾", self._toggle_more, "link")
        self.body.setSpacing(2)
        self.body.addWidget(self.view, 1)
        self.body.addWidget(self.footnote)
        self.foot = row(self.more, STRETCH)
        self.body.addLayout(self.foot)
        self._result: Result | None = None
        self._only: tuple[str, ...] | None = None
        self.expanded = False

    def show_result(self, result: Result, chosen: str | None = None, only: tuple[str, ...] | None = None) -> None:
        """Marks the `chosen` metric. With `only`, those metrics alone are on show, for a class to guess the rest."""
        self._result, self._only = result, only
        full = result.metrics_table()
        kept = [
            (metric, cells)
            for metric, cells in zip(result.metrics, full.rows, strict=True)
            if (metric.key in only if only is not None else metric.headline or self.expanded)
        ]
        table = replace(full, rows=[cells for _, cells in kept])
        self.view.metrics, self.view.chosen = [metric for metric, _ in kept], chosen
        self.view.has_intervals = any(_interval(cell) for cells in table.rows for cell in cells)
        self.view.show_table(table)
        self.view.updateGeometry()
        self._fit_subtitle()
        notes = footnotes(table)
        self.footnote.setText(" ".join(notes[:1]) + (" Point at a value for its reason." if len(notes) > 1 else ""))
        self.footnote.setToolTip(as_tooltip("\n".join(notes)))
        self.footnote.setVisible(bool(notes))
        self.more.setVisible(only is None)

    def fit_height(self, height: int) -> None:
        """Where this leaves too little room for every row, the rows go small and the link moves up to the title."""
        tight = height < theme.px(100 + (26 + _BAR_ROOM) * len(self.view.metrics))
        if tight != self.view.tight:
            self.view.tight = tight
            (self.foot if tight else self.head).removeWidget(self.more)
            (self.head if tight else self.foot).insertWidget(-tight, self.more)
            self.footnote.setWordWrap(not tight)
            self.view.fit()
            self.view.updateGeometry()
            self._fit_subtitle()

    def scroll_to_model(self, model: int) -> None:
        top = self.view.verticalScrollBar().value()
        self.view.scrollTo(self.view.model().index(0, model + 2))
        self.view.verticalScrollBar().setValue(top)

    def _fit_subtitle(self) -> None:
        subtitle = "95% intervals" if self.view.tight else "with 95% intervals"
        self.subtitle.setText(subtitle if self.view.has_intervals else "")

    def _toggle_more(self) -> None:
        self.expanded = not self.expanded
        self.more.setText("Fewer metrics ▴" if self.expanded else "More metrics ▾")
        if self._result is not None:
            self.show_result(self._result, self.view.chosen, self._only)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.view.chosen = self.view.metrics[index.row()].key
            self.view.viewport().update()
            self.metric_chosen.emit(self.view.chosen)
            if index.column() > 1:
                self.model_chosen.emit(index.column() - 2)


class _MetricsView(ResultTableView):
    def __init__(self) -> None:
        self.metrics: list[Metric[Any]] = []
        self.chosen: str | None = None
        self.has_intervals = self.tight = self.narrow = False
        self._header_style = ""
        super().__init__("Metrics")
        self.setItemDelegate(_MetricPainter(self))
        self.setSelectionMode(ResultTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(ResultTableView.ScrollMode.ScrollPerItem)
        self.setVerticalScrollMode(ResultTableView.ScrollMode.ScrollPerPixel)

    def column_widths(self) -> list[int]:
        return self._widths(self.narrow)

    def fit(self) -> None:
        """Short of width, the text goes small. If the models must still scroll, the row header keeps the names."""
        height = self.horizontalHeader().sizeHint().height() + len(self.metrics) * self._lowest_row()
        room = self.width() - 10 * (height + 2 > self.height())  # Less a scroll bar.
        narrow = sum(self._widths(False)) > room
        size = f"font-size: {theme.px(_NARROW_SIZE)}px;" * narrow
        padding = "::section { padding-left: 3px; padding-right: 3px }" * narrow
        style = f"QHeaderView, QHeaderView::section {{ font-weight: 600; {size} }} {padding}"
        if (narrow, style) != (self.narrow, self._header_style):
            self.narrow, self._header_style = narrow, style
            for header in (self.horizontalHeader(), self.verticalHeader()):
                header.setStyleSheet(style)
        scrolls = narrow and sum(self.column_widths()) > room
        self.verticalHeader().setVisible(scrolls)
        self.setColumnHidden(0, scrolls)
        super().fit()
        if not scrolls:
            self.horizontalScrollBar().setValue(0)

    def number_font(self, bold: bool) -> QFont:
        return theme.font(self._number_size(self.narrow), bold)

    def _number_size(self, narrow: bool) -> int:
        return _NARROW_SIZE + 1 if narrow else TEXT_SIZE if self.tight else _NUMBER_SIZE

    def _widths(self, narrow: bool) -> list[int]:
        names = QFontMetrics(theme.font(_NARROW_SIZE if narrow else TEXT_SIZE, bold=True))
        numbers = QFontMetrics(theme.font(self._number_size(narrow), bold=True))
        titles, margin = (*self.table.header[:1], *(each.name for each in self.metrics)), theme.px(5 if narrow else 14)
        widths = [max(map(names.horizontalAdvance, titles), default=0) + margin + 2]
        # Long names are shortened to share the room, before any model has to scroll out of sight.
        share = (self.width() - theme.px(10) - widths[0]) // max(1, len(self.table.header) - 1) - margin - 2
        longest_title = min(max(share, theme.px(_SHORTEST_TITLE)), theme.px(140)) if narrow else theme.px(140)
        for at, title in enumerate(self.table.header[1:], 1):
            longest = max((shown(cells[at], theme.decimals) for cells in self.table.rows), key=len, default="")
            heading = min(names.horizontalAdvance(title), longest_title) + 2
            widths.append(max(numbers.horizontalAdvance(longest), heading) + margin)
        return widths

    def bar_width(self) -> int:
        """The same in every column, so that the intervals can be compared."""
        margin = theme.px(10 if self.narrow else 18)
        return min(*(self.columnWidth(at) - margin for at in range(1, len(self.table.header))), theme.px(110))

    def row_height(self) -> int:
        room = (self.viewport().height() - 2) // max(1, len(self.metrics))
        return min(max(room, self._lowest_row()), theme.px(64))

    def sizeHint(self) -> QSize:
        height = self.horizontalHeader().sizeHint().height() + len(self.metrics) * (self._lowest_row() + theme.px(8))
        return QSize(sum(self._widths(False)) + theme.px(10), height)

    def minimumSizeHint(self) -> QSize:
        height = self.horizontalHeader().sizeHint().height() + min(len(self.metrics), 2) * self._lowest_row() + 2
        return QSize(theme.px(180), height)

    def _lowest_row(self) -> int:
        return theme.px(_TIGHT_ROW if self.tight else 26 + _BAR_ROOM * self.has_intervals)


class _MetricPainter(QStyledItemDelegate):
    def __init__(self, view: _MetricsView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, box = self._view, theme.colours, option.rect
        metric, cells = view.metrics[index.row()], view.table.rows[index.row()]
        chosen = metric.key == view.chosen
        painter.save()
        if chosen:
            painter.fillRect(box, QColor(colours.selected))
        painter.setPen(QColor(colours.accent if chosen and view.hasFocus() else colours.border))
        if chosen or index.row() < len(view.metrics) - 1:
            painter.drawLine(box.bottomLeft(), box.bottomRight())
        cell = cells[index.column()]
        painter.setPen(QColor(colours.muted if index.column() == 1 else colours.text))
        if isinstance(cell, str):
            painter.setFont(theme.font(_NARROW_SIZE if view.narrow else TEXT_SIZE, bold=chosen))
            painter.drawText(
                box.adjusted(theme.px(2 if view.narrow else 6), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, cell
            )
        else:
            values = [each for each in cells if isinstance(each, Value)]
            painter.setFont(view.number_font(bold=_is_best(cell, values, metric)))
            above_bar = box.adjusted(0, 0, 0, -theme.px(7 if view.tight else _BAR_ROOM + 2) * view.has_intervals)
            painter.drawText(above_bar, Qt.AlignmentFlag.AlignCenter, shown(cell, theme.decimals))
            if isinstance(cell, Value):
                colour = colours.muted if index.column() == 1 else colours.accent
                track = QRectF(0, 0, view.bar_width(), theme.zoom * (2 if view.tight else 3))
                track.moveCenter(QRectF(box).center() + QPointF(0, theme.px(6.5 if view.tight else 10)))
                _paint_interval(painter, track, cell, _scale(metric, values), colour)
        painter.restore()


def _interval(cell: object) -> tuple[float, float] | None:
    return (cell.low, cell.high) if isinstance(cell, Value) and cell.low is not None and cell.high is not None else None


def _is_best(cell: object, values: list[Value], metric: Metric[Any]) -> bool:
    merits = {id(each): metric.better.merit(each.value) for each in values if each.value is not None}
    return id(cell) in merits and min(merits.values()) < merits[id(cell)] == max(merits.values())


def _scale(metric: Metric[Any], values: list[Value]) -> tuple[float, float]:
    """The metric's own range or, where that has no end, the span of the row's intervals."""
    ends = [end for value in values for end in _interval(value) or ()] or [0.0]
    lowest, highest = metric.range
    return min(ends) if lowest is None else lowest, max(ends) if highest is None else highest


def _paint_interval(painter: QPainter, track: QRectF, value: Value, scale: tuple[float, float], colour: str) -> None:
    interval = _interval(value)
    if interval is None or value.value is None or scale[1] <= scale[0]:
        return
    left, width, level, thickness = track.left(), track.width(), track.center().y(), track.height()

    def at(number: float) -> QPointF:
        return QPointF(left + width * min(max((number - scale[0]) / (scale[1] - scale[0]), 0), 1), level)

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for ink, (low, high) in ((theme.colours.border, scale), (colour, interval)):
        painter.setPen(QPen(QColor(ink), thickness, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(at(low), at(high))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at(value.value), 0.8 * thickness, 0.8 * thickness)
