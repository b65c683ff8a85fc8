"""The running application: its windows, what happens on an unexpected error, and garbage collection."""

import gc
import signal
import sys
import traceback
from importlib.resources import files
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from desktop_app.appearance import apply_preferences
from desktop_app.theme import theme
from desktop_app.window import Window
from desktop_app.window.recovery import Slot

_RECOVERED = "Fourfold did not close normally, so your unsaved work has been reopened."
_COLLECT_AFTER_MS = 3_000


def run_window(application: QApplication, file: Path | None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = report_error
    application.setWindowIcon(QIcon(str(files("resources") / "icon.png")))
    application.setDesktopFileName("fourfold")
    apply_preferences()
    application.styleHints().colorSchemeChanged.connect(apply_preferences)
    gc.freeze()  # What the imports made is never garbage, and looking through it would stall the window.
    windows = open_windows(file)
    if sys.platform == "darwin":
        application.installEventFilter(_FinderOpens(windows[-1]))
    # Python's collector would run on whichever thread allocates, and a widget freed off the GUI thread crashes.
    collector = QTimer(singleShot=True, interval=_COLLECT_AFTER_MS)
    collector.timeout.connect(gc.collect)
    for window in windows:
        for change in (window.workspace.undo_group.indexChanged, window.workspace.changed):
            change.connect(lambda: collector.start())
    application.focusChanged.connect(lambda: collector.start())
    return application.exec()


def open_windows(file: Path | None) -> list[Window]:
    """One for each piece of work that a crash left behind, and one for the file."""
    windows = [_recovered(slot) for slot in Slot.abandoned()]
    if file is not None or not windows:
        with theme.styling_afterwards():
            windows.append(Window())
    for window in windows:
        window.show()
        window.activateWindow()  # With no window manager, nothing else would, and no shortcut would work.
    if file is not None:
        windows[-1].open(file)
    return windows


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if sys.stderr is not None:
        traceback.print_exception(kind, error, trace)
    for window in QApplication.topLevelWidgets():
        if isinstance(window, Window) and window.isVisible():
            cause = "There is not enough memory." if kind is MemoryError else f"{kind.__name__}: {str(error)[:200]}"
            window.warn(f"Something went wrong inside Fourfold. Your work is as you left it. {cause}")


class _FinderOpens(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open(Path(event.file()))
        return isinstance(event, QFileOpenEvent)


def _recovered(slot: Slot) -> Window:
    window = Window()
    window.projects.recover(slot, lambda: window.notice.tell(_RECOVERED))
    return window
