"""How `Model.fit` trains (lesson 16): a linear model first, and then a committee that starts from it."""

import math
from typing import Any

import numpy as np

from ..arrays import Array
from ..experiments.training import train
from ..kernels.dataset import Dataset
from ..kernels.network import Network
from ..kernels.optimizers import Adam
from ..kernels.penalties import WeightDecay, WeightElimination
from ..tuning import threads_for

MEMBERS = 8
MOST_HELD_OUT = 1000  # rows for each member; more would not choose a better moment to stop
BATCH = 256
PENALTIES = np.logspace(-4, 4, 17)


def ridge(x: Array, y: Array) -> Array:
    """Least squares with the weight decay that does best when each row in turn is left out: (1 + d, 1)."""
    mean_x, mean_y = x.mean(axis=0, dtype=float), y.mean(axis=0)
    x, y = x - mean_x, y - mean_y
    with threads_for(x.size * x.shape[1]):
        eigenvalues, eigenvectors = np.linalg.eigh(x.T @ x)
        x = x @ eigenvectors  # along these directions, each weight can be solved alone
        inverses = 1 / (np.maximum(eigenvalues, 0)[:, None] + PENALTIES)  # (d, penalties)
        weights = inverses * (x.T @ y)
        residuals = y - x @ weights
        # Leaving a row out divides its residual by 1 − the row's influence on its own fitted value.
        residuals /= 1 - 1 / len(x) - np.square(x, out=x) @ inverses
    best = np.square(residuals).mean(axis=0).argmin()
    w = eigenvectors @ weights[:, [best]]
    return np.vstack([mean_y - mean_x @ w, w])


def _with_own_folds(data: Dataset, rng: np.random.Generator) -> tuple[Dataset, Dataset]:
    """Training rows in which each member gives its own fold no weight; and those folds."""
    size = min(math.ceil(len(data) / MEMBERS), MOST_HELD_OUT)
    folds = np.resize(rng.permutation(len(data)), (MEMBERS, size))
    counts = np.ones((MEMBERS, len(data)))
    np.put_along_axis(counts, folds, 0, axis=1)
    return data.replace(pattern_weights=counts), Dataset(data.x[folds], data.y[folds])


def _trained(
    start: Network, data: Dataset, held_out: Dataset | None, rng: np.random.Generator, progress: bool
) -> Network:
    """By Adam, with a rate that rises briefly and then falls to 0. Each member keeps its best weights."""
    P, loss = len(data), "squared" if start.layers[-1].activation == "linear" else "cross_entropy"
    if held_out is None:
        data, held_out = _with_own_folds(data, rng)
    batches = math.ceil(P / BATCH)
    epochs = math.ceil((6 * math.sqrt(P) + P / 8) / batches)
    steps = epochs * batches
    adam = Adam(0.07, memory=0.95, schedule=lambda t: min(1, 10 * (t + 1) / steps) * (1 - t / steps))
    penalty = WeightElimination(0.01 / math.sqrt(P), scale=0.3)  # it silences the inputs that do not matter
    options: dict[str, Any] = {
        "loss": loss,
        "batch_size": math.ceil(P / batches),
        "penalty": penalty,
        "seed": rng,
    }
    return train(start, data, adam, epochs, validation=held_out, progress=progress, **options).network


def logistic_regression(x: Array, y: Array, unit: str) -> Array:
    """Its biases and weights, (1 + d, m)."""
    start = Network([x.shape[1], y.shape[1]], output=unit, init=0, dtype=x.dtype)
    run = train(start, Dataset(x, y), epochs=40, loss="cross_entropy", penalty=WeightDecay(1 / len(x)))
    return run.weights.reshape(-1, y.shape[1])


def _with_shortcuts(committee: Network, scale: float, linear: Network) -> Network:
    """The same committee, whose output sums are now `scale` times their own, plus the linear model's."""
    unit, (line,) = committee.layers[-1].activation, linear.layers
    combined = Network(
        committee.sizes, "relu", unit, shortcuts=True, copies=MEMBERS, dtype=np.float32, init=0
    )
    for layer, (weights, biases, _) in zip(combined.layers, committee.layers, strict=True):
        layer.biases[...] = biases
        layer.weights[:, -weights.shape[1] :] = weights  # the last rows are those of the layer just below
    output = combined.layers[-1]
    output.biases[...] = scale * output.biases + line.biases
    output.weights[...] *= scale
    output.weights[:, : len(line.weights)] += line.weights
    return combined


def fit(
    data: Dataset,
    held_out: Dataset | None,
    plain: Array,
    unit: str,
    hidden: list[int],
    rng: np.random.Generator,
    progress: bool,
) -> tuple[Network, Network]:
    """The committee, and the linear model that it began as, which reads only the `plain` inputs."""
    d, m = data.x.shape[1], data.y.shape[1]
    line = (
        ridge(data.x[:, plain], data.y)
        if unit == "linear"
        else logistic_regression(data.x[:, plain], data.y, unit)
    )
    linear = Network([d, m], output=unit, init=0)
    linear.layers[0].biases[...], linear.layers[0].weights[plain] = line[0], line[1:]

    silent = Network([d, *hidden, m], "relu", unit, copies=MEMBERS, seed=rng, dtype=np.float32)
    silent.layers[-1].weights[...] = silent.layers[-1].biases[...] = 0
    if unit != "linear":
        return _trained(_with_shortcuts(silent, 1, linear), data, held_out, rng, progress), linear
    # What the line leaves may be tiny, so it is learned apart, on a scale of its own.
    residuals = data.y - linear.predict(data.x)
    scale = float(residuals.std()) or 1
    if held_out is not None:
        held_out = held_out.replace(y=(held_out.y - linear.predict(held_out.x)) / scale)
    learned = _trained(silent, data.replace(y=residuals / scale), held_out, rng, progress)
    return _with_shortcuts(learned, scale, linear), linear
