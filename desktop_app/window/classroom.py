"""Teaching from a projector: large type, a hidden answer, and a way back to the example."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent

from core.examples import examples
from desktop_app import appearance
from desktop_app.preferences import preferences
from desktop_app.tab import Tab
from desktop_app.theme import theme
from desktop_app.widgets.layout import GAP

if TYPE_CHECKING:
    from desktop_app.window.window import Window

_PROJECTOR_ZOOM = 1.3


class Classroom:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._shows_table = True
        self._geometry = QByteArray()
        self._had_table, self._zoom = True, theme.zoom

    def present(self, presenting: bool) -> None:
        """The whole screen goes to the results. The table is one key away."""
        window = self._window
        window.menuBar().setVisible(not presenting)
        window.status.setVisible(not presenting)
        window.pages.setContentsMargins(GAP, GAP, GAP, GAP * presenting)
        if presenting:
            self._geometry = window.saveGeometry()
            preferences().setValue("geometry", self._geometry)
            self._had_table, self._shows_table, self._zoom = self._shows_table, False, theme.zoom
            theme.apply(zoom=max(theme.zoom, _PROJECTOR_ZOOM))
            window.showFullScreen()
        else:
            self._shows_table = self._had_table
            self.restore_zoom()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # Large text still sets the least size.
            window.showNormal()
            window.restoreGeometry(self._geometry)

    def restore_zoom(self) -> None:
        """A size of text that was chosen for the projector is not for the desk."""
        appearance.choose("zoom", self._zoom)

    def show_table(self, shown: bool) -> None:
        if self._window.is_learning:
            self._window.learn.show_table(shown)
        else:
            self._shows_table = shown
            self.follow(self._window.current_tab)

    def follow(self, tab: Tab | None) -> None:
        if tab is not None and not self._window.is_learning and tab.sheet.isHidden() == self._shows_table:
            tab.sheet.setVisible(self._shows_table)
            (tab.sheet if self._shows_table else tab.panel).setFocus()

    def conceal(self, concealed: bool) -> None:
        if (tab := self._window.current_tab) is not None:
            tab.links.conceal(concealed)
            self._window.status.follow(tab)

    def reset(self) -> None:
        workspace = self._window.workspace
        if self._window.is_learning:
            self._window.learn.reset_data()
        else:
            workspace.load_example(workspace.last_example.get(workspace.current, examples(workspace.current)[0]))
