"""The charts of a report."""

from collections.abc import Iterator

from core.classification import ClassificationResult, Goal
from desktop_app.charts.chart import Chart
from desktop_app.classification.charts.against_threshold import CalibrationChart, CostChart
from desktop_app.classification.charts.cost_strip import CostStrip
from desktop_app.classification.charts.groups import GroupChart, worst_first
from desktop_app.classification.charts.histograms import HistogramChart
from desktop_app.classification.charts.scores import ScoreChart, scores_of
from desktop_app.classification.charts.trade_offs import PrecisionRecallChart, RocChart
from desktop_app.classification.matrix.chart import MatrixChart
from desktop_app.classification.matrix.content import Content

_MOST_MATRICES = 6
_MOST_LEGIBLE_CLASSES = 30
_MOST_CLASSES_SIDE_BY_SIDE = 5


def report_charts(result: ClassificationResult) -> list[Chart]:
    charts = [*_matrices(result), *_score_charts(result)]
    if result.goal is Goal.COST:
        strip = CostStrip()
        strip.show_result(result, result.study.settings.cost_ratio)
        charts.append(strip)
    if result.groups:
        groups, model, key = (
            GroupChart(),
            result.models[result.leader],
            "accuracy" if result.positive is None else "recall",
        )
        groups.title = f"Groups of {model.name}"
        groups.on_paper = (1, min(40 + 26 * len(result.groups), 440))
        groups.show_groups(result, result.leader, key, worst_first(result, result.leader, key))
        charts.append(groups)
    return charts


def _matrices(result: ClassificationResult) -> Iterator[Chart]:
    """The leader's comes first."""
    most = _MOST_MATRICES if len(result.classes) <= _MOST_LEGIBLE_CLASSES else 1
    for place in sorted(range(len(result.models)), key=lambda place: place != result.leader)[:most]:
        chart, model = MatrixChart(), result.models[place]
        chart.title = f"Confusion matrix of {model.name}"
        if len(result.classes) > _MOST_CLASSES_SIDE_BY_SIDE:
            chart.on_paper = (1, 400)
        chart.show_content(Content(result, model))
        yield chart


def _score_charts(result: ClassificationResult) -> Iterator[Chart]:
    scores = scores_of(result)
    if not scores:
        return
    score = next((each for each in scores if each.place == result.leader), scores[0])
    kinds: list[type[ScoreChart]] = [HistogramChart, RocChart, PrecisionRecallChart, CalibrationChart]
    for kind in kinds + [CostChart] * (result.goal is Goal.COST):
        if not kind.lacks(score):
            chart = kind()
            if kind is HistogramChart:
                chart.title = f"{kind.caption}, by {score.model.name}"
            chart.show_score(result, score)
            yield chart
