"""`prune` and `cascade_correlation`: shrinking and growing run to their end, with the size chosen."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Array, Seed, count
from ..kernels.cascade import cascade_steps
from ..kernels.dataset import Dataset
from ..kernels.mean_error import MeanError
from ..kernels.network import Network
from ..kernels.optimizer_base import Optimizer, StepFunction
from ..kernels.pruning import pruning_steps
from ..tuning import threads_for
from .training import saved_if_interrupted, with_progress

CLOSE_ENOUGH = 0.4  # Fahlman and Lebiere's test of a solved pattern


@dataclass(frozen=True, repr=False)
class Pruning:
    """`path[k]` has `counts[k]` weights and the error `loss[k]`. `network` is the chosen one."""

    network: Network
    path: list[Network]
    counts: Array
    loss: Array
    validation_loss: Array | None

    def __repr__(self) -> str:
        return f"Pruning({self.counts[0]} weights to {np.median(self.network.alive.sum(axis=-1)):g})"


@dataclass(frozen=True, repr=False)
class Cascade:
    """`path[k]` is the network with k hidden units, and `loss[k]` its error. `network` is the chosen one."""

    network: Network
    path: list[Network]
    loss: Array
    validation_loss: Array | None
    epochs: int
    stop_reason: str

    @property
    def units(self) -> int:
        return len(self.network.sizes) - 2

    def __repr__(self) -> str:
        return f"Cascade({self.units} hidden units, {self.epochs} epochs, {self.stop_reason})"


_Scored = tuple[Network, Array, Array | None]  # a network, its error, and its validation error


def _unzipped(found: list[_Scored]) -> tuple[list[Network], Array, Array | None]:
    path, errors, held_out = zip(*found, strict=True)
    return list(path), np.array(errors), None if held_out[0] is None else np.array(held_out)


def _error(network: Network, data: Dataset, loss: str = "squared") -> Array:
    objective = MeanError(network, data, loss)
    with np.errstate(over="ignore"), threads_for(objective.work):
        return objective.error(network.weights)


def prune(
    network: Network,
    data: Dataset,
    method: str = "obs",
    keep: int | None = None,
    *,
    validation: Dataset | None = None,
    loss: str = "squared",
    **options: Any,
) -> Pruning:
    """Remove a trained network's weights one at a time, biases included, until `keep` are left.

    With `validation`, each copy ends at the size that did best on it, and `keep` may be left out. The options
    are `retrain` (epochs after each removal: 50, or False for none), `optimizer` and `penalty`.
    """
    start = int(network.alive.sum(axis=-1).max())
    if keep is None and validation is None:
        raise ValueError("Say where to stop: keep= a number of weights, or validation= data to choose it.")
    keep = 0 if keep is None else count("keep", keep, 0)
    if keep > start:
        raise ValueError(f"keep={keep}, but the network has only {start} weights.")

    def scored(net: Network) -> _Scored:
        return net, _error(net, data, loss), None if validation is None else _error(net, validation, loss)

    def result() -> Pruning:
        path, errors, held_out = _unzipped(found)
        chosen = path[-1]
        if held_out is not None:
            best = len(path) - 1 - np.argmin(held_out[::-1], axis=0)  # a tie goes to the smaller
            which = (best, np.arange(network.copies)) if network.copies else best
            weights, alive = (
                np.array([getattr(net, part) for net in path])[which] for part in ("weights", "alive")
            )
            chosen = network.with_weights(weights).with_mask(alive)
        return Pruning(chosen, path, start - np.arange(len(path)), errors, held_out)

    found = [scored(network)]
    smaller = islice(pruning_steps(network, data, method, loss=loss, **options), start - keep)
    with saved_if_interrupted(lambda: result() if len(found) > 1 else None):
        found.extend(map(scored, with_progress(smaller, start - keep, "Pruning", "weight")))
    return result()


def cascade_correlation(
    data: Dataset,
    pool: int = 8,
    *,
    optimizer: Optimizer | StepFunction | None = None,
    validation: Dataset | None = None,
    max_units: int = 30,
    patience: int = 5,
    seed: Seed = None,
) -> Cascade:
    """Grow a network until the data is solved, or it has `max_units` hidden units.

    Classes are solved when every output is within 0.4 of its target. With `validation`, growth also stops
    when `patience` more units have not helped, and the size that did best is chosen.
    """
    max_units, patience = count("max_units", max_units, 0), count("patience", patience)
    found: list[_Scored] = []
    epochs = 0

    def result(reason: str) -> Cascade:
        path, errors, held_out = _unzipped(found)
        return Cascade(
            path[-1 if held_out is None else held_out.argmin()], path, errors, held_out, epochs, reason
        )

    stages = islice(cascade_steps(data, pool, optimizer, seed), max_units + 1)
    with saved_if_interrupted(lambda: result("interrupted") if found else None):
        for stage in with_progress(stages, max_units + 1, "Growing", "unit"):
            network, epochs = stage.network, stage.epochs
            found.append(
                (network, _error(network, data), None if validation is None else _error(network, validation))
            )
            exact = 1e-9 * np.abs(data.y).max() if network.layers[-1].activation == "linear" else CLOSE_ENOUGH
            if np.abs(stage.residuals).max() <= exact:
                return result("solved")
            if validation is not None and len(found) - 1 - result("").units >= patience:
                return result("patience")
    return result("max_units")
