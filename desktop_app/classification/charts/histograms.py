"""The two classes' scores, coloured as the cells of the matrix into which the threshold puts them."""

import numpy as np
import pyqtgraph as pg

from core import wording
from core.classification import OUTCOMES
from desktop_app.classification.charts.scores import ThresholdAxisChart

_LOWEST_BAR = 0.03  # Of the tallest, so that a bin with any rows in it shows.


class HistogramChart(ThresholdAxisChart):
    caption = "Scores of each class"

    def draw_lines(self) -> None:
        self.begin(self.scale, (-1, 1), f"Score of {self.score.model.name}", "")
        self.plotItem.getAxis("left").setTicks([[(0.5, "Actual\npositive"), (-0.5, "Actual\nnegative")]])
        self._bars = []
        for outcome in OUTCOMES:
            fill = self.colours.fill(outcome)
            edge = self.pen(self.colours.accent if outcome == "TN" else fill, 0.5)
            self._bars.append(pg.BarGraphItem(x0=[0], x1=[0], height=[0], brush=fill, pen=edge))
            self.plotItem.addItem(self._bars[-1], ignoreBounds=True)
            self.add_to_key(outcome, self.pen(fill, 10))
        self.key_the_band()

    def place_marks(self) -> None:
        super().place_marks()
        histograms, threshold = self.score.curves.histograms, self.score.threshold.value
        above, below = np.maximum(histograms.edges, threshold), np.minimum(histograms.edges, threshold)
        # Each class on its own scale, so that a rare one is as easy to see.
        up, down = (
            np.maximum(rows / max(1, rows.max()), _LOWEST_BAR * (rows > 0))
            for rows in (histograms.positives, histograms.negatives)
        )
        parts = ((above, up), (below, up), (above, -down), (below, -down))
        for bars, (edges, heights) in zip(self._bars, parts, strict=True):
            seen = (np.diff(edges) > 0) & (heights != 0)
            bars.setVisible(bool(seen.any()))
            if seen.any():
                bars.setOpts(x0=edges[:-1][seen], x1=edges[1:][seen], height=heights[seen])

    def text_equivalent(self) -> str:
        threshold, counts = self.score.threshold, self.score.model.counts
        assert counts is not None
        low, high = map(wording.significant, (threshold.lowest, threshold.highest))
        return (
            f"The scores of {self.score.model.name} run from {low} to {high}. At or above {threshold.text} lie "
            f"{counts.tp:,} of the {counts.positives:,} positives "
            f"and {counts.fp:,} of the {counts.negatives:,} negatives."
        )
