"""Taking a lesson as a student does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.desktop_app.driving import choose, click, named, press, settle


def tap(window, widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.rect().center())
    settle(window)


def pick(window, name, text):
    choose(named(window.learn, name), text)
    window.activateWindow()  # With no window manager, nothing else does so when the list closes.
    settle(window)


def go_to(window, section):
    press(window, "Ctrl+3")
    sections = window.learn.sections
    item = sections.findItems(section, Qt.MatchFlag.MatchExactly)[0]
    QTest.mouseClick(sections.viewport(), Qt.MouseButton.LeftButton, pos=sections.visualItemRect(item).center())
    settle(window)


def start(window, number, step=1):
    go_to(window, "Lessons")
    tap(window, window.learn.course.cards[number - 1].start)
    for _ in range(step - 1):
        click(window, "Skip")
    return window.learn.player


def fill(window, field, text):
    field = named(window.learn, field) if isinstance(field, str) else field
    tap(window, field)
    field.selectAll()
    QTest.keyClicks(field, text)
    settle(window)


def check(window):
    click(window, "Check")
    return window.learn.player.task.feedback.mark


def answer(window, text):
    fill(window, window.learn.player.task.field, text)
    press(window, "Return")
    return window.learn.player.task.feedback.mark
