"""Judging labels and scores against the actual classes."""

from core.classification.settings import ClassificationSettings, Goal

__all__ = ["ClassificationSettings", "Goal"]
