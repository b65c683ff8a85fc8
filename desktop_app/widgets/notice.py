"""A message in place, with at most one thing to do about it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import row
from desktop_app.widgets.text import Text, announce, as_caption, restyle

Offer = tuple[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setAccessibleName("Notice")
        self.text = Text(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offer = button("", self._accept, "primary")
        self._act: Callable[[], object] | None = None
        layout = row()
        layout.addWidget(self.text, 1)
        layout.addWidget(self.offer)
        layout.addWidget(button("Dismiss", self.hide, "link"))
        layout.setContentsMargins(14, 7, 12, 7)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str, offer: Offer | None = None, failed: bool = False) -> None:
        caption, self._act = offer or ("", None)
        self.text.setText(text)
        self.offer.setText(as_caption(caption))
        self.offer.setVisible(offer is not None)
        restyle(self, "failed", failed)
        self.show()
        announce(self, text)

    def warn(self, text: str, offer: Offer | None = None) -> None:
        self.tell(text, offer, failed=True)

    def _accept(self) -> None:
        self.hide()
        if self._act is not None:
            self._act()
