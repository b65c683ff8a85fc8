"""What the views under the matrix share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.classification.model import Classifier
from core.classification.result import ClassificationResult
from core.classification.settings import ClassificationSettings
from desktop_app.classification.matrix.card import MatrixCard
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.theme import theme
from desktop_app.widgets.layout import column, scrolling
from desktop_app.widgets.text import Text

NEEDS_POSITIVE = "This view needs a positive class. Choose one above the matrix, and it is taken against the rest."


@dataclass(frozen=True)
class Showing:
    """A result, and the part of it that the user is looking at."""

    result: ClassificationResult
    index: int  # Of the model.
    metric: str
    on_baseline: bool = False  # The metric was chosen in the baseline's column.

    @property
    def model(self) -> Classifier:
        return self.result.models[self.index]


class View(QWidget):
    """Shows its content, or says what it needs. It scrolls by itself, so that the matrix stays in sight."""

    share_of_height = 0.58  # Of the whole panel's.

    showing: Showing

    def __init__(self, document: Document, links: Links, matrix: MatrixCard) -> None:
        super().__init__()
        self.document, self.links, self.matrix = document, links, matrix
        self._is_filled = False
        self.need = Text(look="muted", wrap=True)
        self.need.setMargin(8)
        self.need.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.content = scrolling(self.build())
        self.content.setViewportMargins(0, 2, 0, 0)
        self.setLayout(column(self.need, self.content))

    def build(self) -> QLayout:
        raise NotImplementedError

    def least_height(self, width: int) -> int:
        return theme.px(150)

    def lacks(self) -> str:
        """What the view needs and the data does not have, as advice. Empty if nothing."""
        return ""

    def fill(self) -> None:
        raise NotImplementedError

    def present(self, showing: Showing) -> None:
        self.showing = showing
        need = "This is hidden until the answer is revealed." if self.links.concealed else self.lacks()
        self.need.say(need)
        self.content.setVisible(not need)
        self._is_filled = not need
        self.refill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """What a view shows can depend on its width."""
        if event.size().width() != event.oldSize().width():
            self.refill()

    def refill(self) -> None:
        if self._is_filled:
            self.fill()

    @property
    def settings(self) -> ClassificationSettings:
        """The latest, which the result may not have caught up with."""
        settings: ClassificationSettings = self.document.study.settings
        return settings

    def change(
        self, name: str, change: Callable[[ClassificationSettings], ClassificationSettings], gesture: Hashable = None
    ) -> bool:
        return self.document.edit(name, lambda study: study.with_settings(change(study.settings)), gesture)
