"""The three tabs, and the few buttons that most visits need."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QPushButton, QTabBar

from core.study import Kind
from desktop_app.widgets.controls import button, menu_button
from desktop_app.widgets.layout import STRETCH, holding, row

if TYPE_CHECKING:
    from desktop_app.window.menus import Menus

PAGES = (*(kind.caption for kind in Kind), "Learn")
LEARN = PAGES.index("Learn")


class TopBar(QFrame):
    def __init__(self, menus: "Menus") -> None:
        super().__init__()
        self.setObjectName("topBar")
        self.tabs = QTabBar(usesScrollButtons=False)
        self.tabs.setAccessibleName("Tabs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in PAGES:
            self.tabs.addTab(title)
        self._working = holding(
            row(_for(menus.open, "Open…"), _for(menus.paste, "Paste"), menu_button("Export", menus.export))
        )
        self.conceal = _for(menus.conceal, "Hide answer")
        self._presenting = holding(row(self.conceal, _for(menus.reset, "Reset"), _for(menus.present, "Exit")))
        layout = row(self.tabs, STRETCH, menu_button("Examples", menus.examples), self._working, self._presenting)
        layout.setContentsMargins(14, 0, 10, 1)
        self.setLayout(layout)
        self._show_mode(presenting=False)
        menus.present.toggled.connect(self._show_mode)
        menus.conceal.toggled.connect(self._show_concealed)

    def show_page(self, index: int) -> None:
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(index)

    def _show_mode(self, presenting: bool) -> None:
        # Both at once, even for a moment, could push the window wider.
        (self._working if presenting else self._presenting).hide()
        (self._presenting if presenting else self._working).show()

    def _show_concealed(self, concealed: bool) -> None:
        self.conceal.setText("Reveal" if concealed else "Hide answer")


def _for(action: QAction, caption: str) -> QPushButton:
    made = button(caption, action.trigger)
    made.setToolTip(action.shortcut().toString())
    return made
