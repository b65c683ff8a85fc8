import gc

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QSpacerItem, QWidgetItem
from shiboken6 import Shiboken

from desktop_app.document import Document
from desktop_app.jobs import Jobs
from desktop_app.tab import Tab
from desktop_app.theme import LIGHT, theme
from desktop_app.window import Window
from tests.desktop_app.driving import PATIENCE, settle


@pytest.fixture(autouse=True)
def _as_in_the_app(qapp, tmp_path, monkeypatch):
    """The app's look, no traces outside the test's folder, and garbage collected on the GUI thread only."""
    monkeypatch.setenv("FOURFOLD_HOME", str(tmp_path / "home"))
    if not qapp.styleSheet() or (theme.colours, theme.zoom, theme.decimals) != (LIGHT, 1, 2):
        qapp.setStyle("Fusion")
        theme.apply(LIGHT, 1, 2)
    gc.disable()
    yield
    QApplication.clipboard().clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A layout item's wrapper crashes PySide only if its address happens to be reused, so look for the cause."""
    outcome = yield
    items = [each for each in Shiboken.getAllValidWrappers() if isinstance(each, (QWidgetItem, QSpacerItem))]
    assert [type(item) for item in items if not Shiboken.createdByPython(item)] == []
    return outcome


def _shown(widget, qtbot):
    widget.resize(1366, 768)
    widget.show()
    widget.activateWindow()
    qtbot.waitUntil(widget.isActiveWindow, timeout=PATIENCE)
    settle(widget)
    return widget


@pytest.fixture
def open_tab(_as_in_the_app, qtbot):
    """Gives a function that shows a study in a tab of its own."""
    tabs = []

    def opened(study):
        jobs, document = Jobs(), Document(study)
        tab = Tab(document, jobs)
        jobs.setParent(tab_owner := QObject(tab))
        document.setParent(tab_owner)
        jobs.failed.connect(tab.notice.warn)
        tabs.append((tab, jobs))
        return _shown(tab, qtbot)

    yield opened
    for tab, jobs in tabs:
        jobs.close()
        tab.document.close()
        tab.close()
        tab.deleteLater()


@pytest.fixture
def window(_as_in_the_app, qtbot):
    made = _shown(Window(), qtbot)
    yield made
    if made.isVisible():
        made.close_without_asking()
    made.deleteLater()
