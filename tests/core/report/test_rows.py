import csv
import io

import numpy as np
import pytest

from core.progress import CancelledError, Monitor, monitored
from core.report import rows as rows_module
from core.report.rows import first_rows, write_csv
from tests.core.report.judging import AWKWARD, as_csv, awkward_csv, classified, regressed


def exported(result, rows=None):
    file = io.BytesIO()
    write_csv(file, result.study, result, rows)
    return file.getvalue()


def cells(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def test_each_model_has_its_outcomes_and_a_row_left_out_has_none():
    data = exported(classified(b"id,actual,pred_a,pred_b\n007,1,1,0\n008,0,1,0\n009,,1,1\n"))
    assert data.startswith(b"\xef\xbb\xbfid,")
    assert data.count(b"\r\n") == 4
    assert cells(data) == [
        ["id", "actual", "pred_a", "pred_b", "outcome of pred_a (Fourfold)", "outcome of pred_b (Fourfold)"],
        ["007", "1", "1", "0", "TP", "FN"],
        ["008", "0", "1", "0", "FP", "TN"],
        ["009", "", "1", "1", "", ""],
    ]


def test_no_cell_starts_a_formula_whichever_separator_a_spreadsheet_splits_at():
    data = exported(classified(awkward_csv()))
    assert not [cell for row in cells(data) for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert b'"a;=2,""q"""' in data
    assert b'"a;b"' in exported(classified(b'actual,predicted\n"a;b",c\nc,c\n'))


@pytest.mark.parametrize(
    ("judge", "data"),
    [
        (classified, awkward_csv()),
        (classified, b"spam,flagged\n1,1\n0,1\n0,0\n1,0\n0,0\n"),
        (classified, as_csv([("actual", "predicted", "note"), ("é", "é", "two\nlines"), ("日本", "é", '5" nail')])),
        (classified, b"actual,score,count\n1,-0.5,3\n0,-2.5,10\n1,1.5,2\n0,0.25,1\n"),
        (regressed, b"a,b\n1,2.5\n2,3.9\n3,6.2\n4,8.1\n5,9.7\n"),
        (regressed, b"x\ty\n1,5\t1.200,5\n2,5\t2.100,25\n3\t2.900\n4,5\t4.400,75\n"),
        (regressed, "x,y\n-3 °C,-$1\n-1 °C,$4\n2 °C,$9\n5 °C,$12\n".encode()),
    ],
)
def test_an_export_reads_back_as_the_same_table_and_result(judge, data):
    first = judge(data)
    again = judge(exported(first))
    for column, name in first.study.table.names.items():
        assert again.study.table.names[column] == name
        assert again.study.table.texts(column).to_list() == first.study.table.texts(column).to_list()
    assert again.to_json()["models"] == first.to_json()["models"]
    assert exported(again) == exported(first)


def test_errors_match_a_line_fitted_by_numpy_and_use_the_tables_decimal_comma():
    x, y = np.arange(1.0, 9), np.array([2.5, 3.5, 6.5, 8.5, 9.5, 12.5, 15.5, 15.5])
    text = "x\ty\n" + "".join(f"{a}\t{b}\n" for a, b in zip(x, y, strict=True)).replace(".", ",")
    header, *lines = cells(exported(regressed(text)), ";")
    assert header == ["x", "y", "set (Fourfold)", "error (Fourfold)"]
    fitted = np.array([line[2] == "fit" for line in lines])
    assert fitted.sum() == 6
    assert not any("." in line[3] for line in lines)
    errors = [float(line[3].replace(",", ".")) for line in lines]
    assert errors == pytest.approx(y - np.polyval(np.polyfit(x[fitted], y[fitted], 1), x))


def test_given_rows_keep_their_order_across_blocks_and_pieces(monkeypatch):
    monkeypatch.setattr(rows_module, "_CELLS_AT_ONCE", 4_000)
    result = classified(as_csv([("id", "actual", "predicted"), *((n, n % 2, n % 3 // 2) for n in range(70_000))]))
    chosen = np.random.default_rng(0).permutation(70_000)[:2_500]
    outcome = {(1, 1): "TP", (1, 0): "FN", (0, 1): "FP", (0, 0): "TN"}
    assert [(int(line[0]), line[3]) for line in cells(exported(result, chosen))[1:]] == [
        (n, outcome[n % 2, n % 3 // 2]) for n in chosen
    ]
    assert len(cells(exported(result, chosen[:0]))) == 1


def test_writing_can_be_cancelled():
    result = classified(awkward_csv())
    with monitored(Monitor(cancelled=True)), pytest.raises(CancelledError):
        exported(result)


def test_a_report_lists_the_first_rows_and_says_so():
    table = first_rows(classified(awkward_csv()), 4)
    assert table.rows == [(place + 1, label, label, "right") for place, label in enumerate(AWKWARD[:4])]
    assert "first 4 of 39" in table.note
