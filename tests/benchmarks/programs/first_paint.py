"""Opens Fourfold, or with `bare` an empty plot on the same libraries, and exits once it is painted."""

import os
import sys


def exit_when_drawn(is_drawn):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    def check():
        shown = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        if shown and shown[0].windowHandle().isExposed() and is_drawn(shown[0]):
            QApplication.processEvents()
            os._exit(0)
        QTimer.singleShot(1, check)

    QTimer.singleShot(0, check)


if sys.argv.pop() == "bare":
    import polars  # noqa: F401
    import pyqtgraph

    application = pyqtgraph.mkQApp()
    plot = pyqtgraph.PlotWidget()
    plot.resize(1366, 768)
    plot.show()
    exit_when_drawn(lambda window: True)
    application.exec()
else:
    from desktop_app import cli, qt_start

    def start_and_watch(start=qt_start.start_qt):
        application = start()
        exit_when_drawn(lambda window: window.current_tab.panel.isVisible())
        return application

    qt_start.start_qt = start_and_watch
    cli.main()
