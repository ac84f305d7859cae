"""What the cells of a table mean: numbers as people write them, and the names of categories."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

GAPS = ("", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A", "<NA>")  # "None" is often a category
GAP = "(gap)"
_SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"
# Digits with a currency, a unit or a percent sign, or written in a style that is not the file's.
_NEARLY_A_NUMBER = r"[^\w]{0,3}(?:[A-Z]{3} )?\d[\d.,\s'’]*(?:\s[^\W\d]{1,3}\d?|zł|[^\w]{1,2})?"


def key(name: object) -> str:
    """What two spellings of one name share."""
    return " ".join(str(name).split()).casefold()


def listed(values: Iterable[object], most: int = 4) -> str:
    shown = [repr(value)[:50] for value in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")


def _marks(decimal: str) -> str:
    return f"[{_SPACES}{',' if decimal == '.' else '.'}]"


def written_as_number(text: pd.Series, decimal: str) -> pd.Series:
    """Which cells are numbers with this decimal mark. Thousands come in proper groups: 1,5 is not 15."""
    mark, point = _marks(decimal), re.escape(decimal)
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{2,3}})*{mark}[0-9]{{3}})"
    return text.str.fullmatch(rf"[-+−]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?")


def text_of(column: pd.Series) -> pd.Series:
    """The cells that are not gaps, as trimmed text. A code such as 3 reads the same as 3.0."""
    present = column.dropna()
    codes, distinct = pd.factorize(present)
    tidy = [re.sub(r"^(-?\d+)\.0$", r"\1", str(cell).strip()) for cell in distinct]
    text = pd.Series(np.array(tidy, object)[codes], present.index, object, column.name)
    return text[~text.isin(GAPS)]


def _is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def holds_numbers(column: pd.Series, decimal: str) -> bool:
    """Whether the column is meant as numbers, though it may have strays."""
    if _is_numeric(column):
        return True
    counts = text_of(column).value_counts()
    cells = counts.index.to_series()
    numeric = written_as_number(cells, decimal) | cells.str.fullmatch(_NEARLY_A_NUMBER)
    numeric &= ~cells.str.fullmatch(r"\d{1,4}\.\d{1,2}\.\d{1,2}(\d\d)?")  # a date
    return bool(numeric.any() and (numeric.mean() >= 0.5 or counts[numeric].sum() >= counts.sum() / 2))


def _remedy(strays: pd.Series) -> str:
    name, stray = strays.name, strays.iloc[0][:50]
    if key(stray) == key(name):
        return "That row repeats the header: delete it."
    if (sign := re.sub(r"[-+\d.,\s]", "", stray)) and re.fullmatch(_NEARLY_A_NUMBER, stray):
        remove = f"lambda cell: cell.replace({sign!r}, '')"
        return f"Save it without {sign!r}, or pass converters={{{name!r}: {remove}}}."
    return (
        f"If that marks a gap, pass na_values=[{stray!r}]. If the row gives units or a note, delete it. "
        f"Otherwise correct the file, or pass decimal=, converters=, categories=[{name!r}] or "
        f"ignore=[{name!r}]."
    )


def without(column: pd.Series, marks: Sequence[str]) -> pd.Series:
    """The column, with gaps in place of these marks. −999 is also −999.0."""
    if not marks:
        return column
    as_numbers = pd.to_numeric(pd.Series(marks), errors="coerce").dropna()
    by_value = pd.to_numeric(column.astype(object), errors="coerce").isin(as_numbers)
    return column.mask(by_value | column.astype(str).str.strip().isin(marks))


def numbers(column: pd.Series, decimal: str) -> pd.Series:
    """The column as floats, with NaN at its gaps. Any other cell is refused, by its row."""
    name = column.name
    if _is_numeric(column):
        values = column.astype(float)
    else:
        text = text_of(column)
        if len(strays := text[~written_as_number(text, decimal)]):
            raise ValueError(
                f"The column {name!r} should hold numbers, with {decimal!r} as the decimal mark, but row "
                f"{strays.index[0]} has {strays.iloc[0][:50]!r} ({len(strays)} such in all). "
                f"{_remedy(strays)}"
            )
        digits = text.str.replace(_marks(decimal), "", regex=True).str.replace(decimal, ".")
        values = digits.str.replace("−", "-").astype(float).reindex(column.index)
    if np.isinf(values).any():
        raise ValueError(
            f"The column {name!r} is infinite in row {np.isinf(values).idxmax()}. "
            "If that marks a gap, pass na_values=['inf', '-inf']."
        )
    return values


def categories(column: pd.Series) -> pd.Series:
    """The column as categories, in sorted order, with NaN at its gaps."""
    return text_of(column).reindex(column.index).astype("category")
