"""Dealing the patterns into batches (lesson 06)."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Array, Seed
from .checks import check_data
from .dataset import Dataset
from .mean_error import MeanError
from .network import Network
from .objectives import Objective
from .penalties import Penalty, penalised
from .split_error import SplitError, quickest_error

Batch = tuple[Array, Array, Array]  # x, y, and each pattern's share of the batch's mean


def shuffled(data: Dataset, size: int, seed: Seed) -> Iterator[Iterator[Batch]]:
    """Epochs without end. Each deals all the patterns into batches, in a new order."""
    rng = np.random.default_rng(seed)
    counts = data.shares * len(data)  # 1 for every pattern, unless they are weighted

    def batches(order: Array) -> Iterator[Batch]:
        for start in range(0, len(order), size):
            rows = order[start : start + size]
            yield (
                data.x.take(rows, axis=-2),
                data.y.take(rows, axis=-2),
                counts.take(rows, axis=-1) / len(rows),
            )

    while True:
        yield batches(rng.permutation(len(data)))


def streamed(network: Network, stream: Iterable[Dataset], loss: str) -> Iterator[list[Batch]]:
    """Each data set of a stream is one batch, and counts as an epoch."""
    for data in stream:
        check_data(network, data, loss)
        yield [(data.x, data.y, data.shares)]


class BatchErrors:
    """Gives the objective on a batch. Batches of one size use the same arrays, which saves time."""

    def __init__(self, network: Network, loss: str, penalty: Penalty | None) -> None:
        self._network, self._loss, self._penalty = network, loss, penalty
        self._made: dict[tuple[object, ...], tuple[MeanError | SplitError, Objective]] = {}

    def __call__(self, x: Array, y: Array, shares: Array) -> Objective:
        shapes = x.shape, y.shape, shares.shape
        if shapes not in self._made:
            if len(self._made) == 2:  # enough for the full batches and the short last one
                del self._made[next(iter(self._made))]
            mean_error = quickest_error(self._network, Dataset(x, y, np.ones(shares.shape)), self._loss)
            self._made[shapes] = mean_error, penalised(mean_error, self._penalty, self._network)
        mean_error, objective = self._made[shapes]
        mean_error.load(x, y, shares)
        return objective
