from html.parser import HTMLParser

import numpy as np

from core.evaluation import evaluate
from core.examples import load_example
from core.report.contents import Options
from core.report.page import Picture, page_of
from tests.core.report.judging import AWKWARD, as_csv, awkward_csv, classified


class Page(HTMLParser):
    def __init__(self, result, pictures=(), **options):
        super().__init__()
        self.tags, self.texts = [], []
        self.source = page_of(result, pictures, Options(**options))
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_verdict_comes_first_and_the_methods_last():
    result = evaluate(load_example("returned-orders"))
    texts = Page(result, [Picture("A chart", "What it shows", "data:,", 300, 200)]).texts
    order = [result.verdict.text, "A chart", "Metrics", "0.40 to 0.89", "Findings", "How the data was read", "Methods"]
    places = [texts.index(each) for each in order]
    assert places == sorted(places)
    assert {finding.text for finding in result.findings} | set(result.methods()) <= set(texts)
    assert any(text.startswith("lazy never predicts") for text in texts[: texts.index("A chart")])


def test_labels_are_text_and_nothing_runs_or_is_fetched():
    hostile = '"><script>alert(1)</script>{{ 7*7 }}'
    result = classified(awkward_csv(("actual", f"pred {hostile}")))
    page = Page(result, [Picture(hostile, hostile, "data:,", 300, 200)], with_rows=True)
    assert {*AWKWARD, f"pred {hostile}"} <= set(page.texts)
    assert not {"script", "a", "link", "r", "i"} & {tag for tag, _ in page.tags}
    assert [(each["src"], each["alt"]) for _, each in page.tags if "src" in each] == [("data:,", hostile)]
    assert "url(" not in page.source


def test_neither_rows_nor_folders_appear_unless_rows_are_asked_for(tmp_path):
    path = tmp_path / "patients.csv"
    path.write_bytes(as_csv([("name", "actual", "predicted"), *((f"person-{n}", n % 2, n % 3 // 2) for n in range(9))]))
    without, with_rows = Page(classified(path)), Page(classified(path), with_rows=True)
    assert "Model report: patients.csv" in without.texts
    assert "person-" not in without.source
    assert "person-8" in with_rows.texts
    assert tmp_path.name not in with_rows.source


def test_many_classes_models_and_groups_give_a_page_of_bounded_size():
    random = np.random.default_rng(0)
    actual = np.concatenate([np.arange(300), np.full(200, 77)])
    models = [np.where(random.random(500) < 0.8, actual, random.permutation(actual)) for _ in range(12)]
    lines = ((f"site {n % 100}", *(f"c{each[n]}" for each in (actual, *models))) for n in range(500))
    page = Page(classified(as_csv([("region", "actual", *(f"pred_{n}" for n in range(12))), *lines])))
    assert sum(tag == "tr" for tag, _ in page.tags) < 500
    assert page.texts.count("Macro average") == 12
    assert page.texts[page.texts.index("Classes of pred_0") :].count("c77") >= 12
    assert "These are the largest 10 of 302 lines. An .xlsx report has them all." in page.source
    assert page.texts.index("Model") < page.texts.index("Accuracy") < page.texts.index("pred_0")
