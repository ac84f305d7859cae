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
    sums: Array  # (P, units): s
    values: Array  # (P, units): h. It is usually written over s, which we no longer need.
    deltas: Array  # (P, units): δ = ∂E/∂sum, divided by P
    gradient: Array  # ∂E/∂weights, in their shape
    # The layers that read this layer's values, each with the weights V that lead to it.
    # That is only the next layer, unless there are shortcuts (lesson 08). The output layer has none.
    readers: list[tuple["LayerArrays", Array]] = field(default_factory=list)


def forward(layers: list[LayerArrays]) -> None:
    """Fill in every layer's values. They are a part of the next layer's `inputs`, so this fills those too."""
    for layer in layers:
        matmul(layer.inputs, layer.weights, out=layer.sums)  # s = b + x U
        layer.activation.value(layer.sums, out=layer.values)  # h = σ(s), or another activation


def backward(layers: list[LayerArrays]) -> None:
    """Fill in every layer's δ and gradient. Rule 1, in losses.py, has given the output layer its δ."""
    for layer in reversed(layers):
        if layer.readers:  # it is a hidden layer
            above, V = layer.readers[0]  # the next layer, and the weights that lead to it
            matmul(above.deltas, V.mT, out=layer.deltas)  # rule 2, first half: the δ above, through V
            if len(layer.readers) > 1:
                _add_shortcuts(layer)
            layer.activation.multiply_by_slope(layer.deltas, layer.values)  # second half: times the slope
        matmul(layer.inputs.mT, layer.deltas, out=layer.gradient)  # rule 3: input × δ, summed over patterns


def _add_shortcuts(layer: LayerArrays) -> None:
    """A value that feeds several layers gets the δ of each of them back (lesson 08)."""
    for higher, V in layer.readers[1:]:
        layer.deltas += matmul(higher.deltas, V.mT, out=np.empty_like(layer.deltas))
