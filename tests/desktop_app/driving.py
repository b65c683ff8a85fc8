"""Using the window as a person does."""

from contextlib import contextmanager
from threading import Event

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QWidget

from desktop_app.document import Document
from desktop_app.jobs import Jobs


def settle(owner):
    """Wait until the window or tab has no job under way and shows its final result."""
    for _ in range(2):
        QApplication.processEvents()
        for jobs in owner.findChildren(Jobs):
            jobs.wait()
        for document in owner.findChildren(Document):
            document.evaluator.wait()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


@contextmanager
def jobs_held(window):
    """Whatever is started in the block takes until its end, as it would with a huge table."""
    over = Event()
    window.jobs.run("Something long", over.wait)
    try:
        yield
    finally:
        over.set()
    settle(window)


def press(window, keys):
    """Such as "Ctrl+V", sent to whatever has the focus."""
    QTest.keySequence(QApplication.focusWidget() or window, QKeySequence(keys))
    settle(window)


def paste(window, text, keys="Ctrl+V"):
    QApplication.clipboard().setText(text)
    press(window, keys)


def click(owner, caption):
    """The visible button with this caption."""
    found = [each for each in owner.findChildren(QAbstractButton) if each.isVisible() and each.text() == caption]
    assert found, f"no button {caption!r} in sight"
    window = owner.window()
    QTest.mouseClick(found[0], Qt.MouseButton.LeftButton)
    settle(window.parent() or window)


def type_in(window, row, column, text):
    """Click a cell of the table in sight, type over it, and press Enter."""
    view = window.current_tab.sheet.view
    index = view.model().index(row, column)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)
    press(window, "Return")


def choose(choice, text):
    """Open a drop-down list and click one of its entries."""
    QTest.mouseClick(choice, Qt.MouseButton.LeftButton)
    entries = choice.view()
    entries.setCurrentIndex(entries.model().index(choice.findText(text), 0))
    assert entries.currentIndex().isValid(), f"{text!r} is not on offer"
    window = choice.window()
    QTest.keyClick(entries, Qt.Key.Key_Return)
    settle(window)


def named(owner, name):
    """The visible widget with this accessible name."""
    return next(each for each in owner.findChildren(QWidget) if each.isVisible() and each.accessibleName() == name)


def answer_file_dialog(window, path):
    dialog = window.findChild(QFileDialog)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    window.activateWindow()
    settle(window)


def cells_of(study):
    return {name: study.table.texts(column).to_list() for column, name in study.table.names.items()}
