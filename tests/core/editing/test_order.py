import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.editing.order import Order
from core.editing.sorting import sorted_by_column
from core.table import BLOCK_ROWS, Table, edits
from core.table.shifts import GONE, followed
from tests.core.editing.studies import study_of


def sorted_texts(texts, descending=False):
    rows = sorted_by_column(study_of({"a": texts}), 0, np.arange(len(texts)), descending)
    return [texts[row] for row in rows]


@pytest.mark.parametrize(
    "texts",
    [
        ["-3", "2", "10", "1,200.5", "apple", "Banana", "éclair", "fig", ""],
        ["0,25", "0,9", "10,5", "1.000,5"],
        ["30/01/2024", "02/02/2024", "01/01/2025"],
    ],
)
def test_numbers_and_dates_sort_by_value_and_words_by_the_alphabet(texts):
    assert sorted_texts(texts[::-1]) == texts


def test_descending_keeps_empty_cells_last_and_ties_in_order():
    assert sorted_texts(["", "1.0", "b", "2", "1", "B"], descending=True) == ["2", "1.0", "1", "b", "B", ""]


@pytest.mark.parametrize("texts", [["b", "a", "c"], ["0.5", "0.25", "0.75"]])
def test_sorting_spans_blocks_and_keeps_ties_in_order(texts):
    words = np.random.default_rng(0).choice(texts, BLOCK_ROWS + 5_000)
    words[-1] = "A"
    rows = sorted_by_column(study_of({"a": words.tolist()}), 0, np.arange(len(words)), False)
    assert np.array_equal(rows, np.argsort(np.char.lower(words), kind="stable"))


@given(st.data())
def test_rows_are_followed_between_any_two_versions(data):
    versions = [Table.of(["name"], [list("abcdef")])]
    for step in range(data.draw(st.integers(1, 8))):
        table = data.draw(st.sampled_from(versions))
        if data.draw(st.booleans()):
            at = data.draw(st.integers(0, table.length))
            table = edits.insert_rows(table, at, 2)
            table = edits.set_cell(edits.set_cell(table, at, 0, f"{step}a"), at + 1, 0, f"{step}b")
        else:
            table = edits.delete_rows(table, np.array(data.draw(st.lists(st.integers(0, 7), max_size=4)), np.int64))
        versions.append(table)
    for before in versions:
        for after in versions:
            names = after.texts(0).to_list()
            expected = [names.index(name) if name in names else GONE for name in before.texts(0)]
            assert followed(np.arange(before.length), before, after).tolist() == expected


def test_undoing_a_deletion_puts_back_only_the_rows_that_were_shown():
    table = Table.of(["name"], [list("abcdef")])
    order = Order(table, np.array([5, 1, 3])).following(edits.delete_rows(table, np.array([0, 1])))
    assert order.table.texts(0, order.shown).to_list() == ["f", "d"]
    assert order.following(table).shown.tolist() == [5, 1, 3]
