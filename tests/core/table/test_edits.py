import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.table import BLOCK_ROWS, Cells, Table, edits

TEXTS = st.sampled_from(["", "a", "b", "007", "a label longer than twelve bytes"])


def rows_of(table):
    return [list(row) for row in zip(*(table.texts(column) for column in table.names), strict=True)]


def three_small_blocks():
    coded = Cells(pl.Series(["a", "b"]), np.array([0, 1, 1], np.uint8))
    return Table.of_parts(["left", "right"], [[coded, Cells.of([f"{at}.1", f"{at}.2", ""])] for at in range(3)])


@given(st.data())
def test_edits_agree_with_a_list_of_lists_and_leave_older_tables_alone(data):
    table = three_small_blocks()
    expected = rows_of(table)
    history = []
    for _ in range(data.draw(st.integers(1, 10))):
        history.append((table, [list(row) for row in expected]))
        rows = data.draw(st.lists(st.integers(0, len(expected) + 1), unique=True, max_size=5))
        match data.draw(st.sampled_from(["write", "insert", "delete"])):
            case "write":
                column, texts = data.draw(st.integers(0, 1)), [data.draw(TEXTS) for _ in rows]
                table = edits.set_cells(table, np.array(rows, np.int64), column, pl.Series(texts, dtype=pl.String))
                expected += [["", ""] for _ in range(len(expected), max(rows, default=-1) + 1)]
                for row, text in zip(rows, texts, strict=True):
                    expected[row][column] = text
            case "insert":
                at = data.draw(st.integers(0, len(expected)))
                table = edits.insert_rows(table, at, 2)
                expected[at:at] = [["", ""], ["", ""]]
            case "delete":
                table = edits.delete_rows(table, np.array(rows, np.int64))
                expected = [row for index, row in enumerate(expected) if index not in rows]
    for version, rows in [*history, (table, expected)]:
        assert rows_of(version) == rows
        assert [[version.text(row, 0), version.text(row, 1)] for row in range(version.length)] == rows


def test_an_edit_summarises_only_its_own_block_again():
    summarised = []

    def count_a(block, columns):
        summarised.append(block)
        return (block.cells[columns[0]].texts() == "a").sum()

    table = Table.of(["label", "other"], [["a"] * (2 * BLOCK_ROWS + 5)] * 2)
    assert table.summaries(count_a, (0,)) == [BLOCK_ROWS, BLOCK_ROWS, 5]
    edited = edits.set_cell(edits.set_cell(table, BLOCK_ROWS, 0, "b"), 0, 1, "b")
    assert edited.summaries(count_a, (0,)) == [BLOCK_ROWS, BLOCK_ROWS - 1, 5]
    assert summarised[3:] == [edited.blocks[1]]
    assert table.summaries(count_a, (0,)) == [BLOCK_ROWS, BLOCK_ROWS, 5]


def test_many_rows_inserted_inside_a_block_split_it():
    table = edits.insert_rows(three_small_blocks(), 4, 2 * BLOCK_ROWS)
    assert max(block.length for block in table.blocks) == BLOCK_ROWS
    assert table.texts(1, np.array([4 + 2 * BLOCK_ROWS, 3, 4])).to_list() == ["1.2", "1.1", ""]


def test_typing_more_labels_than_a_byte_can_code_keeps_them_all():
    table = Table.of(["label"], [[str(row % 250) for row in range(5000)]])
    for row in range(300):
        table = edits.set_cell(table, row, 0, f"typed {row}")
        assert table.blocks[0].cells[0].texts()[row] == f"typed {row}"
    assert table.texts(0).to_list() == [f"typed {row}" if row < 300 else str(row % 250) for row in range(5000)]


def test_columns_keep_distinct_names():
    table, column = edits.insert_column(three_small_blocks(), 1, "left")
    assert list(table.names.values()) == ["left", "left 2", "right"]
    with pytest.raises(InputError, match="already called right"):
        edits.rename_column(table, column, "right")
