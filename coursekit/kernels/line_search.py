"""Finding the lowest error along one direction, for conjugate gradient (lesson 09)."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..tuning import per_copy_where
from .optimizer_base import Position

MOST_TRIALS = 20
FLAT_ENOUGH = 0.1  # of the slope at the start of the line


class _Trial(NamedTuple):
    """A point on the line, for each copy: how far along it is, and the error and the slope there."""

    t: Array
    error: Array
    slope: Array


def _bottom_between(low: _Trial, high: _Trial, start_error: Array) -> Array:
    """Two parabolas, one fitted to the slopes and one to the errors. The nearer bottom is the safer."""
    fall = -low.slope * (high.t - low.t)
    by_slopes = np.where(high.slope >= 0, low.slope / (low.slope - high.slope), 0.3)
    by_errors = np.where(high.error > start_error, fall / (2 * (high.error - low.error + fall)), 1)
    return low.t + (high.t - low.t) * np.fmin(by_slopes, by_errors)


def line_search(here: Position, direction: Array, guess: Array) -> tuple[Array, Array, Array, Array]:
    """How far to go (0 if no trial was lower), the error and the gradient there, and the count of trials.

    Each trial is where the slope would be zero if it changed evenly, which is exact on a quadratic.
    """
    start = _Trial(np.zeros_like(guess), here.error, np.vecdot(here.gradient, direction))
    low, high = start, start._replace(t=np.full_like(guess, np.inf))  # the bottom lies between these
    best_t, best_error, best_gradient = start.t, here.error, here.gradient
    searching, trials = here.running & (start.slope < 0), np.zeros(np.shape(guess), int)
    t, aimed = guess, np.zeros(np.shape(guess), bool)  # a mere guess never ends the search
    for turn in range(MOST_TRIALS):
        if not searching.any():
            break
        error, gradient = here.objective.error_and_gradient(here.weights + t[..., None] * direction)
        trial, trials = _Trial(t, error, np.vecdot(gradient, direction)), trials + searching
        better = searching & (error <= best_error)
        best_t, best_error = np.where(better, (t, error), (best_t, best_error))
        best_gradient = per_copy_where(better, gradient, best_gradient)
        searching = searching & ~(better & aimed & (abs(trial.slope) <= -FLAT_ENOUGH * start.slope))

        ahead = t + (t - low.t) * trial.slope / (low.slope - trial.slope)
        too_short = (error <= here.error) & (trial.slope < 0)
        low, high = _Trial(*np.where(too_short, trial, low)), _Trial(*np.where(too_short, high, trial))
        enclosed = high.t < np.inf
        wanted = np.where(
            enclosed, _bottom_between(low, high, here.error), np.where(ahead > t, ahead, np.inf)
        )
        # Without a margin, a lopsided valley would be closed from one side only.
        margin = (high.t - low.t) * (0.001 if turn == 0 else 0.1)
        t = np.where(enclosed, np.clip(wanted, low.t + margin, high.t - margin), np.minimum(wanted, 10 * t))
        aimed = (t == wanted) | (turn > 2)
    return best_t, best_error, best_gradient, trials
