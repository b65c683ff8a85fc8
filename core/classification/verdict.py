"""The verdict in plain words: a winner, too close to call, or nothing beats the baseline."""

from collections.abc import Mapping, Sequence

from core import wording
from core.classification.aim import ahead
from core.classification.confusion import Counts
from core.classification.entries import Entry
from core.classification.metrics import METRIC
from core.classification.settings import Goal
from core.classification.standings import Standings
from core.distributions import SIGNIFICANCE
from core.result import BASELINE, Comparison, Verdict

Tests = Mapping[int | None, float]


def verdict_of(standings: Standings, tests: Tests | None, comparisons: Sequence[Comparison]) -> Verdict:
    """With no tests yet, it says who is ahead and names no winner."""
    leader = standings.entries[standings.leader]
    detail = [_basis(standings)]
    if standings.baseline_wins:
        return Verdict(_nothing_beats_baseline(standings), BASELINE, detail[0])
    if tests is None:
        rival = _runner_up(standings)
        if rival is not None and not ahead(standings.merits[standings.leader], standings.merits[rival]):
            return Verdict(_too_close(standings, rival, {}), None, detail[0])
        return Verdict(f"{_named(leader, standings)} is ahead: {_feat(standings)}.", None, detail[0])
    detail += [*_accuracy_hides(standings, comparisons), _sureness(standings, tests)]
    unproven = [rival for rival, p in tests.items() if p >= SIGNIFICANCE]
    if unproven:
        return Verdict(_too_close(standings, unproven[0], tests), None, " ".join(detail))
    verb = "wins" if len(standings.entries) > 1 else "beats the baseline"
    return Verdict(f"{_named(leader, standings)} {verb}: {_feat(standings)}.", leader.model.name, " ".join(detail))


def against(standings: Standings, place: int, rival: int | None) -> str:
    """Such as "recall 0.70 against 0.55", in enough digits to tell the two apart."""
    merits = standings.merits[place], standings.baseline_merit if rival is None else standings.merits[rival]
    differ = ahead(*merits) or ahead(*merits[::-1])
    for digits in range(2, 13):
        first, second = (_figure(standings, merit, digits) for merit in merits)
        if first != second or not differ:
            break
    name = ("held-out " if standings.is_held_out(place) else "") + _metric_name(standings)
    return f"{name} {first} against {second}" if differ else f"{name} {first} each"


def _figure(standings: Standings, merit: float, digits: int = 2) -> str:
    return wording.significant(-merit, digits + 2) if standings.key == "cost" else wording.number(merit, digits)


def _metric_name(standings: Standings) -> str:
    name = METRIC[standings.key].name.removesuffix(" against the rest")
    return name if name.isupper() else name.lower()


def _named(entry: Entry, standings: Standings) -> str:
    threshold = entry.model.threshold
    return entry.name if threshold is None or standings.key == "auc" else f"{entry.name} at threshold {threshold.text}"


def _runner_up(standings: Standings) -> int | None:
    """The best other model that meets the goal, unless the baseline is better still."""
    return next(
        (
            place
            for place in standings.order[1:2]
            if standings.entries[place].model.meets_goal
            and not ahead(standings.baseline_merit, standings.merits[place])
        ),
        None,
    )


def _rival_name(standings: Standings, rival: int | None) -> str:
    return standings.baseline_rule if rival is None else standings.entries[rival].name


def _feat(standings: Standings) -> str:
    leader, rival = standings.entries[standings.leader], _runner_up(standings)
    counts, aim = leader.model.counts, standings.bench.aim
    if standings.key != "auc" and aim.goal is Goal.NONE and counts is not None:
        finds = f"it {_finds(counts)}"
        theirs = None if rival is None else standings.entries[rival].model.counts
        if theirs is None:
            return finds
        return f"{finds}; {_rival_name(standings, rival)} finds {_briefly(theirs)}"
    feat = f"{against(standings, standings.leader, rival)} for {_rival_name(standings, rival)}"
    return f"it has {aim.reached(counts)}, and {feat}" if aim.has_limit and counts is not None else feat


def _finds(counts: Counts) -> str:
    found, positives = int(counts.tp), int(counts.positives)
    if positives == 1:
        share = f"{'finds' if found else 'misses'} the one positive"
    else:
        some = f"{found:,} of the" if found else "none of the"
        share = f"finds {'all' if found == positives else some} {positives:,} positives"
    return (
        f"{share} with {wording.counted(int(counts.fp), 'false alarm') if counts.fp else 'no false alarms'}"
        if counts.flagged
        else share
    )


def _briefly(counts: Counts) -> str:
    return f"{counts.tp:,} with {f'{counts.fp:,}' if counts.fp else 'none'}" if counts.tp else "none"


def _too_close(standings: Standings, rival: int | None, tests: Tests) -> str:
    leader = standings.entries[standings.leader]
    name, other = _named(leader, standings), "the baseline" if rival is None else standings.entries[rival].name
    figures = against(standings, standings.leader, rival)
    if rival is not None and not standings.entries[rival].model.meets_goal:
        return f"Too close to call: {name} meets the goal and {other} misses it, but the rows are too few to be sure."
    if rival is not None and not ahead(standings.merits[standings.leader], standings.merits[rival]):
        both = ", and both beat the baseline" if tests.get(None, 1) < SIGNIFICANCE else ""
        return f"Too close to call: {name} and {other} are level ({figures}){both}."
    return f"Too close to call: {name} is ahead of {other} ({figures}), but the rows are too few to be sure."


def _nothing_beats_baseline(standings: Standings) -> str:
    problem, aim, leader = standings.bench.problem, standings.bench.aim, standings.entries[standings.leader]
    opening, counts = f"Nothing beats the baseline of {standings.baseline_rule}", leader.model.counts
    if standings.is_one_sided:
        if counts is not None and not counts.positives:
            return f"{opening}: no row really is {problem.label}, so there is nothing to find."
        return f"{opening}: every row really is {problem.classes[problem.support.argmax()]}."
    if not leader.model.meets_goal:
        return f"{opening}: no model has {aim.limit}."
    if standings.key != "auc" and aim.goal is Goal.NONE and counts is not None and leader.held_out is None:
        return f"{opening}: {leader.name} {_finds(counts)}."
    figures = against(standings, standings.leader, None).replace(" each", " as well")
    return f"{opening}: {leader.name}{', the best model,' if len(standings.entries) > 1 else ''} has {figures}."


def _basis(standings: Standings) -> str:
    bench, name = standings.bench, _metric_name(standings)
    aim = bench.aim
    if aim.has_limit:
        basis = f"Ranked by {name}, with {aim.limit}."
    elif aim.goal is Goal.COST:
        alarm, miss = (wording.significant(cost, 6) for cost in aim.costs)
        basis = f"Ranked by cost, at {alarm} for a false alarm and {miss} for a miss."
    elif bench.settings.goal is not Goal.NONE:
        basis = f"Ranked by {name}: the goal needs a positive class."
    elif standings.key == "balanced_accuracy_against_rest":
        basis = f"With no goal set, ranked by {name} of {bench.problem.label} against the rest."
    else:
        basis = f"With no goal set, ranked by {name}."
    if standings.key != "auc" and any(entry.held_out for entry in standings.entries):
        basis += " A tuned threshold is judged on held-out rows."
    return basis


def _accuracy_hides(standings: Standings, comparisons: Sequence[Comparison]) -> list[str]:
    """The founding example: two models that accuracy cannot tell apart, and recall can."""
    if standings.key != "balanced_accuracy" or len(standings.entries) < 2:
        return []
    models = [standings.entries[place].model for place in standings.order[:2]]
    p = {each.metric: each.p for each in comparisons if {each.a, each.b} == {model.name for model in models}}
    accuracy, recall = p.get("accuracy"), p.get("recall")
    if accuracy is None or recall is None or not recall < SIGNIFICANCE <= accuracy:
        return []
    shares = " against ".join(wording.percent(model.metrics["accuracy"].value or 0) for model in models)
    return [f"The accuracy gap ({shares}) is within chance. The recall gap is not ({wording.p_value(recall)})."]


def _sureness(standings: Standings, tests: Tests) -> str:
    def over(rivals: list[int | None]) -> str:
        return wording.listed(["the baseline" if each is None else standings.entries[each].name for each in rivals], 3)

    proven = [rival for rival, p in tests.items() if p < SIGNIFICANCE]
    unproven = [rival for rival in tests if rival not in proven]
    parts = []
    if proven:
        parts.append(
            f"over {over(proven)} is more than chance ({wording.p_value(max(map(tests.__getitem__, proven)))})"
        )
    if unproven:
        parts.append(
            f"over {over(unproven)} could be chance ({wording.p_value(min(map(tests.__getitem__, unproven)))})"
        )
    return f"The lead {'; that '.join(parts)}."
