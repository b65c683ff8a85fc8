"""The parts that the web page, the PDF and the workbook word alike."""

from dataclasses import dataclass
from datetime import date

from core.report.text import rows_line
from core.result import Result
from core.wording import counted


@dataclass(frozen=True)
class Options:
    decimals: int = 2
    with_rows: bool = False


def title(result: Result) -> str:
    """Names the data file, and never its folder."""
    name = result.study.origin.name
    return f"Model report: {name}" if name else "Model report"


def byline(result: Result) -> str:
    return f"{rows_line(result)}  ·  made with Fourfold on {date.today().isoformat()}"


def reading_notes(result: Result) -> list[str]:
    rows, sheet = result.rows, result.study.origin.used.sheet
    left_out = f"{rows.left_out:,} left out" if rows.left_out else "none left out"
    counts = f"The data has {counted(rows.total, 'row')}: {rows.used:,} used, {left_out}."
    return [counts, *([f"It comes from the sheet {sheet}."] if sheet else []), *result.notes]
