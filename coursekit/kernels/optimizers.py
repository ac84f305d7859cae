"""What to do with a gradient. An optimizer sees flat weights, (W,) or (copies, W), and never a network.

In each class, read `step` first. `start` makes its first state, and `__post_init__` checks the settings.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, above_zero, below_one, per_copy
from .optimizer_base import BuiltInOptimizer, State

Schedule = Callable[[int], float]  # from the count of steps to a factor on the rate


@dataclass(frozen=True)
class GradientDescent(BuiltInOptimizer):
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
        # move = μ × the last move − η × gradient. `*=` and `-=` change the array inside `state` itself.
        move = state["move"]
        move *= state["momentum"]
        move -= _next_rate(self.schedule, state) * gradient
        return weights + move, state


@dataclass(frozen=True)
class Adam(BuiltInOptimizer):
    """Move by η × the gradient's moving average, divided by its moving root mean square (lesson 08).

    With `momentum=0` it is RMSprop, with the lesson's bias correction. `epsilon` stops a division by 0.
    We add it to √square, as scikit-learn does, and not to √v.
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
        square += (1 - self.memory) * (gradient * gradient - square)  # 0.999 × square + 0.001 × gradient²
        # The lesson has m = mean / (1 − 0.9ᵗ) and v = square / (1 − 0.999ᵗ).
        # So m / √v = correction × mean / √square.
        correction = (1 - self.memory**t) ** 0.5 / (1 - self.momentum**t)
        move = -rate * correction * mean / (np.sqrt(square) + self.epsilon)
        return weights + move, state


@dataclass(frozen=True)
class Quickprop(BuiltInOptimizer):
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
