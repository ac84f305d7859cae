"""Lesson 13: a cascade grows on the two spirals."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..experiments.scores import accuracy
from ..kernels.cascade import cascade_steps
from ..kernels.network import Network
from .base import Lab, Preset
from .controls import choice, slider

MOST_UNITS = 16
POOLS = (1, 8, 32)


class Growing(Lab):
    title = "Each new unit reads all the earlier ones"
    alt = (
        "The newest hidden unit's value over the plane of the two spirals, beside the whole network's answer."
    )
    played = ("units", 700)
    presets = {
        "From no units": Preset(
            {"units": 0}, "Press ▶. The first unit can only draw a line. Watch the later ones."
        ),
        "Half way": Preset(
            {"units": 6}, "The sixth unit reads five earlier ones, so its boundary is no longer a line."
        ),
        "A pool of one": Preset(
            {"pool": 1, "units": 12},
            "With no choice among candidates, twelve units leave a dozen points wrong.",
        ),
        "A pool of 32": Preset(
            {"pool": 32, "units": 12}, "With a wider search for each, twelve units get every point right."
        ),
    }

    def __init__(self) -> None:
        self.data = datasets.two_spirals()
        self._grown: dict[int, list[Network]] = {}  # all at the start, so that no control has to wait
        for pool in POOLS:
            stages = cascade_steps(self.data, pool, seed=0)
            self._grown[pool] = [next(stages).network for _ in range(MOST_UNITS + 1)]
        super().__init__(units=slider("hidden units", 13, 0, MOST_UNITS), pool=choice("pool", POOLS, 8))

    def draw(self, figure: Figure) -> list[Artist]:
        self._regions, artists = [], list[Artist]()
        for ax, title in zip(
            figure.subplots(1, 2), ("The newest unit: low or high", "The network's answer"), strict=True
        ):
            ax.set(xlim=(-7, 7), ylim=(-7, 7), aspect="equal", title=title)
            marks = plots.points(ax, self.data, 4)
            self._regions.append(plots.Regions(ax, 90))
            artists += [self._regions[-1].shading, *marks]
        return artists

    def update(self, units: int, pool: int) -> str:
        net, (unit, whole) = self._grown[pool][units], self._regions
        unit.shading.set_visible(units > 0)
        if units:
            unit.shade((1 + net.predict(unit.grid, layer=units - 1)) / 2)
        whole.shade(net.predict(whole.grid))
        right = np.round(accuracy(net, self.data) * len(self.data))
        return (
            f"{units} hidden units, {net.weights.size} weights: {right:.0f} of {len(self.data)} points right"
        )
