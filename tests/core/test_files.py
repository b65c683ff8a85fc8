import os
import stat

import pytest

from core.errors import InputError
from core.files import ensure_not_input, replacing, write_bytes
from core.reading import read_study
from core.regression import RegressionSettings
from tests.systems import posix_only


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "report.html"
    path.write_bytes(b"old")
    return path


def write(path, private=False):
    with replacing(path, private) as file:
        file.write(b"new")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_old_file_stands_until_the_new_one_is_whole(old):
    old.chmod(0o640)
    kept = mode(old)  # Windows knows only whether a file is read-only.
    with replacing(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert (old.read_bytes(), mode(old), list(old.parent.iterdir())) == (b"new", kept, [old])


@posix_only
def test_a_new_file_has_the_usual_permissions(old):
    longest = old.with_name("n" * 255)
    write(longest)
    assert mode(longest) == mode(old)


@posix_only
def test_a_private_file_is_never_open_to_others(old):
    with replacing(old, private=True):
        (draft,) = set(old.parent.iterdir()) - {old}
        assert mode(draft) == 0o600
    assert mode(old) == 0o600


@posix_only
def test_a_link_is_followed(old):
    link = old.with_name("link")
    link.symlink_to(old)
    write(link)
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")


@pytest.mark.parametrize(
    ("failure", "raised", "cause"),
    [
        (OSError(28, "No space"), InputError, "report.html .* disk is full"),
        (KeyboardInterrupt(), KeyboardInterrupt, None),
    ],
)
def test_a_failure_leaves_the_old_file_and_no_litter(old, failure, raised, cause):
    def fail_midway():
        with replacing(old) as file:
            file.write(b"ne")
            raise failure

    with pytest.raises(raised, match=cause):
        fail_midway()
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_what_cannot_be_replaced_is_refused(old):
    old.chmod(0o444)
    targets = {
        old: "file is read-only",
        old.parent: "is a folder",
        old.parent / "gone" / "a": "folder does not exist",
    }
    for path, cause in targets.items():
        with pytest.raises(InputError, match=cause):
            write(path)
    assert old.read_bytes() == b"old"


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        write(tmp_path / "pipe")


@posix_only
def test_the_data_file_is_protected_under_every_name(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("x,y\n1,2\n")
    studies = [read_study("x,y\n1,2", RegressionSettings()), read_study(data, RegressionSettings())]
    (tmp_path / "soft").symlink_to(data)
    (tmp_path / "hard").hardlink_to(data)
    for name in ("data.csv", "soft", "hard", f"../{tmp_path.name}/data.csv"):
        with pytest.raises(InputError, match="data file that was opened"):
            ensure_not_input(tmp_path / name, studies)
    ensure_not_input(tmp_path / "other.csv", studies)


def test_a_save_clears_away_only_the_old_drafts_of_its_own_file(tmp_path):
    kept = [".r[1].csv.notes.tmp", ".r1.csv.0123abcd.tmp", ".r[1].csv.89abcdef.tmp"]
    for name in (".r[1].csv.0123abcd.tmp", *kept):
        (tmp_path / name).touch()
        if name != kept[-1]:
            os.utime(tmp_path / name, (0, 0))
    write_bytes(tmp_path / "r[1].csv", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {"r[1].csv", *kept}
