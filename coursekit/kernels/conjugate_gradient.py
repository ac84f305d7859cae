"""Conjugate gradient (lesson 09)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..tuning import per_copy_where
from .line_search import line_search
from .optimizer_base import Move, Optimizer, Position, State


@dataclass(frozen=True)
class ConjugateGradient(Optimizer):
    """Polak and Ribière's: go to the bottom of each line, and choose the next so as not to spoil that."""

    needs_whole_batch = True

    def start(self, weights: Array) -> State:
        return {"direction": np.zeros_like(weights), "distance": np.ones(weights.shape[:-1], weights.dtype)}

    def move(self, here: Position, state: State) -> Move:
        g, last_g = here.gradient, state.get("gradient", here.gradient)
        beta = np.maximum(np.vecdot(g, g - last_g) / np.vecdot(last_g, last_g), 0)
        direction = -g + beta[..., None] * state["direction"]
        direction = per_copy_where(np.vecdot(direction, g) < 0, direction, -g)  # it must lead downhill

        length = np.sqrt(np.vecdot(direction, direction))
        t, error, gradient, trials = line_search(here, direction, guess=state["distance"] / length)
        weights = per_copy_where(t > 0, here.weights + t[..., None] * direction, here.weights)

        fell = error < here.error
        distance = np.where(fell, t * length, state["distance"])
        converged = ~fell & ~(beta > 0)  # not even straight downhill helps
        state = {"direction": direction, "gradient": g, "distance": distance}
        return Move(weights, state, trials, converged, (error, gradient))
