"""Which model is cheapest at every ratio of the two costs."""

import math
from collections.abc import Hashable

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPolygonF

from core import wording
from core.classification import ClassificationResult, CostSpan
from desktop_app.classification.charts.dragging import Dragged
from desktop_app.classification.painted import PaintedChart, text_width, write
from desktop_app.theme import ink_on, theme

_LIKELY = (0.002, 700)  # The scale stretches to the user's own ratio, but not to break-evens beyond these.
_STEPS_PER_TENFOLD = 10


class CostStrip(Dragged, PaintedChart):
    moved = Signal(float, object)  # What a miss costs in false alarms, and the gesture.

    on_paper = (1.0, 64)

    result: ClassificationResult

    def __init__(self) -> None:
        super().__init__("Cheapest model at each cost ratio")
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self._powers = (-2, 2)  # Of ten, at the two ends.
        self._ratio = 1.0

    def show_result(self, result: ClassificationResult, ratio: float | None) -> None:
        """`ratio` is the user's latest, which the result may not have caught up with."""
        self.result, self._ratio = result, 1.0 if ratio is None else ratio
        if not self.is_dragging:
            break_evens = [span.low for span in result.cheapest if _LIKELY[0] < span.low < _LIKELY[1]]
            powers = [math.log10(each) for each in (0.3, 30, *break_evens, self._ratio) if 0 < each < math.inf]
            self._powers = (math.floor(min(powers) - 0.1), math.ceil(max(powers) + 0.1))
        self.refresh()

    def x_of(self, ratio: float) -> float:
        low, high = self._powers
        power = math.log10(min(max(ratio, 10.0**low), 10.0**high))
        return self._bar.left() + self._bar.width() * (power - low) / (high - low)

    def drag_to(self, point: QPointF, gesture: Hashable) -> None:
        self._ask(self._power_at(point), gesture)

    def step(self, steps: int, gesture: Hashable) -> None:
        self._ask(self._power_at(QPointF(self.x_of(self._ratio), 0)) + steps / _STEPS_PER_TENFOLD, gesture)

    def text_equivalent(self) -> str:
        return self.result.cheapest_sentence

    def tip_at(self, point: QPointF) -> str:
        ratio = 10 ** self._power_at(point)
        name = next((span.name for span in self.result.cheapest if ratio <= span.high), "")
        return f"When a miss costs {wording.significant(ratio, 2)} false alarms, the cheapest is {name}."

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(64))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paint_picture(self, painter: QPainter, exposed: QRectF) -> None:
        bar, colours, font, line = self._bar, self.colours, theme.font(11), theme.px(15)
        for span in self.result.cheapest:
            self._paint_span(painter, span)
        low, high = self._powers
        every = math.ceil(theme.px(56) * (high - low) / bar.width())
        for power in range(low, high + 1):
            x = self.x_of(10.0**power)
            painter.setPen(QColor(colours.muted))
            painter.drawLine(QLineF(x, bar.bottom(), x, bar.bottom() + 3))
            if power % every == 0:
                text = f"{wording.significant(10.0**power)}×"
                width = text_width(font, text)
                left = min(max(x - width / 2, 0), self.area.right() - width)
                write(painter, QRectF(left, bar.bottom() + 2, width, line), text, font, colours.muted)
        title = QRectF(0, bar.bottom() + line + 1, self.area.width(), line)
        write(painter, title, "Cost of a miss, in false alarms", font, colours.muted)
        if (ratio := self.result.study.settings.cost_ratio) is not None:
            x, size = self.x_of(ratio), theme.px(6)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.text))
            corners = ((x - size, 0), (x + size, 0), (x, bar.top() + size / 2))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    @property
    def _bar(self) -> QRectF:
        return self.area.adjusted(theme.px(7), theme.px(8), -theme.px(7), -theme.px(32))

    def _paint_span(self, painter: QPainter, span: CostSpan) -> None:
        box = QRectF(QPointF(self.x_of(span.low), self._bar.top()), QPointF(self.x_of(span.high), self._bar.bottom()))
        fill = self.colours.border if span.model is None else self.series_colour(span.model)
        painter.fillRect(box.adjusted(0, 0, -min(1.0, box.width() / 2), 0), QColor(fill))
        font, room = theme.font(12), box.width() - 6
        first, *tied = span.name.replace("flagging ", "").split(" or ")
        shortest = "all" if span.model is None and first == "everything" else first
        names = (span.name, " or ".join([first, *tied]), shortest + " or …" * bool(tied))
        name = next((name for name in names if text_width(font, name) <= room), names[-1])
        if room >= min(text_width(font, name), theme.px(44)):
            write(painter, box.adjusted(3, 0, -3, 0), name, font, ink_on(fill))

    def _power_at(self, point: QPointF) -> float:
        low, high = self._powers
        return low + (high - low) * min(max((point.x() - self._bar.left()) / self._bar.width(), 0), 1)

    def _ask(self, power: float, gesture: Hashable) -> None:
        self._ratio = float(f"{10**power:.2g}")
        self.moved.emit(self._ratio, gesture)
