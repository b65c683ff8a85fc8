"""A report with charts. They are drawn on the GUI thread; the rest can be done on any."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from core.report.contents import Options
from core.report.page import PAGE_WIDTH, Picture, page_of
from core.result import Result
from desktop_app.charts.chart import Chart
from desktop_app.charts.export import MARGIN, chart_image, png_of
from desktop_app.exports.pdf import pdf_of
from desktop_app.tab import panel_type
from desktop_app.theme import LIGHT, theme


@dataclass(frozen=True)
class Drawn:
    title: str
    description: str
    image: QImage

    def picture(self, source: str) -> Picture:
        size = self.image.deviceIndependentSize().toSize()
        return Picture(self.title, self.description, source, size.width(), size.height())


def drawn_charts(result: Result) -> list[Drawn]:
    with _normal_text_size():
        return [_drawn(chart) for chart in panel_type(result.study.kind).report_charts(result)]


def html_report(result: Result, charts: list[Drawn], options: Options) -> bytes:
    pictures = [
        each.picture(f"data:image/png;base64,{base64.b64encode(png_of(each.image)).decode()}") for each in charts
    ]
    return page_of(result, pictures, options).encode(errors="replace")


def pdf_report(result: Result, charts: list[Drawn], options: Options) -> bytes:
    named = {f"chart-{place}": each for place, each in enumerate(charts)}
    page = page_of(result, [each.picture(name) for name, each in named.items()], options, on_paper=True)
    return pdf_of(page, {name: each.image for name, each in named.items()})


def _drawn(chart: Chart) -> Drawn:
    share, height = chart.on_paper
    chart.fix_colours(LIGHT)
    chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    chart.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    chart.setFixedSize(int(PAGE_WIDTH * share) - MARGIN.left() - MARGIN.right(), height)
    chart.show()
    try:
        # An axis learns how wide its numbers are by being painted, and the layout follows after that.
        for _ in range(2):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            image = chart_image(chart)
        return Drawn(chart.title, chart.text_equivalent(), image)
    finally:
        chart.hide()
        chart.deleteLater()


@contextmanager
def _normal_text_size() -> Iterator[None]:
    """The window never sees this, since nothing is announced and nothing on screen is painted meanwhile."""
    zoom, theme.zoom = theme.zoom, 1.0
    try:
        yield
    finally:
        theme.zoom = zoom
