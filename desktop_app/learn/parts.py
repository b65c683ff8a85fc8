"""The small pieces that the Learn pages share."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QRadioButton, QScrollArea, QSizePolicy, QWidget

from core.learning.marking import Mark
from core.metric import Working
from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import STRETCH, column, holding, row, scrolling
from desktop_app.widgets.text import Look, Text, restyle


class Paragraph(Text):
    """Wrapped text that takes no room while it is empty."""

    def __init__(self, text: str = "", look: Look = "body") -> None:
        super().__init__(text, look, wrap=True)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        if not text:
            self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def marked(widget: Text, part: str) -> Text:
    """Give a label one of the Learn tab's own looks in the style sheet."""
    widget.setObjectName(part)
    return widget


def page_of(layout: QLayout) -> QScrollArea:
    return scrolling(holding(layout))


def heading(title: str, lead: str) -> QLayout:
    lines = column(Text(title, "formula"), Paragraph(lead, "muted"), spacing=2)
    lines.setContentsMargins(4, 2, 4, 2)
    return lines


def empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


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


def _in_line(working: Working) -> str:
    """Where it has to wrap, it does so before an equals sign and not inside a short step."""
    return "  =\u00a0\u00a0".join(step.replace(" ", "\u00a0") if len(step) < 24 else step for step in working.steps)


class Feedback(QFrame):
    """A mark in words, then its working. The sign says right or wrong, so that colour never does it alone."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("feedback")
        self.mark: Mark | None = None
        self.sign = Text()
        self.text, self.working, self.after = Paragraph(), Paragraph(look="muted"), Paragraph()
        layout = row(spacing=8)
        layout.addWidget(self.sign, 0, Qt.AlignmentFlag.AlignTop)
        layout.addLayout(column(self.text, self.working, self.after, spacing=4), 1)
        layout.setContentsMargins(10, 7, 10, 7)
        self.setLayout(layout)
        self.hide()

    def show_mark(self, mark: Mark, with_working: bool = True, after: str = "") -> None:
        self.mark = mark
        self.sign.setText("✓" if mark.right else "✗")
        self.sign.set_look("title" if mark.right else "warning")
        self.text.say(mark.text)
        self.working.say(_in_line(mark.working) if mark.working and with_working else "")
        self.after.say(after)
        restyle(self, "right", mark.right)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{mark.text} {after}"))


class AnswerField(QLineEdit):
    def __init__(self, question: str) -> None:
        super().__init__()
        self.setAccessibleName(question)
        self.setPlaceholderText("Your answer")
        self.setMaxLength(40)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(110), super().sizeHint().height())


class _Radio(QRadioButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setChecked(True)  # Until one is chosen, Qt moves the focus and not the choice.
        super().keyPressEvent(event)


class OptionRow(QFrame):
    """One of a task's choices. A radio button's own caption cannot wrap."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setObjectName("option")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.radio = _Radio()
        self.radio.setAccessibleName(text)
        self.radio.toggled.connect(self._follow)
        layout = row(spacing=4)
        layout.addWidget(self.radio, 0, Qt.AlignmentFlag.AlignVCenter)
        layout.addWidget(Text(text, wrap=True), 1)
        layout.setContentsMargins(9, 6, 8, 6)
        self.setLayout(layout)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.radio.setChecked(True)
        self.radio.setFocus()

    def _follow(self, chosen: bool) -> None:
        restyle(self, "chosen", chosen)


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
