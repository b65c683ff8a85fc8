"""Tail areas and quantiles. SciPy is imported on first use, which keeps it out of the launch."""

import math
from collections.abc import Sequence
from statistics import NormalDist

SIGNIFICANCE = 0.05
Z_95 = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)


def normal_p(z: float) -> float:
    """Two-sided."""
    return math.erfc(abs(z) / math.sqrt(2))


def t_p(t: float, freedom: float) -> float:
    """Two-sided."""
    from scipy.special import stdtr

    return float(2 * stdtr(freedom, -abs(t)))


def t_95(freedom: float) -> float:
    """The half-width of a 95% t interval, in standard errors."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - SIGNIFICANCE / 2))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm-adjusted p-values, in the order given."""
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted
