import re

from PySide6.QtGui import QImage

from desktop_app.exports.pdf import pdf_of
from tests.desktop_app.exports.pdf_text import pages_of


def picture(width):
    image = QImage(width, 20, QImage.Format.Format_RGB32)
    image.fill("#0a69ad")
    return image


def test_pages_are_a4_and_numbered_and_hold_real_text():
    pdf = pdf_of("".join(f"<p>R&amp;D {n};</p>" for n in range(100)))
    pages = pages_of(pdf)
    assert re.search(rb"/MediaBox \[0 0 595(\.0+)? 842", pdf)
    assert len(pages) > 1
    assert all(page.endswith(f"Page{number}of{len(pages)}") for number, page in enumerate(pages, 1))
    assert all(f"R&D{n};" in "".join(pages) for n in range(100))


def test_headings_stay_with_their_text_rows_stay_whole_and_nothing_is_lost():
    def section(n):
        rows = "".join(f"<tr><td>row</td><td>top{n}.{m};<br>end{n}.{m};</td></tr>" for m in range(1 + n % 9))
        table = f"<table cellpadding=3><thead><tr><th>a</th><th>b</th></tr></thead>{rows}</table>"
        return f"<h2>head{n};</h2>{table}<p>after{n}; {'word ' * (n * 7 % 50)}</p>"

    pages = pages_of(pdf_of("".join(map(section, range(60)))))

    def page_with(text):
        return [text in page for page in pages].index(True)

    assert all(len(page) > 100 for page in pages[:-1])
    for n in range(60):
        assert page_with(f"head{n};") == page_with(f"top{n}.0;") <= page_with(f"after{n};")
        assert all(page_with(f"top{n}.{m};") == page_with(f"end{n}.{m};") for m in range(1 + n % 9))


def test_only_the_given_pictures_are_used_and_nothing_comes_from_the_disk(tmp_path):
    on_disk, style = tmp_path / "private.png", tmp_path / "style.css"
    picture(77).save(str(on_disk))
    style.write_text("p { page-break-before: always }")
    sources = "".join(f'<img src="{source}">' for source in ("given", on_disk, on_disk.as_uri()))
    pdf = pdf_of(
        f'<head><link rel="stylesheet" type="text/css" href="{style}"/></head><p>a</p><p>{sources}</p>',
        {"given": picture(55)},
    )
    assert b"/Width 55" in pdf
    assert b"/Width 77" not in pdf
    assert len(pages_of(pdf)) == 1
