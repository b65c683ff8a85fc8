"""Progress and cancellation for long work, without passing a callback through every function."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_CORES = os.cpu_count() or 1
_RUNS_PER_CORE = 12


class CancelledError(Exception):
    """Raised at a checkpoint once the work is no longer wanted."""


@dataclass
class Monitor:
    """What one piece of work has reached. The worker writes `step` and `share`; any thread may cancel."""

    step: str = ""
    share: float | None = None
    cancelled: bool = False


_monitor: ContextVar[Monitor | None] = ContextVar("monitor", default=None)
_pool = ThreadPoolExecutor(_CORES, thread_name_prefix="fourfold")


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


def in_runs(items: Sequence[Item]) -> list[Sequence[Item]]:
    """A few runs for each core. One block is too little work to pay for handing it to a thread."""
    length = len(items) // (_RUNS_PER_CORE * _CORES) + 1
    return [items[first : first + length] for first in range(0, len(items), length)]


def in_parallel(work: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    """Map over the items on every core, with progress. `work` must not itself wait on the pool."""
    if len(items) < 2:
        return [work(item) for item in items]
    futures: list[Future[list[Answer]]] = [_pool.submit(list, map(work, run)) for run in in_runs(items)]
    try:
        answers: list[Answer] = []
        for future in futures:
            checkpoint(share=len(answers) / len(items))
            answers += future.result()
        return answers
    finally:
        for future in futures:
            future.cancel()
