"""Which model is cheapest at every ratio of the cost of a miss to the cost of a false alarm."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from core import wording
from core.classification.model import Chosen, Classifier

NOTHING = "flagging nothing"
EVERYTHING = "flagging everything"


@dataclass(frozen=True)
class CostSpan:
    """What is cheapest while a miss costs from `low` to `high` false alarms. The spans run from 0 to infinity."""

    low: float
    high: float
    name: str  # Names every model that ties, such as "lazy or flagging nothing".
    model: int | None  # None where no model does better than a baseline.


def cheapest(models: Sequence[Classifier]) -> tuple[CostSpan, ...]:
    """Cost is FP + ratio × FN, so the cheapest choices are the corners of the lower hull of all (FP, FN)."""
    first = models[0].counts
    if first is None:
        return ()
    choices = [_choices(model) for model in models] + [[(0, first.positives)], [(first.negatives, 0)]]
    names = [*(model.name for model in models), NOTHING, EVERYTHING]
    owners: dict[tuple[float, float], list[int]] = {}
    for owner, points in enumerate(choices):
        for point in points:
            owners.setdefault(point, []).append(owner)
    corners = _lower_hull(sorted(owners))
    ratios = [(b[0] - a[0]) / (a[1] - b[1]) for a, b in pairwise(corners)]
    spans: list[CostSpan] = []
    for corner, low, high in zip(corners, [0.0, *ratios], [*ratios, math.inf], strict=True):
        tied = owners[corner]
        name = " or ".join(names[owner] for owner in tied)
        if spans and spans[-1].name == name:
            spans[-1] = replace(spans[-1], high=high)
        else:
            spans.append(CostSpan(low, high, name, tied[0] if tied[-1] < len(models) else None))
    return tuple(spans)


def _follows_costs(model: Classifier) -> bool:
    return model.threshold is not None and model.threshold.chosen is not Chosen.FIXED


def _choices(model: Classifier) -> list[tuple[float, float]]:
    """The (FP, FN) that a model can reach."""
    assert model.counts is not None
    if model.curves is None or not _follows_costs(model):
        return [(model.counts.fp, model.counts.fn)]
    tp, fp = model.curves.tp, model.curves.fp
    useful = (np.diff(tp, prepend=0) > 0) & (fp < fp[-1])
    points = list(zip(fp[useful].tolist(), (tp[-1] - tp[useful]).tolist(), strict=True))
    return list({*points, (model.counts.fp, model.counts.fn)} - {(0, tp[-1]), (fp[-1], 0)})


def _lower_hull(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    hull: list[tuple[float, float]] = []
    for x, y in points:
        if hull and y >= hull[-1][1]:
            continue
        while len(hull) > 1:
            (x0, y0), (x1, y1) = hull[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            hull.pop()
        hull.append((x, y))
    return hull


def in_words(spans: Sequence[CostSpan], models: Sequence[Classifier]) -> str:
    tuned = any(span.model is not None and _follows_costs(models[span.model]) for span in spans)
    return _break_evens(spans) + (" Scores are taken at their best thresholds on these rows." if tuned else "")


def _break_evens(spans: Sequence[CostSpan]) -> str:
    if len(spans) < 2:
        return "".join(f"Whatever the costs, the cheapest is {span.name}." for span in spans)
    first, *others = spans[:4]
    parts = [f"While a miss costs less than {_false_alarms(first.high)}, the cheapest is {first.name}"]
    parts += [f"above {_false_alarms(span.low)}, {span.name}" for span in others]
    return "; ".join(parts) + ("; and so on." if len(spans) > 4 else ".")


def _false_alarms(ratio: float) -> str:
    if ratio >= 1:
        return "1 false alarm" if ratio == 1 else f"{wording.significant(ratio)} false alarms"
    fraction = Fraction(ratio).limit_denominator(20)
    return f"{fraction if float(fraction) == ratio else wording.significant(ratio, 2)} of a false alarm"
