"""What the training loop needs from every optimizer, ours or a learner's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Array
from .objectives import Objective

State = dict[Any, Any]
StepFunction = Callable[[Array, Array, Any], tuple[Array, Any]]


@dataclass(slots=True)
class Position:
    """For lesson 09: where training stands. `running` is False for each copy that has stopped."""

    objective: Objective
    weights: Array
    error: Array
    gradient: Array
    running: Array


@dataclass(slots=True)
class Move:
    """The new weights and state. The rest is for a method that has tried some weights on its way."""

    weights: Array
    state: State
    evaluations: Array | int = 0  # how many passes over the data that took, for each copy
    converged: Array | None = None  # True for each copy that can find no lower error
    error_and_gradient: tuple[Array, Array] | None = None  # at the new weights, if it has found them


class Optimizer:
    """Settings only. What a run must remember lives in its `state`, so one optimizer serves many runs."""

    needs_whole_batch: ClassVar[bool] = False
    uses_curvature: ClassVar[bool] = False  # whether a step works on W × W matrices

    def start(self, weights: Array) -> State:
        """The state before the first step."""
        return {}

    def step(self, weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
        """The new weights, and the state for the next step."""
        raise NotImplementedError(f"{type(self).__name__} needs a method step(weights, gradient, state).")

    def move(self, here: Position, state: State) -> Move:
        """What the training loop calls. A method that needs more than the gradient replaces this."""
        weights, state = _careful_step(self.step, here.weights, here.gradient, state)
        return Move(np.array(weights, here.weights.dtype), state)  # a copy, since the state may hold them too


class BuiltInOptimizer(Optimizer):
    """Its `step` is known to change neither the weights nor the gradient, so it needs no copy of them."""

    def move(self, here: Position, state: State) -> Move:
        return Move(*self.step(here.weights, here.gradient, state))


@dataclass(frozen=True)
class OwnStep(Optimizer):
    """A learner's `step(weights, gradient, state)`, written for one network. Each copy has its own state."""

    function: StepFunction

    def move(self, here: Position, state: State) -> Move:
        moved = here.weights.copy(order="K")
        weights, gradients = np.atleast_2d(moved), np.atleast_2d(here.gradient)
        for k in np.flatnonzero(here.running):
            weights[k], state[k] = _careful_step(self.function, weights[k], gradients[k], state.get(k, {}))
        return Move(moved, state)


def _careful_step(step: StepFunction, weights: Array, gradient: Array, state: Any) -> tuple[Array, Any]:
    """The step gets copies, because the run may still need the old weights."""
    result = step(weights.copy(order="K"), gradient.copy(order="K"), state)
    is_pair = isinstance(result, tuple | list) and len(result) == 2
    if not is_pair or np.shape(result[0]) != weights.shape:
        raise ValueError(
            f"A step function must return two things: weights of shape {weights.shape}, and its state."
        )
    return result
