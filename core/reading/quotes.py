"""Which quotes enclose a cell, and which are only part of its text (5" nail)."""

import re

import numpy as np
from numpy.typing import NDArray

_QUOTE = ord('"')
_MARK = b"\0"  # Decoding has taken it out of the text.


def settle_quotes(piece: bytes, separator: bytes) -> tuple[bytes, str | None]:
    """Whole rows, between two line ends, and a character that encloses cells in them and does nothing else."""
    if b'"' not in piece:
        return piece, None
    data = np.frombuffer(piece, np.uint8)
    quotes = np.flatnonzero(data == _QUOTE)
    if _are_regular(data, quotes, separator) and not _swallow_rows(piece, data, quotes, separator):
        return piece, '"'
    marked = _marked(piece, separator, b'"')
    data = np.frombuffer(marked, np.uint8)
    if _swallow_rows(marked, data, np.flatnonzero(data == 0), separator):
        marked = _marked(piece, separator, b'"\n')
    return marked, _MARK.decode()


def last_row_end(text: bytes) -> int:
    """The last line end outside quotes, in text that starts with one. 0 if there is no other."""
    end = text.rfind(b"\n")
    if b'"' not in text:
        return end
    quotes = int(np.count_nonzero(np.frombuffer(text, np.uint8, end) == _QUOTE))
    while quotes % 2:
        earlier = text.rfind(b"\n", 0, text.rfind(b'"', 0, end))
        quotes -= text.count(b'"', earlier, end)
        end = earlier
    return end


def unquoted(data: NDArray[np.uint8], byte: int, quotes: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where a byte stands outside the quotes at these places."""
    places = np.flatnonzero(data == byte)
    return places.compress(quotes.searchsorted(places) % 2 == 0)


def _are_regular(data: NDArray[np.uint8], quotes: NDArray[np.intp], separator: bytes) -> bool:
    if len(quotes) % 2:
        return False
    is_edge = np.zeros(256, np.bool_)
    is_edge[list(separator + b'\n"')] = True
    return bool(is_edge.take(data.take(quotes[::2] - 1)).all() and is_edge.take(data.take(quotes[1::2] + 1)).all())


def _swallow_rows(piece: bytes, data: NDArray[np.uint8], quotes: NDArray[np.intp], separator: bytes) -> bool:
    """Whether every quoted line break lies between complete rows: two stray quotes have then paired up."""
    ends = np.flatnonzero(data == ord("\n"))
    enclosed = quotes.searchsorted(ends) % 2 == 1
    if not enclosed.any():
        return False
    row_ends = ends[~enclosed]
    counts = np.diff(unquoted(data, ord(separator), quotes).searchsorted(row_ends))
    usual = np.bincount(counts[np.diff(row_ends) > 1]).argmax()
    broken = np.flatnonzero(enclosed[:-1] | enclosed[1:])
    return bool(usual) and all(piece.count(separator, ends[line], ends[line + 1]) == usual for line in broken)


def _marked(piece: bytes, separator: bytes, barred: bytes) -> bytes:
    """With a mark for each pair of quotes that encloses a whole cell, one that holds nothing `barred`."""
    edge = re.escape(separator) + b"\n"
    parts = re.split(b'(?<=[%s]) *"((?:[^%s]++|"")*+)" *(?=[%s])' % (edge, barred, edge), piece)
    parts[1::2] = [part.replace(b'""', b'"') for part in parts[1::2]]
    return _MARK.join(parts)
