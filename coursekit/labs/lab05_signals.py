"""Lesson 05: signals go forward and errors go backward through a 2-2-1 network, one number at a time."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import plots
from ..kernels.dataset import Dataset
from ..kernels.mean_error import MeanError
from ..kernels.network import Network
from ..plots.lettering import Lettering
from .base import Lab, Preset
from .controls import slider

# The worked example of the lesson: b₁ b₂, u₁₁ u₁₂, u₂₁ u₂₂, then c, v₁ v₂.
WEIGHTS = np.array([0.1, -0.2, 0.5, -0.4, -0.6, 0.8, 0.2, 1.0, -1.5])
FORWARD, BACKWARD, GRADIENT = plots.TRAINING, plots.HELD_OUT, plots.MODEL
LAST_STAGE = 11
Label = tuple[int, Any, str, str]  # the stage at which it appears, where, what, and its colour


def _n(value: Any, digits: int = 3) -> str:
    return f"{round(float(value), digits) + 0:.{digits}f}".replace("-", "−")


def _products(a: Any, b: Any) -> str:
    return " + ".join(
        f"{_n(p)} × {_n(q)}" if q >= 0 else f"{_n(p)} × ({_n(q)})" for p, q in zip(a, b, strict=True)
    )


class Signals(Lab):
    title = "Forward to the error, then backward to every gradient"
    alt = "A 2-2-1 network with each weight, sum, value, error signal and gradient written in its place."
    size = (8.4, 4.3)
    played = ("stage", 1800)
    presets = {
        "From the start": Preset(
            {"stage": 0}, "The lesson's example. Step with the slider, and work out each number."
        ),
        "A silent input": Preset(
            {"x2": 0.0}, "Weights that leave x₂ get gradient 0: they had no part in the error."
        ),
        "Saturated": Preset(
            {"scale": 8.0, "target": 0.0}, "Badly wrong, yet every δ is tiny: the slopes are near 0."
        ),
        "Zero weights": Preset(
            {"scale": 0.0}, "No error signal gets through zero weights, and both hidden units are alike."
        ),
    }

    def __init__(self) -> None:
        super().__init__(
            stage=slider("stage", LAST_STAGE, 0, LAST_STAGE),
            x1=slider("input x₁", 1, -2, 2, 0.1),
            x2=slider("input x₂", 0.5, -2, 2, 0.1),
            target=slider("target y", 1, 0, 1, 0.1),
            scale=slider("weights ×", 1, 0, 8, 0.25),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        ax = figure.add_axes((0, 0.08, 1, 0.84))
        self._diagram = plots.NetworkDiagram(ax, Network([2, 2, 1]), unit_size=54)
        ax.set(xlim=(-0.25, 2.7), ylim=(-1.02, 1.02))
        for row, (word, colour) in enumerate(
            (("forward", FORWARD), ("error signal", BACKWARD), ("gradient", GRADIENT))
        ):
            ax.text(2.65, -0.65 - 0.12 * row, word, color=colour, ha="right")
        (self._ring,) = ax.plot([], [], "o", markersize=58, markerfacecolor="none", markeredgewidth=3)
        self._numbers = Lettering(ax.transData, 10, figure.dpi)
        return [self._ring, ax.add_collection(self._numbers, autolim=False)]

    def update(self, stage: int, x1: float, x2: float, target: float, scale: float) -> str:
        net = Network([2, 2, 1], "logistic", "logistic").with_weights(scale * WEIGHTS)
        objective = MeanError(net, Dataset([[x1, x2]], [target]))
        hidden, output = objective.space.layers
        error, _ = objective.error_and_gradient(net.weights)
        s, z = hidden.inputs[0] @ hidden.weights, output.sums[0, 0]
        x = (x1, x2)
        h = hidden.values[0]
        y_hat = output.values[0, 0]
        delta = output.deltas[0, 0]
        deltas = hidden.deltas[0]
        ins, mids, (out,) = self._diagram.places

        labels: list[Label] = [
            (0, out + (0.45, 0.08), f"y = {_n(target, 1)}", plots.TRUTH),
            (0, out + (0, 0.45), f"c = {_n(output.weights[0, 0], 2)}", plots.TRUTH),
            (4, out + (0, 0.06), f"z {_n(z)}", FORWARD),
            (5, out + (0, -0.06), f"ŷ {_n(y_hat)}", FORWARD),
            (6, out + (0.45, -0.08), f"E = {_n(error, 4)}", FORWARD),
            (7, out + (0, -0.33), f"δ = {_n(delta, 4)}", BACKWARD),
            (8, out + (0, 0.33), _n(output.gradient[0, 0], 4), GRADIENT),
        ]
        for j, (index, side) in enumerate((("₁", 1), ("₂", -1))):
            labels += [
                (0, ins[j], f"x{index} = {_n(x[j], 1)}", FORWARD),
                (
                    0,
                    mids[j] + (-0.1, 0.37 * side + 0.06),
                    f"b{index} = {_n(hidden.weights[0, j], 2)}",
                    plots.TRUTH,
                ),
                (1 + j, mids[j] + (0, 0.06), f"s {_n(s[j])}", FORWARD),
                (3, mids[j] + (0, -0.06), f"h {_n(h[j])}", FORWARD),
                (9 + j, mids[j] + (0.3, 0.27 * side), f"δ{index} = {_n(deltas[j], 4)}", BACKWARD),
                (11, mids[j] + (-0.1, 0.37 * side - 0.06), _n(hidden.gradient[0, j], 4), GRADIENT),
                *self._link(f"v{index}", (1.58, 0.42 * side), output, 1 + j, 0, 8),
                *self._link(f"u{index}{index}", (0.42, 0.66 * side), hidden, 1 + j, j, 11),
                *self._link(f"u{index}{'₂₁'[j]}", (0.1, 0.14 * side), hidden, 1 + j, 1 - j, 11),
            ]
        self._numbers.write((place, text, colour) for first, place, text, colour in labels if first <= stage)

        v = output.weights[1:, 0]
        story: list[tuple[Any, str]] = [
            (ins, "The inputs and the weights are given"),
            *(
                (
                    mids[[j]],
                    f"s{'₁₂'[j]} = {_n(hidden.weights[0, j])} + {_products(x, hidden.weights[1:, j])} = "
                    f"{_n(s[j])}",
                )
                for j in (0, 1)
            ),
            (mids, f"h₁ = σ({_n(s[0])}) = {_n(h[0])} and h₂ = σ({_n(s[1])}) = {_n(h[1])}"),
            ([out], f"z = {_n(output.weights[0, 0])} + {_products(h, v)} = {_n(z)}"),
            ([out], f"ŷ = σ({_n(z)}) = {_n(y_hat)}"),
            ([out], f"E = ½ (ŷ − y)² = ½ ({_n(y_hat - target)})² = {_n(error, 4)}"),
            (
                [out],
                f"δ = (ŷ − y) × ŷ(1 − ŷ) = {_n(y_hat - target)} × {_n(y_hat * (1 - y_hat))} = {_n(delta, 4)}",
            ),
            (
                [out],
                f"gradient = input × δ:  ∂E/∂v₁ = {_products(h[:1], [delta])} = "
                f"{_n(output.gradient[1, 0], 4)}, and so on",
            ),
            *(
                (
                    mids[[j]],
                    f"δ{i} = v{i} × δ × h{i}(1 − h{i}) = {_products([v[j]], [delta])} × "
                    f"{_n(h[j] * (1 - h[j]))} = {_n(deltas[j], 4)}",
                )
                for j, i in enumerate("₁₂")
            ),
            (
                mids,
                f"gradient = input × δ:  ∂E/∂u₂₁ = x₂ × δ₁ = {_n(x2, 1)} × ({_n(deltas[0], 4)}) = "
                f"{_n(hidden.gradient[2, 0], 4)}, and so on",
            ),
        ]
        places, sentence = story[stage]
        self._ring.set_data(*np.transpose(places))
        self._ring.set_markeredgecolor(FORWARD if stage < 7 else GRADIENT if stage in (8, 11) else BACKWARD)
        return sentence

    @staticmethod
    def _link(
        name: str, place: tuple[float, float], layer: Any, row: int, column: int, stage: int
    ) -> list[Label]:
        """A weight, and under it its gradient."""
        x, y = place
        return [
            (0, (x, y + 0.055), f"{name} = {_n(layer.weights[row, column], 2)}", plots.TRUTH),
            (stage, (x, y - 0.055), _n(layer.gradient[row, column], 4), GRADIENT),
        ]
