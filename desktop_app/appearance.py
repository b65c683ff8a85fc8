"""The user's choices of light or dark, text size and decimals, kept between launches."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from desktop_app.preferences import preferences
from desktop_app.theme import DARK, LIGHT, theme

ZOOMS = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
DECIMALS = range(1, 7)


def scheme() -> str:
    return str(preferences().value("scheme", "system"))


def apply_preferences() -> None:
    """Anything that was stored but is not on offer counts as the default."""
    stored = preferences()
    system_is_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    theme.apply(
        DARK if {"dark": True, "light": False}.get(scheme(), system_is_dark) else LIGHT,
        next((zoom for zoom in ZOOMS if str(zoom) == str(stored.value("zoom"))), 1.0),
        next((count for count in DECIMALS if str(count) == str(stored.value("decimals"))), 2),
    )


def choose(name: Literal["scheme", "zoom", "decimals"], value: object) -> None:
    preferences().setValue(name, str(value))
    apply_preferences()


def zoom_by(steps: int) -> None:
    choose("zoom", ZOOMS[min(max(ZOOMS.index(theme.zoom) + steps, 0), len(ZOOMS) - 1)])
