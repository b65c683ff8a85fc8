"""The menus of a cell, of a column and of a detail."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from core.table import ColumnId
from desktop_app.sheet.arranger import Arranger
from desktop_app.sheet.commands import Commands
from desktop_app.sheet.model import NOT_USED
from desktop_app.sheet.view import SheetView
from desktop_app.widgets.controls import context_menu
from desktop_app.widgets.text import as_caption

Standard = QKeySequence.StandardKey


class Menus(QObject):
    """Also binds the keys that the cell's menu shows."""

    def __init__(self, view: SheetView, commands: Commands, arranger: Arranger) -> None:
        super().__init__(view)
        self._view, self._model, self._commands, self._arranger = view, view.sheet_model, commands, arranger
        view.menu_wanted.connect(self.for_cells)
        view.header.menu_wanted.connect(self.for_column)
        view.header.rename_wanted.connect(commands.rename_column)
        view.keys.bind(Standard.Cut, commands.cut)
        view.keys.bind(Standard.Copy, commands.copy)
        view.keys.bind(Standard.SelectAll, view.selectAll)
        view.keys.bind("Del", commands.clear)
        view.keys.bind("Backspace", commands.clear)
        view.keys.bind("Ctrl+D", commands.fill_down)

    def for_cells(self, point: QPoint) -> None:
        commands, menu = self._commands, self._menu()
        _add(menu, "Cut", commands.cut, QKeySequence(Standard.Cut))
        _add(menu, "Copy", commands.copy, QKeySequence(Standard.Copy))
        _add(menu, "Copy with headers", partial(commands.copy, with_header=True))
        _add(menu, "Paste", lambda: commands.paste(QApplication.clipboard().text()), QKeySequence(Standard.Paste))
        _add(menu, "Clear", commands.clear, QKeySequence("Del"))
        _add(menu, "Fill down", commands.fill_down, QKeySequence("Ctrl+D"))
        menu.addSeparator()
        _add(menu, "Insert rows", commands.insert_rows)
        _add(menu, "Delete rows", commands.delete_rows)
        _add(menu, "Insert column", commands.insert_column)
        _add(menu, "Delete columns", commands.delete_columns)
        menu.addSeparator()
        for detail in self._model.outcomes.details:
            self._add_for_detail(menu.addMenu(detail.name.capitalize()), detail.name)
        menu.popup(point)

    def for_column(self, position: int) -> None:
        commands, menu = self._commands, self._menu()
        roles = QActionGroup(menu)
        for role in (*self._model.document.study.kind.roles, None):
            action = _add(menu, role.caption if role else NOT_USED, partial(commands.give_role, position, role))
            action.setCheckable(True)
            action.setChecked(role is self._model.role(position))
            roles.addAction(action)
        menu.addSeparator()
        self._add_sorting(menu, self._model.column_id(position))
        menu.addSeparator()
        _add(menu, "Rename", partial(commands.rename_column, position))
        _add(menu, "Insert column to the left", partial(commands.insert_column, position))
        _add(menu, "Insert column to the right", partial(commands.insert_column, position + 1))
        _add(menu, "Add a model", commands.add_model)
        _add(menu, "Delete column", partial(commands.delete_columns, position))
        menu.popup(self._view.header.below_chip(position))

    def for_detail(self, name: str, point: QPoint) -> None:
        menu = self._menu()
        self._add_for_detail(menu, name)
        menu.popup(point)

    def _add_for_detail(self, menu: QMenu, name: str) -> None:
        self._add_sorting(menu, name)
        _add(menu, "Copy column", partial(self._commands.copy_detail, name))

    def _add_sorting(self, menu: QMenu, key: ColumnId | str) -> None:
        _add(menu, "Sort ascending", partial(self._arranger.sort, (key, False)))
        _add(menu, "Sort descending", partial(self._arranger.sort, (key, True)))
        if self._model.sorted_by:
            _add(menu, "Original order", partial(self._arranger.sort, None))

    def _menu(self) -> QMenu:
        self._commands.settle()
        return context_menu(self._view)


def _add(menu: QMenu, text: str, act: Callable[[], object], keys: QKeySequence | None = None) -> QAction:
    """The keys are only shown: as a shortcut they would clash with the window's own."""
    hint = f"\t{keys.toString(QKeySequence.SequenceFormat.NativeText)}" if keys else ""
    action = menu.addAction(as_caption(text) + hint)
    action.triggered.connect(lambda: act())
    return action
