"""What is checked before an export starts, so that nobody waits for a file that cannot be written."""

import os
from contextlib import suppress
from pathlib import Path

from core.errors import InputError
from core.files import replacing
from core.progress import CancelledError

REPORTS = {".pdf": "PDF report", ".html": "Web page", ".xlsx": "Excel workbook"}
ROWS = {".csv": "CSV file"}


def ensure_writable(path: Path) -> None:
    """Starts to write the file and gives up, which leaves nothing behind."""
    with suppress(CancelledError), replacing(path):
        raise CancelledError


def ensure_spared(path: Path, kept: Path | int, what: str) -> None:
    """Refuse to write over a file, given by its path or its descriptor, under whichever name."""
    with suppress(OSError, ValueError):  # One of the two does not exist, so they are not one file.
        if os.path.samefile(path, kept):  # noqa: PTH121 (pathlib takes no descriptor)
            raise InputError(f"{path.name} is {what}. Choose another name, to keep it.")
