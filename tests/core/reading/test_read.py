import pytest

from core.classification import ClassificationSettings
from core.errors import InputError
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
