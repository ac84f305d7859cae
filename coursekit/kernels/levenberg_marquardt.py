"""Levenberg-Marquardt: Gauss-Newton steps, damped as much as they need to be (lesson 09)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, above_zero
from ..tuning import per_copy_where
from .checks import check_memory
from .curvature import diagonal_of
from .optimizer_base import Move, Optimizer, Position, State

LEAST_DAMPING, MOST_DAMPING = 1e-20, 1e10


def damped_moves(curvature: Array, gradient: Array, damping: Array) -> Array:
    """Solve (JᵀJ + damping × I) move = −gradient, for each copy. It changes `curvature`."""
    diagonal = diagonal_of(curvature)
    diagonal += damping[:, None] + 1e-15 * diagonal  # the second term is never lost in rounding
    return -np.linalg.solve(curvature, gradient[..., None])[..., 0]


@dataclass(frozen=True)
class LevenbergMarquardt(Optimizer):
    """The damping is multiplied by `stiffen` until the error falls, and then divided by `ease`.

    `memory_limit` is in gigabytes.
    """

    needs_whole_batch = uses_curvature = True
    damping: float = 0.001
    ease: float = 3.0
    stiffen: float = 2.0
    memory_limit: float = 2.0

    def __post_init__(self) -> None:
        above_zero("damping", self.damping)
        if not (self.ease >= 1 and self.stiffen > 1):
            raise ValueError(
                f"ease must be at least 1 and stiffen above 1, not {self.ease} and {self.stiffen}."
            )

    def start(self, weights: Array) -> State:
        check_memory(
            "Levenberg-Marquardt", weights, self.memory_limit, "ck.ConjugateGradient() or ck.Rprop()"
        )
        return {"damping": np.full(weights.shape[:-1], self.damping, float)}

    def move(self, here: Position, state: State) -> Move:
        curvature, damping = here.objective.gauss_newton(here.weights), state["damping"]
        hopeless = MOST_DAMPING * np.maximum(1, curvature.max(axis=(-2, -1)))
        trying = np.array(here.running)  # the copies that have not yet found a lower error
        moved, trial = here.weights, here.weights.copy(order="K")
        evaluations = here.objective.jacobian_passes * trying
        while trying.any():
            moves = damped_moves(curvature[trying], here.gradient[trying], damping[trying])
            trial[trying] = here.weights[trying] + moves
            lower = trying & (here.objective.error(trial) < here.error)
            moved = per_copy_where(lower, trial, moved)
            factor = np.where(lower, 1 / self.ease, self.stiffen)
            damping[trying] = np.maximum(damping * factor, LEAST_DAMPING)[trying]
            evaluations = evaluations + trying
            trying = np.array(trying & ~lower & (damping < hopeless))
        return Move(moved, state, evaluations, converged=(moved == here.weights).all(axis=-1))
