import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.editing import ranges
from core.editing.copying import copy_cells
from core.editing.order import Area, Order
from core.editing.pasting import paste, replaces_table
from core.errors import InputError
from core.evaluation import blank_study, evaluate
from core.study import Kind, Notation
from tests.core.editing.studies import columns_of, pasted, points, roles_of, rows_of, study_of

PETS = {"actual": "cat dog dog cat", "predicted": "cat dog cat cat"}
AWKWARD = ["", "=1+1", "'=1+1", "-3", "+A1", "@x", '"q"', '5" nail', "a\tb", "a\nb", " 007 ", "[1, 2]", "actual", "é"]


def lines(words):
    return "\n".join(words.split()) + "\n"


def one_at_a_time(kind, *columns):
    study = blank_study(kind)
    for position, words in enumerate(columns):
        study = pasted(study, lines(words), column=position).study
    return study


@pytest.mark.parametrize(
    ("columns", "roles"),
    [
        (["y_true 1 0 1", "y_pred 1 1 1"], {"y_true": "actual", "y_pred": "prediction"}),
        (["y_pred 1 1 1", "y_true 1 0 1"], {"y_true": "actual", "y_pred": "prediction"}),
        (["predicted a b b", "actual a a b"], {"actual": "actual", "predicted": "prediction"}),
        (["1 0 1", "1 1 1"], {"actual": "actual", "predicted": "prediction"}),
        (["1 0 1", "0.9 0.2 0.4"], {"actual": "actual", "predicted": "score"}),
        (
            ["returned 1 0 1", "lazy 0 0 0", "keen 1 1 1"],
            {"returned": "actual", "lazy": "prediction", "keen": "prediction"},
        ),
        (["truth 1 0 1", "pred 1 0 0", "prob 0,9 0,2 0,4"], {"truth": "actual", "pred": "prediction", "prob": "score"}),
        (["truth 1 0 1", "pred 1 0 0", "id 7 8 9"], {"truth": "actual", "pred": "prediction"}),
        (["truth 1 0 1", "pred 1 0 0", "count 7 80 9"], {"truth": "actual", "pred": "prediction", "count": "count"}),
        (
            ["truth 1 0 1", "pred 1 0 0", "region EU NA EU"],
            {"truth": "actual", "pred": "prediction", "region": "group"},
        ),
    ],
)
def test_labels_pasted_one_column_at_a_time(columns, roles):
    study = one_at_a_time(Kind.CLASSIFICATION, *columns)
    assert roles_of(study) == roles
    assert study.table.length == 3


@pytest.mark.parametrize(
    ("columns", "roles"),
    [
        (["temp 8 11 13", "sold 96 90 84"], {"temp": "x", "sold": "y"}),
        (["sold 96 90 84", "temp 8 11 13"], {"temp": "x", "sold": "y"}),
        (["y 96 90 84", "x 8 11 13"], {"x": "x", "y": "y"}),
        (["price 8 11 13", "count 96 90 84"], {"price": "x", "count": "y"}),
        (["temp 8 11 13", "measured 96 90 84"], {"temp": "x", "measured": "y"}),
        (["actual 96 90 84", "forecast 95 91 80"], {"actual": "actual", "forecast": "prediction"}),
        (["forecast 95 91 80", "actual 96 90 84"], {"actual": "actual", "forecast": "prediction"}),
        (["sales 96 90 84", "forecast 95 91 80"], {"sales": "actual", "forecast": "prediction"}),
        (["forecast 95 91 80", "sales 96 90 84"], {"sales": "actual", "forecast": "prediction"}),
    ],
)
def test_numbers_pasted_one_column_at_a_time(columns, roles):
    study = one_at_a_time(Kind.REGRESSION, *columns)
    assert roles_of(study) == roles
    assert evaluate(study).rows.used == 3


def test_a_paste_grows_rows_and_columns_and_keeps_blanks_in_place():
    done = pasted(study_of(PETS), "a\tb\r\n\t\r\n\tc\r\n", place=3, column=1)
    assert rows_of(done.study)[2:] == [["dog", "cat", ""], ["cat", "a", "b"], ["", "", ""], ["", "", "c"]]
    assert done.area == Area(range(3, 6), range(1, 3))


def test_a_rare_class_at_the_top_is_no_header():
    study = pasted(study_of(PETS), lines("dog cat cat cat"), column=1).study
    assert columns_of(study)["predicted"] == ["dog", "cat", "cat", "cat"]


def test_a_shorter_column_leaves_nothing_of_the_old_one_and_is_pointed_out():
    done = pasted(study_of(PETS), lines("y_pred dog dog"), column=1)
    assert columns_of(done.study)["y_pred"] == ["dog", "dog", "", ""]
    assert "y_pred has 2 rows, but actual has 4" in done.notice
    both = pasted(done.study, lines("y_true dog cat"))
    assert (rows_of(both.study), both.notice) == ([["dog", "dog"], ["cat", "dog"]], "")


def test_a_few_cells_at_the_top_leave_the_rest():
    done = pasted(study_of(PETS), lines("dog cat"), column=1)
    assert columns_of(done.study)["predicted"] == ["dog", "cat", "cat", "cat"]
    assert "as they were" in done.notice


@pytest.mark.parametrize("end", ["\n", "\r\n", "\t\r\n"])
def test_a_spreadsheets_whole_column_brings_no_empty_rows(end):
    study = pasted(study_of(PETS), f"dog{end}" * 2 + end * (1_048_576 - 2), column=1).study
    assert columns_of(study)["predicted"] == ["dog", "dog", "", ""]


def test_only_new_contents_forget_a_columns_decimal_mark():
    study = replace(points({"x": "1,5 2,5 3", "y": "1 2 3"}), notations={0: Notation(",")})
    order = Order(study.table)
    assert pasted(study, lines("1.5 2.5")).study.notations == study.notations
    assert pasted(study, lines("1.5 2.5 3.5")).study.notations == {}
    assert ranges.filled(study, order, [Area(range(2), range(1))], "").notations == study.notations
    assert ranges.filled(study, order, [Area(range(4), range(1))], "").notations == {}


def test_a_paste_into_a_filtered_view_skips_hidden_rows():
    study = study_of(PETS)
    done = paste(study, Order(study.table, np.array([3, 1])), [Area.cell(0, 1)], lines("1 2 3"))
    assert columns_of(done.study)["predicted"] == ["cat", "2", "cat", "1", "3"]


def test_too_many_columns_are_refused():
    with pytest.raises(InputError, match="at most 4,096"):
        pasted(study_of(PETS), "\t".join("1" * 4_096), place=1, column=1)


@pytest.mark.parametrize(
    ("text", "replaces"),
    [
        ("a\tb\n1\t0\n", True),
        ("temp,sold\n8,96\n", True),
        ("0,9\n0,25\n", False),
        ("not spam\nspam\n", False),
        ("1", False),
    ],
)
def test_only_several_columns_replace_an_empty_table(text, replaces):
    assert replaces_table(blank_study(Kind.CLASSIFICATION).table, text) is replaces
    assert not replaces_table(study_of(PETS).table, text)


@given(st.lists(st.tuples(st.sampled_from(AWKWARD), st.sampled_from(AWKWARD)), min_size=1, max_size=6))
def test_a_copy_pastes_back_exactly_and_holds_no_formula(rows):
    table = study_of(dict(zip("ab", map(list, zip(*rows, strict=True)), strict=True))).table
    copy = copy_cells(table, np.arange(len(rows)), list(table.names), with_header=False)
    assert rows_of(pasted(blank_study(Kind.CLASSIFICATION), copy).study) == list(map(list, rows))
    guarded = [["'" * (text in ("=1+1", "'=1+1", "+A1", "@x")) + text for text in row] for row in rows]
    assert list(csv.reader(io.StringIO(copy.text), delimiter="\t")) == guarded


def test_a_copy_from_another_window_loses_its_guard():
    study = pasted(study_of(PETS), "'=1+1\t'tis\n", place=1).study
    assert rows_of(study)[1] == ["=1+1", "'tis"]
