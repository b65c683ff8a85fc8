"""Painting the cells: four named tiles, or a shaded grid of any size."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from desktop_app.classification.matrix.content import CELL_NAMES
from desktop_app.classification.matrix.frame import Frame
from desktop_app.classification.painted import text_width, write
from desktop_app.theme import Colours, ink_on, theme

FOUR_CELLS = ((0, 0), (0, 1), (1, 0), (1, 1))
SMALLEST_CELL = 8  # In pixels: below this a cell has no outline, and a click zooms in on it.

_FAINTEST = 0.13  # One row among thousands must still show.
_SMALLEST_PATCH = 2
_CROWD = 0.1  # Of the patches.
_DEEPEST_IN_A_CROWD = 10  # Times the usual patch.


def paint_matrix(painter: QPainter, frame: Frame, colours: Colours) -> None:
    frame.paint_axes(painter, colours)
    (_paint_tiles if frame.content.is_fourfold else _paint_grid)(painter, frame, colours)


def _paint_tiles(painter: QPainter, frame: Frame, colours: Colours) -> None:
    content = frame.content
    boxes = {cell: frame.box(cell) - QMarginsF(3, 3, 3, 3) for cell in FOUR_CELLS}
    read = [cell for cell in FOUR_CELLS if content.outlined is not None and content.outlined[cell]]
    # Neighbours share one outline: a dark shape, with a slightly smaller light one over it.
    shapes = [boxes[cell] for cell in read]
    shapes += [boxes[a].united(boxes[b]) for a, b in combinations(read, 2) if a[0] == b[0] or a[1] == b[1]]
    for colour, margin in ((colours.text, 4), (colours.card, 2)):
        for shape in shapes:
            _fill_rounded(painter, shape + QMarginsF(margin, margin, margin, margin), colour, 6 + margin)

    width, height = boxes[0, 0].width() - 8, boxes[0, 0].height()
    has_two_lines = height >= theme.px(38)
    texts = {cell: content.text(cell) for cell in FOUR_CELLS}
    if not has_two_lines:
        texts = {cell: f"{content.outcome(cell)} {text}" for cell, text in texts.items()}
    size = min(36, (height - theme.px(16) * has_two_lines) * 0.62 / theme.zoom)
    number, caption = _fitted(max(texts.values(), key=len), width, size, bold=True), theme.font(12 if size > 24 else 11)
    form = sum(text_width(caption, name) > width for name in CELL_NAMES["FN"][:-1])
    # A narrow but tall tile takes its name a word to a line, which says more than initials.
    is_stacked = form == 2 and height >= theme.px(84) and text_width(caption, "negative") <= width
    for cell, box in boxes.items():
        fill, names = colours.fill(content.outcome(cell)), CELL_NAMES[content.outcome(cell)]
        lines = (names[1].split() if is_stacked else [names[form]]) * has_two_lines
        _fill_rounded(painter, box, fill, 6)
        shift = caption.pixelSize() * 0.7 * len(lines)
        # Never shortened: 1…7 would be no number at all.
        whole = box.adjusted(-box.width(), -shift, box.width(), -shift)
        write(painter, whole, texts[cell], number, ink_on(fill))
        for at, line in enumerate(lines):
            down = number.pixelSize() * 0.62 + caption.pixelSize() * 1.2 * (at - is_stacked / 2)
            write(painter, box.translated(0, down), line, caption, ink_on(fill))


def _paint_grid(painter: QPainter, frame: Frame, colours: Colours) -> None:
    if frame.shades is None:
        frame.shades = _shades(frame, colours)
    shades = frame.shades
    height, width = shades.shape
    painter.drawImage(frame.cells, QImage(shades.data, width, height, 4 * width, QImage.Format.Format_RGB32).copy())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QColor(colours.border))
    painter.drawRect(frame.cells)
    if min(frame.cell_width, frame.cell_height) < SMALLEST_CELL:
        return
    _paint_numbers(painter, frame, shades, colours)
    if frame.content.outlined is not None:
        painter.setPen(QPen(QColor(colours.text), 1.5, c=Qt.PenCapStyle.SquareCap))
        painter.drawLines(_edges(frame, _in_sight(frame, frame.content.outlined)))


def _shades(frame: Frame, colours: Colours) -> NDArray[np.uint32]:
    """Blue for right and rust for wrong, each on its own scale, as pixels.

    Where cells are too small to see, a patch takes the largest of its cells, so that no mistake drops out of sight.
    """
    sight, values = frame.sight, _in_sight(frame, frame.content.values)
    patches = max(1, min(sight.span, int(min(frame.cells.width(), frame.cells.height()) / _SMALLEST_PATCH)))
    rows, columns = np.divmod(np.flatnonzero(values != 0), sight.span)
    if frame.content.concealed:
        rows = columns = rows[:0]
    is_right = rows + sight.top == columns + sight.left
    pixels = np.tile(_channels(colours.card), (patches, patches, 1))
    for chosen, colour in ((~is_right, colours.rust), (is_right, colours.strong)):
        largest = np.zeros((patches, patches))
        places = (rows[chosen] * patches // sight.span, columns[chosen] * patches // sight.span)
        np.maximum.at(largest, places, values[rows[chosen], columns[chosen]].astype(np.float64))
        used = largest > 0
        # Stray mistakes all over an overview would, at full strength, drown the diagonal.
        is_crowded = patches < sight.span and used.mean() > _CROWD
        deepest = max(largest.max(), _DEEPEST_IN_A_CROWD * np.median(largest[used]) if is_crowded else 0)
        depth = _FAINTEST + (1 - _FAINTEST) * (largest[used, None] / (deepest or 1)) ** 0.85
        pixels[used] = _channels(colours.card) * (1 - depth) + _channels(colour) * depth
    return pixels.astype(np.uint8).view(np.uint32)[..., 0].copy()


def _paint_numbers(painter: QPainter, frame: Frame, shades: NDArray[np.uint32], colours: Colours) -> None:
    content, sight = frame.content, frame.sight
    if frame.cell_height < theme.px(11) or frame.cell_width < theme.px(14):
        return
    values = _in_sight(frame, content.values)
    places = np.argwhere((values != 0) | (sight.span <= 12 or content.concealed)).tolist()
    texts = [content.text((sight.top + row, sight.left + column)) for row, column in places]
    size = min(18, max(10, frame.cell_height * 0.5 / theme.zoom))
    font = _fitted(max(texts, key=len, default=""), frame.cell_width - 4, size)
    for (row, column), text in zip(places, texts, strict=True):
        if text_width(font, text) <= frame.cell_width:
            is_blank = content.concealed or not values[row, column]
            ink = colours.muted if is_blank else ink_on(QColor.fromRgb(int(shades[row, column])))
            write(painter, frame.box((sight.top + row, sight.left + column)), text, font, ink)


def _edges(frame: Frame, read: NDArray[np.bool_]) -> list[QLineF]:
    """The lines between the cells that a metric reads and those that it does not."""
    left, top, width, height = frame.cells.left(), frame.cells.top(), frame.cell_width, frame.cell_height
    lines = []
    for axis, (across, down) in enumerate(((width, 0.0), (0.0, height))):
        for row, column in np.argwhere(np.diff(read, axis=axis, prepend=False, append=False)).tolist():
            x, y = left + column * width, top + row * height
            lines.append(QLineF(x, y, x + across, y + down))
    return lines


def _in_sight(frame: Frame, matrix: NDArray[Any]) -> NDArray[Any]:
    sight = frame.sight
    return matrix[sight.top : sight.top + sight.span, sight.left : sight.left + sight.span]


def _channels(colour: str) -> NDArray[np.float64]:
    """In the order of a pixel's bytes."""
    return np.array([QColor(colour).rgb()], np.uint32).view(np.uint8).astype(np.float64)


def _fitted(text: str, width: float, size: float, bold: bool = False) -> QFont:
    shrink = min(1.0, width / text_width(theme.font(size, bold), text))
    return theme.font(max(9, int(size * shrink * 0.97)), bold)


def _fill_rounded(painter: QPainter, box: QRectF, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)
