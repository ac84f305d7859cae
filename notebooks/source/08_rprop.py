# %% [markdown]
r"""
# 08 · RPROP

What is a good learning rate? In this course we have used 0.03 and we have used 40. Here are two 2-4-1
networks learning XOR, which differ only in their kinds of unit. For each rate, we count how many of 100
starts succeed within 300 epochs.
"""

# %%
import warnings

import numpy as np

import coursekit as ck
from coursekit import plots

warnings.simplefilter("ignore", ck.DivergenceWarning)  # we shall try bad rates on purpose, and count them as failures

# %%
xor, settings = ck.datasets.xor(), np.logspace(-4, 3, 15)
networks = {"logistic units": ("logistic", "logistic"), "tanh, and a linear output": ("tanh", "linear")}


def successes(units, make_optimizer):
    """For each setting, how many of the same 100 starts get the error below 0.005."""
    starts = ck.Network([2, 4, 1], *units, copies=100, seed=0)
    everyone = starts.with_weights(np.tile(starts.weights, (len(settings), 1)))
    run = ck.train(everyone, xor, make_optimizer(np.repeat(settings, 100)), 300, stop=ck.ErrorBelow(0.005))
    return np.sum(run.stop_reason.reshape(-1, 100) == "goal", axis=1)


by_rate = [successes(units, ck.GradientDescent) for units in networks.values()]

# %% tags=["slides", "drawing"]
panels = plots.figure("The good rates for one network are useless for the other", "learning rate η", "starts that succeed", panels=networks, xscale="log")
for ax, counts in zip(panels, by_rate):
    ax.plot(settings, counts, **plots.look("gradient descent") | {"markevery": 1})
plots.show("Each network succeeds only in a narrow window of rates, and the two windows do not overlap.")

# %% tags=["claim"]
assert all(1 <= np.sum(counts > 50) <= 3 for counts in by_rate) and np.minimum(*by_rate).max() < 20

# %% [markdown] tags=["slides"] headline="Keep the sign, and throw away the size" captions=["Each weight has a step size of its own."]
r"""
Each window is about a factor of ten wide, and they are nowhere near each other. Every new problem begins with
a search. In 1993 Martin Riedmiller and Heinrich Braun published a method with no rate to tune, **resilient
backpropagation** or RPROP.

After this lesson you will be able to write it in six lines, run a race between optimizers that is really
fair, and say where it fails and what took its place there.

## Signs only

Gradient descent asks the gradient two questions: which way, and how far? For each weight, its answer to the
first is reliable. Its answer to the second, as the last lesson showed, is often the opposite of the truth. So
let us keep only the sign, and give each weight a **step size** $\eta_i$ of its own:

$$\Delta w_i = -\,\eta_i\;\operatorname{sign}\Big(\frac{\partial E}{\partial w_i}\Big).$$

Unlike a rate, $\eta_i$ is the length of the move itself. Now something else must say how far, and the history
of the signs can. If a weight's gradient has the same sign as last time, we are still on the same hillside,
and could have gone further. If the sign has flipped, we have jumped over the bottom.

> While the sign holds, multiply the step size by **1.2**. When it flips, multiply it by **0.5**.

It is how you would look for a page in a book: ever larger jumps until you have passed it, and then halves.
Shrinking is stronger than growing, so that a weight that flips every other step slows down, since
$1.2 \times 0.5 < 1$. The sizes start at 0.1, and are kept between $10^{-6}$ and 50.
"""

# %% [markdown] tags=["slides"] headline="iRprop−, in full"
r"""
One detail remains. After a flip, our next move would be back over the same bottom, the sign might flip again,
and the size would be halved twice for one mistake. So at a flip the weight *rests*, and we store its sign
as 0. The whole rule, for each weight, depends on the product of its new sign and its stored one:

| New sign × stored sign | The step size | The weight | Store |
|---|---|---|---|
| +1: it held | × 1.2, up to 50 | moves by the new size | the new sign |
| −1: it flipped | × 0.5, down to $10^{-6}$ | rests | 0 |
| 0: the first step, or after a rest | stays | moves by the size | the new sign |

A gradient of exactly 0 has the sign 0, and so makes no move.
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
    """weights and gradient are (W,). Return the new weights, and the state for the next step."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("rprop_step", rprop_step)

# %% tags=["slides"]
yours = ck.use("rprop_step", rprop_step)
grounds = ["plateau", "ravine"]
for ax, name in zip(plots.figure("Thirty steps: RPROP is not fooled by the size of the slope", panels=grounds, size=(8.8, 3.7)), grounds):
    toy = ck.datasets.surface(name)
    plots.terrain(ax, toy)
    plots.path(ax, ck.descend(toy, toy.start, ck.GradientDescent(0.075), 30).path, "gradient descent")
    plots.path(ax, ck.descend(toy, toy.start, yours, 30).path, "RPROP")
plots.show("On the plateau gradient descent has not moved, while RPROP has reached the bottom. "
"In the ravine one zigzags and the other does not.")

# %% tags=["claim"]
for name in grounds:
    toy = ck.datasets.surface(name)
    mine, built_in, plain = (ck.descend(toy, toy.start, rule, 30) for rule in (yours, ck.Rprop(), ck.GradientDescent(0.075)))
    assert np.allclose(mine.path, built_in.path) and mine.error < plain.error / 100

# %% [markdown]
r"""
On the plateau the gradient is tiny, but its sign is steady, so the steps grow by a fifth each time, and a
distance of any size is covered in a few dozen. In the ravine both weights speed up at first. The one that
points across overshoots sooner and slows down, while the other goes on growing until it too has passed the
bottom. Each weight keeps a pace of its own. Watch them do it, and do not miss the slanting ravine.
"""

# %% tags=["slides", "lab"]
ck.labs.step_sizes()

# %% [markdown]
r"""
Now we can repeat the opening experiment. RPROP's only setting of the same kind is its first step, so we sweep
that over the same range.
"""

# %% tags=["slides"]
by_first_step = [successes(units, ck.Rprop) for units in networks.values()]
panels = plots.figure("RPROP hardly cares where its step size starts", "rate, or first step", "starts that succeed", panels=networks, xscale="log")
for ax, plain, resilient in zip(panels, by_rate, by_first_step):
    ax.plot(settings, plain, **plots.look("gradient descent") | {"markevery": 1})
    ax.plot(settings, resilient, **plots.look("RPROP") | {"markevery": 1})
plots.show("RPROP succeeds from most starts for every first step from 0.0001 to about 1, on both networks.")

# %% tags=["claim"]
assert all(counts[settings < 0.5].min() > 80 for counts in by_first_step) and all(counts[-1] < 50 for counts in by_first_step)

# %% [markdown] tags=["slides"] headline="Four variants, one difference"
r"""
Any first step from 0.0001 up to nearly 1 will do, on both networks. Being a thousand times too small costs
only $\ln 1000/\ln 1.2 = 38$ epochs. Being far too large is still fatal, because the first move saturates the
units.

## Four variants

What we have written is called iRprop−. It has three relatives, and they differ in just one thing, which is
what happens at a flip. The plus means "take the last move back", and the i means "improved".

| Variant | At a flip, the weight | The stored sign |
|---|---|---|
| Rprop− | moves, by the shrunken size | the new one |
| Rprop+, the original | takes back its last move | 0 |
| iRprop+ | takes back its last move, if the error rose | 0 |
| iRprop− | rests | 0 |

To compare them, or any optimizers, we need rules.
"""

# %% [markdown] tags=["slides"] headline="The rules of a fair race"
r"""
## A fair race

It is very easy to make a new method win. Give its rivals the first rate that comes to mind, try a few seeds,
and leave out the runs that never finished. Many published races were run so. Ours has four rules.

> 1. Everyone starts from the same 100 sets of weights.
> 2. Each rival's rate is tuned, on 20 other starts.
> 3. Failures are counted, and rank behind every success.
> 4. Cost is shown as work and as time, not only as epochs.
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
    """loss is (epochs, starts), and its row 0 is the error after epoch 1. Return (starts,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("epochs_needed", epochs_needed)

# %% [markdown]
r"""
Rule 3 matters more than it seems. Here is gradient descent on XOR with two hidden units, reported by three
experimenters who differ only in when they gave up.
"""

# %%
needed = ck.use("epochs_needed", epochs_needed)
loss = ck.train(ck.Network([2, 2, 1], "logistic", "logistic", copies=100, seed=0), xor, ck.GradientDescent(10), 3000).loss
counts = {limit: needed(loss[:limit], 0.005) for limit in (300, 600, 3000)}
plots.table({"gave up after": list(counts), "mean epochs of the finishers": [c[c <= limit].mean() for limit, c in counts.items()],
             "failures": [np.sum(c > limit) for limit, c in counts.items()]}, 0)

# %% tags=["claim"]
assert counts[300][counts[300] <= 300].mean() < 0.85 * counts[3000][counts[3000] <= 3000].mean()

# %% [markdown]
r"""
These are the very same runs. Leave out the last column, and the least patient experimenter has the fastest
method.

`ck.race` follows all four rules. An entrant that is a list is tuned, and the others run as they are. We add a
second classic problem, the **8-3-8 encoder**: eight one-hot patterns, each of which is its own target, must
pass through only three hidden units. To succeed, the network has to invent something like a three-bit code.
Your own function enters both races.
"""

# %%
rates = [3, 10, 20, 40, 100]
entrants = {
    "gradient descent": [ck.GradientDescent(rate) for rate in rates],
    "momentum": [ck.GradientDescent(rate, mu) for rate in rates for mu in (0.5, 0.9)],
    "RPROP": ck.Rprop(),
    "yours": yours,
}
xor_starts, encoder_starts = (ck.Network(sizes, "logistic", "logistic", copies=120, seed=1) for sizes in ([2, 4, 1], [8, 3, 8]))
on_xor = ck.race(xor_starts, xor, entrants, goal=0.005, epochs=600)
plots.standings(on_xor)

# %%
encoder = ck.datasets.encoder(8)
on_encoder = ck.race(encoder_starts, encoder, entrants, goal=0.02, epochs=600)
plots.standings(on_encoder)

# %% tags=["slides", "drawing"]
panels = plots.figure("Untuned, RPROP is quick, but it does not always finish", "epochs", "starts that have finished (%)", panels=["XOR, 2-4-1", "The 8-3-8 encoder"])
for ax, results in zip(panels, (on_xor, on_encoder)):
    plots.finishers(ax, {name: result for name, result in results.items() if name != "yours"})
plots.show("Rising curves of finishers. RPROP's rises first or with the first, "
"but levels off below 100 percent.")

# %% tags=["claim"]
for results, goal in ((on_xor, 0.005), (on_encoder, 0.02)):
    median = {name: np.median(result.epochs) for name, result in results.items()}
    assert 2 * median["RPROP"] < median["gradient descent"] and median["RPROP"] < 1.35 * median["momentum"]
    assert np.mean(results["yours"].epochs == results["RPROP"].epochs) > 0.85
    assert np.isinf(results["gradient descent"].epochs).sum() < np.isinf(results["RPROP"].epochs).sum() < 30
    assert all(rates[0] < results[name].optimizer.rate < rates[-1] for name in ("gradient descent", "momentum"))
    assert np.array_equal(np.where((c := needed(results["RPROP"].run.loss, goal)) > 600, np.inf, c), results["RPROP"].epochs)

# %% [markdown]
r"""
Read the curves from the left for speed, and at the right for reliability. An evaluation is one pass over the
data, so for these methods it is the same as an epoch, and the times are for the median start run alone.

With no tuning at all, RPROP needs under half the epochs of the best gradient descent, and is about level on
XOR with the best momentum that we tried. On the encoder momentum is no help at all, because its overshoot
saturates the outputs. The rivals also had five or ten trial runs, which the table does not charge them for.
But RPROP fails more often. Its eagerness sometimes drives a unit deep into saturation on the wrong side,
where a patient method would never have gone. Since it is quick, the usual answer is to restart.

And the four variants?
"""

# %% tags=["slides"] headline="The four variants, raced"
variants = {name: ck.Rprop(variant=name) for name in ("Rprop−", "Rprop+", "iRprop+", "iRprop−")}
among_variants = ck.race(encoder_starts, encoder, variants, goal=0.02, epochs=600)
plots.standings(among_variants)

# %% tags=["claim"]
medians = [np.median(result.epochs) for result in among_variants.values()]
assert max(medians) < 1.35 * min(medians)

# %% [markdown] tags=["slides"] headline="Shortcut connections"
r"""
There is little to choose between them, so we keep iRprop−, which has the least to remember.

## The two spirals

Now for something hard. In 1988 Lang and Witbrock needed about 20,000 epochs of momentum to separate the two
spirals, and they needed a special network.

> With **shortcut connections**, each layer reads the inputs and *every* earlier layer, not only the last.

Their 2-5-5-5-1 network has 138 weights. The shortcuts let the blame reach the early units directly, without
being multiplied by one slope after another. Most runs do not get the error below 0.001 in the 3,000 epochs
that we can spare, so we compare the errors that they reach, from ten starts, with six others for the tuning.
We also enter **Adam**, a later method that the end of this lesson explains.
"""

# %%
spirals = ck.datasets.two_spirals()
deep = ck.Network([2, 5, 5, 5, 1], "tanh", "logistic", shortcuts=True, copies=16, seed=0, dtype="float32")
field = {
    "gradient descent": [ck.GradientDescent(rate) for rate in (1, 3, 10)],
    "momentum": [ck.GradientDescent(rate, 0.9) for rate in (0.3, 1, 3)],
    "Adam": [ck.Adam(rate) for rate in (0.003, 0.01, 0.03)],
    "RPROP": ck.Rprop(),
}
on_spirals = ck.race(deep, spirals, field, goal=0.001, epochs=3000, trials=6)

# %% tags=["slides", "drawing"]
ax = plots.figure("On the spirals, RPROP loses to a tuned Adam", "epoch", "error E, 10 starts", yscale="log")
for name, result in on_spirals.items():
    plots.band(ax, range(1, len(result.run.loss) + 1), result.run.loss, **plots.look(name))
plots.show("Gradient descent and RPROP end with errors of a few hundredths. Momentum and Adam end far lower.")

# %%
reached = {name: np.median(result.run.error) for name, result in on_spirals.items()}
plots.table({"": list(reached), "tuned rate": [str(getattr(r.optimizer, "rate", "none")) for r in on_spirals.values()],
             "median error": np.array(list(reached.values()), float), "finished, of 10": [np.isfinite(r.epochs).sum() for r in on_spirals.values()],
             "ms for the median start": [round(r.milliseconds) for r in on_spirals.values()]})

# %% tags=["claim"]
assert deep.weights.shape[1] == 138 and reached["Adam"] < reached["RPROP"] / 1.5 and reached["RPROP"] < 0.06
assert np.isfinite(on_spirals["RPROP"].epochs).sum() <= 4

# %% [markdown]
r"""
RPROP is quick off the mark, and then slows down. Adam leaves it far behind. Momentum is ahead of it here too,
but the bands are wide, and with ten other starts that gap can close. The lab's slanting ravine, where RPROP
needs about twice the steps of the straight one, hints at why. It treats every weight alone and remembers only
one step, so it cannot gather speed along a floor that needs many weights to move together. Momentum can, and
Adam has momentum.

## Where it fails

RPROP reads a flipped sign as "I have overshot". With the whole batch, that is true.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What happens to the step sizes when each gradient comes from a different small batch?

<details><summary>Answer</summary>

The signs then flip by chance, about half the time. Halving outweighs growing by a fifth, so the sizes
collapse towards $10^{-6}$, and learning stops wherever it happens to be.

</details>
"""

# %% [markdown]
r"""
The package refuses to try, unless we insist.
"""

# %%
digits = ck.datasets.digits()
readers = ck.Network([64, 16, 10], output="softmax", copies=10, seed=0, dtype="float32")
try:
    ck.train(readers, digits, ck.Rprop(), loss="cross_entropy", batch_size=8)
except ValueError as refusal:
    print(refusal)


# %%
def on_batches(optimizer, B, steps=400):
    """The error on all the digits, every 20 steps: (looks, starts)."""
    data = digits if len(digits) == B else ck.datasets.batches(digits, B, seed=0)
    runs = ck.steps(readers, data, optimizer, steps, loss="cross_entropy", insist=True)
    return np.array([ck.loss_and_gradient(run.network, digits, "cross_entropy")[0] for run in runs if run.epoch % 20 == 0])


batched = {B: on_batches(ck.Rprop(), B, steps) for B, steps in [(8, 400), (128, 400), (len(digits), 80)]}

# %% tags=["slides", "drawing"]
ax = plots.figure("On batches, RPROP freezes", "step", "error on all the digits", yscale="log", ylim=(1e-3, 10))
for (B, errors), colour in zip(batched.items(), plots.shades(3)[::-1]):
    plots.band(ax, 20 * np.arange(1, len(errors) + 1), errors, color=colour, label=f"B = {B}")
plots.show("With the whole batch the error falls out of the picture. "
"With batches of 128 or 8 it soon goes flat, far higher.")

# %% tags=["claim"]
assert np.median(batched[8][-1]) > 0.8 * np.median(batched[8][9]) and batched[8][-1].min() > 0.3 and np.median(batched[len(digits)][-1]) < 0.01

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

# %% [markdown] tags=["slides"] headline="From RPROP to RMSprop and Adam" captions=["RMSprop divides by a size that changes slowly.", "Adam averages the gradient as well, and corrects both averages for their start."]
r"""
## From RPROP to Adam

Taking the sign is dividing the gradient by its own size: $\operatorname{sign} g = g/\sqrt{g^2}$. Small
batches work only if their gradients can *add up* to the true one, and dividing each by a different number
spoils that. So let us divide by a number that changes slowly, the root of a moving average of the squares,
kept for each weight:

$$\overline{g^2} \leftarrow 0.9\;\overline{g^2} + 0.1\,g^2, \qquad \Delta w = -\,\eta\;\frac{g}{\sqrt{\overline{g^2}} + 10^{-8}} .$$

This is **RMSprop**, for root mean square. The $10^{-8}$ only guards against dividing by zero. Each weight
still moves by about $\eta$ whatever the size of its gradient, but a loud batch now counts for more than a
quiet one.

Put momentum on top, by using a moving average $\bar g$ of the gradient in the numerator too, and you have
**Adam**, today's most used optimizer:

$$\bar g \leftarrow 0.9\,\bar g + 0.1\,g, \qquad \overline{g^2} \leftarrow 0.999\;\overline{g^2} + 0.001\,g^2, \qquad \Delta w = -\,\eta\;\frac{\bar g\,/\,(1 - 0.9^t)}{\sqrt{\overline{g^2}\,/\,(1 - 0.999^t)}} .$$

Adam starts both averages from 0. After $t$ steps, that zero still holds the shares $0.9^t$ and $0.999^t$ of
them, and the two divisions make up for it. The learning rate is back, alas. But it now means a distance in
weight space, so values from 0.001 to 0.01 suit most problems.
"""

# %% [markdown] tags=["task"] exercise="rmsprop_step"
r"""
### Exercise 8.5: RMSprop (harder)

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
    """weights and gradient are (W,). Return the new weights, and the state for the next step."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("rmsprop_step", rmsprop_step)

# %% tags=["slides"]
your_rmsprop = ck.use("rmsprop_step", rmsprop_step)
heirs = {"RPROP": batched[8], "RMSprop": on_batches(your_rmsprop, 8), "Adam": on_batches(ck.Adam(0.01), 8)}
ax = plots.figure("On batches of 8, RPROP's heirs keep learning", "step", "error on all the digits", yscale="log")
for name, errors in heirs.items():
    plots.band(ax, range(20, 401, 20), errors, **plots.look(name))
plots.show("RPROP's error is flat and high. Those of RMSprop and Adam fall steadily, to several times lower.")

# %% tags=["claim"]
assert all(2 * heirs[name][-1].max() < heirs["RPROP"][-1].min() for name in ("RMSprop", "Adam"))

# %% [markdown] tags=["task"] exercise="any_units"
r"""
### Exercise 8.6: what RPROP cannot see (written, hard)

In the variant of RPROP called **iRprop−**, each weight $w_i$ has its own step size. The weight moves by this
size, against the sign of $\partial E/\partial w_i$, where $E$ is the error. While the sign stays the same,
the size grows by the factor 1.2. When the sign changes, the size is halved, and the weight does not move for
one step.

1. Show that iRprop− takes exactly the same path if $E$ is replaced by $1000\,E$, or by $\ln E$, or by any
   function of $E$ with a positive derivative.
2. What do these replacements do to gradient descent, $\Delta\mathbf w = -\eta\,\nabla E$, with a fixed rate
   $\eta$?
3. Is RPROP's path also unchanged when the axes of the weights are rotated?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> RPROP uses only the signs. Each weight's step grows by 1.2 while its sign holds, and halves when it flips.
>
> It needs no tuning, and it needs the whole batch. On small batches, use Adam.
>
> In a fair race the starts are shared, the rivals are tuned, and the failures are counted.

From now on, when we name no optimizer, `ck.train` uses RPROP.

RPROP guesses at each weight's distance to go from a string of signs, and knows nothing of how the weights
interact. But lesson 07 showed that we can *compute* the curvature. What could we do if we used it? Lesson 09
goes from hundreds of epochs to ten.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** M. Riedmiller and H. Braun, "A direct adaptive method for faster backpropagation learning: the
RPROP algorithm", *IEEE International Conference on Neural Networks* (1993). C. Igel and M. Hüsken, "Improving
the Rprop learning algorithm" (2000), named the four variants. RMSprop is from T. Tieleman and G. Hinton's
lecture notes (2012). D. P. Kingma and J. Ba, "Adam: a method for stochastic optimization" (2015). Lang and
Witbrock's figure is quoted from the Carnegie Mellon benchmark collection.
"""
