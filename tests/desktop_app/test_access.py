"""Every view, as someone meets it who has a screen reader or no mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QRadioButton,
    QSlider,
    QSpinBox,
    QTabBar,
    QTextEdit,
    QWidget,
)

from core.examples import examples
from core.study import Kind
from desktop_app.charts.chart import Chart
from tests.desktop_app.driving import click, paste, press, settle

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider, QSpinBox, QTabBar, QTextEdit, Chart)
EXAMPLES = {example.title: example for kind in Kind for example in examples(kind)}


def controls_in_sight(window):
    found = (each for each in window.findChildren(QWidget) if isinstance(each, CONTROLS))
    shown = (each for each in found if each.isVisible() and each.isEnabled() and not isinstance(each, QHeaderView))
    # A table's corner, a tab bar's arrows and a spin box's field are only parts of a control.
    return [each for each in shown if not isinstance(each.parent(), QAbstractItemView | QTabBar | QSpinBox)]


def reached_by_tab(window):
    window.top_bar.tabs.setFocus()
    reached = []
    while (focus := QApplication.focusWidget()) not in reached:
        reached.append(focus)
        in_table = focus.accessibleName() == "Table"
        QTest.keyClick(
            focus, Qt.Key.Key_Tab, Qt.KeyboardModifier.ControlModifier if in_table else Qt.KeyboardModifier.NoModifier
        )
    return reached


def name_of(control):
    if isinstance(control, QComboBox):  # Qt gives its value in place of its name on Linux.
        return control.accessibleName()
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)


def check(window):
    settle(window)
    controls, reached = controls_in_sight(window), reached_by_tab(window)
    for control in controls:
        assert any(map(str.isalpha, name_of(control))), control
        if isinstance(control, Chart):
            assert len(control.accessibleDescription().split()) > 4, control.title
        # The arrow keys lead from one radio button to the others.
        assert control in reached or isinstance(control, QRadioButton), name_of(control)
    return reached


@pytest.mark.parametrize(
    "title",
    ["Returned orders", "Fraud scores", "Three models across regions", "Twelve animals", "Bakery", "Two forecasts"],
)
def test_every_view_is_named_described_and_reached_in_reading_order(window, title):
    window.workspace.load_example(EXAMPLES[title])
    settle(window)
    tab = window.current_tab
    parts, bar = (window.top_bar, tab.sheet, tab.banner, tab.panel, window.status), tab.panel.views.bar
    for index in filter(bar.isTabVisible, range(bar.count())):
        bar.setCurrentIndex(index)
        order = [next(at for at, part in enumerate(parts) if part.isAncestorOf(each)) for each in check(window)]
        assert order == sorted(order), bar.tabText(index)


def test_so_are_the_forms_the_empty_pages_and_a_presentation(window):
    for keys in ("Ctrl+I", "Ctrl+2", "Ctrl+I", "Escape", "Ctrl+N", "Ctrl+1", "Escape", "F7", "F5", "F6", "F5"):
        press(window, keys)
        check(window)
    window.start_from_counts()
    check(window)


def test_so_is_the_learn_tab(window):
    press(window, "Ctrl+3")
    sections = next(each for each in check(window) if isinstance(each, QListWidget))
    for row in (1, 2, 3, 0):
        sections.setCurrentRow(row)
        check(window)
    click(window, "Start")
    check(window)


@pytest.mark.parametrize("page", ["Ctrl+1", "Ctrl+2"])
def test_shortcuts_work_wherever_the_focus_is(window, page):
    press(window, page)
    document = window.current_tab.document
    for control in reached_by_tab(window):
        control.setFocus()
        QApplication.clipboard().clear()
        press(window, "Ctrl+Shift+C")
        assert QApplication.clipboard().text().startswith("Metric\t"), name_of(control)
        if not isinstance(control, QLineEdit):
            paste(window, "actual\tpredicted\n1\t1\n0\t1\n")
            assert document.study.table.length == 2, name_of(control)
            press(window, "Ctrl+Z")
            assert document.study.table.length > 2, name_of(control)
