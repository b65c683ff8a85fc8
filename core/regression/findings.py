"""Findings, worded with the study's own numbers."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from core.finding import Concern, Finding
from core.regression.diagnosis import BigMisses, find_bend, find_big_misses, find_influence, find_weak_group
from core.regression.fit import Fit
from core.regression.line import Sums
from core.regression.metrics import MAE, RMSE, Errors
from core.regression.models import Prediction, RegressionModel
from core.regression.points import Mask, Points, Predictor
from core.regression.sample import Sample
from core.regression.terms import LINE, Terms, amount, scored_rows
from core.regression.uncertainty import FEWEST_ROWS
from core.regression.verdict import is_ahead, mae_of, subject
from core.wording import counted, percent

_MANY_OUTSIDE = 0.2  # Of the test rows.
_SOME_FAR_OUTSIDE = 0.05
_FAR = 0.1  # Of the fitted range.


def about_the_split(terms: Terms, predictions: Sequence[Prediction]) -> Iterator[Finding]:
    sample = terms.sample
    scored = sample.scored
    if sample.fitted and not sample.test.count:
        text = "No test rows: the errors are measured on the rows that the line was fitted on, which flatters it."
        yield Finding(Concern.NO_TEST_ROWS, text)
    elif scored.count < FEWEST_ROWS:
        text = f"Only {scored_rows(sample)}: too few to trust these numbers."
        yield Finding(Concern.FEW_TEST_ROWS, text, rows=scored.rows)
    for prediction in predictions:
        if prediction.extrapolated:
            yield Finding(Concern.EXTRAPOLATION, f"The prediction for {terms.x} {prediction.caution}", LINE)


def about_the_errors(terms: Terms, models: Sequence[RegressionModel], baseline: RegressionModel) -> Iterator[Finding]:
    sample = terms.sample
    for model in models:
        name = subject(sample, model, opening=True)
        if not is_ahead(model, baseline):
            own, other = mae_of(model), mae_of(baseline)
            text = f"{name} is no better than always guessing the mean: it misses by {amount(own, other)} on average"
            yield Finding(Concern.NO_BETTER_THAN_BASELINE, f"{text}, against {amount(other, own)}.", model.name)
    misses = sample.once(_big_misses, tuple((model.predictor, model.errors) for model in models))
    for model, big in zip(models, misses, strict=True):
        if big is not None:
            rmse, mae = (amount(model.metrics[metric.key].value or 0.0) for metric in (RMSE, MAE))
            text = (
                f"{subject(sample, model, opening=True)} has an RMSE of {rmse}, far above its MAE of {mae}: "
                f"{percent(big.share)} of the squared error comes from {counted(big.count, 'row')}."
            )
            rows = partial(sample.scored.rows_where, partial(_misses, model.predictor, big.limit))
            yield Finding(Concern.BIG_MISSES, text, model.name, rows)


def about_the_range(terms: Terms, fit: Fit) -> Iterator[Finding]:
    test = terms.sample.test
    outside, far = terms.sample.once(_count_outside)
    if (outside > 1 and outside > _MANY_OUTSIDE * test.count) or (far and far >= _SOME_FAR_OUTSIDE * test.count):
        if outside < test.count:
            rows = f"{outside:,} of the {test.count:,} test rows {'lies' if outside == 1 else 'lie'}"
        else:
            rows = {1: "The test row lies", 2: "Both test rows lie"}.get(outside, f"All {outside:,} test rows lie")
        text = f"{rows} outside the fitted range of {terms.x} ({terms.fitted_range()})."
        yield Finding(Concern.EXTRAPOLATION, text, LINE, partial(test.rows_where, partial(_outside, fit.sums)))


def about_the_shape(terms: Terms, fit: Fit) -> Iterator[Finding]:
    sample = terms.sample
    if bend := sample.once(find_bend):
        ends, middle = ("above", "below") if bend.size > 0 else ("below", "above")
        text = (
            f"The points bend: {terms.y} runs {ends} a straight line at both ends and {middle} it in the middle, "
            f"which makes {percent(bend.share)} of the squared error."
        )
        yield Finding(Concern.CURVED, text, LINE, partial(sample.everything.rows_where, bend.follows))
    if influence := sample.once(find_influence):
        row, without = influence.row, influence.without
        if without is None:
            text = f"Row {row + 1:,} decides the line: every other fit row has the same {terms.x}."
        else:
            cause = f"lies so far out in {terms.x} that it decides the line" if influence.alone else "pulls the line"
            change = f"without it, {terms.equation(without)}"
            text = f"Row {row + 1:,} {cause}: {change}."
        yield Finding(Concern.INFLUENTIAL_POINT, text, LINE, partial(np.array, [row], np.int64))


def about_the_groups(terms: Terms, model: RegressionModel, groups: dict[int, Errors]) -> Iterator[Finding]:
    sample = terms.sample
    if weak := find_weak_group(groups):
        code, own, elsewhere = weak
        text = (
            f"{subject(sample, model, opening=True)} misses by {amount(own)} on average in the group "
            f"{sample.meaning.groups.names[code]}, against {amount(elsewhere)} elsewhere."
        )
        yield Finding(Concern.WEAK_GROUP, text, model.name, partial(sample.scored.rows_where, partial(_in_group, code)))


def _big_misses(sample: Sample, models: Sequence[tuple[Predictor, Errors]]) -> list[BigMisses | None]:
    return [find_big_misses(sample, predictor, errors) for predictor, errors in models]


def _count_outside(sample: Sample) -> tuple[int, int]:
    """The test points outside the fitted range, and those far outside it."""
    fit, tested = Fit(sample.fit.sums[0]), sample.test.sums[0]
    if not tested.n or (fit.covers(tested.x_low) and fit.covers(tested.x_high)):
        return 0, 0

    def count(points: Points) -> list[int]:
        outside = points.taken(np.flatnonzero(_outside(fit.sums, points)))
        return [outside.count, int(outside.counts()[fit.beyond(outside.x) > _FAR].sum())]

    outside, far = sample.test.add(count)
    return int(outside), int(far)


def _outside(fitted: Sums, points: Points) -> Mask:
    return (points.x < fitted.x_low) | (points.x > fitted.x_high)


def _misses(predictor: Predictor, limit: float, points: Points) -> Mask:
    return np.abs(points.errors(predictor)) >= limit


def _in_group(code: int, points: Points) -> Mask:
    return np.asarray(points.groups == code)
