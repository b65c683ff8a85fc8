"""Guessing the roles of a classification table: from header words, then values, then position."""

from collections.abc import Mapping, Sequence

import polars as pl

from core.interpretation.absent_classes import absent_classes
from core.interpretation.cell_kinds import CellKind
from core.interpretation.headers import class_of_score
from core.interpretation.profile import Profile, guess_group
from core.study import Role

# More different numbers than this beside two classes are a scale, such as 1 to 5 or 0 to 100, and not classes.
_SHORTEST_SCALE = 4
_CANDIDATES = 30


def guess_for_labels(columns: Sequence[Profile], given: Mapping[Profile, Role]) -> dict[Profile, Role]:
    roles = dict(given)
    free = [column for column in columns if column not in given and not column.header.says_identifier]
    named_models = [column for column, role in given.items() if role.is_model]
    actual = next((column for column, role in given.items() if role is Role.ACTUAL), None)
    actual = actual or _guess_actual(free, named_models)
    if actual is None:
        return roles | ({} if named_models else _models_by_header_alone(free))
    roles[actual] = Role.ACTUAL
    free = [column for column in free if column is not actual]
    if named_models:
        roles |= {column: Role.SCORE for column in named_models if _is_fraction_score(column, actual)}
    else:
        roles |= _named_models(free, actual) or _unnamed_models(free, actual)
        roles |= dict.fromkeys(absent_classes(free, actual.labels), Role.SCORE)
    roles |= guess_group(columns, roles)
    return roles | _guess_count(columns, roles)


def _says_model(column: Profile) -> bool:
    return column.header.says_prediction or column.header.says_score


def _models_by_header_alone(columns: Sequence[Profile]) -> dict[Profile, Role]:
    return {
        column: Role.SCORE if column.header.says_score or column.has_fractions else Role.PREDICTION
        for column in columns
        if column.header.insists_on_prediction or column.header.says_score
    }


def _guess_actual(free: Sequence[Profile], named_models: Sequence[Profile]) -> Profile | None:
    models = named_models or [column for column in free if _says_model(column) and not column.header.actual_rank]
    for rank in (2, 1):
        said = [column for column in free if column.header.actual_rank == rank]
        said = [column for column in said if column.could_be_labels or _is_taken_at_its_word(column)]
        if said:
            # Beside a column called label, one called correct says whether the prediction was.
            said.sort(key=lambda column: bool(models) and column.header.words == {"correct"})
            return max(said, key=lambda column: any(model.holds_labels_of(column) for model in models))
    others = [column for column in free if column not in models and not column.header.says_count][:_CANDIDATES]
    candidates = [column for column in others if column.could_be_labels and not _numbers_the_rows(column, free)]
    if models and (fitting := _judged_by(candidates, models)):
        # As churn is to churn_pred. Without such a link, any of several columns could be a feature.
        linked = [column for column in fitting if any(column.header.words < model.header.words for model in models)]
        return (linked or fitting)[0] if len(linked or fitting) == 1 else None
    partnered = [
        column
        for column in candidates
        if any(other is not column and other.holds_labels_of(column) for other in others)
    ]
    return next(iter(partnered or _judged_by(candidates, [column for column in others if column.has_fractions])), None)


def _is_taken_at_its_word(column: Profile) -> bool:
    """Still empty, or plainly the actual classes but too many of them, which is then the message."""
    is_countable = column.kind is not CellKind.DATE and not column.has_fractions
    return column.kind is CellKind.EMPTY or (column.header.actual_rank == 2 and is_countable)


def _numbers_the_rows(column: Profile, columns: Sequence[Profile]) -> bool:
    return len(columns) > 2 and column.is_row_number


def _judged_by(candidates: Sequence[Profile], models: Sequence[Profile]) -> list[Profile]:
    """The candidates that these columns could be predictions of or, failing that, scores for."""
    predicted = [
        column
        for column in candidates
        if any(model is not column and model.holds_labels_of(column) for model in models)
    ]
    scored = [
        column
        for column in candidates
        if len(column.labels.names) == 2 and any(model is not column and model.is_numeric for model in models)
    ]
    return predicted or [column for column in scored if not column.header.says_group] or scored


def _is_fraction_score(column: Profile, actual: Profile) -> bool:
    return len(actual.labels.names) <= 2 and column.has_fractions and not actual.has_fractions


def _named_models(free: Sequence[Profile], actual: Profile) -> dict[Profile, Role]:
    models = {column: role for column in free if (role := _role_by_header(column, actual))}
    predicted = Role.PREDICTION in models.values()
    sure = {column: role for column, role in models.items() if not _is_doubtful(column, role, actual, predicted)}
    return sure or models


def _role_by_header(column: Profile, actual: Profile) -> Role | None:
    header = column.header
    if _is_class_probability(column, actual):
        return Role.SCORE
    if not _says_model(column) or column.kind is CellKind.DATE:
        return None
    if column.is_numeric and not (header.says_prediction and not header.says_score):
        return Role.SCORE
    is_scale = column.is_numeric and len(actual.labels.names) <= 2 and len(set(column.numbers)) > _SHORTEST_SCALE
    if is_scale or _is_fraction_score(column, actual):
        return Role.SCORE
    return Role.PREDICTION if header.insists_on_prediction or column.holds_labels_of(actual) else None


def _is_class_probability(column: Profile, actual: Profile) -> bool:
    named = class_of_score(column.header.text, actual.labels) is not None
    return named and column.is_within_0_and_1 and (column.has_fractions or not column.holds_labels_of(actual))


def _is_doubtful(column: Profile, role: Role, actual: Profile, predicted: bool) -> bool:
    """A column that is more likely something else when another model stands beside it."""
    if _is_class_probability(column, actual):
        return False
    if column.header.is_detail_beside(actual.header):
        return True
    if role is Role.PREDICTION:
        return column.is_varied and actual.keys.isdisjoint(column.keys)  # Such as a reason in words.
    # A confidence is in the predicted class, whichever that is, and so never below a half.
    is_confidence = column.header.says_confidence or (column.is_within_0_and_1 and (column.numbers >= 0.5).all())
    if len(actual.labels.names) > 2 or (predicted and is_confidence):
        return True
    return predicted and column.header.may_be_another_score and not column.is_within_0_and_1


def _unnamed_models(free: Sequence[Profile], actual: Profile) -> dict[Profile, Role]:
    free = [column for column in free if not column.header.says_count and not column.header.says_group]
    scores = [column for column in free if _is_fraction_score(column, actual)]
    predictions = [column for column in free if column not in scores and column.holds_labels_of(actual)]
    if predictions or any(column.is_within_0_and_1 for column in scores):
        scores = [column for column in scores if column.is_within_0_and_1]
    if not scores and not predictions and len(free) == 1 and actual.header.actual_rank:
        is_scale = free[0].is_numeric and len(actual.labels.names) == 2 and not free[0].is_row_number
        return {free[0]: Role.SCORE} if is_scale and len(free[0].keys) > 2 else {}
    return dict.fromkeys(predictions, Role.PREDICTION) | dict.fromkeys(scores, Role.SCORE)


def _guess_count(columns: Sequence[Profile], roles: Mapping[Profile, Role]) -> dict[Profile, Role]:
    """Only in a table of sums. Beside an id or a measurement, a column called count is a feature."""
    unused = [column for column in columns if column not in roles]
    count = next((column for column in unused if _could_count(column, roles)), None)
    if count is None or Role.COUNT in roles.values() or count.is_counter:
        return {}
    others = (column for column in unused if column is not count and not column.is_row_number)
    return {} if any(column.is_varied or column.header.says_identifier for column in others) else {count: Role.COUNT}


def _could_count(column: Profile, roles: Mapping[Profile, Role]) -> bool:
    if column.header.may_be_a_count and Role.SCORE not in roles.values() and not column.has_fractions:
        # In a table of sums, no two rows have the same labels.
        return (
            column.is_numeric and pl.DataFrame([each.texts.alias(str(each.column)) for each in roles]).is_unique().all()
        )
    return column.header.says_count and column.is_numeric
