"""A chart with one handle, which follows the pointer or the arrow keys."""

from collections.abc import Hashable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: -10, Qt.Key.Key_PageUp: 10}


class Dragged:
    """Put before a chart among the bases. A press anywhere takes the handle, so nobody has to aim at a thin line."""

    is_dragging = False
    _gesture: Hashable = None

    def drag_to(self, point: QPointF, gesture: Hashable) -> None:
        """The point is in the widget's pixels. One drag keeps one gesture."""
        raise NotImplementedError

    def step(self, steps: int, gesture: Hashable) -> None:
        """Move the handle to the right, or for a negative number to the left."""
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.is_dragging, self._gesture = True, object()
            self.drag_to(event.position(), self._gesture)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_dragging:
            self.drag_to(event.position(), self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.is_dragging = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS:
            event.ignore()
            return
        if not event.isAutoRepeat():  # A key that is held down is one gesture, as a drag is.
            self._gesture = object()
        self.step(_STEPS[event.key()], self._gesture)
