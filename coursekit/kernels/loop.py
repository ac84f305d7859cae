"""The one training loop, and its three safeguards: divergence, freezing and the best weights."""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Array
from ..tuning import all_true, per_copy_where, threads_for
from .descent import Descent
from .objectives import Objective
from .run import Best, History, Run, warn_of_divergence
from .stopping import StoppingRule

RUNAWAY = 1e6  # an error that grows to this many times its early size has diverged


def loop(
    descent: Descent,
    train_one_epoch: Callable[[], Array | None],
    history: History,
    epochs: int,
    stop: StoppingRule | None,
    validation: Objective | None,
    work: int,
) -> Iterator[Run]:
    """Yield the run after each epoch. `train_one_epoch` returns the error, or None if the data has ended."""
    run = history.beginning(descent.weights)
    divergence, threads = Divergence(history.errors[0]), threads_for(work)
    for epoch in range(1, epochs + 1):
        before, best = descent.weights, run.best
        with np.errstate(all="ignore"), threads:  # an overflow shows below, as divergence
            error = train_one_epoch()
            if error is None:
                break
            diverged = divergence.find(error, descent)
            if diverged is not None or run.endings:
                error = freeze(descent, before, error, run.error, diverged)
            if validation and best:
                best = better_of(best, epoch, descent.weights, validation.error(descent.weights), history)
        history.add(descent.weights, error)
        run = Run(epoch, descent.weights, history, best, descent.evaluations, run.endings)

        if diverged is not None:
            warn_of_divergence()
            run = run.ended("diverged", diverged)
        if stop:
            run = run.ended(getattr(stop, "reason", "stop"), stop(run))
        if descent.converged is not None:
            run = run.ended("converged", descent.converged)
        yield run.ended("epochs") if epoch == epochs else run
        if run.endings:
            descent.running = run.endings.running
        if epoch == epochs or (run.endings and not descent.running.any()):
            return
    yield run.ended("end of data")


class Divergence:
    """Watches for an error that is not a number, or that has run away."""

    def __init__(self, first_error: Array) -> None:
        self._first_error = first_error
        self._limit: Array | None = None

    def find(self, error: Array, descent: Descent) -> Array | None:
        """True for each running copy that has just diverged; or None if none has."""
        healthy = np.isfinite(error) if self._limit is None else error <= self._limit  # False for NaN
        if self._limit is None:
            early = np.maximum(np.maximum(abs(self._first_error), np.where(healthy, error, 0)), 1)
            self._limit = np.minimum(RUNAWAY * early, np.finfo(descent.weights.dtype).max)
        if descent.in_batches:  # their errors are taken before the step, so they do not show the last one
            healthy &= np.isfinite(descent.weights).all(axis=-1)
        if all_true(healthy):
            return None
        diverged = descent.running & ~healthy
        return diverged if diverged.any() else None


def freeze(
    descent: Descent, before: Array, error: Array, error_before: Array, diverged: Array | None
) -> Array:
    """Put each copy that has stopped or diverged back where it was before this epoch. Return the errors."""
    moving = descent.running if diverged is None else descent.running & ~diverged
    descent.weights = per_copy_where(moving, descent.weights, before)
    return np.where(moving, error, error_before)[()]


def better_of(best: Best, epoch: int, weights: Array, validation_error: Array, history: History) -> Best:
    """For each copy, the weights with the lowest validation error so far (lesson 11)."""
    history.validation_errors.append(validation_error)
    lower = validation_error < best.error
    if not np.count_nonzero(lower):
        return best
    return Best(
        per_copy_where(lower, weights, best.weights),
        np.where(lower, epoch, best.epoch)[()],
        np.fmin(best.error, validation_error),
    )
