"""Who is ahead on the goal, and whether the lead is more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.classification.aim import ahead
from core.classification.compare import Pairs
from core.classification.confusion import Counts
from core.classification.entries import Bench, Entry
from core.classification.model import Classifier
from core.classification.paired import POSITIVES_ONLY, Duel, duels
from core.classification.rows import Rule
from core.classification.settings import Goal
from core.classification.significance import more_than_chance_p
from core.distributions import holm, normal_p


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

    def is_ahead_of_baseline(self, place: int) -> bool:
        return not self.is_one_sided and ahead(self.merits[place], self.baseline_merit)

    @property
    def baseline_wins(self) -> bool:
        return not (self.entries[self.leader].model.meets_goal and self.is_ahead_of_baseline(self.leader))

    def tests(self, pairs: Pairs) -> dict[int | None, float]:
        """The Holm-adjusted p of the leader against each rival and the baseline, the nearest rival first."""
        if self.baseline_wins:
            return {}
        rivals = self.order[1:]
        matched = self._matched(rivals)
        found = [max(self._against_rival(pairs, rival), matched.get(rival, 0.0)) for rival in rivals]
        return dict(zip([*rivals, None], holm([*found, self._against_baseline()]), strict=True))

    def _against_baseline(self) -> float:
        bench, leader, flagging = self.bench, self.entries[self.leader], self.baseline.counts
        if self.key == "auc":
            assert leader.ranking is not None
            sweep = leader.ranking.sweep
            lead = self.merits[self.leader] - 0.5 - 0.5 / (sweep.positives * sweep.negatives)
            return normal_p(max(lead, 0) / leader.ranking.areas.chance_error)
        if flagging is None:
            net = leader.model.confusion.tally.tp - self.baseline.confusion.tally.tp
            duel = Duel(np.maximum(net, 0), np.maximum(-net, 0), leader.model.confusion.tally.support)
            return duel.p(duel.balanced(), bench.seed)
        counts = bench.judged(leader)
        if not bench.aim.has_limit:
            return self._weighed(Duel.nested(counts, flagging))
        # A random score also finds positives, so the test is against flagging as many rows at random.
        drawn = max(counts.flagged, round(flagging.flagged) if bench.aim.goal is Goal.SHARE else 0)
        return more_than_chance_p(counts.tp, drawn, counts.positives, counts.total)

    def _against_rival(self, pairs: Pairs, rival: int) -> float:
        bench, leader, other = self.bench, self.entries[self.leader], self.entries[rival]
        is_ahead = ahead(self.merits[self.leader], self.merits[rival])
        if self.key == "auc":
            gap = pairs.auc_gap(self.leader, rival)
            return gap.p if is_ahead and gap and gap.p is not None else 1.0
        duel = pairs.duel(self.leader, rival)
        if leader.model.counts is None or other.model.counts is None:
            return self._weighed(duel) if is_ahead else 1.0
        first, second = bench.judged(leader), bench.judged(other)
        on_goal = self._on(bench.aim.key, duel.shifted(first, second), first, second) if is_ahead else 1.0
        if other.model.meets_goal:
            return on_goal
        # Missing the limit can be bad luck too. Either shortfall puts a rival out, so each test gets half the risk.
        limit = {Goal.RECALL: "recall", Goal.PRECISION: "precision", Goal.SHARE: "flagged"}[bench.aim.goal]
        return min(2 * on_goal, 2 * self._on(limit, duel, leader.model.counts, other.model.counts), 1.0)

    def _on(self, key: str, duel: Duel, first: Counts, second: Counts) -> float:
        seed = self.bench.seed
        match key:
            case "recall":
                return duel.p(POSITIVES_ONLY, seed)
            case "precision":
                return duel.precision_gap(first, second, seed).p or duel.p(POSITIVES_ONLY, seed)
            case "flagged":
                only_first, only_second = duel.wins[:1] + duel.losses[1:], duel.losses[:1] + duel.wins[1:]
                return Duel(only_first, only_second, duel.pooled().rows).p(np.ones(1), seed)
            case _:
                return self._weighed(duel)

    def _weighed(self, duel: Duel) -> float:
        aim = self.bench.aim
        return duel.p(
            np.array(aim.costs[::-1], np.float64) if aim.goal is Goal.COST else duel.balanced(), self.bench.seed
        )

    def _matched(self, rivals: Sequence[int]) -> dict[int, float]:
        """Where a limit placed a rival's threshold, a few positives decided where.

        So the leader must also find more positives than that rival does with as many false alarms.
        """
        leader, rules = self.entries[self.leader], {}
        if self.bench.aim.goal not in (Goal.RECALL, Goal.PRECISION) or leader.model.counts is None:
            return {}
        for rival in rivals:
            entry = self.entries[rival]
            if entry.is_tuned and entry.ranking:
                rules[rival] = Rule(entry.rule.source, entry.ranking.sweep.lowest_with(leader.model.counts.fp))
        found = duels(self.bench.problem, [(leader.rule, rule) for rule in rules.values()], against_rest=True)
        return {
            rival: duel.p(POSITIVES_ONLY, self.bench.seed) if duel.wins[0] > duel.losses[0] else 1.0
            for rival, duel in zip(rules, found, strict=True)
        }
