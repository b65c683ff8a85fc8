"""The Export menu, and the answer to a chart's own Copy and Save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QMenu
from shiboken6 import isValid

from core.files import write_bytes
from core.report.contents import Options
from core.report.tables import as_cells, as_markdown
from core.result import Result, ResultTable
from core.study import Kind
from core.wording import counted
from desktop_app.charts.chart import Chart
from desktop_app.charts.export import CHART_FILES, chart_file, copy_chart
from desktop_app.exports.files import REPORTS, ROWS, report_writer, save_rows
from desktop_app.exports.saver import save_export
from desktop_app.tab import Tab
from desktop_app.theme import theme
from desktop_app.widgets.text import as_caption

if TYPE_CHECKING:
    from desktop_app.window import Window

_REPORT_ITEMS = {
    ".pdf": "Report as &PDF…",
    ".html": "Report as a &web page…",
    ".xlsx": "Results as an &Excel workbook…",
}


class Exports:
    """What can be exported from one tab of a window."""

    def __init__(self, window: "Window", tab: Tab) -> None:
        self._window, self._tab = window, tab

    def fill(self, menu: QMenu) -> None:
        for earlier in menu.findChildren(QMenu):  # Clearing a menu leaves its submenus.
            earlier.deleteLater()
        self._add_reports(menu, with_rows=False)
        self._add_reports(menu.addMenu("Reports with the &rows"), with_rows=True)
        menu.addSeparator()
        menu.addAction("&Table as CSV…", partial(self._save_rows, only_shown=False))
        shown = menu.addAction("Rows &shown as CSV…", partial(self._save_rows, only_shown=True))
        shown.setEnabled(self._tab.sheet.shown_rows() is not None)
        menu.addSeparator()
        charts = [chart for chart in self._tab.findChildren(Chart) if chart.isVisible()]
        charts.sort(key=lambda chart: (chart.mapToGlobal(QPoint()).y(), chart.mapToGlobal(QPoint()).x()))
        for caption, act in (("Copy a &chart", self.copy_chart), ("Save a c&hart", self.save_chart)):
            _add_choices(menu, caption, [(chart.title, partial(act, chart)) for chart in charts])
        menu.addSeparator()
        result = self._tab.document.result
        titles = [table.title for table in result.tables()] if result else []
        markdown = partial(as_markdown, decimals=theme.decimals)
        for caption, form in (("Copy a table as ce&lls", as_cells), ("Copy a table as &Markdown", markdown)):
            _add_choices(menu, caption, [(title, partial(self._copy_table, title, form)) for title in titles])
        if self._tab.kind is Kind.CLASSIFICATION:
            menu.addAction("Copy the class&ification report", partial(self._with_result, self._copy_report))

    def copy_chart(self, chart: Chart) -> None:
        def copy(_: Result | None) -> None:
            if isValid(chart):
                copy_chart(chart)
                self._window.notice.tell(f"Copied the chart “{chart.title}”.")

        self._when_settled(copy)

    def save_chart(self, chart: Chart) -> None:
        def prepare(path: Path) -> Callable[[], None]:
            return partial(write_bytes, path, chart_file(chart, path.suffix.lower()))

        def ask(_: Result | None) -> None:
            if isValid(chart):
                save_export(self._window, chart.title, CHART_FILES, prepare)

        self._when_settled(ask)

    def _add_reports(self, menu: QMenu, with_rows: bool) -> None:
        for suffix, caption in _REPORT_ITEMS.items():
            menu.addAction(caption, partial(self._with_result, partial(self._save_report, suffix, with_rows)))

    def _save_report(self, suffix: str, with_rows: bool, result: Result) -> None:
        prepare = partial(report_writer, result=result, options=Options(theme.decimals, with_rows))
        kinds = {suffix: REPORTS[suffix]} | REPORTS
        save_export(self._window, self._named("report"), kinds, prepare, "It lists rows of your data." * with_rows)

    def _save_rows(self, only_shown: bool) -> None:
        def ask(result: Result | None) -> None:
            study = result.study if result else self._tab.document.study
            rows = self._tab.sheet.shown_rows() if only_shown else None

            told = f"It has {counted(study.table.length if rows is None else len(rows), 'row')}."
            save_export(
                self._window,
                self._named("rows"),
                ROWS,
                lambda path: partial(save_rows, path, study, result, rows),
                told,
            )

        self._when_settled(ask)

    def _copy_table(self, title: str, form: Callable[[ResultTable], str]) -> None:
        def copy(result: Result) -> None:
            if table := next((table for table in result.tables() if table.title == title), None):
                self._copy_text(form(table), f"the table “{title}”")
            else:
                self._window.warn(f"The result has changed, and no longer has the table “{title}”.")

        self._with_result(copy)

    def _copy_report(self, result: Result) -> None:
        from core.classification import ClassificationResult

        if isinstance(result, ClassificationResult):
            model = self._tab.links.model
            text = result.classification_report(model, theme.decimals)
            self._copy_text(text, f"the classification report of {result.models[model].name}")

    def _copy_text(self, text: str, what: str) -> None:
        QApplication.clipboard().setText(text)
        self._window.notice.tell(f"Copied {what}.")

    def _with_result(self, use: Callable[[Result], object]) -> None:
        """During a long job another tab may come into sight, and its result is not the one that was asked for."""

        def checked(result: Result) -> None:
            if isValid(self._tab) and result is self._tab.document.result:
                use(result)
            else:
                self._window.warn("Another tab was opened before the export could start, so nothing was exported.")

        self._window.with_result(checked)

    def _when_settled(self, use: Callable[[Result | None], object]) -> None:
        """A table, or a plot of its points, is worth having even when it cannot be judged."""
        self._window.finish_typing()
        document = self._tab.document
        if document.problem is not None and not document.is_busy and self._window.jobs.monitor is None:
            use(None)
        else:
            self._with_result(use)

    def _named(self, what: str) -> str:
        origin = self._tab.document.study.origin
        return f"{Path(origin.name).stem if origin.path else origin.name} {what}"


def _add_choices(menu: QMenu, caption: str, choices: list[tuple[str, Callable[[], object]]]) -> None:
    submenu = menu.addMenu(caption)
    submenu.setEnabled(bool(choices))
    for text, act in choices:
        submenu.addAction(as_caption(text), act)
