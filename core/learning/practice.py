"""Endless practice. A set number, a kind and a position fix an exercise for good."""

from core.learning import label_exercises as labels
from core.learning import point_exercises as points
from core.learning.dice import Dice
from core.learning.exercise import Exercise
from core.study import Kind

LAST_SET = 999_999
FORMS = {
    Kind.CLASSIFICATION: (labels.from_rows, labels.from_matrix, labels.from_scores, labels.with_costs),
    Kind.REGRESSION: (points.from_predictions, points.against_the_mean, points.testing, points.fitting),
}


def exercise(set_number: int, kind: Kind, position: int) -> Exercise:
    """Positions count from 1, and take the forms in turn."""
    forms = FORMS[kind]
    return forms[(position - 1) % len(forms)](Dice(f"{set_number} {kind} {position}"))
