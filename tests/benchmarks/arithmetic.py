"""Each calculation from columns that are already loaded, beside the peers that have it.

Fourfold is timed twice: on the work that the peers do, and on its whole result with intervals, tests and findings.
"""

import duckdb
import numpy as np
import polars as pl
import polars_ds
import pycm
import rapidstats
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_validate
from threadpoolctl import threadpool_limits

from core.classification import ClassificationSettings
from core.classification.scores import Split
from core.classification.sweep import Sorted, Sweep
from core.evaluation import assess, evaluate
from core.interpretation import guess_roles, interpret
from core.progress import in_parallel
from core.regression import RegressionSettings, Validation
from core.regression import Split as Held
from core.regression.sample import Sample
from core.regression.validation import cross_validate as own_cross_validation
from core.study import Study
from core.table import Table
from tests.benchmarks import data
from tests.benchmarks.measuring import check_agreement, duration, heading, judged, line, side_by_side, timed


class Loaded:
    """A study whose text has been read as numbers and classes, as the peers' arrays have, and nothing more."""

    def __init__(self, settings, **columns):
        table = Table.of(list(columns), [pl.Series(values).cast(pl.String) for values in columns.values()])
        self.study = Study(table, guess_roles(table, settings.kind), settings)
        self.meaning = interpret(self.study)
        for block in table.blocks:
            self.meaning.usable(block)
        self._memos = [dict(block.memo) for block in table.blocks]

    def forget(self):
        self.study.table.forget_summaries()
        for block, memo in zip(self.study.table.blocks, self._memos, strict=True):
            block.memo.update(memo)


def as_in_the_app(work, loaded):
    with threadpool_limits(1, "blas"):
        return timed(work, loaded.forget)


def race(title, target, loaded, ours, peers):
    contestants = {"Fourfold": lambda: as_in_the_app(ours, loaded)}
    contestants |= {name: lambda work=work: timed(work) for name, work in peers.items()}
    timings = side_by_side(contestants, rounds=5)
    check_agreement({name: timing.answer for name, timing in timings.items()})
    whole = side_by_side({"": lambda: as_in_the_app(lambda: evaluate(loaded.study), loaded)})[""]
    own = timings.pop("Fourfold").seconds
    ranked = sorted(timings.items(), key=lambda pair: pair[1].seconds)
    others = "; ".join(f"{name} {duration(timing.seconds)}" for name, timing in ranked)
    line(title, duration(own), others, judged(ranked[0][1].seconds / own, target), duration(whole.seconds))


def ranking(title, target, actual, score):
    loaded, frame = (
        Loaded(ClassificationSettings(), actual=actual, score=score),
        pl.DataFrame({"a": actual, "s": score}),
    )

    def ours():
        def split(block):
            return Split.of(loaded.meaning.numbers(block, 1), loaded.meaning.class_codes(block, 0) == 1, None)

        parts = in_parallel(split, loaded.study.table.blocks)
        sides = [Sorted.merged([getattr(part, side) for part in parts]) for side in ("positives", "negatives")]
        areas = Sweep.of(*sides).areas
        return areas.auc.value, areas.average_precision.value

    def with_polars_ds():
        found = frame.select(polars_ds.query_binary_metrics("a", "s")).item()
        return (found["roc_auc"],)

    peers = {
        "polars-ds": with_polars_ds,
        "rapidstats": lambda: (
            rapidstats.metrics.roc_auc(actual, score),
            rapidstats.metrics.average_precision(actual, score),
        ),
        "scikit-learn": lambda: (metrics.roc_auc_score(actual, score), metrics.average_precision_score(actual, score)),
    }
    race(title, target, loaded, ours, peers)


def class_report(title, actual, predicted):
    loaded = Loaded(ClassificationSettings(), actual=actual, predicted=predicted)
    database = duckdb.connect()
    database.register("arrays", {"actual": actual, "predicted": predicted})
    database.execute("CREATE TABLE labels AS FROM arrays")

    def ours():
        model = next(assess(loaded.study)).models[0]
        return model.metrics["accuracy"].value, *(part.metrics["f1"].value for part in model.per_class)

    def with_duckdb():
        counts = database.sql("SELECT actual, predicted, count(*) AS n FROM labels GROUP BY ALL").fetchnumpy()
        return (counts["n"][counts["actual"] == counts["predicted"]].sum() / counts["n"].sum(),)

    def with_pycm():
        matrix = pycm.ConfusionMatrix(actual, predicted)
        return matrix.Overall_ACC, *matrix.F1.values()

    def with_scikit_learn():
        report = metrics.classification_report(actual, predicted, output_dict=True)
        return report["accuracy"], *(part["f1-score"] for name, part in report.items() if name.isdecimal())

    peers = {"DuckDB (counts only)": with_duckdb, "PyCM": with_pycm, "scikit-learn": with_scikit_learn}
    race(title, 2, loaded, ours, peers)


def line_fit(x, y):
    loaded, frame = Loaded(RegressionSettings(split=Held.NONE), x=x, y=y), pl.DataFrame({"x": x, "y": y})

    def ours():
        found = (result.models[0].metrics for result in assess(loaded.study))
        return next((each["mae"].value, each["rmse"].value) for each in found if each["mae"].value is not None)

    def with_polars_ds():
        errors = polars_ds.simple_lin_reg("x", "y", add_bias=True, return_pred=True).struct.field("resid")
        sizes = frame.select(errors).select(mae=pl.first().abs().mean(), rmse=(pl.first() ** 2).mean().sqrt())
        return sizes.row(0)

    def with_scipy():
        fit = stats.linregress(x, y)
        errors = y - (fit.slope * x + fit.intercept)
        return np.abs(errors).mean(), np.sqrt((errors**2).mean())

    def with_scikit_learn():
        predicted = LinearRegression().fit(x[:, None], y).predict(x[:, None])
        return metrics.mean_absolute_error(y, predicted), metrics.root_mean_squared_error(y, predicted)

    peers = {"polars-ds": with_polars_ds, "SciPy": with_scipy, "scikit-learn": with_scikit_learn}
    race("Line, MAE, RMSE", 2.5, loaded, ours, peers)


def five_folds(x, y):
    loaded = Loaded(RegressionSettings(split=Held.NONE, validation=Validation.K_FOLD, folds=5), x=x, y=y)

    def ours():
        return [fold.line.mae for fold in own_cross_validation(Sample.of(loaded.study), Validation.K_FOLD, 5).folds]

    def with_scikit_learn():
        return -cross_validate(LinearRegression(), x[:, None], y, cv=5, scoring="neg_mean_absolute_error")["test_score"]

    race("5-fold cross-validation", 20, loaded, ours, {"scikit-learn": with_scikit_learn})


def run(rows, folder):
    heading(f"Arithmetic on {rows:,} rows", "Work", "Fourfold", "Peers", "Ratio (target)", "Fourfold's whole result")
    actual, score = data.scored(rows)
    ranking("AUC, AP and the sweep", 8, actual, score)
    ranking("The same, 101 distinct scores", 2, actual, score.round(2))
    class_report("Per-class report, 2 classes", *data.labelled(rows, 2))
    class_report("Per-class report, 10 classes", *data.labelled(rows, 10))
    line_fit(*data.points(rows))
    five_folds(*data.points(rows))
