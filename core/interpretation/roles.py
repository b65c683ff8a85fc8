"""Which roles a study needs, and giving columns the roles that were named or can be guessed."""

from collections.abc import Mapping, Sequence

from core.errors import InputError
from core.interpretation.guess_for_labels import guess_for_labels
from core.interpretation.guess_for_points import guess_for_points
from core.interpretation.headers import ADDED
from core.interpretation.labels import exact_key
from core.interpretation.profile import Profile
from core.limits import MAX_CLASSES
from core.study import Kind, Role
from core.table import ColumnId, Table
from core.wording import listed

_FEW_CLASSES = 20


def guess_roles(table: Table, kind: Kind, named: Sequence[tuple[Role | None, str]] = ()) -> dict[ColumnId, Role]:
    """The named roles, in the order named, and safe guesses for the rest. A role with no safe guess is left open.

    A column that is named with None gets no role.
    """
    given: dict[ColumnId, Role | None] = {}
    for role, name in named:
        column = _find_column(table, name)
        if given.setdefault(column, role) is not role:
            raise InputError(f"The column {name} cannot be both {given[column] or 'ignored'} and {role or 'ignored'}.")
    profiles = {column: Profile(table, column) for column in table.names}
    guess = guess_for_labels if kind is Kind.CLASSIFICATION else guess_for_points
    wanted = [profile for column, profile in profiles.items() if given.get(column, _may_be_guessed(profile))]
    roles = guess(wanted, {profiles[column]: role for column, role in given.items() if role})
    return {column: roles[profiles[column]] for column in (*given, *table.names) if profiles[column] in roles}


def _may_be_guessed(column: Profile) -> bool:
    # Obs and Reference name the actual values, but in a wider table also the rows.
    if column.header.words in ({"obs"}, {"reference"}) and len(column.table.columns) > 2:
        are_codes = not column.is_numeric and column.is_varied and len(set(column.glance)) == len(column.glance)
        return not (are_codes or column.is_row_number)
    return not column.header.text.endswith(ADDED)


def likely_kind(table: Table) -> Kind | None:
    """Whether a table looks like labels or like points; None if it could be either, or neither."""
    guesses = {kind: guess_roles(table, kind) for kind in Kind}
    fitting = [kind for kind, roles in guesses.items() if not roles_wanted(kind, roles)]
    if len(fitting) < 2:
        return next(iter(fitting), None)
    actual = next(Profile(table, column) for column, role in guesses[Kind.CLASSIFICATION].items() if role == "actual")
    models = [Profile(table, column) for column, role in guesses[Kind.CLASSIFICATION].items() if role.is_model]
    if not actual.header.actual_rank and all(_is_measurement(model) for model in models):
        return Kind.REGRESSION if actual.header.says_group else None
    classes = len(actual.labels.names)
    if actual.has_fractions or classes > min(MAX_CLASSES, max(2, len(actual.texts) * 0.7)):
        return Kind.REGRESSION
    return Kind.CLASSIFICATION if classes <= _FEW_CLASSES else None


def _is_measurement(column: Profile) -> bool:
    """Numbers that only a column of two words beside them would make a score."""
    is_named = column.header.says_score or column.header.says_prediction
    return column.has_fractions and not column.is_within_0_and_1 and not is_named


def has_x_and_y(kind: Kind, roles: Mapping[ColumnId, Role]) -> bool:
    return kind is Kind.REGRESSION and {Role.X, Role.Y} <= {*roles.values()}


def roles_in_use(kind: Kind, roles: Mapping[ColumnId, Role]) -> dict[ColumnId, Role]:
    """A regression either fits a line, once it has x and y, or judges given predictions."""
    idle: tuple[Role, ...] = ()
    if kind is Kind.REGRESSION:
        idle = (Role.ACTUAL, Role.PREDICTION) if has_x_and_y(kind, roles) else (Role.X, Role.Y, Role.SET)
    return {column: role for column, role in roles.items() if role in kind.roles and role not in idle}


def roles_wanted(kind: Kind, roles: Mapping[ColumnId, Role]) -> str:
    """What no column holds yet, in words; empty when there is enough to judge."""
    held = set(roles.values())
    has_model = any(role.is_model for role in held)
    if (Role.ACTUAL in held and has_model) or has_x_and_y(kind, roles):
        return ""
    if kind is Kind.CLASSIFICATION:
        actual, model = "the actual class", "a prediction or a score"
    elif Role.ACTUAL in held or has_model:
        actual, model = "the actual values", "a prediction"
    elif held & {Role.X, Role.Y}:
        return "y" if Role.X in held else "x"
    else:
        return "x and which holds y (or the actual values and a prediction)"
    return " and which holds ".join([actual] * (Role.ACTUAL not in held) + [model] * (not has_model))


def _find_column(table: Table, name: str) -> ColumnId:
    for key in (str, exact_key, lambda text: exact_key(text).casefold()):
        found = [column.id for column in table.columns if key(column.name) == key(name)]
        if len(found) == 1:
            return found[0]
    raise InputError(f"There is no column called {name}. The columns are {listed(list(table.names.values()), 30)}.")
