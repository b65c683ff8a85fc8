"""A real tab, on a document of its own, set up for one step of a lesson."""

from PySide6.QtCore import Qt

from core.learning.stage import Stage
from core.result import Result
from desktop_app.document import Document
from desktop_app.jobs import Jobs
from desktop_app.learn.parts import Paragraph
from desktop_app.tab import Tab
from desktop_app.widgets.layout import STRETCH, Card, column
from desktop_app.widgets.views import Views


class Workbench(Tab):
    def __init__(self, stage: Stage, jobs: Jobs) -> None:
        super().__init__(Document(stage.start.study), jobs)
        self.document.setParent(self)
        self._stage = stage
        step = stage.step
        self.sheet.setVisible(step.needs_table)
        self.links.concealed_changed.connect(self._cover)
        if step.hide:
            self.links.conceal(True)
        if step.view is not None:
            self._open_view(step.view)
        if step.model is not None:
            self.document.when_firm(self._choose_model)  # By then the panel has made its own choice.

    def _choose_model(self, _: Result) -> None:
        self.links.choose_model(self._stage.first_model)

    def _open_view(self, title: str) -> None:
        views = self.panel.findChild(Views)
        assert views is not None
        titles = [views.bar.tabText(at) for at in range(views.bar.count())]
        if title in titles:
            views.open(title)
        else:
            self.notice.warn(f"The lesson asks for a view called {title}. The views are: {', '.join(titles)}.")

    def _cover(self) -> None:
        if self._stage.step.hide == "results":
            self.banner.setVisible(not self.links.concealed)
            self.show_form(_cover() if self.links.concealed else None)


def _cover() -> Card:
    title = Paragraph("Work it out from the table", "heading")
    note = Paragraph("The results appear here once your answer is right, or when you press F6.", "muted")
    for text in (title, note):
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    card = Card()
    card.body.addLayout(column(STRETCH, title, note, STRETCH))
    return card
