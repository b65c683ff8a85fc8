"""The result of a regression study."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from core.metric import Value
from core.regression import tables
from core.regression.fit import Fit
from core.regression.line import Floats
from core.regression.models import Prediction, RegressionModel
from core.regression.points import Points
from core.regression.sample import Sample
from core.regression.settings import RegressionSettings
from core.regression.terms import Terms
from core.regression.validation import CrossValidation
from core.result import Result, ResultTable, RowDetail, metrics_json
from core.study import Study
from core.wording import counted

SETS = ("fit", "test")


@dataclass(frozen=True, kw_only=True, eq=False)
class RegressionResult(Result):
    study: Study[RegressionSettings]
    baseline: RegressionModel
    models: Sequence[RegressionModel]
    sample: Sample
    fit: Fit | None  # None for predictions made elsewhere.
    predictions: tuple[Prediction, ...]
    cross_validation: CrossValidation | None  # Comes with the firm result, and needs three points.

    @property
    def terms(self) -> Terms:
        return Terms(self.sample, self.study.table)

    def overview(self) -> str:
        if self.fit is None:
            return f"{counted(len(self.models), 'prediction column')}, nothing fitted"
        tested = f"{self.sample.test.count:,}" if self.sample.test.count else "none"
        return f"{self.sample.fit.count:,} to fit, {tested} to test"

    def metrics_table(self) -> ResultTable:
        table = super().metrics_table()
        # The names of the lines are ours to capitalise; those of given predictions are the user's.
        header = tuple(name.capitalize() for name in table.header) if self.fit else table.header
        return replace(table, header=header)

    def tables(self) -> list[ResultTable]:
        terms = self.terms
        every = [
            self.fit and tables.line_table(terms, self.fit, self.models),
            replace(self.metrics_table(), note=tables.metrics_note(terms, self.baseline)),
            tables.comparisons_table(self.comparisons),
            tables.predictions_table(terms, self.predictions),
            self.cross_validation and tables.validation_table(self.cross_validation),
            tables.groups_table((self.baseline, *self.models)),
        ]
        return [table for table in every if table and table.rows]

    def methods(self) -> list[str]:
        return tables.methods(self.terms, self.cross_validation, self.study.seed, bool(self.predictions))

    def row_details(self, model: int) -> list[RowDetail]:
        errors = RowDetail("error", partial(self.sample.at, value=partial(self._errors, self.models[model])))
        return [RowDetail("set", self.sample.is_tested, SETS), errors] if self.fit else [errors]

    def to_json(self) -> dict[str, Any]:
        return {
            **super().to_json(),
            "split": {"fit": self.sample.fit.count if self.fit else 0, "test": self._tested},
            "line": self.fit and self._line_json(self.fit),
            "baseline": {**_model_json(self.baseline), "prediction": self.baseline.predictor.line.y},
            "models": [_model_json(model) for model in self.models],
            "cross_validation": self.cross_validation and _validation_json(self.cross_validation),
            "predictions": [_prediction_json(prediction) for prediction in self.predictions],
        }

    @property
    def _tested(self) -> int:
        return (self.sample.test if self.fit else self.sample.everything).count

    def _errors(self, model: RegressionModel, points: Points) -> Floats:
        errors = points.errors(model.predictor)
        return np.where(np.abs(errors) > model.errors.rounding, errors, 0.0)

    def _line_json(self, fit: Fit) -> dict[str, Any]:
        return {
            "slope": fit.line.slope,
            "intercept": fit.line.intercept,
            "slope_se": fit.slope_se,
            "intercept_se": fit.intercept_se,
            "r2": fit.r2.value,
            "equation": self.terms.equation(fit.line),
        }


def _model_json(model: RegressionModel) -> dict[str, Any]:
    def part(name: str, metrics: Mapping[str, Value]) -> dict[str, Any]:
        return {"name": name, "metrics": metrics_json(metrics)}

    groups = [{**part(group.name, group.metrics), "rows": group.rows} for group in model.groups]
    return part(model.name, model.metrics) | ({"groups": groups} if groups else {})


def _validation_json(validation: CrossValidation) -> dict[str, Any]:
    return {
        "method": validation.name,
        "line": asdict(validation.line),
        "baseline": asdict(validation.baseline),
        "folds": [
            {"first": fold.first + 1, "last": fold.stop, "line": asdict(fold.line), "baseline": asdict(fold.baseline)}
            for fold in validation.folds
        ],
    }


def _prediction_json(prediction: Prediction) -> dict[str, Any]:
    y = prediction.y
    return {"x": prediction.x, "y": y.value, "low": y.low, "high": y.high, "extrapolated": prediction.extrapolated}
