# %% [markdown]
r"""
# 06 · Stochastic gradient

So far, we have computed the gradient from *all* the patterns before we take one step. With a million
patterns, that is a lot of work for one step. Could we use only a few patterns for each step? Could we use
just one?

We try it on handwritten digits. Each digit is a picture of 8 × 8 pixels, so there are 64 inputs. A 64-32-10
network with softmax outputs must say which digit it is. The hidden units are tanh, as they are from now on.
"""

# %% name="digits"
import numpy as np

import coursekit as ck
from coursekit import plots

digits = ck.datasets.digits()
plots.images("Ten of the 1,797 digits", digits.x[:10], digits.labels[:10])
plots.show("The digits 0 to 9, each as a coarse grid of grey squares.")

# %% [markdown]
r"""
The patterns that we use for one step are called a **batch**, and their number is $B$. An **epoch** now means
one pass through the whole training set. We have 1,348 training patterns. So with $B = 1$ an epoch has 1,348
steps, and with $B = 1{,}348$ it has one step.

We train ten networks with each of these two batch sizes. Each size needs its own learning rate. Beforehand,
we tried 2, 4 and 8 for the large batch, and 0.03, 0.1 and 0.3 for the small one. The best were 4 and 0.1.
After every epoch, we count the mistakes on held-out digits.
"""

# %%
training, held_out = ck.datasets.split(digits, test=0.25, seed=0)
centre = ck.datasets.Scaling.fit(training, centre_only=True)  # subtracts the mean
training, held_out = centre(training), centre(held_out)
starts = ck.Network([64, 32, 10], output="softmax", copies=10, seed=0)

rates = {1348: 4, 1: 0.1}  # the learning rate for each B
wrong = {}
for B, rate in rates.items():
    descent = ck.GradientDescent(rate)
    # ck.steps is like ck.train, but it hands us the run after each epoch.
    epochs = ck.steps(
        starts, training, descent, 8, loss="cross_entropy", batch_size=B, seed=0
    )
    wrong[B] = [1 - ck.accuracy(run.network, held_out) for run in epochs]

# %% tags=["drawing"] name="batch_race"
# Figure: the mistakes after each epoch
ax = plots.figure(
    "One epoch with B = 1 beats eight epochs with B = 1348",
    "epoch",
    "held-out digits wrong (%)",
    ylim=(0, 38),
)
for (B, shares), colour, marker in zip(wrong.items(), plots.SERIES, "os"):
    percent = 100 * np.array(shares)
    plots.band(ax, range(1, 9), percent, color=colour, marker=marker, label=f"B = {B}")
plots.show("Batches of 1 are below ten percent at once. The whole set starts at 28.")

# %% tags=["claim"]
assert len(training) == 1348
assert np.median(wrong[1][0]) < np.median(wrong[1348][-1])
for B, others in {1348: [2, 8], 1: [0.03, 0.3]}.items():
    errors = []
    for rate in [rates[B], *others]:
        settings = {"loss": "cross_entropy", "batch_size": B, "seed": 0}
        run = ck.train(starts[:3], training, ck.GradientDescent(rate), 3, **settings)
        errors.append(
            ck.loss_and_gradient(run.network, training, "cross_entropy")[0].mean()
        )
    assert np.argmin(errors) == 0

# %% [markdown] tags=["overview"]
r"""
Each line is the median of the ten networks, and its band holds the middle 80% of them. After one epoch, all
of them have seen each pattern once. But the networks with $B = 1$ have taken many steps, and they already get
more than nine digits in ten right.

**You will learn to** train on small batches, predict and remove the noise that this causes, and choose good
starting weights.

**You need** the variance (lesson 01), softmax (lesson 02) and backpropagation (lesson 05).
"""

# %% [markdown]
r"""
## Why one pattern is enough

The error $E$ is the mean of the errors $E_p$ of the $P$ patterns. So its gradient $\nabla E$ is the mean of
their gradients:

$$\nabla E = \frac1P\sum_p \nabla E_p .$$

For example, suppose that four patterns give one weight the gradients 3, 5, −1 and 1. The true gradient is
their mean, 2. If we pick one pattern at random, we may get 5, or even −1. But *on average* we get 2. So a
random pattern gives us the true gradient plus some noise.

To follow such a noisy gradient is called **stochastic gradient descent**, or **SGD**. "Stochastic" means
"random". The three cases have their own names:

| The batch size | The name |
|---|---|
| $B = 1$ | **Online** learning |
| $B$ between 1 and $P$ | **Mini-batch** learning |
| $B = P$ | **Full-batch** learning |

Let us look at the noise. We take a linear neuron with two weights, which predicts a penguin's mass from the
length of its flipper. We keep the weights fixed at a bad place, and compute the gradient from 30 different
batches.
"""

# %%
flipper, mass = ck.datasets.penguins(inputs=["flipper_length_mm", "body_mass_g"]).x.T
flipper = (flipper - flipper.mean()) / flipper.std()
mass = (mass - mass.mean()) / mass.std()
birds = ck.Dataset(flipper, mass)
neuron = ck.Network([1, 1], seed=0)

slope, intercept = np.polyfit(flipper, mass, 1)  # the best straight line
best = np.array([intercept, slope])
here = np.array([-1.0, 0.0])  # the bias, and the weight


def bird_gradient(w, rows):
    """The mean gradient of these rows, at the weights w."""
    _, gradient = ck.loss_and_gradient(neuron.with_weights(w), birds[rows])
    return gradient


rng = np.random.default_rng(0)
gradients = {}
for B in (1, 10, 100):
    batches = rng.integers(len(birds), size=(30, B))  # 30 lists of B row numbers
    gradients[B] = np.array([bird_gradient(here, rows) for rows in batches])

# %% tags=["drawing"] name="fans"
# Figure: thirty possible steps from one place
panels = plots.figure(
    "Even one pattern usually points downhill",
    "bias",
    "weight",
    panels=[f"B = {B}" for B in gradients],
    xlim=(-1.6, 1.6),
    ylim=(-1, 3.1),
    aspect="equal",
)
for ax, found in zip(panels, gradients.values()):
    tails = np.tile(here, (30, 1)).T
    ax.quiver(
        *tails, *-found.T, color=plots.MODEL, scale_units="xy", scale=2, alpha=0.6
    )
    ax.plot(*best, "*", color=plots.TRUTH, markersize=12, label="the best weights")
plots.show(
    "Thirty arrows from one point: a wide fan, a narrow fan, and a tight bundle."
)

# %% tags=["claim"]
each = np.array([bird_gradient(here, [row]) for row in range(len(birds))])
assert np.allclose(-each.mean(axis=0), best - here)
assert np.mean(-each @ (best - here) > 0) > 0.8
hundreds = each[rng.integers(len(birds), size=(5000, 100))].mean(axis=1)
assert np.allclose(each.std(axis=0) / hundreds.std(axis=0), 10, rtol=0.05)

# %% [markdown]
r"""
Each arrow is the step that one batch would take. With $B = 1$, the arrows differ very much, and a few point
the wrong way. But most of them lead towards the star, and the next step can correct a bad one.

How fast does the noise shrink as $B$ grows? Recall two facts about the variance, from lesson 01.

1. If we add independent numbers, their variances add.
2. If we multiply a number by $k$, its variance is multiplied by $k^2$.

Suppose that one pattern's gradient has the variance $\tau^2$. By fact 1, the sum of $B$ of them has the
variance $B\tau^2$. To get their mean, we multiply by $1/B$. So by fact 2,

$$\text{the variance of the mean} = \frac{B\tau^2}{B^2} = \frac{\tau^2}{B}.$$

The standard deviation is the root of this, $\tau/\sqrt B$. So a batch of 100 costs 100 times more work than
one pattern, but its noise is only 10 times smaller. Far from the minimum, many rough steps are better than
one exact step.

In practice, we shuffle the patterns at the start of each epoch, and cut them into batches. For example, the
order 4, 0, 3, 1, 2 with $B = 2$ gives the batches (4, 0), (3, 1) and (2). So each pattern is used exactly
once.
"""

# %% [markdown] tags=["task"] exercise="batch_epoch"
r"""
### Exercise 6.1: one epoch in batches (warm-up)

A **batch** is a group of rows of the training data. One step of gradient descent changes the weights by
$-\eta$ times the mean gradient over one batch. The learning rate $\eta$ is `rate`. An **epoch** uses every
row once.

`order` holds the row numbers, already shuffled. Cut it, from the start, into batches of `size` rows. The
last batch may be shorter. Take one step on each batch in turn. Do not change the array `w` that you are
given.
"""


# %% tags=["answer"]
def batch_epoch(w, gradient, order, size, rate):
    """Return the final weights.

    gradient(w, rows) is the mean gradient over those rows, at the weights w.
    """
    raise NotImplementedError


# %% tags=["check"]
ck.check("batch_epoch", batch_epoch)

# %%
one_epoch = ck.use("batch_epoch", batch_epoch)

order = np.random.default_rng(0).permutation(len(birds))
w = one_epoch(here, bird_gradient, order, 10, 0.2)
print(f"After one epoch in batches of 10: bias {w[0]:.2f}, weight {w[1]:.2f}")
print(f"The best weights:                 bias {best[0]:z.2f}, weight {best[1]:.2f}")

# %% tags=["claim"]
descent = ck.GradientDescent(0.2)
same = ck.train(neuron.with_weights(here), birds, descent, 1, batch_size=10, seed=0)
assert np.allclose(w, same.weights) and np.abs(w - best).max() < 0.3

# %% [markdown]
r"""
One epoch brings the weights close to the best ones, but not exactly to them. Would more epochs help?

## The noise floor

At the minimum, the *mean* gradient is zero. But the gradient of a single batch is not. So the weights never
stop moving.

To study this, we take the simplest possible learner. It has one weight $w$ and no input, so its output is
just $w$. Its targets $y$ are noisy numbers with the mean 5, so the best weight is 5. The error on one target
is $\frac12(w - y)^2$, and the gradient is $w - y$.
"""

# %%
targets = rng.normal(5, 1, size=600)  # the mean is 5, and the standard deviation is 1

paths = {}
for rate in (0.2, 0.02):
    w = 0.0
    paths[rate] = []
    for y in targets:
        w = w - rate * (w - y)
        paths[rate].append(w)

# %% tags=["drawing"] name="shaking"
# Figure: the weight, step by step
ax = plots.figure(
    "A large rate arrives sooner, but stays noisier", "step", "the weight w"
)
for (rate, path), colour in zip(paths.items(), plots.SERIES):
    ax.plot(path, color=colour, linewidth=1.2, label=f"η = {rate}")
ax.axhline(5, color=plots.TRUTH, linestyle="--", linewidth=1, label="the best weight")
plots.show("One curve jumps to 5 and then shakes. The other rises slowly and is calm.")

# %% [markdown]
r"""
Both weights reach 5, and then keep moving around it. How far do they move? We can work it out. With a batch,
the gradient is $w - \bar y$, where $\bar y$ is the mean of the batch's targets. So one step is

$$w \leftarrow w - \eta\,(w - \bar y) = (1 - \eta)\,w + \eta\,\bar y .$$

Let $V$ be the variance of $w$, which is its mean squared distance from the best weight. One target has the
variance $\tau^2$, so $\bar y$ has $\tau^2/B$. Now use our two facts on the right side of the step:

- The part $(1 - \eta)\,w$ has the variance $(1 - \eta)^2\,V$.
- The part $\eta\,\bar y$ has the variance $\eta^2\,\tau^2/B$.

Their sum is the variance after the step. After many steps, the variance no longer changes, so this sum is $V$ again:

$$V = (1 - \eta)^2\,V + \eta^2\,\frac{\tau^2}{B} .$$

Since $(1 - \eta)^2 = 1 - 2\eta + \eta^2$, this says that $(2\eta - \eta^2)\,V = \eta^2\tau^2/B$. Divide both
sides by $\eta\,(2 - \eta)$:

$$V = \frac{\eta}{2 - \eta}\;\frac{\tau^2}{B} .$$

In the figure, $\tau = 1$ and $B = 1$. For $\eta = 0.2$ we get $V = 0.2/1.8 = 0.11$, so the standard deviation
is 0.33. For $\eta = 0.02$ it is 0.10. Compare these with the heights of the wiggles.

Because the weight is never exactly right, the error stays above its lowest possible value. Averaged over the
targets, the error is $\frac12 (w - 5)^2 + \frac12\tau^2$. The second part comes from the noise in the
targets, and no weight can remove it. The first part is $V/2$ on average. This extra error is called the
**noise floor**. To lower it, we can use a smaller rate or a larger batch.
"""

# %% tags=["claim"]
for rate, B in [(0.2, 1), (0.02, 1), (0.4, 4)]:
    many = np.zeros(4000)
    for _ in range(500):
        many -= rate * (many - rng.normal(5, 1, (4000, B)).mean(axis=1))
    assert np.isclose(np.mean((many - 5) ** 2), rate / (2 - rate) / B, rtol=0.1)

# %% [markdown]
r"""
### Let the rate fall

A large rate arrives quickly, and a small rate gets close. We can have both, if we lower the rate during
training. A rule for this is called a **schedule**. Here is a common one, where $t$ counts the steps:

$$\eta_t = \frac{\eta}{1 + t/t_{1/2}} .$$

We choose the number $t_{1/2}$. It is the step at which the rate has halved. For example, with $\eta = 0.1$
and $t_{1/2} = 20$:

| The step $t$ | 0 | 20 | 180 | 1,980 |
|---|--:|--:|--:|--:|
| The rate | 0.1 | 0.05 | 0.01 | 0.001 |

Late in training, ten times more steps give a rate that is ten times smaller. We say that the rate falls as
$1/t$. Let us try it on the penguins, with 100 neurons for each setting.
"""

# %%
settings = {  # the optimizer, and B
    "η = 0.1": (ck.GradientDescent(0.1), 1),
    "η = 0.01": (ck.GradientDescent(0.01), 1),
    "η = 0.1, B = 10": (ck.GradientDescent(0.1), 10),
    "falling η": (ck.GradientDescent(0.1, schedule=ck.InverseTime(half=20)), 1),
}
neurons = neuron.with_weights([here] * 100)
lowest, _ = ck.loss_and_gradient(neuron.with_weights(best), birds)

extra_error = {}
for name, (optimizer, B) in settings.items():
    batches = ck.datasets.batches(birds, B, copies=100, seed=0)
    extra_error[name] = []
    for run in ck.steps(neurons, batches, optimizer, 3000):  # here, one batch a step
        errors, _ = ck.loss_and_gradient(run.network, birds)
        extra_error[name].append(errors.mean() - lowest)

# %% tags=["drawing"] name="floors"
# Figure: the extra error with each setting
ax = plots.figure(
    "A constant rate stops at a floor; a falling rate goes on improving",
    "step",
    "error above the lowest possible",
)
for (name, curve), colour in zip(extra_error.items(), plots.SERIES):
    ax.loglog(range(1, 3001), curve, color=colour, linewidth=1.2, label=name)
plots.show("Three curves become level. The one with the falling rate sinks below them.")

# %% tags=["claim"]
high, low, batched, falling = (np.mean(curve[-500:]) for curve in extra_error.values())
assert 7 < high / low < 15 and 7 < high / batched < 15 and falling < low / 4

# %% [markdown]
r"""
Both axes are logarithmic: each labelled mark is ten times the one before. A level part of a curve is a noise floor.

- With $\eta = 0.1$, the error falls quickly, but to a high floor.
- With $\eta = 0.01$, the floor is about ten times lower, but it takes more steps to get there.
- With $B = 10$, the floor is the same as with $\eta = 0.01$, so the two curves overlap. But each step costs
  ten times more.
- With the falling rate, there is no floor.

Try the buttons of the lab, and watch how widely the path moves around the star.
"""

# %% tags=["lab"] name="batch_size"
ck.labs.batch_size()

# %% [markdown] tags=["task"] exercise="noise_floor"
r"""
### Exercise 6.2: by hand

A learner has one weight $w$ and no input. Its best value is the mean of the targets. Each step takes a batch
of $B$ targets, with the mean $\bar y$, and sets $w \leftarrow (1 - \eta)\,w + \eta\,\bar y$. An **epoch**
uses every target once, so its last batch may be shorter.

With a constant rate $\eta$, the weight keeps moving round its best value. Its variance is

$$V = \frac{\eta}{2 - \eta}\;\frac{\tau^2}{B}.$$

A schedule can lower the rate. After $t$ steps it is then $\eta/(1 + t/t_{1/2})$, where $t_{1/2}$ is the step
at which it has halved. Give three decimals.
"""

# %% tags=["problem"]
ck.problem("noise_floor")

# %% tags=["answer"]
noise_floor = (..., ..., ...)  # steps, scatter, later_rate

# %% tags=["check"]
ck.check("noise_floor", noise_floor)

# %% [markdown] tags=["break"]
r"""
---

**This is a good place for a break.** You know why small batches work, and what their noise costs. Next we
decide when to stop, and where to start. When you come back, choose *Run All Above* in the *Run* menu.

---
"""

# %% [markdown]
r"""
## When to stop

We want to stop when the error no longer falls. But to compute the error on all the patterns after every step
would be very slow. Luckily, each step already computes the error $E_t$ of its own pattern.

One such error is mostly noise, so we average the recent ones. We keep a single number $\bar E$, and move it a
small part of the way towards each new error:

$$\bar E \leftarrow \bar E + \frac{E_t - \bar E}{\text{span}} .$$

This is called an **exponential moving average**. The **span** is roughly the number of steps that it
remembers. Here is an example with a span of 4, so the average moves a quarter of the way.

| The new error | The average |
|--:|---|
| 8 | 8, because we start at the first error |
| 4 | 8 + (4 − 8)/4 = 7 |
| 11 | 7 + (11 − 7)/4 = 8 |
| 0 | 8 + (0 − 8)/4 = 6 |
"""

# %% [markdown] tags=["task"] exercise="moving_average"
r"""
### Exercise 6.3: the moving average

Training gives one error $E_t$ at each step $t$. These errors are noisy, so we smooth them with an
**exponential moving average** $\bar E$. Each new error updates it:

$$\bar E \leftarrow \bar E + \frac{E_t - \bar E}{\text{span}} .$$

Start the average at the first error. Return its value after each error, so the first entry is the first
error itself.
"""


# %% tags=["answer"]
def moving_average(errors, span):
    """errors is (steps,). Return (steps,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("moving_average", moving_average)

# %% [markdown]
r"""
Now we have all the parts of the classic algorithm for online learning.

> 1. Start with random weights.
> 2. Pick one pattern at random.
> 3. Find its error and its gradient, by backpropagation.
> 4. Take a step.
> 5. Update the moving average of the error.
> 6. Once in every span, look at the average. If it has not fallen since the last look, stop.
> 7. Go back to line 2.

We use it to learn a noisy sine wave.
"""

# %%
x = rng.uniform(-1, 1, 1000)
wave = ck.Dataset(x, np.sin(3 * x) + rng.normal(0, 0.1, 1000))


def learn_online(data, rate, span):
    """Train until the error stops falling. Return the error of every step."""
    network = ck.Network([1, 8, 1], seed=0)  # line 1
    average, _ = ck.loss_and_gradient(network, data[:50])  # a first estimate
    errors = [average]
    while True:
        last_look = average
        for _ in range(span):
            row = rng.integers(len(data))  # line 2
            error, gradient = ck.loss_and_gradient(network, data[[row]])  # line 3
            network = network.with_weights(network.weights - rate * gradient)  # line 4
            average = average + (error - average) / span  # line 5
            errors.append(error)  # only for the figure
        if average >= last_look:  # line 6
            return np.array(errors)


errors = learn_online(wave, rate=0.05, span=200)
smooth = ck.use("moving_average", moving_average)
averages = smooth(errors, 200)

# %% tags=["drawing"] name="moving_average"
# Figure: the single errors, and their moving average
ax = plots.figure(
    "The single errors are noisy, but their moving average is smooth",
    "step",
    "error",
    yscale="log",
    ylim=(1e-4, 3),
)
ax.plot(errors, ".", color=plots.GREY, markersize=1.5, label="one pattern's error")
ax.plot(averages, color=plots.TRAINING, label="moving average")
ax.axhline(0.1**2 / 2, color=plots.TRUTH, ls="--", lw=1, label="a perfect network")
plots.show(
    "A wide cloud of single errors. Their average falls, and then becomes level."
)

# %% tags=["claim"]
assert 0.005 < averages[-1] < 0.03 and averages[-1] >= averages[-201]

# %% [markdown]
r"""
The grey dots are too noisy to read, but their average falls clearly. For the first few hundred steps it lies
above most of the dots, because it still remembers the large error at the start. When it became level, the
loop stopped by itself. The dashed line is the error of the true sine wave. It is not 0, because the targets
are noisy. The loop stopped a little above that line: noise can make this rule stop too soon.

## Where to start

Line 1 of the algorithm says "start with random weights". Why random? For a single neuron, we simply started
from zeros.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** A network has three hidden units, and all its weights start at 0.5. So the three units compute
> the same value. Will their gradients differ?

<details><summary>Answer</summary>

No. Equal units get equal gradients, so they stay equal for ever. The network can do no more than a network
with one hidden unit.

</details>
"""

# %% name="symmetry"
equal = ck.Network([1, 3, 1], seed=0).with_weights(np.full(10, 0.5))
random = ck.Network([1, 3, 1], seed=0)

for name, network in [("From equal weights", equal), ("From random weights", random)]:
    run = ck.train(network, wave, ck.GradientDescent(0.1), 50, batch_size=10, seed=0)
    input_weights = run.network.layers[0].weights[0]
    print(f"{name}, the three input weights become {input_weights.round(2)}.")

# %% tags=["claim"]
run = ck.train(equal, wave, ck.GradientDescent(0.1), 50, batch_size=10, seed=0)
assert np.ptp(run.network.layers[0].weights) < 1e-6 < 1 < np.ptp(input_weights)

# %% [markdown]
r"""
Random weights make the units different, so that each can learn something of its own. We say that they **break
the symmetry**. The choice of starting weights is called **initialisation**.

### How large should the weights be?

A tanh unit works best when its weighted sum is about 1 in size. If the sum is much larger, the unit is
saturated, so its slope and its $\delta$ are almost 0. If the sum is much smaller, the unit's value is
almost 0. That value is an input of the next layer, and a gradient is input × $\delta$. So in both cases, some
gradients are tiny.

Suppose that a unit has $d = 100$ independent inputs, each with the variance 1. Give every weight the value
$+0.1$ or $-0.1$. We use our two facts again.

- By fact 2, each product of a weight and an input has the variance $0.1^2 = 0.01$.
- By fact 1, the sum of the 100 products has the variance $100 \times 0.01 = 1$.

That is just the size that we want. Here 0.1 is $1/\sqrt{100}$. So the rule is: **with $d$ inputs, use random
weights of about the size $1/\sqrt d$**. The package does this unless we say otherwise. The rule is only a
rough guide, but what happens if we are very far from it?

For the digits, $1/\sqrt{64}$ is 0.125. With `init=0.2`, the weights are drawn between −0.2 and 0.2, and their
standard deviation is about 0.12. We compare that with far smaller and far larger weights.
"""

# %% name="starting_sizes"
sizes = [0.0001, 0.2, 20]
percent_right = []
for size in sizes:
    networks = ck.Network([64, 32, 10], output="softmax", init=size, copies=10, seed=0)
    descent = ck.GradientDescent(0.3)
    run = ck.train(
        networks, training, descent, 1, loss="cross_entropy", batch_size=32, seed=0
    )
    percent_right.append(100 * ck.accuracy(run.network, held_out).mean())

names = [f"within ±{size}" for size in sizes]
plots.table({"starting weights": names, "% right after one epoch": percent_right}, 0)

# %% tags=["claim"]
assert percent_right[1] > 75 > 40 > max(percent_right[0], percent_right[2])

# %% [markdown]
r"""
Weights that are far too small and weights that are far too large both start very slowly.

### Scale the inputs

Our rule assumed that the inputs have a size of about 1. Real inputs often do not. A penguin's mass is about
4,000 grams, and such an input saturates every unit that reads it.

So we **scale** each input: we subtract its mean, and divide by its standard deviation. This is also called
*standardising*. Could a smaller learning rate do the same job? We try four rates, on the task of naming a
penguin's species.
"""

# %% name="scaling"
penguins, new_penguins = ck.datasets.split(ck.datasets.penguins(), seed=0)
scale = ck.datasets.Scaling.fit(penguins)
networks = ck.Network([4, 8, 3], output="softmax", copies=20, seed=0)


def percent_named(training, held_out, rate):
    descent = ck.GradientDescent(rate)
    run = ck.train(
        networks, training, descent, 10, loss="cross_entropy", batch_size=10, seed=0
    )
    return 100 * ck.accuracy(run.network, held_out).mean()


tried = [0.0000001, 0.00001, 0.001, 0.1]
raw = [percent_named(penguins, new_penguins, rate) for rate in tried]
scaled = [percent_named(scale(penguins), scale(new_penguins), rate) for rate in tried]
names = [f"{rate:.7f}".rstrip("0") for rate in tried]
plots.table({"rate": names, "% right, not scaled": raw, "% right, scaled": scaled}, 0)

# %% tags=["claim"]
assert max(raw) < 50 and max(scaled) > 95

# %% [markdown]
r"""
There are three species, so a random guess is right 33% of the time. Without scaling, none of the rates
reaches even 50%. With scaling, the ordinary rate 0.1 gets nearly all the penguins right.
"""

# %% [markdown] tags=["task"] exercise="four_times_the_batch"
r"""
### Exercise 6.4: a larger batch

In **stochastic gradient descent**, each gradient is the mean over a random **batch** of patterns. Its *noise*
is its standard deviation around the true gradient.
"""

# %% tags=["problem"]
ck.problem("four_times_the_batch")

# %% tags=["answer"]
four_times_the_batch = ...

# %% tags=["check"]
ck.check("four_times_the_batch", four_times_the_batch)

# %% [markdown]
r"""
## What to remember

> A batch's gradient is right on average. Its cost grows as $B$, but its noise shrinks only as $1/\sqrt B$. So
> on large data sets, small batches win.
>
> A constant rate leaves a noise floor. A falling rate removes it.
>
> Scale the inputs, start from random weights of about the size $1/\sqrt d$, and shuffle the patterns.

**New terms** (see the [glossary](glossary.md)): batch, stochastic gradient descent, online, mini-batch,
full-batch, noise floor, schedule, exponential moving average, span, breaking the symmetry, initialisation.

Noise is one reason why training can disappoint us. But even with the exact gradient, some of lesson 05's
networks never learned XOR. Lesson 07 finds out why.
"""

# %% [markdown] tags=["deeper"]
r"""
---

# Going deeper

The core of the lesson ends here. The next sections are optional, and no later core needs them.

## Going deeper: forgetting

Why must we shuffle? Suppose that we teach the digits in order: first all the 0s, then all the 1s, and so on.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** The network has just trained on many 9s, and on nothing else. What is the easiest way for it to
> get all of them right?

<details><summary>Answer</summary>

To answer 9 to everything. So it forgets the earlier digits.

</details>

We also try a cure, called **rehearsal**. With each new digit, we mix in the same number of old patterns.
"""


# %%
def train_on(networks, data):
    descent = ck.GradientDescent(0.3)
    run = ck.train(
        networks, data, descent, 10, loss="cross_entropy", batch_size=8, seed=0
    )
    return run.network


def teach_in_order(rehearse):
    """A table: after each stage of training, the accuracy on each digit."""
    networks = starts
    table = np.zeros((10, 10))
    for stage in range(10):
        rows = np.flatnonzero(training.labels == stage)  # the rows of the new digit
        if rehearse and stage > 0:
            old_rows = np.flatnonzero(training.labels < stage)
            rows = np.append(rows, rng.choice(old_rows, len(rows)))
        networks = train_on(networks, training[rows])
        for digit in range(10):
            examples = held_out[held_out.labels == digit]
            table[digit, stage] = ck.accuracy(networks, examples).mean()
    return table


tables = {"In order": teach_in_order(False), "With rehearsal": teach_in_order(True)}
for name, table in tables.items():
    print(f"{name}: {table[:, -1].mean():.0%} right at the end")
shuffled = ck.accuracy(train_on(starts, training), held_out).mean()
print(f"Shuffled: {shuffled:.0%} right at the end")

# %% tags=["drawing"] name="forgetting"
# Figure: what the networks know after each stage
panels = plots.figure(
    "New learning erases the old, unless the old is rehearsed",
    "after training on this digit",
    "tested on this digit",
    panels=tables,
    size=(8.4, 4),
    xticks=range(10),
    yticks=range(10),
)
for ax, table in zip(panels, tables.values()):
    image = ax.imshow(table, "RdPu", vmin=0, vmax=1, origin="lower")
ax.figure.colorbar(image, label="share right")
plots.show("Without rehearsal each digit soon fades. With it, every digit stays known.")

# %% tags=["claim"]
forgetful, rehearsed = tables.values()
assert np.diag(forgetful).mean() > 0.97 and forgetful[:, -1].mean() < 0.4
assert rehearsed[:, -1].mean() > 0.85 and shuffled > 0.95

# %% [markdown]
r"""
Follow one row from left to right. A dark square means that the digit is known. In the left panel, each digit
is known just after its own stage, and then it fades. The same weights serve all the digits, so the new
learning overwrites the old. This is called **catastrophic forgetting**.

The network is not too small, because with shuffled patterns it learns all ten digits. If the data cannot be
shuffled, because it arrives over years, then rehearsal repairs most of the damage.

## Going deeper: when the world changes

Sometimes the old *should* be forgotten. Take our learner with one weight again. But now let the mean of its
targets rise by 0.002 at every step. This slow change is called **drift**.
"""

# %%
truth = 0.002 * np.arange(2000)
targets = truth + rng.normal(0, 1, 2000)

constant, falling = [0.0], [0.0]  # the weight after each step
for t, y in enumerate(targets, start=1):
    constant.append(constant[-1] + 0.01 * (y - constant[-1]))
    falling.append(falling[-1] + (1 / t) * (y - falling[-1]))

# %% tags=["drawing"] name="drift"
# Figure: two learners follow a drifting target
ax = plots.figure(
    "A falling rate cannot follow a drifting target", "step", "the weight w"
)
ax.plot(truth, "--", color=plots.TRUTH, linewidth=1, label="the best weight")
ax.plot(constant, color=plots.MODEL, label="η = 0.01")
ax.plot(falling, color=plots.SERIES[1], label="η = 1/t")
plots.show(
    "A constant rate follows just behind the truth. A falling rate falls far behind."
)

# %% tags=["claim"]
assert abs(np.mean(truth[500:] - constant[501:]) - 0.2) < 0.06
assert abs(truth[-1] - falling[-1] - 2) < 0.1

# %% [markdown]
r"""
The distance by which the weight is behind is called the **lag**. In one step, the weight moves forward by
$\eta \times \text{lag}$ on average, and the target moves forward by the drift. The lag stays the same when
these two are equal:

$$\eta \times \text{lag} = \text{drift}, \qquad\text{so}\qquad \text{lag} = \frac{\text{drift}}{\eta}.$$

With $\eta = 0.01$, the lag is $0.002/0.01 = 0.2$, so the weight never arrives. With a falling rate, the lag
grows and grows.

Forgetting and lag are both kinds of **temporal instability**: what the network knows depends on *when* it saw
each pattern. The proofs that gradient descent finds a minimum assume fixed data, and either full batches or a
rate that falls to 0. A brain has none of these. It sees one thing at a time, in a changing world, and it
never stops learning. How it manages this is still an open question.
"""

# %% [markdown] tags=["task"] exercise="moving_world"
r"""
### Exercise 6.5: a moving world

In **online** learning, a network takes one step of gradient descent on each new pattern as it arrives. Here
$t$ counts the steps, and the rate is the learning rate. To **rehearse** is to mix old patterns in with the
new ones. **Nguyen-Widrow** weights are one kind of random starting weights.
"""

# %% tags=["problem"]
ck.problem("moving_world")

# %% tags=["answer"]
moving_world = ...

# %% tags=["check"]
ck.check("moving_world", moving_world)

# %% [markdown]
r"""
## Going deeper: how fast may the rate fall?

If the rate falls too fast, the weights stop before they have arrived. The distance that they can travel
depends on the *sum* of all the rates. Each step also adds noise, whose variance is in proportion to $\eta^2$.
Later steps remove old noise, but if new noise never stops coming, a floor remains. So the sum of the
*squared* rates matters too. Here are both sums, for three schedules.
"""

# %%
for steps in (1000, 1_000_000):
    t = np.arange(1.0, steps + 1)
    print(f"After {steps:,} steps:")
    for name, etas in [
        ("0.1", np.full(steps, 0.1)),
        ("1/t", 1 / t),
        ("1/t²", 1 / t**2),
    ]:
        print(
            f"  η = {name}: sum {etas.sum():.1f}, sum of squares {np.sum(etas**2):.1f}"
        )

# %% [markdown]
r"""
Robbins and Monro showed in 1951 what we need. The first sum must grow without limit, and the second must not.
A constant rate fails the second test. The rate $1/t^2$ fails the first. The rate $1/t$ passes both.
"""

# %% [markdown] tags=["task"] exercise="running_mean"
r"""
### Exercise 6.6: why 1/t (written, hard)

A learner has one weight $w$, and sees the targets $y_1, y_2, \dots$ one at a time. At step $t = 1, 2, \dots$
it sets $w \leftarrow (1 - \eta_t)\,w + \eta_t\,y_t$, where $\eta_t$ is the learning rate.

1. Prove that with $\eta_t = 1/t$, the weight is the mean of the targets so far.
2. Now take $\eta_t = 1/(t + 1)^2$, start at $w = 1$, and let every target be 0. Find $w$ after 1, 2 and 3
   steps, as fractions. Guess the pattern. Does $w$ ever get close to 0?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown]
r"""
## Going deeper: learning from a stream

Online learning needs only one pattern at a time, so the data need not be stored at all. A source that makes
each pattern when it is asked for is called a **stream**. A sensor is an example.

In Python, a function with `yield` makes a stream. Each `yield` hands over one value, and the function then
waits until the next value is wanted. `ck.train` accepts such a stream, and `ck.Settled` stops it when the
moving average no longer clearly falls.
"""


# %%
def sensor(rng):
    while True:
        x = rng.uniform(-1, 1, size=1)
        yield ck.Dataset(x, np.sin(3 * x) + rng.normal(0, 0.1))


network = ck.Network([1, 8, 1], seed=0)
stream = sensor(np.random.default_rng(0))
run = ck.train(network, stream, ck.GradientDescent(0.05), stop=ck.Settled(span=500))

before, _ = ck.loss_and_gradient(network, wave)
after, _ = ck.loss_and_gradient(run.network, wave)
# A stream has no epochs, so run.epoch counts the steps.
print(f"It stopped after {run.epoch} patterns, and saw none of them twice.")
print(f"On the stored wave, the error fell from {before:.3f} to {after:.3f}.")

# %% tags=["claim"]
assert run.stop_reason == "settled" and after < 0.02 < 0.1 < before

# %% [markdown]
r"""
Each step of backpropagation can also be shared between processors. The change of a weight is its own input
times its own unit's $\delta$. So when the $\delta$s are known, no unit needs to wait for another. With one
processor for each unit, they could all learn at the same moment.

## Going deeper: Nguyen-Widrow weights

With very few inputs, we can do better than the usual random weights. Take one input $x$, between −1 and 1,
and a hidden unit $\tanh(ux + b)$. The unit is steep where its sum $ux + b$ is between −1 and 1. That part has
its centre at $x = -b/u$, and the width $2/u$.

For example, $u = 10$ and $b = -5$ give a step at $x = 0.5$, with the width 0.2. Ten such steps, side by side,
would cover the whole range from −1 to 1. So for $H$ units, we want $u$ to be about $H$ in size. If $b$ is
random between $-u$ and $u$, the centres are spread from −1 to 1.

Nguyen and Widrow proposed this in 1990. They used $0.7\,H$, so that the steps overlap a little. With $d$
inputs, a unit has a vector of weights, and their recipe gives this vector the length

$$\ell = 0.7\,H^{1/d} .$$

Each bias is drawn between $-\ell$ and $\ell$.
"""

# %% [markdown] tags=["task"] exercise="nguyen_widrow"
r"""
### Exercise 6.7: Nguyen-Widrow weights (harder)

The **Nguyen-Widrow** method chooses starting weights for a layer of $H$ hidden units with $d$ inputs. It
gives every unit's vector of weights the same length, $\ell = 0.7\,H^{1/d}$.

You are given weights and biases drawn between −1 and 1. Rescale each unit's weights to the length $\ell$,
and keep their direction. Stretch the range of the biases from $\pm 1$ to $\pm\ell$.
"""


# %% tags=["answer"]
def nguyen_widrow(U, b):
    """U is (d, H), one column a unit, and b is (H,). Return the new U and the new b."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("nguyen_widrow", nguyen_widrow)

# %%
spread_out = ck.use("nguyen_widrow", nguyen_widrow)
layer = ck.Network([1, 12, 1], init=1.0, seed=0).layers[0]
U, b = spread_out(layer.weights, layer.biases)

# %% tags=["drawing"] name="nguyen_widrow"
# Figure: twelve hidden units, before any training
left, right = plots.figure(
    "Nguyen-Widrow weights spread steep units over the range",
    "x",
    "the unit's value h",
    panels=["Small random weights", "Nguyen-Widrow"],
)
xs = np.linspace(-1, 1, 200)[:, None]
left.plot(xs, np.tanh(xs @ layer.weights + layer.biases), color=plots.MODEL, lw=1)
right.plot(xs, np.tanh(xs @ U + b), color=plots.MODEL, lw=1)
plots.show("Twelve nearly straight lines, beside twelve steep S-curves.")

# %% [markdown]
r"""
Does this help? We train 50 networks from each kind of start. The target is a sine with two full waves, so it
needs steep units in several places.
"""

# %%
x = np.linspace(-1, 1, 60)
two_waves = ck.Dataset(x, np.sin(2 * np.pi * x))

losses = {}
for name, init in [("the usual weights", None), ("Nguyen-Widrow", "nguyen-widrow")]:
    networks = ck.Network([1, 12, 1], init=init, copies=50, seed=0)
    descent = ck.GradientDescent(0.1)
    losses[name] = ck.train(
        networks, two_waves, descent, 400, batch_size=10, seed=0
    ).loss

# %% tags=["drawing"] name="better_start"
# Figure: training from the two kinds of start
ax = plots.figure(
    "A good start saves hundreds of epochs", "epoch", "error E", yscale="log"
)
for (name, loss), colour in zip(losses.items(), [plots.GREY, plots.MODEL]):
    plots.band(ax, range(1, 401), loss, color=colour, label=name)
plots.show("The usual start waits for 200 epochs. Nguyen-Widrow's error falls at once.")

# %% tags=["claim"]
ours = ck.Network([1, 12, 1], init="nguyen-widrow", seed=0).layers[0]
assert np.allclose(U, ours.weights) and np.allclose(b, ours.biases)
usual, spread = (np.median(loss, axis=1) for loss in losses.values())
assert spread[49] < usual[-1] and round(0.7 * 32 ** (1 / 64), 2) == 0.74

# %% [markdown]
r"""
The lines are medians, and each band holds the middle 80% of the networks. After 50 epochs, Nguyen-Widrow is
already better than the usual start is after 400.

With many inputs, the recipe changes little. For our digits it gives the length $0.7 \times 32^{1/64} = 0.74$,
and the usual weights have a length of about 1.
"""

# %% [markdown] tags=["self-study"]
r"""
## More practice

This problem uses only the core of the lesson. It is of the kind that an exam asks. For other numbers, run
`ck.problem("two_batches", version=1)`, and then version 2, and so on.
"""

# %% [markdown] tags=["task"] exercise="two_batches"
r"""
### Exercise 6.8: two batches by hand

A learner has one weight $w$ and no input. On a target $y$, its gradient is $w - y$. In **stochastic gradient
descent**, each step changes $w$ by $-\eta$ times the *mean* gradient over one **batch**.

Take the four targets below in their order, in batches of two. Give $w$ after the first step and after the
second. Then go back to the starting weight, and give $w$ after one step on all four targets. Give three decimals.
"""

# %% tags=["problem"]
ck.problem("two_batches")

# %% tags=["answer"]
two_batches = (..., ..., ...)  # first, second, whole

# %% tags=["check"]
ck.check("two_batches", two_batches)

# %% [markdown] tags=["sources"]
r"""
**Sources.** H. Robbins and S. Monro, "A stochastic approximation method", *Annals of Mathematical Statistics*
22 (1951). D. Nguyen and B. Widrow, "Improving the learning speed of 2-layer neural networks by choosing
initial values of the adaptive weights", *International Joint Conference on Neural Networks* (1990). M.
McCloskey and N. J. Cohen, "Catastrophic interference in connectionist networks", *Psychology of Learning and
Motivation* 24 (1989). The digits are E. Alpaydin and C. Kaynak's.
"""
