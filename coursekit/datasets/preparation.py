"""Splitting, batching, scaling and encoding (lessons 02, 05 and 06)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Seed, count, table
from ..kernels.dataset import Dataset


def one_hot(labels: ArrayLike) -> Array:
    """(P, classes): a 1 in each pattern's column and 0 elsewhere. Columns follow the sorted labels."""
    labels = np.asarray(labels)
    if labels.ndim == 0 or labels.size != len(labels):
        raise ValueError(f"one_hot needs one label a pattern, not shape {labels.shape}.")
    if any(label is None or label != label for label in labels.ravel().tolist()):
        raise ValueError("Some labels are missing. Drop those rows or fill the gaps.")
    classes, numbers = np.unique(labels.ravel(), return_inverse=True)
    return (numbers[:, None] == np.arange(len(classes))).astype(float)


def split(
    data: Dataset,
    test: float = 0.25,
    *,
    validation: float | None = None,
    stratify: bool = False,
    copies: int | None = None,
    seed: Seed = None,
) -> tuple[Any, ...]:
    """Training and held-out rows, at random; or, given its share, training, validation and test rows.

    `stratify` keeps each class's share the same in every part. With `copies`, each copy gets its own split.
    """
    shares = [test] if validation is None else [test, validation]
    counts = [round(share * len(data)) if 0 < share < 1 else 0 for share in shares]
    if min(counts) < 1 or sum(counts) >= len(data):
        raise ValueError(
            "test and validation are shares to hold out, between 0 and 1, and each side needs a row: "
            f"{' and '.join(map(repr, shares))} of {len(data)} rows will not do."
        )
    orders = _shuffles(data, 1 if copies is None else count("copies", copies), seed, stratify)
    parts = np.split(orders[0] if copies is None else orders, np.cumsum(counts), axis=-1)
    return tuple(_gather(data, rows) for rows in reversed(parts))


def k_fold(
    data: Dataset, folds: int = 10, *, repeats: int = 1, stratify: bool = False, seed: Seed = None
) -> tuple[Dataset, Dataset]:
    """Training and held-out rows for `repeats` × `folds` copies. Each repeat holds out every row once.

    Where the folds differ in size, the short ones are padded with rows of pattern weight 0.
    """
    if count("folds", folds, 2) > len(data):
        raise ValueError(f"{len(data)} rows cannot make {folds} folds.")
    training, held_out = [], []
    for order in _shuffles(data, count("repeats", repeats), seed, stratify):
        parts = np.array_split(order, folds)
        held_out += parts
        training += [np.concatenate(parts[:k] + parts[k + 1 :]) for k in range(folds)]
    return _padded(data, training), _padded(data, held_out)


def batches(data: Dataset, size: int, *, copies: int | None = None, seed: Seed = None) -> Iterator[Dataset]:
    """An endless stream of batches drawn from all the rows; with `copies`, a different one for each."""
    _unstacked(data)
    shape = (*(() if copies is None else (count("copies", copies),)), count("size", size))
    rng = np.random.default_rng(seed)
    return (_gather(data, rng.integers(len(data), size=shape)) for _ in repeat(None))


def _unstacked(data: Dataset) -> None:
    if data.copies is not None:
        raise ValueError("This data is already stacked for a population. Use the data that it came from.")


def _shuffles(data: Dataset, number: int, seed: Seed, stratify: bool) -> Array:
    _unstacked(data)
    rng = np.random.default_rng(seed)
    orders = [rng.permutation(len(data)) for _ in range(number)]
    return np.array([_evened(order, data.labels[order]) for order in orders] if stratify else orders)


def _evened(order: Array, labels: Array) -> Array:
    """The same rows with each class spread evenly along them, so that any stretch is a fair sample."""
    places = np.empty(len(order))
    for label, size in zip(*np.unique(labels, return_counts=True), strict=True):
        places[labels == label] = (np.arange(size) + 0.5) / size
    return order[np.argsort(places, kind="stable")]


def _gather(data: Dataset, rows: Array) -> Dataset:
    if rows.ndim == 1:
        return data[rows]
    weights = None if data.pattern_weights is None else data.pattern_weights[rows]
    return data.replace(x=data.x[rows], y=data.y[rows], pattern_weights=weights)


def _padded(data: Dataset, row_lists: list[Array]) -> Dataset:
    lengths = np.array([len(rows) for rows in row_lists])
    stacked = _gather(data, np.array([np.resize(rows, lengths.max()) for rows in row_lists]))
    real = np.arange(lengths.max()) < lengths[:, None]
    if real.all():
        return stacked
    return stacked.replace(pattern_weights=real * (1 if data.pattern_weights is None else stacked.shares))


@dataclass(frozen=True)
class Scaling:
    """Gives each input mean 0 and standard deviation 1. Fit it on the training rows; apply it to all."""

    mean: Array
    spread: Array

    @classmethod
    def fit(cls, data: Dataset, *, centre_only: bool = False) -> "Scaling":
        """Measure the inputs of `data`, for each copy apart. A constant input is only centred."""
        shares, x = data.shares[..., None], data.x.astype(np.float64)
        mean = (shares * x).sum(axis=-2, keepdims=True)
        spread = np.sqrt((shares * (x - mean) ** 2).sum(axis=-2, keepdims=True))
        return cls(mean, np.where(centre_only | (spread <= 1e-12 * np.abs(mean)), 1, spread))

    @overload
    def __call__(self, data: Dataset) -> Dataset: ...

    @overload
    def __call__(self, data: Array) -> Array: ...

    def __call__(self, data: Dataset | Array) -> Dataset | Array:
        """A data set with its inputs scaled, or scaled inputs."""
        if isinstance(data, Dataset):
            return data.replace(x=self(data.x))
        x = table("x", data)
        stacked_apart = x.ndim == self.mean.ndim == 3 and len(x) != len(self.mean)
        if x.shape[-1] != self.mean.shape[-1] or stacked_apart:
            fitted = (
                f"{len(self.mean)} copies of " * (self.mean.ndim == 3) + f"{self.mean.shape[-1]} input(s)"
            )
            raise ValueError(f"This scaling was fitted on {fitted}, but x has shape {x.shape}.")
        return (x - self.mean) / self.spread
