"""The error E, and the output layer's δ (lessons 02 and 05).

A loss takes the output layer after a forward pass, and the targets y, (..., P, m). It returns E, and leaves
δ in the layer. `shares` usually holds 1/P for each pattern. We multiply δ by it here, so that the sum over
the patterns, in rule 3, becomes a mean.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..tuning import sum_of_products
from .backpropagation import LayerArrays

Loss = Callable[[LayerArrays, Array, Array], Array]


def squared(output: LayerArrays, y: Array, shares: Array) -> Array:
    """E is the mean of ½ Σ (ŷ − y)²."""
    residuals = output.values - y
    np.multiply(residuals, shares, out=output.deltas)  # rule 1, first half: (ŷ − y) / P
    error = sum_of_products(residuals, output.deltas) / 2
    output.activation.multiply_by_slope(output.deltas, output.values)  # second half: times the slope
    return error


def cross_entropy(output: LayerArrays, y: Array, shares: Array) -> Array:
    """E is the mean of −ln(the probability that is given to the right class)."""
    np.multiply(output.values - y, shares, out=output.deltas)  # rule 1: (ŷ − y) / P. The slope cancels.
    return sum_of_products(-_log_of_right_class(output, y), shares)


def _log_of_right_class(output: LayerArrays, y: Array) -> Array:
    """For each pattern, ln ŷ of the right class. You may skip this: it only avoids ln 0.

    That ŷ may round to 0. So we start from the largest ŷ, and use
    ln ŷ_right − ln ŷ_largest = z_right − z_largest.
    """
    z, y_hat = output.sums, output.values
    if output.activation.name == "logistic":  # class 1 has the sum z, and class 0 the sum 0
        logs = np.log(np.maximum(y_hat, 1 - y_hat)) + y * z - np.maximum(z, 0)
        return logs.sum(axis=-1, keepdims=True)
    z_right = (y * z).sum(axis=-1, keepdims=True)
    return np.log(y_hat.max(axis=-1, keepdims=True)) + z_right - z.max(axis=-1, keepdims=True)


LOSSES: dict[str, Loss] = {"squared": squared, "cross_entropy": cross_entropy}
