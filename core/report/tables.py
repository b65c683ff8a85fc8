"""A table of results as text: for a spreadsheet, for Markdown, and for a terminal."""

import heapq
import locale
import re
import unicodedata
from dataclasses import replace
from typing import cast

import polars as pl

from core import wording
from core.formula_guard import guarded
from core.metric import Value
from core.result import Cell, ResultTable, Worded

_SIZE = "Rows"  # The column that tells how large a class or a group is.


def shown(cell: Cell, decimals: int = 2, with_interval: bool = False) -> str:
    match cell:
        case None:
            return wording.NO_VALUE
        case Value():
            interval = wording.interval(cell, decimals) if with_interval else ""
            return wording.shown(cell, decimals) + (f" ({interval})" if interval else "")
        case Worded():
            return cell.text
        case str():
            return cell
        case float():
            return wording.number(cell, decimals)
    return f"{cell:,}"


def footnotes(table: ResultTable) -> list[str]:
    """The table's note, and why any of its values is starred or missing."""
    undefined = (cell for row in table.rows for cell in row if isinstance(cell, Value) and cell.undefined)
    reasons = dict.fromkeys(f"{wording.NO_VALUE if cell.value is None else '*'} {cell.undefined}" for cell in undefined)
    return [*filter(None, [table.note]), *reasons]


def shortened(table: ResultTable, most: int) -> ResultTable:
    """At most so many rows, in their order: the largest classes or groups, or else the first rows."""
    if len(table.rows) <= most:
        return table
    rows, which = list(table.rows), "first"
    kept = list(range(most))
    if _SIZE in table.header and isinstance(rows[0][at := table.header.index(_SIZE)], int):
        sizes = [row[at] for row in rows]
        kept, which = sorted(heapq.nlargest(most, range(len(rows)), key=lambda row: cast(int, sizes[row]))), "largest"
    note = f"These are the {which} {most:,} of {len(rows):,} lines. An .xlsx report has them all."
    return replace(table, rows=[rows[row] for row in kept], note=f"{table.note} {note}".strip())


def plain(cell: Cell) -> str | int | float | None:
    """What a spreadsheet holds for a cell."""
    return cell.value if isinstance(cell, Value | Worded) else cell


def as_cells(table: ResultTable) -> str:
    """Tab-separated, with numbers at full precision and with the decimal mark that the user's spreadsheet expects."""
    mark = str(locale.localeconv()["decimal_point"])
    rows = [[plain(cell) for cell in row] for row in (table.header, *table.rows)]
    texts = list({held for row in rows for held in row if isinstance(held, str)})
    inert = dict(zip(texts, guarded(pl.Series([one_line(text) for text in texts], dtype=pl.String)), strict=True))

    def exact(held: str | float | None) -> str:
        if isinstance(held, str):
            # An opening quote would let a spreadsheet unwrap a formula, or swallow the cells after it.
            text: str = inert[held]
            return f"'{text}" if text.startswith('"') else text
        return "" if held is None else str(held).replace(".", mark)

    return "".join("\t".join(map(exact, row)) + "\n" for row in rows)


def as_markdown(table: ResultTable, decimals: int = 2) -> str:
    def escaped(cell: Cell) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", one_line(shown(cell, decimals, with_interval=True)))

    header, *rows = ([escaped(cell) for cell in row] for row in (table.header, *table.rows))
    rule = ["---" if is_text else "---:" for is_text in text_columns(table)]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def as_aligned_text(table: ResultTable, decimals: int = 2) -> str:
    rows = [[one_line(shown(cell, decimals, True)) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    on_the_left = text_columns(table)

    def padded(text: str, width: int, left: bool) -> str:
        padding = " " * (width - text_width(text))
        return text + padding if left else padding + text

    return "\n".join("  ".join(map(padded, row, widths, on_the_left)).rstrip() for row in rows)


def text_columns(table: ResultTable) -> list[bool]:
    """For each column, whether it holds words, which are set on the left."""
    return [any(isinstance(row[at], str) for row in table.rows[:20]) for at in range(len(table.header))]


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def text_width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
