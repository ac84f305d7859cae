"""The picture that the labs on toy surfaces share: paths on a contour map, beside curves by step."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..arrays import Array
from ..datasets.surfaces import Terrain
from ..kernels.run import DivergenceWarning, Run
from ..kernels.training import surface_steps
from ..plots.surfaces import CONTOURS, contour_lines


def walk(surface: str, optimizer: Any, steps: int) -> Run:
    terrain = datasets.surface(surface)
    with warnings.catch_warnings(action="ignore", category=DivergenceWarning):  # the lab's own line says so
        *_, run = surface_steps(terrain, terrain.start, optimizer, steps)
    return run


class TerrainView:
    """A path for each of `runners`; `side` is the caller's to fill."""

    def __init__(self, figure: Figure, runners: Sequence[str]) -> None:
        self._map, self.side = figure.subplots(1, 2, width_ratios=(1.25, 1))
        self._map.set(
            xlim=Terrain.view[0], ylim=Terrain.view[1], xlabel="$w_1$", ylabel="$w_2$", aspect="equal"
        )
        (self._contours,) = self._map.plot([], [], **CONTOURS)
        thin = {"linewidth": 1.2, "markersize": 3, "markevery": 1}
        self._paths = [self._map.plot([], [], **plots.look(name) | thin)[0] for name in runners]
        self._maps: dict[str, Array] = {}
        self.artists: list[Artist] = [self._contours, *self._paths]

    def show(self, surface: str, paths: Sequence[Array]) -> None:
        if surface not in self._maps:
            self._maps[surface] = contour_lines(self._map, datasets.surface(surface).height)
        self._contours.set_data(*self._maps[surface])
        for line, path in zip(self._paths, paths, strict=True):
            line.set_data(*np.clip(path, -50, 50).T)
