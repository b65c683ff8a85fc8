"""Using the window as a person does."""

import re
from contextlib import contextmanager
from threading import Event

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QWidget

from desktop_app.document import Document
from desktop_app.jobs import Jobs

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 60_000  # In milliseconds. Only a failing test waits this long, so it can suit the slowest machine.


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
    QTest.mouseClick(found[0], LEFT)
    settle(window.parent() or window)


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


def type_text(text):
    """A letter at a time, since the first may open an editor and move the focus."""
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)


def type_into(field, text):
    assert field.isVisible()
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    settle(field.window())


def press_in(widget, *keys):
    widget.setFocus()
    for key in keys:
        QTest.keyClick(widget, key)
    settle(widget.window())


def click_table(table, row, column=0, modifier=Qt.KeyboardModifier.NoModifier):
    index = table.model().index(row, column)
    table.scrollTo(index)
    table.setFocus()
    QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())
    settle(table.window())


def type_in(window, row, column, text):
    """Click a cell of the table in sight, type over it, and press Enter."""
    click_table(window.current_tab.sheet.view, row, column)
    type_text(text)
    press(window, "Return")


def table_texts(table):
    model = table.model()
    return [[model.index(row, at).data() for at in range(model.columnCount())] for row in range(model.rowCount())]


def choose(choice, text):
    """Open a drop-down list and take one of its entries."""
    window, entries = choice.window(), choice.view()
    QTest.mouseClick(choice, LEFT)
    entries.setCurrentIndex(entries.model().index(choice.findText(text), 0))
    assert entries.currentIndex().isValid(), f"{text!r} is not on offer"
    QTest.keyClick(entries, Qt.Key.Key_Return)
    window.activateWindow()  # With no window manager, nothing else gives the keyboard back.
    settle(window)


def from_open_menu(window, *captions):
    """Go through the open menu and its submenus."""
    for caption in captions:
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if re.sub(r"&(.)|\t.*", r"\1", each.text()) == caption)
        assert action.isEnabled()
        menu.setActiveAction(action)
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Return)
    if QApplication.activeModalWidget() is None:
        window.activateWindow()


def open_view(tab, title):
    views = tab.panel.views
    QTest.mouseClick(views.bar, LEFT, pos=views.bar.tabRect(views.titles.index(title)).center())
    settle(tab)
    return views.current


def pixel(chart, x, y):
    """Where a point of the data is in a chart."""
    return chart.mapFromScene(chart.plotItem.vb.mapViewToScene(QPointF(x, y)))


def click_at(chart, x, y):
    QTest.mouseClick(chart.viewport(), LEFT, pos=pixel(chart, x, y))
    settle(chart.window())


def drag(chart, *places, during=lambda: None):
    """Through pixels, or points of the data. A point is looked up on arrival, since results may move the chart."""

    def position(place):
        return pixel(chart, *place) if isinstance(place, tuple) else place

    QTest.mousePress(chart.viewport(), LEFT, pos=position(places[0]))
    for place in places[1:] or places:
        QTest.mouseMove(chart.viewport(), last := position(place))
        settle(chart.window())
        during()
    QTest.mouseRelease(chart.viewport(), LEFT, pos=last)
    settle(chart.window())
