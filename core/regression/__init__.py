"""A least-squares line, or predictions made elsewhere, judged against the mean."""

from core.regression.settings import RegressionSettings, Split, Validation

__all__ = ["RegressionSettings", "Split", "Validation"]
