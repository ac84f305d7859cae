"""A hidden layer grown one unit at a time from random candidates, with no gradient (lesson 04)."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Seed
from ..kernels.dataset import Dataset
from ..kernels.network import Network


def grow_greedily(
    data: Dataset, units: int, candidates: int, steepness: float, seed: Seed
) -> Iterator[Network]:
    """Networks of 1, 2, ... `units` tanh units for data with one target.

    Each adds the candidate that best matches the residual, then solves the output weights by least squares.
    """
    rng = np.random.default_rng(seed)
    x, y = data.x, data.y
    chosen = np.empty((1 + x.shape[1], 0))  # biases, then weights: one column a unit
    columns = np.ones((len(x), 1))
    residual = y - y.mean()
    for hidden_units in range(1, units + 1):
        weights = steepness * rng.standard_normal((x.shape[1], candidates))
        biases = -(x[rng.integers(len(x), size=candidates)] * weights.T).sum(axis=1)  # each through a pattern
        values = np.tanh(x @ weights + biases)
        centred = values - values.mean(axis=0)
        best = np.argmax((residual.T @ centred) ** 2 / (centred**2).sum(axis=0))
        chosen = np.column_stack([chosen, np.append(biases[best], weights[:, best])])
        columns = np.column_stack([columns, values[:, best]])
        output_weights = np.linalg.lstsq(columns, y)[0]
        residual = y - columns @ output_weights
        yield Network([x.shape[1], hidden_units, 1], init=0).with_weights(np.append(chosen, output_weights))
