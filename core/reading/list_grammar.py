"""A small grammar for lists as they are typed in Python or R. Nothing is evaluated.

statement: [name =] sum      sum: product {+ product}      product: [n *] list [* n]
"""

import re
from typing import NamedTuple

import polars as pl

from core.errors import InputError
from core.limits import MAX_ROWS
from core.progress import checkpoint
from core.reading.grid import check_shape

NOT_DATA = r"import |from \S+ import |print\(|library\("

_PLUS = r"\+(?=\s*(?:\d+\s*\*\s*)?[\w.]*[\[(])"
_TOKEN = re.compile(
    rf"""(?P<skip>[^\S\n]+|\#(?![A-Z]+[/!?])[^\n]*|(?<![^\n])(?:>+\ |(?-x:{NOT_DATA})[^\n]*))
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^”\n]*”|‘[^’\n]*’)
    |(?P<mark><-|[][(){{}},;=:*\n]|{_PLUS})
    |(?P<word>(?:(?!<-|{_PLUS})[^][(){{}},;=:*\s])+)""",
    re.VERBOSE,
)
_WRAPPERS = (None, "c", "factor", "array", "asarray", "Series", "tensor")
_SCALARS = re.compile(r"(?:np|numpy)\.(?:u?int|float|str_|bool_?)\d*")
_CONSTANTS = {"np.nan": "NaN", "numpy.nan": "NaN", "np.True_": "True", "np.False_": "False"}
_CLOSERS = {"[": "]", "(": ")"}
_DEEPEST = 8
_MOST_REPEATED = 3 * MAX_ROWS


class NotAListError(InputError):
    pass


class Statement(NamedTuple):
    name: str
    values: pl.DataFrame  # A list of lists has several columns.
    is_round: bool


class _Token(NamedTuple):
    kind: str
    text: str
    at: int

    @property
    def value(self) -> str:
        if self.kind == "text":
            return re.sub(r"""\\(["'\\])""", r"\1", self.text[1:-1])
        return _CONSTANTS.get(self.text, self.text)


def stacked(rows: list[pl.DataFrame]) -> pl.DataFrame:
    """Inner lists, such as (x, y) pairs, as the rows of one table; a few long ones as its columns."""
    if len({row.shape for row in rows}) > 1 or rows[0].width > 1:
        raise InputError("The inner lists differ in length. Each needs the same number of values.")
    length = rows[0].height
    check_shape(max(length, len(rows)), min(length, len(rows)))
    if length > max(len(rows), 3):
        return pl.DataFrame({str(place): row.to_series() for place, row in enumerate(rows)})
    values = pl.concat(row.to_series() for row in rows)
    return pl.DataFrame({str(place): values.gather_every(length, place) for place in range(length)})


class Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        found = (match for match in _TOKEN.finditer(text) if match.lastgroup != "skip")
        self._tokens = (_Token(match.lastgroup or "", match[0], match.start()) for match in found)
        self._ahead: list[_Token] = []
        self._repeated_cells = 0

    def statements(self) -> list[Statement]:
        found: list[Statement] = []
        while self._skip("\n,;{})").kind != "end":
            checkpoint(share=self._peek().at / len(self._text))
            name = self._name()
            if self._peek().text != "{":
                is_round = self._peek().text == "("
                found.append(Statement(name, self._sum(0), is_round))
                if self._peek().text not in "\n,;})" or (self._peek().text == "," and not (name or is_round)):
                    raise self._unexpected()
        if not found:
            raise self._unexpected()
        return found

    def _name(self) -> str:
        count = 0
        while count < 20 and self._peek(count).kind in ("word", "text"):
            count += 1
        if not count or self._peek(count).text not in ("=", "<-", ":"):
            return ""
        name = " ".join(self._take().value for _ in range(count))
        self._take()
        return name

    def _sum(self, depth: int) -> pl.DataFrame:
        terms = [self._product(depth)]
        while self._took("+"):
            terms.append(self._product(depth))
        return self._joined(terms)

    def _product(self, depth: int) -> pl.DataFrame:
        times = 1
        if self._peek(1).text == "*":
            times = self._count()
            self._take()
        values = self._list(depth)
        while self._took("*"):
            times *= self._count()
        return self._repeated(values, times)

    def _list(self, depth: int) -> pl.DataFrame:
        function = self._peek().text.rpartition(".")[2] if self._peek().kind == "word" else None
        closer = _CLOSERS.get(self._peek(function is not None).text)
        if closer is None or depth > _DEEPEST or function not in ("rep", *_WRAPPERS):
            raise self._unexpected()
        del self._ahead[: 1 + (function is not None)]
        if function == "rep":
            return self._rep(depth)
        parts, nested = self._items(closer, depth)
        if function is None and parts and nested == len(parts) and (nested > 1 or closer == "]"):
            return stacked(parts)
        return self._joined(parts or [_column([])])

    def _items(self, closer: str, depth: int) -> tuple[list[pl.DataFrame], int]:
        """Runs of plain values and inner lists, and how many of them are inner lists."""
        parts: list[pl.DataFrame] = []
        nested = 0
        while self._skip("\n,").text != closer:
            if self._starts_list():
                parts.append(self._sum(depth + 1))
                nested += 1
            elif self._peek().text == "dtype" and self._peek(1).text == "=":
                self._peek(2)
                del self._ahead[:3]
            else:
                parts.append(_column(self._values()))
        self._take()
        return parts, nested

    def _values(self) -> list[str]:
        """Plain values, up to a bracket or an inner list."""
        taken: list[str | None] = []  # With None for a comma or a semicolon.
        marks = []
        while (token := self._peek()).text in (",", ";", "\n") or self._is_value():
            if token.kind != "mark":
                taken.append(self._scalar())
            elif self._take().text != "\n":
                taken.append(None)
                marks.append(token.text)
        if not taken:
            raise self._unexpected()
        return _separated(taken, marks)

    def _is_value(self) -> bool:
        return self._peek().kind in ("word", "text") and self._peek(1).text != "=" and not self._starts_list()

    def _starts_list(self) -> bool:
        if self._peek().kind != "word":
            return self._peek().text in _CLOSERS
        return self._peek(1).text in ("(", "*") and not _SCALARS.fullmatch(self._peek().text)

    def _scalar(self) -> str:
        token = self._take()
        if token.text in ("...", "…"):
            raise InputError("The list is shortened with dots, so some values are missing. Paste all of them.")
        if self._took("("):
            token = self._take()
            self._expect(")")
        elif token.text == "for" and "in" in (self._peek(1).text, self._peek(3).text):
            self._ahead.insert(0, token)
            raise self._unexpected()
        return token.value

    def _rep(self, depth: int) -> pl.DataFrame:
        values = self._sum(depth + 1) if self._starts_list() else _column([self._scalar()])
        self._expect(",")
        times = self._count()
        self._expect(")")
        return self._repeated(values, times)

    def _repeated(self, values: pl.DataFrame, times: int) -> pl.DataFrame:
        if times == 1 or values.is_empty():
            return values
        check_shape(rows=values.height * times)
        self._repeated_cells += values.height * values.width * times
        if self._repeated_cells > _MOST_REPEATED:
            raise InputError(f"The lists repeat to more than {_MOST_REPEATED:,} values, which is the limit.")
        return values.select(pl.all().gather(pl.int_range(values.height * times, dtype=pl.UInt32) % values.height))

    def _joined(self, parts: list[pl.DataFrame]) -> pl.DataFrame:
        if len({part.width for part in parts}) > 1 or not parts[0].width:
            raise self._unexpected()
        check_shape(rows=sum(part.height for part in parts))
        return pl.concat(parts)

    def _count(self) -> int:
        if not re.fullmatch(r"[0-9][0-9_]{0,30}", self._peek().text):
            raise self._unexpected()
        return int(self._take().text.replace("_", ""))

    def _peek(self, further: int = 0) -> _Token:
        while len(self._ahead) <= further:
            self._ahead.append(next(self._tokens, None) or _Token("end", "", len(self._text.rstrip())))
        return self._ahead[further]

    def _take(self) -> _Token:
        self._peek()
        return self._ahead.pop(0)

    def _took(self, mark: str) -> bool:
        return self._peek().text == mark and bool(self._take())

    def _expect(self, mark: str) -> None:
        if not self._took(mark):
            raise self._unexpected()

    def _skip(self, marks: str) -> _Token:
        while self._peek().kind == "mark" and self._peek().text in marks:
            self._take()
        return self._peek()

    def _unexpected(self) -> NotAListError:
        token = self._peek()
        line = self._text.count("\n", 0, token.at) + 1
        problem = f"{token.text[:40]} is unexpected" if token.text.strip() else "it ends too early"
        return NotAListError(
            f"The list in line {line} cannot be read: {problem}. Write the values out, as in [1, 0, 1] or "
            "[0]*90 + [1]*10. Code is not run."
        )


def _separated(taken: list[str | None], marks: list[str]) -> list[str]:
    """Between commas, not spam is one value; numpy prints no commas. Between semicolons, a comma is decimal."""
    if not marks:
        return [word for word in taken if word is not None]
    separator = ";" if ";" in marks else ","
    values, remaining = [""], iter(marks)
    for word in taken:
        if word is not None:
            values[-1] += " " + word if values[-1][-1:] not in ("", ",") else word
        elif next(remaining) == separator:
            values.append("")
        else:
            values[-1] += ","
    return values[:-1] if taken[-1] is None else values


def _column(values: list[str]) -> pl.DataFrame:
    return pl.Series("0", values, pl.String).to_frame()
