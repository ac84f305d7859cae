"""One side of the playground: its settings, the run that they give, and the same run as code."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..experiments.growing import add_unit
from ..kernels.conjugate_gradient import ConjugateGradient
from ..kernels.dataset import Dataset
from ..kernels.levenberg_marquardt import LevenbergMarquardt
from ..kernels.mean_error import MeanError
from ..kernels.network import Network
from ..kernels.optimizers import Adam, GradientDescent, Quickprop
from ..kernels.penalties import WeightDecay, WeightElimination
from ..kernels.pruning import pruning_steps
from ..kernels.rprop import Rprop
from ..kernels.run import DivergenceWarning
from ..kernels.stopping import Patience
from ..kernels.training import steps

EPOCHS = 400
# Each is made from the rate, and goes with a batch size.
OPTIMIZERS: dict[str, tuple[Any, int | None]] = {
    "gradient descent": (GradientDescent, None),
    "batches of 10": (GradientDescent, 10),
    "momentum": (lambda rate: GradientDescent(rate, 0.9), None),
    "RPROP": (Rprop, None),
    "RMSprop": (lambda rate: Adam(rate, 0, 0.9), None),
    "Adam": (Adam, None),
    "Quickprop": (Quickprop, None),
    "CG": (lambda _: ConjugateGradient(), None),
    "LM": (lambda _: LevenbergMarquardt(), None),
}
PENALTIES = {"none": None} | {
    f"{name} {strength:g}": kind(strength)
    for name, kind in (("decay", WeightDecay), ("elimination", WeightElimination))
    for strength in (0.0001, 0.001, 0.01)
}
Edit = tuple[int, str]  # after that epoch, "prune" or "grow"


class Frame(NamedTuple):
    shape: Network  # the weights are apart, so that an epoch need not build a network
    weights: Array
    errors: tuple[float, float]  # on the training rows, and on the held-out ones
    remark: str = ""


def _written(value: Any) -> str:
    """A setting as code, without the arguments that are at their defaults."""
    if not hasattr(value, "__dataclass_fields__"):
        return repr(value)
    changed = [f"{f.name}={v!r}" for f in fields(value) if (v := getattr(value, f.name)) != f.default]
    return f"ck.{type(value).__name__}({', '.join(changed)})"


def _fewer(network: Network) -> int:
    """What one press of the button leaves: four weights in five."""
    return int(network.alive.sum()) * 4 // 5


@dataclass(frozen=True)
class Experiment:
    layers: int
    units: int
    activation: str
    optimizer: str
    rate: float
    penalty: str
    stopping: str
    seed: int
    edits: tuple[Edit, ...] = ()

    def _start(self, data: Dataset) -> Network:
        outputs = data.y.shape[1]
        sizes = [2, *[self.units] * self.layers, outputs]
        return Network(sizes, self.activation, "logistic" if outputs == 1 else "softmax", seed=self.seed)

    def _options(self) -> dict[str, Any]:
        make, batch = OPTIMIZERS[self.optimizer]
        options = {"optimizer": make(self.rate), "penalty": PENALTIES[self.penalty]}
        options |= {"batch_size": batch, "seed": self.seed} if batch else {}
        options |= {"stop": Patience(50)} if self.stopping == "yes" else {}
        return {name: value for name, value in options.items() if value is not None}

    def _stretches(self, end: int) -> Iterator[tuple[str, int]]:
        """Each edit up to the `end`, with the epochs that follow it."""
        edits = [(0, ""), *sorted((edit for edit in self.edits if edit[0] <= end), key=lambda edit: edit[0])]
        for (epoch, edit), (following, _) in zip(edits, [*edits[1:], (end, "")], strict=True):
            yield edit, following - epoch

    def _edited(self, net: Network, edit: str, training: Dataset) -> Network:
        if edit == "grow":
            return add_unit(net, training, seed=self.seed)
        keep = _fewer(net)
        smaller = pruning_steps(net, training, "obs", retrain=0, penalty=PENALTIES[self.penalty])
        return next((n for n in smaller if n.alive.sum() <= keep), net) if edit else net

    def frames(self, training: Dataset, held_out: Dataset) -> Iterator[Frame]:
        """One for each epoch from 0, with any edit at that epoch already made."""
        net, options = self._start(training), self._options()
        options |= {"validation": held_out} if "stop" in options else {}
        done = 0
        for edit, epochs in self._stretches(EPOCHS + 1):
            net = self._edited(net, edit, training)
            fit, judge = (MeanError(net, rows) for rows in (training, held_out))
            runs = steps(net, training, epochs=max(epochs, 1), **options)
            with np.errstate(over="ignore"):
                frame = Frame(
                    net, net.weights, (float(fit.error(net.weights)), float(judge.error(net.weights)))
                )
            for _ in range(epochs):
                yield frame
                with (
                    warnings.catch_warnings(action="ignore", category=DivergenceWarning),
                    np.errstate(over="ignore"),
                ):
                    if (run := next(runs, None)) is None:
                        frame = frame._replace(errors=(np.nan, np.nan))
                        continue
                    watched = run.validation_error if "stop" in options else judge.error(run.weights)
                kept = f"kept epoch {done + run.best_epoch}" if "stop" in options else ""
                ended = (
                    run.stop_reason if run.endings and run.stop_reason in ("diverged", "converged") else ""
                )
                frame = Frame(net, run.weights, (float(run.error), float(watched)), kept or ended)  # type: ignore[arg-type]
            net, done = net.with_weights(frame.weights), done + epochs

    def code(self, epoch: int, training: Dataset) -> list[str]:
        """Lines that leave this epoch's network in `net`, given `training` and `held_out`."""
        start = self._start(training)
        output = start.layers[-1].activation
        options = [f"{name}={_written(value)}" for name, value in self._options().items()]
        options += ["validation=held_out"] * (self.stopping == "yes")
        lines = [f"net = ck.Network({start.sizes}, {self.activation!r}, {output!r}, seed={self.seed})"]
        for edit, epochs in self._stretches(epoch):
            if edit == "grow":
                lines.append(f"net = ck.add_unit(net, training, seed={self.seed})")
            elif edit:
                penalty = _written(PENALTIES[self.penalty])
                lines.append(
                    "net = ck.prune(net, training, 'obs', net.alive.sum() * 4 // 5, retrain=False, "
                    f"penalty={penalty}).network"
                )
            if epochs:
                lines.append(f"net = ck.train(net, training, epochs={epochs}, {', '.join(options)}).network")
        return lines
