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
        self.bars = []
        for outcome in OUTCOMES:
            fill = self.colours.fill(outcome)
            edge = self.pen(self.colours.accent if outcome == "TN" else fill, 0.5)
            self.bars.append(pg.BarGraphItem(x0=[0], x1=[0], height=[0], brush=fill, pen=edge))
            self.plotItem.addItem(self.bars[-1], ignoreBounds=True)
            self.add_to_key(outcome, self.pen(fill, 10))
        self.key_the_band()

    def place_marks(self) -> None:
        super().place_marks()
        histograms, threshold, counts = (
            self.score.curves.histograms,
            self.score.threshold.value,
            self.score.model.counts,
        )
        assert counts is not None
        above, below = np.maximum(histograms.edges, threshold), np.minimum(histograms.edges, threshold)
        up, down = histograms.positives, histograms.negatives
        parts = ((above, up, 1), (below, up, 1), (above, down, -1), (below, down, -1))
        for bars, count, (edges, rows, sign) in zip(self.bars, counts, parts, strict=True):
            widths = np.diff(edges)
            is_whole = widths == np.diff(histograms.edges)
            # The threshold cuts one bar in two, and all of that bar's rows may lie on the other side.
            seen = (widths > 0) & (rows > 0) & (is_whole | (count > rows[is_whole].sum()))
            bars.setVisible(bool(seen.any()))
            if seen.any():
                # Each class on its own scale, so that a rare one is as easy to see.
                heights = sign * np.maximum(rows[seen] / rows.max(), _LOWEST_BAR)
                bars.setOpts(x0=edges[:-1][seen], x1=edges[1:][seen], height=heights)

    def text_equivalent(self) -> str:
        threshold, counts = self.score.threshold, self.score.model.counts
        assert counts is not None
        low, high = map(wording.significant, (threshold.lowest, threshold.highest))
        return (
            f"The scores of {self.score.model.name} run from {low} to {high}. At or above {threshold.text} lie "
            f"{counts.tp:,} of the {counts.positives:,} positives "
            f"and {counts.fp:,} of the {counts.negatives:,} negatives."
        )
