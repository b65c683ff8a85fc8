"""The line at the foot of the window: which rows are used, and how far long work has got."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from core.finding import Concern
from core.progress import Monitor
from core.report.text import rows_line
from desktop_app.jobs import Jobs
from desktop_app.tab import Tab
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import STRETCH, holding, row
from desktop_app.widgets.text import Text

_TICK_MS = 200
_STEPS = 100


class StatusBar(QWidget):
    reading_wanted = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._tab: Tab | None = None
        self.rows = Text(look="muted")
        self.left_out = button("", self._show_left_out, "link")
        self.reading = button("How this was read", self.reading_wanted.emit, "link")
        self.step = Text(look="muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(140)
        self.cancel = button("Cancel", self._cancel, "link")
        self.progress = holding(row(self.step, self.bar, self.cancel))
        self.progress.hide()
        layout = row(self.rows, self.left_out, self.reading, STRETCH, self.progress, spacing=14)
        layout.setContentsMargins(14, 3, 14, 4)
        self.setLayout(layout)
        # It runs only while something is under way, so an idle window uses no CPU.
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._show_progress)
        jobs.busy_changed.connect(self._watch)

    def follow(self, tab: Tab | None) -> None:
        if self._tab is not None:
            self._tab.document.result_changed.disconnect(self._show_rows)
            self._tab.document.study_changed.disconnect(self._watch)
        self._tab = tab
        if tab is not None:
            tab.document.result_changed.connect(self._show_rows)
            tab.document.study_changed.connect(self._watch)
        self._show_rows()

    def _show_rows(self) -> None:
        tab = self._tab
        result = None if tab is None or tab.links.concealed else tab.document.result
        self.rows.setText(rows_line(result) if result else "")
        self.rows.setVisible(result is not None)
        self.left_out.setText(f"{result.rows.left_out:,} left out" if result else "")
        self.left_out.setVisible(bool(result and result.rows.left_out))
        self._watch()

    def _show_left_out(self) -> None:
        if self._tab is not None and (result := self._tab.document.result):
            for finding in result.findings:
                if finding.concern is Concern.ROWS_LEFT_OUT:
                    self._tab.links.show_rows(finding.concern.title, finding.rows)

    def _monitor(self) -> Monitor | None:
        if self._jobs.monitor is None and self._tab is not None and self._tab.document.is_busy:
            return self._tab.document.evaluator.monitor
        return self._jobs.monitor

    def _watch(self) -> None:
        if self._monitor() is None:
            self._timer.stop()
            self.progress.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _show_progress(self) -> None:
        if (monitor := self._monitor()) is not None:
            share = monitor.share
            self.step.setText(monitor.step)
            self.bar.setMaximum(0 if share is None else _STEPS)
            self.bar.setValue(round((share or 0) * _STEPS))
            self.progress.show()
        self._watch()

    def _cancel(self) -> None:
        if self._jobs.monitor is not None:
            self._jobs.cancel()
        elif self._tab is not None:
            self._tab.document.evaluator.cancel()
