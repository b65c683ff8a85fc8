"""Using the window as a person does."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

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
