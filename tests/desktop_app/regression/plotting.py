"""Pointing at a plot as a person does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.desktop_app.driving import settle

LEFT = Qt.MouseButton.LeftButton


def spot(chart, x, y):
    return chart.position_of(x, y).toPoint()


def click_at(tab, chart, x, y):
    QTest.mouseClick(chart.viewport(), LEFT, pos=spot(chart, x, y))
    settle(tab)


def drag(tab, chart, start, *stops, during=lambda: None):
    QTest.mousePress(chart.viewport(), LEFT, pos=spot(chart, *start))
    for stop in stops:
        position = spot(chart, *stop)
        QTest.mouseMove(chart.viewport(), position)
        settle(tab)
        during()
    QTest.mouseRelease(chart.viewport(), LEFT, pos=position)
    settle(tab)


def type_into(tab, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    settle(tab)


def choose(tab, choice, text):
    choice.showPopup()
    view = choice.view()
    while choice.itemText(view.currentIndex().row()) != text:
        QTest.keyClick(view, Qt.Key.Key_Down if view.currentIndex().row() < choice.findText(text) else Qt.Key.Key_Up)
    QTest.keyClick(view, Qt.Key.Key_Return)
    settle(tab)


def open_view(tab, title):
    bar = tab.panel.views.bar
    index = next(at for at in range(bar.count()) if bar.tabText(at) == title)
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
    settle(tab)
    return tab.panel.views.current
