"""`read_table`: which of a user's columns are quantities, which are categories, and which are of no use."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import pandas as pd

from .cells import GAPS, Cells, Style, key, listed, stated_style, style_of
from .encoding import Category, Column, Encoding, Table, fitted, notify
from .spreadsheet import EVERY_COLUMN, Sheet, Source, find, read_sheet

MOST_LEVELS = 100
MOST_NUMBERS = 100_000_000  # rows × inputs
_TOTAL = r"((grand |sub-?)?totals?|sum|summe|gesamt|suma|razem|итого|всего):?"
_IDENTIFIER = (
    r"(?i:(^|[\W_])(p?id|index|key|no|nr|number|order|row|rownames)\W*$|^unnamed: |^id[\W_])|[a-z]I[dD]$"
)


def _names(given: str | Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


class _Options:
    """A caller's options. Gaps and the style of numbers are settled here, and the rest goes to pandas."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.for_pandas = dict(options)
        take = self.for_pandas.pop
        self.style = stated_style(take("decimal", None) or "", take("thousands", None) or "")
        self._marks = take("na_values", None)
        keep = take("keep_default_na", None)
        self._filter = take("na_filter", True)
        self.usual_gaps = bool(self._filter) and keep is not False
        self._more_marks = ["None"] if keep else []  # pandas' own default
        self._dtype = take("dtype", {})

    def _for(self, name: str, option: Any, default: Any) -> Any:
        if not isinstance(option, Mapping):
            return option
        return next((own for column, own in option.items() if key(column) == key(name)), default)

    def column(self, name: str) -> Column:
        marks = self._for(name, self._marks, None) if self._filter else None
        marks = [] if marks is None else [marks] if pd.api.types.is_scalar(marks) else marks
        converted = self._for(name, self.for_pandas.get("converters", {}), None) is not None
        gaps = [*map(str, marks), *self._more_marks]
        return Column(name, gaps=gaps, usual_gaps=self.usual_gaps, converted=converted)

    def texts(self) -> list[str]:
        """The columns that `dtype` calls text."""
        types = self._dtype.items() if isinstance(self._dtype, Mapping) else ()
        return [name for name, kind in types if not pd.api.types.is_numeric_dtype(kind)]

    def read(self, source: Source, wanted: Sequence[str], as_text: Sequence[str]) -> Sheet:
        texts = [EVERY_COLUMN] if self.style.decimal == "," else as_text
        sheet = read_sheet(source, wanted, texts, self.for_pandas)
        for name in self._marks if isinstance(self._marks, Mapping) else ():
            find(name, list(sheet.cells))  # a mistyped name would do nothing
        return sheet

    def style_of(self, sheet: Sheet, numeric: Sequence[Cells], usual: Style) -> Style:
        shows_point = any(column.name in sheet.fractions for column in numeric)
        return self.style if self.style.decimal else style_of(numeric, usual, shows_point)


def _cells(sheet: Sheet, column: Column) -> Cells:
    return Cells(sheet.cells[find(column.name, list(sheet.cells))], [*column.gaps, *GAPS * column.usual_gaps])


def _refuse_totals(cells: pd.DataFrame, frame: pd.DataFrame) -> None:
    """A row near the foot that is called a total, or that adds up the rows above it."""
    numbers = frame.select_dtypes("number")
    for place in range(max(1, len(frame) - 4), len(frame)):
        row, figures = frame.index[place], numbers.iloc[place].dropna()
        label = cells.loc[row].dropna().head(1)
        called = (
            len(label)
            and re.fullmatch(_TOTAL, key(label.iloc[0]))
            and (cells[label.index[0]] == label.iloc[0]).sum() == 1
        )
        above = [numbers[name].iloc[:place].dropna() for name in figures.index]
        adds_up = above and all(
            column.min() >= 0 and (column > 0).sum() > 3 and math.isclose(column.sum(), figures[column.name])
            for column in above
        )
        if called or adds_up:
            raise ValueError(
                f"Row {row} is a total. Delete it, or pass skipfooter={cells.index[-1] - row + 1}."
            )


def _is_open_ended(column: pd.Series) -> bool:
    distinct = column.nunique()
    return distinct > MOST_LEVELS or distinct > max(10, column.count() / 2)


def _refuse_mixed_case(column: pd.Series) -> None:
    spellings = Counter(map(key, column.cat.categories))
    if twins := sorted((level for level in column.cat.categories if spellings[key(level)] > 1), key=key):
        raise ValueError(
            f"In the column {column.name!r}, {listed(twins[:2])} differ only in letter case, "
            f"form or spacing. Pass converters={{{column.name!r}: str.lower}} to merge them, "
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
    """A CSV file, a workbook or a DataFrame as a data set. Whatever is left out is named in a TableWarning.

    `inputs` lists the columns to use, or `ignore` those not to. `categories` lists columns to take as
    categories, however they look. The other options are those of pandas.
    """
    given = _Options(options)
    categories = [*_names(categories), *given.texts()]
    sheet = given.read(path, [target], categories)
    names = list(sheet.cells)
    target = find(target, names)
    chosen, ignored, declared = (
        [find(n, names) for n in _names(some)] for some in (inputs, ignore, categories)
    )
    used = [
        name
        for name in names
        if name == target or (name not in ignored and (inputs is None or name in chosen))
    ]
    cells = {name: _cells(sheet, given.column(name)) for name in used}
    numeric = [name for name in used if name not in declared and cells[name].holds_numbers]
    style = given.style_of(sheet, [cells[name] for name in numeric], sheet.usual)
    frame = {
        name: own.as_numbers(style) if name in numeric else own.as_categories() for name, own in cells.items()
    }
    if target in numeric and set(frame[target].dropna().unique()) == {0, 1}:
        frame[target] = Cells(frame[target], ()).as_categories()
    del cells

    filled = pd.DataFrame(frame, copy=False).notna().any(axis=1)
    if isinstance(path, str | PathLike):
        _refuse_totals(sheet.cells, pd.DataFrame(frame, copy=False))
    notes, known = [], frame[target].notna()
    if rows := known.index[filled & ~known].tolist():
        notes.append(f"{len(rows):,} row(s) with no {target!r} are left out: {listed(rows)}.")
    if not known.all():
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

    plain = {name: fitted(column, given.column(name), scaled=False) for name, column in frame.items()}
    answer = plain.pop(target)
    table = Table(pd.DataFrame(frame, copy=False), target, Encoding(list(plain.values()), answer, style))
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
    given, columns = _Options(options), [*encoding.columns, *[encoding.target] * with_target]
    forgotten = [c.name for c in columns if c.converted and not given.column(c.name).converted]
    if forgotten and isinstance(source, str | PathLike):
        raise ValueError(
            f"In training, {listed(forgotten)} was read through converters=. Pass the same here."
        )
    texts = [column.name for column in columns if isinstance(column, Category)]
    sheet = given.read(source, [column.name for column in columns], texts)
    if sheet.cells.empty:
        raise ValueError("There are no rows under the header.")
    cells = {}
    for trained in columns:
        now = given.column(trained.name)
        both = replace(now, gaps=[*trained.gaps, *now.gaps], usual_gaps=trained.usual_gaps and now.usual_gaps)
        cells[trained.name] = _cells(sheet, both)
    # A mark that meant thousands in training means that here, whatever the separator.
    usual = encoding.style if encoding.style.thousands or not sheet.usual.decimal else sheet.usual
    numeric = [own for name, own in cells.items() if name not in texts]
    style = given.style_of(sheet, numeric, usual)
    return pd.DataFrame(
        {n: own.as_categories() if n in texts else own.as_numbers(style) for n, own in cells.items()}
    )
