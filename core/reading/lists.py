"""Lists as they are typed in Python or R. A small grammar reads them; nothing is evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from core.errors import InputError
from core.progress import checkpoint
from core.reading.grid import Grid, check_shape, parts_of, table_of
from core.wording import counted, listed

_NAME = r"""(?:[^\W\d][\w. -]{0,60}?|"[^"\n]*"|'[^'\n]*')"""
_OPENING = r"(?:\[|(?:c|rep|factor|(?:\w+\.)?(?:array|asarray|Series|tensor))?\()"
_ASIDE = re.compile(r"\s*(?:#|import \w|from \S+ import |print\(|library\()")
_NAMED = re.compile(rf"\s*(?:>+ )?(?:\w+ *= *)?\{{?\s*{_NAME} *(?:=|<-|:) *{_OPENING}")
_BARE = re.compile(rf"\s*(?:{_OPENING}|(?:\w+ *= *)?\{{\s*$)")
_UNBRACKETED = re.compile(rf"\s*({_NAME}) *[=:] *([^\s,;=:\[(][^\t=:]*[, ][^\t=:]+)")
_ONE_AMOUNT = re.compile(r"\s*\([\d.]*(?:,\d{3}[\d,.]*|,\d\d)?\)\s*")
_TOKEN = re.compile(
    r"""(?P<skip>[^\S\n]+|\#(?![A-Z]+[/!?])[^\n]*|(?<![^\n])(?:>+\ |(?:import\ |from\ |print\(|library\()[^\n]*))
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^”\n]*”|‘[^’\n]*’)
    |(?P<mark><-|[][(){},;=:*\n]|\+(?=\s*[][(\w]*[\[(]))
    |(?P<word>(?:(?!<-)[^][(){},;=:*\s])+)""",
    re.VERBOSE,
)
_WRAPPERS = {"c", "factor", "array", "asarray", "Series", "tensor"}
_SCALARS = re.compile(r"(?:np|numpy)\.(?:u?int|float|str_|bool_?)\d*")
_CLOSERS = {"[": "]", "(": ")"}
_DEEPEST = 8


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    at: int


def read_lists(head: list[str], chunks: Iterator[str]) -> tuple[Grid | None, Iterator[str]]:
    """The grid, if the text is lists; and the chunks again, for the next reader."""
    lines = [line for line in head if not _ASIDE.match(line)]
    if not lines or "\t" in lines[0].strip() or _ONE_AMOUNT.fullmatch(lines[0]):
        return None, chunks
    named = _NAMED.match(lines[0]) is not None
    loose = [match for line in lines if (match := _UNBRACKETED.fullmatch(line))]
    unbracketed = not named and len(loose) == len(lines) == len({match[1] for match in loose}) < 20
    if not (named or unbracketed or _BARE.match(lines[0])):
        return None, chunks
    text = "".join(chunks)
    source = "\n".join(f"{match[1]} = [{match[2]}\n]" for match in loose) if unbracketed else text
    try:
        lists = _Parser(source).statements()
    except _SyntaxError as error:
        # A table can start with a bracket too, or with a line such as Source: (unknown).
        if named and all(_NAMED.match(line) for line in lines[:2]):
            raise InputError(str(error)) from None
        return None, iter([text])
    return _grid(lists), iter(())


def _grid(lists: list[tuple[str, pl.DataFrame, bool]]) -> Grid:
    if len(lists) > 1 and all(is_point and not name for name, _, is_point in lists):
        lists = [("", _stacked([frame for _, frame, _ in lists]), False)]
    check_shape(columns=sum(frame.width for _, frame, _ in lists))
    if len({frame.height for _, frame, _ in lists}) > 1:
        lengths = [
            f"{name or f'list {place}'} has {counted(frame.height, 'value')}"
            for place, (name, frame, _) in enumerate(lists, 1)
        ]
        raise InputError(f"The lists differ in length: {listed(lengths, 8)}. Each needs one value for every row.")
    names = tuple(name if frame.width == 1 else "" for name, frame, _ in lists for _ in frame.columns)
    columns = [column for _, frame, _ in lists for column in frame.iter_columns()]
    frame = pl.DataFrame({str(place): column for place, column in enumerate(columns)})
    note = "Each list was read as a column."
    return Grid(table_of(parts_of(frame)), notes=(note,), names=names, stores_numbers=True)


def _stacked(rows: list[pl.DataFrame]) -> pl.DataFrame:
    """Inner lists, such as (x, y) pairs, as the rows of one table; a few long ones as its columns."""
    if len({row.shape for row in rows}) > 1 or rows[0].width > 1:
        raise InputError("The inner lists differ in length. Each needs the same number of values.")
    length = rows[0].height
    values = pl.concat(row.to_series() for row in rows)
    if length > max(len(rows), 3):
        return pl.DataFrame({str(place): row.to_series() for place, row in enumerate(rows)})
    check_shape(columns=length)
    return pl.DataFrame({str(place): values.gather_every(length, place) for place in range(length)})


class _SyntaxError(Exception):
    pass


class _Parser:
    """statement: [name =] sum;  sum: product {+ product};  product: [n *] list [* n]."""

    def __init__(self, text: str) -> None:
        self._text = text
        found = (match for match in _TOKEN.finditer(text) if match.lastgroup != "skip")
        self._tokens = (_Token(match.lastgroup or "", match[0], match.start()) for match in found)
        self._ahead: list[_Token] = []
        self._cells = 0

    def statements(self) -> list[tuple[str, pl.DataFrame, bool]]:
        """Each list's name, its values, and whether it stood in round brackets."""
        lists = []
        while self._skip("\n,;{}").kind != "end":
            checkpoint(share=self._peek().at / len(self._text))
            name = self._name()
            if self._peek().text != "{":
                is_point = self._peek().text == "("
                lists.append((name, self._sum(0), is_point))
                if self._peek().text not in "\n,;}" or (self._peek().text == "," and not (name or is_point)):
                    raise self._unexpected()
        if not lists:
            raise self._unexpected()
        return lists

    def _name(self) -> str:
        count = 0
        while self._peek(count).kind in ("word", "text"):
            count += 1
        if not count or self._peek(count).text not in ("=", "<-", ":"):
            return ""
        name = " ".join(_value(self._take()) for _ in range(count))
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
        function = self._take().text.rpartition(".")[2] if self._peek().kind == "word" else None
        closer = _CLOSERS.get(self._peek().text)
        if closer is None or depth > _DEEPEST or function not in (None, "rep", *_WRAPPERS):
            raise self._unexpected()
        self._take()
        if function == "rep":
            return self._rep(depth)
        parts = self._items(closer, depth)
        nested = [part for part in parts if isinstance(part, pl.DataFrame)]
        if function is None and nested and len(nested) == len(parts) and (len(parts) > 1 or closer == "]"):
            return _stacked(nested)
        return self._joined([_column(part) if isinstance(part, list) else part for part in parts] or [_column([])])

    def _items(self, closer: str, depth: int) -> list[list[str] | pl.DataFrame]:
        """Runs of plain values, and inner lists."""
        parts: list[list[str] | pl.DataFrame] = []
        words: list[list[str]] = []
        joins = has_commas = False
        while not self._took(closer):
            token = self._peek()
            if token.text in (",", ";", "\n"):
                has_commas |= token.text != "\n"
                if self._take().text != "\n" and self._skip("\n").text == ",":
                    words.append([""])
                joins = False
            elif token.text == "dtype" and self._peek(1).text == "=":
                del self._ahead[:2]
                self._take()
            elif token.kind in ("word", "text") and not self._starts_list():
                value = self._scalar()
                words[-1].append(value) if joins else words.append([value])
                joins = True
            else:
                parts += [_values(words, has_commas)] if words else []
                parts.append(self._sum(depth + 1))
                words, joins = [], False
        return [*parts, _values(words, has_commas)] if words else parts

    def _starts_list(self) -> bool:
        return self._peek(1).text in ("(", "*") and not _SCALARS.fullmatch(self._peek().text)

    def _scalar(self) -> str:
        token = self._take()
        if token.text in ("...", "…"):
            raise InputError("The list is shortened with dots, so some values are missing. Paste all of them.")
        if _SCALARS.fullmatch(token.text) and self._took("("):
            token = self._take()
            self._expect(")")
        return _value(token)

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
        self._cells += values.height * values.width * times
        check_shape(rows=self._cells // 3)  # A few lines must not fill the memory.
        return values.select(pl.all().gather(pl.int_range(values.height * times, dtype=pl.UInt32) % values.height))

    def _joined(self, parts: list[pl.DataFrame]) -> pl.DataFrame:
        if len({part.width for part in parts}) > 1:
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

    def _unexpected(self) -> _SyntaxError:
        token = self._peek()
        line = self._text.count("\n", 0, token.at) + 1
        problem = f"{token.text.strip()[:40]} is unexpected" if token.text.strip() else "a bracket is not closed"
        return _SyntaxError(
            f"The list in line {line} cannot be read: {problem}. Write the values out, as in [1, 0, 1] or "
            "[0]*90 + [1]*10. Code is not run."
        )


def _values(words: list[list[str]], has_commas: bool) -> list[str]:
    """Between commas, not spam is one value. numpy prints no commas, so there each word is one."""
    return [" ".join(run) for run in words] if has_commas else [word for run in words for word in run]


def _column(values: list[str]) -> pl.DataFrame:
    return pl.DataFrame({"0": values}, schema={"0": pl.String})


def _value(token: _Token) -> str:
    if token.kind == "text":
        return re.sub(r"""\\(["'\\])""", r"\1", token.text[1:-1])
    return {"np.nan": "NaN", "numpy.nan": "NaN", "np.True_": "True", "np.False_": "False"}.get(token.text, token.text)
