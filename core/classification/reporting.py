"""A result as tables, sentences on its methods, and JSON."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from core import wording
from core.classification.formulas import Evidence
from core.classification.metrics import METRIC, Measures
from core.classification.model import Chosen, Classifier, OnDemand
from core.classification.settings import Goal
from core.classification.tuning import FOLDS, NEARLY
from core.metric import Value
from core.result import Cell, ResultTable, Worded, metrics_json

if TYPE_CHECKING:
    from core.classification.result import ClassificationResult

_MOST_CLASSES_IN_A_MATRIX = 100  # A wider one is too much even for a workbook; the JSON has it whole.
_REPORTED = ("precision", "recall", "f1")


def tables(result: "ClassificationResult") -> list[ResultTable]:
    found = [result.metrics_table()]
    for model in result.models:
        if len(result.classes) <= _MOST_CLASSES_IN_A_MATRIX:
            found.append(_matrix_table(result, model))
        found.append(class_table(model))
        if len(result.classes) > 2:
            found.append(confused_table(result, model))
    found += [_threshold_table(result), comparison_table(result)]
    if len(result.cheapest) > 1 and result.goal is Goal.COST:
        found.append(_cheapest_table(result))
    found += [group_table(result, model) for model in result.models]
    return [table for table in found if table.rows]


def _matrix_table(result: "ClassificationResult", model: Classifier) -> ResultTable:
    order, classes, confusion = list(result.display_order), result.classes, model.confusion
    rows: list[tuple[Cell, ...]] = [
        (f"Actual {classes[each]}", *confusion.matrix[each, order].tolist(), int(confusion.actual_totals[each]))
        for each in order
    ]
    rows.append(("Total", *map(int, confusion.predicted_totals[order]), result.rows.used))
    note = ""
    if (counts := model.counts) is not None:
        note = f"With {result.problem.label} as positive: "
        note += f"TP {counts.tp:,}, FP {counts.fp:,}, FN {counts.fn:,}, TN {counts.tn:,}."
    header = ("", *(f"Predicted {classes[each]}" for each in order), "Total")
    return ResultTable(f"Confusion matrix of {model.name}", header, rows, note)


def _averages(model: Classifier, kind: str) -> list[Value]:
    """Of two classes they are no headline, so the model does not carry them."""
    keys = tuple(f"{kind}_{key}" for key in _REPORTED)
    metrics = model.metrics if keys[0] in model.metrics else Measures(Evidence(model.confusion.tally), keys)
    return [metrics[key] for key in keys]


def class_table(model: Classifier) -> ResultTable:
    size = len(model.per_class)

    def row(index: int) -> tuple[Cell, ...]:
        if index < size:
            part = model.per_class[index]
            return (part.name, *(part.metrics[key] for key in _REPORTED), part.rows)
        kind = ("macro", "weighted")[index - size]
        return (f"{kind.capitalize()} average", *_averages(model, kind), round(float(model.confusion.tally.total)))

    header = ("Class", *(METRIC[key].name for key in _REPORTED), "Rows")
    return ResultTable(f"Classes of {model.name}", header, OnDemand(size + 2, row))


def confused_table(result: "ClassificationResult", model: Classifier) -> ResultTable:
    names = result.classes
    rows = [
        (names[each.actual], names[each.predicted], each.rows, Worded(each.share, wording.percent(each.share)))
        for each in model.confusion.most_confused()
    ]
    return ResultTable(f"Most confused by {model.name}", ("Actual", "Predicted", "Rows", "Of the actual class"), rows)


def group_table(result: "ClassificationResult", model: Classifier) -> ResultTable:
    metrics = result.group_metrics

    def row(index: int) -> tuple[Cell, ...]:
        part = model.groups[index]
        return (part.name, part.rows, *(part.metrics.get(metric.key) for metric in metrics))

    header = ("Group", "Rows", *(metric.name for metric in metrics))
    return ResultTable(f"Groups of {model.name}", header, OnDemand(len(model.groups), row))


def comparison_table(result: "ClassificationResult") -> ResultTable:
    rows = [
        (
            each.a,
            each.b,
            METRIC[each.metric].name,
            Value(each.difference, each.low, each.high),
            None if each.p is None else Worded(each.p, wording.p_value(each.p)),
        )
        for each in result.comparisons
    ]
    note = "Each test is paired, on the same rows, and its p is not adjusted for the others."
    return ResultTable("Comparisons", ("First", "Second", "Metric", "First less second", "p"), rows, note)


def _threshold_table(result: "ClassificationResult") -> ResultTable:
    scores = [(model.name, model.threshold, model.best) for model in result.models if model.threshold]
    rows = [(name, Worded(threshold.value, threshold.text), threshold.chosen.value) for name, threshold, _ in scores]
    note = " ".join(f"{name}: {best.sentence}" for name, _, best in scores if best)
    return ResultTable("Thresholds", ("Score", "Flags from", "Which is"), rows, note)


def _cheapest_table(result: "ClassificationResult") -> ResultTable:
    rows = [(span.name, span.low, span.high if span.high < math.inf else None) for span in result.cheapest]
    note = "The ratio is the cost of a miss over the cost of a false alarm."
    return ResultTable("Cheapest at each cost ratio", ("Cheapest", "From", "To"), rows, note)


def classification_report(model: Classifier, decimals: int) -> str:
    tally = model.confusion.tally
    named = (tally.support + tally.predicted > 0).tolist()
    parts = [part for part, is_named in zip(model.per_class, named, strict=True) if is_named]
    width, total = max(len("weighted avg"), *(len(part.name) for part in parts)), round(float(tally.total))

    def line(name: str, values: list[Value | None], rows: int) -> str:
        cells = ("" if each is None else f"{each.value:.{decimals}f}" for each in values)
        return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in (*cells, rows))

    lines = [
        " " * (width + 1) + "".join(f" {title:>9}" for title in ("precision", "recall", "f1-score", "support")),
        "",
    ]
    lines += [line(part.name, [part.metrics[key] for key in _REPORTED], part.rows) for part in parts]
    lines += ["", line("accuracy", [None, None, model.metrics["accuracy"]], total)]
    lines += [line(f"{kind} avg", [*_averages(model, kind)], total) for kind in ("macro", "weighted")]
    return "\n".join(lines) + "\n"


def methods(result: "ClassificationResult") -> list[str]:
    return [*_measuring(result), *_deciding(result)]


def _measuring(result: "ClassificationResult") -> Iterator[str]:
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


def _deciding(result: "ClassificationResult") -> Iterator[str]:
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


def own_json(result: "ClassificationResult") -> dict[str, Any]:
    return {
        "classes": list(result.classes),
        "positive": None if result.positive is None else result.classes[result.positive],
        "baseline": _model_json(result.baseline) | {"rule": result.baseline_rule},
        "models": [_model_json(model) for model in result.models],
        "cheapest": [
            {"name": span.name, "low": span.low, "high": span.high if span.high < math.inf else None}
            for span in result.cheapest
        ],
    }


def _model_json(model: Classifier) -> dict[str, Any]:
    found: dict[str, Any] = {
        "name": model.name,
        "metrics": metrics_json(model.metrics),
        "matrix": model.confusion.matrix.tolist(),
        "per_class": [
            {"name": part.name, "support": part.rows, "metrics": metrics_json(part.metrics)} for part in model.per_class
        ],
    }
    if model.counts is not None:
        found["counts"] = model.counts._asdict()
    if model.threshold is not None:
        found["threshold"] = model.threshold.value
    if (best := model.best) is not None:
        held_out = best.held_out._asdict() if best.held_out else None
        found["best_threshold"] = asdict(best) | {"counts": best.counts._asdict(), "held_out": held_out}
    if model.groups:
        found["groups"] = [
            {"name": part.name, "rows": part.rows, "metrics": metrics_json(part.metrics)} for part in model.groups
        ]
    return found
