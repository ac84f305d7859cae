"""Lesson 05: gradient descent on XOR, driven by the reader's own backpropagation."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets
from ..arrays import Array
from ..experiments.scores import accuracy
from ..kernels.mean_error import MeanError
from ..kernels.network import Network
from .base import Lab, Preset
from .controls import slider
from .learning import LearningView
from .replay import Replay

EPOCHS = 800
Layers = list[tuple[Array, Array]]


class LearningXor(Lab):
    """`gradients(X, Y, layers)` gives ∂E/∂(weights, biases) for each layer of logistic units."""

    title = "Backpropagation learns XOR"
    alt = "The four XOR points on a plane tinted by the network's output, beside its error by epoch."
    played = ("epoch", 40)
    presets = {
        "From the start": Preset(
            {"epoch": 0}, "Press ▶. For a long time every output is near ½; then the plane splits."
        ),
        "Small steps": Preset(
            {"rate": 1.0}, "The same path, ten times slower. At the end it has only begun to learn."
        ),
        "One hidden unit": Preset(
            {"units": 1}, "One hidden unit draws one line, so three points is the most it gets."
        ),
        "Two hidden units": Preset(
            {"units": 2}, "Enough in principle. Move the seed: some starts never get there."
        ),
    }

    def __init__(self, gradients: Callable[[Array, Array, Layers], Layers] | None = None) -> None:
        self.data, self._gradients = datasets.xor(), gradients
        self._replay = Replay(self._training)
        super().__init__(
            epoch=slider("epoch", EPOCHS, 0, EPOCHS, 5),
            rate=slider("rate η", 10, 0.5, 30, 0.5),
            units=slider("hidden units", 4, 1, 8),
            seed=slider("seed", 0, 0, 20),
        )

    def _training(self, rate: float, units: int, seed: int) -> Iterator[tuple[Array, float]]:
        # Not ck.steps: the point of this lab is that the gradient may be the reader's.
        self._net = net = Network([2, units, 1], "logistic", "logistic", seed=seed)
        objective, layers = MeanError(net, self.data), [(U, b) for U, b, _ in net.layers]
        while True:
            if self._gradients is None:
                error, gradient = objective.error_and_gradient(net.weights)
            else:
                error, parts = objective.error(net.weights), self._gradients(self.data.x, self.data.y, layers)
                gradient = np.concatenate([np.ravel(part) for dU, db in parts for part in (db, dU)])
            yield net.weights.copy(), float(error)
            net.weights[...] -= rate * gradient

    def draw(self, figure: Figure) -> list[Artist]:
        self._view = LearningView(figure, self.data, (-0.5, 1.5), EPOCHS, (1e-4, 0.3))
        return self._view.artists

    def update(self, epoch: int, rate: float, units: int, seed: int) -> str:
        frames = self._replay.until(epoch, rate, units, seed)
        net = self._net.with_weights(frames[-1][0])
        self._view.show(net, [error for _, error in frames])
        outputs = ", ".join(f"{output:.2f}" for output in net.predict(self.data.x)[:, 0])
        return (
            f"epoch {epoch}: outputs {outputs} for targets 0, 1, 1, 0; "
            f"{4 * accuracy(net, self.data):.0f} of 4 right"
        )
