"""Typing in, clearing, filling and deleting what is selected. Each gives the same study if it changes nothing."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.editing.order import Area, Order
from core.interpretation import parse_number
from core.progress import checkpoint
from core.study import Kind, Role, Study
from core.table import ColumnId, Rows, edits, filled_length

AnyStudy = Study[Any]


def typed(study: AnyStudy, row: int, column: ColumnId, text: str) -> AnyStudy:
    """A fraction as the first thing in a column of predictions makes it a score, as it would in a file."""
    edited = _with_text(study, np.array([row]), column, text)
    is_waiting = study.kind is Kind.CLASSIFICATION and study.roles.get(column) is Role.PREDICTION
    if is_waiting and _is_fraction(text) and not filled_length(study.table, column):
        actual = study.columns(Role.ACTUAL)
        if not any(_is_fraction(edited.table.text(row, each)) for each in actual):
            return edited.with_role(column, Role.SCORE)
    return edited


def filled(study: AnyStudy, order: Order, areas: Sequence[Area], text: str) -> AnyStudy:
    """The same text in every cell. The empty last row becomes a row only when it is selected alone."""
    for area in areas:
        places = area.places if text and len(area.places) == 1 else order.held(area.places)
        for column in order.columns_in([area]):
            study = _with_text(study, order.rows(places), column, text)
    return study


def filled_down(study: AnyStudy, order: Order, areas: Sequence[Area]) -> AnyStudy:
    """Each area's first row copied into its others. An area of one row takes the row above it."""
    for area in areas:
        is_one_row = len(area.places) == 1
        source = area.places.start - is_one_row
        if source >= 0:
            places = area.places if is_one_row else order.held(area.places[1:])
            for column in order.columns_in([area]):
                study = _with_text(study, order.rows(places), column, order.table.text(order.row(source), column))
    return study


def without_rows(study: AnyStudy, order: Order, areas: Sequence[Area]) -> AnyStudy:
    table = edits.delete_rows(study.table, order.rows_in(areas))
    if table is study.table:
        return study
    return without_notations(study.with_table(table), () if table.length else table.names)


def without_notations(study: AnyStudy, columns: Collection[ColumnId]) -> AnyStudy:
    """New contents decide a column's decimal mark and date order afresh."""
    kept = {column: notation for column, notation in study.notations.items() if column not in columns}
    return study if kept == study.notations else replace(study, notations=kept)


def _is_fraction(text: str) -> bool:
    return bool((parse_number(text) or 0) % 1)


def _with_text(study: AnyStudy, rows: Rows, column: ColumnId, text: str) -> AnyStudy:
    checkpoint()
    table = edits.set_cells(study.table, rows if text else rows[rows < study.table.length], column, text)
    if table is study.table:
        return study
    study = study.with_table(table)
    is_renewed = len(rows) == study.table.length or not (text or filled_length(study.table, column))
    return without_notations(study, [column]) if is_renewed else study
