# %% [markdown]
r"""
# 13 · Cascade-correlation

The two spirals have haunted this course. In lesson 08 a network of just the right shape, which its inventors
had found by trial and error, took thousands of epochs and often failed. Here is another attempt. We give no
size, no shape and no learning rate.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% tags=["slides"]
spirals = ck.datasets.two_spirals()
grown = ck.cascade_correlation(spirals, seed=0)

left, right = plots.figure(f"A network that built itself: {grown.units} hidden units", panels=["Its answer", "Its connections"], size=(9, 4.2))
plots.points(left, spirals, size=4)
plots.regions(left, grown.network.predict)
left.set_aspect("equal")
plots.weights(right, grown.network, ["$x_1$", "$x_2$"])
right.text(grown.units + 1, -0.3, "output", ha="center", va="top")
plots.show("Regions that follow both spirals, beside an arch of single hidden units, "
"each joined to all those before it.")

# %% [markdown]
r"""
That took a fraction of a second, and used no backpropagation at all. The method is Scott Fahlman and
Christian Lebiere's **cascade-correlation**, of 1990.

After this lesson you will be able to derive it and write it, explain why it is so quick, and choose between
stopping early, pruning and growing.

## One unit at a time

Fahlman asked why backpropagation is slow, and gave an answer that is not about step sizes. All the hidden
units learn at once, and none knows what the others are doing. If the error has two causes, they all rush at
the larger, and when that is dealt with they all rush at the other, and abandon the first. He called it the
**moving target** problem: each unit is trying to fit in with the rest, and the rest keep changing.
"""

# %% [markdown]
r"""
We can watch it happen. The target below has a large step at $x = -0.5$ and a small one at $0.5$. Two hidden
units would do, one for each. A unit $\tanh(ux + b)$ has its own step at $x = -b/u$, and we follow that.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** Two units share a large step and a small one. How soon will each find its place?

<details><summary>Answer</summary>

One settles on the large step within a hundred epochs. The other wanders for more than a thousand.

</details>
"""

# %%
xs = np.linspace(-1, 1, 60)
stairs = ck.Dataset(xs, np.tanh(8 * (xs + 0.5)) + 0.25 * np.tanh(8 * (xs - 0.5)))
pairs = ck.Network([1, 2, 1], copies=30, seed=0)
history = np.array([run.weights for run in ck.steps(pairs, stairs, ck.GradientDescent(0.1, 0.9), 3000)])
centres = -history[..., :2] / history[..., 2:4]  # (epochs, starts, units)
centres = np.take_along_axis(centres, np.argsort(centres[-1:]), axis=-1)  # first, the unit that ends on the left

# %% tags=["slides", "drawing"]
left, right = plots.figure("One unit's job keeps changing while the other learns", "x", "y", panels=["The target", "Where the units put their steps, in 8 starts"])
left.plot(xs, stairs.y, color=plots.TRUTH)
for k, name in enumerate(["the unit for the large step", "the unit for the small step"]):
    right.plot(range(1, 3001), np.where(np.abs(centres[:, :8, k]) < 1.5, centres[:, :8, k], np.nan), color=plots.SERIES[k], linewidth=1, label=name)
right.hlines([-0.5, 0.5], 10, 3000, color=plots.TRUTH, linestyle="--", linewidth=1, label="the target's steps")
right.set(xlabel="epoch", ylabel="x", xscale="log", xlim=(10, 3000), ylim=(-1.4, 1.4))
plots.show("One bundle of curves soon settles on the large step. The others wander widely, mostly off the picture, and only some reach the small step.")

# %% tags=["claim"]
astray = np.median(np.abs(centres - [-0.5, 0.5]), axis=1)
assert astray[99:, 0].max() < 0.15 and astray[:1000, 1].min() > 0.2 and np.mean(np.abs(centres[-1, :, 1] - 0.5) > 0.15) > 0.05

# %% [markdown] tags=["slides"] headline="Training in parts is cheaper" captions=["Training costs about the square of the weights that are trained together."]
r"""
While the first unit is still sharpening, the misses keep changing shape, and the second has no steady job. In
some starts it is drawn to the large step too. In most it flattens out and wanders off the picture, and even
after 3,000 epochs some have not found the small step.

There is also a matter of arithmetic. Training $W$ weights together costs about $PW^2$ (lesson 09). If they
could be trained as two separate groups, the cost would be less, since

$$(W_1 + W_2)^2 = W_1^2 + W_2^2 + 2W_1W_2 \;>\; W_1^2 + W_2^2 .$$

With $H$ equal groups, each trained once, it is $H\,(W/H)^2 = W^2/H$, which is $H$ times less. Some of that
saving will go on overheads. So let us train one hidden unit at a time, and hold everything else still.
"""

# %% [markdown] tags=["slides"] headline="The algorithm"
r"""
> 1. Begin with no hidden units. Train the outputs, straight from the inputs.
> 2. If the error is low enough, stop.
> 3. Train some **candidate** units to follow what the outputs still get wrong.
> 4. Install the best one, and **freeze** its input weights for ever.
> 5. Train the outputs again, now with one more thing to read. Go to 2.

The stroke of genius is in what a candidate may read: the inputs, and *every earlier hidden unit*. So each new
unit is a layer by itself, with shortcuts from all below, and the units form a **cascade**. The tenth can bend
what the first nine have already bent.

A frozen unit gives the same value for a pattern every time. So we compute it once, and add it to the data as
another column. From then on it is just an input, and every step of the algorithm trains a single layer on a
table.
"""

# %% tags=["slides"]
for ax, count in zip(plots.figure("Each new unit reads all that came before, and is then frozen", panels=["The start", "One unit installed", "Three units installed"], size=(9.4, 3.3)), (0, 1, 3)):
    drawn = plots.NetworkDiagram(ax, ck.Network([2, *[1] * count, 1], shortcuts=True), 24)
    drawn.connections.set_color([plots.MODEL if links is drawn.links[-1] else plots.GREY for links in drawn.links for _ in links])
    for (across, up), name in zip(np.vstack(drawn.places), ["x_1", "x_2", *(f"h_{k + 1}" for k in range(count)), r"\hat y"]):
        ax.text(across, up, f"${name}$", ha="center", va="center")
ax.plot([], [], color=plots.GREY, label="frozen"), ax.plot([], [], color=plots.MODEL, label="trained again each time")
plots.show("A network with no hidden unit, then one, then three in a chain. The weights into the hidden units are grey, and those into the output are coloured.")

# %% [markdown] tags=["task"] exercise="cascade_columns"
r"""
### Exercise 13.1: the growing table (warm-up)

In a **cascade**, each of the $H$ hidden units reads the inputs and all the earlier hidden units. We keep all
these values in one table, with a row for each of $P$ patterns.

The table starts as a column of ones, and then the $d$ columns of inputs. Each unit has one weight for every
column that exists when its turn comes. Its value is the tanh of its weighted sum, and its values become a
new last column. Return the final table.
"""


# %% tags=["answer"]
def cascade_columns(X, units):
    """X is (P, d); units is a list of weight vectors, of lengths 1 + d, 2 + d, ... Return (P, 1 + d + H)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("cascade_columns", cascade_columns)

# %% [markdown] tags=["task"] exercise="cascade_size"
r"""
### Exercise 13.2: count the weights

In a **cascade**, each hidden unit reads all the inputs and all the earlier hidden units. Each output unit
reads all the inputs and all the hidden units. Every unit has a bias, and one weight for each value that it
reads.

Answer with three whole numbers.
"""

# %% tags=["problem"]
ck.problem("cascade_size")

# %% tags=["answer"]
cascade_size = (..., ..., ...)  # last, hidden, total

# %% tags=["check"]
ck.check("cascade_size", cascade_size)

# %% [markdown] tags=["slides"] headline="What a candidate should do" captions=["Its value h should covary with the centred misses, with either sign."]
r"""
## Training a unit that is not connected

A candidate has no link to the outputs yet, so no blame can reach it. It needs an aim of its own. Let
$r_{pk} = \hat y_{pk} - y_{pk}$ be the miss that remains, on pattern $p$ and output $k$, and let $h_p$ be the
candidate's value.

Suppose that we did connect it to output $k$, with a weight of 0. By input × $\delta$, the gradient for that
weight would be in proportion to $\sum_p h_p\,r_{pk}$. The larger that is, the faster the error can fall. Its
sign does not matter, since the weight can go either way. And any constant part of the miss is a job for the
output's bias, so we centre the misses, and write $\tilde r$ for the result. That leaves $P$ times the
**covariance** of the value and the miss, and the candidate's **score** adds up its size over the outputs:

$$C_k = \sum_p h_p\,\tilde r_{pk}, \qquad S = \sum_k |C_k| .$$

The paper centres $h$ too, which changes nothing, because $\sum_p\tilde r_{pk} = 0$. A true correlation would
also divide by the spreads. The authors tried that first, found that the covariance worked better, and kept
the name.
"""

# %% [markdown] tags=["slides"] headline="Two candidates for XOR"
r"""
Try it on XOR. With no hidden unit, the best output is ½ on all four patterns, so the misses are already
centred. Here are two steep candidates.

| Pattern | 00 | 01 | 10 | 11 | $C$ |
|---|--:|--:|--:|--:|--:|
| the miss | ½ | −½ | −½ | ½ | |
| a copy of the first input | −1 | −1 | 1 | 1 | 0 |
| a unit for AND | −1 | −1 | −1 | 1 | 1 |

The copy scores nothing, and rightly so: the output already reads that input, and has got all that it can from
it. The unit for AND tells it something new. With that one more column, XOR is linearly separable, since it is
$x_1 + x_2 - h - 1$, where $h$ is that column.
"""

# %% tags=["claim"]
remaining = 0.5 - ck.datasets.xor().y[:, 0]
assert (remaining @ [-1, -1, 1, 1], remaining @ [-1, -1, -1, 1]) == (0, 1) and ck.cascade_correlation(ck.datasets.xor(), seed=0).units == 1

# %% [markdown] tags=["task"] exercise="candidate_score"
r"""
### Exercise 13.3: the score

Cascade-correlation trains a **candidate** hidden unit to follow the errors that a network still makes. Let
$h_p$ be the candidate's value on pattern $p$. The table `misses` holds the errors, output minus target, for
each pattern $p$ and output $k$. Subtract from each error the mean error of its own output, and call the
result $\tilde r_{pk}$. The candidate's **score** $S$ is given by

$$C_k = \sum_p h_p\,\tilde r_{pk}, \qquad S = \sum_k |C_k| .$$

Compute $S$.
"""


# %% tags=["answer"]
def candidate_score(values, misses):
    """values is (P,), the candidate's h. misses is (P, m), not yet centred. Return S."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("candidate_score", candidate_score)

# %% [markdown] tags=["slides"] headline="The candidate's gradient" captions=["It is input × δ once more, with signs in place of output weights."]
r"""
We climb the score by its gradient. The misses are fixed numbers, since the rest of the network is standing
still. A weight $w_i$ changes the sum on pattern $p$ by the entry $x_{pi}$ of the table. The sum changes $h_p$
by the slope, $1 - h_p^2$. That changes each $C_k$ by $\tilde r_{pk}$, and the derivative of $|C_k|$ is its
sign. Multiply along the chain, and add over all the paths:

$$\frac{\partial S}{\partial w_i} = \sum_p x_{pi}\,\delta_p, \qquad \delta_p = (1 - h_p^2)\sum_k \operatorname{sign}(C_k)\;\tilde r_{pk}.$$

It is input × $\delta$ once more. Compare lesson 05's hidden $\delta$: the signs stand where the output
weights would be.
"""

# %% [markdown] tags=["task"] exercise="candidate_gradient"
r"""
### Exercise 13.4: its gradient (hard)

In cascade-correlation, a **candidate** hidden unit reads the table `columns`, with entries $x_{pi}$. Its
value on pattern $p$ is $h_p = \tanh(\sum_i x_{pi}\,w_i)$. The table `misses` holds the network's errors,
output minus target, for each pattern $p$ and output $k$. Subtract from each error the mean error of its own
output, and call the result $\tilde r_{pk}$.

The candidate's **score** is $S = \sum_k |C_k|$, where $C_k = \sum_p h_p\,\tilde r_{pk}$. Its gradient is

$$\frac{\partial S}{\partial w_i} = \sum_p x_{pi}\,\delta_p, \qquad \delta_p = (1 - h_p^2)\sum_k \operatorname{sign}(C_k)\;\tilde r_{pk}.$$

Compute this derivative for every weight $w_i$.
"""


# %% tags=["answer"]
def candidate_gradient(columns, w, misses):
    """columns is the (P, n) table, w is (n,), and misses is (P, m), not yet centred. Return ∂S/∂w, (n,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("candidate_gradient", candidate_gradient)

# %% [markdown]
r"""
A single unit has many local maxima, and a frozen mistake is for ever. So we train a **pool** of eight from
different random starts, and keep the best. Our optimizers go downhill, so we hand them minus the score, as a
surface. Here is the whole method, on your three functions, with RPROP in both phases.
"""

# %%
table_of = ck.use("cascade_columns", cascade_columns)
score = ck.use("candidate_score", candidate_score)
climb = ck.use("candidate_gradient", candidate_gradient)


def best_candidate(columns, misses, rng):
    hill = ck.Surface(lambda w: -score(np.tanh(columns @ w), misses), lambda w: -climb(columns, w, misses))
    run = ck.descend(hill, rng.uniform(-1, 1, (8, columns.shape[1])), ck.Rprop(), 100)
    return run.weights[run.error.argmin()]


# %%
def grow(data, seed):
    rng, units = np.random.default_rng(seed), []
    while len(units) < 30:
        columns = table_of(data.x, units)
        cached = ck.Dataset(columns[:, 1:], data.y)  # the network brings its own bias
        output = ck.Network([columns.shape[1] - 1, 1], output="logistic", init=0)
        misses = ck.train(output, cached, ck.Rprop(), 100, loss="cross_entropy").network.predict(cached.x) - data.y
        if np.abs(misses).max() < 0.4:  # the paper's test of success
            break
        units.append(best_candidate(columns, misses, rng))
    return units


mine = grow(ck.datasets.Scaling.fit(spirals)(spirals), seed=0)
print(f"Your cascade solves the spirals with {len(mine)} hidden units.")

# %% tags=["claim"]
from coursekit.kernels.cascade import Covariance

rng = np.random.default_rng(0)
columns, misses, pool = rng.normal(size=(20, 4)), rng.normal(size=(20, 3)), rng.normal(size=(5, 4))
size = np.abs(misses - misses.mean(axis=0)).sum()
for w, error, gradient in zip(pool, *Covariance(columns, misses).error_and_gradient(pool)):
    assert np.isclose(-size * error, score(np.tanh(columns @ w), misses)) and np.allclose(-size * gradient, climb(columns, w, misses))
frozen = [np.append(layer.biases, layer.weights) for layer in grown.network.layers]
assert np.allclose(table_of(spirals.x, frozen[:-1])[:, -1], grown.network.predict(spirals.x, layer=-2)[:, 0])
assert all(len(grow(ck.datasets.Scaling.fit(spirals)(spirals), seed)) < 22 for seed in range(3)) and grown.stop_reason == "solved"

# %% [markdown]
r"""
With one input we can see what a candidate does. Here is the staircase again. Its output is linear, so least
squares trains it. Each panel shows the miss that remains, and how much of it the outputs can remove once the
best of the pool is installed.
"""

# %% tags=["slides"]
built, rng = [], np.random.default_rng(0)
panels = plots.figure("Each unit copies the shape of what is still wrong", "x", "miss", panels=["The first unit", "The second", "The third"], size=(9.4, 3.3))
for ax in panels:
    known = table_of(stairs.x, built)
    miss = known @ np.linalg.lstsq(known, stairs.y)[0] - stairs.y
    built.append(best_candidate(known, miss, rng))
    larger = table_of(stairs.x, built)
    ax.plot(xs, miss, "o", color=plots.TRAINING, markersize=3, label="the miss so far")
    ax.plot(xs, larger @ np.linalg.lstsq(larger, miss)[0], color=plots.MODEL, label="the part that the new unit removes")
plots.show("The first unit removes most of the miss. The next two follow its broad swings, and leave part of a spike at the large step.")

# %% [markdown]
r"""
Mind the scales: the first unit removes most of the miss. The next two follow the broad swings of what is
left. The narrow spike, where the first was a little too steep, covers few patterns, and only part of it goes. No two
units compete, because each meets only what its elders have left.

`ck.cascade_correlation` differs from your function in four small ways. It scales the inputs itself. It trains
the whole pool as one matrix. It lets the output weights carry on from where they were. And it ends each phase
when the score has stopped improving, where we used a fixed 100 epochs.

In the lab, the left picture is the value of the newest unit alone. Add them one at a time, and see what a
single tanh unit can draw when it stands on the others.
"""

# %% tags=["slides", "lab"]
ck.labs.growing()

# %% [markdown] tags=["task"] exercise="why_a_pool"
r"""
### Exercise 13.5: the pool

Cascade-correlation adds hidden units to a network one at a time. To find the next unit, it trains a **pool**
of eight **candidates**, from different random weights. A candidate reads a table whose columns are the
inputs and the values of the earlier hidden units. It is trained to follow the network's remaining errors
(its "misses"). The best candidate is then added to the network.
"""

# %% tags=["problem"]
ck.problem("why_a_pool")

# %% tags=["answer"]
why_a_pool = ...

# %% tags=["check"]
ck.check("why_a_pool", why_a_pool)

# %% [markdown]
r"""
## The paper, repeated

Fahlman and Lebiere ran the spirals 100 times, with a pool of 8. Every run succeeded, with 15.2 hidden units
and 1,700 epochs on average. Their optimizer was Quickprop, from lesson 09, so we run that too, with a rate
that we have not tuned.
"""

# %% paper="Fahlman and Lebiere (1990): the two spirals"
runs = {"RPROP": [ck.cascade_correlation(spirals, seed=seed) for seed in range(20)],
        "Quickprop": [ck.cascade_correlation(spirals, optimizer=ck.Quickprop(1.0), seed=seed) for seed in range(20)]}
units = {name: np.array([run.units for run in results]) for name, results in runs.items()}
plots.table({"": ["the paper", *runs], "solved": ["100 of 100"] + [f"{sum(r.stop_reason == 'solved' for r in rs)} of {len(rs)}" for rs in runs.values()],
             "mean hidden units": [15.2] + [found.mean() for found in units.values()], "mean epochs": [1700] + [round(np.mean([r.epochs for r in rs])) for rs in runs.values()]}, 1)

# %% tags=["slides", "drawing"] paper="Fahlman and Lebiere (1990): the two spirals"
ax = plots.figure("Our cascades are smaller than the paper's", "hidden units needed", "share of runs (%)", xticks=range(9, 20))
ax.bar(range(12, 20), [4, 9, 24, 19, 24, 13, 5, 2], color="#cccccc", width=0.9, label="the paper, 100 runs")
for name, side in (("RPROP", -0.16), ("Quickprop", 0.16)):
    sizes, times = np.unique(units[name], return_counts=True)
    ax.bar(sizes + side, 100 * times / times.sum(), color=plots.look(name)["color"], width=0.3, label=f"{name}, 20 runs")
plots.show("The paper's histogram is centred on 15 hidden units, and ours between 12 and 13.")

# %% tags=["claim"]
assert all(run.stop_reason == "solved" for results in runs.values() for run in results)
assert max(found.mean() for found in units.values()) < 14

# %% [markdown]
r"""
We need two or three units fewer, with either optimizer, and spend more epochs. We give the candidates longer
before we call them finished, we scale the inputs, and we train the outputs by cross-entropy. What did it
cost, beside a fixed network? Epochs are no measure here, since a cascade's epoch trains only one layer. So we
count multiplications for each pattern. The fixed network is Lang and Witbrock's, with Adam, the winner of
lesson 08.
"""

# %% tags=["slides"] headline="The cost, beside a fixed network"
fixed = ck.Network([2, 5, 5, 5, 1], "tanh", "logistic", shortcuts=True, copies=10, seed=0, dtype="float32")


def solved(run):
    """The paper's test, made every 20 epochs."""
    return run.epoch % 20 == 0 and np.abs(run.network.predict(spirals.x) - spirals.y).max(axis=(1, 2)) < 0.4


whole = ck.train(fixed, spirals, ck.Adam(0.01), 4000, stop=solved)
# An upper bound: every epoch charged as a pool's, forward and back, at the final width.
cascade_cost = np.median([run.epochs * 8 * 2 * (3 + run.units) for run in runs["RPROP"]])
fixed_cost = np.median(whole.epochs) * 3 * 138
plots.table({"": ["cascade", "fixed 2-5-5-5-1"], "solved": [f"{sum(run.stop_reason == 'solved' for run in runs['RPROP'])} of 20", f"{np.sum(whole.stop_reason == 'stop')} of 10"], "multiplications a pattern": [f"under {cascade_cost:,.0f}", f"{fixed_cost:,.0f}"]})

# %% tags=["claim"]
assert cascade_cost < fixed_cost

# %% [markdown]
r"""
The cascade is cheaper even by this ungenerous count, it solved every run, and nobody had to find its shape.

The paper's other test was parity, which lesson 03 solved by hand with one hidden unit for each bit. A cascade
needs fewer, because each unit can bend what the last has bent.
"""

# %% tags=["slides"] headline="Hidden units needed for parity" paper="Fahlman and Lebiere (1990): parity"
bits = range(2, 9)
needed = np.array([[ck.cascade_correlation(ck.datasets.parity(n), seed=seed).units for seed in range(15)] for n in bits])
plots.table({"bits": bits, "the paper": ["1", "1", "2", "2 to 3", "3", "4 to 5", "4 to 5"], "our median": np.median(needed, axis=1), "our range": [f"{row.min()} to {row.max()}" for row in needed]}, 1)

# %% tags=["claim"]
assert (np.median(needed, axis=1) <= bits).all() and np.median(needed, axis=1).sum() < 0.75 * sum(bits) and needed.max() < 15

# %% [markdown] tags=["slides"] headline="Let the validation set choose the size"
r"""
The paper used Gaussian hidden units here, which rise and fall again, and so make two bends at once. Ours are
tanh. We match the paper up to five bits, and beyond that we sometimes need a unit or two more.

## When to stop growing

The spirals have no noise, so we could grow until every point was right. On noisy data that would be a
disaster, since each unit is *designed* to chase whatever error is left. But growth gives us a row of networks
of rising size, for the price of the largest.

> Watch the validation error as the units are added, and keep the size at which it was lowest.

Here is a regression, on lesson 10's wave. The outputs are linear, so least squares replaces their training.
"""

# %%
rng = np.random.default_rng(0)
training, validation = (ck.datasets.noisy_wave(P, 0.3, copies=30, seed=rng) for P in (40, 30))
samples = [[ck.Dataset(part.x[k], part.y[k]) for part in (training, validation)] for k in range(30)]
cascades = [ck.cascade_correlation(fit, validation=check, max_units=10, patience=10, seed=0) for fit, check in samples]

# %% tags=["slides", "drawing"]
ax = plots.figure("Past a few units, a cascade only learns the noise", "hidden units", "error E", ylim=(0, 0.3))
plots.band(ax, range(11), np.transpose([run.loss for run in cascades]), color=plots.TRAINING, marker="o", label="training")
plots.band(ax, range(11), np.transpose([run.validation_loss for run in cascades]), color=plots.HELD_OUT, marker="s", label="validation")
plots.show("The training error falls with every unit. The validation error is lowest at about four, "
"and then rises.")

# %% tags=["claim"]
curve = np.median([run.validation_loss for run in cascades], axis=0)
assert 2 <= curve.argmin() <= 6 and curve[-1] > 1.1 * curve.min() and all((np.diff(run.loss) < 1e-9).all() for run in cascades)

# %% [markdown]
r"""
## Stop, prune or grow?

We now have three ways to find the right size. Let them meet on these same 30 samples, each choosing by the
same validation rows, with the teacher as the judge. The pruner starts from the network that early stopping
would have had, trained to the end with a little decay.
"""

# %%
grid, start, decay = np.linspace(-1, 1, 201)[:, None], ck.Network([1, 10, 1], copies=30, seed=0), ck.WeightDecay(1e-4)
stopped = ck.train(start, training, epochs=1000, validation=validation, stop=ck.Patience(100)).network
full = ck.train(start, training, ck.LevenbergMarquardt(), 60, penalty=decay).network
pruned = ck.prune(full, training, "obs", validation=validation, retrain=10, optimizer=ck.LevenbergMarquardt(), penalty=decay).network
chosen = {"early stopping": [stopped[k] for k in range(30)], "pruning": [pruned[k] for k in range(30)], "growing": [run.network for run in cascades]}
distances = {name: [np.mean((net.predict(grid) - ck.datasets.wave(grid)) ** 2) for net in nets] for name, nets in chosen.items()}

# %% tags=["slides"]
names = [f"{name}: {np.median([net.alive.sum() for net in nets]):.0f} weights, "
f"error {np.median(distances[name]):.3f}" for name, nets in chosen.items()]
for ax, nets in zip(plots.figure("On a smooth curve, growing gives the roughest fit", "x", "y", panels=names, ylim=(-1.8, 1.8), size=(10, 3.5)), chosen.values()):
    ax.plot(grid, np.hstack([net.predict(grid) for net in nets[:8]]), color=plots.MODEL, linewidth=0.8, label="8 of the 30 fits")
    ax.plot(grid, ck.datasets.wave(grid), "--", color=plots.TRUTH, linewidth=1.2, label="teacher")
plots.show("The stopped and the pruned networks are smooth and close to the wave. The cascades are jagged.")

# %% tags=["claim"]
typical = {name: np.median(found) for name, found in distances.items()}
assert typical["growing"] > 1.3 * max(typical["early stopping"], typical["pruning"]) and 0.6 < typical["pruning"] / typical["early stopping"] < 1.4
assert np.median(pruned.alive.sum(axis=1)) < 16

# %% [markdown] tags=["slides"] headline="Which to use"
r"""
The titles give the medians, and the error is the squared distance from the teacher. Here the hero of the
spirals comes last. The score rewards values that are as large as possible, so it drives each candidate to
saturation, and the cascade follows a smooth curve in steps and spikes. Nor can a frozen unit ever be adjusted
to fit in with the later ones. Its result is an ordinary network, though, so you may train it further as a
whole, or prune it.

| Method | Choose it when |
|---|---|
| early stopping | you want a good answer for the least trouble |
| pruning | you want a small network, or one that you can read |
| growing | the classes are intricate, and you have no idea of the size or depth |

Cascade-correlation is seldom used today, but its idea is everywhere. To fit a simple piece to what the model
so far gets wrong, add it, freeze it and repeat, is called **boosting**. With small decision trees as the
pieces, it is one of the strongest methods known for tables of data. Lesson 04's greedy network was another
member of the family. What is special to the cascade is that each piece may read the earlier ones. Take that
away, so that the candidates see only the inputs, and the spirals show what depth was worth.
"""


# %%
def side_by_side(seed, most=15):
    """The share right with `most` units that read only the inputs."""
    rng, data = np.random.default_rng(seed), ck.datasets.Scaling.fit(spirals)(spirals)
    inputs = columns = table_of(data.x, [])
    for _ in range(most + 1):
        cached = ck.Dataset(columns[:, 1:], data.y)
        output = ck.train(ck.Network([columns.shape[1] - 1, 1], output="logistic", init=0), cached, ck.Rprop(), 100, loss="cross_entropy").network
        columns = np.column_stack([columns, np.tanh(inputs @ best_candidate(inputs, output.predict(cached.x) - data.y, rng))])
    return ck.accuracy(output, cached)


flat = [side_by_side(seed) for seed in range(2)]
print("With 15 units side by side, two runs get", " and ".join(f"{share:.0%}" for share in flat), "right.")

# %% tags=["claim"]
assert max(flat + [side_by_side(seed) for seed in range(2, 6)]) < 0.9

# %% [markdown] tags=["task"] exercise="score_and_gain"
r"""
### Exercise 13.6: the score and the gain (written, hard)

We want to add a tanh hidden unit to a network with one linear output. Let $\mathbf r$ hold the network's
errors on the patterns, and $\mathbf h$ the values of a candidate unit. Both vectors are centred (their means
are subtracted). There are two ways to rank the candidates:

$$S = |\mathbf r\cdot\mathbf h|, \qquad \text{gain} = \frac{(\mathbf r\cdot\mathbf h)^2}{\mathbf h\cdot\mathbf h}.$$

Cascade-correlation trains each candidate to make the **score** $S$ large. The **gain** is how much the
candidate can lower the sum of squared errors.

1. How is $S$ related to the gain? When do the two put the candidates in the same order?
2. When cascade-correlation fits a smooth curve, the fit often has sharp steps and spikes. Use the difference
   between $S$ and the gain to explain this.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Train one unit at a time to covary with the remaining error. Freeze it, and treat it as another input.
>
> Each unit reads all the earlier ones, so the network grows deep without any backpropagation.
>
> Stopping, pruning and growing all make a row of networks of different sizes. A validation set picks one.

That ends the theory. We know what a network can represent, how it learns, and how large it should be. What
happens when we put it all to work on a real problem, with ten classes and dozens of inputs? Part IV begins
with handwriting.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** S. E. Fahlman and C. Lebiere, "The cascade-correlation learning architecture", *Advances in
Neural Information Processing Systems* 2 (1990). J. H. Friedman, "Greedy function approximation: a gradient
boosting machine", *Annals of Statistics* 29 (2001).
"""
