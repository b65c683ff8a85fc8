"""The command line on tables of many sizes and shapes."""

import numpy as np
import polars as pl
import xlsxwriter

from tests.benchmarks import data
from tests.benchmarks.measuring import FOURFOLD, duration, heading, line, process

_WORKBOOK_ROWS = 1_000_000
_WIDE_ROWS = 100_000


def classes(rows, count, prefix=""):
    names = pl.Series([f"{prefix}{number}" for number in range(count)])
    actual, predicted = data.labelled(rows, count)
    return pl.DataFrame({"actual": names.gather(actual), "predicted": names.gather(predicted)})


def scores(rows, models=1, scale=lambda score: score.round(6)):
    actual, *columns = data.scored(rows, models=models)
    return pl.DataFrame({"actual": actual} | {f"score_m{at}": scale(score) for at, score in enumerate(columns)})


def label_models(rows, models):
    actual, *columns = data.scored(rows, models=models)
    return pl.DataFrame({"actual": actual} | {f"pred_m{at}": (s > 0.4).astype(np.int8) for at, s in enumerate(columns)})


def grouped(frame, groups):
    return frame.with_columns(region="r" + pl.lit(pl.Series(data.random.integers(groups, size=len(frame)))).cast(str))


def wide(rows):
    features = {f"f{at}": data.random.integers(1000, size=rows) for at in range(998)}
    return classes(rows, 2).with_columns(pl.DataFrame(features))


def forecasts(rows):
    x, y = data.points(rows)
    return pl.DataFrame({"actual": y, "pred_a": 120 - 2.5 * x, "pred_b": 119 - 2.4 * x}).select(pl.all().round(3))


def dated(rows):
    moments = pl.datetime(2020, 1, 1) + pl.duration(seconds=pl.int_range(rows) * 10)
    return data.two_measurements(rows).select(date=moments.dt.to_string("%Y-%m-%d %H:%M:%S"), sold="sold")


def as_csv(**options):
    return lambda frame, path: frame.write_csv(path, **options)


def as_windows_text(frame, path):
    path.write_bytes(frame.write_csv(separator=";", line_terminator="\r\n").encode("cp1252"))


def as_workbook(frame, path):
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, frame.columns)
        for at, cells in enumerate(frame.iter_rows(), 1):
            sheet.write_row(at, 0, cells)


# Name: (command, table, how it is saved, the most rows).
SHAPES = {
    "2 classes": ("classify", lambda rows: classes(rows, 2), as_csv(), None),
    "1,000 classes": ("classify", lambda rows: classes(rows, 1000), as_csv(), None),
    "Labels of 60 letters": ("classify", lambda rows: classes(rows, 8, "long label " * 5 + "no. "), as_csv(), None),
    "20 label models": ("classify", lambda rows: label_models(rows, 20), as_csv(), None),
    "500 groups": ("classify", lambda rows: grouped(classes(rows, 2), 500), as_csv(), None),
    "A score": ("classify", scores, as_csv(), None),
    "Tied, negative scores": (
        "classify",
        lambda rows: scores(rows, 1, lambda s: (s * 20 - 15).round()),
        as_csv(),
        None,
    ),
    "3 scores with costs": ("classify --cost-fp 1 --cost-fn 9", lambda rows: scores(rows, 3), as_csv(), None),
    "3 scores, recall goal": ("classify --min-recall 0.8", lambda rows: scores(rows, 3), as_csv(), None),
    "20 scores": ("classify", lambda rows: scores(rows, 20), as_csv(), 1_000_000),
    "Every cell quoted": ("classify", data.six_columns, as_csv(quote_style="always"), None),
    "Windows-1252": ("classify", lambda rows: classes(rows, 3, "défectueux à l'été "), as_windows_text, None),
    "1,000 columns": ("classify", wide, as_csv(), _WIDE_ROWS),
    "Parquet": ("classify", data.six_columns, pl.DataFrame.write_parquet, None),
    "Workbook": ("classify", scores, as_workbook, _WORKBOOK_ROWS),
    "A line": ("regress", data.two_measurements, as_csv(), None),
    "Random split, 5 folds": ("regress --test-random 0.2 --cv 5", data.two_measurements, as_csv(), None),
    "Decimal commas": ("regress", data.two_measurements, as_csv(separator=";", decimal_comma=True), None),
    "Dates as x": ("regress", dated, as_csv(), None),
    "2 forecasts, 500 groups": ("regress", lambda rows: grouped(forecasts(rows), 500), as_csv(), None),
}


def run(most, folder):
    sizes = [rows for rows in (100, 100_000, 1_000_000) if rows < most] + [most]
    heading("The command line, whole process", "Table", *(f"{rows:,} rows" for rows in sizes), "Largest: file, memory")
    for name, (command, make, save, limit) in SHAPES.items():
        path, timings = folder / "table", []
        for rows in (rows for rows in sizes if rows <= (limit or most)):
            save(make(rows), path)
            kind, *options = command.split()
            timings.append(process(FOURFOLD, kind, path, *options))
        memory = f"{path.stat().st_size / 1e6:,.0f} MB, {timings[-1].megabytes:,.0f} MB"
        line(name, *(duration(each.seconds) for each in timings), *[""] * (len(sizes) - len(timings)), memory)
