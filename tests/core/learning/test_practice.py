import hashlib
import math
import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression

from core.learning.dice import Dice
from core.learning.practice import exercise
from core.learning.worksheet import answer_key, worksheet
from core.study import Kind

SETS = range(1, 51)


def numbers(texts):
    return np.array([float(text.replace("−", "-")) for text in texts])


def labels_as_printed(made):
    """Actual and predicted as booleans, from nothing but what the student is shown."""
    positive = re.search(r"positive class is (\w+)", made.story)[1]
    header, first, second = made.grid
    if header[0] == "":
        cells = [(row[0], header[at], int(row[at])) for row in (first, second) for at in (1, 2)]
        pairs = [(a.split()[1], p.split()[1]) for a, p, count in cells for _ in range(count)]
        return tuple(np.array(side) == positive for side in zip(*pairs, strict=True))
    actual = np.array(first[1:]) == positive
    if second[0] == "Score":
        return actual, numbers(second[1:]) >= float(re.search(r"at least (0\.\d+)", made.story)[1])
    return actual, np.array(second[1:]) == positive


def label_answer(made, question):
    actual, predicted = labels_as_printed(made)
    if "always predicting" in question.text:
        predicted = np.zeros_like(actual)
    tn, fp, fn, tp = metrics.confusion_matrix(actual, predicted).ravel()
    if question.measure == "cost":
        alarm, miss = map(int, re.findall(r"costs (\d+)", made.story))
        return fp * alarm + fn * miss
    if question.measure == "specificity":
        return metrics.recall_score(actual, predicted, pos_label=False)
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    if question.measure in counts:
        return counts[question.measure]
    return getattr(metrics, f"{question.measure}_score")(actual, predicted)


def point_answer(made, question):
    first, second = (numbers(row[1:]) for row in made.grid[1:])
    if made.grid[1][0] == "Actual":
        actual, predicted = first, second
        if "baseline" in question.text:
            predicted = np.full_like(actual, actual.mean())
    else:
        line = LinearRegression().fit(first[:5, None], second[:5])
        if stated := re.search(r"= (\S+) × \w+ \+ (\d+)", made.story):
            assert numbers(stated.groups()) == pytest.approx([line.coef_[0], line.intercept_])
        if question.measure == "prediction":
            x = first[5] if stated else int(re.search(r"is (\d+)", question.text)[1])
            return line.predict([[x]])[0]
        if question.measure in ("slope", "intercept"):
            return line.coef_[0] if question.measure == "slope" else line.intercept_
        actual, predicted = second[5:], line.predict(first[5:, None])
    return {
        "mae": metrics.mean_absolute_error,
        "rmse": metrics.root_mean_squared_error,
        "r2": metrics.r2_score,
        "bias": lambda a, p: (a - p).mean(),
        "mean": lambda a, p: a.mean(),
    }[question.measure](actual, predicted)


@pytest.mark.parametrize("position", [1, 2, 3, 4])
@pytest.mark.parametrize(("kind", "answer"), [(Kind.CLASSIFICATION, label_answer), (Kind.REGRESSION, point_answer)])
def test_answers_agree_with_scikit_learn(kind, answer, position):
    for number in SETS:
        made = exercise(number, kind, position + 4 * (number % 3))
        for question in made.questions:
            expected, reading = answer(made, question), question.reading
            assert reading.value == pytest.approx(expected, abs=1e-9), (number, question.text)
            assert reading.mark(f"{expected:.2f}").right
            assert reading.mark(reading.text).right
            assert not reading.mark(f"{expected + 0.02:.2f}").right
            assert reading.working.steps[-1] == reading.text


def marked(made, measure, value):
    mark = next(each for each in made.questions if each.measure == measure).reading.mark(f"{value:.2f}")
    assert not mark.right
    assert mark.working is not None
    return mark.text


@pytest.mark.parametrize("position", [1, 2, 3])
def test_a_swap_and_the_wrong_positive_class_are_always_named(position):
    for number in SETS[:25]:
        made = exercise(number, Kind.CLASSIFICATION, position)
        actual, predicted = labels_as_printed(made)
        precision, recall, _, _ = metrics.precision_recall_fscore_support(actual, predicted)
        assert "swapped precision and recall" in marked(made, "precision", recall[1])
        assert "swapped precision and recall" in marked(made, "recall", precision[1])
        assert "wrong class as positive" in marked(made, "precision", precision[0])
        assert "wrong class as positive" in marked(made, "recall", recall[0])


def test_a_forgotten_root_and_kept_signs_are_always_named():
    for number in SETS:
        made = exercise(number, Kind.REGRESSION, 1)
        errors = numbers(made.grid[1][1:]) - numbers(made.grid[2][1:])
        assert "forgot the square root" in marked(made, "rmse", (errors**2).mean())
        assert "That is MAE" in marked(made, "rmse", abs(errors).mean())
        assert "kept the signs" in marked(made, "mae", errors.mean())


def test_a_set_number_gives_the_same_questions_in_every_version():
    """Worksheets that teachers have printed depend on this digest. A new form of exercise needs new positions."""
    made = [exercise(number, kind, at) for number in (1, 7, 999_999) for kind in Kind for at in range(1, 9)]
    facts = [(each.grid, [(q.measure, f"{q.reading.value + 1e-7:.4f}") for q in each.questions]) for each in made]
    assert hashlib.sha256(repr(facts).encode()).hexdigest()[:16] == "bc3b038bc88d7602"


def test_sets_and_positions_differ():
    grids = [exercise(number, Kind.CLASSIFICATION, at).grid for number in range(1, 11) for at in range(1, 9)]
    assert len(set(grids)) == len(grids)


def test_the_dice_reach_both_ends_evenly():
    dice = Dice("any")
    counts = np.bincount([dice.between(0, 3) for _ in range(4_000)])
    assert len(counts) == 4
    assert abs(counts - 1_000).max() < 4 * math.sqrt(750)


def test_the_worksheet_has_the_questions_and_only_the_key_has_the_working():
    sheet, key = worksheet(7), answer_key(7)
    for kind in Kind:
        for made in (exercise(7, kind, at) for at in range(1, 5)):
            assert made.title in sheet
            for question in made.questions:
                working = " = ".join(question.reading.working.steps)
                assert question.text.replace("'", "&#x27;") in sheet
                assert working in key
                assert working not in sheet
