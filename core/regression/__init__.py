"""A least-squares line, or predictions made elsewhere, judged against the mean."""

from core.regression.assess import assess
from core.regression.metrics import METRICS
from core.regression.result import RegressionResult
from core.regression.settings import RegressionSettings, Split, Validation

__all__ = ["METRICS", "RegressionResult", "RegressionSettings", "Split", "Validation", "assess"]
