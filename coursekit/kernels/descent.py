"""An optimizer at work on some weights."""

import numpy as np

from ..arrays import Array
from .objectives import Objective
from .optimizer_base import Move, Optimizer, Position


class Descent:
    """The `weights` as they stand, and what the optimizer remembers."""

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
