"""The field that opens over a cell or a column's name."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.limits import MAX_CELL_BYTES
from desktop_app.sheet.painting import text_width
from desktop_app.theme import TEXT_SIZE, theme

Key = Qt.Key

_ENDING = (Key.Key_Return, Key.Key_Enter, Key.Key_Tab, Key.Key_Backtab, Key.Key_Up, Key.Key_Down)
_SIDEWAYS = (Key.Key_Left, Key.Key_Right)


class Editor(QLineEdit):
    """Offers the rest of a known label in grey. Only Right takes the offer: Enter keeps exactly what was typed."""

    ended_by = Signal(object)  # The text is stored, and this key should now move the cursor.
    closed = Signal()

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._store: Callable[[str], object] | None = None
        self._labels: Sequence[str] = ()
        self._overwrites = self._moves = False
        self.setMaxLength(MAX_CELL_BYTES // 4)
        self.hide()
        self.textEdited.connect(self._grow)

    @property
    def offer(self) -> str | None:
        """The first known label that starts with the text, unless the text is one already."""
        text = self.text().casefold()
        if not text or self.cursorPosition() < len(text) or self.hasSelectedText() or not self.isModified():
            return None
        fitting = [label for label in self._labels if label.casefold().startswith(text)]
        return None if text in map(str.casefold, fitting) else next(iter(fitting), None)

    def open(
        self,
        box: QRect,
        text: str | None,
        store: Callable[[str], object],
        labels: Sequence[str] = (),
        moves: bool = True,
    ) -> None:
        """With no text, what is typed overwrites the cell, and Left and Right leave it as in a spreadsheet."""
        self.commit()
        self._store, self._labels, self._overwrites, self._moves = store, labels, text is None, moves
        self.setText(text or "")
        self.setGeometry(box)
        self._grow()
        self.show()
        self.raise_()
        self.setFocus()

    def commit(self) -> None:
        self._close(self._store if self.isModified() or self._overwrites else None)

    def cancel(self) -> None:
        self._close(None)

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent, and Escape may be a shortcut of the window.
        if isinstance(event, QKeyEvent):
            if event.type() is QEvent.Type.KeyPress and self._take(event):
                return True
            if event.type() is QEvent.Type.ShortcutOverride and event.key() == Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        event.accept()  # A key that does nothing here must not go on to clear or move the cell underneath.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.commit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if offer := self.offer:
            with QPainter(self) as painter:
                painter.setPen(QColor(theme.colours.muted))
                box = self.rect().adjusted(self.cursorRect().center().x() + 1, 0, -2, 0)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, f"{offer[len(self.text()) :]} →")

    def _close(self, store: Callable[[str], object] | None) -> None:
        if self._store is not None:
            self._store = None
            if self.window().focusWidget() is self:
                self._view.setFocus()
            self.hide()
            if store is not None:
                store(self.text())
            self.closed.emit()

    def _grow(self) -> None:
        """Over the cells to the right, as far as the text and the offer need."""
        needed = text_width(f"{self.offer} →" if self.offer else self.text(), TEXT_SIZE) + theme.px(14)
        self.resize(max(self.width(), min(needed, self._view.width() - self.x())), self.height())

    def _take(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key == Key.Key_Escape:
            self.cancel()
        elif key == Key.Key_F2:
            self.setModified(self.isModified() or self._overwrites)
            self._overwrites = False
        elif key == Key.Key_Right and (offer := self.offer):
            self.selectAll()
            self.insert(offer)
        elif key in _ENDING or (key in _SIDEWAYS and self._overwrites):
            self.commit()
            if self._moves:
                self.ended_by.emit(event)
        else:
            return False
        return True
