"""How often a network names the right class (lesson 02)."""

from ..arrays import Array
from ..kernels.checks import check_fit
from ..kernels.dataset import Dataset
from ..kernels.network import Network


def accuracy(network: Network, data: Dataset) -> Array:
    """The share of patterns classed rightly: a number, or one for each copy.

    Of several outputs the largest wins. A single output is cut halfway between the two targets.
    """
    check_fit(network, data)
    outputs = network.predict(data.x)
    chosen = outputs.argmax(axis=-1) if outputs.shape[-1] > 1 else outputs[..., 0] > _halfway(network, data)
    # Equal shares become whole numbers, so that all right is exactly 1.
    weights = data.shares / data.shares.max(axis=-1, keepdims=True)
    return ((chosen == data.labels) * weights).sum(axis=-1) / weights.sum(axis=-1)


def _halfway(network: Network, data: Dataset) -> float:
    if (data.y == 1).all():  # one class alone does not show whether the other is 0 or −1
        return 0.0 if network.layers[-1].activation == "tanh" else 0.5
    return 0.0 if data.y.min() < 0 else 0.5
