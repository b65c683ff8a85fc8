"""Judging a study of either kind. Each kind is imported when first needed, which keeps the launch short."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from core.result import Result
from core.study import Kind, Settings, Study
from core.table import Table


def assess(study: Study[Any]) -> Iterator[Result]:
    """Results that get firmer: a quick one first, and last the one that has had every test."""
    if study.kind is Kind.CLASSIFICATION:
        from core import classification

        return classification.assess(study)
    from core import regression

    return regression.assess(study)


def evaluate(study: Study[Any]) -> Result:
    return deque(assess(study), maxlen=1).pop()


def settings_type(kind: Kind) -> type[Settings]:
    if kind is Kind.CLASSIFICATION:
        from core.classification import ClassificationSettings

        return ClassificationSettings
    from core.regression import RegressionSettings

    return RegressionSettings


def blank_study(kind: Kind) -> Study[Any]:
    """Two empty columns, ready to be typed into."""
    names = ("actual", "predicted") if kind is Kind.CLASSIFICATION else ("x", "y")
    table = Table.of(names, [[], []])
    return Study(table, dict(zip(table.names, kind.roles, strict=False)), settings_type(kind)())
