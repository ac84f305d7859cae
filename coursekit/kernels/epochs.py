"""One epoch after another: on the whole batch, or in batches (lesson 06)."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Array, Seed
from .checks import check_data
from .dataset import Dataset
from .mean_error import MeanError
from .network import Network
from .objectives import Objective
from .optimizers import Move, Optimizer, Position
from .penalties import Penalty, penalised
from .split_error import SplitError, quickest_error

Batch = tuple[Array, Array, Array]  # x, y, and each pattern's share of the batch's mean


class Descent:
    """An optimizer at work: the `weights` as they stand, and what it remembers."""

    def __init__(self, optimizer: Optimizer, weights: Array, mask: Array | None, in_batches: bool) -> None:
        self.optimizer, self.weights, self._mask, self.in_batches = optimizer, weights, mask, in_batches
        self._state = optimizer.start(weights)
        self.running = np.ones(weights.shape[:-1], bool)
        self.converged: Array | None = None
        self.evaluations: Array | int = 0  # passes over the data, for each copy

    def step(self, objective: Objective, error: Array, gradient: Array) -> Move:
        here = Position(objective, self.weights, error, gradient, self.running)
        move = self.optimizer.move(here, self._state)
        # A pruned weight (lesson 12) stays at 0, whatever the optimizer does.
        self.weights = move.weights if self._mask is None else move.weights * self._mask
        self._state, self.evaluations = move.state, self.evaluations + move.evaluations
        return move


def whole_batch_epochs(
    descent: Descent, objective: Objective, error: Array, gradient: Array
) -> Iterator[Array]:
    """Each epoch is one step. Yield the error after it, whose gradient is kept for the next."""
    gradient_passes = 1  # a gradient is counted in the epoch that uses it
    while True:
        move = descent.step(objective, error, gradient)
        descent.evaluations = descent.evaluations + gradient_passes
        descent.converged = move.converged
        if move.error_and_gradient is None:
            error, gradient = objective.error_and_gradient(descent.weights)
        else:  # a line search (lesson 09) has found and counted them already
            (error, gradient), gradient_passes = move.error_and_gradient, 0
        yield objective.without_penalty(descent.weights, error)


def batch_epochs(
    descent: Descent, error_on: "BatchErrors", epochs: Iterable[Iterable[Batch]]
) -> Iterator[Array]:
    """Each epoch takes a step on each batch. Yield the mean of their errors, each before its step."""
    for batches in epochs:
        total, patterns = 0, 0
        for x, y, shares in batches:
            objective = error_on(x, y, shares)
            error, gradient = objective.error_and_gradient(descent.weights)
            total = total + objective.without_penalty(descent.weights, error) * x.shape[-2]
            patterns += x.shape[-2]
            descent.step(objective, error, gradient)
        descent.evaluations = descent.evaluations + 1
        yield np.asarray(total / patterns)[()]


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
