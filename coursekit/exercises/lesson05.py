"""Exercises of lesson 05: backpropagation, piece by piece."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..arrays import Array
from ..checker import Case, Code, Compute, Concept, Function, Lambda, Mistake, Written, tenths

Layers = list[tuple[Array, Array]]


def forward(X: Array, layers: Layers) -> list[Array]:
    values = [X]
    for U, b in layers:
        sums = values[-1] @ U + b
        values.append(1 / (1 + np.exp(-sums)))
    return values


def output_delta(outputs: Array, Y: Array) -> Array:
    return (outputs - Y) * outputs * (1 - outputs)


def hidden_delta(delta_above: Array, V: Array, h: Array) -> Array:
    sent_back = delta_above @ V.T
    return sent_back * h * (1 - h)


def layer_gradient(inputs: Array, delta: Array) -> tuple[Array, Array]:
    return inputs.T @ delta / len(inputs), delta.mean(axis=0)


def backpropagate(
    X: Array,
    Y: Array,
    layers: Layers,
    forward: Function,
    output_delta: Function,
    hidden_delta: Function,
    layer_gradient: Function,
) -> Layers:
    values = forward(X, layers)
    delta = output_delta(values[-1], Y)
    gradients = []
    for n in reversed(range(len(layers))):
        gradients.append(layer_gradient(values[n], delta))
        if n > 0:  # the inputs have no δ
            delta = hidden_delta(delta, layers[n][0], values[n])
    return gradients[::-1]


def numerical_gradient(error: Function, w: Array, step: float) -> Array:
    gradient = np.zeros(len(w))
    for i in range(len(w)):
        move = np.zeros(len(w))
        move[i] = step
        gradient[i] = (error(w + move) - error(w - move)) / (2 * step)
    return gradient


def softmax(Z: Array) -> Array:
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _one_path(x: float, u: float, b: float, v: float, c: float, y: int) -> tuple[float, float, float, float]:
    h = 1 / (1 + np.exp(-(u * x + b)))
    output = 1 / (1 + np.exp(-(v * h + c)))
    delta_out = (output - y) * output * (1 - output)
    delta_hidden = v * delta_out * h * (1 - h)
    return output, delta_out, delta_hidden, x * delta_hidden


def _layers(rng: np.random.Generator, sizes: list[int]) -> Layers:
    return [(tenths(rng, fan_in, units), tenths(rng, units)) for fan_in, units in pairwise(sizes)]


def _networks(rng: np.random.Generator) -> Iterator[tuple[Array, Array, Layers]]:
    for P, sizes in [
        (1, [1, 1]),
        (1, [1, 1, 1]),
        (2, [2, 2, 2]),
        (3, [2, 4, 1]),
        (2, [2, 2, 2, 2]),
        (5, [3, 4, 2, 3, 2]),
    ]:
        yield tenths(rng, P, sizes[0]), _unit(rng, P, sizes[-1]), _layers(rng, sizes)


def _unit(rng: np.random.Generator, *shape: int) -> Array:
    return rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], shape)


# A function that is curved enough to tell one difference formula from another.
_CUBIC = Lambda("lambda w: np.sum(w**3) + np.sum(w)**2")


def _logits(rng: np.random.Generator) -> Iterator[Case]:
    for P, m in [(1, 2), (2, 2), (2, 3), (4, 3)]:
        yield (tenths(rng, P, m),)
    yield (np.array([[1000.0, 1001.0], [-1000.0, -1002.0]]),)
    yield (np.array([[-900.0, 900.0, 899.0], [1000.0, 0.0, -1000.0]]),)


_SHAPES = [(1, 1, 1), (2, 2, 2), (1, 2, 1), (2, 3, 1), (4, 2, 3), (3, 3, 3)]
_TANH = "1 − h² is the slope of tanh. The logistic's is h(1 − h)."
_TWICE = (
    "The values have been through the logistic already, so the slope is value × (1 − value), "
    "with no further σ."
)


def _two_paths(h: float, v1: float, v2: float, o1: float, o2: float) -> tuple[float, ...]:
    first = (o1 - 1) * o1 * (1 - o1)
    second = (o2 - 0) * o2 * (1 - o2)
    hidden = h * (1 - h) * (v1 * first + v2 * second)
    return first, second, hidden, h * first


EXERCISES = [
    Code(
        name="forward",
        lesson="05",
        reference=forward,
        draw=lambda rng: [(X, layers) for X, _, layers in _networks(rng)],
        mistakes=[
            Mistake("the biases are forgotten", "Each layer adds its own `b` to the product.", (" + b", "")),
            Mistake(
                "the inputs are not in the list",
                "Start the list with `X`: the first layer's gradient will need it.",
                ("return values", "return values[1:]"),
            ),
            Mistake(
                "only the outputs are returned",
                "The backward pass needs every layer's values. Return the whole list.",
                ("return values", "return values[-1]"),
            ),
            Mistake(
                "every layer reads the inputs",
                "Each layer reads the values of the one before it.",
                ("values[-1] @", "X @"),
            ),
            Mistake(
                "the logistic is left out",
                "Without it, all the layers collapse into one linear layer.",
                ("1 / (1 + np.exp(-sums))", "sums"),
            ),
            Mistake(
                "the sign inside exp is wrong",
                "σ(s) = 1/(1 + exp(−s)), with a minus sign before s.",
                ("(-sums)", "(sums)"),
            ),
            Mistake(
                "the minus sign does not cover the bias",
                "exp(−s) needs brackets round the whole sum.",
                ("+ b", "- b"),
            ),
            Mistake(
                "the weights are transposed",
                "U is (inputs, units), so the product is values @ U.",
                ("@ U", "@ U.T"),
            ),
            Mistake(
                "the last layer has no logistic",
                "Here the outputs are logistic units too.",
                ("return values", "return [*values[:-1], sums]"),
            ),
            Mistake(
                "the bias is added after the logistic",
                "The bias is part of the sum, so it goes in before the activation.",
                (" + b", ""),
                ("(-sums)))", "(-sums)) + b)"),
            ),
            Mistake(
                "it returns after one layer",
                "The `return` belongs after the loop.",
                ("    return", "        return"),
            ),
        ],
        hints=[
            "Keep a list of values. Each layer reads the last entry and adds one.",
            r"The next values are $\sigma(\text{values} \cdot U + \mathbf b)$.",
            "Start with `values = [X]`, then loop with `for U, b in layers:`.",
        ],
        explanation="`values[n]` is the input of layer `n`, and `values[n + 1]` its output. "
        "The sums need not be kept, since the logistic's slope comes from its value.",
    ),
    Compute(
        name="one_path",
        lesson="05",
        labels=(r"$\hat y$", r"$\delta^{\text{out}}$", r"$\delta^{\text{hid}}$", r"$\partial E/\partial u$"),
        draw=lambda rng: {name: tenths(rng) for name in "xubvc"} | {"y": int(rng.integers(2))},
        question="The input is $x = {x}$ and the target is $y = {y}$. "
        "The hidden unit has $u = {u}$ and $b = {b}$. "
        "The output unit has $v = {v}$ and $c = {c}$.",
        solve=_one_path,
        parts=("output", "delta_out", "delta_hidden", "gradient"),
        tolerance=0.0003,
        mistakes=[
            Mistake(
                "the sign is flipped",
                "δ is a derivative of the error, and starts from output − target.",
                ("output - y", "y - output"),
            ),
            Mistake(
                "the output's slope is left out",
                "With the squared error, δ is the residual times ŷ(1 − ŷ).",
                (" * output * (1 - output)", ""),
            ),
            Mistake(
                "the hidden unit's slope is left out",
                "The signal must pass through the unit too: multiply by h(1 − h).",
                (" * h * (1 - h)", ""),
            ),
            Mistake(
                "the weight v is left out",
                "The hidden unit affects the output only through v, so ∂E/∂h is v times the output's δ.",
                ("v * delta_out", "delta_out"),
            ),
            Mistake(
                "the gradient uses h for the input",
                "The weight u carries x, so its gradient is x × δ.",
                ("x * delta_hidden", "h * delta_hidden"),
            ),
            Mistake(
                "the biases are forgotten", "Each sum includes its unit's bias.", (" + b", ""), (" + c", "")
            ),
        ],
        hints=[
            "Go forward first: s, h, z, ŷ. Then go back.",
            r"$\delta^{\text{out}} = (\hat y - y)\,\hat y(1 - \hat y)$ and $\delta^{\text{hid}} = "
            r"v\,\delta^{\text{out}}\,h(1 - h)$.",
            r"The gradient is the weight's input times the δ of the unit that it feeds: "
            r"$x\,\delta^{\text{hid}}$.",
        ],
        explanation=r"Forward, $h = \sigma(({u})({x}) + ({b}))$ and "
        r"$\hat y = \sigma(({v})h + ({c})) = {output:.4f}$. "
        r"Backward, $\delta^\text{{out}} = (\hat y - {y})\,\hat y(1 - \hat y) = {delta_out:.4f}$, "
        r"then $\delta^\text{{hid}} = ({v})\,\delta^\text{{out}}\,h(1 - h) = {delta_hidden:.4f}$, "
        r"and $\partial E/\partial u = ({x})\,\delta^\text{{hid}} = {gradient:.4f}$.",
    ),
    Code(
        name="output_delta",
        lesson="05",
        reference=output_delta,
        draw=lambda rng: [
            (_unit(rng, P, m), rng.choice([0.0, 1.0, 0.25], (P, m)))
            for P, m in [(1, 1), (2, 1), (2, 2), (4, 3)]
        ],
        mistakes=[
            Mistake(
                "the sign is flipped",
                "δ is the derivative of the error, so it starts from output − target. With the other sign, "
                "gradient descent climbs.",
                ("outputs - Y", "Y - outputs"),
            ),
            Mistake(
                "the slope is left out",
                "That is ∂E/∂ŷ. δ is the derivative with respect to the sum, one step further back.",
                (" * outputs * (1 - outputs)", ""),
            ),
            Mistake(
                "the logistic is applied twice",
                _TWICE,
                ("outputs * (1 - outputs)", "np.exp(-outputs) / (1 + np.exp(-outputs)) ** 2"),
            ),
            Mistake("the slope is that of tanh", _TANH, ("outputs * (1 - outputs)", "(1 - outputs**2)")),
            Mistake(
                "divided by P too soon",
                "Each row is one pattern's own δ. The mean is taken once, in `layer_gradient`.",
                ("return ", "return 1 / len(Y) * "),
            ),
            Mistake(
                "the slope is taken at the target",
                "The slope is ŷ(1 − ŷ), with the output ŷ in both factors.",
                ("outputs * (1 - outputs)", "Y * (1 - Y)"),
            ),
        ],
        hints=[
            "Two factors: how E changes with the output, and how the output changes with its sum.",
            r"$\delta = (\hat y - y)\,\hat y\,(1 - \hat y)$.",
            "Every product is entry by entry, with `*`. The result has the shape of `outputs`.",
        ],
        explanation="Each output affects only its own term of the error, "
        "so there is no sum and no matrix product.",
    ),
    Code(
        name="hidden_delta",
        lesson="05",
        reference=hidden_delta,
        draw=lambda rng: [(tenths(rng, P, m), tenths(rng, H, m), _unit(rng, P, H)) for P, H, m in _SHAPES],
        mistakes=[
            Mistake(
                "the slope is left out",
                "That is ∂E/∂h, and δ is ∂E/∂s. A saturated unit barely responds to its sum, "
                "so multiply by h(1 − h).",
                (" * h * (1 - h)", ""),
            ),
            Mistake(
                "V is not transposed",
                "Forward, V takes H values to m sums. Backward it must take m δs to H units: (P, m) @ (m, "
                "H). A square V hides this.",
                ("V.T", "V"),
            ),
            Mistake(
                "the logistic is applied twice", _TWICE, ("h * (1 - h)", "np.exp(-h) / (1 + np.exp(-h)) ** 2")
            ),
            Mistake("the slope is that of tanh", _TANH, ("h * (1 - h)", "(1 - h**2)")),
            Mistake(
                "the weights are left out",
                "Each δ of the next layer is multiplied by the weight that leads to it.",
                ("delta_above @ V.T", "delta_above.sum(axis=1, keepdims=True)"),
            ),
            Mistake(
                "the sign is flipped",
                "The δs above carry the sign already. Nothing changes it on the way back but the weights.",
                ("return ", "return -"),
            ),
            Mistake("half the slope is missing", "The slope is h(1 − h), both factors.", ("* h * ", "* ")),
            Mistake(
                "the product has no brackets",
                "`*` and `@` run from left to right, so δ is multiplied by the slope before it is "
                "multiplied by Vᵀ. Write `(delta_above @ V.T)`.",
                ("sent_back = delta_above @ V.T", "pass"),
                ("sent_back * h * (1 - h)", "h * (1 - h) * delta_above @ V.T"),
            ),
            Mistake(
                "V is multiplied entry by entry",
                "We need a sum over the next layer's units, which takes a matrix product.",
                ("delta_above @ V.T", "delta_above * V"),
            ),
        ],
        hints=[
            "Let the shapes guide you: from `(P, m)` and `(H, m)` you need `(P, H)`.",
            r"$\delta_j = h_j(1 - h_j)\sum_k v_{jk}\,\delta_k$.",
            "The sum over k is `delta_above @ V.T`. Multiply it, entry by entry, by the slope.",
        ],
        explanation="The same weights serve in both directions: `V` forward, `V.T` backward. Nothing here "
        "cares whether the layer above is the output, which is why any depth works.",
    ),
    Code(
        name="layer_gradient",
        lesson="05",
        reference=layer_gradient,
        parts=("dU", "db"),
        draw=lambda rng: [(tenths(rng, P, d), tenths(rng, P, H)) for P, d, H in _SHAPES],
        mistakes=[
            Mistake(
                "sums for means",
                "E is the mean over the patterns, so divide both gradients by P.",
                (" / len(inputs)", ""),
                ("mean", "sum"),
            ),
            Mistake(
                "the weights' gradient is a sum",
                "The matrix product adds up the patterns. Divide it by P.",
                (" / len(inputs)", ""),
            ),
            Mistake(
                "the biases' gradient is a sum",
                "Take the mean over the patterns, as for the weights.",
                ("mean", "sum"),
            ),
            Mistake(
                "the gradient is transposed",
                "It must have the shape of U, (inputs, units): inputs.T @ delta.",
                ("inputs.T @ delta", "delta.T @ inputs"),
            ),
            Mistake(
                "one gradient for all the biases",
                "Each unit has its own bias, so average over the patterns only: `axis=0`.",
                ("axis=0", ""),
            ),
            Mistake(
                "the biases' mean is over the units",
                "Average over the patterns, axis 0, to leave one number for each unit.",
                ("axis=0", "axis=1"),
            ),
            Mistake(
                "divided by the number of inputs",
                "P is the number of rows.",
                ("len(inputs)", "inputs.shape[1]"),
            ),
            Mistake(
                "the biases get no mean",
                "That is a gradient for each pattern. Average the rows, to leave one number for each unit.",
                (".mean(axis=0)", ""),
            ),
            Mistake(
                "the biases come first",
                "Return `dU, db`, in that order.",
                (
                    "inputs.T @ delta / len(inputs), delta.mean(axis=0)",
                    "delta.mean(axis=0), inputs.T @ delta / len(inputs)",
                ),
            ),
        ],
        hints=[
            "Entry `[i, j]` is the mean over patterns of input i times δ j. "
            "Which product sums over the patterns?",
            r"$\partial E/\partial U = X^\top\delta/P$. A bias is a weight whose input is 1.",
            "`inputs.T @ delta` is `(d, P) @ (P, units)`. For the biases, "
            "take the mean of `delta` along axis 0.",
        ],
        explanation="The pattern axis is the inner one of the product, "
        "so it is summed away and leaves the shape of the weights.",
    ),
    Code(
        name="backpropagate",
        lesson="05",
        reference=backpropagate,
        draw=lambda rng: [
            (*case, forward, output_delta, hidden_delta, layer_gradient) for case in _networks(rng)
        ],
        mistakes=[
            Mistake(
                "the gradients are in backward order",
                "They are found from the last layer to the first, but must be returned in the order of "
                "`layers`.",
                ("[::-1]", ""),
            ),
            Mistake(
                "a layer's gradient uses its outputs",
                "Gradient = input × δ, and the input of layer n is `values[n]`.",
                ("layer_gradient(values[n]", "layer_gradient(values[n + 1]"),
            ),
            Mistake(
                "δ goes back through the wrong weights",
                "It leaves layer n through layer n's own weights, `layers[n][0]`.",
                ("layers[n][0]", "layers[n - 1][0]"),
            ),
            Mistake(
                "the slope is taken from the wrong layer",
                "The new δ belongs to the units below layer n, whose values are `values[n]`.",
                ("[0], values[n])", "[0], values[n + 1])"),
            ),
            Mistake(
                "δ is never sent back",
                "Each layer needs its own δ. Replace `delta` by the result of `hidden_delta`.",
                ("delta = hidden_delta", "hidden_delta"),
            ),
            Mistake(
                "the first layer is left out",
                "The loop must reach n = 0.",
                ("range(len(layers))", "range(1, len(layers))"),
            ),
            Mistake(
                "every hidden δ comes straight from the output's",
                "Each δ comes from the δ of the layer just above it.",
                ("hidden_delta(delta,", "hidden_delta(output_delta(values[-1], Y),"),
            ),
            Mistake(
                "outputs and targets are swapped",
                "The order is `output_delta(outputs, Y)`.",
                ("(values[-1], Y)\n", "(Y, values[-1])\n"),
            ),
            Mistake(
                "δ is sent back too soon",
                "A layer's gradient needs that layer's own δ. Record it first, and only then send δ back.",
                ("        gradients.append(layer_gradient(values[n], delta))\n", ""),
                ("    return", "        gradients.append(layer_gradient(values[n], delta))\n    return"),
            ),
            Mistake(
                "the whole layer is passed as V",
                "`layers[n]` is the pair (U, b). The matrix is `layers[n][0]`.",
                ("layers[n][0]", "layers[n]"),
            ),
        ],
        hints=[
            "Go forward once. Then walk the layers from last to first, carrying one `delta`.",
            "Layer `n` has the input `values[n]` and the weights `layers[n][0]`. "
            "Those two serve both for its gradient and for the δ below it.",
            "In the loop: record `layer_gradient(values[n], delta)`; then, unless `n` is 0, replace "
            "`delta` by `hidden_delta(delta, layers[n][0], values[n])`. "
            "Reverse the list at the end.",
        ],
        explanation="One pass forward and one back, each touching every weight a fixed number of times. "
        "No weight is changed: that is the optimizer's business.",
    ),
    Code(
        name="numerical_gradient",
        lesson="05",
        reference=numerical_gradient,
        draw=lambda rng: [
            (_CUBIC, tenths(rng, W), step) for W, step in [(2, 0.5), (1, 0.1), (3, 0.01), (6, 0.2)]
        ],
        mistakes=[
            Mistake(
                "the difference is one-sided",
                "Its error shrinks only as the step, not as its square. Move the weight in both directions.",
                ("error(w - move)) / (2 * step)", "error(w)) / step"),
            ),
            Mistake("divided by one step", "The two points are two steps apart.", ("(2 * step)", "step")),
            Mistake(
                "the brackets are missing",
                "`/ 2 * step` multiplies by the step. Write `/ (2 * step)`.",
                ("(2 * step)", "2 * step"),
            ),
            Mistake(
                "the small moves add up",
                "Each weight must be back in its place before the next is moved.",
                ("move[i] = step", "move[: i + 1] = step"),
            ),
            Mistake(
                "all the weights are moved at once",
                "A partial derivative moves one weight and holds the rest.",
                ("move[i]", "move[:]"),
            ),
            Mistake(
                "the sign is flipped",
                "The error above minus the error below.",
                ("(error(w + move) - error(w - move))", "(error(w - move) - error(w + move))"),
            ),
            Mistake(
                "both errors are taken at one point",
                "Do your two moved vectors share one array? `a = w` does not copy; `a = w.copy()` does.",
                ("w - move", "w + move"),
            ),
            Mistake(
                "the step is added to the whole vector",
                "`w + step` moves every weight at once, and gives one number. Loop over the weights, "
                "and move one at a time.",
                ("return gradient", "return (error(w + step) - error(w - step)) / (2 * step)"),
            ),
            Mistake(
                "the second error is taken at w itself",
                "After adding the step, subtracting it once gives the original weight. Subtract it twice.",
                ("error(w - move)", "error(w)"),
            ),
            Mistake(
                "a weight is not put back",
                "After the lower point, return the weight to its place before you move the next.",
                ("    return", "        w = w - move\n    return"),
            ),
        ],
        hints=[
            "One weight at a time: move it up, move it down, and compare.",
            r"Entry $i$ is $\big(E(\mathbf w + \varepsilon\mathbf e_i) - E(\mathbf w - \varepsilon\mathbf "
            r"e_i)\big)/2\varepsilon$, where $\mathbf e_i$ is 1 at place $i$ and 0 elsewhere.",
            "In a loop, make an array of zeros with `step` at place `i`, "
            "and call `error` on `w` plus it and on `w` minus it.",
        ],
        explanation="It knows nothing about networks, and that is its worth: "
        "it cannot share a mistake with backpropagation.",
    ),
    Concept(
        name="failed_check",
        lesson="05",
        question="You check a friend's backpropagation on a 3-5-2 network with 20 patterns. "
        "The output layer's gradients agree with finite differences to ten digits. "
        "The hidden layer's gradients have the right signs, but are too large, by factors that differ "
        "from weight to weight and are mostly 4 to 6. What is the likeliest fault?",
        options=[
            (
                "A sum over the patterns in place of the mean.",
                "That would make every entry exactly 20 times too large.",
            ),
            (
                "The step of the finite differences is too large.",
                "Then the output layer would not agree to ten digits.",
            ),
            (
                "The hidden δ leaves out the slope h(1 − h).",
                "The slope is positive and at most ¼, so leaving it out keeps the signs, as a rule, "
                "and enlarges by 4 or more.",
            ),
            (
                "The output δ has the wrong sign.",
                "That would spoil the output layer too, and flip every sign.",
            ),
        ],
        right="c",
        hints=[
            "The output layer is right. Which pieces does that clear?",
            "The missing factor differs from unit to unit.",
            "What is the largest value of $h(1 - h)$?",
        ],
        explanation="Errors travel backward, and so do faults: look for the last layer that disagrees, "
        "and at how it disagrees.",
    ),
    Code(
        name="softmax",
        lesson="05",
        reference=softmax,
        draw=_logits,
        mistakes=[
            Mistake(
                "large sums overflow",
                "exp(1000) is infinity in floating point. Subtract each row's largest sum first, "
                "which changes no ratio.",
                (" - Z.max(axis=1, keepdims=True)", ""),
            ),
            Mistake(
                "one largest sum for the whole table",
                "A row far below it becomes 0/0. Subtract each row's own largest.",
                ("Z.max(axis=1, keepdims=True)", "Z.max()"),
            ),
            Mistake(
                "the whole table sums to 1",
                "Each pattern's own probabilities must sum to 1: `axis=1`.",
                ("sum(axis=1, keepdims=True)", "sum()"),
            ),
            Mistake(
                "the columns sum to 1",
                "The classes compete within one pattern, along axis 1.",
                ("axis=1", "axis=0"),
            ),
            Mistake(
                "the row sums are spread along the rows",
                "A `(P,)` array broadcasts as a row. `keepdims=True` keeps it a column, `(P, 1)`.",
                (", keepdims=True", ""),
            ),
            Mistake(
                "each entry is divided by another row's total",
                "The totals need `keepdims=True` too, to stay a column.",
                ("sum(axis=1, keepdims=True)", "sum(axis=1)"),
            ),
            Mistake(
                "the mean is subtracted",
                "A sum far above its row's mean still overflows. Only the largest keeps every exponent at "
                "or below 0.",
                ("Z.max", "Z.mean"),
            ),
        ],
        hints=[
            "Each row is a separate softmax. Everything works along axis 1.",
            r"Subtracting one number from a whole row changes nothing, since it cancels in the ratio. "
            r"Which number keeps every exponent at or below 0?",
            "Use `Z.max(axis=1, keepdims=True)`, then `np.exp`, then divide by the row sums, "
            "again with `keepdims=True`.",
        ],
        explanation="After the shift the largest power in each row is exactly 1, "
        "so nothing overflows and no denominator is 0.",
    ),
    Concept(
        name="zero_output_weights",
        lesson="05",
        question="All the weights from a logistic hidden layer to the output are 0, and the output is "
        "wrong. Which weights change in the first step?",
        options=[
            ("All of them", "The hidden δs are multiplied by the output's weights, which are 0."),
            ("None of them", "The output's δ is not 0, and neither are the hidden values."),
            (
                "Only the weights into the hidden units",
                "Those are the ones that cannot change: no error signal reaches them.",
            ),
            ("Only the weights into the output", "Their derivatives are h × δ. The hidden δs are all 0."),
        ],
        right="d",
        hints=[
            "Is the output's δ zero?",
            "What is each hidden δ multiplied by?",
            "Use input × δ for each layer.",
        ],
        explanation="After that step the output's weights are not 0, so the hidden units begin to learn too.",
    ),
    Written(
        name="shortcut_gradient",
        lesson="05",
        rubric={
            r"Finds the gradient of the new weight: its input times the output's $\delta$.": 1,
            r"Says why the two formulas for $\delta$ do not change.": 1,
            r"Adds both routes in the first layer's $\delta$, and multiplies by the slope.": 2,
        },
        hints=[
            "Which sums does the new weight enter?",
            "Does the route from a hidden unit to the error change?",
            "For the last part, list every unit whose sum contains the value of a first-layer unit.",
        ],
        explanation=r"""
The weight $a_{ik}$ enters only $z_k$, with the factor $x_i$, so
$\partial E/\partial a_{ik} = x_i\,\delta^{\text{out}}_k$: input × δ again. The formulas for the δs are as
before (their values change with the outputs), because a hidden unit still reaches the error only through the
$v_{jk}$.

If a unit $j$ of the first hidden layer feeds both the second hidden layer and the outputs, its value enters
the sums of both, and the chain rule adds all the routes:

$$\delta_j = f'(s_j) \sum_{k \text{ fed by } j} (\text{weight from } j \text{ to } k)\;\delta_k .$$

This holds for any network without loops, provided that each unit is treated after all the units that it
feeds.
""",
    ),
    Compute(
        name="two_paths",
        lesson="05",
        draw=lambda rng: {
            "h": int(rng.integers(20, 81)) / 100,
            "v1": tenths(rng, low=-2, high=2),
            "v2": tenths(rng, low=-2, high=2),
            "o1": int(rng.integers(15, 86)) / 100,
            "o2": int(rng.integers(15, 86)) / 100,
        },
        question=r"The hidden value is $h = {h}$, and the weights are $v_1 = {v1}$ and $v_2 = {v2}$. "
        r"The outputs are $\hat y_1 = {o1}$ and $\hat y_2 = {o2}$. The targets are $y_1 = 1$ and $y_2 = 0$.",
        solve=_two_paths,
        parts=("first", "second", "hidden", "gradient"),
        labels=(r"$\delta_1$", r"$\delta_2$", r"$\delta^{\text{hid}}$", r"$\partial E/\partial v_1$"),
        tolerance=0.0003,
        mistakes=[
            Mistake(
                "the signs are flipped",
                "An error signal starts from output minus target.",
                ("o1 - 1", "1 - o1"),
                ("o2 - 0", "0 - o2"),
            ),
            Mistake(
                "only one path is followed",
                "The hidden unit reaches the error through both outputs. Add both.",
                (" + v2 * second", ""),
            ),
            Mistake(
                "the hidden unit's slope is left out",
                "Multiply what comes back by h(1 − h).",
                ("h * (1 - h) * ", ""),
            ),
            Mistake(
                "the derivative uses the hidden unit's δ",
                "The weight v₁ feeds output 1, so it uses δ₁.",
                ("h * first", "h * hidden"),
            ),
        ],
        hints=[
            "Find the two outputs' error signals first.",
            "Send each back through its own weight, and add.",
            "The input of v₁ is h.",
        ],
        explanation=r"The outputs' signals are {first:.4f} and {second:.4f}. "
        r"Together they give $\delta^{{\text{{hid}}}} = {hidden:.4f}$. "
        r"The derivative is $h\,\delta_1 = {gradient:.4f}$.",
    ),
]
