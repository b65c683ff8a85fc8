"""Redraws the pictures in docs/images from the real window: uv run python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path

from core.examples import examples
from core.learning.lesson import course
from core.study import Kind
from desktop_app.qt_start import start_qt
from desktop_app.theme import DARK, LIGHT, theme
from desktop_app.window import Window
from desktop_app.window.top_bar import LEARN
from tests.desktop_app.driving import settle

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Picture: (example, view, colours).
SCENES = {
    "classification": ("returned-orders", "Working", LIGHT),
    "threshold": ("fraud", "Threshold", DARK),
    "regression": ("bakery", "Plot", LIGHT),
}


def save(window, name):
    settle(window)
    assert window.grab().save(str(IMAGES / f"{name}.png"))


def main():
    start_qt(offscreen=True)
    theme.apply()
    IMAGES.mkdir(exist_ok=True)
    window = Window()
    window.showNormal()
    window.resize(1366, 768)
    by_key = {example.key: example for kind in Kind for example in examples(kind)}
    for name, (key, view, colours) in SCENES.items():
        theme.apply(colours)
        window.workspace.load_example(by_key[key])
        settle(window)
        tab = window.current_tab
        tab.panel.views.open(view)
        tab.sheet.view.scrollToBottom()
        save(window, name)
    window.show_page(LEARN)
    window.learn.start(course()[1])
    save(window, "lesson")
    window.close_without_asking()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFOLD_HOME"] = home
        main()
