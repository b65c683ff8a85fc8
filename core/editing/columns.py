"""Adding and removing columns, and the names and roles of those that were pasted."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from core.editing.ranges import AnyStudy
from core.errors import InputError
from core.interpretation import guess_roles
from core.interpretation.headers import Header
from core.interpretation.roles import has_x_and_y, roles_in_use
from core.study import Kind, Role
from core.table import ColumnId, edits, filled_length


def with_column(study: AnyStudy, position: int) -> AnyStudy:
    return study.with_table(edits.insert_column(study.table, position, f"column {position + 1}")[0])


def with_model(study: AnyStudy) -> tuple[AnyStudy, int]:
    """An empty column after the last model and of its sort. Also gives its position."""
    models, columns = study.columns(Role.PREDICTION, Role.SCORE), list(study.table.names)
    position = max(map(columns.index, models), default=len(columns) - 1) + 1
    table, column = edits.insert_column(study.table, position, f"model {len(models) + 1}")
    return study.with_table(table).with_role(column, study.roles[models[-1]] if models else Role.PREDICTION), position


def without_columns(study: AnyStudy, columns: Collection[ColumnId]) -> AnyStudy:
    if len(columns) == len(study.table.columns):
        raise InputError("A table needs at least one column. To start again, delete the rows.")
    return study.with_table(edits.delete_columns(study.table, columns))


def renamed(study: AnyStudy, column: ColumnId, name: str) -> AnyStudy:
    if name.strip() == study.table.names.get(column, name.strip()):
        return study
    return study.with_table(edits.rename_column(study.table, column, name.strip()))


def fits_a_line(study: AnyStudy) -> bool:
    return has_x_and_y(study.kind, study.roles)


def introduced(study: AnyStudy, headers: Mapping[ColumnId, str]) -> AnyStudy:
    """Names and roles for columns with new contents. A column that came without a header has "" for one."""
    before = study
    study = _named(study, {column: header for column, header in headers.items() if header})
    for column, header in headers.items():
        if role := _role_said(study, column, Header(header)):
            study = _with_said_role(study, column, role, before.table.names[column], headers)
    study = _with_matching_target(study)
    for column, guess in _guesses(study, headers).items():
        role = study.roles.get(column)
        is_free = guess.is_model or study.column(guess) is None
        # The values tell scores from predictions better than the empty column that they were pasted into.
        if column in headers and is_free and (role is None or (role.is_model and guess.is_model)):
            study = study.with_role(column, guess)
    return study


def _named(study: AnyStudy, headers: Mapping[ColumnId, str]) -> AnyStudy:
    """An empty column gives up its name to one that brings data."""
    names = dict(study.table.names)
    for column, header in headers.items():
        holder = next((other for other, name in names.items() if name == header), column)
        if holder != column and ((holder in headers and headers[holder] != header) or _is_empty(study, holder)):
            names[holder] = names[column]
        names[column] = edits.unused_name(header, {name for other, name in names.items() if other != column})
    columns = tuple(replace(column, name=names[column.id]) for column in study.table.columns)
    return study.with_table(replace(study.table, columns=columns))


def _role_said(study: AnyStudy, column: ColumnId, header: Header) -> Role | None:
    is_regression = study.kind is Kind.REGRESSION
    may_be_other = not (is_regression and column in study.roles)  # A count is also something to predict.
    said = {
        Role.ACTUAL: header.actual_rank == 2,
        Role.SCORE: header.says_score and not is_regression and not header.may_be_another_score,
        Role.PREDICTION: header.insists_on_prediction,
        Role.X: is_regression and header.lean <= -2 and study.column(Role.ACTUAL) is None,
        Role.Y: is_regression and header.lean >= 2 and study.column(Role.ACTUAL) is None,
        Role.COUNT: may_be_other and header.says_count and column in study.roles,
        Role.GROUP: may_be_other and header.says_group and column in study.roles,
    }
    return next((role for role, is_said in said.items() if is_said), None)


def _with_said_role(
    study: AnyStudy, column: ColumnId, role: Role, old_name: str, pasted: Collection[ColumnId]
) -> AnyStudy:
    """An empty column that was waiting for this role waits for the pasted column's old one instead."""
    old_role = study.roles.get(column)
    holders = [other for other in study.columns(role) if other not in pasted]
    waiting = next((other for other in holders if _is_empty(study, other)), None)
    if role is old_role or (holders and waiting is None and not role.is_model):
        return study
    study = study.with_role(column, role)
    if waiting is None or old_role is None:
        return study
    study = study.with_role(waiting, old_role)
    return study if old_name in study.table.names.values() else renamed(study, waiting, old_name)


def _with_matching_target(study: AnyStudy) -> AnyStudy:
    """What is predicted is called y beside an x, and actual beside predictions."""
    held = {*study.roles.values()} & {Role.X, Role.Y, Role.ACTUAL, Role.PREDICTION}
    for partner, wrong, right in ((Role.X, Role.ACTUAL, Role.Y), (Role.PREDICTION, Role.Y, Role.ACTUAL)):
        if held == {partner, wrong}:
            return study.with_role(study.columns(wrong)[0], right)
    return study


def _guesses(study: AnyStudy, pasted: Collection[ColumnId]) -> dict[ColumnId, Role]:
    table = study.table
    # Naming a model would stop the guess of any other.
    given = {column: role for column, role in roles_in_use(study.kind, study.roles).items() if not role.is_model}
    others = {column for column in table.names if column not in given and column not in pasted}
    named = [(role, table.names[column]) for column, role in given.items()]
    return guess_roles(edits.delete_columns(table, others), study.kind, named)


def _is_empty(study: AnyStudy, column: ColumnId) -> bool:
    return not filled_length(study.table, column)
