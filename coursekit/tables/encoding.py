"""Between a table's columns and a network's numbers (lesson 16)."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import Array
from ..kernels.dataset import Dataset
from .cells import GAP, key, listed


class TableWarning(UserWarning):
    """Something in a table was left out, or stood in for."""


def notify(notes: Sequence[str], rows: object = None) -> None:
    """A Table's own rows raise no remark: any split leaves some rare level out of training."""
    if notes and not isinstance(rows, Table):
        warnings.warn(" ".join(notes), TableWarning, stacklevel=3)


@dataclass(frozen=True)
class Column:
    """`gaps` are the user's own marks for a gap. `converted` says that they read it through a function."""

    name: str
    gaps: Sequence[str] = field(default=(), kw_only=True)
    converted: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Quantity(Column):
    """An input, less its `mean` and over its `spread`. A gap is 0; if `flagged`, a second input says so."""

    mean: float = 0.0
    spread: float = 1.0
    flagged: bool = False

    @classmethod
    def fit(cls, column: pd.Series, scaled: bool) -> "Quantity":
        varies, flagged = column.max() > column.min(), bool(column.isna().any())
        if not scaled or column.isna().all():
            return cls(column.name, flagged=flagged)
        return cls(column.name, float(column.mean()), float(column.std(ddof=0)) if varies else 1.0, flagged)

    @property
    def inputs(self) -> list[str]:
        return [self.name] + [f"{self.name}: {GAP}"] * self.flagged

    def write(self, column: pd.Series, x: Array) -> str:
        """Fill in this column's part of x, and return what should be said about it."""
        gaps = column.isna().to_numpy()
        x[:, 0] = np.where(gaps, 0, (column.to_numpy(float) - self.mean) / self.spread)
        if self.flagged:
            x[:, 1] = gaps
        elif gaps.any():
            return f"{self.name!r} had no gaps in training; its mean stands in for the {gaps.sum()} here."
        return ""


@dataclass(frozen=True)
class Category(Column):
    """An input for each of the `levels`, less that level's share. A level that is new gives all zeros."""

    levels: Sequence[str]
    shares: Sequence[float]

    @classmethod
    def fit(cls, column: pd.Series, scaled: bool) -> "Category":
        shares = column.astype(object).fillna(GAP).value_counts(normalize=True).sort_index()
        return cls(column.name, shares.index.tolist(), (shares * scaled).tolist())

    @property
    def inputs(self) -> list[str]:
        return [f"{self.name}: {level}" for level in self.levels]

    def places(self, column: pd.Series) -> Array:
        """Each cell's place among the levels, or −1. Letter case counts only where it tells levels apart."""
        exact = {level: place for place, level in enumerate(self.levels)}
        loose = {key(level): place for level, place in exact.items()}
        spellings = [*column.cat.categories, GAP]  # a gap has the code −1
        found = [exact.get(s, loose.get(key(s), -1) if len(loose) == len(exact) else -1) for s in spellings]
        return np.array(found)[column.cat.codes]

    def write(self, column: pd.Series, x: Array) -> str:
        places = self.places(column)
        x[...] = (places[:, None] == np.arange(len(self.levels))) - np.array(self.shares)
        x[places < 0] = 0
        new = column[places < 0].astype(object).fillna(GAP)
        if new.empty:
            return ""
        return (
            f"{self.name!r} was never {listed(new.unique())} in training; {len(new)} row(s) get its average."
        )


def fitted(column: pd.Series, scaled: bool, read_as: Column) -> Quantity | Category:
    kind = Category if column.dtype == "category" else Quantity
    return replace(kind.fit(column, scaled), gaps=read_as.gaps, converted=read_as.converted)


@dataclass(frozen=True, repr=False)
class Encoding:
    """How each column becomes inputs, and the target outputs. Fit it on the training rows."""

    columns: Sequence[Quantity | Category]
    target: Quantity | Category

    @classmethod
    def fit(cls, table: "Table") -> "Encoding":
        if not isinstance(table, Table):
            raise TypeError(
                "An encoding is fitted on rows from ck.datasets.read_table, split once and not yet scaled."
            )
        columns = [fitted(table.frame[column.name], True, column) for column in table.plain.columns]
        # The classes are the whole file's: one that has no training row is still a possible answer.
        return cls(
            columns,
            table.plain.target
            if table.classes
            else fitted(table.frame[table.target], True, table.plain.target),
        )

    @property
    def inputs(self) -> list[str]:
        return [name for column in self.columns for name in column.inputs]

    @property
    def classes(self) -> Sequence[str]:
        return self.target.levels if isinstance(self.target, Category) else ()

    @property
    def outputs(self) -> int:
        return len(self.classes) if len(self.classes) > 2 else 1

    @property
    def unit(self) -> str:
        """The kind of output unit that suits the target."""
        return {0: "linear", 2: "logistic"}.get(len(self.classes), "softmax")

    @property
    def loss(self) -> str:
        return "cross_entropy" if self.classes else "squared"

    def x(self, frame: pd.DataFrame) -> tuple[Array, list[str]]:
        """The inputs for these rows, and notes on the cells that had to be stood in for."""
        x, start, notes = np.empty((len(frame), len(self.inputs)), order="F"), 0, []
        for column in self.columns:
            notes.append(
                column.write(frame[column.name], x[:, start : (start := start + len(column.inputs))])
            )
        return x, list(filter(None, notes))

    def y(self, frame: pd.DataFrame) -> Array:
        """The targets: a scaled quantity, 0 or 1 for two classes, and a column each for more."""
        column = frame[self.target.name]
        if isinstance(self.target, Quantity):
            return (column.to_numpy(float)[:, None] - self.target.mean) / self.target.spread
        places = self.target.places(column)
        if (places < 0).any():
            raise ValueError(
                f"The class {listed(column[places < 0].unique())} is not one of {listed(self.classes)}."
            )
        one_hot = (places[:, None] == np.arange(len(self.classes))).astype(float)
        return one_hot[:, 1:] if len(self.classes) == 2 else one_hot

    def __call__(self, table: "Table") -> Dataset:
        """These rows, ready to train on."""
        return Dataset(self.x(table.frame)[0], self.y(table.frame), inputs=self.inputs, classes=self.classes)

    def to_json(self) -> str:
        return json.dumps([asdict(column) for column in (*self.columns, self.target)])

    @classmethod
    def from_json(cls, text: str) -> "Encoding":
        *columns, target = ((Category if "levels" in f else Quantity)(**f) for f in json.loads(text))
        return cls(columns, target)

    def __repr__(self) -> str:
        return (
            f"Encoding({len(self.columns)} columns → {len(self.inputs)} inputs, target {self.target.name!r})"
        )


class Table(Dataset):
    """A data set that keeps its columns, in `frame`. Its x and y are in their own units, with gaps as 0."""

    pattern_weights, copies = None, None

    def __init__(self, frame: pd.DataFrame, target: str, plain: Encoding) -> None:
        self.frame, self.target, self.plain = frame, target, plain
        self.inputs, self.classes = tuple(self.plain.inputs), tuple(self.plain.classes)

    @cached_property
    def x(self) -> Array:  # type: ignore[override]
        return self.plain.x(self.frame)[0]

    @cached_property
    def y(self) -> Array:  # type: ignore[override]
        return self.plain.y(self.frame)

    def __getitem__(self, rows: ArrayLike | slice) -> "Table":
        chosen = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        return Table(self.frame.iloc[chosen], self.target, self.plain)

    def __len__(self) -> int:
        return len(self.frame)

    def __repr__(self) -> str:
        kind = f"{len(self.classes)} classes" if self.classes else "a quantity"
        return f"Table({len(self):,} rows, {len(self.plain.columns)} columns, target {self.target!r}: {kind})"
