"""A page of HTML as a PDF, by Qt's own rich text, so that no browser is needed."""

from collections.abc import Mapping

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from core.progress import checkpoint
from desktop_app.exports.page_breaks import tidy_page_breaks
from desktop_app.theme import LIGHT

_SCREEN_DPI = 96  # So that a pixel in the HTML is as large as in a browser.
_MARGINS_MM = QMarginsF(18, 16, 18, 10)
_FOOTER = 32
# Qt also draws the lines next to a page. Clipped, they would still be found by a search; this puts them off the paper.
_BETWEEN_PAGES = 200
_TEXT_SIZE = 13


def pdf_of(html: str, images: Mapping[str, QImage] = {}) -> bytes:
    """Numbered A4 pages, 657 pixels wide between the margins. `images` holds the picture for each <img src>."""
    QEventLoop()  # Qt's layout starts timers, which a worker thread can have only once it has had a loop.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_SCREEN_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
    writer.setCreator("Fourfold")
    document = _Document(html, images, writer)
    writer.setTitle(document.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    painter = QPainter(writer)
    try:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(document.pageCount()):
            checkpoint()
            if page:
                writer.newPage()
            document.paint_page(painter, page)
    finally:
        painter.end()
    return bytes(buffer.data().data())


class _Document(QTextDocument):
    def __init__(self, html: str, images: Mapping[str, QImage], paper: QPdfWriter) -> None:
        super().__init__()
        self._images = images
        font = QGuiApplication.font()
        font.setPixelSize(_TEXT_SIZE)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.setDefaultFont(font)
        self.setUndoRedoEnabled(False)
        self.setUseDesignMetrics(True)
        self.setDocumentMargin(0)
        self.documentLayout().setPaintDevice(paper)
        self.setHtml(html)
        self._height = paper.height() - _FOOTER
        frame = self.rootFrame().frameFormat()
        frame.setBottomMargin(_BETWEEN_PAGES)
        self.rootFrame().setFrameFormat(frame)
        self.setPageSize(QSizeF(paper.width(), self._height + _BETWEEN_PAGES))
        tidy_page_breaks(self, self._height)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Always answers, because Qt would look on the disk for anything that it is not given."""
        blank = QImage(1, 1, QImage.Format.Format_RGB32)
        blank.fill(Qt.GlobalColor.white)
        return self._images.get(QUrl(name).toString(), blank)

    def paint_page(self, painter: QPainter, page: int) -> None:
        width, height, top = self.pageSize().width(), self._height, page * self.pageSize().height()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.text))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette, context.clip = palette, QRectF(0, top, width, height)
        painter.save()
        painter.translate(0, -top)
        painter.setClipRect(context.clip)
        self.documentLayout().draw(painter, context)
        painter.restore()
        font = self.defaultFont()
        font.setPixelSize(10)
        painter.setFont(font)
        painter.setPen(QColor(LIGHT.muted))
        at_the_foot = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(QRectF(0, height, width, _FOOTER), at_the_foot, f"Page {page + 1} of {self.pageCount()}")
