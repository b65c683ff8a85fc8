"""An axis that writes long numbers in full, and days since 1970 as dates."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QFontMetrics

from core.wording import number, round_step
from desktop_app.theme import theme

_DAY = 86_400
_DAYS = (-700_000, 2_900_000)  # Within the years 1 to 9999.

Ticks = list[tuple[float, list[float]]]


class Axis(pg.AxisItem):
    def __init__(self, side: str, first: int | None = None) -> None:
        """With `first`, the axis counts in whole numbers from there."""
        self._dates: Any = None
        self._first = first
        super().__init__(side)

    def set_dated(self, dated: bool) -> None:
        if dated != (self._dates is not None):
            # Only asked for its ticks. Linked to the plot, it would count in seconds and limit the range.
            self._dates = pg.DateAxisItem(utcOffset=0) if dated else None
            self.picture = None
            self.update()

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        letters, (low, high) = QFontMetrics(theme.font(11)), sorted((low, high))
        if self._dates is not None:
            if not _DAYS[0] < low < high < _DAYS[1]:
                return []
            self._dates.fontMetrics = letters
            levels = self._dates.tickValues(low * _DAY, high * _DAY, size)
            return [(spacing, [value / _DAY for value in values]) for spacing, values in levels]
        if not high > low:
            return []
        room = theme.px(44 if self._first is None else 24)
        if self.orientation == "bottom":
            widest = max(map(letters.horizontalAdvance, self.tickStrings([low, high], 1, (high - low) / 8)))
            room = max(theme.px(70 if size > theme.px(400) else 48), widest + theme.px(24))
        least = max((high - low) * min(room / max(size, 1), 0.4), self._first is not None)
        step = round_step(least)
        low = low if self._first is None else max(low, self._first)
        return [(step, [step * at for at in range(math.ceil(low / step), math.floor(high / step) + 1)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._dates is not None:
            return list(self._dates.tickStrings([round(value * _DAY) for value in values], scale, spacing))
        texts = [number(value, max(0, -math.floor(math.log10(spacing) + 1e-9))) for value in values]
        # Four digits are usually a year, which takes no comma.
        return [text.replace(",", "") for text in texts] if max(map(abs, values), default=0) < 10_000 else texts
