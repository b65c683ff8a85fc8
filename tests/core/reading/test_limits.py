import io
import zipfile
from pathlib import Path

import polars as pl
import pytest

from core.classification import ClassificationSettings
from core.errors import InputError
from core.interpretation import interpret
from core.limits import MAX_BYTES, MAX_CELL_BYTES, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from core.reading import grid, read_study, read_table
from tests.core.reading.reading_helpers import rezipped, workbook

SMALL = {"Data": [["x", "y"], [1, 2], [3, 4]]}


def wide(columns, separator=","):
    return "\n".join([separator.join(f"c{n}" for n in range(columns)), *[separator.join("1" * columns)] * 2])


@pytest.mark.parametrize("separator", [",", " ", " | "])
def test_columns(separator):
    assert len(read_table(wide(MAX_COLUMNS, separator))[0].columns) == MAX_COLUMNS
    with pytest.raises(InputError, match="4,097 columns"):
        read_table(wide(MAX_COLUMNS + 1, separator))


def test_one_very_wide_row_among_narrow_ones():
    with pytest.raises(InputError, match="columns, and the limit"):
        read_table("x,y\n" + "1,2\n" * 1000 + "," * 5000 + "1")


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_cell(quote):
    def text(size):
        return f"x,y\n1,2\n3,{quote}{'a' * size}{quote}\n5,6\n"

    assert len(read_table(text(MAX_CELL_BYTES))[0].text(1, 1)) == MAX_CELL_BYTES
    for size in (MAX_CELL_BYTES + 1, 20 * MAX_CELL_BYTES):
        with pytest.raises(InputError, match="cell holds more than 1 MB"):
            read_table(text(size))


def test_a_quoted_cell_of_many_lines():
    with pytest.raises(InputError, match="cell holds more than 1 MB"):
        read_table('x,y\n1,2\n3,"' + "some words\n" * 400_000 + '"\n5,6\n')


@pytest.mark.parametrize("header", ["", "x,y\n"])
def test_rows_of_text(monkeypatch, header):
    monkeypatch.setattr(grid, "MAX_ROWS", 1000)
    assert read_table(header + "1,2\n" * 1000)[0].length == 1000
    with pytest.raises(InputError, match=r"more than 1,000 rows.*count column"):
        read_table(header + "1,2\n" * 1001)


@pytest.mark.parametrize("label", ["class {}", "{}"])
def test_classes(label):
    text = "actual,predicted\n" + "".join(f"{label},{label}\n".format(n, n) for n in range(MAX_CLASSES + 1))
    with pytest.raises(InputError, match="limit is 2,000 classes"):
        interpret(read_study(text, ClassificationSettings()))


def test_rows_of_parquet():
    file = io.BytesIO()
    pl.select(x=pl.repeat(True, MAX_ROWS + 2)).write_parquet(file)
    with pytest.raises(InputError, match="50,000,000 rows"):
        read_table(file.getvalue())


def test_size_of_a_file(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="8 GB"):
        read_table(tmp_path / "huge.csv")


@pytest.mark.parametrize(("size", "cause"), [(MAX_BYTES, "8 GB"), (MAX_BYTES // 4, "would unpack")])
def test_unpacked_size_of_a_workbook(size, cause):
    file = io.BytesIO(workbook(SMALL))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/padding.xml", b"")
        archive.getinfo("xl/padding.xml").file_size = size
    with pytest.raises(InputError, match=cause):
        read_table(file.getvalue())


def test_a_stray_cell_far_from_the_table():
    rows = dict(enumerate(SMALL["Data"])) | {1_000_000: [None] * 4000 + ["stray"]}
    with pytest.raises(InputError, match="spread over 1,000,001 rows and 4,001 columns"):
        read_table(workbook({"Data": rows}))
    assert read_table(workbook(SMALL | {"Other": rows}))[0].length == 2


def test_repeated_cells_of_an_ods_file():
    data = (Path(__file__).parent / "samples" / "bakery.ods").read_bytes()
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    row = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
        b'office:value="1" table:number-columns-repeated="4000"/></table:table-row></table:table>'
    )
    with pytest.raises(InputError, match="too large to load"):
        read_table(rezipped(data, {"content.xml": content.replace(b"</table:table>", row)}))
