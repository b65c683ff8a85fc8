"""Score metrics that need the rows again: for a score column per class, and within groups."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.classification.confusion import Ints
from core.classification.counting import Codes
from core.classification.losses import NO_LOSSES, log_losses, mean_loss
from core.classification.problem import Coding
from core.classification.scores import Split
from core.classification.sources import Source
from core.classification.sweep import Sorted, Sweep
from core.metric import Value
from core.progress import checkpoint, in_parallel
from core.table import Block, ColumnId, Table


def per_class_metrics(table: Table, _: tuple[ColumnId, ...], coding: Coding, source: Source) -> dict[str, Value]:
    """Macro one-against-rest AUC and average precision over the classes that occur, and log loss."""
    actual = _whole(table, coding, coding.actual)
    weights = _weights(table, coding)
    given = np.zeros(len(actual))  # What each row's actual class was given.
    areas, are_probabilities = [], True
    for done, (column, code) in enumerate(zip(source.columns, source.classes, strict=True)):
        checkpoint("Ranking each class", done / len(source.columns))
        scores = _whole(table, coding, lambda block, column=column: coding.meaning.numbers(block, column))
        is_class = actual == coding.codes[code]
        np.copyto(given, scores, where=is_class)
        split = Split.of(scores, is_class, weights)
        are_probabilities &= split.lowest >= 0 and split.highest <= 1
        if split.positives.total:
            areas.append(Sweep.of(split.positives, split.negatives).areas)
    losses = log_losses(given)
    weighted = losses if weights is None else losses * weights
    rows = len(losses) if weights is None else int(weights.sum())
    log_loss = mean_loss(float(weighted.sum()), float((weighted * losses).sum()), rows)
    return {
        "auc": _mean([each.auc for each in areas]),
        "average_precision": _mean([each.average_precision for each in areas]),
        "log_loss": log_loss if are_probabilities else NO_LOSSES.log_loss,
    }


def group_areas(
    table: Table, _: tuple[ColumnId, ...], coding: Coding, sources: tuple[Source, ...]
) -> list[list[dict[str, Value]]]:
    """AUC and average precision for each score, in each group of the Meaning."""
    size = len(coding.meaning.groups.names)
    orders = in_parallel(lambda block: _by_group_and_class(coding, block, size), table.blocks)
    return [_areas_of(table, coding, source, orders) for source in sources]


def _by_group_and_class(coding: Coding, block: Block, size: int) -> tuple[Codes, Ints]:
    """The used rows in the order of their group, positives first, and where each such run starts."""
    groups = coding.meaning.group_codes(block)
    assert groups is not None
    keys = coding.used(block, 2 * groups.astype(np.int16) + (coding.actual(block) != coding.positive))
    order = np.argsort(keys, kind="stable")
    return order.astype(np.min_scalar_type(len(order))), keys[order].searchsorted(
        np.arange(2 * size + 1, dtype=np.int16)
    )


def _areas_of(table: Table, coding: Coding, source: Source, orders: list[tuple[Codes, Ints]]) -> list[dict[str, Value]]:
    starts = np.array([starts for _, starts in orders])
    sizes = np.diff(starts)
    ends = np.concatenate([[0], sizes.sum(0).cumsum()])
    shifts = (
        ends[:-1] + sizes.cumsum(0) - sizes - starts[:, :-1]
    )  # From a place in a block's order to one in the whole.
    scores = np.empty(ends[-1])
    weights = None if coding.weights(table.blocks[0]) is None else np.empty(ends[-1], np.int64)

    def deal(index: int) -> None:
        block, order = table.blocks[index], orders[index][0]
        places = shifts[index].repeat(sizes[index]) + np.arange(len(order))
        scores[places] = coding.used(block, coding.scores(block, source)).take(order)
        if weights is not None:
            weights[places] = np.asarray(coding.weights(block)).take(order)

    in_parallel(deal, range(len(orders)))
    spans = [slice(start, stop) for start, stop in pairwise(ends)]
    runs = in_parallel(lambda span: Sorted.of(scores[span], None if weights is None else weights[span]), spans)
    found: list[dict[str, Value]] = []
    for positives, negatives in zip(runs[::2], runs[1::2], strict=True):
        checkpoint(share=2 * len(found) / len(runs))
        areas = Sweep.of(positives, negatives).areas
        found.append({"auc": areas.auc, "average_precision": areas.average_precision})
    return found


def _whole(table: Table, coding: Coding, read: Callable[..., NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate([coding.used(block, read(block)) for block in table.blocks])


def _weights(table: Table, coding: Coding) -> Ints | None:
    parts = [weights for block in table.blocks if (weights := coding.weights(block)) is not None]
    return np.concatenate(parts) if parts else None


def _mean(values: Sequence[Value]) -> Value:
    numbers = [each.value for each in values if each.value is not None]
    return Value(float(np.mean(numbers))) if numbers else values[0]
