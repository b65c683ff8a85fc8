"""Where Tab goes. Qt follows the order in which widgets were made, and many of ours are made when first needed."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSplitter, QWidget


def move_focus(window: QWidget, forward: bool) -> bool:
    """To the next control in reading order, which is the order of the layouts."""
    widgets = list(_in_reading_order(window))[:: 1 if forward else -1]
    focus = window.focusWidget()
    start = widgets.index(focus) + 1 if focus in widgets else 0
    for widget in widgets[start:] + widgets[:start]:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled() and widget.focusProxy() is None:
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """A widget comes after its own parts, as a table does after its header."""
    laid_out = map(widget.widget, range(widget.count())) if isinstance(widget, QSplitter) else _held(widget.layout())
    for part in dict.fromkeys((*laid_out, *widget.children())):
        if isinstance(part, QWidget) and part.isVisible() and not part.isWindow() and not part.size().isEmpty():
            yield from _in_reading_order(part)
    yield widget


def _held(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if (widget := item.widget()) is not None:
            yield widget
        else:
            yield from _held(item.layout())
