import csv
import io
from pathlib import Path

import pytest

from core.errors import InputError
from core.progress import CancelledError, Monitor, monitored
from core.reading import read_table
from core.table import BLOCK_ROWS
from tests.core.reading.reading_helpers import notes, read, split


@pytest.mark.parametrize(
    ("text", "separator", "rows"),
    [
        ("x;y\n0,125;1,25\n0,25;1,5", ";", "x|y / 0,125|1,25 / 0,25|1,5"),
        ("0,5;1,25\n0,25;1,5\n1,5;2,5", ";", "column 1|column 2 / 0,5|1,25 / 0,25|1,5 / 1,5|2,5"),
        ("1;0,9\n0;0,2\n1;0,7", ";", "column 1|column 2 / 1|0,9 / 0|0,2 / 1|0,7"),
        ("temp, C;sold\n1,5;2\n2,5;3", ";", "temp, C|sold / 1,5|2 / 2,5|3"),
        ("x\ty\n1,200\t3,400\n2,200\t5,000", "\t", "x|y / 1,200|3,400 / 2,200|5,000"),
        ("tags,actual\na;b,1\nc;d,0", ",", "tags|actual / a;b|1 / c;d|0"),
        ("name;actual\nDoe, J;1\nRoe, K;0", ";", "name|actual / Doe, J|1 / Roe, K|0"),
        ("x|y\n1|2\n3|4", "|", "x|y / 1|2 / 3|4"),
        ("sep=:\nx:y\n1:2", ":", "x|y / 1|2"),
        ('"sep=;"\nx;y\n1,5;2', ";", "x|y / 1,5|2"),
        ("score\n0,5\n0,75\n1", None, "score / 0,5 / 0,75 / 1"),
        ("0,91\n0,5\n0,12", None, "column 1 / 0,91 / 0,5 / 0,12"),
        ("actual\nnot spam\nspam\nnot spam", None, "actual / not spam / spam / not spam"),
        ("class A\nclass B\nclass A", None, "column 1 / class A / class B / class A"),
        ("temp\n18 °C\n20 °C", None, "temp / 18 °C / 20 °C"),
        ("true label\nvery good\nnot good\nvery good", None, "true label / very good / not good / very good"),
        ("day\n3 May 2024\n4 May 2024", None, "day / 3 May 2024 / 4 May 2024"),
        ("(5.0)\n(3.0)", None, "column 1 / (5.0) / (3.0)"),
        ("[id],x\n1,2\n2,5", ",", "[id]|x / 1|2 / 2|5"),
        ("x, y\n1, 2\n3, 4", ",", "x|y / 1| 2 / 3| 4"),
        ('actual, predicted\n"a, b", "a, b"\n"c", "c"', ",", "actual|predicted / a, b|a, b / c|c"),
        ("x,y\r\n1,2\r3,4\n5,6", ",", "x|y / 1|2 / 3|4 / 5|6"),
        ("# x,y\n1,2\n3,4", ",", "x|y / 1|2 / 3|4"),
        ('"x","y"\n"1",8,96\n"2",11,90', ",", "column 1|x|y / 1|8|96 / 2|11|90"),
        ("Here it is:\n```csv\nx,y\n1,2\n3,4\n```\nMore, if you like.", ",", "x|y / 1|2 / 3|4"),
    ],
)
def test_separators(text, separator, rows):
    assert read(text) == split(rows)
    assert read_table(text)[1].used.separator == separator


def test_the_separator_can_be_chosen():
    assert read("a;b,c\n1;2,3", separator="comma") == split("a;b|c / 1;2|3")
    assert read("a;b,c\n1;2,3", separator=";") == split("a|b,c / 1|2,3")
    assert read("a b,c\n1 2,3", separator="spaces") == split("a|b,c / 1|2,3")
    with pytest.raises(InputError, match="separator"):
        read("a,b", separator="::")


@pytest.mark.parametrize(
    "items",
    [
        ['5" nail', "bolt", '2" pin'],
        ['"starts with a quote', "bolt", "nut"],
        ['"starts with a quote', "bolt", 'ends 5"'],
        ["nail", '"', '"'],
        ['"Big" nail', 'say "hi"', "nut"],
    ],
)
@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("place", range(3))
def test_stray_quotes_swallow_no_rows(items, separator, place):
    rows = [["actual", "predicted"], ["1", "1"], ["1", "0"], ["0", "0"]]
    for row, item in zip(rows, ["item", *items], strict=True):
        row.insert(place, item)
    assert read("\n".join(map(separator.join, rows))) == rows


def test_quoted_cells_survive_beside_a_stray_quote():
    text = 'item,x,y\n5" nail,1,2\n"two\nlines, ""quoted""",3,4'
    assert read(text) == split('item|x|y / 5" nail|1|2 / two\nlines, "quoted"|3|4')


def test_ragged_rows_lose_nothing():
    text = "actual,predicted\n1,1\n0\n1,0,late\n0,0"
    assert read(text) == split("actual|predicted|column 3 / 1|1| / 0|| / 1|0|late / 0|0|")
    assert "more cells than the header" in notes(text)


def test_unquoted_decimal_commas_between_commas_are_refused():
    with pytest.raises(InputError, match="numbers hold commas"):
        read("x,y\n1,5,2,25\n2,5,3,75\n3,4,5")


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("x,y / 900,4 / 1,200,5 / 800,3 / 700,2", 2),
        ("temp,sold / 8,5,96 / 11,90 / 13,84 / 15,82", 1),
        ("day,temp,sold / Mon,8,96 / Tue,11,90 / Wed,13,84,5", 3),
        ("actual,score / 1,1 / 0,0,2 / 0,0.3 / 1,0.8", 2),
        ("temp,sold,note / 11,90, / 8,5,96, / 13,84, / 15,82,", 2),
        ("temp,sold,note,by / 11,90,rain, / 13,84,, / 8,5,96,, / 15,82,, / 16,80,,", 3),
        ("name,actual,predicted / Lee,a,a / Wu,b,b / Li,b,b / Smith, Jo,a,b", 4),
    ],
)
def test_a_row_that_a_comma_may_have_split_is_refused_by_its_number(text, row):
    with pytest.raises(InputError, match=f"Row {row} of the table, .* has more cells"):
        read(text.replace(" / ", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        "temp,sold / 8,96,rain / 11,90 / 13,84 / 15,82",
        "temp,sold,, / 8,96,,75 / 11,90,, / 13,84,, / 15,82,,",
        "temp,sold,note / 8,96,rain, / 11,90, / 13,84, / 15,82,",
        "temp,sold,wind / 8,96,12, / 11,90,20 / 13,84, / 15,82,31",
        "temp,sold,wind / 8,96,12 / 11,90 / 13,84 / 15,82",
        "actual,predicted / 1,1 / 1,0,1 / 0,0 / 0,1",
        "actual,predicted,text / a,a,hi / a,b,well, ok / b,b,x / b,b,y",
    ],
)
def test_cells_that_are_only_added_to_a_row_are_no_obstacle(text):
    assert [row[:2] for row in read(text.replace(" / ", "\n"))] == [row.split(",")[:2] for row in text.split(" / ")]


def test_the_mark_that_windows_puts_after_joined_files_is_no_row():
    assert read(b"actual,predicted\r\n" + b"1,0\r\n" * 50 + b"\x1a") == [["actual", "predicted"]] + [["1", "0"]] * 50


def test_a_file_of_many_pieces_reads_like_a_small_one():
    rows = [[str(n), 'one,\n"two"\nthree' if n % 3 else "plain", "ab"[n % 2]] for n in range(3 * BLOCK_ROWS)]
    text = io.StringIO()
    csv.writer(text).writerows([["id", "note", "actual"], *rows])
    assert read(text.getvalue().encode()) == [["id", "note", "actual"], *rows]


def test_what_comes_late_in_a_large_file_is_noticed():
    text = "actual,predicted\n" + "spam,ham\nham,ham\n" * 150_000 + '\nspäm,5" ham,extra\nTotal,3\n'
    table, origin = read_table(text.encode())
    assert table.length == 300_001
    assert [table.text(300_000, column) for column in table.names] == ["späm", '5" ham', "extra"]
    assert origin.used.encoding == "utf-8"
    assert max(block.length for block in table.blocks) <= 2 * BLOCK_ROWS


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((encoding, "défectueux intègre") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        ("utf-16-le", "spam ham"),
        ("cp1251", "исправный сломанный"),
    ],
)
def test_encodings(encoding, words):
    one, other = words.split()
    rows = [["actual", "predicted"], [one, one], [one, other], [other, other]]
    assert read("\r\n".join(map(";".join, rows)).encode(encoding)) == rows


def test_the_encoding_can_be_chosen():
    data = "x,y\n1,ő".encode("cp1250")
    assert read(data, encoding="cp1250")[1] == ["1", "ő"]
    with pytest.raises(InputError, match=r"cannot be read as utf-8.*--encoding"):
        read(data, encoding="utf-8")
    for unknown in ("klingon", "hex", "\0"):
        with pytest.raises(InputError, match="not a known text encoding"):
            read(data, encoding=unknown)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(range(256)) * 4, "binary"),
        (b"%PDF-1.7\n1 0 obj", "binary"),
        (b"<!DOCTYPE html><html><table>", "web page"),
        (b'[{"actual": 1, "predicted": 0}]', "JSON"),
    ],
)
def test_other_kinds_of_file_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_file_is_read_by_its_content_whatever_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("run[1].XLS").write_text("x\ty\n1\t2\n")
    table, origin = read_table(Path("run[1].XLS"))
    assert (table.length, origin.name, origin.path) == (1, "run[1].XLS", str(tmp_path / "run[1].XLS"))


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv cannot be opened: No such file"):
        read(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="cannot be opened"):
        read(tmp_path)


def test_reading_reports_progress_and_can_be_cancelled():
    class Impatient(Monitor):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if name == "share" and value and 0.2 < value < 0.9:
                self.cancelled = True

    with monitored(Impatient()), pytest.raises(CancelledError):
        read(b"x,y\n" + b"10,20\n" * 500_000)
