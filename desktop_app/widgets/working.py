"""A formula worked with the user's numbers."""

from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.metric import Working
from desktop_app.theme import theme
from desktop_app.widgets.layout import STRETCH, column
from desktop_app.widgets.text import Text


class WorkingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.formula = Text(look="formula", wrap=True)
        self.sentence = Text(wrap=True)
        self.caution = Text(look="muted", wrap=True)
        self.setLayout(column(STRETCH, self.formula, self.sentence, self.caution, STRETCH))

    def show_working(self, working: Working) -> None:
        self.formula.setText("  =  ".join(working.steps))
        self._fit_formula()
        self.sentence.setText(working.sentence)
        self.caution.setText(working.caution)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_formula()

    def _fit_formula(self) -> None:
        """Large, if it then stays on one line."""
        width = QFontMetrics(theme.font(22, bold=True)).horizontalAdvance(self.formula.text())
        self.formula.set_look("formula" if width < self.width() else "heading")
