"""Drawing data that has to read every row of a large table, made off the GUI thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desktop_app.jobs import Jobs

Sketch = TypeVar("Sketch")

_PAUSE_MS = 120  # Typing, dragging and zooming go on undisturbed until they pause.


class Sketcher(Generic[Sketch]):
    """`latest` is the newest sketch that is ready, and `ready` is called when one arrives late."""

    def __init__(self, owner: QWidget, ready: Callable[[], object]) -> None:
        self.latest: Sketch | None = None
        self._ready = ready
        self._key: object = None
        self._work: Callable[[], Sketch] | None = None
        self._jobs = Jobs(owner)
        self._timer = QTimer(owner, singleShot=True)
        self._timer.timeout.connect(self._start)
        owner.destroyed.connect(self._jobs.close)

    def request(self, key: object, work: Callable[[], Sketch], at_once: bool) -> None:
        """Nothing is done while `key` stays the same."""
        if key == self._key and not (at_once and self._work):
            return
        self._key, self._work = key, None if at_once else work
        self._jobs.cancel()
        if at_once:
            self.latest = work()
        else:
            self._timer.start(0 if self.latest is None else _PAUSE_MS)

    def forget(self) -> None:
        self._jobs.cancel()
        self.latest = self._key = self._work = None

    def _start(self) -> None:
        if self._work is not None:
            self._jobs.run("Drawing", self._work, self._arrive)

    def _arrive(self, sketch: Sketch) -> None:
        self.latest, self._work = sketch, None
        self._ready()
