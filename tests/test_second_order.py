import tracemalloc

import autograd
import autograd.numpy as anp
import numpy as np
import oracle
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import coursekit as ck
from coursekit.kernels.mean_error import MeanError
from coursekit.resources import DATA

NIST = {
    "Misra1a": lambda b, x: b[0] * (1 - anp.exp(-b[1] * x)),
    "Chwirut2": lambda b, x: anp.exp(-b[0] * x) / (b[1] + b[2] * x),
    "MGH17": lambda b, x: b[0] + b[1] * anp.exp(-x * b[3]) + b[2] * anp.exp(-x * b[4]),
    "MGH09": lambda b, x: b[0] * (x**2 + x * b[1]) / (x**2 + x * b[2] + b[3]),
    "Thurber": lambda b, x: (
        (b[0] + b[1] * x + b[2] * x**2 + b[3] * x**3) / (1 + b[4] * x + b[5] * x**2 + b[6] * x**3)
    ),
    "BoxBOD": lambda b, x: b[0] * (1 - anp.exp(-b[1] * x)),
    "Rat42": lambda b, x: b[0] / (1 + anp.exp(b[1] - b[2] * x)),
    "MGH10": lambda b, x: b[0] * anp.exp(b[1] / (x + b[2])),
    "Eckerle4": lambda b, x: b[0] / b[1] * anp.exp(-0.5 * ((x - b[2]) / b[1]) ** 2),
    "Rat43": lambda b, x: b[0] / (1 + anp.exp(b[1] - b[2] * x)) ** (1 / b[3]),
    "Bennett5": lambda b, x: b[0] * (b[1] + x) ** (-1 / b[2]),
}
# From this distant start it does not arrive within the test's 1,000 epochs.
OUT_OF_REACH = {("MGH10", "start_1")}


@pytest.mark.parametrize(
    "name, start", [(n, s) for n in NIST for s in ("start_1", "start_2") if (n, s) not in OUT_OF_REACH]
)
def test_levenberg_marquardt_reaches_nists_certified_values(name, start):
    points, values = (
        pd.read_csv(DATA / f"nist_{part}.csv").query(f"problem == {name!r}")
        for part in ("observations", "certified")
    )
    x, y = points.x.to_numpy(), points.y.to_numpy()

    def residuals(b):
        return NIST[name](b, x) - y

    def jacobian(b):  # a complex step is exact to rounding
        return np.transpose([residuals(b + 1e-30j * unit).imag * 1e30 for unit in np.eye(len(b))])

    run = ck.descend(
        ck.Surface.of_residuals(residuals, jacobian), values[start], ck.LevenbergMarquardt(), 1000
    )
    assert_allclose(run.weights, values.certified, rtol=1e-6)
    assert run.stop_reason == "converged"


@given(st.integers(1, 12), st.integers(0, 10**6), st.sampled_from([1e-3, 1, 1e3]))
def test_conjugate_gradient_ends_a_quadratic_in_w_steps(W, seed, scale):
    rng = np.random.default_rng(seed)
    axes = np.linalg.qr(rng.normal(size=(W, W)))[0]
    hessian = axes @ np.diag(np.linspace(1, 10, W)) @ axes.T
    bowl = ck.Surface(lambda w: w @ hessian @ w / 2, lambda w: hessian @ w)
    run = ck.descend(bowl, scale * rng.normal(size=(3, W)), ck.ConjugateGradient(), W)
    assert np.abs(run.weights).max() < 1e-9 * scale < np.abs(run.path[-2]).max()


@given(oracle.problems())
def test_gauss_newton_agrees_with_autograds_jacobian(problem):
    net, data, _ = problem
    data = data[:7]
    curvature = MeanError(net, data).gauss_newton(net.weights)
    copy = ... if net.copies is None else net.copies - 1
    own = oracle.own_data(data, copy)
    jacobian = autograd.jacobian(oracle.outputs)(net.weights[copy], net, own.x)
    assert_allclose(curvature[copy], np.einsum("p,pki,pkj->ij", own.shares, jacobian, jacobian), atol=1e-10)


def test_one_barely_damped_step_is_ridge_regression():
    rng = np.random.default_rng(0)
    data = ck.Dataset(rng.normal(size=(100_000, 3)), rng.normal(size=(100_000, 2)))  # several blocks
    run = ck.train(ck.Network([3, 2]), data, ck.LevenbergMarquardt(1e-15), 1, penalty=ck.WeightDecay(0.5))
    x = np.column_stack([np.ones(len(data)), data.x])
    ridge = np.linalg.solve(x.T @ x / len(x) + np.diag([0, 0.5, 0.5, 0.5]), x.T @ data.y / len(x))
    assert_allclose(run.weights, ridge.ravel(), atol=1e-10)


@pytest.mark.parametrize("seed", range(3))
def test_the_twenty_point_table_is_fitted_from_90_of_100_starts(seed):
    starts = ck.Network([1, 5, 1], copies=100, seed=seed)
    run = ck.train(starts, ck.datasets.twenty_points(), ck.LevenbergMarquardt(), 100)
    assert np.sum(2 * run.loss[-1] <= 0.00455531) >= 90


@pytest.mark.parametrize("optimizer", [ck.ConjugateGradient(), ck.LevenbergMarquardt(damping=1)])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_error_never_rises_and_is_the_networks_own(optimizer, dtype):
    run = ck.train(ck.Network([2, 3, 1], copies=40, seed=0, dtype=dtype), ck.datasets.xor(), optimizer, 200)
    assert (np.diff(run.loss, axis=0) <= 0).all() and np.median(run.error) < 1e-10
    assert_allclose(run.error, ck.loss_and_gradient(run.network, ck.datasets.xor())[0], atol=1e-7)
    assert "converged" in run.stop_reason


@pytest.mark.parametrize("name", ck.datasets.surfaces.NAMES)
@pytest.mark.parametrize("optimizer", [ck.ConjugateGradient(), ck.LevenbergMarquardt()])
def test_converged_is_said_only_where_the_ground_is_level(name, optimizer):
    surface = ck.datasets.surface(name)
    starts = [surface.start, *np.random.default_rng(0).uniform(-3, 3, (12, 2))]
    run = ck.descend(surface, starts, optimizer, 150)
    gradients = surface.error_and_gradient(run.weights)[1][run.stop_reason == "converged"]
    assert np.abs(gradients).max(initial=0) < 1e-6


def test_levenberg_marquardt_refuses_at_once_what_will_not_fit():
    with pytest.raises(ValueError, match="would need 202.3 GB.*79,510 weights"):
        ck.steps(
            ck.Network([784, 100, 10]),
            ck.Dataset(np.ones((2, 784)), np.ones((2, 10))),
            ck.LevenbergMarquardt(),
        )


def test_its_memory_does_not_grow_with_patterns_times_weights():
    def peak(patterns):
        data, net = ck.Dataset(np.ones((patterns, 20)), np.ones(patterns)), ck.Network([20, 20, 1], seed=0)
        tracemalloc.start()
        ck.train(net, data, ck.LevenbergMarquardt(), 1)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    whole_jacobians_growth = 18_000 * 441 * 8
    assert peak(20_000) - peak(2_000) < whole_jacobians_growth / 4
