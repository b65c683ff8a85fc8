"""Accuracy, recall, AUC and average precision of a CSV file, with pandas and scikit-learn."""

import json
import sys

import pandas as pd
from sklearn import metrics

table = pd.read_csv(sys.argv[1], usecols=["actual", "predicted", "score"])
actual, predicted = table["actual"] == "fraud", table["predicted"] == "fraud"
report = metrics.classification_report(actual, predicted, output_dict=True)
areas = metrics.roc_auc_score(actual, table["score"]), metrics.average_precision_score(actual, table["score"])
print(json.dumps([report["accuracy"], report["True"]["recall"], *areas]))
