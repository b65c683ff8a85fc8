"""A score's threshold, and the charts on which it can be dragged."""

from collections.abc import Hashable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from core.classification import Chosen, ClassificationResult, Goal
from core.interpretation import parse_number
from desktop_app.classification.charts.against_threshold import CalibrationChart, CostChart, PrecisionAndRecallChart
from desktop_app.classification.charts.histograms import HistogramChart
from desktop_app.classification.charts.scores import Score, ScoreChart, scores_of
from desktop_app.classification.charts.trade_offs import PrecisionRecallChart, RocChart
from desktop_app.classification.views.view import NEEDS_POSITIVE, View
from desktop_app.theme import theme
from desktop_app.widgets.controls import Choice, Field, button
from desktop_app.widgets.layout import STRETCH, column, row, scrolling
from desktop_app.widgets.text import Text

_KINDS = (HistogramChart, RocChart, PrecisionRecallChart, PrecisionAndRecallChart, CostChart, CalibrationChart)
_ROOM_FOR_TWO = 740


class ThresholdView(View):
    def build(self) -> QLayout:
        self.field = Field("Threshold", self._typed)
        self.field.editingFinished.connect(self.refill)
        self.origin = Text(look="small", wrap=True)
        self.best = button("Use the best", self._use_best)
        self.reset = button("Reset", lambda: self._set(None))
        self.reset.setToolTip("Let the goal set this threshold again")
        self.sentence = Text(wrap=True)
        self.panes = (Pane("First chart", HistogramChart), Pane("Second chart", RocChart))
        for pane in self.panes:
            pane.moved.connect(self._set)
            pane.kind.chosen.connect(self.refill)
        entry, actions = row(Text("Flag from"), self.field), row(self.best, self.reset, STRETCH)
        self._side = scrolling(column(entry, self.origin, actions, self.sentence, STRETCH, spacing=4))
        layout = row(self._side, spacing=12)
        for pane in self.panes:
            layout.addWidget(pane, 1)
        return layout

    def lacks(self) -> str:
        result, model = self.showing.result, self.showing.model
        scored = [each.name for each in result.models if each.threshold]
        if model.threshold:
            return "" if model.curves else "Sorting the scores…"
        if scored:
            return f"{model.name} gives labels, not scores. Above the matrix, choose a score such as {scored[0]}."
        if any(metric.key == "auc" for metric in result.metrics):
            return f"With a probability for each class, the highest wins. {NEEDS_POSITIVE}"
        return "A threshold needs scores, such as probabilities. Add a column of them, and set its role to Score."

    def fill(self) -> None:
        result, score = self.showing.result, self._score
        threshold, best = score.threshold, score.model.best
        self.field.show_text(threshold.text)
        self.origin.setText(f"{threshold.chosen.value.capitalize()}. Drag on a chart to move it.")
        self.best.setEnabled(best is not None and best.counts != score.model.counts)
        self.reset.setEnabled(threshold.chosen is Chosen.FIXED)
        self.sentence.setText(best.sentence if best else "")
        self._side.setFixedWidth(theme.px(225 if self.width() >= theme.px(_ROOM_FOR_TWO) else 200))
        self.panes[1].setVisible(self.width() >= theme.px(_ROOM_FOR_TWO))
        for pane in self.panes:
            if not pane.isHidden():
                pane.show_score(result, score, self.settings.fixed_threshold(threshold.column))

    @property
    def _score(self) -> Score:
        return next(score for score in scores_of(self.showing.result) if score.place == self.showing.index)

    def _typed(self, text: str, gesture: Hashable) -> bool:
        value = parse_number(text)
        return value is not None and self._set(value, gesture)

    def _use_best(self) -> None:
        """With a goal, that is to let the goal choose: the verdict then still goes by the held-out figure."""
        best = self.showing.model.best
        if best is not None:
            self._set(best.value if self.showing.result.goal is Goal.NONE else None)

    def _set(self, value: float | None, gesture: Hashable = None) -> bool:
        column = self._score.threshold.column
        return self.change("Move the threshold", lambda settings: settings.with_threshold(column, value), gesture)


class Pane(QWidget):
    """One chart, of the kind chosen above it."""

    moved = Signal(float, object)

    def __init__(self, name: str, first: type[ScoreChart]) -> None:
        super().__init__()
        self.kind = Choice(name, [(kind.caption, kind) for kind in _KINDS])
        self.kind.show_value(first)
        self.need = Text(look="muted", wrap=True)
        self.need.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._charts: dict[type[ScoreChart], ScoreChart] = {}
        self._column = column(row(self.kind, STRETCH), spacing=3)
        self._column.addWidget(self.need, 1)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def chart(self) -> ScoreChart:
        kind = self.kind.value
        if kind not in self._charts:
            self._charts[kind] = kind()
            self._charts[kind].moved.connect(self.moved)
            self._column.addWidget(self._charts[kind], 1)
        return self._charts[kind]

    def show_score(self, result: ClassificationResult, score: Score, asked: float | None) -> None:
        chart = self.chart
        need = chart.lacks(score)
        self.need.say(need)
        for each in self._charts.values():
            if each is not chart or need:
                each.hide()
        if not need:
            chart.show_score(result, score, asked)
            chart.show()
