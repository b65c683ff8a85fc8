"""Every cell of a source in its place, before the table is found among them. The limits are held here."""

import os
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.errors import InputError
from core.limits import MAX_BYTES, MAX_CELL_BYTES, MAX_COLUMNS, MAX_ROWS
from core.origin import ReadOptions
from core.progress import checkpoint
from core.table import BLOCK_ROWS, Cells, Table

Piece = TypeVar("Piece")
Answer = TypeVar("Answer")
Part = list[Cells]

SUM_IT_FIRST = "Sum larger data where it lives (GROUP BY actual, predicted) and bring it in with a count column."


@dataclass(frozen=True)
class Grid:
    """Row n of `cells` is row n + 1 of the source. `names` is set where the format itself names the columns."""

    cells: Table
    used: ReadOptions = field(default_factory=ReadOptions)
    notes: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None
    sheets: tuple[str, ...] = ()
    pointed: Collection[int] = ()  # Columns of stored numbers, whose points are decimal whatever the locale.
    short_header: bool = False  # The header lacks a cell for the column of row names.
    ragged: bool = False  # Some line has more cells than most.


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS + 1:  # The header is no row of the table.
        raise InputError(f"The data has more than {MAX_ROWS:,} rows, which is the limit. {SUM_IT_FIRST}")
    if columns > MAX_COLUMNS:
        raise InputError(f"The data has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")


def check_size(unpacked: int) -> None:
    if unpacked > MAX_BYTES:
        raise InputError(f"The data is larger than {MAX_BYTES / 1e9:g} GB unpacked, which is the limit. {SUM_IT_FIRST}")


def check_cell(size: int) -> None:
    if size > MAX_CELL_BYTES:
        raise InputError(f"A cell holds more than {MAX_CELL_BYTES / 1e6:g} MB of text, which is the limit.")


def is_blank(texts: pl.Series) -> NDArray[np.bool_]:
    blank = (texts < "!") | (texts > "~")  # Far quicker than trimming, and nearly always enough.
    return (texts.str.strip_chars() == "" if blank.any() else blank).to_numpy()


def parts_of(frame: pl.DataFrame) -> list[Part]:
    """A frame of text in runs of about one block."""
    check_shape(*frame.shape)
    runs = max(1, round(frame.height / BLOCK_ROWS))
    parts = [list(map(Cells.of, run.iter_columns())) for run in frame.iter_slices(frame.height // runs + 1)]
    for part in parts:
        for cells in part:
            check_cell(int(cells.entries.str.len_bytes().to_numpy().max()))
    return parts


def table_of(parts: list[Part]) -> Table:
    """Runs of rows joined, the narrower ones filled with empty cells. The columns have no names yet."""
    width = max(map(len, parts), default=0)
    filled = [part + [Cells.repeated("", len(part[0]))] * (width - len(part)) for part in parts]
    return Table.of_parts([""] * width, filled)


def assemble(parse: Callable[[Piece], Iterable[pl.DataFrame]], pieces: Iterable[Piece]) -> Table:
    parts: list[Part] = []
    rows = cells = 0
    for parsed in streamed(lambda piece: [part for frame in parse(piece) for part in parts_of(frame)], pieces):
        parts += parsed
        rows += sum(len(part[0]) for part in parsed)
        cells += sum(len(part[0]) * len(part) for part in parsed)
        check_shape(rows)
        check_size(cells)
    return table_of(parts)


def streamed(work: Callable[[Piece], Answer], pieces: Iterable[Piece]) -> Iterator[Answer]:
    """Map on every core while more pieces are being made, so that only a few are in memory at a time."""
    workers = min(os.cpu_count() or 1, 8)
    waiting: deque[Future[Answer]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for piece in pieces:
            waiting.append(pool.submit(work, piece))
            if len(waiting) > workers + 1:
                yield waiting.popleft().result()
        for future in waiting:
            checkpoint()
            yield future.result()
