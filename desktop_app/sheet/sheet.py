"""The card that holds the grid, the result's columns beside it, and the bars above and below."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.editing.columns import fits_a_line
from core.study import Kind, Study
from core.table import Rows, filled_length
from core.table.shifts import are_versions
from desktop_app.document import Document
from desktop_app.jobs import Jobs
from desktop_app.links import Links
from desktop_app.sheet.arranger import ERRORS_ONLY, Arranger
from desktop_app.sheet.commands import Commands
from desktop_app.sheet.cursor import Cursor
from desktop_app.sheet.details import DETAIL_WIDTH, Details, ScrollBar
from desktop_app.sheet.menus import Menus
from desktop_app.sheet.model import SheetModel
from desktop_app.sheet.view import SheetView
from desktop_app.theme import theme
from desktop_app.widgets.controls import button, toggle
from desktop_app.widgets.layout import STRETCH, Card, row
from desktop_app.widgets.text import Text

_WIDTHS = (300, 520)


class Sheet(Card):
    told = Signal(str)  # A notice for the tab to show.
    table_pasted = Signal(str)  # Text that should replace the whole table.

    def __init__(self, document: Document, links: Links, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._links = document, links
        self.model = SheetModel(document, links, self)
        self.view = SheetView(self.model)
        self.details = Details(self.view)
        self.arranger = Arranger(self.model, links, jobs)
        self._cursor = Cursor(self.view, links)
        commands = self._commands = Commands(self.view, jobs)
        self.details.menu_wanted.connect(Menus(self.view, commands, self.arranger).for_detail)

        self.caption = Text(wrap=True)
        self.show_all = button("Show all", self.arranger.show_all, "link")
        self.add = button("+ Model", self._add, "link")
        self.errors_only = toggle(ERRORS_ONLY, self.arranger.show_errors)
        self.bar = QFrame()
        self._scroll_bar = ScrollBar(self.view)
        self._lay_out()

        commands.told.connect(self.told)
        commands.table_pasted.connect(self.table_pasted)
        document.study_changed.connect(self._follow_study)
        for changed in (document.result_changed, links.model_changed, links.concealed_changed):
            changed.connect(self.arranger.follow)
        self.model.changed.connect(self._show_state)
        self.arranger.arranged.connect(self._cursor.start_again)
        links.rows_wanted.connect(self.view.editor.commit)
        theme.changed.connect(self._restyle)
        self.arranger.follow()

    def cut(self) -> None:
        self._commands.cut()

    def copy(self) -> None:
        self._commands.copy()

    def paste(self, text: str) -> None:
        self._commands.paste(text)

    def clear(self) -> None:
        self._commands.clear()

    def fill_down(self) -> None:
        self._commands.fill_down()

    def select_all(self) -> None:
        self.view.selectAll()

    def insert_rows(self) -> None:
        self._commands.insert_rows()

    def delete_rows(self) -> None:
        self._commands.delete_rows()

    def insert_column(self) -> None:
        self._commands.insert_column()

    def delete_columns(self) -> None:
        self._commands.delete_columns()

    def rename_column(self) -> None:
        self._commands.rename_column()

    def add_model(self) -> None:
        self._commands.add_model()

    def commit_editor(self) -> None:
        self._commands.settle()

    def has_copied(self, text: str) -> bool:
        """Whether the text is a range that was copied here without its headers, and so no table of its own."""
        copied = self._commands.copy_of(text)
        return copied is not None and not copied.has_header

    def shown_rows(self) -> Rows | None:
        """The rows in the order of the view, or None when that is all of them in the table's order."""
        return self.model.order.shown

    def preferred_width(self) -> int:
        study = self._document.study
        details = theme.px(DETAIL_WIDTH) * (1 + fits_a_line(study))
        grid = self.view.verticalHeader().sizeHint().width() + sum(self.view.widths.needed(study.table))
        margins = self.body.contentsMargins()
        around = margins.left() + margins.right() + 2 * self.frameWidth() + self._scroll_bar.sizeHint().width()
        narrowest, widest = map(theme.px, _WIDTHS)
        return max(narrowest, min(grid + details + around, widest))

    def go_to_empty_column(self) -> None:
        """The first that is waiting for data, so that a paste does not land on a filled one."""
        study = self._document.study
        for position, column in enumerate(study.table.names):
            if column in study.roles and not filled_length(study.table, column):
                self.view.go_to(0, position)
                return

    def point_at_roles(self) -> None:
        self.view.header.point_at_roles(True)

    def _lay_out(self) -> None:
        self.setAccessibleName("Data")
        self.setFocusProxy(self.view)
        self.bar.setObjectName("notice")
        bar = row(self.caption, self.show_all)
        bar.setContentsMargins(8, 4, 6, 4)
        bar.setStretch(0, 1)
        self.bar.setLayout(bar)
        foot = row(self.add, STRETCH, self.errors_only)
        foot.setContentsMargins(6, 0, 6, 0)
        self.body.setContentsMargins(2, 6, 2, 6)
        self.body.addLayout(row(self.view, self.details, self._scroll_bar, spacing=0), 1)
        self.body.addWidget(self.bar)
        self.body.addLayout(foot)

    def _add(self) -> None:
        if fits_a_line(self._document.study):
            self._commands.insert_column(self.model.columnCount())
            self.view.setFocus()
        else:
            self.add_model()

    def _follow_study(self, before: Study[Any]) -> None:
        study = self._document.study
        is_replaced = not are_versions(before.table, study.table)
        if is_replaced:
            self.view.editor.cancel()
        if is_replaced or study.roles != before.roles:
            self.view.header.point_at_roles(False)
        self._cursor.note(before)
        self.arranger.follow()
        self._cursor.follow(before)

    def _show_state(self) -> None:
        study, arranger = self._document.study, self.arranger
        self.details.lay_out(arranger.filter is not None)
        self.caption.setText(arranger.caption)
        self.show_all.setText("Show all" if arranger.filter else "Original order")
        self.bar.setVisible(bool(arranger.caption))
        self.add.setText("+ Column" if fits_a_line(study) else "+ Model")
        self.errors_only.setVisible(study.kind is Kind.CLASSIFICATION and not self._links.concealed)
        self.errors_only.setChecked(arranger.filter == ERRORS_ONLY)
        self.errors_only.setEnabled(self._document.result is not None or arranger.filter == ERRORS_ONLY)

    def _restyle(self) -> None:
        self.view.widths.measure_again()
        self.view.lay_out()
        self._show_state()
