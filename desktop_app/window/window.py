"""The main window: the three tabs, and where pastes, drops and files are sent."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from core.finding import Concern
from core.result import Result
from core.study import Kind
from desktop_app.charts.chart import Chart, chart_requests
from desktop_app.file_dialogs import ask_to_open
from desktop_app.jobs import Jobs
from desktop_app.preferences import preferences
from desktop_app.tab import Tab
from desktop_app.widgets.focus import move_focus
from desktop_app.widgets.layout import GAP, column, holding
from desktop_app.widgets.notice import Notice
from desktop_app.window.intake import Intake
from desktop_app.window.menus import Menus
from desktop_app.window.project_commands import ProjectCommands
from desktop_app.window.status_bar import StatusBar
from desktop_app.window.top_bar import LEARN, TopBar
from desktop_app.window.workspace import Workspace

if TYPE_CHECKING:
    from desktop_app.exports.menu import Exports
    from desktop_app.learn import LearnPage

_FIRST_SIZE = QSize(1366, 768)
_FRAME = QSize(0, 30)  # Room for a title bar, whose height is not known until the window shows.
_OPENABLE = "Data, projects and lessons (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods *.parquet *.fourfold *.toml)"


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.workspace = Workspace(self.jobs, self)
        self.projects = ProjectCommands(self.workspace, self, self.finish_typing)
        self.intake = Intake(self.workspace, self.tab)
        self.pages = QStackedWidget()
        self.pages.setContentsMargins(GAP, GAP, GAP, 0)
        self.status = StatusBar(self.jobs)
        self._tabs: dict[Kind, Tab] = {}
        self._learn: LearnPage | None = None
        self._may_close = False
        self.menus = Menus(self)
        self.top_bar = TopBar(self.menus)
        self.setCentralWidget(holding(column(self.top_bar, self.pages, self.status, spacing=0)))
        self.setAcceptDrops(True)
        self.top_bar.tabs.currentChanged.connect(self.show_page)
        self.workspace.switched.connect(self._follow_workspace)
        self.workspace.changed.connect(self._show_title)
        self.status.reading_wanted.connect(self.intake.show_reading)
        self.jobs.failed.connect(self.warn)
        self.projects.recovery.failed.connect(self.warn)
        chart_requests.copy.connect(self._copy_chart)
        chart_requests.save.connect(self._save_chart)
        self._restore_size()
        self._follow_workspace()

    @property
    def is_learning(self) -> bool:
        return self._learn is not None and self.pages.currentWidget() is self._learn

    @property
    def current_tab(self) -> Tab | None:
        """The table and results in sight, which may be a lesson's."""
        return self.learn.tab if self.is_learning else self.tab(self.workspace.current)

    @property
    def notice(self) -> Notice:
        return self.learn.notice if self.is_learning else self.tab(self.workspace.current).notice

    @property
    def learn(self) -> "LearnPage":
        if self._learn is None:
            from desktop_app.learn import LearnPage

            self._learn = LearnPage(self.jobs)
            self._learn.tab_changed.connect(self._follow_page)
            self.pages.addWidget(self._learn)
        return self._learn

    def tab(self, kind: Kind) -> Tab:
        """Built when first needed, which shortens the launch."""
        if kind not in self._tabs:
            tab = self._tabs[kind] = Tab(self.workspace.document(kind), self.jobs)
            tab.sheet.table_pasted.connect(self.intake.paste_as_table)
            tab.explanation_wanted.connect(self._explain)
            tab.problem_page.ways_to_start = [("Paste", self._paste_what_is_missing), ("Open…", self.ask_to_open)]
            if kind is Kind.CLASSIFICATION:
                tab.problem_page.ways_to_start.append(("Start from four counts", self.start_from_counts))
            self.pages.addWidget(tab)
        return self._tabs[kind]

    def show_page(self, index: int) -> None:
        self.finish_typing()
        if index == LEARN:
            self.pages.setCurrentWidget(self.learn)
            self._follow_page()
        else:
            self.workspace.switch_to(list(Kind)[index])

    def warn(self, text: str) -> None:
        self.notice.warn(text)

    def finish_typing(self) -> None:
        for tab in self._tabs.values():
            tab.sheet.commit_editor()

    def with_result(self, use: Callable[[Result], object]) -> None:
        """Call back with the final result in sight, once whatever is being read or worked out has arrived."""

        def ask() -> None:
            if (tab := self.current_tab) is not None:
                tab.document.when_firm(use)

        self.finish_typing()
        self.jobs.after_the_others("Waiting for the result", ask)

    def ask_to_open(self) -> None:
        ask_to_open(self, "Open", _OPENABLE, self.open)

    def open(self, path: Path) -> None:
        from core.project import is_project

        self.finish_typing()
        if path.suffix.lower() == ".toml":
            self.show_page(LEARN)
            self.learn.open_lesson(path)
        elif is_project(path):
            self.projects.open(path)
        else:
            self.intake.open(path)

    def paste(self) -> None:
        self._take(QApplication.clipboard().mimeData(), as_table=False)

    def paste_as_table(self) -> None:
        self._take(QApplication.clipboard().mimeData(), as_table=True)

    def start_from_counts(self) -> None:
        from desktop_app.classification.four_counts import FourCountsForm

        self.workspace.switch_to(Kind.CLASSIFICATION)
        tab, form = self.tab(Kind.CLASSIFICATION), FourCountsForm()
        form.entered.connect(partial(self.workspace.replace, "Start from four counts"))
        form.cancelled.connect(lambda: tab.show_form(None))
        tab.show_form(form, with_verdict=False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would let the source delete its cells.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take(event.mimeData(), as_table=True)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape, where nothing nearer has a use for it, leaves a form or else the presentation."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif (tab := self.current_tab) is not None and tab.form is not None:
            tab.show_form(None)
        elif self.menus.present.isChecked():
            self.menus.present.trigger()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        if self.workspace.has_unsaved_work and not self._may_close:
            event.ignore()
            self.projects.when_safe(self.close_without_asking)
            return
        if self.menus.present.isChecked():
            self.menus.classroom.restore_zoom()
        else:
            preferences().setValue("geometry", self.saveGeometry())
        self.jobs.close()
        self.projects.recovery.close()
        self.workspace.close()
        if self._learn is not None:
            self._learn.shut_down()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _paste_what_is_missing(self) -> None:
        self.tab(self.workspace.current).sheet.go_to_empty_column()
        self.paste()

    def _take(self, offered: QMimeData | None, as_table: bool) -> None:
        files = [url.toLocalFile() for url in offered.urls() if url.isLocalFile()] if offered else []
        text = offered.text() if offered and not files else ""
        self.finish_typing()
        if len(files) == 1:
            self.open(Path(files[0]))
        elif files:
            self.warn("Fourfold opens one file at a time.")
        elif not text:
            self.warn("There is nothing to paste. Copy some cells from a spreadsheet first.")
        elif self.is_learning and not as_table and self.learn.tab is not None:
            self.learn.tab.sheet.paste(text)
        elif as_table or self.is_learning:
            self.intake.paste_as_table(text)
        else:
            self.intake.paste(text)

    def _copy_chart(self, chart: Chart) -> None:
        if exports := self._exports_of(chart):
            exports.copy_chart(chart)

    def _save_chart(self, chart: Chart) -> None:
        if exports := self._exports_of(chart):
            exports.save_chart(chart)

    def _exports_of(self, chart: Chart) -> "Exports | None":
        from desktop_app.exports.menu import Exports

        return Exports(self, self.current_tab) if self.current_tab and self.isAncestorOf(chart) else None

    def _explain(self, concern: Concern) -> None:
        self.show_page(LEARN)
        self.learn.explain(concern)

    def _follow_workspace(self) -> None:
        self.pages.setCurrentWidget(self.tab(self.workspace.current))
        self._follow_page()

    def _follow_page(self) -> None:
        tab = self.current_tab
        self.top_bar.show_page(LEARN if self.is_learning else list(Kind).index(self.workspace.current))
        self.workspace.undo_group.setActiveStack(None)  # type: ignore[arg-type]
        if tab is not None:
            self.workspace.undo_group.addStack(tab.document.undo_stack)
            self.workspace.undo_group.setActiveStack(tab.document.undo_stack)
            if not self.top_bar.tabs.hasFocus() and not self.is_learning and tab.form is None:
                (tab.panel if tab.sheet.isHidden() else tab.sheet).setFocus()
        self.status.follow(tab)
        self.status.reading.setVisible(not self.is_learning)
        self.menus.follow(tab)
        self._show_title()

    def _show_title(self) -> None:
        workspace = self.workspace
        name = workspace.path.name if workspace.path else workspace.document(workspace.current).study.origin.name
        name = "Learn" if self.is_learning and not workspace.has_unsaved_work else name
        # Qt puts the mark of unsaved work at a [*], and reads two of them as text.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]') or 'Untitled'}[*] – Fourfold")
        self.setWindowModified(workspace.has_unsaved_work)

    def _restore_size(self) -> None:
        geometry = preferences().value("geometry")
        if isinstance(geometry, QByteArray) and self.restoreGeometry(geometry):
            return
        room = self.screen().availableSize()
        self.resize(_FIRST_SIZE.boundedTo(room - _FRAME))
        if room.height() <= _FIRST_SIZE.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
