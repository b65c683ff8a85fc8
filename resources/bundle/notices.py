"""The licence notices of everything that the bundle holds."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path, PurePath

from resources.bundle.contents import Entry

_OWN_TEXTS = Path(__file__).parent / "licences"
_QT = (
    "Qt and PySide6 are copyright The Qt Company Ltd and other contributors, and are used unchanged under the GNU "
    "Lesser General Public License, version 3. They are separate shared libraries in this folder, which you may "
    "replace with builds of your own. Their source code is at https://download.qt.io/official_releases/."
)


def notices(entries: Sequence[Entry]) -> str:
    sections = [*_python(), *_packages(entries), *_qt(), *_system_libraries(entries)]
    rule = "=" * 50
    return "Fourfold includes the following software.\n" + "".join(
        f"\n{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections
    )


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python() -> Iterator[tuple[str, str]]:
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    text = next((_read(path) for path in places if path.exists()), "Python Software Foundation License, version 2.")
    yield f"Python {platform.python_version()}", text


def _packages(entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    owners = packages_distributions()
    modules = {PurePath(entry[0]).parts[0].partition(".")[0] for entry in entries}
    names = {name for module in modules for name in owners.get(module, ())} | {"pyinstaller"}
    for package in map(distribution, sorted(names - {"fourfold"}, key=str.lower)):
        yield f"{package.name} {package.version}", _licence_of(package)


def _licence_of(package: Distribution) -> str:
    files = [
        Path(str(file.locate()))
        for file in package.files or ()
        if ".dist-info" in file.parts[0] and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    ]
    declared = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
    return "\n\n".join(map(_read, files) if files else declared)


def _qt() -> Iterator[tuple[str, str]]:
    yield "Qt", "\n\n".join([_QT, *map(_read, sorted(_OWN_TEXTS.iterdir(), reverse=True))])


def _system_libraries(entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """Those copied from a Debian-like build machine, which keeps a copyright file for each package."""
    patterns = [f"*/{Path(source).name}" for _, source, kind in entries if kind == "BINARY" and "-linux-gnu/" in source]
    if not patterns or not shutil.which("dpkg-query"):
        return
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False)
    for package in sorted({line.partition(":")[0] for line in found.stdout.splitlines()}):
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, _read(path)
