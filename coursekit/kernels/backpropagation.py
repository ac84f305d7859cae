"""The forward pass and the backward pass (lesson 05), for one network or a population."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array
from ..tuning import matmul
from .activations import Activation


@dataclass
class LayerArrays:
    """All that the two passes keep about one layer. Each array may have a leading axis of copies."""

    activation: Activation
    inputs: Array  # (P, 1 + n): a column of ones, then the n values that the layer reads
    weights: Array  # (1 + n, units): the biases, then the lesson's U or V
    sums: Array  # (P, units). Where they are not needed again, the values are written over them.
    values: Array  # (P, units)
    deltas: Array  # (P, units): δ = ∂E/∂sum, divided by P
    gradient: Array  # ∂E/∂weights, in their shape
    # The layer above, with the weights V that lead to it. With shortcuts (lesson 08), every higher layer too.
    readers: list[tuple["LayerArrays", Array]] = field(default_factory=list)


def forward(layers: list[LayerArrays]) -> None:
    """Fill in every layer's values. They are the same memory as the next layer's inputs."""
    for layer in layers:
        matmul(layer.inputs, layer.weights, out=layer.sums)  # s = b + x U
        layer.activation.value(layer.sums, out=layer.values)  # h = σ(s), or another activation


def backward(layers: list[LayerArrays]) -> None:
    """Fill in every layer's δ and gradient. Formula (1), in losses.py, has given the output layer its δ."""
    for layer in reversed(layers):
        if layer.readers:  # it is a hidden layer
            above, V = layer.readers[0]
            matmul(above.deltas, V.mT, out=layer.deltas)  # (2): the δ above, sent back through V,
            if len(layer.readers) > 1:
                _add_shortcuts(layer)
            layer.activation.multiply_by_slope(layer.deltas, layer.values)  # (2): times the slope
        matmul(layer.inputs.mT, layer.deltas, out=layer.gradient)  # (3): input × δ, summed over the patterns


def _add_shortcuts(layer: LayerArrays) -> None:
    """A value that feeds several layers gets the δ of each of them back (lesson 08)."""
    for higher, V in layer.readers[1:]:
        layer.deltas += matmul(higher.deltas, V.mT, out=np.empty_like(layer.deltas))
