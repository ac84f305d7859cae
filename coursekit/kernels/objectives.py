"""What an optimizer lowers: any function of a flat vector, (W,) or (copies, W)."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from ..arrays import Array

OfWeights = Callable[[Array], Any]


class Objective:
    """Each error is a number, or one for each copy."""

    work = 0  # the multiplications in its largest matrix product
    jacobian_passes = 0  # the backward passes that its Jacobian takes; 0 if it is not a sum of squares

    def error_and_gradient(self, weights: Array) -> tuple[Array, Array]:
        """E, and ∂E/∂w in the shape of the weights."""
        raise NotImplementedError

    def error(self, weights: Array) -> Array:
        return self.error_and_gradient(weights)[0]

    def gauss_newton(self, weights: Array, diagonal: bool = False) -> Array:
        """JᵀJ, (..., W, W), or its diagonal: an estimate of the Hessian."""
        raise NotImplementedError

    def without_penalty(self, weights: Array, error: Array) -> Array:
        """The error to report."""
        return error


class Surface(Objective):
    """An error surface from two functions of one point, (W,): its height, and its gradient."""

    def __init__(self, height: OfWeights, gradient: OfWeights) -> None:
        self.height, self.gradient = height, gradient
        self._jacobian: OfWeights | None = None

    @classmethod
    def of_residuals(cls, residuals: OfWeights, jacobian: OfWeights) -> Self:
        """½ Σ r², from the residuals, (n,), and their Jacobian, (n, W), as Levenberg-Marquardt needs."""
        surface = cls(
            lambda w: 0.5 * np.square(residuals(w)).sum(axis=0),
            lambda w: np.asarray(residuals(w)) @ np.asarray(jacobian(w)),
        )
        surface._jacobian, surface.jacobian_passes = jacobian, 1
        return surface

    def error(self, weights: Array) -> Array:
        return _each(self.height, weights, (), "height")

    def error_and_gradient(self, weights: Array) -> tuple[Array, Array]:
        return self.error(weights), _each(self.gradient, weights, weights.shape[-1:], "gradient")

    def gauss_newton(self, weights: Array, diagonal: bool = False) -> Array:
        def square(w: Array) -> Array:
            assert self._jacobian is not None
            jacobian = np.asarray(self._jacobian(w))
            return jacobian.T @ jacobian

        curvature = _each(square, weights, 2 * weights.shape[-1:], "JᵀJ")
        return curvature.diagonal(axis1=-2, axis2=-1) if diagonal else curvature


def _each(function: OfWeights, weights: Array, shape: tuple[int, ...], name: str) -> Array:
    result = np.asarray(function(weights) if weights.ndim == 1 else [function(w) for w in weights], float)
    if result.shape != weights.shape[:-1] + shape:
        raise ValueError(
            f"The surface's {name} has shape {result.shape[weights.ndim - 1 :]}, and should have {shape}."
        )
    return result[()]
