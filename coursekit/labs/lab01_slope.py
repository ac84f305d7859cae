"""Lesson 01: one slope, learned from noisy examples one at a time."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from .base import Lab, Preset
from .controls import choice, slider

EXAMPLES = 60
RULES = ("ΔA = L·e/x", "ΔA = η·e·x, with η = L / mean(x²)")


class Slope(Lab):
    title = "One slope, corrected after each example"
    alt = (
        "Noisy examples around a true line with the learned line over them, "
        "beside the slope after each example."
    )
    played = ("seen", 200)
    presets = {
        "Full correction": Preset(
            {"rate": 1.0}, "The line goes through the newest example, and forgets all the others."
        ),
        "Cautious": Preset({"rate": 0.03}, "A smooth path, but 60 examples are not enough to arrive."),
        "No noise": Preset(
            {"rate": 1.0, "noise": 0.0}, "With exact examples, one full correction is enough."
        ),
        "Overshooting": Preset(
            {"rate": 2.05, "noise": 0.0}, "Past L = 2, each correction makes the error larger."
        ),
        "Tiny x": Preset(
            {"smallest": 0.0, "noise": 0.8}, "Examples near x = 0 throw the slope about. Now change the rule."
        ),
    }

    def __init__(self) -> None:
        super().__init__(
            seen=slider("examples seen", EXAMPLES, 0, EXAMPLES),
            rate=slider("rate L", 0.2, 0.01, 2.1, 0.01),
            noise=slider("noise", 0.5, 0, 1, 0.05),
            smallest=slider("smallest x", 1, 0, 2, 0.05),
            rule=choice("rule", RULES),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        plane, path = figure.subplots(1, 2)
        plane.set(xlim=(0, 3.1), ylim=(-1.5, 6.5), xlabel="x", ylabel="target y", title="The examples so far")
        path.set(
            xlim=(0, EXAMPLES), ylim=(-0.5, 3.5), xlabel="examples seen", ylabel="slope A", title="The slope"
        )
        plane.plot([0, 3.1], [0, 4.65], "--", color=plots.TRUTH, linewidth=1, label="true line")
        path.axhline(1.5, linestyle="--", color=plots.TRUTH, linewidth=1)
        (self._old,) = plane.plot([], [], "o", color=plots.GREY, markersize=4)
        (self._line,) = plane.plot([], [], color=plots.MODEL, label="learned line")
        (self._new,) = plane.plot([], [], "D", color=plots.TRUTH, label="newest example")
        (self._path,) = path.plot([], [], color=plots.MODEL, marker="o", markevery=[-1])
        plane.legend(loc="upper left")
        return [self._old, self._line, self._new, self._path]

    def update(self, seen: int, rate: float, noise: float, smallest: float, rule: str) -> str:
        data = datasets.noisy_slope(EXAMPLES, noise, smallest=smallest, seed=0)
        mean_square = np.mean(data.x**2)
        xs, targets, slopes = data.x[:seen, 0], data.y[:seen, 0], [0.25]
        for x, target in zip(xs, targets, strict=True):
            error = target - slopes[-1] * x
            slopes.append(slopes[-1] + rate * error * (1 / x if rule == RULES[0] else x / mean_square))
        self._old.set_data(xs, targets)
        self._new.set_data(xs[-1:], targets[-1:])
        self._line.set_data([0, 3.1], [0, 3.1 * np.clip(slopes[-1], -1e3, 1e3)])
        self._path.set_data(np.arange(seen + 1), np.clip(slopes, -1e3, 1e3))
        return f"after {seen} examples A = {slopes[-1]:.4g}; the true slope is 1.5"
