"""Putting right the SVG that Qt writes."""

import html
import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontInfo, QGuiApplication

# Qt's default SVG has no clipping, and its SVG 1.1 keeps a clip after it has ended, which loses the legends.
# So whatever lies in the plot area is painted with this opacity, as a mark to find it by and clip it here.
PLOTTED = 0.999


def mended_svg(svg: str, plot_area: QRectF) -> str:
    box = f'x="{plot_area.x()}" y="{plot_area.y()}" width="{plot_area.width()}" height="{plot_area.height()}"'
    svg = svg.replace("<defs>", f'<defs><clipPath id="plot"><rect {box}/></clipPath>', 1)
    svg = svg.replace('version="1.2" baseProfile="tiny"', 'version="1.1"', 1)
    svg = re.sub(rf'(?s)(<g [^>]*\s)opacity="{PLOTTED}"(.*?</g>)', r'<g clip-path="url(#plot)">\1\2</g>', svg)
    # Other programs do not know Qt's alias for the font.
    fonts = f'font-family="{html.escape(QFontInfo(QGuiApplication.font()).family())}, sans-serif"'
    svg = re.sub(r'font-family="[^"]*"', lambda _: fonts, svg)
    # A browser would blur a matrix, which is a picture with a pixel for each cell.
    svg = svg.replace('image-rendering="optimizeSpeed"', 'style="image-rendering: pixelated"')
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", svg)  # XML forbids these, and a label may hold one.
