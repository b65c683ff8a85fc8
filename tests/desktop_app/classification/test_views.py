import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import classification_report
from statsmodels.stats.proportion import proportion_confint

from core.classification import Goal
from core.examples import load_example
from tests.core.classification.making import study
from tests.desktop_app.classification.using import scored, thousand_classes, watch_rows
from tests.desktop_app.driving import (
    LEFT,
    choose,
    click,
    click_table,
    drag,
    open_view,
    paste,
    press_in,
    settle,
    table_texts,
    type_into,
)


@pytest.fixture
def orders(open_tab):
    return open_tab(load_example("returned-orders"))


def test_costs_decide_the_returned_orders(orders):
    view = open_view(orders, "Costs and goal")
    assert "6/7 of a false alarm" in view.sentence.text()
    press_in(view.form.options[Goal.COST], Qt.Key.Key_Space)
    assert [row[:2] for row in table_texts(view.table)] == [["lazy", "100"], ["attentive", "36"], ["Baseline", "90"]]
    type_into(view.form.fields[Goal.COST][1], "0.5")
    assert orders.document.study.settings.costs == (1, 0.5)
    assert orders.panel.matrix.model.currentText() == "lazy"
    assert orders.document.undo_stack.count() == 2
    for _ in range(2):
        orders.document.undo_stack.undo()
    settle(orders)
    assert view.form.options[Goal.NONE].isChecked()


def test_dragging_the_strip_sets_the_costs_in_one_step(orders):
    strip = open_view(orders, "Costs and goal").strip
    drag(strip, *(QPoint(round(strip.x_of(ratio)), 15) for ratio in (0.5, 2, 5)))
    assert orders.document.study.settings.costs == (1, 5)
    assert orders.document.undo_stack.count() == 1
    press_in(strip, Qt.Key.Key_PageUp)
    assert orders.document.study.settings.costs == (1, 50)


@pytest.mark.parametrize(
    ("goal", "text", "level"),
    [(Goal.RECALL, "70", 0.7), (Goal.RECALL, "0.7", 0.7), (Goal.PRECISION, "57%", 0.57), (Goal.SHARE, "0,5", 0.005)],
)
def test_typing_a_level_chooses_its_goal(orders, goal, text, level):
    form = open_view(orders, "Costs and goal").form
    type_into(form.fields[goal][0], text)
    assert (orders.document.result.goal, orders.document.study.settings.level) == (goal, level)
    assert form.options[goal].isChecked()


@pytest.mark.parametrize(
    ("goal", "text", "message"),
    [(Goal.RECALL, "-5", "percentage"), (Goal.COST, "-1", "from 0"), (Goal.COST, "x", "number")],
)
def test_a_bad_number_is_explained_in_place_and_changes_nothing(orders, goal, text, message):
    form = open_view(orders, "Costs and goal").form
    type_into(form.fields[goal][0], text)
    assert message in form.problem.text()
    assert orders.document.undo_stack.count() == 0


def test_from_a_paste_to_a_model_and_its_threshold_in_two_clicks(window):
    actual, scores = scored(3_000, (1, 3, 2))
    rows = zip(actual, *scores.values(), np.resize(["North", "South"], len(actual)), strict=True)
    paste(window, "fraud\tlogistic\tboosted\tforest\tregion\n" + "\n".join("\t".join(map(str, row)) for row in rows))
    tab = window.current_tab
    option = open_view(tab, "Costs and goal").form.options[Goal.RECALL]
    QTest.mouseClick(option, LEFT, pos=QPoint(8, option.height() // 2))
    settle(window)
    model = tab.document.result.models[tab.links.model]
    assert f"boosted at threshold {model.threshold.text}" in tab.banner.verdict.text()
    assert (scores["score 1"][actual == 1] >= float(model.threshold.text)).mean() >= 0.8


def test_compare(orders):
    view = open_view(orders, "Compare")
    assert view.matrices.text_equivalent().count("Confusion matrix of") == 3
    QTest.mouseClick(view.matrices.viewport(), LEFT, pos=view.matrices.slot(0).center().toPoint())
    assert orders.panel.matrix.model.currentText() == "lazy"
    press_in(view.matrices, Qt.Key.Key_Right, Qt.Key.Key_Right)
    assert orders.panel.matrix.model.currentText() == "attentive"
    choose(view.page, "Paired tests")
    assert [row[4] for row in table_texts(view.tests) if row[2] == "Recall"] == ["p = 0.008"]


def test_the_report_to_copy_is_scikit_learns(open_tab):
    actual, predicted = np.random.default_rng(0).choice(["ant", "bee", "cow"], (2, 60))
    tab = open_tab(study(actual, {"model": predicted}))
    view = open_view(tab, "Classes")
    click(tab, "Copy as text")
    assert QApplication.clipboard().text() == classification_report(actual, predicted)
    assert [row[0] for row in table_texts(view.classes)] == ["ant", "bee", "cow", "Macro average", "Weighted average"]
    click_table(view.classes, 1)
    click(tab, "Against the rest")
    assert tab.panel.matrix.positive.currentText() == "Positive: bee"


def test_the_worst_class_and_the_most_confused_pair_lead_to_their_cells(open_tab):
    tab = open_tab(thousand_classes())
    view, asked, chart = open_view(tab, "Classes"), watch_rows(tab), tab.panel.matrix.chart
    assert table_texts(view.confused) == [["c0700", "c0123", "5", "71%"]]
    click_table(view.confused, 0)
    assert (chart.chosen, asked[-1]) == ((700, 123), list(range(2000, 2005)))
    assert chart.frame.cell_height > 12
    choose(view.order, "Lowest precision first")
    click_table(view.classes, 2)
    assert chart.chosen == (123, 123)


def test_in_a_narrow_window_the_two_class_tables_take_turns(open_tab):
    tab = open_tab(load_example("many-classes"))
    view = open_view(tab, "Classes")
    tab.resize(1004, 650)
    settle(tab)
    assert (view.classes.isVisible(), view.confused.isVisible()) == (True, False)
    click(tab, "Most confused")
    assert (view.classes.isVisible(), view.confused.isVisible()) == (False, True)


def test_groups_put_the_weak_one_first_with_its_interval(open_tab):
    actual = [1] * 200 + [0] * 200
    predicted = [1] * 95 + [0] * 5 + [1] * 40 + [0] * 260
    tab = open_tab(study(actual, {"model": predicted}, group=(["east"] * 100 + ["west"] * 100) * 2))
    view, asked = open_view(tab, "Groups"), watch_rows(tab)
    first = dict(zip(view.table.table.header, table_texts(view.table)[0], strict=True))
    interval = "{:.2f} to {:.2f}".format(*proportion_confint(40, 100, method="wilson"))
    assert (first["Group"], first["Recall"], first["95% interval"]) == ("▲ west", "0.40", interval)
    assert f"west: 0.40 ({interval}), clearly worse" in view.chart.accessibleDescription()
    click_table(view.table, 0)
    assert asked == [[*range(100, 200), *range(300, 400)]]


def test_rarer_or_commoner_changes_precision_but_not_recall_or_the_study(orders):
    view = open_view(orders, "What if")
    type_into(view.field, "50")
    assert "precision 0.91 and accuracy 0.82. Its recall stays 0.70" in view.sentence.text()
    press_in(view.field, Qt.Key.Key_Return)
    press_in(view.slider, Qt.Key.Key_Home)
    assert view.field.text() == "0.1"
    drag(view.chart, (0, 0.5))
    press_in(view.chart, Qt.Key.Key_Right)
    assert view.field.text() == "53"
    click(orders, "Reset")
    assert "If 10% of rows" in view.sentence.text()
    assert orders.document.undo_stack.count() == 0


@pytest.mark.parametrize(
    ("example", "title", "need"),
    [
        ("returned-orders", "Threshold", "role to Score"),
        ("returned-orders", "Groups", "role to Group"),
        ("many-classes", "Costs and goal", "needs a positive class"),
        ("many-classes", "What if", "needs a positive class"),
    ],
)
def test_a_view_that_does_not_apply_says_what_it_needs(open_tab, example, title, need):
    view = open_view(open_tab(load_example(example)), title)
    assert need in view.need.text()
    assert not view.content.isVisible()


def test_both_models_and_the_baseline_are_compared_in_full_view_on_a_small_screen(window):
    window.resize(1024, 738)
    view = open_view(window.current_tab, "Compare")
    assert view.matrices.isVisible()
    assert view.matrices.width() <= view.width()
