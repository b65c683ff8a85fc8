"""Results to export, and labels that a spreadsheet or a browser would rather not keep as text."""

import csv
import io
from itertools import pairwise

from core.classification import ClassificationSettings
from core.evaluation import evaluate
from core.reading import read_study
from core.regression import RegressionSettings

AWKWARD = ["<=50K", "<b>x</b>", "R&D", "=1+1", "@x", "+a", "'=kept", "https://example.com/a", "<r>x</r>", 'a;=2,"q"']


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def awkward_csv(header=("actual", "=predicted<i>")):
    wrong = pairwise(AWKWARD)
    return as_csv([header, *[(label, label) for label in AWKWARD] * 3, *wrong])


def classified(source, **settings):
    return evaluate(read_study(source, ClassificationSettings(**settings)))


def regressed(source, **settings):
    return evaluate(read_study(source, RegressionSettings(**settings)))
