"""Findings: things to be careful about, each with a stable code and an explanation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum

from core.table import Rows

# Finding rows reads the whole table, so it waits until somebody asks to see them.
RowFinder = Callable[[], Rows]


class Concern(Enum):
    """Every kind of finding, the most important first."""

    NEVER_FLAGS = (
        "A model that never flags",
        "A model that always gives the common answer is right whenever that answer is, so its accuracy can look high. "
        "It still finds none of the cases you are looking for. Read its recall, and compare it with the baseline.",
    )
    ALWAYS_FLAGS = (
        "A model that flags everything",
        "Flagging every row catches every positive, so recall is perfect, but the flag then tells you nothing. "
        "Its precision is only the share of rows that are positive.",
    )
    SCORES_INVERTED = (
        "Scores that point the wrong way",
        "A useful score is higher for positives than for negatives, and this one is lower. It may be the score of the "
        "other class, or the positive class may be set wrongly. Fourfold never turns a score round by itself.",
    )
    GOAL_MISSED = (
        "A goal out of reach",
        "A model that misses the goal cannot be the pick, however good its other numbers are. "
        "Relax the goal, or use the model's scores so that its threshold can move.",
    )
    NO_BETTER_THAN_BASELINE = (
        "No better than the baseline",
        "The baseline is the best you can do with no model: always giving the commonest class, say, or always guessing "
        "the mean. A model that does not beat it has added nothing, however good its numbers look alone.",
    )
    BLANKS_CHANGE_WINNER = (
        "Blank predictions change the winner",
        "All models are judged on the rows that all of them answer. In use, a row with no prediction is not flagged, "
        "so a model that skips many rows can do worse than it does here.",
    )
    ROWS_LEFT_OUT = (
        "Rows left out",
        "A row is left out when a column with a role is empty or cannot be read there. It is then left out for every "
        "model, so that all are judged on the same rows. If those rows are unlike the rest, the result is skewed.",
    )
    WEAK_GROUP = (
        "A group where the model fails",
        "An overall figure is an average, and it can hide a group for which the model works badly. "
        "The gap here is larger than chance would make it.",
    )
    UNSEEN_CLASS = (
        "A class that never occurs",
        "A class that is predicted but is never the actual one is wrong every time. "
        "Often it is a typing error, or the two columns name the classes differently.",
    )
    SIMILAR_LABELS = (
        "Labels that look alike",
        "These labels differ so little that one may be a slip, but they could also be real, separate classes, "
        "so they are kept apart. If they mean the same, correct the cells.",
    )
    IMBALANCED = (
        "Imbalanced classes",
        "When one class is far commoner than the rest, always answering with it already gives high accuracy. "
        "Recall, precision and balanced accuracy show what a model does with the rare cases.",
    )
    FEW_POSITIVES = (
        "Few positives",
        "Recall and precision rest on the positives, not on all the rows. With few of them, "
        "one case more or less moves both a long way. The intervals show how far.",
    )
    NO_TEST_ROWS = (
        "No test rows",
        "A line is chosen to be close to the rows it is fitted on, so its error there is smaller than it will be on "
        "new rows. Keep some rows back for testing, or cross-validate.",
    )
    FEW_TEST_ROWS = (
        "Few test rows",
        "An error measured on a handful of rows depends on which rows they happen to be. "
        "Test on more rows, or cross-validate so that every row is tested once.",
    )
    INFLUENTIAL_POINT = (
        "One point decides the line",
        "Least squares weighs a miss by its square, so a single far point can pull the whole line towards itself. "
        "Check that the point is real, and see how the line moves without it.",
    )
    CURVED = (
        "A curve, not a line",
        "The errors are not scattered evenly: they have one sign at both ends and the other in the middle. "
        "The pattern bends, and a straight line cannot follow it.",
    )
    EXTRAPOLATION = (
        "Extrapolation",
        "The line is known to fit only over the range of x that it was fitted on. "
        "Beyond that range the pattern may bend or stop, and the data cannot tell you.",
    )
    BIG_MISSES = (
        "A few big misses",
        "RMSE squares each error before averaging, so large misses count for more than they do in MAE. "
        "When RMSE is far above MAE, a few rows hold much of the error.",
    )
    LABELS_MERGED = (
        "Labels merged",
        "Spellings that differ only in letter case, or that are ways of writing yes and no, are read as one class. "
        "If they are separate classes, turn merging off under How this was read.",
    )

    def __init__(self, title: str, why: str) -> None:
        self.title = title
        self.why = why

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Finding:
    concern: Concern
    text: str
    model: str | None = None
    rows: RowFinder | None = field(default=None, compare=False)


def by_importance(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    order = list(Concern)
    return tuple(sorted(findings, key=lambda finding: order.index(finding.concern)))
