"""Cards, rows and columns."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from desktop_app.widgets.text import Text

GAP = 10
STRETCH = None

Part = QWidget | QLayout | None


def row(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


class Holder(QWidget):
    def heightForWidth(self, width: int) -> int:
        """Around wrapped text a scroll area asks this, and would scroll until everything had its preferred height."""
        layout = self.layout()
        return -1 if layout is None else layout.minimumHeightForWidth(width)


def holding(layout: QLayout) -> QWidget:
    widget = Holder()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """Scrolls only when the content's minimum size does not fit, as with large text on a small screen."""
    content = holding(content) if isinstance(content, QLayout) else content
    area = QScrollArea()
    content.setObjectName("scrolled")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setAutoFillBackground(False)
    return area


def empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


class Card(QFrame):
    """A rounded panel. `head` is the row that starts with the title, and `body` the column that holds everything."""

    def __init__(self, title: str | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = Text(title or "", "title")
        self.head = row()
        self.body = column(self.head)
        self.body.setContentsMargins(14, 8, 14, 8)
        self.setLayout(self.body)
        if title is not None:
            self.head.addWidget(self.title)
            self.setAccessibleName(title)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
