"""JᵀJ, the Gauss-Newton estimate of the Hessian (lesson 09)."""

import numpy as np

from ..arrays import Array
from .backpropagation import LayerArrays, backward
from .network import Network
from .workspace import Workspace

_ENTRIES_AT_ONCE = 1 << 18  # of the Jacobian, which is never held whole


def _start_from(output: LayerArrays, k: int, is_squared: bool) -> None:
    """Set the output layer's δ so that a backward pass finds the derivatives of output k, and not of E."""
    only_k, p = np.arange(output.values.shape[-1]) == k, output.values
    if is_squared:
        output.deltas[...] = only_k
        output.activation.multiply_by_slope(output.deltas, p)
    elif output.activation.name == "softmax":  # these two are square roots of cross-entropy's own curvature
        output.deltas[...] = np.sqrt(p[..., [k]]) * (only_k - p)
    else:
        output.deltas[...] = only_k * np.sqrt(p * (1 - p))


def _jacobian(network: Network, space: Workspace, rows: slice) -> Array:
    """Jᵀ for these patterns, (..., W, patterns): rule 3, input × δ, with no sum over the patterns."""
    patterns = space.layers[0].deltas[..., rows, :].shape[-2]
    transposed = np.empty((*space.weights.shape, patterns))
    for layer, block in zip(space.layers, network.architecture.matrices(transposed.mT), strict=True):
        inputs = np.ascontiguousarray(layer.inputs.mT[..., rows])
        deltas = np.ascontiguousarray(layer.deltas.mT[..., rows])
        np.multiply(inputs[..., None, :], deltas[..., None, :, :], out=np.moveaxis(block, -3, -1))
    return transposed if network.mask is None else transposed * network.mask[..., None]


def gauss_newton(
    network: Network, space: Workspace, is_squared: bool, shares: Array, diagonal: bool
) -> Array:
    """JᵀJ / P, (..., W, W), or its diagonal, after a forward pass. Each output takes a backward pass."""
    output, shape = space.layers[-1], space.weights.shape
    patterns, outputs = output.values.shape[-2:]
    at_once = max(1 if diagonal else shape[-1] // 2, _ENTRIES_AT_ONCE // space.weights.size, 1)
    curvature = np.zeros(shape if diagonal else (*shape, shape[-1]))
    for k in range(outputs):
        _start_from(output, k, is_squared)
        output.deltas *= np.sqrt(shares)
        backward(space.layers)
        for start in range(0, patterns, at_once):
            JT = _jacobian(network, space, slice(start, start + at_once))
            curvature += np.vecdot(JT, JT) if diagonal else JT @ JT.mT
    return curvature


def diagonal_of(matrices: Array) -> Array:
    """A view of each matrix's diagonal, (..., W), through which it can be changed."""
    return np.einsum("...ii->...i", matrices)
