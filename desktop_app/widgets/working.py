"""A formula worked with the user's numbers."""

from PySide6.QtWidgets import QWidget

from core.metric import Working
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
        formula = "  =  ".join(working.steps)
        self.formula.set_look("formula" if len(formula) < 60 else "heading")
        self.formula.setText(formula)
        self.sentence.setText(working.sentence)
        self.caution.setText(working.caution)
