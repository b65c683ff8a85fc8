"""What the Regression tab shows under its verdict."""

from desktop_app.regression.panel import RegressionPanel

__all__ = ["RegressionPanel"]
