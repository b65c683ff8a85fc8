"""For a long run: uv run pytest tests/desktop_app/test_random_use.py --actions 2000"""

import json
import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from core.errors import InputError
from core.evaluation import evaluate
from core.table import Block, Cells, Table
from tests.desktop_app.driving import settle
from tests.desktop_app.monkey import Monkey


def fresh_evaluation(study):
    """From a copy of the text alone, which shares no cache with the window."""
    table = study.table
    cells = {column: Cells.of(table.texts(column).to_list()) for column in table.names}
    copy = Table(table.columns, (Block(table.length, cells),) if table.length else ())
    try:
        return evaluate(replace(study, table=copy))
    except InputError as error:
        return error


def rounded(result):
    return json.loads(json.dumps(result.to_json(), allow_nan=False), parse_float=lambda text: f"{float(text):.9g}")


@pytest.mark.parametrize("seed", range(3))
def test_random_use_ends_on_the_result_of_a_fresh_evaluation(window, qtbot, tmp_path, request, seed):
    monkey = Monkey(window, seed, tmp_path)
    for step in range(request.config.getoption("actions")):
        with qtbot.captureExceptions() as raised:
            monkey.act()
            if step % 5 == 0:  # In between, actions arrive while work is under way.
                settle(window)
        if raised:
            raise AssertionError(f"after {monkey.log[-8:]}") from raised[0][1]
        if step % 5 == 0 and (tab := window.current_tab):
            expected = fresh_evaluation(tab.document.version)
            if isinstance(expected, InputError):
                assert tab.banner.verdict.text() == str(expected), monkey.log[-8:]
            else:
                assert rounded(tab.document.result) == rounded(expected), monkey.log[-8:]
                assert tab.links.concealed or tab.banner.verdict.text() == expected.verdict.text


def test_closing_in_the_middle_of_work_leaves_no_thread_behind(window):
    QApplication.clipboard().setText("actual\tscore\n" + "".join(f"{n % 2}\t0.{n}\n" for n in range(300_000)))
    window.paste_as_table()
    window.close_without_asking()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith(("evaluation", "job"))]
