"""Made-up studies, and ways to use the Classification panel as a person does."""

import numpy as np
from PySide6.QtTest import QTest

from tests.core.classification.making import study
from tests.desktop_app.driving import LEFT, from_open_menu, settle

VIEWS = ("Working", "Costs and goal", "Threshold", "Compare", "Classes", "Groups", "What if")


def scored(rows=400, strengths=(1, 2), seed=0):
    """Actual classes, and a column of probabilities for each strength."""
    random = np.random.default_rng(seed)
    actual = (random.random(rows) < 0.3).astype(int)
    odds = (np.exp(strength * (actual - 0.5) + random.normal(size=rows)) for strength in strengths)
    return actual, {f"score {at}": np.round(each / (1 + each), 3) for at, each in enumerate(odds)}


def thousand_classes():
    """Every class is right twice, and c0700 is also taken for c0123 five times."""
    names = [f"c{at:04}" for at in range(1_000)]
    return study(names * 2 + ["c0700"] * 5, {"model": names * 2 + ["c0123"] * 5})


def click_cell(tab, row, column):
    chart = tab.panel.matrix.chart
    QTest.mouseClick(chart.viewport(), LEFT, pos=chart.frame.box((row, column)).center().toPoint())
    settle(tab)


def cell_texts(tab):
    content = tab.panel.matrix.chart.content
    places = range(len(content.names))
    return [[content.text((row, column)) for column in places] for row in places]


def watch_rows(tab):
    """A list that gets the rows (None for all of them) each time the table is asked to show some."""
    asked = []
    tab.links.rows_wanted.connect(lambda _, rows: asked.append(rows and rows().tolist()))
    return asked


def pick_option(tab, text):
    tab.panel.matrix.options.menu().popup(tab.mapToGlobal(tab.rect().center()))
    from_open_menu(tab, text)
    settle(tab)
