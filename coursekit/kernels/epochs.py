"""One epoch after another: in batches, or on the whole batch (lesson 06)."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Array
from .batches import Batch, BatchErrors
from .descent import Descent
from .objectives import Objective


def batch_epochs(
    descent: Descent, error_on: BatchErrors, epochs: Iterable[Iterable[Batch]]
) -> Iterator[Array]:
    """Each epoch takes a step on each batch. Yield the mean of their errors, each before its step."""
    for batches in epochs:
        total, patterns = 0, 0
        for x, y, shares in batches:
            objective = error_on(x, y, shares)  # a batch,
            error, gradient = objective.error_and_gradient(descent.weights)  # its gradient,
            before = descent.weights
            descent.step(objective, error, gradient)  # and a step

            # The rest only keeps the record of the error.
            B = x.shape[-2]  # the batch's size
            total = total + B * objective.without_penalty(before, error)
            patterns += B
        descent.evaluations = descent.evaluations + 1
        yield np.asarray(total / patterns)[()]


def whole_batch_epochs(
    descent: Descent, objective: Objective, error: Array, gradient: Array
) -> Iterator[Array]:
    """Each epoch is one step. Then we find the error and the gradient, which the next step uses."""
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
