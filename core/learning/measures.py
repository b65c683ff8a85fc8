"""The numbers of a result that a task or an exercise can ask about, by the names that lesson files use."""

from dataclasses import replace

from core import classification, regression, wording
from core.classification import ClassificationResult
from core.errors import InputError
from core.learning import slips
from core.learning.marking import Reading
from core.metric import Working
from core.regression import RegressionResult
from core.regression.terms import operand
from core.regression.working import baseline_working, intercept_working, metric_working, slope_working
from core.result import BASELINE, Result
from core.study import Kind

_COUNTS = {
    "tp": ("True positives", "really {0} and predicted {0}"),
    "fn": ("False negatives", "really {0} but not predicted {0}"),
    "fp": ("False positives", "predicted {0} but not really {0}"),
    "tn": ("True negatives", "neither really {0} nor predicted {0}"),
}
_GOALS = {
    "cost_fp": "The cost of a false alarm",
    "cost_fn": "The cost of a miss",
    "min_recall": "The recall goal",
    "min_precision": "The precision goal",
    "max_flagged": "The most to flag",
}
_OF_A_LINE = ("slope", "intercept", "mean", "x", "prediction", "test_rows", "cv_mae", "cv_rmse")
MEASURES = {
    Kind.CLASSIFICATION: (*_COUNTS, "flagged", "threshold", *_GOALS, *(each.key for each in classification.METRICS)),
    Kind.REGRESSION: (*_OF_A_LINE, *(each.key for each in regression.METRICS)),
}


def model_named(result: Result, name: str) -> int | None:
    """An index into the result's models, or None for the baseline."""
    names = [model.name for model in result.models]
    found = next((at for at, each in enumerate(names) if each.casefold() == name.casefold()), None)
    if found is None and name.casefold() != BASELINE:
        raise InputError(f"There is no model called {name} here, only {wording.listed([*names, BASELINE], 8)}.")
    return found


def read(result: Result, measure: str, model: int | None) -> Reading:
    """Raises InputError where the result, as it stands, has no such number."""
    kind = result.study.kind
    if measure not in MEASURES[kind]:
        raise InputError(f"A {kind} has no measure called {measure}. It has {', '.join(MEASURES[kind])}.")
    if isinstance(result, ClassificationResult):
        return _of_labels(result, measure, model)
    assert isinstance(result, RegressionResult)
    return _of_line(result, measure, model) if measure in _OF_A_LINE else _of_errors(result, measure, model)


def _metric(result: Result, key: str, model: int | None) -> Reading:
    metric = next((each for each in result.metrics if each.key == key), None)
    value = (result.baseline if model is None else result.models[model]).metrics.get(key)
    if metric is None or value is None:
        raise InputError(f"There is no {key.replace('_', ' ')} with this data and these settings.")
    if value.value is None:
        raise InputError(f"{metric.name} has no value. {value.undefined}")
    return Reading(metric.name, value.value, is_share=metric.range == (0, 1))


def _of_labels(result: ClassificationResult, measure: str, model: int | None) -> Reading:
    chosen, settings = result.baseline if model is None else result.models[model], result.study.settings
    counts, label = chosen.counts, result.problem.label
    if measure in _GOALS:
        if (level := getattr(settings, measure)) is None:
            raise InputError(f"{_GOALS[measure]} is not set.")
        return Reading(_GOALS[measure], level, is_count=measure.startswith("cost"))
    if measure == "threshold":
        if chosen.threshold is None:
            raise InputError(f"Only a score has a threshold, and {chosen.name} is not one.")
        return Reading("The threshold", chosen.threshold.value)
    if measure in _COUNTS or measure == "flagged":
        if counts is None:
            raise InputError("There is no positive class, so there are no four outcomes to count.")
        if measure == "flagged":
            return Reading("Rows flagged", counts.flagged, is_count=True)
        (name, rule), count = _COUNTS[measure], counts._asdict()[measure]
        counting = Working((name, f"rows that are {rule.format(label)}", wording.significant(count, 12)), "")
        return Reading(name, count, counting, slips.count_slips(measure, counts, label), is_count=True)
    reading = replace(_metric(result, measure, model), working=result.working(model, measure))
    if counts is None:
        return reading
    if measure == "cost" and settings.costs:
        return replace(reading, slips=slips.cost_slips(counts, settings.costs))
    return replace(reading, slips=slips.share_slips(measure, counts, label))


def _of_errors(result: RegressionResult, measure: str, model: int | None) -> Reading:
    chosen = result.baseline if model is None else result.models[model]
    reading = _metric(result, measure, model)
    working = metric_working(result, chosen, measure)
    return replace(reading, working=working, slips=slips.error_slips(measure, chosen.errors))


def _of_line(result: RegressionResult, measure: str, model: int | None) -> Reading:
    fit = result.fit
    if measure == "mean":
        return Reading("The mean", result.baseline.predictor.line.y, baseline_working(result))
    if fit is None:
        raise InputError(f"No line is fitted here, so there is no {measure.replace('_', ' ')}.")
    if measure == "test_rows":
        return Reading("Test rows", result.sample.test.count, is_count=True)
    if measure == "slope":
        return Reading("The slope", fit.line.slope, slope_working(result, fit), slips.slope_slips(fit.sums))
    if measure == "intercept":
        working = intercept_working(result, fit)
        return Reading("The intercept", fit.line.intercept, working, slips.intercept_slips(fit.sums))
    if measure.startswith("cv_"):
        if (validation := result.cross_validation) is None:
            raise InputError("Cross-validation needs at least 3 rows.")
        score, key = validation.baseline if model is None else validation.line, measure.removeprefix("cv_")
        return Reading(f"The cross-validated {key.upper()}", score.mae if key == "mae" else score.rmse)
    if not result.predictions:
        raise InputError(f"There is no value of {result.terms.x} in the Predict box.")
    x = result.predictions[-1].x
    if measure == "x":
        return Reading(f"The {result.terms.x} to predict from", x)
    slope, intercept, y = fit.line.slope, fit.line.intercept, fit.line.at(x)
    filled = "{} × {} + {}".format(*(operand(wording.significant(each, 5)) for each in (slope, x, intercept)))
    working = Working((result.terms.y, f"slope × {result.terms.x} + intercept", filled, wording.number(y)), "")
    return Reading("The prediction", y, working, slips.prediction_slips(slope, intercept, x))
