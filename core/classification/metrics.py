"""Every classification metric, declared once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from core.classification import formulas
from core.classification.formulas import Evidence
from core.metric import Better, Metric, Value


class Needs(Enum):
    """When a metric applies."""

    NOTHING = auto()
    POSITIVE = auto()
    MANY_CLASSES = auto()
    ONE_OF_MANY = auto()
    SCORES = auto()
    COSTS = auto()
    TUNED_COSTS = auto()

    def met(self, key: str, evidence: Evidence) -> bool:
        many, positive = len(evidence.tally.tp) > 2, evidence.positive is not None
        costs = positive and evidence.costs is not None
        return {
            Needs.NOTHING: True,
            Needs.POSITIVE: positive,
            Needs.MANY_CLASSES: many,
            Needs.ONE_OF_MANY: many and positive,
            Needs.SCORES: key in evidence.of_scores,
            Needs.COSTS: costs,
            Needs.TUNED_COSTS: costs and evidence.held_out is not None,
        }[self]


@dataclass(frozen=True, kw_only=True)
class ClassMetric(Metric[Evidence]):
    needs: Needs
    reads: tuple[str, ...] = ("TP", "FN", "FP", "TN")  # The cells to outline.
    story: str = ""  # For the working: a sentence with {model}, {label} and the fields of Counts.


class Measures(Mapping[str, Value]):
    """The metrics that apply, each computed when it is first asked for."""

    def __init__(self, evidence: Evidence, keys: tuple[str, ...] | None = None) -> None:
        self._evidence = evidence
        self._keys = keys or tuple(metric.key for metric in METRICS if metric.needs.met(metric.key, evidence))
        self._values: dict[str, Value] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, key: str) -> Value:
        if key not in self._keys:
            raise KeyError(key)
        if key not in self._values:
            self._values[key] = METRIC[key].compute(self._evidence)
        return self._values[key]


def _metric(key: str, name: str, needs: Needs, compute: Callable[[Evidence], Value], **more: Any) -> ClassMetric:
    defaults: dict[str, Any] = {"range": (0, 1), "better": Better.HIGHER}
    return ClassMetric(key=key, name=name, needs=needs, compute=compute, **(defaults | more))


def _of_scores(key: str, name: str, **more: Any) -> ClassMetric:
    return _metric(key, name, Needs.SCORES, lambda e: e.of_scores[key], reads=(), **more)


def _averages(key: str, name: str) -> tuple[ClassMetric, ClassMetric]:
    macro = _metric(
        f"macro_{key}",
        f"Macro {name}",
        Needs.MANY_CLASSES,
        formulas.averaged(key, lambda t: t.support + t.predicted > 0),
        formula=f"mean of each class's {name}",
        meaning=f"Each class's {name}, averaged so that a rare class counts as much as a common one.",
        headline=True,
    )
    weighted = _metric(
        f"weighted_{key}",
        f"Weighted {name}",
        Needs.MANY_CLASSES,
        formulas.averaged(key, lambda t: t.support),
        formula=f"sum of (each class's rows × its {name}) ÷ all rows",
        meaning=f"Each class's {name}, averaged by its number of rows, so that common classes count for most.",
    )
    return macro, weighted


_MACRO, _WEIGHTED = zip(
    _averages("precision", "precision"), _averages("recall", "recall"), _averages("f1", "F1"), strict=True
)

METRICS: tuple[ClassMetric, ...] = (
    _metric(
        "accuracy",
        "Accuracy",
        Needs.NOTHING,
        formulas.accuracy,
        formula="(TP + TN) ÷ (TP + TN + FP + FN)",
        meaning="The share of all rows that the model gets right.",
        reads=("TP", "TN"),
        headline=True,
    ),
    _metric(
        "precision",
        "Precision",
        Needs.POSITIVE,
        formulas.precision,
        other_names=("positive predictive value",),
        formula="TP ÷ (TP + FP)",
        meaning="Of the rows that the model flags, the share that really are positive.",
        story="Of the {flagged} that {model} called {label}, it was right about {tp}.",
        reads=("TP", "FP"),
        headline=True,
    ),
    _metric(
        "recall",
        "Recall",
        Needs.POSITIVE,
        formulas.recall,
        other_names=("sensitivity", "true positive rate"),
        formula="TP ÷ (TP + FN)",
        meaning="Of the rows that really are positive, the share that the model finds.",
        story="Of the {positives} that really {are} {label}, {model} found {tp}.",
        reads=("TP", "FN"),
        headline=True,
    ),
    _metric(
        "f1",
        "F1",
        Needs.POSITIVE,
        formulas.f1,
        other_names=("F-score", "Dice coefficient"),
        formula="2 × TP ÷ (2 × TP + FP + FN)",
        meaning="The harmonic mean of precision and recall: it is high only when both are.",
        reads=("TP", "FN", "FP"),
        headline=True,
    ),
    *_MACRO,
    _metric(
        "cost",
        "Cost",
        Needs.COSTS,
        formulas.cost,
        formula="FP × cost of a false alarm + FN × cost of a miss",
        meaning="What the model's mistakes cost in all, on these rows.",
        range=(0, None),
        better=Better.LOWER,
        reads=("FP", "FN"),
        headline=True,
    ),
    _metric(
        "held_out_cost",
        "Held-out cost",
        Needs.TUNED_COSTS,
        formulas.held_out_cost,
        formula="held-out FP × cost of a false alarm + held-out FN × cost of a miss",
        meaning="The cost when each fifth of the rows is judged at a threshold tuned on the other four fifths.",
        range=(0, None),
        better=Better.LOWER,
        reads=(),
    ),
    _of_scores(
        "auc",
        "AUC",
        other_names=("area under the ROC curve", "c-statistic"),
        formula="pairs in the right order ÷ (positives × negatives)",
        meaning="The chance that a positive outscores a negative, with a tie counting half. Guessing gives 0.5.",
        headline=True,
    ),
    _metric(
        "specificity",
        "Specificity",
        Needs.POSITIVE,
        formulas.specificity,
        other_names=("true negative rate",),
        formula="TN ÷ (TN + FP)",
        meaning="Of the rows that really are negative, the share that the model leaves alone.",
        story="Of the {negatives} other than {label}, {model} left {tn} alone.",
        reads=("TN", "FP"),
    ),
    _metric(
        "npv",
        "NPV",
        Needs.POSITIVE,
        formulas.npv,
        other_names=("negative predictive value",),
        formula="TN ÷ (TN + FN)",
        meaning="Of the rows that the model does not flag, the share that really are negative.",
        story="Of the {unflagged} that {model} did not call {label}, it was right about {tn}.",
        reads=("TN", "FN"),
    ),
    _metric(
        "balanced_accuracy",
        "Balanced accuracy",
        Needs.NOTHING,
        formulas.averaged("recall", lambda t: t.support > 0),
        formula="(TP ÷ (TP + FN) + TN ÷ (TN + FP)) ÷ 2",
        meaning="The mean of each class's recall, so that always giving the common answer earns no more than guessing.",
    ),
    _metric(
        "balanced_accuracy_against_rest",
        "Balanced accuracy against the rest",
        Needs.ONE_OF_MANY,
        formulas.against_rest,
        formula="(TP ÷ (TP + FN) + TN ÷ (TN + FP)) ÷ 2",
        meaning="Balanced accuracy when one class is positive and all the others together are negative.",
    ),
    _metric(
        "mcc",
        "MCC",
        Needs.NOTHING,
        formulas.mcc,
        other_names=("Matthews correlation coefficient", "phi coefficient"),
        formula="(TP × TN − FP × FN) ÷ √((TP + FP) × (TP + FN) × (TN + FP) × (TN + FN))",
        meaning="The correlation of predicted with actual classes: 1 is perfect, 0 is guessing, −1 is always wrong.",
        range=(-1, 1),
    ),
    _metric(
        "kappa",
        "Kappa",
        Needs.NOTHING,
        formulas.kappa,
        other_names=("Cohen's kappa",),
        formula="(accuracy − chance accuracy) ÷ (1 − chance accuracy)",
        meaning="How far accuracy has come from what guessing in the same proportions gives (0) towards perfect (1).",
        range=(-1, 1),
    ),
    *_WEIGHTED,
    _of_scores(
        "average_precision",
        "Average precision",
        other_names=("area under the precision-recall curve",),
        formula="sum of the precision at each positive's score ÷ positives",
        meaning="Precision averaged over every level of recall. Guessing gives the share of rows that are positive.",
    ),
    _of_scores(
        "log_loss",
        "Log loss",
        other_names=("cross-entropy",),
        formula="sum of −ln(probability given to the actual class) ÷ rows",
        meaning="How surprised the model is by what happened. A confident mistake costs most.",
        range=(0, None),
        better=Better.LOWER,
    ),
    _of_scores(
        "brier",
        "Brier score",
        formula="sum of (probability − outcome)² ÷ rows",
        meaning="The mean squared gap between the probability and the outcome, which is 1 or 0.",
        better=Better.LOWER,
    ),
)
METRIC = {metric.key: metric for metric in METRICS}
