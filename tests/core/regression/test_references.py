"""Every number against statsmodels, scikit-learn or SciPy."""

import json
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, LeaveOneOut, TimeSeriesSplit

from core.regression import METRICS, Split, Validation
from tests.core.regression.studies import bakery, firm, judged, noisy_line

REFERENCES = {
    "mae": metrics.mean_absolute_error,
    "rmse": metrics.root_mean_squared_error,
    "r2": metrics.r2_score,
    "mape": metrics.mean_absolute_percentage_error,
    "bias": lambda actual, predicted: np.mean(actual - predicted),
    "max_error": metrics.max_error,
}
seeds, sizes, blocks = st.integers(0, 10**6), st.integers(8, 60), st.sampled_from([None, 5, 16])


def check_metrics(values, actual, predicted):
    for metric in METRICS:
        value = values[metric.key].value
        assert value == pytest.approx(REFERENCES[metric.key](actual, predicted), rel=1e-9, abs=1e-11), metric.key
        low, high = metric.range
        assert (low is None or value >= low) and (high is None or value <= high)  # noqa: PT018


def leaves(tree):
    if isinstance(tree, dict):
        return [leaf for key, value in tree.items() if key not in ("notes", "findings") for leaf in leaves(value)]
    return [leaf for value in tree for leaf in leaves(value)] if isinstance(tree, list) else [tree]


def nearly(tree):
    return [pytest.approx(leaf, rel=1e-7, abs=1e-9) if isinstance(leaf, float) else leaf for leaf in leaves(tree)]


def test_the_bakery_gives_the_textbook_figures():
    result = firm(bakery(predict=(22.0, 40.0)))
    assert result.terms.equation(result.fit.line) == "sold = −2.56 × temp + 117.6"
    assert result.overview() == "6 to fit, 2 to test"
    report = result.to_json()
    assert report["baseline"]["prediction"] == pytest.approx(81.3333333333333)
    assert report["models"][0]["metrics"]["mae"]["value"] == pytest.approx(0.909780775716676)
    assert report["cross_validation"]["line"]["mae"] == pytest.approx(1.27590169907304)
    assert report["cross_validation"]["baseline"]["mae"] == pytest.approx(14.7142857142857)
    assert report["predictions"][0]["low"] == pytest.approx(54.8305889355883)
    assert report["predictions"][1]["y"] == pytest.approx(15.1163575042158)


@given(seeds, sizes, blocks, st.sampled_from([Split.LAST, Split.RANDOM, Split.NONE]))
def test_the_line_and_its_metrics_match(seed, size, block_rows, split):
    x, y = noisy_line(size, seed)
    result = judged({"x": x, "y": y}, block_rows, split=split, predict=(3.0,), my_line=(1.5, 7.0))
    fit, scored = result.sample.fit.rows(), result.sample.scored.rows()
    reference = sm.OLS(y[fit], sm.add_constant(x[fit])).fit()
    line = result.to_json()["line"]
    assert [line["intercept"], line["slope"]] == pytest.approx(reference.params)
    assert [line["intercept_se"], line["slope_se"]] == pytest.approx(reference.bse)
    assert line["r2"] == pytest.approx(reference.rsquared)
    interval = reference.get_prediction([1, 3.0]).conf_int(obs=True)[0]
    assert [result.predictions[0].y.low, result.predictions[0].y.high] == pytest.approx(interval)
    check_metrics(result.models[0].metrics, y[scored], reference.params[0] + reference.params[1] * x[scored])
    check_metrics(result.models[1].metrics, y[scored], 7 + 1.5 * x[scored])
    check_metrics(result.baseline.metrics, y[scored], np.full(len(scored), y[fit].mean()))


@given(seeds, sizes, blocks)
def test_given_predictions_match_overall_in_groups_and_in_pairs(seed, size, block_rows):
    random = np.random.default_rng(seed)
    actual, group = random.normal(50, 10, size), np.resize(["north", "south", "west"], size)
    a, b = actual + random.normal(0, 2, size), actual + random.normal(1, 3, size)
    result = judged({"actual": actual, "a": a, "b": b, "group": group}, block_rows)
    for model, predicted in zip((*result.models, result.baseline), (a, b, np.full(size, actual.mean())), strict=True):
        check_metrics(model.metrics, actual, predicted)
        assert [each.name for each in model.groups] == ["north", "south", "west"]
        for each in model.groups:
            check_metrics(each.metrics, actual[group == each.name], predicted[group == each.name])
    reference, comparison = stats.ttest_rel(abs(actual - a), abs(actual - b)), result.comparisons[0]
    assert (comparison.a, comparison.b) == ("a", "b")
    assert [comparison.p, comparison.low, comparison.high] == pytest.approx(
        [reference.pvalue, *reference.confidence_interval()]
    )


@pytest.mark.parametrize(
    ("method", "splitter"),
    [
        (Validation.LEAVE_ONE_OUT, LeaveOneOut()),
        (Validation.K_FOLD, KFold(4)),
        (Validation.ROLLING, TimeSeriesSplit(4)),
    ],
)
@pytest.mark.parametrize("shape", ["plain", "one far x", "one other x"])
def test_cross_validation_matches_refitting_every_fold(method, splitter, shape):
    x, y = noisy_line(23)
    if shape != "plain":
        x = np.append(x[1:] if shape == "one far x" else np.full(22, 8.0), 1e7)
    result = judged({"x": x, "y": y}, 7, split=Split.NONE, validation=method, folds=4).cross_validation
    for name, model in (("line", LinearRegression()), ("baseline", DummyRegressor())):
        folds = [y[test] - model.fit(x[fit, None], y[fit]).predict(x[test, None]) for fit, test in splitter.split(x)]
        errors, score = np.concatenate(folds), getattr(result, name)
        assert [score.mae, score.rmse] == pytest.approx([abs(errors).mean(), np.sqrt((errors**2).mean())])
        first = result.folds[0].first
        expected = [abs(errors[fold.first - first : fold.stop - first]).mean() for fold in result.folds]
        assert [getattr(fold, name).mae for fold in result.folds] == pytest.approx(expected)


@given(seeds, blocks, st.sampled_from([Split.LAST, Split.RANDOM, Split.PICKED]), st.sampled_from(Validation))
def test_counts_are_exactly_repeated_rows(seed, block_rows, split, validation):
    random = np.random.default_rng(seed)
    x, y = noisy_line(20, seed)
    counts = np.append(random.integers(0, 6, 16), [1, 2, 3, 4])
    columns = {"x": x, "y": y, "group": np.resize(["a", "b"], 20), "set": np.resize(["test", "", ""], 20)}
    settings = {"split": split, "validation": validation, "predict": (4.0,)}
    counted = judged({**columns, "count": counts}, block_rows, **settings)
    repeated = judged({name: values.repeat(counts) for name, values in columns.items()}, **settings)
    assert leaves(counted.to_json()) == nearly(repeated.to_json())
    assert [each.concern for each in counted.findings] == [each.concern for each in repeated.findings]


def test_counts_of_billions_are_split_exactly():
    columns = {"x": [1, 2, 3, 4], "y": [2, 4.5, 5.5, 8], "count": [3 * 10**9 + 1] * 4}
    report = judged(columns, split=Split.RANDOM, test_share=0.3).to_json()
    assert report["split"] == {"fit": 8_400_000_003, "test": 3_600_000_001}
    assert report["line"]["slope"] == pytest.approx(1.9, rel=1e-4)
    json.dumps(report, allow_nan=False)


def test_a_close_fit_far_from_zero_keeps_its_digits():
    steps = np.arange(50)
    x, y = 10**12 + 7 * steps, 3 * steps + np.resize([1e-6, -2e-6, 1e-6], 50)
    result = judged({"x": x, "y": y}, 8, split=Split.NONE)
    xs, ys = [Fraction(int(each)) for each in x], [Fraction(each) for each in y]
    dx, dy = [each - sum(xs) / 50 for each in xs], [each - sum(ys) / 50 for each in ys]
    slope = sum(a * b for a, b in zip(dx, dy, strict=True)) / sum(a * a for a in dx)
    errors = [float(b - slope * a) for a, b in zip(dx, dy, strict=True)]
    assert result.fit.line.slope == pytest.approx(float(slope), rel=1e-14)
    assert result.models[0].metrics["rmse"].value == pytest.approx(np.sqrt(np.mean(np.square(errors))), rel=1e-7)
    assert result.models[0].metrics["mae"].value == pytest.approx(np.abs(errors).mean(), rel=1e-7)


def test_large_samples_get_t_intervals_and_small_ones_none():
    actual, predicted = noisy_line(1_500)
    mae = judged({"actual": actual, "a": predicted}).models[0].metrics["mae"]
    assert [mae.low, mae.high] == pytest.approx(stats.ttest_1samp(abs(actual - predicted), 0).confidence_interval())
    assert judged({"actual": actual[:9], "a": predicted[:9]}).models[0].metrics["mae"].low is None


def test_the_order_of_the_rows_changes_no_interval():
    actual, predicted = noisy_line(40)
    one, other = (judged({"actual": actual[::step], "a": predicted[::step]}).to_json() for step in (1, -1))
    assert leaves(one) == nearly(other)


@given(st.lists(st.tuples(*[st.sampled_from([0, 0.1, 0.1, -3, 7, 1e-9, 1e12])] * 3), min_size=1, max_size=14))
def test_awkward_predictions_give_strict_json(rows):
    result = judged(dict(zip(("actual", "a", "b"), zip(*rows, strict=True), strict=True)))
    json.dumps(result.to_json(), allow_nan=False)
    assert all(value.value is not None or value.undefined for value in result.models[0].metrics.values())
