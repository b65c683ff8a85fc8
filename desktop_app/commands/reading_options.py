"""The options that override a guess about the file: its columns' roles, and how it is read."""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.errors import InputError
from core.origin import ReadOptions
from core.study import LabelRules, Notation, Role

_ROLES = {
    "classify": {
        Role.ACTUAL: "the true classes",
        Role.PREDICTION: "a model's predicted classes; may be repeated",
        Role.SCORE: "a model's scores or probabilities; may be repeated",
    },
    "regress": {
        Role.X: "what the line predicts from: numbers or dates",
        Role.Y: "what the line predicts",
        Role.ACTUAL: "the true values, for predictions made elsewhere",
        Role.PREDICTION: "a model's predicted values; may be repeated",
    },
}
_SHARED_ROLES = {Role.COUNT: "how many rows each line stands for", Role.GROUP: "also report each of these groups"}


def add_roles(parser: ArgumentParser, command: str) -> None:
    group = parser.add_argument_group("columns", "Roles that are not given are guessed.")
    parser.set_defaults(named=[])
    for role, holds in (_ROLES[command] | _SHARED_ROLES).items():
        named = partial(_named, role)
        group.add_argument(f"--{role}", dest="named", action="append", type=named, metavar="COL", help=holds)
    group.add_argument("--ignore", action="append", default=[], metavar="COL", help="guess no role for this column")


def add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading", "Each of these is guessed unless it is given.")
    group.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
    group.add_argument("--header-row", type=int, metavar="N", help="the row that names the columns, or 0 for none")
    group.add_argument("--separator", metavar="SEP", help="tab, comma, semicolon, bar, spaces, or one character")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark")
    group.add_argument("--dates", choices=("day-first", "month-first"), help="the order in dates such as 03/04/2026")
    group.add_argument("--no-merge", action="store_true", help="keep Spam and spam, or yes and 1, as separate classes")
    group.add_argument(
        "--missing", action="append", metavar="WORD", help="a label that means no value, in place of NA and the like"
    )


def named_roles(arguments: Namespace) -> list[tuple[Role | None, str]]:
    for role in Role:
        if not role.is_model and len({name for given, name in arguments.named if given is role}) > 1:
            raise InputError(f"--{role} names one column, but it was given more than once.")
    return [*arguments.named, *((None, name) for name in arguments.ignore)]


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.sheet, arguments.encoding, arguments.separator, arguments.header_row)


def notation(arguments: Namespace) -> Notation:
    return Notation(
        decimal=None if arguments.decimal is None else "." if arguments.decimal == "point" else ",",
        day_first=None if arguments.dates is None else arguments.dates == "day-first",
    )


def label_rules(arguments: Namespace) -> LabelRules:
    return LabelRules(not arguments.no_merge, None if arguments.missing is None else tuple(arguments.missing))


def _named(role: Role, column: str) -> tuple[Role, str]:
    return role, column
