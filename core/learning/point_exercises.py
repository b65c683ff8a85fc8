"""Exercises on numbers. Changing a list or the order of the throws changes every set that was handed out."""

from typing import NamedTuple

from core.learning.dice import Dice
from core.learning.exercise import Exercise, ask, judged, sideways
from core.regression import RegressionSettings, Split
from core.result import Result
from core.study import Role


class Scene(NamedTuple):
    unit: str
    x: str
    y: str
    subject: str
    direction: int


SCENES = (
    Scene("day", "Degrees", "Cones", "the cones of ice cream sold", 1),
    Scene("trip", "Miles", "Minutes", "the minutes taken", 1),
    Scene("day", "Degrees", "Soups", "the bowls of soup sold", -1),
    Scene("pupil", "Hours", "Mark", "the marks in a test", 1),
    Scene("bike", "Years", "Price", "the second-hand price", -1),
)
_MAE, _RMSE = "What is the MAE?", "What is the RMSE?"
# Misses at five evenly spaced x that sum to 0 and do not tilt the line, so that it comes out in whole numbers.
_LEVEL_MISSES = ((1, -2, 0, 2, -1), (2, -1, -2, -1, 2), (1, -1, 0, -1, 1), (0, 1, -2, 1, 0), (2, -3, 0, 1, 0))


def from_predictions(dice: Dice, scene: Scene) -> Exercise:
    rows = dice.between(4, 5)
    result = _predicted([dice.between(20, 60) for _ in range(rows)], _errors(dice, rows))
    questions = (
        ask(result, "mae", _MAE),
        ask(result, "rmse", _RMSE),
        ask(result, "bias", "What is the bias: the mean of actual minus predicted?"),
    )
    story = f"A model predicted {scene.subject} for {rows} {scene.unit}s."
    return Exercise("Measure the errors", story, sideways(result.study, scene.unit), result.study, questions)


def against_the_mean(dice: Dice, scene: Scene) -> Exercise:
    mean = dice.between(35, 60)
    near, far, apart = dice.between(2, 7), dice.between(8, 14), dice.between(1, 5)
    actual = dice.shuffled([mean + each for each in (-near - apart, -far, near, far, apart)])
    result = _predicted(actual, _errors(dice, 5))
    questions = (
        ask(result, "mae", "What is the model's MAE?"),
        ask(result, "mean", "The baseline always guesses the mean of the actual values. What is that?"),
        ask(result, "mae", "What is the baseline's MAE?", of_baseline=True),
        ask(result, "r2", "What is the model's R²?"),
    )
    story = f"A model predicted {scene.subject} for 5 {scene.unit}s. Does it beat a plain guess?"
    return Exercise("Beat the mean", story, sideways(result.study, scene.unit), result.study, questions)


def fitting(dice: Dice, scene: Scene) -> Exercise:
    xs, ys, _, _ = _points(dice, scene)
    beyond = xs[-1] + 1
    result = _fitted(scene, xs, ys, RegressionSettings(split=Split.NONE, predict=(beyond,)))
    questions = (
        ask(result, "slope", "What is the slope?"),
        ask(result, "intercept", "What is the intercept?"),
        ask(result, "prediction", f"What does the line predict where {scene.x} is {beyond}?"),
    )
    story = f"Fit the least-squares line that predicts {scene.y} from {scene.x}, on these 5 {scene.unit}s."
    return Exercise("Fit a line", story, sideways(result.study, scene.unit), result.study, questions)


def testing(dice: Dice, scene: Scene) -> Exercise:
    xs, ys, slope, intercept = _points(dice, scene)
    later = [xs[-1] + each for each in (1, 2, 3)]
    seen = [slope * x + intercept + error for x, error in zip(later, _errors(dice, 3), strict=True)]
    result = _fitted(
        scene, xs + later, ys + seen, RegressionSettings(split=Split.LAST, test_last=3, predict=(later[0],))
    )
    questions = (
        ask(result, "prediction", f"What does the line predict for {scene.unit} 6?"),
        ask(result, "mae", "What is the MAE on the three test rows?"),
        ask(result, "rmse", "What is the RMSE on the three test rows?"),
    )
    story = (
        f"The line {scene.y} = {str(slope).replace('-', '−')} × {scene.x} + {intercept} was fitted on "
        f"{scene.unit}s 1 to 5. Test it on {scene.unit}s 6 to 8, which it has not seen."
    )
    return Exercise("Test a line", story, sideways(result.study, scene.unit), result.study, questions)


def _errors(dice: Dice, rows: int) -> list[int]:
    """Of both signs and with one large, so that a forgotten sign or square gives a different answer."""
    while True:
        errors = [dice.between(-3, 3) for _ in range(rows - 1)] + [dice.pick((-1, 1)) * dice.between(5, 8)]
        if min(errors) < 0 < max(errors) and sum(errors) != 0:
            return dice.shuffled(errors)


def _points(dice: Dice, scene: Scene) -> tuple[list[int], list[int], int, int]:
    """Five points, with the slope and intercept of their line."""
    first, gap = dice.between(1, 4), dice.between(1, 2)
    slope = scene.direction * dice.between(2, 4)
    intercept = dice.between(10, 28) if slope > 0 else dice.between(75, 95)
    xs, flip = [first + gap * at for at in range(5)], dice.pick((-1, 1))
    ys = [slope * x + intercept + flip * miss for x, miss in zip(xs, dice.pick(_LEVEL_MISSES), strict=True)]
    return xs, ys, slope, intercept


def _predicted(actual: list[int], errors: list[int]) -> Result:
    predicted = [value - error for value, error in zip(actual, errors, strict=True)]
    return judged([("Actual", Role.ACTUAL, actual), ("Predicted", Role.PREDICTION, predicted)], RegressionSettings())


def _fitted(scene: Scene, xs: list[int], ys: list[int], settings: RegressionSettings) -> Result:
    return judged([(scene.x, Role.X, xs), (scene.y, Role.Y, ys)], settings)


FORMS = (from_predictions, against_the_mean, testing, fitting)
