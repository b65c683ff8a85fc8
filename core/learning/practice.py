"""Endless practice. A set number, a kind and a position fix an exercise for good."""

from core.learning import label_exercises, point_exercises
from core.learning.dice import Dice
from core.learning.exercise import Exercise
from core.study import Kind

LAST_SET = 999_999


def exercise(set_number: int, kind: Kind, position: int) -> Exercise:
    """Positions count from 1. They take the forms in turn, and the scenes too, so that neighbours differ."""
    source = label_exercises if kind is Kind.CLASSIFICATION else point_exercises
    form = source.FORMS[(position - 1) % len(source.FORMS)]
    scene = source.SCENES[(set_number + position) % len(source.SCENES)]
    made: Exercise = form(Dice(f"{set_number} {kind} {position}"), scene)
    return made
