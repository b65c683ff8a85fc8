"""The text of a PDF that Qt wrote, from its content streams and its fonts' maps to Unicode."""

import re
import zlib


def pages_of(pdf):
    """For each page, its text without white space."""
    objects = {int(number): body for number, body in re.findall(rb"(?ms)^(\d+) 0 obj\b(.*?)^endobj", pdf)}

    def stream(number):
        head, _, data = objects[int(number)].partition(b"stream\n")
        return (zlib.decompressobj().decompress(data) if b"FlateDecode" in head else data).decode("latin-1")

    def letters(font):
        ranges = stream(re.search(rb"/ToUnicode (\d+)", objects[int(font)])[1])
        found = {}
        for first, last, codes in re.findall(r"<(\w+)> <(\w+)> (\[.*?\]|<\w+>)", ranges.partition("beginbfrange")[2]):
            listed = [int(code[:4], 16) for code in re.findall(r"<(\w+)>", codes)]
            for step, glyph in enumerate(range(int(first, 16), int(last, 16) + 1)):
                found[glyph] = chr(listed[step] if codes.startswith("[") else listed[0] + step)
        return found

    def text(page):
        runs = re.findall(r"(?s)/F(\d+) [\d.]+ Tf(.*?)ET", stream(re.search(rb"/Contents (\d+)", page)[1]))
        fonts = {font: letters(font) for font in {font for font, _ in runs}}
        drawn = (fonts[font][int(glyph, 16)] for font, run in runs for glyph in re.findall(r"<(\w+)> Tj", run))
        return squeezed("".join(drawn))

    return [text(body) for body in objects.values() if re.search(rb"/Type /Page\s", body)]


def squeezed(text):
    return "".join(text.replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff").replace("ﬃ", "ffi").split())
