"""What the readers of printed tables share."""

import polars as pl

from core.errors import InputError
from core.origin import ReadOptions
from core.reading.grid import Grid, assemble, check_shape
from core.table import BLOCK_ROWS

_SHORTENED = r"^[\s|│┆·]*(?:(?:\.{2,3}|…|⋮|·)[\s|│┆]*){2,}$|^#.*\d+ more rows?|^\s*\[ reached .*omitted"


def lines_of(text: str) -> pl.DataFrame:
    check_shape(rows=text.count("\n"))
    lines = pl.Series([text.rstrip()]).str.split("\n").explode()
    if lines.str.contains(_SHORTENED).any():
        raise InputError(
            "This printout is shortened: some rows are not shown. Print them all (to_string in pandas), "
            "or save the table as CSV."
        )
    return lines.to_frame()


def grid_of_rows(rows: pl.Series, used: ReadOptions, *notes: str) -> Grid:
    """From a list of cells for each row."""
    width = int(rows.list.len().to_numpy().max())
    check_shape(columns=width)
    step = min(BLOCK_ROWS, 64 * BLOCK_ROWS // max(width, 1))
    return Grid(assemble(_spread, (rows[start : start + step] for start in range(0, len(rows), step))), used, notes)


def _spread(rows: pl.Series) -> list[pl.DataFrame]:
    width = max(1, int(rows.list.len().to_numpy().max()))
    return [pl.DataFrame({str(place): rows.list.get(place, null_on_oob=True) for place in range(width)})]
