"""Small studies for the regression tests."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from core.regression import RegressionSettings, assess
from core.study import Role, Study
from core.table import Cells, Table

TEMP = [8, 11, 13, 15, 18, 20, 22, 25]
SOLD = [96, 90, 84, 82, 70, 66, 61, 52]


def study_of(columns, block_rows=None, **settings):
    """A column named after a role has that role; any other is a prediction. Small blocks stand in for a big table."""
    texts = [[str(value) for value in np.asarray(values).tolist()] for values in columns.values()]
    length = len(texts[0])
    edges = [*range(0, length, block_rows or length), length]
    table = Table.of_parts(list(columns), [[Cells.of(each[a:b]) for each in texts] for a, b in pairwise(edges)])
    roles = {column: Role(name) if name in list(Role) else Role.PREDICTION for column, name in table.names.items()}
    return Study(table, roles, RegressionSettings(**settings))


def bakery(**settings):
    study = study_of({"x": TEMP, "y": SOLD}, **settings)
    return replace(study, table=Table.of(["temp", "sold"], [list(map(str, TEMP)), list(map(str, SOLD))]))


def firm(study):
    *_, result = assess(study)
    return result


def judged(columns, block_rows=None, **settings):
    return firm(study_of(columns, block_rows, **settings))


def noisy_line(count, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(10, 3, count)
    return x, 5 + 2 * x + random.normal(0, 1, count)


def codes(result):
    return [finding.concern.code for finding in result.findings]


def finding(result, code):
    return next(each for each in result.findings if each.concern.code == code)


def column(study, name):
    return study.table.texts(next(each for each, known in study.table.names.items() if known == name)).to_list()
