# %% [markdown]
r"""
# 10 · Overfitting

The last lesson ended in triumph. On the twenty points, our networks had a mean squared error of 0.003, and
the best cubic only 0.005. Now we put them to a fairer test. Hide one point, fit the other nineteen, and
predict the hidden one. Do that for each point in turn. This is **leave-one-out**, the cross-validation of
lesson 05 with one pattern in each fold.
"""

# %%
import timeit

import numpy as np

import coursekit as ck
from coursekit import plots

# %% [markdown] tags=["task"] exercise="leave_one_out"
r"""
### Exercise 10.1: leave one out (warm-up)

**Leave-one-out** tests a model on points that it has not seen. Leave out one of the $P$ points, fit the
model to the others, and predict $y$ at the point that you left out. Repeat this for each point in turn.

Do this for a polynomial of the given degree. Return the $P$ squared errors of these predictions.
`np.polyfit(x, y, degree)` gives the least-squares coefficients, and `np.polyval(coefficients, x)` evaluates
the polynomial.
"""


# %% tags=["answer"]
def leave_one_out(x, y, degree):
    """x and y are (P,). Return (P,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("leave_one_out", leave_one_out)

# %% [markdown]
r"""
For the network, each of 20 starts is trained 20 times. `pattern_weights` says how much each row counts in the
error, and a 0 leaves the row out. So one population of 400 does it all, with each copy hiding its own point.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** On points that it has not seen, will the 1-5-1 network still beat the cubic?

<details><summary>Answer</summary>

No. It is beaten even by a parabola, and at an end point it can be out by more than the whole range of the
data.

</details>
"""

# %%
left_out = ck.use("leave_one_out", leave_one_out)
table = ck.datasets.twenty_points()
x, y = table.x[:, 0], table.y[:, 0]

starts = ck.Network([1, 5, 1], copies=20, seed=0)
everyone = starts.with_weights(np.repeat(starts.weights, 20, axis=0))
run = ck.train(everyone, table.replace(pattern_weights=np.tile(1 - np.eye(20), (20, 1))), ck.LevenbergMarquardt(), 100)
by_start = (np.diagonal(run.network.predict(x).reshape(20, 20, 20), axis1=1, axis2=2) - y) ** 2  # (starts, points)

# %% tags=["slides"]
near = np.linspace(0.08, 0.85, 200)
for ax, k in zip(plots.figure("A network that fits the other points better can miss the hidden one badly", "x", "y", panels=["The first point hidden", "The fourth point hidden"], ylim=(1.4, 3.2)), (0, 3)):
    ax.plot(near, run.network[k::20].predict(near)[..., 0].T, color=plots.MODEL, linewidth=0.7, alpha=0.7, label="20 networks")
    ax.plot(near, np.polyval(np.polyfit(np.delete(x, k), np.delete(y, k), 2), near), "--", color=plots.TRUTH, linewidth=1.2, label="the parabola")
    ax.plot(np.delete(x[:8], k), np.delete(y[:8], k), "o", color=plots.TRAINING, label="fitted")
    ax.plot(x[k], y[k], "*", color=plots.HELD_OUT, markersize=14, label="hidden")
plots.show("With the first point hidden, the networks' curves fan out widely at it. With an inner point hidden they bulge past it. The parabola passes near both.")

# %% tags=["slides"] headline="Leave one out: the parabola wins"
misses = {"parabola": left_out(x, y, 2)[None], "cubic": left_out(x, y, 3)[None], "network, median start": by_start}
parts = {"all 20 points": slice(None), "the 18 inside": slice(1, -1), "the 2 ends": [0, -1]}
print(f"By its start, the network scores from {by_start.mean(axis=1).min():.3f} to "
f"{by_start.mean(axis=1).max():.3f} on all 20.")
plots.table({"left-out squared error": list(misses)} | {name: [np.median(m[:, rows].mean(axis=1)) for m in misses.values()] for name, rows in parts.items()}, 4)

# %% tags=["claim"]
assert round(misses["parabola"].mean(), 3) == 0.007 and by_start.mean(axis=1).min() > misses["parabola"].mean()
assert np.median(by_start[:, [0, -1]].mean(axis=1)) > 3 * misses["parabola"][:, [0, -1]].mean() and by_start.max() > 1

# %% [markdown] tags=["slides"] headline="Three errors"
r"""
The humble parabola wins, with three coefficients against sixteen weights. Between the points the network is
somewhat worse. At an end, where it must reach beyond its data, it can be far worse. Here it is the first
point that suffers, and how much depends on the start. It fitted the table better *by* predicting worse. This
is **overfitting**.

After this lesson you will be able to split an error into its three causes, estimate how many hidden units a
data set can support, and say how far that estimate can be trusted.

## Too many answers

To study this we need to know the truth, so we make our own data. A **teacher function** gives the right
answer at every $x$, and each target is that plus noise.

> The **training error** is measured on the patterns that we fitted. The **generalisation error** is the mean
> over new patterns from the same source, and is what we care about.
>
> Even the teacher misses new targets by the noise. Its variance is the floor that no model can get below.

Polynomials show the trouble in its simplest form. We fit 12 noisy points, 200 times over, with each degree.
"""

# %%
teacher, NOISE, grid = ck.datasets.wave, 0.3, np.linspace(-0.95, 0.95, 191)
samples = ck.datasets.noisy_wave(12, NOISE, copies=200, seed=0)
pairs, degrees = list(zip(samples.x[..., 0], samples.y[..., 0])), np.arange(12)
on_training = np.array([[np.mean((np.polyval(np.polyfit(*pair, n), pair[0]) - pair[1]) ** 2) for pair in pairs] for n in degrees])
on_new = np.array([[np.mean((np.polyval(np.polyfit(*pair, n), grid) - teacher(grid)) ** 2) for pair in pairs] for n in degrees]) + NOISE**2

# %% tags=["slides", "drawing"]
left, right = plots.figure("The training error always falls; the true error turns round", "x", "y", panels=["One sample", "200 samples"])
left.plot(grid, teacher(grid), "--", color=plots.TRUTH, linewidth=1, label="teacher")
left.plot(*pairs[0], "o", color=plots.TRAINING)
for n, colour in zip((1, 5, 11), plots.SERIES[::-1][:1] + plots.SERIES[1::-1]):
    left.plot(grid, np.polyval(np.polyfit(*pairs[0], n), grid), color=colour, label=f"degree {n}")
plots.band(right, degrees, on_training, color=plots.TRAINING, label="training")
plots.band(right, degrees, on_new, color=plots.HELD_OUT, label="generalisation")
right.axhline(NOISE**2, color=plots.GREY, linestyle=":", label="noise")
left.set_ylim(-2.5, 2.5), right.set(xlabel="degree", ylabel="mean squared error", yscale="log", ylim=(1e-3, 100))
plots.show("A line misses the wave, degree 5 follows it, and degree 11 swings through every point. "
"The generalisation error is lowest near degree 5.")

# %% tags=["claim"]
typical = np.median(on_new, axis=1)
assert (np.diff(on_training, axis=0) < 1e-9).all() and 4 <= typical.argmin() <= 6 and typical[11] > 5 * typical.min()

# %% [markdown] tags=["slides"] headline="More unknowns than equations"
r"""
A straight line is too stiff to follow the teacher: it **underfits**. From about degree 5 the training error
goes below the noise, which is better than the teacher itself can do. That can only come from learning noise.
Even the best degree learns a little of it. Beyond that degree, the gap between the two errors opens wide.

At degree 11 there are 12 coefficients for 12 equations, and exactly one polynomial goes through all the
points. With still more, the problem is **underdetermined**:

> With more weights than patterns, many functions fit the data exactly, and the data cannot say which is
> right.

For polynomials we can list them. The product $(x - x_1)\cdots(x - x_{12})$ is zero at every training point,
so any multiple of it can be added for free. A network with 37 weights is in the same position, and there the
starting weights make the choice.
"""

# %% tags=["slides"]
xs, ys = pairs[0]
exact = ck.train(ck.Network([1, 12, 1], copies=12, init="nguyen-widrow", seed=0), ck.Dataset(xs, ys), ck.LevenbergMarquardt(), 200)
left, right = plots.figure("All of these fit the points perfectly", "x", "y", panels=["Polynomials of degree 12", "1-12-1 networks"], ylim=(-3, 3))
for multiple in np.linspace(-3000, 3000, 12):
    left.plot(grid, np.polyval(np.polyfit(xs, ys, 11), grid) + multiple * np.prod(grid[:, None] - xs, axis=1), color=plots.MODEL, linewidth=0.8)
right.plot(grid, exact.network.predict(grid)[..., 0].T, color=plots.MODEL, linewidth=0.8)
for ax in (left, right):
    ax.plot(xs, ys, "o", color=plots.TRAINING)
plots.show("Two bundles of curves that all pass through the same twelve points, "
"and spread apart between them.")

# %% tags=["claim"]
assert np.median(exact.error) < 1e-10 and np.ptp(exact.network.predict(grid), axis=0).max() > 0.3

# %% [markdown] tags=["slides"] headline="The shortest description" captions=["A good model makes the message short.", "For P misses and W weights:"]
r"""
## Paying for weights

If a closer fit is not a better one, what is? Here is an old answer. Suppose that you must send the targets
down a wire, to a friend who has the inputs. You can send a model, and then only its misses. A good model
makes the message short:

$$\text{description length} = \text{bits for the data, given the model} + \text{bits for the model}.$$

To write a number of typical size $a$ to some fixed precision takes $\log_2 a$ bits, plus a constant: twice
the size, one more bit. The typical miss is the root of the mean squared error, and there are $P$ of them. As
for the weights, $P$ patterns pin each one down only to about $1/\sqrt P$, like the mean of $P$ noisy numbers,
and further digits are not worth sending. So each costs $\log_2\sqrt P$ bits:

$$\text{bits} = \frac P2\log_2(\text{mean squared error}) + \frac W2\log_2 P + \text{a constant}.$$

A weight is worth having only if it saves more bits than it costs. A model that has merely memorised the noise
has moved the bits from one part of the message to the other.
"""

# %% [markdown] tags=["task"] exercise="description_length"
r"""
### Exercise 10.2: count the bits

A model's **description length** is the number of bits needed to write down its errors and its weights. For a
model with $W$ weights, fitted to $P$ patterns, we leave out a constant and use

$$\text{bits} = \frac P2\log_2(\text{mean squared error}) + \frac W2\log_2 P .$$

`misses` holds the $P$ errors, output minus target. The mean squared error is the mean of their squares, with
no factor ½. Return the number of bits.
"""


# %% tags=["answer"]
def description_length(misses, W):
    """misses is (P,), the model's misses on the training set, and W is its number of weights."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("description_length", description_length)

# %% tags=["slides"] headline="The parabola is the shortest description"
bits = ck.use("description_length", description_length)
lengths = {f"degree {n}": bits(np.polyval(np.polyfit(x, y, n), x) - y, n + 1) for n in range(1, 5)}
fitted = ck.train(starts, table, ck.LevenbergMarquardt(), 100).network
lengths["1-5-1 network"] = np.median([bits(outputs[:, 0] - y, 16) for outputs in fitted.predict(x)])
for_model = np.array([2, 3, 4, 5, 16]) / 2 * np.log2(20)
in_all = np.array(list(lengths.values())) + 20 * np.log2(100)  # to send each miss to a precision of 0.01
plots.table({"model of the 20 points": list(lengths), "bits for the misses": in_all - for_model, "bits for the model": for_model, "in all": in_all}, 1)

# %% tags=["claim"]
assert min(lengths, key=lengths.get) == "degree 2" and lengths["1-5-1 network"] > lengths["degree 2"] + 15

# %% [markdown] tags=["slides"] headline="Bias and variance" captions=["A miss has three parts.", "Square it and average. The mixed terms drop out."]
r"""
Each weight costs 2.2 bits here. The step from a line to a parabola saves far more than that on the misses,
and the next two steps save next to nothing. The network has the cheapest misses of all, and pays for them
three times over. So the count picks the parabola, as leave-one-out did, without hiding a single point.

## Bias and variance

Imagine drawing many training sets, and fitting a network to each. At some $x$, let $t$ be the teacher's
value, $\hat y$ one network's output, and $\bar y$ the average output over all the training sets. A new target
is $y = t + \text{noise}$. Its miss has three parts:

$$\hat y - y = (\bar y - t) + (\hat y - \bar y) - \text{noise}.$$

Square that, and average. The last two parts each average to zero, and are independent, so all the mixed terms
drop out:

$$\text{generalisation error} = \underbrace{(\bar y - t)^2}_{\text{bias}^2} + \underbrace{\text{mean}\,(\hat y - \bar y)^2}_{\text{variance}} + \text{noise variance}.$$

This **bias** has nothing to do with a neuron's. It is the error that all the networks share, because they are
too stiff. The **variance** is what each gets wrong in its own way, by following its own sample's noise.
"""

# %% [markdown] tags=["task"] exercise="bias_and_variance"
r"""
### Exercise 10.3: measure them

Several networks learn the same function, each from its own training set. At one input $x$, let $t$ be the
true value, $\hat y$ one network's output, and $\bar y$ the mean output of all the networks. The **squared
bias** at $x$ is $(\bar y - t)^2$. The **variance** at $x$ is the mean of $(\hat y - \bar y)^2$ over the
networks.

Each row of `fits` holds one network's outputs, at the same list of inputs. `truth` holds the true values
there. Return the squared bias and the variance, each averaged over the inputs.
"""


# %% tags=["answer"]
def bias_and_variance(fits, truth):
    """fits is (training sets, points), and truth is (points,). Return two numbers."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("bias_and_variance", bias_and_variance)

# %%
split_up = ck.use("bias_and_variance", bias_and_variance)
sets, Hs = ck.datasets.noisy_wave(30, NOISE, copies=100, seed=1), [1, 2, 3, 4, 6, 9, 14]
fits = {H: ck.train(ck.Network([1, H, 1], copies=100, init="nguyen-widrow", seed=0), sets, epochs=800).network.predict(grid)[..., 0] for H in Hs}
squared_bias, variance = np.transpose([split_up(outputs, teacher(grid)) for outputs in fits.values()])

# %% tags=["slides", "drawing"]
panels = plots.figure("Bias is the miss of the average fit; variance is the scatter round it", "x", "y", panels=[f"H = {H}" for H in (1, 4, 14)], ylim=(-1.7, 1.7), size=(9.4, 3.5))
for ax, H in zip(panels, (1, 4, 14)):
    ax.plot(grid, fits[H][:15].T, color=plots.MODEL, linewidth=0.6, alpha=0.5, label="fits to 15 training sets")
    ax.plot(grid, fits[H].mean(axis=0), color=plots.SERIES[1], linewidth=3, label="the average of 100")
    ax.plot(grid, teacher(grid), "--", color=plots.TRUTH, linewidth=1.2, label="teacher")
plots.show("With one unit the average fit is far from the teacher. With four or fourteen it lies on the teacher, but with fourteen the single fits are ragged.")

# %% [markdown]
r"""
With one unit, no amount of averaging would help: the average itself is wrong. With fourteen the average is
nearly perfect, but we have only one training set, and so we get only one of the ragged curves. Your function
turns these pictures into two numbers.
"""

# %% tags=["slides", "drawing"]
ax = plots.figure("More units trade bias for variance", "hidden units H", "mean squared error", yscale="log")
ax.plot(Hs, squared_bias, "o-", color=plots.SERIES[1], label="bias²")
ax.plot(Hs, variance, "s-", color=plots.MODEL, label="variance")
ax.plot(Hs, squared_bias + variance, color=plots.HELD_OUT, linewidth=9, alpha=0.3, zorder=1, label="their sum")
plots.show("The squared bias falls steeply with the number of units, the variance ends by rising, "
"and their sum is lowest in between.")

# %% tags=["claim"]
total = squared_bias + variance
assert np.allclose(total, [np.mean((outputs - teacher(grid)) ** 2) for outputs in fits.values()])
assert 3 <= Hs[total.argmin()] <= 6 and squared_bias[0] > 30 * squared_bias[-1] and variance[-1] > 1.3 * variance.min()

# %% [markdown]
r"""
With one unit the bias dominates. (The variance is not small there either, since different starts follow
different parts of the wave.) By four or so, the bias has all but gone, and every further unit only adds
variance. In the lab, move the **sample** slider under each button: bias stays put from sample to sample, and
variance jumps about.
"""

# %% tags=["slides", "lab"]
ck.labs.capacity()

# %% [markdown] tags=["task"] exercise="what_would_help"
r"""
### Exercise 10.4: a diagnosis

A network learns from targets that are a true function plus random noise. We measure its error on the rows
that it was trained on, and on new rows from the same source. An **optimizer** is the method that lowers the
training error.
"""

# %% tags=["problem"]
ck.problem("what_would_help")

# %% tags=["answer"]
what_would_help = ...

# %% tags=["check"]
ck.check("what_would_help", what_would_help)

# %% [markdown] tags=["slides"] headline="How large, then?" captions=["Too few weights miss the teacher. Too many catch the noise.", "The sum is least where the two are equal."]
r"""
## A rule of thumb

We can guess at both parts, dropping every constant; the sign $\sim$ means "of the order of". A network has
$W \approx Hd$ weights. Barron's ceiling from lesson 04 puts the bias part, the **approximation error**, at
$1/H \approx d/W$. The variance part is called the **complexity error**, and for a
model that is linear in its weights we can work it out.

Think of the $P$ noises as one vector, in a space with an axis for each pattern. It has the noise's variance
along every direction of that space. By changing its $W$ weights, the model can move its $P$ outputs in just
$W$ directions. Least squares follows the noise fully in those, and not at all in the rest. So the fit
contains $W$ of the $P$ equal parts of the noise, and its mean squared error from that cause is $W/P$ of the
noise's variance. Near its minimum a network is such a model, with lesson 09's Jacobian as its inputs. In all,

$$\text{error above the noise} \;\sim\; \frac dW + \frac WP .$$

Its derivative, $-d/W^2 + 1/P$, is zero when the two terms are equal. That gives the best size, and with
lesson 09's cost of $PW^2$, the price of it:

$$W \sim \sqrt{Pd}, \qquad H \sim \sqrt{P/d}, \qquad \text{error} \sim \sqrt{d/P}, \qquad \text{cost} \sim d\,P^2 .$$

Compare Baum's $H = P/d$, from lesson 03. To *learn* from the data takes only the square root of the units
that it takes to memorise it.
"""

# %% tags=["slides"]
noise, Ws = np.random.default_rng(0).standard_normal((40, 2000)), np.arange(1, 31)
columns = np.linalg.qr(np.random.default_rng(1).standard_normal((40, 30)))[0]  # any 30 inputs would do
caught = [np.mean((columns[:, :W] @ np.linalg.lstsq(columns[:, :W], noise)[0]) ** 2) for W in Ws]

ax = plots.figure("The best size is where the two errors are equal", "weights W, for P = 40 and d = 2", "error above the noise", ylim=(0, 1.1))
ax.plot(Ws, 2 / Ws, color=plots.SERIES[1], label="approximation, d/W")
ax.plot(Ws, Ws / 40, color=plots.MODEL, label="complexity, W/P")
ax.plot(Ws, caught, "s", color=plots.MODEL, markersize=4, label="noise caught, measured")
ax.plot(Ws, 2 / Ws + Ws / 40, color=plots.HELD_OUT, linewidth=6, alpha=0.4, label="their sum")
ax.axvline(np.sqrt(40 * 2), color=plots.GREY, linestyle=":", label="√(Pd)")
plots.show("A falling curve and a rising line cross at nine weights, where their sum is lowest. The measured points lie on the line.")

# %% tags=["claim"]
assert np.allclose(caught, Ws / 40, rtol=0.1)

# %% [markdown]
r"""
The squares are linear models fitted to pure noise, and they catch just their share of it. The bottom of the
sum is broad, so a size that is out by a factor of two costs only a quarter more.

Does the rule hold for networks? We take a teacher with four inputs, which is itself a network of 30 steep
units. Unit $k$ has the output weight $1/k$, so that the units after the first $H$ hold about $1/H$ of squared
error, as the rule supposes: their squares add up to about $\int_H^\infty dk/k^2 = 1/H$. For each $P$ we draw
16 training sets, train every size on each, and find the best $H$. To see how sure we can be, we redo the
analysis on 16 sets drawn again at random from those 16, many times over, a trick called the **bootstrap**.
"""

# %%
rng, d = np.random.default_rng(0), 4
directions, shifts = 3 * rng.standard_normal((d, 30)), rng.uniform(-2, 2, 30)
new = rng.uniform(-1, 1, (1000, d))


def big_teacher(X):
    return (np.tanh(X @ directions + shifts) @ (1 / np.arange(1, 31)))[..., None]


def excess_errors(X, new, H, noise):
    """For each training set in X, the trained network's mean squared distance from the teacher."""
    data = ck.Dataset(X, big_teacher(X) + noise * rng.standard_normal((*X.shape[:2], 1)))
    net = ck.train(ck.Network([d, H, 1], copies=len(X), seed=rng, dtype="float32"), data, epochs=400).network
    return np.mean((net.predict(new) - big_teacher(new)) ** 2, axis=(1, 2))


# %%
Ps, sizes = np.array([25, 50, 100, 200, 400, 800]), np.array([1, 2, 3, 4, 6, 9, 14])
errors = np.array([[excess_errors(X, new, H, 0.3) for H in sizes] for P in Ps for X in [rng.uniform(-1, 1, (16, P, d))]])


def best_sizes(sets):
    return sizes[np.median(errors[..., sets], axis=2).argmin(axis=1)]


exponents = [np.polyfit(np.log(Ps), np.log(best_sizes(rng.integers(16, size=16))), 1)[0] for _ in range(500)]
low, exponent, high = np.percentile(exponents, [5, 50, 95])
error_exponent = np.polyfit(np.log(Ps), np.log(np.median(errors, axis=2).min(axis=1)), 1)[0]
print(f"The best H grows as P^{exponent:.2f} (90% interval {low:.2f} to {high:.2f}), "
f"and its error falls as P^{error_exponent:.2f}.")

# %% tags=["slides", "drawing"]
left, right = plots.figure("More patterns support more units", "hidden units H", "error above the noise", panels=["Every size", "The best size"], xscale="log", yscale="log")
for P, curves, colour in zip(Ps, errors, plots.shades(6)):
    left.plot(sizes, np.median(curves, axis=1), "o-", color=colour, markersize=3, label=f"P = {P}")
right.plot(Ps, best_sizes(np.arange(16)), "o-", color=plots.MODEL, label="measured")
right.plot(Ps, np.sqrt(Ps / d), "--", color=plots.TRUTH, linewidth=1, label="√(P/d)")
right.set(xlabel="patterns P", ylabel="best H", xticks=Ps[::2], xticklabels=Ps[::2])
left.set_xticks([1, 2, 4, 9, 14], [1, 2, 4, 9, 14])
plots.show("Error curves whose lowest points move right as P grows, and the best size rising with P, "
"near the rule's line.")

# %% tags=["claim"]
ratios = best_sizes(np.arange(16)) / np.sqrt(Ps / d)
assert 0.2 < low < 0.52 < high < 0.95 and ratios.min() > 0.2 and ratios.max() < 1.5 and -1.1 < error_exponent < -0.6

# %% [markdown]
r"""
For the best size, the interval includes the rule's ½, though the rule asks for up to three or four times too
many units. For the error the rule is wrong, on the safe side: it falls clearly faster than $P^{-1/2}$. Once
there is plenty of data, too many units cost less than too few. So use the rule as a first guess for a search.
(With the fewest patterns the curve turns *down* again at the right. We return to that below.) Remember, too,
that we built this teacher to suit the rule. A smoother one gives another exponent, as exercise 10.6 shows.

The rule also ignores two things that matter a great deal. One is the noise, which multiplies the $W/P$ term.
The other is that real inputs are seldom independent. If they vary in only a few directions, that smaller
**effective dimension** takes the place of $d$. Here is the same network, with the same 100 patterns, three
ways.
"""

# %% tags=["slides"] headline="Effective dimension, and noise"
X, flatten = rng.uniform(-1, 1, (16, 100, d)), np.outer(np.eye(d)[0], np.ones(d))  # makes every input a copy of the first
variants = {"as before": (X, new, 4, 0.3), "inputs along one line": (X @ flatten, new @ flatten, 4, 0.3), "twice the noise": (X, new, 4, 0.6)}
medians = [np.median(excess_errors(*variant)) for variant in variants.values()]
plots.table({"": list(variants), "error above the noise": medians})

# %% tags=["claim"]
assert 2 * medians[1] < medians[0] < medians[2] / 1.5

# %% [markdown] tags=["slides"] headline="What can we afford?" captions=["For a squared error of 10%, we need 100 patterns for each input."]
r"""
Both effects are large. With the inputs along one line, the network has only a curve to learn, and its 100
patterns lie close together on it. With twice the noise, the variance is four times as large, while the bias
stays as it was.

## A budget

Rough as it is, the rule explains some history. Ask for a squared error near 10% of the targets' variance,
which is a typical miss of a third of their spread. Then $\sqrt{d/P} = 0.1$, and we need $P = 100\,d$
patterns. The cost is then

$$d\,P^2 = 10^4\,d^{\,3}\ \text{operations}.$$

Say that a computer of the 1990s did $10^7$ operations a second, and let us measure yours.
"""

# %% tags=["slides"] headline="What a computer can afford"
net, data = ck.Network([100, 100, 1], dtype="float32"), ck.Dataset(rng.standard_normal((2000, 100)), np.ones(2000))
yours = 20 * 3 * 2000 * net.weights.size / min(timeit.repeat(lambda: ck.train(net, data, epochs=20), number=1, repeat=3))
speeds = np.array([1e7, yours])
plots.table({"": ["the 1990s", "your machine"], "operations a second": [f"{speed:.0e}" for speed in speeds],
             "inputs, in an hour": (speeds * 3600 / 1e4) ** (1 / 3), "years for a million pixels": [f"{1e22 / speed / 3.15e7:,.0f}" for speed in speeds]}, 0)

# %% [markdown]
r"""
So the networks of that decade had a hundred inputs or so, like the sonar's 60. Because of the cube, a
thousand times the speed buys only ten times the inputs. A raw photograph is hopeless on either, and would
need a hundred million examples besides. Its pixels must first be boiled down to a few informative numbers, by
**preprocessing**. Nature does the same: the retina has about a hundred million light sensors, and sends their
message on through about a million nerve fibres. Lesson 14 does it for digits.
"""

# %% [markdown] tags=["task"] exercise="rules_of_thumb"
r"""
### Exercise 10.5: by hand

A network with $d$ inputs and $H$ hidden units has about $W = Hd$ weights. For $P$ training patterns, there
are three rough rules:

- The best number of weights is $W = \sqrt{Pd}$.
- The squared error above the noise is then $\sqrt{d/P}$, as a share of the targets' variance.
- Training takes $PW^2$ operations.

Use these rules to estimate the number of hidden units, the error, and the seconds of training. Give two
decimals or more, and round nothing on the way.
"""

# %% tags=["problem"]
ck.problem("rules_of_thumb")

# %% tags=["answer"]
rules_of_thumb = (..., ..., ...)  # units, error, seconds

# %% tags=["check"]
ck.check("rules_of_thumb", rules_of_thumb)

# %% [markdown]
r"""
## Beyond the peak

Today's networks have far more weights than patterns, and work well. By everything above, they should not. Let
us follow the curve further than anyone used to bother. For speed we use a random hidden layer, as in lesson
03, and solve for the output weights. When many solutions fit exactly, `np.linalg.lstsq` returns the one with
the smallest weights, and so does gradient descent from a start at zero.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** With 40 patterns, what is the error like at 40 hidden units? And at 1,000?

<details><summary>Answer</summary>

Terrible at 40. At 1,000 it is good again, although the network still fits every noisy point.

</details>
"""


# %%
def random_layer(H, seed, P=40, d=20):
    """The error on new patterns, and the length of the output weights."""
    rng = np.random.default_rng(seed)
    X, true_weights = rng.standard_normal((P + 300, d)), rng.standard_normal(d) / np.sqrt(d)
    hidden, truth = np.tanh(X @ rng.standard_normal((d, H)) / np.sqrt(d)), X @ true_weights
    v = np.linalg.lstsq(hidden[:P], truth[:P] + 0.3 * rng.standard_normal(P))[0]
    return np.mean((hidden[P:] @ v - truth[P:]) ** 2), np.linalg.norm(v)


widths = [3, 6, 12, 20, 28, 35, 40, 45, 55, 80, 150, 400, 1000]
descent = np.array([[random_layer(H, seed) for seed in range(30)] for H in widths])

# %% tags=["slides", "drawing"]
panels = plots.figure("The error peaks at H = P, and then descends again", "hidden units H", panels=["Error above the noise", "Length of the output weights"], xscale="log", yscale="log")
for k, (ax, colour) in enumerate(zip(panels, (plots.HELD_OUT, plots.MODEL))):
    plots.band(ax, widths, descent[..., k], color=colour, marker="o", markersize=3)
    ax.axvline(40, color=plots.GREY, linestyle=":", label="H = P")
plots.show("The error dips, shoots up at 40 units, and falls to its lowest at 1,000. "
"The weights' length peaks at the same place.")

# %% tags=["claim"]
typical = np.median(descent, axis=1)
assert widths[typical[:, 0].argmax()] == widths[typical[:, 1].argmax()] == 40
assert typical[-1, 0] < typical[:6, 0].min() < typical[0, 0] and typical[6, 0] > 10 * typical[-1, 0]

# %% [markdown]
r"""
This is **double descent**. The left part is our classical U. At $H = P$ there is exactly one way to fit the
points, and the network must take it, however huge the weights. Beyond that there are many, and the smallest
gets smaller and tamer. So counting weights is not the whole story. What counts is how much freedom the
network really *uses*, and small weights use less.
"""

# %% [markdown] tags=["task"] exercise="faster_approximation"
r"""
### Exercise 10.6: a smoother teacher (written, hard)

A network with $d$ inputs and $H$ hidden units has $W \approx Hd$ weights, and learns from $P$ patterns. Its
error above the noise has two parts. A rule of thumb ignores all constants. It takes the **approximation
error** (from too few units) to be $1/H$, and the **complexity error** (from fitting the noise) to be $W/P$.
Their sum is smallest at $H \sim \sqrt{P/d}$, where $\sim$ means "of the order of".

For a smoother target function, the approximation error can fall as $1/H^2$. Derive the rule again, with
$1/H^2$ in place of $1/H$. How do the best $H$ and its error now depend on $P$?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> The generalisation error is bias² + variance + noise. A training error far below the error on new patterns
> is the sign of variance.
>
> More units lower the bias and raise the variance. The best number grows with the data, very roughly as
> $\sqrt{P/d}$.
>
> That picture is for networks that use all their freedom. Small weights change it.

We found the best size by consulting the teacher, which real problems do not have. How can we choose with only
the data in hand? Lesson 11 does it, and uses small weights to do so in a single run.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** J. Rissanen, "Modeling by shortest data description", *Automatica* 14 (1978). S. Geman, E.
Bienenstock and R. Doursat, "Neural networks and the bias/variance dilemma", *Neural Computation* 4 (1992). A.
R. Barron, "Approximation and estimation bounds for artificial neural networks", *Machine Learning* 14 (1994),
proves a bound of our form, with a further factor $\log P$. M. Belkin, D. Hsu, S. Ma and S. Mandal,
"Reconciling modern machine-learning practice and the classical bias-variance trade-off" (2019).
"""
