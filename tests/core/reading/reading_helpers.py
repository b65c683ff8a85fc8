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
