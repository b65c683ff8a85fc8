"""Small studies for the classification tests."""

import numpy as np
from hypothesis import strategies as st

from core.classification import ClassificationSettings, assess
from core.study import Role, Study
from core.table import Cells, Table

GOALS = [{}, {"cost_fp": 1, "cost_fn": 4.5}, {"min_recall": 0.8}, {"min_precision": 0.6}, {"max_flagged": 0.3}]
seeds = st.integers(0, 2**32 - 1)


def study(actual, labels=None, scores=None, count=None, group=None, block=None, seed=0, **settings):
    """`labels` and `scores` map names to columns. A small `block` splits the rows as a large table would be."""
    columns = [("actual", Role.ACTUAL, actual)]
    columns += [(name, Role.PREDICTION, cells) for name, cells in (labels or {}).items()]
    columns += [(name, Role.SCORE, cells) for name, cells in (scores or {}).items()]
    extras = (("n", Role.COUNT, count), ("region", Role.GROUP, group))
    names, roles, cells = zip(*columns, *(each for each in extras if each[2] is not None), strict=True)
    texts = [[str(cell) for cell in (each.tolist() if isinstance(each, np.ndarray) else each)] for each in cells]
    size = block or len(actual)
    parts = [[Cells.of(column[start : start + size]) for column in texts] for start in range(0, len(actual), size)]
    table = Table.of_parts(names, parts)
    return Study(table, dict(zip(table.names, roles, strict=True)), ClassificationSettings(**settings), seed=seed)


def firm(a_study):
    return list(assess(a_study))[-1]


def judge(*columns, **more):
    return firm(study(*columns, **more))


def codes(result, model=None):
    return {finding.concern.code for finding in result.findings if model in (None, finding.model)}


def finding(result, code):
    return next(each for each in result.findings if each.concern.code == code)


def noisy(random, actual, classes=2, right=0.7):
    return np.where(random.random(len(actual)) < right, actual, random.integers(classes, size=len(actual)))


def scored(random, actual, decimals=1, probabilities=True):
    """Few decimals give many ties."""
    scores = random.normal(size=len(actual)) + actual - 0.5
    return np.round(1 / (1 + np.exp(-scores)) if probabilities else 3 * scores, decimals)


def two_classes(random, most=60):
    """At least two rows of each."""
    return random.permutation(np.r_[0, 0, 1, 1, random.random(random.integers(most)) < 0.35].astype(int))


def assert_close(got, wanted, path=""):
    """Two JSON values are equal, to rounding."""
    if isinstance(wanted, dict):
        assert got.keys() == wanted.keys(), path
        for key in wanted.keys() - {"notes"}:
            assert_close(got[key], wanted[key], f"{path}/{key}")
    elif isinstance(wanted, list):
        assert len(got) == len(wanted), path
        for index, pair in enumerate(zip(got, wanted, strict=True)):
            assert_close(*pair, f"{path}/{index}")
    elif isinstance(wanted, float):
        assert np.isclose(got, wanted, rtol=1e-7, atol=1e-7), path
    else:
        assert got == wanted, path
