"""What to do with a gradient. An optimizer sees flat weights, (W,) or (copies, W), and never a network."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, above_zero, below_one, per_copy
from .objectives import Objective

State = dict[Any, Any]
Schedule = Callable[[int], float]  # from the count of steps to a factor on the rate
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
        """New weights, in a new array, and the state for the next step."""
        raise NotImplementedError(f"{type(self).__name__} needs a method step(weights, gradient, state).")

    def move(self, here: Position, state: State) -> Move:
        """What the training loop calls. A method that needs more than the gradient replaces this."""
        return Move(*self.step(here.weights, here.gradient, state))


@dataclass(frozen=True)
class InverseTime:
    """A schedule: after t steps the rate is η / (1 + t / half), so it is halved at t = half (lesson 06)."""

    half: float

    def __post_init__(self) -> None:
        above_zero("half", self.half)

    def __call__(self, t: int) -> float:
        return 1 / (1 + t / self.half)


def _next_rate(schedule: Schedule | None, state: State) -> Array:
    """η for this step, which is then counted."""
    t = state["steps"]
    state["steps"] = t + 1
    return state["rate"] if schedule is None else state["rate"] * float(schedule(t))


@dataclass(frozen=True)
class GradientDescent(Optimizer):
    """Move by −η × gradient (lesson 02), plus μ × the last move (lesson 07)."""

    rate: ArrayLike = 0.1
    momentum: ArrayLike = 0.0
    schedule: Schedule | None = None

    def __post_init__(self) -> None:
        above_zero("rate", self.rate)
        below_one("momentum", self.momentum)

    def start(self, weights: Array) -> State:
        rate, momentum = per_copy("rate", self.rate, weights), per_copy("momentum", self.momentum, weights)
        return {"steps": 0, "rate": rate, "momentum": momentum, "move": np.zeros_like(weights)}

    def step(self, weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
        move = state["move"]  # the last one, which the next two lines turn into this one
        move *= state["momentum"]
        move -= _next_rate(self.schedule, state) * gradient
        return weights + move, state


@dataclass(frozen=True)
class Adam(Optimizer):
    """Move by η × the gradient's moving average, divided by its moving root mean square (lesson 08).

    With `momentum=0` it is RMSprop, corrected for its start. `epsilon` stops a division by 0.
    It is added before the correction, as in scikit-learn.
    """

    rate: ArrayLike = 0.01
    momentum: float = 0.9
    memory: float = 0.999
    epsilon: float = 1e-8
    schedule: Schedule | None = None

    def __post_init__(self) -> None:
        above_zero("rate", self.rate)
        above_zero("epsilon", self.epsilon)
        below_one("momentum", self.momentum)
        below_one("memory", self.memory)

    def start(self, weights: Array) -> State:
        rate = per_copy("rate", self.rate, weights)
        return {"steps": 0, "rate": rate, "mean": np.zeros_like(weights), "square": np.zeros_like(weights)}

    def step(self, weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
        rate = _next_rate(self.schedule, state)
        mean, square, t = state["mean"], state["square"], state["steps"]
        mean += (1 - self.momentum) * (gradient - mean)  # the same as 0.9 × mean + 0.1 × gradient
        square += (1 - self.memory) * (gradient * gradient - square)
        correction = (1 - self.memory**t) ** 0.5 / (1 - self.momentum**t)  # since both averages start from 0
        move = -rate * correction * mean / (np.sqrt(square) + self.epsilon)
        return weights + move, state


@dataclass(frozen=True)
class Quickprop(Optimizer):
    """Each weight jumps to the bottom of the parabola through its last two gradients (lesson 09).

    No move is more than `growth` times the last. Gradient descent starts it, and helps until it overshoots.
    """

    needs_whole_batch = True
    rate: ArrayLike = 0.1
    growth: float = 1.75

    def __post_init__(self) -> None:
        above_zero("rate", self.rate)
        above_zero("growth", self.growth)

    def start(self, weights: Array) -> State:
        zeros = np.zeros_like(weights)
        return {"rate": per_copy("rate", self.rate, weights), "move": zeros, "gradient": zeros}

    def step(self, weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
        last_move, last_gradient = state["move"], state["gradient"]
        change = last_gradient - gradient
        factor = np.maximum(gradient / change, -self.growth)  # this times the last move reaches the bottom
        still_downhill = gradient * last_move <= 0
        beyond_limit = (gradient - self.growth * change) * last_move <= 0  # or there is no bottom
        too_far = still_downhill & beyond_limit
        factor = np.where(too_far | (change == 0), self.growth, factor)
        move = factor * last_move - still_downhill * (state["rate"] * gradient)
        return weights + move, state | {"move": move, "gradient": gradient}


@dataclass(frozen=True)
class OwnStep(Optimizer):
    """A learner's `step(weights, gradient, state)`, written for one network. Each copy has its own state."""

    function: StepFunction

    def move(self, here: Position, state: State) -> Move:
        moved = here.weights.copy(order="K")
        weights, gradients = np.atleast_2d(moved), np.atleast_2d(here.gradient)
        for k in np.flatnonzero(here.running):
            result = self.function(weights[k].copy(), gradients[k].copy(), state.get(k, {}))
            is_pair = isinstance(result, tuple | list) and len(result) == 2
            if not is_pair or np.shape(result[0]) != weights[k].shape:
                shape = weights[k].shape
                raise ValueError(
                    f"A step function must return two things: weights of shape {shape}, and its state."
                )
            weights[k], state[k] = result
        return Move(moved, state)
