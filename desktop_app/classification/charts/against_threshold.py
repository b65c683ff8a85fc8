"""Precision, recall and cost at every threshold, and how well scores stand for probabilities."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from core import wording
from core.classification import Curves, Goal
from core.classification.confusion import Floats
from desktop_app.classification.charts.lines import UNIT, Span
from desktop_app.classification.charts.scores import Score, ThresholdAxisChart
from desktop_app.theme import theme

_COST_HEADROOM = 1.6  # Times the baseline's cost. Flagging everything can cost so much that the dip would not show.


def _steps(curves: Curves, values: Floats, scale: Span) -> tuple[Floats, Floats]:
    """A value holds from the next lower threshold up to its own."""
    ends = np.clip(np.concatenate([[scale[1]], curves.thresholds[1:], [scale[0]]]), *scale)
    return np.repeat(ends, 2)[1:-1], np.repeat(values, 2)


class PrecisionAndRecallChart(ThresholdAxisChart):
    caption = "Precision and recall by threshold"

    def series_pen(self, index: int, width: float = 2) -> QPen:
        """Here dashes tell recall from precision."""
        return self.pen(self.series_colour(index), width)

    def draw_lines(self) -> None:
        self.begin(self.scale, UNIT, "Threshold", "")
        self.add_to_key("precision", self.pen(self.colours.text, 1.4))
        self.add_to_key("recall", self.pen(self.colours.text, 1.4, Qt.PenStyle.DashLine))
        for score, pen, name in self.styled():
            self.add_line(*_steps(score.curves, score.curves.precision, self.scale), QPen(pen), name)
            dashed = QPen(pen)
            dashed.setStyle(Qt.PenStyle.DashLine)
            self.add_line(*_steps(score.curves, score.curves.recall, self.scale), dashed)
        self.add_line(self.scale, [self.result.positive_share or 0] * 2, self.baseline_pen(), "guessing")
        self.key_the_band()

    def text_equivalent(self) -> str:
        return f"As the threshold rises, recall falls and precision tends to rise. {self.at_threshold()}"


class CostChart(ThresholdAxisChart):
    caption = "Cost by threshold"

    @property
    def has_band(self) -> bool:
        """Under another goal the band would not lie at the lowest cost."""
        return self.result.goal is Goal.COST

    @property
    def _costs(self) -> tuple[float, float]:
        return self.result.study.settings.costs or (1, 1)

    @property
    def _what(self) -> str:
        return "Cost" if self.result.study.settings.costs else "Mistakes"

    def draw_lines(self) -> None:
        own = self.score.curves.cost(*self._costs)
        baseline = min(own[0], own[-1])
        self.begin(
            self.scale, (0, min(own.max(), _COST_HEADROOM * baseline or own.max()) or 1), "Threshold", self._what
        )
        for score, pen, name in self.styled():
            self.add_line(*_steps(score.curves, score.curves.cost(*self._costs), self.scale), pen, name)
        rule = "flag nothing" if own[0] <= own[-1] else "flag everything"
        self.add_line(self.scale, [baseline] * 2, self.baseline_pen(), rule)
        self.key_the_band()

    def text_equivalent(self) -> str:
        own = self.score.curves.cost(*self._costs)
        nothing, everything = (wording.significant(each, 6) for each in (own[0], own[-1]))
        best = self.score.model.best if self.has_band else None
        return (
            f"{self._what} of {self.score.model.name} at each threshold: {nothing} when nothing is flagged and "
            f"{everything} when everything is. {best.sentence if best else ''}"
        ).strip()


class CalibrationChart(ThresholdAxisChart):
    caption = "Calibration"

    @staticmethod
    def lacks(score: Score) -> str:
        outside = f"Calibration needs probabilities, and {score.model.name} has scores outside 0 to 1."
        return "" if score.curves.calibration else outside

    def draw_lines(self) -> None:
        self.begin(UNIT, UNIT, "Predicted probability", "Share positive")
        for score, pen, name in self.styled():
            assert score.curves.calibration is not None
            self.add_line(score.curves.calibration.predicted, score.curves.calibration.observed, pen, name)
        self.add_line(UNIT, UNIT, self.baseline_pen(), "perfect")
        bins, colour = self.score.curves.calibration, self.series_colour(self.score.place)
        assert bins is not None
        ends = np.column_stack([bins.low, bins.high]).ravel()
        self.plotItem.addItem(
            pg.PlotCurveItem(np.repeat(bins.predicted, 2), ends, connect="pairs", pen=self.pen(colour))
        )
        self.plotItem.addItem(
            pg.ScatterPlotItem(bins.predicted, bins.observed, size=theme.px(6), brush=colour, pen=None)
        )

    @property
    def has_band(self) -> bool:
        return False

    def text_equivalent(self) -> str:
        bins = self.score.curves.calibration
        assert bins is not None
        parts = (
            f"near {wording.percent(said)}, {wording.percent(seen)} of {wording.counted(rows, 'row')}"
            for said, seen, rows in zip(bins.predicted, bins.observed, bins.rows.tolist(), strict=True)
        )
        return f"How many rows are positive at each probability that {self.score.model.name} gives: {'; '.join(parts)}."
