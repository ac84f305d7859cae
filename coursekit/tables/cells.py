"""What the cells of a table mean: gaps, numbers as people write them, and the names of categories."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd

GAPS = ("NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A", "<NA>")  # "None" is often a category
GAP = "(gap)"
_SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"
_OTHER = {".": ",", ",": "."}
_CURRENCY, _UNIT = r"(?:[A-Z]{3} |[A-Z]?[$€£¥₹₽] ?)?", r"(?: ?(?:[^\W\d]{1,4}(?:/\w+|\d)?\.?|[%€£$₽°][CF]?))?"


class Style(NamedTuple):
    """The marks that a file's numbers were seen to use, or were said to. "" means that nothing showed it."""

    decimal: str = ""
    thousands: str = ""


def key(name: object) -> str:
    """What two spellings of one name share."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).split()).casefold()


def listed(values: Iterable[object], most: int = 4) -> str:
    shown = [repr(value)[:50] for value in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most} more" if len(shown) > most else "")


def _number(decimal: str) -> str:
    """The pattern of a number. Thousands come in proper groups, so 1,5 is not 15; and 1E2 is a code."""
    mark, point = f"[{_SPACES}{_OTHER[decimal]}]", re.escape(decimal)
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{2,3}})*{mark}[0-9]{{3}})"
    return rf"(?![0-9]+E[0-9])[-+−]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?"


class Cells:
    """One column. Each different cell is looked at once. `text` holds those that are written out."""

    def __init__(self, column: pd.Series, gaps: Sequence[str]) -> None:
        self.name, self._column = str(column.name), column
        gap_numbers = pd.to_numeric(pd.Series(gaps, dtype=object), errors="coerce").dropna()  # −999 is −999.0
        if column.dtype.kind in "iuf":
            self._numeric = column.astype(float).mask(column.isin(gap_numbers))
            self.text = pd.Series([], dtype=object)
            return
        self._codes, cells = pd.factorize(column.astype(object))
        text = pd.Series([unicodedata.normalize("NFC", str(cell).strip()) for cell in cells], dtype=object)
        is_gap = text.isin(["", *gaps]) | pd.to_numeric(text, errors="coerce").isin(gap_numbers)
        # A workbook or a converter may give true numbers, which have no style.
        is_true = np.array([isinstance(cell, Real) and not isinstance(cell, bool) for cell in cells], bool)
        self._numeric, self._all_text = None, text.mask(is_gap)
        self._true_numbers, self.text = text[is_true & ~is_gap].astype(float), text[~is_true & ~is_gap]

    def _spread(self, values: pd.Series) -> pd.Series:
        """From a value for each different cell to one for each row."""
        return pd.Series(values.reindex(self._codes).to_numpy(), self._column.index, name=self.name)

    def _row_of(self, place: int) -> object:
        return self._column.index[np.argmax(self._codes == place)]

    def _affixes(self) -> pd.Series:
        """What stands round each text that holds a number, such as "$" or "kg"; NaN for any other text."""
        parts = self.text.str.extract(f"^({_CURRENCY})(?:{_number('.')}|{_number(',')})(?<![.,])({_UNIT})$")
        return (parts[0] + parts[1]).str.strip()

    @property
    def holds_numbers(self) -> bool:
        """Whether half of it is numbers, bare or with one unit that different numbers share."""
        if self._numeric is not None or (len(self.text) and self.text.str.isdecimal().all()):
            return self._column.dtype != "category"
        affixes = self._affixes()
        shared = affixes.index[(affixes == "") | (affixes.notna() & affixes.duplicated(keep=False))]
        places = self._true_numbers.index.union(shared)
        rows = np.isin(self._codes, places).sum() / max(1, self._spread(self._all_text).count())
        return self._column.dtype != "category" and (
            rows >= 0.5 or 0 < self._all_text.count() <= 2 * len(places)
        )

    def as_numbers(self, style: Style) -> pd.Series:
        """Floats, with NaN at the gaps. Any other cell is refused, by its row."""
        values, decimal = self._numeric, style.decimal or "."
        if values is None:
            if len(strays := self.text[~self.text.str.fullmatch(_number(decimal))]):
                raise ValueError(
                    f"The column {self.name!r} should hold numbers, with {decimal!r} as the decimal mark, "
                    f"but row {self._row_of(strays.index[0])} has {strays.iloc[0][:50]!r}. "
                    f"{self._remedy(strays)}"
                )
            plain = str.maketrans({decimal: ".", "−": "-"} | dict.fromkeys(_SPACES + _OTHER[decimal]))
            values = self._spread(
                pd.concat([self._true_numbers, self.text.str.translate(plain).astype(float)])
            )
        if np.isinf(values).any():
            raise ValueError(
                f"The column {self.name!r} is infinite in row {np.isinf(values).idxmax()}. "
                "If that marks a gap, pass na_values=['inf', '-inf']."
            )
        return values

    def _remedy(self, strays: pd.Series) -> str:
        name, stray, affix = self.name, strays.iloc[0][:50], self._affixes()[strays.index[0]]
        if affix and isinstance(affix, str):
            return (
                f"If these are categories, pass categories=[{name!r}]. If not, save them without {affix!r}, "
                f"or pass converters={{{name!r}: lambda cell: cell.replace({affix!r}, '')}}."
            )
        return (
            f"If that marks a gap, pass na_values=[{stray!r}]. If the row is a header, units or a note, "
            "delete it. Otherwise correct the file, or pass decimal=, converters=, "
            f"categories=[{name!r}] or ignore=[{name!r}]."
        )

    def as_categories(self) -> pd.Series:
        """Categories, in sorted order, with NaN at the gaps. A code such as 3 reads the same as 3.0."""
        if self._numeric is not None:
            return Cells(self._column.astype(object).mask(self._numeric.isna()), ()).as_categories()
        return self._spread(self._all_text.str.replace(r"^(-?\d+)\.0$", r"\1", regex=True)).astype("category")


def style_of(columns: Iterable[Cells], usual: Style, shows_point: bool) -> Style:
    """What these columns' own numbers show. Where they show nothing, as 1,234 does not, the `usual` holds."""
    text = pd.concat([pd.Series([], dtype=object), *(column.text for column in columns)])
    text = text[text.str.contains("[.,]")]
    point, comma = (text.str.fullmatch(_number(mark)).to_numpy(bool) for mark in ".,")
    decimal = {1: ".", -1: ",", 0: ""}[np.sign(point.sum() - comma.sum() + shows_point)]
    either = text[point & comma]
    if not decimal and len(either):
        mark = "," if "," in either.iloc[0] else "."
        if mark not in usual:
            raise ValueError(
                f"{either.iloc[0]!r} could be a fraction or thousands, and no other number tells. "
                f"Pass decimal={mark!r} or thousands={mark!r}."
            )
        decimal = mark if mark == usual.decimal else _OTHER[mark]
    grouped = decimal and text.str.contains(_OTHER[decimal], regex=False).any()
    return Style(decimal, _OTHER[decimal] if grouped else "")


def stated_style(decimal: str = "", thousands: str = "") -> Style:
    """From the options of those names, either of which implies the other."""
    decimal = decimal or _OTHER.get(thousands, "")
    if decimal not in ("", ".", ",") or (decimal and decimal == thousands):
        raise ValueError(f"decimal= must be '.' or ',', and differ from thousands=; not {decimal!r}.")
    return Style(decimal, thousands)
