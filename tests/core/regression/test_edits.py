import numpy as np
import pytest

from core.errors import InputError
from core.regression import Split
from core.regression.edits import (
    add_point,
    delete_points,
    draw_my_line,
    move_point,
    reshuffle,
    swap_sets,
    with_settings,
)
from core.regression.line import Line
from core.regression.sample import Sample
from tests.core.regression.studies import SOLD, TEMP, bakery, column, noisy_line, study_of


def rows_tested(study):
    return Sample.of(study).test.rows().tolist()


def test_a_moved_point_is_written_no_finer_than_a_pixel_and_keeps_an_unmoved_cell():
    study = study_of({"x": ["8.000", "11", "13"], "y": SOLD[:3]})
    moved = move_point(study, Sample.of(study), 0, 0, (8.01, 91.23456), (0.035, 0.13))
    assert (column(moved, "x")[0], column(moved, "y")[0]) == ("8.000", "91.2")
    assert move_point(study, Sample.of(study), 0, 0, (8.01, 96.01), (0.035, 0.13)) is study


def test_a_moved_point_keeps_the_notation_of_its_columns():
    study = study_of({"x": ["2026-03-01", "2026-03-20", "2026-04-02"], "y": ["1,5", "2,25", "4,5"]})
    sample = Sample.of(study)
    moved = move_point(study, sample, 1, 0, (sample.everything.sums[0].x_low + 9.3, 3.1416), (0.05, 0.01))
    assert (column(moved, "x")[1], column(moved, "y")[1]) == ("2026-03-10", "3,14")


def test_a_date_cannot_be_dragged_out_of_the_calendar():
    study = study_of({"x": ["2026-03-01", "2026-03-20"], "y": [1, 2]})
    with pytest.raises(InputError, match="9999"):
        move_point(study, Sample.of(study), 1, 0, (1e7, 2), (1e4, 1))


def test_an_added_point_is_a_usable_fit_row():
    study = study_of({"x": TEMP, "y": SOLD, "count": [1] * 8, "group": ["a"] * 8})
    added = add_point(study, Sample.of(study), (10.02, 70.4), (0.1, 1))
    assert (column(added, "x")[6], column(added, "y")[6]) == ("10", "70")
    assert (Sample.of(added).fit.count, rows_tested(added)) == (7, [7, 8])


def test_moving_a_point_between_sets_leaves_the_others_and_survives_a_deletion():
    picked = swap_sets(bakery(), np.array([2]))
    assert rows_tested(picked) == [2, 6, 7]
    assert rows_tested(swap_sets(picked, np.array([6]))) == [2, 7]
    assert rows_tested(delete_points(picked, np.array([0]))) == [1, 5, 6]
    assert rows_tested(swap_sets(with_settings(picked, split=Split.LAST, test_last=1), np.array([0]))) == [0, 7]


def test_reshuffling_draws_other_rows_of_the_same_number():
    x, y = noisy_line(40)
    study = study_of({"x": x, "y": y}, split=Split.RANDOM)
    assert rows_tested(study) == rows_tested(study_of({"x": x, "y": y}, 7, split=Split.RANDOM))
    assert rows_tested(reshuffle(study)) != rows_tested(study)
    assert len(rows_tested(reshuffle(study))) == len(rows_tested(study)) == 10


def test_my_line_goes_through_both_handles():
    assert draw_my_line(bakery(), Line.through((10, 90), (20, 70))).settings.my_line == (-2, 110)
