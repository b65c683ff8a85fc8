"""Keeping a spreadsheet from running a label such as =1+1: an apostrophe goes before it, and comes off on reading."""

import polars as pl

# Text that already starts with the apostrophe gets another, so that reading it back can always take one off.
_FORMULA = r"'*\s*[=+\-@]"
_SIGNED_NUMBER = r"^\s*[+\-]?[0-9.,]*([eE][+\-]?[0-9]+)?%?\s*$"  # Such as -3.5 or +2%, which is no formula.


def guarded(texts: pl.Series) -> pl.Series:
    would_run = texts.str.contains(f"^{_FORMULA}")
    if not would_run.any():
        return texts
    return ("'" + texts).zip_with(would_run & ~texts.str.contains(_SIGNED_NUMBER), texts)


def guarded_and_quoted(texts: pl.Series, needs_quotes: str) -> pl.Series:
    """As cells of separated text. Those that match `needs_quotes` would otherwise be split or unwrapped."""
    texts = guarded(texts)
    would_split = texts.str.contains(needs_quotes)
    if not would_split.any():
        return texts
    return ('"' + texts.str.replace_all('"', '""', literal=True) + '"').zip_with(would_split, texts)


def unguarded(texts: pl.Series) -> pl.Series:
    return texts.str.replace(f"^'({_FORMULA})", "$1")
