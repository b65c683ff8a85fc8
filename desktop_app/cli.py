"""The entry point. Qt is imported only for the window and for reports with charts."""

import codecs
import gc
import io
import locale
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from core.errors import InputError
from desktop_app import VERSION

_COMMANDS = ("classify", "regress")
_PLAIN_SIGNS = dict(
    zip("−–×÷·≈²“”’…≥≤", ("-", "-", "x", "/", "|", "~", "2", '"', '"', "'", "...", ">=", "<="), strict=True)
)
_ABOUT = """\
Is this model any good, and which should I pick?

  fourfold [FILE]          open the window, with a data file or a saved project
  fourfold classify FILE   judge predicted labels or scores
  fourfold regress FILE    fit a line, or judge predicted numbers

Add --help to a command for its options."""


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def main() -> NoReturn:
    # The window collects garbage on its own thread, and a command is over too soon to need it.
    gc.disable()
    # Blocks of rows are already shared out among the cores, and BLAS's own threads would fight for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    codecs.register_error("plain", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    # Everything is written by now. Freeing a large table would keep the user waiting, and freeing a chart can crash.
    os._exit(status)


def run(words: Sequence[str]) -> int:
    """Do what the command line asks, and give the exit status."""
    try:
        if words and words[0] in _COMMANDS:
            from desktop_app.commands.judge import judge

            judge(Parser(prog=f"fourfold {words[0]}"), words[0], words[1:])
            return 0
        return _open_window(words)
    except InputError as error:
        from core.wording import printable

        print(printable(f"fourfold: {error}"), file=sys.stderr)
        return 2
    except MemoryError:
        print("fourfold: There is not enough memory for this table.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader of the output, such as `head`, has seen enough.
        return 0


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """A legacy code page has no true minus sign, and a ? in its place would hide that a number is negative."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


def _open_window(words: Sequence[str]) -> int:
    parser = Parser(prog="fourfold", description=_ABOUT, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a data file, a project or a lesson")
    parser.add_argument("--version", action="version", version=f"Fourfold {VERSION}")
    file = parser.parse_args(words).file
    if file is not None and not file.exists():
        raise InputError(f"There is no file called {file}. The commands are {' and '.join(_COMMANDS)}.")
    # Once PySide6 is loaded it reads the source of every module imported after it, so the core goes first.
    from core import classification, examples  # noqa: F401
    from core.editing import pasting  # noqa: F401
    from desktop_app.qt_start import start_qt

    application = start_qt()
    from desktop_app.app import run_window

    return run_window(application, file)
