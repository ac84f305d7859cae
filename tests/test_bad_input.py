"""Each mistake is refused at once, in words that name it."""

import numpy as np
import pytest

import coursekit as ck
from coursekit import Dataset, Network, datasets

XOR, NET = datasets.xor(), Network([2, 3, 1], seed=0)
THREE = Network([2, 1], copies=3)

REFUSED = {
    "NaN or infinity in 1 place.*\\[1, 0\\]": lambda: Dataset([[1], [np.nan]], [0, 1]),
    "y holds NaN": lambda: Dataset([1, 2], [0, np.inf]),
    "x holds NaN": lambda: NET.predict([[0, None]]),
    "one_hot": lambda: Dataset([1, 2], ["cat", "dog"]),
    "rows of equal length": lambda: Dataset([[1, 2], [3]], [0, 1]),
    "complex": lambda: Dataset([1j, 2], [0, 1]),
    "at least one of each": lambda: Dataset([], []),
    "x has 4 patterns.*y has 1": lambda: Dataset(XOR.x, XOR.y.T),
    "pattern_weights has shape": lambda: Dataset(XOR.x, XOR.y, np.ones((4, 1))),
    "must not be negative": lambda: Dataset(XOR.x, XOR.y, [1, 1, -1, 1]),
    "agree on the copies": lambda: Dataset(np.ones((2, 4, 1)), np.ones((3, 4, 1))),
    "sizes lists": lambda: Network([2]),
    "whole number, 1 or more, not 0": lambda: Network([2, 0, 1]),
    "whole number, 1 or more, not 2.5": lambda: Network([2, 1], copies=2.5),
    "no activation 'sigmoid'.*logistic": lambda: Network([2, 1], hidden="sigmoid"),
    "1 hidden layer.*names 2": lambda: Network([2, 3, 1], hidden=["tanh", "relu"]),
    "softmax of one unit": lambda: Network([2, 1], output="softmax"),
    "float32 or float64": lambda: Network([2, 1], dtype=int),
    "init is": lambda: Network([2, 1], init=-1),
    "weights in all; the limit": lambda: Network([10**6, 10**6, 1]),
    "patterns × units.*the limit": lambda: ck.train(
        Network([1, 1000, 1], copies=100), Dataset(*np.ones((2, 10**4)))
    ),
    "not \\(13,\\)": lambda: NET.with_weights(np.ones(12)),
    "mask has shape": lambda: NET.with_mask([True]),
    "2 input.*has 4 column": lambda: NET.predict(XOR.x.T),
    "single pattern": lambda: NET.predict([0, 1]),
    "1 output.*has 2 column": lambda: ck.train(NET, Dataset(XOR.x, XOR.x)),
    "has 3 column": lambda: ck.train(NET, XOR, validation=Dataset(np.ones((2, 3)), [0, 1])),
    "stacked for 4 copies": lambda: ck.train(THREE, datasets.k_fold(XOR, 4)[0]),
    "stacked for 1 copies": lambda: THREE.predict(XOR.x[None]),
    "from 0 to 5, outside the range of a tanh": lambda: ck.train(
        Network([1, 1], output="tanh"), Dataset([0, 1], [0, 5])
    ),
    "outside the range of a logistic": lambda: ck.train(
        Network([1, 1], output="logistic"), Dataset([0, 1], [-1, 1])
    ),
    "each row of targets": lambda: ck.train(Network([2, 2], output="softmax"), Dataset(XOR.x, XOR.x)),
    "needs probabilities": lambda: ck.train(NET, XOR, loss="cross_entropy"),
    "no loss 'mse'": lambda: ck.train(NET, XOR, loss="mse"),
    "step unit": lambda: ck.train(Network([2, 2, 1], "step"), XOR),
    "epochs must be": lambda: ck.steps(NET, XOR, epochs=0),
    "brackets included": lambda: ck.train(NET, XOR, ck.Rprop),
    "must be a ck.Dataset": lambda: ck.train(NET, (XOR.x, XOR.y)),
    "rate must be above 0": lambda: ck.GradientDescent(-0.1),
    "momentum must be": lambda: ck.GradientDescent(0.1, 1),
    "rate has shape \\(13,\\)": lambda: ck.steps(NET, XOR, ck.GradientDescent(np.ones(13))),
    "no variant 'fast'": lambda: ck.Rprop(variant="fast"),
    "needs a sum of squares": lambda: ck.steps(
        Network([2, 1], output="logistic"), XOR, ck.LevenbergMarquardt(), loss="cross_entropy"
    ),
    "must return two things": lambda: ck.train(NET, XOR, lambda weights, gradient, state: weights),
    "batch_size must be": lambda: ck.train(NET, XOR, ck.Adam(), batch_size=0),
    "stream of batches is empty": lambda: ck.train(NET, iter([]), ck.Adam()),
    "strength must not be negative": lambda: ck.WeightDecay(-1),
    "penalty must be one such as": lambda: ck.train(NET, XOR, penalty=0.1),
    "gradient has shape \\(\\)": lambda: ck.descend(ck.Surface(np.sum, np.sum), [1, 2]),
    "Say where to stop": lambda: ck.prune(NET, XOR),
    "has only 13 weights": lambda: ck.prune(NET, XOR, keep=14),
    "no method 'random'": lambda: ck.prune(NET, XOR, "random", 3),
    "Surgeon would need.*obd": lambda: ck.prune(Network([2, 5000, 1]), XOR, keep=3),
    "one plain ck.Dataset": lambda: ck.cascade_correlation(datasets.k_fold(XOR, 2)[0]),
    "pool must be": lambda: ck.cascade_correlation(XOR, pool=0),
    "needs validation=": lambda: ck.train(NET, XOR, stop=ck.Patience()),
    "0.5 and 0.5 of 4 rows": lambda: datasets.split(XOR, 0.5, validation=0.5),
    "shrink < 1 < grow": lambda: ck.Rprop(grow=0.9),
    "one True or False for each copy": lambda: ck.train(THREE, XOR, stop=lambda run: [True]),
    "not classes": lambda: ck.accuracy(NET, Dataset(XOR.x, [0, 1, 2, 3])),
    "each side needs a row": lambda: datasets.split(XOR, 25),
    "cannot make 5 folds": lambda: datasets.k_fold(XOR, 5),
    "fitted on 2 input": lambda: datasets.Scaling.fit(XOR)(np.ones((3, 1))),
    "labels are missing": lambda: datasets.one_hot([1, np.nan]),
    "species must list": lambda: datasets.penguins(["Adelie", "Emperor"]),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refused(words):
    with pytest.raises((ValueError, TypeError), match=words):
        REFUSED[words]()


def test_a_share_for_validation_is_sent_to_split():
    with pytest.raises(TypeError, match=r"validation must be .* ck\.datasets\.split"):
        ck.train(ck.Network([2, 1]), ck.datasets.xor(), validation=0.2)
