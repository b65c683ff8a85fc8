"""Accuracy, recall, AUC and average precision of a CSV file, in SQL."""

import json
import sys

import duckdb

database = duckdb.connect()
database.execute("SET enable_progress_bar = false")
database.execute(
    "CREATE TABLE t AS SELECT actual = 'fraud' AS a, predicted = 'fraud' AS p, score FROM read_csv(?)", [sys.argv[1]]
)
labels = database.sql("SELECT avg((a = p)::INT), count_if(a AND p) / count_if(a) FROM t").fetchall()[0]
areas = database.sql("""
    WITH tied AS (SELECT score, count_if(a)::DOUBLE AS pos, count_if(NOT a)::DOUBLE AS neg FROM t GROUP BY score),
    swept AS (SELECT *, sum(pos) OVER w AS tp, sum(neg) OVER w AS fp FROM tied WINDOW w AS (ORDER BY score DESC))
    SELECT sum(neg * (tp - pos / 2)) / sum(pos) / sum(neg), sum(pos * tp / (tp + fp)) / sum(pos) FROM swept
""").fetchall()[0]
print(json.dumps([*labels, *areas]))
