from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar

from core.classification.significance import more_than_chance_p, sign_flip_p
from tests.core.classification.making import judge, noisy, scored, seeds, two_classes


def comparison(result, metric):
    return next(each for each in result.comparisons if each.metric == metric)


@pytest.mark.parametrize(
    ("wins", "losses"),
    [(0, 0), (7, 0), (6, 16), (9, 9), (5_000, 5_200), (3_000_000, 3_004_000), (10**7, 10**7 + 9_000)],
)
def test_accuracy_is_compared_by_mid_p_mcnemar(wins, losses):
    result = judge([1, 1, 0], {"a": [1, 0, 0], "b": [0, 1, 0]}, count=[wins, losses, 5])
    exact = mcnemar([[0, wins], [losses, 0]]).pvalue
    wanted = 1 if wins == losses else exact - stats.binom.pmf(wins, wins + losses, 0.5)
    assert comparison(result, "accuracy").p == pytest.approx(wanted, rel=1e-6)


@given(seeds, st.integers(1, 4))
def test_the_sign_flip_test_is_what_trying_every_sign_gives(seed, classes):
    random = np.random.default_rng(seed)
    weights, (wins, losses) = 1 / random.integers(1, 9, classes), random.integers(0, 2 + 2 // classes, (2, classes))
    each = weights.repeat(wins + losses)
    sums = np.abs([np.dot(signs, each) for signs in product((-1, 1), repeat=len(each))])
    seen = abs(weights @ (wins - losses))
    wanted = (np.mean(sums > seen - 1e-9) + np.mean(sums > seen + 1e-9)) / 2 if seen > 1e-9 else 1
    found = sign_flip_p(weights, wins.astype(float), losses.astype(float), 0)
    assert found == pytest.approx(wanted, abs=1e-9 if classes < 3 else 0.03)


@pytest.mark.parametrize(
    ("hits", "drawn", "marked", "rows"), [(7, 13, 10, 100), (2, 50, 10, 100), (1_090, 10**4, 10**5, 10**6)]
)
def test_beating_chance_is_fishers_mid_p(hits, drawn, marked, rows):
    chance = stats.hypergeom(rows, marked, drawn)
    assert more_than_chance_p(hits, drawn, marked, rows) == pytest.approx(
        min(2 * chance.sf(hits) + chance.pmf(hits), 1)
    )


@given(seeds, st.sampled_from([1, 6]))
def test_auc_is_compared_as_delong_defined_it(seed, decimals):
    random = np.random.default_rng(seed)
    actual = np.r_[two_classes(random), [0, 1] * 8]
    scores = np.array([scored(random, actual, decimals) for _ in range(2)])
    ordered = (np.sign(scores[:, actual == 1, None] - scores[:, None, actual == 0]) + 1) / 2
    covariance = sum(np.cov(each) / each.shape[1] for each in (ordered.mean(1), ordered.mean(2)))
    aucs = ordered.mean((1, 2))
    result = judge(actual, scores=dict(zip("ab", scores, strict=True)), block=13)
    z = (aucs[0] - aucs[1]) / np.sqrt([1, -1] @ covariance @ [1, -1])
    assert comparison(result, "auc").p == pytest.approx(2 * stats.norm.sf(abs(z)))
    half = stats.norm.ppf(0.975) * np.sqrt(covariance[0, 0]) / (aucs[0] * (1 - aucs[0]))
    auc = result.models[0].metrics["auc"]
    assert (auc.low, auc.high) == pytest.approx(
        stats.logistic.cdf(stats.logistic.ppf(aucs[0]) + np.array([-half, half]))
    )


@given(seeds, st.integers(2, 4))
def test_each_difference_is_that_of_the_metrics_shown(seed, classes):
    random = np.random.default_rng(seed)
    actual = np.r_[0:classes, random.integers(classes, size=40)]
    result = judge(actual, {name: noisy(random, actual, classes) for name in "abc"}, positive="1", cost_fp=2, cost_fn=3)
    metrics = {model.name: model.metrics for model in result.models}
    assert len(result.comparisons) == 3 * 5
    for each in result.comparisons:
        assert each.difference == pytest.approx(metrics[each.a][each.metric].value - metrics[each.b][each.metric].value)
        assert each.low is None or each.low <= each.difference <= each.high


def test_among_twenty_models_the_leader_meets_each_of_the_others():
    random = np.random.default_rng(0)
    actual = random.integers(2, size=600)
    result = judge(actual, {f"m{at}": noisy(random, actual, right=0.95 if at == 7 else 0.5) for at in range(20)})
    assert (result.verdict.winner, result.leader) == ("m7", 7)
    assert len({(each.a, each.b) for each in result.comparisons if "m7" in (each.a, each.b)}) == 19
