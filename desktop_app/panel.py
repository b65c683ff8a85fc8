"""The base of what a tab shows under its verdict."""

from typing import TYPE_CHECKING, Generic, TypeVar

from core.errors import InputError
from core.result import Result
from desktop_app.document import Document
from desktop_app.links import Links
from desktop_app.widgets.layout import Holder
from desktop_app.widgets.notice import Offer

if TYPE_CHECKING:
    from desktop_app.charts.chart import Chart

AnyResult = TypeVar("AnyResult", bound=Result)


class ResultPanel(Holder, Generic[AnyResult]):
    """Draws results and sends edits to the document. It must fit 640 × 480, and scrolls when it gets less.

    The tab calls `show_result` for each new result, and again when the theme, `links.model` or `links.concealed`
    changes. `links.model` is then always one of the result's models.
    """

    def __init__(self, document: Document, links: Links) -> None:
        super().__init__()
        self.document = document
        self.links = links

    def show_result(self, result: AnyResult) -> None:
        raise NotImplementedError

    def show_problem(self, problem: InputError) -> bool:
        """True to stay in view, with no numbers left showing. Otherwise the tab shows ways to put the problem right."""
        return False

    def ways_to_start(self) -> list[Offer]:
        """What this tab can do with a table that is not ready, besides typing, pasting and opening."""
        return []

    @staticmethod
    def report_charts(result: AnyResult) -> "list[Chart]":
        """New charts of a firm result, in the order of a report. They are never shown on screen."""
        raise NotImplementedError
