"""The two classes' scores, coloured as the cells of the matrix into which the threshold puts them."""

import numpy as np
import pyqtgraph as pg

from core import wording
from core.classification import OUTCOMES
from desktop_app.classification.charts.scores import ThresholdAxisChart
from desktop_app.theme import theme

_REACH = 1.3  # Of the tallest bar, which leaves room for the counts.


class HistogramChart(ThresholdAxisChart):
    caption = "Scores of each class"

    def draw_lines(self) -> None:
        colours = self.colours
        self.begin(self.scale, (-_REACH, _REACH), f"Score of {self.score.model.name}", "")
        self.plotItem.getAxis("left").setTicks([[(0.5, "Actual\npositive"), (-0.5, "Actual\nnegative")]])
        self.key_the_band()
        self._bars, self._counts = {}, {}
        for outcome in OUTCOMES:
            is_flagged, is_positive = outcome in ("TP", "FP"), outcome in ("TP", "FN")
            self._bars[outcome] = pg.BarGraphItem(
                x0=[0], x1=[0], height=[0], brush=colours.fill(outcome), pen=self.pen(colours.muted, 0.5)
            )
            count = self._counts[outcome] = pg.TextItem(color=colours.text, anchor=(is_flagged, not is_positive))
            count.setFont(theme.font(11, bold=True))
            count.setPos(self.scale[is_flagged], 1.05 * (_REACH if is_positive else -_REACH))
            count.setZValue(20)
            for item in (self._bars[outcome], count):
                self.plotItem.addItem(item, ignoreBounds=True)

    def place_marks(self) -> None:
        super().place_marks()
        histograms, threshold = self.score.curves.histograms, self.score.threshold.value
        above, below = np.maximum(histograms.edges, threshold), np.minimum(histograms.edges, threshold)
        # Each class on its own scale, so that a rare one is as easy to see.
        up, down = (rows / max(1, rows.max()) for rows in (histograms.positives, histograms.negatives))
        parts = ((above, up), (below, up), (above, -down), (below, -down))
        for outcome, count, (edges, heights) in zip(OUTCOMES, self.score.model.counts or (), parts, strict=True):
            seen = (np.diff(edges) > 0) & (heights != 0)
            self._bars[outcome].setVisible(bool(seen.any()))
            if seen.any():
                self._bars[outcome].setOpts(x0=edges[:-1][seen], x1=edges[1:][seen], height=heights[seen])
            self._counts[outcome].setText(f"{outcome} {count:,}")

    def text_equivalent(self) -> str:
        threshold, counts = self.score.threshold, self.score.model.counts
        assert counts is not None
        low, high = map(wording.significant, (threshold.lowest, threshold.highest))
        return (
            f"The scores of {self.score.model.name} run from {low} to {high}. At or above {threshold.text} lie "
            f"{counts.tp:,} of the {counts.positives:,} positives "
            f"and {counts.fp:,} of the {counts.negatives:,} negatives."
        )
