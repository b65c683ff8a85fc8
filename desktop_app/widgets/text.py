"""Text that stays text. Qt reads <b> as markup in labels and tooltips, and & as a shortcut on buttons."""

import html
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from core.wording import clipped

Look = Literal["body", "verdict", "formula", "heading", "title", "muted", "small", "warning"]


class Text(QLabel):
    """A plain label that wraps or, on one line, ends in … when it is short of room."""

    def __init__(self, text: str = "", look: Look = "body", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setWordWrap(wrap)
        self.setText(text)
        self._full_text = ""

    def say(self, text: str) -> None:
        """Set the text, and take no room while it is empty."""
        self.setText(text)
        self.setVisible(bool(text))

    def set_look(self, look: Look) -> None:
        restyle(self, "look", look)

    def minimumSizeHint(self) -> QSize:
        # A user's label can be any length, and must never push the window wider than the screen.
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), 40), hint.height())

    @property
    def is_shortened(self) -> bool:
        return not self.wordWrap() and self.sizeHint().width() > self.width()

    def enterEvent(self, event: QEnterEvent) -> None:
        """Pointing at shortened text shows all of it, unless it has a tooltip of its own."""
        if self.toolTip() in ("", self._full_text):
            self._full_text = as_tooltip(self.text()) if self.is_shortened else ""
            self.setToolTip(self._full_text)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.is_shortened:
            super().paintEvent(event)
            return
        shortened = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        QPainter(self).drawText(self.rect(), self.alignment(), shortened)


def as_tooltip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def as_caption(text: str, longest: int = 60) -> str:
    """For a button, a tab or a menu item."""
    return clipped(text, longest).replace("&", "&&")


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader speak this now."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
