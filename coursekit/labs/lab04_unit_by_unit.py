"""Lesson 04: a curve built from one tanh unit after another."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from .. import plots
from ..arrays import Array
from ..experiments.greedy import grow_greedily
from ..kernels.dataset import Dataset
from ..kernels.network import Network
from .base import Lab, Preset
from .controls import choice, slider
from .replay import Replay

MOST_UNITS = 25
JUMP = 0.2
TARGETS: dict[str, Callable[[Array], Array]] = {
    "wave": lambda x: np.sin(6 * x) * np.exp(-x) / 2,
    "corner": lambda x: 2 * np.abs(x) - 1,
    "jump": lambda x: np.sign(x - JUMP) * 0.7,
    "chirp": lambda x: np.sin(5 * (x + 1) ** 2),
}


class UnitByUnit(Lab):
    title = "Each unit adds one S-shaped curve to the sum"
    alt = "A target curve with the network's fit, beside the weighted curve of each hidden unit."
    played = ("units", 450)
    presets = {
        "From one unit": Preset(
            {"units": 1},
            "Press ▶. Each new unit steps between a stretch that was too low and one that was too high.",
        ),
        "No choice": Preset({"candidates": 1}, "Each new unit is simply random, and many are wasted."),
        "A jump": Preset(
            {"target": "jump", "units": 20},
            "Not continuous: the mean error shrinks, but the largest error never gets below half the jump.",
        ),
        "Gentle units": Preset(
            {"steepness": 1.0},
            "Nearly straight units can still do it, with huge output weights that almost cancel.",
        ),
    }

    def __init__(self) -> None:
        self._x = np.sort([*np.linspace(-1, 1, 160), JUMP - 1e-9, JUMP + 1e-9])[:, None]
        self._replay = Replay(self._growing)
        super().__init__(
            units=slider("hidden units", 8, 1, MOST_UNITS),
            target=choice("target", list(TARGETS)),
            candidates=slider("candidates", 50, 1, 100),
            steepness=slider("steepness", 8, 1, 30, 0.5),
        )

    def _growing(self, target: str, candidates: int, steepness: float) -> Iterator[Network]:
        return grow_greedily(
            Dataset(self._x, TARGETS[target](self._x)), MOST_UNITS, candidates, steepness, seed=0
        )

    def draw(self, figure: Figure) -> list[Artist]:
        fit, parts = figure.subplots(1, 2)
        fit.set(xlim=(-1, 1), ylim=(-1.5, 1.9), xlabel="x", ylabel="y", title="The sum")
        parts.set(
            xlim=(-1, 1),
            ylim=(-1.5, 1.5),
            xlabel="x",
            ylabel="$v_j h_j$",
            title="The shares; the newest in colour",
        )
        (self._target,) = fit.plot([], [], "--", color=plots.TRUTH, linewidth=1.2, label="target")
        (self._fit,) = fit.plot([], [], color=plots.MODEL, label="network")
        fit.legend(loc="upper center", ncols=2)
        self._older = parts.add_collection(LineCollection([], colors=plots.GREY, linewidths=1), autolim=False)
        (self._newest,) = parts.plot([], [], color=plots.MODEL)
        return [self._fit, self._target, self._older, self._newest]

    def update(self, units: int, target: str, candidates: int, steepness: float) -> str:
        net = self._replay.until(units - 1, target, candidates, steepness)[-1]
        x, y, outputs = self._x[:, 0], TARGETS[target](self._x), net.predict(self._x)
        shares = np.clip(net.predict(self._x, layer=0) * net.layers[1].weights.T, -100, 100).T
        self._target.set_data(x, y[:, 0])
        self._fit.set_data(x, outputs[:, 0])
        self._older.set_segments([np.column_stack([x, share]) for share in shares[:-1]])
        self._newest.set_data(x, shares[-1])
        errors, largest = np.abs(outputs - y), np.abs(net.layers[1].weights).max()
        return (
            f"mean squared error {np.mean(errors**2):.2g}; largest error {errors.max():.2g}; "
            f"largest output weight {largest:.3g}"
        )
