"""A network with its encoding: from a table's rows to answers in the table's own terms (lesson 16)."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from .. import storage
from ..arrays import Array, Seed
from ..datasets.preparation import k_fold, split
from ..experiments.training import train
from ..kernels.network import Network
from ..kernels.optimizers import Adam
from ..kernels.penalties import WeightDecay
from ..kernels.stopping import Patience
from .encoding import Encoding, Quantity, Table, notify
from .reading import read_rows
from .spreadsheet import Source

COMMITTEE = 5
MANY_ROWS, MANY_NUMBERS = 10_000, 2_000_000  # above either, batches beat the whole (lesson 06)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"


@dataclass(frozen=True, repr=False)
class Report:
    """`error` is the root mean square miss in the target's units, or the share of rows classed wrongly.

    `baseline` is the same for the best constant answer. `confusion` counts true against answered classes.
    """

    target: str
    rows: int
    error: float
    baseline: float
    confusion: pd.DataFrame | None = None

    def __repr__(self) -> str:
        start = f"{self.target}, on {self.rows:,} rows:"
        if self.confusion is None:
            return (
                f"{start} off by {_figure(self.error)} (root mean square). "
                f"Their own mean, the best constant, is off by {_figure(self.baseline)}."
            )
        return (
            f"{start} {1 - self.error:.1%} right. Answering with their commonest class gets "
            f"{1 - self.baseline:.1%}.\n{self.confusion}"
        )


@dataclass(frozen=True)
class Model:
    """A trained `network` and the `encoding` of its data. A population answers with its copies' mean."""

    network: Network
    encoding: Encoding

    def __post_init__(self) -> None:
        wanted = len(self.encoding.inputs), self.encoding.outputs
        if (self.network.sizes[0], self.network.sizes[-1]) != wanted:
            raise ValueError(
                f"This encoding has {wanted[0]} inputs and {wanted[1]} output(s), unlike {self.network}."
            )

    @classmethod
    def fit(
        cls,
        training: Table,
        validation: Table | None = None,
        *,
        hidden: Sequence[int] = (32,),
        seed: Seed = None,
        progress: bool = True,
    ) -> "Model":
        """Train five networks with a little decay, and stop each early; or on a large table, one.

        Without `validation`, each holds out its own fifth of the training rows.
        """
        rng, encode = np.random.default_rng(seed), Encoding.fit(training)
        data, large = (
            encode(training),
            len(training) > MANY_ROWS or len(training) * len(encode.inputs) > MANY_NUMBERS,
        )
        if validation is not None:
            held_out = encode(validation)
        elif len(data) < COMMITTEE:
            raise ValueError(f"{len(data)} rows are too few to train on and to validate with.")
        elif large:
            data, held_out = split(data, 0.2, stratify=bool(data.classes), seed=rng)
        else:
            data, held_out = k_fold(data, COMMITTEE, stratify=bool(data.classes), seed=rng)
        sizes = [len(encode.inputs), *np.atleast_1d(hidden).tolist(), encode.outputs]
        start = Network(
            sizes, output=encode.unit, copies=None if large else COMMITTEE, seed=rng, dtype=np.float32
        )
        recipe: dict[str, Any] = (
            {"optimizer": Adam(0.002), "batch_size": 256, "epochs": 200, "stop": Patience(5), "seed": rng}
            if large
            else {"epochs": 1000, "stop": Patience(50)}
        )
        decay = WeightDecay(1 / len(data))
        run = train(
            start, data, validation=held_out, loss=encode.loss, penalty=decay, progress=progress, **recipe
        )
        return cls(run.network, encode)

    def _outputs(self, frame: pd.DataFrame) -> tuple[Array, list[str]]:
        x, notes = self.encoding.x(frame)
        outputs = self.network.predict(x).astype(float)
        outputs = outputs.mean(axis=0) if self.network.copies else outputs
        return np.hstack([1 - outputs, outputs]) if len(self.encoding.classes) == 2 else outputs, notes

    def _answers(self, outputs: Array) -> Array:
        if isinstance(target := self.encoding.target, Quantity):
            return target.mean + target.spread * outputs[:, 0]
        return np.array(target.levels, object)[outputs.argmax(axis=1)]

    def _frame(self, rows: Table | Source, with_target: bool, options: dict[str, Any]) -> pd.DataFrame:
        return read_rows(
            rows.frame if isinstance(rows, Table) else rows, self.encoding, with_target, **options
        )

    def predict(self, rows: Table | Source, **options: Any) -> Array:
        """For each row of a file, DataFrame or dictionary: a value in the target's units, or a class."""
        outputs, notes = self._outputs(self._frame(rows, False, options))
        notify(notes, rows)
        return self._answers(outputs)

    def probabilities(self, rows: Table | Source, **options: Any) -> pd.DataFrame:
        """A column for each class."""
        if not self.encoding.classes:
            raise ValueError(
                f"{self.encoding.target.name!r} is a quantity, so it has no classes. Use predict."
            )
        outputs, notes = self._outputs(self._frame(rows, False, options))
        notify(notes, rows)
        return pd.DataFrame(outputs, columns=list(self.encoding.classes))

    def report(self, rows: Table | Source, **options: Any) -> Report:
        """The error on rows whose target is known."""
        frame, name = self._frame(rows, True, options), self.encoding.target.name
        known = frame[name].notna()
        if not known.any():
            raise ValueError(f"None of these rows has a {name!r} to compare with.")
        outputs, notes = self._outputs(frame[known])
        notify(notes + [f"{(~known).sum()} row(s) with no {name!r} are left out."] * (not known.all()), rows)
        answers, truth, target = self._answers(outputs), frame[name][known], self.encoding.target
        if isinstance(target, Quantity):
            return Report(
                name, len(truth), float(np.sqrt(np.mean((answers - truth) ** 2))), float(truth.std(ddof=0))
            )
        places = target.places(truth)
        true = np.where(places < 0, truth.to_numpy(object), np.array(target.levels, object)[places])
        confusion = pd.crosstab(true, answers, rownames=["true"], colnames=["answered"])
        confusion = confusion.reindex(columns=list(target.levels), fill_value=0)
        commonest = confusion.sum(axis=1).max() / len(true)
        return Report(name, len(true), float(np.mean(true != answers)), float(1 - commonest), confusion)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the network and the encoding to exactly `path`, as one NumPy .npz archive."""
        storage.save(path, self.network.to_arrays() | {"encoding": self.encoding.to_json()})

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Model":
        network, encoding = storage.load(
            path, lambda saved: (Network.from_arrays(saved), saved.get("encoding"))
        )
        if encoding is None:
            raise ValueError(f"{path} holds a network with no encoding. Use ck.Network.load.")
        return cls(network, Encoding.from_json(str(encoding)))
