"""The chosen metric, worked with the user's numbers."""

from PySide6.QtWidgets import QLayout

from desktop_app.classification.views.view import View
from desktop_app.widgets.layout import column
from desktop_app.widgets.working import WorkingView


class MetricWorking(View):
    height_wanted = 170

    def build(self) -> QLayout:
        self.working = WorkingView()
        return column(self.working)

    def fill(self) -> None:
        showing = self.showing
        self.working.show_working(
            showing.result.working(None if showing.on_baseline else showing.index, showing.metric)
        )
