"""The ROC and precision-recall curves. Every model is a point on them, and a score is also a line."""

from collections.abc import Hashable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from core import wording
from core.classification import Classifier, Curves
from core.classification.confusion import Floats
from desktop_app.classification.charts.lines import UNIT
from desktop_app.classification.charts.scores import ScoreChart
from desktop_app.theme import theme

_MOST_LABEL_MODELS = 3


class _TradeOffChart(ScoreChart):
    axis_titles: tuple[str, str]

    def coordinates(self, curves: Curves) -> tuple[Floats, Floats]:
        raise NotImplementedError

    def position(self, model: Classifier) -> tuple[float, float]:
        raise NotImplementedError

    def guessing(self) -> tuple[float, float]:
        """The heights of the baseline at its two ends."""
        raise NotImplementedError

    def outline(self, curves: Curves) -> tuple[Floats, Floats]:
        return self.coordinates(curves)

    def draw_lines(self) -> None:
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.begin(UNIT, UNIT, *self.axis_titles)
        for score, pen, name in self.styled():
            self.add_line(*self.outline(score.curves), pen, name)
        for place in self._label_models():
            self.add_to_key(self.result.models[place].name, self.pen(self.series_colour(place), 7))
        self.add_line(UNIT, self.guessing(), self.baseline_pen(), "guessing")
        self._points = pg.ScatterPlotItem(pxMode=True)
        self._points.setZValue(10)
        self.plotItem.addItem(self._points, ignoreBounds=True)

    def place_marks(self) -> None:
        marks = [(place, "s", 8) for place in self._label_models()] + [(self.score.place, "o", 12)]
        self._points.setData(
            pos=[self.position(self.result.models[place]) for place, _, _ in marks],
            symbol=[symbol for _, symbol, _ in marks],
            size=[theme.px(size) for _, _, size in marks],
            brush=[self.series_colour(place) for place, _, _ in marks],
            pen=self.pen(self.colours.text, 1.2),
        )

    def drag_to(self, point: QPointF, gesture: Hashable) -> None:
        place, curves = self.data_at(point), self.score.curves
        self.moved.emit(curves.nearest(*self.coordinates(curves), place.x(), place.y()), gesture)

    def step(self, steps: int, gesture: Hashable) -> None:
        """To the right, more rows are flagged."""
        thresholds = self.score.curves.thresholds
        at = np.count_nonzero(thresholds >= self.threshold) - 1
        to = np.clip(at + steps * max(1, len(thresholds) // 100), 0, len(thresholds) - 1)
        self.moved.emit(float(thresholds[to]), gesture)

    def _label_models(self) -> list[int]:
        return [place for place, model in enumerate(self.result.models) if not model.threshold][:_MOST_LABEL_MODELS]


class RocChart(_TradeOffChart):
    caption = "ROC curve"
    axis_titles = ("False alarm rate", "Recall")

    def coordinates(self, curves: Curves) -> tuple[Floats, Floats]:
        return curves.false_alarm_rate, curves.recall

    def position(self, model: Classifier) -> tuple[float, float]:
        specificity = model.metrics["specificity"].value
        return 0.0 if specificity is None else 1 - specificity, model.metrics["recall"].value or 0.0

    def guessing(self) -> tuple[float, float]:
        return UNIT

    def text_equivalent(self) -> str:
        areas = f"The area under each curve: {self.each_model('auc')}; guessing gives 0.50."
        return f"Recall against the share of negatives that are flagged. {areas} {self.at_threshold()}"


class PrecisionRecallChart(_TradeOffChart):
    caption = "Precision-recall curve"
    axis_titles = ("Recall", "Precision")

    def coordinates(self, curves: Curves) -> tuple[Floats, Floats]:
        return curves.recall, curves.precision

    def outline(self, curves: Curves) -> tuple[Floats, Floats]:
        """In steps, so that the area under it is the average precision."""
        return np.repeat(curves.recall, 2)[:-1], np.repeat(curves.precision, 2)[1:]

    def position(self, model: Classifier) -> tuple[float, float]:
        precision = model.metrics["precision"]
        height = float(model.curves.precision[0]) if precision.undefined and model.curves else precision.value
        return model.metrics["recall"].value or 0.0, height or 0.0

    def guessing(self) -> tuple[float, float]:
        share = self.result.positive_share or 0.0
        return share, share

    def text_equivalent(self) -> str:
        areas = f"{self.each_model('average_precision')}; guessing gives {wording.number(self.guessing()[0])}"
        return f"Precision against recall. Average precision: {areas}. {self.at_threshold()}"
