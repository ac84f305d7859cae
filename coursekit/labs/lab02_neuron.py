"""Lesson 02: a neuron's weights, set by hand, on two species of penguin."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..experiments.scores import accuracy
from ..kernels.network import Network
from ..plots.plane import line_ends
from .base import Lab, Preset
from .controls import slider


class Neuron(Lab):
    title = "Three numbers place the line"
    alt = (
        "Two species of penguin with a neuron's boundary and weight vector, beside each bird's weighted sum."
    )
    presets = {
        "Length alone": Preset(
            {"w1": 2.0, "w2": 0.0, "bias": 0.0},
            "With w₂ = 0 the depth is ignored, and the line stands upright.",
        ),
        "Shifted": Preset(
            {"w1": 2.0, "w2": 0.0, "bias": -1.0},
            "The bias slides the line along the arrow, without turning it.",
        ),
        "Both inputs": Preset(
            {"w1": 1.8, "w2": -0.8, "bias": -0.8},
            "A negative weight on depth tilts the line, and few birds are left wrong.",
        ),
        "All doubled": Preset(
            {"w1": 3.6, "w2": -1.6, "bias": -1.6},
            "The same line as for Both inputs: only the sums have spread out.",
        ),
    }

    def __init__(self) -> None:
        birds = datasets.penguins(["Adelie", "Chinstrap"], ["bill_length_mm", "bill_depth_mm"])
        self.data = datasets.Scaling.fit(birds)(birds)
        self._heights = self.data.labels + np.random.default_rng(0).uniform(-0.3, 0.3, len(birds))
        super().__init__(
            w1=slider("weight w₁", 1, -4, 4, 0.1),
            w2=slider("weight w₂", 1.5, -4, 4, 0.1),
            bias=slider("bias b", 0, -4, 4, 0.1),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        self._plane, strip = figure.subplots(1, 2)
        self._plane.set(
            xlim=(-3.6, 3.6), ylim=(-3, 3), aspect="equal", title="The line s = 0, and the direction of w"
        )
        plots.points(self._plane, self.data, 4.5)
        self._plane.set(xlabel="$x_1$: bill length, scaled", ylabel="$x_2$: bill depth, scaled")
        self._sums = plots.points(strip, self.data, 4.5)
        strip.set(
            xlim=(-12, 12), ylim=(-0.5, 1.5), xlabel="weighted sum s", ylabel="", title="Each bird's sum"
        )
        strip.set_yticks([0, 1], self.data.classes, rotation=90, va="center")
        strip.axvline(0, color=plots.MODEL)
        self._line = plots.line(self._plane, [1, 0], 0)
        self._arrow = self._plane.arrow(0, 0, 1, 0, width=0.05, color=plots.TRUTH, length_includes_head=True)
        return [self._line, self._arrow, *self._sums]

    def update(self, w1: float, w2: float, bias: float) -> str:
        w = np.array([w1, w2])
        self._line.set_data(*line_ends(self._plane, w, bias))
        foot = -bias * w / max(w @ w, 1e-9)
        self._arrow.set_data(x=foot[0], y=foot[1], dx=w1 / 2, dy=w2 / 2)
        self._arrow.set_visible(bool(w.any()))
        for label, marks in enumerate(self._sums):
            rows = self.data.labels == label
            marks.set_data(self.data.x[rows] @ w + bias, self._heights[rows])
        right = accuracy(Network([2, 1], output="step").with_weights([bias, w1, w2]), self.data)
        return f"{(1 - right) * len(self.data):.0f} of {len(self.data)} birds are on the wrong side"
