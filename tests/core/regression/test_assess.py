"""Splits, verdicts, findings and refusals."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.regression import METRICS, RegressionSettings, Split, Validation, assess
from core.regression.metrics import UPDATING
from core.regression.working import baseline_working, intercept_working, metric_working, slope_working
from core.table.edits import set_cell
from tests.core.regression.studies import SOLD, TEMP, bakery, codes, finding, firm, judged, noisy_line, study_of


@pytest.mark.parametrize(("count", "tested"), [(2, 0), (3, 0), (4, 1), (5, 1), (6, 2), (8, 2), (9, 2), (11, 3)])
def test_the_default_split_tests_on_the_last_quarter(count, tested):
    x, y = noisy_line(count)
    assert judged({"x": x, "y": y}).sample.test.rows().tolist() == list(range(count - tested, count))


def test_rows_left_out_do_not_count_towards_the_split():
    result = judged({"x": [*TEMP[:7], "?", 25, 30], "y": [*SOLD[:7], 1, 52, ""]}, 3)
    assert result.fit.line.slope == pytest.approx(-2.56323777403035)
    sets, errors = (detail.values(np.array([9, 8, 7, 0])) for detail in result.row_details(0))
    np.testing.assert_array_equal(sets, [np.nan, 1, np.nan, 0])
    np.testing.assert_allclose(errors, [np.nan, -1.56, np.nan, -1.14], atol=0.005)


def test_a_set_column_picks_the_test_rows_by_default():
    result = judged({"x": TEMP, "y": SOLD, "set": ["train", "Test", *["train"] * 5, "test"]})
    assert result.sample.test.rows().tolist() == [1, 7]


@pytest.mark.parametrize(
    ("columns", "settings", "cause"),
    [
        ({"x": [1], "y": [2]}, {}, "at least 2 rows"),
        ({"x": [0.1] * 3, "y": [1, 2, 4]}, {}, "Every row has the same x"),
        ({"x": [1, 1, 1, 2], "y": [1, 2, 4, 5]}, {}, "Every fit row has the same x"),
        ({"x": TEMP, "y": SOLD}, {"split": Split.LAST, "test_last": 9}, "Testing on 9 rows of 8.*at most 6"),
        ({"x": TEMP, "y": SOLD}, {"validation": Validation.K_FOLD, "folds": 9}, "9 folds"),
        ({"x": TEMP, "y": SOLD}, {"predict": ("warm",)}, "warm: x takes a number"),
        ({"x": TEMP, "y": SOLD}, {"my_line": (1e300, 0.0)}, "too far"),
        ({"x": [1, 2, 1e200], "y": [1, 2, 3]}, {}, "too large"),
        ({"actual": TEMP, "a": SOLD}, {"predict": (1.0,)}, "made elsewhere"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(columns, settings, cause):
    with pytest.raises(InputError, match=cause):
        judged(columns, **settings)


@pytest.mark.parametrize(
    "bad", [{"test_last": -1}, {"test_share": 1.0}, {"test_share": np.nan}, {"folds": 1}, {"predict": (np.inf,)}]
)
def test_impossible_settings_are_refused(bad):
    with pytest.raises(InputError):
        RegressionSettings(**bad)


@given(
    st.lists(st.tuples(*[st.sampled_from([0, 0.1, 0.1, -3, 7, 1e-9, 1e12])] * 2), min_size=2, max_size=14),
    st.sampled_from(Split),
    st.sampled_from(Validation),
)
def test_awkward_points_give_a_whole_result_or_a_message(rows, split, validation):
    x, y = zip(*rows, strict=True)
    try:
        result = judged({"x": x, "y": y}, split=split, validation=validation, folds=2, typed_x="5")
    except InputError:
        return
    json.dumps(result.to_json(), allow_nan=False)
    workings = [metric_working(result, result.models[0], metric.key) for metric in METRICS]
    text = str([result.tables(), result.methods(), workings, result.findings, result.verdict])
    assert "nan" not in text


def test_the_bakery_line_is_ahead_but_unproven():
    result = firm(bakery())
    assert result.verdict.winner is None
    assert result.verdict.text == (
        "The line misses by 0.91 on average, against 24.83 for always guessing the mean, "
        "but 2 test rows are too few to be sure."
    )
    assert [each.text for each in result.findings] == [
        "Only 2 test rows: too few to trust these numbers.",
        "Both test rows lie outside the fitted range of temp (8 to 20).",
    ]


def test_a_good_line_on_plenty_of_clean_data_wins_with_no_warning():
    x, y = noisy_line(400)
    result = judged({"x": x, "y": y}, my_line=(0.0, 0.0))
    assert (result.verdict.winner, codes(result)) == ("line", [])


def test_the_verdict_among_given_predictions():
    random = np.random.default_rng(1)
    actual = random.normal(50, 10, 80)
    close, also_close, wide = (actual + random.normal(0, spread, 80) for spread in (1, 1, 4))
    assert judged({"actual": actual, "wide": wide, "close": close}).verdict.winner == "close"
    for rival in (also_close, close):
        verdict = judged({"actual": actual, "a": close, "b": rival}).verdict
        assert (verdict.winner, verdict.text[:17]) == (None, "Too close to call")
    poor = judged({"actual": actual, "a": actual + 30, "b": actual - 40})
    assert (poor.verdict.winner, codes(poor)) == ("baseline", ["no-better-than-baseline"] * 2)


def test_constant_y_and_exact_lines_are_not_lost_in_rounding():
    flat = judged({"x": TEMP, "y": [0.1] * 8})
    assert "Every actual value is the same" in flat.verdict.text
    assert flat.fit.r2.value is None
    x = np.arange(60) / 10
    exact = judged({"x": x, "y": np.round(0.3 * x + 0.7, 2)}, split=Split.RANDOM)
    assert (exact.models[0].metrics["mae"].value, exact.verdict.winner, codes(exact)) == (0, "line", [])


def test_big_misses_point_at_their_rows():
    actual = np.arange(10, 210, 10)
    predicted = actual + np.resize([1, -1], 20)
    predicted[7] = 139
    result = judged({"actual": actual, "a": predicted}, 6)
    assert finding(result, "big-misses").rows().tolist() == [7]
    assert result.models[0].metrics["rmse"].high > result.models[0].metrics["rmse"].value


def test_a_curve_is_found_and_one_wild_point_is_not_a_curve():
    x, y = noisy_line(30)
    curved = judged({"x": x, "y": y + 0.5 * (x - 10) ** 2}, 7, split=Split.NONE)
    assert {x.argmin(), x.argmax()} <= set(finding(curved, "curved").rows())
    y[x.argmax()] += 40
    wild = judged({"x": x, "y": y}, 7, split=Split.NONE)
    assert "curved" not in codes(wild)
    assert finding(wild, "influential-point").rows().tolist() == [x.argmax()]


@pytest.mark.parametrize("curve", [np.square, np.exp2, np.log, np.sqrt])
def test_plain_curves_are_found_on_a_dozen_rows(curve):
    x = np.arange(1.0, 13)
    assert "curved" in codes(judged({"x": x, "y": curve(x)}))


@pytest.mark.parametrize("row", range(8))
def test_an_outlier_is_found_wherever_it_lies_and_is_no_curve(row):
    x = np.arange(8.0)
    y = 2 * x + np.resize([0.1, -0.2, 0.2], 8) + 30 * (x == row)
    result = judged({"x": x, "y": y}, split=Split.NONE)
    assert finding(result, "influential-point").rows().tolist() == [row]
    assert "curved" not in codes(result)


def test_the_only_point_with_another_x_decides_the_line():
    result = judged({"x": [8, 8, 8, 19, 8, 8], "y": [5, 7, 6, 12, 8, 5]}, split=Split.NONE)
    assert finding(result, "influential-point").text == "Row 4 decides the line: every other fit row has the same x."


def test_extrapolation_ignores_the_odd_row_just_past_the_edge():
    x = np.concatenate([np.linspace(0, 100, 60), np.linspace(5, 101, 20)])
    y = x + noisy_line(80)[0]
    assert "extrapolation" not in codes(judged({"x": x, "y": y}))
    assert "extrapolation" in codes(judged({"x": x, "y": y}, predict=(101.0,)))
    assert finding(judged({"x": np.arange(80), "y": y}), "extrapolation").rows().tolist() == list(range(60, 80))


def test_a_weak_group_is_named():
    random = np.random.default_rng(2)
    actual, group = random.normal(50, 10, 300), np.resize(["a", "b", "c"], 300)
    predicted = actual + random.normal(0, np.where(group == "b", 3, 1))
    weak = finding(judged({"actual": actual, "model": predicted, "group": group}), "weak-group")
    assert "in the group b" in weak.text
    assert weak.rows().tolist() == list(range(1, 300, 3))


def test_dates_give_a_slope_per_day_and_take_dates_to_predict():
    dates = ["11/03/2026", "12/03/2026", "13/03/2026", "01/04/2026"]
    result = judged({"x": dates, "y": [10, 12, 14, 52]}, split=Split.NONE, predict=("21/03/2026",))
    assert result.predictions[0].y.value == pytest.approx(30)
    assert result.terms.equation(result.fit.line).startswith("y = 2 × days since ")
    assert result.terms.equation(result.fit.line).endswith(" + 10")
    assert judged({"x": dates, "y": [10, 12, 14, 52]}, typed_x="40").predictions == ()


def test_a_large_table_first_gives_what_follows_from_sums_and_never_a_stale_number():
    x, y = noisy_line(200)
    study = study_of({"x": x, "y": y}, 10)
    firm(study)
    y[3] = 500
    quick, *_, last = assess(study.with_table(set_cell(study.table, 3, 1, "500")))
    assert (quick.firm, last.firm) == (False, True)
    assert quick.models[0].metrics["mae"] is UPDATING
    fresh = judged({"x": x, "y": y})
    assert quick.models[0].metrics["rmse"].value == pytest.approx(fresh.models[0].metrics["rmse"].value)
    assert last.models[0].metrics["mae"].value == pytest.approx(fresh.models[0].metrics["mae"].value)


def test_the_working_uses_the_bakery_numbers():
    result = firm(bakery())
    line = result.models[0]
    assert slope_working(result, result.fit).steps[2:] == ("−50.667 ÷ 19.767", "−2.563")
    assert intercept_working(result, result.fit).steps[2:] == ("81.333 − (−2.563) × 14.17", "117.6")
    assert baseline_working(result).steps[2:] == ("(96 + 90 + 84 + 82 + 70 + 66) ÷ 6", "488 ÷ 6", "81.33")
    assert metric_working(result, line, "mae").steps[2:] == ("(0.25 + 1.56) ÷ 2", "1.82 ÷ 2", "0.91")
    assert metric_working(result, line, "rmse").steps[2:] == ("√((0.25² + 1.56²) ÷ 2)", "√(2.51 ÷ 2)", "1.12")
