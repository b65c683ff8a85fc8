"""Clocks, memory, and printing what they show as Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

FOURFOLD = str(Path(sys.executable).with_name("fourfold"))
PROGRAMS = Path(__file__).parent / "programs"


class Timing(NamedTuple):
    seconds: float
    answer: object
    megabytes: float = 0.0


def timed(work, before=lambda: None):
    before()
    wait_until_idle()
    started = time.perf_counter()
    answer = work()
    return Timing(time.perf_counter() - started, answer)


def wait_until_idle():
    """scikit-learn's threads go on spinning after it has answered, on a core that the next contestant needs."""
    for _ in range(100):
        used = time.process_time()
        time.sleep(0.01)
        if time.process_time() - used < 0.002:
            return


def process(*command):
    """A whole process, from its start to its exit, with its output and its peak memory."""
    # A small go-between starts it, because a child inherits the peak memory of its parent.
    with tempfile.NamedTemporaryFile("r") as figures:
        line = [sys.executable, "-S", PROGRAMS / "watch.py", figures.name, *command]
        output = subprocess.run(list(map(os.fspath, line)), stdout=subprocess.PIPE, text=True, check=True).stdout
        seconds, megabytes = map(float, figures.read().split())
    return Timing(seconds, output, megabytes)


def side_by_side(contestants, rounds=3):
    """Each one's median. They take turns, so that a busy moment falls on all of them."""
    runs = [{name: run() for name, run in contestants.items()} for _ in range(rounds)]
    return {
        name: Timing(
            median(each[name].seconds for each in runs),
            runs[0][name].answer,
            max(each[name].megabytes for each in runs),
        )
        for name in contestants
    }


def check_agreement(answers, tolerance=1e-8):
    first, *others = answers.items()
    for name, answer in others:
        np.testing.assert_allclose(answer, first[1][: len(answer)], rtol=tolerance, err_msg=f"{name} and {first[0]}")


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def judged(ratio, target, at_most=False):
    met = ratio <= target if at_most else ratio >= target
    return f"{ratio:.2f}× ({'at most ' * at_most}{target:g}×: {'met' if met else 'missed'})"


def heading(title, *columns):
    print(f"\n### {title}\n")
    line(*columns)
    line(*["---"] * len(columns))


def line(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
