"""The results as an xlsx workbook: a summary, then a sheet for each table, with numbers as numbers."""

import io
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import xlsxwriter

from core.metric import Value
from core.progress import checkpoint
from core.report import contents
from core.report.contents import Options
from core.report.rows import first_rows
from core.report.tables import footnotes, plain, shown, text_columns, text_width
from core.result import Cell, Result, ResultTable, Worded

_MOST_ROW_CELLS = 500_000
_LONGEST_SHEET_NAME = 31
_SUMMARY_WIDTH = 110
_LINE_HEIGHT = 15
_WIDEST_COLUMN = 45
_HEADER_ROW = 2
_HEADER = {"bold": True, "bg_color": "#f3f4f6", "bottom": 1}


def workbook_of(result: Result, options: Options) -> bytes:
    tables = result.tables()
    if options.with_rows:
        width = len(result.study.table.columns) + len(result.models)
        tables.append(first_rows(result, _MOST_ROW_CELLS // width, with_numbers=True))
    names = list(_sheet_names([table.title for table in tables]))
    data = io.BytesIO()
    book = _Book(data, options.decimals)
    book.add_summary(result, dict(zip(names, tables, strict=True)))
    for place, (name, table) in enumerate(zip(names, tables, strict=True)):
        checkpoint(share=place / len(tables))
        book.add_table(name, _with_interval_columns(table))
    book.close()
    return data.getvalue()


class _Book:
    """Text is only ever written with write_string, so that no label becomes a formula, a link or a number."""

    def __init__(self, data: io.BytesIO, decimals: int) -> None:
        self._book = xlsxwriter.Workbook(data, {"in_memory": True})  # Or it would leave the rows in temporary files.
        self._decimals = decimals
        self._style = cache(lambda **looks: self._book.add_format(looks))

    def add_summary(self, result: Result, sheets: dict[str, ResultTable]) -> None:
        sheet = self._add_sheet("Summary", contents.title(result))
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _SUMMARY_WIDTH)
        sheet.write_string(1, 0, contents.byline(result))
        sections = {
            "Verdict": [result.verdict.text, result.verdict.detail],
            "Findings": [finding.text for finding in result.findings],
            "How the data was read": contents.reading_notes(result),
            "Methods": result.methods(),
        }
        row = 3
        for heading, sentences in sections.items():
            sheet.write_string(row, 0, heading, self._style(**_HEADER))
            for sentence in filter(None, sentences or ["None."]):
                row += 1
                sheet.set_row(row, _LINE_HEIGHT * len(textwrap.wrap(sentence, _SUMMARY_WIDTH - 10)))
                sheet.write_string(row, 0, sentence, self._style(text_wrap=True, valign="top"))
            row += 2
        sheet.write_string(row, 0, "Sheets", self._style(**_HEADER))
        for place, (name, table) in enumerate(sheets.items(), row + 1):
            sheet.write_url(place, 0, f"internal:'{name}'!A1", string=table.title)

    def add_table(self, name: str, table: ResultTable) -> None:
        sheet = self._add_sheet(name, table.title)
        sheet.freeze_panes(_HEADER_ROW + 1, 0)
        for column, (header, is_text) in enumerate(zip(table.header, text_columns(table), strict=True)):
            sheet.write_string(
                _HEADER_ROW, column, header, self._style(**_HEADER, align="left" if is_text else "right")
            )
            texts = [header, *(shown(row[column], self._decimals) for row in table.rows[:200])]
            sheet.set_column(column, column, min(max(map(text_width, texts)) + 3, _WIDEST_COLUMN))
        for place, row in enumerate(table.rows, _HEADER_ROW + 1):
            for column, cell in enumerate(row):
                self._write(sheet, place, column, cell)
        notes = (line for note in footnotes(table) for line in textwrap.wrap(note, _SUMMARY_WIDTH))
        for place, note in enumerate(notes, _HEADER_ROW + len(table.rows) + 2):
            sheet.write_string(place, 0, note, self._style(italic=True))

    def close(self) -> None:
        self._book.close()

    def _add_sheet(self, name: str, title: str) -> Any:
        sheet = self._book.add_worksheet(name)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.write_string(0, 0, title, self._style(bold=True, font_size=14))
        return sheet

    def _write(self, sheet: Any, row: int, column: int, cell: Cell) -> None:
        held = plain(cell)
        if isinstance(held, str):
            sheet.write_string(row, column, held)
        elif held is not None:
            sheet.write_number(row, column, held, self._style(num_format=self._number_format(cell, held)))

    def _number_format(self, cell: Cell, number: float) -> str:
        if abs(number) >= 1e15 or 0 < abs(number) < 1e-4:
            return "0.0E+00"
        if isinstance(cell, Worded):
            return "0.0%" if cell.text.endswith("%") else "General"
        if 0 < abs(number) < 10**-self._decimals:
            return "0.00000"
        fixed = "#,##0" if isinstance(cell, int) else f"#,##0.{'0' * self._decimals}".rstrip(".")
        return fixed + ('"*"' if isinstance(cell, Value) and cell.undefined else "")


def _with_interval_columns(table: ResultTable) -> ResultTable:
    rows = list(table.rows)
    columns = zip(*rows, strict=True)
    ranged = [any(isinstance(cell, Value) and cell.low is not None for cell in column) for column in columns]
    if not any(ranged):
        return ResultTable(table.title, table.header, rows, table.note)

    def spread(row: Sequence[Cell]) -> Iterator[Cell]:
        for cell, has_ends in zip(row, ranged, strict=True):
            yield cell
            if has_ends:
                yield from (cell.low, cell.high) if isinstance(cell, Value) else (None, None)

    named = zip(table.header, ranged, strict=True)
    header = tuple(name + end for name, has_ends in named for end in ("", " low", " high")[: 3 if has_ends else 1])
    note = f"{table.note} Low and high are the ends of the 95% interval.".strip()
    return ResultTable(table.title, header, [tuple(spread(row)) for row in rows], note)


def _sheet_names(titles: Sequence[str]) -> Iterator[str]:
    """Short, distinct in any letter case, and free of the characters that Excel or a link to a sheet forbids."""
    taken = {"summary"}
    for title in titles:
        stem = " ".join(re.sub(r"[^\w .,()=<>&+@%-]|[^\x00-\uffff]", " ", title).split())
        stem = stem.replace("Confusion matrix", "Matrix")
        name, number = stem[:_LONGEST_SHEET_NAME].strip(), 1
        while name.lower() in taken:
            number += 1
            name = f"{stem[: _LONGEST_SHEET_NAME - len(str(number)) - 1]} {number}"
        taken.add(name.lower())
        yield name
