"""Parquet files, with every value as the text that gives it back exactly."""

from collections.abc import Iterator
from typing import BinaryIO

import polars as pl

from core.errors import InputError
from core.progress import checkpoint
from core.reading.grid import Grid, assemble, check_shape, check_size
from core.table import BLOCK_ROWS
from core.wording import listed


def read_parquet(stream: BinaryIO) -> Grid:
    try:
        source = pl.scan_parquet(stream)
        schema = source.collect_schema()
        rows = source.select(pl.len()).collect().item()
        check_shape(rows, len(schema))
        check_size(rows * len(schema))
        kept = {name: kind for name, kind in schema.items() if not kind.is_nested() and kind != pl.Binary}
        if not kept or not rows:
            raise InputError("There is no table here: the Parquet file holds no rows of plain values.")
        # By place, since polars takes some names for patterns.
        places = (place for place, name in enumerate(schema) if name in kept)
        texts = [_as_text(pl.nth(at), kind).alias(str(at)) for at, kind in zip(places, kept.values(), strict=True)]
        cells = assemble(lambda batch: [batch], _batches(source.select(texts), rows))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError("The Parquet file is damaged or encrypted, so it cannot be read.") from None
    skipped = [name for name in schema if name not in kept]
    notes = (f"Skipped columns that hold lists or binary data: {listed(skipped)}.",) if skipped else ()
    pointed = [place for place, kind in enumerate(kept.values()) if kind.is_numeric()]
    return Grid(cells, notes=notes, names=tuple(kept), pointed=pointed)


def _as_text(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    if kind == pl.Datetime:
        return column.dt.to_string("%Y-%m-%d %H:%M:%S%.f").str.strip_suffix(" 00:00:00")
    return column.dt.to_string("polars") if kind == pl.Duration else column.cast(pl.String)


def _batches(texts: pl.LazyFrame, rows: int) -> Iterator[pl.DataFrame]:
    done = size = 0
    for batch in texts.collect_batches(chunk_size=BLOCK_ROWS):
        done += batch.height
        size += sum(batch.select(pl.all().str.len_bytes().cast(pl.Int64).sum()).row(0))
        check_size(size)
        checkpoint(share=done / rows)
        yield batch
