"""Lessons 10 and 11: a network's fit to a few noisy points, by its size and by its epochs."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import datasets, plots
from ..arrays import Array
from ..kernels.dataset import Dataset
from ..kernels.levenberg_marquardt import LevenbergMarquardt
from ..kernels.network import Network
from ..kernels.run import Run
from ..kernels.training import steps
from .base import Lab, Preset
from .controls import slider
from .replay import Replay

GRID = np.linspace(-1, 1, 241)[:, None]
EPOCHS = 60


class _FitView:
    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-1, 1), ylim=(-2.2, 2.6), xlabel="x", ylabel="y", xticks=[-1, 0, 1])
        ax.plot(GRID, datasets.wave(GRID), "--", color=plots.TRUTH, linewidth=1, label="teacher")
        (self._points,) = ax.plot([], [], "o", color=plots.TRAINING, markersize=4, label="training")
        (self._fit,) = ax.plot([], [], color=plots.MODEL, label="network")
        ax.legend(loc="upper center", ncols=3, columnspacing=0.8, handlelength=1.2)
        self.artists: list[Artist] = [self._fit, self._points]

    def show(self, network: Network, data: Dataset) -> Array:
        outputs = network.predict(GRID)
        self._points.set_data(data.x, data.y)
        self._fit.set_data(GRID, np.clip(outputs, -100, 100))
        return outputs


class Capacity(Lab):
    title = "Too few units miss the curve; too many fit the noise"
    alt = (
        "A network's fit to noisy points round a wave, beside bars for its error on those points and "
        "on new ones."
    )
    presets = {
        "Too small": Preset({"units": 1}, "Both errors are high, and more patterns will not help. Try it."),
        "About right": Preset(
            {"units": 3}, "The error on new points is close to the noise, and no model can be below that."
        ),
        "Too large": Preset({}, "Almost no training error, and far more on new points. Try other samples."),
        "Large, with more data": Preset({"patterns": 150}, "The same network, and now it hardly overfits."),
        "Large, with no noise": Preset({"noise": 0.0}, "With no noise to fit, extra units do little harm."),
    }

    def __init__(self) -> None:
        super().__init__(
            units=slider("hidden units H", 10, 1, 12),
            patterns=slider("patterns P", 20, 5, 150),
            noise=slider("noise", 0.3, 0, 0.6, 0.02),
            seed=slider("sample", 4, 0, 30),  # the median of the 31, by its error on new points
        )

    def draw(self, figure: Figure) -> list[Artist]:
        fit, bars = figure.subplots(1, 2, width_ratios=(1.6, 1))
        self._view = _FitView(fit)
        bars.set(ylim=(0, 0.5), ylabel="mean squared error")
        self._bars = bars.bar(
            ["training", "noise", "new"], 0, color=[plots.TRAINING, plots.GREY, plots.HELD_OUT]
        )
        return [*self._view.artists, *self._bars]

    def update(self, units: int, patterns: int, noise: float, seed: int) -> str:
        data = datasets.noisy_wave(patterns, noise, seed=seed)
        start = Network([1, units, 1], init="nguyen-widrow", seed=0)
        run = deque(steps(start, data, LevenbergMarquardt(), 40), maxlen=1)[0]
        errors: list[Any] = [
            2 * run.error,
            noise**2,
            noise**2 + np.mean((self._view.show(run.network, data) - datasets.wave(GRID)) ** 2),
        ]
        for bar, error in zip(self._bars, errors, strict=True):
            bar.set_height(min(error, 1))
        return (
            f"{start.weights.size} weights. Training {errors[0]:.3f}; noise {errors[1]:.3f}; "
            f"new points {errors[2]:.3f}"
        )


class Stopping(Lab):
    title = "The fit passes through a good shape on its way to a bad one"
    alt = (
        "A network's fit to noisy points at one epoch, beside its training and validation errors over "
        "all the epochs."
    )
    played = ("epoch", 50)
    presets = {
        "From the start": Preset(
            {"epoch": 1}, "Press ▶. First a line, then the large bends, and last the noise."
        ),
        "Too late": Preset(
            {}, "The training error is still falling, and the validation error has long been rising."
        ),
        "Twice the size": Preset({"units": 24}, "Twice the weights, and the star is about as low as before."),
        "Little noise": Preset({"noise": 0.05}, "With little to overfit, the best epoch comes late."),
    }

    def __init__(self) -> None:
        self._replay = Replay(self._training)
        super().__init__(
            epoch=slider("epoch", EPOCHS, 1, EPOCHS),
            units=slider("hidden units H", 12, 2, 24),
            noise=slider("noise", 0.4, 0.05, 0.6, 0.05),
            seed=slider("sample", 0, 0, 30),
        )

    def _training(self, units: int, noise: float, seed: int) -> Iterator[tuple[list[Run], Array]]:
        rng = np.random.default_rng(seed)
        self._data = datasets.noisy_wave(20, noise, seed=rng)
        validation = datasets.noisy_wave(40, noise, seed=rng)
        start = Network([1, units, 1], seed=0)
        runs = list(steps(start, self._data, LevenbergMarquardt(damping=10), EPOCHS))
        runs += runs[-1:] * (EPOCHS - len(runs))  # if it converged early
        # Every epoch's weights as one population: a single pass gives the whole validation curve.
        outputs = start.with_weights([run.weights for run in runs]).predict(validation.x)
        yield runs, 0.5 * np.mean((outputs - validation.y) ** 2, axis=(1, 2))

    def draw(self, figure: Figure) -> list[Artist]:
        fit, side = figure.subplots(1, 2)
        self._view = _FitView(fit)
        side.set(xlim=(1, EPOCHS), ylim=(0, 0.5), xlabel="epoch", ylabel="error E")
        (self._train,) = side.plot([], [], color=plots.TRAINING, label="training")
        (self._valid,) = side.plot([], [], color=plots.HELD_OUT, label="validation")
        (self._best,) = side.plot([], [], "*", color=plots.TRUTH, markersize=11, label="best")
        side.legend(loc="upper center", ncols=3, columnspacing=0.8, handlelength=1.2)
        self._now = side.axvline(1, ymax=0.85, color=plots.GREY, linewidth=1)
        return [*self._view.artists, self._train, self._valid, self._best, self._now]

    def update(self, epoch: int, units: int, noise: float, seed: int) -> str:
        ((runs, validation),) = self._replay.until(0, units, noise, seed)
        self._view.show(runs[epoch - 1].network, self._data)
        best, epochs = validation.argmin(), np.arange(1, EPOCHS + 1)
        self._train.set_data(epochs, np.minimum([run.error for run in runs], 0.42))
        self._valid.set_data(epochs, np.minimum(validation, 0.42))
        self._best.set_data([best + 1], [validation[best]])
        self._now.set_xdata([epoch, epoch])
        return (
            f"validation error {validation[epoch - 1]:.3f} at epoch {epoch}; "
            f"its lowest is {validation[best]:.3f}, at epoch {best + 1}"
        )
