import math
from datetime import datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.interpretation import CellKind, cell_kind, interpret, with_notations_settled
from core.interpretation.dates import read_dates, write_date
from core.interpretation.numbers import read_numbers, write_number
from core.study import Kind
from core.table.edits import set_cell
from tests.core.interpretation.studies import study_of


def x_values(study):
    return interpret(study).numbers(study.table.blocks[0], 0).tolist()


def points(x, y=None, separator=None):
    return study_of({"x": x, "y": y or "|".join("7" for _ in x.split("|"))}, Kind.REGRESSION, separator)


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1.234,5", ",", 1234.5),
        ("1,234.5", ".", 1234.5),
        ("1 234,5", ",", 1234.5),
        ("1\u202f234,5", ",", 1234.5),
        ("1'234.5", ".", 1234.5),
        ("1,23,456", ".", 123456),
        ("12.3%", ".", 0.123),
        ("12,3\u00a0%", ",", 0.123),
        ("$1,200", ".", 1200),
        ("-$5", ".", -5),
        ("$ (5.00)", ".", -5),
        ("($50.00)", ".", -50),
        ("12 €", ",", 12),
        ("18 °C", ".", 18),
        ("−3", ".", -3),
        ("3-", ".", -3),
        (".5", ".", 0.5),
        (" 7e-4 ", ".", 0.0007),
        ("7,5E-04", ",", 0.00075),
    ],
)
def test_numbers_as_people_write_them(text, mark, value):
    assert read_numbers(pl.Series([text]), mark)[0].tolist() == [value]
    assert cell_kind(text) is CellKind.NUMBER


@pytest.mark.parametrize("text", ["about 12", "inf", "nan", "1e400", "", "12k", "1,2", "0,125", "(5", "--5", "1 2"])
def test_anything_else_is_not_a_number(text):
    assert math.isnan(read_numbers(pl.Series([text]), ".")[0][0])


@given(st.floats(-1e300, 1e300), st.sampled_from(".,"))
def test_a_written_number_reads_back(value, mark):
    assert read_numbers(pl.Series([write_number(value, mark)]), mark)[0][0] == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize(
    ("x", "y", "separator", "first"),
    [
        ("1,200|0,9", None, ",", 1.2),
        ("1,200|2,400", "0.5|1", ";", 1200),
        ("1.200|2.400", "0,5|1", "\t", 1200),
        ("1,200|2,400", None, ";", 1.2),
        ("1,200|2,400", None, ",", 1200),
        ("1,200|2,400", None, "\t", 1200),
    ],
)
def test_the_column_decides_its_decimal_mark_then_its_neighbours_then_the_separator(x, y, separator, first):
    assert x_values(points(x, y, separator))[0] == first


def test_a_settled_decimal_mark_stays_put_while_typing():
    study = with_notations_settled(points("1,200|2,400|3,600"))
    study = study.with_table(set_cell(study.table, 2, 0, "3,5"))
    assert x_values(study)[:2] == [1200, 2400]
    assert "decimal point" in interpret(study).problem(0, "3,5")


def test_whole_numbers_settle_nothing():
    study = with_notations_settled(points("1|2|3"))
    assert x_values(study.with_table(set_cell(study.table, 2, 0, "3,5"))) == [1, 2, 3.5]


def test_mixed_units_are_refused():
    with pytest.raises(InputError, match="mixes °C and °F"):
        interpret(points("18 °C|64 °F"))


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2026-03-13", "2026-03-13"),
        ("2026/3/13 06:00", "2026-03-13 06:00"),
        ("2026-03-13T06:00:30.5Z", "2026-03-13 06:00:30.5"),
        ("2026-03-13T06:00:00-03:30", "2026-03-13 09:30"),
        ("13.03.26", "2026-03-13"),
        ("13/03/99 12:15 AM", "1999-03-13 00:15"),
        ("13-Mar-26", "2026-03-13"),
        ("Friday, March 13th, 2026", "2026-03-13"),
        ("Mar 2026", "2026-03-01"),
        ("2026-03", "2026-03-01"),
        ("6:30 pm", "1970-01-01 18:30"),
    ],
)
def test_dates_and_times(text, moment):
    days = (datetime.fromisoformat(moment) - datetime(1970, 1, 1)).total_seconds() / 86400
    assert read_dates(pl.Series([text]), day_first=True)[0] == pytest.approx(days, abs=1e-9)
    assert cell_kind(text) is CellKind.DATE


def test_an_impossible_date_is_unreadable():
    assert all(map(math.isnan, read_dates(pl.Series(["2026-02-30", "13/13/2026", "soon"]), day_first=True)))


def test_the_column_decides_the_order_of_day_and_month():
    assert write_date(x_values(points("03/04/2026|13/04/2026"))[0]) == "2026-04-03"
    assert write_date(x_values(points("03/04/2026|04/13/2026"))[0]) == "2026-03-04"
    with pytest.raises(InputError, match="day first or the month first"):
        interpret(points("03/04/2026|05/04/2026"))


def test_dates_without_separators_are_dates_only_among_their_like():
    assert write_date(x_values(points("20260131|20260201"))[1]) == "2026-02-01"
    assert x_values(points("20260131|20450000|20990000"))[0] == 20260131


@given(st.lists(st.datetimes(datetime(1000, 1, 1)), min_size=1, max_size=20), st.sampled_from(" T"))
def test_timestamps_are_read_alike_with_and_without_space_around_them(moments, between):
    moments = [moment.replace(microsecond=0) for moment in moments]
    texts = [moment.isoformat(between) for moment in moments] + ["2026-02-30 10:00:00", ""]
    plain, padded = (read_dates(pl.Series([pad + text for text in texts]), day_first=True) for pad in ("", " "))
    days = [(moment - datetime(1970, 1, 1)).total_seconds() / 86400 for moment in moments]
    assert plain.tolist() == pytest.approx([*days, math.nan, math.nan], abs=1e-9, nan_ok=True)
    assert plain[:-2].tolist() == padded[:-2].tolist()
