"""A project, and the JSON that describes all of it but the cells."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, TypeVar

import msgspec

from core.classification import ClassificationSettings
from core.errors import InputError
from core.origin import Origin
from core.regression import RegressionSettings
from core.study import Kind, LabelRules, Notation, Role, Settings, Study
from core.table import Block, Column, ColumnId, Table

FORMAT = 1

OneKind = TypeVar("OneKind", bound=Settings)


@dataclass(frozen=True)
class Project:
    classification: Study[ClassificationSettings]
    regression: Study[RegressionSettings]
    current: Kind = Kind.CLASSIFICATION


class NewerFormatError(InputError):
    pass


@dataclass(frozen=True)
class Tab(Generic[OneKind]):
    """A study without its cells. Pairs stand in for mappings, because JSON objects need not keep their order."""

    rows: int
    columns: tuple[Column, ...]
    roles: tuple[tuple[ColumnId, Role], ...]
    settings: OneKind
    notations: tuple[tuple[ColumnId, Notation], ...] = ()
    label_rules: LabelRules = field(default_factory=LabelRules)
    origin: Origin = field(default_factory=Origin)
    seed: int = 0

    def __post_init__(self) -> None:
        ids, names = {column.id for column in self.columns}, {column.name for column in self.columns}
        if not len(ids) == len(names) == len(self.columns):
            raise ValueError("two columns share an id or a name")
        if not ids >= {column for column, _ in (*self.roles, *self.notations)}:
            raise ValueError("a role or a notation belongs to no column")
        single = [role for _, role in self.roles if not role.is_model]
        if len(single) > len(set(single)):
            raise ValueError("two columns share a role that only one can have")
        if self.rows < 0 or self.seed < 0:
            raise ValueError("a number is negative")

    def study(self, blocks: tuple[Block, ...]) -> Study[OneKind]:
        table = Table(self.columns, blocks)
        roles, notations = dict(self.roles), dict(self.notations)
        return Study(table, roles, self.settings, notations, self.label_rules, self.origin, self.seed)


@dataclass(frozen=True)
class _Version:
    application: Literal["fourfold"]
    format: int


@dataclass(frozen=True)
class Manifest(_Version):
    current: Kind
    classification: Tab[ClassificationSettings]
    regression: Tab[RegressionSettings]

    def project(self, blocks: Callable[[Kind, int, tuple[Column, ...]], tuple[Block, ...]]) -> Project:
        """With the cells that `blocks` gives for a tab's kind, number of rows and columns."""
        labels, points = self.classification, self.regression
        return Project(
            labels.study(blocks(Kind.CLASSIFICATION, labels.rows, labels.columns)),
            points.study(blocks(Kind.REGRESSION, points.rows, points.columns)),
            self.current,
        )


def encoded(project: Project, keep_paths: bool) -> str:
    tabs = _tab(project.classification, keep_paths), _tab(project.regression, keep_paths)
    manifest = Manifest("fourfold", FORMAT, project.current, *tabs)
    plain = msgspec.to_builtins(manifest, enc_hook=lambda number: number.item())  # Charts give numpy's numbers.
    # The standard encoder, unlike msgspec's, takes a file name that is not valid Unicode.
    return json.dumps(plain, indent=1)


def decoded(text: bytes, file_name: str) -> Manifest:
    plain = json.loads(text)
    version = msgspec.convert(plain, _Version).format
    if version > FORMAT:
        raise NewerFormatError(
            f"{file_name} was saved by a newer version of Fourfold, in format {version}. "
            f"This version reads format {FORMAT}. Update Fourfold to open it."
        )
    return msgspec.convert(plain, Manifest)


def _tab(study: Study[OneKind], keep_path: bool) -> Tab[OneKind]:
    return Tab(
        study.table.length,
        study.table.columns,
        tuple(study.roles.items()),
        study.settings,
        tuple(study.notations.items()),
        study.label_rules,
        study.origin if keep_path else replace(study.origin, path=None),
        study.seed,
    )
