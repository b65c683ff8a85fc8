"""The metrics within each group, and the groups in which a model fails."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core import wording
from core.classification import rows
from core.classification.confusion import Confusion, Floats, Tally, divided
from core.classification.counting import Sparse, paired
from core.classification.entries import Bench, Entry
from core.classification.intervals import resampled
from core.classification.metrics import Measures
from core.classification.model import OnDemand
from core.classification.problem import Problem
from core.classification.rescoring import group_areas
from core.classification.significance import more_than_chance_p
from core.distributions import SIGNIFICANCE
from core.finding import Concern, Finding
from core.metric import Value
from core.progress import checkpoint, in_parallel
from core.result import Part
from core.table import Block

CLEAR_GAP = 0.1  # With enough rows any gap is beyond chance; a smaller one than this is not worth a warning.


@dataclass(frozen=True, eq=False)
class Groups:
    names: tuple[str, ...] = ()
    parts: Sequence[Sequence[Part]] = ()  # For each model.
    weak: frozenset[tuple[int, int]] = frozenset()
    findings: tuple[Finding, ...] = ()


def groups_of(bench: Bench, entries: Sequence[Entry]) -> Groups:
    problem = bench.problem
    if not problem.meaning.groups.names:
        return Groups()
    checkpoint("Measuring the groups")
    tallies = [_tally(problem, entry.rule) for entry in entries]
    codes = np.flatnonzero(tallies[0].total)
    names = tuple(problem.meaning.groups.names[code] for code in codes)
    scored = tuple(entry.rule.source for entry in entries if entry.ranking)
    areas = problem.table.summary(group_areas, problem.meaning.columns, problem.coding, scored) if scored else []
    areas_of = dict(zip(scored, areas, strict=True))

    def part(tally: Tally, of_scores: Sequence[Mapping[str, Value]] | None, group: int) -> Part:
        own = tally[codes[group]]
        # With many classes a group keeps only its totals per class, which are too little to resample.
        resample = partial(resampled, Confusion.of(own.counts(0), 0), bench.seed) if len(own.tp) == 2 else None
        evidence = replace(
            bench.evidence(own), of_scores=of_scores[codes[group]] if of_scores else {}, resample=resample
        )
        return Part(names[group], int(own.total), Measures(evidence))

    parts, weak, findings = [], set[tuple[int, int]](), []
    for place, (entry, tally) in enumerate(zip(entries, tallies, strict=True)):
        parts.append(OnDemand(len(names), partial(part, tally, areas_of.get(entry.rule.source))))
        if failures := sorted(_failures(tally[codes], problem.positive, len(entries)), reverse=True):
            weak |= {(place, failure.group) for failure in failures}
            findings.append(_finding(problem, entry, names, failures))
    return Groups(names, parts, frozenset(weak), tuple(findings))


def _tally(problem: Problem, rule: rows.Rule) -> Tally:
    """With a row for each group of the Meaning."""
    coding, classes, groups = problem.coding, len(problem.classes), len(problem.meaning.groups.names)

    size = groups * classes

    def cells(block: Block) -> tuple[Sparse, Sparse]:
        group, actual, predicted = (
            coding.used(block, np.asarray(codes))
            for codes in (problem.meaning.group_codes(block), coding.actual(block), rule.predicted(coding, block))
        )
        wrong, weights = actual != predicted, coding.weights(block)
        by_actual = paired(paired(group, actual, groups, classes), wrong, size, 2)
        errors = np.flatnonzero(wrong)
        by_predicted = paired(group.take(errors), predicted.take(errors), groups, classes)
        alarms = Sparse.of(by_predicted, size, None if weights is None else weights.take(errors))
        return Sparse.of(by_actual, 2 * size, weights), alarms

    totals = np.zeros(2 * size, np.int64), np.zeros(size, np.int64)
    for parts in in_parallel(cells, problem.table.blocks):
        for total, part in zip(totals, parts, strict=True):
            np.add.at(total, part.keys, part.counts)
    tp, fn, fp = totals[0][::2], totals[0][1::2], totals[1]
    return Tally(*(each.reshape(groups, classes).astype(np.float64) for each in (tp, fn, fp)))


@dataclass(frozen=True, order=True)
class _Failure:
    gap: float
    group: int
    metric: str
    inside: float


def _failures(tally: Tally, positive: int | None, models: int) -> Iterator[_Failure]:
    """Recall and specificity are tested, not precision or accuracy, which also fall with a group's mix of classes."""
    rates: dict[str, tuple[Floats, Floats]] = {"accuracy": (tally.tp.sum(1), tally.total)}
    if positive is not None:
        tp, fn, fp, tn = (each[:, positive] for each in (tally.tp, tally.fn, tally.fp, tally.tn))
        rates = {"recall": (tp, tp + fn), "specificity": (tn, tn + fp)}
    risk = SIGNIFICANCE / (len(tally.total) * len(rates) * models)
    for metric, (right, tried) in rates.items():
        inside = divided(right, tried)
        gaps = divided(right.sum() - right, tried.sum() - tried) - inside
        for group in np.flatnonzero((gaps >= CLEAR_GAP) & (tried > 0)).tolist():
            wrong = tried - right
            if more_than_chance_p(wrong[group], tried[group], wrong.sum(), tried.sum()) < risk:
                yield _Failure(float(gaps[group]), group, metric, float(inside[group]))


def _finding(problem: Problem, entry: Entry, names: Sequence[str], failures: Sequence[_Failure]) -> Finding:
    worst = failures[0]
    inside, elsewhere = wording.percent(worst.inside), wording.percent(min(worst.inside + worst.gap, 1))
    text = f"{entry.name} does worse in {names[worst.group]}: "
    text += f"its {worst.metric} is {inside} there and {elsewhere} elsewhere."
    if others := list(dict.fromkeys(names[each.group] for each in failures if each.group != worst.group)):
        text += f" It is also weak in {wording.listed(others, 3)}."
    return Finding(Concern.WEAK_GROUP, text, entry.model.name, rows.in_group(problem, names[worst.group]))
