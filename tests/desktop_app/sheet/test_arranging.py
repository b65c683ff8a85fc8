import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.regression.edits import delete_points
from core.study import Role
from tests.core.editing.studies import columns_of, points, rows_of, study_of
from tests.desktop_app.driving import LEFT, PATIENCE, click, settle
from tests.desktop_app.sheet.hands import click_cell, from_chip, from_menu, keys, outcomes, select, shown

MAIL = {"actual": "spam ham ham spam ham", "predicted": "spam ham spam ham ham", "size": "10 9 100 2 30"}


@pytest.fixture
def tab(open_tab):
    return open_tab(study_of(MAIL))


def sizes(tab):
    return " ".join(row[2] or "_" for row in shown(tab))


def test_sorting_changes_only_the_view_and_an_edit_reaches_its_row(tab):
    from_chip(tab, 2, "Sort descending")
    assert (sizes(tab), tab.sheet.caption.text()) == ("100 30 10 9 2", "Sorted by size")
    assert tab.document.undo_stack.count() == 0
    click_cell(tab, 0, 2)
    keys(tab, "1", "<Return>")
    assert columns_of(tab.document.study)["size"] == ["10", "9", "1", "2", "30"]
    assert tab.sheet.shown_rows().tolist() == [2, 4, 0, 1, 3]
    click(tab, "Original order")
    assert (sizes(tab), tab.sheet.shown_rows()) == ("10 9 1 2 30", None)


def test_errors_only_keeps_a_mended_row_and_combines_with_a_sort(tab):
    click(tab, "Errors only")
    assert (outcomes(tab), tab.sheet.caption.text()) == (["outcome FP", "outcome FN"], "Errors only: 2 of 5 rows")
    from_chip(tab, 2, "Sort ascending")
    click_cell(tab, 0, 1)
    keys(tab, "spam", "<Return>")
    assert (sizes(tab), outcomes(tab)) == ("2 100", ["outcome TP", "outcome FP"])
    click(tab, "Show all")
    assert (sizes(tab), tab.sheet.errors_only.isChecked()) == ("10 9 100 2 30", False)


def test_errors_only_follows_the_chosen_model(open_tab, qtbot):
    columns = {"actual": "1 0 0", "a": "1 0 1", "b": "0 0 0"}
    tab = open_tab(study_of(columns, (Role.ACTUAL, Role.PREDICTION, Role.PREDICTION)))
    tab.links.choose_model(0)
    click(tab, "Errors only")
    assert tab.sheet.shown_rows().tolist() == [2]
    tab.links.choose_model(1)
    qtbot.waitUntil(lambda: tab.sheet.shown_rows().tolist() == [0], timeout=PATIENCE)


def test_another_table_or_a_hidden_answer_ends_the_filter(tab):
    click(tab, "Errors only")
    tab.links.conceal(True)
    assert tab.sheet.shown_rows() is None
    from_chip(tab, 2, "Sort ascending")
    tab.document.edit("Paste", lambda _: study_of({"a": "1 0", "b": "1 1"}))
    assert (shown(tab), tab.sheet.bar.isVisible()) == ([["1", "1"], ["0", "1"]], False)


def test_a_detail_is_sorted_and_copied_from_its_header(open_tab):
    tab = open_tab(study_of({"actual": "5 5 x 5", "model": "4 9 1 2"}, kind=points({}).kind))
    for caption in ("Sort descending", "Copy column"):
        QTest.mouseClick(tab.sheet.details, LEFT, pos=QPoint(30, 40))
        from_menu(tab, caption)
    assert [row[1] for row in shown(tab)] == ["2", "4", "9", "1"]
    assert QApplication.clipboard().text() == "error\n3.0\n1.0\n-4.0\n\n"


def test_the_selection_is_linked_both_ways_by_table_row(tab):
    from_chip(tab, 2, "Sort ascending")
    select(tab, (0, 0), (1, 1))
    assert tab.links.selection.tolist() == [3, 1]
    tab.links.select(np.array([2, 0]), None)
    assert [list(area.places) for area in tab.sheet.view.areas()] == [[2], [4]]
    tab.sheet.delete_rows()
    assert sizes(tab) == "2 9 30"


def test_details_stay_in_sight_beside_a_thousand_columns(open_tab):
    tab = open_tab(study_of({**MAIL, **{f"c{at}": "1 2 3 4 5" for at in range(1_000)}}))
    click_cell(tab, 0, 0)
    keys(tab, "<End>", "9", "<Return>")
    assert tab.sheet.view.columns_in_sight()[-1] == 1_002
    assert tab.sheet.details.visibleRegion().boundingRect() == tab.sheet.details.rect()
    assert columns_of(tab.document.study)["c999"][0] == "9"


class Lists:
    """The plain model: `rows` in the table's order, and `view` holding some of the same lists in its own."""

    def __init__(self, rows, view):
        self.rows, self.view = rows, [rows[row] for row in view]

    def state(self):
        return [list(row) for row in self.rows], [self.row_of(row) for row in self.view]

    def row_of(self, cells):
        return next((at for at, row in enumerate(self.rows) if row is cells), len(self.rows))

    def write(self, place, column, text):
        if place == len(self.view):
            self.insert(place)
        self.view[place][column] = text

    def insert(self, place):
        cells = [""] * 3
        self.rows.insert(self.row_of(self.view[place] if place < len(self.view) else None), cells)
        self.view.insert(place, cells)

    def delete(self, places):
        for place in reversed(places):
            del self.rows[self.row_of(self.view.pop(place))]


def edit_both(tab, lists, rng, word):
    top, column = rng.randint(0, len(lists.view)), rng.randint(0, 2)
    places = range(top, min(top + rng.randint(1, 3), len(lists.view)))
    select(tab, (top, column), (max(top, places.stop - 1), column))
    match rng.choice(["type", "paste", "clear", "fill", "insert", "delete"]):
        case "type":
            click_cell(tab, top, column)
            keys(tab, word, "<Return>")
            lists.write(top, column, word)
        case "paste" if top:
            tab.sheet.paste(f"{word}\n{word}b\n")
            lists.write(top, column, word)
            lists.write(top + 1, column, word + "b")
        case "clear":
            keys(tab, "<Del>")
            for place in places:
                lists.write(place, column, "")
        case "fill" if len(places) > 1:
            keys(tab, "<Ctrl+D>")
            for place in places:
                lists.write(place, column, lists.view[top][column])
        case "insert":
            tab.sheet.insert_rows()
            for _ in places or [top]:
                lists.insert(top)
        case "delete":
            tab.sheet.delete_rows()
            lists.delete(places)


@pytest.mark.parametrize("view", [None, [3, 1, 0, 4, 2], [4, 0, 2]])
@pytest.mark.parametrize("seed", range(2))
def test_random_edits_with_undo_and_redo_agree_with_a_list_of_lists(tab, seed, view):
    rng, stack = random.Random(seed), tab.document.undo_stack
    if view:
        tab.links.show_rows("Some", lambda: np.array(view))
        settle(tab)
    history = [Lists(rows_of(tab.document.study), view or range(5)).state()]
    for step in range(30):
        if rng.random() < 0.3:
            for _ in range(rng.randint(1, 3)):
                rng.choice([stack.undo, stack.undo, stack.redo])()
            rows, order = history[stack.index()]
        else:
            rows, order = history[index := stack.index()]
            lists = Lists([list(row) for row in rows], order)
            edit_both(tab, lists, rng, f"w{step}")
            rows, order = lists.state()
            assert stack.index() - index == ((rows, order) != history[index])
            if stack.index() > index:
                history[index + 1 :] = [(rows, order)]
        assert rows_of(tab.document.study) == rows
        assert shown(tab) == [rows[row] for row in order]


def test_a_sorted_view_follows_rows_that_the_plot_deletes(open_tab):
    tab = open_tab(points({"x": "1 2 3 4 5 6", "y": "9 2 7 4 8 1"}))
    from_chip(tab, 1, "Sort ascending")
    tab.document.edit("Delete points", lambda study: delete_points(study, np.array([0, 3])))
    assert [row[1] for row in shown(tab)] == ["1", "2", "7", "8"]
    tab.document.undo_stack.undo()
    assert [row[1] for row in shown(tab)] == ["1", "2", "4", "7", "8", "9"]


def test_a_filter_can_find_no_rows(tab):
    tab.links.show_rows("None", lambda: np.empty(0, np.int64))
    click_cell(tab, 0, 0)
    keys(tab, "<Ctrl+A>", "<Ctrl+X>", "<Del>", "<Ctrl+D>", "<Ctrl+End>")
    tab.sheet.delete_rows()
    from_chip(tab, 0, "Sort ascending")
    assert (shown(tab), tab.document.undo_stack.count()) == ([], 0)
