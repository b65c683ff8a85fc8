"""The icon and the version, in the forms that Windows and macOS want."""

import sys
from pathlib import Path
from typing import Any


def icon_file(picture: Path, folder: Path) -> str | None:
    suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform)
    if suffix is None:
        return None
    from PIL import Image

    icon = folder / f"fourfold{suffix}"
    Image.open(picture).save(icon)
    return str(icon)


def windows_version(version: str) -> Any:
    if sys.platform != "win32":
        return None
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    fields = {"ProductName": "Fourfold", "FileDescription": "Fourfold", "ProductVersion": version}
    american_english, unicode = 0x0409, 0x04B0
    table = info.StringTable(f"{american_english:04X}{unicode:04X}", [info.StringStruct(*f) for f in fields.items()])
    translation = info.VarStruct("Translation", [american_english, unicode])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), info.VarFileInfo([translation])]
    )


def mac_info() -> dict[str, object]:
    project = {"CFBundleTypeName": "Fourfold project", "CFBundleTypeExtensions": ["fourfold"]}
    return {
        "CFBundleExecutable": "fourfold-window",
        "CFBundleDocumentTypes": [project | {"CFBundleTypeRole": "Editor"}],
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
    }
