"""A multilayer perceptron, or a population of them (lessons 03 and 05)."""

import copy
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .. import storage
from ..arrays import Array, Seed, count, finite, table
from ..tuning import threads_for
from .architecture import Architecture
from .workspace import Workspace

MOST_WEIGHTS = 200_000_000  # over all copies
_VALUES_AT_ONCE = 1 << 18  # predicting in blocks keeps the work in the cache, whatever P is


class Layer(NamedTuple):
    """Views of a network's flat vector: `weights` is (..., fan-in, units), `biases` is (..., units)."""

    weights: Array
    biases: Array
    activation: str


def _nguyen_widrow(matrix: Array, activation: str) -> None:
    """Give each unit's weights the length 0.7 H^(1/d), and its bias any size up to that."""
    inputs, units = matrix.shape[-2] - 1, matrix.shape[-1]
    length = 0.7 * units ** (1 / inputs)
    if activation == "logistic":  # it is half as steep as tanh
        length *= 2
    matrix[..., 1:, :] *= length / np.linalg.norm(matrix[..., 1:, :], axis=-2, keepdims=True)
    matrix[..., 0, :] *= length / np.sqrt(3 / (1 + inputs))


class Network:
    """A network with `sizes` = [d, H, ..., m] and random weights.

    `hidden` names one activation, or one for each hidden layer. With `shortcuts`, a layer reads the
    inputs and every earlier layer. `copies` makes that many networks, each with its own weights.
    `init=r` draws the weights from ±r; the default, √(3 / (1 + fan-in)), starts each sum near size 1.
    `init="nguyen-widrow"` spreads the first hidden layer's steep parts over inputs from −1 to 1 (lesson 06).
    """

    def __init__(
        self,
        sizes: Sequence[int],
        hidden: str | Sequence[str] = "tanh",
        output: str = "linear",
        *,
        seed: Seed = None,
        copies: int | None = None,
        shortcuts: bool = False,
        dtype: DTypeLike = np.float64,
        init: float | str | None = None,
    ) -> None:
        self.architecture = Architecture.of(sizes, hidden, output, shortcuts)
        if np.dtype(dtype) not in (np.float32, np.float64):
            raise ValueError(f"dtype must be float32 or float64, not {np.dtype(dtype)}.")
        spread_out = str(init).lower().replace("_", "-") == "nguyen-widrow"
        limit = None if spread_out else init
        if limit is not None and not (isinstance(limit, int | float | np.number) and 0 <= limit < np.inf):
            raise ValueError(f"init is the largest size of a weight, or 'nguyen-widrow', not {init!r}.")
        stack = () if copies is None else (count("copies", copies),)
        total = self.architecture.weight_count * (copies or 1)
        if total > MOST_WEIGHTS:
            raise ValueError(f"That is {total:,} weights in all; the limit is {MOST_WEIGHTS:,}.")
        weights = np.random.default_rng(seed).uniform(-1, 1, (*stack, self.architecture.weight_count))
        for matrix in self.architecture.matrices(weights):
            matrix *= np.sqrt(3 / matrix.shape[-2]) if limit is None else limit
        if spread_out and len(self.sizes) > 2:
            _nguyen_widrow(self.architecture.matrices(weights)[0], self.architecture.activations[0].name)
        self._weights = weights.astype(dtype, copy=False)
        self.mask: Array | None = None

    @property
    def weights(self) -> Array:
        """All W weights, (W,) or (copies, W): layer after layer, each its biases and then its rows."""
        return self._weights

    @property
    def layers(self) -> list[Layer]:
        matrices = self.architecture.matrices(self._weights)
        return [
            Layer(matrix[..., 1:, :], matrix[..., 0, :], f.name)
            for matrix, f in zip(matrices, self.architecture.activations, strict=True)
        ]

    @property
    def alive(self) -> Array:
        """True for each weight that has not been pruned, in the shape of `weights`."""
        return np.broadcast_to(True if self.mask is None else self.mask, self._weights.shape)

    @property
    def sizes(self) -> list[int]:
        return list(self.architecture.sizes)

    @property
    def copies(self) -> int | None:
        return len(self._weights) if self._weights.ndim == 2 else None

    @property
    def dtype(self) -> np.dtype:
        return self._weights.dtype

    def with_weights(self, weights: ArrayLike) -> "Network":
        """This network with other weights: (W,) for one network, (copies, W) for a population."""
        weights, wanted = finite("weights", weights), self.architecture.weight_count
        if weights.ndim not in (1, 2) or weights.shape[-1] != wanted or weights.size == 0:
            raise ValueError(
                f"The weights have shape {weights.shape}, not ({wanted},) or (copies, {wanted})."
            )
        other = copy.copy(self)
        other._weights = np.array(weights, dtype=self.dtype, order="C")
        if self.mask is not None:
            if self.mask.shape not in (weights.shape, (wanted,)):
                raise ValueError(f"The mask has shape {self.mask.shape}, but the weights {weights.shape}.")
            other._weights *= self.mask
        return other

    def with_mask(self, mask: ArrayLike) -> "Network":
        """This network with the weights where `mask` is False set to zero, and kept there in training."""
        other = copy.copy(self)
        other.mask = np.array(mask, dtype=bool)
        return other.with_weights(self._weights)

    def __getitem__(self, which: int | slice | Array) -> "Network":
        """One copy of a population, or several."""
        if self.copies is None:
            raise TypeError("This is one network, not a population: it was made without copies=.")
        other = copy.copy(self)
        if self.mask is not None and self.mask.ndim == 2:
            other.mask = self.mask[which]
        return other.with_weights(self._weights[which])

    def check_inputs(self, x: Array) -> None:
        if x.shape[-1] != self.sizes[0]:
            hint = " Write a single pattern as [[...]]." if x.shape == (self.sizes[0], 1) else ""
            raise ValueError(
                f"The network has {self.sizes[0]} input(s), but x, of shape {x.shape}, has {x.shape[-1]} "
                f"column(s). It needs one row a pattern and one column an input.{hint}"
            )
        self.check_copies("x", len(x) if x.ndim == 3 else None)

    def check_copies(self, name: str, copies: int | None) -> None:
        if copies not in (None, self.copies):
            raise ValueError(
                f"{name} is stacked for {copies} copies, but the network has copies={self.copies}. "
                f"Make the network with copies={copies}."
            )

    def predict(self, x: ArrayLike, layer: int = -1) -> Array:
        """The outputs, (P, m) or (copies, P, m), or with `layer=0` the first hidden layer's values."""
        x = table("x", x)
        self.check_inputs(x)
        patterns, units = x.shape[-2], self.sizes[1:][layer]
        values = np.empty((*self._weights.shape[:-1], patterns, units), self.dtype)
        block = max(64, _VALUES_AT_ONCE // (sum(self.sizes) * (self.copies or 1)))
        with np.errstate(over="ignore"):  # a saturated logistic overflows on its way to a correct 0
            for start in range(0, patterns, block):
                rows = np.s_[..., start : start + block, :]
                space = Workspace(self.architecture, x[rows], self.copies, self.dtype)
                with threads_for(space.work):
                    space.forward(self._weights)
                values[rows] = space.layers[layer].values
        return values

    def to_arrays(self) -> dict[str, Any]:
        names = [f.name for f in self.architecture.activations]
        shape = {"sizes": self.sizes, "activations": names, "shortcuts": self.architecture.shortcuts}
        return shape | {"weights": self._weights} | ({} if self.mask is None else {"mask": self.mask})

    @classmethod
    def from_arrays(cls, saved: Mapping[str, Any]) -> "Network":
        *hidden, output = saved["activations"].tolist()
        weights, shortcuts = finite("weights", saved["weights"]), bool(saved["shortcuts"])
        network = cls(
            saved["sizes"].tolist(), hidden, output, shortcuts=shortcuts, dtype=weights.dtype, init=0
        )
        network.mask = saved.get("mask")
        return network.with_weights(weights)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the network to exactly `path`, as a NumPy .npz archive."""
        storage.save(path, self.to_arrays())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Network":
        network, is_model = storage.load(path, lambda saved: (cls.from_arrays(saved), "encoding" in saved))
        if is_model:
            raise ValueError(f"{path} holds a model, whose network needs its encoding. Use ck.Model.load.")
        return network

    def __repr__(self) -> str:
        parts = ["-".join(map(str, self.sizes)), " → ".join(f.name for f in self.architecture.activations)]
        parts += [f"W={self.architecture.weight_count}"] + ["shortcuts"] * self.architecture.shortcuts
        return f"Network({', '.join(parts)}{f', copies={self.copies}' if self.copies else ''})"
