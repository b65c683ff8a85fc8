"""A line of progress on a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from core.progress import Monitor, monitored
from core.wording import printable

_QUIET_AT_FIRST = 0.5
_TICK = 0.1
_WIDTH = 60


@contextmanager
def progress_shown() -> Iterator[None]:
    """Shows nothing for quick work, or when standard error is not a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    monitor, over = Monitor("Reading"), threading.Event()
    writer = threading.Thread(target=_write_until, args=(monitor, over), daemon=True)
    writer.start()
    try:
        with monitored(monitor):
            yield
    finally:
        over.set()
        writer.join()


def _write_until(monitor: Monitor, over: threading.Event) -> None:
    if over.wait(_QUIET_AT_FIRST):
        return
    while not over.wait(_TICK):
        share = monitor.share
        _overwrite(printable(monitor.step) + ("..." if share is None else f" {share:.0%}"))
    _overwrite("")


def _overwrite(text: str) -> None:
    print(f"\r{text:{_WIDTH}.{_WIDTH}}\r", end="", file=sys.stderr, flush=True)
