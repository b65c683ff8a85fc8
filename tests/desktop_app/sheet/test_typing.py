import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QApplication

from core.evaluation import blank_study
from core.study import Kind
from core.table import edits
from desktop_app.sheet.painting import name_box
from tests.core.editing.studies import columns_of, points, roles_of, rows_of, study_of
from tests.desktop_app.driving import LEFT, click, settle
from tests.desktop_app.sheet.hands import click_cell, from_chip, from_menu, keys, outcomes, select, shown

MAIL = {"actual": "spam ham ham spam ham", "predicted": "spam ham spam ham ham"}


@pytest.fixture
def tab(open_tab):
    opened = open_tab(study_of(MAIL))
    click_cell(opened, 0, 0)
    return opened


def test_a_table_is_typed_row_by_row_without_a_reset(open_tab):
    tab = open_tab(blank_study(Kind.CLASSIFICATION))
    resets = QSignalSpy(tab.sheet.model.modelReset)
    tab.sheet.setFocus()
    keys(tab, "1", "<Tab>", "1", "<Return>", "0", "<Tab>", "1", "<Tab>", "007", "<Right>", "0", "<Down>")
    assert rows_of(tab.document.study) == [["1", "1"], ["0", "1"], ["007", "0"]]
    assert (tab.sheet.view.cursor_at, tab.document.undo_stack.count(), resets.count()) == ((3, 1), 6, 0)


def test_f2_edits_in_place_and_escape_changes_nothing(tab):
    keys(tab, "<F2>", "<Left>", "x", "<Return>", "junk", "<Esc>", "<F2>", "<Return>")
    assert columns_of(tab.document.study)["actual"][:2] == ["spaxm", "ham"]
    assert tab.document.undo_stack.count() == 1


def test_a_completion_is_taken_only_by_right(tab):
    keys(tab, "h")
    assert tab.sheet.view.editor.offer == "ham"
    keys(tab, "<Return>", "S", "<Right>", "<Return>")
    assert columns_of(tab.document.study)["actual"][:2] == ["h", "spam"]


def test_an_input_method_starts_an_edit(tab):
    event = QInputMethodEvent()
    event.setCommitString("猫")
    QApplication.sendEvent(tab.sheet.view, event)
    keys(tab, "<Return>")
    assert shown(tab)[0][0] == "猫"


def test_an_open_edit_follows_its_row_and_is_kept(tab):
    click_cell(tab, 3, 1)
    keys(tab, "eggs")
    tab.document.edit("Delete", lambda study: study.with_table(edits.delete_rows(study.table, np.array([0]))))
    tab.sheet.commit_editor()
    assert columns_of(tab.document.study)["predicted"] == ["ham", "spam", "eggs", "ham"]


def test_a_click_elsewhere_keeps_what_was_typed(tab):
    keys(tab, "eggs")
    click_cell(tab, 2, 1)
    assert (shown(tab)[0][0], tab.sheet.view.cursor_at) == ("eggs", (2, 1))


def test_undo_brings_the_cursor_to_the_cell(tab):
    keys(tab, "<Down>", "eggs", "<Return>", "<Ctrl+End>")
    assert tab.sheet.view.cursor_at == (4, 1)
    tab.document.undo_stack.undo()
    assert tab.sheet.view.cursor_at == (1, 0)


def test_cut_paste_clear_and_fill_down(tab):
    keys(tab, "<Shift+Down>", "<Shift+Right>", "<Ctrl+X>")
    assert QApplication.clipboard().text() == "spam\tspam\nham\tham\n"
    keys(tab, "<Ctrl+Down>", "<Down>")
    tab.sheet.paste(QApplication.clipboard().text())
    assert shown(tab) == [["", ""]] * 2 + [["ham", "spam"], ["spam", "ham"], ["ham", "ham"], ["spam"] * 2, ["ham"] * 2]
    select(tab, (2, 1), (7, 1))
    keys(tab, "<Ctrl+D>")
    assert columns_of(tab.document.study)["predicted"] == ["", ""] + ["spam"] * 5
    keys(tab, "<Ctrl+A>", "<Del>")
    assert (shown(tab), tab.document.undo_stack.count()) == ([["", ""]] * 7, 4)


def test_one_pasted_cell_fills_the_selection(tab):
    select(tab, (1, 0), (2, 1))
    tab.sheet.paste("=1+1\n")
    assert shown(tab)[:4] == [["spam", "spam"], ["=1+1"] * 2, ["=1+1"] * 2, ["spam", "ham"]]


def test_a_large_paste_is_one_step_and_comes_before_later_typing(tab):
    click_cell(tab, 5, 0)
    tab.sheet.paste("ham\tspam\n" * 200_000)
    keys(tab, "spam", "<Return>")
    assert tab.document.result.rows.used == 200_005
    assert (tab.sheet.model.text(5, 0), tab.sheet.model.text(6, 0)) == ("spam", "ham")
    assert tab.document.undo_stack.count() == 2


def test_a_table_pasted_into_an_empty_one_is_passed_on(open_tab):
    tab = open_tab(blank_study(Kind.REGRESSION))
    passed = QSignalSpy(tab.sheet.table_pasted)
    tab.sheet.paste("temp\tsold\n8\t96\n")
    assert (passed.at(0), tab.document.study.table.length) == (["temp\tsold\n8\t96\n"], 0)


def test_roles_change_by_mouse_and_by_keyboard(tab):
    from_chip(tab, 1, "Actual")
    assert roles_of(tab.document.study) == {"actual": "prediction", "predicted": "actual"}
    keys(tab, "<Shift+Backtab>", "<Right>")
    assert tab.sheet.view.header.hasFocus()
    keys(tab, "<Space>")
    from_menu(tab, "Not used")
    assert roles_of(tab.document.study) == {"actual": "prediction"}
    assert tab.sheet.view.header.is_pointed_at
    keys(tab, "<Down>", "<Alt+Down>")
    from_menu(tab, "Actual")
    assert not tab.sheet.view.header.is_pointed_at


def test_the_keyboard_can_leave_the_table(tab):
    keys(tab, "<Ctrl+Tab>")
    assert QApplication.focusWidget() is tab.sheet.add


def test_columns_are_added_renamed_and_deleted(tab):
    click(tab, "+ Model")
    keys(tab, "ham", "<Return>")
    header = tab.sheet.view.header
    QTest.mouseDClick(header.viewport(), LEFT, pos=name_box(header.box(2)).center())
    keys(tab, "<b>R&D", "<Return>")
    assert roles_of(tab.document.study)["<b>R&D"] == "prediction"
    from_chip(tab, 2, "Rename")
    keys(tab, "actual", "<Return>")
    assert tab.notice.isVisible()
    from_chip(tab, 0, "Insert column to the right")
    from_chip(tab, 2, "Delete column")
    assert list(columns_of(tab.document.study)) == ["actual", "column 2", "<b>R&D"]


def test_the_last_columns_cannot_be_deleted(tab):
    keys(tab, "<Ctrl+A>")
    tab.sheet.delete_columns()
    assert (columns_of(tab.document.study).keys(), tab.notice.isVisible()) == (MAIL.keys(), True)


def test_outcomes_follow_an_edit_and_hide_with_the_answer(tab):
    assert outcomes(tab) == [f"outcome {each}" for each in ("TP", "TN", "FP", "FN", "TN")]
    keys(tab, "<Right>", "ham", "<Return>")
    assert outcomes(tab)[0] == "outcome FN"
    tab.links.conceal(True)
    assert (outcomes(tab), tab.sheet.details.width()) == ([""] * 5, 0)


def test_an_unreadable_cell_says_why_as_plain_text(open_tab):
    tab = open_tab(points({"x": "1 2 <b>3 4 5", "y": "2 4 6 8 11"}))
    tips = [tab.sheet.model.index(2, column).data(Qt.ItemDataRole.ToolTipRole) for column in (0, 1)]
    assert tips == ["<qt>This row is left out: x is “&lt;b&gt;3”, which is not a number.</qt>", ""]
    finding = next(each for each in tab.document.result.findings if each.concern.code == "rows-left-out")
    tab.links.show_rows("Left out", finding.rows)
    settle(tab)
    assert tab.sheet.details.shows_reasons
    assert outcomes(tab) == ["Left out: x is “<b>3”, which is not a number."]


@pytest.mark.parametrize("down", [0, 13, 26])
def test_a_click_anywhere_on_a_rows_number_selects_it(tab, down):
    view = tab.sheet.view
    QTest.mouseClick(view.verticalHeader().viewport(), LEFT, pos=QPoint(5, view.rowViewportPosition(2) + down))
    keys(tab, "<Ctrl+C>")
    assert QApplication.clipboard().text() == "ham\tspam\n"
    assert tab.sheet.has_copied("ham\tspam\n")


def test_a_column_chosen_by_its_name_is_replaced_whole(tab):
    header = tab.sheet.view.header
    QTest.mouseClick(header.viewport(), LEFT, pos=name_box(header.box(1)).center())
    told = QSignalSpy(tab.sheet.told)
    tab.sheet.paste("ham\nham\n")
    assert columns_of(tab.document.study)["predicted"] == ["ham", "ham", "", "", ""]
    assert told.at(0)[0].startswith("predicted has 2 rows, but actual has 5.")
