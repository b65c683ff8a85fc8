"""What the Classification tab shows under its verdict."""

from desktop_app.classification.panel import ClassificationPanel

__all__ = ["ClassificationPanel"]
