"""Classes whose true probabilities are known, so that a learner can be held against the best (lesson 02)."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Seed, count, finite, table
from ..kernels.dataset import Dataset


class GaussianClasses:
    """Two equally common Gaussian classes, 0 and 1: `means` is (2, d) and `covariances` is (2, d, d)."""

    def __init__(self, means: ArrayLike, covariances: ArrayLike) -> None:
        self.means, self.covariances = finite("means", means), finite("covariances", covariances)
        d = self.means.shape[-1] if self.means.ndim else 0
        if self.means.shape != (2, d) or self.covariances.shape != (2, d, d):
            raise ValueError("Give two means, of d numbers each, and two d × d covariance matrices.")
        symmetric = np.allclose(self.covariances, self.covariances.mT)
        if not symmetric or np.linalg.eigvalsh(self.covariances).min() <= 0:
            raise ValueError("Each covariance matrix must be symmetric, with a spread in every direction.")
        self._roots = np.linalg.cholesky(self.covariances)

    def sample(self, patterns: int, *, copies: int | None = None, seed: Seed = None) -> Dataset:
        """Patterns of the two classes in turn; with `copies`, that many independent samples."""
        labels = np.arange(count("patterns", patterns)) % 2
        stack = () if copies is None else (count("copies", copies),)
        noise = np.random.default_rng(seed).standard_normal((*stack, patterns, self.means.shape[1]))
        x = self.means[labels] + np.einsum("pij,...pj->...pi", self._roots[labels], noise)
        return Dataset(x, labels, inputs=("$x_1$", "$x_2$"), classes=("class 0", "class 1"))

    def probability(self, x: ArrayLike) -> Array:
        """The probability of class 1 at each row of x, (P, 1), by Bayes' rule from the two densities."""
        x = table("x", x)
        log_densities = [
            -0.5 * (((x - mean) @ np.linalg.inv(root).T) ** 2).sum(axis=-1) - np.log(np.diag(root)).sum()
            for mean, root in zip(self.means, self._roots, strict=True)
        ]
        return np.exp(log_densities[1] - np.logaddexp(*log_densities))[..., None]
