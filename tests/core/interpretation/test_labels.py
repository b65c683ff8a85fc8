from dataclasses import replace

import pytest

from core.errors import InputError, NoDataError
from core.interpretation import (
    account,
    class_of_score,
    conventional_positive,
    implied_opposite,
    interpret,
    left_out_rows,
    why_left_out,
)
from core.result import RowCount
from core.study import LabelRules, Role
from core.table.edits import set_cell
from tests.core.interpretation.studies import study_of


def labelled(actual, predicted=None):
    return study_of({"actual": actual, "predicted": predicted or actual})


@pytest.mark.parametrize(
    ("actual", "predicted", "classes", "findings"),
    [
        ("1|0", "1.0|0.000000000000000000e+00", ("0", "1"), []),
        ("é|b ", "e\u0301|\u00a0b", ("b", "é"), []),
        ("007|10|9", "7|10|9", ("007", "9", "10"), []),
        ("TRUE|FALSE", "1|0", ("FALSE", "TRUE"), ["labels-merged"]),
        ("Y|N", "yes|no", ("N", "Y"), ["labels-merged"]),
        ("Spam|Spam|spam|ham", None, ("ham", "Spam"), ["labels-merged"]),
        ("no|0|2", None, ("0", "2", "no"), []),
        ("A|a|b", "A|a|b", ("A", "a", "b"), ["similar-labels"]),
        ("A|B", "a|b", ("A", "B"), ["labels-merged"]),
        ("2.1|2.10", None, ("2.1", "2.10"), ["similar-labels"]),
        ("spam|spam.|ham", None, ("ham", "spam", "spam."), ["similar-labels"]),
        (">50K|<=50K|A+|A-", None, ("<=50K", ">50K", "A+", "A-"), []),
        ("class 10|class 2|class 1", None, ("class 1", "class 2", "class 10"), []),
        ("EU|AS|NA", None, ("AS", "EU", "NA"), []),
        ("YES|NO|NA", None, ("NO", "YES"), ["rows-left-out"]),
        ("None|Mild|#N/A|null", None, ("Mild", "None"), ["rows-left-out"]),
        ("0|1|None", None, ("0", "1"), ["rows-left-out"]),
    ],
)
def test_classes(actual, predicted, classes, findings):
    study = labelled(actual, predicted)
    meaning = interpret(study)
    assert meaning.classes.names == classes
    assert [finding.concern.code for finding in account(study, meaning).findings] == findings


def test_merging_and_missing_words_can_be_changed():
    study = replace(labelled("Spam|spam|NA|unknown"), label_rules=LabelRules(merge=False, missing=("unknown",)))
    assert interpret(study).classes.names == ("NA", "Spam", "spam")


def test_every_word_is_a_group():
    study = study_of({"actual": "1|0|1", "predicted": "1|0|0", "region": "NA|null|Europe"})
    assert interpret(study).groups.names == ("Europe", "NA", "null")


def test_columns_with_no_label_in_common_are_refused():
    with pytest.raises(InputError, match="no label in common"):
        interpret(labelled("spam|ham", "1|0"))


def test_too_many_classes_are_refused():
    many = [f"class {number}" for number in range(2001)]
    named = [(Role.ACTUAL, "a"), (Role.PREDICTION, "b")]
    with pytest.raises(InputError, match="2,000 classes"):
        interpret(study_of({"a": many, "b": many}, named=named))


def test_an_edit_within_the_classes_keeps_the_meaning():
    study = labelled("1|0|1|0")
    assert interpret(study.with_table(set_cell(study.table, 0, 0, "0"))) is interpret(study)


def test_every_row_is_accounted_for():
    study = study_of({"note": "||||x|", "actual": "1|0|1|||0", "predicted": "1|0||||0", "count": "5|0|3|||2.5"})
    meaning = interpret(study)
    assert account(study, meaning).rows == RowCount(total=10, used=5, left_out=5)
    assert left_out_rows(study.table, meaning).tolist() == [2, 4, 5]
    assert why_left_out(study.table, meaning, 2) == "predicted is empty"
    assert "whole number" in why_left_out(study.table, meaning, 5)
    assert why_left_out(study.table, meaning, 3) is None


def test_an_empty_model_column_costs_no_rows():
    study = study_of({"actual": "1|0", "pred_a": "1|0", "pred_b": "|"})
    accounted = account(study, interpret(study))
    assert accounted.rows.used == 2
    assert "pred_b is empty, so it is not used." in accounted.notes


def test_no_usable_row_names_the_cause():
    study = labelled("1|", "|0")
    with pytest.raises(NoDataError, match="row 1, predicted is empty"):
        account(study, interpret(study))


def test_conventional_classes():
    assert conventional_positive(["No", "Yes"]) == 1
    assert conventional_positive(["cat", "dog"]) is None
    assert [implied_opposite(name) for name in ("0", "No", "NEG", "cat")] == ["1", "Yes", "POS", None]


@pytest.mark.parametrize(
    ("header", "classes", "named"),
    [
        ("prob_ok", "ok|fraud", "ok"),
        ("P(fraud)", "ok|fraud", "fraud"),
        (".pred_VF", "VF|F", "VF"),
        ("fraud probability", "ok|fraud", "fraud"),
        ("Class1", "Class1|Class2", "Class1"),
        ("prob_Class1", "Class1|Class2", "Class1"),
        ("p0", "0|1", "0"),
        ("prob_-1", "-1|1", "-1"),
        ("prob_neg", "0|1", "0"),
        ("model_0", "0|1", None),
        ("score", "0|1", None),
    ],
)
def test_a_score_named_after_a_class(header, classes, named):
    labels = interpret(labelled(classes)).classes
    found = class_of_score(header, labels)
    assert (None if found is None else labels.names[found]) == named
