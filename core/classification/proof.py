"""Whether the leader's lead is more than chance."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.classification.aim import ahead
from core.classification.compare import Pairs
from core.classification.confusion import Counts
from core.classification.entries import Bench, Entry
from core.classification.paired import POSITIVES_ONLY, Duel, duels
from core.classification.rows import Rule
from core.classification.settings import Goal
from core.classification.significance import more_than_chance_p
from core.classification.standings import Standings
from core.classification.tuning import best_place
from core.distributions import Z_95, holm, normal_p

_LIMITED = {Goal.RECALL: "recall", Goal.PRECISION: "precision", Goal.SHARE: "flagged"}


def proof_of(standings: Standings, pairs: Pairs) -> dict[int | None, float]:
    """The Holm-adjusted p of the leader against each rival, the nearest first, and against the baseline (None)."""
    if standings.baseline_wins:
        return {}
    bench, leader = standings.bench, standings.entries[standings.leader]
    rivals = {place: standings.entries[place] for place in standings.order[1:]}
    floors = {}
    if bench.aim.goal in (Goal.RECALL, Goal.PRECISION):
        # These limits place a tuned threshold by a few positives, and a test at fixed thresholds is blind to that luck.
        floors = _at_equal_alarms(bench, leader, rivals) | _with_margin(bench, leader, rivals)
    found = [_against_rival(standings, pairs, place, floors.get(place, 0.0)) for place in rivals]
    return dict(zip([*rivals, None], holm([*found, _against_baseline(standings)]), strict=True))


def _against_baseline(standings: Standings) -> float:
    bench, leader, baseline = standings.bench, standings.entries[standings.leader], standings.baseline
    if standings.key == "auc":
        assert leader.ranking is not None
        sweep = leader.ranking.sweep
        lead = standings.merits[standings.leader] - 0.5 - 0.5 / (sweep.positives * sweep.negatives)
        return normal_p(max(lead, 0) / sweep.areas.chance_error)
    if baseline.counts is None:
        tally = leader.model.confusion.tally
        net = tally.tp - baseline.confusion.tally.tp
        return _weighed(bench, Duel(np.maximum(net, 0), np.maximum(-net, 0), tally.support))
    counts = bench.judged(leader)
    if not bench.aim.has_limit:
        return _weighed(bench, Duel.nested(counts, baseline.counts))
    # A random score also finds positives, so the test is against flagging as many rows at random.
    drawn = max(counts.flagged, round(baseline.counts.flagged) if bench.aim.goal is Goal.SHARE else 0)
    return more_than_chance_p(counts.tp, drawn, counts.positives, counts.total)


def _against_rival(standings: Standings, pairs: Pairs, place: int, floor: float) -> float:
    bench, leader, rival = standings.bench, standings.entries[standings.leader], standings.entries[place]
    if standings.key == "auc":
        gap = pairs.auc_gap(standings.leader, place)
        return 1.0 if gap is None or gap.p is None else gap.p
    duel, first, second = pairs.duel(standings.leader, place), leader.model.counts, rival.model.counts
    if first is None or second is None:
        return _weighed(bench, duel)
    # Tuned figures flatter and held-out ones are noisy, so the lead has to hold in both.
    figures = {(first, second), (bench.judged(leader), bench.judged(rival))}
    on_goal = max(floor, *(_on_goal(bench, duel, *pair) for pair in figures))
    if rival.model.meets_goal:
        return on_goal
    # Missing the limit can be bad luck too. Either shortfall puts a rival out, so each test gets half the risk.
    return min(2 * on_goal, 2 * _on(bench, _LIMITED[bench.aim.goal], duel, first, second), 1.0)


def _on_goal(bench: Bench, duel: Duel, first: Counts, second: Counts) -> float:
    if not ahead(bench.aim.merit_of(first), bench.aim.merit_of(second)):
        return 1.0
    return _on(bench, bench.aim.key, duel.shifted(first, second), first, second)


def _on(bench: Bench, key: str, duel: Duel, first: Counts, second: Counts) -> float:
    match key:
        case "precision" if (p := duel.precision_gap(first, second, bench.seed).p) is not None:
            return p
        case "recall" | "precision":  # A model that flags nothing has no precision to test.
            return duel.p(POSITIVES_ONLY, bench.seed)
        case "flagged":
            only_first, only_second = duel.wins[:1] + duel.losses[1:], duel.losses[:1] + duel.wins[1:]
            return Duel(only_first, only_second, duel.pooled().rows).p(np.ones(1), bench.seed)
        case _:
            return _weighed(bench, duel)


def _weighed(bench: Bench, duel: Duel) -> float:
    aim = bench.aim
    return duel.p(np.array(aim.costs[::-1], np.float64) if aim.goal is Goal.COST else duel.balanced(), bench.seed)


def _at_equal_alarms(bench: Bench, leader: Entry, rivals: Mapping[int, Entry]) -> dict[int, float]:
    """Against a tuned rival: does the leader find more positives than that rival does with as many false alarms?"""
    assert leader.model.counts is not None
    matches = {
        place: rival.ranking.sweep.at_alarms(leader.model.counts.fp)
        for place, rival in rivals.items()
        if rival.is_tuned and rival.ranking
    }
    rules = [(leader.rule, Rule(rivals[place].rule.source, threshold)) for place, (threshold, _) in matches.items()]
    found = {}
    for (place, (_, slope)), duel in zip(matches.items(), duels(bench.problem, rules, against_rest=True), strict=True):
        # A tuned threshold always sits just low enough for one more positive, which is therefore no evidence.
        wins, losses = duel.wins[0] - leader.is_tuned, duel.losses[0]
        # The false alarms are level, but by luck: the negatives on which the two differ add only noise.
        swapped = min(duel.wins[1], duel.losses[1])
        level = Duel(np.array([wins, swapped]), np.array([losses, swapped]), duel.rows)
        found[place] = level.p(np.array([1, slope]), bench.seed) if wins > losses else 1.0
    return found


def _with_margin(bench: Bench, leader: Entry, rivals: Mapping[int, Entry]) -> dict[int, float]:
    """Against a rival that cannot move: does a tuned leader stay ahead at a threshold that surely meets the limit?"""
    fixed = {place: rival.model.counts for place, rival in rivals.items() if rival.model.counts and not rival.is_tuned}
    if not (fixed and leader.is_tuned and leader.ranking and leader.model.counts):
        return {}
    aim, sweep = bench.aim, leader.ranking.sweep
    rows = sweep.positives if aim.goal is Goal.RECALL else leader.model.counts.flagged
    level = min(aim.level + Z_95 * math.sqrt(aim.level * (1 - aim.level) / rows), 1)
    safe = best_place(sweep, replace(aim, level=level))
    rules = [(Rule(leader.rule.source, sweep.threshold(safe)), rivals[place].rule) for place in fixed]
    return {
        place: _on_goal(bench, duel, sweep.counts(safe), counts)
        for (place, counts), duel in zip(fixed.items(), duels(bench.problem, rules, against_rest=True), strict=True)
    }
