import polars as pl
import pytest

from core.errors import InputError
from tests.core.reading.reading_helpers import read, split

LABELS = "actual|predicted / spam|not spam / not spam|spam / spam|spam"
INDEXED = "column 1|actual|predicted / 0|spam|not spam / 1|not spam|spam / 2|spam|spam"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("| actual | predicted |\n|:--|--:|\n| spam | not spam |\n| not spam | spam |\n| spam | spam |", LABELS),
        ("actual | predicted\n--- | ---\nspam | not spam\nnot spam | spam\nspam | spam", LABELS),
        ("Results, so far:\n\n| **x** | `y` |\n|-|-|\n| 1 | 2 |\n| - | - |\n| 3 | |\n\nDone.", "x|y / 1|2 / -|- / 3|"),
        ("```\n+---+---+\n| x | y |\n+---+---+\n| 1 | 2 |\n| 3 | 4 |\n+---+---+\n```", "x|y / 1|2 / 3|4"),
        (" x | y \n---+---\n 1 | 2\n 3 | 4\n(2 rows)", "x|y / 1|2 / 3|4"),
        ("| 1 | 2 |\n| 3 | 4 |", "column 1|column 2 / 1|2 / 3|4"),
        (str(pl.DataFrame({"x": [1, 3], "y": [2.5, 4.5]})), "x|y / 1|2.5 / 3|4.5"),
        (str(pl.DataFrame(split(LABELS)[1:], ["actual", "predicted"], orient="row")), LABELS),
        ("temp   sold\n   8     96\n  11     90", "temp|sold / 8|96 / 11|90"),
        ("x y\n1 2\n3   4", "x|y / 1|2 / 3|4"),
        ("100 200\n150 250", "column 1|column 2 / 100|200 / 150|250"),
        ("x  y\n0,5  1,5\n1,5  2,5", "x|y / 0,5|1,5 / 1,5|2,5"),
        ("cat dog\ncat cat\ndog dog", "column 1|column 2 / cat|dog / cat|cat / dog|dog"),
        ("actual predicted\ncat dog\ncat cat", "actual|predicted / cat|dog / cat|cat"),
        ("hours studied  exam score\n1 50\n2 60\n3 75", "hours studied|exam score / 1|50 / 2|60 / 3|75"),
        ("actual    predicted\nspam      not spam\nnot spam  spam\nspam      spam", LABELS),
        ("Bakery, May\n\ntemp  sold\n----  ----\n8     96\n11    90", "temp|sold / 8|96 / 11|90"),
        ("a   x    y\n1   2.5  3\n2        4\n3   1.5", "a|x|y / 1|2.5|3 / 2||4 / 3|1.5|"),
        ("# x y\n1.0e+00 2.0e+00\n3.0e+00 4.0e+00", "x|y / 1.0e+00|2.0e+00 / 3.0e+00|4.0e+00"),
        ("     actual predicted\n0      spam  not spam\n1  not spam      spam\n2      spam      spam", INDEXED),
        ("    actual predicted\n0     spam  not spam\n1 not spam      spam\n2     spam      spam", INDEXED),
        ("   x    y\n0  8   96\n1  9  100\n\n[2 rows x 2 columns]", "column 1|x|y / 0|8|96 / 1|9|100"),
        (
            "     actual predicted label     p\n0  not spam            spam  0.10\n1      spam        not spam   NaN",
            "column 1|actual|predicted label|p / 0|not spam|spam|0.10 / 1|spam|not spam|NaN",
        ),
        (
            "                  day    y\n0 2024-01-01 10:00:00  1.5\n1 2024-01-02 10:00:00 -2.0",
            "column 1|day|y / 0|2024-01-01 10:00:00|1.5 / 1|2024-01-02 10:00:00|-2.0",
        ),
        ("x    y\n0  8   96\n1  9  100", "column 1|x|y / 0|8|96 / 1|9|100"),
        ('"x" "y"\n"1" 8 "a b"\n"2" 9 "c"', "column 1|x|y / 1|8|a b / 2|9|c"),
        (
            "# A tibble: 2 × 2\n      x     y\n  <dbl> <dbl>\n1     8    96\n2     9    90",
            "column 1|x|y / 1|8|96 / 2|9|90",
        ),
    ],
)
def test_printed_tables(text, rows):
    assert read(text) == split(rows)


def test_an_escaped_bar_stays_in_its_cell():
    assert read("| x | y |\n|---|---|\n| a\\|b | 1 |")[1] == ["a|b", "1"]


@pytest.mark.parametrize(
    "text",
    [
        "     x    y\n0    1    2\n..  ..  ...\n99   3    4\n\n[100 rows x 2 columns]",
        "      x     y\n1     8    96\n2     9    90\n# ℹ 98 more rows",
        str(pl.DataFrame({"x": range(100), "y": range(100)})),
        "actual = [1 0 1 ... 0 0 1]",
    ],
)
def test_a_shortened_printout_is_refused(text):
    with pytest.raises(InputError, match="shortened"):
        read(text)
