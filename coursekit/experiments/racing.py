"""A fair race between optimizers (lessons 08 and 09)."""

import time
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..kernels.dataset import Dataset
from ..kernels.network import Network
from ..kernels.optimizer_base import Optimizer, StepFunction
from ..kernels.run import DivergenceWarning, Run
from ..kernels.stopping import ErrorBelow
from .training import train

Entrant = Optimizer | StepFunction


@dataclass(frozen=True)
class Result:
    """One entrant's race. `epochs` and `evaluations` are for each start, and infinite where it failed."""

    optimizer: Entrant
    run: Run
    epochs: Array
    evaluations: Array
    milliseconds: float  # of the median start, run alone


def _needed(run: Run, cost: Array) -> Array:
    return np.where(run.stop_reason == ErrorBelow.reason, cost, np.inf)


def race(
    starts: Network,
    data: Dataset,
    entrants: Mapping[str, Entrant | Sequence[Entrant]],
    *,
    goal: float,
    epochs: int,
    trials: int = 20,
    **options: Any,
) -> dict[str, Result]:
    """Train every entrant from the same population, each start until its error is below `goal`.

    An entrant may be a list of settings. The first `trials` copies serve only to choose among them, and the
    rest run the race. The best has the fewest epochs on average, with a failure counted as twice the limit;
    if none finishes, the lowest median error. `options` go to `train`.
    """
    if not isinstance(entrants, Mapping):
        raise TypeError('Each entrant needs a name, as in {"RPROP": ck.Rprop(), "Adam": ck.Adam()}.')
    if not 0 < trials < (starts.copies or 0):
        raise ValueError(
            f"A race needs a population with more than the {trials} copies that go to the trials."
        )

    def attempt(network: Network, optimizer: Entrant) -> Run:
        with warnings.catch_warnings(action="ignore", category=DivergenceWarning):  # it counts as a failure
            return train(network, data, optimizer, epochs, stop=ErrorBelow(goal), **options)

    def trial(optimizer: Entrant) -> tuple[float, float]:
        run = attempt(starts[:trials], optimizer)
        return np.minimum(_needed(run, run.epochs), 2 * epochs).mean(), float(np.median(run.error))

    results = {}
    for name, entrant in entrants.items():
        optimizer = min(entrant, key=trial) if isinstance(entrant, Sequence) else entrant
        run = attempt(starts[trials:], optimizer)
        needed = _needed(run, run.evaluations)
        median = np.lexsort((run.error, needed))[len(needed) // 2]
        begun = time.perf_counter()
        attempt(starts[trials + median], optimizer)
        milliseconds = 1000 * (time.perf_counter() - begun)
        results[name] = Result(optimizer, run, _needed(run, run.epochs), needed, milliseconds)
    return results
