import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPRegressor

import coursekit as ck
from coursekit.kernels.rprop import VARIANTS

XOR = ck.datasets.xor()


def heavy_ball(weights, gradient, state):
    state["move"] = 0.8 * state.get("move", 0) - 0.03 * gradient
    weights += state["move"]  # in place, as learners write it
    return weights, state


ALL = [
    ck.GradientDescent(0.03, 0.8),
    ck.Adam(0.1),
    ck.Quickprop(0.03),
    ck.ConjugateGradient(),
    ck.LevenbergMarquardt(),
]
ALL += [heavy_ball, *(ck.Rprop(variant=variant) for variant in VARIANTS)]
every_optimizer = pytest.mark.parametrize(
    "optimizer", ALL, ids=lambda o: getattr(o, "variant", type(o).__name__)
)


@every_optimizer
def test_it_reaches_the_bottom_of_a_ravine(optimizer):
    ravine = ck.datasets.surface("slanting ravine")
    run = ck.descend(ravine, ravine.start, optimizer, 600)
    assert np.abs(run.weights).max() < 1e-3
    assert_array_equal(run.path[[0, -1]], [ravine.start, run.weights])


@every_optimizer
@pytest.mark.parametrize("copies", [3, 40])
def test_each_copy_trains_as_it_would_alone_though_others_stop(optimizer, copies):
    rng = np.random.default_rng(0)
    data = ck.Dataset(rng.normal(size=(copies, 9, 2)), rng.normal(size=(copies, 9, 2)))
    net, stop = ck.Network([2, 3, 2], copies=copies, seed=1), ck.ErrorBelow(0.35)
    together = ck.train(net, data, optimizer, 15, stop=stop, penalty=ck.WeightDecay(0.001))
    for copy in range(3):
        alone = ck.train(
            net[copy], oracle.own_data(data, copy), optimizer, 15, stop=stop, penalty=ck.WeightDecay(0.001)
        )
        assert_allclose(together.weights[copy], alone.weights, atol=1e-7)
        assert (together.stop_reason[copy], together.epochs[copy]) == (alone.stop_reason, alone.epoch)
        assert together.evaluations[copy] == alone.evaluations


@every_optimizer
def test_masked_weights_stay_zero(optimizer):
    mask = np.arange(13) % 3 > 0
    run = ck.train(ck.Network([2, 3, 1], seed=0).with_mask(mask), XOR, optimizer, 5)
    assert_array_equal(run.weights != 0, mask)


@pytest.mark.parametrize("batch_size", [30, 7, 1])
@pytest.mark.parametrize(
    "ours, settings",
    [
        (ck.GradientDescent(0.02), {"solver": "sgd", "momentum": 0}),
        (ck.GradientDescent(0.02, 0.9), {"solver": "sgd", "momentum": 0.9, "nesterovs_momentum": False}),
        (ck.Adam(0.02), {"solver": "adam"}),
    ],
)
def test_it_follows_scikit_learn_step_for_step(ours, settings, batch_size):
    rng, orders = np.random.default_rng(0), np.random.default_rng(5)
    x, y = rng.normal(size=(30, 3)), rng.normal(size=30)
    net = ck.Network([3, 5, 1], seed=0)
    settings = settings | {"alpha": 0, "learning_rate_init": 0.02, "batch_size": batch_size, "shuffle": False}
    theirs = MLPRegressor(hidden_layer_sizes=[5], activation="tanh", **settings).partial_fit(x, y)
    del theirs._optimizer  # that first call only made its arrays
    theirs.coefs_ = [layer.weights.copy() for layer in net.layers]
    theirs.intercepts_ = [layer.biases.copy() for layer in net.layers]
    for run in ck.steps(net, ck.Dataset(x, y), ours, 8, batch_size=batch_size, seed=5):
        order = orders.permutation(30)
        assert_allclose(
            run.network.predict(x)[:, 0], theirs.partial_fit(x[order], y[order]).predict(x), atol=1e-9
        )
        assert batch_size == 30 or np.isclose(run.error, theirs.loss_)


def moves(optimizer, gradients, errors):
    """What the optimizer does to one weight that meets these gradients and errors."""
    script = iter(zip([*errors, 0], [*gradients, 0], strict=True))

    class Scripted(ck.Surface):
        def error_and_gradient(self, weights):
            error, gradient = next(script)
            return np.float64(error), np.array([gradient], float)

    return np.diff(ck.descend(Scripted(None, None), [0], optimizer, len(gradients)).path[:, 0])


@pytest.mark.parametrize(
    "variant, error_rises, expected",
    [
        ("Rprop-", False, [-1, -1.2, 0.6, 0.72]),
        ("Rprop+", False, [-1, -1.2, 1.2, 0.6]),
        ("iRprop+", True, [-1, -1.2, 1.2, 0.6]),
        ("iRprop+", False, [-1, -1.2, 0, 0.6]),
        ("irprop−", True, [-1, -1.2, 0, 0.6]),
    ],
)
def test_the_rprop_variants_differ_at_a_flip(variant, error_rises, expected):
    assert_allclose(
        moves(ck.Rprop(1, variant=variant), [5, 1e-9, -2, -2], [9, 8, 7 + 2 * error_rises, 1]), expected
    )


def test_rprop_keeps_its_steps_within_limits():
    rprop = ck.Rprop(1, largest_step=1.3, smallest_step=0.4)
    assert_allclose(moves(rprop, [5, 1, 3, -2, -2, 7, 0, 7], [1] * 8), [-1, -1.2, -1.3, 0, 0.65, 0, 0, -0.4])


@pytest.mark.parametrize(
    "second_gradient, expected",
    [(-3, 0.25 * 3), (0.5, -1 - 0.5), (0.9, -1.75 - 0.9), (1, -1.75 - 1), (4, -1.75 - 4)],
    ids=["overshot", "parabola", "too far", "flat", "no bottom"],
)
def test_quickprop_by_hand(second_gradient, expected):
    assert_allclose(moves(ck.Quickprop(1), [1, second_gradient], [1, 1]), [-1, expected])


def test_a_step_function_matches_the_built_in_rule():
    net = ck.Network([2, 3, 1], copies=4, seed=0)
    own, built_in = (ck.train(net, XOR, rule, 20, batch_size=3, seed=0) for rule in (heavy_ball, ALL[0]))
    assert_allclose(own.weights, built_in.weights)


def test_the_inverse_time_schedule_makes_a_running_mean():
    values = np.random.default_rng(0).normal(size=50)
    stream = (ck.Dataset([0], [value]) for value in values)
    run = ck.train(ck.Network([1, 1]), stream, ck.GradientDescent(1, schedule=ck.InverseTime(1)))
    assert np.isclose(run.weights[0], values.mean()) and (run.epoch, run.stop_reason) == (50, "end of data")


@pytest.mark.parametrize("name", ck.datasets.surfaces.NAMES)
def test_each_toy_surfaces_gradient_is_its_own(name):
    surface, nudges = ck.datasets.surface(name), 1e-6 * np.eye(2)
    for w in np.random.default_rng(0).normal(size=(5, 2)):
        differences = (surface.error(w + nudges) - surface.error(w - nudges)) / 2e-6
        assert_allclose(surface.gradient(w), differences, atol=1e-6)


def test_a_race_asks_for_its_entrants_names():
    with pytest.raises(TypeError, match="needs a name"):
        ck.race(ck.Network([2, 2, 1], copies=30), XOR, [ck.Rprop()], goal=0.01, epochs=5)


def test_a_race_tunes_on_other_starts_and_counts_failures():
    starts = ck.Network([2, 2, 1], copies=30, seed=0)
    rates = [ck.GradientDescent(rate) for rate in (0.01, 0.5, 100)]
    results = ck.race(
        starts, XOR, {"descent": rates, "LM": ck.LevenbergMarquardt()}, goal=0.001, epochs=400, trials=10
    )
    descent = results["descent"]
    alone = ck.train(starts[10:], XOR, rates[1], 400).loss < 0.001
    assert descent.optimizer is rates[1] and 0 < alone[-1].sum() < 20
    assert_array_equal(descent.epochs, np.where(alone.any(axis=0), alone.argmax(axis=0) + 1, np.inf))
    assert_array_equal(descent.evaluations, descent.epochs)
    assert (results["LM"].evaluations >= 3 * results["LM"].epochs).all()


@pytest.mark.parametrize("copies", [None, 2, 3])
def test_a_class_whose_step_forgets_its_state_is_told_so(copies):
    class Forgetful(ck.Optimizer):
        def step(self, weights, gradient, state):
            return weights - 0.1 * gradient

    with pytest.raises(ValueError, match="must return two things"):
        ck.train(ck.Network([2, 3, 1], copies=copies), ck.datasets.xor(), Forgetful(), 3)


def test_a_class_may_step_in_place():
    class InPlace(ck.Optimizer):
        def step(self, weights, gradient, state):
            gradient *= 0.1
            weights -= gradient
            return weights, state

    def first_copy_stops(run):
        return np.array([run.epoch >= 2, False])

    net = ck.Network([2, 3, 1], copies=2, seed=0)
    theirs = list(ck.steps(net, ck.datasets.xor(), InPlace(), 6, stop=first_copy_stops))
    ours = list(ck.steps(net, ck.datasets.xor(), ck.GradientDescent(0.1), 6, stop=first_copy_stops))
    assert np.allclose([run.weights for run in theirs], [run.weights for run in ours])


@pytest.mark.parametrize(
    "optimizer", [ck.Rprop(), ck.Rprop(variant="iRprop+"), ck.Quickprop(), ck.Adam(0.1), ck.GradientDescent()]
)
def test_a_copy_whose_gradient_is_nan_does_not_harm_the_others(optimizer):
    roots = ck.Surface(lambda w: np.sqrt(w).sum(), lambda w: 0.5 / np.sqrt(w))
    with pytest.warns(ck.DivergenceWarning):
        run = ck.descend(roots, [[0.05, 1], [50, 50]], optimizer, 5)
    assert run.stop_reason.tolist() == ["diverged", "epochs"]
    assert np.array_equal(run.weights[1], ck.descend(roots, [50, 50], optimizer, 5).weights)
