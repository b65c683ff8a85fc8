import pytest
import xlsxwriter
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.evaluation import evaluate, settings_type
from core.reading import read_study
from core.report.tables import as_cells
from core.study import Kind
from desktop_app.preferences import recent_files
from tests.core.editing.studies import columns_of
from tests.desktop_app.driving import (
    PATIENCE,
    answer_file_dialog,
    choose,
    click,
    jobs_held,
    named,
    paste,
    press,
    settle,
    type_in,
)

LABELS = "actual\tpredicted\nspam\tspam\nspam\tham\nham\tham\nham\tham\n"
POINTS = "temp\tsold\n8\t96\n11\t90\n13\t84\n"


def shown(window):
    return columns_of(window.current_tab.document.study)


def test_a_table_replaces_an_untouched_example_in_one_step(window):
    before = shown(window)
    paste(window, LABELS)
    assert list(shown(window)) == ["actual", "predicted"]
    assert window.current_tab.document.result.models[0].metrics["accuracy"].value == 0.75
    press(window, "Ctrl+Z")
    assert shown(window) == before


def test_a_table_is_pasted_into_work_unless_a_new_one_is_asked_for(window):
    type_in(window, 0, 0, "1")
    paste(window, "1\t1\n1\t1\n")
    assert len(shown(window)["returned"]) == 100
    paste(window, LABELS, "Ctrl+Shift+V")
    assert len(shown(window)["actual"]) == 4


def test_one_column_at_a_time_over_the_example(window):
    paste(window, "truth\nyes\nyes\nno\n")
    press(window, "Right")
    paste(window, "guess\nyes\nno\nno\n")
    assert shown(window) == {"truth": ["yes", "yes", "no"], "guess": ["yes", "no", "no"]}
    assert window.current_tab.document.result.models[0].metrics["recall"].value == 0.5


def test_a_bad_paste_is_explained_and_changes_nothing(window):
    before = shown(window)
    paste(window, "actual = [1, 0, 1, 0]\npredicted = [1, 0, 1]\n")
    assert "length" in window.notice.text.text()
    assert shown(window) == before


def test_points_among_labels_get_an_offer_to_move(window):
    before = shown(window)
    paste(window, POINTS)
    click(window, "Move to Regression")
    assert window.current_tab.kind is Kind.REGRESSION
    assert shown(window)["temp"] == ["8", "11", "13"]
    assert columns_of(window.tab(Kind.CLASSIFICATION).document.study) == before


def test_an_opened_file_goes_to_its_tab_and_is_remembered(window, tmp_path):
    path = tmp_path / "Days.TSV"
    path.write_text(POINTS)
    press(window, "Ctrl+O")
    answer_file_dialog(window, path)
    assert window.current_tab.kind is Kind.REGRESSION
    assert "Days.TSV" in window.windowTitle()
    assert recent_files() == [path]


def test_a_dropped_file_opens(window, tmp_path):
    path = tmp_path / "mail.csv"
    path.write_text(LABELS)
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.DropAction.CopyAction, offered, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(500, 300), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(500, 300), *how))
    settle(window)
    assert shown(window)["actual"] == ["spam", "spam", "ham", "ham"]


def test_another_sheet_can_be_chosen(window, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "runs.xlsx") as book:
        for name, guess in (("March", "1"), ("April", "0")):
            sheet = book.add_worksheet(name)
            for at, cells in enumerate([("actual", "predicted"), ("1", guess), ("0", "0")]):
                sheet.write_row(at, 0, cells)
    window.open(tmp_path / "runs.xlsx")
    settle(window)
    click(window, "Choose a sheet")
    choose(named(window, "Sheet"), "April")
    assert shown(window)["predicted"] == ["0", "0"]


def test_decisions_about_a_paste_can_be_changed(window):
    paste(window, "actual\tpredicted\nSpam\tspam\nspam\tspam\nham\tham\n")
    click(window, "How this was read")
    choose(named(window, "Different spellings"), "Kept apart")
    assert window.current_tab.document.result.to_json()["classes"] == ["ham", "Spam", "spam"]
    choose(named(window, "Header"), "No header")
    assert shown(window)["column 1"][0] == "actual"
    click(window, "Done")
    assert window.current_tab.form is None


def test_the_decimal_mark_can_be_changed(window):
    press(window, "Ctrl+2")
    paste(window, "x\ty\n1\t1,000\n2\t2,000\n3\t3,000\n")
    assert window.current_tab.document.result.to_json()["line"]["slope"] == pytest.approx(1000)
    press(window, "Ctrl+I")
    choose(named(window, "Numbers in y"), "Decimal comma: 1.234,5")
    assert window.current_tab.document.result.to_json()["line"]["slope"] == pytest.approx(1)


def test_ambiguous_dates_are_asked_about_in_place(window):
    press(window, "Ctrl+2")
    paste(window, "date\tsales\n03/04/2026\t1\n05/04/2026\t2\n07/04/2026\t3\n")
    click(window, "The day is first")
    assert window.current_tab.document.result.to_json()["line"]["slope"] == pytest.approx(0.5)


def test_cells_copied_within_an_example_are_pasted_in_place(window):
    press(window, "Ctrl+2")
    for keys in ("Shift+Right", "Shift+Down", "Ctrl+C", "Ctrl+Home", "Down", "Down", "Ctrl+V"):
        press(window, keys)
    assert shown(window)["temp"][:5] == ["8", "11", "8", "11", "18"]


def test_four_counts_take_the_place_of_the_table_unless_cancelled(window):
    window.start_from_counts()
    settle(window)
    click(window, "Cancel")
    assert window.current_tab.panel.isVisible()
    window.start_from_counts()
    settle(window)
    QTest.keyClicks(QApplication.focusWidget(), "7")
    click(window, "Show the result")
    assert window.current_tab.panel.isVisible()
    assert shown(window)["count"] == ["7", "0", "0", "0"]


@pytest.mark.parametrize("keys", ["Ctrl+V", "Ctrl+Shift+V"])
@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("Ctrl+1", "actual,predicted\n1,1.0\n1,0.0\n0,1.0\n0,0.0\n0,0.0\n"),
        ("Ctrl+1", "Results for May\r\n\r\nactual;score\r\nyes;0,9\r\nno;0,2\r\nyes;0,4\r\nno;0,6\r\n"),
        ("Ctrl+1", "y_true = [1, 0, 1, 1]\ny_pred = [1, 0, 0, 1]"),
        ("Ctrl+1", "| actual | predicted |\n|---|---|\n| cat | cat |\n| dog | cat |\n| NA | dog |\n"),
        ("Ctrl+2", "x\ty\n1\t1,200.5\n2\t1,900\n3\t3,100\n4\t3,950\n5\t5,020\n"),
    ],
)
def test_a_paste_gives_what_the_same_file_gives(window, tmp_path, page, text, keys):
    press(window, page)
    paste(window, text, keys)
    press(window, "Ctrl+Shift+C")
    (tmp_path / "data.txt").write_bytes(text.encode())
    from_file = evaluate(read_study(tmp_path / "data.txt", settings_type(window.current_tab.kind)()))
    assert QApplication.clipboard().text() == as_cells(from_file.metrics_table())


def test_a_header_alone_is_a_table_and_not_a_label(window):
    paste(window, "actual,predicted\n")
    assert shown(window) == {"actual": [], "predicted": []}


def test_columns_that_were_not_neighbours_are_pasted_side_by_side(window):
    paste(window, LABELS)
    paste(window, "actual\t\t\tforest\ncat\t\t\tcat\ndog\t\t\tcat\n")
    assert shown(window) == {"actual": ["cat", "dog"], "forest": ["cat", "cat"]}


def test_the_paste_button_fills_the_column_that_is_missing_and_a_replaced_column_is_pointed_out(window):
    paste(window, "actual\nyes\nyes\nno\n")
    QApplication.clipboard().setText("model A\nyes\nno\nno\n")
    click(window.current_tab.problem_page, "Paste")
    assert shown(window) == {"actual": ["yes", "yes", "no"], "model A": ["yes", "no", "no"]}
    assert not window.notice.isVisible()
    paste(window, "model B\nno\nno\nno\n")
    assert window.notice.text.text().startswith("model B has replaced model A.")


def test_each_tab_can_read_its_paste_again(window):
    paste(window, LABELS)
    press(window, "Ctrl+2")
    paste(window, POINTS)
    press(window, "Ctrl+1")
    press(window, "Ctrl+I")
    assert named(window, "Header").isEnabled()
    press(window, "Escape")
    assert window.current_tab.panel.isVisible()


@pytest.mark.parametrize("header", ["x,y,group", "height,weight,sex"])
def test_points_with_two_groups_stay_on_the_regression_tab(window, tmp_path, header):
    rows = "".join(f"{at},{2.5 * at + at % 3},{'NS'[at % 2]}\n" for at in range(12))
    (tmp_path / "points.csv").write_text(f"{header}\n{rows}")
    press(window, "Ctrl+2")
    window.open(tmp_path / "points.csv")
    settle(window)
    assert list(shown(window)) == header.split(",")
    assert window.current_tab.kind is Kind.REGRESSION
    assert not window.notice.isVisible()


def test_a_long_read_leaves_the_user_on_the_tab_they_went_to_and_tells_of_edits_under_it(window):
    with jobs_held(window):
        QApplication.clipboard().setText(LABELS)
        window.paste()
        QTest.keyClicks(QApplication.focusWidget(), "7")
        window.show_page(1)
    assert window.current_tab.kind is Kind.REGRESSION
    press(window, "Ctrl+1")
    assert "Undo brings it back" in window.notice.text.text()
    press(window, "Ctrl+Z")
    assert shown(window)["returned"][0] == "7"


def test_a_cancelled_read_changes_nothing(window, qtbot):
    before = shown(window)
    with jobs_held(window):
        QApplication.clipboard().setText(LABELS)
        window.paste()
        qtbot.waitUntil(window.status.cancel.isVisible, timeout=PATIENCE)
        QTest.mouseClick(window.status.cancel, Qt.MouseButton.LeftButton)
    assert shown(window) == before
    assert not window.status.cancel.isVisible()
