import datetime
import io

import polars as pl
import pytest

from core.errors import InputError
from tests.core.reading.reading_helpers import notes, read


def parquet(frame):
    file = io.BytesIO()
    frame.write_parquet(file)
    return file.getvalue()


def test_values_become_exact_text(tmp_path):
    frame = pl.DataFrame(
        {
            "^label.*$": pl.Series(["Total", None], dtype=pl.Categorical),
            "*": [0.1 + 0.2, float("nan")],
            "n": [2**62, None],
            "flag": [True, False],
            "day": [datetime.date(2024, 1, 2), None],
            "when": [datetime.datetime(2024, 1, 2), datetime.datetime(2024, 1, 2, 3, 4, 5)],
            "vector": [[1], [2]],
        }
    )
    path = tmp_path / "run[1].PARQUET"
    path.write_bytes(parquet(frame))
    assert read(path) == [
        ["^label.*$", "*", "n", "flag", "day", "when"],
        ["Total", "0.30000000000000004", str(2**62), "true", "2024-01-02", "2024-01-02"],
        ["", "NaN", "", "false", "", "2024-01-02 03:04:05"],
    ]
    assert "vector" in notes(path)


def test_rows_keep_their_order_across_blocks():
    rows = read(parquet(pl.select(n=pl.int_range(200_000))))
    assert rows[1:] == [[str(n)] for n in range(200_000)]


def test_damaged_and_empty_files_are_refused():
    with pytest.raises(InputError, match="damaged"):
        read(parquet(pl.DataFrame({"x": range(100)}))[:-20])
    with pytest.raises(InputError, match="no rows"):
        read(parquet(pl.DataFrame(schema={"x": pl.Int64})))


def test_a_header_that_starts_like_parquet_is_text():
    assert read(b"PAR1,PARENT\n1,2")[0] == ["PAR1", "PARENT"]
