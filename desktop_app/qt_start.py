"""Starting Qt, or saying what is missing. Left to itself, Qt aborts the process."""

import os
import sys
from typing import TYPE_CHECKING

from core.errors import InputError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_INSTALL = (
    "On Debian or Ubuntu, run: sudo apt install libgl1 libegl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 "
    "fonts-dejavu-core libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)
_WITHOUT_A_WINDOW = "The commands fourfold classify and fourfold regress need no display."


def start_qt(offscreen: bool = False) -> "QApplication":
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(f"A system library that Qt needs is missing ({error}). {_INSTALL}") from None
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running

    if sys.version_info < (3, 12):
        from desktop_app.overrides import guard_overrides

        guard_overrides()

    def explain(kind: QtMsgType, *_: object) -> None:
        if kind is QtMsgType.QtFatalMsg:
            print(f"fourfold: {_why_no_window()} {_WITHOUT_A_WINDOW}", file=sys.stderr, flush=True)
            os._exit(2)

    # Windows always has a display, and there Qt's offscreen platform finds no fonts.
    offscreen = offscreen and sys.platform != "win32"
    qInstallMessageHandler(explain)
    application = QApplication(["fourfold", "-style", "Fusion", *(["-platform", "offscreen"] if offscreen else [])])
    qInstallMessageHandler(None)
    application.setApplicationName("Fourfold")
    return application


def _why_no_window() -> str:
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return "There is no display to open the window on. Start Fourfold from a desktop, or over ssh -X."
    return f"The window cannot open: the display {display} does not answer, or a library is missing. {_INSTALL}."
