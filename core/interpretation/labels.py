"""Which texts are the same class, which are missing, and which class is positive by convention."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

from core.study import LabelRules

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff")) | dict.fromkeys(map(ord, "\u00a0\u202f"), " ")
# What an East Asian keyboard types for the ASCII characters.
FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_WHOLE = re.compile(r"[-+]?[0-9]{1,30}(\.0*|,00?)?|[-+]?[0-9]\.[0-9]{1,30}[eE][-+][0-9]{2}")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|N/D|N/B|#+|[¡¿]?[A-ZÀ-Ý][A-ZÀ-Ý/0_.]+[!?])|Err:[0-9]{3}")
_MISSING_WORDS = frozenset({"n/a", "na", "nan", "null", "<na>", "\\n"})
_MISSING_AMONG_NUMBERS = frozenset({"none", "?", "-", "–", "."})
_REGION_CODES = frozenset({"EMEA", "APAC", "LATAM"})

# Spreadsheets write TRUE and FALSE in their own language.
_TRUTHS = {
    **dict.fromkeys(("1", "true", "yes", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar"), "1"),
    **dict.fromkeys(("0", "false", "no", "falsch", "faux", "falso", "onwaar"), "0"),
}
_TRUTH_LETTERS = {"y": "1", "t": "1", "n": "0", "f": "0"}
_OPPOSITES = {"1": "0", "true": "false", "yes": "no", "y": "n", "pos": "neg", "positive": "negative"}


@dataclass(frozen=True, eq=False)
class Labels:
    """The classes, or the groups, of a study in sort order. A text that is in no class is missing."""

    names: tuple[str, ...] = ()
    spellings: tuple[tuple[str, ...], ...] = ()  # For each name, the texts that stand for it.

    @cached_property
    def codes(self) -> Mapping[str, int]:
        return {text: code for code, texts in enumerate(self.spellings) for text in texts}

    def find(self, text: str) -> int | None:
        """The class that a text names, also in a spelling that no cell has."""
        for key in (exact_key, label_key):
            wanted = key(text)
            matches = {code for spelling, code in self.codes.items() if key(spelling) == wanted}
            if len(matches) == 1:
                return matches.pop()
        return None

    @cached_property
    def merged(self) -> list[tuple[int, list[str]]]:
        """The classes that were written in more than one way, beyond spaces and zeros, and those ways."""
        ways = (sorted({exact_key(text) for text in texts}) for texts in self.spellings)
        return [(code, written) for code, written in enumerate(ways) if len(written) > 1]

    @cached_property
    def similar(self) -> list[list[int]]:
        """Sets of classes that are kept apart although they look alike."""
        alike = defaultdict(list)
        for code, name in enumerate(self.names):
            alike[_loose_key(name)].append(code)
        return [codes for codes in alike.values() if len(codes) > 1]


@lru_cache(16_384)
def exact_key(text: str) -> str:
    """Equal for texts that are always one class: they differ in spaces around them, Unicode form or zeros."""
    text = unicodedata.normalize("NFC", text.translate(_INVISIBLE).translate(FULL_WIDTH)).strip()
    number = text.replace("−", "-")
    if _WHOLE.fullmatch(number) and (value := Decimal(number.replace(",", "."))) == int(value):
        return str(int(value))
    return text


def label_key(text: str) -> str:
    """Equal for texts that are one class by default."""
    folded = exact_key(text).casefold()
    return _TRUTHS.get(folded, folded)


def is_missing(text: str) -> bool:
    """Whether a cell has no value, going by that cell alone."""
    key = exact_key(text)
    return _is_void(key) or key.casefold() in _MISSING_WORDS


@lru_cache(32)
def same_classes(
    columns: tuple[frozenset[str], ...], rules: LabelRules, are_groups: bool = False
) -> tuple[tuple[str, ...], ...]:
    """The texts of the actual column and then the prediction columns, gathered into classes."""
    texts = sorted(frozenset().union(*columns))
    keys = {exact_key(text) for text in texts}
    keys -= {key for key in keys if _is_void(key)}
    if not are_groups:
        keys -= _missing_words(keys) if rules.missing is None else {exact_key(word) for word in rules.missing}
    merged = _merged_keys(keys, columns, are_groups) if rules.merge else {key: key for key in keys}
    classes = defaultdict(list)
    for text in texts:
        if exact_key(text) in merged:
            classes[merged[exact_key(text)]].append(text)
    return tuple(map(tuple, classes.values()))


@lru_cache(32)
def labels_of(classes: tuple[tuple[str, ...], ...], usual_spellings: tuple[str, ...]) -> Labels:
    """The same object for the same classes, so that what was cached for it stays valid."""
    named = sorted(zip(map(_name, usual_spellings), classes, strict=True), key=lambda pair: _sort_key(pair[0]))
    return Labels(tuple(name for name, _ in named), tuple(texts for _, texts in named))


def conventional_positive(names: Sequence[str]) -> int | None:
    """The class whose name says that it is the positive one."""
    keys = [label_key(name) for name in names]
    return next((keys.index(key) for key in map(label_key, _OPPOSITES) if key in keys), None)


def implied_opposite(name: str) -> str | None:
    """The other class that a lone 0, no or neg (or 1, yes or pos) implies, in the same letter case."""
    pairs = _OPPOSITES | {negative: positive for positive, negative in _OPPOSITES.items()}
    opposite = pairs.get(name.casefold())
    if opposite is None or name.islower():
        return opposite
    return opposite.upper() if name.isupper() else opposite.capitalize()


def _is_void(key: str) -> bool:
    return not key or _SPREADSHEET_ERROR.fullmatch(key) is not None


def _is_whole(key: str) -> bool:
    return key.removeprefix("-").isdecimal()


def _missing_words(keys: Collection[str]) -> set[str]:
    missing = {key for key in keys if key.casefold() in _MISSING_WORDS}
    placeholders = {key for key in keys if key.casefold() in _MISSING_AMONG_NUMBERS}
    others = set(keys) - missing - placeholders
    if others and all(_is_whole(key) or key.casefold() in ("true", "false") for key in others):
        return missing | placeholders
    return missing - {"NA"} if _are_codes(others) else missing


def _are_codes(keys: Collection[str]) -> bool:
    """Such as EU and AS, among which NA is North America. YES and NO are not codes."""
    return (
        all(key.isupper() and len(key) <= 5 for key in keys)
        and any(len(key) == 2 or key in _REGION_CODES for key in keys)
        and not all(key.casefold() in _TRUTHS for key in keys)
    )


def _merged_keys(keys: Collection[str], columns: Sequence[frozenset[str]], are_groups: bool) -> dict[str, str]:
    in_both_cases = [_letters_in_both_cases(column) for column in columns]
    letters_apart = any(in_both_cases[0] & predicted for predicted in in_both_cases[1:])
    folded = {key: key if letters_apart and len(key) == 1 else key.casefold() for key in keys}
    words = set(folded.values())
    if are_groups or any(_is_whole(word) and word not in _TRUTHS for word in words):
        return folded  # Beside a class 2, a class 1 is a number and not a yes.
    truths = _TRUTHS
    if words <= {*_TRUTHS, "y", "n"} or words <= {*_TRUTHS, "t", "f"}:
        truths = _TRUTHS | _TRUTH_LETTERS
    return {key: truths.get(word, word) for key, word in folded.items()}


def _letters_in_both_cases(texts: Iterable[str]) -> set[str]:
    letters = {key for key in map(exact_key, texts) if len(key) == 1}
    return {letter for letter in letters if letter.isupper() and letter.lower() in letters}


def _name(spelling: str) -> str:
    # A code such as 007 keeps its zeros; 1.0 is shown as 1.
    return spelling.strip() if spelling.strip().isdecimal() else exact_key(spelling)


def _sort_key(name: str) -> tuple[int, float, str, str]:
    """Numbers by value, then words, with class 2 before class 10."""
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", name):
        return (0, float(name), name, name)
    return (1, 0.0, re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold()), name)


def _loose_key(name: str) -> str:
    if re.fullmatch(r"[0-9]+\.[0-9]+", name):
        return name.rstrip("0")
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not "\u0300" <= c <= "\u036f")
    return re.sub(r"(?<=[^\W\d])[-_\s]+(?=\w)", "", unaccented.strip(".,;:!?'\"‘’“”")) or name
