"""Builds dist/fourfold, and an archive of it, for the system that this runs on."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__

RECIPE = Path(__file__).parent
ROOT = RECIPE.parents[1]
LARGEST_MB = 450


def main() -> None:
    work, dist = ROOT / "build", ROOT / "dist"
    options = ["--noconfirm", "--clean", "--log-level=ERROR", f"--workpath={work}", f"--distpath={dist}"]
    PyInstaller.__main__.run([*options, str(RECIPE / "fourfold.spec")])
    folder = dist / "fourfold"
    shutil.copy(work / "fourfold" / "THIRD-PARTY-NOTICES.txt", folder)
    shutil.copytree(ROOT / "docs", folder / "manual", dirs_exist_ok=True)
    if sys.platform == "linux":
        shutil.copytree(RECIPE / "linux", folder, dirs_exist_ok=True)
        shutil.copy(RECIPE.parent / "icon.png", folder / "fourfold.png")
        # A Python built from source carries its debugging symbols.
        pythons = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-debug", *pythons], check=True)

    size = sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6
    if size > LARGEST_MB:
        sys.exit(f"The bundle takes {size:.0f} MB, and the limit is {LARGEST_MB} MB.")
    name = f"fourfold-{version('fourfold')}-{platform.system()}-{platform.machine()}".lower()
    packed = "Fourfold.app" if sys.platform == "darwin" else folder.name
    archive = shutil.make_archive(str(dist / name), "zip" if sys.platform == "win32" else "gztar", dist, packed)
    print(f"Built {folder} ({size:.0f} MB) and {archive} ({Path(archive).stat().st_size / 1e6:.0f} MB).")


main()
