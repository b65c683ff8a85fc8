import gc

import pytest
from PySide6.QtCore import QEvent, QMetaObject, QObject
from PySide6.QtWidgets import QApplication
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
    """A wrapper that outlives its object crashes only if the address happens to be reused, so look for the cause."""
    outcome = yield
    assert [type(each) for each in Shiboken.getAllValidWrappers() if _may_be_freed_unnoticed(each)] == []
    return outcome


def _may_be_freed_unnoticed(wrapper):
    is_watched = Shiboken.createdByPython(wrapper) or Shiboken.ownedByPython(wrapper) or isinstance(wrapper, QObject)
    return not is_watched and not isinstance(wrapper, QMetaObject)  # Which lasts as long as its class.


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
