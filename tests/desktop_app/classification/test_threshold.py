import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import confusion_matrix, roc_curve

from tests.core.classification.making import study
from tests.desktop_app.classification.using import cell_texts, click_cell, scored, watch_rows
from tests.desktop_app.driving import choose, click, drag, open_view, press_in, settle, type_into

ACTUAL, SCORES = scored()


@pytest.fixture
def tab(open_tab):
    opened = open_tab(study(ACTUAL, scores=SCORES))
    open_view(opened, "Threshold")
    return opened


def thresholds(tab):
    return [model.threshold.value for model in tab.document.result.models]


def assert_matrix_is_right(tab):
    flagged = SCORES["score 1"] >= thresholds(tab)[1]
    assert cell_texts(tab) == confusion_matrix(ACTUAL, flagged, labels=[1, 0]).astype(str).tolist()


@pytest.mark.parametrize(
    "kind", ["Scores of each class", "Precision and recall by threshold", "Cost by threshold", "Calibration"]
)
def test_a_drag_is_followed_live_and_is_one_undo_step(tab, kind):
    pane = tab.panel.views.current.panes[0]
    choose(pane.kind, kind)
    seen = []

    def look():
        assert_matrix_is_right(tab)
        seen.append(thresholds(tab)[1])

    drag(pane.chart, *((x, 0.5) for x in (0.4, 0.4, 0.2, 0.95)), during=look)
    assert seen == pytest.approx([0.4, 0.2, 0.95], abs=0.01)
    assert thresholds(tab)[0] == 0.5
    assert tab.links.model == 1
    assert tab.document.undo_stack.count() == 1
    tab.document.undo_stack.undo()
    settle(tab)
    assert (thresholds(tab), tab.panel.views.current.field.text()) == ([0.5, 0.5], "0.5")


def test_a_drag_along_the_roc_curve(tab):
    chart = tab.panel.views.current.panes[1].chart
    rates, recalls, _ = roc_curve(ACTUAL, SCORES["score 1"])
    at = rates.searchsorted(0.4)
    drag(chart, (rates[at], recalls[at]))
    counts = tab.document.result.models[1].counts
    assert (counts.fp / counts.negatives, counts.tp / counts.positives) == pytest.approx(
        (rates[at], recalls[at]), abs=0.02
    )
    assert_matrix_is_right(tab)


def test_the_ends_flag_everything_and_nothing(open_tab):
    tab = open_tab(study([0, 1, 0, 1], scores={"score": [0, 0.4, 0.6, 1]}))
    chart = open_view(tab, "Threshold").panes[0].chart
    drag(chart, (0.5, 0), (1.2, 0))
    assert tab.document.result.models[0].counts.flagged == 0
    drag(chart, (0.5, 0), (-0.2, 0))
    assert tab.document.result.models[0].counts.flagged == 4


def test_an_outcome_with_no_rows_has_no_bar(open_tab):
    tab = open_tab(study([0, 1, 0, 1], scores={"score": [0.1, 0.52, 0.505, 0.9]}, threshold=0.51))
    chart = open_view(tab, "Threshold").panes[0].chart
    assert [bars.isVisible() for bars in chart.bars] == [True, False, False, True]


def test_keys_move_the_threshold_even_faster_than_results_come(tab):
    histogram, curve = (pane.chart for pane in tab.panel.views.current.panes)
    press_in(histogram, *[Qt.Key.Key_Right] * 3, Qt.Key.Key_PageDown)
    assert thresholds(tab)[1] == 0.43
    flagged = tab.document.result.models[1].counts.flagged
    press_in(curve, Qt.Key.Key_Right)
    assert tab.document.result.models[1].counts.flagged > flagged


@pytest.mark.parametrize("text", ["0.125", "0,125", ".125"])
def test_a_typed_threshold(tab, text):
    type_into(tab.panel.views.current.field, text)
    assert thresholds(tab) == [0.5, 0.125]
    assert tab.document.undo_stack.count() == 1
    assert_matrix_is_right(tab)


def test_text_that_is_no_number_changes_nothing(tab):
    field = tab.panel.views.current.field
    type_into(field, "high")
    assert field.property("invalid")
    press_in(field, Qt.Key.Key_Return)
    assert (field.text(), tab.document.undo_stack.count()) == ("0.5", 0)


def test_the_best_threshold_and_back(tab):
    rates, recalls, cuts = roc_curve(ACTUAL, SCORES["score 1"])
    assert "nearly as good" in tab.panel.views.current.sentence.text()
    click(tab, "Use the best")
    assert thresholds(tab)[1] == cuts[np.argmax(recalls - rates)]
    click(tab, "Reset")
    assert thresholds(tab)[1] == 0.5


def test_the_chosen_cells_rows_follow_the_threshold(tab):
    asked = watch_rows(tab)
    click_cell(tab, 0, 1)
    type_into(tab.panel.views.current.field, "0.3")
    assert asked[-1] == np.flatnonzero((ACTUAL == 1) & (SCORES["score 1"] < 0.3)).tolist()


def test_scores_on_any_scale_share_an_axis_only_with_their_like(open_tab):
    points = np.round(300 + 500 * SCORES["score 1"])
    tab = open_tab(study(ACTUAL, {"rule": ACTUAL * 0}, {"weak": SCORES["score 0"], "points": points}))
    view = open_view(tab, "Threshold")
    histogram, curve = (pane.chart for pane in view.panes)
    choose(tab.panel.matrix.model, "points")
    assert [score.model.name for score in histogram.overlaid()] == ["points"]
    assert [score.model.name for score in curve.overlaid()] == ["weak", "points"]
    drag(histogram, (600, 0))
    assert float(view.field.text()) == pytest.approx(600, abs=4)
    choose(view.panes[0].kind, "Calibration")
    assert "needs probabilities" in view.panes[0].need.text()
    choose(tab.panel.matrix.model, "rule")
    assert "gives labels" in view.need.text()
