"""Making the arrays that the forward pass and the backward pass work on."""

from itertools import accumulate

import numpy as np

from ..arrays import Array
from ..tuning import ONE_THREAD, Layout
from .architecture import Architecture
from .backpropagation import LayerArrays, forward


class Workspace:
    """The `layers` of a network on the inputs x. Their weights and gradients lie in two flat vectors."""

    def __init__(self, architecture: Architecture, x: Array, copies: int | None, dtype: np.dtype) -> None:
        largest = x.shape[-2] * max(rows * units for rows, units in architecture.shapes)
        self.layout = Layout(copies, largest, dtype)
        self.work = max(largest, min(largest * (copies or 1), ONE_THREAD))  # small products may be joined
        self.weights = self.layout.weights(architecture.weight_count)
        self.gradient = self.layout.weights(architecture.weight_count)
        weights, gradients = architecture.matrices(self.weights), architecture.matrices(self.gradient)
        self.layers: list[LayerArrays] = []
        for n, (inputs, values) in enumerate(self._inputs_and_values(architecture, x)):
            activation, deltas = architecture.activations[n], np.empty_like(values)
            # Only cross-entropy looks at the sums again, so elsewhere the values may take their place.
            is_probability = n == len(weights) - 1 and activation.name in ("logistic", "softmax")
            sums = np.empty_like(values) if is_probability else values
            layer = LayerArrays(activation, inputs, weights[n], sums, values, deltas, gradients[n])
            for below in self.layers if architecture.shortcuts else self.layers[-1:]:
                first_row = below.inputs.shape[-1] if architecture.shortcuts else 1
                rows = slice(first_row, first_row + below.values.shape[-1])
                below.readers.append((layer, layer.weights[..., rows, :]))
            self.layers.append(layer)

    def _inputs_and_values(self, architecture: Architecture, x: Array) -> list[tuple[Array, Array]]:
        (d, *sizes), patterns = architecture.sizes, x.shape[-2]
        if not architecture.shortcuts:
            tables = [self.layout.ones(patterns, 1 + units) for units in sizes]
            inputs = [self.layout.copy(x, after_ones=True), *tables[:-1]]
            return [(read, written[..., 1:]) for read, written in zip(inputs, tables, strict=True)]
        # One table holds the ones, the inputs and all values. A layer reads every column before its own.
        table = self.layout.ones(patterns, 1 + d + sum(sizes))
        table[..., 1 : 1 + d] = x
        starts = accumulate(sizes[:-1], initial=1 + d)
        return [(table[..., :k], table[..., k : k + units]) for k, units in zip(starts, sizes, strict=True)]

    def forward(self, weights: Array) -> LayerArrays:
        """The output layer, after a forward pass with these weights."""
        self.weights[...] = weights
        forward(self.layers)
        return self.layers[-1]
