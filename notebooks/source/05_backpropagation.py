# %% [markdown]
r"""
# 05 · Backpropagation

In lesson 03 we solved XOR by thinking. We would rather the network did that. Its output unit can learn by the
delta rule, since it has a target to compare itself with. But nobody tells a *hidden* unit what it should have
said. So what happens if we leave the hidden weights at their random start, and train only the output?
"""

# %%
import timeit

import numpy as np

import coursekit as ck
from coursekit import plots

# %%
xor = ck.datasets.xor()
start = ck.Network([2, 2, 1], hidden="logistic", output="logistic", copies=100, seed=0)

hidden_values = ck.Dataset(start.predict(xor.x, layer=0), xor.y)  # the fixed hidden layer, as data
output_unit = ck.Network([2, 1], output="logistic", copies=100, seed=1)
only_output = ck.train(output_unit, hidden_values, ck.GradientDescent(10), 2000)
everything = ck.train(start, xor, ck.GradientDescent(10), 2000)

# %% tags=["slides", "drawing"]
ax = plots.figure("Two hidden units solve XOR only if they learn", "epoch", "error E", yscale="log")
for run, name, colour in [
    (only_output, "output unit only", plots.SERIES[1]),
    (everything, "all the weights", plots.MODEL),
]:
    solved = np.sum(run.loss[-1] < 0.01)
    plots.band(ax, range(1, 2001), run.loss, color=colour, label=f"{name}:\n{solved} of 100 below 0.01")
plots.show(
    "With fixed hidden units the error stays flat. With all weights learning, "
    "the median error falls by hundreds of times."
)

# %% tags=["claim"]
assert np.sum(only_output.loss[-1] < 0.01) <= 3 and 60 <= np.sum(everything.loss[-1] < 0.01) < 100

# %% [markdown] tags=["slides"] headline="The forward pass" captions=["From the inputs to the hidden units.", "From the hidden units to the outputs.", "And the error, for one pattern."]
r"""
Next to nothing happens. A *wide* random layer can work, as lesson 03 showed, but two units must be aimed. In
the other run, something told each hidden weight which way to move, and most of the networks found a solution.
That something is **backpropagation**, and it is no more than the chain rule, arranged so that no work is done
twice.

After this lesson you will be able to derive it for a network of any depth, write it in a dozen lines and test
that your lines are right, and use it to repeat a classic experiment on real data.

## Forward

Take a $d$-$H$-$m$ network. The index $i$ will always run over the inputs, $j$ over the hidden units and $k$
over the outputs. A pattern passes through five stages: the inputs $x_i$, the hidden sums, the hidden values,
the output sums, and the outputs.

$$s_j = b_j + \sum_i x_i\,u_{ij}, \qquad h_j = \sigma(s_j),$$

$$z_k = c_k + \sum_j h_j\,v_{jk}, \qquad \hat y_k = \sigma(z_k).$$

This is the **forward pass**. To begin with, every unit is logistic and the loss is the squared error, which
for one pattern is

$$E = \tfrac12\sum_k(\hat y_k - y_k)^2 .$$

Later we shall see how little depends on those choices.
"""

# %% tags=["slides"]
net = ck.Network([3, 4, 2], hidden="logistic", output="logistic", seed=0)
ax = plots.figure(f"A 3-4-2 network has W = {net.weights.size} weights", size=(6.6, 3.6))
plots.network(ax, net, ["x", "h", r"\hat y"],
              ["inputs", "4 × (3 + 1) weights: U, b", "2 × (4 + 1) weights: V, c"])
plots.show("Three inputs joined to four hidden units, joined to two outputs.")

# %% tags=["claim"]
assert all(
    ck.Network([d, H, m]).weights.size == H * (d + 1) + m * (H + 1)
    for d, H, m in [(3, 4, 2), (60, 12, 2), (1, 5, 1)]
)

# %% [markdown] tags=["slides"] headline="Count every bias" captions=["Each unit has a weight for every input, and one more."]
r"""
Each hidden unit has $d$ weights and a bias, and each output unit has $H$ weights and a bias. Counting biases
as weights, as we always shall,

$$W = H\,(d + 1) + m\,(H + 1).$$

A deeper network only repeats the pattern: each layer multiplies the values of the layer before by its matrix,
adds its biases, and applies its activation. So we can describe any network by a list, `layers`, with one pair
`(U, b)` for each layer of weights. Our $d$-$H$-$m$ network is `[(U, b), (V, c)]`.
"""

# %% [markdown] tags=["task"] exercise="forward"
r"""
### Exercise 5.1: the forward pass (warm-up)

A network is a list of layers, each with a matrix of weights $U$ and biases $\mathbf b$. The first layer
reads the inputs, and each later layer reads the values of the layer before. If a layer reads the numbers
$x_i$, its unit $j$ has the value $\sigma(b_j + \sum_i x_i\,u_{ij})$. Here $\sigma(s) = 1/(1 + \exp(-s))$ is
the logistic.

Send $P$ patterns, the rows of `X`, through any number of such layers. This is the **forward pass**. Return
all the values in a list: first `X` itself, then each hidden layer's values, and last the outputs.
"""


# %% tags=["answer"]
def forward(X, layers):
    """X is (P, d). Each layer is (U, b), with U of shape (inputs to the layer, units) and b of shape (units,).

    Return a list of len(layers) + 1 arrays, each with P rows.
    """
    raise NotImplementedError


# %% tags=["check"]
ck.check("forward", forward)

# %% [markdown] tags=["slides"] headline="The chain rule on one path" captions=["A hidden weight reaches the error through a chain.", "Each link multiplies a nudge by its own derivative."]
r"""
## Backward, along one path

We want $\partial E/\partial w$ for every weight. Start with the smallest network that has the difficulty: one
input, one hidden unit and one output. The hidden weight $u$ reaches the error through a chain, in which each
quantity depends only on the one before:

$$u \;\to\; s \;\to\; h \;\to\; z \;\to\; \hat y \;\to\; E .$$

Nudge $u$ by a little. Since $s = b + xu$, the sum moves $x$ times as much. The value moves by that, times the
logistic's slope. Since $z = c + hv$, the output's sum moves $v$ times as much again, and so on. Each link
multiplies the nudge by its own derivative, and that is the chain rule:

$$\frac{\partial E}{\partial u} = \underbrace{x}_{\partial s/\partial u}\cdot\underbrace{h(1-h)}_{\partial h/\partial s}\cdot\underbrace{v}_{\partial z/\partial h}\cdot\underbrace{\hat y(1-\hat y)}_{\partial\hat y/\partial z}\cdot\underbrace{(\hat y - y)}_{\partial E/\partial\hat y}$$

We have used the result of lesson 02 that the logistic's slope comes from its own value, as $h$ times $1 - h$.
So every factor is a number that the forward pass has left lying about, and no exponential need be computed
again.
"""

# %% [markdown] tags=["slides"] headline="The chains share their tails" captions=["Work from the right, and give the shared part a name.", "Then go one layer further back."]
r"""
The output weight $v$ has a shorter chain, $v \to z \to \hat y \to E$, which gives
$\partial E/\partial v = h\cdot\hat y(1-\hat y)\cdot(\hat y - y)$. Its last two factors are the last two of
the long chain. We should compute them once. As in lesson 02, call the derivative of the error with respect to
a unit's *sum* that unit's **error signal**, $\delta$. Then, reading the long chain from right to left,

$$\delta^{\text{out}} = \frac{\partial E}{\partial z} = (\hat y - y)\;\hat y(1 - \hat y), \qquad \frac{\partial E}{\partial v} = h\;\delta^{\text{out}},$$

$$\delta^{\text{hid}} = \frac{\partial E}{\partial s} = v\,\delta^{\text{out}}\;h(1 - h), \qquad \frac{\partial E}{\partial u} = x\;\delta^{\text{hid}} .$$

There is the answer to our question. The hidden unit needs no target. Its error signal is the output's error
signal, sent back through the weight between them.
"""

# %% [markdown] tags=["task"] exercise="one_path"
r"""
### Exercise 5.2: one path by hand

A 1-1-1 network has the hidden value $h = \sigma(ux + b)$ and the output $\hat y = \sigma(vh + c)$, where
$\sigma(s) = 1/(1 + \exp(-s))$. Its error is $E = \frac12(\hat y - y)^2$. A unit's **error signal** $\delta$
is the derivative of $E$ with respect to the unit's sum. By the chain rule,

$$\delta^{\text{out}} = (\hat y - y)\,\hat y\,(1 - \hat y), \qquad \delta^{\text{hid}} = v\,\delta^{\text{out}}\,h\,(1 - h), \qquad \frac{\partial E}{\partial u} = x\,\delta^{\text{hid}} .$$

For the numbers below, give $\hat y$, $\delta^{\text{out}}$, $\delta^{\text{hid}}$ and
$\partial E/\partial u$, each to four decimals.
"""

# %% tags=["problem"]
ck.problem("one_path")

# %% tags=["answer"]
one_path = (..., ..., ..., ...)  # output, delta_out, delta_hidden, gradient

# %% tags=["check"]
ck.check("one_path", one_path)

# %% [markdown] tags=["slides"] headline="Step 1: the output units' error" captions=["An output's sum reaches the error by a single path."]
r"""
## Backward, along all the paths

Now the full network, in three steps. **First, the outputs.** The sum $z_k$ affects only its own output, and
that output appears in only one term of $E$. So there is a single path, and nothing is new:

$$\delta^{\text{out}}_k = \frac{\partial E}{\partial\hat y_k}\,\frac{\partial\hat y_k}{\partial z_k} = (\hat y_k - y_k)\;\hat y_k(1 - \hat y_k). \tag{1}$$
"""

# %% [markdown] tags=["slides"] headline="Step 2: each hidden unit's share of the blame" captions=["A hidden value reaches it through every output, and small effects add up.", "One more link leads back to the unit's sum."]
r"""
**Second, the hidden units.** Here something is new, for $h_j$ feeds *every* output. Nudge it by $\Delta h_j$,
and each sum $z_k$ moves by $v_{jk}\,\Delta h_j$. Each of those moves changes the error by
$\delta^{\text{out}}_k$ times as much, because that is what $\delta^{\text{out}}_k$ means. Small effects add
up, as we saw for the gradient in lesson 02. So

$$\frac{\partial E}{\partial h_j} = \sum_k v_{jk}\,\delta^{\text{out}}_k .$$

Call this the unit's **blame**. It takes a share of each output's error, in proportion to the weight through
which it spoke to that output. One more link takes us from its value back to its sum:

$$\delta^{\text{hid}}_j = h_j(1 - h_j)\;\sum_k v_{jk}\,\delta^{\text{out}}_k . \tag{2}$$
"""

# %% tags=["slides", "drawing"]
left, right = plots.figure("The same weights carry values forward and blame backward",
                           panels=["Forward: $z_1$ sums over j", "Backward: the blame on $h_2$ sums over k"])
plots.network(left, net, ["x", "h", r"\hat y"]).arrows(
    [((1, j), (2, 0), f"$v_{{{j + 1}1}}$") for j in range(4)], plots.TRAINING
)
plots.network(right, net, ["x", "h", r"\delta^\mathrm{out}"]).arrows(
    [((2, k), (1, 1), f"$v_{{2{k + 1}}}$") for k in range(2)], plots.HELD_OUT
)
plots.show(
    "On the left, arrows run from all hidden units into one output. On the right, "
    "from all outputs back into one hidden unit."
)

# %% [markdown] tags=["slides"] headline="Step 3: gradient = input × δ" captions=["A weight multiplies one value, and feeds one sum."]
r"""
The backward sum is a weighted sum like the forward one, over the same connections, with the arrows reversed.
Hence the name: the errors are propagated back.

**Third, the weights.** A weight appears in exactly one sum, where it is multiplied by the value that it
carries. So its derivative is that value times the $\delta$ of the unit that it feeds:

$$\frac{\partial E}{\partial v_{jk}} = h_j\,\delta^{\text{out}}_k, \qquad \frac{\partial E}{\partial u_{ij}} = x_i\,\delta^{\text{hid}}_j . \tag{3}$$

A bias carries the value 1, so its derivative is $\delta$ itself. This is the delta rule, input × $\delta$,
for every weight in the network.

Notice that step 2 never used the fact that the layer above was the output. It needed only that layer's
$\delta$s. With more hidden layers, we apply it again and again, down to the first. The whole journey is the
**backward pass**.

## One example, number by number

Here is a 2-2-1 network, with the pattern $\mathbf x = (1, 0.5)$ and the target 1. There are no loops and no
arrays, so that you can hold each line against its formula.
"""


# %%
def logistic(s):
    return 1 / (1 + np.exp(-s))


x1, x2, y = 1.0, 0.5, 1.0
b1, u11, u21 = 0.1, 0.5, -0.6  # into hidden unit 1
b2, u12, u22 = -0.2, -0.4, 0.8  # into hidden unit 2
c, v1, v2 = 0.2, 1.0, -1.5  # into the output

# %%
s1, s2 = b1 + x1 * u11 + x2 * u21, b2 + x1 * u12 + x2 * u22
h1, h2 = logistic(s1), logistic(s2)
z = c + h1 * v1 + h2 * v2
output = logistic(z)
plots.table({"s₁": [s1], "s₂": [s2], "h₁": [h1], "h₂": [h2], "z": [z], "ŷ": [output], "E": [(output - y) ** 2 / 2]},
            4)

# %%
delta = (output - y) * output * (1 - output)  # (1)
delta1 = h1 * (1 - h1) * v1 * delta  # (2)
delta2 = h2 * (1 - h2) * v2 * delta
plots.table({"δ out": [delta], "δ₁": [delta1], "δ₂": [delta2]}, 4)

# %%
names = ["b₁", "b₂", "u₁₁", "u₁₂", "u₂₁", "u₂₂", "c", "v₁", "v₂"]
into_hidden = [delta1, delta2, x1 * delta1, x1 * delta2, x2 * delta1, x2 * delta2]  # (3)
by_hand = into_hidden + [delta, h1 * delta, h2 * delta]
plots.table({"weight": ["∂E/∂weight"]} | {name: [value] for name, value in zip(names, by_hand)}, 4)

# %% tags=["claim"]
from coursekit.labs.lab05_signals import WEIGHTS

assert WEIGHTS.tolist() == [b1, b2, u11, u12, u21, u22, c, v1, v2]
tiny = ck.Network([2, 2, 1], "logistic", "logistic").with_weights(WEIGHTS)
assert np.allclose(ck.loss_and_gradient(tiny, ck.Dataset([[x1, x2]], [y]))[1], by_hand)
assert (round(output, 3) == 0.525 and delta < 0 and delta1 < 0 < delta2 and max(abs(delta1), delta2) < abs(delta) / 2)

# %% [markdown]
r"""
Read the signs. The output, 0.525, is too low, so its $\delta$ is negative: a larger sum would mean a smaller
error. Hidden unit 1 speaks through a positive weight, so it too should rise. Unit 2 speaks through a negative
weight, so its $\delta$ is positive, and it should fall. Both hidden signals are smaller than the output's,
because each was multiplied by a slope, which is never above ¼, and by a weight too small to make up for that.

The lab holds the same example. Press **From the start** and move the stage along, working out each number
before you reveal it. Then try the other buttons, each of which silences some of the gradients in its own way.
"""

# %% tags=["slides", "lab"]
ck.labs.signals()

# %% [markdown] tags=["slides"] headline="The matrix form"
r"""
## All the patterns at once

For a data set, $E$ is the mean of the patterns' errors, so its gradient is the mean of their gradients. Give
each quantity one row for each pattern, and the sums over indices become matrix products. We write $\mathbf h$
for the table of hidden values, $D$ for a table of $\delta$s, and $\odot$ for the product entry by entry,
NumPy's `*`.

| | Formula | Shapes |
|---|---|---|
| forward | $\mathbf h = \sigma(XU + \mathbf b)$ | $(P, d)\,(d, H) \to (P, H)$ |
| | $\hat Y = \sigma(\mathbf hV + \mathbf c)$ | $(P, H)\,(H, m) \to (P, m)$ |
| (1) | $D^{\text{out}} = (\hat Y - Y)\odot\hat Y\odot(1 - \hat Y)$ | all $(P, m)$ |
| (2) | $D^{\text{hid}} = (D^{\text{out}}\,V^\top)\odot\mathbf h\odot(1 - \mathbf h)$ | $(P, m)\,(m, H) \to (P, H)$ |
| (3) | $\partial E/\partial V = \mathbf h^\top D^{\text{out}}/P$ | $(H, P)\,(P, m) \to (H, m)$ |
| | $\partial E/\partial U = X^\top D^{\text{hid}}/P$ | $(d, P)\,(P, H) \to (d, H)$ |

You need not memorise the transposes. A matrix product sums over the index in the middle, so put there the
index that the formula sums over. In (2) that is $k$, the outputs. In (3) it is the patterns. The gradient for
a layer's biases is the mean of the rows of its $D$.

Now build it, one formula at a time.
"""

# %% [markdown] tags=["task"] exercise="output_delta"
r"""
### Exercise 5.3: the output's error signal

A network has $m$ logistic outputs $\hat y_k$, with targets $y_k$. The error on one pattern is
$E = \frac12\sum_k(\hat y_k - y_k)^2$. The **error signal** of output $k$ is the derivative of $E$ with
respect to that unit's sum:

$$\delta_k = (\hat y_k - y_k)\;\hat y_k\,(1 - \hat y_k).$$

Compute it for $P$ patterns at once. Each row is one pattern's own $\delta$, so do not divide by $P$.
"""


# %% tags=["answer"]
def output_delta(outputs, Y):
    """The outputs and the targets Y are (P, m). Return δ, (P, m)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("output_delta", output_delta)

# %% [markdown] tags=["task"] exercise="hidden_delta"
r"""
### Exercise 5.4: sending it back

A unit's **error signal** $\delta$ is the derivative of the error with respect to the unit's sum. A layer of
$H$ logistic units feeds the next layer (the layer "above"), which has $m$ units. Unit $j$ has the value
$h_j$, and $v_{jk}$ is its weight to unit $k$ of the next layer. For one pattern,

$$\delta_j = h_j\,(1 - h_j)\;\sum_k v_{jk}\,\delta^{\text{above}}_k .$$

Compute this for all $H$ units and all $P$ patterns. Each pattern is one row.
"""


# %% tags=["answer"]
def hidden_delta(delta_above, V, h):
    """h, (P, H), holds this layer's values. V, (H, m), leads to the layer above, whose δ is (P, m).

    Return this layer's δ, (P, H).
    """
    raise NotImplementedError


# %% tags=["check"]
ck.check("hidden_delta", hidden_delta)

# %% [markdown] tags=["task"] exercise="layer_gradient"
r"""
### Exercise 5.5: one layer's gradient

A layer of $H$ units reads $d$ inputs $x_i$. Unit $j$ has the weights $u_{ij}$ and the bias $b_j$. Its
**error signal** $\delta_j$ is the derivative of the error $E$ with respect to its sum. For one pattern,

$$\frac{\partial E}{\partial u_{ij}} = x_i\,\delta_j, \qquad \frac{\partial E}{\partial b_j} = \delta_j .$$

Each row of `inputs` and of `delta` belongs to one of $P$ patterns. Return the mean of these derivatives over
the patterns: `dU` for the weights, and `db` for the biases.
"""


# %% tags=["answer"]
def layer_gradient(inputs, delta):
    """inputs, (P, d), is what the layer read, and delta is (P, H). Return dU, (d, H), and db, (H,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("layer_gradient", layer_gradient)

# %% [markdown] tags=["task"] exercise="backpropagate"
r"""
### Exercise 5.6: backpropagation (hard)

A network is a list `layers`, with one pair `(U, b)` of weights and biases for each layer. `X` holds the
inputs and `Y` the targets, with one pattern in each row. **Backpropagation** finds the gradient of the error
for every layer. It makes one forward pass. Then it finds each layer's error signal $\delta$, from the last
layer back to the first.

Write it for any number of layers. Four functions arrive as arguments, so call them and do not write them
again:

- `forward(X, layers)` returns a list: `X`, then each hidden layer's values, and last the outputs.
- `output_delta(outputs, Y)` returns the $\delta$ of the last layer.
- `hidden_delta(delta_above, V, h)` returns the $\delta$ of a hidden layer whose values are `h`. The next
  layer has the matrix of weights `V` and the error signal `delta_above`.
- `layer_gradient(inputs, delta)` returns a layer's gradient `(dU, db)`, from the values that the layer read
  and its own $\delta$.

First note on paper which entry of the list from `forward` is the input of `layers[n]`, and which is its
output.
"""


# %% tags=["answer"]
def backpropagate(X, Y, layers, forward, output_delta, hidden_delta, layer_gradient):
    """Return a list with one pair (dU, db) for each layer, in the order of `layers`."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("backpropagate", backpropagate)

# %%
your_forward = ck.use("forward", forward)
first = ck.use("output_delta", output_delta)
second = ck.use("hidden_delta", hidden_delta)
third = ck.use("layer_gradient", layer_gradient)
assemble = ck.use("backpropagate", backpropagate)


def gradients(X, Y, layers):
    return assemble(X, Y, layers, your_forward, first, second, third)


# %% [markdown] tags=["slides"] headline="The gradient check" captions=["Nudge one weight a little each way.", "Why both ways? The even terms of Taylor's series cancel."]
r"""
## Is it right?

Outside this course there is no checker, and a wrong gradient is a treacherous bug: it often points roughly
downhill, so the network learns, only badly. Happily, the definition of a derivative gives an independent
test. Nudge one weight by a small step $\varepsilon$ each way, and see what the error does:

$$\frac{\partial E}{\partial w} \approx \frac{E(w + \varepsilon) - E(w - \varepsilon)}{2\varepsilon}.$$

This is a **central difference**, one kind of **finite difference**. Why both ways? Taylor's series says that

$$E(w \pm \varepsilon) = E \pm \varepsilon E' + \tfrac12\varepsilon^2E'' \pm \tfrac16\varepsilon^3E''' + \dots$$

The one-sided estimate, $(E(w + \varepsilon) - E(w))/\varepsilon$, is therefore off by about
$\frac12\varepsilon E''$. In the central one the even terms cancel, and it is off by only
$\frac16\varepsilon^2E'''$.
"""

# %% [markdown] tags=["task"] exercise="numerical_gradient"
r"""
### Exercise 5.7: the gradient, the slow way

An error $E$ depends on $W$ weights. To estimate its derivative with respect to one weight $w_i$, move this
weight by a small step $\varepsilon$ each way. Keep all the other weights fixed. This is a **central
difference**:

$$\frac{\partial E}{\partial w_i} \approx \frac{E(w_i + \varepsilon) - E(w_i - \varepsilon)}{2\varepsilon}.$$

Estimate all $W$ partial derivatives in this way. Do not change the array `w` that you are given.
"""


# %% tags=["answer"]
def numerical_gradient(error, w, step):
    """error(w) gives a number for a vector w of shape (W,); step is ε. Return the gradient, (W,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("numerical_gradient", numerical_gradient)

# %% [markdown]
r"""
We test on random networks with two hidden layers, and random data. A `ck.Network` keeps its weights in one
flat vector, which is what the finite differences want, and `.layers` shows the same numbers as matrices,
which is what your code wants. The **disagreement** is the length of the difference between the two gradients,
divided by the length of the gradient.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** Does the gradient check's agreement keep improving as $\varepsilon$ shrinks?

<details><summary>Answer</summary>

No. The computer keeps about 16 digits. When the two errors agree in nearly all of them, their difference is
mostly rounding, and we then divide it by a tiny number.

</details>
"""

# %%
numerical = ck.use("numerical_gradient", numerical_gradient)


def random_problem(sizes, seed, P=20):
    rng = np.random.default_rng(seed)
    data = ck.Dataset(rng.standard_normal((P, sizes[0])), rng.random((P, sizes[-1])))
    return ck.Network(sizes, "logistic", "logistic", seed=rng), data


def as_layers(net):
    return [(layer.weights, layer.biases) for layer in net.layers]


# %%
def by_backpropagation(net, data):
    """Your gradient as one flat vector, in the order of net.weights."""
    return np.concatenate([np.append(db, dU) for dU, db in gradients(data.x, data.y, as_layers(net))])


def by_differences(net, data, step):
    def error(w):
        outputs = your_forward(data.x, as_layers(net.with_weights(w)))[-1]
        return 0.5 * np.sum((outputs - data.y) ** 2) / len(data)

    return np.asarray(numerical(error, net.weights, step))


# %%
def disagreement(net, data, step):
    exact = by_backpropagation(net, data)
    return np.linalg.norm(by_differences(net, data, step) - exact) / np.linalg.norm(exact)


steps = 10.0 ** np.arange(-13, 0)
gaps = np.array([[disagreement(*random_problem([3, 4, 3, 2], seed), step) for seed in range(10)] for step in steps])

# %% tags=["slides", "drawing"]
ax = plots.figure("The check is sharpest with a step near 10⁻⁵", "step ε", "relative disagreement",
                  xscale="log", yscale="log")
plots.band(ax, steps, gaps, marker="o", label="10 networks")
ax.plot(steps[:8], 2e-15 / steps[:8], ":", color=plots.TRUTH, linewidth=1, label="rounding, as 1/ε")
ax.plot(steps[8:], 0.3 * steps[8:] ** 2, "--", color=plots.TRUTH, linewidth=1,
        label="Taylor's remainder, as ε²")
plots.show(
    "A V-shaped curve: the disagreement falls to about one part in ten billion, "
    "then rises again for smaller steps."
)

# %% tags=["claim"]
typical = np.median(gaps, axis=1)
assert 1e-6 < steps[typical.argmin()] < 2e-4 and gaps[8].max() < 1e-8 and typical[0] > 1e-4
assert abs(np.log10(typical[-1] / typical[-3]) - 4) < 0.2 and abs(np.log10(typical[1] / typical[5]) - 4) < 0.5
for seed, sizes in enumerate([[2, 1], [3, 5, 2], [4, 3, 6, 2, 3]]):
    problem = random_problem(sizes, seed)
    assert np.allclose(by_backpropagation(*problem), ck.loss_and_gradient(*problem)[1], atol=1e-14)

# %% [markdown]
r"""
On the right the disagreement falls as $\varepsilon^2$, just as Taylor said. On the left, rounding of about
$10^{-16}$ is divided by $\varepsilon$. The two meet where $\varepsilon^2 \approx 10^{-16}/\varepsilon$, near
$10^{-5}$, and there two computations that share no reasoning agree to nine or ten digits. So use that step,
in 64-bit numbers. A disagreement below $10^{-7}$ is a pass, and one above $10^{-4}$ is a bug. In between, try
a step ten times larger or smaller: a bug does not care.
"""

# %% [markdown] tags=["task"] exercise="failed_check"
r"""
### Exercise 5.8: a failed check

A **gradient check** compares the gradient from backpropagation with an estimate from finite differences. The
estimate moves one weight at a time by a small step, and measures how the error changes.

Here all the units are logistic, and the error is a mean over the patterns. A unit's $\delta$ is the
derivative of the error with respect to its sum, and $h$ is a hidden unit's value.
"""

# %% tags=["problem"]
ck.problem("failed_check")

# %% tags=["answer"]
failed_check = ...

# %% tags=["check"]
ck.check("failed_check", failed_check)

# %% [markdown] tags=["slides"] headline="What it costs" captions=["Multiplications for one pattern's gradient:"]
r"""
If finite differences are so simple, why derive anything? Count the multiplications for one pattern. A forward
pass uses each weight once, so it costs about $W$. The backward pass uses each weight at most once to send the
blame back, and makes one product for each gradient. Finite differences need two whole forward passes *for
each weight*:

$$\text{backpropagation: about } 3W, \qquad \text{finite differences: about } 2W\times W .$$

We say that the costs are $O(W)$ and $O(W^2)$, "of the order of" $W$ and $W^2$. Let us time your code. We
cannot wait for the slow method on the larger networks, so we time twenty of its forward passes, and scale
that up to the $2W$ that it would need.
"""


# %%
def seconds(job, times):
    return min(timeit.repeat(job, number=times, repeat=3)) / times


def costs(H):
    net, data = random_problem([H, H, H], seed=0, P=100)
    layers, W = as_layers(net), net.weights.size
    slow = (
        seconds(lambda: by_differences(net, data, 1e-5), 1)
        if W < 600
        else 2 * W * seconds(lambda: your_forward(data.x, layers), 20)
    )
    return W, seconds(lambda: gradients(data.x, data.y, layers), 5), slow


Ws, quick, slow = np.transpose([costs(H) for H in (4, 8, 16, 32, 64, 128, 256, 512)])

# %% tags=["slides", "drawing"]
ax = plots.figure("The gap between the two methods grows with W", "weights W", "seconds for one gradient",
                  xscale="log", yscale="log")
ax.plot(Ws, slow, "s-", color=plots.SERIES[1], label="finite differences")
ax.plot(Ws, quick, "o-", color=plots.MODEL, label="backpropagation")
ax.plot(Ws[4:], slow[-1] * (Ws[4:] / Ws[-1]) ** 2, "--", color=plots.TRUTH, linewidth=1, label="slope of W²")
ax.plot(Ws[4:], quick[-1] * Ws[4:] / Ws[-1], ":", color=plots.TRUTH, linewidth=1, label="slope of W")
plots.show("On log-log axes backpropagation stays near milliseconds, "
"while finite differences climb to many minutes.")
print(f"With {Ws[-1]:,.0f} weights: {1000 * quick[-1]:.0f} milliseconds against {slow[-1] / 60:.0f} minutes.")

# %% [markdown]
r"""
For small networks both curves are flatter than the theory, because the time goes on calling NumPy and on the
logistic, not on multiplying. As the weights take over, they bend towards the slopes 1 and 2. Backpropagation
gives the derivatives for *all* the weights at the price of about three forward passes, however many weights
there are. Without that fact there would be no large networks.

## Your code learns XOR

Backpropagation finds the gradient, and there its job ends. What to *do* with the gradient is a separate
question, and a rule that answers it is called an **optimizer**. Lessons 06 to 09 are about optimizers, and
all of them get their gradients from the algorithm that you have just written. For now we use the simplest,
gradient descent.
"""


# %%
def descend(layers, data, rate, epochs):
    for _ in range(epochs):
        slopes = gradients(data.x, data.y, layers)
        layers = [(U - rate * dU, b - rate * db) for (U, b), (dU, db) in zip(layers, slopes)]
    return layers


beginner = ck.Network([2, 4, 1], "logistic", "logistic", seed=0)
learned = descend(as_layers(beginner), xor, rate=10, epochs=800)
_, h, outputs = your_forward(xor.x, learned)
hidden_columns = {f"h{j}": column for j, column in zip("₁₂₃₄", h.T)}
plots.table({"x": ["00", "01", "10", "11"]} | hidden_columns | {"ŷ": outputs[:, 0]}, 2)

# %% [markdown]
r"""
The targets were 0, 1, 1, 0. The hidden values show how it was done: each unit has taken a part of the job
that nobody assigned to it. The lab runs on the same `gradients` function, so if the five lines after exercise
5.6 said "Using your…", this is your own code at work. Press **From the start** and then **▶**.
"""

# %% tags=["slides", "lab"]
ck.labs.learning_xor(gradients)

# %% [markdown]
r"""
One seed proves little. `ck.train` does the same arithmetic as your loop, and can do it for 200 starts at
once.
"""

# %% tags=["slides"] headline="How often does it learn XOR?"
Hs, solved = [1, 2, 3, 4, 8], []
for H in Hs:
    population = ck.Network([2, H, 1], "logistic", "logistic", copies=200, seed=H)
    solved.append(np.sum(ck.accuracy(ck.train(population, xor, ck.GradientDescent(10), 2000).network, xor) == 1))
plots.table({"hidden units": Hs, "starts that learn XOR, of 200": solved})

# %% tags=["claim"]
assert np.allclose(ck.train(beginner, xor, ck.GradientDescent(10), 800).network.predict(xor.x),
                   your_forward(xor.x, learned)[-1])
assert np.abs(your_forward(xor.x, learned)[-1] - xor.y).max() < 0.1
assert solved[0] == 0 and 120 < solved[1] < 190 and min(solved[3:]) >= 194

# %% [markdown] tags=["slides"] headline="Any activation, any loss" captions=["Only two factors change."]
r"""
Two hidden units are enough in principle, and yet some starts never get there, although their gradients are
perfectly correct. A spare unit or two all but cures it. Lesson 07 looks at what holds the others back.

## Other units, other losses

Look at where our two choices entered. The activation appears only as a slope, in (1) and (2). The loss
appears only as the first factor of (1). So for any differentiable activation $f$ and any differentiable loss,

$$\delta^{\text{out}}_k = f'(z_k)\,\frac{\partial E}{\partial\hat y_k}, \qquad \delta^{\text{hid}}_j = f'(s_j)\sum_k v_{jk}\,\delta^{\text{above}}_k ,$$

and each layer may have an $f$ of its own. Step 3 never changes.

| Activation | Value $h$ | Slope, from the value |
|---|---|---|
| logistic | $1/(1 + \exp(-s))$ | $h(1 - h)$ |
| tanh | $2\sigma(2s) - 1$ | $1 - h^2$ |
| ReLU | $\max(0, s)$ | 1 if $h > 0$, else 0 |
| linear | $s$ | 1 |

The ReLU has no slope at its corner, but a sum almost never lands exactly there, and we use 0. The step is
missing from the table for a better reason: its slope is 0 everywhere else, so it lets no blame through at
all.

For **regression**, the usual choice is linear outputs with the squared error. The slope is 1, so
$\delta^{\text{out}}_k = \hat y_k - y_k$. A bias has the input 1, so its gradient should be the mean miss.
With tanh hidden units, this is the network that `ck.Network` makes unless we say otherwise.
"""

# %%
fitter, curve = ck.Network([1, 3, 1], seed=0), ck.Dataset([0.0, 0.5, 1.0], [1.0, 3.0, 2.0])
print("the mean miss:             ", np.mean(fitter.predict(curve.x) - curve.y))
print("the output bias's gradient:", ck.loss_and_gradient(fitter, curve)[1][6])  # after 3 biases and 3 weights

# %% tags=["claim"]
assert np.isclose(np.mean(fitter.predict(curve.x) - curve.y), ck.loss_and_gradient(fitter, curve)[1][6])

# %% [markdown] tags=["slides"] headline="Softmax with cross-entropy" captions=["For classes: a probability each, and the surprise at the true one.", "Write the error in terms of the sums, and differentiate."]
r"""
For **classes**, it is the softmax of lesson 02, with one-hot targets and the cross-entropy, which is minus
the log of the probability given to the true class:

$$\hat y_k = \frac{\exp(z_k)}{\sum_l\exp(z_l)}, \qquad E = -\sum_k y_k\ln\hat y_k .$$

Each sum now affects every output, through the denominator, so the formula with a single slope does not apply.
It is easier to write $E$ directly in terms of the sums. We have $\ln\hat y_k = z_k - \ln\sum_l\exp(z_l)$, and
the targets add up to 1, so

$$E = -\sum_k y_kz_k + \ln\sum_l\exp(z_l), \qquad \delta^{\text{out}}_k = \frac{\partial E}{\partial z_k} = -y_k + \frac{\exp(z_k)}{\sum_l\exp(z_l)} = \hat y_k - y_k .$$

Output minus target, for the third time: a linear unit with the squared error, a logistic with cross-entropy,
and a softmax with cross-entropy all start the backward pass in the same way.
"""

# %% [markdown] tags=["task"] exercise="softmax"
r"""
### Exercise 5.9: a softmax that does not overflow

The **softmax** turns the $m$ sums $z_k$ of an output layer into probabilities:

$$\hat y_k = \frac{\exp(z_k)}{\sum_l\exp(z_l)} .$$

Compute the softmax of each row of `Z`. It must work for sums like 1000, whose exponential is too large for
the computer. What happens to the formula if you subtract the same number from every sum in a row?
(`keepdims=True` makes a sum or a maximum keep its axis, with length 1.)
"""


# %% tags=["answer"]
def softmax(Z):
    """Z is (P, m). Return (P, m), with each row summing to 1."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("softmax", softmax)

# %% [markdown]
r"""
Let us put all of that to the test at once, on a network with a tanh layer, a ReLU layer and a softmax over
the three species of penguin. `ck.loss_and_gradient` is the package's backpropagation, which follows the table
above. We hold it against an error written out by hand, differentiated the slow way.
"""

# %%
probabilities = ck.use("softmax", softmax)
birds = ck.datasets.penguins()
birds = ck.datasets.Scaling.fit(birds)(birds)
mixed = ck.Network([4, 6, 5, 3], hidden=["tanh", "relu"], output="softmax", seed=0)


def cross_entropy(w):
    (U1, b1), (U2, b2), (V, c) = as_layers(mixed.with_weights(w))
    outputs = probabilities(np.maximum(0, np.tanh(birds.x @ U1 + b1) @ U2 + b2) @ V + c)
    return -np.sum(birds.y * np.log(outputs)) / len(birds)


# %%
exact = ck.loss_and_gradient(mixed, birds, loss="cross_entropy")[1]
gap = np.linalg.norm(numerical(cross_entropy, mixed.weights, 1e-5) - exact) / np.linalg.norm(exact)
print(f"relative disagreement over {exact.size} weights: {gap:.0e}")

# %% tags=["claim"]
assert gap < 1e-7

# %% [markdown]
r"""
## Why it took thirty years

Rosenblatt built perceptrons with hidden units around 1960, and knew that he wanted to send errors back to
them. But his units were steps, with no slope to send anything through, and the hidden weights were mostly
left random, as in our first figure. The missing mathematics was being worked out elsewhere: Seppo Linnainmaa
described this way of organising the chain rule in 1970, and Paul Werbos's thesis of 1974 used it to fit
models to data. Few noticed. It became famous in 1986, when David Rumelhart, Geoffrey Hinton and Ronald
Williams showed that with smooth units it makes hidden layers discover useful features by themselves. Two
years later came one of its first successes on real measurements.

## Mines and rocks

Paul Gorman and Terrence Sejnowski bounced sonar pulses off a metal cylinder, standing in for a mine, and off
a rock of about the same shape, from many angles. Each of their 208 echoes is described by its energy in 60
bands of frequency.
"""

# %% tags=["slides"]
sonar = ck.datasets.sonar()
ax = plots.figure("The two kinds of echo overlap in every band", "frequency band", "energy")
for label, (name, style) in enumerate(zip(sonar.classes, ["-", "--"])):
    plots.band(ax, range(1, 61), sonar.x[sonar.labels == label].T, color=plots.CLASSES[label],
               linestyle=style, label=name)
plots.show("The median echo of rocks and of mines, each in a wide band. The bands overlap almost entirely.")

# %% [markdown] tags=["slides"] headline="Thirteen folds"
r"""
With so few patterns we cannot spare many for testing, and a small held-out set gives a noisy score. The
remedy is to take turns.

> Deal the 208 echoes into 13 **folds** of 16. Hold out each fold in turn, and train a fresh network on the
> other twelve.

Every echo is then tested once, by a network that never saw it. This is **cross-validation**. They did it ten
times over, which makes 130 networks of each size; for us, one population.

We follow their design: logistic units, one output for each class, the squared error, starting weights within
±0.3, and 300 epochs. They also ignored misses below 0.2, which we do not. But the main difference is that
they seem to have changed the weights after every pattern, as was then usual (our source does not say). That
is next lesson's subject. It makes 192 small steps in an epoch where we take one. To make up for it, we need a
larger rate. That is safe only if we first centre the inputs, because a part that all the patterns share acts
like the large $x$ of lesson 01. For each size we choose the rate by a short trial, with one set of folds,
judged on the *training* error alone.
"""

# %%
sonar = sonar.replace(y=ck.datasets.one_hot(sonar.labels))


def cross_validate(H, rate, repeats):
    """Each network's accuracy, in %, on its training rows and on its held-out rows; and the mean error."""
    training, held_out = ck.datasets.k_fold(sonar, 13, repeats=repeats, seed=1)
    centre = ck.datasets.Scaling.fit(training, centre_only=True)
    sizes = [60, H, 2] if H else [60, 2]
    start = ck.Network(sizes, "logistic", "logistic", init=0.3, copies=13 * repeats, seed=2, dtype="float32")
    run = ck.train(start, centre(training), ck.GradientDescent(rate), 300)
    return *(100 * ck.accuracy(run.network, centre(rows)) for rows in (training, held_out)), run.error.mean()


# %%
Hs = [0, 2, 3, 6, 12, 24]
rates = [min([10, 20, 40, 80], key=lambda rate: cross_validate(H, rate, repeats=1)[2]) for H in Hs]
training_scores, held_out_scores, _ = zip(*(cross_validate(H, rate, repeats=10) for H, rate in zip(Hs, rates)))

paper_training, paper_held_out = [89.4, 96.5, 98.8, 99.7, 99.8, 99.8], [77.1, 81.9, 82.0, 83.5, 84.7, 84.5]
paper_spread = [8.3, 6.2, 7.3, 5.6, 5.7, 5.7]

# %% tags=["slides"] headline="The sonar experiment, repeated" paper="Gorman and Sejnowski (1988): sonar"
columns = {
    "hidden units": Hs,
    "our rate": rates,
    "training %, paper": paper_training,
    "training %, ours": np.mean(training_scores, axis=1),
    "held-out %, paper": [f"{mean} ± {spread}" for mean, spread in zip(paper_held_out, paper_spread)],
    "held-out %, ours": [f"{scores.mean():.1f} ± {scores.std():.1f}" for scores in held_out_scores],
}
plots.table(columns, digits=1)

# %% tags=["slides", "drawing"]
ax = plots.figure("Hidden units help, as they did in 1988", "hidden units", "echoes right (%)",
                  xticks=range(6), xticklabels=Hs)
ax.plot(np.mean(training_scores, axis=1), "o-", color=plots.TRAINING, label="training, ours")
ax.plot(paper_training, "o:", color=plots.TRAINING, markerfacecolor="white", label="training, paper")
ax.plot(np.mean(held_out_scores, axis=1), "s-", color=plots.HELD_OUT, label="held out, ours")
ax.plot(paper_held_out, "s:", color=plots.HELD_OUT, markerfacecolor="white", label="held out, paper")
plots.show("Training and held-out accuracy both rise with the number of hidden units, "
"ours close to the paper's.")

# %% tags=["claim"]
ours_training, ours_held_out = np.mean(training_scores, axis=1), np.mean(held_out_scores, axis=1)
assert np.abs(ours_held_out - paper_held_out).max() < 3.5
assert np.abs(paper_training - ours_training).max() < 3.5 and (ours_training - ours_held_out > 7).all()
by_repeat = np.reshape(held_out_scores, (6, 10, 13)).mean(axis=2)
assert np.sum(by_repeat[4] > by_repeat[0]) >= 8 and 3 < np.mean(by_repeat[4] - by_repeat[0]) < 9
assert abs(ours_held_out[5] - ours_held_out[4]) < 2 and all(
    7.5 < scores.std() < 11.5 for scores in held_out_scores
)

# %% [markdown]
r"""
The story is the paper's. Hidden units are worth several percentage points on held-out echoes. Going from 12
to 24 gains the paper nothing, and us a point or so. Our means are all within about three points of theirs,
although we took 300 steps and they may have taken 57,600. Our ± is the standard deviation over single
networks, each tested on 16 echoes, and chance alone explains it: the share of heads in 16 tosses of a coin
that shows heads 83% of the time scatters by $\sqrt{0.83\times0.17/16}$, or 9 points. The paper's ± is smaller
than that, so it cannot have been measured in quite the same way. Notice, too, how far every training score
stands above its held-out score.

One caution: it is tempting to read the paper's 89.4% with no hidden units as proof that no hyperplane
separates the echoes. Lesson 03 gave us an exact test.
"""

# %%
from scipy.optimize import linprog

demands = (2 * sonar.labels[:, None] - 1) * np.column_stack([np.ones(208), sonar.x])
plane = linprog(np.zeros(61), A_ub=-demands, b_ub=-np.ones(208), bounds=(None, None)).x
print(
    f"One hyperplane gets {np.sum(demands @ plane > 0)} of 208 right. "
    f"Its largest weight is {np.abs(plane).max():,.0f}."
)

# %% tags=["claim"]
assert (demands @ plane > 0).all() and np.abs(plane).max() > 500

# %% [markdown]
r"""
The echoes *are* linearly separable, by a hyperplane that squeezes through so narrow a gap that it needs
enormous weights. Three hundred epochs come nowhere near it. The 89.4% measures how far training got, and not
what a neuron can represent: lesson 04's distinction, met in the wild.
"""

# %% [markdown] tags=["task"] exercise="shortcut_gradient"
r"""
### Exercise 5.10: beyond layers (written, hard)

A network has inputs $x_i$, one layer of hidden values $h_j$, and outputs $\hat y_k$. All its units are
logistic. Output $k$ has the sum $z_k = c_k + \sum_j h_jv_{jk}$ and the target $y_k$, and
$E = \frac12\sum_k(\hat y_k - y_k)^2$. A unit's $\delta$ is the derivative of $E$ with respect to its sum:

$$\delta^{\text{out}}_k = (\hat y_k - y_k)\,\hat y_k(1 - \hat y_k), \qquad \delta^{\text{hid}}_j = h_j(1 - h_j)\sum_k v_{jk}\,\delta^{\text{out}}_k .$$

Now add a weight $a_{ik}$ straight from each input to each output, so that $z_k$ gains the term
$\sum_i x_ia_{ik}$.

1. Find $\partial E/\partial a_{ik}$.
2. Do the two formulas for $\delta$ change?
3. Take a network with two hidden layers, in which the first also feeds the outputs directly. Write down the
   $\delta$ of a unit in the first hidden layer.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> A unit's **δ** is the derivative of the error with respect to its sum.
>
> A hidden unit's δ is its slope times the weighted sum of the δs that it feeds.
>
> Every gradient is **input × δ**, and all of them together cost about three forward passes.
>
> Check any gradient that you write against central differences.

The package's version is `forward` and `backward` in `coursekit/kernels/backpropagation.py`, and you
can now read it. Start with the `README.md` beside it.

We looked at all 192 echoes before each step, where we might have looked at one. With a million patterns, the
difference is between a step a minute and thousands a second. Can a gradient from a single pattern be trusted?
That is lesson 06.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** S. Linnainmaa, master's thesis, University of Helsinki (1970). P. J. Werbos, *Beyond Regression*,
doctoral thesis, Harvard University (1974). D. E. Rumelhart, G. E. Hinton and R. J. Williams, "Learning
representations by back-propagating errors", *Nature* 323 (1986). R. P. Gorman and T. J. Sejnowski, "Analysis
of hidden units in a layered network trained to classify sonar targets", *Neural Networks* 1 (1988); their
figures and settings are quoted from the note that accompanies the data in the Carnegie Mellon benchmark
collection.
"""
