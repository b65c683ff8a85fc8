"""A metric's formula worked with the user's own numbers."""

from typing import TYPE_CHECKING

import numpy as np

from core import wording
from core.classification.confusion import OUTCOMES, Counts, Mask, Tally
from core.classification.formulas import agreement, per_class
from core.classification.metrics import ClassMetric, Needs
from core.classification.model import Classifier
from core.metric import Value, Working

if TYPE_CHECKING:
    from core.classification.result import ClassificationResult

_MOST_TERMS = 4


def cells_of(metric: ClassMetric, classes: int, positive: int | None) -> Mask:
    if positive is None or metric.needs is Needs.NOTHING:
        return (
            np.eye(classes, dtype=bool)
            if metric.reads == ("TP", "TN")
            else np.full((classes, classes), bool(metric.reads))
        )
    negative = np.arange(classes) != positive
    read = np.array([outcome in metric.reads for outcome in OUTCOMES]).reshape(2, 2)
    return np.asarray(read.take(negative, 0).take(negative, 1))


def worked(result: "ClassificationResult", model: Classifier, metric: ClassMetric) -> Working:
    value = model.metrics.get(metric.key)
    name = "the baseline" if model is result.baseline else model.name
    also = f" Also called {' or '.join(metric.other_names)}." if metric.other_names else ""
    if value is None:
        lacking = "It is still being worked out."
        if result.firm:
            needs = "a threshold tuned to the costs" if metric.needs is Needs.TUNED_COSTS else "a score for one class"
            lacking = f"It needs {needs}, which {name} does not have."
        return Working((metric.name, metric.formula), metric.meaning + also, lacking)
    steps = _steps(result, model, metric, value) if value.value is not None or metric.reads else [metric.formula]
    answer = wording.significant(value.value or 0, 6) if "cost" in metric.key else wording.shown(value)
    sentence = _story(result, model, metric, name) + also
    return Working((metric.name, *steps, answer), sentence, value.undefined or _caution(result, model, metric, value))


def _amount(value: float) -> str:
    return wording.significant(value, 6)


def _filled(formula: str, counts: Counts) -> str:
    for outcome, count in zip(OUTCOMES, counts, strict=True):
        formula = formula.replace(outcome, _amount(count))
    return formula


def _steps(result: "ClassificationResult", model: Classifier, metric: ClassMetric, value: Value) -> list[str]:
    tally, counts = model.confusion.tally, model.counts
    if metric.needs is Needs.SCORES:
        return _score_steps(result, counts, metric, value.value or 0.0)
    if "cost" in metric.key:
        counts = model.best.held_out if metric.needs is Needs.TUNED_COSTS and model.best else counts
        alarm, miss = map(_amount, result.study.settings.costs or ())
        assert counts is not None
        return [metric.formula, _filled(f"FP × {alarm} + FN × {miss}", counts)]
    if metric.key == "kappa":
        accuracy, chance = (wording.number(each, 3) for each in (tally.tp.sum() / tally.total, _chance_accuracy(tally)))
        return [metric.formula, f"({accuracy} − {chance}) ÷ (1 − {chance})"]
    of_all_classes = metric.needs in (Needs.NOTHING, Needs.MANY_CLASSES) and len(result.classes) > 2
    if counts is None or of_all_classes or (metric.key == "balanced_accuracy" and not tally.support.all()):
        return _class_steps(tally, metric)
    return [metric.formula, _filled(metric.formula, counts)]


def _chance_accuracy(tally: Tally) -> float:
    return float((tally.support * tally.predicted).sum() / tally.total**2)


def _class_steps(tally: Tally, metric: ClassMetric) -> list[str]:
    total = _amount(float(tally.total))
    if metric.key == "accuracy":
        return ["right ÷ all rows", f"{_amount(tally.tp.sum())} ÷ {total}"]
    if metric.key == "mcc":
        spreads = (_amount(float((each * (tally.total - each)).sum())) for each in (tally.support, tally.predicted))
        formula = "(right × rows − Σ actual × predicted) ÷ √((rows² − Σ actual²) × (rows² − Σ predicted²))"
        return [formula, f"{_amount(float(agreement(tally)))} ÷ √({' × '.join(spreads)})"]
    kind, key = ("balanced", "recall") if metric.key == "balanced_accuracy" else metric.key.split("_")
    counted = np.flatnonzero(tally.support + (tally.predicted if kind == "macro" else 0))
    terms = [wording.number(each) for each in per_class(tally, key)[counted[:_MOST_TERMS]]]
    if kind == "weighted":
        terms = [f"{_amount(tally.support[each])} × {term}" for each, term in zip(counted, terms, strict=False)]
    terms += ["…"] * (len(counted) > _MOST_TERMS)
    formula = "mean of each class's recall" if kind == "balanced" else metric.formula
    return [formula, f"({' + '.join(terms)}) ÷ {total if kind == 'weighted' else f'{len(counted):,}'}"]


def _score_steps(result: "ClassificationResult", counts: Counts | None, metric: ClassMetric, value: float) -> list[str]:
    if metric.key in ("log_loss", "brier"):
        return [metric.formula, f"{wording.significant(value * result.rows.used, 4)} ÷ {result.rows.used:,}"]
    if counts is None:
        return [
            f"mean of each class's {metric.name if metric.name.isupper() else metric.name.lower()} against the rest"
        ]
    if metric.key == "auc":
        pairs = round(2 * value * counts.positives * counts.negatives) / 2
        return [metric.formula, f"{_amount(pairs)} ÷ ({_amount(counts.positives)} × {_amount(counts.negatives)})"]
    return [metric.formula, f"{wording.significant(value * counts.positives, 4)} ÷ {_amount(counts.positives)}"]


def _rows(count: float) -> str:
    return f"{_amount(count)} {'row' if count == 1 else 'rows'}"


def _story(result: "ClassificationResult", model: Classifier, metric: ClassMetric, name: str) -> str:
    counts, tally = model.counts, model.confusion.tally
    if metric.key == "accuracy":
        return f"Of {_rows(float(tally.total))}, {name} got {_amount(tally.tp.sum())} right."
    if not metric.story or counts is None or model.metrics[metric.key].undefined:
        return metric.meaning
    return metric.story.format(
        model=name,
        label=result.problem.label,
        are="is" if counts.positives == 1 else "are",
        tp=_amount(counts.tp),
        tn=_amount(counts.tn),
        positives=_rows(counts.positives),
        negatives=_rows(counts.negatives),
        flagged=_rows(counts.flagged),
        unflagged=_rows(counts.total - counts.flagged),
    )


def _caution(result: "ClassificationResult", model: Classifier, metric: ClassMetric, value: Value) -> str:
    if value.low is None or value.high is None:
        return ""
    rows, noun = float(result.rows.used), "row"
    if (counts := model.counts) is not None:
        rests_on = {"precision": (counts.flagged, "flagged row"), "specificity": (counts.negatives, "negative")}
        rests_on["npv"] = (counts.total - counts.flagged, "unflagged row")
        rests_on |= dict.fromkeys(("recall", "f1", "auc", "average_precision"), (counts.positives, "positive"))
        rows, noun = rests_on.get(metric.key, (rows, noun))
    name = (
        metric.name
        if metric.name.split()[0].isupper() or metric.key == "brier"
        else metric.name[0].lower() + metric.name[1:]
    )
    decimals = next((each for each in range(2, 8) if round(value.low, each) != round(value.high, each)), 2)
    span = wording.interval(value, decimals)
    if value.high - value.low > 0.2 and metric.range[1] is not None:
        return f"With only {wording.counted(int(rows), noun)}, the true {name} could lie anywhere from {span}."
    return f"With {wording.counted(int(rows), noun)}, the true {name} very likely lies from {span} (a 95% interval)."
