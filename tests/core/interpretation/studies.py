from dataclasses import dataclass

from core.interpretation import guess_roles
from core.origin import Origin, ReadOptions
from core.study import Kind, Study
from core.table import Table


@dataclass(frozen=True)
class OnlyKind:
    kind: Kind


def table_of(columns):
    """Columns given as a dict of name to a list of cells, or to cells separated by bars."""
    cells = [column.split("|") if isinstance(column, str) else column for column in columns.values()]
    return Table.of(list(columns), cells)


def study_of(columns, kind=Kind.CLASSIFICATION, separator=None, named=()):
    table = table_of(columns)
    origin = Origin(used=ReadOptions(separator=separator))
    return Study(table, guess_roles(table, kind, named), OnlyKind(kind), origin=origin)
