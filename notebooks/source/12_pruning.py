# %% [markdown]
r"""
# 12 · Pruning

This network has learned a rule about toy robots. Each robot has six attributes, such as the shape of its
head, and the network says without a mistake which robots belong to a certain club. What is the rule?
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% tags=["slides"]
robots, all_robots = ck.datasets.monks(1, seed=0)
tangle = ck.train(ck.Network([17, 3, 1], output="logistic", seed=0), robots, epochs=300).network
plots.weights(plots.figure("58 weights that get every training robot right", size=(6.5, 4.6)), tangle, robots.inputs)
plots.show("Seventeen inputs joined to three hidden units by a tangle of thick and thin lines.")

# %% tags=["claim"]
assert ck.accuracy(tangle, robots) == 1 and tangle.weights.size == 58

# %% [markdown] tags=["slides"] headline="A penalty is a prior" captions=["Bayes' rule, for the weights:", "Take minus the logarithm. The most probable weights minimise this."]
r"""
Orange lines are positive weights and dashed blue ones negative, and there is no reading it. Yet the rule is
so simple that three quarters of these weights are not needed. They cost time, they catch noise, and they hide
what has been learned.

After this lesson you will be able to make useless weights wither, cut them out with the least possible harm,
and read the rule off what is left.

## What a penalty believes

In lesson 02 we chose the weights that make the data most probable. Bayes' rule lets us add what we believe
about the weights themselves, a **prior** $p(\mathbf w)$:

$$p(\mathbf w\mid\text{data}) \;\propto\; p(\text{data}\mid\mathbf w)\;p(\mathbf w).$$

Take minus the logarithm, and the product becomes a sum. With Gaussian noise of variance $\tau^2$, each target
has a density in proportion to $\exp(-(\hat y - y)^2/2\tau^2)$. The first factor is the product of these over
the patterns, so it gives $\sum(\hat y - y)^2/2\tau^2$, which is $PE/\tau^2$. Multiplying everything by
$\tau^2/P$ does not move the minimum. So the most probable weights are those that minimise

$$E + \frac{\tau^2}{P}\,\big(-\ln p(\mathbf w)\big).$$

The second term is a penalty. Every penalty is a prior, and its strength should rise with the noise and fall
with the number of patterns. It is also lesson 10's description length, since improbable weights take more
bits to send.
"""

# %% [markdown] tags=["slides"] headline="Weight elimination" captions=["Small weights decay, and any large one costs just α."]
r"""
Weight decay charges $\frac12\alpha w^2$, so its prior is $\exp(-\alpha Pw^2/2\tau^2)$, a Gaussian. It
believes that *all* weights are smallish, and that large ones are next to impossible. That is the wrong belief
for our robots, where most weights should be zero, and a few should be as large as they like.

In 1990 Weigend, Huberman and Rumelhart proposed a charge that says so, called **weight elimination**:

$$E + \alpha\sum \frac{w^2}{w_0^2 + w^2}.$$

Their letter for the strength was $\lambda$, which we keep for eigenvalues. A weight far below the scale $w_0$
costs almost nothing, and a weight far above it costs $\alpha$, however large it is. So the sum is nearly a
*count* of the weights in use, but smooth enough to differentiate.
"""

# %% [markdown] tags=["task"] exercise="elimination_pull"
r"""
### Exercise 12.1: the pull (warm-up)

**Weight elimination** adds a penalty to the error. For each weight $w$, the penalty is
$\alpha\,w^2/(w_0^2 + w^2)$, where $\alpha$ is its strength and $w_0$ is a fixed scale. Its derivative is
added to the weight's gradient, and pulls the weight towards zero.

Take $\alpha = 1$, and differentiate the penalty with respect to $w$. Return this derivative for each weight.
"""


# %% tags=["answer"]
def elimination_pull(w, scale):
    """w is (W,), and scale is w₀. Return (W,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("elimination_pull", elimination_pull)

# %% tags=["slides"]
pull = ck.use("elimination_pull", elimination_pull)
w = np.linspace(-5, 5, 401)
left, right = plots.figure("Elimination is decay for small weights, and lets large ones go", "w / w₀", panels=["The charge", "Its derivative: the pull"])
left.plot(w, w**2, "-.", color=plots.SERIES[1], label="decay"), right.plot(w, 2 * w, "-.", color=plots.SERIES[1])
left.plot(w, w**2 / (1 + w**2), color=plots.MODEL, label="elimination"), right.plot(w, pull(w, 1.0), color=plots.MODEL)
left.set_ylim(0, 2), right.set_ylim(-1.5, 1.5)
plots.show("Near zero the two charges agree. Further out elimination levels off at 1, "
"and its pull peaks and fades to nothing.")

# %% tags=["claim"]
assert np.allclose(pull(w, 0.7), ck.WeightElimination(1, 0.7).decay(w) * w)

# %% [markdown]
r"""
Well below $w_0$ the pull is that of decay. Above it the pull fades, and a weight that has earned its place is
left in peace. That matters for any function with a sharp feature, which needs large weights. Early stopping
and decay restrain all the weights alike, so they must either blunt the feature or let the noise in. Here is a
smooth teacher with one cliff in it, and nine more inputs that are pure distraction. Each penalty's strength
is chosen on a validation set.
"""


# %%
def cliff(P, seed, noise=0.15):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (20, P, 10))
    return ck.Dataset(X, np.tanh(12 * X[..., :1]) + noise * rng.standard_normal((20, P, 1)))


few, check, truth = cliff(80, 0), cliff(40, 1), cliff(500, 2, noise=0)
starts = ck.Network([10, 4, 1], copies=20, seed=0)


def best_of(penalties):
    """For each copy, the network whose penalty did best on its validation rows."""
    nets = [ck.train(starts, few, epochs=800, penalty=penalty).network for penalty in penalties]
    choice = np.argmin([ck.loss_and_gradient(net, check)[0] for net in nets], axis=0)
    return starts.with_weights(np.array([net.weights for net in nets])[choice, range(20)])


# %%
strengths = [1e-4, 3e-4, 1e-3, 3e-3, 1e-2]
restrained = {
    "early stopping": ck.train(starts, few, epochs=800, validation=check).network,
    "decay": best_of([ck.WeightDecay(alpha) for alpha in strengths]),
    "elimination": best_of([ck.WeightElimination(alpha, scale=0.3) for alpha in strengths]),
}
distances = {name: 2 * ck.loss_and_gradient(net, truth)[0] for name, net in restrained.items()}

# %% tags=["slides"]
names = [f"{name}: error {np.median(found):.4f}" for name, found in distances.items()]
panels = plots.figure("Elimination leaves a few large weights, and the rest tiny", "size of a weight", "weights, in 20 networks", panels=names, xscale="log", size=(9, 3.3))
for ax, net in zip(panels, restrained.values()):
    ax.hist(np.clip(np.abs(net.layers[0].weights).ravel(), 1e-3, 100), np.geomspace(1e-3, 100, 31), color=plots.MODEL, log=True)
    ax.set_ylim(0.7, 1000)
plots.show("Early stopping and decay leave a broad hump of middling weights. "
"Elimination leaves a pile near zero, a gap, and a small cluster near ten.")

# %% tags=["claim"]
assert np.median(distances["elimination"]) < min(np.median(distances[name]) for name in ("early stopping", "decay")) / 3
middling = {name: np.mean((np.abs(net.layers[0].weights) > 0.1) & (np.abs(net.layers[0].weights) < 3)) for name, net in restrained.items()}
assert middling["elimination"] < min(middling["decay"], middling["early stopping"]) / 3

# %% [markdown] tags=["slides"] headline="A series as a regression"
r"""
The histograms show the input weights, with everything below 0.001 in the first bar and above 100 in the last.
The titles give the median squared distance from the teacher. Decay has blunted the cliff, with no weight as
large as 10. Early stopping has some large weights, but has let the distractions in. Only elimination can both
silence the distractions and keep the cliff steep.

## Sunspots

Weigend's test was a famous record. The number of dark spots on the sun rises and falls in a cycle of about
eleven years, irregular in both length and height. To forecast it, we slide a **window** along the record:

> The inputs are twelve years in a row, and the target is the next year.
"""

# %% [markdown] tags=["task"] exercise="windows"
r"""
### Exercise 12.2: the sliding window

A **sliding window** turns a series of $T$ values into patterns for forecasting. A pattern's inputs are
`lags` values in a row, and its target is the next value.

Make one pattern for each value that has `lags` values before it, in order of time. Each row of `X` holds one
pattern's inputs, from the oldest to the newest. `y` holds the targets.
"""


# %% tags=["answer"]
def windows(series, lags):
    """series is (T,). Return X, (T − lags, lags), and y, (T − lags,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("windows", windows)

# %% [markdown]
r"""
As in the paper, a 12-8-1 network with logistic hidden units learns from the years up to 1920, and is tested
on two later periods. The score is the mean squared error divided by the variance of the record from 1700 to
1979, so that 1 is no better than guessing the mean. We take $w_0 = 1$, and must choose $\alpha$ *without* the
test years. So we cut the training years into five blocks and cross-validate, with four starts each.
"""

# %%
slide = ck.use("windows", windows)
years, spots = ck.datasets.sunspots()
top, variance = spots[years <= 1920].max(), spots[years <= 1979].var()
record, when = ck.Dataset(*slide(spots / top, 12)), years[12:]
periods = {"training": record[when <= 1920], "1921-55": record[(when > 1920) & (when <= 1955)], "1956-79": record[(when > 1955) & (when <= 1979)]}
past = periods["training"]


def forecasters(data, alpha, copies):
    start = ck.Network([12, 8, 1], "logistic", copies=copies, seed=0, dtype="float32")
    return ck.train(start, data, epochs=1500, penalty=ck.WeightElimination(alpha)).network


# %% tags=["slides"] headline="Choosing α without the test years"
alphas = np.array([0, 1e-5, 3e-5, 1e-4, 2e-4, 4e-4])
inside = np.tile(np.arange(len(past)) * 5 // len(past) != np.arange(5)[:, None], (4 * len(alphas), 1))
trial = forecasters(past.replace(pattern_weights=inside), np.repeat(alphas, 20), len(inside))
crossed = 2 * top**2 / variance * ck.loss_and_gradient(trial, past.replace(pattern_weights=~inside))[0].reshape(-1, 20).mean(axis=1)
alpha = alphas[crossed.argmin()]
plots.table({"α": [f"{a:g}" for a in alphas], "score on held-out blocks, before 1921": crossed.astype(float)})

# %%
plain, pruned = forecasters(past, 0, 30), forecasters(past, alpha, 30)
linear = ck.train(ck.Network([12, 1], init=0), past, ck.LevenbergMarquardt(), 20).network
luckiest = ck.loss_and_gradient(pruned, periods["1921-55"])[0].argmin()
models = {"linear, 12 lags": lambda X: linear.predict(X)[None], "no penalty, median of 30": plain.predict, "elimination, median of 30": pruned.predict,
          "elimination, their mean forecast": lambda X: pruned.predict(X).mean(axis=0, keepdims=True)}
ours = {name: [float(np.median(np.mean((predict(p.x) - p.y) ** 2, axis=(1, 2))) * top**2 / variance) for p in periods.values()] for name, predict in models.items()}
ours["elimination, best of 30 on 1921-55"] = [float(np.mean((pruned[luckiest].predict(p.x) - p.y) ** 2) * top**2 / variance) for p in periods.values()]
published = {"Weigend's best run": [0.082, 0.086, 0.35], "Tong and Lim's model": [0.097, 0.097, 0.28]}

# %% tags=["slides"] headline="Sunspots, beside the published scores" paper="Weigend, Huberman and Rumelhart (1990): sunspots"
plots.table({"": list(ours | published)} | dict(zip(periods, np.transpose(list((ours | published).values())))))

# %% tags=["slides", "drawing"]
ax = plots.figure("Forecasts one year ahead, by networks that saw nothing after 1920", "year", "sunspot number", xlim=(1880, 1979))
ax.plot(years, spots, "o", color=plots.TRUTH, markersize=3, label="observed")
plots.band(ax, when, top * pruned.predict(record.x)[..., 0].T, color=plots.MODEL, linewidth=1.2, label="elimination")
ax.axvline(1920.5, color=plots.GREY, linestyle=":")
plots.show("The forecasts follow each cycle closely, but fall well short of the record peak of 1957.")

# %%
alive = np.median(np.sum(pruned.predict(past.x, layer=0).std(axis=1) * np.abs(pruned.layers[1].weights[..., 0]) > 0.005, axis=1))
print(f"With α = {alpha:g}, the median network has {alive:.0f} of its 8 hidden units still doing anything. Weigend's had 3.")

# %% tags=["claim"]
tested = {name: scores[1] for name, scores in ours.items()}
assert tested["elimination, median of 30"] < min(tested["linear, 12 lags"] - 0.005, tested["no penalty, median of 30"])
assert np.round(ours["linear, 12 lags"], 2).tolist() == [0.13, 0.13, 0.37] and 2 <= alive <= 6 and ours["elimination, median of 30"][2] > ours["linear, 12 lags"][2] and tested["elimination, median of 30"] > 0.086
weaker, stronger = (forecasters(past, strength, 30) for strength in (1e-4, 2e-4))
assert all(np.median(ck.loss_and_gradient(weaker, p)[0]) < np.median(ck.loss_and_gradient(stronger, p)[0]) for p in list(periods.values())[1:])
assert crossed[3:5].max() < 1.05 * crossed.min() and tested["elimination, best of 30 on 1921-55"] < 0.1
assert ours["no penalty, median of 30"][0] < ours["elimination, median of 30"][0]

# %% [markdown] tags=["slides"] headline="Optimal Brain Damage" captions=["At a minimum, only the curvature is left.", "Remove weight q, and touch nothing else."]
r"""
With no penalty the network has the best training score, and is worse than a linear model afterwards.
Elimination silences several of the units, and on 1921-55 it beats both. Our median does not reach Weigend's
0.086. His figure is his best run, and our best comes close to it, though picking it on the test years is
lesson 11's sin. On 1956-79, which has the highest peak on record, our median loses to the linear model, and
his run does not. Much hangs on $\alpha$: cross-validation can hardly tell 0.0001 from 0.0002, and the smaller
does better on both periods. But now that we have seen the test years, we may not choose again.

Tong and Lim's model was the statisticians' best: two linear forecasts, and a threshold that chooses between
them.

## Cutting

A penalty makes weights wither. To be rid of them we must **prune**: set a weight to zero, and hold it there.
Which one? The obvious choice is the smallest, which is pruning by **magnitude**. But a small weight on a
large input may matter greatly, and a large weight into a saturated unit not at all. We should ask how much
the error would rise. That is the weight's **saliency**.

The quadratic model of lesson 09 answers without our trying each one. A trained network is at a minimum, so
the gradient's term is zero. (If it was trained with a penalty, then $E$ and $K$ here include it.)

$$\Delta E \approx \tfrac12\,\Delta\mathbf w^\top K\,\Delta\mathbf w .$$

To remove weight $q$ and touch nothing else, $\Delta\mathbf w$ has the single entry $-w_q$, and so

$$\text{saliency}_{\text{OBD}} = \tfrac12\,K_{qq}\,w_q^2 .$$

This is LeCun, Denker and Solla's **Optimal Brain Damage**, of 1990. It needs only the Hessian's diagonal.
After a cut, the network is retrained.
"""

# %% [markdown] tags=["slides"] headline="Optimal Brain Surgeon" captions=["Remove weight q, and let all the others make up for it.", "The error then rises only by this."]
r"""
Hassibi and Stork saw in 1993 that the same model can do the retraining too. Let *all* the weights move, to
make $\Delta E$ as small as possible, on the one condition that $\Delta w_q = -w_q$.

At the best such move, the error cannot be lowered by changing any weight other than $q$. So the model's
gradient, $K\Delta\mathbf w$, is zero in every entry but that one: $K\Delta\mathbf w = a\,\mathbf e_q$, where
$a$ is some number and $\mathbf e_q$ is 1 at place $q$ and 0 elsewhere. Then
$\Delta\mathbf w = a\,K^{-1}\mathbf e_q$, a multiple of column $q$ of the inverse. Its own entry,
$a\,[K^{-1}]_{qq}$, must be $-w_q$, which fixes $a$:

$$\Delta\mathbf w = -\,\frac{w_q}{[K^{-1}]_{qq}}\;K^{-1}\mathbf e_q .$$

The rise in the error is $\frac12\Delta\mathbf w\cdot(a\,\mathbf e_q) = -\frac12\,a\,w_q$, or

$$\text{saliency}_{\text{OBS}} = \frac{w_q^2}{2\,[K^{-1}]_{qq}} .$$

This is **Optimal Brain Surgeon**. For $K$ we use lesson 09's $J^\top J/P$, with a little added to its
diagonal so that it has an inverse.
"""

# %% [markdown] tags=["task"] exercise="two_weights"
r"""
### Exercise 12.3: by hand

To **prune** a weight $w_q$ is to set it to 0. Its **saliency** estimates how much the error then rises. Let
$K$ be the Hessian at the minimum. Optimal Brain Damage (OBD) keeps the other weights fixed. Optimal Brain
Surgeon (OBS) also changes each other weight $w_i$, by $\Delta w_i$:

$$\text{saliency}_{\text{OBD}} = \tfrac12\,K_{qq}\,w_q^2, \qquad \text{saliency}_{\text{OBS}} = \frac{w_q^2}{2\,[K^{-1}]_{qq}}, \qquad \Delta w_i = -\,w_q\,\frac{[K^{-1}]_{iq}}{[K^{-1}]_{qq}} .$$

Here $[K^{-1}]_{iq}$ is the entry in row $i$ and column $q$ of the inverse. The inverse of
$\begin{pmatrix}a & b\\ b & c\end{pmatrix}$ is $\begin{pmatrix}c & -b\\ -b & a\end{pmatrix}$ divided by
$ac - b^2$.

We prune $w_1$. Give OBD's saliency, OBS's saliency, and the value of $w_2$ after OBS's move, to three
decimals.
"""

# %% tags=["problem"]
ck.problem("two_weights")

# %% tags=["answer"]
two_weights = (..., ..., ...)  # obd, obs, new_w2

# %% tags=["check"]
ck.check("two_weights", two_weights)

# %% [markdown] tags=["task"] exercise="saliencies"
r"""
### Exercise 12.4: both saliencies

The **saliency** of a weight $w_q$ estimates how much the error rises if we set this weight to 0. Optimal
Brain Damage (OBD) and Optimal Brain Surgeon (OBS) both find it from $K$, the Hessian of the error at its
minimum:

$$\text{saliency}_{\text{OBD}} = \tfrac12\,K_{qq}\,w_q^2, \qquad \text{saliency}_{\text{OBS}} = \frac{w_q^2}{2\,[K^{-1}]_{qq}} .$$

Here $[K^{-1}]_{qq}$ is entry $q$ on the diagonal of the inverse. Compute both saliencies for every weight at
once. `np.linalg.inv` inverts a matrix, and `np.diag` takes its diagonal.
"""


# %% tags=["answer"]
def saliencies(w, K):
    """w is (W,) and K is (W, W). Return OBD's saliencies and OBS's, each (W,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("saliencies", saliencies)

# %% [markdown] tags=["task"] exercise="remove_weight"
r"""
### Exercise 12.5: the operation (harder)

**Optimal Brain Surgeon** sets one weight $w_q$ to 0. It also moves the other weights, so that the error
rises as little as possible. With $K$ the Hessian of the error at its minimum, the weights change by

$$\Delta\mathbf w = -\,\frac{w_q}{[K^{-1}]_{qq}}\;K^{-1}\mathbf e_q .$$

The vector $\mathbf e_q$ is 1 at place $q$ and 0 elsewhere, and $[K^{-1}]_{qq}$ is entry $q$ on the diagonal
of the inverse. Return all the weights after this move.
"""


# %% tags=["answer"]
def remove_weight(w, K, q):
    """w is (W,), K is (W, W), and q counts from 0. Return (W,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("remove_weight", remove_weight)

# %% [markdown]
r"""
Two weights are enough to see the difference. The minimum below lies in a slanting ravine, as it does whenever
two weights do similar jobs. To prune is to get to one of the axes.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** Two weights that do similar jobs are 1.4 and 0.7. Will the surgeon remove the smaller?

<details><summary>Answer</summary>

No, the larger. It follows the ravine to whichever axis it meets at the lower height, whatever the sizes of
the weights.

</details>
"""

# %% tags=["slides"]
judge = ck.use("saliencies", saliencies)
operate = ck.use("remove_weight", remove_weight)
best, K = np.array([1.4, 0.7]), np.array([[1.0, 1.9], [1.9, 4.2]])
moves = {"magnitude": best * [1, 0], "OBD": best * (np.arange(2) != judge(best, K)[0].argmin()), "OBS": operate(best, K, judge(best, K)[1].argmin())}

ax = plots.figure("The surgeon slides along the ravine", "$w_1$", "$w_2$", aspect="equal", size=(7.4, 4.2))
offsets = np.stack(np.meshgrid(np.linspace(-0.4, 3.2, 100), np.linspace(-0.4, 1.8, 100)), axis=-1) - best
ax.contour(*(offsets + best).T, (np.vecdot(offsets @ K, offsets) / 2).T, [0.02, 0.14, 0.5, 1, 2], colors="#bbbbbb", linewidths=0.8)
ax.axhline(0, color=plots.TRUTH, linewidth=1), ax.axvline(0, color=plots.TRUTH, linewidth=1)
for (name, after), colour, marker in zip(moves.items(), (plots.GREY, plots.SERIES[1], plots.MODEL), "os^"):
    ax.plot(*np.transpose([best, after]), marker=marker, markevery=[1], color=colour, label=f"{name}: ΔE = "
    f"{(after - best) @ K @ (after - best) / 2:.2f}")
plots.show("From the centre of slanting ellipses, magnitude and OBD go straight to an axis and climb high. "
"OBS follows the long axis and hardly climbs.")

# %% tags=["claim"]
assert abs(moves["OBS"][0]) < 1e-12
rng = np.random.default_rng(0)
for _ in range(5):
    data = ck.Dataset(rng.normal(size=(30, 4)) @ rng.normal(size=(4, 4)), rng.normal(size=30))
    solved, J = ck.train(ck.Network([4, 1]), data, ck.LevenbergMarquardt(), 30).network, np.column_stack([np.ones(30), data.x])
    curvature = J.T @ J / 30 + 1e-6 * np.eye(5)
    damage, surgeon = judge(solved.weights, curvature)
    assert ck.prune(solved, data, "obd", 4, retrain=False).network.mask.argmin() == damage.argmin()
    assert np.allclose(ck.prune(solved, data, "obs", 4, retrain=False).network.weights, operate(solved.weights, curvature, surgeon.argmin()))

# %% [markdown] tags=["task"] exercise="twin_inputs"
r"""
### Exercise 12.6: twins

Each of three methods gives every weight $w_q$ of a trained network a score, and removes the weight with the
lowest score. Let $K$ be the Hessian of the error.

- Pruning by **magnitude** uses $|w_q|$.
- **OBD** (Optimal Brain Damage) uses $\frac12 K_{qq}\,w_q^2$, the rise in the error if no other weight
  changes.
- **OBS** (Optimal Brain Surgeon) uses $w_q^2/(2\,[K^{-1}]_{qq})$, the rise in the error if the other weights
  are adjusted.
"""

# %% tags=["problem"]
ck.problem("twin_inputs")

# %% tags=["answer"]
twin_inputs = ...

# %% tags=["check"]
ck.check("twin_inputs", twin_inputs)

# %% [markdown]
r"""
## The MONK's problems

Back to the robots, which come from a contest between learning methods in 1991. Their six attributes, a1 to
a6, take 3, 3, 2, 3, 4 and 2 values, which makes 432 robots. A head shape is not a quantity, so we must not
feed it in as 1, 2 or 3. Each value gets an input of its own, which is 1 or 0. That is the one-hot code again,
now for inputs, and there are 17 of them. There are three clubs, each with its own rule, and in the third 5%
of the training labels are wrong. As in the contest, the test set is all 432 robots, the training ones among
them. We draw our own training robots, in the original numbers.

Prune the first club's network yourself.
"""

# %% tags=["slides", "lab"]
ck.labs.surgery()

# %% [markdown]
r"""
Now over 12 starts. We train with a little weight decay, as the paper did, and more of it for the noisy club.
We prune all the way down, and for each start keep the smallest network that is still right on the training
robots, or for the third club on 88% of them, which allows for its wrong labels. The test set has no say. A
start that never learned its training set counts as a failure.
"""

# %%
clubs = {1: (3, 1e-4, 1.0), 2: (2, 1e-4, 1.0), 3: (2, 1e-2, 0.88)}  # hidden units, decay, the mark to keep


def smallest(club, method, retrain):
    """Each start's smallest good network, leaving out the starts that have none."""
    (H, decay, mark), training = clubs[club], ck.datasets.monks(club, seed=0)[0]
    settings = {"optimizer": ck.LevenbergMarquardt(), "penalty": ck.WeightDecay(decay)}
    net = ck.train(ck.Network([17, H, 1], output="logistic", copies=12, seed=0), training, epochs=300, penalty=settings["penalty"]).network
    path = ck.prune(net, training, method, keep=2, retrain=retrain, **settings).path
    good = np.array([ck.accuracy(pruned, training) >= mark for pruned in path])
    return [path[np.flatnonzero(column)[-1]][k] for k, column in enumerate(good.T) if column.any()]


survivors = {(club, method, retrain): smallest(club, method, retrain) for club in clubs for method in ("magnitude", "obd", "obs") for retrain in (0, 5)}

# %% tags=["slides"] headline="How far each method can prune"
sizes = {key: np.array([net.alive.sum() for net in nets]) for key, nets in survivors.items()}
rows = [(method, retrain) for retrain in (0, 5) for method in ("magnitude", "obd", "obs")]
plots.table({"median weights left": [method.replace("obd", "OBD").replace("obs", "OBS") + (", retrained" if retrain else "") for method, retrain in rows]}
            | {f"MONK-{club}": [np.median(sizes[club, *row]) for row in rows] for club in clubs}, 0)

# %% tags=["slides"] headline="The MONK's problems, beside the paper" paper="Hassibi and Stork (1993): the MONK's problems"
winners = {club: min(survivors[club, "obs", 5], key=lambda net: net.alive.sum()) for club in clubs}
plots.table({"": [f"MONK-{club}" for club in clubs], "weights before": [net.weights.size for net in winners.values()],
             "paper: after": [14, 15, 4], "paper: test %": [100.0, 100.0, 97.2], "our smallest": [net.alive.sum() for net in winners.values()],
             "our test %": [100 * ck.accuracy(net, ck.datasets.monks(club)[1]) for club, net in winners.items()],
             "starts that learned": [f"{len(sizes[club, 'obs', 5])} of 12" for club in clubs]}, 1)

# %% tags=["claim"]
assert all(np.median(sizes[club, "obs", 0]) <= min(np.median(sizes[club, m, 0]) for m in ("obd", "magnitude")) for club in clubs)
assert np.median(sizes[1, "obs", 0]) < np.median(sizes[1, "magnitude", 0]) - 1
for (club, net), most, mark in zip(winners.items(), (14, 16, 4), (1, 1, 0.97)):
    assert net.alive.sum() <= most and ck.accuracy(net, ck.datasets.monks(club)[1]) >= mark

# %% [markdown]
r"""
The first table is the paper's point. With no retraining, OBS goes further than the other two, which damage
the network sooner. Retraining after every cut, here by five epochs of LM, closes most of the gap, since it
does by iteration what the surgeon does by formula. In the second table we match the paper on the third club,
beat it on the first, and need one weight more on the second. Our training robots are not theirs, and another
draw moves these counts by a weight or two. With only two hidden units, MONK-2 is also hard to learn in the
first place.

And now we can answer the opening question.
"""

# %% tags=["slides", "drawing"]
panels = plots.figure("What is left can be read", panels=[f"MONK-{club}: {net.alive.sum()} weights" for club, net in winners.items()], size=(9.4, 4.6))
for ax, net in zip(panels, winners.values()):
    plots.weights(ax, net, robots.inputs)
plots.show("Three sparse networks. The first uses only a1, a2 and a5; "
"the second all six attributes; the third only a2 and a5.")

# %% tags=["claim"]
used = {club: {name for name, row in zip(robots.inputs, net.layers[0].weights) if row.any()} for club, net in winners.items()}
assert {name[:2] for name in used[1]} == {"a1", "a2", "a5"} and "a5 = 1" in used[1]
assert len({name[:2] for name in used[2]}) == 6 and used[3] in ({"a2 = 3", "a5 = 4"}, {"a2 = 1", "a2 = 2", "a5 = 4"})

# %% [markdown]
r"""
Start on the right. Only a2 and a5 are left. The input a5 = 4 shuts the door, and a2 must be 1 or 2, which is
to say, not 3. So the third club is for robots with **a5 ≠ 4 and a2 ≠ 3**. The true rule also admits those
with a5 = 3 and a4 = 1, but that adds only 12 robots in 432, fewer than the noise, and it is the missing 2.8%.

In the middle, each hidden unit tests each attribute for the value 1, either directly or through its other
values, and with weights of much the same size. So the two are counting, with different thresholds. The rule
is that **exactly two attributes have the value 1**, and the network is lesson 03's slab.

On the left, three attributes have gone altogether. Of a5, only the value 1 matters, and the other weights
compare a1 with a2. With so few inputs left, we can simply try them all.
"""

# %%
members, inputs = winners[1].predict(all_robots.x)[:, 0].round(), all_robots.x
others = inputs[:, robots.inputs.index("a5 = 1")] == 0
answers = [[members[others & (inputs[:, a1] == 1) & (inputs[:, 3 + a2] == 1)].mean() for a1 in range(3)] for a2 in range(3)]
print(f"With a5 = 1, it admits {members[~others].mean():.0%} of the robots. Otherwise:")
plots.table({"": robots.inputs[:3]} | dict(zip(robots.inputs[3:6], answers)), 0)

# %% tags=["claim"]
assert np.array_equal(answers, np.eye(3)) and members[~others].all()

# %% [markdown]
r"""
The first club is for robots with **a1 = a2, or a5 = 1**.
"""

# %% [markdown] tags=["task"] exercise="two_halves"
r"""
### Exercise 12.7: one weight or two (written, hard)

Two kinds of penalty can be added to the error, each with a strength $\alpha$. For each weight $w$, **weight
decay** adds $\frac12\alpha w^2$. **Weight elimination** adds $\alpha\,w^2/(w_0^2 + w^2)$, where $w_0$ is a
fixed scale.

A network can get the same outputs from one weight of size $w$, or from two weights of size $w/2$. Which
choice has the smaller penalty under weight decay? Which has the smaller penalty under weight elimination,
and at what $w$ does this answer change?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> A penalty is a prior. Decay believes that all weights are small; elimination, that most are zero and a few
> are free.
>
> A weight's saliency is the rise in the error when it goes. OBD holds the others still, and OBS lets them
> make up for it.
>
> A pruned network is smaller, often better, and sometimes readable.

It is a roundabout way to get a small network, to train a large one and throw most of it away. Why not start
with nothing, and add only what is needed? That is lesson 13.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** A. S. Weigend, B. A. Huberman and D. E. Rumelhart, "Predicting the future: a connectionist
approach", *International Journal of Neural Systems* 1 (1990); their figures, and those of Tong and Lim, are
quoted at second hand. H. Tong and K. S. Lim, "Threshold autoregression, limit cycles and cyclical data",
*Journal of the Royal Statistical Society B* 42 (1980). Y. LeCun, J. S. Denker and S. A. Solla, "Optimal brain
damage" (1990). B. Hassibi and D. G. Stork, "Second order derivatives for network pruning: Optimal Brain
Surgeon" (1993). S. B. Thrun and others, *The MONK's Problems* (1991). The sunspot numbers are from WDC-SILSO
and NOAA.
"""
