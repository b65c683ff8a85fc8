"""Accounting for every row: how many are used, which are left out and why, and how labels were read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from core.errors import InputError, NoDataError
from core.finding import Concern, Finding
from core.interpretation.labels import Labels
from core.interpretation.meaning import MAX_COUNT, Mask, Meaning
from core.interpretation.roles import roles_in_use
from core.result import RowCount
from core.study import Role, Study
from core.table import Block, ColumnId, Rows, Table
from core.wording import counted, listed

_EXAMPLES = 3


@dataclass(frozen=True)
class Account:
    rows: RowCount
    notes: tuple[str, ...]
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class _LeftOut:
    mask: Mask
    rows: float
    first: list[int]  # The first few places in the block.


def account(study: Study[Any], meaning: Meaning) -> Account:
    table = study.table
    tallies = table.summaries(_tally, meaning.columns, meaning)
    used = sum(rows for rows, _ in tallies)
    gaps = [
        (int(table.starts[index]), _left_out_of(table.blocks[index], meaning))
        for index, (_, complete) in enumerate(tallies)
        if not complete
    ]
    left_out = sum(gap.rows for _, gap in gaps)
    if used + left_out >= MAX_COUNT:
        raise InputError(f"The counts add up to too many rows: the limit is {MAX_COUNT:,}.")
    first = [start + place for start, gap in gaps for place in gap.first]
    examples = [f"in row {row + 1:,}, {why_left_out(table, meaning, row)}" for row in first[:_EXAMPLES]]
    if not used:
        raise NoDataError(f"No row can be used: {examples[0] if examples else 'every row is empty or counts 0'}.")
    rows = RowCount(int(used + left_out), int(used), int(left_out))
    findings = list(_label_findings(table, meaning))
    if examples:
        text = f"{rows.left_out:,} of {counted(rows.total, 'row')} left out: {'; '.join(examples)}"
        more = "; and so on." if len(first) > _EXAMPLES else "."
        findings.append(Finding(Concern.ROWS_LEFT_OUT, text + more, rows=partial(left_out_rows, table, meaning)))
    return Account(rows, (*study.origin.notes, *_notes(study, meaning)), tuple(findings))


def left_out_rows(table: Table, meaning: Meaning) -> Rows:
    return table.rows_where(lambda block: _left_out_of(block, meaning).mask)


def why_left_out(table: Table, meaning: Meaning, row: int) -> str | None:
    """None for a row that is used, and for a wholly empty one, which is no row at all."""
    block, place = table.locate(row)
    if meaning.usable(block) is None or not _left_out_of(block, meaning).mask[place]:
        return None
    problems = ((column, meaning.problem(column, block.cells[column].text(place))) for column in meaning.columns)
    return next(f"{table.names[column]} {problem}" for column, problem in problems if problem)


def _tally(block: Block, _: tuple[ColumnId, ...], meaning: Meaning) -> tuple[float, bool]:
    usable = meaning.usable(block)
    return _weight(block, meaning, usable), usable is None


def _weight(block: Block, meaning: Meaning, chosen: Mask | None) -> float:
    weights = meaning.weights(block)
    if weights is None:
        return block.length if chosen is None else int(np.count_nonzero(chosen))
    return float(weights.sum(dtype=np.float64, where=True if chosen is None else chosen))


def _left_out_of(block: Block, meaning: Meaning) -> _LeftOut:
    return block.summary(_left_out, tuple(block.cells), meaning)


def _left_out(block: Block, columns: tuple[ColumnId, ...], meaning: Meaning) -> _LeftOut:
    usable = meaning.usable(block)
    unusable = np.zeros(block.length, bool) if usable is None else ~usable
    empty = unusable.copy()
    for column in (*meaning.columns, *columns):
        if not empty.any():
            break
        empty &= block.cells[column].convert(lambda texts: (texts.str.strip_chars() == "").to_numpy())
    mask = unusable & ~empty
    rows = _weight(block, meaning, mask)
    if (count := meaning.column(Role.COUNT)) is not None:
        rows += int(np.count_nonzero(mask & ~meaning.present(block, count)))  # A line with no count is one row.
    return _LeftOut(mask, rows, np.flatnonzero(mask)[: _EXAMPLES + 1].tolist())


def _notes(study: Study[Any], meaning: Meaning) -> Iterator[str]:
    names = study.table.names
    in_use = roles_in_use(study.kind, study.roles)
    roles = listed([f"{names[column]} as {role}" for column, role in meaning.roles.items()], 30)
    unused = [name for column, name in names.items() if column not in in_use]
    yield f"Columns used: {roles}." + (f" Not used: {listed(unused, 8)}." if unused else "")
    for column in in_use:
        if column not in meaning.roles:
            yield f"{names[column]} is empty, so it is not used."
    if commas := [names[column] for column, written in meaning.formats.items() if written.decimal == ","]:
        yield f"Numbers in {listed(commas)} are read with a decimal comma."
    for column, written in meaning.formats.items():
        if written.is_date:
            yield f"{names[column]} is read as dates, so the slope is per day."


def _label_findings(table: Table, meaning: Meaning) -> Iterator[Finding]:
    for labels in (meaning.classes, meaning.groups):
        if labels.merged:
            sets = [f"{_quoted(ways)} as “{labels.names[code]}”" for code, ways in labels.merged]
            codes = [code for code, _ in labels.merged]
            text = f"Different spellings are read as one: {_some(sets)}."
            yield Finding(Concern.LABELS_MERGED, text, rows=partial(_rows_with, table, meaning, labels, codes))
        if labels.similar:
            sets = [_quoted([labels.names[code] for code in codes]) for codes in labels.similar]
            codes = [code for codes in labels.similar for code in codes]
            text = f"These look alike but are kept apart: {_some(sets)}."
            yield Finding(Concern.SIMILAR_LABELS, text, rows=partial(_rows_with, table, meaning, labels, codes))


def _rows_with(table: Table, meaning: Meaning, labels: Labels, codes: Sequence[int]) -> Rows:
    worded = (column for column, role in meaning.roles.items() if column not in meaning.formats and role != Role.SET)
    columns = [column for column in worded if meaning.labels(column) is labels]
    return table.rows_where(
        lambda block: np.isin([meaning.class_codes(block, column) for column in columns], codes).sum(axis=0) > 0
    )


def _quoted(texts: Sequence[str]) -> str:
    return listed([f"“{text}”" for text in texts])


def _some(parts: Sequence[str]) -> str:
    return "; ".join(parts[:_EXAMPLES]) + (f"; and {len(parts) - _EXAMPLES:,} more" if len(parts) > _EXAMPLES else "")
