"""How to use the app, and its shortcuts."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from core.learning.glossary import help_topics
from desktop_app.learn.parts import Paragraph, heading
from desktop_app.widgets.layout import GAP, STRETCH, Card, column, row, scrolling
from desktop_app.widgets.text import Text

_LEAD = "Fourfold says whether a model is any good, and which one to pick."


class HelpPage(QWidget):
    def __init__(self, actions: Sequence[QAction]) -> None:
        """The shortcuts are read from the window's own actions, so they are this platform's and never out of date."""
        super().__init__()
        using, keys = Card(), Card("Shortcuts")
        using.setAccessibleName("Using Fourfold")
        for topic in help_topics():
            using.body.addLayout(column(Paragraph(topic.title, "title"), Paragraph(topic.text), spacing=3))
            using.body.addSpacing(8)
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        for at, action in enumerate(each for each in actions if not each.shortcut().isEmpty()):
            name = action.text().replace("&", "").rstrip("…")
            # Undo and Redo go on to name the latest edit.
            grid.addWidget(Text(name.split()[0] if name.startswith(("Undo", "Redo")) else name, wrap=True), at, 0)
            native = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            grid.addWidget(Text(native, "muted"), at, 1, Qt.AlignmentFlag.AlignTop)
        keys.body.addLayout(grid)
        cards = row(spacing=GAP)
        for card, share in ((using, 3), (keys, 2)):
            card.body.setContentsMargins(18, 12, 18, 10)
            card.body.addStretch(1)
            cards.addWidget(card, share)
        area = scrolling(column(heading("Help", _LEAD), cards, STRETCH, spacing=GAP))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # The arrow keys scroll it.
        area.setAccessibleName("Help")
        self.setLayout(column(area))
        self.setFocusProxy(area)
