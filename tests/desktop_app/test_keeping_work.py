import gc
import os
import subprocess
import sys
import weakref

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from core.project import open_project
from core.study import Kind
from core.table import BLOCK_ROWS
from desktop_app.app import open_windows
from desktop_app.preferences import home
from tests.core.editing.studies import columns_of
from tests.desktop_app.driving import PATIENCE, answer_file_dialog, click, jobs_held, open_view, press, settle, type_in

KILLED_WHILE_WORKING = """
import os, time
from desktop_app.qt_start import start_qt
application = start_qt()
from desktop_app.window import Window
from tests.desktop_app.driving import type_in
window = Window()
window.show()
window.activateWindow()
application.processEvents()
type_in(window, 0, 1, "typed")
while not window.projects.recovery.slot.work.exists():
    application.processEvents()
    time.sleep(0.01)
os._exit(9)
"""


def recovery_files():
    return sorted((home() / "recovery").glob("*"))


def answer(window, caption):
    click(window.findChild(QMessageBox), caption)
    window.activateWindow()
    settle(window)


def first_cell(window, kind, name):
    return columns_of(window.workspace.document(kind).study)[name][0]


def test_a_project_holds_both_tabs(window, tmp_path):
    type_in(window, 0, 1, "007")
    press(window, "Ctrl+2")
    type_in(window, 0, 1, "95.50")
    press(window, "Ctrl+S")
    answer_file_dialog(window, tmp_path / "work")
    assert not window.isWindowModified()
    press(window, "Ctrl+N")
    press(window, "Ctrl+O")
    answer_file_dialog(window, tmp_path / "work.fourfold")
    assert first_cell(window, Kind.CLASSIFICATION, "lazy") == "007"
    assert first_cell(window, Kind.REGRESSION, "sold") == "95.50"
    assert window.current_tab.kind is Kind.REGRESSION


@pytest.mark.parametrize(("tab", "header"), [("Ctrl+1", "actual\tscore\tgroup"), ("Ctrl+2", "x\ty\tgroup")])
def test_new_frees_a_large_table_whichever_views_have_shown_it(window, tmp_path, tab, header):
    path = tmp_path / "large.tsv"
    path.write_text(header + "".join(f"\n{n % 2}\t0.{n}\t{'abc'[n % 3]}" for n in range(BLOCK_ROWS + 1)))
    press(window, tab)
    window.open(path)
    settle(window)
    for title in window.current_tab.panel.views.titles:
        open_view(window.current_tab, title)
    table = weakref.ref(window.current_tab.document.study.table)
    press(window, "Ctrl+N")
    gc.collect()
    assert table() is None
    window.open(path)
    settle(window)
    assert window.current_tab.panel.isVisible()


def test_closing_asks_only_about_unsaved_work(window):
    type_in(window, 0, 1, "1")
    press(window, "Ctrl+Q")
    answer(window, "Cancel")
    assert window.isVisible()
    press(window, "Ctrl+Z")
    press(window, "Ctrl+Q")
    assert not window.isVisible()


def test_saving_from_the_question_saves_and_then_closes(window, tmp_path):
    type_in(window, 0, 1, "1")
    press(window, "Ctrl+Q")
    answer(window, "Save")
    answer_file_dialog(window, tmp_path / "work.fourfold")
    assert (tmp_path / "work.fourfold").exists()
    assert not window.isVisible()


def test_a_failed_save_says_so_and_the_work_stays_unsaved(window, tmp_path):
    folder = tmp_path / "stick"
    folder.mkdir()
    press(window, "Ctrl+S")
    answer_file_dialog(window, folder / "work.fourfold")
    folder.rename(tmp_path / "unplugged")
    type_in(window, 0, 1, "1")
    press(window, "Ctrl+S")
    assert "could not be saved" in window.notice.text.text()
    assert window.isWindowModified()


def test_a_damaged_project_leaves_the_open_work(window, tmp_path):
    (tmp_path / "cut.fourfold").write_bytes(b"PK\x03\x04 cut short")
    window.open(tmp_path / "cut.fourfold")
    settle(window)
    assert "damaged" in window.notice.text.text()
    assert first_cell(window, Kind.CLASSIFICATION, "lazy") == "0"


def saved_project(window, path):
    press(window, "Ctrl+S")
    answer_file_dialog(window, path)
    press(window, "Ctrl+N")
    return path


def test_edits_made_while_a_project_is_opening_are_asked_about(window, tmp_path):
    path = saved_project(window, tmp_path / "work.fourfold")
    with jobs_held(window):
        window.open(path)
        QTest.keyClicks(QApplication.focusWidget(), "7")
    answer(window, "Cancel")
    assert first_cell(window, Kind.CLASSIFICATION, "actual") == "7"


def test_a_save_asked_for_during_a_long_paste_holds_the_paste(window, tmp_path):
    press(window, "Ctrl+S")
    answer_file_dialog(window, tmp_path / "work.fourfold")
    with jobs_held(window):
        window.intake.paste_as_table("actual,predicted\n1,1\n0,1\n")
        window.projects.save()
    assert open_project(tmp_path / "work.fourfold").classification.table.length == 2
    assert not window.isWindowModified()


def test_quitting_straight_after_a_save_waits_for_it_and_asks_nothing(window, tmp_path):
    press(window, "Ctrl+S")
    answer_file_dialog(window, tmp_path / "work.fourfold")
    type_in(window, 0, 1, "typed")
    with jobs_held(window):
        window.projects.save()
        window.close()
    assert not window.isVisible()
    assert columns_of(open_project(tmp_path / "work.fourfold").classification)["lazy"][0] == "typed"


def test_a_project_started_during_a_long_save_does_not_take_the_saved_ones_file(window, tmp_path):
    with jobs_held(window):
        window.workspace.save(tmp_path / "work.fourfold")
        window.projects.new()
    assert open_project(tmp_path / "work.fourfold").classification.table.length == 100
    assert window.windowTitle().startswith("Untitled")


def test_the_recovery_copy_holds_a_cell_that_is_still_being_typed(window, qtbot):
    QTest.keyClicks(QApplication.focusWidget(), "7")
    work = window.projects.recovery.slot.work
    qtbot.waitUntil(work.exists, timeout=PATIENCE)
    assert columns_of(open_project(work).classification)["returned"][0] == "7"
    press(window, "Escape")
    qtbot.waitUntil(lambda: recovery_files() == [], timeout=PATIENCE)
    assert not window.isWindowModified()


def test_recovery_files_are_private_left_alone_by_other_windows_and_gone_once_discarded(window, qtbot):
    type_in(window, 0, 1, "1")
    work = window.projects.recovery.slot.work
    qtbot.waitUntil(work.exists, timeout=PATIENCE)
    if os.name == "posix":
        assert (work.stat().st_mode & 0o077, work.parent.stat().st_mode & 0o077) == (0, 0)
    (other,) = open_windows(None)
    assert first_cell(other, Kind.CLASSIFICATION, "lazy") == "0"
    other.close()
    other.deleteLater()
    assert work.exists()
    window.close()
    answer(window, "&Don't save")
    assert recovery_files() == []


@pytest.mark.parametrize("damaged", [False, True])
def test_the_next_launch_carries_on_after_a_kill(damaged):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WORKING], timeout=300, check=False).returncode == 9
    if damaged:
        next((home() / "recovery").glob("*.fourfold")).write_bytes(b"no")
    (window,) = open_windows(None)
    settle(window)
    assert window.isActiveWindow()
    assert not window.findChildren(QDialog)
    assert ("cannot be reopened" if damaged else "has been reopened") in window.notice.text.text()
    assert first_cell(window, Kind.CLASSIFICATION, "lazy") == ("0" if damaged else "typed")
    assert window.isWindowModified() is not damaged
    window.close_without_asking()
    window.deleteLater()
    assert [path.suffix for path in recovery_files()] == [".unreadable"] * damaged


FAULT_IN_AN_EVENT = """
from desktop_app.qt_start import start_qt
start_qt()
from PySide6.QtWidgets import QWidget

class Faulty(QWidget):
    __module__ = "desktop_app.faulty"
    def showEvent(self, event):
        1 / 0

try:
    Faulty().show()
except ZeroDivisionError:
    print("survived")
"""


def test_a_fault_in_an_event_handler_is_an_exception_and_not_a_crash():
    done = subprocess.run([sys.executable, "-c", FAULT_IN_AN_EVENT], capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "survived"
