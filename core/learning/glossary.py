"""The glossary and the help. Metrics and findings come from their own declarations, so they cannot drift apart."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from core import classification, regression
from core.finding import Concern
from core.learning.lesson import flowing
from core.metric import Metric
from core.wording import significant


@dataclass(frozen=True)
class Entry:
    title: str
    group: str
    text: str
    other_names: tuple[str, ...] = ()
    formula: str = ""
    scale: str = ""
    concern: Concern | None = None

    @property
    def names(self) -> list[str]:
        """With the initials of the longer ones, by which PPV and TPR are better known."""
        phrases = [_words(name) for name in (self.title, *self.other_names)]
        initials = ["".join(word[0] for word in words) for words in phrases if len(words) > 2]
        return [" ".join(words) for words in phrases] + initials


@cache
def glossary() -> tuple[Entry, ...]:
    entries = [
        *(_of_metric(metric, "Classification metric") for metric in classification.METRICS),
        *(_of_metric(metric, "Regression metric") for metric in regression.METRICS),
        *(Entry(concern.title, "Finding", concern.why, concern=concern) for concern in Concern),
        *_written("terms", "Term"),
    ]
    return tuple(sorted(entries, key=lambda entry: re.sub(r"^(a|95%) ", "", entry.title.casefold())))


def help_topics() -> list[Entry]:
    return _written("using", "Help")


def search(query: str) -> list[Entry]:
    """The entries that hold every word of the query. Those that go by that name come first."""
    words = _words(query)
    phrase = " ".join(words)

    def rank(entry: Entry) -> int | None:
        names = entry.names
        if phrase in names or not words:
            return 0
        if any(f" {phrase}" in f" {name}" for name in names):
            return 1
        everything = " ".join(["", *names, *_words(f"{entry.text} {entry.formula} {entry.group}")])
        return 2 if all(f" {word}" in everything for word in words) else None

    ranks = {entry: found for entry in glossary() if (found := rank(entry)) is not None}
    return sorted(ranks, key=ranks.__getitem__)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("²", "2"))


def _of_metric(metric: Metric[Any], group: str) -> Entry:
    low, high = (None if end is None else significant(end) for end in metric.range)
    span = (
        f"From {low} to {high}"
        if low and high
        else f"From {low} up"
        if low
        else f"Up to {high}"
        if high
        else "Any size"
    )
    scale = f"{span}. {metric.better.value.capitalize()} is better."
    return Entry(metric.name, group, metric.meaning, metric.other_names, metric.formula, scale)


def _written(name: str, group: str) -> list[Entry]:
    listing = tomllib.loads((files("resources") / "help" / f"{name}.toml").read_text("utf-8"))
    return [
        Entry(each["title"], group, flowing(each["text"]), tuple(each.get("other_names", ())))
        for each in listing["entry"]
    ]
