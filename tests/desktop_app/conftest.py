import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from desktop_app.theme import LIGHT, theme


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
