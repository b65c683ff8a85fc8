"""Guessing the roles of a regression table: from header words, then values, then position."""

from collections.abc import Callable, Mapping, Sequence

from core.errors import InputError
from core.interpretation.cell_kinds import CellKind
from core.interpretation.profile import Profile, guess_group
from core.study import Role


def guess_for_points(columns: Sequence[Profile], given: Mapping[Profile, Role]) -> dict[Profile, Role]:
    held = set(given.values())
    wants_line, wants_predictions = bool(held & {Role.X, Role.Y}), bool(held & {Role.ACTUAL, Role.PREDICTION})
    if wants_line and wants_predictions:
        raise InputError("Name either x and y, to fit a line, or the actual values and predictions, but not both.")
    free = [column for column in columns if column not in given and not column.header.says_identifier]
    free = [column for column in free if _could_be_measured(column)]
    numeric = [column for column in free if column.kind is not CellKind.DATE]
    if not wants_line and (wants_predictions or _names_predictions(numeric)):
        roles = {**given, **_actual_and_predictions(numeric, given)}
    else:
        roles = {**given, **_x_and_y(free, given)}
    roles |= guess_group(columns, roles)
    unused = [column for column in columns if column not in roles]
    # In a wider table, a column called count is as likely to be one more measurement.
    if len(unused) == 1 and unused[0].header.says_count and Role.COUNT not in held and _is_count(unused[0], roles):
        roles[unused[0]] = Role.COUNT
    return roles


def _could_be_measured(column: Profile) -> bool:
    if column.header.words in ({"x"}, {"y"}):
        return True  # If it holds no numbers, the message then quotes a cell.
    is_named = column.header.lean or column.header.insists_on_prediction
    return column.kind in (CellKind.NUMBER, CellKind.DATE) or (column.kind is CellKind.EMPTY and bool(is_named))


def _is_count(column: Profile, roles: Mapping[Profile, Role]) -> bool:
    named_alike = all(abs(other.header.lean) >= 2 for other, role in roles.items() if role is Role.Y)
    return named_alike and column.is_numeric and not column.has_fractions and not column.is_counter


def _names_predictions(columns: Sequence[Profile]) -> bool:
    if any(column.header.insists_on_prediction for column in columns):
        return True
    others = [column for column in _without_row_numbers(columns, 2) if column.header.actual_rank < 2]
    actual = next((column for column in columns if column.header.actual_rank == 2), None)
    if actual is None or not others:
        return False
    plain = [column for column in others if column.header.lean >= 0]
    signs = (
        actual.header.says_only_actual,
        len(plain) == len(others),
        any(column.header.says_prediction or _overlap(column, actual) for column in plain),
    )
    return sum(signs) >= 2


def _overlap(column: Profile, actual: Profile) -> bool:
    own, real = column.numbers, actual.numbers
    return not (len(own) and len(real)) or bool(own.min() <= real.max() and real.min() <= own.max())


def _without_row_numbers(columns: Sequence[Profile], needed: int) -> Sequence[Profile]:
    kept = [column for column in columns if abs(column.header.lean) >= 2 or not column.is_row_number]
    return kept if len(kept) >= needed else columns


def _actual_and_predictions(free: Sequence[Profile], given: Mapping[Profile, Role]) -> dict[Profile, Role]:
    models = [column for column, role in given.items() if role is Role.PREDICTION]
    models = models or [column for column in free if column.header.says_prediction]
    others = [column for column in free if column not in models]
    others = [column for column in others if not column.header.says_count] or others
    roles = dict.fromkeys(models, Role.PREDICTION)
    if Role.ACTUAL not in given.values():
        actual = _clear_best(
            _without_row_numbers(others, 1),
            lambda column: (
                column.header.actual_rank,
                any(column.header.words < model.header.words for model in models),
                max(column.header.lean, 0),
            ),
        )
        if actual is None:
            return roles
        roles[actual] = Role.ACTUAL
    if Role.PREDICTION in given.values():
        return roles
    actual = next(column for column, role in {**given, **roles}.items() if role is Role.ACTUAL)
    if not models:
        rest = [column for column in others if column is not actual and not column.header.says_group]
        rest = [column for column in rest if column.header.lean >= 0] or rest
        models = list(_without_row_numbers(rest, 1))
    sure = [column for column in models if not column.header.is_detail_beside(actual.header)]
    return {actual: Role.ACTUAL} | dict.fromkeys(sure or models, Role.PREDICTION)


def _x_and_y(free: Sequence[Profile], given: Mapping[Profile, Role]) -> dict[Profile, Role]:
    wanted = [role for role in (Role.X, Role.Y) if role not in given.values()]
    free = _without_row_numbers(free, len(wanted))
    if len(wanted) == 2 and len(free) <= 2:
        # One weak word, such as minutes or age, does not outweigh the position.
        swapped = len(free) == 2 and free[0].header.lean - free[1].header.lean >= 2
        ordered = sorted(free[::-1] if swapped else free, key=lambda column: column.kind is not CellKind.DATE)
        lone_y = len(free) == 1 and free[0].header.lean > 0
        return dict(zip(ordered, wanted[lone_y:], strict=False))
    roles: dict[Profile, Role] = {}
    numeric = [column for column in free if column.kind is not CellKind.DATE]
    if Role.Y in wanted and (y := _guess_y(numeric)):
        roles[y] = Role.Y
    # A date beside two measurements says when they were taken.
    rest = [column for column in numeric if column not in roles] or [column for column in free if column not in roles]
    if Role.X in wanted and (x := _clear_best(rest, lambda column: (-column.header.lean,))):
        roles[x] = Role.X
    return roles


def _guess_y(numeric: Sequence[Profile]) -> Profile | None:
    if len(numeric) == 2 and numeric[0].header.lean == numeric[1].header.lean:
        return numeric[1]
    return _clear_best(numeric, lambda column: (column.header.lean,))


def _clear_best(columns: Sequence[Profile], merit: Callable[[Profile], tuple[int, ...]]) -> Profile | None:
    ranked = sorted(columns, key=merit, reverse=True)
    return ranked[0] if len(ranked) == 1 or (ranked and merit(ranked[0]) > merit(ranked[1])) else None
