"""Separated values, cut into pieces that are parsed side by side."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise
from statistics import median_low

from core.errors import InputError
from core.limits import MAX_CELL_BYTES
from core.origin import ReadOptions
from core.reading.grid import Grid, assemble, check_cell, check_shape
from core.reading.piece import frames_of
from core.reading.quotes import last_row_end
from core.table import BLOCK_ROWS, Table

# Given the start of a grid, the places of the columns that may be left blank further down.
Unneeded = Callable[[Grid], Collection[int]]

_NO_SEPARATOR = "\x1f"
_LARGEST_PIECE = 32_000_000
_BLOCKS_IN_A_PIECE = 4  # After the first piece. Each call to polars has a cost of its own.


def read_delimited(
    head: list[str], chunks: Iterator[str], separator: str | None, unneeded: Unneeded | None = None
) -> Grid:
    """Without a separator, each line is one cell."""
    mark = separator or _NO_SEPARATOR
    rows = [re.sub(r'"[^"]*"', "q", line).split(mark) for line in head] or [[""]]
    width = median_low(map(len, rows))
    check_shape(columns=width)
    if mark == ",":
        _refuse_split_numbers(rows)
    grid = Grid(Table(), ReadOptions(separator=separator), short_header=_is_short_header(head, rows, mark))

    def filled(pieces: Iterator[bytes], skipped: Collection[int]) -> Grid:
        # The first and the last piece are always whole, since headers and totals are found in them.
        with_next = enumerate(pairwise(chain(pieces, [b""])))
        work = ((piece, skipped if place and following else ()) for place, (piece, following) in with_next)
        cells = assemble(lambda job: frames_of(job[0], mark, width, job[1]), work)
        return replace(grid, cells=cells, ragged=len(cells.columns) > width)

    size = median_low(map(len, head or [""])) * BLOCK_ROWS
    pieces = _pieces(chunks, min(max(size, MAX_CELL_BYTES + 1), _LARGEST_PIECE), mark.encode(), width)
    start = list(islice(pieces, 3))
    skipped = unneeded(filled(iter(start[:1]), ())) if unneeded and len(start) == 3 else ()
    return filled(chain(start, pieces), skipped)


def _pieces(chunks: Iterator[str], size: int, separator: bytes, width: int) -> Iterator[bytes]:
    """Whole rows between two line ends. The first keeps polars from taking x^2 for a compression header."""
    held, length, wanted = [b"\n"], 0, size
    for chunk in chunks:
        held.append(chunk.encode())
        length += len(chunk)
        if length >= wanted:
            text = b"".join(held)
            if end := last_row_end(text) or _end_past_stray_quote(text, separator, width):
                yield text[: end + 1]
                wanted = min(size * _BLOCKS_IN_A_PIECE, _LARGEST_PIECE)
            held, length = [text[end:]], 0
    if text := b"".join(held).rstrip(b"\n"):
        yield text + b"\n"


def _end_past_stray_quote(text: bytes, separator: bytes, width: int) -> int:
    """For a first row that is longer than a cell may be: its quote is a stray one if ordinary rows follow."""
    end = text.rfind(b"\n")
    if not end:
        check_shape(columns=text.count(separator) + 1)
        check_cell(max(map(len, text[1:].split(separator))))
    elif text.count(separator) * 2 < text.count(b"\n") * (width - 1):
        check_cell(len(text))
    return end


def _is_short_header(head: list[str], rows: list[list[str]], separator: str) -> bool:
    """R writes a name before each row, and none for that column in the header."""
    if len(rows) < 3 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) + 1 or not row[-1] for row in rows[1:]):
        return False
    names = [line.partition(separator)[0] for line in head[1:]]
    counted = separator != "," and names == [str(number) for number in range(1, len(rows))]
    return counted or (len(set(names)) == len(names) and all(line.startswith('"') for line in head))


def _refuse_split_numbers(rows: list[list[str]]) -> None:
    """x,y above 1,5,2,25 could be read in several ways."""
    header, body = rows[0], rows[1:]
    if len(header) < 2 or not body or not all(re.search(r"[^\W\d]", name) for name in header):
        return
    spilled = [row[len(header) :] for row in body]
    if header[0] != "q" and sum(any(map(str.isdigit, cells)) for cells in spilled) * 2 > len(body):
        named = [row for row in body[:10] if len(row) > len(header) and not any(map(str.isdigit, row))]
        if not named:
            raise InputError(
                f"The header has {len(header)} cells, but most rows have more. If the numbers hold commas, "
                "put them in quotes or separate the columns with semicolons; otherwise name every column."
            )
