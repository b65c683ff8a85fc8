"""From starting the program to the drawn example."""

import sys

from tests.benchmarks.measuring import PROGRAMS, duration, heading, judged, line, process, side_by_side


def run(rows, folder):
    heading("Launch", "Fourfold", "A bare window", "Ratio (target)", "Memory (at most 200 MB)")
    started = {
        name: lambda name=name: process(sys.executable, PROGRAMS / "first_paint.py", name) for name in ("app", "bare")
    }
    app, bare = side_by_side(started, rounds=11).values()
    ratio = judged(app.seconds / bare.seconds, 1.25, at_most=True)
    line(duration(app.seconds), duration(bare.seconds), ratio, f"{app.megabytes:.0f} MB")
