"""From a CSV file to a report, as a whole process."""

import json
import sys

from tests.benchmarks import data
from tests.benchmarks.measuring import (
    FOURFOLD,
    PROGRAMS,
    check_agreement,
    duration,
    heading,
    judged,
    line,
    process,
    side_by_side,
)


def figures(report):
    labels, scores = (model["metrics"] for model in report["models"])
    return [
        labels["accuracy"]["value"],
        labels["recall"]["value"],
        scores["auc"]["value"],
        scores["average_precision"]["value"],
    ]


def run(rows, folder):
    path = folder / "log.csv"
    data.six_columns(rows).write_csv(path)
    size = path.stat().st_size / 1e6
    named = ["--actual", "actual", "--prediction", "predicted", "--score", "score", "--ignore", "region"]
    timings = side_by_side(
        {
            "Fourfold, on the peers' three columns": lambda: process(FOURFOLD, "classify", path, "--json", *named),
            "Fourfold, guessing roles and adding the regions": lambda: process(FOURFOLD, "classify", path, "--json"),
            "DuckDB": lambda: process(sys.executable, PROGRAMS / "with_duckdb.py", path),
            "pandas and scikit-learn": lambda: process(sys.executable, PROGRAMS / "with_pandas.py", path),
        }
    )
    answers = {name: json.loads(timing.answer) for name, timing in timings.items()}
    check_agreement({name: figures(found) if "Fourfold" in name else found for name, found in answers.items()})

    title = f"A {size:.0f} MB CSV of {rows:,} rows to a report"
    heading(title, "Program", "Time", "Against DuckDB", "Against pandas", "Peak memory", "Against the file")
    duck, pandas = timings["DuckDB"].seconds, timings["pandas and scikit-learn"].seconds
    for name, (seconds, _, memory) in timings.items():
        ratios = judged(duck / seconds, 1.5), judged(pandas / seconds, 10), judged(memory / size, 2.5, at_most=True)
        ratios = ratios if "Fourfold" in name else ("", "", "")
        line(name, duration(seconds), *ratios[:2], f"{memory:,.0f} MB", ratios[2])
