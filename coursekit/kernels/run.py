"""The record of a training run."""

import sys
import traceback
import warnings
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .network import Network


class Best(NamedTuple):
    """For each copy: the weights with the lowest validation error, their epoch, and that error."""

    weights: Array
    epoch: Any
    error: Any


class Endings(NamedTuple):
    """For each copy: whether it is still running; and if not, why, at which epoch and after how much work."""

    running: Array
    reasons: Array
    epochs: Array
    evaluations: Array


@dataclass
class History:
    """What all the epochs of one run share. Entry 0 of each list is from before training."""

    network: Network | None  # None on a toy surface, where the path is kept instead
    errors: list[Array]
    validation_errors: list[Array]
    path: list[Array] = field(default_factory=list)
    notes: dict[Any, Any] = field(default_factory=dict)

    def beginning(self, weights: Array) -> "Run":
        self.path.append(weights)
        epoch = np.zeros(weights.shape[:-1], int)[()]
        best = Best(weights, epoch, self.validation_errors[0]) if self.validation_errors else None
        return Run(0, weights, self, best, 0, None)

    def add(self, weights: Array, error: Array) -> None:
        self.errors.append(error)
        if self.network is None:
            self.path.append(weights)


@dataclass(eq=False, repr=False)
class Run:
    """A training run as it stood after `epoch` epochs. Later epochs do not change it."""

    epoch: int
    latest_weights: Array
    _history: History
    best: Best | None  # None without validation
    _evaluations: Array | int
    endings: Endings | None  # None while every copy is running

    @property
    def weights(self) -> Array:
        """The latest, or with validation the best so far."""
        return self.best.weights if self.best else self.latest_weights

    @cached_property
    def network(self) -> Network:
        if self._history.network is None:
            raise AttributeError("A run on a surface has no network. It has .weights and .path.")
        return self._history.network.with_weights(self.weights)

    @property
    def best_epoch(self) -> Any:
        """When each copy's validation error was lowest; None without validation."""
        return self.best and self.best.epoch

    @property
    def error(self) -> Array:
        """The latest training error."""
        return self._history.errors[self.epoch]

    @property
    def validation_error(self) -> Array | None:
        """The latest validation error."""
        return self._history.validation_errors[self.epoch] if self.best else None

    def recent_errors(self, epochs: int) -> Array:
        return np.array(self._history.errors[max(1, self.epoch + 1 - epochs) : self.epoch + 1])

    @cached_property
    def loss(self) -> Array:
        """The training error after each epoch: (epochs,) or (epochs, copies)."""
        return np.array(self._history.errors[: self.epoch + 1])[1:]

    @cached_property
    def validation_loss(self) -> Array | None:
        return np.array(self._history.validation_errors[: self.epoch + 1])[1:] if self.best else None

    @property
    def path(self) -> Array:
        """On a surface, every point visited, the start included: (epochs + 1, ..., W)."""
        if self._history.network is not None:
            raise AttributeError("A network's path is not kept. Collect run.weights from ck.steps.")
        return np.array(self._history.path[: self.epoch + 1])

    @property
    def notes(self) -> dict[Any, Any]:
        """Where a stopping rule keeps what it must remember during this run."""
        return self._history.notes

    def _now(self) -> Endings:
        """The endings, with the present in place of those that have not come yet."""
        present: tuple[Any, ...] = "running", self.epoch, self._evaluations
        running, *ended = self.endings or (np.ones(np.shape(self.error), bool), *present)
        return Endings(
            running, *(np.where(running, now, then) for now, then in zip(present, ended, strict=True))
        )

    @property
    def epochs(self) -> Array:
        """How many epochs each copy has trained for."""
        return self._now().epochs[()]

    @property
    def evaluations(self) -> Array:
        """Each copy's passes over the data: for an error, a gradient or one output's Jacobian."""
        return self._now().evaluations[()]

    @property
    def stop_reason(self) -> Any:
        """Why each copy ended, such as "epochs" or "diverged"; or "running"."""
        reasons = self._now().reasons
        return reasons if reasons.ndim else reasons.item()

    def ended(self, reason: str, which: ArrayLike = True) -> "Run":
        """This run, with `reason` for each copy in `which` that was still running."""
        if which is False:
            return self
        if np.shape(which) not in ((), self.error.shape):
            raise ValueError(f"stop must give one True or False for each copy, not shape {np.shape(which)}.")
        if not np.count_nonzero(np.logical_and(which, self.endings.running) if self.endings else which):
            return self
        now = self._now()
        ending = now.running & np.asarray(which, bool)
        reasons = np.where(ending, reason, now.reasons)
        return replace(self, endings=now._replace(running=np.asarray(now.running & ~ending), reasons=reasons))

    def __repr__(self) -> str:
        what, reasons = self._history.network or "a surface", ", ".join(np.unique(self.stop_reason))
        return f"Run({what}, {self.epoch} epochs, error {np.median(self.error):.4g}, {reasons})"


class DivergenceWarning(RuntimeWarning):
    """Training ran away, and was stopped."""


def warn_of_divergence() -> None:
    # Python shows a warning once for each place, so the place must be the caller's own line.
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe()))
    ours = len(list(takewhile(lambda module: module.startswith("coursekit."), modules)))
    warnings.warn(
        "Training diverged and was stopped at its last sound weights; run.stop_reason says for which "
        "copies. Lower the learning rate, or scale the data with ck.datasets.Scaling. "
        "In a step of your own, also look for a division by 0.",
        DivergenceWarning,
        stacklevel=ours + 1,
    )
