"""Writing a result to a file of the kind that its suffix names. Only a report with charts imports Qt."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from core.files import replacing, write_bytes
from core.report.contents import Options
from core.report.rows import write_csv
from core.result import Result
from core.study import Study
from core.table import Rows

REPORTS = {".pdf": "PDF report", ".html": "Web page", ".xlsx": "Excel workbook"}
ROWS = {".csv": "CSV file"}
WITH_CHARTS = (".html", ".pdf")


def report_writer(path: Path, result: Result, options: Options) -> Callable[[], None]:
    """Draws any charts, which needs the GUI thread, and gives the rest of the work, which does not."""
    suffix = path.suffix.lower()
    if suffix in WITH_CHARTS:
        from desktop_app.exports.report import drawn_charts, html_report, pdf_report

        make = partial(pdf_report if suffix == ".pdf" else html_report, result, drawn_charts(result), options)
    else:
        from core.report.workbook import workbook_of

        make = partial(workbook_of, result, options)
    return lambda: write_bytes(path, make())


def save_rows(path: Path, study: Study[Any], result: Result | None, rows: Rows | None = None) -> None:
    with replacing(path) as file:
        write_csv(file, study, result, rows)
