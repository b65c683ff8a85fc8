"""The matrix and the metrics, with a row of views under them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from core.classification.result import ClassificationResult
from desktop_app.charts.chart import Chart
from desktop_app.classification.carried import carried_over
from desktop_app.classification.matrix.card import MatrixCard
from desktop_app.classification.views import VIEWS
from desktop_app.classification.views.view import Showing, View
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.panel import ResultPanel
from desktop_app.theme import theme
from desktop_app.widgets.layout import GAP, column, holding, row
from desktop_app.widgets.metrics_card import MetricsCard
from desktop_app.widgets.text import as_tooltip
from desktop_app.widgets.views import Views

_INTERVALS = (
    "Other rows of the same kind would give somewhat different numbers. The bar under each shows how different: "
    "made this way, 19 bars in 20 take in the true value. More rows make them shorter."
)
_ENOUGH_ABOVE = 210  # Pixels that the matrix keeps, unless a view would then be too low to read.
_LEAST_ABOVE = 160  # Below this the whole panel scrolls.


class ClassificationPanel(ResultPanel[ClassificationResult]):
    def __init__(self, document: Document, links: Links) -> None:
        super().__init__(document, links)
        self.metric_key = "recall"
        self._result: ClassificationResult | None = None
        self._question: tuple[object, ...] = ()
        self._follows_leader = self._on_baseline = False
        self._dragged: dict[str, int] = {}  # The heights that the user has given to views, by dragging the divider.
        self.matrix = MatrixCard(document, links)
        self.matrix.form_changed.connect(self._show)
        self.matrix.enlarged.connect(self._enlarge)
        self.metrics = MetricsCard()
        self.metrics.metric_chosen.connect(self._choose_metric)
        self.metrics.model_chosen.connect(links.choose_model)
        self.metrics.subtitle.setToolTip(as_tooltip(_INTERVALS))
        self.views: Views[View] = Views("Views", {title: partial(self._build, kind) for title, kind in VIEWS.items()})
        self._sized_for = self.views.current
        self._model_in_sight = 0
        self.views.opened.connect(self._show)
        above = row(spacing=GAP)
        above.addWidget(self.matrix, 46)
        above.addWidget(self.metrics, 54)
        self._divider = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        self._divider.addWidget(holding(above))
        self._divider.addWidget(self.views)
        self._divider.splitterMoved.connect(self._keep_height)
        self.setLayout(column(self._divider))
        links.model_changed.connect(self._take_model)

    def show_result(self, result: ClassificationResult) -> None:
        self._result = carried_over(result, self._result)
        self._follow_leader(result)
        self._show()

    @staticmethod
    def report_charts(result: ClassificationResult) -> list[Chart]:
        from desktop_app.classification.charts.report import report_charts

        return report_charts(result)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _show(self) -> None:
        if self._result is None:
            return
        showing = self._showing(self._result)
        self.matrix.show_result(showing.result, showing.metric)
        self.metrics.show_result(showing.result, showing.metric, ("accuracy",) if self.links.concealed else None)
        self.views.current.present(showing)
        self._share_height()
        if showing.index != self._model_in_sight and self.isVisible():
            self._model_in_sight = showing.index
            self.metrics.scroll_to_model(showing.index)

    def _showing(self, result: ClassificationResult) -> Showing:
        applies = any(metric.key == self.metric_key for metric in result.metrics) and not self.links.concealed
        return Showing(result, self.links.model, self.metric_key if applies else "accuracy", self._on_baseline)

    def _follow_leader(self, result: ClassificationResult) -> None:
        """New data or a new goal brings up the model that is ahead. An edit or a moved threshold never does."""
        settings = result.study.settings
        question = (result.study.table.lineage, settings.goal, settings.level, settings.costs)
        is_new_data = question[:1] != self._question[:1]
        if question != self._question:
            self._question, self._follows_leader = question, True
        if self._follows_leader and (result.firm or is_new_data):
            self._follows_leader = False
            if not self.links.concealed:
                self.links.choose_model(result.leader)
                self._follows_leader = not result.firm

    def _take_model(self) -> None:
        self._follows_leader = self._on_baseline = False

    def _choose_metric(self, key: str) -> None:
        self.metric_key, self._on_baseline = key, self.metrics.view.currentIndex().column() == 1
        self._show()

    def _build(self, kind: Callable[[], type[View]]) -> View:
        return kind()(self.document, self.links, self.matrix)

    def _enlarge(self, on: bool) -> None:
        self.metrics.setVisible(not on)
        self.views.setVisible(not on)

    def _keep_height(self) -> None:
        self._dragged[self.views.current_title] = self.views.height()
        self._share_height()

    def _share_height(self) -> None:
        """A view that only says what it needs leaves the divider where it is."""
        room, view = self.height() - GAP, self.views.current
        if view.need.isHidden() or self.links.concealed:
            self._sized_for = view
        least = self.views.bar.sizeHint().height() + 20 + self._sized_for.least_height(self.width() - 42)
        self.setMinimumHeight(theme.px(_LEAST_ABOVE) + GAP + least)
        wanted = min(room * self._sized_for.share_of_height, room - theme.px(_ENOUGH_ABOVE))
        below = self._dragged.get(self.views.current_title, round(max(wanted, least)))
        self.metrics.fit_height(room - below)
        self._divider.setSizes([room - below, below])
