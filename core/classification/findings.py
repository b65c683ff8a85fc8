"""The findings that follow from the matrices and the standings."""

from collections.abc import Iterator

import numpy as np

from core import wording
from core.classification import rows
from core.classification.entries import Entry
from core.classification.problem import Problem
from core.classification.settings import Goal
from core.classification.standings import Standings
from core.classification.verdict import against
from core.finding import Concern, Finding

IMBALANCED_FROM = 0.8
FEW_POSITIVES = 30


def findings_of(standings: Standings) -> Iterator[Finding]:
    problem = standings.bench.problem
    yield from _imbalanced(problem)
    yield from _few_positives(problem)
    for place, entry in enumerate(standings.entries):
        yield from _one_answer(problem, entry)
        yield from _unseen_classes(problem, entry)
        yield from _inverted(problem, entry)
        yield from _falls_short(standings, place)


def _imbalanced(problem: Problem) -> Iterator[Finding]:
    common = int(problem.support.argmax())
    share = problem.support[common] / problem.support.sum()
    if IMBALANCED_FROM <= share < 1:
        name, percent = problem.classes[common], wording.percent(share)
        text = f"{percent} of rows are {name}, so always predicting {name} already has {percent} accuracy."
        yield Finding(Concern.IMBALANCED, text, rows=rows.where(problem, lambda b: problem.coding.actual(b) != common))


def _few_positives(problem: Problem) -> Iterator[Finding]:
    if problem.positive is None or (positives := int(problem.support[problem.positive])) >= FEW_POSITIVES:
        return
    text = f"No row really is {problem.label}, so recall cannot be measured."
    if positives:
        text = (
            f"Only {wording.counted(positives, 'row is', 'rows are')} {problem.label}: "
            f"one more or fewer found moves recall by {round(100 / positives)} points."
        )
    yield Finding(Concern.FEW_POSITIVES, text, rows=rows.in_class(problem, problem.positive) if positives else None)


def _one_answer(problem: Problem, entry: Entry) -> Iterator[Finding]:
    model, counts = entry.model, entry.model.counts
    answers = np.flatnonzero(model.confusion.tally.predicted)
    if len(answers) > 1 and (counts is None or counts.flagged):
        return
    name = entry.name if model.threshold is None else f"At threshold {model.threshold.text}, {entry.name}"
    answer, accuracy = problem.classes[answers[0]], wording.percent(model.metrics["accuracy"].value or 0)
    because = f" Its {accuracy} accuracy is only the share of rows that are {answer}." if len(answers) == 1 else ""
    errors = rows.in_error(problem, entry.rule)
    if counts is None:
        yield Finding(Concern.NEVER_FLAGS, f"{name} always predicts {answer}.{because}", model.name, errors)
    elif counts.flagged:
        text = f"{name} always predicts {answer}. It finds every positive only because it flags every row."
        yield Finding(Concern.ALWAYS_FLAGS, text, model.name, errors)
    else:
        text = f"{name} never predicts {problem.label}.{because}"
        yield Finding(Concern.NEVER_FLAGS, text, model.name, rows.with_outcome(problem, entry.rule, "FN"))


def _unseen_classes(problem: Problem, entry: Entry) -> Iterator[Finding]:
    tally = entry.model.confusion.tally
    unseen = np.flatnonzero((tally.predicted > 0) & (tally.support == 0)).tolist()
    if unseen:
        names = wording.listed([problem.classes[each] for each in unseen])
        times = wording.counted(int(tally.predicted[unseen].sum()), "row")
        which = "that" if len(unseen) == 1 else "any of those"
        text = f"{entry.name} predicts {names} in {times}, but no row really is {which}."
        yield Finding(Concern.UNSEEN_CLASS, text, entry.model.name, rows.predicted_as(problem, entry.rule, unseen))


def _inverted(problem: Problem, entry: Entry) -> Iterator[Finding]:
    auc = entry.model.metrics.get("auc")
    if auc is not None and auc.value is not None and auc.value < 0.5 - 1e-12:
        shown = wording.number(auc.value, 2 if auc.value < 0.495 else 4)
        lower = "a row's own class" if problem.positive is None else f"rows that are {problem.label}"
        text = f"{entry.name} tends to score {lower} lower than the others: its AUC is {shown}, and guessing gives 0.5."
        yield Finding(Concern.SCORES_INVERTED, text, entry.model.name, rows.in_error(problem, entry.rule))


def _falls_short(standings: Standings, place: int) -> Iterator[Finding]:
    entry, aim, problem = standings.entries[place], standings.bench.aim, standings.bench.problem
    model = entry.model
    if not model.meets_goal and model.counts is not None:
        text = f"{entry.name} misses the goal of {aim.limit}: it has {aim.reached(model.counts)}."
        if entry.is_tuned:
            text = f"No threshold gives {entry.name} {aim.limit}: the nearest has {aim.reached(model.counts)}."
        finder = rows.with_outcome(problem, entry.rule, "FN" if aim.goal is Goal.RECALL else "FP")
        yield Finding(Concern.GOAL_MISSED, text, model.name, finder)
    if not standings.is_ahead_of_baseline(place):
        figures = "" if standings.is_one_sided else f" ({against(standings, place, None)})"
        text = f"{entry.name} does no better than {standings.baseline_rule}{figures}."
        yield Finding(Concern.NO_BETTER_THAN_BASELINE, text, model.name, rows.in_error(problem, entry.rule))
