"""An exercise: a story, a small table, and questions that the app's own results answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.evaluation import assess
from core.learning.marking import Reading
from core.learning.measures import read
from core.result import Result
from core.study import Role, Study
from core.table import Table

Grid = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Question:
    text: str
    measure: str
    reading: Reading


@dataclass(frozen=True)
class Exercise:
    title: str
    story: str
    grid: Grid  # The table as shown. Its first row and its first column are headings.
    study: Study[Any]
    questions: tuple[Question, ...]


def judged(columns: Sequence[tuple[str, Role, Sequence[object]]], settings: Any) -> Result:
    """The first result is enough: for a table this small it lacks only the tests, which no question asks about."""
    table = Table.of([name for name, _, _ in columns], [[str(cell) for cell in cells] for _, _, cells in columns])
    roles = dict(zip(table.names, (role for _, role, _ in columns), strict=True))
    return next(assess(Study(table, roles, settings)))


def ask(result: Result, measure: str, text: str, of_baseline: bool = False) -> Question:
    reading = read(result, measure, None if of_baseline else 0)
    assert reading.working is not None
    working = replace(reading.working, steps=(*reading.working.steps[:-1], reading.text))
    return Question(text, measure, replace(reading, working=working))


def sideways(study: Study[Any], unit: str) -> Grid:
    """A column for each numbered row, which takes three lines on a page instead of a dozen."""
    table = study.table
    numbers = (unit.capitalize(), *(str(row + 1) for row in range(table.length)))
    rows = ((name, *(text.replace("-", "−") for text in table.texts(column))) for column, name in table.names.items())
    return (numbers, *rows)
