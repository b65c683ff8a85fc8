"""The chosen metric, worked with the user's numbers."""

from PySide6.QtWidgets import QLayout

from desktop_app.classification.views.view import View
from desktop_app.theme import theme
from desktop_app.widgets.layout import column
from desktop_app.widgets.working import WorkingView


class MetricWorking(View):
    share_of_height = 0.32

    def build(self) -> QLayout:
        self.working = WorkingView()
        return column(self.working)

    def least_height(self, width: int) -> int:
        return min(max(self.working.heightForWidth(width), theme.px(60)), super().least_height(width))

    def fill(self) -> None:
        showing = self.showing
        self.working.show_working(
            showing.result.working(None if showing.on_baseline else showing.index, showing.metric)
        )
