"""Bytes to text, and text to a grid by the form that its first lines show."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from core.errors import InputError
from core.origin import ReadOptions
from core.progress import checkpoint
from core.reading.aligned import read_aligned
from core.reading.delimited import Unneeded, read_delimited
from core.reading.escapes import unescaped
from core.reading.grid import Grid
from core.reading.lists import read_lists
from core.reading.ruled import is_ruled, read_ruled
from core.reading.separator import SPACES, checked_separator, first_rows, guess_separator

_WINDOW = 200_000
_CTRL_Z = "\x1a"  # The copy command of Windows puts it at the end of the files that it joins.
_CHUNK = 1 << 18
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)[\w+-]*[ \t]*$", re.MULTILINE)
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml|table|meta)\b|\s*\[?\s*\{\s*\"[^\"]*\":\s*[^\s\[]", re.IGNORECASE)
_NAME_THE_ENCODING = "If it is text, name its encoding (under How this was read, or with --encoding)."


def read_text(stream: BinaryIO, size: int, options: ReadOptions, unneeded: Unneeded | None) -> Grid:
    encoding = options.encoding or _detected_encoding(stream)
    grid = text_grid(decoded(stream, size, encoding), options.separator, unneeded)
    if encoding == "utf-8-sig" and grid.used.separator in (",", ";"):  # As exports are written.
        grid = replace(grid, cells=unescaped(grid.cells))
    is_guess = options.encoding is None and not encoding.startswith(("ascii", "utf"))
    notes = (f"The text is not Unicode, and was read as {encoding}.",) if is_guess else ()
    return replace(grid, used=replace(grid.used, encoding=encoding), notes=notes + grid.notes)


def decoded(stream: BinaryIO, size: int, encoding: str) -> Iterator[str]:
    """The text in chunks of whole lines, with every kind of line end as a line feed."""
    stream.seek(0)
    try:
        with io.TextIOWrapper(stream, encoding) as text:
            while chunk := text.read(_CHUNK) + text.readline(_CHUNK):
                checkpoint(share=stream.tell() / size)
                chunk = chunk.removesuffix(_CTRL_Z)
                yield chunk.replace("\0", "") if "\0" in chunk else chunk  # Fixed-width exports pad with NUL.
    except UnicodeError:
        raise InputError(f"The file cannot be read as {encoding} text. {_NAME_THE_ENCODING}") from None
    except (LookupError, ValueError):
        raise InputError(f"{encoding} is not a known text encoding. Try utf-8, utf-16 or cp1252.") from None


def text_grid(chunks: Iterator[str], separator: str | None, unneeded: Unneeded | None = None) -> Grid:
    first = next(chunks, "").removeprefix("\ufeff")
    notes = []
    if _MARKUP.match(first):
        raise InputError("This is a web page, XML or JSON, not a table. Save the data as CSV or xlsx.")
    if _is_fenced(first):
        first = _inside_fences("".join([first, *chunks]))
        notes.append("Only the text inside the Markdown code fence was read.")
    if declared := _SEPARATOR_LINE.match(first):
        first, separator = first[declared.end() :], separator or declared[1]
        notes.append("The first line names the separator and was skipped.")
    grid = _by_form(first, chunks, separator and checked_separator(separator), unneeded)
    return replace(grid, notes=(*notes, *grid.notes))


def _by_form(first: str, rest: Iterator[str], separator: str | None, unneeded: Unneeded | None) -> Grid:
    head = first_rows(first)
    chunks: Iterator[str] = chain([first], rest)
    if separator is None:
        lists, chunks = read_lists(head, chunks)
        if lists:
            return lists
    if separator in (None, "|") and is_ruled(head):
        return read_ruled("".join(chunks))
    separator = separator or guess_separator(head)
    if separator == SPACES:
        return read_aligned("".join(chunks))
    return read_delimited(head, chunks, separator, unneeded)


def _detected_encoding(stream: BinaryIO) -> str:
    import chardet

    # ASCII tells nothing about the encoding, so chardet is shown the first stretch that holds anything else.
    stream.seek(0)
    sample = stream.read(_WINDOW)
    if sample.isascii():
        sample = next((window for window in iter(lambda: stream.read(_WINDOW), b"") if not window.isascii()), sample)
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(sample, encoding_era=era, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError(f"The file holds binary data, not a table. {_NAME_THE_ENCODING}")
    return encoding


def _is_fenced(text: str) -> bool:
    """A fence near the top, and not within a quoted cell."""
    fence = _FENCE.search(text, 0, 2000)
    if fence is None:
        return False
    before, after = text[: fence.start()], text[fence.end() :]
    return before.count('"') % 2 == 0 and bool(after.strip())


def _inside_fences(text: str) -> str:
    """The other lines become empty, so that rows keep their numbers."""
    stretches = _FENCE.split(text)
    return "".join(part if inside % 2 else "\n" * part.count("\n") for inside, part in enumerate(stretches))
