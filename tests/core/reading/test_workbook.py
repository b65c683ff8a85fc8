import datetime
import io
import locale
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from core.errors import InputError
from core.interpretation import interpret
from core.origin import ReadOptions
from core.reading import read_study, read_table
from core.regression import RegressionSettings
from tests.core.reading.reading_helpers import read, rezipped, split, workbook

SAMPLES = Path(__file__).parent / "samples"
POINTS = [["x", "y"], [1, 2.5], [2, 4.5], [3, 7]]
POINT_ROWS = split("x|y / 1|2.5 / 2|4.5 / 3|7")


@pytest.mark.parametrize(
    ("name", "yes", "no", "error"), [("bakery.xls", "TRUE", "FALSE", ""), ("bakery.ods", "1", "0", "#DIV/0!")]
)
def test_made_up_workbooks_saved_by_libreoffice(name, yes, no, error):
    assert read(SAMPLES / name) == [
        ["day", "temp", "sold", "open"],
        ["2024-03-01", "8.123456789012", "96", yes],
        ["2024-03-02", "1e-12", "90", no],
        ["2024-03-03", "13.5", error, yes],
    ]
    origin = read_table(SAMPLES / name)[1]
    assert (origin.sheets, origin.used) == (("About", "Days"), ReadOptions(sheet="Days", header_row=2))


def test_stored_values_are_read_whatever_their_format():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "value"])
        cells = [
            (0.123456789012345, "0.0", "0.123456789012345"),
            (1e-15, "0.00", "1e-15"),
            (0.125, "0%", "0.125"),
            (3, "0.00", "3"),
            ("007", "@", "007"),
            ("1.50", "@", "1.50"),
            ("NA", "@", "NA"),
            (True, "General", "TRUE"),
            (datetime.date(2024, 1, 2), "dd/mm/yy", "2024-01-02"),
            (datetime.datetime(2024, 1, 2, 3, 4, 5), "dd/mm/yy", "2024-01-02 03:04:05"),
            (datetime.time(3, 4), "hh:mm", "03:04:00"),
        ]
        for row, (value, shown_as, _) in enumerate(cells, 1):
            sheet.write(row, 0, row)
            sheet.write(row, 1, value, book.add_format({"num_format": shown_as}))
        sheet.write(12, 0, 12)
        sheet.write_formula(12, 1, "=1/0", None, "#DIV/0!")
    assert [value for _, value in read(file.getvalue())[1:]] == [*(text for *_, text in cells), "#DIV/0!"]


def test_the_first_visible_sheet_with_a_table_is_the_default():
    sheets = {
        "Empty": [],
        "Notes": [["Made by", "a script"], ["Purpose", "a trial"], ["Contact", "nobody"]],
        "Hidden": [["a", "b"], [9, 9], [8, 8]],
        "Data": POINTS,
        "Later": [["u", "v"], [5, 6], [7, 8]],
    }
    data = workbook(sheets, hidden=["Hidden"])
    assert read(data) == POINT_ROWS
    assert read_table(data)[1].sheets == tuple(sheets)
    assert read(data, sheet="later") == split("u|v / 5|6 / 7|8")
    assert read(data, sheet="Hidden")[0] == ["a", "b"]
    with pytest.raises(InputError, match=r"no sheet called Other\. It has Empty, Notes"):
        read(data, sheet="Other")
    with pytest.raises(InputError, match="empty"):
        read(data, sheet="Empty")


def test_a_sheet_cannot_be_chosen_in_a_text_file():
    with pytest.raises(InputError, match="not a workbook"):
        read(b"x,y\n1,2", sheet="Data")


def test_the_table_is_found_within_a_sheet():
    rows = [["Trial"], [], *([None, *row] for row in POINTS), [], [None, "Total", 14]]
    assert read(workbook({"Data": rows})) == POINT_ROWS


@pytest.mark.parametrize(
    ("x", "y", "value"), [(0.5, 1.234, 1.234), ("0,5", 1.234, 1.234), ("0,5", "1.234", 1234), (1, 1.234, 1.234)]
)
def test_stored_numbers_have_decimal_points_and_typed_ones_may_not(monkeypatch, x, y, value):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    study = read_study(workbook({"Data": [["x", "y"], [x, y], [2, 3]]}), RegressionSettings())
    assert list(interpret(study).numbers(study.table.blocks[0], 1)) == [value, 3]


def test_damaged_workbooks_are_refused():
    whole = workbook({"Data": POINTS})
    old = (SAMPLES / "bakery.xls").read_bytes()
    for data in (whole[:200], whole[:-30], rezipped(whole, {"xl/workbook.xml": b"<"}), old[:600], old[:8]):
        with pytest.raises(InputError, match="workbook is damaged"):
            read(data)


def test_other_archives_are_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("data.csv", "x,y\n1,2")
    with pytest.raises(InputError, match="not an xlsx or ods workbook"):
        read(file.getvalue())


def test_password_protected_workbooks_are_refused():
    # The marks that Excel and LibreOffice leave in the container around the encrypted sheets.
    excel = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600) + "EncryptedPackage".encode("utf-16-le")
    libreoffice = rezipped((SAMPLES / "bakery.ods").read_bytes(), {"META-INF/manifest.xml": b"<encryption-data/>"})
    for data in (excel, libreoffice):
        with pytest.raises(InputError, match="password"):
            read(data)


def test_a_row_of_errors_is_a_row_wherever_the_table_lies():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for place, row in enumerate(POINTS):
            sheet.write_row(2 + place, 27, row)
        sheet.write_formula(6, 27, "=NA()", None, "#N/A")
        sheet.write_formula(6, 28, "=1/0", None, "#DIV/0!")
    assert read(file.getvalue()) == [*POINT_ROWS, ["#N/A", "#DIV/0!"]]


def test_lines_that_a_spreadsheet_kept_in_one_cell_each_are_split():
    lines = ["x,y", "1,2.5", "2,4.5", "3,7"]
    assert read(workbook({"Data": [[line] for line in lines]})) == POINT_ROWS
    assert read("\n".join(f'"{line}"' for line in lines)) == POINT_ROWS
