"""Keys and clicks for the sheet."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.desktop_app.driving import LEFT, click_table, from_open_menu, press, settle, table_texts, type_text


def click_cell(tab, place, column, modifier=Qt.KeyboardModifier.NoModifier):
    click_table(tab.sheet.view, place, column, modifier)


def select(tab, first, last):
    click_cell(tab, *first)
    click_cell(tab, *last, Qt.KeyboardModifier.ShiftModifier)


def keys(tab, *sequence):
    """A key's name is given in <angle brackets>. Anything else is typed."""
    for each in sequence:
        if each.startswith("<") and each[1].isupper():
            press(tab, each[1:-1])
        else:
            type_text(each)


def from_chip(tab, column, caption):
    header = tab.sheet.view.header
    tab.sheet.view.scrollTo(tab.sheet.model.index(0, column))
    QTest.mouseClick(header.viewport(), LEFT, pos=header.chip(column).center())
    from_menu(tab, caption)


def outcomes(tab):
    model = tab.sheet.view.model()
    role = Qt.ItemDataRole.AccessibleDescriptionRole
    return [model.index(place, 0).data(role) for place in range(model.rowCount() - 1)]


def from_menu(tab, caption):
    from_open_menu(tab, caption)
    settle(tab)


def shown(tab):
    """The rows as the view has them, without the empty last one."""
    return table_texts(tab.sheet.view)[:-1]
