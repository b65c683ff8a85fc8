"""One tab: the table on the left, and on the right the verdict over the results."""

from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from core.errors import RolesNeededError
from core.finding import Finding
from core.study import Kind
from core.table import BLOCK_ROWS
from desktop_app.document import Document
from desktop_app.jobs import Jobs
from desktop_app.links import Links
from desktop_app.panel import ResultPanel
from desktop_app.problem_page import ProblemPage
from desktop_app.sheet import Sheet
from desktop_app.theme import theme
from desktop_app.widgets.banner import Banner
from desktop_app.widgets.layout import GAP, column, holding, scrolling
from desktop_app.widgets.notice import Notice

# A result that is behind for less than this is not worth a flicker.
_UPDATING_AFTER_MS = 250
_PANEL_WIDTH = 630
_QUESTIONS = {
    Kind.CLASSIFICATION: "Going by accuracy alone, is the model any good?",
    Kind.REGRESSION: "Where would you draw the line?",
}


def panel_type(kind: Kind) -> type[ResultPanel[Any]]:
    if kind is Kind.CLASSIFICATION:
        from desktop_app.classification import ClassificationPanel

        return ClassificationPanel
    from desktop_app.regression import RegressionPanel

    return RegressionPanel


class Tab(QSplitter):
    explanation_wanted = Signal(object)  # With the Concern.

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self.document = document
        self.kind = document.study.kind
        self.links = Links(self)
        self.sheet = Sheet(document, self.links, jobs)
        self.notice = Notice()
        self.banner = Banner()
        self.panel = panel_type(self.kind)(document, self.links)
        self.problem_page = ProblemPage(document)
        self.form: QWidget | None = None
        self._panel_area = scrolling(self.panel)
        self._results = column(self.notice, self.banner, spacing=GAP)
        self._results.addWidget(self._panel_area, 1)
        self._results.addWidget(self.problem_page, 1)
        self.addWidget(self.sheet)
        self.addWidget(holding(self._results))
        self.setHandleWidth(GAP)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        self._sized_by_hand = self._has_shown_much = False
        self._updating = QTimer(self, singleShot=True, interval=_UPDATING_AFTER_MS)
        self._connect()
        self._show_result()

    def show_form(self, form: QWidget | None, with_verdict: bool = True) -> None:
        """Put a form in place of the results, or with None bring them back."""
        self.banner.setVisible(with_verdict)
        if self.form is not None:
            self.form.hide()
            self.form.deleteLater()
        self.form = form
        if form is not None:
            self._results.addWidget(form, 1)
        self._show_result()
        (form or self.sheet).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_sheet()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit_sheet()

    def _connect(self) -> None:
        self.document.study_changed.connect(self._follow_study)
        self.document.resetting.connect(self._renew_panel)
        for signal in (self.document.result_changed, self.links.model_changed, self.links.concealed_changed):
            signal.connect(self._show_result)
        theme.changed.connect(self._show_result)
        self.document.refused.connect(self.notice.warn)
        self.sheet.told.connect(self.notice.tell)
        self.banner.rows_wanted.connect(self._show_rows)
        self.banner.why_wanted.connect(self._explain)
        self._updating.timeout.connect(self.banner.updating.show)
        self.splitterMoved.connect(self._keep_sizes)

    def _renew_panel(self) -> None:
        """Each view keeps the last result that it showed, and with it a table that may fill the memory."""
        if not self._has_shown_much:
            return
        self._has_shown_much = False
        old, self.panel = self._panel_area, panel_type(self.kind)(self.document, self.links)
        self._panel_area = scrolling(self.panel)
        self._results.insertWidget(self._results.indexOf(old), self._panel_area, 1)
        old.hide()
        old.deleteLater()
        self._show_result()

    def _follow_study(self) -> None:
        if self.banner.isHidden():  # Other data has come in some other way than through the form.
            self.show_form(None)
        self.notice.hide()
        if not self._updating.isActive():
            self._updating.start()

    def _show_result(self) -> None:
        result, problem = self.document.result, self.document.problem
        if not self.document.is_busy:
            self._updating.stop()
            self.banner.updating.hide()
        self._has_shown_much |= bool(result or problem) and self.document.study.table.length > BLOCK_ROWS
        has_panel = result is not None or (problem is not None and self.panel.show_problem(problem))
        if result is not None:
            if self.links.model >= len(result.models):
                self.links.choose_model(0)  # Which comes back here.
                return
            if self.links.concealed:
                self.banner.show_message(_QUESTIONS[self.kind], "Make your guess, then reveal the answer (F6).")
            else:
                self.banner.show_result(result)
            self.panel.show_result(result)
        elif problem is not None:
            self.banner.show_message(str(problem))
            self.problem_page.show_problem(problem, self.panel.ways_to_start())
            if isinstance(problem, RolesNeededError):
                self.sheet.point_at_roles()
        else:
            self.banner.show_message("Working out the result…")
        self._panel_area.setVisible(has_panel and self.form is None)
        self.problem_page.setVisible(not has_panel and self.form is None)
        self._fit_sheet()

    def _fit_sheet(self) -> None:
        if not self._sized_by_hand and self.isVisible() and self.sheet.isVisible():
            width = min(self.sheet.preferred_width(), max(self.width() - theme.px(_PANEL_WIDTH), self.width() // 4))
            width = min(width, round(self.width() * 0.38))
            if width != self.sizes()[0]:
                self.setSizes([width, self.width() - GAP - width])

    def _keep_sizes(self) -> None:
        self._sized_by_hand = True

    def _show_rows(self, finding: Finding) -> None:
        self.links.show_rows(finding.concern.title, finding.rows)

    def _explain(self, finding: Finding) -> None:
        concern = finding.concern
        self.notice.tell(
            f"{concern.title}. {concern.why}", ("Learn more", lambda: self.explanation_wanted.emit(concern))
        )
