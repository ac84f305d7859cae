"""Lessons 07 and 09: optimizers race down a toy surface."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..datasets.surfaces import NAMES
from ..kernels.conjugate_gradient import ConjugateGradient
from ..kernels.levenberg_marquardt import LevenbergMarquardt
from ..kernels.optimizer_base import Optimizer
from ..kernels.optimizers import GradientDescent, Quickprop
from ..kernels.run import Run
from .base import Lab, Preset
from .controls import choice, slider
from .replay import Replay
from .terrain import TerrainView, walk

GOAL = 1e-4


class _Race(Lab):
    played = ("step", 100)
    runners: ClassVar[tuple[str, ...]]
    steps: ClassVar[int]

    def __init__(self, surface: str, **settings: Any) -> None:
        self._replay = Replay(self._racing)
        super().__init__(
            step=slider("step", self.steps, 0, self.steps),
            surface=choice("surface", NAMES, surface),
            **settings,
        )

    def _racing(self, surface: str, *optimizers: Optimizer) -> Iterator[list[Run]]:
        yield [walk(surface, optimizer, self.steps) for optimizer in optimizers]

    def draw(self, figure: Figure) -> list[Artist]:
        self._view = TerrainView(figure, self.runners)
        side = self._view.side
        side.set(xlim=(0, self.steps), ylim=(1e-8, 1e2), yscale="log", xlabel="step", ylabel="error E")
        side.axhline(GOAL, color=plots.GREY, linewidth=1, linestyle=":")
        self._curves = [
            side.plot([], [], **plots.look(name) | {"markevery": [-1]})[0] for name in self.runners
        ]
        figure.legend(
            handles=self._curves, loc="upper center", bbox_to_anchor=(0.5, 0.94), ncols=len(self.runners)
        )
        return [*self._view.artists, *self._curves]

    def show(self, step: int, surface: str, *optimizers: Optimizer) -> str:
        (runs,) = self._replay.until(0, surface, *optimizers)
        self._view.show(surface, [run.path[: step + 1] for run in runs])
        terrain, reports = datasets.surface(surface), []
        for name, run, curve in zip(self.runners, runs, self._curves, strict=True):
            errors = np.append(terrain.error(np.array(terrain.start)), run.loss)[: step + 1]
            curve.set_data(np.arange(len(errors)), np.clip(errors, 1e-8, 1e2))
            failure = "diverged" if run.stop_reason == "diverged" and step >= run.epoch else "not there"
            reports.append(f"{name}: {np.argmax(errors < GOAL) if errors.min() < GOAL else failure}")
        return "steps to the dotted line. " + "; ".join(reports)


class Momentum(_Race):
    title = "Gradient descent with and without momentum, at the same rate"
    alt = "Two paths on a contour map, with and without momentum, beside their errors at each step."
    runners, steps = ("gradient descent", "momentum"), 150
    presets = {
        "Ravine": Preset({}, "Plain descent zigzags and is then slow. Momentum gains speed along the floor."),
        "Over the limit": Preset(
            {"rate": 0.085},
            "The walls have curvature 25, so the limit is 0.08. With momentum it is higher.",
        ),
        "Plateau": Preset(
            {"surface": "plateau", "rate": 0.4, "momentum": 0.9},
            "Almost no slope. Plain descent stays on a flat part. Momentum adds the small slopes up.",
        ),
        "Saddle": Preset(
            {"surface": "saddle", "momentum": 0.8},
            "Both go to the saddle and wait there. Later they leave it sideways.",
        ),
        "Local minimum": Preset(
            {"surface": "local minimum", "rate": 0.15, "momentum": 0.8},
            "Plain descent stops in the first minimum. Momentum passes through it.",
        ),
        "Too much momentum": Preset(
            {"surface": "bowl", "rate": 0.5, "momentum": 0.95},
            "In a round bowl there is nothing to gain, and momentum swings for a long time.",
        ),
    }

    def __init__(self) -> None:
        super().__init__(
            "ravine",
            rate=slider("rate η", 0.07, 0.005, 1, 0.005),
            momentum=slider("momentum μ", 0.5, 0, 0.99, 0.01),
        )

    def update(self, step: int, surface: str, rate: float, momentum: float) -> str:
        return self.show(step, surface, GradientDescent(rate), GradientDescent(rate, momentum))


class SecondOrder(_Race):
    title = "Three methods that use the curvature"
    alt = (
        "The paths of Quickprop, conjugate gradient and Levenberg-Marquardt on a contour map, "
        "beside their errors."
    )
    runners, steps = ("Quickprop", "CG", "LM"), 40
    presets = {
        "A quadratic": Preset(
            {"surface": "slanting ravine"},
            "Two weights, so conjugate gradient needs two steps. LM needs one.",
        ),
        "Along the axes": Preset(
            {"surface": "ravine"}, "Here the weights do not interact, which is what Quickprop assumes."
        ),
        "Heavy damping": Preset(
            {"damping": 3.0},
            "LM starts with short steps. Each success lowers the damping, so the steps grow.",
        ),
        "Plateau": Preset(
            {"surface": "plateau"},
            "CG's line search crosses the flat part quickly. Quickprop and LM need over 20 steps.",
        ),
    }

    def __init__(self) -> None:
        super().__init__(
            "banana",
            damping=slider("log₁₀ damping", -3, -6, 4, 0.25),
            rate=slider("Quickprop's rate", 0.01, 0.01, 0.3, 0.01),
        )

    def update(self, step: int, surface: str, damping: float, rate: float) -> str:
        return self.show(step, surface, Quickprop(rate), ConjugateGradient(), LevenbergMarquardt(10**damping))
