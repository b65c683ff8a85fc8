"""The controls and the views around the plot."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.examples import examples, load_example
from core.regression import Split
from core.study import Kind, Role
from desktop_app.charts.export import chart_file
from desktop_app.regression import RegressionPanel
from desktop_app.theme import DARK, theme
from tests.core.regression.studies import SOLD, TEMP, bakery, codes, firm, noisy_line, study_of
from tests.desktop_app.driving import LEFT, choose, click, open_view, settle, type_into


def test_the_bakery_opens_with_its_line_and_its_prediction(open_tab):
    panel = open_tab(load_example("bakery")).panel
    assert panel.views.current.basis.text() == "fitted on the first 6 of 8 rows"
    assert (panel.predict.answer.text(), panel.predict.interval.text()) == ("sold ≈ 15.1", "95% interval: 1.6 to 28.6")
    assert "40 is far outside 8 to 20" in panel.predict.caution.text()


def test_predicting_follows_the_typing_and_bad_text_loses_nothing(open_tab):
    tab = open_tab(bakery())
    card = tab.panel.predict
    type_into(card.field, "15")
    assert (card.answer.text(), card.caution.isVisible()) == ("sold ≈ 79.2", False)
    type_into(card.field, "warm")
    assert "temp takes a number" in card.caution.text()
    assert (card.answer.isVisible(), tab.panel.metrics.isVisible()) == (False, True)


def test_every_way_to_split(open_tab):
    tab = open_tab(bakery())
    card = tab.panel.split

    def tested():
        return tab.document.result.sample.test.rows().tolist()

    type_into(card.size_field, "3")
    assert tested() == [5, 6, 7]
    card.slider.setFocus()
    QTest.keyClick(card.slider, Qt.Key.Key_Home)
    settle(tab)
    assert (len(tested()), card.size_field.text()) == (6, "6")
    choose(card.choice, "a random share")
    type_into(card.size_field, "50")
    drawn = tested()
    click(tab, "Reshuffle")
    assert len(tested()) == len(drawn) == 4
    assert (again := tested()) != drawn
    choose(card.choice, "rows picked by hand")
    assert tested() == again
    choose(card.choice, "no rows")
    assert (tested(), tab.panel.metrics.title.text()) == ([], "Error on the fit rows")


def test_too_many_test_rows_leave_the_control_in_reach(open_tab):
    tab = open_tab(bakery())
    type_into(tab.panel.split.size_field, "9")
    assert "Test on at most 6 rows" in str(tab.document.problem)
    assert tab.panel.split.isVisible()
    assert tab.panel.views.current.equation.text() == "sold against temp"
    type_into(tab.panel.split.size_field, "1")
    assert tab.document.result.overview() == "7 to fit, 1 to test"


def test_cross_validation_shows_its_folds(open_tab):
    tab = open_tab(bakery())
    click(tab, "Cross-validate")
    view = tab.panel.views.current
    assert "misses by 1.28 on average and the baseline by 14.71" in view.answer.text()
    choose(view.method, "k-fold")
    type_into(view.folds, "4")
    assert "7 to 8: line 0.91, baseline 24.83" in view.charts[1].accessibleDescription()


def test_the_working_is_one_click_away(open_tab):
    tab = open_tab(bakery())
    table = tab.panel.metrics.view
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 2)).center())
    assert "(0.25 + 1.56) ÷ 2" in tab.panel.working.formula.text()
    click(tab, "Close")
    assert not tab.panel.working.isVisible()
    assert "−50.667 ÷ 19.767" in open_view(tab, "Working").steps[0][1].text()


def test_a_bar_of_the_histogram_shows_its_rows(open_tab, qtbot):
    tab = open_tab(load_example("outlier"))
    histogram = open_view(tab, "Residuals").histogram
    with qtbot.waitSignal(tab.links.rows_wanted) as wanted:
        QTest.keyClick(histogram, Qt.Key.Key_Left)
    assert wanted.args[1]().tolist() == [10]


def test_given_predictions_are_compared_and_nothing_is_fitted(open_tab):
    tab = open_tab(load_example("forecasts"))
    panel = tab.panel
    assert (panel.split.isVisible(), panel.predict.isVisible()) == (False, False)
    choose(panel.compare.model, "erratic")
    assert panel.views.current.equation.text() == "visitors against erratic"
    assert panel.compare.sentences.text().startswith("erratic misses by 4.83 less than steady (95%: −6.21 to 15.88")


def test_groups_get_a_view_of_their_own(open_tab):
    tab = open_tab(study_of({"actual": SOLD, "a": TEMP, "group": ["<b>x</b>", "R&D"] * 4}))
    rows = open_view(tab, "Groups").table.table.rows
    assert [row[:3] for row in rows if row[1] == "a"] == [("<b>x</b>", "a", 4), ("R&D", "a", 4)]


def test_dates_are_written_on_the_axis(open_tab):
    chart = open_tab(load_example("daily-sales").with_role(0, Role.X)).panel.views.current.chart
    axis = chart.plotItem.getAxis("bottom")
    levels = axis.tickValues(chart.view.left, chart.view.right, 700)
    assert {"2025", "Jul"} <= {text for spacing, values in levels for text in axis.tickStrings(values, 1, spacing)}


def test_a_hidden_answer_shows_only_the_points_and_my_line(open_tab):
    tab = open_tab(bakery(typed_x="15", my_line=(-2.0, 110.0)))
    tab.links.conceal(True)
    view = tab.panel.views.current
    assert "2.56" not in view.equation.text() + view.chart.accessibleDescription()
    assert "1.41" not in view.comparison.text()
    assert (tab.panel.metrics.isVisible(), tab.panel.predict.answer.isVisible()) == (False, False)
    assert len(view.chart.handles()) == 2


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("daily-sales", []),
        ("outlier", ["no-test-rows", "influential-point", "big-misses"]),
        ("curve", ["curved"]),
        ("forecasts", ["big-misses"]),
    ],
)
def test_each_example_shows_what_it_is_for(key, expected):
    assert codes(firm(load_example(key))) == expected


AWKWARD = {
    "flat": study_of({"x": TEMP, "y": [0.1] * 8}),
    "timestamps": study_of({"x": 1_700_000_000_000 + np.arange(5), "y": SOLD[:5]}, my_line=(1.0, 0.0)),
    "two rows": study_of({"x": [1, 2], "y": [1e-9, 3e-9]}, typed_x="3"),
    "same x": study_of({"x": [3, 3, 3], "y": [1, 2, 4]}),
    "one prediction": study_of({"actual": [0], "a": [0]}),
}


@pytest.mark.parametrize("study", [*(each.study() for each in examples(Kind.REGRESSION)), *AWKWARD.values()])
def test_every_view_paints_and_fits_a_small_screen(open_tab, study):
    tab = open_tab(study)
    tab.resize(1024, 660)
    for toggle in tab.panel.views.current.layers.values():
        toggle.isChecked() or toggle.click()
    bar = tab.panel.views.bar
    for title in [bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)]:
        open_view(tab, title)
        assert not tab.grab().isNull()
        assert tab.panel.width() <= tab.panel.parentWidget().width()


def test_report_charts_are_complete_without_being_shown(open_tab):
    theme.apply(DARK)
    x, y = noisy_line(3_000)
    charts = RegressionPanel.report_charts(firm(study_of({"x": x, "y": y}, split=Split.RANDOM)))
    assert len(charts) == 4
    for chart in charts:
        chart.resize(640, 400)
        assert chart_file(chart, ".svg").startswith(b"<?xml")
        assert chart.accessibleDescription()
        chart.deleteLater()
    assert charts[0].picture.cloud.density is not None
