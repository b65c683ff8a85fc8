"""What touching the plot does to a study."""

import math
from dataclasses import replace

import numpy as np

from core.errors import InputError
from core.regression.line import Line
from core.regression.sample import Sample
from core.regression.settings import RegressionSettings, Split
from core.study import Role, Study
from core.table import ColumnId, Rows
from core.table.edits import delete_rows, insert_column, insert_rows, set_cell, set_cells

RegressionStudy = Study[RegressionSettings]
Place = tuple[float, float]

PICKED_COLUMN = "picked"
_DAY_STEPS = (1.0, 1 / 24, 1 / 1_440, 1 / 86_400)


def with_settings(study: RegressionStudy, **changes: object) -> RegressionStudy:
    return replace(study, settings=replace(study.settings, **changes))  # type: ignore[arg-type]


def move_point(
    study: RegressionStudy, sample: Sample, row: int, index: int, to: Place, pixel: Place
) -> RegressionStudy:
    """Put a row's point at a place, written no finer than a pixel. `index` says which input is across the plot.

    A cell keeps its text while the point stays within a pixel of it, so a vertical drag leaves x as it was typed.
    """
    table = study.table
    for column, value, step in zip((sample.inputs[index], sample.y), to, pixel, strict=True):
        old = sample.meaning.read_number(column, table.text(row, column))
        if old is None or abs(value - old) > step:
            text = _written(sample, column, value, step)
            table = table if text == table.text(row, column) else set_cell(table, row, column, text)
    return study if table is study.table else study.with_table(table)


def row_for_new_point(study: RegressionStudy, sample: Sample) -> int:
    """Before the last rows if those are for testing, so that the line follows the new point; otherwise at the end."""
    if sample.split is Split.LAST and sample.test.count and sample.fit.count:
        return int(sample.fit.pieces[-1].points().rows()[-1]) + 1
    return study.table.length


def add_point(study: RegressionStudy, sample: Sample, at: Place, pixel: Place) -> RegressionStudy:
    row = row_for_new_point(study, sample)
    table = insert_rows(study.table, row, 1)
    for column, value, step in zip((sample.inputs[0], sample.y), at, pixel, strict=True):
        table = set_cell(table, row, column, _written(sample, column, value, step))
    if (count := study.column(Role.COUNT)) is not None:
        table = set_cell(table, row, count, "1")
    if (group := study.column(Role.GROUP)) is not None and row:
        table = set_cell(table, row, group, table.text(row - 1, group))
    return study.with_table(table)


def first_point(at: tuple[int, int], study: RegressionStudy) -> RegressionStudy:
    """A row that gives an empty table a plot to click on."""
    table = insert_rows(study.table, 0, 1)
    for column, value in zip(study.columns(Role.X) + study.columns(Role.Y), at, strict=True):
        table = set_cell(table, 0, column, str(value))
    return study.with_table(table)


def delete_points(study: RegressionStudy, rows: Rows) -> RegressionStudy:
    return study.with_table(delete_rows(study.table, rows))


def pick_by_hand(study: RegressionStudy) -> RegressionStudy:
    """Test on the rows that the set column marks. A new set column starts from the rows now tested."""
    if study.column(Role.SET) is None:
        table, column = insert_column(study.table, len(study.table.columns), PICKED_COLUMN)
        table = set_cells(table, Sample.of(study).test.rows(), column, "test")
        study = study.with_table(table).with_role(column, Role.SET)
    return with_settings(study, split=Split.PICKED)


def swap_sets(study: RegressionStudy, rows: Rows) -> RegressionStudy:
    """Move rows to the test set or, if all are there, to the fit set. Every other row stays where it is."""
    sample = Sample.of(study)
    tested = sample.is_tested(rows)
    rows, to_test = rows[~np.isnan(tested)], bool((tested == 0).any())
    if not len(rows):
        return study
    had_column = study.column(Role.SET) is not None
    study = pick_by_hand(study)
    table, column = study.table, study.columns(Role.SET)[0]
    if had_column and sample.split is not Split.PICKED:
        marked = table.rows_where(sample.meaning.marked_test)
        table = set_cells(table, marked[sample.is_tested(marked) == 0], column, "")
        table = set_cells(table, sample.test.rows(), column, "test")
    return study.with_table(set_cells(table, rows, column, "test" if to_test else ""))


def reshuffle(study: RegressionStudy) -> RegressionStudy:
    return replace(study, seed=abs(study.seed) + 1)


def draw_my_line(study: RegressionStudy, line: Line) -> RegressionStudy:
    return with_settings(study, my_line=(line.slope, line.intercept))


def finest_step(sample: Sample, column: ColumnId, pixel: float) -> float:
    """The round step, near a pixel, to which a value is written."""
    if sample.meaning.is_date(column):
        # Whole days, unless the plot is zoomed in so far that a day is over 200 pixels wide.
        return next((step for step in _DAY_STEPS if step <= 200 * pixel), _DAY_STEPS[-1])
    return 10.0 ** math.ceil(math.log10(pixel / 2))


def _written(sample: Sample, column: ColumnId, value: float, pixel: float) -> str:
    step = finest_step(sample, column, pixel)
    if not sample.meaning.is_date(column):
        return sample.meaning.write_number(column, round(value, -round(math.log10(step))) + 0.0)  # + 0 turns −0 into 0.
    try:
        return sample.meaning.write_number(column, round(value / step) * step)
    except OverflowError:
        raise InputError("A date has to lie in the years 1 to 9999.") from None
