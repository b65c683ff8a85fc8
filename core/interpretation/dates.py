"""Dates and times, read as days since 1970-01-01."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NUMBERS = {
    spelling: number for number, name in enumerate(_MONTHS, 1) for spelling in (name, str(number), f"{number:02}")
}
_NAME = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
_MONTH = r"(?P<month>[0-9]{1,2})"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>[0-9]{4}|[0-9]{2})"
_TIME = (
    r"(?:[t,\s]*(?P<hour>[0-9]{1,2}):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9](?:\.[0-9]+)?))?"
    r"\s*(?P<half>[ap]m)?\s*(?:z|utc|(?P<zone>[-+][0-9]{2}):?(?P<zone_minutes>[0-9]{2})?)?)"
)
_TIMESTAMP = r"^[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}[ T][0-9]{2}:[0-5][0-9]:[0-5][0-9]$"
_TWO_DIGIT_YEARS_START = 1969
_EPOCH = datetime(1970, 1, 1)
_SECONDS_IN_A_DAY = 86_400

# Such as 20260311, which is a date only as x, and only among its like.
UNSEPARATED = r"(?P<year>(?:19|20)[0-9]{2})(?P<month>0[1-9]|1[0-2])(?P<day>0[1-9]|[12][0-9]|3[01])"
# Such as 11/03/2026, where the column has to say which number is the day.
IN_EITHER_ORDER = r"^\s*(?:[A-Za-z]+,?\s+)?([0-9]{1,2})[-/.]\s?([0-9]{1,2})[-/.]\s?[0-9]{2}"


def date_patterns(day_first: bool) -> list[str]:
    first, second = (_DAY, _MONTH) if day_first else (_MONTH, _DAY)
    dates = [
        rf"(?P<year>[0-9]{{4}})[-/.]{_MONTH}[-/.]{_DAY}",
        rf"{first}[-/.]\s?{second}[-/.]\s?{_YEAR}",
        rf"{_DAY}\.?[-/\s]?(?P<month>{_NAME})\.?[-/,\s]*{_YEAR}",
        rf"(?P<month>{_NAME})\.?[-\s]{_DAY}[-,\s]+{_YEAR}",
        rf"(?P<year>[0-9]{{4}})[-/]{_MONTH}",
        rf"(?P<month>{_NAME}|[0-9]{{1,2}})[-/\s](?P<year>[0-9]{{4}})",
        rf"(?P<month>{_NAME})-(?P<year>[0-9]{{2}})",
        UNSEPARATED,
    ]
    weekday = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?"
    return [*(rf"(?i)^\s*{weekday}{date}{_TIME}?\s*$" for date in dates), rf"(?i)^\s*{_TIME}\s*$"]


def read_dates(texts: pl.Series, day_first: bool) -> NDArray[np.float64]:
    """Each text's day, with the time as its fraction, or NaN where it is not a date or a time."""
    days = _timestamps(texts)
    unread = ((texts != "") & pl.Series(np.isnan(days))).arg_true()
    for pattern in date_patterns(day_first):
        if not len(unread):
            break
        fits = texts.gather(unread).str.contains(pattern)
        if fits.any():
            rows = unread.filter(fits)
            days[rows.to_numpy()] = _days(texts.gather(rows).str.extract_groups(pattern).struct.unnest())
            unread = unread.filter(~fits)
    return days


def write_date(days: float) -> str:
    """Year first, which no column can misread."""
    moment = _EPOCH + timedelta(seconds=round(days * _SECONDS_IN_A_DAY))
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def _timestamps(texts: pl.Series) -> NDArray[np.float64]:
    """The form that logs and databases write, which polars reads ten times as fast as a pattern's groups."""
    fits = texts.str.contains(_TIMESTAMP)
    days = np.full(len(texts), np.nan)
    if fits.any():
        stamps = texts.filter(fits).str.replace("T", " ", literal=True)
        moments = stamps.str.to_datetime("%Y-%m-%d %H:%M:%S", strict=False, cache=False)
        whole, seconds = np.divmod(moments.dt.epoch("s").cast(pl.Float64).to_numpy(), _SECONDS_IN_A_DAY)
        days[fits.to_numpy()] = whole + seconds / _SECONDS_IN_A_DAY
    return days


def _days(parts: pl.DataFrame) -> NDArray[np.float64]:
    def part(name: str, otherwise: int) -> pl.Expr:
        return pl.col(name).cast(pl.Float64).fill_null(otherwise) if name in parts else pl.lit(float(otherwise))

    year = part("year", _EPOCH.year)
    year = pl.when(year < 100).then((year - _TWO_DIGIT_YEARS_START) % 100 + _TWO_DIGIT_YEARS_START).otherwise(year)
    month = pl.lit(1)
    if "month" in parts:
        month = pl.col("month").str.to_lowercase().str.head(3).replace_strict(_MONTH_NUMBERS, default=None)
    written = pl.concat_str(year.cast(pl.Int32), month, part("day", 1).cast(pl.Int32), separator="-")
    date = written.str.to_date("%Y-%m-%d", strict=False).cast(pl.Int32)

    half, hour = pl.col("half").str.to_lowercase(), part("hour", 0)
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "pm").cast(pl.Int32))
    zone_sign = pl.when(pl.col("zone").str.starts_with("-")).then(-1).otherwise(1)
    minutes = (hour - part("zone", 0)) * 60 + part("minute", 0) - zone_sign * part("zone_minutes", 0)
    return parts.select(date + (minutes * 60 + part("second", 0)) / _SECONDS_IN_A_DAY).to_series().to_numpy()
