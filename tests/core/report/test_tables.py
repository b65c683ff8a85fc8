import locale

import polars as pl
import pytest

from core.formula_guard import guarded
from core.metric import Value
from core.report.tables import as_cells, as_markdown, shortened
from core.result import ResultTable, Worded

TABLE = ResultTable(
    "T", ("Class", "F1", "p"), [("=1+1", Value(2 / 3, 0.5, 0.75), Worded(1e-5, "p < 0.001")), ("a|<b>\tc", None, -3)]
)


@pytest.mark.parametrize("text", ["=1+1", "@x", "+a", "-1+1", " =A1", "'=x"])
def test_what_a_spreadsheet_would_run_gets_an_apostrophe(text):
    assert guarded(pl.Series([text])).item() == f"'{text}"


@pytest.mark.parametrize("text", ["-3.5", "+2%", "-1e-4", "-", "<=50K", "R&D", "'tis"])
def test_numbers_and_other_labels_are_left_alone(text):
    assert guarded(pl.Series([text])).item() == text


def test_cells_hold_numbers_at_full_precision():
    assert as_cells(TABLE) == f"Class\tF1\tp\n'=1+1\t{2 / 3}\t1e-05\na|<b> c\t\t-3\n"


def test_cells_use_the_systems_decimal_mark(monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    assert as_cells(ResultTable("T", ("v1.2",), [(0.5,)])) == "v1.2\n0,5\n"


def test_markdown_escapes_labels_and_keeps_intervals():
    assert as_markdown(TABLE).splitlines()[1:] == [
        "| --- | ---: | ---: |",
        "| =1+1 | 0.67 (0.50 to 0.75) | p \\< 0.001 |",
        "| a\\|\\<b\\> c | – | -3 |",
    ]


def test_a_long_table_keeps_its_largest_rows_in_order_or_else_its_first():
    rows = [("a", 1), ("b", 9), ("c", 2), ("d", 30)]
    assert shortened(ResultTable("T", ("Group", "Rows"), rows), 2).rows == [("b", 9), ("d", 30)]
    first = shortened(ResultTable("T", ("Fold", "MAE"), rows, "A note."), 2)
    assert first.rows == rows[:2]
    assert first.note.startswith("A note. These are the first 2 of 4")
