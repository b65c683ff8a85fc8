"""Progress and cancellation for long work, without passing a callback through every function."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class CancelledError(Exception):
    """Raised at a checkpoint once the work is no longer wanted."""


@dataclass
class Monitor:
    """What one piece of work has reached. The worker writes `step` and `share`; any thread may cancel."""

    step: str = ""
    share: float | None = None
    cancelled: bool = False


_monitor: ContextVar[Monitor | None] = ContextVar("monitor", default=None)
_pool = ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="fourfold")


@contextmanager
def monitored(monitor: Monitor) -> Iterator[None]:
    token = _monitor.set(monitor)
    try:
        yield
    finally:
        _monitor.reset(token)


def checkpoint(step: str | None = None, share: float | None = None) -> None:
    """Say how far the work is, and stop here if it has been cancelled."""
    monitor = _monitor.get()
    if monitor is None:
        return
    if monitor.cancelled:
        raise CancelledError
    monitor.step = step or monitor.step
    monitor.share = share


def in_parallel(work: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    """Map over the items on every core, with progress. `work` must not itself wait on the pool."""
    if len(items) < 2:
        return [work(item) for item in items]
    futures = [_pool.submit(work, item) for item in items]
    try:
        answers: list[Answer] = []
        for future in futures:
            checkpoint(share=len(answers) / len(items))
            answers.append(future.result())
        return answers
    finally:
        for future in futures:
            future.cancel()
