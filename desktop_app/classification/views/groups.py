"""The metrics within each group."""

from dataclasses import replace
from functools import cache

from PySide6.QtWidgets import QLayout

from core import wording
from core.classification.model import OnDemand
from core.result import Cell
from core.study import Role
from desktop_app.classification.charts.groups import WEAK_MARK, GroupChart, worst_first
from desktop_app.classification.views.view import View
from desktop_app.theme import theme
from desktop_app.widgets.controls import Choice
from desktop_app.widgets.layout import column, row
from desktop_app.widgets.result_table import ResultTableView
from desktop_app.widgets.text import Text


class GroupsView(View):
    def build(self) -> QLayout:
        self.measure = Choice("Metric to chart and sort by")
        self.measure.chosen.connect(self._choose_measure)
        self.note = Text(look="small", wrap=True)
        self.chart = GroupChart()
        self.chart.group_chosen.connect(self._show_rows)
        self.table = ResultTableView("Each group")
        self.table.row_chosen.connect(lambda row: self._show_rows(self._order[row]))
        self._key = "recall"
        self._order: list[int] = []
        self._sorted: tuple[object, ...] = ()
        head, body = row(self.measure, spacing=12), row(spacing=16)
        head.addWidget(self.note, 1)
        body.addWidget(self.chart, 1)
        body.addWidget(self.table, 2)
        layout = column(head, spacing=3)
        layout.addLayout(body, 1)
        return layout

    def lacks(self) -> str:
        result = self.showing.result
        if result.study.column(Role.GROUP) is None:
            return "To see whether a model fails in one region, age band or shop, set that column's role to Group."
        return "" if result.groups else "No row has a group." if result.firm else "Measuring the groups…"

    def fill(self) -> None:
        result, index, model = self.showing.result, self.showing.index, self.showing.model
        metrics = [metric for metric in result.group_metrics if metric.key in model.groups[0].metrics]
        key = self._key if any(metric.key == self._key for metric in metrics) else metrics[0].key
        self.measure.offer([(metric.name, metric.key) for metric in metrics])
        self.measure.show_value(key)
        if (model.groups, key) != self._sorted:
            self._sorted, self._order = (model.groups, key), worst_first(result, index, key)
        order, table = self._order, result.group_table(index)
        chosen = table.header.index(self.measure.currentText())
        others = [at for at in range(2, len(table.header)) if at != chosen]
        header = (*table.header[:2], table.header[chosen], "95% interval", *(table.header[at] for at in others))
        weak = {group for place, group in result.weak_groups if place == index}

        @cache
        def cells(place: int) -> tuple[Cell, ...]:
            group = order[place]
            name, full = WEAK_MARK * (group in weak) + result.groups[group], table.rows[group]
            interval = wording.interval(model.groups[group].metrics[key], theme.decimals) or wording.NO_VALUE
            return (name, full[1], full[chosen], interval, *(full[at] for at in others))

        self.chart.show_groups(result, index, key, order)
        self.table.show_table(replace(table, header=header, rows=OnDemand(len(order), cells)))
        found = f"{WEAK_MARK}Clearly worse in {wording.counted(len(weak), 'group')}."
        self.note.setText(f"{found if weak else 'No group is clearly worse.'} Bars are 95% intervals.")

    def _choose_measure(self, key: str) -> None:
        self._key = key
        self.refill()

    def _show_rows(self, group: int) -> None:
        result = self.showing.result
        self.links.show_rows(f"Group {result.groups[group]}", result.group_rows(group))
