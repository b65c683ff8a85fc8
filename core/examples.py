"""The built-in examples."""

import csv
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from core.errors import InputError
from core.evaluation import settings_type
from core.interpretation import guess_roles
from core.origin import Origin
from core.study import Kind, Role, Study
from core.table import Table

_FOLDER = files("resources") / "examples"


@dataclass(frozen=True)
class Example:
    kind: Kind
    key: str
    title: str
    about: str
    roles: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def study(self) -> Study[Any]:
        # These files are ours and regular, so the launch need not wait for the reader's detectors.
        names, *rows = csv.reader((_FOLDER / f"{self.key}.csv").read_text("utf-8").splitlines())
        table = Table.of(names, list(zip(*rows, strict=True)))
        roles = guess_roles(table, self.kind, [(Role(role), name) for name, role in self.roles.items()])
        origin = Origin(name=self.title, notes=(self.about,))
        return Study(table, roles, settings_of(self.kind, self.settings), origin=origin)


@cache
def examples(kind: Kind) -> tuple[Example, ...]:
    """The first one opens at a first launch."""
    listing = tomllib.loads((_FOLDER / f"{kind}.toml").read_text("utf-8"))
    return tuple(Example(kind, **entry) for entry in listing["example"])


def load_example(key: str) -> Study[Any]:
    for kind in Kind:
        for example in examples(kind):
            if example.key == key:
                return example.study()
    raise InputError(f"There is no example called {key}.")


def settings_of(kind: Kind, values: Mapping[str, Any]) -> Any:
    """Settings from the plain data of a TOML table."""
    if not values:
        return settings_type(kind)()
    import msgspec

    try:
        return msgspec.convert(values, settings_type(kind))
    except msgspec.ValidationError as error:
        raise InputError(f"The settings cannot be used: {error}.") from error
