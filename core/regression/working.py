"""Formulas worked with the study's own numbers."""

from collections.abc import Callable, Iterable

from core.metric import Working
from core.regression.fit import Fit
from core.regression.line import Floats
from core.regression.metrics import BIAS, MAE, MAPE, MAX_ERROR, METRICS, R2, RMSE
from core.regression.models import RegressionModel
from core.regression.points import Points, Subset
from core.regression.result import RegressionResult
from core.regression.terms import amount, operand, scored_rows
from core.regression.verdict import subject
from core.wording import significant

_MOST_TERMS = 6  # Longer sums are shown only as their total.
_DIGITS = 5


def slope_working(result: RegressionResult, fit: Fit) -> Working:
    terms, sums = result.terms, fit.sums
    variance = sums.sxx / (sums.n - 1)
    slope = terms.slope_text(sums.slope, 4)
    step = "day" if terms.dated else f"1 more in {terms.x}"
    change = f"{'lowers' if sums.slope < 0 else 'raises'} {terms.y} by {terms.slope_text(abs(sums.slope))}"
    error = "" if fit.slope_se is None else f" Its standard error is {significant(fit.slope_se)}."
    steps = (
        "Slope",
        f"covariance of {terms.x} and {terms.y} ÷ variance of {terms.x}",
        f"{significant(variance * sums.slope, _DIGITS)} ÷ {significant(variance, _DIGITS)}",
        slope,
    )
    return Working(steps, f"On the line, each {step} {change}.{error}")


def intercept_working(result: RegressionResult, fit: Fit) -> Working:
    terms, sums = result.terms, fit.sums
    origin, x = terms.origin, terms.counted_x
    x_mean = significant(sums.x_mean - origin, _DIGITS) if terms.dated else terms.x_text(sums.x_mean)
    steps = (
        "Intercept",
        f"mean of {terms.y} − slope × mean of {x}",
        f"{terms.y_text(sums.y_mean, _DIGITS)} − {operand(terms.slope_text(sums.slope, 4))} × {operand(x_mean)}",
        terms.intercept_text(fit.line),
    )
    where = f"on {terms.x_text(origin)}" if terms.dated else f"where {terms.x} is 0"
    known = not terms.dated and fit.intercept_se is not None
    error = f" Its standard error is {significant(fit.intercept_se or 0.0)}." if known else ""
    outside = (
        "" if terms.dated or fit.covers(origin) else f"The fitted range, {terms.fitted_range()}, does not reach 0."
    )
    return Working(steps, f"The line's height {where}.{error}", outside)


def baseline_working(result: RegressionResult) -> Working:
    terms, rows = result.terms, result.sample.fit
    mean = rows.sums[0].y_mean
    values = (operand(terms.y_text(y, _DIGITS)) for y in _few(rows, lambda points: points.y))
    steps = (
        "Baseline",
        f"sum of {terms.y} ÷ {'fit rows' if result.fit else 'rows'}",
        *_written_sum(values, "({}) ÷ " + f"{rows.count}"),
        f"{terms.y_text(mean * rows.count, _DIGITS + 1)} ÷ {rows.count:,}",
        terms.y_text(mean, 4),
    )
    return Working(steps, "The best single guess with no model. A model has to miss by less than this guess does.")


def metric_working(result: RegressionResult, model: RegressionModel, key: str) -> Working:
    metric = next(metric for metric in METRICS if metric.key == key)
    value = model.metrics[key]
    if value.value is None:
        return Working((metric.name, metric.formula), metric.meaning, value.undefined or "")
    steps = (metric.name, metric.formula, *_steps(result, model, key, value.value), amount(value.value))
    whose = subject(result.sample, model)
    return Working(steps, f"{metric.meaning} This is for {whose}, on {scored_rows(result.sample)}.")


def _steps(result: RegressionResult, model: RegressionModel, key: str, value: float) -> tuple[str, ...]:
    scored, count = result.sample.scored, f"{model.errors.count:,}"
    errors = [
        model.errors.amount(error).value or 0.0 for error in _few(scored, lambda each: each.errors(model.predictor))
    ]
    sizes = [amount(abs(error)) for error in errors]
    divided, total = "({}) ÷ " + count, value * model.errors.count
    if key == MAE.key:
        return (*_written_sum(sizes, divided), f"{amount(total)} ÷ {count}")
    if key == RMSE.key:
        squares = (f"{size}²" for size in sizes)
        return (*_written_sum(squares, f"√({divided})"), f"√({amount(total * value)} ÷ {count})")
    if key == BIAS.key:
        return (*_written_sum(map(operand, map(amount, errors)), divided), f"{amount(total)} ÷ {count}")
    if key == MAPE.key:
        actual = (result.terms.y_text(abs(y), _DIGITS) for y in _few(scored, lambda points: points.y))
        shares = (f"{size} ÷ {y}" for size, y in zip(sizes, actual, strict=True))
        return (*_written_sum(shares, divided), f"{significant(total)} ÷ {count}")
    if key == R2.key:
        return (f"1 − {amount(model.errors.squared)} ÷ {amount(model.errors.spread)}",)
    assert key == MAX_ERROR.key
    return (f"largest of {', '.join(sizes)}",) if len(sizes) > 1 else ()


def _few(rows: Subset, value: Callable[[Points], Floats]) -> list[float]:
    """Each point's value, or none if they are too many to write out."""
    if rows.count > _MOST_TERMS:
        return []
    return [float(each) for part in rows.map(lambda points: value(points).repeat(points.counts())) for each in part]


def _written_sum(terms: Iterable[str], form: str) -> tuple[str, ...]:
    written = list(terms)
    return (form.format(" + ".join(written)),) if len(written) > 1 else ()
