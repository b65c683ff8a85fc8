"""The ways in: a file, its bytes or pasted text, as a study, a table or bare cells."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar

from core.errors import InputError
from core.interpretation import guess_roles, is_role_word
from core.origin import Origin, ReadOptions
from core.progress import checkpoint
from core.reading.delimited import Unneeded, read_delimited
from core.reading.grid import Grid, check_shape, check_size
from core.reading.header import is_header
from core.reading.layout import OF_SUBTOTALS, find_table
from core.reading.lists import read_lists
from core.reading.parquet import read_parquet
from core.reading.rows import blank_rows, head_length, texts_of
from core.reading.ruled import is_ruled
from core.reading.separator import first_rows
from core.reading.text import decoded, read_text, text_grid
from core.study import Notation, Role, Settings, Study
from core.table import Table
from core.table.edits import delete_rows, insert_rows, set_cell

Source = Path | bytes | str
OneKind = TypeVar("OneKind", bound=Settings)

_FEW_VALUES = 50
_GUESS_ALL = ReadOptions()
_UNDECIDED = Notation()
_WORKBOOK_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


def read_study(
    source: Source,
    settings: OneKind,
    options: ReadOptions = _GUESS_ALL,
    named: Sequence[tuple[Role | None, str]] = (),
    notation: Notation = _UNDECIDED,
    *,
    result_only: bool = False,
) -> Study[OneKind]:
    """A study of a file, of a file's bytes or of pasted text, with the roles that are named or can be guessed.

    `result_only` is for a table that nobody will see: in a large file, columns that play no part may be left blank.
    """
    skipped: set[int] = set()

    def unneeded(start: Grid) -> set[int]:
        with suppress(InputError):
            table = find_table(start, options.header_row)[0]
            skipped.update(_varied_columns(table) - guess_roles(table, settings.kind, named).keys())
        return skipped

    grid = _unwrapped(_grid(source, options, unneeded if result_only else None), options)
    table, origin = _found(source, grid, options)
    checkpoint("Looking at the columns")
    roles = guess_roles(table, settings.kind, named)
    # The first rows can mislead about a role, and a subtotal may be named in a column that was left blank.
    if not skipped.isdisjoint(roles) or (skipped and any(OF_SUBTOTALS in note for note in origin.notes)):
        return read_study(source, settings, options, named, notation)
    notations = dict.fromkeys(table.names, notation) if notation != _UNDECIDED else {}
    notations |= {column: replace(notation, decimal=".") for column in table.names if column in grid.pointed}
    return Study(table, roles, settings, notations, origin=origin)


def read_table(source: Source, options: ReadOptions = _GUESS_ALL) -> tuple[Table, Origin]:
    return _found(source, _unwrapped(_grid(source, options), options), options)


def read_cells(text: str) -> Table:
    """Pasted cells as they stand, a header among them. Blanks keep their places, except for the closing rows."""
    head = first_rows(next(_pasted(text[:500_000]), ""))
    lists, _ = read_lists(head, _pasted(text))
    if lists and lists.cells.length > 1:
        return _with_names_as_cells(lists)
    # A comma in a copied cell is part of it, so only a header shows that the text is not from a spreadsheet.
    titles = re.split(r"[,;|]|  +", head[0].strip()) if head else []
    has_titles = len(head) > 1 and sum(map(is_role_word, titles)) > 1
    if "\t" not in text and (has_titles or is_ruled(head)):
        return _without_empty_rows(text_grid(_pasted(text), None).cells)
    cells = read_delimited(head, _pasted(text), "\t").cells
    return cells if cells.columns else Table.of([""], [[""]])


def starts_with_header(cells: Table) -> bool:
    """Whether the first row of pasted cells names their columns."""
    rows = texts_of(cells, range(min(cells.length, max(20, head_length(cells)))))
    return bool(rows) and any(rows[0]) and is_header([row for row in rows if any(row)])


def _found(source: Source, grid: Grid, options: ReadOptions) -> tuple[Table, Origin]:
    table, header_row, notes = find_table(grid, options.header_row)
    check_shape(rows=table.length + 1)
    return table, Origin(
        name=os.fsencode(source.name).decode(errors="replace") if isinstance(source, Path) else "",
        path=str(source.absolute()) if isinstance(source, Path) else None,
        chosen=options,
        used=replace(grid.used, header_row=header_row),
        sheets=grid.sheets,
        notes=(*grid.notes, *notes),
    )


def _unwrapped(grid: Grid, options: ReadOptions) -> Grid:
    """A spreadsheet that expects another separator opens a CSV with each line in one cell, and saves it so."""
    cells = grid.cells
    if len(cells.columns) != 1 or grid.names is not None or options.separator:
        return grid
    rows = [re.split("[,;]", line) for (line,) in texts_of(cells, range(min(cells.length, 20)))]
    if len(rows) < 2 or min(map(len, rows)) < 2 or not any(map(is_role_word, rows[0])):
        return grid
    inner = text_grid(_pasted("\n".join(cells.texts(cells.columns[0].id))), None)
    notes = (*grid.notes, "Each row was held in one cell, and was split into columns.", *inner.notes)
    return replace(inner, used=replace(grid.used, separator=inner.used.separator), notes=notes, sheets=grid.sheets)


def _grid(source: Source, options: ReadOptions, unneeded: Unneeded | None = None) -> Grid:
    checkpoint("Reading")
    if isinstance(source, str):
        return text_grid(_pasted(source), options.separator)
    if isinstance(source, bytes):
        return _stream_grid(io.BytesIO(source), options, unneeded)
    try:
        with source.open("rb") as stream:
            if not stream.seekable():  # A pipe, which cannot be read again.
                return _stream_grid(io.BytesIO(stream.read()), options, None)
            return _stream_grid(stream, options, unneeded)
    except OSError as error:
        raise InputError(f"{source.name or source} cannot be opened: {error.strerror or error}.") from None


def _stream_grid(stream: BinaryIO, options: ReadOptions, unneeded: Unneeded | None) -> Grid:
    """The first bytes tell the format. Extensions often do not: many an xls file is tab-separated text."""
    start = stream.read(8)
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    check_size(size)
    if start.startswith(_WORKBOOK_MARKS):
        from core.reading.workbook import read_workbook

        return read_workbook(stream.read(), options.sheet)
    if options.sheet is not None:
        raise InputError(f"The file is not a workbook, so it has no sheet called {options.sheet}.")
    if start.startswith((b"PAR1\x15", b"PARE")) and not start.decode("latin-1").isprintable():
        return read_parquet(stream)
    return read_text(stream, size, options, unneeded)


def _pasted(text: str) -> Iterator[str]:
    data = text.encode(errors="replace")
    check_size(len(data))
    return decoded(io.BytesIO(data), len(data), "utf-8")


def _varied_columns(table: Table) -> set[int]:
    """Measurements, ids and free text, which take most of the time and memory."""
    columns = (item for block in table.blocks[:1] for item in block.cells.items())
    return {column for column, cells in columns if len(cells.entries) > _FEW_VALUES}


def _without_empty_rows(cells: Table) -> Table:
    return delete_rows(cells, blank_rows(cells))


def _with_names_as_cells(lists: Grid) -> Table:
    cells = lists.cells
    if not any(lists.names or ()):
        return cells
    cells = insert_rows(cells, 0, 1)
    for column, name in zip(cells.names, lists.names or (), strict=True):
        cells = set_cell(cells, 0, column, name)
    return cells
