"""The keys that `fourfold classify --json` adds to the shared ones."""

import math
from dataclasses import asdict
from typing import Any

from core.classification.model import Classifier
from core.classification.result import ClassificationResult
from core.result import metrics_json


def own_json(result: ClassificationResult) -> dict[str, Any]:
    return {
        "classes": list(result.classes),
        "positive": None if result.positive is None else result.classes[result.positive],
        "baseline": _model_json(result.baseline) | {"rule": result.baseline_rule},
        "models": [_model_json(model) for model in result.models],
        "cheapest": [
            {"name": span.name, "low": span.low, "high": span.high if span.high < math.inf else None}
            for span in result.cheapest
        ],
    }


def _model_json(model: Classifier) -> dict[str, Any]:
    found: dict[str, Any] = {
        "name": model.name,
        "metrics": metrics_json(model.metrics),
        "matrix": model.confusion.matrix.tolist(),
        "per_class": [
            {"name": part.name, "support": part.rows, "metrics": metrics_json(part.metrics)} for part in model.per_class
        ],
    }
    if model.counts is not None:
        found["counts"] = model.counts._asdict()
    if model.threshold is not None:
        found["threshold"] = model.threshold.value
    if (best := model.best) is not None:
        held_out = best.held_out._asdict() if best.held_out else None
        found["best_threshold"] = asdict(best) | {"counts": best.counts._asdict(), "held_out": held_out}
    if model.groups:
        found["groups"] = [
            {"name": part.name, "rows": part.rows, "metrics": metrics_json(part.metrics)} for part in model.groups
        ]
    return found
