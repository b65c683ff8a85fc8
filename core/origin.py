"""Where a table came from, and each decision that was taken in reading it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """Answers that override the reader's guesses. None leaves the guess to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # Counted from 1; 0 says that there is no header.


@dataclass(frozen=True)
class Origin:
    """Plain data, so that a project can store it. A typed table has the default origin."""

    name: str = ""
    path: str | None = None
    chosen: ReadOptions = field(default_factory=ReadOptions)  # What the user asked for.
    used: ReadOptions = field(default_factory=ReadOptions)  # What the reader used; None where it does not apply.
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
