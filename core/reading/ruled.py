"""Tables drawn with bars and rules: Markdown, and what databases and polars print."""

import re

import polars as pl

from core.origin import ReadOptions
from core.reading.grid import Grid
from core.reading.lines import grid_of_rows, lines_of

_BAR = "[|│┆┃]"
_RULE = r"^[\s|+:─-╿=-]*(?:--|==|[─━═]|:-|-:|\|\s*-\s*\|\s*-\s*\|)[\s|+:─-╿=-]*$"


def is_ruled(head: list[str]) -> bool:
    barred = [line.strip() for line in head if re.search(_BAR, line)]
    if len(barred) < 2 or any("\t" in line for line in barred[:1]):
        return False
    framed = sum(bool(re.fullmatch(f"{_BAR}.*{_BAR}", line)) for line in barred) == len(barred)
    ruled = any(len(line) < 100_000 and re.match(_RULE, line) for line in head[:10])
    return (framed and len(barred) * 2 > len(head)) or (ruled and len(barred) * 4 > len(head))


def read_ruled(text: str) -> Grid:
    line = pl.first().str.strip_chars()
    lines = lines_of(text)
    has_bar = lines.select(line.str.contains(_BAR)).to_series()
    rule = lines.select(line.str.contains(_RULE)).to_series()
    # Further down, a row of dashes between bars is a row of missing values.
    rule &= ~has_bar | ((has_bar & ~rule).cum_sum() <= 1) | lines.to_series().str.contains("---")
    # NUL cannot be in the text, so it stands in for an escaped bar.
    inner = line.str.replace_all(r"\|", "\0", literal=True).str.replace_all(_BAR, "|")
    framed = lines.filter(has_bar & ~rule).select(inner.str.starts_with("|").all()).item()
    inner = inner.str.replace_all(r"^\||\|$", "") if framed else inner
    cell = pl.element().str.strip_chars().str.replace_all("\0", "|").str.replace(r"^\*\*(.+)\*\*$|^`(.+)`$", "$1$2")
    rows = lines.select(pl.when(has_bar & ~rule).then(inner).otherwise(pl.lit("")).str.split("|").list.eval(cell))
    note = "The table's bars and rule rows, and any text around it, were skipped."
    return grid_of_rows(rows.to_series(), ReadOptions(separator="|"), note)
