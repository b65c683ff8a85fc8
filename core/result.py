"""What every result has, whichever tab it is for. The window, the command line and the reports all show this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.finding import Finding
from core.metric import Metric, Value
from core.study import Study
from core.table import Rows

BASELINE = "baseline"


@dataclass(frozen=True)
class Worded:
    """A number that is written its own way, such as p < 0.001. A spreadsheet gets the number."""

    value: float
    text: str


Cell = str | int | float | Value | Worded | None


@dataclass(frozen=True)
class RowCount:
    """With a count column these are sums of the counts."""

    total: int
    used: int
    left_out: int


@dataclass(frozen=True)
class Verdict:
    text: str
    winner: str | None  # A model's name, BASELINE, or None when it is too close to call.
    detail: str = ""  # What it was ranked by, and how sure that is.


@dataclass(frozen=True, kw_only=True)
class Model:
    name: str
    metrics: Mapping[str, Value]


@dataclass(frozen=True)
class Part:
    """One class or one group, with its number of rows."""

    name: str
    rows: int
    metrics: Mapping[str, Value]


@dataclass(frozen=True)
class Comparison:
    """A paired test of two models on one metric. The difference is a - b, and p is unadjusted."""

    a: str
    b: str
    metric: str
    difference: float
    low: float | None
    high: float | None
    p: float | None


@dataclass(frozen=True)
class ResultTable:
    """A table of results, for the terminal, the clipboard and every report."""

    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    note: str = ""


@dataclass(frozen=True)
class RowDetail:
    """A column that a result adds to the table, such as each row's outcome or error.

    `values` gives NaN for a row that was left out. With `labels`, the values are indexes into them.
    """

    name: str
    values: Callable[[Rows], NDArray[np.float64]]
    labels: tuple[str, ...] | None = None

    def labelled(self, values: NDArray[np.float64]) -> pl.Series:
        """Some of its values as their labels or, without labels, as numbers. A row that was left out is null."""
        numbers = pl.Series(values, nan_to_null=True)
        return pl.Series(self.labels).gather(numbers.cast(pl.UInt32)) if self.labels else numbers


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(ABC):
    study: Study[Any]
    rows: RowCount
    notes: tuple[str, ...]
    verdict: Verdict
    findings: tuple[Finding, ...]
    metrics: tuple[Metric[Any], ...]  # Those that apply to this study, in the order to show them.
    baseline: Model
    models: Sequence[Model]
    comparisons: tuple[Comparison, ...]
    firm: bool  # False while tests that need the rows again are still to come.

    @abstractmethod
    def overview(self) -> str:
        """A few words on the rows, such as "10% are positive"."""

    @abstractmethod
    def tables(self) -> list[ResultTable]:
        """Every table of results, the metrics among them, in the order of a report."""

    @abstractmethod
    def methods(self) -> list[str]:
        """One sentence for each method that this result used."""

    @abstractmethod
    def row_details(self, model: int) -> list[RowDetail]:
        """What to show beside each row for one of `models`."""

    def settled(self) -> Study[Any]:
        """The study with this result's guesses written into it, so that they stay put while the user types."""
        return self.study

    def metrics_table(self) -> ResultTable:
        compared = (self.baseline, *self.models)
        rows = [(metric.name, *(model.metrics.get(metric.key) for model in compared)) for metric in self.metrics]
        return ResultTable("Metrics", ("Metric", "Baseline", *(model.name for model in self.models)), rows)

    def to_json(self) -> dict[str, Any]:
        """The keys that both commands share. Each kind of result adds its own."""
        return {
            "rows": asdict(self.rows),
            "notes": list(self.notes),
            "verdict": asdict(self.verdict),
            "findings": [{"code": each.concern.code, "model": each.model, "text": each.text} for each in self.findings],
            "comparisons": [asdict(comparison) for comparison in self.comparisons],
        }


def metrics_json(metrics: Mapping[str, Value]) -> dict[str, dict[str, Any]]:
    return {key: asdict(value) for key, value in metrics.items()}
