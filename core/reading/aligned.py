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
_CAPTION = r"^\[\d+ rows x \d+ columns\]$|^# A tibble.*|^(?:Name: .*, )?dtype: \w+$"
_SAMPLE_LINES = 1000
_WIDEST_LINE = 5000


def is_aligned(head: list[str]) -> bool:
    """False for one column whose cells hold spaces, such as not spam or 18 °C."""
    body = head[max(1, len(head) // 3) :] or head
    words = [re.findall(_WORD, line) for line in body]
    if not body or sum(len(row) > 1 for row in words) * 2 <= len(body):
        return False
    header = head[0].split()
    if sum("  " in line.strip() for line in body) * 2 > len(body) or (len(header) > 1 and _is_right_aligned(head)):
        return True
    width, count = Counter(map(len, words)).most_common(1)[0]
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
    cuts = _cuts(lines)
    for pattern, cells in () if cuts and _is_right_aligned(lines) else ((_PHRASE, phrases), (_WORD, words)):
        rows = [re.findall(pattern, line) for line in lines]
        width = len(rows[-1])
        is_even = width > 1 and all(len(row) == width for row in rows[1:])
        if is_even and (names := _header_cells(lines[0], width, [row[0] for row in rows[1:]])):
            return pl.when(pl.first() == lines[0]).then(pl.lit(names, pl.List(pl.String))).otherwise(cells)
    if cuts:
        spans = [pl.first().str.slice(start, stop - start) for start, stop in pairwise([0, *cuts])]
        placed = pl.concat_list(span.str.strip_chars() for span in [*spans, pl.first().str.slice(cuts[-1])])
        in_line = pl.all_horizontal(pl.first().str.slice(cut, 1).is_in(["", " "]) for cut in cuts)
        return pl.when(in_line).then(placed).otherwise(words)
    width = Counter(len(re.findall(_WORD, line)) for line in lines).most_common(1)[0][0]
    return pl.when((words.list.len() > width) & (phrases.list.len() > 1)).then(phrases).otherwise(words)


def _is_right_aligned(lines: list[str]) -> bool:
    """As pandas and R print."""
    return lines[0].startswith(" ") and len({len(line.rstrip()) for line in lines}) == 1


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
    fields = [slice(*match.span()) for match in re.finditer("x+", outline)]

    def is_column(field: slice) -> bool:
        """Unlike one word of a longer name or label."""
        cells = [line[field].strip() for line in lines[1:]]
        are_row_names = field == fields[0] and all(cells[1:])
        return any(cells) and bool(are_row_names or lines[0][field].strip())

    # Words that are no column belong to the one on whose side the names are set.
    leans_right = _is_right_aligned(lines)
    return [
        left.stop
        for left, right in pairwise(fields)
        if right.start - left.stop > 1 or (is_column(left) and (leans_right or is_column(right)))
    ]
