import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.examples import load_example
from desktop_app.theme import LIGHT
from tests.core.classification.making import study
from tests.desktop_app.classification.using import cell_texts, click_cell, pick_option, thousand_classes, watch_rows
from tests.desktop_app.driving import LEFT, choose, click_table, drag, open_view, press_in, settle

KEY = Qt.Key


@pytest.fixture
def orders(open_tab):
    return open_tab(load_example("returned-orders"))


@pytest.fixture
def pets(open_tab):
    actual = ["cat"] * 4 + ["dog"] * 3 + ["fox"] * 3
    return open_tab(study(actual, {"model": ["cat", "cat", "cat", "dog", "dog", "dog", "fox", "fox", "cat", "dog"]}))


def test_it_opens_on_the_model_that_is_ahead_with_recall_worked(orders):
    assert orders.panel.matrix.model.currentText() == "attentive"
    assert cell_texts(orders) == [["7", "3"], ["6", "84"]]
    assert orders.panel.views.current.working.formula.text().endswith("7 ÷ (7 + 3)  =  0.70")
    assert "0.40 to 0.89" in orders.panel.views.current.working.caution.text()


def test_the_cells_have_the_colours_of_the_outcomes(orders):
    chart = orders.panel.matrix.chart
    picture = chart.grab().toImage()
    corners = [chart.frame.box(cell).topLeft().toPoint() + QPoint(14, 14) for cell in np.ndindex(2, 2)]
    assert [picture.pixelColor(at).name() for at in corners] == [LIGHT.fill(each) for each in ("TP", "FN", "FP", "TN")]


def test_choosing_a_model_and_the_positive_class(orders):
    choose(orders.panel.matrix.model, "lazy")
    assert cell_texts(orders) == [["0", "10"], ["0", "90"]]
    choose(orders.panel.matrix.positive, "Positive: 0")
    assert cell_texts(orders) == [["90", "0"], ["10", "0"]]
    orders.document.undo_stack.undo()
    settle(orders)
    assert orders.panel.matrix.positive.currentText() == "Positive: 1"


def test_shares_follow_the_rows_and_columns_as_drawn(orders):
    pick_option(orders, "Shares of each row")
    assert cell_texts(orders) == [["70%", "30%"], ["7%", "93%"]]
    pick_option(orders, "Predicted classes in the rows")
    assert cell_texts(orders) == [["54%", "46%"], ["3%", "97%"]]
    assert orders.panel.matrix.chart.content.outcome((0, 1)) == "FP"
    pick_option(orders, "Shares of each column")
    assert cell_texts(orders) == [["70%", "7%"], ["30%", "93%"]]


def test_a_share_of_no_rows_is_a_dash(orders):
    choose(orders.panel.matrix.model, "lazy")
    pick_option(orders, "Shares of each column")
    assert cell_texts(orders) == [["–", "10%"], ["–", "90%"]]


@pytest.mark.parametrize(
    ("row", "outlined", "formula"),
    [(0, [[1, 0], [0, 1]], "0.91"), (1, [[1, 0], [1, 0]], "7 ÷ (7 + 6)"), (3, [[1, 1], [1, 0]], "0.61")],
)
def test_a_metric_outlines_its_cells_and_is_worked(orders, row, outlined, formula):
    click_table(orders.panel.metrics.view, row)
    assert orders.panel.matrix.chart.content.outlined.tolist() == outlined
    assert formula in orders.panel.views.current.working.formula.text()


def test_the_baseline_column_works_the_baseline(orders):
    click_table(orders.panel.metrics.view, 0, 1)
    assert "the baseline got 90 right" in orders.panel.views.current.working.sentence.text()
    choose(orders.panel.matrix.model, "lazy")
    assert "lazy got 90 right" in orders.panel.views.current.working.sentence.text()


def test_a_click_shows_a_cells_rows_and_a_second_lets_go(orders):
    asked = watch_rows(orders)
    click_cell(orders, 0, 1)
    assert asked == [[97, 98, 99]]
    assert orders.sheet.model.text(0, 0) == "1"
    choose(orders.panel.matrix.model, "lazy")
    assert asked[-1] == list(range(90, 100))
    click_cell(orders, 0, 1)
    assert asked[-1] is None


def test_the_keyboard_reaches_every_cell(orders):
    asked, chart = watch_rows(orders), orders.panel.matrix.chart
    press_in(chart, KEY.Key_Down, KEY.Key_Down, KEY.Key_Return)
    assert asked == [list(range(84, 90))]
    press_in(chart, KEY.Key_Escape)
    assert (asked[-1], chart.chosen) == (None, None)
    assert "False positive: actual 0, predicted 1: 6 rows." in chart.accessibleDescription()


def test_any_class_can_be_taken_against_the_rest(pets):
    assert cell_texts(pets) == [["3", "1", "0"], ["0", "2", "1"], ["1", "1", "1"]]
    choose(pets.panel.matrix.positive, "Positive: dog")
    assert cell_texts(pets) == [["2", "1"], ["2", "5"]]
    asked = watch_rows(pets)
    click_cell(pets, 1, 0)
    assert asked == [[3, 9]]
    click_table(pets.panel.metrics.view, 0)
    assert pets.panel.matrix.chart.content.outlined is None, "accuracy over three classes is not TP + TN"
    pick_option(pets, "Every class, not one against the rest")
    assert pets.panel.matrix.chart.content.outlined.tolist() == np.eye(3).tolist()
    choose(pets.panel.matrix.positive, "All classes")
    assert pets.document.result.positive is None


def test_stray_mistakes_all_over_an_overview_stay_faint_beside_the_diagonal(open_tab):
    names, draw = [f"c{at:04}" for at in range(1_000)], np.random.default_rng(0)
    actual, wrong = draw.choice(names, (2, 5_000)).tolist()
    chart = open_tab(study(names * 2 + actual, {"model": names * 2 + wrong})).panel.matrix.chart
    spot, picture = chart.frame.box((700, 200)).center().toPoint(), chart.grab().toImage()
    shades = [picture.pixelColor(spot + QPoint(x, y)).lightness() for x in range(20) for y in range(20)]
    assert QColor(LIGHT.rust).lightness() + 60 < min(shades) < 240


def test_one_mistake_among_a_thousand_classes_shows_and_can_be_reached(open_tab):
    tab = open_tab(thousand_classes())
    chart, asked = tab.panel.matrix.chart, watch_rows(tab)
    spot, picture = chart.frame.box((700, 123)).center().toPoint(), chart.grab().toImage()
    assert QColor(LIGHT.rust) in [picture.pixelColor(spot + QPoint(x, y)) for x in range(-3, 4) for y in range(-3, 4)]
    click_cell(tab, 700, 123)
    assert (asked, 700 in chart.sight.rows, 123 in chart.sight.columns) == ([], True, True)
    click_cell(tab, 700, 123)
    assert asked == [list(range(2000, 2005))]

    top, middle = chart.sight.top, chart.frame.cells.center()
    drag(chart, middle.toPoint(), (middle - QPointF(0, 3 * chart.frame.cell_height)).toPoint())
    assert (chart.sight.top, len(asked)) == (top + 3, 1)
    press_in(chart, KEY.Key_End)
    assert (chart.sight.rows[-1], chart.sight.columns[-1]) == (999, 999)
    press_in(chart, KEY.Key_0, KEY.Key_Plus)
    assert chart.sight.span == 625
    turn = QWheelEvent(
        middle,
        middle,
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(chart.viewport(), turn)
    assert chart.sight.span == 500

    small = chart.frame.cells.height()
    QTest.mouseClick(tab.panel.matrix.enlarge, LEFT)
    settle(tab)
    assert chart.frame.cells.height() > 1.3 * small


def test_hide_and_reveal(orders):
    view = open_view(orders, "Compare")
    click_cell(orders, 0, 1)
    asked, chart = watch_rows(orders), orders.panel.matrix.chart
    orders.links.conceal(True)
    click_cell(orders, 0, 0)
    assert not any(asked)
    assert cell_texts(orders) == [["?", "?"], ["?", "?"]]
    assert [metric.key for metric in orders.panel.metrics.view.metrics] == ["accuracy"]
    assert not view.matrices.isVisible()
    told = chart.accessibleDescription() + "".join(
        chart.tip_at(chart.frame.box(cell).center()) for cell in np.ndindex(2, 2)
    )
    assert not set("3678") & set(told)
    orders.links.conceal(False)
    assert cell_texts(orders) == [["7", "3"], ["6", "84"]]
    assert view.matrices.isVisible()
