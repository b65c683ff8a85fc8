"""The About box."""

import platform
from importlib.resources import files

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit, QWidget

from desktop_app import VERSION
from desktop_app.file_dialogs import show_dialog
from desktop_app.theme import theme
from desktop_app.widgets.controls import button
from desktop_app.widgets.layout import STRETCH, column, row
from desktop_app.widgets.text import Text

_LIBRARIES = (
    "Built on Qt and PySide6 (LGPL 3), pyqtgraph, NumPy, SciPy, polars, fastexcel, XlsxWriter, chardet, CleverCSV, "
    "Jinja and msgspec, each under its own licence."
)


def show_about(parent: QWidget) -> None:
    box = QDialog(parent)
    box.setWindowTitle("About Fourfold")
    icon = QLabel()
    icon.setPixmap(box.windowIcon().pixmap(theme.px(64)))
    words = column(
        Text(f"Fourfold {VERSION}", "verdict"),
        Text("Is this model any good, and which should I pick?"),
        Text(f"Python {platform.python_version()}, Qt {qVersion()}. Fourfold never uses the network.", "muted"),
    )
    layout = column(row(icon, words, STRETCH, spacing=16), Text(_LIBRARIES, "small", wrap=True), spacing=14)
    # Only the bundle holds other people's code; an installed copy has their packages beside it.
    notices = files("resources") / "THIRD-PARTY-NOTICES.txt"
    if notices.is_file():
        licences = QPlainTextEdit(notices.read_text("utf-8"), readOnly=True, tabChangesFocus=True)
        licences.setAccessibleName("Third-party licence notices")
        licences.setMinimumWidth(theme.px(640))
        layout.addWidget(licences, 1)
    layout.addLayout(row(STRETCH, button("Close", box.accept)))
    layout.setContentsMargins(20, 18, 20, 14)
    box.setLayout(layout)
    show_dialog(box, parent)
