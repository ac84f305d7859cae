import autograd
import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coursekit as ck
from coursekit.kernels.mean_error import MeanError

every_method = pytest.mark.parametrize("method", ["magnitude", "obd", "obs"])


def regression(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(40, 6)) @ rng.normal(size=(6, 6))
    data, design = (
        ck.Dataset(x, x @ rng.normal(size=6) + rng.normal(size=40)),
        np.column_stack([np.ones(40), x]),
    )
    return ck.Network([6, 1]).with_weights(np.linalg.lstsq(design, data.y)[0][:, 0]), data, design


@pytest.mark.parametrize("seed", range(5))
def test_on_a_linear_model_the_surgeon_is_backward_elimination(seed):
    net, data, design = regression(seed)
    kept = list(range(7))
    for pruned in ck.prune(net, data, "obs", keep=2, retrain=False).path[1:]:
        fits = {q: np.linalg.lstsq(design[:, [i for i in kept if i != q]], data.y[:, 0]) for q in kept}
        cheapest = min(fits, key=lambda q: fits[q][1])
        kept.remove(cheapest)
        assert np.flatnonzero(pruned.weights).tolist() == kept
        assert_allclose(pruned.weights[kept], fits[cheapest][0], atol=2e-3)


@pytest.mark.parametrize("seed", range(5))
def test_damage_removes_the_least_harmful_and_magnitude_the_smallest(seed):
    net, data, _ = regression(seed)
    harm = ck.loss_and_gradient(net.with_weights(net.weights * (1 - np.eye(7))), data)[0]
    for method, expected in (("obd", harm.argmin()), ("magnitude", np.abs(net.weights).argmin())):
        assert_array_equal(
            ck.prune(net, data, method, 6, retrain=False).network.weights,
            net.weights * (np.arange(7) != expected),
        )


@pytest.mark.parametrize("output", ["logistic", "softmax"])
def test_cross_entropys_curvature_is_the_hessian_of_one_layer(output):
    rng = np.random.default_rng(0)
    net, data = (
        ck.Network([2, 3], output=output, seed=0),
        ck.Dataset(rng.normal(size=(9, 2)), np.eye(3)[np.arange(9) % 3]),
    )
    hessian, objective = (
        autograd.hessian(oracle.error)(net.weights, net, data, "cross_entropy"),
        MeanError(net, data, "cross_entropy"),
    )
    assert_allclose(objective.gauss_newton(net.weights), hessian, atol=1e-12)
    assert_allclose(objective.gauss_newton(net.weights, diagonal=True), np.diag(hessian), atol=1e-12)


@every_method
def test_each_copy_is_pruned_as_it_would_be_alone_and_validation_picks_its_size(method):
    data, validation = (ck.datasets.noisy_wave(20, 0.4, seed=seed) for seed in (0, 1))
    net = ck.train(ck.Network([1, 4, 1], copies=3, seed=0), data, epochs=60).network
    options = {"validation": validation, "retrain": 3, "optimizer": ck.GradientDescent(0.01)}
    together = ck.prune(net, data, method, **options)
    assert (
        together.counts.tolist()
        == [pruned.alive[0].sum() for pruned in together.path]
        == list(range(13, -1, -1))
    )
    assert all((pruned.weights[~pruned.alive] == 0).all() for pruned in together.path)
    assert_allclose(
        ck.loss_and_gradient(together.network, validation)[0], together.validation_loss.min(axis=0)
    )
    for k in range(3):
        assert_allclose(
            together.network.weights[k], ck.prune(net[k], data, method, **options).network.weights, atol=1e-6
        )
    assert net.mask is None


def test_an_interrupt_keeps_the_path_so_far():
    net, data, _ = regression(0)

    def impatient(weights, gradient, state):
        if np.count_nonzero(weights) < 5:
            raise KeyboardInterrupt
        return weights, state

    with pytest.raises(KeyboardInterrupt):
        ck.prune(net, data, keep=0, optimizer=impatient)
    assert ck.interrupted_run().counts.tolist() == [7, 6, 5]
