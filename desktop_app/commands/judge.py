"""`fourfold classify` and `fourfold regress`: from a file to a printed result."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.errors import InputError, RolesNeededError
from core.evaluation import evaluate
from core.interpretation import DateOrderNeededError
from core.reading import read_study
from core.result import Result
from core.study import Settings, Study
from desktop_app.commands import output, reading_options
from desktop_app.commands.numbers import allow_negative_numbers
from desktop_app.commands.terminal import progress_shown


def judge(parser: ArgumentParser, command: str, words: Sequence[str]) -> None:
    if command == "classify":
        from desktop_app.commands.classify import add_arguments, settings
    else:
        from desktop_app.commands.regress import add_arguments, settings  # type: ignore[assignment]

    parser.add_argument("file", metavar="FILE", help="a CSV, text, workbook or Parquet file, or - for standard input")
    reading_options.add_roles(parser, command)
    add_arguments(parser)
    reading_options.add_reading(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for everything random (default: 0)")
    output.add_arguments(parser, command)
    allow_negative_numbers(parser)
    arguments = parser.parse_args(words)
    chosen = settings(arguments)
    output.check(arguments)
    with progress_shown():
        result = _evaluate(_read(arguments, chosen), command)
        output.save(arguments, result)
    print(output.printed(arguments, result))


def _read(arguments: Namespace, settings: Settings) -> Study[Any]:
    if arguments.seed < 0:
        raise InputError("The seed is a whole number, zero or more.")
    study = read_study(
        sys.stdin.buffer.read() if arguments.file == "-" else Path(arguments.file),
        settings,
        reading_options.read_options(arguments),
        reading_options.named_roles(arguments),
        reading_options.notation(arguments),
        result_only=not output.shows_rows(arguments),
    )
    return replace(study, seed=arguments.seed, label_rules=reading_options.label_rules(arguments))


def _evaluate(study: Study[Any], command: str) -> Result:
    """Where the window would point at a control, the message names the option."""
    try:
        return evaluate(study)
    except RolesNeededError as error:
        options = "--actual, and --prediction or --score"
        if command == "regress":
            options = "--x and --y, or --actual and --prediction"
        raise InputError(f"{error} Name them with {options}.") from None
    except DateOrderNeededError as error:
        raise InputError(f"{error} Use --dates day-first or --dates month-first.") from None
