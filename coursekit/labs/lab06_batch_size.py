"""Lesson 06: the batch size and the schedule, on a bowl of two weights."""

from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..arrays import Array
from ..kernels.dataset import Dataset
from ..kernels.network import Network
from ..kernels.optimizers import GradientDescent, InverseTime
from ..kernels.training import steps
from ..plots.surfaces import CONTOURS, contour_lines
from .base import Lab, Preset
from .controls import choice, slider
from .replay import Replay

STEPS = 400
SCHEDULES = {"constant": None, "halved by step 20": InverseTime(20), "halved by step 1": InverseTime(1)}


class BatchSize(Lab):
    title = "Noisy steps go downhill, and then wander round the bottom"
    alt = (
        "A jittery path on the contours of a bowl, beside its error above the lowest possible, at each step."
    )
    played = ("step", 40)
    presets = {
        "One at a time": Preset({}, "It arrives after a few dozen penguins, and then never gets any closer."),
        "Batches of 64": Preset({"size": 64}, "A far lower floor, at 64 times the work for each step."),
        "A smaller rate": Preset(
            {"rate": 0.02}, "A lower floor for no extra work, but it takes longer to get there."
        ),
        "A falling rate": Preset(
            {"schedule": "halved by step 20"},
            "Large steps at first, and small ones later. The error goes on falling.",
        ),
        "Falling too soon": Preset(
            {"schedule": "halved by step 1"}, "The steps become tiny before the weights have arrived."
        ),
    }

    def __init__(self) -> None:
        flipper, mass = datasets.penguins(inputs=["flipper_length_mm", "body_mass_g"]).x.T
        self.data = Dataset(*((column - column.mean()) / column.std() for column in (flipper, mass)))
        self._best = np.array([0, np.mean(self.data.x * self.data.y)])
        self._replay = Replay(self._training)
        super().__init__(
            step=slider("step", STEPS, 0, STEPS, 2),
            size=choice("batch size B", [1, 4, 16, 64, 256]),
            rate=slider("rate η", 0.2, 0.01, 0.6, 0.01),
            schedule=choice("schedule", list(SCHEDULES)),
        )

    def _training(self, size: int, rate: float, schedule: str) -> Iterator[Array]:
        start = Network([1, 1]).with_weights([-1.2, -0.1])
        rule = GradientDescent(rate, schedule=SCHEDULES[schedule])
        yield start.weights
        yield from (
            run.weights for run in steps(start, datasets.batches(self.data, size, seed=0), rule, STEPS)
        )

    def _excess(self, weights: Array) -> Array:
        """E − lowest E. The input is scaled, so the bowl is round."""
        return ((weights[0] - self._best[0]) ** 2 + (weights[1] - self._best[1]) ** 2) / 2

    def draw(self, figure: Figure) -> list[Artist]:
        bowl, side = figure.subplots(1, 2)
        bowl.set(xlim=(-1.4, 0.9), ylim=(-0.3, 1.6), xlabel="bias b", ylabel="weight w", aspect="equal")
        bowl.plot(*contour_lines(bowl, self._excess), **CONTOURS)
        side.set(
            xlim=(1, STEPS), ylim=(1e-6, 3), xscale="log", yscale="log", xlabel="step", ylabel="E − lowest E"
        )
        (self._path,) = bowl.plot([], [], color=plots.MODEL, linewidth=0.9, marker="o", markevery=[-1])
        (self._curve,) = side.plot([], [], color=plots.MODEL, linewidth=1)
        return [self._path, *bowl.plot(*self._best, "*", color=plots.TRUTH), self._curve]

    def update(self, step: int, size: int, rate: float, schedule: str) -> str:
        path = np.transpose(self._replay.until(step, size, rate, schedule))
        excess = self._excess(path)
        self._path.set_data(*path)
        self._curve.set_data(np.arange(1, len(excess)), excess[1:])
        return (
            f"{step * size:,} penguins seen; over the later half of the steps, "
            f"E is {excess[len(excess) // 2 :].mean():.2g} above its lowest"
        )
