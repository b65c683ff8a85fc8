"""What a result says about one model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from core.classification.confusion import Confusion, Counts
from core.classification.curves import Curves
from core.result import Model, Part
from core.table import ColumnId

Item = TypeVar("Item")


class OnDemand(Sequence[Item], Generic[Item]):
    """A sequence whose items are made when they are asked for, since few of 1,000 classes are ever on screen."""

    def __init__(self, length: int, make: Callable[[int], Item]) -> None:
        self._places = range(length)
        self._make = make

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        places = self._places[index]
        return list(map(self._make, places)) if isinstance(places, range) else self._make(places)


class Chosen(Enum):
    """How a threshold came about. The value is a caption."""

    FIXED = "set by you"
    DEFAULT = "the default for probabilities"
    TUNED = "the best for the goal"


@dataclass(frozen=True)
class Best:
    """The best threshold for the goal; with no goal, for balanced accuracy."""

    value: float  # The lowest score that is flagged; above every score when it is best to flag nothing.
    text: str  # The shortest number that flags the same rows.
    counts: Counts
    meets_goal: bool  # If no threshold does, this is the one that comes closest.
    low: float  # The thresholds from `low` to `high` take in all that are nearly as good.
    high: float
    held_out: Counts | None  # With the threshold tuned on four fifths of the rows and used on the rest, in turn.
    sentence: str  # All of the above in words.


@dataclass(frozen=True)
class Threshold:
    """A row is flagged when its score is at least `value`."""

    column: ColumnId  # The key for `ClassificationSettings.with_threshold`.
    value: float
    text: str  # A short number that flags the same rows.
    chosen: Chosen
    lowest: float  # The range of the scores.
    highest: float


@dataclass(frozen=True, kw_only=True)
class Classifier(Model):
    """A model, or the baseline.

    In a result that is not yet firm, `metrics` may lack the keys that need all the scores (AUC and the like) and the
    resampled intervals, and `curves`, `best` and `groups` may be missing: a view should keep what it last drew.
    """

    confusion: Confusion
    counts: Counts | None  # Where there is a positive class.
    per_class: Sequence[Part]  # In the order of `classes`, each with precision, recall, f1 and specificity.
    groups: Sequence[Part] = ()  # In the order of the result's `groups`.
    threshold: Threshold | None = None  # This and the next two are for a score.
    curves: Curves | None = None
    best: Best | None = None
    meets_goal: bool = True
