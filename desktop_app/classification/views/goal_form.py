"""Choosing a goal and typing its numbers. Typing in any field also chooses that field's goal."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QRadioButton, QWidget

from core.classification import ClassificationSettings, Goal
from core.errors import InputError
from core.interpretation import parse_number
from desktop_app.theme import theme
from desktop_app.widgets.controls import Field
from desktop_app.widgets.layout import STRETCH, column, row
from desktop_app.widgets.text import Text

# Each goal's fields: a name, and what the field holds until the user says otherwise.
_FIELDS = {
    Goal.NONE: (),
    Goal.COST: (("Cost of a false alarm", "1"), ("Cost of a miss", "10")),
    Goal.RECALL: (("Least recall, in percent", "80"),),
    Goal.PRECISION: (("Least precision, in percent", "80"),),
    Goal.SHARE: (("Most rows to flag, in percent", "10"),),
}


class GoalForm(QWidget):
    chosen = Signal(object, object, object)  # The Goal, its numbers, and the gesture.

    def __init__(self) -> None:
        super().__init__()
        self.options = {goal: QRadioButton(goal.value, self) for goal in Goal}
        self.fields = {
            goal: [Field(name, partial(self._choose, goal), characters=4) for name, _ in fields]
            for goal, fields in _FIELDS.items()
        }
        self.problem = Text(look="warning", wrap=True)
        self._usable = {goal: [text for _, text in fields] for goal, fields in _FIELDS.items()}
        self._settings = ClassificationSettings()
        grid = QGridLayout()
        grid.setSpacing(3)
        grid.addWidget(self.options[Goal.NONE], 0, 0)
        grid.addWidget(self.options[Goal.COST], 1, 0)
        alarm, miss = self.fields[Goal.COST]
        costs = row(Text("False alarm"), alarm, Text("Miss"), miss, spacing=5)
        costs.setContentsMargins(20, 0, 0, 0)
        grid.addLayout(costs, 2, 0, 1, 3)
        for at, goal in enumerate((Goal.RECALL, Goal.PRECISION, Goal.SHARE), 3):
            grid.addWidget(self.options[goal], at, 0)
            grid.addWidget(self.fields[goal][0], at, 1)
            grid.addWidget(Text("% of rows" if goal is Goal.SHARE else "%"), at, 2)
        for at in range(2):
            grid.setRowMinimumHeight(at, theme.px(22))
        self.setLayout(column(grid, self.problem, STRETCH, spacing=2))
        for goal, option in self.options.items():
            option.clicked.connect(partial(self._clicked, goal))
            for field in self.fields[goal]:
                field.editingFinished.connect(self._tidy)

    def show_settings(self, settings: ClassificationSettings) -> None:
        self._settings = settings
        self.options[settings.goal].setChecked(True)
        if settings.costs is not None:
            self._usable[Goal.COST] = [f"{cost:.15g}" for cost in settings.costs]
        if settings.level is not None:
            self._usable[settings.goal] = [f"{settings.level * 100:.12g}"]
        for goal, fields in self.fields.items():
            for field, text in zip(fields, self._usable[goal], strict=True):
                field.show_text(text)

    def _clicked(self, goal: Goal, _: bool = True) -> None:
        if goal is not self._settings.goal:
            self._choose(goal, "", None)

    def _choose(self, goal: Goal, text: str, gesture: Hashable) -> bool:
        try:
            numbers = [_number(goal, field.text()) for field in self.fields[goal]]
            self._settings = self._settings.with_goal(goal, *numbers)
        except InputError as error:
            self.problem.setText(str(error))
            return False
        self.problem.clear()
        self.show_settings(self._settings)
        self.chosen.emit(goal, numbers, gesture)
        return True

    def _tidy(self) -> None:
        """A field that is left with unusable text goes back to the number in force."""
        self.problem.clear()
        self.show_settings(self._settings)


def _number(goal: Goal, text: str) -> float:
    number = parse_number(text.replace("%", ""))
    if goal is Goal.COST:
        if number is None:
            raise InputError("A cost must be a number.")
        return number
    if number is None or not 0 < number <= 100:
        raise InputError("Type a percentage above 0 and at most 100.")
    # Recall and precision are shown as 0.80, and nobody wants less than 1% of either.
    is_share = number < 1 and goal is not Goal.SHARE and "%" not in text
    return number if is_share else round(number / 100, 14)
