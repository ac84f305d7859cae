# %% [markdown]
r"""
# 06 · Stochastic gradient

So far, every step has waited for the gradient of the whole data set. That is like polling the entire country
before each decision. Would asking a few passers-by do? Would asking *one*?

We try it on handwritten digits. Each is a picture of 8 × 8 pixels, which makes 64 inputs, and a 64-32-10
network with softmax outputs has to name it. The patterns that are used for one step are called a **batch**,
and their number is $B$.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %%
digits = ck.datasets.digits()
plots.images("Ten of the 1,797 digits", digits.x[:10], digits.labels[:10])
plots.show("The digits 0 to 9, each as a coarse grid of grey squares.")

# %% [markdown]
r"""
Each batch size gets the best of several rates, judged by the training error after three epochs. An **epoch**
now means one pass through the training set, however many steps that takes. The hidden units are tanh, as they
are from now on unless we say otherwise.
"""

# %%
training, held_out = ck.datasets.split(digits, test=0.25, seed=0)
centre = ck.datasets.Scaling.fit(training, centre_only=True)
training, held_out = centre(training), centre(held_out)
starts = ck.Network([64, 32, 10], output="softmax", copies=10, seed=0, dtype="float32")


def error_after_three_epochs(B, rate):
    run = ck.train(starts[:3], training, ck.GradientDescent(rate), 3, loss="cross_entropy", batch_size=B, seed=0)
    return ck.loss_and_gradient(run.network, training, "cross_entropy")[0].mean()


# %%
choices = {len(training): [2, 4, 8, 16], 32: [1, 2, 4, 8], 1: [0.03, 0.1, 0.3]}
rates = {B: min(options, key=lambda rate: error_after_three_epochs(B, rate)) for B, options in choices.items()}


def progress_curve(B, epochs):
    """Patterns seen, and the share of held-out digits wrong, at steps 1, 2, 4, 8, ..."""
    stream = ck.datasets.batches(training, B, copies=10, seed=1) if len(training) > B else training
    runs = ck.steps(starts, stream, ck.GradientDescent(rates[B]), epochs * len(training) // B, loss="cross_entropy")
    # A stream of batches has no passes, so there run.epoch counts the steps.
    return zip(*((B * run.epoch, 1 - ck.accuracy(run.network, held_out)) for run in runs if run.epoch.bit_count() == 1))


curves = {B: [np.array(part) for part in progress_curve(B, epochs)] for B, epochs in zip(rates, [64, 7, 4])}

# %% tags=["slides", "drawing"]
ax = plots.figure("Small batches have learned before the whole batch has begun", "patterns seen", "held-out digits wrong (%)", xscale="log")
for (B, (seen, wrong)), colour, marker in zip(curves.items(), plots.shades(3), "os^"):
    plots.band(ax, seen, 100 * wrong, color=colour, marker=marker, label=f"B = {B}, η = {rates[B]}")
ax.axvline(len(training), color=plots.GREY, linestyle=":", linewidth=1, label="one epoch")
plots.show("With batches of 1 or 32 the mistakes fall below ten percent within an epoch. "
"The whole batch needs several epochs.")

# %% tags=["claim"]
within_a_pass = {B: wrong[seen <= len(training)][-1] for B, (seen, wrong) in curves.items()}
assert np.median(within_a_pass[1]) < 0.13 and np.median(within_a_pass[32]) < 0.13
assert within_a_pass[len(training)].min() > 2 * np.median(within_a_pass[1])

# %% [markdown]
r"""
At the dotted line, the whole-batch method has taken its first step. The other two already name about nine
digits in ten, and they got there before they had even seen all the data.

After this lesson you will be able to write the whole one-pattern-at-a-time algorithm, predict how much noise
it leaves and remove that noise, start a network well, and recognise when new learning is erasing old.

## A noisy compass
"""

# %% [markdown] tags=["slides"] headline="Right on average" captions=["The gradient is the mean of the patterns' gradients.", "A batch of B of them is a noisy estimate."]
r"""
The error is a mean over the patterns, so its gradient is the mean of their gradients:

$$\nabla E = \frac1P\sum_p \nabla E_p .$$

Pick one pattern at random, and its gradient is therefore right *on average*. Following such a gradient is
called **stochastic** gradient descent, from a Greek word for guessing. With $B = 1$ it is also called
**online** learning; with $B = P$, **batch** learning; and a batch in between is a **mini-batch**.

How wrong is a mini-batch? By lesson 01's two facts, the mean of $B$ independent draws has $1/B$ of the
variance of one. So

$$\text{work} \propto B, \qquad \text{noise} \propto \frac{1}{\sqrt B}.$$

A hundred times the work buys only ten times the precision, and far from the bottom we do not need precision.
We can see this on a linear neuron with two weights, which predicts a penguin's mass from its flipper. Both
are scaled.
"""

# %%
flipper, mass = ck.datasets.penguins(inputs=["flipper_length_mm", "body_mass_g"]).x.T
birds = ck.Dataset((flipper - flipper.mean()) / flipper.std(), (mass - mass.mean()) / mass.std())
best = np.polyfit(birds.x[:, 0], birds.y[:, 0], 1)[::-1]  # the bias, then the weight


def downhill(weights, B, copies):
    """Minus the gradient at one point, from `copies` different batches."""
    batch = next(ck.datasets.batches(birds, B, copies=copies, seed=B))
    return -ck.loss_and_gradient(ck.Network([1, 1]).with_weights([weights] * copies), batch)[1]


# %% tags=["slides"]
here, view = np.array([-1.0, 0.0]), {"xlim": (-1.6, 1.6), "ylim": (-1.2, 2.6), "aspect": "equal"}
panels = plots.figure("Even one pattern points roughly downhill", "bias b", "weight w", panels=["B = 1", "B = 10", "B = 100"], **view)
for ax, B in zip(panels, (1, 10, 100)):
    ax.quiver(*np.tile(here, (30, 1)).T, *downhill(here, B, 30).T, color=plots.MODEL, scale_units="xy", scale=2, alpha=0.6)
    ax.plot(*best, "*", color=plots.TRUTH, markersize=12, label="the bottom")
plots.show("Thirty arrows from one point: a wide fan for single patterns, a narrow one for ten, "
"and a tight bundle for a hundred.")

# %% tags=["claim"]
scatters = [np.sqrt(downhill(here, B, 5000).var(axis=0).sum()) for B in (1, 100)]
assert 9 < scatters[0] / scatters[1] < 11 and np.mean(downhill(here, 1, 5000) @ (best - here) > 0) > 0.8
assert np.allclose(downhill(here, 1, 20_000).mean(axis=0), best - here, atol=0.05)

# %% [markdown]
r"""
Single birds disagree wildly, and a few point the wrong way. But most lead downhill, and the next step can
correct this one's mistake. A data set is full of near-repeats, and the whole batch pays for every one of them
to say the same thing.

In practice the patterns are usually shuffled at the start of each epoch and dealt out in turn, so that each
is seen exactly once.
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
    """gradient(w, rows) is the mean gradient over those rows, at the weights w. Return the final weights."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("batch_epoch", batch_epoch)

# %%
one_epoch = ck.use("batch_epoch", batch_epoch)


def bird_gradient(w, rows):
    return ck.loss_and_gradient(ck.Network([1, 1]).with_weights(w), birds[rows])[1]


w = one_epoch(here, bird_gradient, np.random.default_rng(0).permutation(len(birds)), 10, 0.2)
print("after one epoch in batches of 10:", w.round(2), " the bottom:", best.round(2) + 0)

# %% tags=["claim"]
same = ck.train(ck.Network([1, 1]).with_weights(here), birds, ck.GradientDescent(0.2), 1, batch_size=10, seed=0)
assert np.allclose(w, same.weights) and np.abs(w - best).max() < 0.3

# %% [markdown] tags=["slides"] headline="The noise floor" captions=["One weight learns the mean of noisy targets, batch by batch.", "That is a fading average, and its variance never dies."]
r"""
## The price: it never stands still

At the bottom the *mean* gradient is zero, but no single pattern's is. Each still pulls its own way, so the
weights keep wandering. To see how far, take the simplest learner of all, with one weight and no input, which
tries to match targets $y$ of variance $\tau^2$. Its error is the mean of $\frac12(w - y)^2$. That is half the
targets' variance, which it cannot change, plus half its squared distance from their mean. On a batch, the
error has the gradient $w - \bar y$, where $\bar y$ is the batch's mean, so

$$w \leftarrow (1 - \eta)\,w + \eta\,\bar y .$$

That is lesson 01's fading average, fed with numbers of variance $\tau^2/B$. We found its variance there:

$$V = \frac{\eta}{2 - \eta}\;\frac{\tau^2}{B} \;\approx\; \frac{\eta\,\tau^2}{2B}.$$

The error exceeds its lowest value by half the squared distance from the bottom, so on average by $V/2$. This
is the **noise floor**. It depends on $\eta/B$: halving the rate and doubling the batch do the same thing.
"""

# %% [markdown] tags=["slides"] headline="Let the rate fall as 1/t" captions=["Keep it up for a while, and then let it go."]
r"""
A large rate gets there quickly, and a small one gets close. We can have both, by a **schedule** that lowers
the rate as the steps $t$ go by. How fast? With $\eta = 1/t$, our simple learner holds exactly the mean of all
the targets so far (exercise 6.6), and the variance of that is $\tau^2/t$. For Gaussian noise, no method can
do better. For a network we keep the rate up for a while at first:

$$\eta_t = \frac{\eta}{1 + t/t_{1/2}} .$$

It has halved by step $t_{1/2}$, and after that it falls as $1/t$. Robbins and Monro gave the general
conditions in 1951. The rates must add up to infinity, so that the weights can travel any distance. Their
squares must add up to something finite, so that the total noise is finite too. The rate $1/t$ just manages
both.
"""

# %%
rules = {
    "η = 0.1": ck.GradientDescent(0.1),
    "η = 0.01": ck.GradientDescent(0.01),
    "η = 0.1, then 1/t": ck.GradientDescent(0.1, schedule=ck.InverseTime(half=20)),
}
neurons, excess = ck.Network([1, 1]).with_weights([here] * 100), {}
for name, rule in rules.items():
    runs = ck.steps(neurons, ck.datasets.batches(birds, 1, copies=100, seed=0), rule, 5000)
    excess[name] = np.array([np.mean(np.sum((run.weights - best) ** 2, axis=1)) / 2 for run in runs])

# %% tags=["slides", "drawing"]
ax = plots.figure("A constant rate leaves a floor; a falling rate keeps going", "step t", "E − lowest E, mean of 100")
for (name, curve), colour in zip(excess.items(), plots.SERIES):
    ax.loglog(np.arange(1, 5001), curve, color=colour, label=name)
ax.loglog([100, 5000], [0.15 / 100, 0.15 / 5000], "--", color=plots.TRUTH, linewidth=1, label="slope of 1/t")
plots.show("Two constant rates level off, a factor of ten apart. "
"The falling rate follows the faster at first, and then sinks below both.")

# %% tags=["claim"]
high, low, falling = (curve[-1000:].mean() for curve in excess.values())
assert 8 < high / low < 15 and falling < low / 5
assert abs(np.polyfit(np.log(np.arange(300, 5000)), np.log(excess["η = 0.1, then 1/t"][300:]), 1)[0] + 1) < 0.15
noise = np.random.default_rng(0).normal(0, 3, (60, 2000, 4))
stream = (ck.Dataset(np.zeros((4, 1)), targets[..., None]) for targets in noise)
assert np.isclose(ck.train(ck.Network([1, 1], copies=2000), stream, ck.GradientDescent(0.4)).weights[:, 0].var(), 0.25 * 9 / 4, rtol=0.15)

# %% [markdown]
r"""
A tenth of the rate gives about a tenth of the floor, and takes ten times as long to reach it. The falling
rate drops as quickly as the large one, and then goes on down along a line of slope −1. Try the buttons, and
watch the cloud round the star.
"""

# %% tags=["slides", "lab"]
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

# %% [markdown] tags=["slides"] headline="Track the error by a moving average" captions=["Each step gives one pattern's error for nothing."]
r"""
## When to stop

Computing the error on all the data after every step would throw away all that we have saved. But each step
computes the error of its own pattern anyway, *before* learning from it. One such number is mostly noise, so
we keep a fading average of them, usually called an **exponential moving average**:

$$\bar E \leftarrow \bar E + \frac{E_p - \bar E}{\text{span}} .$$

Its memory is about one span of steps. So we look at it once a span, and stop when it is no longer clearly
lower than at the last look.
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
Now we have every piece of the classic online algorithm. We give it a **stream**: a source that makes each
pattern when it is asked for, as a sensor does. This one measures a sine wave, with noise of standard
deviation 0.1. No pattern is stored, and none ever comes twice.
"""


# %%
def sensor(seed, copies=()):
    rng = np.random.default_rng(seed)
    while True:
        x = rng.uniform(-1, 1, (*copies, 1, 1))
        yield ck.Dataset(x, np.sin(3 * x) + rng.normal(0, 0.1, x.shape))


# %%
def learn_online(stream, rate, span, seed):
    net, errors, average, last_look = ck.Network([1, 8, 1], seed=seed), [], 0, np.inf  # initialise
    for t, pattern in enumerate(stream, start=1):  # draw a pattern
        error, gradient = ck.loss_and_gradient(net, pattern)  # forward, backward
        net.weights[...] -= rate * gradient  # update
        average += (error - average) / min(t, span)  # track; at first, a plain mean
        errors.append(error)  # only for our figure
        if t % span == 0:
            if last_look - average <= 0.01 * average:  # settled
                return net, np.array(errors)
            last_look = average


# %% tags=["slides"]
smooth = ck.use("moving_average", moving_average)
net, errors = learn_online(sensor(seed=0), rate=0.05, span=500, seed=0)

ax = plots.figure("The moving average shows what single errors hide", "patterns seen", "error", yscale="log", ylim=(1e-4, 3))
ax.plot(errors, ".", color=plots.GREY, markersize=1.5, label="each pattern")
ax.plot(smooth(errors, 500), color=plots.TRAINING, label="moving average")
ax.axhline(0.1**2 / 2, color=plots.TRUTH, linestyle="--", linewidth=1, label="the sensor's noise")
plots.show("A wide cloud of single errors, through which their average rises, and then falls to near the "
"level of the noise.")

# %% [markdown]
r"""
The curve is exercise 6.3's average. It rises at first, because the one error that it started from happened to
be small. Our loop avoids that by beginning with a plain mean. The loop stops by itself, somewhat above the
error that the sensor's own noise makes unavoidable. Part of the gap is our noise floor, and part is that the
average is noisy too, and can pause by chance. A longer span makes that rarer. In the package, a stream is
anything that yields data sets, and the rule is `ck.Settled`. Here are 50 learners, each with its own stream,
and each stopping in its own time.
"""

# %%
population = ck.Network([1, 8, 1], copies=50, seed=1)
run = ck.train(population, sensor(1, copies=[50]), ck.GradientDescent(0.05), stop=ck.Settled(span=500))
grid = np.linspace(-1, 1, 101)
misses = np.sqrt(np.mean((run.network.predict(grid)[..., 0] - np.sin(3 * grid)) ** 2, axis=1))
print(f"They stop after {run.epochs.min()} to {run.epochs.max()} patterns. "
f"The median one then misses the wave by {np.median(misses):.2f}.")

# %% tags=["claim"]
same = ck.train(ck.Network([1, 8, 1], seed=0), sensor(seed=0), ck.GradientDescent(0.05), stop=ck.Settled(500))
assert same.epoch == len(errors) and np.allclose(same.weights, net.weights)
assert set(run.stop_reason) == {"settled"} and np.median(misses) < 0.12 and 0.005 < smooth(errors, 500)[-1] < 0.015

# %% [markdown]
r"""
There is something else to admire in that loop. A weight's change is its input times its own unit's $\delta$,
and both are at hand where the weight is. Once the $\delta$s have arrived, no unit needs to wait for any
other, so in a machine with a processor for each, they could all learn at the same instant. Here the hidden
units update themselves in a random order, each seeing only its own numbers.
"""

# %%
pattern = next(sensor(seed=2))
(U, b, _), (v, c, _) = net.layers
x, h, miss = pattern.x[0], net.predict(pattern.x, layer=0)[0], (net.predict(pattern.x) - pattern.y).item()
new_U = U.copy()
for j in np.random.default_rng(0).permutation(8):
    new_U[:, j] -= 0.05 * x * (1 - h[j] ** 2) * v[j, 0] * miss  # input × δ
np.allclose(new_U, ck.train(net, pattern, ck.GradientDescent(0.05), 1).network.layers[0].weights)

# %% tags=["claim"]
assert np.allclose(new_U, ck.train(net, pattern, ck.GradientDescent(0.05), 1).network.layers[0].weights, atol=1e-14)

# %% [markdown]
r"""
## Where to start

The first line of the algorithm was "initialise", and we have always used random weights. One neuron was happy
to start from zero.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What does a network with 12 hidden units learn, if all its weights start equal?

<details><summary>Answer</summary>

What a network with one hidden unit would. Equal units get equal gradients, so they stay equal for ever.

</details>
"""

# %%
xs = np.linspace(-1, 1, 60)
waves = ck.Dataset(xs, np.sin(2 * np.pi * xs))
for name, value in (("all 0", 0.0), ("all 0.5", 0.5)):
    clones = ck.Network([1, 12, 1]).with_weights(np.full(37, value))
    clones = ck.train(clones, waves, ck.GradientDescent(0.1), 200, batch_size=10, seed=0).network
    print(f"{name}: the input weights end between {clones.layers[0].weights.min():.4f} and "
    f"{clones.layers[0].weights.max():.4f}")

# %% tags=["claim"]
assert np.ptp(clones.layers[0].weights) < 1e-6

# %% [markdown] tags=["slides"] headline="Nguyen and Widrow: share out the input range" captions=["Give each unit's weights this length, and scatter the steps."]
r"""
Nothing in the algorithm can tell one clone from another, not even the noise, since they all see the same
patterns. At zero it is worse: no blame passes through zero output weights, and the hidden weights do not move
at all. Random weights **break the symmetry**.

How large should they be? A sum of $d$ inputs of variance 1, times weights of variance $1/d$, has variance 1,
which is where tanh bends. That is the package's default. Much smaller, and all the units are nearly the same
straight line. Much larger, and they are saturated from the start.

Nguyen and Widrow went further in 1990. Lesson 04 built a function from steps spread across the input range,
so why not start that way? A unit whose weights have length $\ell$ is steep over a strip about $2/\ell$ wide.
To share an interval of width 2 among $H$ units, we want $\ell \approx H$. With $d$ inputs they allow
$H^{1/d}$ strips along each axis, and they take a little off so that neighbours overlap:

$$\ell = 0.7\,H^{1/d}, \qquad \text{each bias at random between } -\ell \text{ and } \ell .$$

A unit's step lies at the distance $|b|/\ell$ from the origin, so these biases scatter the steps over the
range.
"""

# %% [markdown] tags=["task"] exercise="nguyen_widrow"
r"""
### Exercise 6.4: Nguyen-Widrow weights (harder)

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

# %% tags=["slides"]
spread_out = ck.use("nguyen_widrow", nguyen_widrow)
raw = ck.Network([1, 12, 1], init=1.0, seed=0).layers[0]
panels = plots.figure("The hidden units before any training", "x", "h", panels=["Small random weights", "Nguyen-Widrow"])
for ax, (U, b) in zip(panels, [(raw.weights, raw.biases), spread_out(raw.weights, raw.biases)]):
    ax.plot(xs, np.tanh(xs[:, None] @ U + b), color=plots.MODEL, linewidth=1)
plots.show("Twelve nearly straight lines, beside twelve steep S-curves spread across the interval.")

# %% tags=["slides"]
inits, losses = {"within ±0.01": 0.01, "the default": None, "within ±10": 10.0, "Nguyen-Widrow": "nguyen-widrow"}, {}
ax = plots.figure("A good start saves hundreds of epochs", "epoch", "error E", yscale="log", ylim=(3e-4, 1))
for (name, init), colour in zip(inits.items(), plots.SERIES[::-1]):
    population = ck.Network([1, 12, 1], init=init, copies=50, seed=0)
    losses[name] = ck.train(population, waves, ck.GradientDescent(0.1), 400, batch_size=10, seed=0).loss
    plots.band(ax, range(1, 401), losses[name], color=colour, label=name)
plots.show("Tiny weights never get going, and the default takes about 200 epochs to start. "
"Nguyen-Widrow falls at once and ends lowest.")

# %% tags=["claim"]
ours = ck.Network([1, 12, 1], init="nguyen-widrow", seed=0).layers[0]
assert all(np.allclose(a, b) for a, b in zip(spread_out(raw.weights, raw.biases), ours))
medians = {name: np.median(loss, axis=1) for name, loss in losses.items()}
assert medians["Nguyen-Widrow"][49] < medians["the default"][299] and medians["within ±0.01"][-1] > 0.15
assert 3 * medians["Nguyen-Widrow"][-1] < medians["within ±10"][-1] < medians["the default"][-1]

# %% [markdown]
r"""
The target here is two periods of a sine, which needs steep units in several places, and Nguyen-Widrow has
them ready. Even weights within ±10 beat the default, since with one input they make some steep units by
accident. Nguyen-Widrow's advantage is greatest with few inputs. With many, $H^{1/d}$ is close to 1, and it is
much like the default.

Both recipes assume that the inputs have a size of about 1. Penguins' masses are near 4,000 grams, and one
such input saturates every unit that it touches. No learning rate can repair that, since the rate that suits
the grams is far too small for everything else.
"""

# %% tags=["slides"] headline="Scaling the inputs"
raw_training, raw_held_out = ck.datasets.split(ck.datasets.penguins(), copies=20, seed=0)
scale, tried, scores = ck.datasets.Scaling.fit(raw_training), [1e-7, 1e-5, 1e-3, 0.1], {}
for name, prepare in {"as measured": lambda data: data, "scaled": scale}.items():
    population = ck.Network([4, 8, 3], output="softmax", copies=20, seed=0)
    runs = [ck.train(population, prepare(raw_training), ck.GradientDescent(r), 10, loss="cross_entropy", batch_size=10, seed=0) for r in tried]
    scores[f"% right, {name}"] = [100 * ck.accuracy(run.network, prepare(raw_held_out)).mean() for run in runs]
plots.table({"rate": [f"{r:g}" for r in tried]} | scores, digits=0)

# %% tags=["claim"]
assert max(scores["% right, as measured"]) < 55 and max(scores["% right, scaled"]) > 95

# %% [markdown]
r"""
As measured, no rate gets much beyond guessing the commonest species. Scaled, an ordinary rate gets nearly all
of them.

We have now mended the start and the end of the online algorithm. What remains is the order in which the
patterns come.

## Forgetting

All our theory assumed that each pattern is a fair draw from the whole. A child is not taught like that.
Suppose that we teach the digits as a school might, first all the 0s, then all the 1s, and so on.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** After its course in all ten digits, how many will the network know?

<details><summary>Answer</summary>

Little more than the last. While it studies the 9s, the quickest way to lower its error is to answer 9 to
everything.

</details>
"""


# %%
def school(rehearsal):
    """After each digit's lesson, the share right of each held-out digit: (lessons, digits, copies)."""
    net, rng, reports = starts, np.random.default_rng(0), []
    for digit in range(10):
        new, old = np.flatnonzero(training.labels == digit), np.flatnonzero(training.labels < digit)
        rows = np.append(new, rng.choice(old, int(rehearsal * len(new)) if digit else 0))
        net = ck.train(net, training[rows], ck.GradientDescent(0.3), 10, loss="cross_entropy", batch_size=8, seed=0).network
        reports.append([ck.accuracy(net, held_out[held_out.labels == k]) for k in range(10)])
    return np.array(reports)


reports = {"One digit after another": school(0), "With as many old patterns as new": school(1)}

# %% tags=["slides"]
ticks = {"xticks": range(10), "yticks": range(10)}
panels = plots.figure("New learning erases old, unless the old is rehearsed", "after the lesson on", "held-out digit", panels=reports, size=(8.4, 4), **ticks)
for ax, report in zip(panels, reports.values()):
    image = ax.imshow(report.mean(axis=2).T, "RdPu", vmin=0, vmax=1, origin="lower")
ax.figure.colorbar(image, label="share right, mean of 10 networks")
plots.show("Without rehearsal each digit fades soon after its lesson. "
"With rehearsal every digit taught so far stays known.")

# %%
shuffled = ck.train(starts, training, ck.GradientDescent(0.3), 10, loss="cross_entropy", batch_size=8, seed=0).network
finals = [report[-1].mean() for report in reports.values()] + [ck.accuracy(shuffled, held_out).mean()]
plots.table({"the patterns come": ["digit by digit", "digit by digit, with rehearsal", "shuffled"], "% right at the end": 100 * np.array(finals)}, 0)

# %% tags=["claim"]
forgetful, rehearsed = reports.values()
assert np.einsum("kkc->kc", forgetful).mean() > 0.97 and forgetful[-1].mean(axis=0).max() < 0.45
assert rehearsed[-1].mean(axis=0).min() > 0.8 and finals[2] > 0.95

# %% [markdown] tags=["slides"] headline="A drifting target is never reached" captions=["Each step closes η of the lag, and the drift opens it again."]
r"""
The fault is not a lack of ability, since the same network gets nearly all of them right when the patterns are
shuffled. On the left, each digit is known just after its lesson, and is then overwritten, because the same
weights serve every digit, and nothing in the 9s' gradient speaks up for the 0s. This is **catastrophic
forgetting**. The first cure is to shuffle, which takes exactly the same patterns and steps. When the data
cannot be shuffled, because it arrives over years, the second is **rehearsal**: keep some old patterns, and
mix them in.

Forgetting has a twin. Sometimes the world itself changes, and then the old *should* be forgotten. Let the
best value of our one-weight learner drift by a fixed amount at every step, so that the learner lags behind
it. Each step closes $\eta$ times the lag, and the drift opens it again. They balance when

$$\text{lag} = \frac{\text{drift}}{\eta}.$$

The learner never arrives. And if its rate falls as $1/t$, it is left ever further behind.
"""

# %% tags=["slides"]
truth, rng = 0.002 * np.arange(2000), np.random.default_rng(0)
targets, tracks = truth[:, None] + rng.normal(0, 1, (2000, 100)), {}
ax = plots.figure("A falling rate cannot follow a moving target", "step", "weight")
ax.plot(truth, "--", color=plots.TRUTH, linewidth=1, label="the truth")
for (name, rule), colour in zip({"η = 0.01": ck.GradientDescent(0.01), "η = 1/t": ck.GradientDescent(1, schedule=ck.InverseTime(1))}.items(), plots.SERIES[1:]):
    stream = (ck.Dataset([0], y[:, None, None]) for y in targets)
    tracks[name] = np.array([run.weights[:, 0] for run in ck.steps(ck.Network([1, 1], init=0, copies=100), stream, rule, 2000)])
    plots.band(ax, range(2000), tracks[name], color=colour, label=name)
plots.show("The truth rises steadily. A constant rate follows at a fixed distance, "
"while the falling rate rises only half as fast.")

# %% tags=["claim"]
lags = [truth[-1] - track[-1].mean() for track in tracks.values()]
assert abs(lags[0] - 0.002 / 0.01) < 0.03 and abs(lags[1] - 2) < 0.05

# %% [markdown]
r"""
The constant rate runs parallel to the truth, $0.002/0.01 = 0.2$ behind. The rate that was perfect for a fixed
target has become the worst choice.

Both troubles are kinds of **temporal instability**: what the network knows depends on *when* it saw things.
The proofs that gradient descent converges assume a fixed set of patterns, either all heard together with a
small enough rate, or in fair draws with a rate that dwindles to nothing. A brain enjoys neither. It meets one
thing at a time, in a changing world, and must never stop learning. How it stays both stable and teachable is
still an open question.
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

# %% [markdown] tags=["task"] exercise="running_mean"
r"""
### Exercise 6.6: why 1/t (written, hard)

A learner has one weight $w$, and sees the targets $y_1, y_2, \dots$ one at a time. At step $t = 1, 2, \dots$
it sets $w \leftarrow (1 - \eta_t)\,w + \eta_t\,y_t$, where $\eta_t$ is the learning rate.

1. Prove that with $\eta_t = 1/t$, the weight is the mean of the targets so far.
2. Show that with $\eta_t = 1/(t + 1)^2$, the effect of the weight's starting value never goes to 0.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> A batch's gradient is right on average. Its noise falls as $1/\sqrt B$ and its cost rises as $B$, so on
> large data sets small batches win.
>
> A constant rate leaves a floor in proportion to $\eta/B$. A rate that falls as $1/t$ removes it, if the
> target stands still.
>
> Scale the inputs, start from random weights of the right size, and shuffle.

Noise is one reason why descent can disappoint. Yet even with the exact gradient, some of lesson 05's networks
never learned XOR, and the default start above sat idle for a hundred epochs and more. What were they standing
on? Lesson 07 looks at the ground.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** H. Robbins and S. Monro, "A stochastic approximation method", *Annals of Mathematical Statistics*
22 (1951). D. Nguyen and B. Widrow, "Improving the learning speed of 2-layer neural networks by choosing
initial values of the adaptive weights", *International Joint Conference on Neural Networks* (1990). M.
McCloskey and N. J. Cohen, "Catastrophic interference in connectionist networks", *Psychology of Learning and
Motivation* 24 (1989). The digits are E. Alpaydin and C. Kaynak's.
"""
