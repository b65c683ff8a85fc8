"""What each key does in the grid."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from core.editing.order import Area
from desktop_app.widgets.focus import move_focus

if TYPE_CHECKING:
    from desktop_app.sheet.view import SheetView

Key = Qt.Key
Modifier = Qt.KeyboardModifier

_FAR = 2**40
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}


class Keys(QObject):
    def __init__(self, view: "SheetView") -> None:
        super().__init__(view)
        self._view = view
        self._commands: list[tuple[QKeySequence, Callable[[], object]]] = []
        # Where a run of Tabs began and where it has got to. Enter goes back under its start, to type the next row.
        self._tabbed: tuple[int, tuple[int, int]] | None = None
        self.bind("F2", lambda: view.open_editor(overwrite=False))
        self.bind("Ctrl+Space", lambda: self._select_whole(rows=False))
        self.bind("Shift+Space", lambda: self._select_whole(rows=True))
        self.bind("Alt+Down", lambda: view.header.menu_wanted.emit(view.cursor_at[1]))

    def bind(self, keys: str | QKeySequence.StandardKey, act: Callable[[], object]) -> None:
        sequences = [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
        self._commands += [(sequence, act) for sequence in sequences]

    def claims(self, event: QKeyEvent) -> bool:
        """Whether the key is the grid's even if the window has the same shortcut."""
        return self._command(event) is not None or _is_typing(event)

    def press(self, event: QKeyEvent) -> bool:
        """False for a key that means nothing here."""
        view, key, shift = self._view, event.key(), bool(event.modifiers() & Modifier.ShiftModifier)
        if not view.sheet_model.columnCount():
            return False
        if command := self._command(event):
            command()
        elif key in (Key.Key_Tab, Key.Key_Backtab):
            # On macOS the key marked Control is Qt's Meta.
            leaves = event.modifiers() & (Modifier.ControlModifier | Modifier.MetaModifier)
            (self._leave if leaves else self._tab)(key == Key.Key_Tab and not shift)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._enter(-1 if shift else 1)
        elif step := self._step(event):
            self._move(*step, extend=shift)
        elif _is_typing(event):
            view.open_editor(overwrite=True)
            QApplication.sendEvent(view.editor, event)
        else:
            return False
        return True

    def _command(self, event: QKeyEvent) -> Callable[[], object] | None:
        pressed = QKeySequence(event.key() | (event.modifiers() & ~Modifier.KeypadModifier).value)
        return next((act for keys, act in self._commands if keys == pressed), None)

    def _step(self, event: QKeyEvent) -> tuple[int, int] | None:
        key, control = event.key(), bool(event.modifiers() & Modifier.ControlModifier)
        if key in _ARROWS:
            down, across = _ARROWS[key]
            return (down * _FAR, across * _FAR) if control else (down, across)
        if key in (Key.Key_Home, Key.Key_End):
            far = _FAR if key == Key.Key_End else -_FAR
            return far * control, far
        if key in (Key.Key_PageUp, Key.Key_PageDown):
            return max(1, self._view.verticalScrollBar().pageStep()) * (1 if key == Key.Key_PageDown else -1), 0
        return None

    def _move(self, down: int, across: int, extend: bool) -> None:
        view, model = self._view, self._view.sheet_model
        start = view.cursor_at
        area = next((a for a in view.areas() if start[0] in a.places and start[1] in a.columns), Area.cell(*start))
        # The cursor stays where the selection began, and its far corner moves.
        place, position = (_far_end(area.places, start[0]), _far_end(area.columns, start[1])) if extend else start
        last = max(place, model.order.length - 1) if abs(down) == _FAR else model.order.length
        place, position = max(0, min(place + down, last)), max(0, min(position + across, model.columnCount() - 1))
        if extend:
            selection = QItemSelection(model.index(*start), model.index(place, position))
            view.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            view.scrollTo(model.index(place, position))
        else:
            view.go_to(place, position)

    def _tab(self, forward: bool) -> None:
        view, model = self._view, self._view.sheet_model
        place, position = view.cursor_at
        first = self._start_of_run()
        cell = place * model.columnCount() + position + (1 if forward else -1)
        if 0 <= cell < model.rowCount() * model.columnCount():
            view.go_to(*divmod(cell, model.columnCount()))
            self._tabbed = (first, view.cursor_at) if view.cursor_at[0] == place else None
        else:
            self._leave(forward)

    def _enter(self, down: int) -> None:
        self._view.go_to(self._view.cursor_at[0] + down, self._start_of_run())
        self._tabbed = None

    def _start_of_run(self) -> int:
        cursor = self._view.cursor_at
        return self._tabbed[0] if self._tabbed and self._tabbed[1] == cursor else cursor[1]

    def _leave(self, forward: bool) -> None:
        move_focus(self._view.window(), forward)

    def _select_whole(self, rows: bool) -> None:
        model, areas = self._view.sheet_model, self._view.areas()
        if rows:
            self._view.select([Area(area.places, range(model.columnCount())) for area in areas], scroll=False)
        else:
            self._view.select([Area(range(model.rowCount()), area.columns) for area in areas], scroll=False)


def _far_end(span: range, start: int) -> int:
    return span[-1] if span[0] == start else span[0]


def _is_typing(event: QKeyEvent) -> bool:
    held = event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier)
    # Windows reports AltGr as Ctrl+Alt, and macOS types with Option.
    is_plain = not held or not event.text().isascii() or held == Modifier.ControlModifier | Modifier.AltModifier
    return bool(event.text()) and event.text().isprintable() and is_plain
