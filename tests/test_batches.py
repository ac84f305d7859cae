import weakref

import numpy as np
import oracle
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import coursekit as ck

XOR, NET = ck.datasets.xor(), ck.Network([2, 3, 1], seed=0)


@given(oracle.problems(), st.integers(1, 6))
def test_an_epoch_of_tiny_steps_adds_up_to_the_whole_gradient(problem, size):
    net, data, loss = problem
    data = data[np.arange(6 * size) % len(data)]
    error, gradient = ck.loss_and_gradient(net, data, loss)
    run = ck.train(net, data, ck.GradientDescent(1e-8 / 6), 1, loss=loss, batch_size=size, seed=0)
    assert_allclose((net.weights - run.weights) / 1e-8, gradient, atol=1e-4)
    assert_allclose(run.error, error, atol=1e-5)


def test_the_seed_fixes_the_order_and_each_copy_trains_as_it_would_alone():
    many = ck.Network([2, 3, 1], seed=0, copies=40)
    together, alone, other = (
        ck.train(n, XOR, ck.Adam(), 9, batch_size=3, seed=s) for n, s in [(many, 1), (NET, 1), (NET, 2)]
    )
    assert_allclose(together.weights[0], alone.weights)
    assert not np.allclose(alone.weights, other.weights)


def test_a_stream_is_not_stored_and_not_read_ahead():
    made = []

    def stream():
        while True:
            batch = XOR[: 1 + len(made) % 4]
            made.append(weakref.ref(batch))
            yield batch

    for run in ck.steps(NET, stream(), ck.Adam(), 40):
        assert len(made) == run.epoch and sum(ref() is not None for ref in made) <= 2


def test_a_stream_of_whole_batches_is_plain_descent():
    rule = ck.GradientDescent(0.1, 0.5)
    assert_allclose(ck.train(NET, [XOR] * 30, rule).weights, ck.train(NET, XOR, rule, 30).weights)


def test_a_bad_batch_is_named_and_the_work_so_far_is_kept():
    with pytest.raises(ValueError, match="has 3 column"):
        ck.train(NET, [XOR, XOR, ck.Dataset(np.ones((1, 3)), [0])], ck.Adam())
    assert ck.interrupted_run().epoch == 2


@pytest.mark.parametrize(
    "optimizer", [ck.Rprop(), ck.Quickprop(), ck.ConjugateGradient(), ck.LevenbergMarquardt()]
)
def test_a_method_that_needs_the_whole_batch_says_so_unless_told(optimizer):
    for data, options in [(XOR, {"batch_size": 2}), ([XOR] * 3, {})]:
        with pytest.raises(
            ValueError, match=f"{type(optimizer).__name__} needs the whole batch.*insist=True"
        ):
            ck.steps(NET, data, optimizer, **options)
        assert ck.train(NET, data, optimizer, 3, insist=True, **options).stop_reason == "epochs"
    assert ck.train(NET, XOR, optimizer, 1, batch_size=4).epoch == 1


def test_a_diverging_copy_is_caught_on_batches_too():
    with pytest.warns(ck.DivergenceWarning):
        run = ck.train(ck.Network([2, 1], copies=2), XOR, ck.GradientDescent([0.1, 1e200]), 5, batch_size=2)
    assert run.stop_reason.tolist() == ["epochs", "diverged"] and np.isfinite(run.weights).all()


def test_settled_stops_where_pandas_moving_average_does():
    data = ck.datasets.noisy_slope(1000, 0.5, seed=0)
    rule = ck.Settled(span=25, tolerance=0.02)

    def trained(**options):
        stream = ck.datasets.batches(data, 2, copies=6, seed=0)
        return ck.train(
            ck.Network([1, 1], copies=6, init=0), stream, ck.GradientDescent(0.005), 1000, **options
        )

    losses = trained().loss
    averages = pd.DataFrame([losses[:25].mean(axis=0), *losses[25:]]).ewm(alpha=1 / 25, adjust=False).mean()
    looks = averages.to_numpy()[::25]
    expected = 25 * (2 + (looks[:-1] - looks[1:] <= 0.02 * looks[1:]).argmax(axis=0))
    assert len(set(expected)) > 1
    for _ in range(2):  # the rule itself remembers nothing
        run = trained(stop=rule)
        assert run.epochs.tolist() == expected.tolist() and set(run.stop_reason) == {"settled"}


@pytest.mark.parametrize("hidden, length", [("tanh", 0.7 * 3), ("logistic", 1.4 * 3)])
def test_nguyen_widrow(hidden, length):
    first = ck.Network([2, 9, 1], hidden, init="Nguyen-Widrow", copies=200, seed=0).layers[0]
    assert_allclose(np.linalg.norm(first.weights, axis=1), length)
    assert 0.99 * length < np.abs(first.biases).max() <= length


def test_a_penalty_stays_out_of_the_error_on_batches_too():
    rule, penalty = ck.GradientDescent(0.2), ck.WeightDecay(1.0)
    whole = ck.train(NET, XOR, rule, 5, penalty=penalty)
    streamed = ck.train(NET, [XOR] * 6, rule, penalty=penalty)
    assert_allclose(streamed.loss, [ck.loss_and_gradient(NET, XOR)[0], *whole.loss])
    twins = XOR[[1, 1]]  # each batch is the whole, so an epoch's error is the mean of two steps'
    by_step = ck.train(NET, [twins] * 2, rule, penalty=penalty).loss
    assert_allclose(ck.train(NET, twins, rule, 1, batch_size=1, penalty=penalty).error, by_step.mean())


def test_batches_may_begin_with_patterns_that_are_left_out():
    x = np.linspace(-1, 1, 40)
    counts = np.arange(40) >= 20
    data = ck.Dataset(x, np.where(counts, 2 * x, 100), counts)
    run = ck.train(ck.Network([1, 1], seed=0), data, ck.GradientDescent(0.3), 300, batch_size=8, seed=0)
    assert np.allclose(run.weights, [0, 2], atol=1e-3)
