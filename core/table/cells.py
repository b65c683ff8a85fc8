"""One column's cells within one block, exactly as they were typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

Scalar = TypeVar("Scalar", bound=np.generic)
Codes = NDArray[np.integer[Any]]

_SAMPLE = 4096
_FEW_LABELS = 6
_MAX_PATCHES = 256


@dataclass(frozen=True, eq=False, slots=True)
class Cells:
    """Text with no nulls: an empty cell is "". Two Cells are equal only if they are the same object.

    Repetitive text is held as distinct, used `entries` and one small code per row; other text as one entry per row.
    Typed cells lie over that as `patches`, so a keystroke adds bytes to the undo history, not a copy of the block.
    """

    entries: pl.Series
    codes: Codes | None = None
    patches: Mapping[int, str] = field(default_factory=dict)

    @staticmethod
    def of(texts: pl.Series | Sequence[str]) -> "Cells":
        series = texts if isinstance(texts, pl.Series) else pl.Series(texts, dtype=pl.String)
        if series.null_count() == len(series) > 0:
            return Cells.repeated("", len(series))
        series = series.fill_null("") if series.has_nulls() else series
        if len(series) < _SAMPLE or len(sampled := series.head(_SAMPLE).unique()) * 2 > _SAMPLE:
            return Cells(series)
        return Cells(*(_compared(series, sampled) or _encode(series)))

    @staticmethod
    def repeated(text: str, length: int) -> "Cells":
        return Cells(pl.Series([text], dtype=pl.String), np.zeros(length, np.uint8))

    def __len__(self) -> int:
        return len(self.entries if self.codes is None else self.codes)

    def text(self, row: int) -> str:
        if row in self.patches:
            return self.patches[row]
        return str(self.entries[row if self.codes is None else int(self.codes[row])])

    def texts(self) -> pl.Series:
        entries, codes = self._patched()
        return entries if codes is None else entries.gather(codes)

    def coded(self) -> tuple[pl.Series, Codes]:
        """The distinct texts, each of them used, and every row's index into them."""
        entries, codes = self._patched()
        return _encode(entries) if codes is None else (entries, codes)

    def convert(self, read: Callable[[pl.Series], NDArray[Scalar]]) -> NDArray[Scalar]:
        """One value per row, reading repeated text only once."""
        entries, codes = self._patched()
        values = read(entries)
        return values if codes is None else values.take(codes)

    def with_texts(self, rows: Codes, texts: pl.Series) -> "Cells":
        if len(self.patches) + len(rows) > _MAX_PATCHES:
            return Cells.of(self.texts().clone().scatter(rows, texts))
        return Cells(self.entries, self.codes, {**self.patches, **dict(zip(rows.tolist(), texts, strict=True))})

    def taken(self, rows: Codes) -> "Cells":
        entries, codes = self._patched()
        return Cells(entries.gather(rows)) if codes is None else Cells(*_pruned(entries, codes[rows]))

    def with_gap(self, at: int, length: int) -> "Cells":
        entries, codes = self._patched()
        if codes is None:
            return Cells(pl.concat([entries[:at], Cells.repeated("", length).texts(), entries[at:]], rechunk=True))
        entries, gap = _extended(entries, pl.Series([""]))
        return Cells(entries, np.insert(codes.astype(gap.dtype), at, gap.repeat(length)))

    def _patched(self) -> tuple[pl.Series, Codes | None]:
        if not self.patches:
            return self.entries, self.codes
        rows = np.fromiter(self.patches, np.int64)
        typed = pl.Series(list(self.patches.values()), dtype=pl.String)
        if self.codes is None:
            return self.entries.clone().scatter(rows, typed), None
        entries, typed_codes = _extended(self.entries, typed)
        codes = self.codes.astype(typed_codes.dtype)
        codes[rows] = typed_codes
        return _pruned(entries, codes)


def _compared(series: pl.Series, sampled: pl.Series) -> tuple[pl.Series, Codes] | None:
    """Most columns hold only the few labels of their first rows, and comparing is far quicker than hashing."""
    if len(sampled) > _FEW_LABELS:
        return None
    labels = sampled.to_list()
    matches = [(series == label).to_numpy() for label in labels]
    if sum(map(np.count_nonzero, matches)) < len(series):
        return None
    codes = np.zeros(len(series), np.uint8)
    for code, match in enumerate(matches[1:], 1):
        codes += match.view(np.uint8) * np.uint8(code)
    return pl.Series(labels, dtype=pl.String), codes


def _encode(series: pl.Series) -> tuple[pl.Series, Codes]:
    # Rebuilt from a list, because polars' own result would keep every buffer of `series` alive.
    entries = pl.Series(series.unique().to_list(), dtype=pl.String)
    return entries, series.cast(pl.Enum(entries)).to_physical().to_numpy()


def _extended(entries: pl.Series, texts: pl.Series) -> tuple[pl.Series, Codes]:
    """The entries with any new texts after them, and the code of each text."""
    entries = pl.concat([entries, texts]).unique(maintain_order=True)
    return entries, texts.cast(pl.Enum(entries)).to_physical().to_numpy()


def _pruned(entries: pl.Series, codes: Codes) -> tuple[pl.Series, Codes]:
    used = np.bincount(codes, minlength=len(entries)) > 0
    if used.all():
        return entries, codes
    return entries.filter(used), (used.cumsum() - 1).astype(codes.dtype).take(codes)
