import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from core.classification import Goal, assess, study_from_counts
from core.examples import examples, load_example
from core.study import Kind
from tests.core.classification.making import codes, finding, firm, judge

KEYS = [example.key for example in examples(Kind.CLASSIFICATION)]


@pytest.mark.parametrize("goal", [(Goal.NONE,), (Goal.COST, 1, 10), (Goal.SHARE, 0.123)])
@pytest.mark.parametrize("key", KEYS)
def test_every_example_can_be_shown_in_full(key, goal):
    study = load_example(key)
    for result in assess(replace(study, settings=study.settings.with_goal(*goal))):
        json.dumps(result.to_json(), allow_nan=False)
        assert all(len(row) == len(table.header) for table in result.tables() for row in table.rows)
        assert all(sentence.endswith(".") for sentence in (*result.methods(), result.verdict.text))
        for metric in result.metrics:
            assert all(result.working(model, metric.key).steps[0] == metric.name for model in (None, 0))
            assert result.outlined(metric.key).shape == result.models[0].confusion.matrix.shape


def arithmetic(text):
    python = text.translate(str.maketrans("×÷−", "*/-", ",")).replace("√", "sqrt")
    assert re.fullmatch(r"([-+*/(). \d]|sqrt)+", python)
    return eval(python, {"sqrt": math.sqrt})


@pytest.mark.parametrize("classes", [2, 3])
def test_every_working_comes_to_its_metric(classes):
    random = np.random.default_rng(0)
    actual = random.integers(classes, size=1_500)
    predicted = np.where(random.random(1_500) < 0.6, actual, 0)
    scores = {"s": random.random(1_500) / 2 + actual / 4} if classes == 2 else None
    result = judge(actual, {"m": predicted}, scores, positive="1", cost_fp=1.5, cost_fn=4)
    last = len(result.models) - 1
    for metric in result.metrics:
        wanted = result.models[last].metrics[metric.key].value
        assert arithmetic(result.working(last, metric.key).steps[-2]) == pytest.approx(wanted, abs=0.006), metric.key


def test_recall_is_worked_and_outlined_in_words_and_cells():
    result = firm(load_example("returned-orders"))
    working = result.working(1, "recall")
    assert working.steps == ("Recall", "TP ÷ (TP + FN)", "7 ÷ (7 + 3)", "0.70")
    assert working.caution == "With only 10 positives, the true recall could lie anywhere from 0.40 to 0.89."
    assert result.outlined("recall").tolist() == [[False, False], [True, True]]
    assert result.outlined("precision").tolist() == [[False, True], [False, True]]
    assert (result.display_order, result.outcome(1, 0), result.overview()) == ((1, 0), "FN", "10% are positive")


def test_cells_errors_and_outcomes_point_at_the_same_rows():
    result = judge([1, 1, 0, "", 0, 1], scores={"s": [0.9, 0.2, 0.6, 0.7, 0.1, 0.5]}, block=2)
    assert result.cell_rows(0, 1, 1)().tolist() == result.outcome_rows(0, "TP")().tolist() == [0, 5]
    assert result.error_rows(0)().tolist() == [1, 2]
    (detail,) = result.row_details(0)
    values = detail.values(np.array([4, 3, 2, 1, 0]))
    assert [None if np.isnan(each) else detail.labels[int(each)] for each in values] == ["TN", None, "FP", "FN", "TP"]


def test_many_classes_are_right_or_wrong_and_list_their_confusions():
    result = judge(list("aaabbc"), {"m": list("abbcbc")})
    (detail,) = result.row_details(0)
    assert [detail.labels[int(each)] for each in detail.values(np.arange(2))] == ["right", "wrong"]
    pairs = [(*row[:3], row[3].text) for row in result.confused_table(0).rows]
    assert pairs == [("a", "b", 2, "67%"), ("b", "c", 1, "50%")]
    confusion = result.models[0].confusion
    assert (confusion.shares("actual")[1].tolist(), confusion.shares("predicted")[1, 2]) == ([0, 0.5, 0.5], 0.5)
    assert [row[0] for row in result.class_table(0).rows] == ["a", "b", "c", "Macro average", "Weighted average"]


def test_another_share_of_positives_is_like_rows_with_that_share():
    moved = firm(study_from_counts(tp=70, fn=30, fp=10, tn=90)).at_share(0, 0.01)
    rare = firm(study_from_counts(tp=70, fn=30, fp=990, tn=8_910)).models[0].metrics
    assert {key: each.value for key, each in moved.items()} == pytest.approx({key: rare[key].value for key in moved})
    shares, curves = firm(load_example("spam-six")).share_curves(0)
    assert curves["recall"] == pytest.approx(np.full(len(shares), 2 / 3))


def test_in_the_fraud_example_the_best_f1_misses_the_goal():
    result = firm(load_example("fraud"))
    curves = result.models[0].curves
    assert curves.recall[np.argmax(curves.tp / (curves.tp + curves.fp + curves.tp[-1]))] < 0.75
    assert (result.verdict.winner, result.models[0].metrics["recall"].value) == ("forest", 0.8)
    assert "it has recall 80%, and held-out precision 0.53 against 0.20 for rules" in result.verdict.text


def test_in_the_regions_example_the_winner_fails_in_one_region():
    result = firm(load_example("regions"))
    assert result.verdict.winner == finding(result, "weak-group").model == "sharp"
    assert result.weak_groups == {(2, result.groups.index("West"))}


def test_the_rare_disease_test_is_accurate_and_no_good():
    result = firm(load_example("rare-disease"))
    assert (result.models[0].metrics["accuracy"].value, result.verdict.winner) == (0.99, "baseline")
    assert {"imbalanced", "no-better-than-baseline"} <= codes(result)
