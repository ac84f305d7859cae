"""From a CSV file as people save it to a frame of cells, indexed by the rows that a spreadsheet shows."""

import csv
import math
import re
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from .cells import GAPS, key, listed, written_as_number

MOST_BYTES = 500_000_000
MOST_COLUMNS = 5_000
_SEPARATORS = (",", ";", "\t", "|")
_READS_PART = {"skipfooter", "nrows", "comment", "usecols", "quotechar", "on_bad_lines"}
_TOTAL = r"((grand |sub-?)?totals?|sum|summe|gesamt|suma|razem|итого|всего):?"
_TOP = 50  # the header must be among so many rows

Source: TypeAlias = str | PathLike[str] | pd.DataFrame | Mapping[str, Any] | Sequence[Mapping[str, Any]]


class Sheet(NamedTuple):
    cells: pd.DataFrame
    decimal: str = "."


def find(name: str, names: Sequence[str]) -> str:
    """The column of that name, whatever its letter case and spacing."""
    matches = [name] if name in names else [other for other in names if key(other) == key(name)]
    if len(matches) != 1:
        raise ValueError(f"There is no single column {name!r}. The columns are: {listed(names, 30)}.")
    return matches[0]


def read_sheet(source: Source, wanted: Sequence[str], as_text: Sequence[str] = (), **options: Any) -> Sheet:
    """The cells under the header that has the `wanted` names. `options` are those of `pandas.read_csv`."""
    if isinstance(source, pd.Series):
        source = source.to_dict()
    if not isinstance(source, str | PathLike):
        if options or not isinstance(source, pd.DataFrame | Mapping | list):
            raise TypeError(
                "Give a CSV file's path; or, with no reading options, a DataFrame or a dictionary."
            )
        one_row = isinstance(source, Mapping) and all(map(pd.api.types.is_scalar, source.values()))
        cells = pd.DataFrame([source] if one_row else source)
        _refuse_twins([str(name) for name in cells])
        return Sheet(cells.rename(columns=lambda name: str(name).strip()).reset_index(drop=True))
    path = Path(source).expanduser()
    if (size := path.stat().st_size) > MOST_BYTES:
        raise ValueError(f"{path.name} has {size / 1e6:,.0f} MB; the limit is {MOST_BYTES / 1e6:,.0f} MB.")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers", ".zip", ".gz"):
        raise ValueError(
            f"{path.name} is not plain text. Save or unpack it as CSV, or pass a pandas DataFrame."
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.ParserWarning)  # it warns when it drops a row's end
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # mixed columns are looked at later
            return _read_csv(path, wanted, as_text, {"encoding": "utf-8-sig"} | options)
    except UnicodeError:
        raise ValueError(
            f"{path.name} is not in the encoding {options.get('encoding', 'UTF-8')}. "
            "Save it as CSV UTF-8, or name its own, such as encoding='cp1252' (western Europe), 'cp1250', "
            "'cp1251' or 'utf-16'."
        ) from None
    except (pd.errors.ParserError, pd.errors.ParserWarning, pd.errors.EmptyDataError, csv.Error) as cause:
        raise ValueError(
            f"The rows of {path.name} do not match its header: {str(cause).strip()} Look for a stray quote, "
            "or a separator inside a value that has no quotes. sep= and quotechar= name other marks."
        ) from None


def _refuse_twins(names: Sequence[str]) -> None:
    if twins := [name for name, n in Counter(map(str.strip, names)).items() if name and n > 1]:
        raise ValueError(f"More than one column is called {listed(twins)}. Give each a name of its own.")


def locate_header(path: Path, wanted: Sequence[str], options: dict[str, Any]) -> tuple[int, str, list[str]]:
    """The header's place, separator and names. It has most of the wanted names, and then most others."""
    with path.open(encoding=options["encoding"], newline="") as file:
        top = [line.lstrip("\ufeff") for line in islice(file, _TOP)]
    separators = [options["sep"]] if options.get("sep") else _SEPARATORS
    rows = [
        (place, sep, row)
        for sep in separators
        for place, row in enumerate(
            csv.reader(top, delimiter=sep, quotechar=options.get("quotechar", '"'), skipinitialspace=True)
            if len(sep) == 1
            else (re.split(sep, line.strip()) for line in top)
        )
    ]
    sought = set(map(key, wanted))

    def merit(row: list[str]) -> tuple[int, int]:
        return len(sought & set(map(key, row))), sum(bool(cell.strip()) for cell in row)

    place, sep, names = max(rows, key=lambda found: merit(found[2]), default=(0, ",", []))
    if not merit(names)[1]:
        raise ValueError(f"{path.name} is empty, or has no header in its first {_TOP} rows (see skiprows=).")
    if len(names) > MOST_COLUMNS:
        raise ValueError(f"{path.name} has {len(names):,} columns; the limit is {MOST_COLUMNS:,}.")
    if not merit(names)[0] and options.keys().isdisjoint({"names", "header", "skiprows"}):
        raise ValueError(
            f"{path.name} has no column {listed(wanted)}. Its header seems to be: {listed(names, 30)}. If "
            "that is not the header, pass sep=, skiprows= or encoding=; if it has none, names=[...]."
        )
    return place, sep, names


def _decimal_mark(path: Path, options: dict[str, Any]) -> str:
    """Reads on until a number settles it. 1,234 and 1.234 do not."""
    doubtful = None
    as_text = {k: v for k, v in options.items() if k not in ("converters", "parse_dates", "skipfooter")}
    with pd.read_csv(path, **as_text | {"dtype": str, "chunksize": 300}) as blocks:
        for block in blocks:
            text = pd.Series(pd.unique(block.to_numpy(object).ravel()), dtype=object).dropna().str.strip()
            text = text[text.str.contains("[.,]")]
            point, comma = written_as_number(text, "."), written_as_number(text, ",")
            if lead := (point & ~comma).sum() - (comma & ~point).sum():
                return "." if lead > 0 else ","
            either = text[point & comma]
            if options["sep"] == ",":  # where commas part the cells, a point is a decimal point
                either = either[either.str.contains(",")]
            doubtful = doubtful or next(iter(either), None)
    if doubtful:
        mark = "," if "," in doubtful else "."
        raise ValueError(
            f"In {path.name}, {doubtful!r} could be a fraction or thousands, and no other number tells. "
            f"Pass decimal={mark!r} or thousands={mark!r}."
        )
    return "."


def _refuse_short_rows(path: Path, options: dict[str, Any], header: int, width: int) -> None:
    """pandas would pad them with gaps, though the values may have slipped into the wrong columns."""
    with path.open(encoding=options["encoding"], newline="") as file:
        rows = csv.reader(file, delimiter=options["sep"], skipinitialspace=True)
        for number, row in islice(enumerate(rows, start=1), header + 1, None):
            if len(row) < width and "".join(row).strip():
                raise ValueError(
                    f"Row {number} of {path.name} has {len(row)} cells, and the header {width}: "
                    f"{listed(row)}. "
                    "Complete or delete it. If it is a note under the table, pass skipfooter=1."
                )


def _refuse_totals(path: Path, cells: pd.DataFrame) -> None:
    """A row near the foot that is called a total, or that adds up the rows above it."""
    numeric = cells.select_dtypes("number")
    for place in range(max(1, len(cells) - 4), len(cells)):
        label = cells.iloc[place].dropna().head(1)
        called = (
            re.fullmatch(_TOTAL, key(label.iloc[0])) and (cells[label.index[0]] == label.iloc[0]).sum() == 1
        )
        figures = numeric.iloc[place].dropna()
        above = (numeric[name].iloc[:place].dropna() for name in figures.index)
        adds_up = len(figures) and all(
            column.min() >= 0 and (column > 0).sum() > 3 and math.isclose(column.sum(), figures[column.name])
            for column in above
        )
        if called or adds_up:
            raise ValueError(
                f"Row {cells.index[place]} of {path.name} is a total. Delete it, or pass "
                f"skipfooter={len(cells) - place}."
            )


def gap_marks(column: str, options: Mapping[str, Any]) -> list[str]:
    """What `na_values` names for this column."""
    marks = options.get("na_values", [])
    if isinstance(marks, Mapping):
        marks = next((own for name, own in marks.items() if key(name) == key(column)), [])
    return [str(mark) for mark in ([marks] if pd.api.types.is_scalar(marks) else marks)]


def _read_csv(path: Path, wanted: Sequence[str], as_text: Sequence[str], options: dict[str, Any]) -> Sheet:
    options["sep"] = options.pop("delimiter", None) or options.get("sep")
    header, options["sep"], names = locate_header(path, wanted, options)
    for option in ("na_values", "converters"):  # pandas passes over a name that it does not know
        if isinstance(options.get(option), Mapping):
            known = [name.lstrip() for name in options.get("names", names)]
            as_filed = (
                {}
                if "header" in options or "skiprows" in options
                else {n: find(n, known) for n in options[option] if isinstance(n, str)}
            )
            options[option] = {as_filed.get(name, name): value for name, value in options[option].items()}
    own_layout = not options.keys().isdisjoint({"names", "header", "skiprows"})
    if not own_layout:
        _refuse_twins(names)
        options = {"skiprows": header, "skip_blank_lines": "comment" in options} | options
    options["na_values"] = (
        {name: [*GAPS, *gap_marks(name, options)] for name in options.get("names", names)}
        if isinstance(options.get("na_values"), Mapping)
        else [*GAPS, *gap_marks("", options)]
    )
    options = {"keep_default_na": False, "skipinitialspace": True, "index_col": False} | options
    if len(options["sep"]) > 1 or options.get("skipfooter"):
        options.setdefault("engine", "python")
    thousands = options.pop("thousands", None)  # pandas would read 1,5 as 15, so cells.py does this
    decimal = (
        options.pop("decimal", None) or {",": ".", ".": ","}.get(thousands) or _decimal_mark(path, options)
    )
    texts = set(map(key, as_text)) - set(map(key, options.get("converters", ())))
    options.setdefault("dtype", {name: str for name in options.get("names", names) if key(name) in texts})

    cells = pd.read_csv(path, decimal=decimal, **options)
    cells.columns = [str(name).strip() for name in cells]
    cells.index = range(header + 2, header + 2 + len(cells))
    cells = cells.loc[cells.notna().any(axis=1)]
    named = [name for name in names if name.strip()]
    as_is = not own_layout and len(options["sep"]) == 1 and options.keys().isdisjoint(_READS_PART)
    if as_is and cells.iloc[:, -1].isna().any():
        _refuse_short_rows(path, options, header, names.index(named[-1]) + 1)
    _refuse_totals(path, cells)
    return Sheet(cells, decimal)
