"""The best threshold for a goal, and how well the choosing of it does on rows that it has not seen."""

from dataclasses import dataclass

import numpy as np

from core.classification.aim import TOLERANCE, Aim
from core.classification.confusion import Counts, Floats, Ints
from core.classification.curves import Curves
from core.classification.settings import Goal
from core.classification.sweep import Sweep, chunks, spread

FOLDS = 5
NEARLY = 0.05  # Nearly as good: within this share of the best figure.

_FOLD_THRESHOLDS = 4_000
_MOST_TO_DEAL = 10**9  # The limit of numpy's draws without replacement.


@dataclass(frozen=True)
class Tuning:
    threshold: float
    counts: Counts
    meets_goal: bool
    low: float
    high: float
    held_out: Counts | None


def tuned(sweep: Sweep, curves: Curves, aim: Aim, seed: int) -> Tuning:
    totals = sweep.positives, sweep.negatives
    place = best_place(sweep, aim)
    threshold = min(sweep.threshold(place), float(curves.thresholds[0]))
    counts = sweep.counts(place)
    best = aim.merit_of(counts)
    margin = NEARLY * abs(best - 0.5 if aim.goal is Goal.NONE else best)
    good = (aim.merit(curves.tp, curves.fp, *totals) >= best - margin) & aim.meets(curves.tp, curves.fp, *totals)
    near = np.append(curves.thresholds[good], threshold)
    return Tuning(
        threshold, counts, aim.met_by(counts), float(near.min()), float(near.max()), _held_out(sweep, aim, seed)
    )


def best_place(sweep: Sweep, aim: Aim) -> int:
    totals = sweep.positives, sweep.negatives
    # The best of each chunk's best: the same answer as one pass, within the processor's cache.
    spans = chunks(len(sweep.tp))
    finalists = np.array([span.start + _best(aim, sweep.tp[span], sweep.fp[span], *totals) for span in spans])
    return int(finalists[_best(aim, sweep.tp[finalists], sweep.fp[finalists], *totals)])


def _best(aim: Aim, tp: Floats, fp: Floats, positives: float, negatives: float) -> int:
    """The place of the best of some rising thresholds; if none meets the goal, of the one that comes closest."""
    meets = aim.meets(tp, fp, positives, negatives)
    if meets.any():
        merit = np.where(meets, aim.merit(tp, fp, positives, negatives), -np.inf)
    else:
        merit = aim.limited(tp, fp, positives, negatives)
    top = merit.max()
    tied = np.flatnonzero(merit >= top - TOLERANCE * abs(top))
    # At the same precision more recall is free. Otherwise, of equals, flag the fewest rows.
    return int(tied[0 if aim.goal is Goal.RECALL or not meets.any() else -1])


def _held_out(sweep: Sweep, aim: Aim, seed: int) -> Counts | None:
    """Stratified folds, dealt from the counts between thresholds, so row order and a count column do not matter."""
    if min(sweep.positives, sweep.negatives) < 2:
        return None
    random = np.random.default_rng(seed)
    places = spread(len(sweep.tp), _FOLD_THRESHOLDS)
    tp, fp = sweep.tp[places], sweep.fp[places]
    found = alarms = 0
    for fold_tp, fold_fp in zip(_dealt(tp, sweep.positives, random), _dealt(fp, sweep.negatives, random), strict=True):
        rest_tp, rest_fp = tp - fold_tp[1:], fp - fold_fp[1:]
        seen = np.flatnonzero(np.diff(rest_tp, append=-1))  # Only the other folds' scores may become the threshold.
        totals = sweep.positives - fold_tp[0], sweep.negatives - fold_fp[0]
        place = seen[_best(aim, rest_tp[seen], rest_fp[seen], *totals)]
        found += int(fold_tp[1 + place])
        alarms += int(fold_fp[1 + place])
    return Counts(found, int(sweep.positives) - found, alarms, int(sweep.negatives) - alarms)


def _dealt(flagged: Floats, total: float, random: "np.random.Generator") -> list[Ints]:
    """Deal one class's rows into folds. Each fold is given as its size, then its rows flagged at each threshold."""
    left = -np.diff(flagged, prepend=total, append=0).astype(np.int64)
    folds = []
    for remaining in range(FOLDS, 0, -1):
        rows = int(left.sum())
        if rows < _MOST_TO_DEAL:
            fold = random.multivariate_hypergeometric(left, rows // remaining)
        else:
            fold = random.binomial(left, 1 / remaining)
        left = left - fold
        folds.append(fold[::-1].cumsum()[::-1])
    return folds
