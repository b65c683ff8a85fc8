"""Numbers as people and spreadsheets write them."""

from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.interpretation.labels import FULL_WIDTH

Mark = Literal[".", ","]
MARKS: tuple[Mark, Mark] = (".", ",")

_SIGN = "[-+−–]"
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺₪฿₫₴₦₱]|USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|kr\.?|zł|Kč|Fr\.|Rs\.?"
# No k, M or B: those multiply the number, and only some cells of a column would carry them.
_MEASURE = r"[°º]\s?[CF]?|℃|℉|[mk]?g|lbs?|[mck]m|\sm|m[²2]|mi|ft|m?[lL]|ms|s|min|h|km/h|mph|kWh?"
_GROUPED = {
    ".": r"[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*(?:,[0-9]{3})+|(?:[\s'’][0-9]{3})+)",
    ",": r"[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+|(?:[\s'’][0-9]{3})+)",
}
# Such as 1,200, which is a number with either decimal mark.
EITHER_WAY = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9]*$"


def number_pattern(mark: Mark) -> str:
    digits = rf"(?:{_GROUPED[mark]}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    return (
        rf"^\s*'?(?P<before>\(?\s*{_SIGN}?)\s*(?P<currency>{_CURRENCY})?\s*(?P<between>\(?\s*{_SIGN}?)\s*"
        rf"(?P<digits>{digits})(?P<exponent>[eE][-+]?[0-9]+)?(?P<after>[-)]?)"
        rf"\s*(?P<unit>%|{_CURRENCY}|{_MEASURE})?\s*(?P<last>\)?)\s*$"
    )


def read_numbers(texts: pl.Series, mark: Mark) -> tuple[NDArray[np.float64], frozenset[str]]:
    """Each text's value, or NaN where it is not a finite number, and the units and currencies that occur."""
    bare = texts if mark == "." else texts.str.replace_many({".": "?", ",": "."})
    values = bare.cast(pl.Float64, strict=False)
    units: frozenset[str] = frozenset()
    if values.null_count():
        dressed = (values.is_null() & (texts != "")).arg_true()
        if len(dressed):
            undressed = _undressed(texts.gather(dressed), mark)
            values = values.scatter(dressed, undressed["value"])
            units = frozenset(undressed["unit"].drop_nulls().unique()) - {"%"}
    numbers = values.to_numpy()
    infinite = np.isinf(numbers)
    return np.where(infinite, np.nan, numbers) if infinite.any() else numbers, units


def write_number(value: float, mark: Mark) -> str:
    return f"{value:.15g}".replace(".", mark)


def _undressed(texts: pl.Series, mark: Mark) -> pl.DataFrame:
    texts = texts.str.replace_many({chr(wide): plain for wide, plain in FULL_WIDTH.items()})
    parts = texts.str.extract_groups(number_pattern(mark)).struct.unnest()
    signs = pl.concat_str("before", "between", "after", "last").str.replace_all(r"\s", "")
    sign = pl.when(signs.is_in(["", "+"])).then(1.0).when(signs.is_in(["-", "−", "–", "()", "(-)"])).then(-1.0)
    digits = pl.col("digits").str.replace_all(f"[^0-9{mark}]", "").str.replace(",", ".", literal=True)
    # Shifting the exponent reads 12.3% as exactly the number 0.123, which dividing by 100 does not.
    exponent = pl.col("exponent").str.slice(1).cast(pl.Int32, strict=False).fill_null(0)
    exponent -= 2 * pl.col("unit").eq_missing("%").cast(pl.Int32)
    return parts.select(
        value=sign * pl.concat_str(digits, pl.lit("e"), exponent).cast(pl.Float64, strict=False),
        unit=pl.coalesce("currency", "unit").str.replace_many({" ": "", "º": "°", "℃": "°C", "℉": "°F"}),
    )
