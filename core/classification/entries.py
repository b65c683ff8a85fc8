"""Measuring each model and the baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from core import wording
from core.classification.aim import Aim, ahead
from core.classification.confusion import Confusion, Counts, Tally
from core.classification.counting import Sparse, running_matrix
from core.classification.formulas import Evidence
from core.classification.intervals import resampled
from core.classification.metrics import Measures
from core.classification.model import Best, Chosen, Classifier, OnDemand, Threshold
from core.classification.problem import Coding, Problem
from core.classification.rescoring import per_class_metrics
from core.classification.rows import Rule
from core.classification.scores import Ranking, Scores, Split
from core.classification.settings import ClassificationSettings, Goal
from core.classification.sources import Form, Source
from core.classification.tuning import Tuning
from core.metric import Value
from core.progress import checkpoint
from core.result import BASELINE, Part
from core.table import Block, ColumnId

DEFAULT_THRESHOLD = 0.5
_OF_SCORES = {
    Form.LABELS: (),
    Form.SCORE: ("auc", "average_precision", "log_loss", "brier"),
    Form.PER_CLASS: ("auc", "average_precision", "log_loss"),
}
_PER_CLASS = ("precision", "recall", "f1", "specificity")


@dataclass(frozen=True, eq=False)
class Entry:
    """A model with what the verdict needs to know beyond its numbers."""

    model: Classifier
    rule: Rule
    ranking: Ranking | None = None
    held_out: Counts | None = None  # Only where the threshold in use was tuned.

    @property
    def name(self) -> str:
        """As it stands in a sentence, where a column must not be taken for the baseline itself."""
        name = self.model.name
        return f"“{name}”" if name.casefold() == BASELINE else name

    @property
    def is_tuned(self) -> bool:
        return self.model.threshold is not None and self.model.threshold.chosen is Chosen.TUNED


@dataclass(frozen=True, eq=False)
class Bench:
    """What all the models of one study are measured with."""

    problem: Problem
    settings: ClassificationSettings
    aim: Aim
    seed: int
    firm: bool

    def entries(self) -> list[Entry]:
        problem = self.problem
        scored = tuple(source for source in problem.sources if source.form is not Form.LABELS)
        summaries = (
            problem.table.summaries(_read_scores, problem.meaning.columns, problem.coding, _interned(scored))
            if scored
            else []
        )
        parts = dict(zip(scored, zip(*summaries, strict=True), strict=True))
        return [self._entry(source, parts.get(source, ())) for source in problem.sources]

    def judged(self, entry: Entry) -> Counts:
        """The counts that the verdict goes by: the held-out ones, unless luck made them better than the tuned ones."""
        counts, held_out = entry.model.counts, entry.held_out
        assert counts is not None
        return counts if held_out is None or ahead(self.aim.merit_of(held_out), self.aim.merit_of(counts)) else held_out

    def evidence(self, tally: Tally) -> Evidence:
        return Evidence(tally, self.problem.positive, self.problem.label, self.settings.costs)

    def baseline(self) -> tuple[Classifier, str]:
        """The baseline, and what it does in words."""
        problem, support, positive = self.problem, self.problem.support, self.problem.positive
        others = np.where(np.arange(len(support)) == positive, -1, support)
        other, share = int(others.argmax()), 0.0
        if positive is not None and self.aim.goal is not Goal.NONE:
            share = self.aim.baseline_share(int(support[positive]), int(support.sum() - support[positive]))
        elif positive is not None:
            share = int(support[positive] > support[other])
        counted = share in (0, 1)
        matrix = np.zeros((len(support), len(support)), np.int64 if counted else np.float64)
        matrix[:, other] = support * (1 - share)
        if positive is not None:
            matrix[:, positive] = support * share
        keys = {key for source in problem.sources for key in _OF_SCORES[source.form]}
        chance = {key: value for key, value in _chance_scores(problem).items() if key in keys}
        confusion = Confusion(matrix)
        model = self._classifier(
            BASELINE, confusion, replace(self.evidence(confusion.tally), of_scores=chance, counted=counted)
        )
        if not counted:
            return model, f"flagging {wording.significant(share * 100, 6)}% of rows at random"
        if self.aim.goal is Goal.NONE:
            return model, f"always predicting {problem.label if share else problem.classes[other]}"
        return model, "flagging everything" if share else "flagging nothing"

    def _entry(self, source: Source, parts: Sequence[Split] | Sequence[Sparse]) -> Entry:
        checkpoint()
        problem, table = self.problem, self.problem.table
        if source.form is Form.SCORE:
            splits = tuple(part for part in parts if isinstance(part, Split))
            return self._score_entry(source, Scores.kept(table, source.columns, splits))
        of_scores: Mapping[str, Value] = {}
        if source.form is Form.LABELS:
            confusion = problem.confusions[source.columns[0]]
        else:
            cells = tuple(part for part in parts if isinstance(part, Sparse))
            confusion = running_matrix(table, source.columns, len(problem.classes), cells)
            if self.firm:
                columns = (*source.columns, *problem.meaning.columns)
                of_scores = table.summary(per_class_metrics, columns, problem.coding, source)
        return Entry(self._measured(source.name, confusion, of_scores), Rule(source))

    def _score_entry(self, source: Source, scores: Scores) -> Entry:
        ranking = scores.ranking() if self.firm else scores.ready_ranking()
        value, chosen = self.settings.fixed_threshold(source.columns[0]), Chosen.FIXED
        if value is None and self.aim.goal is Goal.NONE and scores.are_probabilities:
            value, chosen = DEFAULT_THRESHOLD, Chosen.DEFAULT
        elif value is None:
            value, chosen = scores.latest_ranking().tuning(self.aim, self.seed).threshold, Chosen.TUNED
            ranking = scores.ready_ranking()
        cut = scores.cut(value)
        text = cut.text(value, 2 if chosen is Chosen.TUNED else 4)
        threshold = Threshold(source.columns[0], value, text, chosen, scores.lowest, scores.highest)
        tuning = ranking.tuning(self.aim, self.seed) if ranking else None
        held_out = tuning.held_out if tuning and chosen is Chosen.TUNED else None
        assert self.problem.positive is not None
        confusion = Confusion.of(cut.counts, self.problem.positive)
        model = replace(
            self._measured(source.name, confusion, ranking.metrics if ranking else {}, held_out),
            threshold=threshold,
            curves=ranking.curves if ranking else None,
            best=self._best(scores, tuning) if tuning else None,
        )
        return Entry(model, Rule(source, value), ranking, held_out)

    def _measured(
        self, name: str, confusion: Confusion, of_scores: Mapping[str, Value], held_out: Counts | None = None
    ) -> Classifier:
        resample = partial(resampled, confusion, self.seed) if self.firm else None
        evidence = replace(self.evidence(confusion.tally), of_scores=of_scores, held_out=held_out, resample=resample)
        return self._classifier(name, confusion, evidence)

    def _classifier(self, name: str, confusion: Confusion, evidence: Evidence) -> Classifier:
        classes, support, counted = self.problem.classes, self.problem.support, evidence.counted

        def one_class(index: int) -> Part:
            against_rest = Evidence(confusion.tally, index, classes[index], counted=counted)
            return Part(classes[index], int(support[index]), Measures(against_rest, _PER_CLASS))

        counts = None if evidence.positive is None else evidence.counts
        return Classifier(
            name=name,
            metrics=dict(Measures(evidence)),
            confusion=confusion,
            counts=counts,
            per_class=OnDemand(len(classes), one_class),
            meets_goal=counts is None or self.aim.met_by(counts),
        )

    def _best(self, scores: Scores, tuning: Tuning) -> Best:
        text = scores.cut(tuning.threshold).text(tuning.threshold, 2)
        aim, counts = self.aim, tuning.counts
        what = text if counts.flagged else f"{text}, which flags nothing"
        if not tuning.meets_goal:
            sentence = f"No threshold gives {aim.limit}. The nearest is {what}."
        else:
            sentence = f"The best threshold is {what} ({aim.figure(aim.merit_of(counts))})."
            low, high = (wording.significant(end) for end in (tuning.low, tuning.high))
            if low != high:
                sentence += f" Thresholds from {low} to {high} are nearly as good."
            if tuning.held_out is not None:
                sentence += f" Tuned on other rows, it gives {aim.figure(aim.merit_of(tuning.held_out))}"
                sentence += f" with {aim.reached(tuning.held_out)}." if aim.has_limit else "."
        return Best(
            tuning.threshold, text, counts, tuning.meets_goal, tuning.low, tuning.high, tuning.held_out, sentence
        )


@lru_cache(8)
def _interned(sources: tuple[Source, ...]) -> tuple[Source, ...]:
    """Every block compares these with those it was read for, which takes no time if they are the same object."""
    return sources


def _read_scores(
    block: Block, _: tuple[ColumnId, ...], coding: Coding, sources: tuple[Source, ...]
) -> list[Split | Sparse]:
    actual, weights = coding.used(block, coding.actual(block)), coding.weights(block)
    return [
        Split.of(coding.used(block, coding.scores(block, source)), actual == coding.positive, weights)
        if source.form is Form.SCORE
        else Sparse.matrix(actual, coding.used(block, Rule(source).predicted(coding, block)), coding.size, weights)
        for source in sources
    ]


def _chance_scores(problem: Problem) -> dict[str, Value]:
    """For a score that gives every row its class's share of the rows."""
    shares = problem.support[problem.support > 0] / problem.support.sum()
    share = (
        1 / len(shares)
        if problem.positive is None
        else float(problem.support[problem.positive] / problem.support.sum())
    )
    return {
        "auc": Value(0.5),
        "average_precision": Value(share),
        "log_loss": Value(abs(float((shares * np.log(shares)).sum()))),
        "brier": Value(share * (1 - share)),
    }
