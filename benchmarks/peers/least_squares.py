"""SciPy's least_squares, as MINPACK's Levenberg-Marquardt, given the exact Jacobian of a d-H-1 network."""

import numpy as np
from jobs import Job, Trained
from scipy.optimize import least_squares

from coursekit.arrays import Array


def prepare(job: Job) -> Trained | None:
    if job.method != "LM":
        return None
    x, y, hidden = np.insert(job.data.x, 0, 1, axis=1), job.data.y[:, 0], job.sizes[1]
    first = x.shape[1] * hidden

    def misses(w: Array) -> Array:
        return np.tanh(x @ w[:first].reshape(-1, hidden)) @ w[first + 1 :] + w[first] - y

    def jacobian(w: Array) -> Array:
        h = np.tanh(x @ w[:first].reshape(-1, hidden))
        return np.hstack(
            [(x[:, :, None] * ((1 - h * h) * w[first + 1 :])[:, None]).reshape(len(x), -1), x[:, :1], h]
        )

    def train() -> object:
        # About one trial in ten is rejected, so this makes as many steps as ours.
        w = least_squares(
            misses, job.start.weights, jacobian, method="lm", max_nfev=round(1.1 * job.epochs), x_scale=1.0
        ).x
        return [(U, b) for U, b, _ in job.start.with_weights(w).layers]

    return train
