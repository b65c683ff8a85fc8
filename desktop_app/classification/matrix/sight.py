"""Which part of a large matrix is in view."""

from dataclasses import dataclass

from desktop_app.classification.matrix.content import Cell

_FEWEST_IN_SIGHT = 4


@dataclass(frozen=True)
class Sight:
    """The square of cells that is in view, out of `size` × `size`."""

    size: int
    span: int
    top: int = 0
    left: int = 0

    def at(self, top: float, left: float) -> "Sight":
        last = self.size - self.span
        return Sight(self.size, self.span, min(max(round(top), 0), last), min(max(round(left), 0), last))

    def zoomed(self, span: float, anchor: Cell) -> "Sight":
        """The anchor stays where it is on the screen."""
        span = min(max(round(span), _FEWEST_IN_SIGHT), self.size)
        row, column = (at + 0.5 for at in anchor)
        scale = span / self.span
        return Sight(self.size, span).at(row - (row - self.top) * scale, column - (column - self.left) * scale)

    def around(self, cell: Cell, span: int) -> "Sight":
        span = min(span, self.size)
        return Sight(self.size, span).at(cell[0] - span // 2, cell[1] - span // 2)

    def reaching(self, cell: Cell) -> "Sight":
        """Moved just far enough to show a cell."""
        row, column = cell
        return self.at(
            min(max(self.top, row - self.span + 1), row), min(max(self.left, column - self.span + 1), column)
        )

    @property
    def rows(self) -> range:
        return range(self.top, self.top + self.span)

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.span)
