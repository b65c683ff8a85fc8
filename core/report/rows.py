"""The user's own rows, with what each model made of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
import polars as pl

from core.formula_guard import guarded_and_quoted
from core.interpretation import interpret
from core.interpretation.headers import ADDED
from core.progress import checkpoint
from core.result import Cell, Result, ResultTable, RowDetail
from core.study import Study
from core.table import Column, Rows, Table

_CELLS_AT_ONCE = 2_000_000
_DIGITS = 12  # Of an error: any more are the noise of the subtraction.
# A spreadsheet may be set to split at any of these.
_NEEDS_QUOTES = r'[,;\t"\r\n]'


def write_csv(file: BinaryIO, study: Study[Any], result: Result | None, rows: Rows | None = None) -> None:
    """All rows, or those given, in their order. Cells stay as they were typed. Without a result nothing is added."""
    table, details = study.table, _details(result) if result else []
    has_commas = result is not None and any(each.decimal == "," for each in interpret(study).formats.values())
    separator = ";" if has_commas or study.origin.used.separator == ";" else ","
    columns = _kept(table, details)

    def write(texts: Sequence[pl.Series]) -> None:
        frame = pl.DataFrame({str(place): guarded_and_quoted(each, _NEEDS_QUOTES) for place, each in enumerate(texts)})
        options: dict[str, Any] = {"separator": separator, "quote_style": "never", "line_terminator": "\r\n"}
        file.write(frame.write_csv(include_header=False, **options).encode())

    file.write("\ufeff".encode())  # Without it Excel takes UTF-8 for a legacy code page.
    write([pl.Series([name]) for name in [each.name for each in columns] + [each.name for each in details]])
    for part in _parts(table, rows, len(columns) + len(details)):
        added = [_detail_texts(detail, part, "," if has_commas else ".") for detail in details]
        write([*(table.texts(column.id, part) for column in columns), *added])


def first_rows(result: Result, most: int, with_numbers: bool = False) -> ResultTable:
    """For a report. With numbers, a cell that was read as a number is given as one."""
    table, details, meaning = result.study.table, _details(result), interpret(result.study)
    columns, rows = _kept(table, details), np.arange(min(most, table.length))

    def cells(column: Column) -> list[Cell]:
        texts, written = table.texts(column.id, rows), meaning.formats.get(column.id)
        if not with_numbers or written is None or written.is_date:
            return texts.to_list()
        numbers = pl.Series(written.read(texts)[0], nan_to_null=True)
        return [text if number is None else number for text, number in zip(texts, numbers, strict=True)]

    added = (_detail_values(detail, rows) for detail in details)
    lines = zip((rows + 1).tolist(), *map(cells, columns), *added, strict=True)
    header = ("Row", *(column.name for column in columns), *(detail.name.removesuffix(ADDED) for detail in details))
    note = f"These are the first {most:,} of {table.length:,} lines. A CSV export has them all."
    return ResultTable("Rows", header, list(lines), note if table.length > most else "")


def _details(result: Result) -> list[RowDetail]:
    """Those of every model. Whether a row was fitted or tested is the same for all, and comes once."""
    found: dict[str, RowDetail] = {}
    for place, model in enumerate(result.models):
        for detail in result.row_details(place):
            is_shared = len(result.models) == 1 or detail.name == "set"
            name = (detail.name if is_shared else f"{detail.name} of {model.name}") + ADDED
            found[name] = replace(detail, name=name)
    return list(found.values())


def _kept(table: Table, details: Sequence[RowDetail]) -> list[Column]:
    """What an earlier export added gives way to what this one adds under the same name."""
    added = {detail.name for detail in details}
    return [column for column in table.columns if column.name not in added]


def _parts(table: Table, rows: Rows | None, width: int) -> Iterator[Rows]:
    length, step = table.length if rows is None else len(rows), _CELLS_AT_ONCE // max(width, 1)
    for start in range(0, length, step):
        checkpoint(share=start / length)
        yield np.arange(start, min(start + step, length)) if rows is None else rows[start : start + step]


def _detail_values(detail: RowDetail, rows: Rows) -> pl.Series:
    values = detail.labelled(detail.values(rows))
    return values if detail.labels else values.round_sig_figs(_DIGITS)


def _detail_texts(detail: RowDetail, rows: Rows, mark: str) -> pl.Series:
    texts = _detail_values(detail, rows).cast(pl.String).fill_null("")
    return texts if mark == "." else texts.str.replace(".", mark, literal=True)
