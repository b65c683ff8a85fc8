"""Small tables that lie on their side, as textbooks print them: x in one row and y in the next."""

from collections.abc import Sequence

from core.interpretation import CellKind, cell_kind, is_role_word

MOST_ROWS = 8
_LONG_ROW = 5


def turned_upright(rows: Sequence[Sequence[str]]) -> tuple[list[str], list[Sequence[str]]] | None:
    """The names and the columns, if each of these rows is a run of values, with or without a name before it."""
    if not 1 < len(rows) <= MOST_ROWS or len(rows[0]) <= len(rows) + 1:
        return None
    names, columns = [row[0] for row in rows], [row[1:] for row in rows]
    numeric = all(cell_kind(cell) is not CellKind.WORD for cell in columns[0])
    labelled = len({*columns[0]} & {*columns[1]} - {""}) > 0 and not any(map(is_role_word, columns[0]))
    if not (numeric or labelled):
        return None
    values = {cell for column in columns for cell in column}
    are_names = [cell_kind(name) is CellKind.WORD and name not in values for name in names]
    if not any(are_names):
        return ([""] * 2, list(rows)) if len(rows) == 2 and len(rows[0]) >= _LONG_ROW and all(rows[0]) else None
    with_roles = sum(is_role_word(name) or name == "y" for name in names)
    is_sideways = all(are_names) and len(set(names)) == len(names) and (with_roles > 1 or (numeric and len(rows) == 2))
    return (names, columns) if is_sideways else None
