from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as sk

from core.classification import Goal, study_from_counts
from core.examples import load_example
from tests.core.classification.making import GOALS, codes, finding, firm, judge, noisy


def orders(*goal):
    study = load_example("returned-orders")
    return firm(replace(study, settings=study.settings.with_goal(*goal)))


def test_the_founding_example():
    result = orders(Goal.NONE)
    assert result.verdict.text == "attentive wins: it finds 7 of the 10 positives with 6 false alarms; lazy finds none."
    assert "(91% against 90%) is within chance. The recall gap is not (p = 0.008)" in result.verdict.detail
    assert result.findings[0].text == "lazy never predicts 1. Its 90% accuracy is only the share of rows that are 0."
    assert result.findings[0].rows().tolist() == list(range(90, 100))
    assert [span.high for span in result.cheapest[:2]] == pytest.approx([6 / 7, 28])
    assert "6/7 of a false alarm" in result.cheapest_sentence


@pytest.mark.parametrize(
    ("goal", "winner", "rule", "baseline"),
    [
        ((Goal.COST, 1, 10), "attentive", "flagging everything", (10, 0, 90, 0)),
        ((Goal.COST, 50, 1), "baseline", "flagging nothing", (0, 10, 0, 90)),
        ((Goal.COST, 1, 1), None, "flagging nothing", (0, 10, 0, 90)),
        ((Goal.RECALL, 0.8), "baseline", "flagging everything", (10, 0, 90, 0)),
        ((Goal.RECALL, 0.7), "attentive", "flagging everything", (10, 0, 90, 0)),
        ((Goal.PRECISION, 0.1), "baseline", "flagging everything", (10, 0, 90, 0)),
        ((Goal.PRECISION, 0.5), "attentive", "flagging nothing", (0, 10, 0, 90)),
        ((Goal.SHARE, 0.25), "attentive", "flagging 25% of rows at random", (2.5, 7.5, 22.5, 67.5)),
    ],
)
def test_the_verdict_and_the_baseline_follow_the_goal(goal, winner, rule, baseline):
    result = orders(*goal)
    assert (result.verdict.winner, result.baseline_rule, result.baseline.counts) == (winner, rule, baseline)


def test_a_lead_that_is_not_proven_is_stated_but_wins_nothing():
    result = firm(load_example("spam-ten"))
    assert result.verdict.winner is None
    assert "0.60 against 0.50" in result.verdict.text
    assert "no-better-than-baseline" not in codes(result)


def test_two_copies_of_a_model_are_level():
    result = judge([1, 0], {"a": [1, 0], "b": [1, 0]}, count=[500, 500])
    assert result.verdict.winner is None
    assert result.verdict.text.endswith("are level (balanced accuracy 1.00 each), and both beat the baseline.")


def test_a_model_called_baseline_is_not_taken_for_the_baseline():
    result = judge([1, 0], {"baseline": [1, 0], "new": [0, 0]}, count=[50, 50])
    assert result.verdict.text.startswith("“baseline” wins")
    assert not result.to_json()["verdict"]["baseline_wins"]
    assert [model.counts.tp for model in (result.models[0], result.baseline)] == [50, 0]


@pytest.mark.parametrize("goal", GOALS)
def test_a_clearly_better_score_wins_under_every_goal(goal):
    random = np.random.default_rng(0)
    actual = (random.random(1_500) < 0.3).astype(int)
    scores = {name: random.normal(size=1_500) + gap * actual for name, gap in (("weak", 1), ("strong", 2.5))}
    assert judge(actual, scores=scores, **goal).verdict.winner == "strong"


def test_a_good_model_on_plenty_of_clean_data_gets_no_warning():
    result = firm(study_from_counts(tp=900, fp=80, fn=100, tn=920))
    assert (result.findings, result.verdict.winner) == ((), "predicted")


def test_findings_point_at_their_rows():
    result = judge(list("aabbc"), {"one": list("aaaaa"), "odd": list("azbzc")})
    assert finding(result, "never-flags").rows().tolist() == [2, 3, 4]
    assert finding(result, "unseen-class").rows().tolist() == [1, 3]
    flagging = judge([0, 1, 0], {"all": [1, 1, 1]})
    assert finding(flagging, "always-flags").rows().tolist() == [0, 2]
    assert finding(flagging, "few-positives").rows().tolist() == [1]


@pytest.mark.parametrize(("blank_rows", "changes"), [(120, True), (2, False)])
def test_blanks_that_change_who_is_ahead(blank_rows, changes):
    labels = {"a": [1, 0, 0, 1, 0, 1], "b": [1, 1, 0, "", 0, 1]}
    result = judge([1, 1, 1, 1, 0, 0], labels, count=[100, 30, 10, blank_rows, 700, 40])
    assert ("blanks-change-winner" in codes(result, "b")) == changes
    assert not changes or finding(result, "blanks-change-winner").rows().tolist() == [3]


def test_among_many_classes_a_blank_counts_as_wrong():
    result = judge(list("abccc"), {"a": list("abacc"), "b": [*"abcc", ""]}, count=[50, 50, 5, 20, 90])
    assert "a is ahead of b" in finding(result, "blanks-change-winner").text


def test_groups_have_the_metrics_of_their_own_rows():
    random = np.random.default_rng(0)
    actual, group = random.integers(2, size=5_000), random.integers(500, size=5_000)
    predicted, scores = noisy(random, actual), np.round(random.normal(size=5_000) + actual, 1)
    result = judge(actual, {"m": predicted}, {"s": scores}, group=group, block=999)
    assert "weak-group" not in codes(result)
    for index in (0, 250, 499):
        rows = result.group_rows(index)()
        assert rows.tolist() == np.flatnonzero(group == int(result.groups[index])).tolist()
        labels, score = (model.groups[index] for model in result.models)
        assert labels.rows == len(rows)
        assert labels.metrics["f1"].value == pytest.approx(sk.f1_score(actual[rows], predicted[rows]))
        assert score.metrics["auc"].value == pytest.approx(sk.roc_auc_score(actual[rows], scores[rows]))


def test_a_group_fails_among_many_classes():
    random = np.random.default_rng(0)
    actual, group = random.integers(4, size=900), random.choice(["east", "west", "north"], 900)
    predicted = noisy(random, actual, 4, right=np.where(group == "west", 0.3, 0.9))
    result = judge(actual, {"m": predicted}, group=group)
    assert result.weak_groups == {(0, result.groups.index("west"))}
    wanted = sk.f1_score(actual[group == "east"], predicted[group == "east"], average="macro")
    assert result.models[0].groups[0].metrics["macro_f1"].value == pytest.approx(wanted)
