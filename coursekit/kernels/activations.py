"""What a unit does to its sum s, and the slope of that (lessons 02 and 05).

All arrays are (..., P, units). Each slope is written in terms of the unit's value h, as in lesson 05's table.
"""

import numpy as np

from ..arrays import Array
from ..tuning import multiply_by, tanh


class Activation:
    name: str
    low, high = -np.inf, np.inf  # the range of its values

    def value(self, s: Array, out: Array) -> None:
        """Write h = f(s) into `out`."""
        raise NotImplementedError

    def slope(self, h: Array) -> Array:
        raise NotImplementedError

    def multiply_by_slope(self, deltas: Array, h: Array) -> None:
        """Turn ∂E/∂h into δ = ∂E/∂s, in place."""
        multiply_by(deltas, self.slope, h)  # deltas *= self.slope(h)


class Step(Activation):
    name, low, high = "step", 0, 1

    def value(self, s: Array, out: Array) -> None:
        out[...] = s > 0


class Logistic(Activation):
    name, low, high = "logistic", 0, 1

    def value(self, s: Array, out: Array) -> None:
        np.divide(1, 1 + np.exp(-s), out=out)

    def slope(self, h: Array) -> Array:
        return h * (1 - h)


class Tanh(Activation):
    name, low, high = "tanh", -1, 1

    def value(self, s: Array, out: Array) -> None:
        tanh(s, out=out)

    def slope(self, h: Array) -> Array:
        return 1 - h * h


class Relu(Activation):
    name, low = "relu", 0

    def value(self, s: Array, out: Array) -> None:
        s.clip(0, np.inf, out=out)  # max(0, s)

    def slope(self, h: Array) -> Array:
        return h > 0  # True counts as 1, and False as 0


class Asinh(Activation):
    name = "asinh"

    def value(self, s: Array, out: Array) -> None:
        np.arcsinh(s, out=out)

    def slope(self, h: Array) -> Array:
        return 1 / np.cosh(h)


class Linear(Activation):
    name = "linear"

    def value(self, s: Array, out: Array) -> None:
        out[...] = s

    def multiply_by_slope(self, deltas: Array, h: Array) -> None:
        """The slope is 1, so there is nothing to do."""


class Softmax(Activation):
    name, low, high = "softmax", 0, 1

    def value(self, s: Array, out: Array) -> None:
        powers = np.exp(s - s.max(axis=-1, keepdims=True))  # the shift changes no ratio, and stops overflow
        np.divide(powers, powers.sum(axis=-1, keepdims=True), out=out)

    def multiply_by_slope(self, deltas: Array, h: Array) -> None:
        """Each sum moves every value, so δ_k = h_k (∂E/∂h_k − Σ_j h_j ∂E/∂h_j)."""
        deltas -= (h * deltas).sum(axis=-1, keepdims=True)
        deltas *= h


ACTIVATIONS = {kind.name: kind() for kind in (Step, Logistic, Tanh, Relu, Asinh, Linear, Softmax)}


def activation_named(name: str) -> Activation:
    if not isinstance(name, str) or name.lower() not in ACTIVATIONS:
        raise ValueError(f"There is no activation {name!r}. Choose from: {', '.join(ACTIVATIONS)}.")
    return ACTIVATIONS[name.lower()]
