from core.editing.order import Area, Order
from core.editing.pasting import paste
from core.evaluation import settings_type
from core.study import Kind, Role, Study
from core.table import Table


def study_of(columns, roles=(Role.ACTUAL, Role.PREDICTION), kind=Kind.CLASSIFICATION):
    """From {name: cells}. A string stands for its words."""
    cells = [each.split() if isinstance(each, str) else each for each in columns.values()]
    table = Table.of(list(columns), cells)
    return Study(table, dict(zip(table.names, roles, strict=False)), settings_type(kind)())


def points(columns):
    return study_of(columns, (Role.X, Role.Y), Kind.REGRESSION)


def columns_of(study):
    return {name: study.table.texts(column).to_list() for column, name in study.table.names.items()}


def rows_of(study):
    return [list(row) for row in zip(*columns_of(study).values(), strict=True)]


def roles_of(study):
    return {study.table.names[column]: role.value for column, role in study.roles.items()}


def pasted(study, source, place=0, column=0):
    return paste(study, Order(study.table), [Area.cell(place, column)], source)
