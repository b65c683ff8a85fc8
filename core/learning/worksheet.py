"""A set's first exercises on paper, as the simple HTML that Qt lays out. The key is a document of its own."""

from collections.abc import Callable
from html import escape

from core.learning.exercise import Exercise, Grid, Question
from core.learning.practice import exercise
from core.study import Kind

_PER_PAGE = 4
_LETTERS = "abcdefgh"
_GREY = "color: #566072"


def worksheet(set_number: int) -> str:
    lead = "Name: ______________________________ &nbsp; Date: ______________"
    advice = "Round to two decimals. All the data is made up."
    return _pages(f"Worksheet, set {set_number}", f"{lead}<br><br>{advice}", set_number, _to_answer)


def answer_key(set_number: int) -> str:
    lead = "Each answer has its working and, in grey, what a usual mistake gives."
    return _pages(f"Answer key, set {set_number}", lead, set_number, _answered)


def _pages(title: str, lead: str, set_number: int, body: Callable[[Exercise], str]) -> str:
    """A page for each kind, so that either can be handed out alone."""
    parts = []
    for page, kind in enumerate(Kind):
        start = "; page-break-before: always" if page else ""
        parts.append(
            f'<p style="font-size: 20px; font-weight: 600; margin: 0{start}">{kind.caption}: {title.lower()}</p>'
        )
        parts.append(f'<p style="{_GREY}; margin-top: 10px; margin-bottom: 0">{lead}</p>')
        for position in range(1, _PER_PAGE + 1):
            made = exercise(set_number, kind, position)
            heading = f"{position}. {escape(made.title)}"
            parts.append(f'<p style="font-weight: 600; margin-top: 16px; margin-bottom: 3px">{heading}</p>{body(made)}')
    head = f"<head><title>{title}</title></head>"
    return f'<html>{head}<body style="font-size: 12px; color: #000000">{"".join(parts)}</body></html>'


def _to_answer(made: Exercise) -> str:
    rows = "".join(
        f'<tr><td width="80%">{letter}) {escape(question.text)}</td><td align="right">______________</td></tr>'
        for letter, question in zip(_LETTERS, made.questions, strict=False)
    )
    story = f'<p style="margin-top: 0; margin-bottom: 6px">{escape(made.story)}</p>'
    return f'{story}{_table(made.grid)}<table width="100%" cellpadding="3" style="margin-top: 4px">{rows}</table>'


def _answered(made: Exercise) -> str:
    rows = "".join(
        f'<tr><td width="4%">{letter})</td><td width="9%"><b>{escape(question.reading.text)}</b></td>'
        f'<td width="87%">{_explained(question)}</td></tr>'
        for letter, question in zip(_LETTERS, made.questions, strict=False)
    )
    return f'<table width="100%" cellpadding="4">{rows}</table>'


def _explained(question: Question) -> str:
    reading = question.reading
    working = escape(" = ".join(reading.working.steps)) if reading.working else ""
    slip = next((each for each in reading.slips if abs(each.value - reading.value) > 0.01), None)
    if slip is None:
        return working
    return f'{working}<br><span style="{_GREY}">If {reading.written(slip.value)}: {escape(slip.text)}</span>'


def _table(grid: Grid) -> str:
    def cell(text: str, is_heading: bool) -> str:
        shade = ' bgcolor="#eef0f3"' if is_heading else ""
        return f'<td align="center" style="padding: 3px 5px"{shade}>{escape(text)}</td>'

    rows = "".join(
        f"<tr>{''.join(cell(text, not (down and across)) for across, text in enumerate(row))}</tr>"
        for down, row in enumerate(grid)
    )
    style = "border-collapse: collapse; border-color: #9aa3b0; border-style: solid"
    return f'<table border="1" cellspacing="0" cellpadding="3" style="{style}">{rows}</table>'
