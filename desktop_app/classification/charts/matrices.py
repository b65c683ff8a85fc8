"""Every model's matrix, side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from desktop_app.classification.matrix.cells import paint_matrix
from desktop_app.classification.matrix.content import Content
from desktop_app.classification.matrix.frame import Frame, tiles_width
from desktop_app.classification.matrix.sight import Sight
from desktop_app.classification.painted import PaintedChart, write
from desktop_app.theme import theme

_AXES, _GRID, _WIDEST = 84, 200, 400
_SQUEEZED = 0.75  # A tile's name can go below its number.
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class MatricesChart(PaintedChart):
    model_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Every model's confusion matrix")
        self._contents: Sequence[Content] = ()
        self._chosen = 0
        self._frames: dict[int, Frame] = {}

    def show_contents(self, contents: Sequence[Content], chosen: int) -> None:
        """One for each model, and then the baseline's if it is wanted."""
        self._contents, self._chosen = contents, chosen
        self.updateGeometry()
        self.refresh()

    def slot(self, place: int) -> QRectF:
        width = min(self.area.width() / len(self._contents), theme.px(_WIDEST))
        return QRectF(place * width, 0, width, self.area.height())

    def draw(self) -> None:
        self._frames = {}
        super().draw()

    def paint_picture(self, painter: QPainter, exposed: QRectF) -> None:
        for place, content in enumerate(self._contents):
            if self.slot(place).intersects(exposed):
                frame, slot, is_chosen = self._frame(place), self.slot(place), place == self._chosen
                reach = min(frame.cells.center().x() - slot.left(), slot.right() - frame.cells.center().x())
                heading = QRectF(frame.cells.center().x() - reach, 0, 2 * reach, theme.px(18))
                name = "Baseline" if content.model is content.result.baseline else content.model.name
                ink = self.colours.accent if is_chosen else self.colours.text
                write(painter, heading, name, theme.font(bold=is_chosen), ink)
                paint_matrix(painter, frame, self.colours)

    def text_equivalent(self) -> str:
        return "\n".join(content.in_words() for content in self._contents)

    def tip_at(self, point: QPointF) -> str:
        place = self._place_at(point)
        return f"{self._contents[place].model.name}\n{self._frame(place).tip_at(point)}".strip()

    def minimumSizeHint(self) -> QSize:
        cells = (tiles_width(each) * _SQUEEZED if each.is_fourfold else theme.px(_GRID) for each in self._contents[:1])
        return QSize(round(theme.px(_AXES) + sum(cells)) * len(self._contents), theme.px(115))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._choose(self._place_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._choose(self._chosen + _STEPS[event.key()])
        else:
            event.ignore()

    def _choose(self, place: int) -> None:
        if 0 <= place < len(self._contents[0].result.models):
            self.model_chosen.emit(place)

    def _place_at(self, point: QPointF) -> int:
        return min(max(int(point.x() / self.slot(0).width()), 0), len(self._contents) - 1)

    def _frame(self, place: int) -> Frame:
        area, content = self.slot(place).adjusted(0, theme.px(20), -theme.px(8), 0), self._contents[place]
        if place not in self._frames or self._frames[place].area != area:
            self._frames[place] = Frame(content, area, Sight(len(content.names), len(content.names)))
        return self._frames[place]
