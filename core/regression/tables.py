"""A regression result as tables and method sentences, for the terminal and the reports."""

from collections.abc import Sequence

from core.metric import Value
from core.regression.fit import Fit
from core.regression.metrics import BIAS, MAE, RMSE
from core.regression.models import Prediction, RegressionModel
from core.regression.settings import Split, Validation
from core.regression.terms import Terms, scored_rows
from core.regression.uncertainty import FEWEST_ROWS, MOST_BOOTSTRAP_ROWS, RESAMPLES
from core.regression.validation import CrossValidation, Fold
from core.result import Cell, Comparison, ResultTable, Worded


def fitted_on(terms: Terms) -> str:
    """Which rows the line was fitted on."""
    sample = terms.sample
    fit, count = sample.fit.count, sample.everything.count
    if fit == count:
        return "fitted on both rows" if count == 2 else f"fitted on all {count:,} rows"
    if sample.split is Split.LAST:
        return f"fitted on the first {fit:,} of {count:,} rows"
    if sample.split is Split.RANDOM:
        return f"fitted on a random {fit:,} of {count:,} rows"
    return f"fitted on the {fit:,} of {count:,} rows not picked for testing"


def fold_name(fold: Fold) -> str:
    return f"{fold.stop:,}" if fold.stop - fold.first == 1 else f"{fold.first + 1:,} to {fold.stop:,}"


def line_table(terms: Terms, fit: Fit, models: Sequence[RegressionModel]) -> ResultTable:
    rows: list[tuple[Cell, ...]] = [
        ("Slope, per day" if terms.dated else "Slope", fit.line.slope, fit.slope_se),
        ("Intercept, on 1970-01-01" if terms.dated else "Intercept", fit.line.intercept, fit.intercept_se),
        ("R² on the fit rows", fit.r2, None),
    ]
    note = f"{terms.equation(fit.line)}, {fitted_on(terms)}."
    for mine in models[1:]:
        note += f" My line: {terms.equation(mine.predictor.line)}."
    return ResultTable("Line", ("Term", "Value", "Standard error"), rows, note)


def metrics_note(terms: Terms, baseline: RegressionModel) -> str:
    rows = scored_rows(terms.sample)
    return f"Measured on {rows}. The baseline always predicts {terms.y_text(baseline.predictor.line.y)}."


def comparisons_table(comparisons: Sequence[Comparison]) -> ResultTable:
    rows = [(each.a, each.b, Value(each.difference, each.low, each.high), each.p) for each in comparisons]
    note = "Below 0, the first model misses by less. The p-values are not adjusted."
    return ResultTable("Paired comparisons", ("Model", "Against", "Difference in MAE", "p"), rows, note)


def predictions_table(terms: Terms, predictions: Sequence[Prediction]) -> ResultTable:
    def x(value: float) -> Cell:
        return terms.x_text(value) if terms.dated else Worded(value, terms.x_text(value))

    rows = [(x(each.x), each.y, "outside" if each.extrapolated else "inside") for each in predictions]
    return ResultTable("Predictions", (terms.x, terms.y, "Fitted range"), rows, "With 95% prediction intervals.")


def validation_table(validation: CrossValidation) -> ResultTable:
    def row(name: str, part: Fold | CrossValidation) -> tuple[Cell, ...]:
        return (name, part.baseline.mae, part.line.mae, part.baseline.rmse, part.line.rmse)

    folds = () if validation.method is Validation.LEAVE_ONE_OUT else validation.folds
    return ResultTable(
        f"Cross-validation ({validation.name})",
        ("Rows tested", "Baseline MAE", "Line MAE", "Baseline RMSE", "Line RMSE"),
        [*(row(fold_name(fold), fold) for fold in folds), row("All folds", validation)],
    )


def groups_table(models: Sequence[RegressionModel]) -> ResultTable:
    shown = (MAE, RMSE, BIAS)
    rows = [
        (group.name, model.name, group.rows, *(group.metrics[metric.key] for metric in shown))
        for groups in zip(*(model.groups for model in models), strict=True)
        for model, group in zip(models, groups, strict=True)
    ]
    return ResultTable("Groups", ("Group", "Model", "Rows", *(metric.name for metric in shown)), rows)


def methods(terms: Terms, validation: CrossValidation | None, seed: int, predicts: bool) -> list[str]:
    sample = terms.sample
    sentences = ["An error is actual minus predicted."]
    if sample.fitted:
        drawn = f" (seed {seed})" if sample.split is Split.RANDOM else ""
        sentences += [
            f"The line is the least-squares line, {fitted_on(terms)}{drawn}.",
            "The baseline always predicts the mean of the fit rows.",
        ]
    else:
        sentences.append("The baseline always predicts the mean of the actual values.")
    if sample.scored.count < FEWEST_ROWS:
        sentences.append(f"Metrics have no intervals below {FEWEST_ROWS} scored rows.")
    elif sample.scored.count <= MOST_BOOTSTRAP_ROWS:
        sentences.append(
            f"MAE and RMSE have 95% bootstrap-t intervals ({RESAMPLES:,} resamples, seed {seed}), or t intervals "
            "where most errors are tied. Bias has a t interval."
        )
    else:
        sentences.append("MAE, RMSE and bias have 95% t intervals.")
    sentences.append(
        "Models are compared by a paired t test on each row's absolute error, Holm-adjusted for the verdict."
    )
    if predicts:
        sentences.append("Predictions have 95% t prediction intervals.")
    if validation:
        sentences.append(
            f"Cross-validation is {validation.name}, in row order; each fold refits the line and the mean."
        )
    return sentences
