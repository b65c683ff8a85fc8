# PyInstaller's recipe. __main__.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from resources.bundle.contents import UNUSED_MODULES, needed_files
from resources.bundle.notices import notices
from resources.bundle.platforms import icon_file, mac_info, windows_version

root, work = Path(SPECPATH).parents[1], Path(workpath)

analysis = Analysis(
    [str(root / "desktop_app" / "__main__.py")],
    pathex=[str(root)],
    datas=collect_data_files("resources", excludes=["bundle", "**/__pycache__"]) + collect_data_files("chardet"),
    # Views are imported by name when first opened, and chardet's compiled parts import each other unseen.
    hiddenimports=["resources", *collect_submodules("desktop_app"), *collect_submodules("chardet")],
    excludes=UNUSED_MODULES,
    # Modules as plain files: unpacking them from an archive would make the bundle start later than an install.
    noarchive=True,
)
binaries, datas = needed_files(analysis.binaries, analysis.datas)

notices_file = work / "THIRD-PARTY-NOTICES.txt"
notices_file.write_text(notices(binaries + datas), encoding="utf-8")
datas.append((f"resources/{notices_file.name}", str(notices_file), "DATA"))

modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=icon_file(root / "resources" / "icon.png", work),
        version=windows_version(version("fourfold")),
    )


# On Windows and macOS a program either has a console or does not, so the window gets one of its own.
programs = [program("fourfold", console=True)]
if sys.platform != "linux":
    programs.append(program("fourfold-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="fourfold")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Fourfold.app",
        icon=icon_file(root / "resources" / "icon.png", work),
        version=version("fourfold"),
        info_plist=mac_info(),
    )
