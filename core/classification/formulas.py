"""The arithmetic of the metrics that come from counts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from core.classification.confusion import Counts, Floats, Tally, divided
from core.classification.intervals import FEW_CLASSES, percentiles, wilson
from core.metric import Value


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that a metric is computed from."""

    tally: Tally
    positive: int | None = None
    label: str = "positive"  # The positive class's name.
    costs: tuple[float, float] | None = None
    held_out: Counts | None = None
    of_scores: Mapping[str, Value] = field(default_factory=dict)
    resample: Callable[[], Tally] | None = None
    counted: bool = True  # False for expected counts, which have no sampling error.

    @cached_property
    def counts(self) -> Counts:
        assert self.positive is not None
        return self.tally.counts(self.positive)

    @cached_property
    def resamples(self) -> Tally | None:
        return self.resample() if self.resample else None


def _share(evidence: Evidence, hits: float, rows: float, reason: str = "", shown: float | None = None) -> Value:
    if not rows:
        ending = "." if shown is None else ", shown as 0."
        return Value(shown, undefined=f"{reason}, so this is 0 ÷ 0{ending}")
    return Value(hits / rows, *wilson(hits, rows)) if evidence.counted else Value(hits / rows)


def accuracy(e: Evidence) -> Value:
    return _share(e, float(e.tally.tp.sum()), float(e.tally.total), "There are no rows")


def precision(e: Evidence) -> Value:
    return _share(e, e.counts.tp, e.counts.flagged, f"Nothing was predicted {e.label}", 0.0)


def recall(e: Evidence) -> Value:
    return _share(e, e.counts.tp, e.counts.positives, f"No row really is {e.label}", 0.0)


def specificity(e: Evidence) -> Value:
    return _share(e, e.counts.tn, e.counts.negatives, f"Every row really is {e.label}")


def npv(e: Evidence) -> Value:
    return _share(e, e.counts.tn, e.counts.tn + e.counts.fn, f"Every row was predicted {e.label}")


def f1(e: Evidence) -> Value:
    tp, rows = e.counts.tp, e.counts.flagged + e.counts.fn
    overlap = _share(e, tp, rows, f"No row is {e.label} or was predicted so", 0.0)
    low, high = (None if end is None else 2 * end / (1 + end) for end in (overlap.low, overlap.high))
    return Value(2 * tp / (tp + rows), low, high) if rows else overlap


def _resampled(evidence: Evidence, formula: Callable[[Tally], Any]) -> Value:
    value = float(formula(evidence.tally))
    draws = evidence.resamples
    return Value(value) if draws is None else Value(value, *percentiles(formula(draws), value))


def agreement(tally: Tally) -> Floats:
    """The top of both MCC and kappa, in a form that stays exact for a rare class among billions of rows."""
    return np.asarray((tally.tp * tally.tn - tally.fp * tally.fn).sum(-1))


def _crossed(tally: Tally, first: Floats, second: Floats) -> Floats:
    return np.asarray((first * (tally.total[..., None] - second)).sum(-1))


def mcc(e: Evidence) -> Value:
    if np.count_nonzero(e.tally.support) < 2:
        return Value(None, undefined="Only one class really occurs, so this is 0 ÷ 0.")
    if np.count_nonzero(e.tally.predicted) < 2:
        return Value(None, undefined="Only one class was predicted, so this is 0 ÷ 0.")

    def formula(t: Tally) -> Floats:
        spreads = _crossed(t, t.support, t.support) * _crossed(t, t.predicted, t.predicted)
        return np.clip(divided(agreement(t), np.sqrt(spreads)), -1, 1)

    return _resampled(e, formula)


def kappa(e: Evidence) -> Value:
    if not _crossed(e.tally, e.tally.support, e.tally.predicted):
        return Value(None, undefined="Only one class occurs or was predicted, so this is 0 ÷ 0.")
    return _resampled(e, lambda t: divided(agreement(t), _crossed(t, t.support, t.predicted)))


def per_class(tally: Tally, key: str) -> Floats:
    """Precision, recall or f1 of every class, with 0 for 0 ÷ 0."""
    if key == "f1":
        return divided(2 * tally.tp, tally.support + tally.predicted)
    return divided(tally.tp, tally.predicted if key == "precision" else tally.support)


def averaged(key: str, weights: Callable[[Tally], Any]) -> Callable[[Evidence], Value]:
    def formula(tally: Tally) -> Floats:
        return divided((per_class(tally, key) * weights(tally)).sum(-1), weights(tally).sum(-1))

    def compute(e: Evidence) -> Value:
        if key == "recall" or len(e.tally.tp) <= FEW_CLASSES or e.resamples is None:
            return _resampled(e, formula)
        # Each class's precision and F1 is slightly biased, and over many classes that outgrows the noise. The draws
        # hold the bias twice: the value's, and as much again of their own.
        value, draws = float(formula(e.tally)), formula(e.resamples)
        return Value(value, *percentiles(np.clip(draws - 2 * (draws.mean() - value), 0, 1), value))

    return compute


def against_rest(e: Evidence) -> Value:
    at = np.s_[..., e.positive]
    if not (e.counts.positives and e.counts.negatives):
        return Value(None, undefined=f"It takes rows that are {e.label} and rows that are not.")
    return _resampled(e, lambda t: (divided(t.tp[at], t.support[at]) + divided(t.tn[at], t.tn[at] + t.fp[at])) / 2)


def cost(e: Evidence) -> Value:
    assert e.costs is not None
    (alarm, miss), at = e.costs, np.s_[..., e.positive]
    return _resampled(e, lambda t: alarm * t.fp[at] + miss * t.fn[at])


def held_out_cost(e: Evidence) -> Value:
    assert e.costs is not None
    assert e.held_out is not None
    return Value(float(e.costs[0] * e.held_out.fp + e.costs[1] * e.held_out.fn))
