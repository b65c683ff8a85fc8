"""What a model would score if positives were rarer or commoner, with its recall and specificity unchanged."""

import numpy as np

from core import wording
from core.classification.confusion import Confusion, Counts, Floats
from core.classification.formulas import Evidence
from core.classification.metrics import Measures
from core.classification.model import Classifier
from core.metric import Value

_KEYS = ("accuracy", "precision", "recall", "f1", "specificity", "npv")
_NEEDS_BOTH = "This needs a positive class, and both positive and negative rows."


def at_share(counts: Counts | None, share: float) -> dict[str, Value]:
    if counts is None or not (counts.positives and counts.negatives):
        return dict.fromkeys(_KEYS, Value(None, undefined=_NEEDS_BOTH))
    scale = np.array([[share / counts.positives], [(1 - share) / counts.negatives]])
    confusion = Confusion(np.reshape(counts, (2, 2)) * scale)
    return dict(Measures(Evidence(confusion.tally, positive=0, counted=False), _KEYS))


def curves(counts: Counts | None) -> tuple[Floats, dict[str, Floats]]:
    """Evenly spaced in log-odds, since precision changes fastest where positives are rare."""
    shares = 1 / (1 + np.geomspace(999, 1 / 999, 81))
    values = [at_share(counts, share) for share in shares.tolist()]
    return shares, {key: np.array([each[key].value or 0.0 for each in values]) for key in _KEYS}


def in_words(model: Classifier, share: float) -> str:
    values = at_share(model.counts, share)
    if values["recall"].value is None:
        return _NEEDS_BOTH
    precision, accuracy, recall = (wording.shown(values[key]) for key in ("precision", "accuracy", "recall"))
    return (
        f"If {wording.percent(share)} of rows were positive, {model.name} would have precision {precision} "
        f"and accuracy {accuracy}. Its recall stays {recall}."
    )
