"""A chart as a picture: PNG, SVG or PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPen
from PySide6.QtWidgets import QApplication

from desktop_app.charts.chart import Chart

CHART_FILES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF page"}

_SCREEN_DPI = 96
_SHARPNESS = 2


def chart_image(chart: Chart) -> QImage:
    image = QImage(chart.size() * _SHARPNESS, QImage.Format.Format_RGB32)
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
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".svg":
        from PySide6.QtSvg import QSvgGenerator

        drawing = QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setResolution(_SCREEN_DPI)
        drawing.setSize(chart.size())
        drawing.setViewBox(chart.rect())
        drawing.setTitle(chart.title)
        drawing.setDescription(chart.text_equivalent())
        _paint_on(drawing, chart)
    else:
        page = QPdfWriter(buffer)
        page.setResolution(_SCREEN_DPI)
        inches = QSizeF(chart.size()) / _SCREEN_DPI
        page.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        page.setPageMargins(QMarginsF())
        _paint_on(page, chart)
    return bytes(buffer.data().data())


def copy_chart(chart: Chart) -> None:
    QApplication.clipboard().setImage(chart_image(chart))


class _Painter(QPainter):
    def setPen(self, pen: Any) -> None:
        """pyqtgraph's pens are as wide as so many pixels of the device, which on a sharp picture is too thin."""
        if isinstance(pen, QPen) and pen.isCosmetic():
            pen = QPen(pen)
            pen.setWidthF((pen.widthF() or 1) * self.device().devicePixelRatio())
        super().setPen(pen)


def _paint_on(device: QPaintDevice, chart: Chart) -> None:
    chart.ensure_drawn()
    with _Painter(device) as painter, _export_mode(chart, painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(chart.rect(), chart.backgroundBrush())
        chart.scene().prepareForPaint()
        chart.scene().render(painter, QRectF(chart.rect()), chart.mapToScene(chart.rect()).boundingRect())


@contextmanager
def _export_mode(chart: Chart, painter: QPainter) -> Iterator[None]:
    """Makes pyqtgraph draw points as shapes, not as small cached pictures."""
    items = [item for item in chart.scene().items() if hasattr(item, "setExportMode")]
    for item in items:
        item.setExportMode(True, {"antialias": True, "painter": painter})
    try:
        yield
    finally:
        for item in items:
            item.setExportMode(False)
