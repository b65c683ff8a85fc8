import io
import json
import random
import signal
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.classification import ClassificationSettings
from core.errors import InputError
from core.origin import Origin, ReadOptions
from core.progress import CancelledError, Monitor, monitored
from core.project import Project, is_project, open_project, save_project
from core.reading import read_study
from core.regression import RegressionSettings, Split, Validation
from core.study import Kind, LabelRules, Notation, Role, Study
from core.table import BLOCK_ROWS, Table, edits
from tests.core.reading.reading_helpers import rezipped, rows_of
from tests.systems import linux_only, posix_only

SAMPLE = Path(__file__).parent / "format_1.fourfold"


def sample_project():
    """What the sample file was saved from. The data is made up."""
    labels = Study(
        Table.of(["actual", "rule", "forest"], [["spam", "ham ", "007"], ["spam", "", "ham"], ["0,9", "0,2", "NA"]]),
        {2: Role.SCORE, 0: Role.ACTUAL, 1: Role.PREDICTION},
        ClassificationSettings(positive="spam", thresholds=((2, 0.4),), cost_fp=1, cost_fn=5),
        {2: Notation(decimal=",")},
        LabelRules(merge=False, missing=("NA",)),
        Origin("mail.csv", None, ReadOptions(separator=";"), ReadOptions(None, "utf-8", ";", 1), notes=("A note.",)),
    )
    points = Study(
        Table.of(["day", "sold"], [["01/02/2024", "02/02/2024", "03/02/2024"], ["96", "90", "84"]]),
        {0: Role.X, 1: Role.Y},
        RegressionSettings(split=Split.RANDOM, validation=Validation.K_FOLD, folds=3, predict=(2.5, "04/02/2024")),
        {0: Notation(day_first=True)},
        seed=7,
    )
    return Project(labels, points, Kind.REGRESSION)


def with_table(table):
    project = sample_project()
    return replace(project, classification=project.classification.with_table(table))


def large_project():
    return with_table(Table.of(["a", "b"], [pl.int_range(150_000, eager=True).cast(pl.String), ["x", "y"] * 75_000]))


def contents(project):
    studies = (project.classification, project.regression)
    return project.current, [
        {**vars(study), "table": (study.table.columns, rows_of(study.table)), "roles": list(study.roles.items())}
        for study in studies
    ]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "work.fourfold"
    save_project(sample_project(), path)
    return path


def test_both_tabs_come_back_whole(path):
    assert contents(open_project(path)) == contents(sample_project())


def test_a_file_of_format_1_opens():
    assert contents(open_project(SAMPLE)) == contents(sample_project())


@given(
    names=st.lists(st.text(min_size=1), unique=True, max_size=4),
    rows=st.lists(st.lists(st.text(), min_size=4, max_size=4), max_size=5),
    seed=st.integers(0, 2**70),
)
def test_any_table_comes_back(tmp_path, names, rows, seed):
    table = Table.of(names, [[row[place] for row in rows] for place in range(len(names))])
    project = with_table(table)
    project = replace(project, regression=replace(project.regression, seed=seed))
    save_project(project, tmp_path / "any")
    assert contents(open_project(tmp_path / "any")) == contents(project)


def test_an_edited_table_of_several_blocks_keeps_its_cells_and_ids(path):
    table = edits.delete_columns(large_project().classification.table, [0])
    table, added = edits.insert_column(table, 0, "new")
    table = edits.set_cell(edits.delete_rows(table, np.arange(5, BLOCK_ROWS + 9)), 70_000, added, " typed")
    save_project(with_table(table), path)
    assert contents(open_project(path)) == contents(with_table(table))


def test_a_setting_that_came_from_numpy_is_stored(path):
    project = sample_project()
    settings = RegressionSettings(my_line=(np.float64(0.1), 2), test_last=np.int64(1))
    save_project(replace(project, regression=replace(project.regression, settings=settings)), path)
    assert open_project(path).regression.settings == settings


@posix_only
def test_the_path_of_the_data_is_kept_only_in_private(tmp_path, path):
    # Only Linux allows a name that is not valid Unicode.
    data = tmp_path / "secret folder" / ("caf\udce9.csv" if sys.platform == "linux" else "café.csv")
    data.parent.mkdir()
    data.write_text("x,y\n1,2\n")
    project = replace(sample_project(), regression=read_study(data, RegressionSettings()))
    save_project(project, path)
    assert b"secret" not in path.read_bytes()
    assert open_project(path).regression.origin == replace(project.regression.origin, path=None)
    save_project(project, path, private=True)
    assert (open_project(path).regression.origin.path, path.stat().st_mode & 0o777) == (str(data), 0o600)
    with pytest.raises(InputError, match="data file that was opened"):
        save_project(project, data)


def test_a_project_is_known_by_its_extension_or_its_content(path):
    (path.parent / "data.csv").write_text("x,y")
    assert is_project(path.with_name("gone.FOURFOLD"))
    assert is_project(path.rename(path.with_suffix(".zip")))
    assert not any(is_project(path.with_name(name)) for name in ("data.csv", "gone.csv"))


def change_manifest(path, tab=(), **top):
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(path.read_bytes())).read("project.json"))
    manifest["regression"].update(tab)
    path.write_bytes(rezipped(path.read_bytes(), {"project.json": json.dumps(manifest | top)}))


def test_a_newer_format_is_refused_by_name(path):
    change_manifest(path, format=2, classification="something new")
    with pytest.raises(InputError, match=r"work\.fourfold was saved by a newer version of Fourfold, in format 2"):
        open_project(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rows": 4}, "should have 4 rows"),
        ({"rows": 2}, "should have 2 rows"),
        ({"rows": 10**9}, "50,000,000 rows"),
        ({"roles": [[9, "x"]]}, "belongs to no column"),
        ({"roles": [[0, "x"], [1, "x"]]}, "share a role"),
        ({"roles": [[0, "z"]]}, "damaged"),
        ({"columns": [{"id": 0, "name": "a"}, {"id": 1, "name": "a"}]}, "share an id or a name"),
        ({"columns": [{"id": n, "name": str(n)} for n in range(3)]}, "do not match"),
        ({"settings": {"folds": 0}}, "cannot be opened.*folds"),
    ],
)
def test_a_manifest_that_does_not_hold_is_refused(path, change, cause):
    change_manifest(path, change)
    with pytest.raises(InputError, match=cause):
        open_project(path)


def test_damaged_files_are_refused(path):
    whole = path.read_bytes()
    part, huge = "regression/000000.parquet", io.BytesIO()
    pl.select(**{name: pl.repeat("", 4_000_001) for name in "01"}).write_parquet(huge)
    changes = [
        {"project.json": None},
        {"project.json": b"[" * 10**5},
        {part: None},
        {part: b"?"},
        {part: huge.getvalue()},
    ]
    for data in (
        b"",
        b"x,y\n1,2",
        whole[:-40],
        whole.replace(b"spam", b"spom"),
        *(rezipped(whole, c) for c in changes),
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match=r"work\.fourfold is damaged"):
            open_project(path)
    with pytest.raises(InputError, match="No such file"):
        open_project(path.with_name("gone.fourfold"))


@posix_only
def test_a_write_that_fails_midway_leaves_the_old_file(path):
    import resource

    project, before, limits = large_project(), path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(InputError, match="could not be saved: file too large"):
            save_project(project, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_cancelled_save_leaves_the_old_file(path):
    before = path.read_bytes()
    with monitored(Monitor(cancelled=True)), pytest.raises(CancelledError):
        save_project(large_project(), path)
    assert path.read_bytes() == before


# Forks a saver for each line it is sent, which spares 50 start-ups, and kills it after that many seconds.
KILLER = """
import os, pathlib, signal, sys, time
from core.project import open_project, save_project
path = pathlib.Path(sys.argv[1])
for line in sys.stdin:
    waiting, ready = os.pipe()
    if not (saver := os.fork()):
        project = open_project(path)
        os.write(ready, b"!")
        while True:
            save_project(project, path)
    os.close(ready)
    os.read(waiting, 1)
    time.sleep(float(line))
    os.kill(saver, signal.SIGKILL)
    print(os.waitstatus_to_exitcode(os.waitpid(saver, 0)[1]), flush=True)
"""


@linux_only
def test_a_kill_during_each_of_50_saves_loses_no_file(path):
    chance, expected = random.Random(0), contents(sample_project())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", KILLER, path], **pipes) as killer:
        for _ in range(50):
            print(chance.uniform(0.002, 0.02), file=killer.stdin, flush=True)
            assert int(killer.stdout.readline()) == -signal.SIGKILL
            assert contents(open_project(path)) == expected
