"""`ck.steps`: from a caller's network, data and options to the training loop."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Seed, count, finite
from ..tuning import threads_for
from .batches import Batch, BatchErrors, shuffled, streamed
from .checks import check_data
from .dataset import Dataset
from .descent import Descent
from .epochs import batch_epochs, whole_batch_epochs
from .loop import loop
from .mean_error import MeanError
from .network import Network
from .objectives import Objective
from .optimizer_base import Optimizer, OwnStep, StepFunction
from .penalties import Penalty, penalised
from .rprop import Rprop
from .run import History, Run
from .split_error import quickest_error
from .stopping import StoppingRule

EPOCHS = 500


def steps(
    network: Network,
    data: Dataset | Iterable[Dataset],
    optimizer: Optimizer | StepFunction | None = None,
    epochs: int | None = None,
    *,
    loss: str = "squared",
    batch_size: int | None = None,
    validation: Dataset | None = None,
    stop: StoppingRule | None = None,
    penalty: Penalty | None = None,
    seed: Seed = None,
    insist: bool = False,
) -> Iterator[Run]:
    """Train for `epochs` (500, or until a stream ends), yielding the Run so far. `network` is left as it was.

    `data` is a Dataset, or a stream of them, each of which is one step and counts as an epoch. `seed` orders
    the batches. With `validation`, the run keeps the weights that did best on it. `stop(run)` says which
    copies have finished; they freeze while the others go on.
    `insist` gives batches to a method that needs the whole.
    """
    optimizer, is_stream = _as_optimizer(optimizer), not isinstance(data, Dataset)
    epochs = count("epochs", (sys.maxsize if is_stream else EPOCHS) if epochs is None else epochs)
    if validation is not None and not isinstance(validation, Dataset):
        raise TypeError(
            f"validation must be a ck.Dataset, not a {type(validation).__name__}. "
            "To hold some patterns out, use ck.datasets.split."
        )
    held_out = None if validation is None else MeanError(network, validation, loss)
    if isinstance(data, Dataset) and (batch_size is None or count("batch_size", batch_size) >= len(data)):
        mean_error = MeanError if optimizer.uses_curvature else quickest_error  # solving needs BLAS's threads
        objective = penalised(mean_error(network, data, loss), penalty, network)
        return _start(network, network.weights, objective, None, optimizer, epochs, stop, held_out)

    first, batches = _batches(network, data, loss, batch_size, seed)
    if optimizer.needs_whole_batch and not insist:
        raise ValueError(
            f"{type(optimizer).__name__} needs the whole batch: it would mistake the noise between batches "
            "for the shape of the surface. Train on all the data at once, or use ck.Adam() or "
            "ck.GradientDescent(). To see it fail, pass insist=True."
        )
    error_on = BatchErrors(network, loss, penalty)
    in_batches = partial(batch_epochs, error_on=error_on, epochs=batches)
    objective = error_on(first.x, first.y, first.shares)
    return _start(network, network.weights, objective, in_batches, optimizer, epochs, stop, held_out)


def _batches(
    network: Network, data: Dataset | Iterable[Dataset], loss: str, size: int | None, seed: Seed
) -> tuple[Dataset, Iterator[Iterable[Batch]]]:
    """One batch, on which to measure the error before training; and the batches of every epoch."""
    if isinstance(data, Dataset) and size:
        check_data(network, data, loss)
        return Dataset(data.x[..., :size, :], data.y[..., :size, :]), shuffled(data, size, seed)
    if size is not None or not isinstance(data, Iterable):
        raise TypeError(
            "The data must be a ck.Dataset(x, y), or a stream of them, which sets its own batch sizes."
        )
    stream = iter(data)
    for first in stream:
        check_data(network, first, loss)
        return first, streamed(network, chain([first], stream), loss)
    raise ValueError("The stream of batches is empty. Has it been used up by an earlier run?")


def surface_steps(
    surface: Objective,
    start: ArrayLike,
    optimizer: Optimizer | StepFunction | None = None,
    epochs: int = 100,
    *,
    stop: StoppingRule | None = None,
) -> Iterator[Run]:
    """The same loop on a toy surface, from one point, (W,), or from several, (copies, W)."""
    weights = finite("start", start).astype(float)
    if weights.ndim not in (1, 2) or weights.size == 0:
        raise ValueError(f"start has shape {weights.shape}. Give one point, (W,), or several, (copies, W).")
    return _start(None, weights, surface, None, _as_optimizer(optimizer), count("epochs", epochs), stop, None)


def _as_optimizer(optimizer: Optimizer | StepFunction | None) -> Optimizer:
    if optimizer is None or isinstance(optimizer, Optimizer):
        return optimizer or Rprop()
    if callable(optimizer) and not isinstance(optimizer, type):
        return OwnStep(optimizer)
    raise TypeError(
        "The optimizer must be one such as ck.Rprop(), brackets included, or a step function, "
        f"not {optimizer!r}. A class of your own must inherit from ck.Optimizer."
    )


def _start(
    network: Network | None,
    weights: Array,
    objective: Objective,
    in_batches: Callable[[Descent], Iterator[Array]] | None,
    optimizer: Optimizer,
    epochs: int,
    stop: StoppingRule | None,
    held_out: Objective | None,
) -> Iterator[Run]:
    """`objective` is the first that the optimizer will meet."""
    if optimizer.uses_curvature and not objective.jacobian_passes:
        raise ValueError(
            "Levenberg-Marquardt needs a sum of squares: loss='squared', or ck.Surface.of_residuals. "
            "For other errors use ck.ConjugateGradient() or ck.Rprop()."
        )
    work = max(objective.work, optimizer.uses_curvature * weights.shape[-1] ** 3 // 3)
    with np.errstate(all="ignore"), threads_for(work):
        error, gradient = objective.error_and_gradient(weights)
        history = History(network, [error], [held_out.error(weights)] if held_out else [])
    laid_out = np.empty_like(gradient)  # in the memory order that the passes use
    laid_out[...] = weights
    descent = Descent(optimizer, laid_out, network.mask if network else None, in_batches=bool(in_batches))
    errors = in_batches(descent) if in_batches else whole_batch_epochs(descent, objective, error, gradient)
    return loop(descent, partial(next, errors, None), history, epochs, stop, held_out, work)
