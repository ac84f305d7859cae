"""Lesson 12: a drawn network loses its weights one at a time."""

from collections import deque

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..experiments.scores import accuracy
from ..kernels.network import Network
from ..kernels.penalties import WeightDecay
from ..kernels.pruning import pruning_steps
from ..kernels.training import steps
from .base import Lab, Preset
from .controls import choice, slider

METHODS = ("OBS", "OBD", "magnitude")
WEIGHTS = 58


class Surgery(Lab):
    title = "How many weights can be removed?"
    alt = (
        "A 17-3-1 network with only its remaining connections drawn, "
        "beside its accuracy as weights are removed."
    )
    size = (8.4, 4.6)
    played = ("removed", 250)
    presets = {
        "From the start": Preset(
            {"removed": 0}, "Press ▶. The inputs that the rule ignores lose their weights early."
        ),
        "By magnitude": Preset(
            {"method": "magnitude"},
            "With no retraining, the accuracy falls after about 30 removals.",
        ),
        "By OBS": Preset({}, "OBS corrects the other weights after each removal, so it gets further."),
        "With retraining": Preset(
            {"retraining": "yes", "removed": 42}, "Only a1, a2 and a5 are left: the three in the rule."
        ),
    }

    def __init__(self) -> None:
        self._training, self._test = datasets.monks(1, seed=0)
        decay, start = WeightDecay(1e-4), Network([17, 3, 1], output="logistic", seed=0)
        self._net = deque(steps(start, self._training, epochs=300, penalty=decay), maxlen=1)[0].network
        self._paths = {}  # all six at the start, so that no control has to wait
        for method in METHODS:
            for retraining, epochs in (("no", 0), ("yes", 40)):
                path = [
                    self._net,
                    *pruning_steps(self._net, self._training, method, retrain=epochs, penalty=decay),
                ]
                together = self._net.with_weights([net.weights for net in path])
                self._paths[method, retraining] = (
                    path,
                    [100 * accuracy(together, d) for d in (self._training, self._test)],
                )
        super().__init__(
            removed=slider("weights removed", 36, 0, WEIGHTS),
            method=choice("method", METHODS),
            retraining=choice("retraining", ("no", "yes")),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        drawing, side = figure.subplots(1, 2)
        self._diagram = plots.weights(drawing, self._net, self._training.inputs)
        side.set(xlim=(WEIGHTS, 0), ylim=(45, 102), xlabel="weights left, with biases", ylabel="right (%)")
        self._curves = [
            side.plot([], [], color=c, label=name)[0]
            for c, name in ((plots.TRAINING, "training"), (plots.HELD_OUT, "all 432 robots"))
        ]
        side.legend(loc="lower left")
        return [self._diagram.connections, self._diagram.units, *self._curves]

    def update(self, removed: int, method: str, retraining: str) -> str:
        path, scores = self._paths[method, retraining]
        self._diagram.weigh(path[removed])
        for curve, score in zip(self._curves, scores, strict=True):
            curve.set_data(WEIGHTS - np.arange(removed + 1), score[: removed + 1])
        return (
            f"{WEIGHTS - removed} weights left: {scores[0][removed]:.1f}% right in training, "
            f"{scores[1][removed]:.1f}% of all robots"
        )
