"""The jobs that every program is timed on. All start from the same weights, with tanh hidden units."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

import coursekit as ck
from coursekit.arrays import Array

Layers = list[tuple[Array, Array]]  # weights and biases
Trained = Callable[[], object]  # does the work; returns the layers, or for a cascade its mean error


def _spirals() -> ck.Dataset:
    data = ck.datasets.two_spirals()
    return data.replace(x=data.x / 3)


def _sunspots() -> ck.Dataset:
    years, spots = ck.datasets.sunspots()
    rows = np.lib.stride_tricks.sliding_window_view(spots[years <= 1920] / 100 - 0.5, 13)
    return ck.Dataset(rows[:, :12], rows[:, 12])


def _pictures() -> ck.Dataset:
    """The size of MNIST's: ten noisy classes."""
    rng = np.random.default_rng(0)
    labels = rng.integers(10, size=20_000)
    return ck.Dataset(
        0.1 * (rng.normal(size=(10, 784))[labels] + 3 * rng.normal(size=(20_000, 784))), np.eye(10)[labels]
    )


def _scaled(data: ck.Dataset) -> ck.Dataset:
    return ck.datasets.Scaling.fit(data)(data)


DATA = {
    "XOR": ck.datasets.xor,
    "spirals": _spirals,
    "digits": ck.datasets.digits,
    "pictures": _pictures,
    "sunspots": _sunspots,
    "encoder": ck.datasets.encoder,
    "penguins": lambda: _scaled(ck.datasets.penguins()),
    "tumours": lambda: _scaled(ck.datasets.breast_cancer()),
    "parity": lambda: ck.datasets.parity(3),
}


@dataclass(frozen=True)
class Job:
    """The `method` is RPROP, momentum, LM or cascade. A cascade's `copies` are its runs."""

    problem: str
    sizes: tuple[int, ...]
    method: str
    epochs: int
    copies: int | None = None
    batch: int | None = None
    rate: float = 0.01
    softmax: bool = False
    dtype: str = "float32"

    @cached_property
    def data(self) -> ck.Dataset:
        data = DATA[self.problem]()
        return ck.Dataset(data.x.astype(self.dtype), data.y.astype(self.dtype))

    @cached_property
    def start(self) -> ck.Network:
        output = "softmax" if self.softmax else "linear"
        return ck.Network(self.sizes, output=output, copies=self.copies, seed=0, dtype=self.dtype)

    @property
    def loss(self) -> str:
        return "cross_entropy" if self.softmax else "squared"

    def orders(self) -> list[Array]:
        """The order of the patterns in each epoch, as `ck.train(seed=0)` draws it."""
        rng = np.random.default_rng(0)
        return [rng.permutation(len(self.data)) for _ in range(self.epochs)]

    def error(self, result: object) -> float:
        """The median over the copies, measured in one way for every program."""
        if not isinstance(result, list):
            return float(result)  # type: ignore[arg-type]
        parts = [np.asarray(part) for U, b in result for part in (b, np.reshape(U, (*np.shape(b)[:-1], -1)))]
        return float(
            np.median(
                ck.loss_and_gradient(
                    self.start.with_weights(np.concatenate(parts, -1)), self.data, self.loss
                )[0]
            )
        )

    def __str__(self) -> str:
        if self.method == "cascade":
            return f"{self.problem}, cascade-correlation, {self.copies} runs"
        parts = [f"{self.problem} {'-'.join(map(str, self.sizes))}{' softmax' * self.softmax}", self.method]
        parts += [f"{self.copies} copies"] * bool(self.copies) + [f"batches of {self.batch}"] * bool(
            self.batch
        )
        return ", ".join([*parts, f"{self.epochs} epochs"])


_TRAINING = [
    Job("XOR", (2, 4, 1), "RPROP", 1000),
    Job("XOR", (2, 4, 1), "RPROP", 300, copies=1000),
    Job("spirals", (2, 32, 1), "RPROP", 1000),
    Job("spirals", (2, 16, 1), "RPROP", 300, copies=50),
    Job("digits", (64, 32, 10), "RPROP", 200),
    Job("digits", (64, 32, 10), "momentum", 2, batch=1, rate=0.001),
    Job("pictures", (784, 128, 10), "momentum", 2, batch=128),
]
GROUPS = {
    "float32": _TRAINING,
    "float64": [
        *(replace(job, dtype="float64") for job in _TRAINING),
        Job("sunspots", (12, 8, 1), "LM", 100, dtype="float64"),
        Job("spirals", (2, 1), "cascade", 30, copies=20, dtype="float64"),
    ],
    "other": [  # shapes that the kernels were not tuned on, in the default precision
        Job("spirals", (2, 12, 12, 12, 1), "RPROP", 500, dtype="float64"),
        Job("encoder", (8, 3, 8), "RPROP", 300, copies=10, dtype="float64"),
        Job("parity", (3, 5, 1), "RPROP", 200, copies=3000, dtype="float64"),
        Job("penguins", (4, 8, 3), "RPROP", 100, copies=10, softmax=True, dtype="float64"),
        Job("tumours", (30, 20, 10, 1), "momentum", 20, batch=16, dtype="float64"),
    ],
}
