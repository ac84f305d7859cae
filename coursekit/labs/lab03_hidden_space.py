"""Lesson 03: two hidden units, set by hand, move the XOR points."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..arrays import Array
from ..kernels.network import Network
from ..plots.plane import line_ends
from .base import Lab, Preset
from .controls import choice, slider

UNIT_COLOURS = (plots.MODEL, plots.SERIES[1])


def widest_gap(points: Array, labels: Array) -> tuple[float, Array, float]:
    """The widest strip between two classes of two points: its width, and its middle's normal and bias."""
    # The strip lies at right angles to a pair of points, or along one.
    joins = (points[:, None] - points[None]).reshape(-1, 2)
    joins = np.vstack([joins, joins[:, ::-1] * [1, -1], [[1, 0]]])
    lengths = np.hypot(*joins.T)
    normals = joins[lengths > 1e-9] / lengths[lengths > 1e-9, None]
    heights = points @ normals.T
    low, high = heights[labels == 0].max(axis=0), heights[labels == 1].min(axis=0)
    best = np.argmax(high - low)
    return high[best] - low[best], normals[best], -(high[best] + low[best]) / 2


class HiddenSpace(Lab):
    title = "Two hidden units move the points until a line separates them"
    alt = (
        "The XOR points with two hidden units' lines, beside the same points and a bent grid in hidden space."
    )
    presets = {
        "OR and AND": Preset(
            {"angle1": 45, "shift1": -0.35, "angle2": 45, "shift2": 0.35},
            "Both orange points land in one place, and a line can cut them off.",
        ),
        "One for each corner": Preset(
            {"angle1": 135, "shift1": 0.35, "angle2": 315, "shift2": 0.35},
            "Another solution: each unit fires for one orange point, and the blue ones meet.",
        ),
        "Lines that cross": Preset(
            {"angle1": 30, "shift1": -0.35, "angle2": 60, "shift2": 0.35},
            "The grid is folded over, which brings the orange corners to one side.",
        ),
        "Copies of the inputs": Preset(
            {}, "Each unit repeats one input, so hidden space is XOR all over again."
        ),
        "Nearly linear": Preset(
            {"angle1": 45, "shift1": -0.35, "angle2": 45, "shift2": 0.35, "steepness": 1.0},
            "The lines of OR and AND, but gentle: the points stay almost in a row, "
            "and the gap almost closes.",
        ),
    }

    def __init__(self) -> None:
        self.data = datasets.xor()
        ticks, along = np.linspace(0, 1, 6), np.append(np.linspace(0, 1, 40), np.nan)
        rows = np.stack(np.meshgrid(along, ticks), axis=-1).reshape(-1, 2)
        self._mesh = np.vstack([rows, rows[:, ::-1]])
        super().__init__(
            angle1=slider("unit 1: angle", 0, 0, 355, 5),
            shift1=slider("unit 1: shift", 0, -1, 1, 0.05),
            angle2=slider("unit 2: angle", 90, 0, 355, 5),
            shift2=slider("unit 2: shift", 0, -1, 1, 0.05),
            steepness=slider("steepness", 8, 1, 30, 0.5),
            unit=choice("units", ["logistic", "step"]),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        self._inputs, self._hidden = figure.subplots(1, 2)
        self._inputs.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), aspect="equal", title="Input space")
        self._hidden.set(xlim=(-0.2, 1.2), ylim=(-0.2, 1.2), aspect="equal", title="Hidden space")
        self._inputs.plot(*self._mesh.T, color=plots.GREY, linewidth=0.6)
        plots.points(self._inputs, self.data, 12)
        (self._bent,) = self._hidden.plot([], [], color=plots.GREY, linewidth=0.6)
        self._moved = plots.points(self._hidden, self.data, 12)
        self._hidden.set_xlabel("$h_1$: unit 1", color=UNIT_COLOURS[0])
        self._hidden.set_ylabel("$h_2$: unit 2", color=UNIT_COLOURS[1])
        self._lines = [plots.line(self._inputs, [1, 0], 0, color=colour) for colour in UNIT_COLOURS]
        self._arrows = [self._inputs.arrow(0, 0, 1, 0, width=0.025, color=colour) for colour in UNIT_COLOURS]
        self._output = plots.line(self._hidden, [1, 0], 0, color=plots.TRUTH)
        return [*self._lines, *self._arrows, self._bent, self._output, *self._moved]

    def update(
        self, angle1: int, shift1: float, angle2: int, shift2: float, steepness: float, unit: str
    ) -> str:
        angles, shifts = np.radians([angle1, angle2]), np.array([shift1, shift2])
        normals = np.array([np.cos(angles), np.sin(angles)]).round(12)  # one column a unit
        biases = -shifts - normals.sum(axis=0) / 2  # shifts are measured from the square's centre
        for line, arrow, normal, shift, bias in zip(
            self._lines, self._arrows, normals.T, shifts, biases, strict=True
        ):
            line.set_data(*line_ends(self._inputs, normal, bias))
            x, y = 0.5 + shift * normal
            arrow.set_data(x=x, y=y, dx=0.12 * normal[0], dy=0.12 * normal[1])
        layer = Network([2, 2], output=unit).with_weights(steepness * np.append(biases, normals))
        breaks = np.isnan(self._mesh).any(axis=1, keepdims=True)
        self._bent.set_data(*np.where(breaks, np.nan, layer.predict(np.nan_to_num(self._mesh))).T)
        self._bent.set_visible(unit != "step")
        moved = layer.predict(self.data.x)
        for label, marks in enumerate(self._moved):
            marks.set_data(*moved[self.data.labels == label].T)
        gap, normal, bias = widest_gap(moved, self.data.labels)
        self._output.set_visible(gap > 1e-9)
        self._output.set_data(*line_ends(self._hidden, normal, bias))
        if gap > 1e-9:
            return f"separable: the black line solves XOR, with a gap of {gap:.2g} between the classes"
        return "not separable: no line in hidden space parts the orange points from the blue"
