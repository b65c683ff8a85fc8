"""Where a student gives an answer, and the mark that it gets."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QFrame, QLineEdit, QRadioButton, QSizePolicy

from core.learning.marking import Mark
from core.metric import Working
from desktop_app.learn.parts import Paragraph
from desktop_app.theme import theme
from desktop_app.widgets.layout import column, row
from desktop_app.widgets.text import Text, announce, restyle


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
        announce(self, f"{mark.text} {after}")


class AnswerField(QLineEdit):
    def __init__(self, question: str) -> None:
        super().__init__()
        self.setAccessibleName(question)
        self.setPlaceholderText("Your answer")
        self.setMaxLength(40)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(110), super().sizeHint().height())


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


class _Radio(QRadioButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setChecked(True)  # Until one is chosen, Qt moves the focus and not the choice.
        super().keyPressEvent(event)


def _in_line(working: Working) -> str:
    """Where it has to wrap, it does so before an equals sign and not inside a short step."""
    return "  =\u00a0\u00a0".join(step.replace(" ", "\u00a0") if len(step) < 24 else step for step in working.steps)
