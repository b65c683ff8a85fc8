import re
from dataclasses import replace
from pathlib import Path

import pytest

from core.errors import InputError
from core.evaluation import evaluate
from core.learning.lesson import course, parse_lesson, read_lesson
from core.learning.measures import MEASURES, model_named, read
from core.learning.stage import stages_of
from core.study import Role
from core.table import Table

FORMAT = (Path(__file__).parents[3] / "docs" / "lesson-format.md").read_text("utf-8")
LESSON = """
title = "Mine"

[data.marks]
kind = "classification"
roles = { actual = "actual", score = "score" }
settings = { positive = "yes", threshold = 0.5 }
table = '''
actual,score
yes,0.9
no,0.6
yes,0.4
no,0.1
'''

[[step]]
title = "Read"
data = "marks"

[[step]]
title = "Move"
task = "Find them all."
reach = [{ measure = "recall", model = "score", at_least = 1 }]
"""
REACH = 'reach = [{ measure = "recall", model = "score", at_least = 1 }]'


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('title = "Mine"', "title = Mine", "not valid TOML.*line 2"),
        ('title = "Mine"', "", "`title` is missing"),
        ('title = "Mine"', "title = 3", "In title: Expected `str`"),
        ('title = "Mine"', 'title = "Mine"\nexplains = ["nothing"]', "nothing, which is not the code"),
        ('title = "Mine"', "title = " + "[" * 5_000, "nested too deeply|not valid TOML"),
        ("task =", "tusk =", "In step 2: There is no key called `tusk`"),
        ("at_least = 1", "at_least = nan", "In step 2, reach 1: Give a number"),
        ("at_least = 1", "at_least = 1, at_most = 0", "above `at_most`"),
        ("at_least = 1", "at_least = 0.5", "In step 2: .* met before"),
        ('"recall"', '"recal"', "In step 2: .*no measure called recal"),
        ('"recall"', '"__class__"', "no measure called __class__"),
        ('model = "score"', 'model = "other"', "no model called other here, only score and baseline"),
        ('data = "marks"', "", "Step 1 needs `data` to name one of: marks"),
        ('data = "marks"', 'data = "marks"\nmodel = "baseline"', "In step 1: .*baseline"),
        ('data = "marks"', 'data = "marks"\nhide = "all"', "In step 1, hide: 'all' is not one of"),
        (REACH, "", "exactly one of"),
        (REACH, 'choices = [{ text = "a" }]', "needs `right = true`"),
        (REACH, 'answer = { measure = "cost" }', "In step 2: There is no cost"),
        (REACH, REACH + '\nmay_edit = ["scores"]', "no column called scores"),
        ("threshold = 0.5", "treshold = 0.5", "In data marks: .*no setting called treshold"),
        ("threshold = 0.5", "min_recall = 80", "In data marks: .*at most 1"),
        ('positive = "yes"', 'positive = "yse"', "In step 1: .*yse"),
        ('score = "score" }', 'mark = "score" }', "In data marks: .*mark"),
        ('kind = "classification"', "", "needs a `kind`"),
        ('kind = "classification"', 'example = "bakery"', "either `example` or `table`"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, said):
    assert old in LESSON
    with pytest.raises(InputError, match=said):
        stages_of(parse_lesson(LESSON.replace(old, new)))


@pytest.mark.parametrize("data", ['example = "{}"', 'kind = "regression"\ntable = "{}"'])
def test_data_cannot_name_a_file(tmp_path, data):
    (path := tmp_path / "points.csv").write_text("x,y\n1,2\n2,4\n3,7\n4,8\n")
    text = f'title = "T"\n[data.d]\n{data.format(path.as_posix())}\n[[step]]\ntitle = "S"\ndata = "d"'
    with pytest.raises(InputError):
        stages_of(parse_lesson(text))


def test_a_file_from_notepad_reads_the_same(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(LESSON.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_lesson(path) == parse_lesson(LESSON)


@pytest.mark.parametrize(
    ("content", "said"),
    [(None, "no such file"), (LESSON.encode("utf-16"), "UTF-8"), (b"#" * 1_000_001, "1 MB")],
    ids=["missing", "utf-16", "large"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, said):
    path = tmp_path / "mine.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=said):
        read_lesson(path)


def test_a_target_counts_only_on_the_question_that_was_set():
    stage = stages_of(parse_lesson(LESSON))[1]
    study = stage.start.study

    def mark(changed):
        return stage.mark_state(evaluate(changed), 0)

    def with_settings(**changes):
        return replace(study, settings=replace(study.settings, **changes))

    assert mark(study).text == "Not yet. Recall: now 0.50, and the task needs at least 1."
    assert mark(with_settings(threshold=0.4)).right
    assert "positive class has to stay yes" in mark(with_settings(positive="no", threshold=0.0)).text
    easier = Table.of(["actual", "score"], [["yes", "no", "no", "no"], ["0.9", "0.6", "0.4", "0.1"]])
    assert "actual has to stay" in mark(study.with_table(easier)).text
    assert "keep its role" in mark(study.with_role(study.column(Role.SCORE), Role.PREDICTION)).text


@pytest.mark.parametrize(
    ("lesson", "step", "measure", "model", "quoted"),
    [
        (2, 4, "recall", "attentive", "0.70"),
        (4, 4, "precision", "filter", "1.00"),
        (4, 4, "recall", "filter", "0.30"),
        (5, 4, "precision", "careful", "0.875"),
        (5, 4, "recall", "eager", "0.86"),
        (5, 4, "precision", "eager", "0.54"),
        (5, 4, "recall", "jumpy", "0.96"),
        (5, 4, "precision", "jumpy", "0.20"),
        (5, 5, "fp", "eager", "37"),
        (5, 5, "cost", "careful", "3,050"),
        (6, 2, "slope", "line", "−2.63"),
        (6, 5, "mean", "baseline", "68"),
        (6, 5, "mae", "baseline", "12"),
        (7, 2, "mae", "line", "2.25"),
        (7, 5, "mae", "line", "0.91"),
        (7, 5, "cv_mae", "line", "1.28"),
        (8, 3, "fn", "test", "80"),
        (8, 5, "accuracy", "new", "0.96"),
        (8, 5, "cost", "new", "59,600"),
        (8, 5, "cost", "old", "401,000"),
    ],
)
def test_the_figures_that_the_course_quotes_are_those_of_its_data(lesson, step, measure, model, quoted):
    result = stages_of(course()[lesson - 1])[step - 1].start
    assert read(result, measure, model_named(result, model)).text == quoted


def test_the_example_in_the_docs_is_a_lesson_and_every_measure_is_listed():
    assert len(stages_of(parse_lesson(re.search(r"```toml\n(.*?)```", FORMAT, re.DOTALL)[1]))) == 3
    assert [name for names in MEASURES.values() for name in names if f"`{name}`" not in FORMAT] == []
