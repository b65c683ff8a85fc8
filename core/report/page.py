"""The report as HTML: one self-contained page for a browser, or the same content for Qt to lay out on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

import jinja2

from core import wording
from core.report import contents
from core.report.contents import Options
from core.report.fitting import fitted, fitted_extracts, fitted_metrics
from core.report.rows import first_rows
from core.result import Result

PAGE_WIDTH = 656  # In pixels, between the margins of an A4 page.

_FOLDER = files("resources") / "report"
_MOST_ROWS = 1_000
_MOST_ROW_CELLS = 10_000


@dataclass(frozen=True)
class Picture:
    title: str
    description: str
    source: str  # For <img src>.
    width: int
    height: int


def page_of(result: Result, pictures: Sequence[Picture], options: Options, on_paper: bool = False) -> str:
    tables = result.tables()
    # The line, where there is one, comes before the metrics and belongs with them.
    metrics = [table.title for table in tables].index(result.metrics_table().title)
    details, too_wide = fitted_extracts(tables[metrics + 1 :], options.decimals)
    most_rows = min(_MOST_ROWS, 1 + _MOST_ROW_CELLS // (len(result.study.table.columns) + len(result.models)))
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (_FOLDER / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        result=result,
        on_paper=on_paper,
        title=contents.title(result),
        byline=contents.byline(result),
        picture_rows=list(_side_by_side(pictures)),
        leading=[fitted(table, options.decimals) for table in tables[:metrics]],
        metrics=fitted_metrics(tables[metrics], options.decimals),
        reading=contents.reading_notes(result),
        details=details,
        too_wide=wording.listed(too_wide),
        rows=fitted(first_rows(result, most_rows), options.decimals) if options.with_rows else None,
    )


def _side_by_side(pictures: Sequence[Picture]) -> Iterator[list[Picture]]:
    row: list[Picture] = []
    for picture in pictures:
        if row and sum(each.width for each in row) + picture.width > PAGE_WIDTH:
            yield row
            row = []
        row.append(picture)
    if row:
        yield row
