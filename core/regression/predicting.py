"""The line's answer for a requested x."""

from core.errors import InputError
from core.metric import Value
from core.regression.fit import Fit
from core.regression.line import LARGEST
from core.regression.models import Prediction
from core.regression.settings import RegressionSettings
from core.regression.terms import Terms

_FAR = 0.5  # Of the fitted range, beyond its edge.


def requested_xs(terms: Terms, settings: RegressionSettings) -> list[float]:
    """The values of x to answer for, the typed one last if it can be read."""
    if not terms.sample.fitted:
        if settings.predict:
            raise InputError("Predicting needs a line, and no line is fitted to predictions that were made elsewhere.")
        return []
    typed = [] if typed_problem(terms, settings.typed_x) or not settings.typed_x.strip() else [settings.typed_x]
    return [_read(terms, x) for x in (*settings.predict, *typed)]


def typed_problem(terms: Terms, text: str) -> str | None:
    """Why the text in the Predict box gives no prediction, unless it is just empty."""
    try:
        if text.strip():
            _read(terms, text)
    except InputError as error:
        return str(error)
    return None


def predict(terms: Terms, fit: Fit, x: float, firm: bool) -> Prediction:
    low, high = (fit.band(x) if firm else None) or (None, None)
    return Prediction(x, Value(fit.line.at(x), low, high), _caution(terms, fit, x))


def _read(terms: Terms, asked: float | str) -> float:
    if isinstance(asked, str):
        x = terms.read_x(asked)
    else:
        x, asked = None if terms.dated else asked, f"{asked:g}"
    if x is None:
        example = terms.x_text(terms.sample.everything.sums[0].x_high)
        wanted = f"a date like {example}" if terms.dated else "a number"
        raise InputError(f"Cannot predict for {asked.strip()}: {terms.x} takes {wanted}.")
    if abs(x) > LARGEST:
        raise InputError(f"Cannot predict for {asked.strip()}: it is too large.")
    return x


def _caution(terms: Terms, fit: Fit, x: float) -> str:
    if fit.covers(x):
        return ""
    if fit.beyond(x) > _FAR:
        return f"{terms.x_text(x)} is far outside {terms.fitted_range()}: the data says nothing about such a value."
    return f"{terms.x_text(x)} is outside {terms.fitted_range()}: the line may not hold there."
