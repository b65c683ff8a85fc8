import pytest

from core.classification import ClassificationSettings
from core.errors import InputError
from core.interpretation import account, interpret
from core.reading import read_cells, read_study, starts_with_header
from core.regression import RegressionSettings
from core.study import Notation, Role
from tests.core.reading.reading_helpers import rows_of, split


def test_a_study_has_its_roles_guessed_or_named():
    text = "predicted,actual\n1,1\n0,1\n0,0"
    assert read_study(text, ClassificationSettings()).roles == {0: Role.PREDICTION, 1: Role.ACTUAL}
    named = [(Role.ACTUAL, "predicted"), (Role.PREDICTION, "actual")]
    assert read_study(text, ClassificationSettings(), named=named).roles == {0: Role.ACTUAL, 1: Role.PREDICTION}
    with pytest.raises(InputError, match="no column called truth"):
        read_study(text, ClassificationSettings(), named=[(Role.ACTUAL, "truth")])


def test_a_given_notation_is_for_every_column():
    comma = Notation(decimal=",")
    assert read_study("x\ty\n1,200\t3", RegressionSettings(), notation=comma).notations == {0: comma, 1: comma}
    assert read_study("x\ty\n1,200\t3", RegressionSettings()).notations == {}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a\t\tb\r\n\t\t\r\nTotal\t\t3\r\n", "a||b / || / Total||3"),
        ("\n1\n\n0\n" + "\n" * 100_000, " / 1 /  / 0"),
        ("0,5\n1,5\n", "0,5 / 1,5"),
        ("Doe, J", "Doe, J"),
        ("not spam\nnot spam\n", "not spam / not spam"),
        ('"one\ntwo"\t5" nail\n', 'one\ntwo|5" nail'),
        ("[unknown]", "[unknown]"),
        ("Note: see below", "Note: see below"),
        ("\n", ""),
        ("predicted = [1, 0]", "predicted / 1 / 0"),
        ("actual,predicted\n1,0", "actual|predicted / 1|0"),
        ("| a | b |\n|---|---|\n| 1 | 0 |", "a|b / 1|0"),
    ],
)
def test_pasted_cells_stand_as_they_are(text, rows):
    assert rows_of(read_cells(text)) == split(rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("predicted\nspam\nham", True),
        ("forest\n1\n0\n1", True),
        ("forest\nspam\nham\nham\nspam", True),
        ("x\ty\n1\t2", True),
        ("spam\nham\nspam", False),
        ("spam", False),
        ("1\n0", False),
        ("\n1\n0", False),
        ("NA\n1\n0", False),
        ("y\nn\nn", False),
    ],
)
def test_a_header_in_pasted_cells_is_recognised(text, expected):
    assert starts_with_header(read_cells(text)) is expected


def large_text(oddity):
    rows = [
        f"{n},{'ab'[n % 2]},{'ab'[n % 3 == 0]},{n / 7:.9f},{'east' if n < 90_000 else 'west'}" for n in range(500_000)
    ]
    rows.insert(100_000, oddity)
    return "\n".join(["id,actual,predicted,x,region", *rows, "Total,,,1,"]).encode()


@pytest.mark.parametrize(
    "oddity", ["", ",,,,", "7,,,1.5,", "7,a,b,1.5,west,more", '7,a,b,"1,5",west', "id,actual,predicted,x,region"]
)
def test_leaving_columns_unread_changes_no_result(oddity):
    text = large_text(oddity)
    whole, lean = (read_study(text, ClassificationSettings(), result_only=only) for only in (False, True))
    assert (lean.roles, lean.table.columns) == (whole.roles, whole.table.columns)
    assert [note[:30] for note in lean.origin.notes] == [note[:30] for note in whole.origin.notes]
    assert all(lean.table.texts(column).equals(whole.table.texts(column)) for column in whole.roles)
    assert account(lean, interpret(lean)).rows == account(whole, interpret(whole)).rows
    assert (lean.table.text(300_000, 3), bool(whole.table.text(300_000, 3))) == ("", True)


def test_an_exported_file_reads_back_as_it_was():
    text = "\ufeff'=actual,predicted,outcome of predicted (Fourfold)\r\n'=1+1,'=1+1,TP\r\n''@b,'tis,FN\r\n"
    study = read_study(text.encode(), ClassificationSettings())
    assert rows_of(study.table) == split("=1+1|=1+1|TP / '@b|'tis|FN")
    assert (study.table.names[0], study.roles) == ("=actual", {0: Role.ACTUAL, 1: Role.PREDICTION})


def test_full_width_forms_are_the_plain_ones():
    study = read_study("actual,score\nｈａｍ,０．２５\nham,0.5\nspam,0.75", ClassificationSettings())
    meaning = interpret(study)
    assert meaning.classes.names == ("ham", "spam")
    assert list(meaning.numbers(study.table.blocks[0], 1)) == [0.25, 0.5, 0.75]
