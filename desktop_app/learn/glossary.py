"""The searchable glossary."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from core.finding import Concern
from core.learning.glossary import Entry, search
from core.learning.lesson import Lesson, course
from desktop_app.learn.parts import Paragraph, heading, marked
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import GAP, STRETCH, Card, column, row, scrolling
from desktop_app.widgets.text import as_caption

_LEAD = "Every metric, every finding and the words they use, under their other names too."


class GlossaryPage(QWidget):
    lesson_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self._lesson: Lesson | None = None
        self.query = QLineEdit(placeholderText="Search, such as PPV", clearButtonEnabled=True)
        self.query.setAccessibleName("Search the glossary")
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setObjectName("entries")
        self.list.setAccessibleName("Glossary entries")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        index = Card()
        index.body.setContentsMargins(10, 10, 10, 10)
        index.body.addWidget(self.query)
        index.body.addWidget(self.list, 1)
        self.group, self.title, self.names = Paragraph(look="small"), Paragraph(look="formula"), Paragraph(look="muted")
        self.text, self.formula, self.scale = Paragraph(), Paragraph(look="title"), Paragraph(look="muted")
        self.lesson = button("", lambda: self.lesson_wanted.emit(self._lesson), "link")
        parts = (marked(self.text, "prose"), marked(self.formula, "formula"), self.scale, row(self.lesson, STRETCH))
        entry = Card()
        entry.setAccessibleName("Entry")
        entry.body.setContentsMargins(22, 12, 22, 14)
        top = column(self.group, self.title, self.names, spacing=3)
        entry.body.addWidget(scrolling(column(top, *parts, STRETCH, spacing=14)))
        cards = row(spacing=GAP)
        cards.addWidget(index, 2)
        cards.addWidget(entry, 3)
        layout = column(heading("Glossary", _LEAD), spacing=GAP)
        layout.addLayout(cards, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.query)
        self.query.textChanged.connect(self._search)
        self.list.currentRowChanged.connect(self._show_entry)
        self._search("")

    def explain(self, concern: Concern) -> None:
        self.query.clear()
        self.list.setCurrentRow([entry.concern for entry in self._entries].index(concern))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.query.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _search(self, query: str) -> None:
        self.list.clear()
        self._entries = search(query)
        self.list.addItems([entry.title for entry in self._entries])
        self.list.setCurrentRow(0)
        self._show_entry(self.list.currentRow())

    def _show_entry(self, at: int) -> None:
        entry = self._entries[at] if at >= 0 else Entry("Nothing found", "", "Try a shorter word, or another name.")
        self.group.say(entry.group)
        self.title.say(entry.title)
        self.names.say(f"Also called: {', '.join(entry.other_names)}" if entry.other_names else "")
        self.text.say(entry.text)
        self.formula.say(entry.formula)
        self.scale.say(entry.scale)
        self._lesson = next((each for each in course() if entry.concern and entry.concern.code in each.explains), None)
        self.lesson.setVisible(self._lesson is not None)
        if self._lesson is not None:
            self.lesson.setText(as_caption(f"Take the lesson: {self._lesson.title}"))
