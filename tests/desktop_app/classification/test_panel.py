import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from core.evaluation import evaluate
from core.examples import load_example
from desktop_app.charts.chart import Chart
from desktop_app.charts.export import chart_file
from desktop_app.classification import ClassificationPanel
from desktop_app.theme import DARK, LIGHT, theme
from tests.core.classification.making import study
from tests.desktop_app.classification.using import VIEWS, scored
from tests.desktop_app.driving import choose, open_view, settle

MARKUP = "<b>x</b> R&D"


def crowded():
    actual, scores = scored(1_000, np.linspace(0.5, 3, 20))
    named = {f"{name} {MARKUP} with a long tail": cells for name, cells in scores.items()}
    groups = [f"{MARKUP} {at % 500}" for at in range(1_000)]
    return study(np.where(actual, MARKUP, "<=50K"), scores=named, group=groups, positive=MARKUP, cost_fp=1, cost_fn=5)


AWKWARD = {
    "one row": lambda: study([1], {"model": [1]}, {"score": [0.7]}, group=["a"]),
    "no positives": lambda: study([0, 0, 0], scores={"score": [0.1, 0.5, 0.9]}, group="aab", cost_fp=1, cost_fn=1),
    "a constant score": lambda: study([0, 1, 0, 1], scores={"score": [7] * 4}, min_precision=0.9),
    "vast scores": lambda: study([0, 1, 0, 1], scores={"score": [-1e300, 1e300, 0, 5]}),
    "tiny scores": lambda: study([0, 1, 0, 1], scores={"score": [-1e-20, 4e-20, 0, 3e-20]}),
    "free alarms": lambda: study([0, 1, 0, 1], scores={"score": [0.1, 0.9, 0.6, 0.4]}, cost_fp=0, cost_fn=1),
    "billions": lambda: study([1, 1, 0, 0], {"model": [1, 0, 1, 0]}, count=[10**9, 7, 3, 10**12], max_flagged=0.013),
    "a score for each class": lambda: study(
        "abcab",
        scores={f"prob_{name}": [0.2, 0.5, 0.3, 0.2, 0.5][at:] + [0.3] * at for at, name in enumerate("abc")},
        group="xxyyy",
    ),
    "a score among many classes": lambda: study("abcab", scores={"score": [0.9, 0.2, 0.3, 0.6, 0.7]}, positive="a"),
    "crowded": crowded,
}


def shown_charts(tab):
    return [chart for chart in tab.panel.findChildren(Chart) if chart.isVisible()]


def tour(tab):
    """Opens every view, and in Threshold every chart."""
    for title in VIEWS:
        view = open_view(tab, title)
        yield view
        if title == "Threshold" and view.content.isVisible():
            for at in range(1, view.panes[0].kind.count()):
                choose(view.panes[0].kind, view.panes[0].kind.itemText(at))
                yield view


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_draws_awkward_data_and_can_say_it_in_words(open_tab, name):
    tab = open_tab(AWKWARD[name]())
    assert tab.document.result is not None
    for _ in tour(tab):
        tab.panel.grab()
        for chart in shown_charts(tab):
            assert chart.accessibleDescription().endswith(".")
            assert "nan" not in chart.accessibleDescription()


@pytest.mark.parametrize("name", ["no positives", "a constant score", "vast scores", "tiny scores", "free alarms"])
def test_handles_move_on_awkward_scales(open_tab, name):
    tab = open_tab(AWKWARD[name]())
    for pane in open_view(tab, "Threshold").panes:
        QTest.mouseClick(pane.chart.viewport(), Qt.MouseButton.LeftButton)
        QTest.keyClick(pane.chart, Qt.Key.Key_Left)
        settle(tab)
    assert tab.document.result.models[0].threshold.chosen.name == "FIXED"


@pytest.mark.parametrize(("width", "colours", "zoom"), [(1366, LIGHT, 1), (1024, DARK, 1.3)])
@pytest.mark.parametrize("example", ["returned-orders", "fraud"])
def test_it_fits_a_classroom_screen_with_the_matrix_in_sight(open_tab, example, width, colours, zoom):
    theme.apply(colours, zoom)
    tab = open_tab(load_example(example))
    tab.resize(width - 20, 650)
    settle(tab)
    for title in VIEWS:
        view, matrix, bar = open_view(tab, title), tab.panel.matrix.chart.viewport(), tab.panel.views.bar
        assert tab.width() == width - 20
        assert matrix.visibleRegion().boundingRect() == matrix.rect()
        assert bar.rect().contains(bar.tabRect(len(VIEWS) - 1))
        assert not tab.panel.metrics.view.horizontalScrollBar().isVisible()
        assert not view.content.horizontalScrollBar().isVisible()
        assert zoom > 1 or not view.content.verticalScrollBar().isVisible()


def test_labels_stay_text(open_tab):
    tab = open_tab(crowded())
    assert tab.panel.matrix.positive.currentText() == f"Positive: {MARKUP}"
    for title in VIEWS:
        open_view(tab, title)
    assert all(label.textFormat() is Qt.TextFormat.PlainText for label in tab.panel.findChildren(QLabel))
    assert not any("<b>" in widget.toolTip() for widget in tab.panel.findChildren(QWidget))
    chart = open_view(tab, "Threshold").panes[0].chart
    assert MARKUP in chart.plotItem.getAxis("bottom").label.toPlainText()


@pytest.mark.parametrize(("example", "count"), [("returned-orders", 2), ("fraud", 6), ("regions", 4)])
def test_report_charts_are_vector_drawings(qapp, example, count):
    charts = ClassificationPanel.report_charts(evaluate(load_example(example)))
    assert len(charts) == count
    for chart in charts:
        drawing = chart_file(chart, ".svg")
        assert b"<text" in drawing
        assert b"<image" not in drawing
        chart.deleteLater()


def test_the_views_stay_out_of_start_up():
    probe = "import sys, desktop_app.classification; print([name for name in sys.modules if 'ion.charts' in name])"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"


def test_two_models_with_long_names_both_stay_in_sight(open_tab):
    names = ("prediction of the gradient boosted model from March", "prediction of the rules engine from February")
    actual = ["a label so long that the table takes all the room it may", "another label that is every bit as long"] * 5
    view = open_tab(study(actual, dict.fromkeys(names, actual))).panel.metrics.view
    assert view.horizontalHeader().length() <= view.viewport().width()
