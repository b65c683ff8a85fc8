"""Which character separates the cells, judged from the first lines."""

import re
from collections import Counter

from core.errors import InputError
from core.interpretation import CellKind, cell_kind
from core.reading.aligned import is_aligned

SPACES = " "
SEPARATOR_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", SPACES: "spaces"}

_QUOTED = re.compile(r'(?<![^\n\t;,| ])"(?:[^"]|"")*+"(?![^\n\t;,| ])')
_SAMPLE = 20_000
_HEAD_LINES = 200


def first_rows(text: str) -> list[str]:
    """The first rows that hold anything, each on one line."""
    *lines, rest = text.lstrip("\n").split("\n", _HEAD_LINES)
    is_cut = len(lines) == _HEAD_LINES
    start = "\n".join(lines if is_cut else [*lines, rest])
    start = _QUOTED.sub(lambda cell: cell[0].replace("\n", " "), start)
    if is_cut and (still_open := re.search(r'[\n\t;,|]"(?![\n\t;,|])[^"]*\Z', start)):
        start = start[: still_open.start() + 1]
    return [row for row in start.split("\n") if row.strip()]


def checked_separator(separator: str) -> str:
    """A separator given as itself or by its name."""
    by_name = {name: mark for mark, name in SEPARATOR_NAMES.items()} | {"\\t": "\t", "space": SPACES}
    mark = by_name.get(separator.lower(), separator)
    if len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0':
        raise InputError(f"The separator is tab, comma, semicolon, bar, spaces or one ASCII character, not {mark}.")
    return mark


def guess_separator(head: list[str]) -> str | None:
    """None for a single column."""
    text = "\n".join(head)
    lines = _QUOTED.sub("q", text).split("\n")
    shares = {mark: _steadiness(lines, mark) for mark in "\t;,|" if _is_common(lines, mark)}
    if "," in shares and _commas_are_in_numbers(lines):
        del shares[","]
    if all(re.search(r"[^\s,;|]  +[^\s,;|]", line) for line in lines):
        shares = {mark: share for mark, share in shares.items() if mark in lines[0]}
    if not shares:
        return SPACES if is_aligned(head) else None
    best = [mark for mark, share in shares.items() if share >= max(shares.values()) - 0.25]
    # A mark that some line lacks, the header above all, is more likely a part of the cells.
    best = [mark for mark in best if all(mark in line for line in lines)] or best
    # A spreadsheet's clipboard has tabs, however many commas its cells hold.
    if len(best) == 1 or best[0] == "\t":
        return best[0]
    return _detected(text, best)


def _detected(text: str, candidates: list[str]) -> str:
    import clevercsv

    sample = text if len(text) < _SAMPLE else text[:_SAMPLE].rsplit("\n", 1)[0]
    dialect = clevercsv.Detector().detect(sample, delimiters=candidates)
    return str(dialect.delimiter) if dialect and dialect.delimiter in candidates else candidates[0]


def _body(lines: list[str]) -> list[str]:
    """The later lines, which are clear of titles."""
    return lines[len(lines) // 3 :]


def _is_common(lines: list[str], mark: str) -> bool:
    return any(part and sum(mark in line for line in part) * 2 >= len(part) for part in (lines, _body(lines)))


def _steadiness(lines: list[str], mark: str) -> float:
    """The share of lines that hold the mark as often as most do."""
    counts = Counter(line.count(mark) for line in _body(lines) if mark in line)
    return max(counts.values(), default=0) / len(_body(lines))


def _commas_are_in_numbers(lines: list[str]) -> bool:
    """Such as 0,5 under a header with no comma, beside another separator, or in a column of its own."""
    if re.search(r"(?<!\d),|,(?!\d)", "\n".join(lines)):
        return False
    cells = [cell for line in lines for cell in re.split(r"[\t;| ]", line) if "," in cell]
    if any(cell_kind(cell) is not CellKind.NUMBER for cell in cells):
        return False
    if "," not in lines[0] or all(re.search(r"[\t;| ]", line.strip()) for line in lines):
        return True
    padded = any(re.search(r",0\d", cell) for cell in cells)
    return padded or (all(cell.startswith("0,") for cell in cells) and any(len(cell) > 3 for cell in cells))
