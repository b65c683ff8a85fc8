"""Which columns make up each model."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from core.interpretation import ROUNDING, Labels, Meaning, class_of_score
from core.limits import MAX_COLUMNS
from core.study import Role
from core.table import Block, ColumnId, Table
from core.table.edits import unused_name


class Form(Enum):
    LABELS = auto()
    SCORE = auto()
    PER_CLASS = auto()  # A score for each class; the highest is the prediction.


@dataclass(frozen=True)
class Source:
    name: str
    form: Form
    columns: tuple[ColumnId, ...]
    classes: tuple[int, ...] = ()  # The class that each score column is named after, as a code of the Meaning.
    flipped: bool = False  # Read as 1 − p.


def sources_of(table: Table, meaning: Meaning, actual_classes: Collection[int]) -> list[Source]:
    """The models in column order, with a full set of scores, one for each class, as one model."""
    sources: dict[ColumnId, Source] = {}
    for (stem, _), columns in _named_sets(table, meaning).items():
        full = len(columns) > 1 and all(code in columns for code in actual_classes)
        if full and ((not stem and len(columns) > 2) or _sum_to_one(table, meaning, tuple(columns.values()))):
            taken = [*table.names.values(), *(source.name for source in sources.values())]
            classes, members = zip(*sorted(columns.items()), strict=True)
            source = Source(unused_name(stem or "probabilities", taken), Form.PER_CLASS, members, classes)
            sources |= dict.fromkeys(members, source)
        elif not stem and not (full and all(meaning.classes.names[code].isdecimal() for code in columns)):
            # Such as score_0 and score_1 that do not add up to 1 are two models' numbers, and name no class.
            sources |= {each: Source(table.names[each], Form.SCORE, (each,), (code,)) for code, each in columns.items()}
    for column in meaning.models:
        form = Form.SCORE if meaning.role(column) is Role.SCORE else Form.LABELS
        sources.setdefault(column, Source(table.names[column], form, (column,)))
    return list({sources[column].columns[0]: sources[column] for column in meaning.models}.values())


def _named_sets(table: Table, meaning: Meaning) -> Mapping[tuple[str, int], dict[int, ColumnId]]:
    """Score columns that are named after classes, by what else their names share. A repeated class starts a new set."""
    sets: dict[tuple[str, int], dict[int, ColumnId]] = defaultdict(dict)
    for column in meaning.models:
        if meaning.role(column) is Role.SCORE and (named := _stem_and_class(table.names[column], meaning.classes)):
            (stem, code), turn = named, 0
            while code in sets[stem, turn]:
                turn += 1
            sets[stem, turn][code] = column
    return sets


@lru_cache(MAX_COLUMNS)
def _stem_and_class(header: str, labels: Labels) -> tuple[str, int] | None:
    """No stem for prob_cat, which surely names a class; forest for forest_cat, which may not."""
    cuts = [(0, 0), *(gap.span() for gap in re.finditer(r"[\s_.:]+", header))]
    found = ((header[:stem_end], class_of_score(header[start:], labels)) for stem_end, start in cuts)
    return next(((stem, code) for stem, code in found if code is not None), None)


def _sum_to_one(table: Table, meaning: Meaning, columns: tuple[ColumnId, ...]) -> bool:
    """In most rows, so that one typed cell does not split a model in two."""
    return sum(table.summaries(_rows_adding_up, columns, meaning)) > 0


def _rows_adding_up(block: Block, columns: tuple[ColumnId, ...], meaning: Meaning) -> int:
    """Those that do, less those that do not."""
    with np.errstate(over="ignore", invalid="ignore"):
        gaps = np.abs(sum(meaning.numbers(block, column) for column in columns) - 1)
    allowed = ROUNDING * len(columns)
    return int(np.count_nonzero(gaps <= allowed) - np.count_nonzero(gaps > allowed))
