"""The Learn tab: its four sections, or the lesson that is under way."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from core.errors import InputError
from core.finding import Concern
from core.learning.lesson import Lesson, read_lesson
from core.learning.record import Record
from core.learning.stage import Stage, stages_of
from desktop_app.file_dialogs import ask_to_open
from desktop_app.jobs import Jobs
from desktop_app.learn.course import CoursePage
from desktop_app.learn.glossary import GlossaryPage
from desktop_app.learn.help import HelpPage
from desktop_app.learn.look import RULES
from desktop_app.learn.player import Player
from desktop_app.learn.practice import PracticePage
from desktop_app.preferences import home
from desktop_app.tab import Tab
from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import GAP, Card, column, holding, row
from desktop_app.widgets.notice import Notice

LESSONS, PRACTICE, GLOSSARY, HELP = SECTIONS = ("Lessons", "Practice", "Glossary", "Help")
_WIDEST = 1_200  # Longer lines are hard to read.

Section = TypeVar("Section", bound=QWidget)


class LearnPage(QWidget):
    tab_changed = Signal()  # Also when the tab's table or answer is shown or hidden, for the menus' ticks.

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.notice = Notice()
        self.record = Record(home() / "progress.json", self.notice.warn)
        self.player: Player | None = None
        self.sections = QListWidget()
        self.sections.setObjectName("sections")
        self.sections.setAccessibleName("Sections of Learn")
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sections.addItems(SECTIONS)
        self.resume = button("Back to the lesson", self._show_player, "primary")
        self.resume.hide()
        self._rail = Card()
        self._rail.body.setContentsMargins(8, 8, 8, 8)
        self._rail.body.addWidget(self.sections, 1)
        self._rail.body.addWidget(self.resume)
        self._shown = QStackedWidget()
        beside = row(self._rail, spacing=2 * GAP)
        beside.addWidget(self._shown, 100)
        beside.addStretch(1)
        self._home = holding(beside)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._home)
        layout = column(self.notice, spacing=GAP)
        layout.addWidget(self._pages, 1)
        self.setLayout(layout)
        self.sections.currentTextChanged.connect(self._show_section)
        self.sections.setCurrentRow(0)
        theme.changed.connect(self._follow_theme)
        self._follow_theme()

    @property
    def tab(self) -> Tab | None:
        """The lesson's tab, while it is in sight."""
        return self.player.tab if self.player is not None and self._pages.currentWidget() is self.player else None

    @cached_property
    def course(self) -> CoursePage:
        page = self._added(CoursePage(self.record))
        page.lesson_wanted.connect(self.start)
        page.file_wanted.connect(partial(ask_to_open, self, "Open a lesson", "Lessons (*.toml)", self.open_lesson))
        page.reset.confirmed.connect(self._forget)
        return page

    @cached_property
    def practice(self) -> PracticePage:
        return self._added(PracticePage(self.record, self._jobs, self.notice))

    @cached_property
    def glossary(self) -> GlossaryPage:
        page = self._added(GlossaryPage())
        page.lesson_wanted.connect(self.start)
        return page

    @cached_property
    def help(self) -> HelpPage:
        return self._added(HelpPage(self.window().actions()))

    def start(self, lesson: Lesson) -> None:
        self._jobs.run("Opening the lesson", partial(stages_of, lesson), partial(self._play, lesson))

    def open_lesson(self, path: Path) -> None:
        def load() -> tuple[Lesson, Sequence[Stage]]:
            try:
                lesson = read_lesson(path)
                return lesson, stages_of(lesson)
            except InputError as error:
                raise InputError(f"{path.name} cannot be used as a lesson. {error}") from None

        self._jobs.run("Opening the lesson", load, lambda loaded: self._play(*loaded))

    def explain(self, concern: Concern) -> None:
        self.glossary.explain(concern)
        self._go_to(GLOSSARY)

    def show_help(self) -> None:
        self._go_to(HELP)

    def reset_data(self) -> None:
        if self.player is not None:
            self.player.restart()

    def show_table(self, shown: bool) -> None:
        if self.player is not None and self.tab is not None:
            self.player.show_table(shown)

    def shut_down(self) -> None:
        player, self.player = self.player, None
        self.resume.hide()
        if player is not None:
            self._pages.removeWidget(player)
            self.tab_changed.emit()
            player.shut_down()
            player.deleteLater()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_parts()

    def _follow_theme(self) -> None:
        self.setStyleSheet(theme.style_sheet(RULES))
        self._size_parts()

    def _size_parts(self) -> None:
        self._rail.setFixedWidth(min(theme.px(170), self.width() // 5))
        self._shown.setMaximumWidth(theme.px(_WIDEST))

    def _added(self, page: Section) -> Section:
        self._shown.addWidget(page)
        return page

    def _show_section(self, title: str) -> None:
        self.notice.hide()
        self._shown.setCurrentWidget(self._section(title))

    def _section(self, title: str) -> QWidget:
        """Each is built when it is first opened."""
        if title == LESSONS:
            return self.course
        if title == PRACTICE:
            return self.practice
        return self.glossary if title == GLOSSARY else self.help

    def _go_to(self, title: str) -> None:
        self.sections.setCurrentRow(SECTIONS.index(title))
        self.resume.setVisible(self.player is not None)
        self._pages.setCurrentWidget(self._home)
        self.tab_changed.emit()
        self._section(title).setFocus()

    def _play(self, lesson: Lesson, stages: Sequence[Stage]) -> None:
        self.shut_down()
        self.player = player = Player(lesson, stages, self.record.done(lesson), self._jobs)
        player.tab_changed.connect(self.tab_changed)
        player.step_done.connect(partial(self._finish_step, lesson))
        player.left.connect(self._leave)
        player.explanation_wanted.connect(self.explain)
        self._pages.addWidget(player)
        self._show_player()
        player.go_to(self.record.next_step(lesson))

    def _show_player(self) -> None:
        assert self.player is not None
        self.notice.hide()
        self._pages.setCurrentWidget(self.player)
        self.tab_changed.emit()
        self.player.take_focus()

    def _leave(self) -> None:
        self.shut_down()
        self._go_to(LESSONS)
        self.course.suggested.setFocus()

    def _finish_step(self, lesson: Lesson, index: int) -> None:
        self.record.finish_step(lesson, index)
        self.course.refresh()

    def _forget(self) -> None:
        self.shut_down()
        self.record.reset()
        self.course.refresh()
        self.practice.refresh()
