"""Made-up tables, different in every run."""

import numpy as np
import polars as pl

random = np.random.default_rng()


def scored(rows, share=0.2, models=1):
    """Two classes, and for each model a probability."""
    actual = random.random(rows) < share
    scores = [1 / (1 + np.exp(1.5 - (1.6 - 0.02 * at) * actual - random.normal(size=rows))) for at in range(models)]
    return actual.astype(np.int8), *scores


def labelled(rows, classes):
    actual = random.integers(classes, size=rows)
    return actual, np.where(random.random(rows) < 0.8, actual, random.integers(classes, size=rows))


def points(rows):
    x = random.normal(18, 7, rows)
    return x, 120 - 2.5 * x + random.normal(0, 9, rows)


def six_columns(rows):
    """What a model's log looks like: an id, a region, a feature, the truth, a label and a score."""
    actual, score = scored(rows)
    words = pl.Series(["ok", "fraud"])
    return pl.DataFrame(
        {
            "id": np.arange(rows),
            "region": pl.Series(["north", "south", "east", "west"]).gather(random.integers(4, size=rows)),
            "amount": random.lognormal(4, 1, rows).round(2),
            "actual": words.gather(actual),
            "predicted": words.gather((score >= 0.45).astype(np.int8)),
            "score": score.round(6),
        }
    )


def two_measurements(rows):
    x, y = points(rows)
    return pl.DataFrame({"temp": x.round(4), "sold": y.round(4)})
