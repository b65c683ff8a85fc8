"""The window, from an input event to the repaint."""

import gc
import time
from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks import data
from tests.benchmarks.measuring import duration, heading, judged, line, side_by_side, timed
from tests.benchmarks.user import User

_PASTED_ROWS = 1_000_000
_OVERWRITTEN = 21  # Rows, from the top.
_LONG_RUN = 1_000


def start_anew(user):
    user.window.workspace.start_anew()
    user.wait_until(user.is_final)
    user.pause(0.1)
    gc.collect()  # The app does so once the user pauses.


def open_file(user, frame, path):
    """Gives the times to the first result and to the final one, each with the longest stall."""
    frame.write_csv(path)
    start_anew(user)
    first = user.time(lambda: user.window.open(path))
    rest = user.time(lambda: None, user.is_final)
    return first, (first[0] + rest[0], max(first[1], rest[1]))


def overwrite(user, column, texts):
    """Time Enter on a typed cell."""
    user.tab.sheet.view.go_to(0, column)
    user.tab.sheet.setFocus()
    user.wait_until(user.is_final)
    times = []
    for turn in range(_OVERWRITTEN):
        user.type(next(text for text in texts if text != user.tab.sheet.model.text(turn, column)))
        user.pause(0.05)
        times.append(user.time(lambda: user.press("Return"))[0])
    return sorted(times)[len(times) // 2]


def with_labels(user, rows, folder, quick, slow):
    window = user.window
    slow["Open labels and scores, to the first result"], slow["The same, to the final result"] = open_file(
        user, data.six_columns(rows), folder / "log.csv"
    )
    quick["Edit a label"] = overwrite(user, 3, ("ok", "fraud"))
    quick["Undo"] = user.repeat(lambda _: user.press("Ctrl+Z"))
    quick["Scroll a page"] = user.repeat(lambda turn: user.press("PgUp" if turn % 4 > 1 else "PgDown"))
    quick["Select all"] = user.repeat(lambda turn: user.press("Ctrl+Home" if turn % 4 == 3 else "Ctrl+A"))
    user.press("Ctrl+Home")
    quick["Edit a score"] = overwrite(user, 5, ("0.9", "0.1"))
    slow["After that edit, to the final result"] = user.time(lambda: None, user.is_final)
    slow["Recovery copy"] = user.time(window.projects.recovery.write, window.projects.recovery.is_written)

    views = user.tab.panel.views
    user.tab.links.choose_model(1)
    slow["Open the Threshold view"] = user.time(lambda: views.open("Threshold"), user.is_final)
    quick["Move the threshold"] = user.drag(views.current.panes[0].chart, (0.5, 0.1))
    views.open("Working")
    user.wait_until(user.is_final)
    slow["Show errors only"] = user.time(user.tab.sheet.errors_only.click)
    user.tab.sheet.show_all.click()
    slow["Sort by a number"] = user.time(lambda: user.tab.sheet.arranger.sort((2, False)))
    user.tab.sheet.show_all.click()
    project = folder / "work.fourfold"
    slow["Save"] = user.time(lambda: window.workspace.save(project))
    slow["Open the project"] = user.time(lambda: window.open(project))


def with_points(user, rows, folder, quick, slow):
    frame = data.two_measurements(rows)
    slow["Open points, to the first result"], slow["Points, to the final result"] = open_file(
        user, frame, folder / "xy.csv"
    )
    user.pause(1)
    quick["Edit a number"] = overwrite(user, 1, ("70", "80"))
    user.wait_until(user.is_final)
    user.pause(1)
    quick["Drag a point"] = user.drag(user.tab.panel.views.current.chart, frame[_OVERWRITTEN:].sort("sold").row(-1))
    user.window.show_page(0)


def pasting(user, rows, folder):
    path = folder / "paste.tsv"
    data.six_columns(rows).write_csv(path, separator="\t")
    QApplication.clipboard().setText(path.read_text())
    stalls = []

    def until_shown(act):
        return lambda: timed(lambda: stalls.append(user.time(act)[1]), lambda: start_anew(user))

    acts = {"paste": lambda: user.press("Ctrl+V"), "open": lambda: user.window.open(path)}
    pasted, opened = side_by_side({name: until_shown(act) for name, act in acts.items()}, rounds=5).values()
    heading(f"Pasting {rows:,} rows", "Paste", "Opening the file", "Ratio (target)", "Longest stall")
    ratio = judged(pasted.seconds / opened.seconds, 1.5, at_most=True)
    line(duration(pasted.seconds), duration(opened.seconds), ratio, duration(max(stalls)))
    QApplication.clipboard().clear()


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def long_run(user, rows, folder):
    open_file(user, data.six_columns(rows), folder / "log.csv")
    user.pause(3)
    start = time.process_time()
    loop = QEventLoop()
    QTimer.singleShot(3_000, loop.quit)
    loop.exec()
    idle = (time.process_time() - start) / 3
    user.tab.sheet.setFocus()
    sizes = []
    for turn in range(3 * _LONG_RUN):
        user.tab.sheet.view.go_to(int(data.random.integers(rows)), 3)
        user.type("ok")
        user.time(lambda: user.press("Return"))
        if (turn + 1) % _LONG_RUN == 0:
            user.wait_until(user.is_final)
            user.wait_until(user.window.projects.recovery.is_written)
            sizes.append(f"{resident_megabytes():,.0f} MB")
    heading(f"Left open on {rows:,} rows", "CPU when idle", "Memory after 1,000, 2,000 and 3,000 edits")
    line(f"{idle:.1%}", ", ".join(sizes))


def run(most, folder):
    user, sizes = User(), [rows for rows in (100, 100_000, 1_000_000) if rows < most] + [most]
    quick, slow = defaultdict(dict), defaultdict(dict)
    for rows in sizes:
        with_labels(user, rows, folder, quick[rows], slow[rows])
        with_points(user, rows, folder, quick[rows], slow[rows])
    columns = [f"{rows:,} rows" for rows in sizes]
    heading("From the input event to the repaint", "Action", *columns, "Largest against smallest (target)")
    for action in quick[most]:
        times = [quick[rows][action] for rows in sizes]
        line(action, *map(duration, times), judged(times[-1] / times[0], 2, at_most=True))
    heading("Longer work in the window", "Work", *columns, "Longest stall")
    for work in slow[most]:
        times, stalls = zip(*(slow[rows][work] for rows in sizes), strict=True)
        line(work, *map(duration, times), duration(max(stalls)))
    pasting(user, min(most, _PASTED_ROWS), folder)
    if Path("/proc").exists():
        long_run(user, most, folder)
    user.window.close_without_asking()
