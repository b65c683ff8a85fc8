"""The menu bar and every shortcut."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from core.examples import examples
from core.report.tables import as_cells
from core.study import Kind
from desktop_app import appearance
from desktop_app.preferences import forget_files, recent_files
from desktop_app.sheet import Sheet
from desktop_app.tab import Tab
from desktop_app.theme import theme
from desktop_app.widgets.text import as_caption, as_tooltip
from desktop_app.window.classroom import Classroom
from desktop_app.window.top_bar import LEARN, PAGES

if TYPE_CHECKING:
    from desktop_app.window.window import Window

# The table handles these keys itself, so that Ctrl+C in a table of results copies that instead.
_SHEET_COMMANDS: Sequence[tuple[str, Callable[[Sheet], object], str] | None] = (
    ("C&lear", Sheet.clear, "Del"),
    ("Fill &down", Sheet.fill_down, "Ctrl+D"),
    ("Select &all", Sheet.select_all, "Ctrl+A"),
    None,
    ("&Insert rows", Sheet.insert_rows, ""),
    ("Delete ro&ws", Sheet.delete_rows, ""),
    ("Insert colum&n", Sheet.insert_column, ""),
    ("Delete column&s", Sheet.delete_columns, ""),
    ("R&ename column", Sheet.rename_column, ""),
    ("Add a &model", Sheet.add_model, ""),
)


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._need_a_tab: list[QAction] = []
        self.classroom = Classroom(window)
        bar = window.menuBar()
        self._add_file(bar.addMenu("&File"))
        self._add_edit(bar.addMenu("&Edit"))
        self._add_view(bar.addMenu("&View"))
        self._add_classroom(bar.addMenu("&Classroom"))
        self._add_help(bar.addMenu("&Help"))

    def follow(self, tab: Tab | None) -> None:
        for action in self._need_a_tab:
            action.setEnabled(tab is not None)
        self.conceal.setChecked(tab is not None and tab.links.concealed)
        self.classroom.follow(tab)
        self.table.setChecked(tab is not None and not tab.sheet.isHidden())

    def _add_file(self, menu: QMenu) -> None:
        window, projects = self._window, self._window.projects
        self._add(menu, "&New", projects.new, "Ctrl+N")
        self._add(menu, "Start from four &counts…", window.start_from_counts)
        self.open = self._add(menu, "&Open…", window.ask_to_open, "Ctrl+O")
        _filled_when_shown(menu.addMenu("Open &recent"), self._fill_recent)
        self.examples = _filled_when_shown(menu.addMenu("E&xamples"), self._fill_examples)
        self._add(menu, "&How this was read", self._show_reading, "Ctrl+I")
        menu.addSeparator()
        self._add(menu, "&Save", projects.save, "Ctrl+S")
        self._add(menu, "Save &as…", projects.save_as, "Ctrl+Shift+S")
        self.export = _filled_when_shown(menu.addMenu("&Export"), self._fill_export)
        menu.addSeparator()
        self._add(menu, "&Quit", QApplication.closeAllWindows, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit(self, menu: QMenu) -> None:
        window, history = self._window, self._window.workspace.undo_group
        undo, redo = history.createUndoAction(window, "&Undo"), history.createRedoAction(window, "&Redo")
        undo.setShortcut("Ctrl+Z")
        redo_keys = [
            "Ctrl+Shift+Z",
            "Ctrl+Y",
            *(key.toString() for key in QKeySequence.keyBindings(QKeySequence.StandardKey.Redo)),
        ]
        redo.setShortcuts([QKeySequence(keys) for keys in dict.fromkeys(redo_keys)])
        menu.addActions([undo, redo])
        window.addActions([undo, redo])
        menu.addSeparator()
        self._add_for_sheet(menu, "Cu&t", Sheet.cut, "Ctrl+X")
        self._add_for_sheet(menu, "&Copy", Sheet.copy, "Ctrl+C")
        self.copy_metrics = self._add(menu, "C&opy the metrics", self._copy_metrics, "Ctrl+Shift+C")
        self._need_a_tab.append(self.copy_metrics)
        self.paste = self._add(menu, "&Paste", window.paste, "Ctrl+V")
        self._add(menu, "Paste as a new ta&ble", window.paste_as_table, "Ctrl+Shift+V")
        menu.addSeparator()
        for command in _SHEET_COMMANDS:
            if command is None:
                menu.addSeparator()
            else:
                self._add_for_sheet(menu, *command)

    def _add_view(self, menu: QMenu) -> None:
        for index, title in enumerate(PAGES):
            self._add(menu, f"&{title}", partial(self._window.show_page, index), f"Ctrl+{index + 1}")
        menu.addSeparator()
        self.table = self._add_switch(menu, "Ta&ble", self.classroom.show_table, "Ctrl+T")
        schemes = {"As the &system": "system", "&Light": "light", "&Dark": "dark"}
        _filled_when_shown(menu.addMenu("&Theme"), lambda into: _offer(into, "scheme", schemes, appearance.scheme()))
        decimals = {f"&{count}": count for count in appearance.DECIMALS}
        _filled_when_shown(menu.addMenu("&Decimals"), lambda into: _offer(into, "decimals", decimals, theme.decimals))
        menu.addSeparator()
        self._add(menu, "Lar&ger text", partial(appearance.zoom_by, 1), "Ctrl++", "Ctrl+=")
        self._add(menu, "&Smaller text", partial(appearance.zoom_by, -1), "Ctrl+-")
        self._add(menu, "&Normal text", partial(appearance.choose, "zoom", 1.0), "Ctrl+0")

    def _add_classroom(self, menu: QMenu) -> None:
        self.present = self._add_switch(menu, "&Presentation mode", self._present, "F5")
        self.conceal = self._add_switch(menu, "&Hide the answer", self.classroom.conceal, "F6")
        self.reset = self._add(menu, "&Reset to the example", self.classroom.reset, "F7")
        self._need_a_tab += [self.table, self.conceal, self.reset]

    def _add_help(self, menu: QMenu) -> None:
        self._add(menu, "&Help and glossary", self._show_help, "F1")
        self._add(menu, "&About Fourfold", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(each) for each in keys])
        action.triggered.connect(lambda: act())
        self._window.addAction(action)  # So that it works while the menu bar is hidden.
        return action

    def _add_switch(self, menu: QMenu, text: str, act: Callable[[bool], object], keys: str) -> QAction:
        action: QAction = self._add(menu, text, lambda: act(action.isChecked()), keys)
        action.setCheckable(True)
        return action

    def _add_for_sheet(self, menu: QMenu, text: str, act: Callable[[Sheet], object], keys: str) -> None:
        def run() -> None:
            if (tab := self._window.current_tab) is not None:
                act(tab.sheet)

        action = self._add(menu, text, run, keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._need_a_tab.append(action)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        for path in recent_files():
            menu.addAction(as_caption(path.name), partial(self._window.open, path)).setToolTip(as_tooltip(str(path)))
        menu.addSeparator()
        menu.addAction("Clear this list", forget_files).setEnabled(bool(recent_files()))

    def _fill_examples(self, menu: QMenu) -> None:
        workspace = self._window.workspace
        menu.setToolTipsVisible(True)
        for kind in sorted(Kind, key=lambda kind: kind is not workspace.current):
            menu.addAction(kind.caption).setEnabled(False)
            for example in examples(kind):
                action = menu.addAction(as_caption(example.title), partial(workspace.load_example, example))
                action.setToolTip(as_tooltip(example.about))
            menu.addSeparator()
        menu.addAction("Start from four counts…", self._window.start_from_counts)

    def _fill_export(self, menu: QMenu) -> None:
        from desktop_app.exports.menu import Exports

        if (tab := self._window.current_tab) is None:
            menu.addAction("This page has no result to export").setEnabled(False)
        else:
            Exports(self._window, tab).fill(menu)

    def _copy_metrics(self) -> None:
        self._window.with_result(lambda result: QApplication.clipboard().setText(as_cells(result.metrics_table())))

    def _present(self, presenting: bool) -> None:
        self.classroom.present(presenting)
        self.follow(self._window.current_tab)

    def _show_reading(self) -> None:
        self._window.workspace.switch_to(self._window.workspace.current)
        self._window.intake.show_reading()

    def _show_about(self) -> None:
        from desktop_app.window.about import show_about

        show_about(self._window)

    def _show_help(self) -> None:
        self._window.show_page(LEARN)
        self._window.learn.show_help()


def _filled_when_shown(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def _offer(menu: QMenu, name: Literal["scheme", "decimals"], options: dict[str, Any], current: object) -> None:
    group = QActionGroup(menu)
    for text, value in options.items():
        action = group.addAction(menu.addAction(text, partial(appearance.choose, name, value)))
        action.setCheckable(True)
        action.setChecked(value == current)
