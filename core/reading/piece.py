"""One piece of separated values, parsed by polars so that no row and no cell is lost."""

from collections.abc import Collection, Iterator
from contextlib import suppress

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.reading.grid import check_shape, is_blank
from core.reading.quotes import settle_quotes, unquoted

_CELLS_AT_ONCE = 4_000_000
_STRETCH = 1 << 20


def frames_of(piece: bytes, separator: str, width: int, skipped: Collection[int]) -> Iterator[pl.DataFrame]:
    """From whole rows between two line ends. Most rows should have `width` cells; `skipped` ones may stay empty."""
    piece, quote = settle_quotes(piece, separator.encode())
    data = np.frombuffer(piece, np.uint8)
    lines = _count(data, "\n") - 1
    # Filling many short rows to a great width would take far more memory than the text.
    if lines * width <= len(piece) + _CELLS_AT_ONCE:
        with suppress(pl.exceptions.ComputeError, pl.exceptions.SchemaError):  # Some row is wider.
            is_even = skipped and _count(data, separator) == lines * (width - 1)
            yield _parsed(piece, separator, quote, width, skipped if is_even else ())
            return
    quotes = np.flatnonzero(data == ord(quote or '"'))
    ends = unquoted(data, ord("\n"), quotes)
    widths = np.diff(unquoted(data, ord(separator), quotes).searchsorted(ends)) + 1
    check_shape(columns=int(widths.max()))
    step = _CELLS_AT_ONCE // int(widths.max())
    for start in range(0, len(widths), step):
        run = widths[start : start + step]
        yield _parsed(piece[ends[start] : ends[start + len(run)] + 1], separator, quote, int(run.max()))


def _count(data: NDArray[np.uint8], character: str) -> int:
    """In stretches, since a mask of the whole piece would be fresh memory each time."""
    stretches = (data[start : start + _STRETCH] for start in range(0, len(data), _STRETCH))
    return int(sum(np.count_nonzero(stretch == ord(character)) for stretch in stretches))


def _parsed(piece: bytes, separator: str, quote: str | None, width: int, skipped: Collection[int] = ()) -> pl.DataFrame:
    kept = [place for place in range(width) if place not in skipped]
    frame = pl.read_csv(
        piece,
        has_header=False,
        skip_lines=1,
        separator=separator,
        quote_char=quote,
        schema=dict.fromkeys(map(str, range(width)), pl.String()),
        columns=kept if 0 < len(kept) < width else None,
        missing_columns="insert",
    )
    if frame.width == width:
        return frame
    if all(column.has_nulls() or is_blank(column).any() for column in frame):
        return _parsed(piece, separator, quote, width)  # Only the skipped cells tell whether a row is empty.
    nothing = pl.Series(dtype=pl.Null).clear(frame.height)
    return pl.DataFrame([frame.get_column(str(at), default=nothing.alias(str(at))) for at in range(width)])
