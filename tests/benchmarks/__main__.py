"""Times Fourfold beside its peers on fresh, made-up data: uv run --group peers python -m tests.benchmarks"""

import compileall
import os
import platform
import subprocess
import sys
import tempfile
from argparse import SUPPRESS, ArgumentParser
from importlib import import_module
from pathlib import Path

PARTS = ("arithmetic", "commands", "launch", "window", "shapes")

parser = ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
parser.add_argument("--rows", type=int, default=10_000_000, help="the largest table (default: 10,000,000)")
parser.add_argument("--alone", action="store_true", help=SUPPRESS)
arguments = parser.parse_args()

if arguments.alone:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOURFOLD_HOME"] = folder
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        import_module(f"tests.benchmarks.{arguments.parts[0]}").run(arguments.rows, Path(folder))
else:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True)
    for package in ("core", "desktop_app"):  # As an install does.
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    # A process each, so that one part's memory and caches are not the next one's.
    for part in arguments.parts or PARTS:
        command = [sys.executable, "-m", "tests.benchmarks", part, "--alone", f"--rows={arguments.rows}"]
        subprocess.run(command, check=True)
