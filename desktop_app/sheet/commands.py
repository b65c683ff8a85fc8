"""The commands that change or copy what is selected. Each change is one undo step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from core.editing import columns, copying, pasting, ranges
from core.editing.copying import Copy
from core.editing.order import Area, Order
from core.editing.pasting import Edited
from core.study import Role, Study
from core.table import BLOCK_ROWS, edits
from desktop_app.jobs import Jobs
from desktop_app.sheet import painting
from desktop_app.sheet.view import SheetView

AnyStudy = Study[Any]

# Changing fewer cells, or reading fewer characters, takes no time worth a place in the queue of jobs.
_FEW = 20_000


class Commands(QObject):
    told = Signal(str)
    table_pasted = Signal(str)

    _copied: ClassVar[Copy | None] = None  # Both tabs share it, as they do the clipboard.

    def __init__(self, view: SheetView, jobs: Jobs) -> None:
        super().__init__(view)
        self._view, self._model, self._jobs = view, view.sheet_model, jobs
        self._document = view.sheet_model.document
        self._has_queued = False
        view.typing_began.connect(self.settle)

    def settle(self) -> None:
        """Finish the edits under way, so that the next one applies to what they leave."""
        self._view.editor.commit()
        if self._has_queued:
            self._has_queued = False
            self._jobs.wait()

    def copy(self, with_header: bool = False, then: Callable[[], object] | None = None) -> None:
        order, areas = self._selected()

        def put(copy: Copy) -> None:
            self._put(copy)
            if then is not None:
                then()

        if order.columns_in(areas) and (with_header or order.held(areas[0].places)):
            rows, chosen = order.rows_in(areas), order.columns_in(areas)
            work = partial(copying.copy_cells, order.table, rows, chosen, with_header)
            if _size(areas) < _FEW:
                put(work())
            else:
                self._jobs.run("Copying", work, put)

    def copy_of(self, text: str) -> Copy | None:
        """The cells that were last copied here, if this is their text."""
        return Commands._copied if Commands._copied and Commands._copied.text == text else None

    def copy_detail(self, name: str) -> None:
        order, outcomes = self._model.order, self._model.outcomes
        detail = next((detail for detail in outcomes.details if detail.name == name), None)
        if detail is not None and outcomes.result is not None:
            self._jobs.run("Copying", lambda: copying.copy_detail(detail, order.rows(range(order.length))), self._put)

    def cut(self) -> None:
        """Clears the cells only once they are safely on the clipboard."""
        order, areas = self._selected()

        def clear() -> None:
            if self._is_unchanged(order):
                self._change("Cut", _size(areas), lambda study: Edited(ranges.filled(study, order, areas, "")))

        self.copy(then=clear)

    def paste(self, text: str) -> None:
        order, areas = self._selected()
        copied = self.copy_of(text)
        if not text and copied is None:
            self.told.emit("There is no text on the clipboard to paste.")
        elif pasting.replaces_table(order.table, text) and not (
            copied and order.table.columns and not copied.has_header
        ):
            self.table_pasted.emit(text)
        else:
            size = len(text) + _size(areas) + (order.length if not areas[0].places.start and "\n" in text else 0)
            self._change("Paste", size, lambda study: pasting.paste(study, order, areas, copied or text))

    def clear(self) -> None:
        order, areas = self._selected()
        self._change("Clear", _size(areas), lambda study: Edited(ranges.filled(study, order, areas, "")))

    def fill_down(self) -> None:
        order, areas = self._selected()
        self._change("Fill down", _size(areas), lambda study: Edited(ranges.filled_down(study, order, areas)))

    def insert_rows(self) -> None:
        """As many as are selected, above the first of them."""
        order, (area, *_) = self._selected()
        row, count = order.row(area.places.start), max(1, len(order.held(area.places)))
        if order.table.columns:
            self._change(
                "Insert rows",
                count + _moved(order),
                lambda s: Edited(s.with_table(edits.insert_rows(s.table, row, count))),
            )

    def delete_rows(self) -> None:
        order, areas = self._selected()
        first = Area.cell(areas[0].places.start, self._view.cursor_at[1])
        self._change(
            "Delete rows",
            _size(areas) + _moved(order),
            lambda study: Edited(ranges.without_rows(study, order, areas), first),
        )

    def insert_column(self, position: int | None = None) -> None:
        _, areas = self._selected()
        at = areas[0].columns.start if position is None else position
        cursor = Area.cell(self._view.cursor_at[0], at)
        self._change("Insert column", 0, lambda study: Edited(columns.with_column(study, at), cursor))

    def add_model(self) -> None:
        def add(study: AnyStudy) -> Edited:
            study, position = columns.with_model(study)
            idle = "Predictions are judged against an Actual column. To judge them, change the role of y to Actual."
            return Edited(study, Area.cell(0, position), idle if columns.fits_a_line(study) else "")

        self.settle()
        self._change("Add model", 0, add)
        self._view.setFocus()

    def delete_columns(self, position: int | None = None) -> None:
        """The selected ones, or the one at a position outside the selection."""
        order, areas = self._selected()
        if position is not None and not any(position in area.columns for area in areas):
            areas = [Area.cell(0, position)]
        if chosen := order.columns_in(areas):
            cursor = Area.cell(self._view.cursor_at[0], areas[0].columns.start)
            self._change("Delete columns", 0, lambda study: Edited(columns.without_columns(study, chosen), cursor))

    def rename_column(self, position: int | None = None) -> None:
        self.settle()
        view = self._view
        if not self._model.columnCount():
            return
        position = view.cursor_at[1] if position is None else position
        view.go_to(view.places_in_sight().start, position)
        column = self._model.order.table.columns[position]

        def store(name: str) -> None:
            self._document.edit("Rename column", lambda study: columns.renamed(study, column.id, name))

        view.editor.setAccessibleName("Column name")
        box = painting.name_box(view.header.box(position)).translated(view.header.pos())
        view.editor.open(box, column.name, store, moves=False)
        view.editor.selectAll()

    def give_role(self, position: int, role: Role | None) -> None:
        self.settle()
        if role is not self._model.role(position):
            self._document.edit("Change role", lambda study: study.with_role(self._model.column_id(position), role))

    def _selected(self) -> tuple[Order, list[Area]]:
        self.settle()
        return self._model.order, self._view.areas()

    def _put(self, copy: Copy) -> None:
        Commands._copied = copy
        QApplication.clipboard().setText(copy.text)

    def _is_unchanged(self, order: Order) -> bool:
        if self._document.study.table is not order.table:
            self.told.emit("The table changed in the meantime, so that edit was not made. Try it again.")
        return self._document.study.table is order.table

    def _change(self, name: str, size: int, work: Callable[[AnyStudy], Edited]) -> None:
        order, before = self._model.order, self._document.study

        def applied(done: Edited) -> AnyStudy:
            """Settings that were changed while a job ran are kept."""
            new, now = done.study, self._document.study
            outcome.append(done)
            roles = now.roles if new.roles == before.roles else new.roles
            return now if new is before else replace(now, table=new.table, roles=roles, notations=new.notations)

        def finish(make: Callable[[], Edited]) -> None:
            self._has_queued = False
            if self._is_unchanged(order) and self._document.edit(name, lambda _: applied(make())):
                self._show(outcome[0])

        outcome: list[Edited] = []
        if size < _FEW:
            finish(lambda: work(before))
        else:
            self._has_queued = True
            self._jobs.run(name, lambda: work(before), lambda done: finish(lambda: done))

    def _show(self, done: Edited) -> None:
        if done.area is not None:
            if done.area.size > 1:
                self._view.widths.measure_again()
                self._view.lay_out()
            self._view.select([done.area])
        if done.notice:
            self.told.emit(done.notice)


def _moved(order: Order) -> int:
    """Inserting or deleting a row rebuilds its block in every column, at about this cost in changed cells."""
    return len(order.table.columns) * (50 + min(order.table.length, BLOCK_ROWS) // 50)


def _size(areas: list[Area]) -> int:
    return sum(area.size for area in areas)
