"""RPROP, resilient backpropagation (lesson 08)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, above_zero, per_copy
from ..tuning import by_sign, clip
from .optimizer_base import Move, Optimizer, Position, State

VARIANTS = ("Rprop-", "Rprop+", "iRprop+", "iRprop-")


@dataclass(frozen=True)
class Rprop(Optimizer):
    """Each weight moves against its gradient's sign, by a step size of its own.

    The variants differ only at a flip of that sign. There the weight does not move (iRprop-), moves anyway
    (Rprop-), goes back to where it was (Rprop+), or goes back only if the error rose (iRprop+).
    """

    needs_whole_batch = True
    first_step: ArrayLike = 0.1
    grow: float = 1.2
    shrink: float = 0.5
    smallest_step: float = 1e-6
    largest_step: float = 50.0
    variant: str = "iRprop-"

    def start(self, weights: Array) -> State:
        zeros = np.zeros_like(weights)
        return {
            "sizes": zeros + per_copy("first_step", self.first_step, weights),
            "signs": zeros,
            "error": np.inf,
        }

    def step(self, weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
        # The table of lesson 08:
        #   new sign × stored sign      the step size   the weight      the stored sign becomes
        #   +1: the same sign           grows           moves           the new sign
        #   −1: a flip                  shrinks         does not move   0
        #    0: nothing to compare      is unchanged    moves           the new sign
        signs = np.sign(gradient)
        agreement = signs * state["signs"]
        factors = by_sign(agreement, positive=self.grow, negative=self.shrink, zero=1)
        sizes = clip(state["sizes"] * factors, self.smallest_step, self.largest_step)
        if self.variant != "Rprop-":
            no_flip = agreement >= 0
            signs *= no_flip  # False counts as 0. So after a flip the weight does not move, and we store 0.
        return weights - signs * sizes, {"sizes": sizes, "signs": signs}

    def move(self, here: Position, state: State) -> Move:
        """`step`, and then the going back of the two + variants. You may skip this."""
        weights, new_state = self.step(here.weights, here.gradient, state)
        if self.variant.endswith("+"):
            flipped = here.gradient * state["signs"] < 0
            error_rose = (here.error > state["error"])[..., None]
            take_back = flipped if self.variant == "Rprop+" else flipped & error_rose
            weights += take_back * state["signs"] * state["sizes"]
            new_state["error"] = here.error
        return Move(weights, new_state)

    def __post_init__(self) -> None:
        above_zero("first_step", self.first_step)
        if not 0 < self.shrink < 1 < self.grow:
            raise ValueError(f"RPROP needs 0 < shrink < 1 < grow, not {self.shrink} and {self.grow}.")
        if not 0 <= self.smallest_step <= self.largest_step:
            raise ValueError("RPROP needs 0 ≤ smallest_step ≤ largest_step.")
        spelt = [name for name in VARIANTS if name.lower() == str(self.variant).lower().replace("−", "-")]
        if not spelt:
            raise ValueError(f"There is no variant {self.variant!r}. Choose from: {', '.join(VARIANTS)}.")
        object.__setattr__(self, "variant", spelt[0])
