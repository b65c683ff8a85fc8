import pytest

from core.errors import InputError
from core.origin import ReadOptions
from core.reading import read_table
from tests.core.reading.reading_helpers import notes, read, split

LABELS = "spam,spam\nspam,ham\nham,spam\nham,ham\n"
LABEL_ROWS = "spam|spam / spam|ham / ham|spam / ham|ham"
POINTS = "8,96\n11,90\n13,84\n15,82\n"
POINT_ROWS = "8|96 / 11|90 / 13|84 / 15|82"
NUMBERED = "column 1|column 2"

ABOVE = [
    "",
    "Model results\n",
    "Model results,\n,\n",
    '"Filter trial, March",\n,\n',
    "Trial, March\n\n",
    "\n\n",
    "# made by a script\n# seed 1\n",
    "Exported:,2024-01-31\nBy:,admin\n\n",
    "Report,Weekly\nExported,2024-01-31\nRows,4\n\n",
    "Rows,4\nVersion,2\n\n",
    "Measured,\n",
]


@pytest.mark.parametrize("above", ABOVE)
@pytest.mark.parametrize(
    ("header", "body", "rows"),
    [
        ("actual,predicted", LABELS, LABEL_ROWS),
        ("pathology,scan", LABELS, LABEL_ROWS),
        ("temp,sold", POINTS, POINT_ROWS),
        ("a,b", POINTS, POINT_ROWS),
    ],
)
def test_rows_above_the_header_are_skipped(above, header, body, rows):
    text = f"{above}{header}\n{body}"
    assert read(text) == [header.split(","), *split(rows)]
    assert read_table(text)[1].used.header_row == above.count("\n") + 1
    assert ("above the table" in notes(text)) == bool(above.strip())


@pytest.mark.parametrize("groups", ["Weather,Shop", "Inputs,Inputs", ",Outcome", "Input,Output"])
def test_group_names_above_the_header_are_skipped(groups):
    assert read(f"{groups}\ntemp,sold\n{POINTS}") == split(f"temp|sold / {POINT_ROWS}")


@pytest.mark.parametrize("units", ["°C,loaves", "(deg),(n)", "[K],", ",kg", "degrees,loaves", "m/s,-", "-,-"])
@pytest.mark.parametrize("header", ["temp,sold", "a,b"])
def test_units_below_the_header_are_skipped(header, units):
    text = f"{header}\n{units}\n{POINTS}"
    assert read(text) == [header.split(","), *split(POINT_ROWS)]
    assert "units" in notes(text)


@pytest.mark.parametrize(
    "first", ["NA,NA", "#N/A,#DIV/0!", "about 17,75", "unknown,unknown", "missing,80", ",70", "?,?"]
)
def test_a_first_row_with_gaps_is_not_taken_for_units(first):
    assert read(f"temp,sold\n{first}\n{POINTS}")[1] == first.split(",")


@pytest.mark.parametrize(
    "below",
    [
        "Total,352",
        "TOTAL:,352",
        "\nGrand total,352",
        "47,Sum",
        "Sum,352\nAverage,88",
        "Total (4 days),352",
        "Total sold,352",
        "Total,352\nMin,82\nMax,96\nStd. dev,6",
        "\nSource: the till",
        "(4 rows)",
        "Total,Total",
        "\nMean of temp,11.75\nSlope,-2",
    ],
)
def test_closing_rows_are_skipped(below):
    text = f"temp,sold\n{POINTS}{below}\n"
    assert read(text) == split(f"temp|sold / {POINT_ROWS}")
    assert "below the table" in notes(text)


@pytest.mark.parametrize(
    "text",
    [
        "actual,score\ngood,0.9\naverage,0.2\ngood,0.8\naverage,0.3",
        "actual,predicted\ngood,good\npoor,good\ngood,poor\naverage,average",
        "actual,predicted\ngood,Average\npoor,good\ngood,poor\naverage,",
        "film,x,y\nAlien,1,2\nHeat,2,3\nUp,4,4\nTotal Recall,3,5",
        "name,x,y\nAda,1,2\nBo,2,3\nCy,4,4\nMax,3,5",
        "actual,predicted\nspam,ham\nham,ham\nham,spam\nspam,",
    ],
)
def test_a_last_row_of_data_is_kept(text):
    assert read(text) == [line.split(",") for line in text.split("\n")]


@pytest.mark.parametrize(
    "text",
    [
        "1,1\n1,0\n0,0",
        "y,n\ny,y\nn,n",
        "true,false\ntrue,true\nfalse,false",
        "bird,cat\ncat,cat\ndog,cat\ndog,dog",
        "bird,bird\ncat,cat\ndog,cat\ndog,dog",
        "class 7,class 9\nclass 1,class 1\nclass 2,class 1",
        "NA,NA\n1,2\n2,4\n3,5",
        "1,\n1,0\n0,0",
        "Ann,1,1\nBob,1,0\nCy,0,0",
        "what a day,1,1\nnot so good,1,0\nfine by me,0,0",
        "2024-01-01,5\n2024-01-02,7",
        "cat,0.9\ndog,0.2\ndog,0.4",
        "cat,dog",
    ],
)
def test_a_first_row_of_data_is_no_header(text):
    rows = [line.split(",") for line in text.split("\n")]
    assert read(text) == [[f"column {place + 1}" for place in range(len(rows[0]))], *rows]


@pytest.mark.parametrize(
    "text",
    [
        "true,pred\ntrue,false\nfalse,false",
        "y,model\ny,n\nn,n\ny,y",
        "actual,0,1,2\n0,0.8,0.1,0.1\n2,0.1,0.2,0.7",
        "truth,cat,dog\ncat,0.8,0.2\ndog,0.3,0.7",
        "Test 1,Test 2\n3,4\n5,7",
        "x^2,y\n1,2\n4,5",
        "2019,2020\ncat,cat\ndog,cat",
        "Actual:,Predicted:\n1,1\n0,1",
        "actual,predicted",
    ],
)
def test_unusual_headers_are_found(text):
    assert read(text) == [line.split(",") for line in text.split("\n")]


def test_a_summary_under_labels_is_skipped():
    assert read(f"actual,predicted\n{LABELS}\nAccuracy,0.5") == split(f"actual|predicted / {LABEL_ROWS}")


def test_row_names_need_no_header():
    assert read(",sold\nMon,1\nTue,2") == split("column 1|sold / Mon|1 / Tue|2")
    assert read(",0,1\n0,1,0\n1,1,1") == split("column 1|0|1 / 0|1|0 / 1|1|1")


def test_a_table_on_its_side_is_turned():
    assert read("x | 1 | 2 | 3\ny | 2 | 4 | 6") == split("x|y / 1|2 / 2|4 / 3|6")
    assert read("1 0 1 1 0\n1 1 1 0 0") == split(f"{NUMBERED} / 1|1 / 0|1 / 1|1 / 1|0 / 0|0")
    assert len(read("1 0 1 1 0\n1 1 1 0 0", header_row=0)) == 3


def test_a_title_over_data_without_a_header_is_skipped():
    assert read(f"Results,\n\n{POINTS}") == split(f"{NUMBERED} / {POINT_ROWS}")


def test_empty_rows_and_columns_are_skipped():
    text = ",,,,\n,x,,y,\n,1,,2,\n,,,,\n   \n,3,,4,\n,,,,\n"
    assert read(text) == split("x|y / 1|2 / 3|4")
    assert notes(text) == "Skipped 2 empty rows within the table. Skipped 3 empty columns."


def test_a_named_column_without_values_is_kept():
    assert read("actual,predicted,z\n1,,2\n0,,3") == split("actual|predicted|z / 1||2 / 0||3")


def test_a_lone_column_keeps_its_gaps():
    assert read("actual\n\n1\n\n0\n\n\n") == [["actual"], [""], ["1"], [""], ["0"]]


def test_names_are_trimmed_and_made_distinct():
    text = ' ,actual ,pred,pred,pred 2,"two\nlines"\n7,1,1,0,1,1\n8,0,1,0,1,1'
    assert read(text)[0] == ["column 1", "actual", "pred", "pred 3", "pred 2", "two lines"]


def test_the_header_of_a_joined_file_is_skipped_each_time():
    assert read(f"a,b\n{POINTS}a,b\n{POINTS}") == split(f"a|b / {POINT_ROWS} / {POINT_ROWS}")


def test_the_header_row_can_be_chosen():
    assert read("a,b\n1,2\n3,4", header_row=0) == split(f"{NUMBERED} / a|b / 1|2 / 3|4")
    assert read("1,0\n1,0\n0,0", header_row=1) == split("1|0 / 1|0 / 0|0")
    assert read("x,y\n\nc,d\n3,4", header_row=3) == split("c|d / 3|4")
    assert read_table("x,y\n3,4", ReadOptions(header_row=0))[1].chosen == ReadOptions(header_row=0)


@pytest.mark.parametrize("row", [2, 9, -1, 10**30])
def test_a_header_row_with_nothing_in_it_is_refused(row):
    with pytest.raises(InputError, match="cannot be the header"):
        read("x,y\n\n1,2", header_row=row)


@pytest.mark.parametrize("text", ["", " \n\n", ",,\n,,\n", "\ufeff", "\t\t"])
def test_no_cells_are_refused(text):
    for source in (text, text.encode()):
        with pytest.raises(InputError, match="empty"):
            read(source)


def test_rows_before_a_gap_and_a_repeated_header_are_kept():
    assert read("u,v\n1,2\n2,4\n\nu,v\n3,6\n4,8") == split("u|v / 1|2 / 2|4 / 3|6 / 4|8")


def test_an_accuracy_below_the_labels_is_no_class():
    assert read("actual,predicted\na,a\nb,a\nb,b\nAccuracy,0.67") == split("actual|predicted / a|a / b|a / b|b")


def test_a_label_that_ends_in_total_and_recurs_is_no_subtotal():
    rows = "actual|score / Knee Total|0.8 / Knee|0.1 / Knee|0.3 / Knee Total|0.9"
    assert read(rows.replace("|", ",").replace(" / ", "\n")) == split(rows)


@pytest.mark.parametrize("closing", ["\nGrand Total,47,352", "\nTotal,47,352", ""])
@pytest.mark.parametrize("name", ["{} Total", "Subtotal", "Sub-total {}"])
def test_subtotals_are_skipped(name, closing):
    first, second = map(name.format, "ab")
    text = f"week,temp,sold\na,8,96\na,11,90\n{first},19,186\nb,13,84\nb,15,82\n{second},28,166{closing}"
    table, origin = read_table(text)
    assert table.texts(1).to_list() == ["8", "11", "13", "15"]
    assert "of subtotals" in " ".join(origin.notes)
