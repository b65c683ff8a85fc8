"""Exercises on labels and scores. Changing a list or the order of the throws changes every set that was handed out."""

from typing import NamedTuple

from core.classification import ClassificationSettings
from core.learning.dice import Dice
from core.learning.exercise import Exercise, Grid, ask, judged, sideways
from core.result import Result
from core.study import Role


class Scene(NamedTuple):
    model: str
    unit: str
    yes: str
    no: str


SCENES = (
    Scene("A spam filter", "email", "spam", "ham"),
    Scene("A screening test", "patient", "ill", "well"),
    Scene("A bank's model", "payment", "fraud", "okay"),
    Scene("A factory camera", "part", "bad", "good"),
    Scene("A delivery model", "parcel", "late", "early"),
    Scene("A garden robot", "plant", "weed", "crop"),
)
_PRECISION, _RECALL = "What is the precision?", "What is the recall?"


def from_rows(dice: Dice, scene: Scene) -> Exercise:
    tp, fn, fp, tn = _telling_counts(dice, (2, 5), (1, 3), (1, 3), (2, 5), most=12)
    yes, no = scene.yes, scene.no
    rows = dice.shuffled([(yes, yes)] * tp + [(yes, no)] * fn + [(no, yes)] * fp + [(no, no)] * tn)
    actual, predicted = zip(*rows, strict=True)
    columns = [("Actual", Role.ACTUAL, actual), ("Predicted", Role.PREDICTION, predicted)]
    result = judged(columns, ClassificationSettings(positive=yes))
    mistake, name = dice.pick((("fp", "false positives"), ("fn", "false negatives")))
    questions = (
        ask(result, mistake, f"How many {name} are there?"),
        ask(result, "accuracy", "What is the accuracy?"),
        ask(result, "precision", _PRECISION),
        ask(result, "recall", _RECALL),
    )
    story = f"{scene.model} labelled {len(rows)} {scene.unit}s. The positive class is {yes}."
    return Exercise("Count the outcomes", story, sideways(result.study, scene.unit), result.study, questions)


def from_matrix(dice: Dice, scene: Scene) -> Exercise:
    counts = _telling_counts(dice, (12, 45), (3, 25), (3, 30), (60, 190))
    result = _counted(scene, counts, ClassificationSettings(positive=scene.yes))
    questions = (
        ask(result, "precision", _PRECISION),
        ask(result, "recall", _RECALL),
        ask(result, "f1", "What is F1?"),
        ask(result, "specificity", "What is the specificity, TN ÷ (TN + FP)?"),
    )
    story = f"{scene.model} was tried on {sum(counts)} {scene.unit}s. The positive class is {scene.yes}."
    return Exercise("Read a matrix", story, _matrix(dice, scene, counts), result.study, questions)


def from_scores(dice: Dice, scene: Scene) -> Exercise:
    tp, fn, fp, tn = _telling_counts(dice, (2, 4), (1, 3), (1, 3), (2, 4), most=12)
    cut = 5 * dice.between(7, 13)
    above, below = dice.shuffled(range(cut + 1, 99)), dice.shuffled(range(2, cut))
    scores = sorted(above[: tp + fp] + below[: fn + tn], reverse=True)
    actual = dice.shuffled([scene.yes] * tp + [scene.no] * fp) + dice.shuffled([scene.yes] * fn + [scene.no] * tn)
    columns = [("Actual", Role.ACTUAL, actual), ("Score", Role.SCORE, [f"0.{score:02}" for score in scores])]
    result = judged(columns, ClassificationSettings(positive=scene.yes, threshold=cut / 100))
    questions = (
        ask(result, "tp", "How many true positives are there?"),
        ask(result, "precision", _PRECISION),
        ask(result, "recall", _RECALL),
    )
    story = (
        f"{scene.model} scored {len(scores)} {scene.unit}s, and flags those with a score of at least 0.{cut}. "
        f"The positive class is {scene.yes}."
    )
    return Exercise("Apply a threshold", story, sideways(result.study, scene.unit), result.study, questions)


def with_costs(dice: Dice, scene: Scene) -> Exercise:
    tp, fn, fp, _ = _telling_counts(dice, (4, 14), (2, 9), (3, 16), (160, 160))
    counts, alarm = (tp, fn, fp, 200 - tp - fn - fp), dice.pick((2, 5, 10))
    miss = alarm * dice.between(3, 12)
    result = _counted(scene, counts, ClassificationSettings(positive=scene.yes, cost_fp=alarm, cost_fn=miss))
    lazy = _counted(scene, (0, tp + fn, 0, 200 - tp - fn), result.study.settings)
    questions = (
        ask(result, "accuracy", "What is the model's accuracy?"),
        ask(lazy, "accuracy", f"What accuracy would always predicting {scene.no} have?"),
        ask(result, "cost", "What do the model's mistakes cost in all?"),
        ask(lazy, "cost", f"What would always predicting {scene.no} cost?"),
    )
    story = (
        f"{scene.model} was tried on 200 {scene.unit}s. The positive class is {scene.yes}. "
        f"A false alarm costs {alarm} and a miss costs {miss}."
    )
    return Exercise("Beat doing nothing", story, _matrix(dice, scene, counts), result.study, questions)


def _telling_counts(dice: Dice, *ranges: tuple[int, int], most: int = 1_000) -> tuple[int, ...]:
    """Counts on which swapping precision and recall, or the two classes, gives a visibly different answer."""
    while True:
        thrown = tuple(dice.between(*each) for each in ranges)
        tp, fn, fp, tn = thrown
        precision, recall = 100 * tp // (tp + fp), 100 * tp // (tp + fn)
        others = (100 * tn // (tn + fn), 100 * tn // (tn + fp))
        apart = all(abs(own - other) > 2 for own in (precision, recall) for other in others)
        if apart and abs(precision - recall) > 2 and sum(thrown) <= most:
            return thrown


def _counted(scene: Scene, counts: tuple[int, ...], settings: ClassificationSettings) -> Result:
    yes, no = scene.yes, scene.no
    actual, predicted = (yes, yes, no, no), (yes, no, yes, no)
    return judged(
        [("Actual", Role.ACTUAL, actual), ("Predicted", Role.PREDICTION, predicted), ("Count", Role.COUNT, counts)],
        settings,
    )


def _matrix(dice: Dice, scene: Scene, counts: tuple[int, ...]) -> Grid:
    """Books differ on which class comes first, so the student has to read the headings."""
    step = dice.pick((1, -1))
    (first, second), cells = (scene.yes, scene.no)[::step], [str(count) for count in counts[::step]]
    return (
        ("", f"Predicted {first}", f"Predicted {second}"),
        (f"Actual {first}", *cells[:2]),
        (f"Actual {second}", *cells[2:]),
    )


FORMS = (from_rows, from_matrix, from_scores, with_costs)
