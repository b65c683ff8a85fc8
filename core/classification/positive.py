"""The classes and which of them is positive. A class is named here by its code in the Meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core import wording
from core.classification.confusion import Ints
from core.classification.settings import ClassificationSettings, Goal
from core.classification.sources import Form, Source
from core.errors import InputError
from core.interpretation import Meaning, conventional_positive, implied_opposite, label_key


def class_names(labels: Sequence[str], occurring: list[int], wanted: str | None) -> dict[int, str]:
    """The classes by their codes in the Meaning, in order. A lone class gets an opposite, whose code is -1."""
    if len(occurring) > 1 or len(labels) == 2:
        return {code: labels[code] for code in (occurring if len(occurring) > 1 else (0, 1))}
    (code,) = occurring
    lone = labels[code]
    if (opposite := implied_opposite(lone)) is None:
        return {-1: wanted if wanted and label_key(wanted) != label_key(lone) else f"not {lone}", code: lone}
    return dict(sorted({code: lone, -1: opposite}.items(), key=lambda pair: pair[1]))


def _find(meaning: Meaning, names: Mapping[int, str], label: str | None) -> int | None:
    if label is None:
        return None
    if label in names.values():
        return next(code for code, name in names.items() if name == label)
    if (code := meaning.classes.find(label)) in names:
        return code
    return -1 if -1 in names and label_key(label) == label_key(names[-1]) else None


def positive_choices(names: Mapping[int, str], sources: list[Source]) -> dict[int, str]:
    """The classes that can be positive: among many, those that some model says something about."""
    if len(names) == 2 or not all(source.form is Form.SCORE and source.classes for source in sources):
        return dict(names)
    scored = {source.classes[0] for source in sources}
    return {code: name for code, name in names.items() if code in scored} or dict(names)


def chosen_positive(
    meaning: Meaning, choices: Mapping[int, str], settings: ClassificationSettings, notes: list[str]
) -> int | None:
    chosen = _find(meaning, choices, settings.positive)
    if chosen is None and settings.positive is not None:
        lacking = f"“{settings.positive}” is not among the classes that can be positive: {_listed(choices)}."
        if settings.strict:
            raise InputError(lacking)
        notes.append(lacking)
    return chosen


def guessed_positive(
    meaning: Meaning, names: Mapping[int, str], support: Ints, sources: list[Source], settings: ClassificationSettings
) -> int | None:
    choices = positive_choices(names, sources)
    kept = _find(meaning, choices, settings.guessed_positive)
    if len(names) > 2:
        scores = [source for source in sources if source.form is Form.SCORE]
        named = {code for source in scores for code in source.classes if code in names}
        if scores and kept is not None:
            return kept  # A slip in one label must not take the scores away.
        if len(named) == 1:
            return named.pop()
        only_scores = len(scores) == len(sources)
        if settings.strict and (only_scores or settings.goal is not Goal.NONE or settings.threshold is not None):
            needs = "A single score" if only_scores else "A cost, a goal or a threshold"
            raise InputError(f"{needs} needs one positive class. Choose it from {_listed(choices)}.")
        if not only_scores:
            return None
    if kept is not None:
        return kept
    if (conventional := conventional_positive(list(choices.values()))) is not None:
        return list(choices)[conventional]
    return min(reversed([code for code in choices if code >= 0]), key=lambda code: int(support[code]))


def oriented_sources(
    sources: list[Source], names: Mapping[int, str], positive: int | None, notes: list[str]
) -> list[Source]:
    """The models, with every score read as one for the positive class. A score that cannot be is left aside."""
    oriented = []
    for source in sources:
        if source.form is Form.PER_CLASS:
            notes.append(
                f"The {len(source.columns):,} score columns named after the classes are one model, {source.name}."
            )
            if positive in source.classes:
                source = Source(source.name, Form.SCORE, (source.columns[source.classes.index(positive)],))
        elif source.form is Form.SCORE:
            other = next((names[code] for code in source.classes if code != positive and code in names), None)
            if positive is None or (other is not None and len(names) > 2):
                notes.append(f"{source.name} is not judged: make the class that it scores the positive one.")
                continue
            if other is not None:
                notes.append(
                    f"{source.name} is named for {other}, so it is read as 1 − p, a score for {names[positive]}."
                )
                source = replace(source, flipped=True)
        oriented.append(source)
    return oriented


def _listed(names: Mapping[int, str]) -> str:
    return wording.listed(list(names.values()), 30)
