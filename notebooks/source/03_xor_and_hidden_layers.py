# %% [markdown]
r"""
# 03 · XOR and hidden layers

Here are three tiny problems. Each has two inputs that are 0 or 1, and so only four patterns. **AND** is 1
when both inputs are. **OR** is 1 when at least one is. **XOR**, "exclusive or", is 1 when exactly one is,
like a landing light with a switch at each end of the stairs. There is no noise, and nothing is held out. We
train the logistic neuron of the last lesson on each.
"""

# %%
from itertools import product

import numpy as np
from scipy.optimize import linprog

import coursekit as ck
from coursekit import plots

# %%
tables = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "XOR": [0, 1, 1, 0]}  # for 00, 01, 10, 11
gates = {name: ck.datasets.boolean(outputs) for name, outputs in tables.items()}
square = {"xlim": (-0.5, 1.5), "ylim": (-0.5, 1.5), "xticks": [0, 1], "yticks": [0, 1], "aspect": "equal"}

start = ck.Network([2, 1], output="logistic", copies=100, seed=0)
rule = ck.GradientDescent(rate=2.0)
neurons = {
    name: ck.train(start, data, rule, 500, loss="cross_entropy").network for name, data in gates.items()
}

# %% tags=["slides"]
for ax, name in zip(plots.figure("A neuron learns AND and OR, and gives up on XOR", panels=gates, size=(8.6, 4), **square),
                    gates):
    plots.points(ax, gates[name], size=13)
    plots.regions(ax, lambda X, name=name: neurons[name][0].predict(X).round(4))
    for corner, [output] in zip(gates[name].x, neurons[name][0].predict(gates[name].x)):
        ax.annotate(f"{output:.2f}", corner, xytext=(0, 11), textcoords="offset points", ha="center")
plots.show("For AND and OR a line cuts off one corner of the square. For XOR all four outputs are one half.")

# %% tags=["claim"]
assert all((ck.accuracy(neurons[name], gates[name]) == 1).all() for name in ("AND", "OR"))
assert np.allclose(neurons["XOR"].predict(gates["XOR"].x), 0.5, atol=1e-3)

# %% [markdown]
r"""
The numbers are the outputs of the first of a hundred neurons, and the other 99 do the same. On XOR each of
them ends by answering ½ to everything. Is the learning at fault, or the neuron?

After this lesson you will be able to prove what one neuron cannot do, count how much it can, and build by
hand a network that gives any labels you like to any set of points.

## No line will do

AND and OR are easy to do by hand. With both weights 1, the weighted inputs count the ones. A bias of −0.5
makes a step unit fire for at least one of them, which is OR, and a bias of −1.5 for at least two, which is
AND.
"""

# %% [markdown] tags=["task"] exercise="implies"
r"""
### Exercise 3.1: a gate by hand (warm-up)

The inputs $x_1$ and $x_2$ are each 0 or 1. The function "$x_1$ implies $x_2$" is 0 when $x_1 = 1$ and
$x_2 = 0$, and 1 for the other three patterns. A step unit gives 1 if $w_1x_1 + w_2x_2 + b > 0$, and 0
otherwise.

Find weights $w_1$, $w_2$ and a bias $b$ with which a step unit computes this function.
"""

# %% tags=["answer"]
implies = (..., ..., ...)  # w1, w2, b

# %% tags=["check"]
ck.check("implies", implies)

# %% [markdown] tags=["slides"] headline="A proof that no line separates XOR" captions=["Each pattern makes one demand on the sum.", "Add the two on the left, and then the two on the right."]
r"""
For XOR, suppose that some $w_1$, $w_2$ and $b$ did the job. Each pattern makes one demand on the sum:

$$\begin{aligned} 01:&\quad w_2 + b > 0 &\qquad\qquad 00:&\quad b \le 0 \\ 10:&\quad w_1 + b > 0 & 11:&\quad w_1 + w_2 + b \le 0 \end{aligned}$$

Add the two on the left, and then the two on the right:

$$w_1 + w_2 + 2b > 0 \qquad\text{and}\qquad w_1 + w_2 + 2b \le 0 .$$

No number is both, so the weights do not exist, and no learning rule could have found them. In the picture: if
a line has two points on one side, it has the whole segment between them on that side. The square's two
diagonals cross, and their crossing point would have to be on both sides.

To ask the same question of larger problems we need a test that a computer can run. Training will not do,
since a failure might only mean that we stopped too soon. But look at the demands again. Give each pattern the
sign $t_p = +1$ for class 1 and $-1$ for class 0. If a hyperplane separates the classes, we can shift it a
hair so that no point lies on it, and then scale the weights up until every sum is at least 1 in size. So
separability means that the linear inequalities $t_p\,(\mathbf w\cdot\mathbf x_p + b) \ge 1$ have a solution.
Deciding that is a standard problem, a **linear program**, and SciPy settles it either way.
"""


# %%
def separable(X, labels):
    signs = 2 * np.asarray(labels)[:, None] - 1
    demands = signs * np.column_stack([np.ones(len(X)), X])  # demands @ weights >= 1
    nothing = np.zeros(demands.shape[1])  # any solution will do, so there is nothing to minimise
    return linprog(nothing, A_ub=-demands, b_ub=-np.ones(len(X)), bounds=(None, None)).success


# %% [markdown]
r"""
A **labelling** gives each pattern a class. Four patterns have $2^4 = 16$ labellings, and these are all the
Boolean functions of two inputs.
"""

# %% tags=["slides"]
corners, functions = gates["XOR"].x, list(product([0, 1], repeat=4))
possible = [separable(corners, labels) for labels in functions]
plots.labellings(f"A line can give {sum(possible)} of the 16 Boolean functions", corners, functions, possible)
plots.show("Sixteen small squares with coloured corners. Two are marked as impossible: XOR and its opposite.")

# %% tags=["claim"]
assert [f for f, ok in zip(functions, possible) if not ok] == [(0, 1, 1, 0), (1, 0, 0, 1)]

# %% [markdown] tags=["slides"] headline="d + 1 points can be split in every way" captions=["Ask for sums of exactly ±1. There are as many unknowns as equations."]
r"""
Only XOR and its opposite fail. That may seem a small blemish, but it is the first sign of a general limit.

## How much can one neuron hold?

Points are in **general position** if they have no accidental alignments: in the plane no three on a line, and
in $d$ dimensions no $d + 1$ on a hyperplane. Points drawn at random from a smooth distribution are always so.

Take $d + 1$ such points, and any labels. We can demand that each sum be *exactly* $+1$ or $-1$:

$$\mathbf w\cdot\mathbf x_p + b = t_p, \qquad p = 1, \dots, d + 1 .$$

These are $d + 1$ equations in $d + 1$ unknowns, and general position is just the condition for them to have a
solution. So every labelling is possible.
"""

# %% [markdown] tags=["slides"] headline="d + 2 points never can" captions=["Some mixture of the points is zero. So the same mixture of their sums is too."]
r"""
Now take $d + 2$ points, anywhere. Look for numbers $a_p$, one for each point, with
$\sum a_p\mathbf x_p = \mathbf 0$ and $\sum a_p = 0$. Those are $d + 1$ linear equations, all with 0 on the
right, in $d + 2$ unknowns. With an unknown to spare, they have a solution other than all zeros, and since it
adds up to 0, some of its $a_p$ are positive. Then, whatever the weights, the sums $s_p$ obey

$$\sum_p a_p\,s_p = \mathbf w\cdot\sum_p a_p\mathbf x_p + b\sum_p a_p = 0 .$$

Put the points with $a_p > 0$ in class 1 and the rest in class 0. A neuron that agreed would have $s_p > 0$
wherever $a_p > 0$, and $s_p \le 0$ elsewhere. No term $a_ps_p$ would be negative and some would be positive,
so the total could not be 0. This labelling is impossible. For the square, $a = (-1, 1, 1, -1)$, and the
labelling is XOR.
"""

# %% tags=["slides"] headline="d + 1 points, and never d + 2"
rng = np.random.default_rng(0)


def count_separable(P, d):
    X = rng.standard_normal((P, d))
    return f"{sum(separable(X, labels) for labels in product([0, 1], repeat=P))} of {2**P}"


ds = [1, 2, 3, 4]
found = {
    "d + 1 points": [count_separable(d + 1, d) for d in ds],
    "d + 2 points": [count_separable(d + 2, d) for d in ds],
}
plots.table({"inputs d": ds} | found)

# %% tags=["claim"]
assert found["d + 1 points"] == [f"{2 ** (d + 1)} of {2 ** (d + 1)}" for d in ds]
assert found["d + 2 points"] == [f"{2 ** (d + 2) - 2} of {2 ** (d + 2)}" for d in ds]
assert not separable(np.array([[0, 0], [1, 1], [2, 2]]), [1, 0, 1])

# %% [markdown] tags=["slides"] headline="Cover's count: add one point" captions=["Every old labelling gives one new one. Those that leave the new point free give two."]
r"""
The points were random, and yet the counts look as if they follow a rule. They do. Thomas Cover showed in 1965
that for points in general position, the number of separable labellings does not depend on where the points
are. Call it $N(P, n)$, for $P$ points and a weighted sum with $n$ free weights. It does not matter whether
one of them is a bias, the weight of an input that is always 1. Our neuron has $n = d + 1$.

Take one separable labelling of $P$ points, and add a new point. There are two cases. Perhaps every hyperplane
that gives this labelling has the new point on the same side; then the labelling extends in just one way. Or
perhaps one of them passes *through* the new point. Then we can tip it slightly to either side without
disturbing the others, and the labelling extends in two ways. (If hyperplanes exist on both sides, then
somewhere between them is one through the point, so there is no third case.)

How many labellings are of the second kind? Passing through a given point is one linear equation on the
weights, so we can solve it for one of them. (For our neuron: move the origin to the new point, and the bias
must be 0.) What is left is the same problem with $n - 1$ free weights, so there are $N(P, n-1)$. Every old
labelling gives one new one, and those give one more:

$$N(P + 1, n) = N(P, n) + N(P, n - 1).$$
"""

# %% [markdown] tags=["slides"] headline="Cover's count" captions=["That is the rule of Pascal's triangle, for P points and n weights."]
r"""
To start it off, one point can be labelled in both ways, $N(1, n) = 2$, provided that we have a weight; with
none, $N(P, 0) = 0$. The binomial coefficients, the entries of Pascal's triangle, grow by the same rule:
$\binom{P}{k} = \binom{P-1}{k} + \binom{P-1}{k-1}$. Add that up for $k$ from 0 to $n - 1$, and you have our
recurrence. So the sum of the first $n$ entries of a row obeys it, and with a factor 2 it starts right as
well:

$$N(P, n) = 2\sum_{k=0}^{n-1}\binom{P-1}{k}.$$

For four points in the plane, $n = 3$, and this is $2\,(1 + 3 + 3) = 14$.
"""

# %% [markdown] tags=["task"] exercise="separable_share"
r"""
### Exercise 3.2: Cover's count

A **labelling** puts each of $P$ points into class 0 or class 1. A step neuron can give a labelling only if a
hyperplane separates the two classes. Let the neuron have $n$ weights, where a bias counts as a weight. For
points in general position (with no accidental alignments), Cover showed that the number of labellings that
it can give is

$$N(P, n) = 2\sum_{k=0}^{n-1}\binom{P-1}{k}.$$

Return the *share* of all labellings of $P$ points that a neuron with $d$ inputs and a bias can give.
`comb(a, k)` is $\binom{a}{k}$, and is 0 when $k > a$.
"""

# %% tags=["answer"]
from math import comb  # noqa: F401


def separable_share(P, d):
    """A number between 0 and 1."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("separable_share", separable_share)

# %% [markdown]
r"""
Let us check Cover by experiment: draw random points, give them random labels, ask the linear program, and
repeat. Estimating a probability by counting random trials is called the **Monte Carlo** method.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** A neuron with 19 inputs has 20 weights, and is sure to manage 20 points. What are its chances
with 30 points, labelled by tossing a coin?

<details><summary>Answer</summary>

About 97%. The guarantee ends at 20, but the trouble does not begin until nearer 40.

</details>
"""

# %%
share = ck.use("separable_share", separable_share)


def monte_carlo(P, d, trials=200):
    return np.mean([separable(rng.standard_normal((P, d)), rng.integers(0, 2, P)) for _ in range(trials)])


loads = np.array([1, 1.5, 2, 2.5, 3, 4])  # patterns for each weight
estimates = {d: [monte_carlo(int(load * (d + 1)), d) for load in loads] for d in (1, 5, 19)}

# %% tags=["slides", "drawing"] paper="Cover (1965): what one neuron can separate"
ax = plots.figure("A neuron holds about two random labels for each weight",
                  "patterns per weight, P / (d + 1)", "share separable")
for d, colour, marker in zip(estimates, plots.shades(3), "os^"):
    Ps = range(d + 1, 4 * (d + 1) + 1)
    ax.plot(np.divide(Ps, d + 1), [share(P, d) for P in Ps], color=colour, label=f"d = {d}: Cover")
    ax.plot(loads, estimates[d], marker, color=colour, label=f"d = {d}: 200 trials")
ax.axvline(2, color=plots.GREY, linewidth=1, linestyle=":")
plots.show(
    "Three falling curves with measured points on them. All cross one half at two patterns per weight, "
    "more steeply for larger d."
)

# %% tags=["claim"]
from scipy.stats import binomtest

for d, measured in estimates.items():
    assert np.isclose(share(2 * (d + 1), d), 0.5)
    assert all(
        binomtest(round(200 * m), 200, share(int(load * (d + 1)), d)).pvalue > 1e-4
        for load, m in zip(loads, measured)
    )
assert round(share(30, 19), 2) == 0.97

# %% [markdown] tags=["slides"] headline="The capacity of a neuron" captions=["Half of all labellings are separable at two patterns a weight."]
r"""
The dots scatter round the curves by a few hundredths, as 200 trials must. All the curves pass through ½ at

$$P = 2\,(d + 1),$$

since the sum then covers exactly half of a row of Pascal's triangle. With more inputs the drop there becomes
a cliff. This number is called the neuron's **capacity**.

It carries a warning. With fewer than two patterns for each weight, a neuron will probably separate even
meaningless labels, so success on the training set proves nothing. It also carries a hint. The same points are
easier to separate *in more dimensions*. If we cannot bend the boundary, perhaps we can move the points.
"""

# %% [markdown] tags=["slides"] headline="XOR is OR, but not AND" captions=["Two step units look at the inputs, and a third looks only at them."]
r"""
## Moving the points

XOR means "at least one, but not both", and we have a neuron for each half of that. So let two step units look
at the inputs, and let a third look only at *their* outputs:

$$h_1 = \text{step}(x_1 + x_2 - 0.5), \qquad h_2 = \text{step}(x_1 + x_2 - 1.5), \qquad \hat y = \text{step}(h_1 - h_2 - 0.5).$$

The first two are a **hidden layer**, and the whole is a 2-2-1 **multilayer perceptron**. We write $u_{ij}$
for the weight from input $i$ to hidden unit $j$, so that each hidden unit is one *column* of a $(d, H)$
matrix $U$. Their biases are $\mathbf b$. The output unit has the weights $\mathbf v$ and the bias $c$.
"""

# %% [markdown] tags=["task"] exercise="step_network"
r"""
### Exercise 3.3: a network of step units

A step unit multiplies its inputs by its weights, adds them up, and adds its bias. It gives 1 if this sum is
above 0, and otherwise 0.

A network has $H$ hidden step units, which read the $d$ inputs. Column $j$ of `U` holds the weights of hidden
unit $j$, and `b` holds their biases. The output is one more step unit. It reads the $H$ hidden values, with
the weights `v` and the bias `c`. Compute the network's output for every row of `X`.
"""


# %% tags=["answer"]
def step_network(X, U, b, v, c):
    """X is (P, d), U is (d, H), b and v are (H,), and c is a number. Return (P,) of 0s and 1s."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("step_network", step_network)

# %%
network = ck.use("step_network", step_network)
U, b, v, c = np.array([[1, 1], [1, 1]]), np.array([-0.5, -1.5]), np.array([1, -1]), -0.5
hidden = (corners @ U + b > 0).astype(int)
plots.table(
    {
        "x": ["00", "01", "10", "11"],
        "h₁ (OR)": hidden[:, 0],
        "h₂ (AND)": hidden[:, 1],
        "ŷ": network(corners, U, b, v, c),
    }
)

# %% tags=["slides", "drawing"]
left, right = plots.figure("In hidden space, one line is enough", panels=["Input space", "Hidden space"],
                           **square)
plots.points(left, gates["XOR"], size=13)
plots.regions(left, lambda X: network(X, U, b, v, c))
for j in (0, 1):
    plots.line(left, U[:, j], b[j], color=plots.SERIES[j], label=f"hidden unit {j + 1}")
plots.points(right, ck.Dataset(hidden, tables["XOR"], inputs=["$h_1$", "$h_2$"]), size=13)
plots.line(right, v, c, color=plots.TRUTH, label="output unit")
plots.show(
    "Two parallel lines enclose the orange points. In hidden space those points coincide, "
    "and one line cuts them off."
)

# %% tags=["claim"]
assert list(network(corners, U, b, v, c)) == tables["XOR"] and (hidden[1] == hidden[2]).all()

# %% [markdown]
r"""
The right-hand picture is the important one. It plots each pattern at $(h_1, h_2)$, in **hidden space**, which
is all that the output unit ever sees. The patterns 01 and 10 have landed on the same spot. Three points
remain, not on one line, and such points can be split in any way. The output unit is as limited as ever; the
hidden layer has changed the problem into one that it can solve.

In the lab you place the two hidden lines, and each arrow points to the side where its unit is on. The lab
draws the output's line if one exists. Its units are logistic, so you can watch the grid of the square bend.
Find a solution of your own before you press the buttons. Can you find one in which the lines are not
parallel?
"""

# %% tags=["slides", "lab"]
ck.labs.hidden_space()

# %% [markdown] tags=["task"] exercise="parity_by_hand"
r"""
### Exercise 3.4: parity by hand (harder)

The **parity** of some bits is 1 when an odd number of them are 1, and 0 otherwise. So XOR is the parity of
two bits. Find a 3-3-1 network (three inputs, three hidden units, one output) for the parity of three bits.

Every unit is a step unit: it gives 1 if its weighted sum plus its bias is above 0, and otherwise 0. Each
*column* of `U` holds the weights of one hidden unit, and `b` holds their biases. The output unit reads the
hidden values, with the weights `v` and the bias `c`. You may write the arrays as lists.
"""

# %% tags=["answer"]
parity_by_hand = (..., ..., ..., ...)  # U (3, 3), b (3,), v (3,), c

# %% tags=["check"]
ck.check("parity_by_hand", parity_by_hand)

# %% [markdown]
r"""
## The bend is essential

Go back to the lab, find a solution, and make the units gentler. The grid straightens, and the room between
the orange and the blue points closes. What if the hidden units had no activation at all, and simply passed
their sums on?
"""

# %% [markdown] tags=["task"] exercise="collapse"
r"""
### Exercise 3.5: two linear layers are one

A **linear layer** has no activation: its outputs are its sums. The table $X$ has one pattern in each row,
with $d$ inputs. A first linear layer, with $H$ units, computes $XU + \mathbf b$. A second, with $m$ units,
multiplies the result by $V$ and adds $\mathbf c$.

Find the weights and biases of a *single* linear layer that gives the same outputs for every $X$.
"""


# %% tags=["answer"]
def collapse(U, b, V, c):
    """U is (d, H), b is (H,), V is (H, m), c is (m,). Return weights, (d, m), and biases, (m,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("collapse", collapse)

# %% [markdown]
r"""
If two layers collapse into one, so do any number. Here is a network with three linear hidden layers of 50
units, folded up one layer at a time.
"""

# %%
merge = ck.use("collapse", collapse)
deep = ck.Network([2, 50, 50, 50, 1], hidden="linear", seed=0)

weights, biases = deep.layers[0].weights, deep.layers[0].biases
for layer in deep.layers[1:]:
    weights, biases = merge(weights, biases, layer.weights, layer.biases)
same = np.allclose(deep.predict(corners), corners @ weights + biases)
print(f"{deep.weights.size} weights collapse to {np.size(weights) + np.size(biases)}. The same outputs: "
f"{same}")

# %% tags=["claim"]
assert same and np.size(weights) == 2

# %% [markdown] tags=["slides"] headline="Without a bend, depth adds nothing"
r"""
> A stack of linear layers is one linear layer. All the power of a hidden layer comes from its activation.

Thousands of weights, and it cannot do XOR.

## A wider layer

With a bend, though, even a *random* hidden layer helps. It moves $P$ points into $H$ dimensions, and there
Cover's count applies with $H$ in place of $d$. Take 20 points in the plane with random labels, which a line
almost never separates, and pass them through tanh units with random weights that we never train.
"""


# %%
def lifted(H, P=20):
    X = rng.standard_normal((P, 2))
    return separable(np.tanh(X @ rng.normal(0, 2, (2, H)) + rng.normal(0, 2, H)), rng.integers(0, 2, P))


widths = [2, 4, 6, 8, 10, 12, 14, 16, 20]
shares = [np.mean([lifted(H) for _ in range(100)]) for H in widths]

# %% tags=["slides", "drawing"]
ax = plots.figure("A wide enough random layer makes random labels separable", "hidden units H",
                  "share separable", xticks=widths)
ax.plot(range(2, 21), [share(20, H) for H in range(2, 21)], "--", color=plots.TRUTH, linewidth=1,
        label="Cover, with d = H")
ax.plot(widths, shares, "o", label="100 trials")
plots.show("The share of separable labellings rises from 0 to 1 as the layer widens, along Cover's curve.")

# %% tags=["claim"]
assert share(20, 2) < 0.001 and shares[0] < 0.05 and shares[-1] > 0.9
assert np.allclose(shares, [share(20, H) for H in widths], atol=0.2)

# %% [markdown] tags=["slides"] headline="Many lines make a curve" captions=["The output fires only if all H hidden units do."]
r"""
The measurements follow Cover's curve. The hidden values carry no information that the two inputs did not, but
they spread it over more dimensions, where a hyperplane has more freedom.

When the classes have a shape, we can choose the lines to suit it. Suppose that one class fills a disc and the
other surrounds it, as with the narrow and the wide cloud of lesson 02. Lay $H$ lines round the disc, each
touching it, with a unit for each that fires on the inner side. Let the output be their AND, which fires only
if all $H$ do:

$$\hat y = \text{step}\big(h_1 + \dots + h_H - (H - \tfrac12)\big).$$
"""


# %%
def fence(X, H):
    angles = 2 * np.pi * np.arange(H) / H
    inward = -np.array([np.cos(angles), np.sin(angles)])  # one column a unit
    return network(X, inward, np.ones(H), np.ones(H), 0.5 - H)


scatter = rng.uniform(-2.2, 2.2, (100_000, 2))
in_disc = np.hypot(*scatter.T) < 1
excess = {H: np.sum(fence(scatter, H)) / np.sum(in_disc) - 1 for H in (3, 6, 12)}

# %% tags=["slides"]
names = [f"H = {H}: {extra:.0%} too large" for H, extra in excess.items()]
panels = plots.figure("Straight lines close in on a circle", "$x_1$", "$x_2$", panels=names, xlim=(-2.2, 2.2),
                      ylim=(-2.2, 2.2), aspect="equal")
for ax, H in zip(panels, excess):
    plots.regions(ax, lambda X, H=H: fence(X, H))
    plots.boundary(ax, lambda X: np.hypot(*X.T), 1, color=plots.TRUTH, linestyle="--", linewidth=1,
                   label="true boundary")
plots.show("A triangle, a hexagon and a twelve-sided figure round the same circle.")

# %% tags=["claim"]
assert all(abs(extra - (H * np.tan(np.pi / H) / np.pi - 1)) < 0.03 for H, extra in excess.items())

# %% [markdown] tags=["slides"] headline="Baum's construction: a thin slab through d points" captions=["Lay a hyperplane through d points, and thicken it with two step units."]
r"""
With a dozen units you can hardly tell the fence from the circle.

## Any labelling at all

A disc is a kind shape. What about the worst case, $P$ points with labels that follow no pattern? Eric Baum
gave a recipe in 1988, and it is our XOR solution over again: there, two parallel lines enclosed the two
orange points.

Through any $d$ points there passes a hyperplane, as a line does through two. In general position, no further
point lies on it. Unless it happens to go through the origin, we can write it as
$\mathbf w\cdot\mathbf x = 1$, and the $d$ points give $d$ linear equations for $\mathbf w$. Now thicken it
into a **slab**, by a small **margin** $\varepsilon$ on each side, using two step units:

$$h_{\text{first}} = 1 \text{ if } \mathbf w\cdot\mathbf x > 1 - \varepsilon, \qquad h_{\text{second}} = 1 \text{ if } \mathbf w\cdot\mathbf x > 1 + \varepsilon .$$

On one side of the slab neither fires, and on the other both do. So $h_{\text{first}} - h_{\text{second}}$ is
1 inside the slab and 0 everywhere else, and if $\varepsilon$ is small enough, our $d$ points are the only
patterns inside.
"""

# %% [markdown] tags=["task"] exercise="slab"
r"""
### Exercise 3.6: one slab (hard)

You are given $d$ points in $d$ dimensions. One hyperplane $\mathbf w\cdot\mathbf x = 1$ passes through all
of them. A **slab** is the thin region round this hyperplane. Two step units mark its two sides, with a small
margin $\varepsilon$:

$$h_{\text{first}} = 1 \text{ if } \mathbf w\cdot\mathbf x > 1 - \varepsilon, \qquad h_{\text{second}} = 1 \text{ if } \mathbf w\cdot\mathbf x > 1 + \varepsilon .$$

A step unit gives 1 if its weighted sum plus its bias is above 0, and otherwise 0. Find $\mathbf w$, and
return the weights and biases of the two units, the first and then the second. Each unit is one column of
`U`. Use $\mathbf w$ as it is, without rescaling it.
"""


# %% tags=["answer"]
def slab(points, margin):
    """points is (d, d), one point a row, and margin is ε. Return U, (d, 2), and b, (2,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("slab", slab)

# %% [markdown]
r"""
The rest is bookkeeping. Deal the patterns of class 1 into groups of $d$, topping up the last group with
arbitrary points if it is short. Give each group a slab, with half the margin that would reach the nearest
pattern of class 0. The output has weights $+1$ and $-1$ for each pair, so its sum counts the slabs that a
point is in, and it fires if there is at least one.
"""

# %%
one_slab = ck.use("slab", slab)


def baum(X, labels):
    d, ones = X.shape[1], X[labels == 1]
    ones = np.vstack([ones, rng.standard_normal((-len(ones) % d, d))])
    slabs = []
    for group in ones.reshape(-1, d, d):
        w = np.asarray(one_slab(group, 0.0)[0])[:, 0]
        slabs.append(one_slab(group, np.abs(X[labels == 0] @ w - 1).min() / 2))
    Us, bs = zip(*slabs)
    return np.hstack(Us), np.hstack(bs), np.tile([1, -1], len(slabs)), -0.5


# %% tags=["slides"]
few = ck.Dataset(np.random.default_rng(0).uniform(-2, 2, (12, 2)), np.arange(12) % 2,
                 inputs=["$x_1$", "$x_2$"])
built = baum(few.x, few.labels)

ax = plots.figure(f"{len(built[1])} hidden units give any labels to 12 points", xlim=(-2.2, 2.2),
                  ylim=(-2.2, 2.2), size=(6, 4.4))
plots.points(ax, few, size=8)
plots.regions(ax, lambda X: network(X, *built), resolution=900)
plots.show("Three thin orange stripes cross the plane. Each passes through two orange points and misses "
"every " "blue one.")

# %% [markdown] tags=["slides"] headline="H hidden units hold H·d patterns" captions=["A slab takes two units and holds d patterns of the smaller class."]
r"""
Each stripe is one slab. We may always take the smaller class as class 1, and negate the output if need be, so
at most $P/2$ patterns need slabs. At $d$ patterns a slab and two units a slab, that is

$$H \approx \frac{P}{d}, \qquad\text{so } H \text{ hidden units can hold about } H\cdot d \text{ patterns:}$$

roughly one for each weight. Like the count for one neuron, this needs general position. Let us try it at a
size that we cannot draw, 1,000 points with 20 inputs.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** Baum's network will be right on all 1,000 points. If we jog each point by a hundredth of its
usual size, how many of class 1 will it still recognise?

<details><summary>Answer</summary>

Only a small part. The slabs are so thin that almost any jog leaves them.

</details>
"""


# %%
def memorise(P=1000, d=20):
    X, labels = rng.standard_normal((P, d)), rng.permutation(P) % 2
    built = baum(X, labels)
    jogged = X[labels == 1] + 0.01 * rng.standard_normal((P // 2, d))
    return len(built[1]), np.mean(network(X, *built) == labels), np.mean(network(jogged, *built))


units, right, recognised = np.array([memorise() for _ in range(30)]).T
print(f"30 problems, {units.max():.0f} hidden units each. The worst gets {right.min():.0%} of its patterns " "right.")
print(f"After a jog of 0.01, {recognised.mean():.0%} of class 1 is still recognised.")

# %% tags=["claim"]
assert (units == 1000 / 20).all() and (right == 1).all() and recognised.max() < 0.25
assert all(
    np.array_equal(network(X, *baum(X, y)), y)
    for X in rng.normal(size=(20, 23, 4))
    for y in [rng.permutation(23) % 2]
)

# %% [markdown]
r"""
The network has stored the table perfectly and understood nothing. The fence round the disc was right about
points that it had never seen, because it had the shape of the problem. Being *able* to fit the data is one
thing, and fitting it in a way that carries over is another. Part III is about the difference.
"""

# %% [markdown] tags=["task"] exercise="counting"
r"""
### Exercise 3.7: three counts

A **labelling** puts each pattern into class 0 or class 1. Take $P$ patterns in general position (with no
accidental alignments). By Cover's count, a step neuron with $d$ inputs and a bias can give
$2\sum_{k=0}^{d}\binom{P-1}{k}$ of their labellings.

**Baum's construction** builds a hidden layer for any labelling. It puts every pattern of class 1 inside a
slab, which is a thin region between two parallel hyperplanes. One slab holds up to $d$ patterns, and each of
its hyperplanes is one hidden unit.

Answer with three whole numbers.
"""

# %% tags=["problem"]
ck.problem("counting")

# %% tags=["answer"]
counting = (..., ..., ...)  # always, separable, units

# %% tags=["check"]
ck.check("counting", counting)

# %% [markdown] tags=["task"] exercise="same_ends"
r"""
### Exercise 3.8: a proof of your own (written)

A function of three bits $x_1$, $x_2$, $x_3$ is 1 when the first and the last are equal, and 0 otherwise. The
middle bit does not matter. A step unit gives 1 if $w_1x_1 + w_2x_2 + w_3x_3 + b > 0$, and 0 otherwise.

Prove that no choice of the weights $w_i$ and the bias $b$ lets a single step unit compute this function.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> One neuron can give every labelling of $d + 1$ points in general position, half the labellings of
> $2(d + 1)$, and not XOR.
>
> A hidden layer moves the points until a hyperplane can separate them. It must bend them: linear layers
> collapse.
>
> About $P/d$ hidden units can memorise any labels, which is not the same as learning them.

A hidden layer can label any finite set of points. Can it also follow a whole continuous function, at every
point at once? Lesson 04 shows that it can, and asks how many units that takes.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** T. M. Cover, "Geometrical and statistical properties of systems of linear inequalities with
applications in pattern recognition", *IEEE Transactions on Electronic Computers* 14 (1965). M. Minsky and S.
Papert, *Perceptrons* (1969), made the limits of one layer famous. E. B. Baum, "On the capabilities of
multilayer perceptrons", *Journal of Complexity* 4 (1988).
"""
