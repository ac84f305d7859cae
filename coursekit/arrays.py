"""The array type, and the checks that turn a caller's values into numbers or a clear error."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Seed = int | np.random.Generator | None


def finite(name: str, values: ArrayLike) -> Array:
    """`values` as an array of floats. Text, ragged rows, NaN and infinity are refused."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        if array.dtype != np.float32:
            array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as cause:
        raise ValueError(
            f"{name} must be real numbers in rows of equal length ({cause}). "
            "Turn categories into numbers first; ck.datasets.one_hot does that."
        ) from None
    if not np.isfinite(array).all():
        places = np.argwhere(~np.isfinite(np.atleast_1d(array)))
        raise ValueError(
            f"{name} holds NaN or infinity in {len(places)} place(s), first at {places[0].tolist()}. "
            "Drop those rows or fill the gaps."
        )
    return array


def table(name: str, values: ArrayLike) -> Array:
    """One row a pattern: (P, columns), or (copies, P, columns). A vector becomes a column."""
    array = finite(name, values)
    if array.ndim not in (1, 2, 3) or array.size == 0:
        raise ValueError(
            f"{name} has shape {array.shape}. Give one row a pattern, (P, columns), "
            "with at least one of each."
        )
    return array[:, None] if array.ndim == 1 else array


def count(name: str, value: object, least: int = 1) -> int:
    """`value` as a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def per_copy(name: str, setting: ArrayLike, weights: Array) -> Array:
    """One number, or one for each copy, shaped to multiply the weights."""
    values = finite(name, setting).astype(weights.dtype)
    if values.shape not in ((), weights.shape[:-1]):
        raise ValueError(
            f"{name} has shape {values.shape}, but the weights have shape {weights.shape}. "
            "Give one number, or one for each copy."
        )
    return values[:, None] if values.ndim else values


def above_zero(name: str, setting: ArrayLike) -> None:
    if (finite(name, setting) <= 0).any():
        raise ValueError(f"{name} must be above 0, not {setting!r}.")


def below_one(name: str, setting: ArrayLike) -> None:
    values = finite(name, setting)
    if (values < 0).any() or (values >= 1).any():
        raise ValueError(f"{name} must be at least 0 and below 1, not {setting!r}.")
