"""Writing files so that a failure, at any moment, leaves the old one whole."""

import errno
import glob
import os
import secrets
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from core.errors import InputError
from core.progress import CancelledError
from core.study import Study

_OWNER_ONLY = 0o600
_ABANDONED_AFTER = 3600  # Seconds.
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "its folder is read-only, or another program has the file open",
    errno.ENOENT: "its folder does not exist",
}


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only if the block succeeds.

    It has the old file's permissions. A private one is readable by its owner alone, from its creation on.
    """
    try:
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target)
        # The name is cut so that the longest name a folder allows can still be saved.
        stem = f".{target.name[:40]}."
        _remove_abandoned_drafts(target.parent, stem)
        draft = target.with_name(f"{stem}{secrets.token_hex(4)}.tmp")
        at_first = _OWNER_ONLY if private or mode is not None else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, at_first)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if mode is not None and not private:
                with suppress(PermissionError):  # A memory stick has no permissions to set.
                    draft.chmod(mode)
            draft.replace(target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        _sync_folder(target.parent)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise InputError(f"{path.name} could not be saved: {cause}.") from None


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def ensure_writable(path: Path) -> None:
    """Starts to write the file and gives up, which leaves nothing behind. Nobody then waits for a doomed export."""
    with suppress(CancelledError), replacing(path):
        raise CancelledError


def ensure_spared(path: Path, kept: Path | int, what: str) -> None:
    """Refuse to write over a file, given by its path or its descriptor, under whichever name."""
    with suppress(OSError, ValueError):  # One of the two does not exist, so they are not one file.
        if os.path.samefile(path, kept):  # noqa: PTH121 (pathlib takes no descriptor)
            raise InputError(f"{path.name} is {what}. Choose another name, to keep it.")


def ensure_not_input(path: Path, studies: Iterable[Study[Any]]) -> None:
    """Refuse to write over a data file that one of the studies was read from, under whichever name."""
    for study in studies:
        if study.origin.path:
            ensure_spared(path, Path(study.origin.path), "the data file that was opened")


def _remove_abandoned_drafts(folder: Path, stem: str) -> None:
    """Those of a save that was killed. A recent one may belong to a save that is still under way."""
    with suppress(OSError):
        for draft in folder.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}.tmp"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
    # Renaming would get past the file's own protection.
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise OSError("the file is read-only")
    return stat.S_IMODE(mode)


def _sync_folder(folder: Path) -> None:
    """Make the new name last through a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
