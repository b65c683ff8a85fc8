"""The views that hold no chart: the working, and the errors by group."""

from core.metric import Working
from core.regression.metrics import MAE, RMSE
from core.regression.tables import groups_table
from core.regression.working import baseline_working, intercept_working, metric_working, slope_working
from core.result import ResultTable
from desktop_app.regression.scene import Scene, View
from desktop_app.widgets.layout import STRETCH, column, holding, scrolling
from desktop_app.widgets.result_table import ResultTableView
from desktop_app.widgets.text import Look, Text

_MOST_STEPS = 5
_LOOKS: tuple[Look, ...] = ("title", "body", "small")


class StepsView(View):
    """From the slope to RMSE, with the user's numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.steps = [[Text(look=look, wrap=True) for look in _LOOKS] for _ in range(_MOST_STEPS)]
        self._holders = [holding(column(*texts, spacing=2)) for texts in self.steps]
        layout = column(*self._holders, STRETCH, spacing=12)
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(column(scrolling(layout)))

    def show_scene(self, scene: Scene) -> None:
        workings = _workings(scene)
        for at, holder in enumerate(self._holders):
            holder.setVisible(at < len(workings))
        for (formula, numbers, sentence), working in zip(self.steps, workings, strict=False):
            formula.setText(" = ".join(working.steps[:2]))
            numbers.setText("  ".join(f"=\N{NO-BREAK SPACE} {step}" for step in working.steps[2:]))
            sentence.setText(f"{working.sentence} {working.caution}".strip())


class GroupsView(View):
    def __init__(self) -> None:
        super().__init__()
        self.note = Text(look="muted", wrap=True)
        self.table = ResultTableView("Errors by group")
        self.setLayout(column(self.note, self.table))

    def show_scene(self, scene: Scene) -> None:
        result = scene.answer
        if result is not None and result.firm:
            self.note.setText(f"Each group's errors, on its {'test ' if result.sample.test.count else ''}rows.")
            self.table.show_table(groups_table((result.baseline, *result.models)))
        else:
            self.note.setText("Updating…" if result else scene.absence)
            self.table.show_table(ResultTable("", self.table.table.header, []))


def _workings(scene: Scene) -> list[Working]:
    result, model = scene.answer, scene.model
    if result is None or model is None:
        return [Working((), scene.absence)]
    line = [slope_working(result, result.fit), intercept_working(result, result.fit)] if result.fit else []
    return [*line, baseline_working(result), *(metric_working(result, model, each.key) for each in (MAE, RMSE))]
