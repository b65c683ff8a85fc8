"""What differs between systems, and running the program in a process of its own."""

import os
import subprocess
import sys

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX permissions, links, pipes or limits.")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Needs what only Linux allows.")


def fourfold(*words, python=(), environment=(), **options):
    """With no display. Its output is UTF-8 whatever the system's code page, unless `environment` says otherwise."""
    inherited = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    variables = inherited | {"PYTHONIOENCODING": "utf-8"} | dict(environment)
    command = [sys.executable, *python, "-m", "desktop_app", *map(str, words)]
    encoding = variables["PYTHONIOENCODING"]
    return subprocess.run(command, capture_output=True, encoding=encoding, env=variables, timeout=300, **options)
