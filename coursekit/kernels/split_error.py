"""A large job's mean error, shared out among the cores. This changes the speed, and is in no lesson."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

import numpy as np

from ..arrays import Array
from ..tuning import ONE_THREAD, Part, Workers, parts_for
from .checks import check_data, check_size
from .dataset import Dataset
from .mean_error import MeanError
from .network import Network
from .objectives import Objective


class SplitError(Objective):
    """One MeanError for each of the `parts`, which divide either the patterns or the copies."""

    work = ONE_THREAD  # the parts have taken the cores

    def __init__(self, network: Network, data: Dataset, loss: str, parts: list[Part]) -> None:
        check_data(network, data, loss)  # as a whole, so that a refusal speaks of the caller's own data
        check_size(network, data)
        self._parts, self._workers = parts, Workers(len(parts))
        self._errors = []
        for part in parts:
            x, y, shares = _cut(part, data.x, data.y, data.shares)
            copies = network[part.copies] if network.copies else network
            error = MeanError(copies, Dataset(x, y, np.ones(shares.shape)), loss)
            error.shares[..., 0] = shares  # of the whole mean, so that the parts add up to it
            self._errors.append(error)
        self.jacobian_passes = self._errors[0].jacobian_passes

    def error(self, weights: Array) -> Array:
        return self._join(self._on_each_part(MeanError.error, weights))

    def error_and_gradient(self, weights: Array) -> tuple[Array, Array]:
        errors, gradients = zip(*self._on_each_part(MeanError.error_and_gradient, weights), strict=True)
        return self._join(errors), self._join(gradients)

    def gauss_newton(self, weights: Array, diagonal: bool = False) -> Array:
        return self._join(self._on_each_part(partial(MeanError.gauss_newton, diagonal=diagonal), weights))

    def _on_each_part[Result](self, method: Callable[[MeanError, Array], Result], w: Array) -> list[Result]:
        return self._workers.map(method, self._errors, [w[part.copies] for part in self._parts])

    def _join(self, results: Sequence[Array]) -> Array:
        each_has_all_copies = self._parts[0].copies == slice(None)
        return reduce(np.add, results) if each_has_all_copies else np.concatenate(results)

    def load(self, x: Array, y: Array, shares: Array) -> None:
        """Put other patterns, of the same shapes, in place of these."""
        for part, error in zip(self._parts, self._errors, strict=True):
            error.load(*_cut(part, x, y, shares))


def _cut(part: Part, x: Array, y: Array, shares: Array) -> tuple[Array, Array, Array]:
    """The part's own data. Each array may have an axis of copies, or serve them all."""
    return (
        x[part if x.ndim == 3 else part.patterns],
        y[part if y.ndim == 3 else part.patterns],
        shares[part if shares.ndim == 2 else part.patterns],
    )


def quickest_error(network: Network, data: Dataset, loss: str) -> MeanError | SplitError:
    """The mean error, split if the job is large enough to gain by it."""
    parts = parts_for(network.copies or 1, len(data), network.architecture.shapes, network.dtype.itemsize)
    return SplitError(network, data, loss, parts) if len(parts) > 1 else MeanError(network, data, loss)
