"""Patterns and their targets."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, table


class Dataset:
    """P patterns: inputs `x`, (P, d), and targets `y`, (P, m). A vector becomes a column.

    `pattern_weights`, (P,), says how much each pattern counts in a mean; 0 leaves it out.
    Any of the three may have a leading axis, to give each copy of a population its own.
    `inputs` and `classes` name the columns of x and the classes, for figures.
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        pattern_weights: ArrayLike | None = None,
        *,
        inputs: Sequence[str] = (),
        classes: Sequence[str] = (),
    ) -> None:
        self.x, self.y = table("x", x), table("y", y)
        self.inputs, self.classes = tuple(inputs), tuple(classes)
        if self.y.shape[-2] != len(self):
            raise ValueError(
                f"x has {len(self)} patterns, shape {self.x.shape}, but y has {self.y.shape[-2]}, "
                f"shape {self.y.shape}. Each needs one row a pattern."
            )
        self.pattern_weights = None if pattern_weights is None else self._checked(pattern_weights)
        stacks = {self.x.shape[:-2], self.y.shape[:-2], np.shape(self.pattern_weights)[:-1]} - {()}  # type: ignore[arg-type]
        if len(stacks) > 1:
            counts = " and ".join(str(stack[0]) for stack in sorted(stacks))
            raise ValueError(f"x, y and pattern_weights must agree on the copies, but are for {counts}.")
        self.copies: int | None = stacks.pop()[0] if stacks else None

    def _checked(self, pattern_weights: ArrayLike) -> Array:
        weights = finite("pattern_weights", pattern_weights)
        if weights.ndim not in (1, 2) or weights.shape[-1] != len(self):
            raise ValueError(
                f"pattern_weights has shape {weights.shape}; "
                f"it must be ({len(self)},) or (copies, {len(self)})."
            )
        if (weights < 0).any() or (weights.sum(axis=-1) == 0).any():
            raise ValueError("pattern_weights must not be negative, and every copy needs one above zero.")
        return weights

    @property
    def shares(self) -> Array:
        """Each pattern's part in a mean: (P,) or (copies, P), summing to 1."""
        weights = np.ones(len(self)) if self.pattern_weights is None else self.pattern_weights
        return weights / weights.sum(axis=-1, keepdims=True)

    @property
    def labels(self) -> Array:
        """Each pattern's class as a number, (P,): the place of its 1, or whether one target is high."""
        if self.y.shape[-1] > 1:
            return self.y.argmax(axis=-1)
        if not (np.isin(self.y, (0, 1)).all() or np.isin(self.y, (-1, 1)).all()):
            raise ValueError("These targets are not classes. Use 0 and 1, −1 and 1, or one column a class.")
        return (self.y[..., 0] > 0).astype(int)

    def replace(self, **changes: ArrayLike | None) -> "Dataset":
        """The same data with another `x`, `y` or `pattern_weights`."""
        fields = {"x": self.x, "y": self.y, "pattern_weights": self.pattern_weights} | changes
        return Dataset(**fields, inputs=self.inputs, classes=self.classes)  # type: ignore[arg-type]

    def __getitem__(self, rows: ArrayLike | slice) -> "Dataset":
        """The chosen patterns: a slice, row numbers or a mask."""
        rows = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        weights = None if self.pattern_weights is None else self.pattern_weights[..., rows]
        return self.replace(x=self.x[..., rows, :], y=self.y[..., rows, :], pattern_weights=weights)

    def __len__(self) -> int:
        return self.x.shape[-2]

    def __repr__(self) -> str:
        copies = f", copies={self.copies}" if self.copies else ""
        return f"Dataset(P={len(self)}, d={self.x.shape[-1]}, m={self.y.shape[-1]}{copies})"
