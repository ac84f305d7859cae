"""Cascade-correlation: a network grown one frozen hidden unit at a time (lesson 13).

`columns` is the growing table, (P, columns): ones, the inputs, and then the values of each frozen unit.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Seed, count
from ..tuning import threads_for
from .dataset import Dataset
from .network import Network
from .objectives import Objective
from .optimizer_base import Optimizer, StepFunction
from .run import Run
from .training import steps, surface_steps

PHASE_EPOCHS = 200
AnyOptimizer = Optimizer | StepFunction | None


class Stage(NamedTuple):
    """The network after its outputs have been trained, its residuals, and all the epochs spent so far."""

    network: Network
    residuals: Array  # for classes, on the scale of 0 to 1
    epochs: int


def cascade_steps(
    data: Dataset, pool: int = 8, optimizer: AnyOptimizer = None, seed: Seed = None
) -> Iterator[Stage]:
    """Networks of 0, 1, 2, ... tanh units, without end."""
    if not isinstance(data, Dataset) or data.copies is not None or data.pattern_weights is not None:
        raise ValueError(
            "Cascade-correlation grows one network on one plain ck.Dataset(x, y): "
            "no copies or pattern weights."
        )
    rng, pool, output = np.random.default_rng(seed), count("pool", pool), output_unit(data.y)
    mean, spread = data.x.mean(axis=0), data.x.std(axis=0)
    spread = np.where(spread > 1e-12 * np.abs(mean), spread, 1)
    columns = np.column_stack([np.ones(len(data)), (data.x - mean) / spread])
    frozen: list[Array] = []
    V, epochs = np.zeros((columns.shape[1], data.y.shape[1])), 0
    while True:
        # Phase 1: train the output weights V, and nothing else.
        V, residuals, spent = _train_outputs(columns, data.y, V, output, optimizer)
        epochs += spent
        yield Stage(_as_network([*frozen, V], output, mean, spread), residuals, epochs)

        # Phase 2: train a pool of candidates on what is left, and freeze the best as a new column.
        w, spent = best_candidate(columns, residuals, pool, optimizer, rng)
        epochs += spent
        frozen.append(w)
        columns = np.column_stack([columns, np.tanh(columns @ w)])
        V = np.vstack([V, np.zeros(V.shape[1])])


class Covariance(Objective):
    """Minus each candidate's score S, so that an optimizer which goes downhill raises S.

    The weights are (pool, columns), so the whole pool is one matrix product each way.
    """

    def __init__(self, columns: Array, residuals: Array) -> None:
        centred = residuals - residuals.mean(axis=0)
        self.columns, self.work = columns, 8 * columns.size  # for the usual pool
        self.centred = centred / max(np.abs(centred).sum(), 1e-300)  # so that no score is above 1

    def error_and_gradient(self, weights: Array) -> tuple[Array, Array]:
        h = np.tanh(weights.dot(self.columns.T))  # (pool, P)
        covariances = h.dot(self.centred)  # (pool, m): C_k = Σ_p h_p × centred residual_pk
        signs = np.sign(covariances)
        scores = np.vecdot(signs, covariances)  # S = Σ_k |C_k|
        deltas = signs.dot(self.centred.T) * (1 - h * h)  # (pool, P): ∂S/∂sum
        return -scores, -deltas.dot(self.columns)  # input × δ, as always


def best_candidate(
    columns: Array, residuals: Array, pool: int, optimizer: AnyOptimizer, rng: np.random.Generator
) -> tuple[Array, int]:
    """Train a pool of candidates. Return the winner's weights, (columns, 1), and the epochs."""
    starts = rng.uniform(-1, 1, (pool, columns.shape[1]))
    runs = surface_steps(
        Covariance(columns, residuals), starts, optimizer, PHASE_EPOCHS, stop=_Stalled(patience=12)
    )
    run = deque(runs, maxlen=1).pop()
    return run.weights[run.error.argmin(), :, None], run.epoch


def _train_outputs(
    columns: Array, y: Array, V: Array, output: str, optimizer: AnyOptimizer
) -> tuple[Array, Array, int]:
    """The new output weights, the residuals that they leave, and the epochs."""
    if output == "linear":  # these need no training: least squares gives them
        with threads_for(columns.size * columns.shape[1]):
            V = np.linalg.lstsq(columns, y, rcond=1e-7)[0]
            return V, columns @ V - y, 0
    table = Dataset(columns[:, 1:], y > 0)
    layer = Network([len(V) - 1, V.shape[1]], output="logistic", init=0).with_weights(V.ravel())
    runs = steps(layer, table, optimizer, PHASE_EPOCHS, loss="cross_entropy", stop=_Stalled(patience=8))
    run = deque(runs, maxlen=1).pop()
    return run.weights.reshape(V.shape), run.network.predict(table.x) - table.y, run.epoch


def output_unit(y: Array) -> str:
    """Logistic for classes coded 0 and 1, tanh for −1 and 1, and linear for anything else."""
    if np.isin(y, (0, 1)).all():
        return "logistic"
    return "tanh" if np.isin(y, (-1, 1)).all() else "linear"


def _as_network(matrices: list[Array], output: str, mean: Array, spread: Array) -> Network:
    """The cascade as one-unit layers with shortcuts, which read the inputs as they were given."""
    d, (*frozen, V) = len(mean), matrices
    network = Network([d, *[1] * len(frozen), V.shape[1]], "tanh", output, shortcuts=True, init=0)
    V = V / 2 if output == "tanh" else V  # tanh(z/2) = 2σ(z) − 1
    for layer, matrix in zip(network.layers, [*frozen, V], strict=True):
        layer.weights[...] = matrix[1:]
        layer.weights[:d] /= spread[:, None]
        layer.biases[...] = matrix[0] - mean @ layer.weights[:d]
    return network


@dataclass(eq=False)
class _Stalled:
    """Ends a phase when its best error has not fallen by 1% for `patience` epochs."""

    patience: int
    _to_beat: float = np.inf
    _since: int = 0

    def __call__(self, run: Run) -> bool:
        error = run.error
        lowest = min(error.tolist()) if error.ndim else float(error)
        if lowest < self._to_beat:
            self._to_beat, self._since = lowest - 0.01 * abs(lowest), run.epoch
        return run.epoch - self._since >= self.patience
