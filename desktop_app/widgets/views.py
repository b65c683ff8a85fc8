"""A card with a row of tabs, which builds each view when it is first opened and updates only the open one."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabBar, QWidget

from desktop_app.theme import theme
from desktop_app.widgets.layout import Card

View = TypeVar("View", bound=QWidget)


class Views(Card, Generic[View]):
    opened = Signal()  # The owner then shows its result in `current`.

    def __init__(self, name: str, builders: Mapping[str, Callable[[], View]]) -> None:
        super().__init__()
        self.body.setContentsMargins(14, 2, 14, 8)
        self._builders = builders
        self.titles = list(builders)
        self._built: dict[str, View] = {}
        self.bar = QTabBar()
        self.bar.setAccessibleName(name)
        for title in builders:
            self.bar.addTab(title)
        self.head.addWidget(self.bar, 1)
        self.bar.currentChanged.connect(self._switch)
        self.current = self._view()

    @property
    def current_title(self) -> str:
        return self.titles[self.bar.currentIndex()]

    def open(self, title: str) -> None:
        self.bar.setCurrentIndex(self.titles.index(title))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Tabs close ranks before any of them goes out of sight."""
        needed = sum(self.bar.fontMetrics().horizontalAdvance(title) + theme.px(26) for title in self._builders)
        style = f"QTabBar::tab {{ padding: {theme.px(7)}px {theme.px(4)}px; }}" if needed > self.width() - 30 else ""
        if style != self.bar.styleSheet():
            self.bar.setStyleSheet(style)

    def _view(self) -> View:
        title = self.current_title
        if title not in self._built:
            self._built[title] = self._builders[title]()
            self.body.addWidget(self._built[title], 1)
        return self._built[title]

    def _switch(self) -> None:
        if (focus := self.window().focusWidget()) is not None and self.current.isAncestorOf(focus):
            self.bar.setFocus()  # Otherwise it would pass to whatever comes next, and might choose something there.
        self.current.hide()
        self.current = self._view()
        self.current.show()
        self.opened.emit()
