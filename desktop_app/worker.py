"""Evaluating a study off the GUI thread. One evaluation runs and at most one waits."""

import math
import threading
import time
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from core.evaluation import assess
from core.progress import CancelledError, Monitor, checkpoint, monitored
from core.result import Result
from core.study import Study
from core.table.shifts import are_versions

# A result that is ready within a frame is painted together with the edit that caused it.
_FRAME = 0.016
# Slow tests wait for a pause, so that they never compete with typing or dragging.
_PAUSE = 0.15


@dataclass(frozen=True)
class Outcome:
    study: Study[Any]
    answer: Result | Exception

    @property
    def is_final(self) -> bool:
        return isinstance(self.answer, Exception) or self.answer.firm


class Evaluator(QObject):
    """`answered` is emitted on the GUI thread, with the newest Outcome only."""

    answered = Signal(object)
    _posted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.monitor = Monitor()
        self._state = threading.Condition()
        self._waiting: Study[Any] | None = None
        self._running: Study[Any] | None = None
        self._outcome: Outcome | None = None
        self._thread: threading.Thread | None = None
        self._firming = False
        self._firming_time = math.inf
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def request(self, study: Study[Any]) -> None:
        with self._state:
            self._waiting = study
            # A quick pass over the same table is left to finish: its summaries serve the next one too.
            if self._firming or (self._running is not None and not are_versions(self._running.table, study.table)):
                self.monitor.cancelled = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="evaluation", daemon=True)
                self._thread.start()
            self._state.notify_all()
            self._state.wait_for(lambda: self._is_worth_showing(study), _FRAME)
        self._deliver()

    def cancel(self) -> None:
        with self._state:
            newest = self._waiting or self._running
            self._waiting, self.monitor.cancelled = None, True
            if newest is not None:
                self._post(Outcome(newest, CancelledError()))

    def wait(self) -> None:
        """Block until nothing is left to do."""
        with self._state:
            self._state.wait_for(lambda: self._thread is None)
        self._deliver()

    def _is_worth_showing(self, study: Study[Any]) -> bool:
        outcome = self._outcome
        return outcome is not None and outcome.study is study and (outcome.is_final or self._firming_time > _FRAME / 2)

    def _deliver(self) -> None:
        with self._state:
            outcome, self._outcome = self._outcome, None
        if outcome is not None:
            self.answered.emit(outcome)

    def _post(self, outcome: Outcome) -> None:
        with self._state:
            self._outcome = outcome
            self._state.notify_all()
        self._posted.emit()

    def _work(self) -> None:
        while (study := self._next()) is not None:
            try:
                with monitored(self.monitor):
                    self._evaluate(study)
            except CancelledError:
                pass
            except Exception as error:
                self._post(Outcome(study, error))

    def _next(self) -> Study[Any] | None:
        with self._state:
            self._running, self._waiting = self._waiting, None
            self.monitor, self._firming = Monitor("Working out the result"), False
            if self._running is None:
                self._thread = None
                self._state.notify_all()
            return self._running

    def _evaluate(self, study: Study[Any]) -> None:
        started = time.perf_counter()
        for result in assess(study):
            with self._state:
                checkpoint()
                self._post(Outcome(study, result))
                if result.firm:
                    self._firming_time = time.perf_counter() - started
                    return
                self._firming = True
                pause = _PAUSE if self._firming_time > _FRAME / 2 else 0
                if self._state.wait_for(lambda: self._waiting is not None or self.monitor.cancelled, pause):
                    raise CancelledError
            started = time.perf_counter()
