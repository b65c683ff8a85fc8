import json
import warnings
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from core.classification import METRICS, study_from_counts
from core.errors import InputError
from tests.core.classification.making import assert_close, firm, judge, noisy, scored, seeds, two_classes


def _averaged(score, average):
    return lambda y, p, s: score(y, p, average=average, zero_division=0)


def _one(score, label=1):
    return lambda y, p, s: score(y == 1, p == 1, pos_label=label, zero_division=0)


_SCORES = {"precision": sk.precision_score, "recall": sk.recall_score, "f1": sk.f1_score}
REFERENCES = {
    "accuracy": lambda y, p, s: sk.accuracy_score(y, p),
    **{key: _one(score) for key, score in _SCORES.items()},
    **{f"{kind}_{key}": _averaged(score, kind) for key, score in _SCORES.items() for kind in ("macro", "weighted")},
    "specificity": _one(sk.recall_score, 0),
    "npv": _one(sk.precision_score, 0),
    "balanced_accuracy": lambda y, p, s: sk.balanced_accuracy_score(y, p),
    "balanced_accuracy_against_rest": lambda y, p, s: sk.balanced_accuracy_score(y == 1, p == 1),
    "mcc": lambda y, p, s: sk.matthews_corrcoef(y, p),
    "kappa": lambda y, p, s: sk.cohen_kappa_score(y, p),
    "cost": lambda y, p, s: 2 * np.sum((y != 1) & (p == 1)) + 7 * np.sum((y == 1) & (p != 1)),
    "auc": lambda y, p, s: sk.roc_auc_score(y, s),
    "average_precision": lambda y, p, s: sk.average_precision_score(y, s),
    "log_loss": lambda y, p, s: sk.log_loss(y, s),
    "brier": lambda y, p, s: sk.brier_score_loss(y, s),
}


def assert_agrees(metrics, actual, predicted, scores=None):
    for metric in METRICS:
        value = metrics.get(metric.key)
        if value is None or metric.key == "held_out_cost":
            continue
        if value.value is None:
            assert value.undefined
            continue
        with warnings.catch_warnings(action="ignore"):
            assert value.value == pytest.approx(REFERENCES[metric.key](actual, predicted, scores)), metric.key
        low, high = metric.range
        ordered = [each for each in (low, value.low, value.value, value.high, high) if each is not None]
        assert ordered == sorted(ordered), metric.key


def test_every_metric_has_a_reference():
    assert {metric.key for metric in METRICS} == {*REFERENCES, "held_out_cost"}


@given(seeds, st.integers(2, 5))
def test_labels_agree_with_scikit_learn(seed, classes):
    random = np.random.default_rng(seed)
    actual = np.r_[1, random.integers(classes, size=random.integers(25))]
    first, second = noisy(random, actual, classes), noisy(random, actual, classes + 1, right=0.2)
    result = judge(actual, {"a": first, "b": second}, positive="1", cost_fp=2, cost_fn=7, block=7)
    assert_agrees(result.models[0].metrics, actual, first)
    matrix = sk.confusion_matrix(actual, second, labels=list(map(int, result.classes)))
    assert result.models[1].confusion.matrix.tolist() == matrix.tolist()


@given(seeds, st.sampled_from([0, 1, 8]), st.booleans())
def test_scores_agree_with_scikit_learn(seed, decimals, probabilities):
    random = np.random.default_rng(seed)
    actual = two_classes(random)
    scores = scored(random, actual, decimals, probabilities)
    model = judge(actual, scores={"s": scores}, block=9).models[0]
    assert_agrees(model.metrics, actual, (scores >= model.threshold.value).astype(int), scores)
    assert (model.metrics["log_loss"].value is None) == (scores.min() < 0 or scores.max() > 1)


def test_hundreds_of_classes_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    actual, count = random.integers(300, size=3_000), random.integers(1, 3, size=3_000)
    predicted = noisy(random, actual, 300)
    assert_agrees(judge(actual, {"a": predicted}, block=700).models[0].metrics, actual, predicted)
    counted = judge(actual, {"a": predicted}, count=count, block=700).models[0]
    assert_agrees(counted.metrics, actual.repeat(count), predicted.repeat(count))


@pytest.mark.parametrize(("actual", "predicted"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_one_row_gives_a_value_or_a_reason(actual, predicted):
    result = judge([actual], {"a": [predicted]}, {"s": [0.25 + predicted / 2]})
    assert (result.classes, result.verdict.winner) == (("0", "1"), "baseline")
    for model in (*result.models, result.baseline):
        assert all(value.value is not None or value.undefined for value in model.metrics.values())
    assert_agrees(result.models[0].metrics, np.array([actual]), np.array([predicted]))
    json.dumps(result.to_json(), allow_nan=False)


@given(seeds)
def test_renaming_the_classes_changes_no_metric(seed):
    random = np.random.default_rng(seed)
    actual = np.r_[0:4, random.integers(4, size=20)]
    predicted, names = noisy(random, actual, 4), random.permutation(["ant", "bee", "cow", "dog"])
    plain = judge(actual, {"a": predicted}, positive="1").models[0].metrics
    renamed = judge(names[actual], {"a": names[predicted]}, positive=names[1]).models[0].metrics
    assert_close({key: each.value for key, each in renamed.items()}, {key: each.value for key, each in plain.items()})


@given(st.lists(st.integers(1, 500), min_size=4, max_size=4))
def test_intervals_of_shares_are_wilson(cells):
    tp, fp, fn, tn = cells
    metrics = firm(study_from_counts(tp=tp, fp=fp, fn=fn, tn=tn)).models[0].metrics
    shares = {"accuracy": (tp + tn, fp + fn), "precision": (tp, fp), "recall": (tp, fn), "specificity": (tn, fp)}
    for key, (hits, others) in (shares | {"npv": (tn, fn), "f1": (tp, fp + fn)}).items():
        ends = np.array(proportion_confint(hits, hits + others, method="wilson"))
        assert (metrics[key].low, metrics[key].high) == pytest.approx(2 * ends / (1 + ends) if key == "f1" else ends)


def test_zero_over_zero_is_a_marked_zero_or_a_dash():
    metrics = firm(study_from_counts(tp=0, fp=0, fn=0, tn=9)).models[0].metrics
    for key in ("precision", "recall", "f1"):
        assert (metrics[key].value, metrics[key].low) == (0, None)
        assert "0 ÷ 0" in metrics[key].undefined
    assert metrics["mcc"].value is metrics["kappa"].value is None


def test_a_rare_class_among_trillions_keeps_its_digits():
    tp, fp, fn, tn = 7, 6, 3, 9 * 10**12
    metrics = firm(study_from_counts(tp=tp, fp=fp, fn=fn, tn=tn)).models[0].metrics
    top = tp * tn - fp * fn
    assert metrics["mcc"].value ** 2 == pytest.approx(Fraction(top**2, 13 * 10 * (tn + fp) * (tn + fn)), rel=1e-12)
    assert metrics["kappa"].value == pytest.approx(Fraction(2 * top, 13 * (fp + tn) + 10 * (fn + tn)), rel=1e-12)


@pytest.mark.parametrize("tp", [0, -1])
def test_four_counts_that_say_nothing_are_refused(tp):
    with pytest.raises(InputError, match="count"):
        study_from_counts(tp=tp, fp=0, fn=0, tn=0)


@given(seeds, st.integers(2, 4))
def test_the_text_report_is_scikit_learns(seed, classes):
    random = np.random.default_rng(seed)
    actual = np.r_[0, 1, random.integers(classes, size=21)]
    predicted = noisy(random, actual, classes)
    wanted = sk.classification_report(actual, predicted, zero_division=0, digits=7)
    assert judge(actual, {"a": predicted}).classification_report(0, 7) == wanted


def test_a_column_for_each_class_is_one_model():
    random = np.random.default_rng(1)
    actual, names = random.integers(3, size=200), np.array(["cat", "dog", "fox"])
    odds = np.exp(random.normal(size=(2, 200, 3)) + np.eye(3)[actual])
    sets = odds / odds.sum(2, keepdims=True)
    scores = {f"{stem}_{names[at]}": sets[each, :, at] for at in range(3) for each, stem in enumerate(["prob", "tree"])}
    result = judge(names[actual], scores=scores, block=64)
    assert [model.name for model in result.models] == ["probabilities", "tree"]
    for model, given_to in zip(result.models, sets, strict=True):
        assert model.confusion.matrix.tolist() == sk.confusion_matrix(actual, given_to.argmax(1)).tolist()
        assert model.metrics["auc"].value == pytest.approx(sk.roc_auc_score(actual, given_to, multi_class="ovr"))
        assert model.metrics["log_loss"].value == pytest.approx(sk.log_loss(actual, given_to))
    dog = judge(names[actual], scores=scores, positive="dog")
    assert (dog.classes, dog.positive_choices) == (("not dog", "dog"), ("cat", "dog", "fox"))
    assert dog.models[1].metrics["auc"].value == pytest.approx(sk.roc_auc_score(actual == 1, sets[1, :, 1]))
