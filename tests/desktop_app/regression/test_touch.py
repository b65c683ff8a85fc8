"""Dragging, adding, deleting and selecting points with the real mouse and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.core.regression.studies import SOLD, bakery, column, noisy_line, study_of
from tests.desktop_app.driving import LEFT, PATIENCE, click, click_at, drag, pixel, press, settle, type_into


@pytest.fixture
def tab(open_tab):
    return open_tab(bakery())


@pytest.fixture
def chart(tab):
    return tab.panel.views.current.chart


def numbers(tab, name):
    return [float(text) for text in column(tab.document.study, name)]


def test_the_table_and_the_line_follow_a_drag_which_is_one_undo_step(tab, chart):
    equation, seen = tab.panel.views.current.equation, []
    drag(chart, (15, 82), (15, 75), (14, 66), (12, 60), during=lambda: seen.append(equation.text()))
    assert len(set(seen)) == 3
    temp, sold = numbers(tab, "temp"), numbers(tab, "sold")
    assert (temp[3], sold[3]) == pytest.approx((12, 60), abs=0.3)
    assert tab.document.result.fit.line.slope == pytest.approx(np.polyfit(temp[:6], sold[:6], 1)[0])
    assert tab.document.undo_stack.count() == 1
    tab.document.undo_stack.undo()
    settle(tab)
    assert (numbers(tab, "sold"), equation.text()) == (SOLD, "sold = −2.56 × temp + 117.6")


def test_the_axes_hold_still_during_a_drag_and_then_take_the_point_in(tab, chart):
    before, windows = chart.view, []
    drag(chart, (15, 82), (15, 104), during=lambda: windows.append(chart.view))
    assert windows == [before]
    assert chart.view.top > 104


def test_a_click_on_a_point_selects_it_and_elsewhere_adds_one(tab, chart):
    click_at(chart, 13, 84)
    assert (tab.links.selection.tolist(), tab.document.undo_stack.count()) == ([2], 0)
    click_at(chart, 10, 70)
    assert (numbers(tab, "temp")[6], numbers(tab, "sold")[6]) == pytest.approx((10, 70), abs=0.3)
    assert tab.document.result.overview() == "7 to fit, 2 to test"
    press(tab, "Del")
    assert numbers(tab, "sold") == SOLD


def test_a_double_click_moves_a_point_between_fit_and_test(tab, chart):
    click_at(chart, 13, 84)
    QTest.mouseDClick(chart.viewport(), LEFT, pos=pixel(chart, 13, 84))
    settle(tab)
    assert tab.document.result.sample.test.rows().tolist() == [2, 6, 7]
    assert tab.panel.split.choice.currentText() == "rows picked by hand"
    tab.document.undo_stack.undo()
    assert list(tab.document.study.table.names.values()) == ["temp", "sold"]


def test_the_menu_of_a_point_deletes_it(tab, chart):
    position = pixel(chart, 11, 90)
    QTest.mousePress(chart.viewport(), Qt.MouseButton.RightButton, pos=position)
    QTest.mouseRelease(chart.viewport(), Qt.MouseButton.RightButton, pos=position)
    QApplication.sendEvent(chart.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, position, position))
    menu = QApplication.activePopupWidget()
    delete = next(action for action in menu.actions() if action.text().startswith("Delete row 2"))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(delete).center())
    settle(tab)
    assert numbers(tab, "sold") == [96, *SOLD[2:]]


def test_the_keyboard_does_what_the_mouse_does(tab, chart):
    chart.setFocus()
    for keys in ("Right", "Right", "Shift+Up", "T"):
        press(tab, keys)
    assert numbers(tab, "sold")[1] > 90
    assert column(tab.document.study, "temp")[1] == "11"
    assert "Row 2 (test): temp 11" in chart.accessibleDescription()
    press(tab, "A")
    assert tab.document.result.rows.used == 9


def test_hovering_names_the_row_and_the_table_selects_points(tab, chart):
    QTest.mouseMove(chart.viewport(), pixel(chart, 20, 90))
    QTest.mouseMove(chart.viewport(), pixel(chart, 15, 82))
    texts = [item.toPlainText() for item in chart.scene().items() if hasattr(item, "toPlainText") and item.isVisible()]
    assert "Row 4 (fit): temp 15, sold 82, error 2.80" in texts
    tab.links.select(np.array([7]), tab.sheet)
    assert "Row 8 (test)" in chart.accessibleDescription()


def test_zooming_and_panning_edit_nothing_and_can_be_taken_back(tab, chart):
    before, at = chart.view, QPointF(pixel(chart, 15, 70))
    buttons, modifiers, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        chart.viewport(), QWheelEvent(at, at, QPoint(), QPoint(0, 240), buttons, modifiers, phase, False)
    )
    zoomed = chart.view
    assert zoomed.width < before.width
    drag(chart, (12, 65), (14, 65))
    assert chart.view.left == pytest.approx(zoomed.left - 2, abs=0.1)
    click(tab, "Show all points")
    assert (chart.view, tab.document.undo_stack.count()) == (before, 0)


def test_my_line_turns_slides_and_can_be_typed(tab, chart):
    view = tab.panel.views.current
    click(tab, "My line")
    (x, y), pivot = chart.handles()
    drag(chart, (x, y), (x, 85), (x, 95))
    line = tab.document.result.models[1].predictor.line
    assert (line.at(x), line.at(pivot[0])) == pytest.approx((95, pivot[1]), abs=0.3)
    drag(chart, (17, line.at(17)), (17, line.at(17) - 5))
    assert tab.document.study.settings.my_line == pytest.approx((line.slope, line.intercept - 5), abs=0.3)
    assert (tab.document.undo_stack.count(), numbers(tab, "sold")) == (3, SOLD)
    type_into(view.slope, "-2.5")
    type_into(view.intercept, "117")
    assert tab.document.result.models[1].metrics["mae"].value == pytest.approx(1.75)
    assert view.comparison.text() == "On the fit rows your line has an RMSE of 1.46; no line can go below 1.41."
    click(tab, "My line")
    assert len(tab.document.result.models) == 1


def test_one_point_is_drawn_so_that_a_click_can_add_the_second(open_tab):
    tab = open_tab(study_of({"x": [10], "y": [10]}))
    assert "at least 2 rows" in str(tab.document.problem)
    assert not tab.panel.metrics.isVisible()
    click_at(tab.panel.views.current.chart, 10.5, 10.5)
    assert tab.document.result.fit.line.slope == pytest.approx(1, abs=0.05)


def test_the_outlier_of_a_density_image_can_be_dragged(open_tab, qtbot):
    x, y = noisy_line(5_000)
    x[77], y[77] = 10, 90
    tab = open_tab(study_of({"x": x, "y": y}, 1_000))
    chart = tab.panel.views.current.chart
    qtbot.waitUntil(lambda: chart.picture is not None, timeout=PATIENCE)
    assert chart.picture.cloud.density is not None
    drag(chart, (10, 90), (10, 70))
    assert numbers(tab, "y")[77] == pytest.approx(70, abs=0.5)
    qtbot.waitUntil(lambda: chart.picture.plane.sample is tab.document.result.sample, timeout=PATIENCE)
    assert chart.picture.cloud.markers.y.max() == numbers(tab, "y")[77]
