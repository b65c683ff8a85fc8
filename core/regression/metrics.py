"""The regression metrics, each declared once."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from core.metric import Better, Metric, Value

# What a quick result holds, for a large table, in place of a metric that has to read every row again.
UPDATING = Value(None, undefined="Still being measured.")


@dataclass(frozen=True)
class Sizes:
    """What sums cannot give, because it depends on the sign of each error."""

    absolute: float
    relative: float  # The sum of |error ÷ actual|; not finite if an actual value is 0.
    largest: float


@dataclass(frozen=True)
class Errors:
    """One model's errors on some points. An error is actual minus predicted."""

    count: int
    mean: float
    squared: float
    spread: float  # The squared error of the mean of these actual values; exactly 0 if they are all equal.
    rounding: float
    sizes: Sizes | None

    def amount(self, value: float) -> Value:
        """A value in the units of y."""
        return finite(0.0 if abs(value) <= self.rounding else value)


def finite(value: float) -> Value:
    return Value(value) if math.isfinite(value) else Value(None, undefined="The value is too large to hold.")


def _from_sizes(compute: Callable[[Errors, Sizes], Value]) -> Callable[[Errors], Value]:
    return lambda errors: UPDATING if errors.sizes is None else compute(errors, errors.sizes)


def _r2(errors: Errors) -> Value:
    if errors.count == 1:
        return Value(None, undefined="One row has no variation to explain.")
    if not errors.spread:
        return Value(None, undefined="The actual values are all equal, so there is no variation to explain.")
    value = 1 - errors.squared / errors.spread
    return finite(0.0 if abs(value) < 1e-14 else value)


def _mape(errors: Errors, sizes: Sizes) -> Value:
    if not math.isfinite(sizes.relative):
        return Value(None, undefined="An actual value is 0, and an error cannot be a share of 0.")
    return Value(sizes.relative / errors.count if sizes.largest > errors.rounding else 0.0)


MAE: Metric[Errors] = Metric(
    key="mae",
    name="MAE",
    other_names=("mean absolute error",),
    formula="sum of |error| ÷ rows",
    meaning="How far the predictions miss on average, in the units of the actual values.",
    range=(0, None),
    better=Better.LOWER,
    headline=True,
    compute=_from_sizes(lambda errors, sizes: errors.amount(sizes.absolute / errors.count)),
)
RMSE: Metric[Errors] = Metric(
    key="rmse",
    name="RMSE",
    other_names=("root mean squared error",),
    formula="√(sum of error² ÷ rows)",
    meaning="An average miss in which large misses count for more. It is never below MAE.",
    range=(0, None),
    better=Better.LOWER,
    headline=True,
    compute=lambda errors: errors.amount(math.sqrt(errors.squared / errors.count)),
)
R2: Metric[Errors] = Metric(
    key="r2",
    name="R²",
    other_names=("coefficient of determination", "R squared"),
    formula="1 − sum of error² ÷ sum of (actual − mean)²",
    meaning="The share of the variation in the actual values that is explained. Below 0 is worse than their own mean.",
    range=(None, 1),
    better=Better.HIGHER,
    compute=_r2,
)
MAPE: Metric[Errors] = Metric(
    key="mape",
    name="MAPE",
    other_names=("mean absolute percentage error",),
    formula="sum of |error ÷ actual| ÷ rows",
    meaning="The average miss as a share of the actual value: 0.05 is 5%.",
    range=(0, None),
    better=Better.LOWER,
    compute=_from_sizes(_mape),
)
BIAS: Metric[Errors] = Metric(
    key="bias",
    name="Bias",
    other_names=("mean error",),
    formula="sum of errors ÷ rows",
    meaning="The average of actual minus predicted. Above 0 the predictions run low; below 0 they run high.",
    range=(None, None),
    better=Better.NEARER_ZERO,
    compute=lambda errors: errors.amount(errors.mean),
)
MAX_ERROR: Metric[Errors] = Metric(
    key="max_error",
    name="Largest error",
    other_names=("maximum error",),
    formula="largest |error|",
    meaning="The worst single miss.",
    range=(0, None),
    better=Better.LOWER,
    compute=_from_sizes(lambda errors, sizes: errors.amount(sizes.largest)),
)

METRICS = (MAE, RMSE, R2, MAPE, BIAS, MAX_ERROR)


def metric_values(errors: Errors) -> dict[str, Value]:
    return {metric.key: metric.compute(errors) for metric in METRICS}
