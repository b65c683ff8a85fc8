import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication, QDialog, QScrollBar

from core.examples import examples
from core.study import Kind
from desktop_app.app import open_windows, report_error
from desktop_app.appearance import apply_preferences
from desktop_app.theme import DARK, LIGHT, ink_on, theme
from tests.core.editing.studies import columns_of
from tests.desktop_app.driving import click, click_at, named, paste, press, settle, type_in


def copied_metrics(window):
    press(window, "Ctrl+Shift+C")
    header, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    return {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}


def from_menu(window, menu, text):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().replace("&", "") == text).trigger()
    settle(window)


def test_a_first_launch_shows_that_one_model_does_nothing(window):
    banner = window.current_tab.banner
    assert "Fourfold" in window.windowTitle()
    assert "lazy finds none" in banner.verdict.text()
    assert "lazy never predicts 1" in banner.lines[0].text.text()
    assert copied_metrics(window)["Accuracy"] == {"Baseline": "0.9", "lazy": "0.9", "attentive": "0.91"}
    press(window, "Ctrl+2")
    assert float(copied_metrics(window)["MAE"]["Line"]) == pytest.approx(0.909780775716676, rel=1e-12)


def test_every_example_opens_on_a_verdict_and_is_no_work_to_lose(window):
    for example in (*examples(Kind.CLASSIFICATION), *examples(Kind.REGRESSION)):
        from_menu(window, window.menus.examples, example.title)
        tab = window.current_tab
        assert tab.kind is example.kind
        assert tab.banner.verdict.text() == tab.document.result.verdict.text
        assert not window.isWindowModified()


def test_each_tab_has_its_own_history(window):
    type_in(window, 0, 1, "1")
    press(window, "Ctrl+2")
    type_in(window, 0, 1, "50")
    press(window, "Ctrl+1")
    assert copied_metrics(window)["Accuracy"]["lazy"] == "0.89"
    press(window, "Ctrl+Z")
    assert copied_metrics(window)["Accuracy"]["lazy"] == "0.9"
    assert columns_of(window.tab(Kind.REGRESSION).document.study)["sold"][0] == "50"
    press(window, "Ctrl+Shift+Z")
    assert copied_metrics(window)["Accuracy"]["lazy"] == "0.89"


def test_a_new_project_says_what_it_needs_and_can_be_typed_into(window):
    press(window, "Ctrl+N")
    tab = window.current_tab
    assert tab.problem_page.isVisible()
    assert not tab.panel.isVisible()
    for row, cells in enumerate([("cat", "cat"), ("dog", "cat"), ("dog", "dog")]):
        for column, text in enumerate(cells):
            type_in(window, row, column, text)
    assert tab.panel.isVisible()
    assert float(copied_metrics(window)["Accuracy"]["predicted"]) == 2 / 3


@pytest.mark.parametrize(
    ("rows", "positive", "recall"),
    [
        ([("spam", "0.9"), ("ham", "0.2"), ("spam", "0.4"), ("ham", "0")], "spam", "0.5"),
        (
            [("cat", "cat"), ("cat", "dog"), ("dog", "dog"), ("dog", "dog"), ("dog", "cat"), ("dog", "dog")],
            "dog",
            "0.75",
        ),
    ],
)
def test_guesses_about_a_typed_table_are_made_early_and_stay_put(window, rows, positive, recall):
    press(window, "Ctrl+N")
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            type_in(window, row, column, text)
    assert named(window, "Positive class").currentText() == f"Positive: {positive}"
    assert copied_metrics(window)["Recall"]["predicted"] == recall


def test_the_banner_says_how_many_findings_it_has_no_room_for(window):
    names = [f"prediction {letter}" for letter in "abcdefghijkl"]
    paste(window, "\t".join(["actual", *names]) + "".join(f"\n{int(row < 5)}" + "\t0" * 12 for row in range(50)))
    banner, count = window.current_tab.banner, len(window.current_tab.document.result.findings)
    assert not banner.unseen.isVisible()
    click(window, f"{count - 2} more ▾")
    assert sum(line.isVisible() for line in banner.lines) == 8
    assert banner.unseen.isVisible()
    assert banner.unseen.text() == f"A report lists {count - 8} more findings."


def test_why_explains_a_finding_in_place(window):
    click(window, "Why?")
    assert "A model that never flags" in window.notice.text.text()
    click(window, "Learn more")
    assert window.is_learning


def test_the_status_bar_leads_to_the_rows_left_out(window):
    paste(window, "actual\tpredicted\n1\t1\n0\t#N/A\n0\t0\n")
    assert window.status.rows.text().startswith("2 of 3 rows used")
    click(window, "1 left out")
    assert window.current_tab.sheet.shown_rows().tolist() == [1]


def test_presentation_mode_hides_and_reveals_and_resets(window):
    type_in(window, 0, 1, "1")
    press(window, "F5")
    assert theme.zoom > 1
    click(window, "Hide answer")
    assert "lazy" not in window.current_tab.banner.verdict.text()
    click(window, "Reveal")
    click(window, "Reset")
    assert "lazy finds none" in window.current_tab.banner.verdict.text()
    click(window, "Exit")
    assert theme.zoom == 1


def test_escape_leaves_a_presentation_and_the_window_is_as_it_was(window):
    window.resize(700, 600)
    press(window, "Ctrl+T")
    before = (window.size(), window.windowState(), theme.zoom)
    press(window, "F5")
    press(window, "Ctrl+=")
    press(window, "Escape")
    assert (window.size(), window.windowState(), theme.zoom) == before
    assert window.menuBar().isVisible()
    assert window.current_tab.sheet.isHidden()


def test_quitting_a_presentation_does_not_make_the_next_launch_one(window):
    press(window, "F5")
    press(window, "Ctrl+=")
    press(window, "Ctrl+Q")
    (other,) = open_windows(None)
    apply_preferences()
    assert (other.isFullScreen(), theme.zoom) == (False, 1)
    other.close()
    other.deleteLater()


def test_the_title_and_the_edit_menu_show_a_file_name_as_it_is(window, tmp_path):
    path = tmp_path / ("a&b[*].csv" if os.name == "posix" else "a&b.csv")
    path.write_text("actual,predicted\n1,1\n0,1\n")
    window.open(path)
    settle(window)
    assert window.windowHandle().title() == f"{path.name} – Fourfold"
    assert f"&Undo Open {path.name.replace('&', '&&')}" in [action.text() for action in window.actions()]


def test_pointing_at_shortened_text_shows_all_of_it(window):
    window.resize(1024, 700)
    settle(window)
    detail = window.current_tab.banner.detail
    QApplication.sendEvent(detail, QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert detail.is_shortened
    assert detail.text() in detail.toolTip()


def test_points_can_be_clicked_onto_an_empty_table(window):
    press(window, "Ctrl+2")
    press(window, "Ctrl+N")
    click(window, "Draw points")
    tab = window.current_tab
    assert tab.panel.views.current.chart.hasFocus()
    for x, y in ((1, 1), (9, 9)):
        click_at(tab.panel.views.current.chart, x, y)
    assert sorted(map(float, columns_of(tab.document.study)["x"])) == pytest.approx([1, 5, 9], abs=0.1)
    assert tab.document.result.fit.line.slope == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("title", ["Bakery", "A year of ice cream", "Two forecasts"])
def test_every_regression_metric_fits_a_classroom_laptop(window, title):
    window.resize(1366, 720)
    from_menu(window, window.menus.examples, title)
    click(window, "More metrics ▾")
    assert not [bar for bar in window.current_tab.panel.metrics.findChildren(QScrollBar) if bar.isVisible()]


def test_my_line_and_every_metric_fit_a_small_screen(window):
    window.resize(1024, 720)
    press(window, "Ctrl+2")
    click(window, "More metrics ▾")
    click(window, "My line")
    panel = window.current_tab.panel
    assert not [bar for bar in panel.findChildren(QScrollBar) if bar.isVisible()]
    assert all(each.width() >= each.sizeHint().width() for each in panel.views.current.layers.values())


def test_text_zoom(window):
    before = window.current_tab.banner.detail.font().pixelSize()
    press(window, "Ctrl+=")
    assert window.current_tab.banner.detail.font().pixelSize() > before
    press(window, "Ctrl+0")
    assert window.current_tab.banner.detail.font().pixelSize() == before


def test_an_unexpected_error_is_shown_in_place_and_the_work_stays(window):
    type_in(window, 0, 1, "1")
    report_error(ZeroDivisionError, ZeroDivisionError("<b>oops</b>"), None)
    assert "<b>oops</b>" in window.notice.text.text()
    assert not window.findChildren(QDialog)
    assert copied_metrics(window)["Accuracy"]["lazy"] == "0.89"


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_has_enough_contrast(colours):
    def luminance(colour):
        parts = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    inks = (colours.text, colours.muted, colours.accent, colours.warning)
    pairs = [(ink, ground) for ink in inks for ground in (colours.card, colours.ground, colours.selected)]
    pairs += [(ink_on(fill), fill) for fill in (colours.strong, colours.pale, colours.rust, colours.amber)]
    pairs += [(ink, colours.card) for ink in colours.series]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


INK_OF_A_LINE = """
from desktop_app.qt_start import start_qt
start_qt()
from desktop_app.charts.chart import Chart
from desktop_app.charts.export import chart_image
chart = Chart("Line")
chart.plot([0, 1], [0, 0], pen=chart.pen("#ff0000", 4))
chart.show()
for image in (chart.grab().toImage(), chart_image(chart)):
    reds = sum(image.pixelColor(image.width() // 2, y).getRgb()[:2] == (255, 0) for y in range(image.height()))
    print(reds / image.devicePixelRatio(), flush=True)
import os
os._exit(0)  # As the app does. PySide can crash when it frees a chart while Python shuts down.
"""


def test_lines_keep_their_thickness_on_a_dense_screen_and_in_its_exports():
    command, dense = [sys.executable, "-c", INK_OF_A_LINE], os.environ | {"QT_SCALE_FACTOR": "2"}
    printed = subprocess.run(command, env=dense, capture_output=True, text=True, check=True).stdout
    assert list(map(float, printed.split())) == pytest.approx([4, 4], abs=0.6)
