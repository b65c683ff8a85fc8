"""What the text in a table means: roles, labels, numbers, dates, and which rows can be used."""

from core.interpretation.absent_classes import ROUNDING
from core.interpretation.account import Account, account, left_out_rows, why_left_out
from core.interpretation.cell_kinds import CellKind, cell_kind, parse_number
from core.interpretation.headers import class_of_score, is_role_word
from core.interpretation.interpret import interpret, with_notations_settled
from core.interpretation.labels import Labels, conventional_positive, implied_opposite, label_key
from core.interpretation.meaning import Meaning
from core.interpretation.notation import DateOrderNeededError
from core.interpretation.roles import guess_roles, likely_kind

__all__ = [
    "ROUNDING",
    "Account",
    "CellKind",
    "DateOrderNeededError",
    "Labels",
    "Meaning",
    "account",
    "cell_kind",
    "class_of_score",
    "conventional_positive",
    "guess_roles",
    "implied_opposite",
    "interpret",
    "is_role_word",
    "label_key",
    "left_out_rows",
    "likely_kind",
    "parse_number",
    "why_left_out",
    "with_notations_settled",
]
