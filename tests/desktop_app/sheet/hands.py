"""Keys and clicks for the sheet."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.desktop_app.driving import press, settle

LEFT = Qt.MouseButton.LeftButton


def click_cell(tab, place, column, modifier=Qt.KeyboardModifier.NoModifier):
    view = tab.sheet.view
    index = view.model().index(place, column)
    view.scrollTo(index)
    view.setFocus()
    QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())


def select(tab, first, last):
    click_cell(tab, *first)
    click_cell(tab, *last, Qt.KeyboardModifier.ShiftModifier)


def keys(tab, *sequence):
    """A key's name is given in <angle brackets>. Anything else is typed."""
    for each in sequence:
        if each.startswith("<") and each[1].isupper():
            press(tab, each[1:-1])
        else:
            for character in each:
                QTest.keyClicks(QApplication.focusWidget(), character)


def choose(tab, caption):
    """An item of the open menu."""
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text().split("\t")[0] == caption)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    tab.activateWindow()  # With no window manager, nothing else gives the keyboard back.
    settle(tab)


def from_chip(tab, column, caption):
    header = tab.sheet.view.header
    tab.sheet.view.scrollTo(tab.sheet.model.index(0, column))
    QTest.mouseClick(header.viewport(), LEFT, pos=header.chip(column).center())
    choose(tab, caption)


def shown(tab):
    """The rows as the view has them, without the empty last one."""
    model = tab.sheet.view.model()
    columns = range(model.columnCount())
    return [[model.index(place, column).data() for column in columns] for place in range(model.rowCount() - 1)]


def outcomes(tab):
    model = tab.sheet.view.model()
    role = Qt.ItemDataRole.AccessibleDescriptionRole
    return [model.index(place, 0).data(role) for place in range(model.rowCount() - 1)]
