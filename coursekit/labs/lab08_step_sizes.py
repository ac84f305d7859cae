"""Lesson 08: each weight's step size, as RPROP adapts it."""

from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import plots
from ..datasets.surfaces import NAMES
from ..kernels.rprop import VARIANTS, Rprop
from ..kernels.run import Run
from .base import Lab, Preset
from .controls import choice, slider
from .replay import Replay
from .terrain import TerrainView, walk

STEPS = 80


class StepSizes(Lab):
    title = "Each weight finds its own step size"
    alt = "RPROP's path on a contour map, beside the length of each weight's move at each step."
    played = ("step", 150)
    presets = {
        "Ravine": Preset(
            {}, "w₂ passes its best value first, and its steps shrink while those of w₁ are still growing."
        ),
        "Plateau": Preset({"surface": "plateau"}, "The slope is almost 0, but RPROP uses only its sign."),
        "Tiny first step": Preset(
            {"first_step": -4.0}, "The step sizes become ten times larger in every 13 steps."
        ),
        "Slanting ravine": Preset(
            {"surface": "slanting ravine"}, "Both weights keep hitting the walls, so neither can speed up."
        ),
        "No growth": Preset(
            {"grow": 1.01, "first_step": -2.0}, "If the steps hardly grow, a small first step stays small."
        ),
    }

    def __init__(self) -> None:
        self._replay = Replay(self._walking)
        super().__init__(
            step=slider("step", STEPS, 0, STEPS),
            surface=choice("surface", NAMES, "ravine"),
            variant=choice("variant", VARIANTS, "iRprop-"),
            first_step=slider("log₁₀ first step", -1, -4, 0.5, 0.25),
            grow=slider("grow", 1.2, 1.01, 2.5, 0.01),
            shrink=slider("shrink", 0.5, 0.1, 0.95, 0.05),
        )

    def _walking(self, surface: str, rprop: Rprop) -> Iterator[Run]:
        yield walk(surface, rprop, STEPS)

    def draw(self, figure: Figure) -> list[Artist]:
        self._view = TerrainView(figure, ["RPROP"])
        side = self._view.side
        side.set(xlim=(0, STEPS), ylim=(5e-7, 100), yscale="log", xlabel="step", ylabel="length of the move")
        styles = [("o-", plots.MODEL, "$w_1$"), ("s-", plots.SERIES[1], "$w_2$")]
        self._moves = [
            side.plot([], [], s, color=c, label=name, linewidth=1, markersize=3)[0] for s, c, name in styles
        ]
        side.legend(loc="upper right", ncols=2)
        return [*self._view.artists, *self._moves]

    def update(
        self, step: int, surface: str, variant: str, first_step: float, grow: float, shrink: float
    ) -> str:
        (run,) = self._replay.until(0, surface, Rprop(10**first_step, grow, shrink, variant=variant))
        path = run.path[: step + 1]
        self._view.show(surface, [path])
        for line, moves in zip(self._moves, np.abs(np.diff(path, axis=0)).T, strict=True):
            line.set_data(1 + np.flatnonzero(moves), moves[moves > 0])  # a rest leaves a gap between dots
        return (
            f"after {len(path) - 1} steps the error is {run.loss[len(path) - 2]:.2g}"
            if step
            else "at the start"
        )
