"""Numbers as the values of options."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from core.interpretation import parse_number


def number(text: str) -> float:
    """Written as in a cell, such as 0.8, 0,8 or 80%."""
    if (value := parse_number(text)) is None:
        raise ArgumentTypeError(f"{text} is not a number")
    return value


def allow_negative_numbers(parser: ArgumentParser) -> None:
    """argparse would take -1e-3 or -5% for an option, and has no public setting for this."""
    parser._negative_number_matcher = re.compile(r"-[.,]?\d")
