"""Runs a command, and writes its seconds and its peak megabytes to a file."""

import os
import sys
import time

figures, *command = sys.argv[1:]
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
seconds = time.perf_counter() - started
os.write(
    os.open(figures, os.O_WRONLY),
    f"{seconds} {usage.ru_maxrss * (1 if sys.platform == 'darwin' else 1024) / 1e6}".encode(),
)
sys.exit(os.waitstatus_to_exitcode(status))
