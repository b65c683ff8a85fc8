"""From a study to its result: first what the cached sums give, then what needs the rows again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from core.errors import InputError
from core.finding import Finding, by_importance
from core.interpretation import account, interpret
from core.regression import findings
from core.regression.fit import Fit
from core.regression.line import DIAGONAL, LARGEST, Line
from core.regression.measuring import errors_of, measure_groups, measure_sizes
from core.regression.metrics import MAE, METRICS, metric_values
from core.regression.models import RegressionModel
from core.regression.points import Predictor
from core.regression.predicting import predict, requested_xs
from core.regression.result import RegressionResult
from core.regression.sample import Sample, UnjudgedError
from core.regression.settings import RegressionSettings, Split, Validation
from core.regression.terms import LINE, MY_LINE, Terms
from core.regression.uncertainty import PairedTest, measure_scatter, metric_intervals, paired_test
from core.regression.validation import cross_validate
from core.regression.verdict import decide
from core.result import BASELINE, Comparison, Part
from core.study import Role, Study

_QUICK_BLOCKS = 2  # Scored rows in no more blocks than this are measured at once.


def assess(study: Study[RegressionSettings]) -> Iterator[RegressionResult]:
    """Ever fuller results, the last of them firm. For a large table the first has `UPDATING` in place of MAE."""
    assessment = _Assessment(study)
    sample = assessment.sample
    if len(sample.scored.pieces) > _QUICK_BLOCKS and not sample.knows(measure_sizes, assessment.predictors):
        yield assessment.from_sums()
    measured = assessment.measured()
    yield measured
    yield assessment.firm(measured)


class _Assessment:
    """Models are held in one list, with the baseline last."""

    def __init__(self, study: Study[RegressionSettings]) -> None:
        self.study, self.settings = study, study.settings
        self.account = account(study, interpret(study))
        self.sample = Sample.of(study)
        self.terms = Terms(self.sample, study.table)
        try:
            self.fit = Fit.of(self.sample, self.terms.x) if self.sample.fitted else None
            self.xs = requested_xs(self.terms, self.settings)
            self._check_folds()
            named = [*self._candidates(), (BASELINE, Predictor(0, self.sample.fit.sums[0].mean_line))]
        except InputError as error:
            raise UnjudgedError(str(error), self.sample) from None
        self.names = [name for name, _ in named]
        self.predictors = tuple(predictor for _, predictor in named)

    def from_sums(self) -> RegressionResult:
        return self._result(self._models(measured=False), [])

    def measured(self) -> RegressionResult:
        models = self._models(measured=True)
        found = list(findings.about_the_errors(self.terms, self._rivals(models), models[-1]))
        if self.fit:
            found += findings.about_the_range(self.terms, self.fit)
        return self._result(models, found)

    def firm(self, measured: RegressionResult) -> RegressionResult:
        sample, settings = self.sample, self.settings
        scatter = sample.once(measure_scatter, self.predictors)
        models = [*measured.models, measured.baseline]
        for index, model in enumerate(models):
            intervals = metric_intervals(scatter, index, model.errors, self.study.seed)
            bounded = {key: replace(model.metrics[key], low=low, high=high) for key, (low, high) in intervals.items()}
            models[index] = replace(model, metrics={**model.metrics, **bounded})
        found = [*measured.findings, *(findings.about_the_shape(self.terms, self.fit) if self.fit else ())]
        if sample.meaning.column(Role.GROUP) is not None:
            found += self._add_groups(models)

        places = {id(model): index for index, model in enumerate(models)}  # A column may be called baseline too.

        def test(a: RegressionModel, b: RegressionModel) -> PairedTest:
            return paired_test(scatter, places[id(a)], places[id(b)], a.errors.rounding)

        *candidates, baseline = models
        pairs = [*combinations(candidates, 2), *((model, baseline) for model in candidates)]
        return replace(
            measured,
            baseline=baseline,
            models=tuple(candidates),
            verdict=decide(sample, self._rivals(models), baseline, lambda a, b: test(a, b).p),
            findings=by_importance(found),
            comparisons=tuple(_comparison(a.name, b.name, test(a, b)) for a, b in pairs),
            predictions=tuple(predict(self.terms, self.fit, x, firm=True) for x in self.xs if self.fit),
            cross_validation=sample.once(cross_validate, settings.validation, settings.folds) if self.fit else None,
            firm=True,
        )

    def _check_folds(self) -> None:
        count, folds = self.sample.everything.count, self.settings.folds
        if self.fit and self.settings.validation is Validation.K_FOLD and folds > count:
            raise InputError(f"{folds:,} folds need at least {folds:,} rows, and there are {count:,}. Use fewer folds.")

    def _candidates(self) -> list[tuple[str, Predictor]]:
        if self.fit is None:
            names = self.study.table.names
            return [(names[column], Predictor(at, DIAGONAL)) for at, column in enumerate(self.sample.inputs)]
        candidates = [(LINE, Predictor(0, self.fit.line))]
        if self.settings.my_line is not None:
            slope, intercept = self.settings.my_line
            mine, sums = Line(slope, 0.0, intercept), self.sample.everything.sums[0]
            if not max(abs(mine.at(sums.x_low)), abs(mine.at(sums.x_high))) <= LARGEST:
                raise InputError("Your own line lies too far from the points to be measured.")
            candidates.append((MY_LINE, Predictor(0, mine)))
        return candidates

    def _rivals(self, models: Sequence[RegressionModel]) -> Sequence[RegressionModel]:
        """Those that the verdict chooses among. My line is not one: it was drawn with the test rows in sight."""
        return models[:1] if self.fit else models[:-1]

    def _models(self, measured: bool) -> list[RegressionModel]:
        sizes = self.sample.once(measure_sizes, self.predictors) if measured else [None] * len(self.predictors)
        models = []
        for name, predictor, size in zip(self.names, self.predictors, sizes, strict=True):
            errors = errors_of(self.sample.scored.sums[predictor.input], predictor.line, size)
            models.append(RegressionModel(name=name, metrics=metric_values(errors), predictor=predictor, errors=errors))
        return models

    def _add_groups(self, models: list[RegressionModel]) -> list[Finding]:
        names, by_group = self.sample.meaning.groups.names, self.sample.once(measure_groups, self.predictors)
        for index, groups in enumerate(by_group):
            each = (Part(names[code], errors.count, metric_values(errors)) for code, errors in groups.items())
            models[index] = replace(models[index], groups=tuple(each))
        judged = zip(self._rivals(models), by_group, strict=False)
        return [found for model, groups in judged for found in findings.about_the_groups(self.terms, model, groups)]

    def _result(self, models: list[RegressionModel], found: list[Finding]) -> RegressionResult:
        predictions = tuple(predict(self.terms, self.fit, x, firm=False) for x in self.xs if self.fit)
        found = [*self.account.findings, *found, *findings.about_the_split(self.terms, predictions)]
        return RegressionResult(
            study=self.study,
            rows=self.account.rows,
            notes=(*self.account.notes, *self._notes()),
            verdict=decide(self.sample, self._rivals(models), models[-1], None),
            findings=by_importance(found),
            metrics=METRICS,
            baseline=models[-1],
            models=tuple(models[:-1]),
            comparisons=(),
            firm=False,
            sample=self.sample,
            fit=self.fit,
            predictions=predictions,
            cross_validation=None,
        )

    def _notes(self) -> Iterator[str]:
        settings, marks = self.settings, self.sample.meaning.column(Role.SET)
        if self.fit is None:
            asked = (
                settings.split not in (Split.DEFAULT, Split.NONE) or settings.my_line or self.study.columns(Role.SET)
            )
            if asked or settings.validation is not Validation.LEAVE_ONE_OUT:
                yield "The predictions were made elsewhere, so nothing is fitted or split and every row is scored."
        elif marks is not None and self.sample.split is Split.PICKED:
            yield f"The test rows are those marked test in the column {self.study.table.names[marks]}."


def _comparison(a: str, b: str, test: PairedTest) -> Comparison:
    low, high = test.interval or (None, None)
    return Comparison(a, b, MAE.key, test.difference, low, high, test.p)
