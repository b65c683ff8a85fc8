import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from core.classification import Chosen, ClassificationSettings, Goal
from core.classification.sweep import Sorted, Sweep
from core.errors import InputError
from tests.core.classification.making import GOALS, codes, firm, judge, scored, seeds, study, two_classes


def merit(goal, actual, flagged):
    """None where the goal is missed."""
    tp, fp, positives = np.sum(flagged & (actual == 1)), np.sum(flagged & (actual == 0)), actual.sum()
    recall, precision = tp / positives, tp / max(tp + fp, 1)
    if "cost_fp" in goal:
        return -(goal["cost_fp"] * fp + goal["cost_fn"] * (positives - tp))
    if "min_recall" in goal:
        return precision if recall >= goal["min_recall"] else None
    if "min_precision" in goal:
        return recall if precision >= goal["min_precision"] else None
    if "max_flagged" in goal:
        return recall if flagged.mean() <= goal["max_flagged"] else None
    return recall - fp / (len(actual) - positives)


@given(seeds, st.sampled_from(GOALS), st.sampled_from([0, 6]))
def test_the_tuned_threshold_is_the_best_of_all(seed, goal, decimals):
    random = np.random.default_rng(seed)
    actual = two_classes(random)
    scores = scored(random, actual, decimals, probabilities=False) - 4
    model = judge(actual, scores={"s": scores}, block=11, **goal).models[0]
    reachable = [each for cut in (*scores, math.inf) if (each := merit(goal, actual, scores >= cut)) is not None]
    flagged = scores >= model.threshold.value
    assert model.meets_goal == bool(reachable)
    assert merit(goal, actual, flagged) == pytest.approx(max(reachable, default=None))
    assert (scores >= float(model.threshold.text)).tolist() == flagged.tolist()
    assert model.counts.flagged == flagged.sum()
    assert model.threshold.value in scores or not flagged.any()
    assert model.best.low <= model.threshold.value <= model.best.high
    assert model.best.held_out.positives == actual.sum()


def test_held_out_cost_does_not_flatter_as_the_tuned_cost_does():
    tuned, held_out, fresh = np.zeros(3)
    for seed in range(60):
        random = np.random.default_rng(seed)
        actual = (np.arange(200) < 30).astype(int)
        model = judge(actual, scores={"s": random.normal(size=200) + 1.5 * actual}, cost_fp=1, cost_fn=5).models[0]
        tuned += model.metrics["cost"].value
        held_out += model.metrics["held_out_cost"].value
        cut = model.threshold.value / math.sqrt(2)
        fresh += 170 * math.erfc(cut) / 2 + 5 * 30 * math.erfc(1.5 / math.sqrt(2) - cut) / 2
    assert tuned < 0.9 * fresh
    assert held_out == pytest.approx(fresh, rel=0.06)


def test_each_score_has_its_own_threshold():
    base = study([0, 0, 1, 1], scores={"a": [0.1, 0.4, 0.5, 0.9], "b": [-3, -2, 5, 8]})
    a, b = (model.threshold for model in firm(base).models)
    assert (a.value, a.chosen, b.value, b.chosen) == (0.5, Chosen.DEFAULT, 5, Chosen.TUNED)
    settings = ClassificationSettings(threshold=0.4375).with_threshold(b.column, -2)
    result = firm(replace(base, settings=settings))
    assert [(model.threshold.text, model.counts.fp) for model in result.models] == [("0.4375", 0), ("-2", 1)]
    again = firm(replace(base, settings=settings.with_goal(Goal.RECALL, 0.5)))
    assert {model.threshold.chosen for model in again.models} == {Chosen.TUNED}


@pytest.mark.parametrize("top", [0, 0.999, -2.5, 1e-300, 1e300])
def test_flagging_nothing_has_a_threshold_that_can_be_written(top):
    model = judge([1, 0, 0], scores={"s": [top - 1 - abs(top), top, top]}, cost_fp=9, cost_fn=1).models[0]
    assert model.counts.flagged == 0
    assert top < float(model.threshold.text) < math.inf


def test_a_goal_that_no_threshold_meets_is_reported():
    result = judge([0, 1, 0, 1, 0], scores={"s": [0.9, 0.8, 0.7, 0.6, 0.1]}, min_precision=0.9)
    assert "goal-missed" in codes(result)
    assert (result.verdict.winner, result.models[0].threshold.value) == ("baseline", 0.6)


def test_curves_are_scikit_learns():
    random = np.random.default_rng(2)
    actual = two_classes(random, 400)
    scores = np.round(scored(random, actual, 2) * 0.99 + 0.00001, 7)
    curves = judge(actual, scores={"s": scores}).models[0].curves
    alarms, recall, _ = sk.roc_curve(actual, scores, drop_intermediate=False)
    assert (curves.false_alarm_rate, curves.recall) == (pytest.approx(alarms), pytest.approx(recall))
    assert curves.precision[1:] == pytest.approx(sk.precision_recall_curve(actual, scores)[0][-2::-1])
    observed, predicted = calibration_curve(actual, scores, n_bins=10)
    assert (curves.calibration.observed, curves.calibration.predicted) == (
        pytest.approx(observed),
        pytest.approx(predicted),
    )
    assert (
        curves.histograms.positives.tolist() == np.histogram(scores[actual == 1], curves.histograms.edges)[0].tolist()
    )
    assert curves.cost(1, 3)[[0, -1]].tolist() == [3 * actual.sum(), len(actual) - actual.sum()]
    assert curves.nearest(curves.false_alarm_rate, curves.recall, 1, 1) == scores.min()


def test_long_curves_are_thinned_to_exact_points():
    random = np.random.default_rng(3)
    actual = (random.random(30_000) < 0.2).astype(int)
    scores = scored(random, actual, 9, probabilities=False)
    model = judge(actual, scores={"s": scores}, block=7_000).models[0]
    curves = model.curves
    assert 1_000 < len(curves.thresholds) <= 2_100
    assert curves.tp[::50].tolist() == [actual[scores >= cut].sum() for cut in curves.thresholds[::50]]
    assert np.trapezoid(curves.recall, curves.false_alarm_rate) == pytest.approx(model.metrics["auc"].value, abs=1e-4)


def test_more_scores_than_one_slab_or_chunk_agree_with_scikit_learn():
    random = np.random.default_rng(4)
    actual = random.random(1_000_000) < 0.1
    scores = np.round(random.normal(size=len(actual)) + actual, 5)
    sides = (np.array_split(scores[side], 9) for side in (actual, ~actual))
    areas = Sweep.of(*(Sorted.merged([Sorted.of(part, None) for part in side]) for side in sides)).areas
    assert areas.auc.value == pytest.approx(sk.roc_auc_score(actual, scores), rel=1e-12)
    assert areas.average_precision.value == pytest.approx(sk.average_precision_score(actual, scores), rel=1e-12)


@given(seeds)
def test_the_strip_names_the_cheapest_at_every_ratio(seed):
    random = np.random.default_rng(seed)
    actual = two_classes(random)
    scores = {name: scored(random, actual) for name in "ab"}
    labels = (scored(random, actual) > 0.5).astype(int)
    spans = judge(actual, {"c": labels}, scores).cheapest
    options = {name: [each >= cut for cut in each] for name, each in scores.items()}
    options |= {"c": [labels == 1], "flagging nothing": [actual < 0], "flagging everything": [actual >= 0]}
    assert (spans[0].low, spans[-1].high) == (0, math.inf)
    for span in spans:
        for ratio in np.linspace(span.low, min(span.high, span.low + 99), 4)[1:-1]:
            goal = {"cost_fp": 1, "cost_fn": ratio}
            best = {name: max(merit(goal, actual, each) for each in flags) for name, flags in options.items()}
            assert best[span.name.split(" or ")[0]] == pytest.approx(max(best.values()))


@pytest.mark.parametrize(
    "settings",
    [
        {"cost_fp": 1},
        {"cost_fp": -1, "cost_fn": 1},
        {"cost_fp": 0, "cost_fn": 0},
        {"cost_fp": math.nan, "cost_fn": 1},
        {"min_recall": 80},
        {"max_flagged": 0},
        {"min_recall": 0.5, "min_precision": 0.5},
        {"threshold": math.inf},
        {"thresholds": ((1, math.nan),)},
    ],
)
def test_settings_that_make_no_sense_are_refused(settings):
    with pytest.raises(InputError):
        ClassificationSettings(**settings)
