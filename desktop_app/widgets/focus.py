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
    parts = [each for each in widget.children() if isinstance(each, QWidget) and _is_in_sight(each)]
    if isinstance(widget, QSplitter):
        parts.sort(key=widget.indexOf)
    elif (layout := widget.layout()) is not None:
        parts = list(dict.fromkeys((*_held(layout, parts), *parts)))
    for part in parts:
        yield from _in_reading_order(part)
    yield widget


def _is_in_sight(widget: QWidget) -> bool:
    return widget.isVisible() and not widget.isWindow() and not widget.size().isEmpty()


def _held(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Never by `itemAt`: PySide keeps an item's wrapper after Qt has freed the item, and later crashes on it."""
    parts: list[QWidget | QLayout] = [*widgets, *(each for each in layout.children() if isinstance(each, QLayout))]
    places = {layout.indexOf(part): part for part in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _held(part, widgets) if isinstance(part, QLayout) else [part]
