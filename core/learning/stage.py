"""A step of a lesson with its data loaded, and the checking of its task against the result in sight."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any

from core import wording
from core.classification import ClassificationResult
from core.errors import InputError
from core.evaluation import evaluate, settings_type
from core.examples import load_example, settings_of
from core.interpretation import label_key
from core.learning.lesson import Condition, Data, Lesson, Quantity, Step, flowing
from core.learning.marking import Mark, Reading
from core.learning.measures import MEASURES, model_named, read
from core.progress import checkpoint
from core.reading import read_study
from core.regression.terms import MY_LINE
from core.result import Result
from core.study import Kind, Study

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Stage:
    """Wherever a method takes `shown`, that is the index of the model in sight."""

    step: Step
    start: Result

    @property
    def first_model(self) -> int:
        found = 0 if self.step.model is None else model_named(self.start, self.step.model)
        if found is None:
            raise InputError("The baseline is always in sight, so it cannot be the `model` to show.")
        return found

    def mark_typed(self, typed: str, result: Result, shown: int) -> Mark:
        assert self.step.answer is not None
        try:
            mark = _read(self.step.answer, result, shown).mark(typed)
        except InputError as error:
            return Mark(False, str(error))
        if mark.right or self._spoiled(result) is None:
            return mark
        return replace(
            mark, text=f"{mark.text} The data has been changed, and the answer is for the data as it is now."
        )

    def mark_choice(self, chosen: int | None) -> Mark:
        if chosen is None:
            return Mark(False, "Choose one of the answers first.")
        option = self.step.choices[chosen]
        return Mark(option.right, f"{'Right.' if option.right else 'Not that one.'} {flowing(option.why)}".strip())

    def mark_state(self, result: Result, shown: int) -> Mark:
        problems = (self._spoiled(result), *(_unmet(each, result, shown) for each in self.step.reach))
        problem = next(filter(None, problems), None)
        return Mark(True, "Done.") if problem is None else Mark(False, f"Not yet. {problem}")

    def _spoiled(self, result: Result) -> str | None:
        """How the question itself was changed, which would make any target easy to reach."""
        before, now = self.start.study, result.study
        for column, role in before.roles.items():
            name = before.table.names[column]
            if now.roles.get(column) is not role:
                return f"The column {name} has to keep its role. Start this step again to put it back."
            if name not in self.step.may_edit and not now.table.texts(column).equals(before.table.texts(column)):
                return f"The column {name} has to stay as it was. Start this step again to put it back."
        if result.rows.left_out > self.start.rows.left_out:
            return "Rows are being left out, and every row has to count. Fill in the cells that are empty or wrong."
        if _positive(result) != _positive(self.start):
            return f"The positive class has to stay {_positive(self.start) or 'unset'}."
        return None


def stages_of(lesson: Lesson) -> tuple[Stage, ...]:
    """Every step is tried out at once, so that a fault shows when the lesson is opened and not in front of a class."""
    studies = {}
    for name, data in lesson.data.items():
        with _blaming(f"data {name}"):
            studies[name] = _with_settings(_study(data), data.settings)
    stages = []
    for index, step in enumerate(lesson.steps):
        checkpoint()
        with _blaming(f"step {index + 1}"):
            stages.append(Stage(step, evaluate(_with_settings(studies[lesson.data_name(index)], step.settings))))
            _try_out(stages[-1])
    return tuple(stages)


def _study(data: Data) -> Study[Any]:
    if data.kind is None or data.table is None:
        return load_example(data.example or "")
    named = [(role, name) for name, role in data.roles.items()]
    return read_study(data.table, settings_type(data.kind)(), named=named)


def _with_settings(study: Study[Any], changes: dict[str, Any]) -> Study[Any]:
    values = {field.name: getattr(study.settings, field.name) for field in fields(study.settings)}
    for key in changes.keys() - values.keys():
        raise InputError(f"A {study.kind} has no setting called {key}.")
    return replace(study, settings=settings_of(study.kind, values | changes))


def _try_out(stage: Stage) -> None:
    step, start = stage.step, stage.start
    shown = stage.first_model
    asked = start.study.settings.positive if isinstance(start, ClassificationResult) else None
    if asked is not None and label_key(asked) != label_key(_positive(start) or ""):
        raise InputError(f"There is no class called {asked} to be the positive one.")
    for name in set(step.may_edit) - set(start.study.table.names.values()):
        raise InputError(f"There is no column called {name}.")
    if step.answer is not None:
        _read(step.answer, start, shown)
    for condition in step.reach:
        # The student may be the one who brings the number about, by setting costs or drawing a line.
        if condition.measure not in MEASURES[start.study.kind]:
            read(start, condition.measure, None)
        if condition.model and not (start.study.kind is Kind.REGRESSION and _is_my_line(condition)):
            model_named(start, condition.model)
    if step.reach and stage.mark_state(start, shown).right:
        raise InputError("Its `reach` is met before the student has done anything.")


def _is_my_line(quantity: Quantity) -> bool:
    return (quantity.model or "").casefold() == MY_LINE.casefold()


def _read(quantity: Quantity, result: Result, shown: int) -> Reading:
    return read(result, quantity.measure, shown if quantity.model is None else model_named(result, quantity.model))


def _unmet(condition: Condition, result: Result, shown: int) -> str | None:
    if _is_my_line(condition) and all(model.name != MY_LINE for model in result.models):
        return "Turn on My line, above the plot."
    try:
        reading = _read(condition, result, shown)
    except InputError as error:
        return str(error)
    low, high, value = condition.at_least, condition.at_most, reading.value
    if low is not None and value < low - _ROUNDING:
        limit, side = low, "at least "
    elif high is not None and value > high + _ROUNDING:
        limit, side = high, "at most "
    else:
        return None
    # Enough digits that 0.799 does not read as the 0.8 that it falls short of.
    digits = next((each for each in range(2, 12) if abs(round(value, each) - limit) > _ROUNDING), 12)
    now = reading.text if reading.is_count else wording.number(value, digits)
    return (
        f"{reading.name}: now {now}, and the task needs {'' if low == high else side}{wording.significant(limit, 12)}."
    )


def _positive(result: Result) -> str | None:
    if isinstance(result, ClassificationResult) and result.positive is not None:
        return result.classes[result.positive]
    return None


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In {place}: {error}") from None
