"""The Regression tab's results: views on the left, and the numbers and controls on the right."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from core.editing.columns import fits_a_line
from core.errors import InputError
from core.regression import RegressionResult
from core.regression.drawing import Window
from core.regression.edits import first_point
from core.regression.sample import UnjudgedError
from core.regression.terms import Terms
from core.regression.working import metric_working
from core.study import Role
from desktop_app.charts.chart import Chart
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.panel import ResultPanel
from desktop_app.regression.errors_view import ErrorsView, HistogramChart, ResidualChart
from desktop_app.regression.folds_view import FoldErrorsChart, FoldsView
from desktop_app.regression.line_chart import LineChart
from desktop_app.regression.plot_view import PlotView
from desktop_app.regression.scene import Scene, View
from desktop_app.regression.side_cards import CompareCard, PredictCard
from desktop_app.regression.split_card import SplitCard
from desktop_app.regression.table_views import GroupsView, StepsView
from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import GAP, STRETCH, Card, column, holding, row
from desktop_app.widgets.metrics_card import MetricsCard
from desktop_app.widgets.notice import Offer
from desktop_app.widgets.text import Text
from desktop_app.widgets.views import Views
from desktop_app.widgets.working import WorkingView

PLOT, RESIDUALS, VALIDATION, WORKING, GROUPS = "Plot", "Residuals", "Cross-validation", "Working", "Groups"
_MOST_REPORTED_MODELS = 4
_SIDE, _NARROW_SIDE = 290, 252
_BLANK_PLOT, _FIRST_POINT = Window(0, 10, 0, 10), (5, 5)


class RegressionPanel(ResultPanel[RegressionResult]):
    def __init__(self, document: Document, links: Links) -> None:
        super().__init__(document, links)
        self._scene: Scene | None = None
        self._metric: str | None = None
        self._is_starting = False
        self.views: Views[View] = Views(
            "Regression views",
            {
                PLOT: partial(PlotView, document, links),
                RESIDUALS: partial(ErrorsView, document, links),
                VALIDATION: partial(FoldsView, document),
                WORKING: StepsView,
                GROUPS: GroupsView,
            },
        )
        self.views.opened.connect(self._show_view)
        self.views.opened.connect(self._size_side)
        self.working = WorkingView()
        self._working_card = Card()
        self._working_card.head.addWidget(self.working, 1)
        self._working_card.head.addLayout(column(button("Close", partial(self._work, None), "link"), STRETCH))

        self.metrics = MetricsCard()
        self.metrics.foot.addWidget(self.metrics.subtitle)  # The card is too narrow to hold it beside the title.
        self.metrics.metric_chosen.connect(self._work)
        self.metrics.more.clicked.connect(self._size_side)
        self.metrics.model_chosen.connect(links.choose_model)
        self.absence = Text(look="muted", wrap=True)
        self._no_metrics = Card("Error")
        self._no_metrics.body.addWidget(self.absence)
        self.split, self.predict, self.compare = SplitCard(document), PredictCard(document), CompareCard(links)
        self.split.validation_wanted.connect(partial(self.views.open, VALIDATION))

        left = column(self.views, self._working_card, spacing=GAP)
        left.setStretchFactor(self.views, 1)
        self._cards = column(self.metrics, self._no_metrics, self.split, self.predict, self.compare, spacing=GAP)
        self._cards.setStretchFactor(self.predict, 2)
        self._cards.setStretchFactor(self.compare, 3)
        self._side = holding(self._cards)
        layout = row(left, self._side, spacing=GAP)
        layout.setStretchFactor(left, 1)
        self.setLayout(layout)

    def show_result(self, result: RegressionResult) -> None:
        self._show(Scene.of(result, self.links.model, self.links.concealed))

    def show_problem(self, problem: InputError) -> bool:
        """Points that allow no line are still drawn, so that the plot and the split can put that right."""
        if isinstance(problem, UnjudgedError):
            self._show(Scene(Terms(problem.sample, self.document.study.table)))
        return isinstance(problem, UnjudgedError)

    def ways_to_start(self) -> list[Offer]:
        study = self.document.study
        return [("Draw points", self._draw_points)] if fits_a_line(study) and not study.table.length else []

    @staticmethod
    def report_charts(result: RegressionResult) -> list[Chart]:
        charts: list[Chart] = []
        for index in range(1 if result.fit else min(len(result.models), _MOST_REPORTED_MODELS)):
            plot = LineChart("Points and line" if result.fit else "Actual against predicted")
            plot.on_paper = (1, 300)
            for chart in (plot, ResidualChart(), HistogramChart()):
                chart.title += "" if result.fit else f": {result.models[index].name}"
                chart.show_scene(Scene.of(result, index))
                charts.append(chart)
        if result.cross_validation is not None:
            folds = FoldErrorsChart()
            folds.on_paper = (1, 220)
            folds.show_validation(result.cross_validation)
            charts.append(folds)
        return charts

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_side()

    def minimumSizeHint(self) -> QSize:
        """Not the layout's width, which holds the side column at whatever width it last had."""
        narrowest = self.views.minimumSizeHint().width() + GAP + theme.px(_NARROW_SIDE)
        return QSize(narrowest, super().minimumSizeHint().height())

    def _show(self, scene: Scene) -> None:
        self._scene, sample, result = scene, scene.terms.sample, scene.answer
        self._offer(VALIDATION, sample.fitted)
        self._offer(GROUPS, sample.meaning.column(Role.GROUP) is not None)
        self.metrics.setVisible(result is not None)
        self._no_metrics.setVisible(result is None)
        self.absence.setText(scene.absence)
        if result is not None:
            rows = "the test rows" if sample.test.count else "the fit rows" if sample.fitted else "all rows"
            self.metrics.title.setText(f"Error on {rows}")
            self.metrics.show_result(result, self._metric)
        self.split.setVisible(sample.fitted)
        self.compare.setVisible(not sample.fitted)
        if sample.fitted:
            self.split.show_sample(sample)
        else:
            self.predict.hide()
        (self.predict if sample.fitted else self.compare).show_scene(scene)
        self._size_side()
        self._show_working()
        self._show_view()

    def _draw_points(self) -> None:
        """The axes then stay as they are, so that each point stays where it was clicked."""
        self.views.open(PLOT)
        self._is_starting = True
        self.document.edit("Add point", partial(first_point, _FIRST_POINT))

    def _size_side(self) -> None:
        """As much room as the metrics need, while the plot keeps enough."""
        usual = theme.px(_SIDE if self.width() > theme.px(820) else _NARROW_SIDE)
        self._cards.setStretchFactor(self.metrics, len(self.metrics.view.metrics))
        needed = self.metrics.view.sizeHint().width() + 30
        spare = self.width() - self.views.minimumSizeHint().width() - GAP
        self._side.setFixedWidth(max(usual, min(needed, self.width() // 2, spare)))
        if self._scene is not None and self._scene.terms.sample.fitted:
            # In a low window, More metrics takes the room of Predict rather than scrolling.
            cards = (self.metrics, self.split, self.predict)
            is_crowded = sum(card.sizeHint().height() for card in cards) > self.height()
            self.predict.setVisible(not (self.metrics.expanded and is_crowded and self._scene.answer))

    def _offer(self, title: str, offered: bool) -> None:
        if not offered and self.views.current_title == title:
            self.views.open(PLOT)
        bar, index = self.views.bar, self.views.titles.index(title)
        if bar.isTabVisible(index) != offered:
            bar.setTabVisible(index, offered)

    def _show_view(self) -> None:
        if self._scene is not None:
            view = self.views.current
            view.show_scene(self._scene)
            if self._is_starting and isinstance(view, PlotView):
                view.touch.set_view(_BLANK_PLOT)
                view.chart.setFocus()
            self._is_starting = False

    def _work(self, metric: str | None) -> None:
        self._metric = metric
        if metric is None:
            self.metrics.view.selectionModel().clearCurrentIndex()
        if self._scene is not None:
            self._show(self._scene)

    def _show_working(self) -> None:
        result, model = (self._scene.answer, self._scene.model) if self._scene else (None, None)
        self._working_card.setVisible(bool(result and self._metric))
        if result and model and self._metric:
            self.working.show_working(metric_working(result, model, self._metric))
