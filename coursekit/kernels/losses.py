"""The error E, and the output layer's δ (lessons 02 and 05).

A loss takes the output layer after a forward pass, and the targets y, (..., P, m). It returns E, and leaves
δ in the layer. `shares` is each pattern's share of the mean, usually 1/P. It goes into δ here, so that a
sum over the patterns, in formula (3), gives their mean.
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
    np.multiply(residuals, shares, out=output.deltas)  # (1): δ is ŷ − y,
    error = sum_of_products(residuals, output.deltas) / 2
    output.activation.multiply_by_slope(output.deltas, output.values)  # times the slope
    return error


def cross_entropy(output: LayerArrays, y: Array, shares: Array) -> Array:
    """E is the mean of −ln(the probability that is given to the right class)."""
    z, p = output.sums, output.values
    np.multiply(p - y, shares, out=output.deltas)  # (1): δ is ŷ − y, for here the slope cancels
    # The right class's probability may round to 0, which has no logarithm. The likeliest class's never does,
    # and the two logarithms differ by the difference of their sums.
    if output.activation.name == "logistic":
        terms = np.maximum(z, 0) - y * z - np.log(np.maximum(p, 1 - p))
        return sum_of_products(terms.sum(axis=-1, keepdims=True), shares)
    right_sum = (y * z).sum(axis=-1, keepdims=True)
    terms = z.max(axis=-1, keepdims=True) - right_sum - np.log(p.max(axis=-1, keepdims=True))
    return sum_of_products(terms, shares)


LOSSES: dict[str, Loss] = {"squared": squared, "cross_entropy": cross_entropy}
