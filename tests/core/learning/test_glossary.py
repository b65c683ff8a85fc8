import pytest

from core import classification, regression
from core.finding import Concern
from core.learning.glossary import glossary, search


def test_every_metric_is_first_under_each_of_its_names():
    for metric in (*classification.METRICS, *regression.METRICS):
        for name in (metric.name, *metric.other_names):
            entry = search(name)[0]
            assert (entry.title, entry.formula) == (metric.name, metric.formula)


def test_every_finding_has_an_entry_and_no_title_is_used_twice():
    assert {entry.concern for entry in glossary()} >= set(Concern)
    assert len({entry.title for entry in glossary()}) == len(glossary())


@pytest.mark.parametrize(
    ("query", "title"),
    [("PPV", "Precision"), ("tpr", "Recall"), (" SENSIT", "Recall"), ("r2", "R²"), ("type II error", "False negative")],
)
def test_search_knows_initials_and_beginnings(query, title):
    assert search(query)[0].title == title


def test_search_reads_the_text_too():
    assert "F1" in [entry.title for entry in search("harmonic")]
    assert search("zebra (") == []
    assert len(search("")) == len(glossary())
