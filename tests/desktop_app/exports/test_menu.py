import base64
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog
from sklearn.metrics import classification_report

from core.evaluation import assess
from core.examples import examples
from core.study import Kind
from desktop_app.charts.chart import Chart
from desktop_app.theme import DARK, theme
from desktop_app.window import Window
from tests.core.report.judging import awkward_csv
from tests.desktop_app.driving import (
    answer_file_dialog,
    click,
    from_open_menu,
    jobs_held,
    paste,
    press,
    settle,
    type_in,
)
from tests.desktop_app.exports.pdf_text import pages_of, squeezed
from tests.systems import posix_only

LABELS = "id,actual,predicted\nrow-a,1,1\nrow-b,0,1\nrow-c,0,0\nrow-d,1,0\nrow-e,0,0\n"


def export(window, *captions, to=None):
    window.menus.export.popup(window.mapToGlobal(QPoint(100, 100)))
    from_open_menu(window, *captions)
    settle(window)
    if to is not None:
        answer_file_dialog(window, to)
    return window.notice.text.text()


def open_data(window, path, data):
    path.write_bytes(data)
    window.open(path)
    settle(window)
    return path


def pictures_in(page):
    return [QImage.fromData(base64.b64decode(each)) for each in re.findall(r'base64,([^"]+)', page.read_text("utf-8"))]


def test_each_kind_of_report_is_saved_and_only_one_that_is_asked_to_holds_rows(window, tmp_path, qtlog):
    open_data(window, tmp_path / "in.csv", LABELS.encode())
    assert export(window, "Report as PDF…", to=tmp_path / "r") == f"Saved r.pdf in {tmp_path}."
    pages = pages_of((tmp_path / "r.pdf").read_bytes())
    assert squeezed(window.current_tab.document.result.verdict.text) in pages[0]
    assert "row-a" not in "".join(pages)
    assert "rows of your data" in export(window, "Reports with the rows", "Report as a web page…", to=tmp_path / "v1.2")
    assert "row-a" in (tmp_path / "v1.2.html").read_text("utf-8")
    export(window, "Results as an Excel workbook…", to=tmp_path / "r")
    with zipfile.ZipFile(tmp_path / "r.xlsx") as workbook:
        assert b"Recall" in workbook.read("xl/sharedStrings.xml")
        assert b"row-a" not in workbook.read("xl/sharedStrings.xml")
    assert not [record.message for record in qtlog.records if "Timer" in record.message]


@pytest.mark.parametrize("example", [each for kind in Kind for each in examples(kind)], ids=lambda each: each.key)
def test_every_example_has_a_report_with_charts_that_are_not_blank(window, tmp_path, example):
    window.workspace.load_example(example)
    settle(window)
    export(window, "Report as a web page…", to=tmp_path / "r.html")
    pictures = pictures_in(tmp_path / "r.html")
    assert pictures
    assert all(len(set(bytes(picture.constBits()))) > 50 for picture in pictures)
    # The menu lists the tables of whichever result is in sight, firm or not.
    assert all(result.tables() for result in assess(example.study()))


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+2"])
def test_a_reports_charts_are_the_same_whatever_the_screens_colours_and_text_size(window, tmp_path, keys):
    press(window, keys)
    export(window, "Report as a web page…", to=tmp_path / "light.html")
    theme.apply(DARK, 1.5)
    export(window, "Report as a web page…", to=tmp_path / "dark.html")
    for dark, light in zip(pictures_in(tmp_path / "dark.html"), pictures_in(tmp_path / "light.html"), strict=True):
        differing = np.frombuffer(dark.constBits(), np.uint32) != np.frombuffer(light.constBits(), np.uint32)
        assert differing.mean() < 0.006  # The edges of large letters depend on what Qt's font cache holds.
    assert (theme.colours, theme.zoom) == (DARK, 1.5)


def test_the_table_and_the_filtered_rows_follow_the_last_edit(window, tmp_path):
    open_data(window, tmp_path / "in.csv", LABELS.encode())
    type_in(window, 0, 2, "0")
    assert export(window, "Table as CSV…", to=tmp_path / "all").endswith("It has 5 rows.")
    assert (tmp_path / "all.csv").read_text("utf-8-sig").splitlines()[1:3] == ["row-a,1,0,FN", "row-b,0,1,FP"]
    click(window, "Errors only")
    export(window, "Rows shown as CSV…", to=tmp_path / "errors")
    lines = (tmp_path / "errors.csv").read_text("utf-8-sig").splitlines()
    assert lines[1:] == ["row-a,1,0,FN", "row-b,0,1,FP", "row-d,1,0,FN"]


def test_a_table_that_cannot_be_judged_has_no_report_but_can_be_saved(window, tmp_path):
    paste(window, "fruit,town\napple,Oslo\npear,Rome\nplum,Bern\n", "Ctrl+Shift+V")
    assert export(window, "Report as PDF…").startswith("There is no result yet.")
    assert window.findChild(QFileDialog) is None
    export(window, "Table as CSV…", to=tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8-sig") == "fruit,town\napple,Oslo\npear,Rome\nplum,Bern\n"


@posix_only
def test_neither_tabs_input_nor_the_project_is_replaced(window, tmp_path):
    data = open_data(window, tmp_path / "in.csv", LABELS.encode())
    press(window, "Ctrl+S")
    answer_file_dialog(window, project := tmp_path / "work.fourfold")
    saved = project.read_bytes()
    (tmp_path / "link.html").symlink_to(project)
    assert "the project that is open" in export(window, "Report as a web page…", to=tmp_path / "link.html")
    window.show_page(1)
    assert "is the data file" in export(window, "Table as CSV…", to=data)
    assert (data.read_text(), project.read_bytes()) == (LABELS, saved)


def test_a_failed_write_says_why_and_leaves_the_old_file(window, tmp_path):
    (old := tmp_path / "r.pdf").write_text("earlier")
    old.chmod(0o444)
    assert export(window, "Report as PDF…", to=old) == "r.pdf could not be saved: the file is read-only."
    assert old.read_text() == "earlier"


def test_a_chart_in_sight_is_copied_and_saved_with_its_labels_as_text(window, tmp_path):
    paste(window, awkward_csv().decode().replace("R&D", "R&D\x07"), "Ctrl+Shift+V")
    chart = next(each for each in window.findChildren(Chart) if each.isVisible())
    export(window, "Copy a chart", chart.title)
    assert QApplication.clipboard().image().width() > 2 * chart.width()
    for suffix in ("png", "svg", "pdf"):
        export(window, "Save a chart", chart.title, to=tmp_path / f"c.{suffix}")
    assert QImage(str(tmp_path / "c.png")).width() == QApplication.clipboard().image().width()
    texts = ElementTree.parse(tmp_path / "c.svg").findall(".//{*}text")
    assert {"<=50K", "=1+1"} <= {each.text for each in texts}
    assert all(each.get("font-family").endswith(", sans-serif") for each in texts)
    assert "<=50K" in "".join(pages_of((tmp_path / "c.pdf").read_bytes()))


def test_a_charts_own_menu_is_answered_by_its_own_window_alone(window, tmp_path):
    other = Window()
    press(window, "Ctrl+2")
    chart = next(each for each in window.findChildren(Chart) if each.isVisible())
    corner = QPoint(3, 3)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, corner, chart.mapToGlobal(corner))
    QApplication.sendEvent(chart.viewport(), event)
    from_open_menu(window, "Save chart as…")
    settle(window)
    settle(other)
    assert other.findChild(QFileDialog) is None
    answer_file_dialog(window, tmp_path / "plot.svg")
    drawing = ElementTree.parse(tmp_path / "plot.svg")
    clipped = {text.text.strip() for text in drawing.findall(".//{*}g[@clip-path]//{*}text")}
    assert any(text.startswith("baseline") for text in clipped)
    assert "temp" in {text.text.strip() for text in drawing.findall(".//{*}text")} - clipped
    other.close_without_asking()
    other.deleteLater()


def test_tables_and_the_classification_report_are_copied(window, tmp_path):
    open_data(window, tmp_path / "in.csv", LABELS.encode())
    export(window, "Copy a table as cells", "Confusion matrix of predicted")
    assert QApplication.clipboard().text().startswith("\tPredicted 1\tPredicted 0\tTotal\nActual 1\t1\t1\t2\n")
    assert export(window, "Copy a table as Markdown", "Metrics") == "Copied the table “Metrics”."
    assert QApplication.clipboard().text().startswith("| Metric | Baseline | predicted |\n| --- | ---: | ---: |\n")
    export(window, "Copy the classification report")
    assert QApplication.clipboard().text() == classification_report([1, 0, 0, 1, 0], [1, 1, 0, 0, 0])


def test_an_export_that_has_to_wait_is_never_of_another_tab(window):
    with jobs_held(window):
        window.menus.export.popup(window.mapToGlobal(QPoint(100, 100)))
        from_open_menu(window, "Table as CSV…")
        window.show_page(1)
    assert window.findChild(QFileDialog) is None
    assert "nothing was exported" in window.notice.text.text()
