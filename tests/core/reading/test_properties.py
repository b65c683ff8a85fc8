import csv
import io
from contextlib import suppress
from pathlib import Path

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.reading import read_cells, read_table, starts_with_header
from tests.core.reading.reading_helpers import read, rows_of, workbook

NAMES = ["actual", "predicted", "score", "region"]
WORDS = st.sampled_from(["cat", "dog", "spam", "<=50K", "R&D", "=1+1", "007", "1", "-2.5", "0.125"])
AWKWARD = st.sampled_from(["a,b", "a;b", "a|b", 'say "hi"', '"', "two\nlines", "a\tb", "not spam", "Ünï 猫", "0,5", ""])


@st.composite
def tables(draw, cells):
    """Each row is there twice, as labels recur, and starts with a cell that is not empty."""
    width = draw(st.integers(2, 4))
    row = st.tuples(WORDS, *[cells] * (width - 1)).map(list)
    return [NAMES[:width], *draw(st.lists(row, min_size=1, max_size=6)) * 2]


@settings(max_examples=150)
@given(
    tables(WORDS | AWKWARD),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_separated_values_come_back(rows, separator, line_end, quoting, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(rows)
    written = text.getvalue().replace("\n", line_end)
    assert read(written.encode(encoding)) == read(written) == rows
    if separator == "\t":
        assert rows_of(read_cells(written)) == rows


@given(tables(WORDS | AWKWARD))
def test_workbooks_and_parquet_come_back(rows):
    file = io.BytesIO()
    pl.DataFrame(rows[1:], rows[0], orient="row").write_parquet(file)
    assert read(workbook({"Data": rows})) == read(file.getvalue()) == rows


@given(tables(WORDS | st.sampled_from(["not spam", "a,b", "Ünï"])), st.sampled_from([str.ljust, str.rjust]))
def test_printed_tables_and_lists_come_back(rows, pad):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    padded = [[pad(cell, width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    markdown = [padded[0], ["---"] * len(widths), *padded[1:]]
    assert read("\n".join(f"| {' | '.join(row)} |" for row in markdown)) == rows
    assert read("\n".join("  ".join(row) for row in padded)) == rows
    assert read("\n".join(f"{name} = {values!r}" for name, *values in zip(*rows, strict=True))) == rows


def assert_table_or_refusal(source):
    with suppress(InputError):
        table, _ = read_table(source)
        assert len(set(table.names.values())) == len(table.columns) > 0
        assert len(rows_of(table)) == table.length


@settings(max_examples=200)
@given(st.sampled_from([b"", b"PK\x03\x04", b"PAR1\x15", b"\xd0\xcf\x11\xe0", b"\xff\xfe", b"x,y\n"]), st.binary())
def test_any_bytes_give_a_table_or_a_refusal(start, rest):
    assert_table_or_refusal(start + rest)


PIECES = [
    *',;\t|"\n\n\n\r []()*+=#:{}-.\0\x1f\ufeff\xa0',
    "  ",
    "```",
    "sep=",
    "actual",
    "1",
    "0,5",
    "a",
    "Total",
    "---",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_table_or_a_refusal(text):
    assert_table_or_refusal(text)
    with suppress(InputError):
        assert starts_with_header(read_cells(text)) in (True, False)


@given(
    st.sampled_from(["xlsx", "ods", "xls", "parquet"]), st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)))
)
def test_files_with_changed_bytes_give_a_table_or_a_refusal(kind, changes):
    file = io.BytesIO()
    if kind == "parquet":
        pl.DataFrame({"x": [1, 2], "y": ["a", "b"]}).write_parquet(file)
    elif kind == "xlsx":
        file.write(workbook({"Data": [["x", "y"], [1, 2]]}))
    else:
        file.write((Path(__file__).parent / "samples" / f"bakery.{kind}").read_bytes())
    data = bytearray(file.getvalue())
    for place, byte in changes:
        data[int(place * len(data))] = byte
    assert_table_or_refusal(bytes(data))
