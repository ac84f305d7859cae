"""A network's error and its gradient, as a function of the weights (lesson 05)."""

import numpy as np

from ..arrays import Array
from ..tuning import threads_for
from .backpropagation import backward
from .checks import check_data, check_size
from .curvature import gauss_newton
from .dataset import Dataset
from .losses import squared
from .network import Network
from .objectives import Objective
from .workspace import Workspace


class MeanError(Objective):
    """The error E of `network`, as a mean over the patterns of `data`. Start reading at `error`."""

    def __init__(self, network: Network, data: Dataset, loss: str = "squared") -> None:
        self.loss, self.network = check_data(network, data, loss), network
        check_size(network, data)
        self.space = Workspace(network.architecture, data.x, network.copies, network.dtype)
        self.y = self.space.layout.copy(data.y)
        self.shares = self.space.layout.copy(data.shares[..., None])
        self.work = self.space.work
        self.jacobian_passes = network.sizes[-1] if self.loss is squared else 0

    def error(self, weights: Array) -> Array:
        output = self.space.forward(weights)  # the forward pass
        return self.loss(output, self.y, self.shares)  # E, and rule 1

    def error_and_gradient(self, weights: Array) -> tuple[Array, Array]:
        error = self.error(weights)
        backward(self.space.layers)  # rules 2 and 3
        gradient = self.space.gradient.copy(order="K")
        if self.network.mask is not None:
            gradient *= self.network.mask  # a pruned weight stays at 0
        return error, gradient

    def gauss_newton(self, weights: Array, diagonal: bool = False) -> Array:
        self.space.forward(weights)
        return gauss_newton(self.network, self.space, self.loss is squared, self.shares, diagonal)

    def load(self, x: Array, y: Array, shares: Array) -> None:
        """Put other patterns, of the same shapes, in place of these."""
        self.space.layers[0].inputs[..., 1:] = x
        self.y[...] = y
        self.shares[..., 0] = shares


def loss_and_gradient(network: Network, data: Dataset, loss: str = "squared") -> tuple[Array, Array]:
    """The mean over patterns of the loss, "squared" or "cross_entropy", and its gradient, (..., W)."""
    objective = MeanError(network, data, loss)
    with np.errstate(over="ignore"), threads_for(objective.work):
        return objective.error_and_gradient(network.weights)
