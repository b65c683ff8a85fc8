import pytest

from core.errors import InputError
from tests.core.reading.reading_helpers import read, split

NAMED = "actual|predicted / 1|1 / 1|0 / 0|0"
BARE = "column 1|column 2 / 1|1 / 1|0 / 0|0"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("actual = [1, 1, 0]\npredicted = [1, 0, 0]", NAMED),
        ("# week 3\nactual=[1]*2+[0]  # two\n\npredicted = [1] + 2 * [0];", NAMED),
        ("import numpy as np\nactual = np.array([1, 1, 0])\npredicted = np.array([1, 0, 0], dtype=int)", NAMED),
        ("actual <- c(1, 1, 0)\npredicted <- c(1, rep(0, 2))", NAMED),
        ("actual = [\n  1,\n  1,\n  0,\n]\npredicted = (1, 0,\n  0)\nprint(actual)", NAMED),
        (">>> actual = [1, 1, 0]\n>>> predicted = [np.int64(1), np.int64(0), np.int64(0)]", NAMED),
        ('{"actual": [1, 1, 0], "predicted": [1, 0, 0]}', NAMED),
        ("data = {\n  'actual': [1, 1, 0],\n  'predicted': [1, 0, 0],\n}", NAMED),
        ("df = pd.DataFrame({'actual': [1, 1, 0], 'predicted': [1, 0, 0]})", NAMED),
        ("actual: 1, 1, 0\npredicted: 1 0 0", NAMED),
        ("actual,1,1,0\npredicted,1,0,0", NAMED),
        ("```python\nactual = [1, 1, 0]\npredicted = [1, 0, 0]\n```", NAMED),
        ("[1, 1, 0]\n[1 0 0]", BARE),
        ("[(1, 1), (1, 0), (0, 0)]", BARE),
        ("(1, 1)\n(1, 0)\n(0, 0)", BARE),
        ("(1,1), (1,0), (0,0)", BARE),
        ("[[1 1]\n [1 0]\n [0 0]]", BARE),
        ("[['actual', 'predicted'], [1, 1], [1, 0], [0, 0]]", NAMED),
        ("x = [-1.5, +2, 1e+3, 007]", "x / -1.5 / +2 / 1e+3 / 007"),
        ("""y = ["a, b", 'it\\'s', “c”, "#1", not spam, None]""", "y / a, b / it's / c / #1 / not spam / None"),
        ("x = [1,, 3]", "x / 1 /  / 3"),
        ("x = [0,5; 1,5; 2]", "x / 0,5 / 1,5 / 2"),
        ("d <- data.frame(actual = c(1, 1, 0), predicted = c(1, 0, 0))", NAMED),
        ("true labels = ([1] + [0]) * 2", "true labels / 1 / 0 / 1 / 0"),
    ],
)
def test_lists_become_columns(text, rows):
    assert read(text) == split(rows)


def test_lists_of_different_lengths_are_not_cut():
    with pytest.raises(InputError, match="actual has 4 values and predicted has 3 values"):
        read("actual = [1, 0, 1, 0]\npredicted = [1, 0, 1]")


@pytest.mark.parametrize(
    "text",
    [
        "a = [1, 0\nb = [1, 0]",
        "a = [1, 0]\nb = [x for x in range(2)]",
        "a = [1, 0]\nb = sorted(a)",
        "a = [0] * 10**12",
        "a = " + "[" * 5000,
    ],
)
def test_what_is_not_a_plain_list_is_refused(text):
    with pytest.raises(InputError, match="list in line"):
        read(text)


def test_code_is_not_run(tmp_path):
    with pytest.raises(InputError, match="Code is not run"):
        read(f"a = [open({str(tmp_path / 'made')!r}, 'w')]")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("text", ["a = [0] * 999999999999", "a = ([0] * 100000) * 100000", "a = [[0] * 9999] * 99999"])
def test_repeats_are_bounded(text):
    with pytest.raises(InputError, match="limit"):
        read(text)
