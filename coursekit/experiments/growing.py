"""One more hidden unit for a network that is already trained, chosen as in lesson 13."""

import numpy as np

from ..arrays import Seed
from ..kernels.cascade import best_candidate
from ..kernels.checks import check_fit
from ..kernels.dataset import Dataset
from ..kernels.network import Network
from ..kernels.workspace import Workspace


def add_unit(network: Network, data: Dataset, pool: int = 8, seed: Seed = None) -> Network:
    """The same function, with a unit more: the best of a pool, with outgoing weights of 0 to be trained.

    It joins the last hidden layer. With no hidden layer, or with shortcuts, it is a tanh layer of its own.
    """
    check_fit(network, data)
    if network.copies:
        raise ValueError("Add a unit to one network at a time, such as net[0].")
    old, sizes = network.architecture, network.sizes
    cascade = old.shortcuts or len(sizes) == 2
    space = Workspace(old, data.x, None, network.dtype)
    with np.errstate(over="ignore"):
        residuals = space.forward(network.weights).values - data.y
    columns = space.layers[-1 if cascade else -2].inputs
    unit = best_candidate(columns, residuals, pool, None, np.random.default_rng(seed))[0]

    def extended(flat: np.ndarray, incoming: np.ndarray, outgoing: float) -> np.ndarray:
        *hidden, output = old.matrices(flat)
        hidden = [*hidden, incoming] if cascade else [*hidden[:-1], np.hstack([hidden[-1], incoming])]
        return np.concatenate([m.ravel() for m in [*hidden, output, np.full(sizes[-1], outgoing)]])

    *names, last = (f.name for f in old.activations)
    sizes[-2:-1] = [sizes[-2], 1] if cascade else [sizes[-2] + 1]
    grown = Network(sizes, names + ["tanh"] * cascade, last, shortcuts=cascade, dtype=network.dtype, init=0)
    grown = grown.with_weights(extended(network.weights, unit, 0))
    return grown if network.mask is None else grown.with_mask(extended(network.mask, np.ones_like(unit), 1))
