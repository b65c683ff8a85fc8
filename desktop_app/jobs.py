"""Work that takes a while and is never superseded, such as opening, saving, sorting and exporting."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from core.errors import InputError
from core.progress import CancelledError, Monitor, checkpoint, monitored

Answer = TypeVar("Answer")

# Most jobs are done by then, and so behave like a plain call.
_MOMENT = 0.03


@dataclass(frozen=True)
class _Job:
    monitor: Monitor
    future: Future[Any]
    done: Callable[[Any], object] | None
    writes: bool


class Jobs(QObject):
    """Runs jobs one at a time, in order, off the GUI thread. The status bar shows progress and can cancel."""

    failed = Signal(str)
    busy_changed = Signal()
    _ended = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "job")
        self._jobs: deque[_Job] = deque()
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def monitor(self) -> Monitor | None:
        """That of the running job."""
        return self._jobs[0].monitor if self._jobs else None

    @property
    def is_writing(self) -> bool:
        return any(job.writes for job in self._jobs)

    def run(
        self,
        step: str,
        work: Callable[[], Answer],
        done: Callable[[Answer], object] | None = None,
        writes: bool = False,
    ) -> None:
        """`done` gets the answer on the GUI thread, unless the job is cancelled or ends in an InputError.

        A job that `writes` a file is finished even when the window closes.
        """
        monitor = Monitor(step)

        def watched() -> Answer:
            with monitored(monitor):
                checkpoint()
                return work()

        future = self._thread.submit(watched)
        self._jobs.append(_Job(monitor, future, done, writes))
        if len(self._jobs) == 1 and wait([future], _MOMENT).done:
            self._finish()
        else:
            future.add_done_callback(lambda _: self._ended.emit())
            self.busy_changed.emit()

    def after_the_others(self, step: str, then: Callable[[], object], writes: bool = False) -> None:
        """Call back on the GUI thread once the jobs that are now waiting have ended."""
        self.run(step, lambda: None, lambda _: then(), writes)

    def cancel(self) -> None:
        for job in self._jobs:
            job.monitor.cancelled = True

    def close(self) -> None:
        """Finish writing any file, and give up the rest."""
        for job in self._jobs:
            job.monitor.cancelled = job.monitor.cancelled or not job.writes
        self.wait()
        self._thread.shutdown()

    def wait(self) -> None:
        """Block until every job has ended and has been answered."""
        while self._jobs:
            wait([self._jobs[0].future])
            self._finish()

    def _finish(self) -> None:
        while self._jobs and self._jobs[0].future.done():
            job = self._jobs.popleft()
            try:
                answer = job.future.result()
                if job.done is not None and not job.monitor.cancelled:
                    job.done(answer)
            except InputError as error:
                self.failed.emit(str(error))
            except CancelledError:
                pass
            finally:
                self._ended.emit()  # An unexpected exception must not strand the jobs behind this one.
                self.busy_changed.emit()
