"""Pasting cells into a range, and pasting whole columns one at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.editing.columns import introduced, with_column
from core.editing.copying import Copy
from core.editing.order import Area, Order
from core.editing.ranges import AnyStudy, filled, without_notations
from core.errors import InputError
from core.interpretation import is_role_word, label_key
from core.limits import MAX_COLUMNS
from core.progress import checkpoint
from core.study import Role
from core.table import ColumnId, Table, edits, filled_length
from core.wording import counted

_GLANCE = 50_000  # Characters.
_MANY_EMPTY_ROWS = 10_000


@dataclass(frozen=True)
class Edited:
    study: AnyStudy
    area: Area | None = None  # Where the cells went, unless they filled the selection.
    notice: str = ""


def replaces_table(table: Table, text: str) -> bool:
    """Whether the table is empty and the text has several columns."""
    from core.reading import read_table

    if any(filled_length(table, column) for column in table.names):
        return False
    head = text if len(text) <= _GLANCE else text[: text.rfind("\n", 0, _GLANCE) + 1] or text
    try:
        return not table.columns or len(read_table(head)[0].columns) > 1
    except InputError:
        return not table.columns or "\t" in head.strip()


def paste(study: AnyStudy, order: Order, areas: Sequence[Area], source: str | Copy) -> Edited:
    """Paste at the top left of the first area. Rows and columns are added as needed."""
    cells, came_whole = (source.cells, False) if isinstance(source, Copy) else _read(source)
    area = areas[0]
    if cells.length == len(cells.columns) == 1 and not came_whole:
        return Edited(filled(study, order, areas, cells.text(0, cells.columns[0].id)))
    header = _header(study, area, cells, source)
    if header:
        cells = edits.delete_rows(cells, np.array([0]))
        # A spreadsheet copies columns that are not neighbours with empty ones between them.
        gaps = [
            each for each, name in zip(cells.names, header, strict=True) if not name and not filled_length(cells, each)
        ]
        header = [name for each, name in zip(cells.names, header, strict=True) if each not in gaps]
        cells = edits.delete_columns(cells, gaps)
    top, left = area.places.start, area.columns.start
    target = Area(range(top, top + cells.length), range(left, left + len(cells.columns)))
    # What is left of an older, longer column must not pass for the end of the new one.
    is_whole = not top and cells.length > 0 and (bool(header) or came_whole or len(area.places) > max(1, order.length))
    pasted = _written(_widened(study, target.columns.stop), order, target, cells)
    columns = list(pasted.table.names)[left : target.columns.stop]
    if is_whole:
        pasted = _without_rest(pasted, order.following(pasted.table), target)
    renewed = [
        column
        for column in columns
        if column not in study.table.names or _is_overwritten(study.table, order, column, target, is_whole)
    ]
    headers = dict(zip(columns, header, strict=True)) if header else dict.fromkeys(renewed, "")
    pasted = introduced(without_notations(pasted, renewed), headers) if headers else pasted
    is_plain = order.shown is not None or (isinstance(source, Copy) and not headers)
    notice = "" if is_plain else _notice(pasted, columns, headers, target)
    return Edited(pasted, target, notice or _replacement(study, pasted, columns))


def _read(text: str) -> tuple[Table, bool]:
    """The cells, and whether they are a spreadsheet's whole columns. Those lose their closing empty rows."""
    from core.reading import read_cells
    from core.reading.escapes import unescaped

    cells = read_cells(text)
    length = max(1, *(filled_length(cells, column) for column in cells.names))
    came_whole = text.count("\n") - length > _MANY_EMPTY_ROWS
    if came_whole:
        cells = edits.delete_rows(cells, np.arange(length, cells.length))
    return unescaped(cells), came_whole


def _header(study: AnyStudy, area: Area, cells: Table, source: str | Copy) -> list[str]:
    """The names above the cells, if they have any. Below the first row, everything pasted is data."""
    from core.reading import starts_with_header

    if area.places.start or not cells.length:
        return []
    first = [cells.text(0, column).strip() for column in cells.names]
    if isinstance(source, Copy):
        return first if source.has_header else []
    if first == list(study.table.names.values())[area.columns.start :][: len(first)] and cells.length > 1:
        return first
    if cells.length == 1 and not all(map(is_role_word, first)):
        return []
    return first if starts_with_header(cells) and not _has_known_label(study, first) else []


def _has_known_label(study: AnyStudy, texts: Sequence[str]) -> bool:
    """A rare class at the top of a column looks like its name."""
    keys = {label_key(text) for text in texts if text and not is_role_word(text)}
    labelled = study.columns(Role.ACTUAL, Role.PREDICTION)
    held = (block.cells[column].coded()[0].head(2_000) for block in study.table.blocks[:1] for column in labelled)
    return bool(keys) and any(label_key(text) in keys for entries in held for text in entries)


def _widened(study: AnyStudy, width: int) -> AnyStudy:
    if width > MAX_COLUMNS:
        raise InputError(f"That would make {width:,} columns, and a table holds at most {MAX_COLUMNS:,}.")
    for position in range(len(study.table.columns), width):
        checkpoint()
        study = with_column(study, position)
    return study


def _written(study: AnyStudy, order: Order, target: Area, cells: Table) -> AnyStudy:
    table, rows = study.table, order.rows(target.places)
    for done, (column, source) in enumerate(zip(list(table.names)[target.columns.start :], cells.names, strict=False)):
        checkpoint(share=done / len(cells.columns))
        table = edits.set_cells(table, rows, column, cells.texts(source))
    return study.with_table(table)


def _without_rest(study: AnyStudy, order: Order, target: Area) -> AnyStudy:
    """Clear the columns below the pasted cells, and drop the closing rows if that leaves nothing in them."""
    study = filled(study, order, [replace(target, places=range(target.places.stop, order.length))], "")
    table = study.table
    if order.shown is not None:
        return study
    length = max(target.places.stop, *(filled_length(table, column) for column in table.names))
    return study.with_table(edits.delete_rows(table, np.arange(length, table.length)))


def _is_overwritten(table: Table, order: Order, column: ColumnId, target: Area, is_whole: bool) -> bool:
    if target.places.start or order.length < table.length:
        return False
    return is_whole or len(target.places) >= (filled_length(table, column) if order.shown is None else table.length)


def _notice(study: AnyStudy, columns: Sequence[ColumnId], headers: Mapping[ColumnId, str], target: Area) -> str:
    """Points out a column whose length is not that of the others."""
    table, count = study.table, len(target.places)
    if target.places.start or count < 2:
        return ""
    name = table.names[columns[0]]
    if not headers:
        return f"Pasted {counted(count, 'row')}. The rows of {name} below them are as they were."
    others = (column for column in study.roles if column not in columns and study.roles[column] != Role.SET)
    for other in others:
        if (length := filled_length(table, other)) not in (0, count):
            return (
                f"{name} has {counted(count, 'row')}, but {table.names[other]} has {length:,}. "
                "Check that they line up: a row without a value in both is left out."
            )
    return ""


def _replacement(before: AnyStudy, after: AnyStudy, columns: Sequence[ColumnId]) -> str:
    """Points out a lone column that went over one with another name, when it may have been meant to go beside it."""
    old, new = before.table.names.get(columns[0]), after.table.names[columns[0]]
    role = after.roles.get(columns[0])
    is_renewed = role is before.roles.get(columns[0]) and role in (Role.ACTUAL, Role.X, Role.Y)
    if len(columns) > 1 or is_renewed or old in (None, new) or not filled_length(before.table, columns[0]):
        return ""
    return f"{new} has replaced {old}. To keep both, undo, add a column with the + button, and paste there."
