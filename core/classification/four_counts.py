"""A study from just the four counts, as a textbook exercise gives them."""

from core.classification.settings import ClassificationSettings
from core.errors import InputError
from core.study import Role, Study
from core.table import Table


def study_from_counts(*, tp: int, fp: int, fn: int, tn: int) -> Study[ClassificationSettings]:
    counts = (tp, fn, fp, tn)
    if min(counts) < 0:
        raise InputError("A count cannot be negative.")
    if not any(counts):
        raise InputError("At least one of the four counts must be above 0.")
    yes, no = "positive", "negative"
    table = Table.of(
        ["actual", "predicted", "count"], [[yes, yes, no, no], [yes, no, yes, no], [str(count) for count in counts]]
    )
    roles = dict(zip(table.names, (Role.ACTUAL, Role.PREDICTION, Role.COUNT), strict=True))
    return Study(table, roles, ClassificationSettings())
