"""A penalty on large weights, added to the error (lessons 07 and 12). Biases have none."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, per_copy
from .curvature import diagonal_of
from .network import Network
from .objectives import Objective


@dataclass(frozen=True)
class Penalty(ABC):
    """`strength` is α: one number, or one for each copy. The methods give their values for α = 1."""

    strength: ArrayLike

    def __post_init__(self) -> None:
        if (finite("strength", self.strength) < 0).any():
            raise ValueError(f"A penalty's strength must not be negative, as {self.strength!r} is.")

    @abstractmethod
    def cost(self, w: Array) -> Array:
        """The penalty on each weight."""

    @abstractmethod
    def decay(self, w: Array) -> Array | float:
        """Its derivative is this times w. This also stands in for its second derivative."""


@dataclass(frozen=True)
class WeightDecay(Penalty):
    """½ α Σ w²."""

    def cost(self, w: Array) -> Array:
        return 0.5 * w * w

    def decay(self, w: Array) -> float:
        return 1.0


@dataclass(frozen=True)
class WeightElimination(Penalty):
    """α Σ w² / (w₀² + w²), with w₀ = `scale`: small weights decay, and any large one costs α."""

    scale: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.scale > 0:
            raise ValueError(f"scale must be above 0, not {self.scale!r}.")

    def cost(self, w: Array) -> Array:
        return w * w / (self.scale**2 + w * w)

    def decay(self, w: Array) -> Array:
        return 2 * self.scale**2 / (self.scale**2 + w * w) ** 2


class PenalisedError(Objective):
    """A network's mean error, plus a penalty."""

    def __init__(self, mean_error: Objective, penalty: Penalty, network: Network) -> None:
        self.mean_error, self.penalty = mean_error, penalty
        self.work, self.jacobian_passes = mean_error.work, mean_error.jacobian_passes
        self.alpha = per_copy("strength", penalty.strength, network.weights) * ~network.architecture.is_bias

    def _total(self, weights: Array) -> Array:
        return np.vecdot(self.alpha, self.penalty.cost(weights))

    def error(self, weights: Array) -> Array:
        return self.mean_error.error(weights) + self._total(weights)

    def error_and_gradient(self, weights: Array) -> tuple[Array, Array]:
        error, gradient = self.mean_error.error_and_gradient(weights)
        gradient += self.alpha * self.penalty.decay(weights) * weights
        return error + self._total(weights), gradient

    def gauss_newton(self, weights: Array, diagonal: bool = False) -> Array:
        curvature = self.mean_error.gauss_newton(weights, diagonal)
        (curvature if diagonal else diagonal_of(curvature))[...] += self.alpha * self.penalty.decay(weights)
        return curvature

    def without_penalty(self, weights: Array, error: Array) -> Array:
        return np.maximum(error - self._total(weights), 0)


def penalised(mean_error: Objective, penalty: Penalty | None, network: Network) -> Objective:
    if penalty is not None and not isinstance(penalty, Penalty):
        raise TypeError(f"penalty must be one such as ck.WeightDecay(0.001), not {penalty!r}.")
    return mean_error if penalty is None else PenalisedError(mean_error, penalty, network)
