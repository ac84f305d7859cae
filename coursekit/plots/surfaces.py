"""An error surface of two weights as a contour map, and optimizers' paths and results."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from contourpy import contour_generator
from IPython.display import Markdown
from matplotlib.axes import Axes

from ..arrays import Array
from ..kernels.optimizers import GradientDescent
from .figures import table
from .style import TRUTH, look

CONTOURS: dict[str, Any] = {"color": "#bbbbbb", "linewidth": 0.8, "zorder": 1}


def contour_lines(ax: Axes, height: Callable[[Array], Array]) -> Array:
    """Contours across the view, as (xs, ys). `height` takes (2, ...) arrays of the two weights."""
    grid = np.array(np.meshgrid(np.linspace(*ax.get_xlim(), 120), np.linspace(*ax.get_ylim(), 90)))
    heights = height(grid)
    contours: Any = contour_generator(grid[0], grid[1], heights, line_type="ChunkCombinedNan")
    levels = heights.min() + np.ptp(heights) * np.linspace(0.04, 0.97, 14) ** 2
    return np.vstack([part for level in levels for part in (contours.lines(level)[0][0], [[np.nan] * 2])]).T


def terrain(ax: Axes, surface: Any) -> None:
    """A toy surface from `ck.datasets.surface`, darker where it is lower, with its start marked."""
    ax.set(xlim=surface.view[0], ylim=surface.view[1], xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
    heights = np.sqrt(
        surface.height(np.array(np.meshgrid(*(np.linspace(low, high, 120) for low, high in surface.view))))
    )
    extent = (*surface.view[0], *surface.view[1])
    ax.imshow(
        -heights, "Greys", origin="lower", extent=extent, vmax=3 * np.ptp(heights), interpolation="bilinear"
    )
    ax.plot(*contour_lines(ax, surface.height), **CONTOURS)
    ax.plot(*surface.start, "o", color=TRUTH, markerfacecolor="white", zorder=4)


def path(ax: Axes, points: Array, name: str) -> None:
    """The points that an optimizer visited, in its colour."""
    style: dict[str, Any] = look(name) | {"linewidth": 1, "markersize": 3, "markevery": 1}
    ax.plot(*np.transpose(points), **style)


def finishers(ax: Axes, results: Mapping[str, Any], cost: str = "epochs") -> None:
    """For each entrant of a race, the share of starts that had reached the goal at each cost."""
    costs = {name: np.sort(getattr(result, cost)) for name, result in results.items()}
    last = 1.3 * max(spent[np.isfinite(spent)].max(initial=1) for spent in costs.values())
    for name, spent in costs.items():
        done = spent[np.isfinite(spent)]
        shares = 100 * np.append(np.arange(len(done) + 1), len(done)) / len(spent)
        ax.step([min(done, default=1), *done, last], shares, where="post", **look(name))
    ax.set(xscale="log", ylim=(0, 102))


def _settings(optimizer: Any) -> str:
    if not hasattr(optimizer, "rate"):
        return "none"
    with_momentum = isinstance(optimizer, GradientDescent) and optimizer.momentum
    return f"{optimizer.rate:g}" + (f", with μ = {optimizer.momentum}" if with_momentum else "")


def standings(results: Mapping[str, Any]) -> Markdown:
    """A race as a table. A median counts the failures, so it is blank if half the starts failed."""

    def median(costs: Array) -> str:
        return f"{np.median(costs):.0f}" if np.isfinite(np.median(costs)) else "–"

    entrants = results.values()
    columns = {
        "": list(results),
        "tuned rate": [_settings(r.optimizer) for r in entrants],
        "failures": [f"{np.isinf(r.epochs).sum()} of {len(r.epochs)}" for r in entrants],
        "median epochs": [median(r.epochs) for r in entrants],
        "evaluations": [median(r.evaluations) for r in entrants],
        "ms": [f"{r.milliseconds:.0f}" if median(r.epochs) != "–" else "–" for r in entrants],
    }
    return table(columns)
