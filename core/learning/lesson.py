"""The lesson file: plain TOML that is checked against these types, and never run. See docs/lesson-format.md."""

import hashlib
import math
import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from core.errors import InputError
from core.finding import Concern
from core.study import Kind, Role
from core.wording import listed

_MOST_BYTES = 1_000_000

Title = Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
Prose = Annotated[str, msgspec.Meta(max_length=5_000)]


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is refused, since ignoring it would change a task without a word."""


class Data(_Part, frozen=True):
    example: str | None = None
    kind: Kind | None = None
    table: str | None = None
    roles: dict[str, Role] = {}
    settings: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if (self.example is None) == (self.table is None):
            raise ValueError("Give either `example` or `table`")
        if self.table is not None and self.kind is None:
            raise ValueError('A `table` needs a `kind`: "classification" or "regression"')
        if self.example is not None and (self.kind or self.roles):
            raise ValueError("An `example` has its own `kind` and `roles`")


class Quantity(_Part, frozen=True):
    measure: str
    model: str | None = None  # None is the model in sight.


class Condition(Quantity, frozen=True):
    at_least: float | None = None
    at_most: float | None = None

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.at_least, self.at_most) if limit is not None]
        if not limits or not all(map(math.isfinite, limits)):
            raise ValueError("Give a number for `at_least`, `at_most` or both")
        if limits != sorted(limits):
            raise ValueError("`at_least` is above `at_most`")


class Option(_Part, frozen=True):
    text: Annotated[str, msgspec.Meta(min_length=1, max_length=300)]
    right: bool = False
    why: Prose = ""


class Step(_Part, frozen=True):
    title: Title
    data: str | None = None  # None is that of the step before.
    settings: dict[str, Any] = {}
    table: bool = False
    view: str | None = None
    model: str | None = None
    hide: Literal["answer", "results"] | None = None
    reveal: bool = True
    text: Prose = ""
    formula: Prose = ""
    task: Prose = ""
    answer: Quantity | None = None
    choices: Annotated[tuple[Option, ...], msgspec.Meta(max_length=8)] = ()
    reach: tuple[Condition, ...] = ()
    may_edit: tuple[str, ...] = ()
    hint: Prose = ""
    after: Prose = ""

    def __post_init__(self) -> None:
        checks = sum(map(bool, (self.answer, self.choices, self.reach)))
        if checks != bool(self.task):
            raise ValueError("A `task` goes with exactly one of `answer`, `choices` and `reach`")
        if self.choices and not any(option.right for option in self.choices):
            raise ValueError("One of the `choices` needs `right = true`")
        if self.may_edit and not self.reach:
            raise ValueError("`may_edit` goes with `reach`")

    @property
    def needs_table(self) -> bool:
        return self.table or self.hide == "results" or bool(self.may_edit)


class Lesson(_Part, frozen=True):
    title: Title
    data: dict[str, Data]
    steps: Annotated[tuple[Step, ...], msgspec.Meta(min_length=1, max_length=40)] = msgspec.field(name="step")
    about: Prose = ""
    explains: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for code in set(self.explains) - {concern.code for concern in Concern}:
            raise ValueError(f"`explains` names {code}, which is not the code of a finding")
        for number, step in enumerate(self.steps, 1):
            if step.data not in self.data and (step.data is not None or number == 1):
                raise ValueError(f"Step {number} needs `data` to name one of: {listed(list(self.data), 8) or 'none'}")

    @property
    def key(self) -> str:
        """What progress is kept under. It outlasts a reworded explanation, but not a change to the tasks."""
        tasks = msgspec.json.encode([self.title, [step.task for step in self.steps]])
        return hashlib.sha256(tasks).hexdigest()[:16]

    def data_name(self, index: int) -> str:
        return next(step.data for step in self.steps[index::-1] if step.data is not None)


@cache
def course() -> tuple[Lesson, ...]:
    """The built-in lessons, in the order of their file names."""
    found = sorted((files("resources") / "lessons").iterdir(), key=lambda file: file.name)
    return tuple(parse_lesson(file.read_text("utf-8")) for file in found if file.name.endswith(".toml"))


def read_lesson(path: Path) -> Lesson:
    try:
        if not path.is_file():
            raise InputError("There is no such file.")
        if path.stat().st_size > _MOST_BYTES:
            raise InputError("A lesson file can be at most 1 MB.")
        return parse_lesson(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("Save the file as UTF-8 text.") from None
    except OSError as error:
        raise InputError(f"It could not be read: {(error.strerror or str(error)).lower()}.") from None


def parse_lesson(text: str) -> Lesson:
    try:
        return msgspec.convert(tomllib.loads(text), Lesson)
    except msgspec.ValidationError as error:
        raise InputError(_in_plain_words(str(error))) from None
    except ValueError as error:
        raise InputError(f"It is not valid TOML: {error}.") from None
    except RecursionError:
        raise InputError("Its brackets are nested too deeply.") from None


def flowing(prose: str) -> str:
    """Lines of a paragraph joined, so that the file's line breaks do not decide the screen's."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", prose.strip()))


def _in_plain_words(message: str) -> str:
    """msgspec says "Object missing required field `title` - at `$.step[2]`", and counts from 0."""
    problem, _, path = message.partition(" - at `$.")
    problem = re.sub(r"^Object missing required field (.*)", r"\1 is missing", problem)
    problem = re.sub(r"^Object contains unknown field", "There is no key called", problem)
    problem = re.sub(r"^Invalid enum value (.*)", r"\1 is not one of the values allowed here", problem)
    place = re.sub(r"\[(\d+)]", lambda found: f" {int(found[1]) + 1}", path.rstrip("`").replace("[...]", ""))
    return f"In {place.replace('.', ', ')}: {problem}." if place else f"{problem}."
