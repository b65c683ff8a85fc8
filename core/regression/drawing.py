"""What a plot draws: the points in a window onto the data or, when they are many, their density."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.progress import checkpoint, in_parallel, in_runs
from core.regression.line import LARGEST, Floats, Line
from core.regression.points import Mask, Piece, Points, Predictor, Subset
from core.regression.sample import Sample
from core.table import Rows

MOST_MARKERS = 2_000  # More rows than this in view are drawn as a density image.
_MOST_LONERS = 150
_PATCH = 8  # A point is a loner if a square this many cells wide holds hardly any others.
_FEW = 2
_KEY_ROOM = 0.12  # Residuals have no empty corner, so the legend needs a strip under them.


@dataclass(frozen=True)
class Window:
    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def at(self, across: float, up: float) -> tuple[float, float]:
        """The place at these shares of the width and the height."""
        return self.left + across * self.width, self.bottom + up * self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def shifted(self, x: float, y: float) -> "Window":
        return Window(self.left + x, self.right + x, self.bottom + y, self.top + y)

    def zoomed(self, factor: float, x: float, y: float) -> "Window":
        """Larger by `factor`, with (x, y) staying where it is. Unchanged past what floats can resolve."""
        left, right = (x + (edge - x) * factor for edge in (self.left, self.right))
        bottom, top = (y + (edge - y) * factor for edge in (self.bottom, self.top))
        spans = ((right - left, x), (top - bottom, y))
        fits = all(max(1e-12 * abs(middle), 1 / LARGEST) < span < LARGEST for span, middle in spans)
        return Window(left, right, bottom, top) if fits else self

    def cut(self, line: Line, spans: Sequence[tuple[float, float]]) -> tuple[Floats, Floats]:
        """The ends of a line over these spans of x, as far as it is in view."""
        xs = np.array(spans, np.float64).ravel()
        if line.slope:
            low, high = sorted((edge - line.y) / line.slope + line.x for edge in (self.bottom, self.top))
            xs = np.clip(xs, low, high)
        return xs, line.at(xs)

    def squares(self, marks: "Marks", line: Line, pixel: tuple[float, float]) -> list[list[float]]:
        """The left, bottom, width and height of a square on each error, on the side away from the line."""
        errors = line.errors(marks.x, marks.y)
        widths = np.abs(errors) * (pixel[0] / pixel[1])
        lefts = marks.x - widths * ((errors > 0) == (line.slope >= 0))
        boxes: list[list[float]] = np.column_stack(
            [lefts, marks.y - np.maximum(errors, 0), widths, np.abs(errors)]
        ).tolist()
        return boxes

    def suits(self, extent: "Window") -> bool:
        """Whether the points that have this extent are in view and fill enough of it, so that it need not jump."""
        (left, bottom), (right, top) = extent.at(0.08, 0.08), extent.at(0.92, 0.92)
        inside = self.left < left and right < self.right and self.bottom < bottom and top < self.top
        return inside and extent.width > 0.7 * self.width and extent.height > 0.7 * self.height


@dataclass(frozen=True, eq=False)
class Marks:
    """Rows with their places on a chart."""

    rows: Rows
    x: Floats
    y: Floats
    tested: Mask

    def updated(self, newer: "Marks") -> "Marks":
        kept = self.taken(~np.isin(self.rows, newer.rows))
        return Marks(
            np.append(kept.rows, newer.rows),
            np.append(kept.x, newer.x),
            np.append(kept.y, newer.y),
            np.append(kept.tested, newer.tested),
        )

    def after(self, row: int | None, step: int) -> int:
        """The row that comes next from left to right, or with a step of -1 from right to left."""
        ordered = self.rows[np.lexsort((self.rows, self.x))][::step]
        place = np.flatnonzero(ordered == row)
        return int(ordered[(place[0] + 1) % len(ordered) if len(place) else 0])

    def taken(self, kept: Mask | Rows) -> "Marks":
        return Marks(self.rows[kept], self.x[kept], self.y[kept], self.tested[kept])

    def nearest(self, x: float, y: float, pixel: tuple[float, float], reach: float) -> int | None:
        """The index of the closest mark within `reach` pixels."""
        near = np.flatnonzero(np.abs(self.x - x) <= reach * pixel[0])
        distances = np.hypot((self.x[near] - x) / pixel[0], (self.y[near] - y) / pixel[1])
        return int(near[distances.argmin()]) if (distances <= reach).any() else None


@dataclass(frozen=True, eq=False)
class Density:
    """Cells are indexed [row from the bottom, column]."""

    window: Window
    depth: Floats  # 0 for an empty cell, otherwise up to 1 on a log scale.
    tested: Floats  # The share of a cell's points that are test points.


@dataclass(frozen=True, eq=False)
class Cloud:
    markers: Marks  # To draw one by one: every row in view, or over a density image the loners.
    handles: Marks  # To point at: the same, or one row from each occupied cell.
    density: Density | None


@dataclass(frozen=True)
class Plane:
    """A predictor's input across, and up either the actual value or the error."""

    sample: Sample
    predictor: Predictor
    residual: bool

    @property
    def is_small(self) -> bool:
        """Whether `cloud` is instant, and the same for every window."""
        return sum(len(piece.whole.y) for piece in self.sample.everything.pieces) <= MOST_MARKERS

    def across(self, points: Points) -> Floats:
        return points.inputs[self.predictor.input]

    def up(self, points: Points) -> Floats:
        return points.errors(self.predictor) if self.residual else points.y

    def marks(self, rows: Rows) -> Marks:
        """Those of the rows that are in use."""
        x = self.sample.at(rows, self.across)
        rows, x = rows[~np.isnan(x)], x[~np.isnan(x)]
        return Marks(rows, x, self.sample.at(rows, self.up), self.sample.is_tested(rows) > 0)

    def extent(self) -> Window:
        """A window around every point, with a margin. For errors this reads every row."""
        everything = self.sample.everything
        sums = everything.sums[self.predictor.input]
        across, up = (sums.x_low, sums.x_high), (sums.y_low, sums.y_high)
        if self.residual:
            low, high = everything.error_range(self.predictor)
            low -= _KEY_ROOM * (high - low)
            up = (min(low, 0.0), max(high, 0.0)) if max(-low, high) > sums.rounding else (0.0, 0.0)
        elif not self.sample.fitted:
            across = up = (min(across[0], up[0]), max(across[1], up[1]))
        return Window(*_padded(*across), *_padded(*up))

    def cloud(self, window: Window, columns: int, rows: int) -> Cloud:
        """What to draw in a window that has room for this many cells."""
        if self.is_small:
            marks = self.marks(self.sample.everything.rows())
            return Cloud(marks, marks, None)
        checkpoint("Drawing the points")
        grid = _Grid(self, window, columns, rows)
        (fit, fit_owners, fit_rows), (test, test_owners, test_rows) = map(
            grid.count, (self.sample.fit, self.sample.test)
        )
        if fit_rows + test_rows <= MOST_MARKERS:
            marks = self.marks(self.sample.everything.rows_where(lambda points: grid.cells(points) < grid.size))
            return Cloud(marks, marks, None)
        counts = (fit + test).reshape(rows, columns)
        occupied = np.flatnonzero(counts)
        handles = self.marks(np.maximum(fit_owners, test_owners)[occupied])
        company = _company(counts).ravel()[occupied]
        loners = np.argsort(company, kind="stable")[: min(int((company <= _FEW).sum()), _MOST_LONERS)]
        depth = np.log1p(counts) / math.log1p(counts.max())
        density = Density(window, depth, test.reshape(rows, columns) / np.maximum(counts, 1))
        return Cloud(handles.taken(loners), handles, density)


class _Grid:
    def __init__(self, plane: Plane, window: Window, columns: int, rows: int) -> None:
        self.plane, self.window, self.columns, self.rows = plane, window, columns, rows
        self.size = columns * rows

    def cells(self, points: Points) -> Rows:
        """Each point's cell, or `size` for one out of view."""
        window = self.window
        column = _steps(self.plane.across(points), window.left, window.right, self.columns)
        row = _steps(self.plane.up(points), window.bottom, window.top, self.rows)
        outside = (column < 0) | (column >= self.columns) | (row < 0) | (row >= self.rows)
        row *= self.columns
        row += column
        row[outside] = self.size
        return row.astype(np.int64)

    def count(self, subset: Subset) -> tuple[Floats, Rows, int]:
        """The points in each cell, one row in it (or -1), and the number of rows in view."""

        def tally(run: Sequence[Piece]) -> tuple[Floats, Rows, int]:
            counts, owners, seen = np.zeros(self.size + 1), np.full(self.size + 1, -1), 0
            for points in map(Piece.points, run):
                cells = self.cells(points)
                counts += np.bincount(cells, points.weights, self.size + 1)
                owners[cells] = points.rows()
                seen += int(np.count_nonzero(cells < self.size))
            return counts[:-1], owners[:-1], seen

        counts, owners, seen = zip(*in_parallel(tally, in_runs(subset.pieces) or [[]]), strict=True)
        return np.sum(counts, axis=0), np.max(owners, axis=0), sum(seen)


def _steps(values: Floats, low: float, high: float, count: int) -> Floats:
    steps = values - low
    steps *= count / (high - low)
    return np.floor(steps, out=steps)


def _company(counts: Floats) -> Floats:
    """The number of points in the square around each cell."""
    reach = _PATCH // 2
    running = np.pad(counts, (reach + 1, reach)).cumsum(axis=0).cumsum(axis=1)
    side = 2 * reach + 1
    return np.asarray(running[side:, side:] - running[:-side, side:] - running[side:, :-side] + running[:-side, :-side])


def _padded(low: float, high: float) -> tuple[float, float]:
    margin = 0.12 * (high - low) or 0.1 * abs(low) or 1.0
    return low - margin, high + margin
