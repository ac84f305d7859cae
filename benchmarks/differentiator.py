"""Lesson 18's networks, trained by its own loop on the differentiator, by ck.train and by PyTorch."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

import coursekit as ck
from coursekit.kernels import autodiff
from coursekit.lessons.cells import lessons
from coursekit.tuning import one_thread

EPOCHS, BATCH = 20, 100
data = ck.datasets.mnist1d()[0]
X, labels = data.x.astype(np.float32), data.y.argmax(axis=1)


def from_the_lesson() -> dict[str, Any]:
    """Its own cells, so that we time what the reader runs."""
    names: dict[str, Any] = {"np": np, "ad": autodiff, "one_thread": one_thread}
    for cell in lessons()[18].cells:
        if "def mlp(" in cell.source or "def train(" in cell.source:
            exec(cell.source, names)
    return names


LESSON = from_the_lesson()


def with_differentiator(sizes: list[int]) -> float:
    rng = np.random.default_rng(0)
    start, steps = LESSON["random_weights"](sizes, 2, rng), EPOCHS * len(X) // BATCH
    weights = LESSON["train"](LESSON["mlp"], start, (X, labels), steps, rng, rate=0.003)
    return LESSON["accuracy"](LESSON["mlp"], weights, (X, labels))


def with_kernels(sizes: list[int]) -> float:
    start = ck.Network(sizes, "relu", "softmax", seed=0, dtype=np.float32)
    run = ck.train(start, data, ck.Adam(0.003), EPOCHS, batch_size=BATCH, loss="cross_entropy", seed=0)
    return float(ck.accuracy(run.network, data))


def with_pytorch(sizes: list[int]) -> float:
    torch.manual_seed(0)
    pairs = zip(sizes, sizes[1:], strict=False)
    net = torch.nn.Sequential(
        *(part for pair in pairs for part in (torch.nn.Linear(*pair), torch.nn.ReLU()))
    )[:-1]
    optimizer = torch.optim.Adam(net.parameters(), 0.003)
    inputs = torch.tensor(X)
    targets = torch.tensor(labels)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(X)).split(BATCH):
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(net(inputs[rows]), targets[rows]).backward()
            optimizer.step()
    return (net(inputs).argmax(dim=1) == targets).float().mean().item()


def timed(way: Callable[[list[int]], float], sizes: list[int]) -> tuple[float, float]:
    """The best of five runs, and the training accuracy."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        accuracy = way(sizes)
        times.append(time.perf_counter() - start)
    return min(times), accuracy


print(
    "| Network | ÷ ck.train's time | ÷ PyTorch's time | Training accuracy of the three |\n|---|--:|--:|---|"
)
for name, sizes in {
    "40-100-100-10": [40, 100, 100, 10],
    "40-100-100-100-10": [40, 100, 100, 100, 10],
    "20 layers of 32": [40, *[32] * 20, 10],
}.items():
    ours, kernels, pytorch = (timed(way, sizes) for way in (with_differentiator, with_kernels, with_pytorch))
    accuracies = ", ".join(f"{accuracy:.0%}" for _, accuracy in (ours, kernels, pytorch))
    print(f"| {name} | {ours[0] / kernels[0]:.2f} | {ours[0] / pytorch[0]:.2f} | {accuracies} |")
