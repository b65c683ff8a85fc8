"""One metric in each group, with its interval, beside the model's overall figure."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from core import wording
from core.classification import ClassificationResult
from core.classification.metrics import METRIC
from core.metric import Value
from core.report.tables import shown
from core.result import Part
from desktop_app.classification.painted import LEFT, RIGHT, PaintedChart, text_width, write
from desktop_app.theme import theme

WEAK_MARK = "▲ "
_MOST_SPOKEN = 12


def lowest_first(parts: Sequence[Part], key: str) -> list[int]:
    """Those with no real value, such as the recall of a group with no positives, come last."""
    values = [part.metrics.get(key, Value(None)) for part in parts]
    return sorted(
        range(len(parts)),
        key=lambda at: (values[at].value is None or bool(values[at].undefined), values[at].value or 0),
    )


def worst_first(result: ClassificationResult, model: int, key: str) -> list[int]:
    """The groups that are clearly weak come before small ones that are low by chance."""
    return sorted(
        lowest_first(result.models[model].groups, key), key=lambda group: (model, group) not in result.weak_groups
    )


class GroupChart(PaintedChart):
    """Of more groups than fit, it shows the first."""

    group_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Groups")

    def show_groups(self, result: ClassificationResult, model: int, key: str, order: Sequence[int]) -> None:
        self._result, self._index, self._model, self._key, self._order = result, model, result.models[model], key, order
        self.refresh()

    def paint_picture(self, painter: QPainter, exposed: QRectF) -> None:
        colours, font, line, rows = self.colours, theme.font(12), theme.px(16), self._rows()
        names = {group: self._name(group) for group in rows}
        label_width = min(max(text_width(font, name) for name in names.values()), self.area.width() * 0.35)
        top, bottom = line + 2, max(box.bottom() for box in rows.values())
        scale = QRectF(QPointF(label_width + theme.px(12), top), QPointF(self.area.right() - theme.px(10), bottom))
        part = f", worst {len(rows)} of {len(self._order):,}" if len(rows) < len(self._order) else ""
        overall = self._model.metrics.get(self._key)
        heading = f"{METRIC[self._key].name}{part}; overall {shown(overall, theme.decimals)}"
        write(painter, QRectF(0, 0, self.area.width(), line), heading, theme.font(11), colours.muted, LEFT)
        for tick in (0, 0.5, 1):
            x = scale.left() + tick * scale.width()
            painter.setPen(QColor(colours.border))
            painter.drawLine(QLineF(x, top, x, bottom))
            write(painter, QRectF(x - line, bottom, 2 * line, line), f"{tick:g}", theme.font(11), colours.muted)
        if overall and overall.value is not None:
            x = scale.left() + overall.value * scale.width()
            painter.setPen(self.pen(colours.muted, 1.2, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(x, top, x, bottom))
        for group, box in rows.items():
            is_weak = (self._index, group) in self._result.weak_groups
            label = QRectF(0, box.top(), label_width, box.height())
            write(painter, label, names[group], font, colours.warning if is_weak else colours.text, RIGHT)
            track = QRectF(scale.left(), box.top(), scale.width(), box.height())
            self._paint_value(painter, track, self._value(group), colours.warning if is_weak else colours.accent)

    def text_equivalent(self) -> str:
        groups = "; ".join(map(self._describe, self._order[:_MOST_SPOKEN]))
        count = wording.counted(len(self._order), "group")
        return f"{METRIC[self._key].name} of {self._model.name} in {count}, the worst first. {groups}."

    def tip_at(self, point: QPointF) -> str:
        return "".join(self._describe(group) for group, box in self._rows().items() if box.contains(point))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for group, box in self._rows().items():
            if event.button() is Qt.MouseButton.LeftButton and box.contains(event.position()):
                self.group_chosen.emit(group)

    def _rows(self) -> dict[int, QRectF]:
        line = theme.px(16)
        room = self.area.height() - 2 * line - 2
        groups = self._order[: max(1, int(room / line))]
        height = min(room / len(groups), theme.px(34))
        return {group: QRectF(0, line + 2 + at * height, self.area.width(), height) for at, group in enumerate(groups)}

    def _paint_value(self, painter: QPainter, track: QRectF, value: Value | None, colour: str) -> None:
        if value is None or value.value is None or value.undefined:
            write(painter, track.adjusted(6, 0, 0, 0), "not defined here", theme.font(11), self.colours.muted, LEFT)
            return
        low, middle, high = (
            QPointF(track.left() + track.width() * (value.value if end is None else end), track.center().y())
            for end in (value.low, value.value, value.high)
        )
        painter.setPen(QPen(QColor(colour), 2.5 * theme.zoom, c=Qt.PenCapStyle.RoundCap))
        painter.setBrush(QColor(colour))
        painter.drawLine(low, high)
        painter.drawEllipse(middle, 3 * theme.zoom, 3 * theme.zoom)

    def _name(self, group: int) -> str:
        return WEAK_MARK * ((self._index, group) in self._result.weak_groups) + self._result.groups[group]

    def _value(self, group: int) -> Value | None:
        return self._model.groups[group].metrics.get(self._key)

    def _describe(self, group: int) -> str:
        weak = ", clearly worse than elsewhere" * ((self._index, group) in self._result.weak_groups)
        return f"{self._result.groups[group]}: {shown(self._value(group), with_interval=True)}{weak}"
