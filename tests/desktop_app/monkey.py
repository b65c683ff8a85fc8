"""A user who does things at random."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

from core.examples import examples
from core.study import Kind

_TEXTS = ("0", "1", "0.7", "12", "-3", "1e300", "2,5", "spam", "Spam", "ham", "NA", "<b>x</b>", "=1+1", "test", " ")
_KEYS = (
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+1", "Ctrl+2", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+Shift+C", "Ctrl+I"),
    *("Up", "Down", "Left", "Right", "Shift+Down", "Shift+Right", "Tab", "Return", "Space", "Escape", "Del"),
    *("Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+D", "Ctrl+V", "F2", "F6", "F7"),
)
_LEFT = Qt.MouseButton.LeftButton


class Monkey:
    def __init__(self, window, seed, folder):
        self.window, self.random, self.folder = window, random.Random(seed), folder
        self.log = []

    def act(self):
        weights = {
            self.type_in_a_cell: 14,
            self.press_a_key: 20,
            self.paste: 7,
            self.click_a_button: 14,
            self.open_a_view: 9,
            self.choose: 7,
            self.fill_a_field: 5,
            self.click_in_a_table: 6,
            self.drag: 10,
            self.use_a_context_menu: 4,
            self.change_a_role: 3,
            self.use_the_edit_menu: 2,
            self.open_an_example: 5,
            self.save_and_open: 1,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.log.append([action.__name__])
        action()
        QApplication.processEvents()
        self._answer_popups()

    def type_in_a_cell(self):
        if (tab := self.window.current_tab) and tab.sheet.isVisible():
            self._click_somewhere(tab.sheet.view.viewport(), height=0.4)
            self._type(self._pick(_TEXTS))
            self._press(self._pick(("Return", "Tab", "Down")))

    def press_a_key(self):
        self._press(self._pick(_KEYS))

    def paste(self):
        makers = (
            lambda: self.random.choice("01"),
            lambda: self.random.choice(("cat", "dog", "bird")),
            lambda: f"{self.random.random():.2f}",
            lambda: str(self.random.randint(-50, 50)),
            lambda: self.random.choice(_TEXTS),
        )
        columns = [self.random.choice(makers)] * 2 + self.random.choices(makers, k=2)
        columns = self.random.sample(columns, self.random.randint(1, 4))
        header = self.random.sample(("actual", "predicted", "score", "x", "y", "count", "region"), len(columns))
        rows = [header] * self.random.randint(0, 1)
        rows += [[make() for make in columns] for _ in range(self.random.choice((1, 3, 30, 300)))]
        QApplication.clipboard().setText("\n".join(map("\t".join, rows)))
        self._press(self._pick(("Ctrl+V", "Ctrl+Shift+V")))

    def click_a_button(self):
        if button := self._any(QAbstractButton, lambda each: not getattr(each, "menu", lambda: None)()):
            self.log[-1].append(button.text())
            QTest.mouseClick(button, _LEFT)

    def open_a_view(self):
        if bar := self._any(QTabBar, lambda each: each is not self.window.top_bar.tabs):
            QTest.mouseClick(bar, _LEFT, pos=bar.tabRect(self._pick(range(bar.count()))).center())

    def choose(self):
        if choice := self._any(QComboBox):
            QTest.keyClick(choice, self._pick((Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down)))

    def fill_a_field(self):
        if field := self._any(QLineEdit):
            QTest.mouseClick(field, _LEFT)
            field.selectAll()
            self._type(self._pick(_TEXTS))

    def click_in_a_table(self):
        if view := self._any(QAbstractItemView):
            self._click_somewhere(view.viewport())

    def drag(self):
        if target := self._any(QGraphicsView if self.random.random() < 0.8 else QSlider):
            target = target.viewport() if isinstance(target, QGraphicsView) else target
            start = place = self._somewhere(target)
            QTest.mouseMove(target, start)
            QTest.mousePress(target, _LEFT, pos=start)
            for _ in range(self.random.choice((0, 3))):
                place = self._somewhere(target)
                QTest.mouseMove(target, place)
                QApplication.processEvents()
            QTest.mouseRelease(target, _LEFT, pos=place)

    def use_a_context_menu(self):
        if view := self._any(QGraphicsView if self.random.random() < 0.4 else QAbstractItemView):
            place = self._somewhere(view.viewport())
            request = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, view.viewport().mapToGlobal(place))
            QApplication.sendEvent(view.viewport(), request)

    def change_a_role(self):
        if (tab := self.window.current_tab) and tab.sheet.isVisible():
            self._click_somewhere(tab.sheet.view.horizontalHeader().viewport(), height=0.4)

    def use_the_edit_menu(self):
        self._trigger(next(action.menu() for action in self.window.menuBar().actions() if action.text() == "&Edit"))

    def open_an_example(self):
        example = self.random.choice(examples(self.random.choice(list(Kind))))
        self.log[-1].append(example.key)
        self.window.workspace.load_example(example)

    def save_and_open(self):
        path = self.folder / "work.fourfold"
        self.window.finish_typing()
        self.window.workspace.save(path, lambda: self.window.open(path))

    def _answer_popups(self):
        while isinstance(popup := QApplication.activePopupWidget(), QMenu):
            popup.close()
            self._trigger(popup)
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window.activateWindow()
        QApplication.processEvents()

    def _trigger(self, menu):
        if actions := [action for action in menu.actions() if action.isEnabled() and action.text()]:
            action = self.random.choice(actions)
            self.log[-1].append(action.text())
            self._trigger(action.menu()) if action.menu() else action.trigger()

    def _any(self, kind, suits=lambda each: True):
        found = [
            each for each in self.window.findChildren(kind) if each.isVisible() and each.isEnabled() and suits(each)
        ]
        chosen = self.random.choice(found) if found else None
        self.log[-1].append(chosen and (chosen.accessibleName() or type(chosen).__name__))
        return chosen

    def _pick(self, options):
        self.log[-1].append(self.random.choice(options))
        return self.log[-1][-1]

    def _somewhere(self, widget: QWidget, height=1.0):
        across, down = self.random.random() * widget.width(), self.random.random() * widget.height() * height
        return QPoint(1 + int(across), 1 + int(down))

    def _click_somewhere(self, widget, height=1.0):
        QTest.mouseClick(widget, _LEFT, pos=self._somewhere(widget, height))

    def _type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget() or self.window, character)

    def _press(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
