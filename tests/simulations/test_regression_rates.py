"""Interval coverage and false alarms on seeded noise. Run this file as a module to print the rates in the docs."""

import numpy as np
import pytest

from core.regression import Split
from tests.core.regression.studies import codes, judged

ALARMS = ("big-misses", "curved", "influential-point")
NOISES = {
    "normal": lambda random, x: random.normal(0, 1, len(x)),
    "Laplace": lambda random, x: random.laplace(0, 1, len(x)),
    "growing with x": lambda random, x: random.normal(0, 0.5 + x / 10),
}
TRUTHS = {"normal": (np.sqrt(2 / np.pi), 1), "Laplace": (1, np.sqrt(2))}


def alarm_rates(noise, count, runs):
    random, raised = np.random.default_rng(count), []
    for _ in range(runs):
        x = random.uniform(0, 10, count)
        found = codes(judged({"x": x, "y": 2 * x + NOISES[noise](random, x)}, split=Split.NONE))
        raised.append([alarm in found for alarm in ALARMS])
    return np.mean(raised, axis=0)


def coverage(noise, count, runs):
    """Of the intervals for MAE, for RMSE and for a prediction. The line is fitted on all `count` rows."""
    random, covered = np.random.default_rng(count), []
    for _ in range(runs):
        x = random.uniform(0, 10, count + 1)
        y = 2 * x + NOISES[noise](random, x)
        result = judged({"x": x[1:], "y": y[1:]}, split=Split.NONE, my_line=(2.0, 0.0), predict=(x[0],))
        values = (result.models[1].metrics["mae"], result.models[1].metrics["rmse"], result.predictions[0].y)
        covered.append(
            [each.low <= truth <= each.high for each, truth in zip(values, (*TRUTHS[noise], y[0]), strict=True)]
        )
    return np.mean(covered, axis=0)


def false_winners(count, runs):
    """How often one of two equally good forecasts is named the winner."""
    random = np.random.default_rng(count)
    draws = (random.normal(0, [[10], [1], [1]], (3, count)) for _ in range(runs))
    return np.mean([judged({"actual": y, "a": y + a, "b": y + b}).verdict.winner is not None for y, a, b in draws])


@pytest.mark.parametrize("count", [8, 30])
def test_ordinary_noise_raises_almost_no_alarm(count):
    assert alarm_rates("normal", count, 200).max() <= 0.02


def test_intervals_cover_about_as_often_as_they_claim():
    assert coverage("normal", 30, 300) == pytest.approx(0.95, abs=0.035)


def test_equal_forecasts_seldom_give_a_winner():
    assert false_winners(30, 200) <= 0.08


if __name__ == "__main__":
    for size in (10, 30, 300):
        for name in NOISES:
            print(f"alarms, {name}, n = {size}:", alarm_rates(name, size, 2_000))
        for name in TRUTHS:
            print(f"coverage, {name}, n = {size}:", coverage(name, size, 2_000))
        print(f"false winners, n = {size}:", false_winners(size, 2_000), flush=True)
