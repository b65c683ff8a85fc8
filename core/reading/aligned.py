"""Columns set apart by spaces: typed by hand, or printed by pandas or R."""

import re
from collections import Counter
from itertools import groupby, pairwise

import polars as pl

from core.interpretation import CellKind, cell_kind
from core.origin import ReadOptions
from core.reading.grid import Grid
from core.reading.lines import grid_of_rows, lines_of

_WORD = r'"[^"]*"|\S+'
_PHRASE = r"\S+(?: \S+)*"
_DASHES = r"^[ \t]*[-=]{3,}[-= \t]*$"
_CAPTION = r"^\[\d+ rows x \d+ columns\]$|^# A tibble.*"
_SAMPLE_LINES = 1000
_WIDEST_LINE = 5000


def is_aligned(head: list[str]) -> bool:
    """False for one column whose cells hold spaces, such as not spam or 18 °C."""
    body = head[max(1, len(head) // 3) :] or head
    words = [re.findall(_WORD, line) for line in body]
    if not body or sum(len(row) > 1 for row in words) * 2 <= len(body):
        return False
    if sum("  " in line.strip() for line in body) * 2 > len(body):
        return True
    width, count = Counter(map(len, words)).most_common(1)[0]
    header = head[0].split()
    if count < 0.8 * len(body) or all(_is_one_value(line) for line in body):
        return False
    columns = [set(column) for column in zip(*(row for row in words if len(row) == width), strict=True)]
    numbers = [all(cell_kind(cell) is CellKind.NUMBER for cell in column) for column in columns]
    if len(header) == 1 and not head[0].startswith(" "):
        return all(numbers) or width > 2
    # A word that every line has in one place, and in no other, is part of a label: class A, class B.
    affixed = any(len(column) == 1 and sum(column <= other for other in columns) == 1 for column in columns)
    return all(numbers) or len(body) == 1 or not affixed


def read_aligned(text: str) -> Grid:
    # numpy writes its header as a comment.
    lines = lines_of(re.sub(r"\A# (?!A tibble)(?=.*\n[\d\s-])", "", text)).select(
        pl.first().str.replace(_DASHES, "").str.replace(_CAPTION, "")
    )
    paragraph = _longest_paragraph(lines.to_series().head(_SAMPLE_LINES).to_list())
    unquoted = pl.element().str.replace(r'^"(.*)"$', "$1")
    return grid_of_rows(lines.select(_splitter(paragraph).list.eval(unquoted)).to_series(), ReadOptions(separator=" "))


def _is_one_value(line: str) -> bool:
    """Such as 3 May 2024 or 12 €. Two numbers stay two, although 100 200 could be one."""
    kind = cell_kind(line.strip())
    numbers = all(cell_kind(word) is CellKind.NUMBER for word in line.split())
    return kind in (CellKind.DATE, CellKind.NUMBER) and not numbers


def _longest_paragraph(lines: list[str]) -> list[str]:
    paragraphs = [list(run) for filled, run in groupby(lines, key=lambda line: bool(line.strip())) if filled]
    return max(reversed(paragraphs), key=len, default=[""])


def _splitter(lines: list[str]) -> pl.Expr:
    """How to cut a line into cells."""
    words, phrases = pl.first().str.extract_all(_WORD), pl.first().str.extract_all(_PHRASE)
    for pattern, cells in ((_PHRASE, phrases), (_WORD, words)):
        rows = [re.findall(pattern, line) for line in lines]
        width = len(rows[-1])
        is_even = width > 1 and all(len(row) == width for row in rows[1:])
        if is_even and (names := _header_cells(lines[0], width, [row[0] for row in rows[1:]])):
            return pl.when(pl.first() == lines[0]).then(pl.lit(names, pl.List(pl.String))).otherwise(cells)
    cuts = _cuts(lines)
    if cuts:
        spans = [pl.first().str.slice(start, stop - start) for start, stop in pairwise([0, *cuts])]
        placed = pl.concat_list(span.str.strip_chars() for span in [*spans, pl.first().str.slice(cuts[-1])])
        in_line = pl.all_horizontal(pl.first().str.slice(cut, 1).is_in(["", " "]) for cut in cuts)
        return pl.when(in_line).then(placed).otherwise(words)
    width = Counter(len(re.findall(_WORD, line)) for line in lines).most_common(1)[0][0]
    return pl.when((words.list.len() > width) & (phrases.list.len() > 1)).then(phrases).otherwise(words)


def _header_cells(line: str, width: int, firsts: list[str]) -> list[str] | None:
    """pandas and R print no name above the row names, which are the `firsts` of the other lines."""
    phrases, words = re.findall(_PHRASE, line), re.findall(_WORD, line)
    counted = all(first.strip('"').isdigit() for first in firsts)
    has_row_names = len(set(firsts)) == len(firsts) and (line.startswith(" ") or counted)
    choices = [phrases, words, *([["", *phrases], ["", *words]] if has_row_names else [])]
    return next((cells for cells in choices if len(cells) == width), None)


def _cuts(lines: list[str]) -> list[int]:
    """A place in each gutter that runs through all the lines. Empty cells and labels of two words need these."""
    if max(map(len, lines)) > _WIDEST_LINE or not any("  " in line for line in lines):
        return []
    inked = {place for line in lines for place, character in enumerate(line) if character != " "}
    outline = "".join("x" if place in inked else " " for place in range(max(inked) + 1))
    fields = [match.span() for match in re.finditer("x+", outline)]

    def is_column(start: int, stop: int) -> bool:
        named = start == fields[0][0] or lines[0][start:stop].strip()
        return bool(named) and any(line[start:stop].strip() for line in lines[1:])

    return [
        left[1]
        for left, right in pairwise(fields)
        if right[0] - left[1] > 1 or (is_column(*left) and is_column(*right))
    ]
