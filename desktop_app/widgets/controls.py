"""Buttons, choices, fields and sliders. Each tells of the user's changes only, never of being set."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from desktop_app.theme import theme
from desktop_app.widgets.text import as_caption, restyle


def button(text: str, act: Callable[[], object], look: Literal["plain", "primary", "link"] = "plain") -> QPushButton:
    made = _button(text, look)
    made.clicked.connect(lambda: act())
    return made


def toggle(text: str, act: Callable[[bool], object], on: bool = False) -> QPushButton:
    made = _button(text, "plain")
    made.setCheckable(True)
    made.setChecked(on)
    made.clicked.connect(lambda: act(made.isChecked()))
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = _button(f"{text} ▾", "plain")
    made.setAccessibleName(text)
    made.setMenu(menu)
    return made


def context_menu(parent: QWidget) -> QMenu:
    """One that is made for a single showing."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def _button(text: str, look: str) -> QPushButton:
    made = QPushButton(as_caption(text))
    made.setProperty("look", look)
    # A click leaves the keyboard with the table.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


class Choice(QComboBox):
    """One of a list of (text, value) options."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Sequence[tuple[str, Any]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._options: list[tuple[str, Any]] = []
        self.offer(options)
        self.activated.connect(self._announce)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1] if self.currentIndex() >= 0 else None

    def offer(self, options: Sequence[tuple[str, Any]]) -> None:
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            self.addItems([text for text, _ in options])
            self.updateGeometry()

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((at for at, option in enumerate(self._options) if option[1] == value), -1))

    def sizeHint(self) -> QSize:
        widest = max((self.fontMetrics().horizontalAdvance(text) for text, _ in self._options[:50]), default=0)
        return QSize(min(widest, theme.px(220)) + theme.px(38), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(theme.px(80), self.maximumHeight()))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + theme.px(30), theme.px(500)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a choice must not change the result.

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, option = QStylePainter(self), QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - theme.px(33)
        option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideMiddle, room)
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        place = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(self.rect().adjusted(0, 0, -theme.px(8), 0), place, "▾")

    def _announce(self) -> None:
        self.chosen.emit(self.value)


class Field(QLineEdit):
    """A short text that takes effect as it is typed. One visit to the field is one gesture, and so one undo step.

    `use(text, gesture)` returns whether it could use the text; the field is marked while it could not.
    """

    def __init__(self, name: str, use: Callable[[str, Hashable], bool], characters: int = 7) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._use, self._characters = use, characters
        self._gesture = object()
        self.textEdited.connect(self._edited)
        self.editingFinished.connect(self._finished)

    def show_text(self, text: str) -> None:
        """Follow the study, unless the user is in the middle of typing here."""
        if not (self.hasFocus() and self.isModified()):
            self.setText(text)
            restyle(self, "invalid", False)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0" * self._characters) + theme.px(26)
        return QSize(width, super().sizeHint().height())

    def _edited(self, text: str) -> None:
        restyle(self, "invalid", not self._use(text, self._gesture))

    def _finished(self) -> None:
        self._gesture = object()
        self.setModified(False)


class Slider(QSlider):
    """Tells of each move with its gesture, so that one drag is one undo step."""

    moved = Signal(int, object)

    def __init__(self, name: str, lowest: int, highest: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setRange(lowest, highest)
        self._gesture = object()
        self.actionTriggered.connect(self._announce)

    def show_value(self, value: int) -> None:
        if not self.isSliderDown():
            self.setValue(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _announce(self) -> None:
        self.moved.emit(self.sliderPosition(), self._gesture if self.isSliderDown() else None)
