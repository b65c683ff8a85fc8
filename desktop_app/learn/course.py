"""The list of lessons, with how far the student has got in each."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.learning.lesson import Lesson, course
from core.learning.record import Record
from desktop_app.learn.parts import Confirm, Dots, Paragraph, heading, marked
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import GAP, STRETCH, Card, column, row, scrolling
from desktop_app.widgets.text import Text, restyle

_LEAD = (
    "Eight short lessons in the real views. Each has data of its own, so your work in the other tabs stays as it is."
)


class CoursePage(QWidget):
    lesson_wanted = Signal(object)
    file_wanted = Signal()

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self.cards = [_LessonCard(number, lesson) for number, lesson in enumerate(course(), 1)]
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for at, card in enumerate(self.cards):
            card.start.clicked.connect(partial(self._start, card.lesson))
            grid.addWidget(card, at // 2, at % 2)
            grid.setColumnStretch(at % 2, 1)
        self.reset = Confirm("Reset progress", "Forget every lesson and practice answer?", "Forget")
        foot = row(button("Open a lesson file…", self.file_wanted.emit, "link"), STRETCH, self.reset)
        self.setLayout(column(scrolling(column(heading("Lessons", _LEAD), grid, foot, STRETCH, spacing=GAP))))
        self.refresh()

    def refresh(self) -> None:
        done = [self._record.done(card.lesson) for card in self.cards]
        unfinished = (card for card, steps in zip(self.cards, done, strict=True) if len(steps) < len(card.lesson.steps))
        suggested = next(unfinished, None)
        for card, steps in zip(self.cards, done, strict=True):
            card.show_progress(steps, card is suggested)
        self.suggested = (suggested or self.cards[0]).start

    def _start(self, lesson: Lesson, _: bool = False) -> None:
        self.lesson_wanted.emit(lesson)


class _LessonCard(Card):
    def __init__(self, number: int, lesson: Lesson) -> None:
        super().__init__()
        self.lesson = lesson
        self.setAccessibleName(f"Lesson {number}: {lesson.title}")
        self.number = marked(Text(str(number)), "badge")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.dots, self.count = Dots(), Text(look="small")
        self.start = button("Start", lambda: None)
        self.body.setContentsMargins(16, 12, 14, 12)
        self.head.setSpacing(10)
        self.head.addWidget(self.number)
        self.head.addWidget(Text(lesson.title, "heading", wrap=True), 1)
        self.body.addWidget(Paragraph(lesson.about, "muted"), 1)
        self.body.addLayout(row(self.dots, self.count, self.start, spacing=12))

    def show_progress(self, done: set[int], suggested: bool) -> None:
        steps = len(self.lesson.steps)
        finished = len(done) == steps
        self.dots.show_steps(steps, done)
        self.count.setText("✓ Done" if finished else f"{len(done)} of {steps}" if done else f"{steps} steps")
        self.start.setText("Repeat" if finished else "Continue" if done else "Start")
        self.start.setAccessibleName(f"{self.start.text()}: {self.lesson.title}")
        restyle(self.start, "look", "primary" if suggested else "plain")
        restyle(self.number, "done", finished)
