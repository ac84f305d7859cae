"""Rules for when to stop. Each looks at the run so far, and says which copies have finished."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, count
from .run import Run

StoppingRule = Callable[[Run], ArrayLike]


@dataclass(frozen=True)
class ErrorBelow:
    """Stop when the training error is below `goal`."""

    reason: ClassVar[str] = "goal"
    goal: float

    def __call__(self, run: Run) -> Array:
        return run.error < self.goal


@dataclass(frozen=True)
class Settled:
    """Stop when the training error's moving average has stopped falling (lesson 06).

    The average has a memory of `span` epochs. It is looked at once a span, and has settled when it is
    no more than `tolerance` of itself below the last look.
    """

    reason: ClassVar[str] = "settled"
    span: int = 20
    tolerance: float = 0.01

    def __post_init__(self) -> None:
        count("span", self.span)

    def __call__(self, run: Run) -> Array:
        average, last_look = run.notes.get(self, (run.error, np.inf))
        # Until it has a span behind it, it is the plain mean, so that the first error does not linger.
        average = average + (run.error - average) / min(run.epoch, self.span)
        looking = run.epoch % self.span == 0
        run.notes[self] = average, average if looking else last_look
        return looking & (last_look - average <= self.tolerance * average)


def _validation(run: Run) -> Array:
    if run.validation_error is None:
        raise ValueError("This stopping rule watches the validation error, so it needs validation=.")
    return run.validation_error


def _generalisation_loss(run: Run) -> Array:
    """By what percentage the validation error is above its lowest so far."""
    error, lowest = _validation(run), run.best.error if run.best else 0
    return 100 * (error / np.maximum(lowest, 1e-300) - 1)


@dataclass(frozen=True)
class Patience:
    """Stop when the validation error has had no new low for `epochs` (lesson 11)."""

    reason: ClassVar[str] = "patience"
    epochs: int = 50

    def __post_init__(self) -> None:
        count("epochs", self.epochs)

    def __call__(self, run: Run) -> Array:
        _validation(run)
        return run.epoch - run.best_epoch >= self.epochs


STRIP = 5  # Prechelt's criteria are tested once in this many epochs


@dataclass(frozen=True)
class GeneralisationLoss:
    """Prechelt's GL: stop when the validation error is more than `limit` percent above its lowest."""

    reason: ClassVar[str] = "GL"
    limit: float = 5.0

    def __call__(self, run: Run) -> Array:
        return (_generalisation_loss(run) > self.limit) & (run.epoch % STRIP == 0)


@dataclass(frozen=True)
class ProgressQuotient:
    """Prechelt's PQ: stop when GL, divided by the training error's progress in this strip, passes `limit`."""

    reason: ClassVar[str] = "PQ"
    limit: float = 1.0

    def __call__(self, run: Run) -> ArrayLike:
        loss = _generalisation_loss(run)
        if run.epoch % STRIP:
            return False
        strip = run.recent_errors(STRIP)
        progress = 1000 * (strip.mean(axis=0) / np.maximum(strip.min(axis=0), 1e-300) - 1)
        return loss > self.limit * progress


@dataclass(frozen=True)
class Rises:
    """Prechelt's UP: stop when the validation error has risen over `strips` strips in a row."""

    reason: ClassVar[str] = "UP"
    strips: int = 3

    def __post_init__(self) -> None:
        count("strips", self.strips)

    def __call__(self, run: Run) -> ArrayLike:
        error = _validation(run)
        if run.epoch % STRIP:
            return False
        before, rises = run.notes.get(self, (np.inf, 0))
        rises = (rises + 1) * (error > before)
        run.notes[self] = error, rises
        return rises >= self.strips
