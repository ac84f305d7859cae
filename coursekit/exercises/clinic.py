"""The patients of lesson 07's clinic: five real runs, each with its own trouble. Reading this spoils it."""

import numpy as np

from .. import datasets
from ..arrays import Array
from ..kernels.dataset import Dataset
from ..kernels.mean_error import loss_and_gradient
from ..kernels.network import Network
from ..kernels.optimizers import GradientDescent
from ..kernels.training import steps

EPOCHS = 300


def _chart(network: Network, data: Dataset, rate: float) -> dict[str, Array]:
    networks = [network, *(run.network for run in steps(network, data, GradientDescent(rate), EPOCHS))]
    errors, gradients = map(np.array, zip(*(loss_and_gradient(n, data) for n in networks), strict=True))
    lengths = np.linalg.norm(gradients, axis=1)
    return {
        "error": errors[1:],
        "gradient's length": lengths[1:],
        "turn": np.vecdot(gradients[1:], gradients[:-1]) / (lengths[1:] * lengths[:-1]),
        "saturated": np.array([np.mean(np.abs(n.predict(data.x, layer=0)) > 0.99) for n in networks[1:]]),
    }


def patients() -> dict[str, dict[str, Array]]:
    """Each patient's charts, by epoch. "turn" is the cosine between one gradient and the one before."""
    x = np.linspace(-1, 1, 30)
    wave, net = Dataset(x, np.sin(3 * x)), Network([1, 5, 1], seed=0)
    swollen = net.with_weights(net.weights)
    swollen.layers[0].weights[...] *= 3000
    return {
        "A": _chart(swollen, wave, 0.1),
        "B": _chart(net, wave, 0.0005),
        "C": _chart(Network([1, 5, 1], seed=0, init=1e-12), wave, 0.35),
        "D": _chart(net, wave.replace(x=x + 2), 0.3),
        "E": _chart(Network([2, 4, 1], seed=0, init=0.02), datasets.xor(), 0.1),
    }
