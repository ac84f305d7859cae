"""Small tables drawn as pictures."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from ..arrays import Array
from ..kernels.dataset import Dataset
from .plane import points
from .style import HELD_OUT, SIGNED, TRAINING


def grid(ax: Axes, values: Array) -> None:
    """A matrix as cells, each with its number, tinted where it is not zero."""
    ax.imshow(np.abs(values), "RdPu", vmin=0, vmax=3 * max(1, np.abs(values).max()))
    for (row, column), value in np.ndenumerate(values):
        ax.text(column, row, f"{value:g}".replace("-", "−"), ha="center", va="center", size=13)
    ax.set_axis_off()


def labellings(title: str, x: Array, labels: Sequence[Sequence[int]], possible: Sequence[bool]) -> None:
    """A figure with one small square for each labelling of the points x, the impossible ones marked."""
    import matplotlib.pyplot as plt

    canvas, squares = plt.subplots(2, len(labels) // 2, figsize=(8.8, 3.2), layout="constrained")
    canvas.suptitle(title)
    for ax, labelling, can in zip(squares.flat, labels, possible, strict=True):
        ax.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xticks=[], yticks=[], aspect="equal")
        ax.spines[:].set(visible=True, color="#cccccc" if can else HELD_OUT, linewidth=1 if can else 3)
        ax.set_title("".join(map(str, labelling)) + ("" if can else ": no line"), size=10)
        points(ax, Dataset(x, labelling), size=10)


def images(
    title: str, pixels: Array, captions: Sequence[object] = (), rows: Sequence[str] = (), signed: bool = False
) -> None:
    """A figure of square images, one for each row of `pixels`, on as many lines as `rows` names.

    Values run from 0 (paper) to 1 (ink); or if `signed`, from blue to orange, each on its own scale.
    """
    import matplotlib.pyplot as plt

    lines = len(rows) or 1
    canvas, axes = plt.subplots(
        lines, len(pixels) // lines, figsize=(8.8, 0.55 + 0.95 * lines), layout="constrained", squeeze=False
    )
    canvas.suptitle(title)
    for ax, image, caption in zip_longest(axes.flat, pixels, captions):
        top = np.abs(image).max() if signed else 1
        ax.imshow(
            image.reshape(round(len(image) ** 0.5), -1),
            SIGNED if signed else "Greys",
            vmin=-top * signed,
            vmax=top,
        )
        ax.set_title("" if caption is None else str(caption), size=10)
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color="#cccccc")
    for ax, name in zip(axes[:, 0], rows, strict=False):
        ax.set_ylabel(name, rotation=0, ha="right", va="center")


def confusion(ax: Axes, counts: Array, names: Sequence[str]) -> None:
    """A confusion matrix. Only the mistakes are tinted, or the diagonal would drown them."""
    mistakes = counts * (1 - np.eye(len(counts)))
    ax.imshow(mistakes, "RdPu", vmin=0, vmax=2 * max(1, mistakes.max()), aspect="auto")
    for (row, column), value in np.ndenumerate(counts):
        ax.text(column, row, f"{value:g}" if value else "", ha="center", va="center", size=10)
    labels = [name if len(name) <= 24 else name[:23] + "…" for name in map(str, names)]
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if sum(map(len, labels)) > 40 else {}
    # A name is the user's text, in which $ is no sign of mathematics.
    ax.set_xticks(range(len(names)), labels, parse_math=False, **slant)
    ax.set_yticks(range(len(names)), labels, parse_math=False)
    ax.set(xlabel="answered", ylabel="true")


def charts(title: str, patients: Mapping[str, Mapping[str, Array]]) -> None:
    """A figure with a column for each run and a row for each record. The first two rows are logarithmic."""
    import matplotlib.pyplot as plt

    canvas, axes = plt.subplots(
        4, len(patients), figsize=(9, 6.4), sharex=True, sharey="row", layout="constrained"
    )
    canvas.suptitle(title)
    for column, (name, records) in zip(axes.T, patients.items(), strict=True):
        column[0].set_title(name)
        column[-1].set_xlabel("epoch")
        for row, (record, values) in enumerate(records.items()):
            column[row].plot(np.arange(1, len(values) + 1), values, color=TRAINING, linewidth=1.2)
            axes[row, 0].set(ylabel=record, yscale="log" if row < 2 else "linear")
    axes[0, 0].yaxis.set(
        major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:g}", minor_formatter=NullFormatter()
    )
