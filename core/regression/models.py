"""The parts of a regression result: each model's figures, and predictions for requested values of x."""

from dataclasses import dataclass

from core.metric import Value
from core.regression.metrics import Errors
from core.regression.points import Predictor
from core.result import Model, Part


@dataclass(frozen=True, kw_only=True)
class RegressionModel(Model):
    predictor: Predictor
    errors: Errors
    groups: tuple[Part, ...] = ()


@dataclass(frozen=True)
class Prediction:
    x: float
    y: Value  # The interval comes with the firm result.
    caution: str  # Why not to trust it; empty within the fitted range.

    @property
    def extrapolated(self) -> bool:
        return bool(self.caution)
