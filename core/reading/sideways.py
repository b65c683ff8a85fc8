"""Small tables that lie on their side, as textbooks print them: x in one row and y in the next."""

from collections.abc import Sequence

from core.interpretation import CellKind, cell_kind, is_role_word

MOST_ROWS = 8


def turned_upright(rows: Sequence[Sequence[str]]) -> tuple[list[str], list[Sequence[str]]] | None:
    """The names and the columns, if each of these rows is a name followed by its values."""
    if not 1 < len(rows) <= MOST_ROWS or len(rows[0]) <= len(rows) + 1:
        return None
    names, columns = [row[0] for row in rows], [row[1:] for row in rows]
    values = {cell for column in columns for cell in column}
    if any(cell_kind(name) is not CellKind.WORD or name in values for name in names) or len(set(names)) < len(names):
        return None
    numeric = all(cell_kind(cell) is not CellKind.WORD for cell in columns[0])
    labelled = not set(columns[0]).isdisjoint(columns[1]) and not any(map(is_role_word, columns[0]))
    with_roles = sum(is_role_word(name) or name == "y" for name in names)
    is_sideways = (numeric and len(rows) == 2) or ((numeric or labelled) and with_roles > 1)
    return (names, columns) if is_sideways else None
