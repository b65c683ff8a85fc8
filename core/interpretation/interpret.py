"""From a study to its meaning: which columns are in use, their classes and their formats."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from core.errors import InputError, NoDataError, RolesNeededError
from core.interpretation.absent_classes import absent_classes
from core.interpretation.labels import Labels, labels_of, same_classes
from core.interpretation.meaning import Meaning, numbers_and_units, spellings_and_codes
from core.interpretation.notation import Format, decide_format
from core.interpretation.profile import Profile
from core.interpretation.roles import roles_in_use, roles_wanted
from core.limits import MAX_CLASSES
from core.progress import checkpoint
from core.study import Role, Study
from core.table import Block, ColumnId, Table, filled_length
from core.wording import listed

AnyStudy = TypeVar("AnyStudy", bound=Study[Any])

# Room for each class to be written in several ways.
_MAX_SPELLINGS = 8 * MAX_CLASSES


def interpret(study: Study[Any]) -> Meaning:
    """The same object for as long as an edit changes no class, role or format."""
    table = study.table
    if not table.length:
        raise NoDataError("The table has no rows of data yet.")
    if wanted := roles_wanted(study.kind, study.roles):
        raise RolesNeededError(f"Say which column holds {wanted}. The columns are {_names(table, table.names, 30)}.")
    roles = _without_empty_columns(study)
    checkpoint("Reading the columns")
    formats = {column: decide_format(study, column)[0] for column in _numeric(study, roles)}
    for column, written in formats.items():
        _refuse_mixed_units(table, column, written)
    labelled = [column for column in study.columns(Role.ACTUAL) + study.columns(Role.PREDICTION) if column in roles]
    classes = _labels(study, [column for column in labelled if column not in formats], are_groups=False)
    if absent := absent_classes([Profile(table, column) for column in study.columns(Role.SCORE)], classes):
        names = tuple(sorted(set(absent.values())))
        classes = labels_of((*classes.spellings, *((name,) for name in names)), classes.names + names)
    groups = _labels(study, [column for column in study.columns(Role.GROUP) if column in roles], are_groups=True)
    return _interned(tuple(roles.items()), tuple(formats.items()), classes, groups)


def with_notations_settled(study: AnyStudy) -> AnyStudy:
    """The study with its decimal marks and date orders written down, so that a typed cell cannot turn them."""
    numeric = _numeric(study, roles_in_use(study.kind, study.roles))
    settled = {**study.notations, **{column: decide_format(study, column)[1] for column in numeric}}
    return study if settled == study.notations else replace(study, notations=settled)


@lru_cache(32)
def _interned(
    roles: tuple[tuple[ColumnId, Role], ...],
    formats: tuple[tuple[ColumnId, Format], ...],
    classes: Labels,
    groups: Labels,
) -> Meaning:
    return Meaning(dict(roles), dict(formats), classes, groups)


def _numeric(study: Study[Any], roles: Mapping[ColumnId, Role]) -> list[ColumnId]:
    return [column for column, role in roles.items() if role in study.kind.number_roles]


def _without_empty_columns(study: Study[Any]) -> dict[ColumnId, Role]:
    """A column that was only just added must not leave every row out."""
    table, in_use = study.table, roles_in_use(study.kind, study.roles)
    roles = {column: role for column, role in in_use.items() if role is Role.SET or filled_length(table, column)}
    if roles_wanted(study.kind, roles):
        empty = [column for column in in_use if column not in roles]
        raise NoDataError(f"There is no data in {_names(table, empty)} yet.")
    return roles


def _refuse_mixed_units(table: Table, column: ColumnId, written: Format) -> None:
    units = frozenset().union(*(units for _, units in table.summaries(numbers_and_units, (column,), written)))
    if len(units - {"°"}) > 1:
        raise InputError(f"The column {table.names[column]} mixes {listed(sorted(units))}. Convert it to one unit.")


def _labels(study: Study[Any], columns: Sequence[ColumnId], are_groups: bool) -> Labels:
    if not columns:
        return labels_of((), ())
    table = study.table
    spellings = tuple(_spellings(table, column) for column in columns)
    classes = same_classes(spellings, study.label_rules, are_groups)
    if len(classes) > MAX_CLASSES:
        raise _too_many(table, max(zip(map(len, spellings), columns, strict=True))[1])
    if all(len(texts) == 1 for texts in classes):
        labels = labels_of(classes, tuple(texts[0] for texts in classes))
    else:
        uses: Counter[str] = Counter()
        for counts in table.summaries(_spelling_counts, (columns[0],)):
            uses.update(counts)
        labels = labels_of(classes, tuple(max(texts, key=lambda text: (uses[text], text)) for texts in classes))
    _refuse_unrelated(table, dict(zip(columns, spellings, strict=True)), labels)
    return labels


def _spellings(table: Table, column: ColumnId) -> frozenset[str]:
    # One block first: a column of measurements is refused before the rest of it is read.
    spellings = table.blocks[0].summary(_spelling_set, (column,))
    if len(spellings) <= _MAX_SPELLINGS:
        spellings = spellings.union(*set(table.summaries(_spelling_set, (column,))))
    if len(spellings) > _MAX_SPELLINGS:
        raise _too_many(table, column)
    return spellings


def _spelling_set(block: Block, columns: tuple[ColumnId]) -> frozenset[str]:
    return _shared(frozenset(block.summary(spellings_and_codes, columns)[0]))


@lru_cache(16)
def _shared(spellings: frozenset[str]) -> frozenset[str]:
    """Blocks mostly hold the same labels. Sharing one set makes their union cost nothing."""
    return spellings


def _spelling_counts(block: Block, columns: tuple[ColumnId]) -> dict[str, int]:
    spellings, codes = block.summary(spellings_and_codes, columns)
    return dict(zip(spellings, np.bincount(codes, minlength=len(spellings)).tolist(), strict=True))


def _too_many(table: Table, column: ColumnId) -> InputError:
    return InputError(
        f"The column {table.names[column]} has too many different labels: the limit is {MAX_CLASSES:,} classes. "
        "If it holds scores or measurements, change its role or judge it as a regression."
    )


def _refuse_unrelated(table: Table, spellings: Mapping[ColumnId, frozenset[str]], labels: Labels) -> None:
    """Such as spam and ham against 1 and 0, where nothing says which is which."""
    (actual, real), *predictions = (
        (column, {labels.codes[text] for text in texts if text in labels.codes}) for column, texts in spellings.items()
    )
    for column, predicted in predictions:
        if len(real) == len(predicted) > 1 and real.isdisjoint(predicted):
            held, guessed = (listed([labels.names[code] for code in sorted(codes)]) for codes in (real, predicted))
            raise InputError(
                f"The columns have no label in common: {table.names[actual]} holds {held}, "
                f"but {table.names[column]} holds {guessed}. Name the classes the same way in both."
            )


def _names(table: Table, columns: Sequence[ColumnId] | Mapping[ColumnId, str], most: int = 4) -> str:
    return listed([table.names[column] for column in columns], most)
