"""From a study to its results: a quick one from cached summaries, then a firm one."""

from collections.abc import Iterator
from dataclasses import replace

from core.classification.aim import Aim
from core.classification.blanks import blanks_change_winner
from core.classification.compare import Pairs
from core.classification.entries import Bench
from core.classification.findings import findings_of
from core.classification.groups import Groups, groups_of
from core.classification.metrics import METRICS, ClassMetric
from core.classification.problem import problem_of
from core.classification.proof import proof_of
from core.classification.result import ClassificationResult
from core.classification.settings import ClassificationSettings
from core.classification.standings import Standings
from core.classification.verdict import verdict_of
from core.finding import by_importance
from core.interpretation import Account, account, interpret
from core.progress import checkpoint
from core.study import Study


def assess(study: Study[ClassificationSettings]) -> Iterator[ClassificationResult]:
    meaning = interpret(study)
    accounted = account(study, meaning)
    checkpoint("Counting")
    problem = problem_of(study, meaning)
    settings = study.settings
    aim = Aim() if problem.positive is None else Aim(settings.goal, settings.level or 0.0, settings.costs or (1, 1))
    for firm in (False, True):
        yield _result(study, accounted, Bench(problem, settings, aim, study.seed, firm))


def _result(study: Study[ClassificationSettings], accounted: Account, bench: Bench) -> ClassificationResult:
    entries = bench.entries()
    standings = Standings.of(bench, entries)
    findings = [*accounted.findings, *findings_of(standings)]
    pairs = Pairs(bench, entries, standings.leader) if bench.firm else None
    comparisons = pairs.comparisons() if pairs else ()
    groups = groups_of(bench, entries) if bench.firm else Groups()
    if bench.firm:
        findings += [*groups.findings, *blanks_change_winner(standings)]
    models = [entry.model for entry in entries]
    if groups.names:
        models = [replace(model, groups=parts) for model, parts in zip(models, groups.parts, strict=True)]
    return ClassificationResult(
        study=study,
        rows=accounted.rows,
        notes=(*accounted.notes, *bench.problem.notes),
        verdict=verdict_of(standings, proof_of(standings, pairs) if pairs else None, comparisons),
        findings=by_importance(findings),
        metrics=_shown_metrics(standings),
        baseline=standings.baseline,
        models=tuple(models),
        comparisons=comparisons,
        firm=bench.firm,
        problem=bench.problem,
        goal=bench.aim.goal,
        baseline_rule=standings.baseline_rule,
        ranked_by=standings.key,
        leader=standings.leader,
        baseline_wins=standings.baseline_wins,
        groups=groups.names,
        weak_groups=groups.weak,
    )


def _shown_metrics(standings: Standings) -> tuple[ClassMetric, ...]:
    """The same before and after the result is firm, so that the table keeps its rows."""
    problem = standings.bench.problem
    keys = set(standings.baseline.metrics)
    if "cost" in keys and any(entry.is_tuned for entry in standings.entries):
        keys.add("held_out_cost")
    # One class against the rest has its own precision, recall and F1, which then take the averages' place.
    demoted = () if problem.positive is None else ("macro_precision", "macro_recall", "macro_f1")
    return tuple(replace(each, headline=False) if each.key in demoted else each for each in METRICS if each.key in keys)
