"""Workbooks (xlsx, xls, ods): the stored values of one sheet, as text."""

import zlib
from functools import partial
from typing import Literal
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import fastexcel
import polars as pl

from core.errors import InputError
from core.interpretation import CellKind, cell_kind
from core.origin import ReadOptions
from core.progress import checkpoint, in_parallel
from core.reading.archive import PASSWORD, open_archive, scan_sheet
from core.reading.grid import Grid, check_shape, parts_of, table_of
from core.wording import listed

_Kind = Literal["string", "float", "boolean"]

_COMMA_NUMBER = r"^\W*\d[\d.\s]*,\d+\s*\S{0,3}$"
_DAMAGE = (fastexcel.FastExcelError, BadZipFile, ParseError, KeyError, EOFError, ValueError, RuntimeError, zlib.error)


def read_workbook(data: bytes, sheet: str | None) -> Grid:
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(PASSWORD)
    try:
        return _Workbook(data).grid(sheet)
    except BaseException as error:
        # A panic in the loader is no Exception, and its class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        damaged = "The workbook is damaged or incomplete, so it cannot be read. Save it again from a spreadsheet."
        raise InputError(PASSWORD if "password" in str(error).lower() else damaged) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._archive = open_archive(data) if data.startswith(b"PK") else None
        self._names = tuple(fastexcel.read_excel(data).sheet_names)

    def grid(self, wanted: str | None) -> Grid:
        name, frame = self._first_table() if wanted is None else self._named(wanted)
        others = [other for other in self._names if other != name]
        notes = (f"Read the sheet {name}. The workbook also has {listed(others)}.",) if others else ()
        pointed = range(frame.width)
        if any(column.str.contains(_COMMA_NUMBER).any() for column in frame):
            frame, pointed = _unmistakable(frame, self._load_as(name, "boolean")[0]), range(0)
        return Grid(table_of(parts_of(frame)), ReadOptions(sheet=name), notes, sheets=self._names, pointed=pointed)

    def _named(self, wanted: str) -> tuple[str, pl.DataFrame]:
        alike = [name for name in self._names if name.strip().casefold() == wanted.strip().casefold()]
        if not alike:
            raise InputError(f"The workbook has no sheet called {wanted}. It has {listed(self._names, 20)}.")
        name = wanted if wanted in alike else alike[0]
        return name, self._load(name)[0]

    def _first_table(self) -> tuple[str, pl.DataFrame]:
        """Failing that, the visible sheet with the most cells."""
        others = []
        for name in self._names:
            frame, visible = self._load(name)
            if visible and _holds_table(frame):
                return name, frame
            others += [(name, frame)] if visible else []
        if not others:
            raise InputError(f"The workbook has no visible sheet. Choose one of {listed(self._names, 20)}.")
        return max(others, key=lambda other: sum(column.count() for column in other[1]))

    def _load(self, name: str) -> tuple[pl.DataFrame, bool]:
        """A sheet's cells, and whether it is visible."""
        checkpoint(f"Reading the sheet {name}")
        errors = scan_sheet(self._archive, name) if self._archive else {}
        # As text the loader rounds numbers to nine decimals, so the sheet is loaded as numbers too.
        kinds: list[_Kind] = ["string", "float"]
        (texts, visible), (numbers, _) = in_parallel(partial(self._load_as, name), kinds)
        cells = texts.select(_stored(pl.col(column), numbers[column]) for column in texts.columns)
        marked = (_with_errors(column, errors.get(int(column.name), {})) for column in cells)
        return cells.with_columns(marked), visible

    def _load_as(self, name: str, kind: _Kind) -> tuple[pl.DataFrame, bool]:
        sheet = fastexcel.read_excel(self._data).load_sheet(name, header_row=None, skip_rows=0, dtypes=kind)
        check_shape(sheet.height, sheet.width)
        frame = sheet.to_polars() if sheet.width else pl.DataFrame()
        frame.columns = [str(column.absolute_index) for column in sheet.selected_columns]
        return frame, sheet.visible == "visible"


def _with_errors(column: pl.Series, errors: dict[int, str]) -> pl.Series:
    rows = [row for row in sorted(errors) if 0 <= row < len(column)]
    return column.clone().scatter(rows, [errors[row] for row in rows]) if rows else column


def _stored(text: pl.Expr, number: pl.Series) -> pl.Expr:
    rounded = text.cast(pl.Float64, strict=False) != number
    is_boolean = text.is_in(["true", "false"]) & number.is_not_null()
    # Dates come with a time of midnight, and times with the day that workbooks count from.
    plain = text.str.replace(r"^(\d{4}-\d\d-\d\d)[ T]00:00:00$|^1899-12-3[01] (\d\d:\d\d:[\d.]+)$", "$1$2")
    exact = pl.when(rounded & number.is_finite()).then(number.cast(pl.String))
    return exact.when(is_boolean).then(text.str.to_uppercase()).otherwise(plain).name.keep()


def _unmistakable(texts: pl.DataFrame, truths: pl.DataFrame) -> pl.DataFrame:
    """Where numbers were also typed as text, 1.234 may mean thousands, so a stored 1.234 is written 1.2340.

    Only stored numbers load as `truths`.
    """
    padded = (pl.col(name).str.replace(r"^-?[1-9]\d{0,2}\.\d{3}$", "${0}0") for name in texts.columns)
    return texts.select(
        pl.when(truth.is_null()).then(pl.col(truth.name)).otherwise(stored)
        for truth, stored in zip(truths, padded, strict=True)
    )


def _holds_table(frame: pl.DataFrame) -> bool:
    """Unlike a sheet of notes, a table has two columns or more of numbers, dates or labels that recur."""
    if frame.width < 2:
        return False
    rows = frame.filter(pl.sum_horizontal(pl.all().is_not_null()) > 1).head(100)
    columns = (column.drop_nulls().to_list()[1:] for column in rows[:, :50])
    return sum(len(cells) > 1 and _is_data(cells) for cells in columns) > 1


def _is_data(cells: list[str]) -> bool:
    return len(set(cells)) < len(cells) or sum(cell_kind(cell) is not CellKind.WORD for cell in cells) * 2 > len(cells)
