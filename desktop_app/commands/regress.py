"""The options of `fourfold regress` that set how a line is fitted and tested."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from core.regression import RegressionSettings, Split, Validation
from desktop_app.commands.numbers import number


def add_arguments(parser: ArgumentParser) -> None:
    split = parser.add_mutually_exclusive_group()
    split.add_argument(
        "--test-last", type=int, metavar="N", help="test on the last N rows, or 0 for none (default: the last quarter)"
    )
    split.add_argument(
        "--test-random", type=number, metavar="SHARE", help="test on a random share of the rows, such as 0.25 or 25%%"
    )
    parser.add_argument(
        "--cv",
        type=_validation,
        default=Validation.LEAVE_ONE_OUT,
        metavar="loo|rolling|K",
        help="cross-validate by leave-one-out (the default), by rolling origin or in K folds",
    )
    parser.add_argument(
        "--predict",
        type=_x,
        action="append",
        default=[],
        metavar="X",
        help="predict y for this number or date; may be repeated",
    )
    parser.add_argument(
        "--my-line", type=number, nargs=2, metavar=("SLOPE", "INTERCEPT"), help="also score a line of your own"
    )


def settings(arguments: Namespace) -> RegressionSettings:
    chosen = RegressionSettings(
        predict=tuple(arguments.predict), my_line=arguments.my_line and tuple(arguments.my_line)
    )
    if isinstance(arguments.cv, Validation):
        chosen = replace(chosen, validation=arguments.cv)
    else:
        chosen = replace(chosen, validation=Validation.K_FOLD, folds=arguments.cv)
    if arguments.test_last is not None:
        return replace(chosen, split=Split.LAST, test_last=arguments.test_last)
    if arguments.test_random is not None:
        return replace(chosen, split=Split.RANDOM, test_share=arguments.test_random)
    return chosen


def _validation(text: str) -> Validation | int:
    if text.isdecimal():
        return int(text)
    if text.lower() in (Validation.LEAVE_ONE_OUT, Validation.ROLLING):
        return Validation(text.lower())
    raise ArgumentTypeError(f"{text} is not loo, rolling or a number of folds")


def _x(text: str) -> float | str:
    """A plain number means the same for every file. Anything else is read as the x column's cells are."""
    try:
        return float(text)
    except ValueError:
        return text
