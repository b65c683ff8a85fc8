"""The one-sentence answer. Models are ranked by MAE, and a winner needs a paired test."""

from collections.abc import Callable, Sequence

from core.distributions import SIGNIFICANCE, holm
from core.regression.metrics import MAE, RMSE
from core.regression.models import RegressionModel
from core.regression.sample import Sample
from core.regression.terms import MY_LINE, amount, scored_rows
from core.regression.uncertainty import FEWEST_ROWS
from core.result import BASELINE, Verdict
from core.wording import p_value

_GUESSING = "always guessing the mean"
_LEVEL = 1e-12  # A lead of this share of the error is rounding.


def subject(sample: Sample, model: RegressionModel, opening: bool = False) -> str:
    """How a sentence names a model. A column's name keeps its letter case."""
    if not sample.fitted:
        return model.name
    name = "your line" if model.name == MY_LINE else f"the {model.name}"
    return name.capitalize() if opening else name


def mae_of(model: RegressionModel) -> float:
    return model.metrics[MAE.key].value or 0.0


def is_ahead(model: RegressionModel, other: RegressionModel) -> bool:
    return mae_of(other) - mae_of(model) > max(model.errors.rounding, _LEVEL * mae_of(other))


def decide(
    sample: Sample,
    models: Sequence[RegressionModel],
    baseline: RegressionModel,
    p_between: Callable[[RegressionModel, RegressionModel], float | None] | None,
) -> Verdict:
    """Without `p_between` the tests are still to come, and the sentence only gives the figures."""
    if baseline.errors.sizes is None:
        return _from_sums(sample, models, baseline)
    leader = min(models, key=mae_of)
    rows = scored_rows(sample)
    ranked = f"Ranked by MAE on {rows}."
    name, own, other = subject(sample, leader, opening=True), mae_of(leader), mae_of(baseline)
    figures = f"misses by {amount(own, other)} on average; {_GUESSING} misses by {amount(other, own)}"
    if not is_ahead(leader, baseline):
        return Verdict(_nothing_wins(sample, name, figures, several=len(models) > 1), BASELINE, ranked)
    if p_between is None:
        return Verdict(f"{name} {figures}.", None, ranked)

    rivals = [*(model for model in models if model is not leader), baseline]
    ps = [p_between(leader, rival) for rival in rivals]
    adjusted = holm([1.0 if p is None else p for p in ps])
    if None not in ps:
        adjustment = ", Holm-adjusted" if len(rivals) > 1 else ""
        ranked += f" Paired test against the closest rival{adjustment}: {p_value(max(adjusted))}."
    unproven = [rival for rival, p in zip(rivals, adjusted, strict=True) if p >= SIGNIFICANCE]
    rival = min(unproven or rivals, key=mae_of)
    rival_name, other = _GUESSING if rival is baseline else subject(sample, rival), mae_of(rival)
    if not unproven and rival is baseline:
        return Verdict(f"{name} beats the baseline: it {figures}.", leader.name, ranked)
    gap = f"misses by {amount(own, other)} on average, against {amount(other, own)} for {rival_name}"
    if not unproven:
        return Verdict(f"Pick {name}: it {gap}.", leader.name, ranked)
    if not is_ahead(leader, rival):
        return Verdict(
            f"Too close to call: {name} and {rival_name} both miss by {amount(own)} on average.", None, ranked
        )
    if sample.scored.count < FEWEST_ROWS:
        verb = "is" if sample.scored.count == 1 else "are"
        return Verdict(f"{name} {gap}, but {rows} {verb} too few to be sure.", None, ranked)
    return Verdict(f"Too close to call: {subject(sample, leader)} {gap}, a gap that could be chance.", None, ranked)


def _nothing_wins(sample: Sample, name: str, figures: str, several: bool) -> str:
    sums = sample.everything.sums[0]
    if sums.y_low == sums.y_high and sums.n > 1:
        return "Every actual value is the same, so there is nothing to predict: the mean is always right."
    if several:
        return f"Nothing beats the baseline: the best model, {name}, {figures}."
    return f"{name} does not beat the baseline: it {figures}."


def _from_sums(sample: Sample, models: Sequence[RegressionModel], baseline: RegressionModel) -> Verdict:
    leader = min(models, key=lambda model: model.errors.squared)
    own, other = (model.metrics[RMSE.key].value or 0.0 for model in (leader, baseline))
    name = subject(sample, leader, opening=True)
    return Verdict(f"{name} has an RMSE of {amount(own, other)}; {_GUESSING} has {amount(other, own)}.", None)
