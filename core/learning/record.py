"""What the student has done so far, in one small file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from core.errors import InputError
from core.files import replacing
from core.learning.lesson import Lesson
from core.study import Kind


class _Saved(msgspec.Struct):
    steps: dict[str, set[int]] = msgspec.field(default_factory=dict)
    answers: dict[str, bool] = msgspec.field(default_factory=dict)  # Whether a question's first attempt was right.
    places: dict[str, int] = msgspec.field(default_factory=dict)  # The exercise reached, by set and kind.
    set_number: int = 1


class Record:
    """When a change cannot be saved it still holds in memory, and `warn` is told why."""

    def __init__(self, path: Path, warn: Callable[[str], object]) -> None:
        self._path, self._warn = path, warn
        self._saved = _Saved()
        with suppress(OSError, UnicodeDecodeError, msgspec.DecodeError):  # A missing or damaged file is a fresh start.
            self._saved = msgspec.json.decode(path.read_bytes(), type=_Saved)

    @property
    def set_number(self) -> int:
        return self._saved.set_number

    @property
    def score(self) -> tuple[int, int]:
        """The practice questions that were right at the first attempt, and all that were attempted."""
        return sum(self._saved.answers.values()), len(self._saved.answers)

    def done(self, lesson: Lesson) -> set[int]:
        return self._saved.steps.get(lesson.key, set()) & set(range(len(lesson.steps)))

    def next_step(self, lesson: Lesson) -> int:
        """The first step still to do, or the very first once all are done."""
        return min(set(range(len(lesson.steps))) - self.done(lesson), default=0)

    def place(self, set_number: int, kind: Kind) -> int:
        return max(1, self._saved.places.get(f"{set_number} {kind}", 1))

    def finish_step(self, lesson: Lesson, index: int) -> None:
        self._saved.steps.setdefault(lesson.key, set()).add(index)
        self._save()

    def note_answer(self, question: str, right: bool) -> None:
        self._saved.answers.setdefault(question, right)
        self._save()

    def note_place(self, set_number: int, kind: Kind, exercise: int) -> None:
        self._saved.set_number = set_number
        self._saved.places[f"{set_number} {kind}"] = exercise
        self._save()

    def reset(self) -> None:
        self._saved = _Saved()
        self._save()

    def _save(self) -> None:
        try:
            with suppress(OSError):  # The write then fails too, and names the cause.
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with replacing(self._path, private=True) as file:
                file.write(msgspec.json.encode(self._saved))
        except InputError as error:
            self._warn(f"Your progress will last only until Fourfold closes. {error}")
