"""Taking a lesson as a student does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.desktop_app.driving import LEFT, choose, click, named, press, settle, type_into


def tap(window, widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT, pos=widget.rect().center())
    settle(window)


def pick(window, name, text):
    choose(named(window.learn, name), text)


def go_to(window, section):
    press(window, "Ctrl+3")
    sections = window.learn.sections
    item = sections.findItems(section, Qt.MatchFlag.MatchExactly)[0]
    QTest.mouseClick(sections.viewport(), LEFT, pos=sections.visualItemRect(item).center())
    settle(window)


def start(window, number, step=1):
    go_to(window, "Lessons")
    tap(window, window.learn.course.cards[number - 1].start)
    for _ in range(step - 1):
        click(window, "Skip")
    return window.learn.player


def fill(window, field, text):
    type_into(named(window.learn, field) if isinstance(field, str) else field, text)


def check(window):
    click(window, "Check")
    return window.learn.player.task.feedback.mark


def answer(window, text):
    fill(window, window.learn.player.task.field, text)
    press(window, "Return")
    return window.learn.player.task.feedback.mark
