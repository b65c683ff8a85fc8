"""Precision, accuracy and recall as positives get rarer or commoner."""

import math
from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, Signal

from core import wording
from core.classification import ClassificationResult
from desktop_app.classification.charts.lines import UNIT, LineChart

# Shares are laid out by their log-odds, in steps, since precision changes fastest where positives are rare.
LAST_STEP = 60
_STEPS_PER_TENFOLD = 20
_LINES = ("precision", "accuracy", "recall")
_TICKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)


def step_of(share: float) -> float:
    return min(max(_STEPS_PER_TENFOLD * math.log10(share / (1 - share)), -LAST_STEP), LAST_STEP)


def share_at(step: float) -> float:
    """Rounded so that the percentage on show is the one in use."""
    share = 1 / (1 + 10 ** (-min(max(step, -LAST_STEP), LAST_STEP) / _STEPS_PER_TENFOLD))
    return round(share, 2 if 0.01 <= share <= 0.99 else 3)


class PrevalenceChart(LineChart):
    moved = Signal(float)  # With the share.

    def __init__(self) -> None:
        super().__init__("If positives were rarer or commoner")

    def show_share(self, result: ClassificationResult, model: int, share: float) -> None:
        self._result, self._model, self._share = result, model, share
        self.refresh()

    def draw(self) -> None:
        if self.is_new("lines", self._result.models[self._model].counts):
            self._draw_lines()
        self._handle.setValue(step_of(self._share))

    def drag_to(self, point: QPointF, gesture: Hashable) -> None:
        self.moved.emit(share_at(self.data_at(point).x()))

    def step(self, steps: int, gesture: Hashable) -> None:
        shares = np.unique([share_at(step) for step in range(-LAST_STEP, LAST_STEP + 1)])
        at = shares.searchsorted(self._share, "left" if steps < 0 else "right") + steps - (steps > 0)
        self.moved.emit(shares[np.clip(at, 0, len(shares) - 1)])

    def text_equivalent(self) -> str:
        return self._result.share_sentence(self._model, self._share)

    def _draw_lines(self) -> None:
        self.begin((-LAST_STEP, LAST_STEP), UNIT, "Share of rows that are positive", "")
        self.plotItem.getAxis("bottom").setTicks([[(step_of(share), wording.percent(share)) for share in _TICKS]])
        shares, values = self._result.share_curves(self._model)
        steps = [step_of(share) for share in shares.tolist()]
        for at, key in enumerate(_LINES):
            self.add_line(steps, values[key], self.series_pen(at), key)
        self.add_line([step_of(self._result.positive_share or 0.5)] * 2, UNIT, self.baseline_pen(), "your rows")
        self._handle = self.add_handle()
