"""Whether the rows that some model left blank would change who is ahead."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core import wording
from core.classification.aim import ahead
from core.classification.confusion import Counts, Ints, Mask, divided
from core.classification.counting import count, paired, summed
from core.classification.problem import Problem
from core.classification.rows import Rule
from core.classification.standings import Standings
from core.finding import Concern, Finding
from core.interpretation import Meaning
from core.study import Role
from core.table import Block


def blanks_change_winner(standings: Standings) -> Iterator[Finding]:
    problem, entries = standings.bench.problem, standings.entries
    if len(entries) < 2 or all(problem.meaning.usable(block) is None for block in problem.table.blocks):
        return
    more = [summed(problem.table, partial(_right_and_wrong, problem, entry.rule)).reshape(-1, 2) for entry in entries]
    before = [_merit(standings, place, np.zeros_like(extra)) for place, extra in enumerate(more)]
    after = [_merit(standings, place, extra) for place, extra in enumerate(more)]
    was, now = (max(range(len(entries)), key=merits.__getitem__) for merits in (before, after))
    if (
        now != standings.leader
        and now != was
        and (after[now][0] > after[was][0] or ahead(after[now][1], after[was][1]))
    ):
        counted_as = "wrong" if problem.positive is None else "not flagged"
        text = (
            f"A prediction is blank in {wording.counted(int(more[0].sum()), 'row')}. If a blank counts as "
            f"{counted_as}, {entries[now].name} is ahead of {entries[was].name}."
        )
        finder = partial(problem.table.rows_where, partial(_with_blanks, problem.meaning))
        yield Finding(Concern.BLANKS_CHANGE_WINNER, text, entries[was].model.name, finder)


def _with_blanks(meaning: Meaning, block: Block) -> Mask:
    """The rows that are left out only for want of a prediction."""
    usable = meaning.usable(block)
    if usable is None:
        return np.zeros(block.length, bool)
    others = [meaning.present(block, column) for column in meaning.columns if column not in meaning.models]
    return np.asarray(np.logical_and.reduce([~usable, *others]))


def _right_and_wrong(problem: Problem, rule: Rule, block: Block) -> Ints:
    """For each class of the Meaning, since some may occur only here; against the rest, for positives and negatives."""
    coding, meaning = problem.coding, problem.meaning
    size = len(meaning.classes.names) if problem.positive is None else 2
    column = meaning.column(Role.ACTUAL)
    if meaning.usable(block) is None or column is None:
        return np.zeros(2 * size, np.int64)
    chosen, weights = _with_blanks(meaning, block), meaning.weights(block)
    answered = np.logical_and.reduce([meaning.present(block, each) for each in rule.source.columns])
    actual, predicted = coding.actual(block), rule.predicted(coding, block)
    if problem.positive is None:
        classes, wrong = meaning.class_codes(block, column), ~answered | (predicted != actual)
    else:
        classes = actual != problem.positive
        wrong = classes == (answered & (predicted == problem.positive))
    return count(
        paired(classes[chosen], wrong[chosen], size, 2), 2 * size, None if weights is None else weights[chosen]
    )


def _merit(standings: Standings, place: int, extra: Ints) -> tuple[bool, float]:
    """Whether a model meets the goal with these rows added, and how well."""
    model, aim, coding = standings.entries[place].model, standings.bench.aim, standings.bench.problem.coding
    if model.counts is None:
        tally, known = model.confusion.tally, coding.codes >= 0
        right = extra[:, 0] + np.where(known, tally.tp[coding.codes], 0)
        tried = extra.sum(1) + np.where(known, tally.support[coding.codes], 0)
        return True, float(divided(right, tried).sum() / np.count_nonzero(tried))
    (tp, fn), (tn, fp) = extra.tolist()
    counts = Counts(*np.add(model.counts, (tp, fn, fp, tn)).tolist())
    return aim.met_by(counts), aim.merit_of(counts)
