"""Who is ahead on the goal."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.classification.aim import ahead
from core.classification.entries import Bench, Entry
from core.classification.model import Classifier
from core.classification.settings import Goal


@dataclass(frozen=True, eq=False)
class Standings:
    """Models are named by their places in `entries`, and the baseline by None."""

    bench: Bench
    entries: Sequence[Entry]
    baseline: Classifier
    baseline_rule: str
    key: str  # The metric ranked by.
    merits: Sequence[float]
    baseline_merit: float

    @staticmethod
    def of(bench: Bench, entries: Sequence[Entry]) -> "Standings":
        (baseline, rule), aim = bench.baseline(), bench.aim
        key = aim.key
        if aim.goal is Goal.NONE and all(
            entry.ranking and entry.ranking.areas.auc.value is not None for entry in entries
        ):
            key = "auc"
        if key == "auc" or baseline.counts is None:
            *merits, floor = (model.metrics[key].value or 0.0 for model in (*(e.model for e in entries), baseline))
        else:
            *merits, floor = map(aim.merit_of, (*map(bench.judged, entries), baseline.counts))
            if aim.goal is Goal.NONE and len(bench.problem.classes) > 2:
                key = "balanced_accuracy_against_rest"
        return Standings(bench, entries, baseline, rule, key, merits, floor)

    @property
    def order(self) -> list[int]:
        """Best first, with those that miss the goal last."""
        return sorted(
            range(len(self.entries)), key=lambda at: (not self.entries[at].model.meets_goal, -self.merits[at])
        )

    @property
    def leader(self) -> int:
        return self.order[0]

    @property
    def is_one_sided(self) -> bool:
        """Whether the rows leave nothing to tell apart: all are one class, or none is the positive one."""
        counts = self.baseline.counts
        return int(np.count_nonzero(self.bench.problem.support)) < 2 or (counts is not None and not counts.positives)

    def is_held_out(self, place: int) -> bool:
        """Whether a model's figure comes from held-out rows."""
        entry = self.entries[place]
        return self.key != "auc" and entry.held_out is not None and self.bench.judged(entry) is entry.held_out

    def is_ahead_of_baseline(self, place: int) -> bool:
        return not self.is_one_sided and ahead(self.merits[place], self.baseline_merit)

    @property
    def baseline_wins(self) -> bool:
        return not (self.entries[self.leader].model.meets_goal and self.is_ahead_of_baseline(self.leader))
