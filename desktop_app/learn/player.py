"""A lesson under way: its text on the left, and the real views on the right."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.learning.lesson import Lesson
from core.learning.stage import Stage
from desktop_app.jobs import Jobs
from desktop_app.learn.parts import Dots, Paragraph
from desktop_app.learn.task import TaskView
from desktop_app.learn.workbench import Workbench
from desktop_app.theme import theme
from desktop_app.widgets.controls import button, toggle
from desktop_app.widgets.layout import GAP, STRETCH, Card, column, empty, row, scrolling
from desktop_app.widgets.text import Text, restyle


class Player(QWidget):
    """Every step starts from the lesson's own data, so no step depends on what was done in another."""

    tab_changed = Signal()
    step_done = Signal(int)
    left = Signal()
    explanation_wanted = Signal(object)

    def __init__(self, lesson: Lesson, stages: Sequence[Stage], done: set[int], jobs: Jobs) -> None:
        super().__init__()
        self.lesson, self._stages, self._done, self._jobs = lesson, stages, done, jobs
        self.index = 0
        self.tab: Workbench | None = None
        self.task: TaskView | None = None
        self.place, self.dots = Text(look="small"), Dots()
        self.leave = button("‹ Lessons", self.left.emit, "link")
        self.table = toggle("Table", self.show_table)
        self.table.setAccessibleName("Show the table")
        self.back = button("Back", lambda: self.go_to(self.index - 1))
        self.next = button("Next", self._go_on)
        self.next.setAutoDefault(True)  # So that Enter presses it.
        self._holder = column()
        self._area = scrolling(self._holder)
        self.card = Card()
        self.card.setAccessibleName("Lesson")
        self.card.body.setContentsMargins(14, 10, 14, 10)
        for part in (self.leave, self.place):
            self.card.head.addWidget(part)
        self.card.head.insertStretch(1)
        self.card.body.addWidget(Paragraph(lesson.title, "muted"))
        self.card.body.addWidget(self.dots)
        self.card.body.addSpacing(4)
        self.card.body.addWidget(self._area, 1)
        self.card.body.addLayout(row(self.table, STRETCH, button("Start this step again", self.restart, "link")))
        self.card.body.addLayout(row(self.back, self.next))
        self._columns = row(self.card, spacing=GAP)
        self.setLayout(self._columns)
        theme.changed.connect(self._size_card)

    def go_to(self, index: int) -> None:
        self.index, stage, old = index, self._stages[index], self.tab
        self.tab = Workbench(stage, self._jobs)
        self.tab.explanation_wanted.connect(self.explanation_wanted)
        self.tab.table_toggled.connect(self._follow_table)
        self._columns.addWidget(self.tab, 1)
        empty(self._holder)
        self.task = TaskView(stage, self.tab)
        self.task.solved.connect(self._finish_step)
        self.task.grew.connect(self._area.ensureWidgetVisible)
        self._holder.addWidget(self.task)
        self._area.verticalScrollBar().setValue(0)
        self.table.setChecked(stage.step.needs_table)
        self._show_place(solved=not stage.step.task)
        self.tab_changed.emit()
        _discard(old)
        self.take_focus()

    def take_focus(self) -> None:
        """Not by a focus proxy, with which the Tab key would jump over everything before it."""
        if self.task is not None:
            (self.task.first if self._stages[self.index].step.task else self.next).setFocus()

    def restart(self) -> None:
        self.go_to(self.index)

    def show_table(self, shown: bool) -> None:
        assert self.tab is not None
        self.tab.show_table(shown)

    def shut_down(self) -> None:
        _discard(self.tab)
        self.tab = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_card()

    def _follow_table(self, shown: bool) -> None:
        self.table.setChecked(shown)
        self.tab_changed.emit()

    def _size_card(self) -> None:
        self.card.setFixedWidth(min(theme.px(360), round(self.width() * 0.3)))

    def _show_place(self, solved: bool) -> None:
        count = len(self._stages)
        self.place.setText(f"Step {self.index + 1} of {count}")
        self.dots.show_steps(count, self._done, self.index)
        self.back.setEnabled(self.index > 0)
        self.next.setText(
            "Finish" if self.index == count - 1 else "Next" if solved or self.index in self._done else "Skip"
        )
        restyle(self.next, "look", "primary" if solved else "plain")

    def _finish_step(self) -> None:
        assert self.tab is not None
        assert self.task is not None
        self._note_done()
        self._show_place(solved=True)
        restyle(self.task.check, "look", "plain")
        if self._stages[self.index].step.reveal:
            self.tab.reveal()
        self.next.setFocus()

    def _note_done(self) -> None:
        self._done.add(self.index)
        self.step_done.emit(self.index)

    def _go_on(self) -> None:
        if not self._stages[self.index].step.task:
            self._note_done()
        if self.index + 1 < len(self._stages):
            self.go_to(self.index + 1)
        else:
            self.left.emit()


def _discard(tab: Workbench | None) -> None:
    if tab is not None:
        tab.hide()
        tab.document.close()
        tab.deleteLater()
