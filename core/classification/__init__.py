"""Judging labels and scores against the actual classes."""

from core.classification.assess import assess
from core.classification.confusion import OUTCOMES, Confused, Confusion, Counts
from core.classification.costs import CostSpan
from core.classification.curves import Calibration, Curves, Histograms
from core.classification.four_counts import study_from_counts
from core.classification.metrics import METRICS
from core.classification.model import Best, Chosen, Classifier, Threshold
from core.classification.result import ClassificationResult
from core.classification.settings import ClassificationSettings, Goal

__all__ = [
    "METRICS",
    "OUTCOMES",
    "Best",
    "Calibration",
    "Chosen",
    "ClassificationResult",
    "ClassificationSettings",
    "Classifier",
    "Confused",
    "Confusion",
    "CostSpan",
    "Counts",
    "Curves",
    "Goal",
    "Histograms",
    "Threshold",
    "assess",
    "study_from_counts",
]
