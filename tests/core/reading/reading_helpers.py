import io
import zipfile

import xlsxwriter

from core.origin import ReadOptions
from core.reading import read_table


def rows_of(table):
    return [list(row) for row in zip(*(table.texts(column) for column in table.names), strict=True)]


def read(source, **options):
    """The names, then the rows."""
    table, _ = read_table(source, ReadOptions(**options))
    return [list(table.names.values()), *rows_of(table)]


def notes(source, **options):
    return " ".join(read_table(source, ReadOptions(**options))[1].notes)


def split(text):
    """Rows written as a|b / c|d."""
    return [row.split("|") for row in text.split(" / ")]


def workbook(sheets, hidden=()):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(place, 0, row)
            if name in hidden:
                sheet.hide()
    return file.getvalue()


def rezipped(data, members):
    """An archive with some members replaced, or left out where the content is None."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | members).items():
            if content is not None:
                new.writestr(name, content)
    return file.getvalue()
