"""Refusing a job that cannot be done, at once and in words that say what to do."""

import numpy as np

from ..arrays import Array
from .activations import Activation
from .dataset import Dataset
from .losses import LOSSES, Loss, cross_entropy
from .network import Network

MOST_VALUES = 400_000_000  # copies × patterns × units
MATRICES = 4  # of W × W, which a second-order method holds at once for each copy


def check_fit(network: Network, data: Dataset) -> None:
    """Refuse data whose shape does not suit the network."""
    if not isinstance(data, Dataset):
        raise TypeError(f"The data must be a ck.Dataset(x, y), not a {type(data).__name__}.")
    network.check_inputs(data.x)
    network.check_copies("The data", data.copies)
    if data.y.shape[-1] != network.sizes[-1]:
        raise ValueError(
            f"The network has {network.sizes[-1]} output(s), but y, of shape {data.y.shape}, has "
            f"{data.y.shape[-1]} column(s). For one output a class, use ck.datasets.one_hot."
        )


def _loss_for(name: str, output: Activation, y: Array) -> Loss:
    """The loss of that name, provided that it suits the output units and they can reach the targets."""
    loss = LOSSES.get(str(name).lower().replace("-", "_"))
    if loss is None:
        raise ValueError(f"There is no loss {name!r}. Choose from: {', '.join(LOSSES)}.")
    if loss is cross_entropy and output.name not in ("logistic", "softmax"):
        raise ValueError(
            f"Cross-entropy needs probabilities, and {output.name} outputs give none. "
            "Use output='logistic' or 'softmax', or loss='squared'."
        )
    if y.min() < output.low or y.max() > output.high:
        raise ValueError(
            f"The targets run from {y.min():g} to {y.max():g}, outside the range of a {output.name} output, "
            f"{output.low:g} to {output.high:g}. Rescale the targets, or use output='linear'."
        )
    if output.name == "softmax" and not np.allclose(y.sum(axis=-1), 1, rtol=0, atol=1e-6):
        raise ValueError(
            "Softmax outputs sum to 1, so each row of targets must too. Use ck.datasets.one_hot for "
            "classes, or output='logistic' where a pattern may be in several."
        )
    return loss


def check_data(network: Network, data: Dataset, loss: str) -> Loss:
    """The loss of that name, provided that the network can be trained on this data with it."""
    check_fit(network, data)
    if any(f.name == "step" for f in network.architecture.activations):
        raise ValueError(
            "A step unit has slope 0 wherever it has a slope, so no gradient passes through it. "
            "Train with 'logistic' or 'tanh' units."
        )
    return _loss_for(loss, network.architecture.activations[-1], data.y)


def check_size(network: Network, data: Dataset) -> None:
    if (size := (network.copies or 1) * len(data) * sum(network.sizes)) > MOST_VALUES:
        raise ValueError(
            f"Copies × patterns × units is {size:,}; the limit is {MOST_VALUES:,}. "
            "Train fewer copies at a time, or use fewer patterns."
        )


def check_memory(method: str, weights: Array, gigabytes: float, instead: str) -> None:
    """Refuse a method whose W × W matrices would not fit."""
    count = weights.shape[-1]
    if (needed := MATRICES * 8 * weights.size * count / 1e9) > gigabytes:
        raise ValueError(
            f"{method} would need {needed:,.1f} GB of memory for {weights.size // count} network(s) "
            f"of {count:,} weights, above its limit of {gigabytes:g} GB. "
            f"Use fewer weights or copies, or {instead}."
        )
