"""A look inside a zipped workbook before it is loaded, since the loader cannot be stopped once it asks for too much."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

import polars as pl

from core.errors import InputError
from core.progress import checkpoint
from core.reading.grid import check_shape, check_size

Errors = dict[int, dict[int, str]]  # By column and then row, from 0.

PASSWORD = "The workbook is password-protected. Open it in a spreadsheet and save a copy without the password."

_LARGE = 200_000_000
_DENSEST_PACKING = 500
_FREE_CELLS = 10_000_000  # The loader holds every cell between the outermost values, empty or not.
_VALUED_CELL = r'<(?:\w+:)?c [^>]*?\br="[A-Z]{1,7}\d{1,12}"(?:[^>]*[^/>])?>'
_ERROR_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]* t="e"[^<>]*>(?:<f[^<]*(?:</f>)?)?<v>(#[^<]{1,20})')
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|table)[ >]([^>]*)")


def open_archive(data: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    names = archive.namelist()
    unpacked = sum(member.file_size for member in archive.infolist())
    check_size(unpacked)
    if unpacked > max(_LARGE, len(data) * _DENSEST_PACKING):
        raise InputError(f"The file would unpack to {unpacked / 1e6:,.0f} MB, too large for a workbook of its size.")
    if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(PASSWORD)
    if "content.xml" in names:
        _check_repeats(archive)
    elif "xl/workbook.xml" not in names:
        raise InputError("This zip archive is not an xlsx or ods workbook. Unpack it, or save it as xlsx or CSV.")
    return archive


def scan_sheet(archive: ZipFile, sheet: str) -> Errors:
    """An xlsx sheet's error cells, which the loader leaves empty. Refuses one whose few values lie very far apart."""
    errors: Errors = defaultdict(dict)
    if "xl/workbook.xml" not in archive.namelist():
        return errors
    count, corners = 0, []
    for chunk in _chunks(archive, _sheet_member(archive, sheet)):
        for letters, row, error in _ERROR_CELL.findall(chunk) if b't="e"' in chunk else ():
            errors[_column_number(letters.decode()) - 1][int(row) - 1] = error.decode(errors="replace")
        tags = pl.Series([chunk.decode(errors="replace")]).str.extract_all(_VALUED_CELL).explode().drop_nulls()
        places = tags.str.split('r="').list.get(1).str.split('"').list.first()
        count += len(places)
        if len(places):
            columns = [_column_number(each) for each in places.str.strip_chars_end("0123456789").unique()]
            rows = places.str.strip_chars_start("ABCDEFGHIJKLMNOPQRSTUVWXYZ").cast(pl.Int64).to_numpy()
            corners += [(int(rows.min()), min(columns)), (int(rows.max()), max(columns))]
    if corners:
        last_row, columns = max(row for row, _ in corners), [column for _, column in corners]
        _check_span(sheet, last_row, max(columns) - min(columns) + 1, count)
    return errors


def _check_span(sheet: str, rows: int, columns: int, values: int) -> None:
    check_shape(rows, columns)
    if rows * columns > _FREE_CELLS + 10 * values:
        raise InputError(
            f"{sheet} is too large to load: its values are spread over {rows:,} rows and {columns:,} columns. "
            "Delete the stray cells far from the table, or copy the table to a new workbook."
        )


def _check_repeats(archive: ZipFile) -> None:
    """An ods file can repeat one written cell or row any number of times."""
    row = column = height = width = written = 0
    for chunk in _chunks(archive, "content.xml"):
        for tag, attributes in _ODS_TAG.findall(chunk):
            repeat = b"-repeated" in attributes and re.search(rb'-repeated="(\d{1,15})', attributes)
            times = int(repeat[1]) if repeat else 1
            if tag == b"table-cell":
                column += times
                if b"value-type" in attributes:
                    height, width, written = max(height, row), max(width, column), written + 1
            else:
                row, column = row + times if tag == b"table-row" else 0, 0
    _check_span("The workbook", height, width, written)


def _sheet_member(archive: ZipFile, sheet: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    entry = {each.get("name"): each for each in sheets}[sheet]
    link = {key.rpartition("}")[2]: value for key, value in entry.items()}["id"]
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.get("Target", "") for each in links}[link]
    path = str(PurePosixPath("xl", target.removeprefix("xl/"))).lstrip("/")
    return {name.lower().replace("\\", "/"): name for name in archive.namelist()}[path.lower()]


def _chunks(archive: ZipFile, member: str) -> Iterator[bytes]:
    """The member's XML, cut between tags."""
    rest = b""
    with archive.open(member) as stream:
        while chunk := stream.read(1 << 22):
            checkpoint(share=stream.tell() / archive.getinfo(member).file_size)
            whole, mark, rest = (rest[-10_000:] + chunk).rpartition(b">")
            yield whole + mark


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
