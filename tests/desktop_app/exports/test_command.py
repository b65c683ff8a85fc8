import json
import zipfile

import pytest
from sklearn.metrics import classification_report

from desktop_app.cli import run
from tests.core.report.judging import AWKWARD, awkward_csv
from tests.desktop_app.exports.pdf_text import pages_of, squeezed
from tests.systems import fourfold, posix_only

POINTS = "x,y\n1,2.5\n2,3.9\n3,6.2\n4,8.1\n5,9.7\n6,12.4\n"


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "data.csv").write_bytes(awkward_csv())
    return path


def test_reports_with_charts_need_no_display_and_leave_the_json_clean(data, tmp_path):
    done = fourfold("classify", data, "--json", "-o", tmp_path / "r.PDF", "-o", tmp_path / "r.html")
    assert (done.returncode, done.stderr) == (0, "")
    pdf = (tmp_path / "r.PDF").read_bytes()
    pages = pages_of(pdf)
    assert squeezed(json.loads(done.stdout)["verdict"]["text"]) in pages[0]
    assert all(label in "".join(pages) for label in AWKWARD)
    assert b"/Subtype /Image" in pdf
    assert '<img src="data:image/png;base64,' in (tmp_path / "r.html").read_text("utf-8")


def test_a_workbook_and_the_rows_import_no_qt(tmp_path):
    files = ["-o", tmp_path / "r.xlsx", "-o", tmp_path / "r.csv"]
    done = fourfold("regress", "-", *files, "--with-rows", python=["-X", "importtime"], input=POINTS)
    assert done.returncode == 0
    assert "xlsxwriter" in done.stderr
    assert "PySide6" not in done.stderr
    with zipfile.ZipFile(tmp_path / "r.xlsx") as workbook:
        assert b'name="Rows"' in workbook.read("xl/workbook.xml")
    assert (tmp_path / "r.csv").read_text("utf-8-sig").startswith("x,y,set (Fourfold),error (Fourfold)\n1,2.5,fit,")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("r.docx", ".html, .pdf or .xlsx"), ("absent/r.pdf", "folder does not exist"), ("folder.html", "it is a folder")],
)
def test_a_bad_target_is_refused_before_the_data_is_read(tmp_path, capsys, name, cause):
    (tmp_path / "folder.html").mkdir()
    assert run(["classify", str(tmp_path / "not even there.csv"), "-o", str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err


@posix_only
def test_the_input_is_never_replaced_under_any_name(data, tmp_path, capsys):
    (tmp_path / "linked.html").symlink_to(data)
    (tmp_path / "twin.xlsx").hardlink_to(data)
    for name in ("data.csv", "linked.html", "twin.xlsx"):
        assert run(["classify", str(data), "-o", str(tmp_path / name)]) == 2
        assert "is the data file" in capsys.readouterr().err
    with data.open("rb") as redirected:
        done = fourfold("classify", "-", "-o", data, stdin=redirected)
    assert (done.returncode, "is the data file" in done.stderr) == (2, True)
    assert data.read_bytes() == awkward_csv()


def test_bad_data_leaves_an_earlier_report_whole_and_no_draft(data, tmp_path):
    data.write_text("")
    (tmp_path / "r.html").write_text("earlier")
    assert run(["classify", str(data), "-o", str(tmp_path / "r.html")]) == 2
    assert (tmp_path / "r.html").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data.csv", "r.html"]


def test_rows_cannot_be_asked_for_without_a_report(data, capsys):
    assert run(["classify", str(data), "--with-rows"]) == 2
    assert "-o" in capsys.readouterr().err


def test_the_classification_report_is_scikit_learns(data, capsys):
    actual, predicted = [*"aabbbcccc"], [*"abbbcccca"]
    data.write_text("actual,predicted\n" + "".join(map("{},{}\n".format, actual, predicted)))
    assert run(["classify", str(data), "--classification-report", "--decimals", "3"]) == 0
    assert capsys.readouterr().out == "predicted\n" + classification_report(actual, predicted, digits=3)
