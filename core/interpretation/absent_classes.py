"""Classes that no row holds, but that have their column among a model's probabilities."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.interpretation.headers import class_of_score
from core.interpretation.labels import Labels
from core.interpretation.numbers import MARKS, Mark, read_numbers
from core.interpretation.profile import Profile

ROUNDING = 0.0101 / 2  # What writing one probability with two decimals can add to a row's sum.
_ROWS = 200


def absent_classes(columns: Sequence[Profile], labels: Labels) -> dict[Profile, str]:
    """Such as fox, where prob_fox adds up to 1 with prob_cat and prob_dog. Without it a model would be flattered."""
    absent: dict[Profile, str] = {}
    for known, others in _named_alike(tuple(column.header.text for column in columns), labels):
        found = {columns[at]: name for at, name in others.items() if columns[at].has_fractions}
        found = {column: name for column, name in found.items() if column.is_within_0_and_1}
        if found and _make_up_the_rest(list(found), [columns[at] for at in known]):
            absent |= found
    return absent


@lru_cache(8)
def _named_alike(headers: tuple[str, ...], labels: Labels) -> list[tuple[list[int], dict[int, str]]]:
    """Headers that differ only in a class's name, and the others of that form with the name that each holds."""
    forms, unknown = defaultdict(list), {}
    for at, header in enumerate(headers):
        if (code := class_of_score(header, labels)) is None:
            unknown[at] = header
        else:
            before, _, after = header.rpartition(labels.names[code])
            forms[before, after].append(at)
    return [
        (known, {at: name for at, header in unknown.items() if (name := _between(before, header, after))})
        for (before, after), known in forms.items()
        if len(known) > 1
    ]


def _between(before: str, header: str, after: str) -> str:
    fits = header.startswith(before) and header.endswith(after)
    return header[len(before) : len(header) - len(after)] if fits else ""


def _make_up_the_rest(found: Sequence[Profile], known: Sequence[Profile]) -> bool:
    """Another model's small scores also leave the sum near 1, but they take it further away."""
    for mark in MARKS:
        lacking = 1 - _sum(known, mark)
        gaps = np.abs(lacking - _sum(found, mark))
        if (gaps <= ROUNDING * (len(known) + len(found))).mean() > 0.5:
            return bool(np.nansum(np.abs(lacking) - gaps) > 0)
    return False


def _sum(columns: Sequence[Profile], mark: Mark) -> NDArray[np.float64]:
    starts = (column.table.blocks[0].cells[column.column].texts().head(_ROWS) for column in columns)
    return np.asarray(np.clip([read_numbers(texts, mark)[0] for texts in starts], -1, 2).sum(axis=0))
