"""What stays out of the bundle."""

import re
import sys
from pathlib import PurePath

from PyInstaller.depend.bindepend import get_imports

# PyInstaller's description of a file: where it goes, where it comes from, and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    # polars' default runtime needs AVX2, which old classroom computers lack. Its compatible one stays.
    "_polars_runtime_32",
    # Optional partners of polars, pyqtgraph and SciPy that a development environment happens to hold.
    *("pandas", "pyarrow", "duckdb", "sklearn", "statsmodels", "matplotlib", "PIL", "numba", "hypothesis", "pytest"),
    *("pydantic", "rich", "yaml", "mypy", "setuptools", "pkg_resources", "pygments", "psutil", "threadpoolctl"),
    *(f"scipy.{part}" for part in ("stats", "optimize", "sparse", "spatial", "interpolate", "integrate", "ndimage")),
    *(f"scipy.{part}" for part in ("fft", "signal", "io", "constants", "cluster", "datasets")),
    *("pyqtgraph.opengl", "pyqtgraph.examples", "tkinter", "readline", "curses", "sqlite3"),
    # Fourfold never uses the network.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),
]

_PLUGIN = re.compile(r"PySide6/(Qt/)?plugins/")
_USED_PLUGIN = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\.|platforminputcontexts/lib(compose|ibus)"
    r"|wayland-(shell|decoration)|libqxdgdesktopportal"
)
_UNUSED_DATA = re.compile(r"PySide6/(Qt/)?translations/|opengl32sw\.dll")


def needed_files(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    binaries = [entry for entry in binaries if _is_used(entry)]
    datas = [entry for entry in datas if _is_used(entry)]
    if sys.platform != "linux":
        return binaries, datas
    # A memory stick's file system has no links, and each library finds its own without them.
    return _without_orphans(binaries), [entry for entry in datas if entry[2] != "SYMLINK"]


def _is_used(entry: Entry) -> bool:
    path = PurePath(entry[0]).as_posix()
    return bool(_USED_PLUGIN.search(path)) if _PLUGIN.match(path) else not _UNUSED_DATA.search(path)


def _without_orphans(binaries: list[Entry]) -> list[Entry]:
    """Drops the libraries, GTK among them, that only a dropped plugin had brought along."""
    loaded = [
        entry for entry in binaries if entry[2] == "EXTENSION" or _PLUGIN.match(entry[0]) or "libpython" in entry[0]
    ]
    linked = {name for entry in loaded for name, _ in get_imports(entry[1])}
    return [entry for entry in binaries if entry in loaded or PurePath(entry[0]).name in linked]
