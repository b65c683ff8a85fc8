"""A real tab, on a document of its own, set up for one step of a lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from core.learning.lesson import Step
from core.learning.stage import Stage
from core.result import Result
from desktop_app.document import Document
from desktop_app.jobs import Jobs
from desktop_app.learn.parts import Paragraph
from desktop_app.tab import Tab
from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import GAP, STRETCH, Card, column
from desktop_app.widgets.metrics_card import MetricsCard
from desktop_app.widgets.views import Views

_LEAST_FOR_RESULTS = 560
_MOST_FOR_TABLE = 0.62


class Workbench(Tab):
    """A task's table is never cut off. Where that leaves the results no room, only the metrics stay."""

    table_toggled = Signal(bool)

    def __init__(self, stage: Stage, jobs: Jobs) -> None:
        super().__init__(Document(stage.start.study), jobs)
        self.document.setParent(self)
        self._stage = stage
        self._covered: tuple[bool, bool] = (False, False)
        step = stage.step
        self.sheet.setVisible(step.needs_table)
        if step.hide:
            self.links.conceal(True)
        if step.view is not None:
            self._open_view(step.view)
        if step.model is not None:
            self.document.when_firm(self._choose_model)  # By then the panel has made its own choice.
        for signal in (self.links.concealed_changed, self.document.result_changed):
            signal.connect(self._arrange)
        self.links.rows_wanted.connect(self._show_wanted_rows)

    def show_table(self, shown: bool) -> None:
        self.sheet.setVisible(shown)
        self._arrange()
        self.table_toggled.emit(shown)

    def reveal(self) -> None:
        """Show the results, now that the task is done."""
        self.links.conceal(False)
        self.show_table(not self.sheet.isHidden() and not self._is_cramped)

    def show_form(self, form: QWidget | None, with_verdict: bool = True) -> None:
        """A tab drops its form when the data is edited, but here the form stays for as long as its cause does."""
        if form is not None or not any(self._covered):
            super().show_form(form, with_verdict)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    @property
    def _is_cramped(self) -> bool:
        return not self.sheet.isHidden() and self.width() - self.sheet.minimumWidth() < theme.px(_LEAST_FOR_RESULTS)

    def _arrange(self) -> None:
        self.sheet.setMinimumWidth(min(self.sheet.preferred_width(), round(self.width() * _MOST_FOR_TABLE)))
        hidden, cramped = self._stage.step.hide == "results" and self.links.concealed, self._is_cramped
        if (hidden, cramped) != self._covered:
            self._covered, focused = (hidden, cramped), QApplication.focusWidget()
            form = _cover(self._stage.step) if hidden else _InBrief(self) if cramped else None
            self.show_form(form, with_verdict=form is None)
            if focused is not None and (focused.isVisible() or not self.isAncestorOf(focused)):  # show_form took it.
                focused.setFocus()
            else:
                (self.panel if self.sheet.isHidden() else self.sheet).setFocus()

    def _show_wanted_rows(self, _: str, rows: object) -> None:
        if rows is not None:
            self.show_table(True)

    def _choose_model(self, _: Result) -> None:
        self.links.choose_model(self._stage.first_model)

    def _open_view(self, title: str) -> None:
        views = self.panel.findChild(Views)
        assert views is not None
        if title in views.titles:
            views.open(title)
        else:
            self.notice.warn(f"The lesson asks for a view called {title}. The views are: {', '.join(views.titles)}.")


class _InBrief(QWidget):
    """The live metrics alone, for when the table leaves no room for the rest."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._document, self._links = bench.document, bench.links
        self.metrics, self.absence = MetricsCard(), Paragraph(look="muted")
        whole = button("Show all the results", lambda: bench.show_table(False))
        self.setLayout(column(self.metrics, self.absence, whole, STRETCH, spacing=GAP))
        for signal in (self._document.result_changed, self._links.concealed_changed, theme.changed):
            signal.connect(self._show)
        self._show()

    def _show(self) -> None:
        result = None if self._links.concealed else self._document.result
        self.metrics.setVisible(result is not None)
        self.absence.say(str(self._document.problem or ""))
        if result is not None:
            self.metrics.show_result(result, None)


def _cover(step: Step) -> Card:
    when = "once your answer is right" if step.task and step.reveal else "in a later step"
    note = f"The results appear here {when}, or when you press F6."
    lines = (Paragraph("Work it out from the table", "heading"), Paragraph(note, "muted"))
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    card = Card()
    card.body.addLayout(column(STRETCH, *lines, STRETCH))
    return card
