"""Lesson 14: a trained network reads digits that have been spoiled."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .. import datasets, plots
from ..kernels.network import Network
from ..kernels.penalties import WeightDecay
from ..kernels.training import steps
from .base import Lab, Preset
from .controls import slider


class Reader(Lab):
    title = "Noise and small moves fool the network"
    alt = (
        "A held-out digit, the same digit rebuilt from its principal components, "
        "and the network's ten outputs."
    )
    presets = {
        "Six numbers": Preset(
            {"components": 6}, "Six numbers in place of 64 leave a blur, and most digits survive it."
        ),
        "Noise": Preset(
            {"noise": 0.3}, "Go through the digits. The network is often unsure about the same ones as you."
        ),
        "Noise, and caution": Preset(
            {"noise": 0.3, "threshold": 0.9}, "It refuses many, and is right on far more of the rest."
        ),
        "One pixel across": Preset(
            {"shift": 1}, "You hardly notice. To the network, the ink has moved to other inputs."
        ),
        "Two pixels, and caution": Preset(
            {"digit": 6, "shift": 2, "threshold": 0.9},
            "Sure and wrong. Refusing is no help with pictures of a new kind.",
        ),
    }

    def __init__(self) -> None:
        training, self._held_out = datasets.split(datasets.digits(), stratify=True, seed=0)
        self._mean = training.x.mean(axis=0)
        centred = training.replace(x=training.x - self._mean)
        self._directions = np.linalg.eigh(centred.x.T @ centred.x)[1][:, ::-1]
        start = Network([64, 32, 10], "relu", output="softmax", seed=0, dtype=np.float32)
        *_, run = steps(start, centred, epochs=100, loss="cross_entropy", penalty=WeightDecay(1e-4))
        self._net = run.network
        self._specks = np.random.default_rng(0).standard_normal(self._held_out.x.shape)
        super().__init__(
            digit=slider("which digit", 0, 0, 99),
            components=slider("components", 64, 1, 64),
            noise=slider("noise", 0.0, 0.0, 0.6, 0.02),
            shift=slider("move across", 0, -2, 2),
            threshold=slider("refuse below", 0.0, 0.0, 0.99, 0.01),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        *pictures, outputs = figure.subplots(1, 3, width_ratios=[1, 1, 1.5])
        self._pixels = []
        for ax, title in zip(pictures, ("The picture", "From its components"), strict=True):
            self._pixels.append(ax.pcolormesh(np.zeros((8, 8)), cmap="Greys", vmin=0, vmax=1))
            ax.set(title=title, aspect="equal", ylim=(8, 0), xticks=[], yticks=[])
            ax.spines[:].set(visible=True, color=plots.GREY)
        outputs.set(
            title="The network's outputs", xlim=(-0.6, 9.6), ylim=(0, 1.05), xticks=range(10), xlabel="digit"
        )
        (self._bars,) = outputs.plot([], [], color=plots.MODEL, linewidth=12, solid_capstyle="butt")
        (self._truth,) = outputs.plot([], [], "v", color=plots.TRUTH, clip_on=False, label="true")
        self._threshold = outputs.axhline(0, color=plots.GREY, linestyle="--", linewidth=1)
        frames = [spine for ax in pictures for spine in ax.spines.values()]
        return [*self._pixels, *frames, self._bars, self._truth, self._threshold]

    def update(self, digit: int, components: int, noise: float, shift: int, threshold: float) -> str:
        framed = np.pad(self._held_out.x.reshape(-1, 8, 8), [(0, 0), (0, 0), (2, 2)])
        shown = framed[..., 2 - shift : 10 - shift].reshape(-1, 64) + noise * self._specks
        kept = self._directions[:, :components]
        seen = (shown - self._mean) @ kept @ kept.T
        outputs, labels = self._net.predict(seen), self._held_out.labels
        for pixels, picture in zip(self._pixels, (shown[digit], seen[digit] + self._mean), strict=True):
            pixels.set_array(picture.reshape(8, 8))
        self._bars.set_data(np.repeat(range(10), 3), np.outer(outputs[digit], [0, 1, np.nan]).ravel())
        self._truth.set_data([labels[digit]], [1.03])
        self._threshold.set_ydata([threshold])
        answered, wrong = outputs.max(axis=1) >= threshold, outputs.argmax(axis=1) != labels
        return (
            f"A true {labels[digit]} (▼). Of all {len(labels)} held-out digits, it answers {answered.sum()} "
            f"and gets {np.sum(wrong & answered)} of those wrong"
        )
