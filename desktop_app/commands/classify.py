"""The options of `fourfold classify`."""

from argparse import ArgumentParser, Namespace

from core.classification import ClassificationSettings
from desktop_app.commands.numbers import number


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what to look for")
    group.add_argument("--positive", metavar="LABEL", help="the class to find; among many, taken against the rest")
    group.add_argument("--threshold", type=number, metavar="T", help="flag a row when its score is at least T")
    group.add_argument("--cost-fp", type=number, metavar="X", help="what a false alarm costs")
    group.add_argument("--cost-fn", type=number, metavar="Y", help="what a miss costs")
    goal = group.add_mutually_exclusive_group()
    goal.add_argument("--min-recall", type=number, metavar="R", help="want the best precision with recall at least R")
    goal.add_argument(
        "--min-precision", type=number, metavar="P", help="want the best recall with precision at least P"
    )
    goal.add_argument(
        "--max-flagged", type=number, metavar="SHARE", help="want the best recall, flagging at most this share of rows"
    )


def settings(arguments: Namespace) -> ClassificationSettings:
    return ClassificationSettings(
        positive=arguments.positive,
        strict=True,
        threshold=arguments.threshold,
        cost_fp=arguments.cost_fp,
        cost_fn=arguments.cost_fn,
        min_recall=arguments.min_recall,
        min_precision=arguments.min_precision,
        max_flagged=arguments.max_flagged,
    )
