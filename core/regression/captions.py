"""Sentences that go with the charts, and that stand in for them in a screen reader."""

import numpy as np

from core.regression.drawing import Plane
from core.regression.fit import Fit
from core.regression.histogram import Histogram
from core.regression.measuring import errors_of
from core.regression.metrics import BIAS, MAX_ERROR, RMSE
from core.regression.models import RegressionModel
from core.regression.result import RegressionResult
from core.regression.settings import Validation
from core.regression.tables import fitted_on, fold_name
from core.regression.terms import Terms, amount, scored_rows
from core.regression.validation import CrossValidation
from core.regression.verdict import subject
from core.wording import counted, p_value, significant

_MOST_FOLDS = 20


def row_caption(terms: Terms, plane: Plane, row: int, with_error: bool) -> str:
    """Empty for a row that is not in use."""
    sample, rows = terms.sample, np.array([row])
    marks = Plane(sample, plane.predictor, residual=False).marks(rows)
    if not len(marks.rows):
        return ""
    x, y, across = float(marks.x[0]), float(marks.y[0]), sample.inputs[plane.predictor.input]
    parts = [f"{terms.table.names[across]} {terms.x_text(x)}", f"{terms.y} {terms.y_text(y, 4)}"]
    if with_error:
        error = y - plane.predictor.line.at(x)
        parts.append(f"error {amount(error if abs(error) > sample.everything.sums[0].rounding else 0.0)}")
    side = (" (test)" if marks.tested[0] else " (fit)") if sample.fitted else ""
    return f"Row {row + 1:,}{side}: {', '.join(parts)}"


def points_caption(terms: Terms, index: int) -> str:
    sample = terms.sample
    sums, across = sample.everything.sums[index], terms.table.names[sample.inputs[index]]
    return (
        f"{counted(sample.everything.count, 'point')}, with {across} from {terms.x_text(sums.x_low)} to "
        f"{terms.x_text(sums.x_high)} and {terms.y} from {terms.y_text(sums.y_low)} to {terms.y_text(sums.y_high)}."
    )


def line_caption(result: RegressionResult) -> str:
    terms = result.terms
    line = "On the diagonal a prediction is exactly right."
    if result.fit:
        line = f"The line is {terms.equation(result.fit.line)}, {fitted_on(terms)}."
    return f"{line} The baseline always predicts {terms.y_text(result.baseline.predictor.line.y)}."


def my_line_caption(fit: Fit, mine: RegressionModel, concealed: bool) -> str:
    own, best = (RMSE.compute(errors_of(fit.sums, line)).value or 0.0 for line in (mine.predictor.line, fit.line))
    if concealed:
        return f"On the fit rows your line has an RMSE of {amount(own)}."
    return f"On the fit rows your line has an RMSE of {amount(own, best)}; no line can go below {amount(best, own)}."


def errors_caption(result: RegressionResult, model: RegressionModel) -> str:
    bias, largest = (model.metrics[metric.key].value for metric in (BIAS, MAX_ERROR))
    worst = "" if largest is None else f", and the largest is {amount(largest)}"
    whose = subject(result.sample, model)
    return f"On {scored_rows(result.sample)}, the errors of {whose} average {amount(bias or 0.0)}{worst}."


def histogram_caption(histogram: Histogram) -> str:
    bars = zip(histogram.centres.tolist(), histogram.counts.tolist(), strict=True)
    counts = "; ".join(f"{count:,} near {significant(centre)}" for centre, count in bars if count)
    return f"Errors, in steps of {significant(histogram.width)}: {counts}."


def validation_caption(validation: CrossValidation) -> str:
    line, baseline = validation.line, validation.baseline
    return (
        f"Over all folds the line misses by {amount(line.mae, baseline.mae)} on average and the baseline by "
        f"{amount(baseline.mae, line.mae)} (RMSE {amount(line.rmse)} against {amount(baseline.rmse)})."
    )


def folds_caption(validation: CrossValidation) -> str:
    if validation.method is Validation.ROLLING:
        return "Each fold fits on all earlier rows and tests on the next ones, as a forecast would."
    if validation.method is Validation.K_FOLD:
        return "Each fold tests on one run of rows and fits on the rest."
    runs = f" The folds are shown in {len(validation.folds)} runs." if validation.in_runs else ""
    return f"Each row in turn is left out, and predicted from all the others.{runs}"


def fold_errors_caption(validation: CrossValidation) -> str:
    folds = validation.folds[:_MOST_FOLDS]
    each = (f"{fold_name(fold)}: line {amount(fold.line.mae)}, baseline {amount(fold.baseline.mae)}" for fold in folds)
    return f"MAE by rows tested. {'; '.join(each)}{'; and so on' if len(folds) < len(validation.folds) else ''}."


def comparison_captions(result: RegressionResult, model: RegressionModel) -> list[str]:
    """How one model does against each other one, row by row."""
    sentences, among_models = [], len(result.comparisons) - len(result.models)
    for at, each in enumerate(result.comparisons):
        if each.a == model.name:
            gap, other = each.difference, each.b if at < among_models else "the baseline"
        elif each.b == model.name and at < among_models:
            gap, other = -each.difference, each.a
        else:
            continue
        facts = [] if each.p is None else [p_value(each.p)]
        if each.low is not None and each.high is not None:
            low, high = sorted(end if each.difference >= 0 else -end for end in (each.low, each.high))
            facts.insert(0, f"95%: {amount(low)} to {amount(high)}")
        size = f"{amount(abs(gap))} {'more' if gap > 0 else 'less'} than" if gap else "as much as"
        sentences.append(f"{model.name} misses by {size} {other}" + (f" ({'; '.join(facts)})." if facts else "."))
    return sentences
