"""Writing a result to a file of the kind that its suffix names. Only a report with charts imports Qt."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.files import replacing
from core.report.contents import Options
from core.result import Result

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


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
