"""Made-up studies, and ways to use the Classification panel as a person does."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from core.classification import ClassificationSettings
from core.study import Role, Study
from core.table import Table
from tests.desktop_app.driving import settle

LEFT = Qt.MouseButton.LeftButton
VIEWS = ("Working", "Costs and goal", "Threshold", "Compare", "Classes", "Groups", "What if")


def study_of(actual, predictions=None, scores=None, group=None, count=None, **settings):
    columns = [("actual", Role.ACTUAL, actual)]
    columns += [(name, Role.PREDICTION, cells) for name, cells in (predictions or {}).items()]
    columns += [(name, Role.SCORE, cells) for name, cells in (scores or {}).items()]
    columns += [
        (role.value, role, cells) for role, cells in ((Role.GROUP, group), (Role.COUNT, count)) if cells is not None
    ]
    table = Table.of([name for name, _, _ in columns], [[str(cell) for cell in cells] for _, _, cells in columns])
    roles = dict(zip(table.names, (role for _, role, _ in columns), strict=True))
    return Study(table, roles, replace(ClassificationSettings(), **settings))


def scored(rows=400, strengths=(1, 2), seed=0):
    """Actual classes, and a column of probabilities for each strength."""
    random = np.random.default_rng(seed)
    actual = (random.random(rows) < 0.3).astype(int)
    odds = (np.exp(strength * (actual - 0.5) + random.normal(size=rows)) for strength in strengths)
    return actual, {f"score {at}": np.round(each / (1 + each), 3) for at, each in enumerate(odds)}


def thousand_classes():
    """Every class is right twice, and c0700 is also taken for c0123 five times."""
    names = [f"c{at:04}" for at in range(1_000)]
    return study_of(names * 2 + ["c0700"] * 5, {"model": names * 2 + ["c0123"] * 5})


def open_view(tab, title):
    bar = tab.panel.views.bar
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(VIEWS.index(title)).center())
    settle(tab)
    return tab.panel.views.current


def pick(tab, choice, text):
    """Open a choice's list and click an entry."""
    QTest.mouseClick(choice, LEFT)
    entries, place = choice.view(), choice.model().index(choice.findText(text), 0)
    assert place.isValid(), text
    entries.setCurrentIndex(place)
    QTest.keyClick(entries, Qt.Key.Key_Return)
    settle(tab)


def pick_option(tab, text):
    menu = tab.panel.matrix.options.menu()
    menu.popup(tab.mapToGlobal(tab.rect().center()))
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    settle(tab)


def type_into(tab, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    settle(tab)


def keys(tab, widget, *pressed):
    widget.setFocus()
    for key in pressed:
        QTest.keyClick(widget, key)
    settle(tab)


def click_cell(tab, row, column):
    chart = tab.panel.matrix.chart
    QTest.mouseClick(chart.viewport(), LEFT, pos=chart.frame.box((row, column)).center().toPoint())
    settle(tab)


def click_table(tab, table, row, column=0):
    index = table.model().index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    settle(tab)


def pixel(chart, x, y):
    return chart.mapFromScene(chart.plotItem.vb.mapViewToScene(QPointF(x, y)))


def drag(tab, chart, *points, between=lambda: None):
    """Each point is a function, since the chart may move as results arrive."""
    QTest.mousePress(chart.viewport(), LEFT, pos=points[0]())
    for point in points:
        QTest.mouseMove(chart.viewport(), point())
        settle(tab)
        between()
    QTest.mouseRelease(chart.viewport(), LEFT, pos=points[-1]())
    settle(tab)


def cell_texts(tab):
    content = tab.panel.matrix.chart.content
    places = range(len(content.names))
    return [[content.text((row, column)) for column in places] for row in places]


def table_texts(table):
    model = table.model()
    return [[model.index(row, at).data() for at in range(model.columnCount())] for row in range(model.rowCount())]


def watch_rows(tab):
    """A list that gets the rows (None for all of them) each time the table is asked to show some."""
    asked = []
    tab.links.rows_wanted.connect(lambda _, rows: asked.append(rows and rows().tolist()))
    return asked
