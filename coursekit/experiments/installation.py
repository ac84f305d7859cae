"""Lesson 00's check that the course can run here."""

import platform
from importlib.metadata import version

import numpy as np

from .. import datasets
from ..kernels.network import Network
from .scores import accuracy
from .training import train


def check_installation() -> None:
    """Print the versions in use, read the data and train on XOR. Raises an error if any of it fails."""
    packages = ("perceptron-course", "numpy", "scipy", "matplotlib", "ipywidgets")
    print(", ".join([f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in packages)]))
    print(f"Data: {len(datasets.penguins())} penguins and {len(datasets.sonar())} sonar echoes.")
    xor = datasets.xor()
    run = train(Network([2, 8, 1], copies=100, seed=0), xor, epochs=100)
    solved = np.sum(accuracy(run.network, xor) == 1)
    if solved < 90:
        raise RuntimeError(f"Only {solved} of 100 networks learned XOR. Try reinstalling NumPy.")
    print(f"Training: {solved} of 100 small networks learned their task. All is in order.")
