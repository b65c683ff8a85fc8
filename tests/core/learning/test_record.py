import pytest

from core.learning.lesson import course
from core.learning.record import Record
from core.study import Kind


def test_progress_outlasts_the_app_until_it_is_reset(tmp_path):
    path, lesson = tmp_path / "new" / "progress.json", course()[0]
    record = Record(path, pytest.fail)
    for step in (0, 2):
        record.finish_step(lesson, step)
    record.note_answer("a", False)
    record.note_answer("a", True)
    record.note_answer("b", True)
    record.note_place(7, Kind.REGRESSION, 3)

    again = Record(path, pytest.fail)
    assert (again.done(lesson), again.next_step(lesson), again.done(course()[1])) == ({0, 2}, 1, set())
    assert (again.score, again.set_number, again.place(7, Kind.REGRESSION)) == ((1, 2), 7, 3)
    again.reset()
    fresh = Record(path, pytest.fail)
    assert (fresh.done(lesson), fresh.score, fresh.set_number) == (set(), (0, 0), 1)


@pytest.mark.parametrize("content", [b"", b"{", b'{"steps": 3}', b"\xff\xfe", b'{"steps": {"\xff": []}}'])
def test_a_damaged_file_is_a_fresh_start(tmp_path, content):
    (path := tmp_path / "progress.json").write_bytes(content)
    assert Record(path, pytest.fail).score == (0, 0)


def test_progress_that_cannot_be_saved_is_kept_in_memory(tmp_path):
    (tmp_path / "file").touch()
    warnings = []
    record = Record(tmp_path / "file" / "progress.json", warnings.append)
    record.finish_step(course()[0], 0)
    assert record.done(course()[0]) == {0}
    assert "only until Fourfold closes" in warnings[0]
