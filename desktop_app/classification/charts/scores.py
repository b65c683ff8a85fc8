"""The base of the charts on which a score's threshold can be moved."""

import math
from collections.abc import Hashable, Iterator
from typing import ClassVar, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QColor, QPen

from core import wording
from core.classification import ClassificationResult, Classifier, Curves, Threshold
from desktop_app.classification.charts.lines import LineChart, Span
from desktop_app.theme import faded

_MOST_NAMED = 5  # More lines than this cannot be told apart, so the others go grey.


class Score(NamedTuple):
    place: int  # Among the result's models.
    model: Classifier
    threshold: Threshold
    curves: Curves


def scores_of(result: ClassificationResult) -> list[Score]:
    return [
        Score(place, model, model.threshold, model.curves)
        for place, model in enumerate(result.models)
        if model.threshold and model.curves
    ]


class ScoreChart(LineChart):
    """Its lines are drawn when they change; a moved threshold moves only the marks."""

    caption: ClassVar[str]
    moved = Signal(float, object)  # The threshold that the user asks for, and the gesture.

    result: ClassificationResult
    score: Score
    threshold: float  # Where the next key starts from: keys can come faster than results.

    def __init__(self) -> None:
        super().__init__(self.caption)
        self.moved.connect(self._remember)

    @staticmethod
    def lacks(score: Score) -> str:
        """Why this chart cannot show a score, if it cannot."""
        return ""

    def draw_lines(self) -> None:
        raise NotImplementedError

    def place_marks(self) -> None:
        raise NotImplementedError

    def show_score(self, result: ClassificationResult, score: Score, asked: float | None = None) -> None:
        """`asked` is a threshold that the result has not caught up with."""
        self.result, self.score = result, score
        self.threshold = score.threshold.value if asked is None else asked
        self.refresh()

    def draw(self) -> None:
        models = [(model.name, model.curves) for model in self.result.models]
        if self.is_new("lines", models, self.score.place, self.result.study.settings.costs, self.result.goal):
            self.draw_lines()
        self.place_marks()

    def overlaid(self) -> list[Score]:
        return scores_of(self.result)

    def styled(self) -> Iterator[tuple[Score, QPen, str]]:
        """Each score with its pen and its name in the key. The chosen one comes last, so that it lies on top."""
        others = [score for score in self.overlaid() if score.place != self.score.place]
        own = self.pen(self.series_colour(self.score.place), 2.6)
        self.add_to_key(self.score.model.name, own)
        for score in others:
            if len(others) < _MOST_NAMED:
                yield score, self.series_pen(score.place, 1.4), score.model.name
            else:
                yield score, self.pen(faded(self.colours.muted, 0.35), 1), f"{len(others)} other models"
        yield self.score, own, ""

    def at_threshold(self) -> str:
        model, shown = self.score.model, wording.shown
        figures = f"precision {shown(model.metrics['precision'])} and recall {shown(model.metrics['recall'])}"
        return f"At a threshold of {self.score.threshold.text}, {model.name} has {figures}."

    def each_model(self, key: str) -> str:
        values = ((score.model.name, score.model.metrics.get(key)) for score in self.overlaid())
        return ", ".join(f"{name} {wording.shown(value)}" for name, value in values if value)

    def _remember(self, threshold: float) -> None:
        self.threshold = threshold


class ThresholdAxisChart(ScoreChart):
    """The scores run along the bottom, with the threshold as a line and the nearly-as-good range as a band."""

    @property
    def scale(self) -> Span:
        edges = self.score.curves.histograms.edges
        return float(edges[0]), float(edges[-1])

    @property
    def has_band(self) -> bool:
        return True

    @property
    def _band_colour(self) -> QColor:
        return faded(self.colours.muted, 0.2)

    def overlaid(self) -> list[Score]:
        """Only scores on a like scale can share the axis."""
        low, high = self.scale
        return [
            score
            for score in scores_of(self.result)
            if (score.curves.calibration is None) == (self.score.curves.calibration is None)
            and score.threshold.lowest <= high
            and score.threshold.highest >= low
        ]

    def begin(self, xs: Span, ys: Span, bottom: str, left: str) -> None:
        super().begin(xs, ys, bottom, left)
        self._band = pg.LinearRegionItem(movable=False, brush=self._band_colour, pen=pg.mkPen(None))
        self._band.setZValue(-10)
        self.plotItem.addItem(self._band, ignoreBounds=True)
        self._handle = self.add_handle()

    def key_the_band(self) -> None:
        if self.has_band:
            self.add_to_key("near the best", self.pen(self._band_colour, 10))

    def place_marks(self) -> None:
        best = self.score.model.best
        self._band.setVisible(self.has_band and best is not None and best.meets_goal)
        if best is not None:
            self._band.setRegion((best.low, best.high))
        self._handle.setValue(float(np.clip(self.score.threshold.value, *self.scale)))

    def drag_to(self, point: QPointF, gesture: Hashable) -> None:
        self._ask_rounded(self.data_at(point).x(), gesture)

    def step(self, steps: int, gesture: Hashable) -> None:
        low, high = self.scale
        self._ask_rounded(min(max(self.threshold, low), high) + steps * (high - low) / 100, gesture)

    def _ask_rounded(self, value: float, gesture: Hashable) -> None:
        """As a round number, about as fine as a pixel. Past the right end it flags nothing."""
        low, high = self.scale
        value = round(value, -math.floor(math.log10((high - low) / 200)))
        self.moved.emit(
            max(value, low) if value <= high else max(high, float(self.score.curves.thresholds[0])), gesture
        )
