"""The mouse and the keyboard on a plot of points: pointing, selecting, zooming, and editing the rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from core.regression import edits
from core.regression.drawing import Window
from core.regression.line import Line
from core.table import Rows
from desktop_app.document import Document
from desktop_app.links import MOST_LINKED_ROWS, Links
from desktop_app.regression.line_chart import LineChart
from desktop_app.regression.points_chart import Place, PointsChart
from desktop_app.theme import theme

_REACH = 10  # Pixels.
_NUDGE = 6
_ZOOM = 1.25
_KEY = Qt.Key
_ARROWS = {_KEY.Key_Left: (-1, 0), _KEY.Key_Right: (1, 0), _KEY.Key_Down: (0, -1), _KEY.Key_Up: (0, 1)}


@dataclass(eq=False)
class _Press:
    """One press of the button, which is also one undo step."""

    position: QPointF
    place: Place
    window: Window
    drag: Callable[["_Press", float, float], object]  # With how far the mouse has come, in the units of the data.
    click: Callable[[], object] | None = None
    dragging: bool = False


class Touch(QObject):
    """Points can be moved and added only on a LineChart: a residual is not a value to type."""

    view_changed = Signal()

    def __init__(self, chart: PointsChart, document: Document, links: Links) -> None:
        super().__init__(chart)
        self._chart, self._document, self._links = chart, document, links
        self._press: _Press | None = None
        self._just_added = False
        chart.selection, chart.more_actions = links.selection, self._fill_menu
        chart.installEventFilter(self)
        chart.viewport().installEventFilter(self)
        links.selection_changed.connect(self._follow_selection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return event.type() == QEvent.Type.KeyPress and self._chart.picture is not None and self._key(event)
        if isinstance(event, QMouseEvent) and self._chart.picture is not None:
            self._mouse(event)
            return True
        if isinstance(event, QWheelEvent) and not event.modifiers() and self._chart.picture is not None:
            if self._press is None:
                self._zoom(_ZOOM ** (-event.angleDelta().y() / 120), self._chart.place_of(event.position()))
            return True
        if event.type() == QEvent.Type.Leave:
            self._name(None)
        return False

    def show_all(self) -> None:
        self.set_view(None)

    @property
    def _is_ready(self) -> bool:
        """Whether the points on screen are the table's rows as they now stand."""
        picture = self._chart.picture
        return self._document.is_current and picture is not None and picture.plane.sample is self._chart.sample

    def _mouse(self, event: QMouseEvent) -> None:
        kind, position = event.type(), event.position()
        if kind == QEvent.Type.MouseMove:
            self._move(position)
        elif event.button() == Qt.MouseButton.RightButton and kind == QEvent.Type.MouseButtonPress:
            row = self._row_at(position)
            if row is not None and row not in self._links.selection:
                self._select(row)
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif kind == QEvent.Type.MouseButtonRelease:
            self._release()
        elif kind == QEvent.Type.MouseButtonDblClick and self._row_at(position) is not None:
            if not self._just_added:
                self._swap()
        else:
            self._just_added, self._press = False, self._begin(position)

    def _begin(self, position: QPointF) -> _Press | None:
        chart, row = self._chart, self._row_at(position)
        place, window = chart.place_of(position), chart.view
        if not window.holds(*place):
            return None
        begin = partial(_Press, position, place, window)
        if (turn := self._grip_at(place, handles_only=row is not None)) is not None:
            return begin(turn)
        if row is not None:
            self._select(row)
            return begin(partial(self._carry, row, self._place_of(row))) if self._can_move else None
        add = partial(self._add, place) if self._can_add else partial(self._select, None)
        return begin(lambda _, x, y: self.set_view(window.shifted(-x, -y)), add)

    def _move(self, position: QPointF) -> None:
        chart, press = self._chart, self._press
        if press is None:
            row = self._row_at(position)
            self._name(row)
            grips = self._grip_at(chart.place_of(position), handles_only=False) is not None
            idle = Qt.CursorShape.CrossCursor if self._can_add else Qt.CursorShape.ArrowCursor
            chart.viewport().setCursor(Qt.CursorShape.PointingHandCursor if grips or row is not None else idle)
            return
        way = position - press.position
        if press.dragging or way.manhattanLength() >= (QApplication.startDragDistance() if press.click else 3):
            press.dragging, chart.held = True, press.click is None
            # Measured in the data, not in pixels: the plot may have moved or shrunk to make room for a finding.
            x, y = press.window.at(*chart.shares_at(position))
            press.drag(press, x - press.place[0], y - press.place[1])

    def _release(self) -> None:
        press, self._press, self._chart.held = self._press, None, False
        if press is not None and press.dragging:
            self._chart.refresh()
        elif press is not None and press.click is not None:
            press.click()

    def _key(self, event: QKeyEvent) -> bool:
        key, chart = _KEY(event.key()), self._chart
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        if key in _ARROWS:
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            (self._nudge if shifted else self._step)(*_ARROWS[key])
            return True
        centre = chart.view.at(0.5, 0.5)
        acts: dict[Qt.Key, Callable[[], object]] = {
            _KEY.Key_Delete: self._delete,
            _KEY.Key_Backspace: self._delete,
            _KEY.Key_T: self._swap,
            _KEY.Key_A: partial(self._add, centre),
            _KEY.Key_Escape: partial(self._select, None),
            _KEY.Key_Plus: partial(self._zoom, 1 / _ZOOM, centre),
            _KEY.Key_Equal: partial(self._zoom, 1 / _ZOOM, centre),
            _KEY.Key_Minus: partial(self._zoom, _ZOOM, centre),
            _KEY.Key_0: self.show_all,
        }
        if key in acts:
            acts[key]()
        return key in acts

    def _fill_menu(self, menu: QMenu) -> None:
        rows = self._chosen_rows()
        if len(rows):
            what = f"row {rows[0] + 1:,}" if len(rows) == 1 else f"{len(rows):,} rows"
            if self._chart.sample.fitted:
                side = "fit" if self._chart.sample.is_tested(rows).all() else "test"
                menu.addAction(f"Move {what} to the {side} rows\tT", self._swap)
            menu.addAction(f"Delete {what}\tDel", self._delete)
        if self._chart.own_window is not None:
            menu.addAction("Show all points\t0", self.show_all)
        menu.addSeparator()

    @property
    def _can_move(self) -> bool:
        return isinstance(self._chart, LineChart) and self._is_ready

    @property
    def _can_add(self) -> bool:
        return self._can_move and self._chart.sample.fitted

    def _row_at(self, position: QPointF) -> int | None:
        chart, picture = self._chart, self._chart.picture
        if picture is None:
            return None
        # The rows that are drawn as points come first: a density cell stands for any one of its rows.
        for marks in (picture.cloud.markers, picture.cloud.handles):
            index = marks.nearest(*chart.place_of(position), chart.pixel, theme.px(_REACH))
            if index is not None:
                return int(marks.rows[index])
        return None

    def _place_of(self, row: int) -> Place:
        marks = self._chart.shown.plane(residual=False).marks(np.array([row]))
        return (float(marks.x[0]), float(marks.y[0])) if len(marks.rows) else self._chart.view.at(0.5, 0.5)

    def _grip_at(self, place: Place, handles_only: bool) -> Callable[[_Press, float, float], object] | None:
        """A handle turns My line about the other handle; anywhere else on it, the whole line moves."""
        chart = self._chart
        if not isinstance(chart, LineChart) or chart.shown.mine is None:
            return None
        line, (across, up), handles = chart.shown.mine.predictor.line, chart.pixel, chart.handles()
        for (x, y), (pivot, _) in zip(handles, reversed(handles), strict=True):
            if math.hypot((place[0] - x) / across, (place[1] - y) / up) <= theme.px(_REACH):
                return partial(self._turn, (pivot, line.at(pivot)), (x, y))
        distance = abs(place[1] - line.at(place[0])) / math.hypot(up, line.slope * across)
        return partial(self._slide, line) if distance <= theme.px(_REACH) / 2 and not handles_only else None

    def _turn(self, pivot: Place, handle: Place, press: _Press, _: float, y: float) -> None:
        self._draw_mine(Line.through(pivot, (handle[0], handle[1] + y)), press)

    def _slide(self, line: Line, press: _Press, x: float, y: float) -> None:
        self._draw_mine(Line(line.slope, line.x + x, line.y + y), press)

    def _draw_mine(self, line: Line, press: _Press) -> None:
        self._document.edit("Move my line", partial(edits.draw_my_line, line=line), press)

    def _carry(self, row: int, start: Place, press: _Press | None, x: float, y: float) -> None:
        chart = self._chart
        index, to = chart.shown.plane(residual=False).predictor.input, (start[0] + x, start[1] + y)
        chart.named_row = row
        move = partial(edits.move_point, sample=chart.sample, row=row, index=index, to=to, pixel=chart.pixel)
        self._document.edit("Move point", move, press)

    def _nudge(self, across: int, up: int) -> None:
        rows, (width, height) = self._chosen_rows(), self._chart.pixel
        if len(rows) == 1 and self._can_move:
            sample = self._chart.sample
            # A date moves by a whole day, however wide that is on screen.
            step = max(_NUDGE * width, edits.finest_step(sample, sample.inputs[0], width))
            self._carry(int(rows[0]), self._place_of(int(rows[0])), None, across * step, up * _NUDGE * height)

    def _step(self, across: int, up: int) -> None:
        picture, rows = self._chart.picture, self._links.selection
        if picture is not None and len(picture.cloud.markers.rows):
            row = picture.cloud.markers.after(int(rows[0]) if len(rows) else None, across or -up)
            self._select(row)
            self._name(row)

    def _add(self, place: Place) -> None:
        if self._can_add:
            sample, row = self._chart.sample, edits.row_for_new_point(self._document.study, self._chart.sample)
            add = partial(edits.add_point, sample=sample, at=place, pixel=self._chart.pixel)
            self._just_added = self._document.edit("Add point", add)
            self._select(row)

    def _delete(self) -> None:
        if len(rows := self._chosen_rows()):
            self._select(None)
            self._document.edit("Delete points", partial(edits.delete_points, rows=rows))

    def _swap(self) -> None:
        if len(rows := self._chosen_rows()) and self._chart.sample.fitted:
            self._document.edit("Move between fit and test", partial(edits.swap_sets, rows=rows))

    def _chosen_rows(self) -> Rows:
        """The selected points. None if the selection may be only the start of a longer one."""
        rows = self._links.selection
        if len(rows) >= MOST_LINKED_ROWS or not self._is_ready:
            return rows[:0]
        return self._chart.shown.plane(residual=False).marks(rows).rows

    def _select(self, row: int | None) -> None:
        self._links.select(np.array([] if row is None else [row], np.int64), self)

    def _follow_selection(self) -> None:
        chart = self._chart
        chart.selection = self._links.selection
        if chart.named_row not in chart.selection:
            chart.named_row = None
        chart.refresh()

    def _name(self, row: int | None) -> None:
        if row != self._chart.named_row:
            self._chart.named_row = row
            self._chart.draw_focus()

    def _zoom(self, factor: float, about: Place) -> None:
        self.set_view(self._chart.view.zoomed(factor, *about))

    def set_view(self, window: Window | None) -> None:
        self._chart.set_view(window)
        self.view_changed.emit()
