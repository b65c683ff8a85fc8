"""The result of the Classification tab. Wherever a method takes `model`, that is an index into `models`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core import wording
from core.classification import costs, prevalence, rows, tables, working
from core.classification.confusion import OUTCOMES, Floats, Mask
from core.classification.metrics import METRIC
from core.classification.model import Classifier
from core.classification.problem import Problem
from core.classification.settings import ClassificationSettings, Goal
from core.finding import RowFinder
from core.metric import Metric, Value, Working
from core.result import Result, ResultTable, RowDetail
from core.study import Study


@dataclass(frozen=True, kw_only=True, eq=False)
class ClassificationResult(Result):
    study: Study[ClassificationSettings]
    baseline: Classifier
    models: Sequence[Classifier]
    problem: Problem
    goal: Goal  # The goal in force: none while there is no positive class.
    baseline_rule: str  # What the baseline does, such as "always predicting 0".
    ranked_by: str  # The key of the metric that the verdict ranks by.
    leader: int  # The model that is ahead, proven or not: the one to show first.
    baseline_wins: bool  # Tells the verdict for the baseline from one for a column named "baseline".
    groups: tuple[str, ...]  # Empty without a group column, and until the result is firm.
    weak_groups: frozenset[tuple[int, int]]  # (model, group)

    @property
    def classes(self) -> tuple[str, ...]:
        """The classes of every matrix: at least two. Scores among many classes make them one class and the rest."""
        return self.problem.classes

    @property
    def positive(self) -> int | None:
        """An index into `classes`. None only among more than two, until the user takes one against the rest."""
        return self.problem.positive

    @property
    def positive_choices(self) -> tuple[str, ...]:
        """The labels to offer for `ClassificationSettings.with_positive`. Among more than two, offer None too."""
        return self.problem.choices

    @property
    def display_order(self) -> tuple[int, ...]:
        """The classes in the order to draw them: of two, the positive one first."""
        return (1, 0) if len(self.classes) == 2 and self.positive else tuple(range(len(self.classes)))

    @property
    def group_metrics(self) -> tuple[Metric[Any], ...]:
        """The metrics worth a column for each group. A label model's groups have no AUC."""
        keys = ("accuracy", "macro_f1") if self.positive is None else ("accuracy", "precision", "recall", "f1", "auc")
        return tuple(metric for metric in self.metrics if metric.key in keys)

    @property
    def positive_share(self) -> float | None:
        """The share of rows that are positive: also the baseline of a precision-recall curve."""
        counts = self.baseline.counts
        return None if counts is None else counts.positives / counts.total

    def outcome(self, actual: int, predicted: int) -> str:
        """What a cell of the matrix is: TP, FN, FP or TN; with no positive class, right or wrong."""
        if self.positive is None:
            return "right" if actual == predicted else "wrong"
        return OUTCOMES[2 * (actual != self.positive) + (predicted != self.positive)]

    def working(self, model: int | None, metric: str) -> Working:
        """A metric, by its key, worked with the numbers of a model or (None) of the baseline."""
        return working.worked(self, self.baseline if model is None else self.models[model], METRIC[metric])

    def outlined(self, metric: str) -> Mask:
        """Which cells of the matrix a metric reads. None of them, for a metric of the scores themselves."""
        return working.cells_of(METRIC[metric], len(self.classes), self.positive)

    def cell_rows(self, model: int, actual: int, predicted: int) -> RowFinder:
        return rows.in_cell(self.problem, self._rule(model), actual, predicted)

    def outcome_rows(self, model: int, outcome: str) -> RowFinder:
        """The rows with one of the outcomes that `outcome` names."""
        return rows.with_outcome(self.problem, self._rule(model), outcome)

    def error_rows(self, model: int) -> RowFinder:
        """Every row off the diagonal."""
        return rows.in_error(self.problem, self._rule(model))

    def group_rows(self, group: int) -> RowFinder:
        return rows.in_group(self.problem, self.groups[group])

    def row_details(self, model: int) -> list[RowDetail]:
        return [rows.outcome_detail(self.problem, self._rule(model))]

    @cached_property
    def cheapest(self) -> tuple[costs.CostSpan, ...]:
        """What is cheapest at every cost ratio, in rising order. Empty with no positive class."""
        return costs.cheapest(self.models)

    @property
    def cheapest_sentence(self) -> str:
        """The break-evens in words."""
        return costs.in_words(self.cheapest, self.models)

    def at_share(self, model: int, share: float) -> dict[str, Value]:
        """Accuracy, precision, recall, f1, specificity and npv, were this share of the rows positive."""
        return prevalence.at_share(self.models[model].counts, share)

    def share_curves(self, model: int) -> tuple[Floats, dict[str, Floats]]:
        """Shares of positives from 0.1% to 99.9%, and each metric of `at_share` at them, for drawing."""
        return prevalence.curves(self.models[model].counts)

    def share_sentence(self, model: int, share: float) -> str:
        return prevalence.in_words(self.models[model], share)

    def class_table(self, model: int) -> ResultTable:
        """A row for each of `classes`, then the macro and the weighted average."""
        return tables.class_table(self.models[model])

    def confused_table(self, model: int) -> ResultTable:
        """A row for each of `confusion.most_confused()`."""
        return tables.confused_table(self, self.models[model])

    def group_table(self, model: int) -> ResultTable:
        """A row for each of `groups`."""
        return tables.group_table(self, self.models[model])

    def comparison_table(self) -> ResultTable:
        return tables.comparison_table(self)

    def classification_report(self, model: int, decimals: int = 2) -> str:
        """The per-class table as text, in scikit-learn's layout."""
        return tables.classification_report(self.models[model], decimals)

    def overview(self) -> str:
        if self.positive_share is None:
            return wording.counted(len(self.classes), "class", "classes")
        return f"{wording.percent(self.positive_share)} are positive"

    def tables(self) -> list[ResultTable]:
        return tables.all_tables(self)

    def methods(self) -> list[str]:
        from core.classification.methods import methods

        return methods(self)

    def to_json(self) -> dict[str, Any]:
        from core.classification.as_json import own_json

        shared = super().to_json()
        shared["verdict"] |= {"ranked_by": self.ranked_by, "baseline_wins": self.baseline_wins}
        return shared | own_json(self)

    def settled(self) -> Study[ClassificationSettings]:
        guess, settings = self.problem.lasting_guess, self.study.settings
        if guess is None or guess == settings.guessed_positive:
            return self.study
        return replace(self.study, settings=replace(settings, guessed_positive=guess))

    def _rule(self, model: int) -> rows.Rule:
        threshold = self.models[model].threshold
        return rows.Rule(self.problem.sources[model], threshold.value if threshold else None)
