"""The usual mistakes. Where two give the same number, the one listed first is named."""

import math

from core.classification import Counts
from core.learning.marking import Slip
from core.regression.line import Sums
from core.regression.metrics import Errors

_Ratio = tuple[float, float, str]

_OTHER_CLASS = "You took the wrong class as positive. The positive class is {label}."
_EVERY_RIGHT = "That is every right answer, of both classes."
_COUNT = "That is the number of true positives. Divide it to get a share."


def count_slips(key: str, counts: Counts, label: str) -> tuple[Slip, ...]:
    tp, fn, fp, tn = counts
    other = _OTHER_CLASS.format(label=label)
    crossed = "You swapped the two mistakes. A false positive is a false alarm, and a false negative is a miss."
    slips = {
        "tp": [(tn, other), (tp + fp, "That is every flagged row, false alarms included."), (tp + tn, _EVERY_RIGHT)],
        "tn": [(tp, other), (tn + fn, "That is every unflagged row, misses included."), (tp + tn, _EVERY_RIGHT)],
        "fp": [(fn, crossed), (fp + fn, "That is every mistake. Count only the false alarms.")],
        "fn": [(fp, crossed), (fp + fn, "That is every mistake. Count only the misses.")],
    }
    return tuple(Slip(*slip) for slip in slips[key])


def share_slips(key: str, counts: Counts, label: str) -> tuple[Slip, ...]:
    tp, fn, fp, tn = counts
    other = _OTHER_CLASS.format(label=label)
    accuracy = (tp + tn, counts.total, "That is accuracy, which counts the true negatives too.")
    of_all = (tp, counts.total, "You divided the true positives by all the rows.")
    swapped = "You swapped precision and recall. "
    ratios: dict[str, list[_Ratio]] = {
        "accuracy": [
            (fp + fn, counts.total, "That is the share of mistakes. Accuracy is the share of right answers."),
            (tp, counts.total, "You left out the true negatives. They are right answers too."),
            (tp, tp + fp, "That is precision. Accuracy is over all the rows."),
            (tp, tp + fn, "That is recall. Accuracy is over all the rows."),
            (tp + tn, 1, "That is the number of right answers. Divide it by all the rows."),
        ],
        "precision": [
            (tp, tp + fn, swapped + "Precision divides by the rows that were flagged."),
            (tn, tn + fn, other),
            accuracy,
            of_all,
            (fp, tp + fp, "That is the share of flags that are wrong. Precision is the share that are right."),
            (tp, 1, _COUNT),
        ],
        "recall": [
            (tp, tp + fp, swapped + "Recall divides by the rows that really are positive."),
            (tn, tn + fp, other),
            accuracy,
            of_all,
            (fn, tp + fn, "That is the share of positives that were missed. Recall is the share that were found."),
            (tp, 1, _COUNT),
        ],
        "specificity": [
            (tp, tp + fn, other),
            (tn, tn + fn, "You divided by the unflagged rows. Divide by the rows that really are negative."),
            (fp, tn + fp, "That is the share of negatives that were flagged, not the share left alone."),
        ],
        "f1": [
            (
                tp * (2 * tp + fp + fn),
                2 * (tp + fp) * (tp + fn),
                "That is the ordinary mean of precision and recall. F1 is their harmonic mean, which is lower.",
            ),
            (tp, 2 * tp + fp + fn, "You forgot to multiply by 2."),
            (tp, tp + fp + fn, "You counted the true positives once. F1 counts them twice, above and below."),
            (2 * tn, 2 * tn + fp + fn, other),
            accuracy,
        ],
    }
    return _divided(ratios.get(key, []))


def cost_slips(counts: Counts, costs: tuple[float, float]) -> tuple[Slip, ...]:
    (alarm, miss), fp, fn = costs, counts.fp, counts.fn
    return (
        Slip(fp * miss + fn * alarm, "You swapped the two costs. A miss is a false negative."),
        Slip(fn * miss, "You left out the false alarms."),
        Slip(fp * alarm, "You left out the misses."),
        Slip(fp + fn, "That is the number of mistakes. Multiply each kind by its cost."),
    )


def error_slips(key: str, errors: Errors) -> tuple[Slip, ...]:
    if errors.sizes is None:
        return ()
    rows, absolute, squared = errors.count, errors.sizes.absolute, errors.squared
    signed = "You kept the signs, so errors above and below cancelled out. Take the size of each error."
    ratios: dict[str, list[_Ratio]] = {
        "mae": [
            (errors.mean, 1, signed),
            (-errors.mean, 1, signed),
            (absolute, 1, "That is the sum of the errors' sizes. Divide it by the number of rows."),
            (math.sqrt(squared / rows), 1, "That is RMSE. MAE squares nothing."),
            (squared, rows, "That is the mean of the squared errors. MAE squares nothing."),
        ],
        "rmse": [
            (squared, rows, "You forgot the square root. That is the mean of the squared errors."),
            (absolute, rows, "That is MAE. For RMSE, square each error before you average."),
            (math.sqrt(squared), 1, "You forgot to divide by the number of rows before the square root."),
            (math.sqrt(squared), rows, "You took the square root too soon. Divide first, and take the root last."),
            (math.sqrt(absolute / rows), 1, "You forgot to square the errors."),
            (squared, 1, "That is the sum of the squared errors. Divide by the rows, then take the square root."),
        ],
        "bias": [
            (-errors.mean, 1, "The sign is the wrong way round. An error is actual minus predicted."),
            (absolute, rows, "That is MAE. Bias keeps the sign of each error."),
            (errors.mean * rows, 1, "That is the sum of the errors. Divide it by the number of rows."),
        ],
        "r2": [(squared, errors.spread, "That is the share left unexplained. Take it away from 1.")],
    }
    return _divided(ratios.get(key, []))


def slope_slips(sums: Sums) -> tuple[Slip, ...]:
    products = sums.slope * sums.sxx
    return _divided(
        [
            (-sums.slope, 1, "The sign is wrong. A line that falls from left to right has a negative slope."),
            (sums.line.intercept, 1, "That is the intercept. The slope is the number that multiplies x."),
            (products, sums.slope * products + sums.sse, "You swapped x and y. Divide by the variance of x."),
            (sums.y_mean, sums.x_mean, "You divided the mean of y by the mean of x. Use the distances from the means."),
        ]
    )


def intercept_slips(sums: Sums) -> tuple[Slip, ...]:
    return (
        Slip(sums.y_mean + sums.slope * sums.x_mean, "You added slope × mean of x. Take it away from the mean of y."),
        Slip(sums.slope, "That is the slope. The intercept is the line's height where x is 0."),
        Slip(sums.y_mean, "That is the mean of y. The line has that height at the mean of x, not at 0."),
    )


def prediction_slips(slope: float, intercept: float, x: float) -> tuple[Slip, ...]:
    return (
        Slip(slope * x, "You forgot to add the intercept."),
        Slip(intercept - slope * x, "You lost the sign of the slope."),
        Slip(intercept * x + slope, "You swapped the slope and the intercept. The slope multiplies x."),
    )


def _divided(ratios: list[_Ratio]) -> tuple[Slip, ...]:
    return tuple(Slip(top / bottom, text) for top, bottom, text in ratios if bottom)
