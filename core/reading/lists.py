"""Typed lists, each of which becomes a column."""

import re
from collections.abc import Iterator

import polars as pl

from core.errors import InputError
from core.interpretation import is_role_word
from core.reading.grid import Grid, check_shape, parts_of, table_of
from core.reading.list_grammar import NOT_DATA, NotAListError, Parser, Statement, stacked
from core.wording import counted, listed

_NAME = r"""(?:[^\W\d][\w. -]{0,60}?|"[^"\n]*"|'[^'\n]*')"""
_OPENING = r"(?:\[|(?:c|rep|factor|(?:\w+\.)?(?:array|asarray|Series|tensor))?\()"
_FRAME = r"(?:\w+\.)?(?:DataFrame|data\.frame|tibble)\((?:\s*\{)?"
_ASIDE = re.compile(rf"\s*(?:#|{NOT_DATA})")
_ASSIGNED = re.compile(rf"\s*(?:>+ )?{_NAME} *(?:=|<-) *(?:\d+ *\* *)?(?:{_OPENING}|{_FRAME}|\{{)")
_UNASSIGNED = re.compile(rf"\s*(?:{_NAME} *: *)?(?:{_OPENING}|{_FRAME}|\{{)")
_UNBRACKETED = re.compile(rf"\s*({_NAME}) *[=:] *([^\s,;=:\[(][^\t=:, ]*[, ][^\t=:]+)")
_ONE_AMOUNT = re.compile(r"\s*\([^,]*(?:,\d{3}[\d,.]*|,\d\d)?\)\s*")
_MOST_UNBRACKETED = 20


def read_lists(head: list[str], chunks: Iterator[str]) -> tuple[Grid | None, Iterator[str]]:
    """The grid, if the text is lists; and the chunks again, for the next reader."""
    lines = [line for line in head if not _ASIDE.match(line)]
    if not lines or "\t" in lines[0].strip() or _ONE_AMOUNT.fullmatch(lines[0]):
        return None, chunks
    assigned = _ASSIGNED.match(lines[0])
    unbracketed = not assigned and _are_unbracketed(lines)
    if not (assigned or unbracketed or _UNASSIGNED.match(lines[0])):
        return None, chunks
    text = "".join(chunks)
    if unbracketed:
        matches = map(_UNBRACKETED.fullmatch, text.split("\n"))
        source = "\n".join(f"{match[1]} = [{match[2]}\n]" for match in matches if match)
    else:
        source = re.sub(rf"\b{_FRAME}", "{", text)
    try:
        return _grid(Parser(source).statements()), iter(())
    except NotAListError:
        # A table can start with a bracket too, or with a line such as Source: (unknown).
        if assigned:
            raise
        return None, iter([text])


def _are_unbracketed(lines: list[str]) -> bool:
    """Such as actual: 1, 0, 1, with another name in each line."""
    names = {match[1] for line in lines[:_MOST_UNBRACKETED] if (match := _UNBRACKETED.fullmatch(line))}
    return len(names) == len(lines) and (len(lines) > 1 or is_role_word(names.pop()))


def _grid(lists: list[Statement]) -> Grid:
    if len(lists) > 1 and all(each.is_round and not each.name for each in lists):
        lists = [Statement("", stacked([each.values for each in lists]), is_round=False)]
    check_shape(columns=sum(each.values.width for each in lists))
    if len({each.values.height for each in lists}) > 1:
        lengths = [
            f"{each.name or f'list {place}'} has {counted(each.values.height, 'value')}"
            for place, each in enumerate(lists, 1)
        ]
        raise InputError(f"The lists differ in length: {listed(lengths, 8)}. Each needs one value for every row.")
    if lists[0].values.is_empty():
        raise InputError("There is no table here: the lists are empty.")
    columns = [(each, column) for each in lists for column in each.values.iter_columns()]
    cells = table_of(parts_of(pl.DataFrame({str(place): column for place, (_, column) in enumerate(columns)})))
    pointed = [place for place, (_, column) in enumerate(columns) if not column.str.contains(",").any()]
    if len(lists) == 1 < len(columns):
        return Grid(cells, pointed=pointed)  # A list of rows may start with a header.
    names = tuple(each.name if each.values.width == 1 else "" for each, _ in columns)
    return Grid(cells, notes=("Each list was read as a column.",), names=names, pointed=pointed)
