"""Keeps an unexpected exception in one of our Qt overrides from ending the process.

On Python 3.11 an error such as a TypeError has no exception object until something catches it, and PySide6 6.12
crashes when an override hands it one of those. Catching it once, and raising it again, makes the object.
"""

import re
from collections.abc import Callable
from functools import partial, wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand

_OVERRIDE = re.compile(r"\w+(Event|Hint|Count)|event(Filter)?|paint\w*|(header|set)?[dD]ata|boundingRect|(un|re)do")


def guard_overrides() -> None:
    """Applies to the classes that are defined from now on."""
    for base in (QObject, QUndoCommand):
        base.__init_subclass__ = classmethod(partial(_guard_class, base))  # type: ignore[assignment, method-assign]


def _guard_class(base: Any, subclass: Any) -> None:
    super(base, subclass).__init_subclass__()
    for owner in subclass.__mro__:
        if owner.__module__.startswith("desktop_app."):
            for name, method in list(vars(owner).items()):
                if (
                    isinstance(method, FunctionType)
                    and _OVERRIDE.fullmatch(name)
                    and not hasattr(method, "__wrapped__")
                ):
                    setattr(owner, name, _guarded(method))


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception:
            raise

    return guarded
