"""Showing a dialog, and asking which file to open or to write."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from desktop_app.preferences import recent_files


def show_dialog(dialog: QDialog, window: QWidget) -> None:
    """It takes the keyboard and hands it back by itself, in case there is no window manager."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.finished.connect(partial(_hand_back, window))
    dialog.open()
    dialog.activateWindow()


def ask_to_open(parent: QWidget, title: str, kinds: str, use: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, use)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([kinds, "All files (*)"])
    show_dialog(dialog, parent)


def ask_to_save(
    parent: QWidget,
    title: str,
    name: str,
    kinds: Mapping[str, str],
    use: Callable[[Path], object],
    refuse: Callable[[str], object],
) -> None:
    """`kinds` maps each suffix to its description. A name typed without one gets that of the chosen kind."""

    def take(path: Path) -> None:
        # Such as model v1.2, or data.csv, whose data would be replaced. The dialog has not asked about the longer name.
        if path.suffix.lower() not in kinds:
            path = path.with_name(path.name + next(iter(kinds)))
            if os.path.exists(path):  # noqa: PTH110 (pathlib raises for a name that is too long)
                refuse(f"{path.name} exists. To replace it, choose it by its full name.")
                return
        use(path)

    filters = {f"{description} (*{suffix})": suffix for suffix, description in kinds.items()}
    dialog = _dialog(parent, title, take)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(name + next(iter(kinds)))
    show_dialog(dialog, parent)


def _hand_back(window: QWidget, _: int) -> None:
    if window.isVisible() and QApplication.activeModalWidget() is None:
        window.activateWindow()


def _dialog(parent: QWidget, title: str, use: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(next((path.parent for path in recent_files()), "")))
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    return dialog
