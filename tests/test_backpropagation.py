import autograd
import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose

import coursekit as ck
from coursekit.kernels.mean_error import MeanError


@settings(max_examples=300)
@given(oracle.problems())
def test_outputs_error_and_gradient_agree_with_autograd(problem):
    net, data, loss = problem
    errors, gradients = ck.loss_and_gradient(net, data, loss)
    predictions = net.predict(data.x)
    assert gradients.shape == net.weights.shape and np.shape(errors) == net.weights.shape[:-1]
    for copy in (
        [
            ...,
        ]
        if net.copies is None
        else {0, net.copies - 1}
    ):
        w, own = net.weights[copy], oracle.own_data(data, copy)
        error, gradient = autograd.value_and_grad(oracle.error)(w, net, own, loss)
        assert_allclose(predictions[copy], oracle.outputs(w, net, own.x), rtol=0, atol=1e-12)
        assert_allclose(np.asarray(errors)[copy], error, rtol=0, atol=1e-9)
        assert_allclose(gradients[copy], gradient, rtol=0, atol=1e-9)


@given(oracle.problems())
def test_float32_stays_float32_and_is_close(problem):
    net, data, loss = problem
    names = [layer.activation for layer in net.layers]
    single = ck.Network(
        net.sizes, names[:-1], names[-1], shortcuts=net.architecture.shortcuts, dtype="float32"
    )
    single = single.with_weights(net.weights)
    error, gradient = ck.loss_and_gradient(single, data, loss)
    assert error.dtype == gradient.dtype == single.predict(data.x).dtype == np.float32
    assert_allclose(gradient, ck.loss_and_gradient(net, data, loss)[1], atol=2e-3)


@pytest.mark.parametrize("output, y", [("logistic", [[0, 1]]), ("softmax", [[0, 1]])])
def test_cross_entropy_is_exact_for_a_saturated_mistake(output, y):
    net = ck.Network([1, 2], output=output).with_weights([1000, -1000, 0, 0])
    error, gradient = ck.loss_and_gradient(net, ck.Dataset([[0]], y), "cross_entropy")
    assert error == 2000
    assert gradient.tolist() == [1, -1, 0, 0]


def test_a_gradient_survives_the_next_evaluation():
    net = ck.Network([2, 3, 1], seed=0)
    objective = MeanError(net, ck.datasets.xor())
    gradient = objective.error_and_gradient(net.weights)[1]
    kept = gradient.copy()
    objective.error_and_gradient(2 * net.weights)
    assert np.array_equal(gradient, kept)
