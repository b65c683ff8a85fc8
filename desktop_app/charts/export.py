"""A chart as a picture: PNG, SVG or PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QBuffer, QMargins, QMarginsF, QPoint, QRect, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPen
from PySide6.QtWidgets import QApplication, QGraphicsPathItem

from desktop_app.charts.chart import Chart
from desktop_app.charts.svg import PLOTTED, mended_svg

CHART_FILES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF page"}
MARGIN = QMargins(8, 6, 8, 6)

_SCREEN_DPI = 96
_SHARPNESS = 2


def chart_image(chart: Chart) -> QImage:
    image = QImage(_sheet(chart).size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    _paint_on(image, chart)
    return image


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def chart_file(chart: Chart, suffix: str) -> bytes:
    """The bytes of a file of one of the kinds in CHART_FILES."""
    if suffix == ".png":
        return png_of(chart_image(chart))
    return _as_svg(chart) if suffix == ".svg" else _as_pdf(chart)


def copy_chart(chart: Chart) -> None:
    QApplication.clipboard().setImage(chart_image(chart))


def _as_svg(chart: Chart) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, drawing = QBuffer(), QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setResolution(_SCREEN_DPI)
    drawing.setSize(_sheet(chart).size())
    drawing.setViewBox(_sheet(chart))
    drawing.setTitle(chart.title)
    drawing.setDescription(chart.text_equivalent())
    plot = chart.plotItem.vb
    plot.childGroup.setOpacity(PLOTTED)
    try:
        _paint_on(drawing, chart)
    finally:
        plot.childGroup.setOpacity(1)
    area = QRectF(chart.mapFromScene(plot.sceneBoundingRect()).boundingRect()).translated(MARGIN.left(), MARGIN.top())
    return mended_svg(bytes(buffer.data().data()).decode(), area).encode()


def _as_pdf(chart: Chart) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    page = QPdfWriter(buffer)
    page.setTitle(chart.title)
    page.setResolution(_SCREEN_DPI)
    inches = QSizeF(_sheet(chart).size()) / _SCREEN_DPI
    page.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    page.setPageMargins(QMarginsF())
    _paint_on(page, chart)
    return bytes(buffer.data().data())


def _sheet(chart: Chart) -> QRect:
    return QRect(QPoint(), chart.size().grownBy(MARGIN))


class _Painter(QPainter):
    def __init__(self, device: QPaintDevice, screen_ratio: float) -> None:
        super().__init__(device)
        self._screen_ratio = screen_ratio

    def setPen(self, pen: Any) -> None:
        """pyqtgraph's pens are as wide as so many pixels of the device, which on a sharp picture is too thin."""
        if isinstance(pen, QPen) and pen.isCosmetic():
            pen = QPen(pen)
            pen.setWidthF(max(pen.widthF() / self._screen_ratio, 1) * self.device().devicePixelRatio())
        super().setPen(pen)


def _paint_on(device: QPaintDevice, chart: Chart) -> None:
    chart.ensure_drawn()
    with _Painter(device, chart.devicePixelRatioF()) as painter, _export_mode(chart, painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(_sheet(chart), chart.backgroundBrush())
        chart.scene().prepareForPaint()
        chart.scene().render(
            painter, QRectF(_sheet(chart).marginsRemoved(MARGIN)), chart.mapToScene(chart.rect()).boundingRect()
        )


@contextmanager
def _export_mode(chart: Chart, painter: QPainter) -> Iterator[None]:
    """Makes pyqtgraph draw points as shapes, not as small cached pictures. An empty path is an error in a PDF."""
    paths = [item for item in chart.scene().items() if isinstance(item, QGraphicsPathItem)]
    empty = [item for item in paths if item.isVisible() and item.path().isEmpty()]
    for item in empty:
        item.hide()
    items = [item for item in chart.scene().items() if hasattr(item, "setExportMode")]
    for item in items:
        item.setExportMode(True, {"antialias": True, "painter": painter})
    try:
        yield
    finally:
        for item in empty:
            item.show()
        for item in items:
            item.setExportMode(False)
