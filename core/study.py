"""A study: one tab's table, what each column is for, and the settings. An immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, Literal, Protocol, Self, TypeVar

from core.origin import Origin
from core.table import ColumnId, Table


class Role(StrEnum):
    ACTUAL = "actual"
    PREDICTION = "prediction"
    SCORE = "score"
    X = "x"
    Y = "y"
    COUNT = "count"
    GROUP = "group"
    SET = "set"  # "test" marks the rows picked by hand; being a column, it follows every edit of the rows.

    @property
    def caption(self) -> str:
        return self.value if len(self.value) == 1 else self.value.capitalize()

    @property
    def is_model(self) -> bool:
        """Any number of columns may be models; every other role belongs to one column."""
        return self in (Role.PREDICTION, Role.SCORE)


class Kind(StrEnum):
    CLASSIFICATION = "classification"
    REGRESSION = "regression"

    @property
    def caption(self) -> str:
        return self.value.capitalize()

    @property
    def roles(self) -> tuple[Role, ...]:
        if self is Kind.CLASSIFICATION:
            return (Role.ACTUAL, Role.PREDICTION, Role.SCORE, Role.COUNT, Role.GROUP)
        return (Role.X, Role.Y, Role.ACTUAL, Role.PREDICTION, Role.COUNT, Role.GROUP, Role.SET)

    @property
    def number_roles(self) -> tuple[Role, ...]:
        """The roles whose columns hold numbers, not labels."""
        if self is Kind.CLASSIFICATION:
            return (Role.SCORE, Role.COUNT)
        return (Role.X, Role.Y, Role.ACTUAL, Role.PREDICTION, Role.COUNT)


@dataclass(frozen=True)
class Notation:
    """How a column writes numbers and dates. None is undecided: the cells decide when they are read."""

    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None


@dataclass(frozen=True)
class LabelRules:
    """The user's choices about labels. `missing` replaces the words that count as no value."""

    merge: bool = True
    missing: tuple[str, ...] | None = None


class Settings(Protocol):
    """A frozen dataclass of plain data, so that a project can store it."""

    kind: ClassVar[Kind]


AnySettings = TypeVar("AnySettings", bound=Settings, covariant=True)


@dataclass(frozen=True, eq=False)
class Study(Generic[AnySettings]):
    table: Table
    roles: Mapping[ColumnId, Role]
    settings: AnySettings
    notations: Mapping[ColumnId, Notation] = field(default_factory=dict)
    label_rules: LabelRules = field(default_factory=LabelRules)
    origin: Origin = field(default_factory=Origin)
    seed: int = 0

    @property
    def kind(self) -> Kind:
        return self.settings.kind

    def columns(self, *roles: Role) -> tuple[ColumnId, ...]:
        """The columns with any of these roles, in the order of `roles` itself (the table's, unless named)."""
        return tuple(column for column, role in self.roles.items() if role in roles)

    def column(self, role: Role) -> ColumnId | None:
        return next(iter(self.columns(role)), None)

    def with_table(self, table: Table) -> Self:
        """The same study on an edited table, without what it knew about deleted columns."""
        return replace(
            self,
            table=table,
            roles={column: role for column, role in self.roles.items() if column in table.names},
            notations={column: notation for column, notation in self.notations.items() if column in table.names},
        )

    def with_settings(self, settings: Settings) -> Self:
        """The very same study if they are equal to its own, so that no undo step is made."""
        return self if settings == self.settings else replace(self, settings=settings)  # type: ignore[arg-type]

    def with_notation(self, column: ColumnId, **choices: Any) -> Self:
        notation = replace(self.notations.get(column, Notation()), **choices)
        return replace(self, notations={**self.notations, column: notation})

    def with_role(self, column: ColumnId, role: Role | None) -> Self:
        """Give a column a role, or none. A column that loses a one-column role to it gets its old role."""
        roles: dict[ColumnId, Role | None] = {**self.roles}
        holder = None if role is None or role.is_model else self.column(role)
        if holder is not None:
            roles[holder] = roles.get(column)
        roles[column] = role
        return replace(self, roles={each: held for each in self.table.names if (held := roles.get(each))})
