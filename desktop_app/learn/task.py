"""One step's text and task, and the marking of it against the tab beside it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from core.learning.lesson import flowing
from core.learning.marking import Mark
from core.learning.stage import Stage
from core.result import Result
from desktop_app.learn.answering import AnswerField, Feedback, OptionRow
from desktop_app.learn.parts import Paragraph, marked
from desktop_app.tab import Tab
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import GAP, STRETCH, column, row


class TaskView(QWidget):
    solved = Signal()
    grew = Signal(object)  # With the widget that should now be in sight.

    def __init__(self, stage: Stage, tab: Tab) -> None:
        super().__init__()
        self._stage, self._tab = stage, tab
        self._misses = 0
        step = stage.step
        self.field = AnswerField(flowing(step.task))
        self.options = [OptionRow(flowing(option.text)) for option in step.choices]
        self._chosen = QButtonGroup(self)
        for at, option in enumerate(self.options):
            self._chosen.addButton(option.radio, at)
        self.check = button("Check", self._check, "primary")
        self.hint, self.feedback = Paragraph(look="muted"), Feedback()
        self.hint_link = button("Hint", self._show_hint, "link")
        layout = column(
            Paragraph(step.title, "heading"),
            marked(Paragraph(flowing(step.text)), "prose"),
            marked(Paragraph(step.formula.strip(), "title"), "formula"),
            marked(Paragraph(flowing(step.task), "title"), "task"),
            column(*self.options, spacing=5),
            row(self.field, self.check, STRETCH, self.hint_link),
            self.hint,
            self.feedback,
            STRETCH,
            spacing=GAP,
        )
        self.setLayout(layout)
        for part, wanted in ((self.field, step.answer), (self.check, step.task), (self.hint_link, step.hint)):
            part.setVisible(bool(wanted))
        self.first = self.field if step.answer else self.options[0].radio if self.options else self.check
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._settled.timeout.connect(self._announce_growth)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._check()
        else:
            super().keyPressEvent(event)

    def _check(self) -> None:
        if self.options:
            self._show(self._stage.mark_choice(None if self._chosen.checkedId() < 0 else self._chosen.checkedId()))
            return
        self._tab.sheet.commit_editor()
        document = self._tab.document
        if document.problem is not None and not document.is_busy:
            self._show(Mark(False, f"There is no result to check. {document.problem}"))
        else:
            document.when_firm(self._mark)

    def _mark(self, result: Result) -> None:
        stage, shown = self._stage, self._tab.links.model
        typed = stage.step.answer is not None
        self._show(stage.mark_typed(self.field.text(), result, shown) if typed else stage.mark_state(result, shown))

    def _show(self, mark: Mark) -> None:
        # The working holds the answer, so it waits until the student has had a second try.
        self._misses += not mark.right and mark.working is not None
        after = flowing(self._stage.step.after) if mark.right else ""
        self.feedback.show_mark(mark, mark.right or self._misses > 1, after)
        self._settled.start()
        if mark.right:
            self.hint.hide()
            self.solved.emit()

    def _show_hint(self) -> None:
        self.hint.say(flowing(self._stage.step.hint))
        self._settled.start()

    def _announce_growth(self) -> None:
        self.grew.emit(self.feedback if self.feedback.isVisible() else self.hint)
