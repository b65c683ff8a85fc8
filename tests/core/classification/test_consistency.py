"""The same rows give the same result, however they are ordered, counted or arrived at."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.classification import assess
from core.table import edits
from tests.core.classification.making import GOALS, assert_close, firm, noisy, scored, seeds, study, two_classes

goals = st.sampled_from(GOALS)


def columns(random, rows=None):
    actual = two_classes(random) if rows is None else (random.random(rows) < 0.3).astype(int)
    scores = scored(random, actual), scored(random, actual, 3, probabilities=False)
    return [actual, noisy(random, actual), *scores, random.choice(["east", "west"], len(actual))]


def of(cells, **more):
    actual, labels, first, second, group = cells
    return study(actual, {"a": labels}, {"b": first, "c": second}, group=group, **more)


def texts(table):
    return [table.texts(column).to_list() for column in table.names]


@settings(max_examples=25)
@given(seeds, goals)
def test_row_order_changes_nothing(seed, goal):
    random = np.random.default_rng(seed)
    cells = columns(random)
    order = random.permutation(len(cells[0]))
    assert_close(
        firm(of([each[order] for each in cells], block=8, **goal)).to_json(), firm(of(cells, **goal)).to_json()
    )


@settings(max_examples=25)
@given(seeds, goals)
def test_a_count_column_equals_repeated_rows(seed, goal):
    random = np.random.default_rng(seed)
    cells = columns(random)
    count = np.r_[1, random.integers(4, size=len(cells[0]) - 1)]
    repeated = firm(of([each.repeat(count) for each in cells], **goal))
    assert_close(firm(of(cells, count=count, block=8, **goal)).to_json(), repeated.to_json())


@pytest.mark.parametrize("goal", GOALS)
def test_counts_in_the_billions(goal):
    cells = columns(np.random.default_rng(1), 200)
    large, small = firm(of(cells, count=[5 * 10**9] * 200, **goal)), firm(of(cells, **goal))
    json.dumps(large.to_json(), allow_nan=False)
    for scaled, plain in zip(large.models, small.models, strict=True):
        assert scaled.counts == tuple(5 * 10**9 * each for each in plain.counts)
        assert scaled.metrics["mcc"].value == pytest.approx(plain.metrics["mcc"].value)
    assert large.verdict.winner is not None


@pytest.mark.parametrize("rows", [50, 21_000])
@pytest.mark.parametrize("goal", GOALS[:3])
def test_quick_equals_firm_wherever_it_has_a_value(rows, goal):
    quick, last = assess(of(columns(np.random.default_rng(2), rows), block=5_000, **goal))
    assert (quick.firm, last.firm, quick.metrics) == (False, True, last.metrics)
    for early, late in zip((*quick.models, quick.baseline), (*last.models, last.baseline), strict=True):
        assert (early.counts, early.threshold) == (late.counts, late.threshold)
        assert {"accuracy", "precision", "recall", "f1", "mcc"} <= early.metrics.keys()
        for key, value in early.metrics.items():
            assert value.value == late.metrics[key].value
            assert value.low in (None, late.metrics[key].low)


@settings(max_examples=12)
@given(seeds, goals)
def test_an_edited_study_equals_a_fresh_one(seed, goal):
    random = np.random.default_rng(seed)
    edited = of(columns(random, 40), block=6, positive="1", **goal)
    for _ in range(6):
        firm(edited)
        table, row, column = edited.table, int(random.integers(edited.table.length)), int(random.integers(4))
        match random.integers(5):
            case 0:
                table = edits.delete_rows(table, np.array([row]))
            case 1:
                table = edits.insert_rows(table, row, 1)
            case _:
                table = edits.set_cell(table, row, column, str(random.choice(["0", "1", "2", ""])))
        edited = edited.with_table(table)
    assert_close(firm(edited).to_json(), firm(of(texts(edited.table), positive="1", **goal)).to_json())


def test_after_an_edit_of_a_large_table_the_quick_matrix_is_exact_for_its_threshold():
    cells = columns(np.random.default_rng(3), 21_000)
    before = of(cells, block=5_000, min_recall=0.8)
    firm(before)
    cells[0][7] = 1 - cells[0][7]
    quick, last = assess(before.with_table(edits.set_cell(before.table, 7, 0, str(cells[0][7]))))
    model = quick.models[2]
    assert model.curves is None
    assert model.counts.tp == cells[0][cells[3] >= model.threshold.value].sum()
    assert_close(last.to_json(), firm(of(cells, min_recall=0.8)).to_json())


def test_a_moved_threshold_and_an_edit_elsewhere_keep_the_curves():
    before = of(columns(np.random.default_rng(4), 21_000), block=5_000)
    score = firm(before).models[1]
    moved = replace(before, settings=before.settings.with_threshold(score.threshold.column, 0.7))
    edited = moved.with_table(edits.set_cell(moved.table, 3, 1, str(1 - int(moved.table.text(3, 1)))))
    quick = next(assess(edited)).models[1]
    assert quick.curves is score.curves
    assert quick.counts.flagged < score.counts.flagged
