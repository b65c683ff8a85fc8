"""The small pieces that the Learn pages share."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import STRETCH, column, holding, row
from desktop_app.widgets.text import Look, Text


class Paragraph(Text):
    """Wrapped text that takes no room while it is empty."""

    def __init__(self, text: str = "", look: Look = "body") -> None:
        super().__init__(text, look, wrap=True)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        if not text:
            self.hide()


def marked(widget: Text, part: str) -> Text:
    """Give a label one of the Learn tab's own looks in the style sheet."""
    widget.setObjectName(part)
    return widget


def heading(title: str, lead: str) -> QLayout:
    lines = column(Text(title, "formula"), Paragraph(lead, "muted"), spacing=2)
    lines.setContentsMargins(4, 2, 4, 2)
    return lines


class Dots(QWidget):
    """A bar for each step of a lesson: filled when it is done, and outlined where the student is."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._count, self._done, self._current = 1, set[int](), -1

    def show_steps(self, count: int, done: set[int], current: int = -1) -> None:
        self._count, self._done, self._current = count, done, current
        self.setAccessibleName(f"{len(done)} of {count} steps done")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(80), theme.px(10))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, width = QPainter(self), theme.colours, self.width() / self._count
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for at in range(self._count):
            painter.setPen(QColor(colours.text) if at == self._current else QColor(Qt.GlobalColor.transparent))
            painter.setBrush(QColor(colours.accent if at in self._done else colours.border))
            painter.drawRoundedRect(round(at * width) + 1, 2, max(2, round(width) - 5), self.height() - 4, 3, 3)


class Confirm(QWidget):
    """A link that asks once more, in place, before it does what cannot be undone."""

    confirmed = Signal()

    def __init__(self, caption: str, question: str, yes: str) -> None:
        super().__init__()
        self.link = button(caption, lambda: self._ask(True), "link")
        self._keep = button("Keep it", lambda: self._ask(False))
        self._question = holding(row(Text(question), button(yes, self._accept), self._keep))
        self._question.hide()
        self.setLayout(row(STRETCH, self.link, self._question))

    def _ask(self, asking: bool) -> None:
        self._question.setVisible(asking)
        self.link.setVisible(not asking)
        (self._keep if asking else self.link).setFocus()

    def _accept(self) -> None:
        self._ask(False)
        self.confirmed.emit()
