"""The readable report that the command line prints."""

import textwrap

from core.report.tables import as_aligned_text, footnotes, shortened
from core.result import Result, ResultTable
from core.wording import counted, printable

_WIDTH = 100
_MOST_ROWS = 60
_MOST_COLUMNS = 24


def rows_line(result: Result) -> str:
    used = f"{result.rows.used:,} of {counted(result.rows.total, 'row')} used"
    return "  ·  ".join(filter(None, [used, result.overview()]))


def text_report(result: Result, decimals: int = 2) -> str:
    parts = [
        _wrapped([result.verdict.text, result.verdict.detail]),
        _wrapped([finding.text for finding in result.findings], "! "),
        *(_section(table, decimals) for table in result.tables()),
        "How this was read\n" + _wrapped([rows_line(result), *result.notes], "- "),
    ]
    return printable("\n\n".join(filter(None, parts)))


def _section(table: ResultTable, decimals: int) -> str:
    if len(table.header) > _MOST_COLUMNS:
        return f"{table.title}\nToo wide to print. It is in the --json output and in an .xlsx report."
    table = shortened(table, _MOST_ROWS)
    return "\n".join(filter(None, [table.title, as_aligned_text(table, decimals), _wrapped(footnotes(table))]))


def _wrapped(sentences: list[str], mark: str = "") -> str:
    wrapper = textwrap.TextWrapper(_WIDTH, mark, " " * len(mark), break_on_hyphens=False)
    return "\n".join(wrapper.fill(sentence) for sentence in sentences if sentence)
