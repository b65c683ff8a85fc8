"""A real window, real input events, and a clock that stops once the answer is painted."""

import gc
import time
from statistics import median

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from desktop_app.qt_start import start_qt
from desktop_app.theme import theme
from desktop_app.window import Window

LEFT = Qt.MouseButton.LeftButton
_REPEATS = 21
_BETWEEN_ACTIONS = 0.05


class User:
    def __init__(self):
        gc.disable()  # As in the app, like the next line.
        threadpool_limits(1, "blas")
        start_qt()
        theme.apply()
        self.window = Window()
        self.window.resize(1366, 768)
        self.window.show()
        self.window.activateWindow()
        self.wait_until(self.window.isActiveWindow)

    @property
    def tab(self):
        return self.window.current_tab

    def is_shown(self):
        return self.window.jobs.monitor is None and self.tab.document.is_current

    def is_final(self):
        return self.window.jobs.monitor is None and not self.tab.document.is_busy

    def wait_until(self, is_done):
        """Runs the event loop as the app does. Gives the longest time for which it did not turn."""
        loop, beat, last, longest = QEventLoop(), QTimer(interval=2), time.perf_counter(), 0.0

        def check():
            nonlocal last, longest
            longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
            if is_done():
                loop.quit()

        if not is_done():
            beat.timeout.connect(check)
            beat.start()
            loop.exec()
        for _ in range(2):  # A changed layout paints in the second turn.
            QApplication.processEvents()
        return max(longest, time.perf_counter() - last)

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        return self.wait_until(lambda: time.perf_counter() > end)

    def time(self, act, until=None):
        """Seconds until the outcome is painted, and the longest stall of the window on the way."""
        started = time.perf_counter()
        act()
        acting = time.perf_counter() - started
        stall = max(acting, self.wait_until(until or self.is_shown))
        return time.perf_counter() - started, stall

    def repeat(self, act):
        """The median of a run of actions, as quick in succession as a typist's or a dragging hand's."""
        self.wait_until(self.is_final)
        times = []
        for turn in range(_REPEATS):
            times.append(self.time(lambda turn=turn: act(turn))[0])
            self.pause(_BETWEEN_ACTIONS)
        return median(times)

    def press(self, keys):
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(keys))

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)

    def drag(self, chart, start):
        """Time the moves of a drag that begins at a place in the chart's own units."""
        self.wait_until(self.is_final)
        at = chart.mapFromScene(chart.plotItem.vb.mapViewToScene(QPointF(*start)))
        QTest.mousePress(chart.viewport(), LEFT, pos=at)
        before = self.tab.document.version
        seconds = self.repeat(lambda turn: QTest.mouseMove(chart.viewport(), at + QPoint(12 + 2 * turn, turn % 2)))
        QTest.mouseRelease(chart.viewport(), LEFT, pos=at)
        assert self.tab.document.version is not before, "the drag changed nothing"
        return seconds
