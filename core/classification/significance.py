"""Two-sided tests that stay valid with few rows. None needs SciPy, whose import would outlast them all."""

import math
from collections.abc import Callable

import numpy as np

from core.classification.confusion import Floats
from core.distributions import normal_p

DRAWS = 4_000

_NORMAL_FROM = 1_500  # A standard deviation at which the normal curve is right to about eight decimals.
_FLIPPED_ONE_BY_ONE = 32


def _chances(
    low: float, high: float, mean: float, sd: float, ratio: Callable[[Floats], Floats]
) -> tuple[Floats, Floats]:
    """A count's possible values and their chances, from the ratio of each chance to the one before."""
    reach = 40 * sd + 200  # Further out, every chance is too small for a float.
    values = np.arange(max(low, math.floor(mean - reach)), min(high, math.ceil(mean + reach)) + 1, dtype=np.float64)
    logs = np.concatenate([[0], np.log(ratio(values[1:])).cumsum()])
    chances = np.exp(logs - logs.max())
    return values, chances / chances.sum()


def _flips(weight: float, rows: float) -> tuple[Floats, Floats]:
    """The sum of `rows` equal weights with random signs."""
    heads, chances = _chances(0, rows, rows / 2, math.sqrt(rows) / 2, lambda k: (rows - k + 1) / k)
    return weight * (2 * heads - rows), chances


def sign_flip_p(weights: Floats, wins: Floats, losses: Floats, seed: int) -> float:
    """Could the weighted wins less losses come from tossing a coin on each row where two models disagree?

    A mid-p value: with one weight, this is the mid-p McNemar test.
    """
    used = (weights > 0) & (wins + losses > 0)
    observed = abs(float((weights * (wins - losses)).sum()))
    sizes, places = np.unique(weights[used], return_inverse=True)
    rows = np.bincount(places, (wins + losses)[used], len(sizes))
    if not len(sizes) or observed <= (slack := 1e-9 * sizes[0] + 1e-13 * observed):
        return 1.0
    # Weights with very many rows, and the lightest among many weights, add up to a normal curve.
    exact = rows < (2 * _NORMAL_FROM) ** 2
    exact[:-_FLIPPED_ONE_BY_ONE] = False
    rest = math.sqrt(float((sizes**2 * rows)[~exact].sum()))
    if not exact.any():
        return normal_p(observed / rest)
    if exact.all() and len(sizes) <= 2:
        first, first_chances = _flips(sizes[0], rows[0])
        second, second_chances = _flips(sizes[-1], rows[1:].sum())
        tails = np.append(first_chances[::-1].cumsum()[::-1], 0)
        twice = (
            tails[first.searchsorted(observed - second - slack)] + tails[first.searchsorted(observed - second + slack)]
        )
        return min(float((second_chances * twice).sum()), 1.0)
    random = np.random.default_rng(seed)
    heads = random.binomial(rows[exact].astype(np.int64), 0.5, (DRAWS, int(exact.sum())))
    drawn = np.abs(((2 * heads - rows[exact]) * sizes[exact]).sum(1) + random.normal(0, rest, DRAWS))
    as_far = (np.count_nonzero(drawn > observed - slack) + np.count_nonzero(drawn > observed + slack)) / 2
    return float(as_far + 1) / (DRAWS + 1)


def more_than_chance_p(hits: float, drawn: float, marked: float, rows: float) -> float:
    """Would `drawn` rows taken at random hold `hits` of the `marked` ones, or more? Twice Fisher's one-sided mid-p."""
    mean = drawn * (marked / rows)
    sd = math.sqrt(mean * (1 - marked / rows) * (rows - drawn) / max(rows - 1, 1))
    if sd > _NORMAL_FROM:
        return normal_p(max(hits - mean, 0) / sd)
    others = rows - marked
    values, chances = _chances(
        max(0, drawn - others),
        min(drawn, marked),
        mean,
        sd,
        lambda k: (marked - k + 1) * (drawn - k + 1) / (k * (others - drawn + k)),
    )
    return min(float(chances[values >= hits].sum() + chances[values > hits].sum()), 1.0)
