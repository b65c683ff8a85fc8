"""A result as tables, for the window, the terminal and the reports."""

import math
from typing import TYPE_CHECKING

from core import wording
from core.classification.formulas import Evidence
from core.classification.metrics import METRIC, Measures
from core.classification.model import Classifier, OnDemand
from core.classification.settings import Goal
from core.metric import Value
from core.result import Cell, ResultTable, Worded

if TYPE_CHECKING:
    from core.classification.result import ClassificationResult

_MOST_CLASSES_IN_A_MATRIX = 100  # A wider one is too much even for a workbook; the JSON has it whole.
_REPORTED = ("precision", "recall", "f1")


def all_tables(result: "ClassificationResult") -> list[ResultTable]:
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
