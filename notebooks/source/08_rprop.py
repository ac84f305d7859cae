# %% [markdown]
r"""
# 08 · RPROP

What is a good learning rate? In this course we have used 0.03, and we have used 40. Here are two 2-4-1
networks that learn XOR. They differ only in their activations. For each of 15 rates, we train 100 copies, and
count how many succeed within 300 epochs.
"""

# %%
import warnings

import numpy as np

import coursekit as ck
from coursekit import plots

# We shall try bad rates on purpose, so we do not need to be warned about them.
warnings.simplefilter("ignore", ck.DivergenceWarning)

xor = ck.datasets.xor()
networks = {
    "logistic units": ck.Network([2, 4, 1], "logistic", "logistic", copies=100, seed=0),
    "tanh units": ck.Network([2, 4, 1], "tanh", "linear", copies=100, seed=0),
}


def successes(starts, optimizer):
    """How many of the copies bring their error below 0.005."""
    run = ck.train(starts, xor, optimizer, 300, stop=ck.ErrorBelow(0.005))
    return np.sum(run.error < 0.005)


rates = np.logspace(-4, 3, 15)  # from 0.0001 to 1000
by_rate = {}
for name, starts in networks.items():
    by_rate[name] = [successes(starts, ck.GradientDescent(rate)) for rate in rates]

# %% tags=["drawing"] name="narrow_ranges"
# Figure: the successes at each rate
panels = plots.figure(
    "The good rates for one network are useless for the other",
    "learning rate η",
    "copies that succeed",
    panels=networks,
    xscale="log",
    ylim=(-3, 103),
)
for ax, counts in zip(panels, by_rate.values()):
    ax.plot(rates, counts, **plots.look("gradient descent") | {"markevery": 1})
plots.show("Each network succeeds only in a narrow range of rates. The ranges differ.")

# %% tags=["claim"]
assert all(1 <= np.sum(np.array(counts) > 50) <= 3 for counts in by_rate.values())
assert np.minimum(*by_rate.values()).max() < 20

# %% [markdown] tags=["overview"]
r"""
Each network learns only in a narrow range of rates, and the two ranges do not overlap. So every new problem
begins with a search for the rate. In 1993, Martin Riedmiller and Heinrich Braun published a method that needs
no such search. It is called *resilient backpropagation*, or **RPROP**.

**You will learn to** write RPROP, compare optimizers fairly, and write Adam, the optimizer that is used most today.

**You need** mini-batches and the moving average (lesson 06), and plateaus, ravines and momentum (lesson 07).
"""

# %% [markdown]
r"""
## Use only the sign

Gradient descent takes two things from the gradient. The *sign* says which way to move each weight, and the
*size* says how far. The sign is a good guide. But lesson 07 showed that the size is often a bad one:

- On a plateau the gradient is tiny, and yet we have far to go.
- On the wall of a ravine the gradient is large, and yet the floor is very near.

So RPROP uses only the sign, which is 1, −1 or 0. Each weight $w_i$ has its own **step size** $\eta_i$, and
moves by exactly that distance:

$$\Delta w_i = -\,\eta_i\;\operatorname{sign}\Big(\frac{\partial E}{\partial w_i}\Big).$$

For example, with the step size 0.1, the gradients 0.002 and 300 both give the move −0.1.

Now we must choose the step size. For that, we compare the sign with the sign at the step before.

- If the sign is **the same**, we are still on the same slope, and we could have gone further. So we multiply
  the step size by **1.2**.
- If the sign has **flipped**, we have jumped over the minimum. So we multiply the step size by **0.5**.
"""

# %% tags=["drawing"] name="parabola"
# Figure: RPROP in a parabola
parabola = ck.Surface(lambda w: np.sum(w**2) / 2, lambda w: w)
visited = ck.descend(parabola, [-3.0], ck.Rprop(1.0), 5).path[:, 0]
ax = plots.figure(
    "The steps grow until the minimum is passed, and then they shrink",
    "w",
    "error E",
    ylim=(-0.9, 5.2),
    size=(7, 3.8),
)
ws = np.linspace(-3.2, 2)
ax.plot(ws, ws**2 / 2, color=plots.TRUTH, linewidth=1)
places = visited[[0, 1, 2, 3, 5]]
ax.plot(places, places**2 / 2, "o", color=plots.look("RPROP")["color"])
for w, label in zip(places, ["start", "step 1", "step 2", "steps 3 and 4", "step 5"]):
    offset = {"start": (8, 0), "step 1": (8, 0), "steps 3 and 4": (8, -8)}
    shift = offset.get(label, (-22, -15))
    ax.annotate(label, (w, w**2 / 2), shift, textcoords="offset points")
plots.show("Five points on a parabola. The third step passes the bottom.")

# %% tags=["claim"]
assert np.allclose(visited, [-3, -2, -0.8, 0.64, 0.64, -0.08])

# %% [markdown]
r"""
The table follows the run in the figure. The error is $\frac12 w^2$, so the gradient is $w$. We start at
$w = -3$, with the step size 1.

| Step | The gradient's sign | The stored sign | So the step size is | The new $w$ | We store |
|--:|--:|--:|---|--:|--:|
| 1 | −1 | 0 | unchanged: 1 | −2 | −1 |
| 2 | −1 | −1 | 1 × 1.2 = 1.2 | −0.8 | −1 |
| 3 | −1 | −1 | 1.2 × 1.2 = 1.44 | 0.64 | −1 |
| 4 | +1 | −1 | 1.44 × 0.5 = 0.72 | 0.64 (no move) | 0 |
| 5 | +1 | 0 | unchanged: 0.72 | −0.08 | +1 |

Look at step 4, where the sign has flipped. We halve the step size, but we *do not move*, and we store the
sign 0. A stored 0 means "there is nothing to compare with". So step 5 is like a new start, with the smaller
step size.

Why do we wait for a step? With many weights, a sign can also flip because *other* weights have moved. So we
look once more before we turn back.

The product of the new sign and the stored sign tells us which case we are in:

| New sign × stored sign | First, the step size | Then, the weight | We store |
|---|---|---|---|
| +1: the same sign | × 1.2 | moves | the new sign |
| −1: a flip | × 0.5 | does not move | 0 |
| 0: nothing to compare | is unchanged | moves | the new sign |

Usually the step sizes start at 0.1, and are kept between $10^{-6}$ and 50. This form of RPROP has the name *iRprop−*.
"""

# %% [markdown] tags=["task"] exercise="one_rprop_move"
r"""
### Exercise 8.1: by hand (warm-up)

**RPROP** gives each weight its own step size, and uses only the sign of the gradient. At each step, it
compares the new sign with a stored sign:

- **The same sign.** Multiply the step size by 1.2, and then move. Store the new sign.
- **The opposite sign.** Multiply the step size by 0.5, and do not move. Store 0.
- **The stored sign is 0**, as it is at the start. Keep the step size, and move. Store the new sign.

A move changes the weight by one step size, against the sign of the gradient. Follow this rule for one
weight. Give the weight and its step size after the last gradient, to three decimals.
"""

# %% tags=["problem"]
ck.problem("one_rprop_move")

# %% tags=["answer"]
one_rprop_move = (..., ...)  # weight, last_size

# %% tags=["check"]
ck.check("one_rprop_move", one_rprop_move)

# %% [markdown]
r"""
As an optimizer, RPROP must remember two arrays
from one step to the next: the step sizes and the stored signs. We keep them in a dictionary, called `state`.
At the first step the dictionary is empty. So write `state.get("sizes", 0.1)`, which gives 0.1 if there is no
entry `"sizes"` yet.
"""

# %% [markdown] tags=["task"] exercise="rprop_step"
r"""
### Exercise 8.2: RPROP

In **RPROP**, each weight has its own step size, which starts at 0.1, and a stored sign, which starts at 0. A
move changes the weight by $-(\text{step size}) \times (\text{sign of its gradient})$. A gradient of exactly
0 has the sign 0. At each step, every weight follows one row of this table:

| New sign × stored sign | First, the step size | Then, the weight | Sign to store |
|---|---|---|---|
| +1 | × 1.2, but at most 50 | moves | the new sign |
| −1 | × 0.5, but at least $10^{-6}$ | does not move | 0 |
| 0 | stays the same | moves | the new sign |

Write one step. Use `state` for what you must remember. At the first call it is an empty dictionary. After
that, it is whatever you returned last time. The checker gives you one gradient for each step, and looks only
at where the weights go. `np.sign`, `np.where` and `np.clip` will help.
"""


# %% tags=["answer"]
def rprop_step(weights, gradient, state):
    """weights and gradient are (W,). Return the new weights, and the new state."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("rprop_step", rprop_step)

# %%
your_rprop = ck.use("rprop_step", rprop_step)

paths = {}
for name in ("plateau", "ravine"):
    toy = ck.datasets.surface(name)
    paths[name] = {
        "gradient descent": ck.descend(toy, toy.start, ck.GradientDescent(0.075), 30),
        "RPROP": ck.descend(toy, toy.start, your_rprop, 30),
    }

# %% tags=["drawing"] name="paths"
# Figure: the two methods on two of lesson 07's surfaces
panels = plots.figure(
    "In 30 steps, RPROP crosses the plateau and the ravine",
    panels=list(paths),
    size=(8.8, 3.9),
)
for ax, (name, runs) in zip(panels, paths.items()):
    plots.terrain(ax, ck.datasets.surface(name))
    for method, run in runs.items():
        plots.path(ax, run.path, method)
plots.show(
    "RPROP reaches both minima. Gradient descent stays still in one, and zigzags."
)

# %% tags=["claim"]
for name, runs in paths.items():
    toy = ck.datasets.surface(name)
    assert np.allclose(
        runs["RPROP"].path, ck.descend(toy, toy.start, ck.Rprop(), 30).path
    )
    assert runs["RPROP"].error < runs["gradient descent"].error / 100

# %% [markdown]
r"""
**On the plateau**, gradient descent hardly moves: its whole path is hidden under the white circle. RPROP does
not care that the gradient is tiny. The sign stays the same, so each step is 20% longer than the last.

**In the ravine**, both step sizes grow at first, so the path is a diagonal line. Soon $w_2$ passes its best
value, 0, and its step size shrinks. The step size of $w_1$ goes on growing. So there is no long zigzag.

The right side of the lab shows the two step sizes. Try each button.
"""

# %% tags=["lab"] name="step_sizes"
ck.labs.step_sizes()

# %% [markdown]
r"""
Now we repeat the opening experiment. RPROP has no learning rate, but it has a first step size. Must we search
for that? We try the same 15 values. In the package, RPROP is `ck.Rprop(first_step)`.
"""

# %%
by_first_step = {}
for name, starts in networks.items():
    by_first_step[name] = [successes(starts, ck.Rprop(size)) for size in rates]

# %% tags=["drawing"] name="first_step"
# Figure: the successes of both methods
panels = plots.figure(
    "RPROP works with any small first step",
    "learning rate, or first step size",
    "copies that succeed",
    panels=networks,
    xscale="log",
    ylim=(-3, 103),
)
for ax, name in zip(panels, networks):
    ax.plot(rates, by_rate[name], **plots.look("gradient descent") | {"markevery": 1})
    ax.plot(rates, by_first_step[name], **plots.look("RPROP") | {"markevery": 1})
plots.show("RPROP mostly succeeds for every first step from 0.0001 to about 1.")

# %% tags=["claim"]
assert all(
    min(counts[:8]) > 80 and counts[-1] < 50 for counts in by_first_step.values()
)
assert 1000 < 1.2**38 < 1050

# %% [markdown]
r"""
Any first step from 0.0001 to 0.3 works, on both networks. A step that is a thousand times too small is
repaired in 38 epochs, because $1.2^{38}$ is about 1,000. Only a very large first step fails.

## A fair race

Is RPROP also *faster* than gradient descent? It is easy to make a new method win. We could give the old
method a bad rate, or leave out the runs that failed. So we need rules.

> 1. All the methods start from the same 100 sets of weights.
> 2. If a method has a rate, we **tune** it: we try several rates on 20 other starts, and keep the best.
> 3. We count the failures. A failure counts as slower than every success.
> 4. We compare the work and the time, and not only the epochs.

Rule 3 is the one that people forget. Suppose that five runs need 10, 20, 30, 400 and 500 epochs. If we stop
at 100 epochs, and leave out the two failures, the mean is 20. If we wait, it is 192. So the mean depends on
when we give up. The *median* is the middle value, with the failures counted as the slowest. It is 30 in both
cases.
"""

# %% [markdown] tags=["task"] exercise="epochs_needed"
r"""
### Exercise 8.3: count the failures

A network was trained several times, from different starting weights. Each column of `loss` holds the errors
of one start, with one row for each epoch.

For each start, find the first epoch after which its error was below `goal`, counting from 1. If it never
was, give the number of epochs plus one.
"""


# %% tags=["answer"]
def epochs_needed(loss, goal):
    """loss is (epochs, starts). Its row 0 is for epoch 1. Return (starts,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("epochs_needed", epochs_needed)

# %% [markdown]
r"""
Let us see this on real runs. We train 100 networks on XOR, and then pretend that we gave up earlier.
"""

# %%
needed = ck.use("epochs_needed", epochs_needed)
starts = ck.Network([2, 2, 1], "logistic", "logistic", copies=100, seed=0)
loss = ck.train(starts, xor, ck.GradientDescent(10), 3000).loss

means, medians = [], []
for limit in (400, 3000):
    epochs = needed(loss[:limit], 0.005)
    means.append(epochs[epochs <= limit].mean())  # this leaves the failures out
    medians.append(np.median(epochs))
    print(f"If we give up after {limit} epochs, {np.sum(epochs > limit)} runs fail.")
    print(f"  Mean of the others: {means[-1]:.0f}. Median of all: {medians[-1]:.0f}.")

# %% tags=["claim"]
assert means[0] < 0.92 * means[1] and medians[0] == medians[1]

# %% [markdown]
r"""
The mean makes the same runs look faster when we give up sooner. The median does not change.

`ck.race` follows all four rules. If we give it a list of optimizers under one name, it tunes: it keeps the
best of the list. Your own function runs in the race too.
"""

# %% name="xor_race"
descents, with_momentum = [], []
for rate in (5, 10, 15, 20, 30, 40, 60, 100):
    descents.append(ck.GradientDescent(rate))
    for mu in (0.5, 0.9):
        with_momentum.append(ck.GradientDescent(rate, mu))
methods = {
    "gradient descent": descents,
    "momentum": with_momentum,
    "RPROP": ck.Rprop(),
    "yours": your_rprop,
}

starts = ck.Network([2, 4, 1], "logistic", "logistic", copies=120, seed=1)  # 100 + 20
on_xor = ck.race(starts, xor, methods, goal=0.005, epochs=600)
plots.standings(on_xor)

# %% [markdown]
r"""
The column "evaluations" is the work: the number of passes through the data. For these methods it equals the
epochs. The column "ms" is the time of a typical run, in milliseconds.

One problem is not enough, so here is a second. It is called the **8-3-8 encoder**, after its network. There
are eight patterns, each with a single 1, such as (0, 0, 1, 0, 0, 0, 0, 0). The target is the same as the
input. This is hard, because the signal must pass through only three hidden units.
"""

# %%
encoder = ck.datasets.encoder(8)
encoders = ck.Network([8, 3, 8], "logistic", "logistic", copies=120, seed=1)
on_encoder = ck.race(encoders, encoder, methods, goal=0.02, epochs=600)
plots.standings(on_encoder)

# %% tags=["drawing"] name="race_curves"
# Figure: how many runs have finished, by each epoch
panels = plots.figure(
    "With no tuning, RPROP is quick, but it does not always finish",
    "epochs",
    "runs that have finished (%)",
    panels=["XOR", "The encoder"],
)
for ax, results in zip(panels, (on_xor, on_encoder)):
    plots.finishers(ax, {name: results[name] for name in list(methods)[:3]})
plots.show("Rising curves. RPROP's rises first, but ends below 100 percent.")

# %% tags=["claim"]
for results, goal in ((on_xor, 0.005), (on_encoder, 0.02)):
    median = {name: np.median(result.epochs) for name, result in results.items()}
    failures = {name: np.isinf(result.epochs).sum() for name, result in results.items()}
    assert 2 * median["RPROP"] < median["gradient descent"]
    assert median["RPROP"] < 1.35 * median["momentum"]
    assert np.mean(results["yours"].epochs == results["RPROP"].epochs) > 0.85
    assert all(5 < results[name].optimizer.rate < 100 for name in list(methods)[:2])
    counted = needed(results["RPROP"].run.loss, goal)
    assert np.array_equal(
        np.where(counted > 600, np.inf, counted), results["RPROP"].epochs
    )
assert 4 * median["RPROP"] < median["momentum"]
assert failures["gradient descent"] + 10 < failures["RPROP"] < 30

# %% [markdown]
r"""
A curve that rises early belongs to a fast method. A curve that ends at 100% belongs to a reliable one.

On XOR, RPROP is about as fast as the best momentum. On the encoder it is several times faster than both other
methods, although it had no tuning. But on the encoder, RPROP also fails more often. RPROP is quick, so after
a failure we can simply start again from new weights.
"""

# %% [markdown] tags=["break"]
r"""
---

**This is a good place for a break.** You have written RPROP, and tested it fairly. Next we find where it
fails, and repair it. When you come back, choose *Run All Above* in the *Run* menu.

---
"""

# %% [markdown]
r"""
## Where RPROP fails

So far, every gradient has come from all the patterns. For a large data set, we want to use lesson 06's
mini-batches. Their gradients are noisy.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What happens to RPROP's step sizes when each gradient comes from a different small batch?

<details><summary>Answer</summary>

They shrink almost to 0. The noise flips the sign about half of the time. One growth and one halving together
multiply the step size by 1.2 × 0.5 = 0.6.

</details>

We try it on the handwritten digits, with batches of 8. As a control, we also run it on all the digits at
once. The package normally refuses to run RPROP on batches, so we must say `insist=True`.
"""

# %%
digits = ck.datasets.digits()
classifiers = ck.Network([64, 16, 10], output="softmax", copies=10, seed=0)


def error_curves(optimizer, batches):
    """Take 400 steps. After every 20, measure the error on all the digits."""
    runs = ck.steps(
        classifiers, batches, optimizer, 400, loss="cross_entropy", insist=True
    )
    errors = []
    for step, run in enumerate(runs, start=1):
        if step % 20 == 0:
            error, _ = ck.loss_and_gradient(run.network, digits, "cross_entropy")
            errors.append(error)
    return np.array(errors)


def batches_of_8():
    return ck.datasets.batches(digits, 8, seed=0)


rprop_errors = error_curves(ck.Rprop(), batches_of_8())
full_batch_errors = error_curves(ck.Rprop(), digits)

# %% tags=["drawing"] name="on_batches"
# Figure: RPROP on batches of 8
left, right = plots.figure(
    "On small batches, RPROP's steps shrink, and it stops learning",
    "step",
    "error on all the digits",
    panels=["The error", "The median move, on batches of 8"],
)
steps = range(20, 401, 20)
red = plots.look("RPROP")["color"]
plots.band(left, steps, rprop_errors, color=red, label="batches of 8")
plots.band(
    left, steps, full_batch_errors, color=plots.GREY, ls="--", label="all the digits"
)
runs = ck.steps(
    classifiers, batches_of_8(), ck.Rprop(), 400, loss="cross_entropy", insist=True
)
changes = np.abs(np.diff([classifiers.weights, *(run.weights for run in runs)], axis=0))
moves = [np.median(change[change > 0]) for change in changes]
right.semilogy(range(1, 401), moves, color=red)
right.set_ylabel("size of the move")
plots.show(
    "On batches the error soon becomes level, and the moves fall to a millionth."
)

# %% tags=["claim"]
assert np.median(rprop_errors[-1]) > 0.8 * np.median(rprop_errors[9])
assert rprop_errors[-1].min() > 0.3 > 0.01 > full_batch_errors[-1].max()
assert np.isclose(moves[0], 0.1) and moves[-1] < 1e-5

# %% [markdown]
r"""
With all the digits, the error falls almost to 0. With batches of 8, it stays high. The right panel shows why:
the step sizes fall from 0.1 almost to their lower limit, $10^{-6}$, while the error is still high. RPROP
takes every flip to mean "I have jumped over the minimum", but here most flips are only noise.

We could keep the step size fixed, and still use only the sign. The next exercise shows a second problem with that.
"""

# %% [markdown] tags=["task"] exercise="outvoted"
r"""
### Exercise 8.4: a second reason

**RPROP** moves each weight against the sign of its gradient, and ignores the gradient's size. On small
batches the signs often change by chance, and RPROP's step sizes then shrink almost to 0. A fixed step size
would prevent this. Here we ask whether that is enough.
"""

# %% tags=["problem"]
ck.problem("outvoted")

# %% tags=["answer"]
outvoted = ...

# %% tags=["check"]
ck.check("outvoted", outvoted)

# %% [markdown]
r"""
## RMSprop

To take the sign is to divide the gradient by its own size. For example, $-20/20 = -1$. The trouble is that
*each batch is divided by a different number*, so a large gradient counts no more than a small one. The cure
is to divide all of them by the same number.

| Ten batches | Nine gradients of +1 | One gradient of −20 | Their sum |
|---|--:|--:|--:|
| The gradients themselves | 9 × 1 = 9 | −20 | −11 |
| Each divided by its own size | 9 × 1/1 = 9 | −20/20 = −1 | +8, the wrong sign |
| All divided by 6.4 | 9 × 1/6.4 = 1.4 | −20/6.4 = −3.1 | −1.7, the right sign |

The number 6.4 is the typical size of these gradients. We get it in three steps: square them, take the mean,
and take the square root. That is $\sqrt{(9 \times 1 + 400)/10} = 6.4$. It is called the **root mean square**,
or RMS.

The typical size changes as the network learns. So for the mean we use lesson 06's moving average. Write $g$
for one weight's gradient, and $\overline{g^2}$ for the moving average of its square. The bar means "average".
With a span of 10, an average $a$ and a new value $x$ give $a + (x - a)/10$, which is $0.9\,a + 0.1\,x$. So

$$\overline{g^2} \leftarrow 0.9\;\overline{g^2} + 0.1\,g^2 .$$

Then we divide the gradient by the root of this average. The tiny $10^{-8}$ only prevents a division by zero.

$$\Delta w = -\,\eta\;\frac{g}{\sqrt{\overline{g^2}} + 10^{-8}} .$$

This is **RMSprop**. Each weight has its own average, so each moves by roughly $\eta$, whether its gradients
are tiny or huge. That is what we liked in RPROP.
"""

# %% [markdown] tags=["task"] exercise="rmsprop_step"
r"""
### Exercise 8.5: RMSprop

For each weight, **RMSprop** keeps a moving average $\overline{g^2}$ of the square of its gradient $g$. Each
step first updates the average, and then changes the weight by $\Delta w$:

$$\overline{g^2} \leftarrow 0.9\;\overline{g^2} + 0.1\,g^2, \qquad \Delta w = -\,\eta\;\frac{g}{\sqrt{\overline{g^2}} + 10^{-8}} .$$

Write one step, with the learning rate $\eta = 0.01$. At the first step, take the old average to be the
square of the first gradient.

Use `state` for what you must remember. At the first call it is an empty dictionary. After that, it is
whatever you returned last time.
"""


# %% tags=["answer"]
def rmsprop_step(weights, gradient, state):
    """weights and gradient are (W,). Return the new weights, and the new state."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("rmsprop_step", rmsprop_step)

# %% [markdown]
r"""
## Adam

**Adam** is RMSprop with momentum. Recall that momentum adds up the recent gradients, so that zigzags and
noise cancel. Adam does this with a second moving average, $\bar g$, of the gradient itself:

$$\bar g \leftarrow 0.9\,\bar g + 0.1\,g .$$

Its average of the squares has a span of 1,000, where RMSprop's had 10:

$$\overline{g^2} \leftarrow 0.999\;\overline{g^2} + 0.001\,g^2 .$$

Both averages start at 0, and this makes them too small at first. Suppose that the gradient is always 5. Then
$\bar g$ should be 5, but look:

| After step $t$ | $\bar g$ | Its share of the true value | $1 - 0.9^t$ |
|--:|---|--:|--:|
| 1 | 0.9 × 0 + 0.1 × 5 = 0.5 | 0.1 | 0.1 |
| 2 | 0.9 × 0.5 + 0.1 × 5 = 0.95 | 0.19 | 0.19 |
| 3 | 0.9 × 0.95 + 0.1 × 5 = 1.355 | 0.271 | 0.271 |

The last two columns are equal. So if we divide $\bar g$ by $1 - 0.9^t$, we get exactly 5. The same works for
the squares, with 0.999. This is called the **bias correction**. It has nothing to do with a unit's bias. We
call the two corrected averages $m$ and $v$:

$$m = \frac{\bar g}{1 - 0.9^t}, \qquad v = \frac{\overline{g^2}}{1 - 0.999^t}.$$

The move is then the same as in RMSprop, with $m$ in place of $g$, and $v$ in place of $\overline{g^2}$:

$$\Delta w = -\,\eta\;\frac{m}{\sqrt v + 10^{-8}} .$$

In our example, $m = 5$ and $v = 25$, so the move is $-\eta$. Adam does have a learning rate. But it now means
"roughly the furthest that a weight moves in one step", so it is easier to guess. For long training on
mini-batches, people usually begin with a value from 0.001 to 0.01. A short run may need more.
"""

# %% [markdown] tags=["task"] exercise="adam_step"
r"""
### Exercise 8.6: Adam

For each weight, **Adam** keeps two moving averages: $\bar g$ of its gradient $g$, and $\overline{g^2}$ of the
square. Both start at 0. It also counts the steps, with $t = 1$ at the first. Each step has three parts:

1. Update the averages: $\bar g \leftarrow 0.9\,\bar g + 0.1\,g$, and
   $\overline{g^2} \leftarrow 0.999\;\overline{g^2} + 0.001\,g^2$.
2. Correct them: $m = \bar g/(1 - 0.9^t)$, and $v = \overline{g^2}/(1 - 0.999^t)$.
3. Add the move $-\eta\,m/(\sqrt v + 10^{-8})$ to the weight, with $\eta = 0.01$.

Write one step. In `state`, remember $t$ and the two averages from part 1. At the first call it is an empty
dictionary. After that, it is whatever you returned last time.
"""


# %% tags=["answer"]
def adam_step(weights, gradient, state):
    """weights and gradient are (W,). Return the new weights, and the new state."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("adam_step", adam_step)

# %% [markdown]
r"""
We run your two optimizers on the same batches of 8. We also run plain gradient descent, and the simple idea
of a fixed move of 0.01 against the sign. This is not a tuned race: each method gets one ordinary rate.
"""

# %%
your_rmsprop = ck.use("rmsprop_step", rmsprop_step)
your_adam = ck.use("adam_step", adam_step)


def sign_step(weights, gradient, state):
    return weights - 0.01 * np.sign(gradient), state


errors = {"RPROP": rprop_errors}
errors["signs, with a fixed size"] = error_curves(sign_step, batches_of_8())
errors["RMSprop"] = error_curves(your_rmsprop, batches_of_8())
errors["Adam"] = error_curves(your_adam, batches_of_8())
errors["gradient descent"] = error_curves(ck.GradientDescent(0.3), batches_of_8())
for name, curves in errors.items():
    # The curves are noisy, so we average their last five points.
    print(f"{name}: the error ends at {curves[-5:].mean():.2f}")

# %% tags=["drawing"] name="adam_on_batches"
# Figure: five optimizers on batches of 8
ax = plots.figure(
    "On batches of 8, only RPROP stops learning",
    "step",
    "median error on all the digits",
    ylim=(0, 2),
)
for name, curves in errors.items():
    plain = {"color": plots.TRUTH, "lw": 1, "linestyle": "--", "label": name}
    look = plain if name.startswith("signs") else plots.look(name)
    ax.plot(steps, np.median(curves, axis=1), **look)
plots.show("RPROP's error is level and high. The others fall to far below it.")

# %% tags=["claim"]
rprop, signs, rmsprop, adam, descent = (
    curves[-5:].mean() for curves in errors.values()
)
assert rprop > 2.5 * signs and signs > 1.1 * max(rmsprop, adam, descent)
assert np.allclose(
    errors["Adam"], error_curves(ck.Adam(0.01), batches_of_8()), rtol=0.01
)

# %% [markdown]
r"""
Most of the gain comes from steps that no longer shrink: even the plain signs do far better than RPROP.
RMSprop and Adam do a little better again, and so does plain gradient descent. Here these three are about
equal. People often choose Adam because its rate usually needs less searching, but this experiment does not
test that.
"""

# %% [markdown] tags=["task"] exercise="which_optimizer"
r"""
### Exercise 8.7: which optimizer?

**RPROP** changes each step size by the signs of successive gradients. **Adam** divides a moving average of
the gradient by its typical size. Plain gradient descent multiplies the gradient by a fixed rate.
"""

# %% tags=["problem"]
ck.problem("which_optimizer")

# %% tags=["answer"]
which_optimizer = ...

# %% tags=["check"]
ck.check("which_optimizer", which_optimizer)

# %% [markdown]
r"""
## What to remember

> RPROP uses only the signs. A weight's step size grows by 1.2 while its sign stays the same, and is halved
> when the sign flips.
>
> RPROP needs no tuning, but it needs all the patterns at each step. On mini-batches, use Adam.
>
> In a fair race, the methods share their starts, each is tuned, and the failures are counted.

**New terms** (see the [glossary](glossary.md)): RPROP, step size, tuning, encoder, root mean square, RMSprop,
Adam, bias correction.

From now on, when we name no optimizer, `ck.train` uses RPROP. You can read its version in
`coursekit/kernels/rprop.py`. The `README.md` beside it shows how to add an optimizer of your own.

RPROP finds each step size by trial and error. But lesson 07 showed that we can *compute* the curvature. Could
that tell us the right step at once? Lesson 09 tries it.
"""

# %% [markdown] tags=["deeper"]
r"""
---

# Going deeper

The core of the lesson ends here. The next sections are optional, and no later core needs them.

## Going deeper: the four variants

There are four variants of RPROP. They differ only in what happens at a flip. In our first table, the sign
flipped at step 4, after the weight had jumped from −0.8 to 0.64. All four variants then halve the step size,
to 0.72.

| The variant | At a flip, the weight | In our example it goes to | The stored sign |
|---|---|--:|---|
| iRprop−, which you wrote | does not move | 0.64 | 0 |
| Rprop− | moves by the new step size | −0.08 | the new sign |
| Rprop+, the original | goes back to where it was | −0.8 | 0 |
| iRprop+ | goes back only if the error rose | 0.64, since the error fell | 0 |

The plus means that a move can be undone, and the "i" means "improved". We race them on the encoder.
"""

# %% name="variants"
variants = {}
for name in ("iRprop−", "Rprop−", "Rprop+", "iRprop+"):
    variants[name] = ck.Rprop(variant=name)
among_variants = ck.race(encoders, encoder, variants, goal=0.02, epochs=600)
plots.standings(among_variants)

# %% tags=["claim"]
medians = [np.median(result.epochs) for result in among_variants.values()]
assert max(medians) < 1.35 * min(medians)

# %% [markdown]
r"""
The differences are small. We use iRprop−, because it does not need to remember the last move or the last error.

## Going deeper: the two spirals

The two spirals of lesson 00 are much harder than XOR. In 1988, Lang and Witbrock needed about 20,000 epochs
of momentum to learn them. They also needed a special network, with **shortcuts**: each layer reads the inputs
and *every* earlier layer.
"""

# %% tags=["drawing"]
# Figure: a small network, without and with shortcuts
panels = plots.figure(
    "With shortcuts, each layer reads all the layers before it",
    panels=["An ordinary network", "With shortcuts"],
    size=(8, 3),
)
for ax, shortcuts in zip(panels, (False, True)):
    drawn = plots.NetworkDiagram(ax, ck.Network([2, 1, 1, 1], shortcuts=shortcuts), 24)
    drawn.connections.set_color(plots.GREY)
    names = ["x_1", "x_2", "h_1", "h_2", r"\hat y"]
    for (across, up), name in zip(np.vstack(drawn.places), names):
        ax.text(across, up, f"${name}$", ha="center", va="center")
plots.show("A chain of units, and the same chain with links that jump over layers.")

# %% [markdown]
r"""
Why should that help? On its way back, the gradient is multiplied by a slope in every layer. Two slopes of 0.1
leave only 0.01 of it. A shortcut carries the gradient from the output straight to an early unit. That is the
idea, although we shall not test it here.

Their network is 2-5-5-5-1, with 138 weights. Most runs do not finish in the 3,000 epochs that we have time
for. So we compare the errors that they reach, from ten starts. Six other starts are used for the tuning.
"""

# %%
spirals = ck.datasets.two_spirals()
deep = ck.Network(
    [2, 5, 5, 5, 1],
    "tanh",
    "logistic",
    shortcuts=True,
    copies=16,
    seed=0,
    dtype="float32",
)
methods = {
    "gradient descent": [ck.GradientDescent(rate) for rate in (1, 3, 10)],
    "momentum": [ck.GradientDescent(rate, 0.9) for rate in (0.3, 1, 3)],
    "RPROP": ck.Rprop(),
    # Adam with no average of the gradient is a form of RMSprop.
    "RMSprop": [ck.Adam(rate, momentum=0) for rate in (0.001, 0.003, 0.01, 0.03)],
    "Adam": [ck.Adam(rate) for rate in (0.003, 0.01, 0.03, 0.1)],
}
on_spirals = ck.race(deep, spirals, methods, goal=0.001, epochs=3000, trials=6)

# %% tags=["drawing"] name="spirals_race"
# Figure: the error that each run reaches
ax = plots.figure(
    "On the spirals, RPROP is not the best",
    "error E after 3,000 epochs (a run stops at 0.001)",
    "",
    xscale="log",
    size=(7.4, 3.2),
)
for row, (name, result) in enumerate(on_spirals.items()):
    colour = plots.look(name)["color"]
    ax.plot(
        result.run.error,
        row + np.linspace(-0.25, 0.25, 10),
        "o",
        color=colour,
        alpha=0.6,
    )
    ax.plot(np.median(result.run.error), row, "|", color=plots.TRUTH, markersize=20)
ax.set_yticks(range(len(on_spirals)), list(on_spirals))
ax.set_ylim(4.5, -0.5)
plots.show("Five rows of ten dots. Momentum and Adam have the lowest medians.")

# %% tags=["claim"]
reached = {name: np.median(result.run.error) for name, result in on_spirals.items()}
assert deep.weights.shape[1] == 138
assert reached["momentum"] < reached["gradient descent"] / 1.5
assert reached["Adam"] < min(reached["RPROP"], reached["RMSprop"]) / 1.5

# %% [markdown]
r"""
Each dot is one run, and the black mark is the median. Further left is better. The runs of one method differ
very much, so ten of them give only a rough picture. But in both pairs, momentum helps: it improves gradient
descent, and Adam improves on RMSprop. RPROP has no momentum, and it does poorly here.

The lab in the core shows one weakness of RPROP. Go back to it, and press **Ravine**, and then **Slanting
ravine**. To follow a slanting floor, both weights must move together, in the right ratio. RPROP sets each
step size separately, so it often hits the walls, and its steps stay small.
"""

# %% [markdown] tags=["task"] exercise="any_units"
r"""
### Exercise 8.8: what RPROP cannot see (written, hard)

In the variant of RPROP called **iRprop−**, each weight $w_i$ has its own step size. The weight moves by this
size, against the sign of $\partial E/\partial w_i$, where $E$ is the error. While the sign stays the same,
the size grows by the factor 1.2. When the sign changes, the size is halved, and the weight does not move for
one step.

1. Show that iRprop− takes exactly the same path if $E$ is replaced by $1000\,E$, or by $\ln E$, or by any
   function of $E$ with a positive derivative.
2. What do these replacements do to gradient descent, $\Delta\mathbf w = -\eta\,\nabla E$, with a fixed rate
   $\eta$?
3. Gradient descent always moves exactly against the gradient. Does RPROP? Compare the two directions for the
   gradient (3, 1), when both step sizes are equal.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["self-study"]
r"""
## More practice

This problem uses only the core of the lesson. It is of the kind that an exam asks. For other numbers, run
`ck.problem("two_rmsprop_moves", version=1)`, and then version 2, and so on.
"""

# %% [markdown] tags=["task"] exercise="two_rmsprop_moves"
r"""
### Exercise 8.9: RMSprop by hand

**RMSprop** keeps a moving average $a$ of the squared gradient. For each gradient $g$, it first updates the
average, and then changes the weight:

$$a \leftarrow 0.9\,a + 0.1\,g^2, \qquad \Delta w = -\,\eta\,\frac{g}{\sqrt a}.$$

Take two steps. Give $w$ after the first, and then $a$ and $w$ after the second, to three decimals.
"""

# %% tags=["problem"]
ck.problem("two_rmsprop_moves")

# %% tags=["answer"]
two_rmsprop_moves = (..., ..., ...)  # first, average, second

# %% tags=["check"]
ck.check("two_rmsprop_moves", two_rmsprop_moves)

# %% [markdown] tags=["sources"]
r"""
**Sources.** M. Riedmiller and H. Braun, "A direct adaptive method for faster backpropagation learning: the
RPROP algorithm", *IEEE International Conference on Neural Networks* (1993). C. Igel and M. Hüsken, "Improving
the Rprop learning algorithm" (2000), named the four variants. RMSprop is from T. Tieleman and G. Hinton's
lecture notes (2012). D. P. Kingma and J. Ba, "Adam: a method for stochastic optimization" (2015). Lang and
Witbrock's figure is quoted from the Carnegie Mellon benchmark collection.
"""
