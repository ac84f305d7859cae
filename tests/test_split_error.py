"""A job that is split over the cores gives what the whole job gives."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

import autograd
import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from threadpoolctl import threadpool_limits

import coursekit as ck
from coursekit.kernels.mean_error import MeanError
from coursekit.kernels.split_error import SplitError, quickest_error
from coursekit.tuning import Part, parts_for, threads

DIGITS = [(65, 32), (33, 10)]


@contextmanager
def splitting_everything(cores, patterns_per_part):
    with patch.multiple(threads, cores=lambda: cores, PER_PART=1, PATTERNS_PER_PART=patterns_per_part):
        yield


@given(oracle.problems(copies=(None, 3, 40)), st.integers(2, 4), st.sampled_from([1, 10_000]))
def test_the_parts_agree_with_autograd_and_with_the_whole(problem, cores, patterns_per_part):
    net, data, loss = problem
    with splitting_everything(cores, patterns_per_part):
        split = quickest_error(net, data, loss)
    assert isinstance(split, SplitError) == bool(net.copies or len(data) >= 2 * patterns_per_part)
    errors, gradients = split.error_and_gradient(net.weights)
    last = ... if net.copies is None else -1
    own = oracle.own_data(data, last)
    error, gradient = autograd.value_and_grad(oracle.error)(net.weights[last], net, own, loss)
    assert_allclose(np.asarray(errors)[last], error, rtol=0, atol=1e-9)
    assert_allclose(gradients[last], gradient, rtol=0, atol=1e-9)
    whole = MeanError(net, data, loss)
    for method in ("error", "gauss_newton"):
        assert_allclose(getattr(split, method)(net.weights), getattr(whole, method)(net.weights), atol=1e-9)


@pytest.mark.parametrize("patterns_per_part", [1, 10_000])
@pytest.mark.parametrize("batch_size", [None, 16])
def test_a_split_run_follows_the_whole_run(batch_size, patterns_per_part):
    rng = np.random.default_rng(0)
    counts = rng.random((5, 50))
    counts[0, :25] = 0  # one copy has no pattern in the first part
    data = ck.Dataset(rng.normal(size=(5, 50, 3)), rng.normal(size=(50, 2)), counts)
    net = ck.Network([3, 4, 2], copies=5, seed=0)
    net = net.with_mask(rng.random(net.weights.shape) < 0.8)
    options = {"batch_size": batch_size, "penalty": ck.WeightDecay(rng.random(5) / 10), "seed": 0}
    whole = ck.train(net, data, ck.Adam(), 10, **options)
    with splitting_everything(2, patterns_per_part):
        split = ck.train(net, data, ck.Adam(), 10, **options)
    assert_allclose(split.weights, whole.weights, rtol=0, atol=1e-10)
    assert_allclose(split.loss, whole.loss, rtol=0, atol=1e-10)


def test_a_copy_that_overflows_on_another_thread_gives_only_our_warning():
    net = ck.Network([2, 3, 1], "relu", copies=4, seed=0)
    with splitting_everything(2, 10_000), pytest.warns() as warned:
        run = ck.train(net, ck.datasets.xor(), ck.GradientDescent([0.1, 0.1, 0.1, 1e200]), 5)
    assert run.stop_reason.tolist() == ["epochs"] * 3 + ["diverged"]
    assert {warning.category for warning in warned} == {ck.DivergenceWarning}


def test_no_thread_outlives_its_run():
    before = set(threading.enumerate())
    with splitting_everything(2, 1):
        runs = ck.steps(ck.Network([2, 3, 1]), ck.datasets.xor())
        next(runs)
    [worker] = set(threading.enumerate()) - before
    del runs
    worker.join(timeout=30)
    assert not worker.is_alive()


@pytest.mark.parametrize(
    "cores, copies, patterns, shapes, parts",
    [
        (2, 1, 1797, DIGITS, [Part(patterns=slice(0, 898)), Part(patterns=slice(898, 1797))]),
        (2, 51, 194, [(3, 16), (17, 1)], [Part(copies=slice(0, 25)), Part(copies=slice(25, 51))]),
        (2, 1, 194, [(3, 16), (17, 1)], [Part()]),
        (2, 1, 128, [(785, 128), (129, 10)], [Part()]),
        (16, 1, 20_000, [(785, 128), (129, 10)], [Part()]),
    ],
)
def test_the_parts_depend_on_the_job_and_the_cores(cores, copies, patterns, shapes, parts):
    with patch.object(threads, "cores", lambda: cores):
        assert parts_for(copies, patterns, shapes, 4) == parts


def test_a_limit_on_blas_holds_for_the_parts():
    with threadpool_limits(1):
        assert len(parts_for(100, 1797, DIGITS, 8)) == 1
