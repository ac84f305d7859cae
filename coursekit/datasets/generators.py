"""Problems made from their rules."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ..arrays import Array, Seed, count
from ..kernels.dataset import Dataset


def boolean(outputs: Sequence[int]) -> Dataset:
    """The function of two bits with these four outputs, for the inputs 00, 01, 10 and 11."""
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    return Dataset(corners, outputs, inputs=("$x_1$", "$x_2$"))


def xor() -> Dataset:
    """1 where exactly one of two bits is 1."""
    return boolean([0, 1, 1, 0])


def two_spirals() -> Dataset:
    """Lang and Witbrock's 194 points on two interlocked spirals, with targets 1 and 0."""
    i = np.arange(97)
    angle, radius = i * np.pi / 16, 6.5 * (104 - i) / 104
    arm = np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])
    names = ("second spiral", "first spiral")
    return Dataset(np.vstack([arm, -arm]), np.repeat([1, 0], 97), inputs=("$x_1$", "$x_2$"), classes=names)


def noisy_slope(
    patterns: int, noise: float, *, smallest: float = 1.0, copies: int | None = None, seed: Seed = None
) -> Dataset:
    """y = 1.5 x plus Gaussian noise of that standard deviation, with x uniform from `smallest` to 3."""
    rng = np.random.default_rng(seed)
    shape = (*(() if copies is None else (count("copies", copies),)), count("patterns", patterns), 1)
    x = rng.uniform(smallest, 3, shape)
    return Dataset(x, 1.5 * x + noise * rng.standard_normal(shape), inputs=("x",))


def encoder(size: int = 8) -> Dataset:
    """The one-hot patterns, each its own target: a narrow hidden layer must invent a code for them."""
    return Dataset(np.eye(count("size", size, 2)), np.eye(size))


def twenty_points() -> Dataset:
    """The table of a classic MATLAB exercise: a rising curve, measured at x = 0.1, 0.2, ..., 2."""
    y = [2.09, 2.05, 2.19, 2.18, 2.17, 2.27, 2.58, 2.73, 2.82, 3.04]
    y += [3.03, 3.45, 3.62, 3.85, 4.19, 4.45, 4.89, 5.06, 5.63, 5.91]
    return Dataset(np.arange(1, 21) / 10, y, inputs=("x",))


def parity(bits: int) -> Dataset:
    """Every pattern of that many bits, with the target 1 where an odd number of them are 1."""
    if count("bits", bits) > 20:
        raise ValueError(f"{bits} bits make {2**bits:,} patterns; the limit is 20 bits.")
    x = np.array(list(product((0, 1), repeat=bits)))
    return Dataset(x, x.sum(axis=1) % 2)


def noisy_wave(patterns: int, noise: float, *, copies: int | None = None, seed: Seed = None) -> Dataset:
    """y = `wave(x)` plus Gaussian noise, with one x at random in each of equal stretches of −1 to 1."""
    rng = np.random.default_rng(seed)
    shape = (*(() if copies is None else (count("copies", copies),)), count("patterns", patterns), 1)
    x = 2 * (np.arange(patterns)[:, None] + rng.random(shape)) / patterns - 1
    return Dataset(x, wave(x) + noise * rng.standard_normal(shape), inputs=("x",))


def wave(x: Array) -> Array:
    """The teacher function of lessons 10 and 11."""
    return np.sin(5 * x) * np.exp(-x / 2) * 0.8


def monks(problem: int, *, seed: Seed = None) -> tuple[Dataset, Dataset]:
    """One of the three MONK's problems: training rows, drawn afresh, and all 432 cases as the test set.

    Six attributes are coded one-hot, as 17 inputs. In the third problem, 5% of the training labels are wrong.
    """
    if problem not in (1, 2, 3):
        raise ValueError(f"The MONK's problems are 1, 2 and 3, not {problem!r}.")
    sizes = (3, 3, 2, 3, 4, 2)
    cases = np.array(list(product(*(range(1, size + 1) for size in sizes))))
    a1, a2, _, a4, a5, _ = cases.T
    rules = [
        (a1 == a2) | (a5 == 1),
        (cases == 1).sum(axis=1) == 2,
        (a5 == 3) & (a4 == 1) | (a5 != 4) & (a2 != 3),
    ]
    names = [f"a{k} = {value}" for k, size in enumerate(sizes, start=1) for value in range(1, size + 1)]
    x = np.hstack([np.eye(size)[column - 1] for size, column in zip(sizes, cases.T, strict=True)])
    everything = Dataset(x, rules[problem - 1], inputs=names)
    training = everything[np.random.default_rng(seed).permutation(432)[: (124, 169, 122)[problem - 1]]]
    wrong = np.arange(len(training))[:, None] < (6 if problem == 3 else 0)
    return training.replace(y=np.abs(training.y - wrong)), everything


SHAPES = ("clouds", "xor", "ring", "moons", "spirals")


def plane(shape: str, noise: float = 0.0, patterns: int = 300, *, seed: Seed = None) -> Dataset:
    """Two classes in one of the SHAPES, of spread about 1. `noise` is the spread of a nudge to each point."""
    if shape not in SHAPES:
        raise ValueError(f"There is no shape {shape!r}. Choose from: {', '.join(SHAPES)}.")
    rng, label = np.random.default_rng(seed), np.arange(count("patterns", patterns)) % 2
    (s, t), side = rng.random((2, patterns)), 2 * label - 1
    points = {  # as complex numbers
        "clouds": side * (0.8 + 0.6j) + 0.8 * np.sqrt(s) * np.exp(2j * np.pi * t),
        "xor": rng.choice([-1, 1], patterns) * (0.2 + 1.4 * s - 1j * side * (0.2 + 1.4 * t)),
        "ring": np.where(label, 0.9 * np.sqrt(s), 1.5 + 0.5 * s) * np.exp(2j * np.pi * t),
        "moons": side * (1.3 * np.exp(1j * np.pi * t) - 0.65 - 0.35j),
        "spirals": side * 2 * (along := np.sqrt(0.02 + 0.98 * t)) * np.exp(3.5j * np.pi * along),
    }[shape]
    return Dataset(
        np.column_stack([points.real, points.imag]) + noise * rng.standard_normal((patterns, 2)), label
    )
