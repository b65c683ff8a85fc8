"""Generated exercises, marked one question at a time, and the same exercises as a worksheet."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QSizePolicy, QSpinBox, QWidget

from core.files import write_bytes
from core.learning.exercise import Grid, Question
from core.learning.practice import LAST_SET, exercise
from core.learning.record import Record
from core.learning.worksheet import answer_key, worksheet
from core.study import Kind
from desktop_app.file_dialogs import ask_to_save
from desktop_app.jobs import Jobs
from desktop_app.learn.answering import AnswerField, Feedback
from desktop_app.learn.parts import Paragraph, heading, marked
from desktop_app.widgets.controls import Choice, button
from desktop_app.widgets.layout import GAP, STRETCH, Card, column, empty, holding, row, scrolling
from desktop_app.widgets.notice import Notice
from desktop_app.widgets.text import Text

_LEAD = "Endless made-up exercises. The same set number gives everyone the same ones."
_ADVICE = "Round to two decimals, or type a fraction such as 7/13."


class PracticePage(QWidget):
    def __init__(self, record: Record, jobs: Jobs, notice: Notice) -> None:
        super().__init__()
        self._record, self._jobs, self._notice = record, jobs, notice
        self.position = 1
        self.questions: list[QuestionRow] = []
        self.kind = Choice("Kind of exercise", [(kind.caption, kind) for kind in Kind])
        self.set_number = QSpinBox(minimum=1, maximum=LAST_SET)
        self.set_number.setKeyboardTracking(False)
        self.set_number.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.set_number.setAccessibleName("Set number")
        self.score = Text(look="muted")
        papers = (
            button("Worksheet…", partial(self._ask_to_save, "worksheet", worksheet)),
            button("Answer key…", partial(self._ask_to_save, "answer key", answer_key)),
        )
        controls = row(self.kind, Text("Set", "muted"), self.set_number, STRETCH, *papers, spacing=8)
        self.card = Card("")
        self.card.title.set_look("heading")
        self.card.body.setContentsMargins(18, 12, 18, 12)
        self.card.body.setSpacing(GAP)
        self._content = column(spacing=GAP)
        self.previous = button("Previous", lambda: self._go_to(self.position - 1))
        self.next = button("Next exercise", lambda: self._go_to(self.position + 1), "primary")
        self.next.setAutoDefault(True)
        self.card.body.addLayout(self._content)
        self.card.body.addLayout(row(self.score, STRETCH, self.previous, self.next))
        self._area = scrolling(column(heading("Practice", _LEAD), controls, self.card, STRETCH, spacing=GAP))
        self.setLayout(column(self._area))
        self.kind.chosen.connect(self._follow_set)
        self.set_number.valueChanged.connect(self._follow_set)
        self.refresh()

    def refresh(self) -> None:
        self.set_number.blockSignals(True)
        self.set_number.setValue(min(max(self._record.set_number, 1), LAST_SET))
        self.set_number.blockSignals(False)
        self._show(self._record.place(self.set_number.value(), self.kind.value))

    def _follow_set(self) -> None:
        self._show(self._record.place(self.set_number.value(), self.kind.value))
        self._note_place()

    def _go_to(self, position: int) -> None:
        self._show(position)
        self._note_place()
        self.questions[0].field.setFocus()

    def _show(self, position: int) -> None:
        self.position = position
        made = exercise(self.set_number.value(), self.kind.value, position)
        self.card.title.setText(f"{position}. {made.title}")
        self.card.setAccessibleName(f"Exercise {position}: {made.title}")
        self.previous.setEnabled(position > 1)
        self.questions = [QuestionRow(question) for question in made.questions]
        empty(self._content)
        story = marked(Paragraph(made.story), "prose")
        for part in (story, holding(row(_table(made.grid), STRETCH)), Paragraph(_ADVICE, "small"), *self.questions):
            self._content.addWidget(part)
        for at, question in enumerate(self.questions):
            question.answered.connect(partial(self._note_answer, at))
        self._show_score()

    def _note_place(self) -> None:
        self._record.note_place(self.set_number.value(), self.kind.value, self.position)

    def _note_answer(self, at: int, right: bool) -> None:
        name = f"{self.set_number.value()} {self.kind.value} {self.position} {at}"
        self._record.note_answer(name, right)
        self._show_score()
        if right:
            following = self.questions[at + 1].field if at + 1 < len(self.questions) else self.next
            following.setFocus()
            self._area.ensureWidgetVisible(following)

    def _show_score(self) -> None:
        right, tried = self._record.score
        self.score.setText(f"Right at the first try: {right:,} of {tried:,}" if tried else "")

    def _ask_to_save(self, name: str, html_of: Callable[[int], str]) -> None:
        self.set_number.interpretText()  # A click on a button leaves the focus, and so a typed number, in the box.
        number = self.set_number.value()

        def write(path: Path) -> None:
            from desktop_app.exports.pdf import pdf_of

            write_bytes(path, pdf_of(html_of(number)))

        def save(path: Path) -> None:
            saved = f"Saved the {name} for set {number} as {path.name}."
            self._jobs.run(f"Writing the {name}", partial(write, path), lambda _: self._notice.tell(saved), writes=True)

        ask_to_save(self, f"Save the {name}", f"Set {number} {name}", {".pdf": "PDF"}, save, self._notice.warn)


class QuestionRow(QWidget):
    answered = Signal(bool)

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question
        self.field = AnswerField(question.text)
        self.field.returnPressed.connect(self._check)
        self.check = button("Check", self._check)
        self.check.setAccessibleName(f"Check: {question.text}")
        self.feedback = Feedback()
        line = row(spacing=8)
        line.addWidget(Text(question.text, "title", wrap=True), 1)
        line.addWidget(self.field)
        line.addWidget(self.check)
        self.setLayout(column(line, self.feedback, spacing=5))

    def _check(self) -> None:
        mark = self.question.reading.mark(self.field.text())
        self.feedback.show_mark(mark)
        if mark.working is not None:  # Otherwise no number was typed, which is not an attempt.
            self.answered.emit(mark.right)


def _table(grid: Grid) -> QGridLayout:
    cells = QGridLayout()
    cells.setSpacing(2)
    for down, texts in enumerate(grid):
        for across, text in enumerate(texts):
            cell = marked(Text(text), "cell" if down and across else "headingCell")
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)  # Never shortened.
            cell.setAccessibleName(f"{texts[0]}, {grid[0][across]}: {text}" if down and across else text)
            cells.addWidget(cell, down, across)
    return cells
