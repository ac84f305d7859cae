# %% [markdown]
r"""
# 04 · Universal approximation

A logistic unit can draw one shape: an S. It can be steep or gentle, moved left or right, stretched or turned
over, but it never turns back. The curve below turns back several times, and has a sharp corner. Could a sum
of S-shapes ever pass for it?
"""

# %%
import itertools
import timeit

import numpy as np

import coursekit as ck
from coursekit import plots


# %% tags=["slides"]
def logistic(s):
    return 0.5 + 0.5 * np.tanh(s / 2)  # equal to 1 / (1 + exp(−s)), and it never overflows


def target(x):
    return np.sin(6 * x) * np.exp(-x) / 2 + 2 - 2 * np.abs(x - 0.25)


x = np.linspace(-1, 1, 2001)
left, right = plots.figure("Can the left be built from the right?", "x", "y",
                           panels=["What we want", "What we have"])
left.plot(x, target(x), "--", color=plots.TRUTH)
for (u, place), colour in zip([(3, 0), (12, -0.5), (60, 0.5)], plots.shades(3)):
    right.plot(x, logistic(u * (x - place)), color=colour, label=f"u = {u}, step at {place}")
plots.show("A wavy curve with a corner, beside three logistic curves of different steepness and position.")

# %% [markdown] tags=["slides"] headline="A network is a sum of S-shapes" captions=["One input, H logistic hidden units, and a linear output."]
r"""
It can, and so can any continuous curve, as closely as you like. After this lesson you will be able to build
such a network by hand, grow a far smaller one with no training at all, and say exactly what the famous
theorem promises, and what it does not.

## Steps, bumps, anything

Our network has one input, $H$ logistic hidden units and a linear output unit, so that it can give any number:

$$\hat y = c + \sum_{j=1}^{H} v_j\,\sigma(u_jx + b_j).$$

Any S-shaped activation is called a **sigmoid**. The logistic and tanh are both sigmoids, and since
$\sigma(s) = \frac12 + \frac12\tanh(s/2)$, a network of one kind can be rewritten as a network of the other.

Each unit has three numbers, and each has a plain meaning. The unit is halfway up where its sum is 0, at
$x = -b/u$. So to put a step at the place $a$, we take $b = -ua$, and the unit is $\sigma(u(x - a))$. The
logistic's slope there is $\frac12\times(1 - \frac12) = \frac14$, which the chain rule multiplies by $u$, so
$u$ is the **steepness**: as it grows, the S becomes a sharp step. And $v$ is the step's height.

Now take a step up at one place, and subtract a step at a later one. As with Baum's slab, the result is 1
between the two and 0 elsewhere: a **bump**.
"""

# %% [markdown] tags=["task"] exercise="bump"
r"""
### Exercise 4.1: a bump (warm-up)

The logistic is $\sigma(s) = 1/(1 + \exp(-s))$. The unit $\sigma(u\,(x - a))$ is a smooth step from 0 to 1,
at the place $x = a$, with the steepness $u$. A **bump** of height 1 is near 1 between `left` and `right`,
and near 0 elsewhere.

Make a bump as a weighted sum of two such units, both with the given steepness.
"""


# %% tags=["answer"]
def bump(x, left, right, steepness):
    """x is (P,); the bump runs from `left` to `right`. Return its value at each x."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("bump", bump)

# %% [markdown]
r"""
A bump changes the output in one stretch and leaves the rest alone, and that is all we need. Cut the interval
into stretches, stand a bump on each, and give it the target's height at its middle.
"""

# %% tags=["slides"]
one_bump = ck.use("bump", bump)
panels = plots.figure("Bumps side by side follow the curve", "x", "y", panels=["8 bumps", "their sum"])
edges = np.linspace(-1, 1, 9)
bumps = [target((a + z) / 2) * one_bump(x, a, z, 100) for a, z in itertools.pairwise(edges)]
for shape in bumps:
    panels[0].fill_between(x, shape, alpha=0.4)
panels[1].plot(x, sum(bumps), label="network")
for ax in panels:
    ax.plot(x, target(x), "--", color=plots.TRUTH, linewidth=1, label="target")
plots.show("Eight rounded columns of different heights under the target curve, and their sum, a staircase.")

# %% [markdown]
r"""
The sum is a staircase. It is a wasteful one, because each bump steps down just where the next steps up, and
those two units could be a single one whose height is the *difference*. So choose $H + 1$ places, called
**knots**, and note the target's height at each. Start at the first height. Halfway between each knot and the
next, put one unit that steps from the one height to the other.
"""

# %% [markdown] tags=["task"] exercise="staircase"
r"""
### Exercise 4.2: the weights of a staircase

A network with one input and $H$ hidden units computes $\hat y = c + \sum_j v_j\,\sigma(u_jx + b_j)$. Here
$\sigma$ is the logistic, a smooth step from 0 to 1. So unit $j$ makes a step where $u_jx + b_j = 0$.

You are given $H + 1$ places on the $x$ axis, called **knots**, and a height for each. Return the weights
that make the network a staircase. It starts at the first height. Halfway between each knot and the next, one
unit steps from the one height to the other.

Every unit has the same positive input weight, `steepness`. The knots are in increasing order, but need not
be evenly spaced.
"""


# %% tags=["answer"]
def staircase(knots, heights, steepness):
    """knots and heights are (H + 1,). Return u, b and v, each (H,), and the number c."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("staircase", staircase)

# %% [markdown]
r"""
To keep the steps equally crisp as they get closer together, we let the steepness grow with $H$. What we hold
fixed is the **sharpness**: how much a unit's sum changes from one knot to the next.
"""

# %%
stairs = ck.use("staircase", staircase)


def built_for(curve, H, sharpness):
    """A staircase for the curve on −1..1."""
    knots = np.linspace(-1, 1, H + 1)
    return [np.asarray(part) for part in stairs(knots, curve(knots), sharpness * H / 2)]


def output(x, u, b, v, c):
    return logistic(np.outer(x, u) + b) @ v + c


# %% tags=["slides"]
worst = {H: np.abs(output(x, *built_for(target, H, 100)) - target(x)).max() for H in (10, 20, 40, 80)}
names = [f"H = {H}: worst miss {worst[H]:.2f}" for H in (10, 20, 80)]
for ax, H in zip(plots.figure("More steps, smaller misses", "x", "y", panels=names, size=(9, 3.3)),
                 (10, 20, 80)):
    ax.plot(x, output(x, *built_for(target, H, 100)), label="network")
    ax.plot(x, target(x), "--", color=plots.TRUTH, linewidth=1, label="target")
plots.show("Staircases of 10, 20 and 80 steps follow the target more and more closely.")

# %% tags=["claim"]
steepest = np.abs(np.gradient(target(x), x)).max()
assert all(miss <= steepest * 2 / (2 * H) for H, miss in worst.items())
assert all(1.6 < worst[H] / worst[2 * H] < 2.4 for H in (10, 20, 40))

# %% [markdown] tags=["slides"] headline="The miss can be made as small as we like" captions=["For H steps on an interval of length ℓ, and a target no steeper than K:"]
r"""
Twice the units, half the miss, and we can see why. With sharp steps, the output at any $x$ is the target's
height at the nearest knot. If the interval has length $\ell$ and the knots are evenly spaced, that knot is at
most $\ell/2H$ away. If the target's slope is never larger than $K$ in size, it cannot change by more than $K$
times that distance. So everywhere on the interval,

$$|\hat y - y| \;\le\; \frac{K\ell}{2H}.$$

A continuous function need not have a largest slope. But on a closed, bounded interval there is always some
spacing within which it changes by less than any amount that you name, and the same staircase works. Both
conditions matter. Beyond its last step the network is flat, so the interval must be bounded. And a network is
continuous, so it must miss a jump by at least half the jump's height.
"""

# %% [markdown] tags=["task"] exercise="how_many_steps"
r"""
### Exercise 4.3: by hand

A logistic unit has the value $h = \sigma(ux + b)$, where $\sigma(s) = 1/(1 + \exp(-s))$ and
$\sigma'(s) = h\,(1 - h)$. Its step is at the $x$ where $h = \frac12$.

A staircase of $H$ sharp steps can follow a function on an interval of length $\ell$. It equals the function
at $H + 1$ evenly spaced places, called **knots**. If the size of the function's slope is at most $K$, then
the staircase's error (its "miss") is at most $K\ell/(2H)$.
"""

# %% tags=["problem"]
ck.problem("how_many_steps")

# %% tags=["answer"]
how_many_steps = (..., ..., ...)  # bias, steepest, steps

# %% tags=["check"]
ck.check("how_many_steps", how_many_steps)

# %% [markdown]
r"""
## Following the slope as well

Sometimes the derivative is what we want: a force from an energy, or the effect of a price on demand. A sharp
staircase is useless for that. However close its values are, its slope is 0 on the treads and huge on the
risers. But we were free to choose the steepness. If each step is as wide as the spacing of the knots, one is
still rising as the next begins, and the risers merge into a ramp.
"""

# %% [markdown] tags=["task"] exercise="network_slope"
r"""
### Exercise 4.4: the network's derivative

A network with one input and $H$ hidden units computes $\hat y = c + \sum_j v_j\,\sigma(u_jx + b_j)$. Here
$\sigma(s) = 1/(1 + \exp(-s))$ is the logistic. Where its value is $h$, its slope is $h\,(1 - h)$.

Differentiate $\hat y$ with respect to $x$, and return the derivative at each of the $P$ inputs.
`np.outer(x, u)` is the $(P, H)$ table of all the products $x_pu_j$.
"""


# %% tags=["answer"]
def network_slope(x, u, b, v):
    """x is (P,); u, b and v are (H,). Return dŷ/dx at each x, (P,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("network_slope", network_slope)

# %%
slope_of = ck.use("network_slope", network_slope)
inner = np.linspace(-0.8, 0.8, 2001)  # the ends lack neighbours on one side


def wave(x):
    return np.sin(3 * x)


# %% tags=["slides", "drawing"]
left, right = plots.figure("Both follow the curve, but only soft steps follow its slope", "x", "y",
                           panels=["Value", "Slope"], xticks=[-0.5, 0, 0.5])
for name, sharpness, colour, width in [
    ("sharp steps", 15, plots.SERIES[1], 1),
    ("soft steps", 2, plots.MODEL, 2.5),
]:
    u, b, v, c = built_for(wave, 30, sharpness)
    left.plot(inner, output(inner, u, b, v, c), color=colour, linewidth=width, label=name)
    right.plot(inner, slope_of(inner, u, b, v), color=colour, linewidth=width)
right.plot(inner, 3 * np.cos(3 * inner), "--", color=plots.TRUTH, linewidth=1, label="target")
left.plot(inner, wave(inner), "--", color=plots.TRUTH, linewidth=1)
right.set_ylabel("dy/dx")
plots.show(
    "Two networks both lie on a sine curve. The sharp one's slope is a comb of spikes; "
    "the soft one's lies on the cosine."
)

# %% tags=["claim"]
for H, sharpness, low, high in [(30, 2, 0, 0.1), (120, 2, 0, 0.02), (30, 15, 5, 20), (45, 15, 5, 20)]:
    u, b, v, c = built_for(wave, H, sharpness)
    assert low < np.abs(slope_of(inner, u, b, v) - 3 * np.cos(3 * inner)).max() < high
    assert np.abs(output(inner, u, b, v, c) - wave(inner)).max() < 0.1

# %% [markdown]
r"""
Each unit adds to the slope a little hill, whose area is its step's height. Wide hills overlap into a smooth
curve. For a smooth target, the values and the slopes can be matched together as closely as we like, as
Hornik, Stinchcombe and White proved in 1990.

## More inputs

With $d$ inputs, a unit is $\sigma(\mathbf u\cdot\mathbf x + b)$. It varies along $\mathbf u$ and is constant
across it, so our bump becomes an endless **ridge**. To build things piece by piece we need a bump that is
confined in every direction.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** Lay ridges through the origin in many directions, and average them. What shape appears?

<details><summary>Answer</summary>

A peak. The origin lies on every ridge, while a distant point lies on only a few.

</details>
"""


# %%
def ridges(X, count, centre=(0, 0), width=0.5):
    angles = np.pi * np.arange(count) / count
    across = (X - centre) @ np.array([np.cos(angles), np.sin(angles)])
    return np.mean([one_bump(t, -width / 2, width / 2, 30) for t in across.T], axis=0)


# %% tags=["slides"]
view = {"xlim": (-2, 2), "ylim": (-2, 2), "aspect": "equal"}
panels = plots.figure("Ridges in many directions add up to a peak", "$x_1$", "$x_2$",
                      panels=["1 ridge", "3 ridges", "30 ridges"], size=(9, 3.3), **view)
for ax, count in zip(panels, (1, 3, 30)):
    plots.heights(ax, lambda X, count=count: ridges(X, count), label="output" if count == 30 else "")
plots.show("One stripe, three stripes crossing in a star, and thirty that blur into a round peak with a "
"faint skirt.")

# %% tags=["claim"]
assert ridges(np.zeros((1, 2)), 30) > 0.99 and ridges(np.array([[1.5, 0.3]]), 30) < 0.15

# %% [markdown] tags=["slides"] headline="One hidden layer is enough" captions=["Any continuous function is nearly a sum of waves, and each wave is a ridge."]
r"""
That is still one hidden layer, with two units for each ridge. The peak has a faint skirt, so it does not make
a tidy proof, but there is a neater road. Fourier's theorem, which we take on trust, says that any continuous
function on a bounded box can be approximated, as closely as we like, by a sum of waves:

$$y(\mathbf x) \approx \sum_k a_k\cos(\boldsymbol\omega_k\cdot\mathbf x + \varphi_k).$$

Each wave has a size $a_k$ and a shift $\varphi_k$, and a vector $\boldsymbol\omega_k$ that gives its
direction and its frequency. It depends on $\mathbf x$ only through the single number
$t = \boldsymbol\omega_k\cdot\mathbf x$. So it is a curve in one variable, and we can build a staircase for
it. A step in $t$ is a unit $\sigma(u\,\boldsymbol\omega_k\cdot\mathbf x + b)$, an ordinary hidden unit. Put
all the staircases side by side in one layer, and we have the **universal approximation theorem** (Cybenko;
Hornik, Stinchcombe and White; both 1989):

> With enough sigmoid units in one hidden layer, a network comes as close as you like to any continuous
> function on a closed, bounded region.

Class boundaries come free. Take a continuous function that is positive in one class and negative in the
other, such as the distance to the boundary with a sign. Approximate it to within $\varepsilon$, and cut the
output at 0. Only points within $\varepsilon$ of the boundary can be wrong. We shall see one in a moment.
"""

# %% [markdown] tags=["slides"] headline="What one more unit would gain" captions=["Add a candidate g to the fit, with the weight v.", "With the best v, the squared error falls by this much."]
r"""
## Fewer units, still without training

The staircase proves the point, and is absurdly wasteful. It spends as many units on a straight stretch as on
a bend, and it never uses the S-shape that it has paid for. We can do much better with two ideas.

First, once the hidden units are fixed, the output is just a linear unit whose inputs are their values. Lesson
02 gave the best weights for that in one stroke, by least squares.

Second, we can *choose* hidden units instead of placing them. Call what is still missing the **residual**,
$\mathbf r = \mathbf y - \hat{\mathbf y}$, with one entry for each pattern. Draw some **candidate** units at
random, and ask of each how much it would help. Let $\mathbf g$ be a candidate's values on the patterns,
centred, since the output's bias can supply any constant. Adding it with the weight $v$ leaves the squared
error

$$\lVert\mathbf r - v\,\mathbf g\rVert^2 = \mathbf r\cdot\mathbf r - 2v\;\mathbf r\cdot\mathbf g + v^2\,\mathbf g\cdot\mathbf g .$$

This is a parabola in $v$. Its derivative is zero at $v = \mathbf r\cdot\mathbf g/\mathbf g\cdot\mathbf g$,
and putting that back in, the error has fallen from $\mathbf r\cdot\mathbf r$ by

$$\text{gain} = \frac{(\mathbf r\cdot\mathbf g)^2}{\mathbf g\cdot\mathbf g}.$$
"""

# %% [markdown] tags=["task"] exercise="gains"
r"""
### Exercise 4.5: score the candidates (harder)

We want to add one hidden unit to a network, and we have several **candidates**. The **residual** $\mathbf r$
holds target minus output, for each of $P$ patterns. Let $\mathbf g$ hold one candidate's values on these
patterns, centred (with their mean subtracted). Adding this candidate can lower the sum of squared residuals
by

$$\text{gain} = \frac{(\mathbf r\cdot\mathbf g)^2}{\mathbf g\cdot\mathbf g}.$$

Compute the gain of every candidate. The columns of `values` are not yet centred.
"""


# %% tags=["answer"]
def gains(values, residual):
    """values is (P, candidates), one column for each; residual is (P,). Return (candidates,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("gains", gains)

# %% [markdown]
r"""
Keep the candidate with the largest gain, solve for *all* the output weights again, and repeat. A method that
takes whatever looks best now, and never goes back on it, is called **greedy**. Our candidates are tanh units
with random weights, each with a bias that makes it step at one of the patterns. `np.linalg.lstsq` is NumPy's
least squares.
"""

# %%
score = ck.use("gains", gains)


def draw_candidates(X, count, steepness, rng):
    U = steepness * rng.standard_normal((X.shape[1], count))
    return U, -np.sum(X[rng.integers(len(X), size=count)] * U.T, axis=1)


def as_network(units, output_weights):
    """Each unit is its bias and then its weights; a Network keeps all of them in one flat vector."""
    shape = ck.Network([len(units[0]) - 1, len(units), 1], hidden="tanh")
    return shape.with_weights(np.append(np.transpose(units), output_weights))


# %%
def grow(X, y, most, candidates, steepness, seed):
    """Yield networks of 1, 2, ... hidden units."""
    rng, units, columns, residual = np.random.default_rng(seed), [], [np.ones(len(X))], y - y.mean()
    for _ in range(most):
        U, b = draw_candidates(X, candidates, steepness, rng)
        values = np.tanh(X @ U + b)
        best = np.argmax(score(values, residual))
        units.append([b[best], *U[:, best]])
        columns.append(values[:, best])
        output_weights = np.linalg.lstsq(np.transpose(columns), y)[0]
        residual = y - output_weights @ columns
        yield as_network(units, output_weights)


# %% [markdown]
r"""
The lab runs this algorithm. Step through the units and watch where each new one goes, and how the older
shares shift to make room for it.
"""

# %% tags=["slides", "lab"]
ck.labs.unit_by_unit()

# %% tags=["claim"]
from coursekit.experiments.greedy import grow_greedily

for seed in range(3):
    X = np.random.default_rng(seed).uniform(-1, 1, (80, seed + 1))
    ours, labs = (grow(X, wave(X[:, 0]), 6, 20, 3, seed),
                  grow_greedily(ck.Dataset(X, wave(X[:, 0])), 6, 20, 3, seed))
    assert all(np.allclose(a.weights, b.weights) for a, b in zip(ours, labs, strict=True))

# %% [markdown]
r"""
The same code makes class boundaries. Here is a pattern that no fence of lines could enclose, a ring with a
separate spot at its centre. We give the two classes the targets 0 and 1, and cut the output at ½.
"""


# %%
def bullseye(P, seed):
    X = np.random.default_rng(seed).uniform(-2, 2, (P, 2))
    return ck.Dataset(X, np.cos(4 * np.hypot(*X.T)) * (np.hypot(*X.T) < 2.2) > 0, inputs=["$x_1$", "$x_2$"])


training, held_out = bullseye(1500, seed=0), bullseye(4000, seed=1)
grown = list(grow(training.x, training.y[:, 0], 100, 40, 2.0, seed=0))

# %% tags=["slides"]
shown = [grown[H - 1] for H in (6, 25, 100)]
names = [f"H = {net.sizes[1]}: {ck.accuracy(net, held_out):.0%} right" for net in shown]
for ax, net in zip(plots.figure("One hidden layer draws a ring round a spot", panels=names, size=(9, 3.7), **view),
                   shown):
    plots.points(ax, held_out[:500], size=3.5)
    plots.regions(ax, net.predict)
plots.show("Held-out points on the regions of three networks: a rough ring, a better one, " "and a clean ring round a spot.")

# %% tags=["claim"]
for seed in range(8):
    nets = list(grow(training.x, training.y[:, 0], 100, 40, 2.0, seed))
    few, some, many = (ck.accuracy(nets[H - 1], held_out) for H in (6, 25, 100))
    assert few < some < many and many > 0.9

# %% [markdown] tags=["slides"] headline="A staircase by lottery" captions=["Draw H steps at random from a target that rises and falls by T in all."]
r"""
The scores are on held-out points, so the network has found the shape and not merely the examples.

## How many units?

"Enough units" could be a dreadful number. Most methods of approximation use a **fixed basis**: a list of
functions chosen in advance, such as powers of $x$ or bumps on a grid, of which only the heights are fitted.
Ten bumps along one axis become $10^d$ in $d$ dimensions. That explosion is called the **curse of
dimensionality**. In 1993 Andrew Barron showed that a network can escape it, and the reason is a lovely one.

Think of a curve as made of countless tiny steps, some up and some down, and let $T$ be their total height
with the signs ignored. Now hold a lottery. Pick one of the tiny steps, with a chance in proportion to its
height, and enlarge it to the full height $T$. As a guess at the curve this is terrible, but it is right *on
average*: each tiny step is magnified by exactly as much as it is unlikely. So at any $x$, its mean squared
error is just its variance. A quantity's mean squared distance from its own average is no more than from any
other fixed number, and the guess is always within $T$ of the curve's starting height. So the variance is at
most $T^2$.

Draw $H$ times and take the mean. That is a network of $H$ units. By the two facts about variance in lesson
01, the sum of $H$ draws has $H$ times the variance, and dividing by $H$ divides that by $H^2$:

$$\text{mean squared error} \;\le\; \frac{T^2}{H}.$$

(The mean squared error is our $E$ without its ½.)

That is the average over all lotteries, so at least one network does as well.
"""


# %%
def lottery(H, rng):
    """The mean squared error of H steps drawn at random from the target's own tiny steps."""
    rises = np.diff(target(x))
    times_drawn = rng.multinomial(H, np.abs(rises) / T)
    guess = target(x[0]) + np.cumsum(times_drawn * np.sign(rises) * T / H)
    return np.mean((guess - target(x[1:])) ** 2)


T = np.abs(np.diff(target(x))).sum()
Hs, rng = np.array([1, 2, 4, 8, 16, 32]), np.random.default_rng(0)
by_lot = [np.mean([lottery(H, rng) for _ in range(300)]) for H in Hs]

# %%
errors = [
    [
        np.mean((net.predict(x)[:, 0] - target(x)) ** 2)
        for net in grow(x[::5, None], target(x[::5]), 32, 50, 8, seed)
    ]
    for seed in range(20)
]
by_greed = np.transpose(errors)[Hs - 1]

# %% tags=["slides", "drawing"] paper="Barron (1993): the ceiling 1/H"
ax = plots.figure("1/H is a ceiling; chosen units fall far faster", "hidden units H", "mean squared error")
ax.loglog(Hs, T**2 / Hs, "--", color=plots.TRUTH, linewidth=1, label="the ceiling T²/H")
ax.loglog(Hs, by_lot, "s-", color=plots.SERIES[1], label="lottery, mean of 300")
plots.band(ax, Hs, by_greed, color=plots.MODEL, marker="o", label="greedy, 20 seeds")
ax.set_xticks(Hs, Hs)
plots.show(
    "On log-log axes the lottery runs parallel to the ceiling, just below it. "
    "The greedy curve is far lower and much steeper."
)

# %% tags=["claim"]
assert (by_lot < T**2 / Hs).all() and abs(np.polyfit(np.log(Hs), np.log(by_lot), 1)[0] + 1) < 0.1
assert (by_greed.max(axis=1) < by_lot).all() and np.polyfit(
    np.log(Hs), np.log(np.median(by_greed, axis=1)), 1
)[0] < -2

# %% [markdown] tags=["slides"] headline="Barron's bound" captions=["Put the steps of all the waves into one lottery. The dimension d does not appear."]
r"""
On log-log axes a power $H^{-k}$ is a straight line of slope $-k$. The lottery has slope $-1$, as promised.
The greedy networks are far below it and fall more than twice as steeply. So $1/H$ is a ceiling on the
*squared* error of the *best* weights, and not a forecast of what you will see.

What makes it precious is that the lottery never asked how many inputs there are. Write a function of $d$
inputs as a sum of waves, and let the inputs lie within a distance $R$ of the origin. Across that region,
$t = \boldsymbol\omega\cdot\mathbf x$ ranges over an interval of length $2R\lVert\boldsymbol\omega\rVert$, and
a wave of size $a$ has a slope of at most $|a|$ in $t$. So its tiny steps total at most
$2R\,|a|\,\lVert\boldsymbol\omega\rVert$. Put the steps of all the waves into one lottery, and you have
**Barron's bound**:

$$\text{mean squared error} \;\le\; \frac{(2RC)^2}{H}, \qquad C = \sum_k |a_k|\,\lVert\boldsymbol\omega_k\rVert .$$

It holds for the functions that are smooth enough for $C$ to be finite. The *rate* $1/H$ is free of $d$. The
constant need not be: for a function that wriggles in every direction, $C$ is huge. He also proved that no
fixed basis of $H$ functions can guarantee, for all those functions, a squared error that falls faster than
$H^{-2/d}$. In 20 dimensions, halving that takes a thousand times as many terms, where the network needs twice
as many. The network can *aim* its units along the directions that matter, while a fixed basis must be ready
for every direction.

Let us race them. The target is one wave of frequency 3 in a random direction, so $C = 3$, and each input runs
from −1 to 1, so $R = \sqrt d$. The fixed basis is the polynomial terms, lowest degree first. Both are fitted
on 1,000 points and scored on 1,000 others.
"""


# %%
def polynomial_terms(X, count):
    """The first `count` of the columns 1, x₁, x₂, ..., x₁², x₁x₂, ..."""
    by_degree = (itertools.combinations_with_replacement(range(X.shape[1]), k) for k in itertools.count())
    terms = itertools.islice(itertools.chain.from_iterable(by_degree), count)
    return np.column_stack([X[:, list(term)].prod(axis=1) for term in terms])


sizes = np.array([1, 2, 4, 8, 16, 32, 64])


# %%
def race(d, seed):
    """Held-out mean squared errors at each size: of the network, and of the polynomial."""
    rng = np.random.default_rng([d, seed])
    X, direction = rng.uniform(-1, 1, (2000, d)), rng.standard_normal(d)
    y, terms = np.cos(3 * X @ direction / np.linalg.norm(direction) + 1), polynomial_terms(X, 65)
    nets = list(grow(X[:1000], y[:1000], 64, 60, 2 / np.sqrt(d), seed))
    fits = [terms[1000:, : H + 1] @ np.linalg.lstsq(terms[:1000, : H + 1], y[:1000])[0] for H in sizes]
    return np.mean((np.array([[nets[H - 1].predict(X[1000:])[:, 0] for H in sizes], fits]) - y[1000:]) ** 2,
                   axis=-1)


results = {d: np.array([race(d, seed) for seed in range(8)]).T for d in (2, 4, 8)}  # (sizes, 2, seeds)

# %% tags=["slides"]
log_log = {"xscale": "log", "yscale": "log", "ylim": (1e-6, 500)}
panels = plots.figure("Term for unit, the polynomial wins only in few dimensions", "units or terms, H",
                      "held-out mean squared error", panels=[f"d = {d}" for d in results], **log_log)
for ax, (d, errors) in zip(panels, results.items()):
    ax.plot(sizes, (2 * np.sqrt(d) * 3) ** 2 / sizes, "--", color=plots.TRUTH, linewidth=1,
            label="Barron's ceiling")
    plots.band(ax, sizes, errors[:, 1], color=plots.SERIES[3], marker="s", label="polynomial")
    plots.band(ax, sizes, errors[:, 0], color=plots.MODEL, marker="o", label="greedy network")
    ax.set_xticks(sizes, sizes)
plots.show(
    "In two dimensions the polynomial ends lowest. In four and eight the network does. "
    "All lie far below the ceiling."
)

# %% tags=["claim"]
last = {d: np.median(errors[-1], axis=-1) for d, errors in results.items()}
assert last[2][1] < last[2][0] and all(2.5 * last[d][0] < last[d][1] for d in (4, 8))
assert last[2][0] < last[4][0] < last[8][0]
assert all((36 * d / sizes > errors[:, 0].T).all() for d, errors in results.items())

# %% [markdown]
r"""
With two inputs the polynomial wins in the end; a smooth function of few variables is just what it is good at.
With four and with eight, the network ends several times lower, and in eight dimensions 64 terms have not even
reached most of the cubics.

Be fair in reading this. A hidden unit has $d + 2$ weights where a term has one, so weight for weight the
polynomial would look much better. And our networks also get worse as $d$ grows, so that their lead is smaller
at 8 than at 4, although this target needs no more than a handful of units, all pointing along the wave. The
trouble is that a random direction in eight dimensions is seldom near the right one. The curse has moved from
the size of the network to the *search* for its weights.
"""

# %% [markdown] tags=["task"] exercise="what_is_promised"
r"""
### Exercise 4.6: what is promised

A network with one layer of $H$ sigmoid hidden units approximates a smooth function. **Barron's bound** is
about the lowest mean squared error that such a network can have. It says that this error is at most $a/H$,
where the constant $a$ depends on the function and on the range of its inputs.
"""

# %% tags=["problem"]
ck.problem("what_is_promised")

# %% tags=["answer"]
what_is_promised = ...

# %% tags=["check"]
ck.check("what_is_promised", what_is_promised)

# %% [markdown] tags=["slides"] headline="Approximation is not interpolation"
r"""
## Two things that the theorem does not say

> To **approximate** a function is to be close to it everywhere. To **interpolate** is to pass exactly through
> some given points.

The theorem is about the first, and assumes that we know the function everywhere. In practice we have $P$
examples, usually noisy. With $P - 1$ hidden units and a bias, the output unit has $P$ weights for $P$
equations, and can as a rule interpolate them.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** Which will be closer to the true curve: a network that misses none of 15 noisy points, or a small
one that misses them all?

<details><summary>Answer</summary>

The small one. To pass through every point is to copy the noise, and to swing between the points in doing so.

</details>
"""


# %%
def noisy_fits(seed):
    xs = np.linspace(-1, 1, 15)
    ys = wave(xs) + np.random.default_rng([1, seed]).normal(0, 0.2, 15)
    nets = list(grow(xs[:, None], ys, 14, 50, 3, seed))
    return xs, ys, {H: nets[H - 1] for H in (4, 14)}


misses = np.array(
    [
        [np.mean((net.predict(x)[:, 0] - wave(x)) ** 2) for net in noisy_fits(seed)[2].values()]
        for seed in range(100)
    ]
)
print(f"The small network is closer to the true curve for {np.sum(misses[:, 0] < misses[:, 1])} of 100 "
"seeds.")

# %% tags=["slides"]
xs, ys, fits = noisy_fits(0)
panels = plots.figure("Through every point, and further from the truth", "x", "y",
                      panels=["4 units approximate", "14 units interpolate"], ylim=(-2, 2))
for ax, net in zip(panels, fits.values()):
    ax.plot(x, net.predict(x), label="network")
    ax.plot(x, wave(x), "--", color=plots.TRUTH, linewidth=1, label="true curve")
    ax.plot(xs, ys, "o", color=plots.TRAINING, label="noisy examples")
plots.show(
    "A small network passes smoothly among noisy points. A large one passes through all of them and swings "
    "between."
)

# %% tags=["claim"]
assert np.mean(misses[:, 0] < misses[:, 1]) >= 0.8
assert (np.median([np.abs(f[14].predict(xs)[:, 0] - ys).max() for xs, ys, f in map(noisy_fits, range(20))]) < 1e-6)

# %% [markdown] tags=["slides"] headline="Existing is not the same as being found"
r"""
So the theorem says nothing about learning from a few examples. Nor does it say anything about training.

> The theorem says that good weights **exist**. It does not say that any learning rule will find them.

Take six periods of a sine. It crosses zero 13 times, so we put one unit at each crossing, by hand, and solve
for the output weights. Then we let gradient descent train 30 networks of exactly the same size, from random
weights, for 2,000 epochs. (How it gets the gradient is the next lesson.)

Unless we say otherwise, a `ck.Network` has tanh hidden units and linear outputs.
"""

# %%
xs = np.linspace(-1, 1, 200)
ripples = ck.Dataset(xs, np.sin(6 * np.pi * xs))
units = [[-8 * crossing, 8] for crossing in np.linspace(-1, 1, 13)]
columns = np.column_stack([np.ones(200), *(np.tanh(b + u * xs) for b, u in units)])
by_hand = as_network(units, np.linalg.lstsq(columns, ripples.y)[0])

trained = ck.train(ck.Network([1, 13, 1], copies=30, seed=0, dtype="float32"), ripples,
                   ck.GradientDescent(0.1), 2000).network
hand_error, trained_errors = (np.mean((net.predict(xs) - ripples.y) ** 2, axis=(-2, -1)) for net in (by_hand, trained))

# %% tags=["slides"]
names = [f"By hand: squared error {hand_error:.5f}", f"30 trained: at best {trained_errors.min():.2f}"]
left, right = plots.figure("The same 1-13-1 network, placed by hand and trained", "x", "y", panels=names)
left.plot(xs, by_hand.predict(xs), label="network")
right.plot(xs, trained.predict(xs)[..., 0].T, color=plots.MODEL, linewidth=1)
for ax in (left, right):
    ax.plot(xs, ripples.y, "--", color=plots.TRUTH, linewidth=1, label="target")
plots.show("The hand-placed network lies on the sine. The thirty trained ones are almost flat lines "
"through its " "middle.")

# %% tags=["claim"]
assert hand_error < 1e-3 and trained_errors.min() > 0.3

# %% [markdown]
r"""
Every trained network *could* have been the one on the left, and not one has come near. They start with gentle
units, whose slopes the ripples pull equally both ways, so the gradient is tiny. Better starts and better
rules help a great deal, and they fill Part II.

## Why layers?

Nothing so far has required units to stand in tidy rows. The reason is practical. When all the units of a
layer read the same inputs, and none reads another, their sums for all the patterns are one matrix product.
Here is one layer, written three ways.
"""


# %%
def one_by_one(X, U, b):
    return np.array([[np.tanh(pattern @ U[:, j] + b[j]) for j in range(len(b))] for pattern in X])


def unit_by_unit(X, U, b):
    return np.column_stack([np.tanh(X @ U[:, j] + b[j]) for j in range(len(b))])


def all_at_once(X, U, b):
    return np.tanh(X @ U + b)


# %% tags=["slides"] headline="Why networks are built in layers"
layer = [rng.standard_normal(shape, dtype=np.float32) / 20 for shape in [(500, 400), (400, 200), (200,)]]
ways = {
    "a loop over patterns and units": one_by_one,
    "a loop over units": unit_by_unit,
    "one matrix product": all_at_once,
}
times = np.array([1000 * min(timeit.repeat(lambda f=f: f(*layer), number=1, repeat=5)) for f in ways.values()])
plots.table(
    {
        "500 patterns, 400 inputs, 200 units": list(ways),
        "milliseconds": times,
        "× the fastest": times / times.min(),
    },
    digits=1,
)

# %% tags=["claim"]
assert all(np.allclose(f(*layer), all_at_once(*layer), atol=1e-5) for f in ways.values())

# %% [markdown]
r"""
The arithmetic is the same in all three, and the times are your own machine's. The first way spends nearly all
its time in Python. The second reads the whole table of patterns again for each unit. The matrix product goes
to a routine that keeps blocks of numbers close to the processor, and does many multiplications at a stroke.
Graphics processors take the same idea much further. Networks are built in layers because that is the shape of
computation that machines do best.
"""

# %% [markdown] tags=["task"] exercise="ramps"
r"""
### Exercise 4.7: another activation (written, hard)

A network with one input and one hidden layer computes $\hat y = c + \sum_j v_j\,f(u_jx + b_j)$, where $f$ is
the activation. With a sigmoid (S-shaped) $f$, each unit can make a sharp step. You may use this fact: a
staircase of enough sharp steps comes as close as we like to any continuous function on a closed, bounded
interval.

The most popular activation today is not a sigmoid. It is the **ReLU** (rectified linear unit),
$f(s) = \max(0, s)$. Show that one hidden layer of ReLUs can also approximate any such function. Where does
your argument fail for $f(s) = s$?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Sigmoids make steps, and steps make any continuous function on a bounded region. One hidden layer is enough.
>
> For smooth functions the best squared error is at most a constant over $H$. That rate does not slow down in
> more dimensions, because units can be aimed.
>
> With the hidden units fixed, the output weights are a least-squares problem.
>
> That weights exist does not mean that training finds them, or that a few noisy examples determine them.

Drawing hidden units at random and hoping is a poor way to aim them. We would rather *turn* each one in the
direction that lowers the error. But a hidden unit has no target, so what is its error? That question held the
subject up for years, and lesson 05 answers it.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** G. Cybenko, "Approximation by superpositions of a sigmoidal function", *Mathematics of Control,
Signals and Systems* 2 (1989). K. Hornik, M. Stinchcombe and H. White, "Multilayer feedforward networks are
universal approximators", *Neural Networks* 2 (1989), and "Universal approximation of an unknown mapping and
its derivatives using multilayer feedforward networks", *Neural Networks* 3 (1990). A. R. Barron, "Universal
approximation bounds for superpositions of a sigmoidal function", *IEEE Transactions on Information Theory* 39
(1993).
"""
