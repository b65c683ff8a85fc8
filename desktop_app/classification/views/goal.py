"""What the verdict should go by, and how each model then does."""

from collections.abc import Hashable, Sequence

from PySide6.QtWidgets import QLayout, QSizePolicy

from core.classification import ClassificationResult, Classifier, Goal
from core.classification.metrics import METRIC
from core.result import Cell, ResultTable
from desktop_app.classification.charts.cost_strip import CostStrip
from desktop_app.classification.views.goal_form import GoalForm
from desktop_app.classification.views.view import NEEDS_POSITIVE, View
from desktop_app.widgets.layout import column, row
from desktop_app.widgets.result_table import ResultTableView
from desktop_app.widgets.text import Text


class GoalView(View):
    def build(self) -> QLayout:
        self.form = GoalForm()
        self.form.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.form.chosen.connect(self._set_goal)
        self.table = ResultTableView("Each model under the goal")
        self.table.row_chosen.connect(self._choose_model)
        self.strip = CostStrip()
        self.strip.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.strip.moved.connect(self._set_ratio)
        self.sentence = Text(look="small", wrap=True)
        outcome = column(self.strip, self.sentence, spacing=2)
        outcome.addWidget(self.table, 1)
        return row(self.form, outcome, spacing=10)

    def lacks(self) -> str:
        return NEEDS_POSITIVE if self.showing.result.positive is None else ""

    def fill(self) -> None:
        result = self.showing.result
        self.form.show_settings(self.settings)
        self.table.show_table(_table(result))
        is_about_costs = result.goal in (Goal.NONE, Goal.COST)
        self.strip.setVisible(is_about_costs)
        if is_about_costs:
            self.strip.show_result(result, self.settings.cost_ratio)
        model = self.showing.model
        tuning = f"{model.name}: {model.best.sentence} " if model.best else ""
        self.sentence.setText(
            result.cheapest_sentence if is_about_costs else f"{tuning}The baseline is {result.baseline_rule}."
        )

    def _set_goal(self, goal: Goal, numbers: Sequence[float], gesture: Hashable) -> None:
        self.change("Change the goal", lambda settings: settings.with_goal(goal, *numbers), gesture)

    def _set_ratio(self, ratio: float, gesture: Hashable) -> None:
        alarm = self.settings.cost_fp or 1
        self._set_goal(Goal.COST, (alarm, float(f"{alarm * ratio:.12g}")), gesture)

    def _choose_model(self, place: int) -> None:
        if place < len(self.showing.result.models):
            self.links.choose_model(place)


def _table(result: ClassificationResult) -> ResultTable:
    """A row for each model and then the baseline, with only the columns that bear on the goal."""
    models = [*result.models, result.baseline]
    columns: dict[str, list[Cell]] = {"Model": [*(model.name for model in result.models), "Baseline"]}
    if any(model.threshold for model in models):
        columns["Threshold"] = [model.threshold.text if model.threshold else None for model in models]
    if result.goal is Goal.COST:
        for key in ("cost", "held_out_cost"):
            if any(key in model.metrics for model in models):
                columns[METRIC[key].name] = [_amount(model, key) for model in models]
    if result.goal in (Goal.NONE, Goal.COST):
        columns["False alarms"] = [model.counts.fp if model.counts else None for model in models]
        columns["Misses"] = [model.counts.fn if model.counts else None for model in models]
    else:
        for key in ("recall", "precision"):
            columns[METRIC[key].name] = [model.metrics[key] for model in models]
        if result.goal is Goal.SHARE:
            columns["Flagged"] = [round(model.counts.flagged) if model.counts else None for model in models]
        columns["Goal"] = ["met" if model.meets_goal else "missed" for model in models]
    return ResultTable("Each model under the goal", tuple(columns), list(zip(*columns.values(), strict=True)))


def _amount(model: Classifier, key: str) -> Cell:
    value = model.metrics[key].value if key in model.metrics else None
    return int(value) if value is not None and value.is_integer() else value
