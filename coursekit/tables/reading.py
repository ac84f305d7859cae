"""`read_table`: which of a user's columns are quantities, which are categories, and which are of no use."""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from typing import Any

import pandas as pd

from . import cells
from .cells import key, listed
from .encoding import Category, Column, Encoding, Table, fitted, notify
from .spreadsheet import Source, find, gap_marks, read_sheet

MOST_LEVELS = 100
MOST_NUMBERS = 100_000_000  # rows × inputs
_IDENTIFIER = (
    r"(?i:(^|[\W_])(p?id|index|key|no|nr|number|order|row|rownames)\W*$|^unnamed: |^id[\W_])|[a-z]I[dD]$"
)


def _names(given: str | Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _converts(name: str, options: dict[str, Any]) -> bool:
    return key(name) in map(key, options.get("converters", ()))


def _is_open_ended(column: pd.Series) -> bool:
    distinct = column.nunique()
    return distinct > MOST_LEVELS or distinct > max(10, column.count() / 2)


def _typed(column: pd.Series, decimal: str) -> pd.Series:
    if cells.holds_numbers(column, decimal):
        return cells.numbers(column, decimal)
    return cells.categories(column)


def _refuse_mixed_case(column: pd.Series) -> None:
    spellings = Counter(map(key, column.cat.categories))
    if twins := sorted((level for level in column.cat.categories if spellings[key(level)] > 1), key=key):
        raise ValueError(
            f"In the column {column.name!r}, {listed(twins[:2])} differ only in letter case or spacing. Pass "
            f"converters={{{column.name!r}: str.lower}} to merge them, "
            f"or categories=[{column.name!r}] to keep both."
        )


def _why_useless(column: pd.Series) -> str:
    if column.isna().all():
        return "is empty"
    if column.dtype == "category":
        if _is_open_ended(column):
            return f"has {column.nunique():,} different texts, like identifiers, dates or free text"
    elif re.search(_IDENTIFIER, column.name) and column.is_unique and (column % 1 == 0).all():
        return "is an identifier"
    return "never changes" if (column == column.iloc[0]).all() else ""


def _target_notes(target: pd.Series, declared: bool) -> list[str]:
    name, counts = target.name, target.value_counts()
    if len(counts) < 2:
        raise ValueError(
            f"The target {name!r} has {len(counts)} different value(s), so there is nothing to learn."
        )
    if target.dtype != "category":
        if len(counts) <= 10 and len(target) > 2 * len(counts) and (target % 1 == 0).all():
            return [
                f"The target {name!r} is read as a quantity; if it numbers classes, "
                f"pass categories=[{name!r}]."
            ]
        return []
    if _is_open_ended(target) and not declared:
        raise ValueError(
            f"The target {name!r} has {len(counts):,} different texts, such as {listed(counts.index[:2])}. "
            f"If they really are classes, pass categories=[{name!r}]."
        )
    lonely = counts.index[counts == 1]
    return [f"The class {listed(lonely)} has one row, and cannot be both learned and tested."] * bool(
        len(lonely)
    )


def read_table(
    path: Source,
    target: str,
    *,
    inputs: Sequence[str] | None = None,
    ignore: Sequence[str] = (),
    categories: Sequence[str] = (),
    **options: Any,
) -> Table:
    """A CSV file or a DataFrame as a data set. Whatever is left out is named in a TableWarning.

    `inputs` lists the columns to use, or `ignore` those not to. `categories` lists columns to take as
    categories, however they look. The other options are those of `pandas.read_csv`.
    """
    sheet, decimal = read_sheet(path, [target], _names(categories), **options)
    names = list(sheet)
    target = find(target, names)
    chosen, ignored, declared = (
        [find(n, names) for n in _names(given)] for given in (inputs, ignore, categories)
    )
    frame = {
        name: cells.categories(sheet[name]) if name in declared else _typed(sheet[name], decimal)
        for name in names
        if name == target or (name not in ignored and (inputs is None or name in chosen))
    }
    del sheet
    if frame[target].dtype != "category" and set(frame[target].dropna().unique()) == {0, 1}:
        frame[target] = cells.categories(frame[target])

    notes, known = [], frame[target].notna()
    if not known.all():
        rows = known.index[~known].tolist()
        notes.append(f"{len(rows):,} row(s) with no {target!r} are left out: {listed(rows)}.")
        frame = {name: column[known] for name, column in frame.items()}
    notes += _target_notes(frame[target], target in declared)
    for name, column in list(frame.items()):
        if name not in (target, *chosen, *declared) and (reason := _why_useless(column)):
            del frame[name]
            if reason != "is empty" or not name.startswith("Unnamed: "):
                notes.append(f"The column {name!r} {reason}, and is left out (inputs= can keep it).")
        elif column.dtype == "category":
            if name not in declared:
                _refuse_mixed_case(column)
        elif name not in (target, *chosen) and len(column) > 10 and (column.diff().iloc[1:] == 1).all():
            notes.append(
                f"The column {name!r} counts the rows; if that is all it means, pass ignore=[{name!r}]."
            )
    if len(frame) < 2:
        raise ValueError(" ".join([f"No column is left to predict {target!r} from.", *notes]))

    plain = {
        name: fitted(
            column, False, Column(name, gaps=gap_marks(name, options), converted=_converts(name, options))
        )
        for name, column in frame.items()
    }
    answer = plain.pop(target)
    table = Table(pd.DataFrame(frame, copy=False), target, Encoding(list(plain.values()), answer))
    if (size := len(table) * (len(table.inputs) + len(table.classes))) > MOST_NUMBERS:
        raise ValueError(
            f"{len(table):,} rows of {len(table.inputs):,} inputs, one for each category, "
            f"make {size:,} numbers; "
            f"the limit is {MOST_NUMBERS:,}. Use fewer rows (nrows=) or columns (ignore=)."
        )
    notify(notes)
    return table


def read_rows(source: Source, encoding: Encoding, with_target: bool, **options: Any) -> pd.DataFrame:
    """The columns that `encoding` needs, found by name and read as they were in training."""
    columns = [*encoding.columns, *[encoding.target] * with_target]
    texts = [column.name for column in columns if isinstance(column, Category)]
    forgotten = [c.name for c in columns if c.converted and not _converts(c.name, options)]
    if forgotten and isinstance(source, str | PathLike):
        raise ValueError(
            f"In training, {listed(forgotten)} was read through converters=. Pass the same here."
        )
    sheet, decimal = read_sheet(source, [column.name for column in columns], texts, **options)
    found = {c.name: cells.without(sheet[find(c.name, list(sheet))], c.gaps) for c in columns}
    if sheet.empty:
        raise ValueError("There are no rows under the header.")
    return pd.DataFrame(
        {n: cells.categories(c) if n in texts else cells.numbers(c, decimal) for n, c in found.items()}
    )
