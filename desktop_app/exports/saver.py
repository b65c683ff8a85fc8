"""Asking where an export goes, guarding what must not be replaced, and saying how it went."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import InputError
from core.files import ensure_not_input, ensure_spared, ensure_writable
from desktop_app.file_dialogs import ask_to_save

if TYPE_CHECKING:
    from desktop_app.window import Window

_LONGEST_NAME = 60


def save_export(
    window: "Window",
    name: str,
    kinds: Mapping[str, str],
    prepare: Callable[[Path], Callable[[], object]],
    told: str = "",
) -> None:
    """`prepare` runs on the GUI thread and gives the work of writing. `told` is added to the notice of success."""

    def save(path: Path) -> None:
        try:
            _guard(window, path)
            write = prepare(path)
        except InputError as error:
            window.warn(str(error))
            return
        saved = f"Saved {path.name} in {path.parent}. {told}".strip()
        window.jobs.run(f"Saving {path.name}", write, lambda _: window.notice.tell(saved), writes=True)

    safe_name = " ".join(re.sub(r"[^\w .,()&+-]", " ", name).split())[-_LONGEST_NAME:].strip(". ")
    ask_to_save(window, "Export", safe_name, kinds, save, window.warn)


def _guard(window: "Window", path: Path) -> None:
    workspace = window.workspace
    ensure_not_input(path, [document.study for document in workspace.documents.values()])
    if workspace.path is not None:
        ensure_spared(path, workspace.path, "the project that is open")
    ensure_writable(path)
