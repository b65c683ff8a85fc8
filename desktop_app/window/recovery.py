"""A private copy of unsaved work, from which the next launch carries on after a crash."""

import os
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from core.errors import InputError
from core.progress import CancelledError, Monitor, monitored
from desktop_app.preferences import home
from desktop_app.window.workspace import Workspace

if TYPE_CHECKING:
    from core.project import Project

_SHORTEST_WAIT = 1.0
# A huge table is copied less often, so that copying takes a small share of the time.
_WAIT_PER_SECOND_OF_WRITING = 10


class Slot:
    """One window's recovery files. Its lock says that the window is alive."""

    def __init__(self, name: str | None = None) -> None:
        self.work = home() / "recovery" / f"{name or os.urandom(8).hex()}.fourfold"
        self._saved_as = self.work.with_suffix(".path")
        self._lock = QLockFile(str(self.work.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # Stale only once its process is gone, however old it is.

    @staticmethod
    def abandoned() -> list["Slot"]:
        """Those whose windows are gone, now claimed by this process."""
        names = dict.fromkeys(path.stem for path in sorted((home() / "recovery").glob("*.lock")))
        names |= dict.fromkeys(path.stem for path in sorted((home() / "recovery").glob("*.fourfold")))
        claimed = [slot for slot in map(Slot, names) if slot._lock.tryLock(0)]
        for slot in claimed:
            if not slot.work.exists():
                slot.clear()
        return [slot for slot in claimed if slot.work.exists()]

    def read(self) -> tuple["Project", Path | None]:
        """The work, and the project file that it belongs to."""
        from core.project import open_project

        saved_as = self._saved_as.read_bytes() if self._saved_as.exists() else b""
        return open_project(self.work), Path(os.fsdecode(saved_as)) if saved_as else None

    def write(self, project: "Project", saved_as: Path | None) -> None:
        from core.files import replacing
        from core.project import save_project

        try:
            self.work.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.work.parent} cannot be made: {error.strerror}.") from None
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        with replacing(self._saved_as, private=True) as file:
            file.write(os.fsencode(saved_as.absolute() if saved_as else ""))
        save_project(project, self.work, private=True)

    def set_aside(self) -> Path:
        """Keep a copy that cannot be opened, under a name that no launch tries again."""
        kept = self.work.rename(self.work.with_suffix(".unreadable"))
        self.clear()
        return kept

    def clear(self) -> None:
        drafts = self.work.parent.glob(f".{self.work.stem}.*")
        for path in (self.work, self._saved_as, *drafts):
            with suppress(OSError):
                path.unlink()
        self._lock.unlock()


class Recovery(QObject):
    """Keeps a slot in step with a workspace: written while there is unsaved work, and gone when there is none."""

    failed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.slot = Slot()
        self._workspace = workspace
        self._thread = ThreadPoolExecutor(1, "recovery")
        self._monitor = Monitor()
        self._writing: Future[None] | None = None
        self._wait = _SHORTEST_WAIT
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write)
        workspace.changed.connect(self._follow)

    def carry_on(self, slot: Slot, project: "Project", saved_as: Path | None) -> None:
        self._workspace.adopt(project, saved_as, saved=False)
        self._clear()
        self.slot, self._writing = slot, self._thread.submit(lambda: None)

    def write(self) -> None:
        if not self.is_written():
            self._timer.start()
            return
        self._monitor = Monitor()
        self._writing = self._thread.submit(self._copy, self._workspace.project(), self._workspace.path, self._monitor)

    def is_written(self) -> bool:
        return self._writing is None or self._writing.done()

    def close(self) -> None:
        self._workspace.changed.disconnect(self._follow)
        self._clear()
        self._thread.shutdown()

    def _follow(self) -> None:
        if not self._workspace.has_unsaved_work:
            self._clear()
        elif not self._timer.isActive():
            self._timer.start(round(self._wait * 1000))

    def _clear(self) -> None:
        self._timer.stop()
        if self._writing is not None:
            self._monitor.cancelled, self._writing = True, None
            self._thread.submit(self.slot.clear)

    def _copy(self, project: "Project", saved_as: Path | None, monitor: Monitor) -> None:
        started = time.monotonic()
        try:
            with suppress(CancelledError), monitored(monitor):
                self.slot.write(project, saved_as)
        except InputError as error:
            if not self._has_warned:
                self._has_warned = True
                self.failed.emit(f"No recovery copy of your work can be kept, so save it often. {error}")
        self._wait = max(_SHORTEST_WAIT, (time.monotonic() - started) * _WAIT_PER_SECOND_OF_WRITING)
