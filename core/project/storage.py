"""Saving and opening the zip. The cells go in and out a block at a time, on every core."""

import io
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

import polars as pl

from core.errors import InputError
from core.files import ensure_not_input, replacing
from core.progress import checkpoint
from core.project import manifest
from core.project.manifest import NewerFormatError, Project
from core.reading.grid import check_shape, check_size, streamed
from core.study import Kind
from core.table import Block, Cells, Column, Table

SUFFIX = ".fourfold"

_MANIFEST = "project.json"
_LARGEST_MANIFEST = 64_000_000
_LARGEST_PART = 2_000_000_000
_CELLS_IN_A_PART = 8_000_000
_DAMAGE = (
    *(BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error),
    *(pl.exceptions.PolarsError, pl.exceptions.PanicException),
)


def save_project(project: Project, path: Path, private: bool = False) -> None:
    """A private project, as recovery files are, is for its owner alone and so keeps the paths of its data files."""
    studies = (project.classification, project.regression)
    ensure_not_input(path, studies)
    checkpoint("Saving")
    rows, done = sum(study.table.length for study in studies), 0
    with replacing(path, private) as file, ZipFile(file, "w") as archive:
        archive.writestr(_member(_MANIFEST), manifest.encoded(project, keep_paths=private))
        for study in studies:
            for number, (length, part) in enumerate(streamed(_packed, _frames(study.table))):
                archive.writestr(_member(f"{study.kind}/{number:06}.parquet"), part)
                done += length
                checkpoint(share=done / rows)


def open_project(path: Path) -> Project:
    checkpoint("Opening")
    try:
        with ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            described = manifest.decoded(_read(archive, _MANIFEST, _LARGEST_MANIFEST), path.name)
            return described.project(partial(_blocks, archive))
    except NewerFormatError:
        raise
    except InputError as error:
        raise InputError(f"{path.name} cannot be opened. {error}") from None
    except _DAMAGE as error:
        detail = str(error).partition("\n")[0].strip('".')[:120]
        raise InputError(f"{path.name} is damaged, or is not a Fourfold project ({detail}).") from None
    except OSError as error:
        raise InputError(f"{path.name} cannot be opened: {error.strerror or 'it is damaged'}.") from None


def is_project(path: Path) -> bool:
    """By its extension, so that a damaged one is reported as that, or else by what it holds."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():  # Looking into a pipe would use up its data.
            return False
        with ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except (OSError, *_DAMAGE):
        return False


def _member(name: str) -> ZipInfo:
    """Undated, so that the same project is always the same bytes."""
    member = ZipInfo(name)
    member.external_attr = 0o644 << 16
    return member


def _frames(table: Table) -> Iterator[pl.DataFrame]:
    for block in table.blocks if table.columns else ():
        frame = pl.DataFrame({str(column): block.cells[column].texts() for column in table.names})
        yield from frame.iter_slices(_CELLS_IN_A_PART // frame.width)


def _packed(frame: pl.DataFrame) -> tuple[int, bytes]:
    part = io.BytesIO()
    frame.write_parquet(part, compression="zstd", compression_level=1, statistics=False)
    return frame.height, part.getvalue()


def _read(archive: ZipFile, name: str, most: int) -> bytes:
    if archive.getinfo(name).file_size > most:
        raise ValueError(f"{name} is too large")
    return archive.read(name)


def _blocks(archive: ZipFile, kind: Kind, rows: int, columns: tuple[Column, ...]) -> tuple[Block, ...]:
    check_shape(rows, len(columns))
    check_size(rows * len(columns))
    names = sorted(name for name in archive.namelist() if name.startswith(f"{kind}/") and name.endswith(".parquet"))
    blocks: list[Block] = []
    done = size = 0
    for block, unpacked in streamed(partial(_block, columns), (_read(archive, name, _LARGEST_PART) for name in names)):
        blocks += [block] if block.length else []
        done, size = done + block.length, size + unpacked
        check_size(size)
        if done > rows:
            break
        checkpoint(share=done / max(rows, 1))
    if done != rows:
        raise ValueError(f"the {kind} table should have {rows:,} rows")
    return tuple(blocks)


def _block(columns: tuple[Column, ...], part: bytes) -> tuple[Block, int]:
    """With the size of its text."""
    source = pl.scan_parquet(io.BytesIO(part))
    if dict(source.collect_schema()) != {str(column.id): pl.String() for column in columns}:
        raise ValueError("the cells do not match the columns")
    if source.select(pl.len()).collect().item() * len(columns) > _CELLS_IN_A_PART:
        raise ValueError("a part of the table is too large")
    frame = source.collect()
    cells = {column.id: Cells.of(frame[str(column.id)]) for column in columns}
    return Block(frame.height, cells), int(frame.estimated_size())
