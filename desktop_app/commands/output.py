"""What a command prints, and the files that it writes with -o."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from core.errors import InputError
from core.files import ensure_spared, ensure_writable
from core.progress import checkpoint
from core.report.contents import Options
from core.report.text import text_report
from core.result import Result
from core.wording import printable
from desktop_app.exports.files import REPORTS, ROWS, WITH_CHARTS, report_writer, save_rows
from desktop_app.qt_start import start_qt

if TYPE_CHECKING:
    from core.classification import ClassificationResult

_STANDARD_INPUT = 0


def add_arguments(parser: ArgumentParser, command: str) -> None:
    group = parser.add_argument_group("output")
    form = group.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON at full precision")
    parser.set_defaults(classification_report=False)
    if command == "classify":
        form.add_argument("--classification-report", action="store_true", help="print scikit-learn's per-class table")
    group.add_argument("--decimals", type=int, choices=range(11), default=2, metavar="N", help="shown (default: 2)")
    files = "also write a report (.html, .pdf, .xlsx) or the rows with their outcomes (.csv); may be repeated"
    group.add_argument("-o", "--output", type=Path, action="append", default=[], metavar="REPORT", help=files)
    group.add_argument("--with-rows", action="store_true", help="list rows of the data in the report")


def check(arguments: Namespace) -> None:
    """Before any long work."""
    if arguments.with_rows and not arguments.output:
        raise InputError("--with-rows adds rows to a report. Name the report with -o.")
    for path in arguments.output:
        if path.suffix.lower() not in REPORTS | ROWS:
            raise InputError(f"{path} cannot be written: a report ends in .html, .pdf or .xlsx, and the rows in .csv.")
        ensure_spared(path, _STANDARD_INPUT if arguments.file == "-" else Path(arguments.file), "the data file")
        ensure_writable(path)
    if any(path.suffix.lower() in WITH_CHARTS for path in arguments.output):
        start_qt(offscreen=True)


def shows_rows(arguments: Namespace) -> bool:
    return bool(arguments.with_rows) or any(path.suffix.lower() in ROWS for path in arguments.output)


def save(arguments: Namespace, result: Result) -> None:
    for path in arguments.output:
        checkpoint(f"Saving {path.name}")
        if path.suffix.lower() in ROWS:
            save_rows(path, result.study, result)
        else:
            report_writer(path, result, Options(arguments.decimals, arguments.with_rows))()


def printed(arguments: Namespace, result: Result) -> str:
    if arguments.json:
        return json.dumps(result.to_json(), allow_nan=False)
    if not arguments.classification_report:
        return text_report(result, arguments.decimals)
    for finding in result.findings:  # That layout has no place for them, and they tell of rows left out.
        print(printable(f"! {finding.text}"), file=sys.stderr)
    report = cast("ClassificationResult", result).classification_report
    titled = (f"{model.name}\n{report(place, arguments.decimals)}" for place, model in enumerate(result.models))
    return printable("\n".join(titled)).rstrip()
