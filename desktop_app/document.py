"""One tab's study, its undo history, and its latest result."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.errors import InputError
from core.interpretation import with_notations_settled
from core.progress import CancelledError
from core.result import Result
from core.study import Study
from core.table.shifts import are_versions
from desktop_app.worker import Evaluator, Outcome

_UNDO_STEPS = 1_000


class Document(QObject):
    """Views read `study` and `result`, and change them only through `edit`.

    After an edit, `result` is still the previous one until `result_changed`; `is_current` tells which. When the study
    cannot be judged, `result` is None and `problem` says why.
    """

    study_changed = Signal(object)  # With the study as it was before.
    result_changed = Signal()
    draft_changed = Signal()
    resetting = Signal()  # Nothing of the present study will be needed again.
    refused = Signal(str)  # An edit was not made, for this reason.

    def __init__(self, study: Study[Any], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.study = study
        self.result: Result | None = None
        self.problem: InputError | None = None
        self.is_current = False
        self.draft: Callable[[Study[Any]], Study[Any]] | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)
        self.evaluator = Evaluator(self)
        self.evaluator.answered.connect(self._take)
        self.version = study  # As last edited. `study` also takes in the guesses of each result.
        self._when_firm: list[Callable[[Result], object]] = []
        self.evaluate()

    @property
    def is_busy(self) -> bool:
        return not self.is_current or (self.result is not None and not self.result.firm)

    def edit(self, name: str, change: Callable[[Study[Any]], Study[Any]], gesture: Hashable = None) -> bool:
        """Make one undo step, called `name` in the Edit menu. An InputError from `change` is shown, and gives False.

        Consecutive edits with the same `gesture`, such as an object made when a drag begins, are one step.
        """
        try:
            study = change(self.study)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        if study is not self.study:
            self.undo_stack.push(_Step(name, self, study, gesture))
        return True

    def change_settings(self, name: str, gesture: Hashable = None, **changes: Any) -> bool:
        return self.edit(name, lambda study: study.with_settings(replace(study.settings, **changes)), gesture)

    def set_draft(self, draft: Callable[[Study[Any]], Study[Any]] | None) -> None:
        """The edit that a cell being typed would make. The recovery copy holds it, though no result does."""
        if draft is not self.draft:
            self.draft = draft
            self.draft_changed.emit()

    def with_draft(self) -> Study[Any]:
        try:
            return self.study if self.draft is None else self.draft(self.study)
        except InputError:
            return self.study

    def reset(self, study: Study[Any]) -> None:
        """Start again from this study, with no history."""
        self.undo_stack.clear()
        self.result, self.problem, self.is_current = None, None, False
        self.resetting.emit()
        self.show(study)

    def when_firm(self, use: Callable[[Result], object]) -> None:
        """Call back with the final result for the data as it then stands. Exports never see any other."""
        self._when_firm.append(use)
        self._serve_waiting()

    def evaluate(self) -> None:
        self.is_current, self.version = False, self.study
        self.evaluator.request(self.study)

    def close(self) -> None:
        self._when_firm.clear()
        self.evaluator.answered.disconnect(self._take)
        self.evaluator.cancel()
        self.evaluator.wait()

    def show(self, study: Study[Any]) -> None:
        """For undo steps only."""
        before, self.study, self.version, self.is_current = self.study, study, study, False
        if not are_versions(study.table, before.table):
            before.table.forget_summaries()
        self.study_changed.emit(before)
        self.evaluate()

    def _take(self, outcome: Outcome) -> None:
        answer, fresh = outcome.answer, outcome.study is self.version
        if isinstance(answer, Result):
            if not fresh and not are_versions(outcome.study.table, self.study.table):
                return
            self.result, self.problem = answer, None
            if fresh:
                self.study = with_notations_settled(answer.settled())
        elif fresh:
            self.result, self.problem = None, _as_problem(answer)
        self.is_current = fresh
        self.result_changed.emit()
        self._serve_waiting()
        if not isinstance(answer, Result | InputError | CancelledError):
            raise answer

    def _serve_waiting(self) -> None:
        while self._when_firm and not self.is_busy:
            use = self._when_firm.pop(0)
            if self.result is None:
                self.refused.emit(f"There is no result yet. {self.problem}")
            else:
                use(self.result)


class StoppedError(InputError):
    """The evaluation did not get to its end, through no fault of the data."""


def _as_problem(error: Exception) -> InputError:
    if isinstance(error, InputError):
        return error
    if isinstance(error, CancelledError):
        return StoppedError("Stopped before the result was ready.")
    return StoppedError("Fourfold could not work this result out. Your table is as you left it.")


class _Step(QUndoCommand):
    def __init__(self, name: str, document: Document, study: Study[Any], gesture: Hashable) -> None:
        super().__init__(name)
        self._show = document.show
        self._before, self._after, self._gesture = document.study, study, gesture

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True
