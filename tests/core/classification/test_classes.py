from argparse import ArgumentParser
from dataclasses import replace

import pytest

from core.classification import ClassificationSettings, Goal
from core.errors import InputError
from core.table.edits import set_cell
from desktop_app.commands import classify
from tests.core.classification.making import codes, firm, judge, study


def positive(result):
    return None if result.positive is None else result.classes[result.positive]


@pytest.mark.parametrize(
    ("actual", "classes", "wanted"),
    [
        ("1 1 1 0", ("0", "1"), "1"),
        ("ham spam ham", ("ham", "spam"), "spam"),
        ("ham spam spam", ("ham", "spam"), "ham"),
        ("b a", ("a", "b"), "b"),
        ("no no", ("no", "yes"), "yes"),
        ("cat", ("not cat", "cat"), "cat"),
        ("a b c", ("a", "b", "c"), None),
    ],
)
def test_the_positive_class_is_guessed(actual, classes, wanted):
    result = judge(actual.split(), {"m": actual.split()})
    assert (result.classes, positive(result)) == (classes, wanted)
    assert result.models[0].confusion.matrix.shape == (len(classes), len(classes))


def test_a_class_only_in_rows_that_do_not_count_is_dropped():
    result = judge(
        ["a", "b", "c", "d"], {"m": ["a", "a", "", "d"], "n": list("abca")}, count=[1, 2, 1, 0], group=list("xxyy")
    )
    assert result.classes == ("a", "b")
    assert result.models[0].confusion.matrix.tolist() == [[1, 0], [2, 0]]
    assert result.groups == ("x",)


def test_a_guess_stays_put_while_typing_but_does_not_outlast_two_classes():
    settled = judge(["ham", "ham", "spam"], {"m": ["ham"] * 3}).settled()
    assert firm(settled).settled() is settled
    assert positive(firm(settled.with_table(set_cell(settled.table, 0, 0, "spam")))) == "spam"
    assert positive(firm(settled.with_table(set_cell(settled.table, 0, 0, "eggs")))) is None


def test_a_slip_in_one_label_does_not_take_a_score_away():
    settled = judge(["ok", "ok", "bad"], {"m": ["ok"] * 3}, {"s": [0.1, 0.2, 0.9]}).settled()
    result = firm(settled.with_table(set_cell(settled.table, 0, 0, "okk")))
    assert (positive(result), result.models[1].metrics["auc"].value) == ("bad", 1)


def test_a_positive_class_that_is_gone_is_refused_only_where_nobody_can_be_asked():
    lost = study(["a", "a", "b"], {"m": ["a", "b", "b"]}, positive="z")
    assert positive(firm(lost)) == "b"
    assert any("“z”" in note for note in firm(lost).notes)
    with pytest.raises(InputError, match="a and b"):
        firm(replace(lost, settings=replace(lost.settings, strict=True)))


def test_the_positive_class_may_be_spelled_otherwise():
    assert positive(judge(["Spam", "ham", "Spam"], {"m": ["ham"] * 3}, positive="spam", strict=True)) == "Spam"
    assert positive(judge([0, 0], {"m": [0, 0]}, positive="1", strict=True)) == "1"


def test_a_goal_or_a_lone_score_among_many_classes_needs_a_positive_class():
    with pytest.raises(InputError, match="a, b and c"):
        judge(list("abc"), {"m": list("abb")}, min_recall=0.5, strict=True)
    with pytest.raises(InputError, match="a, b and c"):
        judge(list("abc"), scores={"s": [1, 2, 3]}, strict=True)
    assert judge(list("abc"), {"m": list("abb")}, min_recall=0.5).goal is Goal.NONE
    assert positive(judge(list("abc"), scores={"prob_b": [0.1, 0.8, 0.3]}, strict=True)) == "b"
    beside = judge(list("abc"), {"m": list("abb")}, {"s": [1, 2, 3]}, strict=True)
    assert [model.name for model in beside.models] == ["m"]
    assert any("s is not judged" in note for note in beside.notes)


def test_only_a_score_named_for_the_other_class_is_turned_round():
    scores = [0.9, 0.8, 0.95, 0.1]
    result = judge(["ok", "ok", "ok", "bad"], scores={"prob_ok": scores, "risk": scores}, threshold=0.1)
    assert [model.metrics["auc"].value for model in result.models] == [1, 0]
    assert result.models[0].counts.fp == 2
    assert any("1 − p" in note for note in result.notes)
    assert "scores-inverted" in codes(result, "risk") - codes(result, "prob_ok")


def test_two_columns_are_one_model_only_if_they_add_up_to_one():
    one = judge([0, 1, 1], scores={"prob_0": [0.7, 0.2, 0.4], "prob_1": [0.3, 0.8, 0.6]})
    two = judge([0, 1, 1], scores={"score_0": [0.1, 0.7, 0.9], "score_1": [0.3, 0.8, 0.6]})
    assert [[model.metrics["auc"].value for model in each.models] for each in (one, two)] == [[1], [1, 1]]


def test_the_command_line_options_become_settings():
    parser = ArgumentParser()
    classify.add_arguments(parser)
    arguments = parser.parse_args(
        ["--positive", "b", "--threshold", "-0.5", "--cost-fp", "1", "--cost-fn", "2", "--min-recall", "80%"]
    )
    wanted = ClassificationSettings(positive="b", strict=True, threshold=-0.5, cost_fp=1, cost_fn=2, min_recall=0.8)
    assert classify.settings(arguments) == wanted
