"""Patterns with two inputs, and what a classifier does to the plane that they lie in."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.path import Path
from numpy.typing import ArrayLike

from ..arrays import Array
from ..kernels.dataset import Dataset
from .style import CLASSES, MARKERS, MODEL, THIRD_CLASS


def points(ax: Axes, data: Dataset, size: float = 5.5) -> list[Line2D]:
    """The patterns, each class in its colour and marker. Later drawing leaves the view as it is."""
    names = data.classes or [f"class {k}" for k in range(max(2, data.y.shape[-1]))]
    style: dict[str, Any] = {
        "markersize": size,
        "markeredgecolor": "white",
        "markeredgewidth": 0.5,
        "zorder": 3,
    }
    marks = [
        ax.plot(*data.x[data.labels == k].T, MARKERS[c], color=CLASSES[c], label=name, **style)[0]
        for k, name in enumerate(names)
        for c in [2 if name == THIRD_CLASS else k % 3]
    ]
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    if data.inputs:
        ax.set(xlabel=data.inputs[0], ylabel=data.inputs[1])
    return marks


def line_ends(ax: Axes, weights: ArrayLike, bias: float) -> Array:
    """Two points, as (xs, ys), that carry the line weights · x + bias = 0 right across the view."""
    normal, corners = np.asarray(weights, float), np.array([ax.get_xlim(), ax.get_ylim()])
    if not normal.any():
        return np.empty((2, 0))
    centre, reach = corners.mean(axis=1), np.hypot(*np.ptp(corners, axis=1))
    foot = centre - normal * (normal @ centre + bias) / (normal @ normal)
    along = np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    return foot[:, None] + np.outer(along, [-reach, reach])


def line(ax: Axes, weights: ArrayLike, bias: float, **style: Any) -> Line2D:
    """The line weights · x + bias = 0."""
    return ax.plot(*line_ends(ax, weights, bias), **{"color": MODEL, **style})[0]


class Regions:
    """A grid over the view, with shading and curves that can be redrawn from new values on it."""

    def __init__(self, ax: Axes, resolution: int = 200) -> None:
        self.ax = ax
        self._xs, self._ys = (np.linspace(*ends, resolution) for ends in (ax.get_xlim(), ax.get_ylim()))
        self.grid = np.stack(np.meshgrid(self._xs, self._ys), axis=-1).reshape(-1, 2)
        self.shading = PathCollection([], linewidths=0, zorder=0, transform=ax.transData)
        ax.add_collection(self.shading, autolim=False)

    def _contours(self, values: Array) -> Any:
        heights = np.reshape(values, (len(self._ys), len(self._xs))).astype(float)
        return contour_generator(
            self._xs, self._ys, heights, fill_type="ChunkCombinedCode", line_type="ChunkCombinedNan"
        )

    def shade(self, outputs: Array) -> None:
        """Tint each class's region. One output is cut at ½, and is paler between 0.1 and 0.9."""
        outputs = np.reshape(outputs, (len(self.grid), -1))
        if outputs.shape[1] == 1:
            one = self._contours(outputs)
            levels = [
                (-np.inf, 0.1, 0, 0.26),
                (0.1, 0.5, 0, 0.11),
                (0.5, 0.9, 1, 0.13),
                (0.9, np.inf, 1, 0.3),
            ]
            areas = [(one.filled(low, high), k, depth) for low, high, k, depth in levels]
        else:
            leads = [
                outputs[:, k] - np.delete(outputs, k, axis=1).max(axis=1) for k in range(outputs.shape[1])
            ]
            areas = [(self._contours(lead).filled(0, np.inf), k, 0.22) for k, lead in enumerate(leads)]
        drawn = [
            (corners, codes, k, depth) for ([corners], [codes]), k, depth in areas if corners is not None
        ]
        self.shading.set_paths([Path(corners, codes) for corners, codes, _, _ in drawn])
        self.shading.set_facecolor(
            [tuple(1 - depth * (1 - np.array(to_rgb(CLASSES[k])))) for *_, k, depth in drawn]
        )

    def curve(self, outputs: Array, level: float = 0.5) -> Array:
        """Where the outputs equal `level`, as (xs, ys)."""
        ([corners],) = self._contours(outputs).lines(level)
        return np.empty((2, 0)) if corners is None else corners.T


def regions(ax: Axes, classifier: Callable[[Array], Array], resolution: int = 300) -> None:
    """Tint the view by the class that `classifier`, from (P, 2) to (P, m), gives each point."""
    view = Regions(ax, resolution)
    view.shade(classifier(view.grid))


def boundary(ax: Axes, function: Callable[[Array], Array], level: float = 0.5, **style: Any) -> None:
    """The curve on which `function`, from (P, 2) to (P, 1), equals `level`."""
    view = Regions(ax)
    ax.plot(*view.curve(function(view.grid), level), **{"color": MODEL, **style})


def heights(ax: Axes, function: Callable[[Array], Array], label: str = "") -> None:
    """A function of the plane with values from 0 to 1, darker where higher. `label` adds a colour bar."""
    values = np.reshape(function(Regions(ax, 150).grid), (150, 150))
    image = ax.imshow(values, "RdPu", vmin=0, vmax=1, origin="lower", extent=(*ax.get_xlim(), *ax.get_ylim()))
    if label:
        ax.figure.colorbar(image, label=label, shrink=0.8)
