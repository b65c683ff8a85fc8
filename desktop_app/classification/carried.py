"""A quick result lacks what needs all the rows again. The last one stands in, so that charts do not blink."""

from dataclasses import replace

from core.classification.model import Classifier
from core.classification.result import ClassificationResult


def carried_over(result: ClassificationResult, last: ClassificationResult | None) -> ClassificationResult:
    """For the screen only, where the verdict says that it is updating."""
    if result.firm or last is None or _subject(result) != _subject(last):
        return result
    models = [_model(new, old) for new, old in zip(result.models, last.models, strict=True)]
    return replace(
        result, models=models, comparisons=last.comparisons, groups=last.groups, weak_groups=last.weak_groups
    )


def _subject(result: ClassificationResult) -> tuple[object, ...]:
    return result.study.table.lineage, result.study.roles, result.classes, result.positive, len(result.models)


def _model(new: Classifier, old: Classifier) -> Classifier:
    return replace(new, curves=new.curves or old.curves, best=new.best or old.best, groups=old.groups)
