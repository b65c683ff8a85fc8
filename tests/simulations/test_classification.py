"""Seeded simulations of the intervals and the verdict.

The tests run a short version. `python -m tests.simulations.test_classification` prints the tables in docs/methods.md.
"""

from collections import defaultdict

import numpy as np
import pytest

from tests.core.classification.making import judge

FULL_RUNS = 1_000
SHORT_RUNS = 40
SIZES = [(100, 10), (200, 60), (2_000, 200)]  # Rows, and positives among them.
GOALS = {
    "No goal": lambda share: {},
    "Costs": lambda share: {"cost_fp": share, "cost_fn": 1 - share},  # Where both baselines cost the same.
    "Recall at least 80%": lambda share: {"min_recall": 0.8},
    "Precision at least 1.5 × the share of positives": lambda share: {"min_precision": 1.5 * share},
    "Precision at least 60%": lambda share: {"min_precision": 0.6},
    "Flag at most 20%": lambda share: {"max_flagged": 0.2},
}
GAP = 1.5  # Between the two classes' mean scores, in standard deviations: an AUC of 0.86.
CUT = GAP - 0.8416  # Gives a recall of 80%, so that meeting that goal is a matter of luck.


def equal_models(random, actual):
    return (
        GAP * actual
        + np.sqrt(0.3) * random.normal(size=len(actual))
        + np.sqrt(0.7) * random.normal(size=(2, len(actual)))
    )


def two_scores(random, actual):
    return {"scores": dict(zip("ab", equal_models(random, actual), strict=True))}


def two_labels(random, actual):
    return {"labels": dict(zip("ab", (equal_models(random, actual) > CUT).astype(int), strict=True))}


def score_and_labels(random, actual):
    first, second = equal_models(random, actual)
    return {"scores": {"a": first}, "labels": {"b": (second > CUT).astype(int)}}


def random_score(random, actual):
    return {"scores": {"a": random.normal(size=len(actual))}}


def random_labels(random, actual):
    return {"labels": {"a": (random.random(len(actual)) < 0.18).astype(int)}}


def one_better(random, actual):
    first, second = equal_models(random, actual)
    return {"scores": {"a": first + actual, "b": second}}


NO_TRUE_WINNER = {
    "Two equal scores": two_scores,
    "Two equal label models": two_labels,
    "A random score": random_score,
    "Random labels": random_labels,
}


def winner_rate(models, goal, rows, positives, runs):
    random, actual = np.random.default_rng(rows), (np.arange(rows) < positives).astype(int)
    settings = GOALS[goal](positives / rows)
    winners = [judge(actual, **models(random, actual), **settings, seed=run).verdict.winner for run in range(runs)]
    return np.mean([winner in ("a", "b") for winner in winners])


def two_class_rows(random, rows, share):
    actual = (random.random(rows) < share).astype(int)
    first, second = equal_models(random, actual)
    odds = np.exp(GAP * first - GAP**2 / 2) * share / (1 - share)
    scores = {"a": odds / (1 + odds), "b": 1 / (1 + np.exp(-second))}
    return {"actual": actual, "scores": scores, "threshold": share, "cost_fp": 1 / rows, "cost_fn": 5 / rows}


def many_class_rows(random, rows, classes):
    sizes = 1 / np.arange(2, classes + 2)
    actual = random.choice(classes, rows, p=sizes / sizes.sum())
    wrong = (actual + random.integers(1, 3, rows)) % classes
    return {"actual": actual, "labels": {"a": np.where(random.random(rows) < 0.75, actual, wrong)}}


def estimates(result):
    gaps = {f"difference in {each.metric}": (each.difference, each.low, each.high) for each in result.comparisons}
    return {key: (each.value, each.low, each.high) for key, each in result.models[0].metrics.items()} | gaps


def coverage(draw, rows, shape, runs, population):
    """How often each interval holds the value that the metric has in a far larger sample."""
    random, covered = np.random.default_rng(rows), defaultdict(list)
    truth = estimates(judge(**draw(random, population, shape), block=65_536))
    for run in range(runs):
        for key, (_, low, high) in estimates(judge(**draw(random, rows, shape), seed=run)).items():
            if low is not None:
                covered[key].append(low <= truth[key][0] <= high)
    return {key: np.mean(each) for key, each in covered.items()}


@pytest.mark.parametrize("goal", GOALS)
def test_with_ten_positives_luck_rarely_makes_a_winner(goal):
    rates = [winner_rate(models, goal, 100, 10, SHORT_RUNS) for models in NO_TRUE_WINNER.values()]
    assert np.mean(rates) <= 0.05
    assert max(rates) <= 0.1


def test_a_tuned_score_does_not_win_by_where_its_threshold_happened_to_fall():
    assert winner_rate(score_and_labels, "Recall at least 80%", 2_000, 200, SHORT_RUNS) <= 0.1


@pytest.mark.parametrize(("draw", "shape"), [(two_class_rows, 0.3), (many_class_rows, 4)])
def test_intervals_hold_the_truth(draw, shape):
    rates = coverage(draw, 200, shape, 2 * SHORT_RUNS, 50_000)
    assert min(rates.values()) >= 0.85
    assert np.mean(list(rates.values())) >= 0.92


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|", flush=True)
    print()


def main(runs=FULL_RUNS):
    two = [(two_class_rows, rows, positives / rows) for rows, positives in SIZES]
    for settings in (two, [(many_class_rows, 200, 4), (many_class_rows, 2_000, 10), (many_class_rows, 5_000, 50)]):
        rates = [coverage(*setting, runs, 2_000_000) for setting in settings]
        header = ["Metric", *(f"{rows} rows, {shape}" for _, rows, shape in settings)]
        print_table(header, [[key, *(f"{100 * each[key]:.0f}" for each in rates)] for key in rates[0]])
    kinds = NO_TRUE_WINNER | {"One better score": one_better}
    cells = (
        [
            goal,
            *(
                " / ".join(f"{100 * winner_rate(models, goal, *size, runs):.1f}" for size in SIZES)
                for models in kinds.values()
            ),
        ]
        for goal in GOALS
    )
    print_table(["Goal", *kinds], cells)
    mixed = (winner_rate(score_and_labels, "Recall at least 80%", *size, runs) for size in SIZES)
    print("A score against equal labels, with recall at least 80%:", " / ".join(f"{100 * each:.1f}" for each in mixed))


if __name__ == "__main__":
    main()
