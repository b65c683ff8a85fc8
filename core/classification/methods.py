"""A sentence on each method that a result used, for the reports."""

from collections.abc import Iterator

from core import wording
from core.classification.model import Chosen
from core.classification.result import ClassificationResult
from core.classification.tuning import FOLDS, NEARLY


def methods(result: ClassificationResult) -> list[str]:
    return [*_measuring(result), *_deciding(result)]


def _measuring(result: ClassificationResult) -> Iterator[str]:
    yield (
        "Intervals are 95%: Wilson's for shares and for F1, and a bootstrap of the matrix's cells "
        f"(seed {result.study.seed}) for the other metrics of the matrix."
    )
    yield "A precision, recall or F1 of 0 ÷ 0 is shown as 0 and marked."
    if len(result.classes) > 2:
        yield "A macro average counts every class alike; a weighted one counts each by its rows."
    if any(model.threshold for model in result.models):
        yield "A row is flagged when its score is at least the threshold."
        yield "AUC counts ties half, with DeLong's variance and a logit interval. Average precision is step-wise."
    elif any(metric.key == "auc" for metric in result.metrics):
        yield "The highest score names the predicted class. AUC is the macro average of each class against the rest."
    if result.groups:
        yield "A group is weak when it falls 10 points or more below the others, and Fisher's test rules out chance."


def _deciding(result: ClassificationResult) -> Iterator[str]:
    if any(model.threshold and model.threshold.chosen is Chosen.TUNED for model in result.models):
        yield (
            f"A tuned threshold is also scored on held-out rows, in {FOLDS} stratified folds. "
            f"Thresholds within {wording.percent(NEARLY)} of the best count as nearly as good."
        )
    yield f"The baseline is {result.baseline_rule}."
    if result.comparisons:
        yield (
            "Models are compared on the same rows: mid-p McNemar for accuracy and recall, a sign-flip test for "
            "balanced accuracy and cost, a bootstrap of the joint cells for precision, and DeLong's test for AUC."
        )
    yield "A winner must beat every other model and the baseline at 5%, with Holm's adjustment."
