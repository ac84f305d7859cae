"""A network's shape: its layers, their activations, and where each weight lies in the flat vector."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from ..arrays import Array, count
from .activations import Activation, activation_named


@dataclass(frozen=True)
class Architecture:
    """`sizes` is (d, H, ..., m). With `shortcuts`, a layer reads the inputs and every earlier layer."""

    sizes: tuple[int, ...]
    activations: tuple[Activation, ...]
    shortcuts: bool

    @classmethod
    def of(
        cls, sizes: Sequence[int], hidden: str | Sequence[str], output: str, shortcuts: bool
    ) -> "Architecture":
        if not hasattr(sizes, "__len__") or len(sizes) < 2:
            raise ValueError(f"sizes lists inputs, hidden units and outputs, like [2, 4, 1], not {sizes!r}.")
        sizes = tuple(count("Each layer's size", size) for size in sizes)
        depth = len(sizes) - 2
        names = [activation_named(hidden).name] * depth if isinstance(hidden, str) else list(hidden)
        if len(names) != depth:
            raise ValueError(f"{list(sizes)} has {depth} hidden layer(s), but hidden= names {len(names)}.")
        activations = tuple(activation_named(name) for name in [*names, output])
        if any(f.name == "softmax" and units == 1 for f, units in zip(activations, sizes[1:], strict=True)):
            raise ValueError("A softmax of one unit is always 1. Use 'logistic', or one unit a class.")
        return cls(sizes, activations, bool(shortcuts))

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        """Each layer's matrix, (1 + fan-in, units). Row 0 is the biases: the weights of a constant 1."""
        fan_ins = accumulate(self.sizes[:-1]) if self.shortcuts else self.sizes[:-1]
        return [(1 + fan_in, units) for fan_in, units in zip(fan_ins, self.sizes[1:], strict=True)]

    @property
    def weight_count(self) -> int:
        return sum(rows * units for rows, units in self.shapes)

    @property
    def is_bias(self) -> Array:
        """(W,): True at the biases."""
        return np.concatenate([np.arange(rows * units) < units for rows, units in self.shapes])

    def matrices(self, flat: Array) -> list[Array]:
        """Views of a flat vector, (..., W), as one matrix a layer."""
        ends = accumulate(rows * units for rows, units in self.shapes)
        return [
            flat[..., end - rows * units : end].reshape(*flat.shape[:-1], rows, units)
            for end, (rows, units) in zip(ends, self.shapes, strict=True)
        ]
