"""Removing weights one at a time: by magnitude, Optimal Brain Damage or Optimal Brain Surgeon (lesson 12).

Each method takes the weights w, (..., W). It returns which one should go, and the weights after that.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from ..arrays import Array, count
from ..tuning import threads_for
from .checks import check_memory
from .curvature import diagonal_of
from .dataset import Dataset
from .mean_error import MeanError
from .network import Network
from .objectives import Objective
from .optimizer_base import Optimizer, StepFunction
from .penalties import Penalty, penalised
from .rprop import Rprop
from .training import steps

TINY = 1e-6  # added to the curvature's diagonal, so that it has an inverse
GENTLE = Rprop(first_step=0.01)  # the network is near a minimum already


def _least(saliencies: Array, alive: Array) -> Array:
    """True at the living weight with the smallest saliency, and False elsewhere."""
    q = np.where(alive, saliencies, np.inf).argmin(axis=-1)
    return np.arange(saliencies.shape[-1]) == q[..., None]


def by_magnitude(w: Array, alive: Array, objective: Objective) -> tuple[Array, Array]:
    return _least(w**2, alive), w


def optimal_brain_damage(w: Array, alive: Array, objective: Objective) -> tuple[Array, Array]:
    K_qq = objective.gauss_newton(w, diagonal=True) + TINY
    saliencies = K_qq * w**2 / 2
    return _least(saliencies, alive), w


def optimal_brain_surgeon(w: Array, alive: Array, objective: Objective) -> tuple[Array, Array]:
    K = objective.gauss_newton(w)
    diagonal_of(K)[...] += TINY
    inverse = np.linalg.inv(K)
    saliencies = w**2 / (2 * diagonal_of(inverse))
    is_q = _least(saliencies, alive)
    amount = np.vecdot(is_q, w / diagonal_of(inverse))  # w_q / [K⁻¹]_qq
    column_q = np.vecdot(is_q[..., None, :], inverse)
    return is_q, w - amount[..., None] * column_q  # the other weights make up for the loss


METHODS = {"magnitude": by_magnitude, "obd": optimal_brain_damage, "obs": optimal_brain_surgeon}


def pruning_steps(
    network: Network,
    data: Dataset,
    method: str = "obs",
    *,
    retrain: int = 50,
    optimizer: Optimizer | StepFunction | None = None,
    loss: str = "squared",
    penalty: Penalty | None = None,
) -> Iterator[Network]:
    """The network with one weight fewer each time, until none is left, retrained for `retrain` epochs."""
    if (remove_one := METHODS.get(str(method).lower())) is None:
        raise ValueError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
    if remove_one is optimal_brain_surgeon:
        check_memory("Optimal Brain Surgeon", network.weights, 2.0, "method='obd'")
    if np.ptp(network.alive.sum(axis=-1)):
        raise ValueError("These copies have different numbers of weights left. Prune them one at a time.")
    epochs = count("retrain", 50 * retrain if isinstance(retrain, bool) else retrain, least=0)
    while network.alive.any():
        objective = penalised(MeanError(network, data, loss), penalty, network)
        with np.errstate(over="ignore"), threads_for(network.weights.shape[-1] ** 3 // 3):
            removed, weights = remove_one(network.weights.astype(float), network.alive, objective)
        network = network.with_weights(weights).with_mask(network.alive & ~removed)
        if epochs:
            runs = steps(network, data, optimizer or GENTLE, epochs, loss=loss, penalty=penalty)
            network = deque(runs, maxlen=1).pop().network
        yield network
