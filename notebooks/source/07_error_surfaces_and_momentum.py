# %% [markdown]
r"""
# 07 · Error surfaces and momentum

Here are three networks that have stopped learning. The gradients are exact, there is no noise, and each of
them could do far better. From their error curves, can you tell what is wrong with each?
"""

# %%
from functools import partial

import numpy as np

import coursekit as ck
from coursekit import plots

# %%
x = np.linspace(-3, 3, 40)
valley, slope, xor = ck.Dataset(x, (x + 0.25) ** 2 / 4 - 1), ck.Dataset(x / 3, np.tanh(x)), ck.datasets.xor()
cases = {
    "first": (ck.Network([1, 1, 1]).with_weights([-2, -1, 0, 1]), valley, ck.GradientDescent(0.3)),
    "second": (ck.Network([1, 1, 1], init=0), slope, ck.GradientDescent(0.3)),
    "third": (ck.Network([2, 4, 1], "logistic", "logistic", init=0.1, seed=0), xor, ck.GradientDescent(10)),
}
stalled = {name: ck.train(*case, epochs=1000) for name, case in cases.items()}

# %% tags=["slides"]
for ax, run in zip(plots.figure("Three flat curves, three different troubles", "epoch", "error E", panels=cases, ylim=(0, 0.4), size=(8.8, 3)), stalled.values()):
    ax.plot(run.loss, color=plots.TRAINING)
plots.show("Three error curves, each a flat line well above zero.")

# %% [markdown]
r"""
Nobody can. Most people would say "local minimum" three times, and be wrong twice, and the cures are
different.

After this lesson you will be able to tell from evidence why a run has stalled, calculate the largest safe
learning rate, and use momentum knowing exactly what it does.

## The walker in the fog

Think of the error as the height of a landscape, the **error surface**, with one horizontal direction for each
weight. For a linear unit it was a paraboloid. Hidden units crumple it. Gradient descent is a walker in thick
fog, who feels only the slope underfoot, and has no idea how far that slope continues. Here are the four kinds
of ground that give trouble, as toys with two weights.
"""

# %% tags=["slides"]
kinds = ["local minimum", "saddle", "plateau", "ravine"]
for pair in (kinds[:2], kinds[2:]):
    for ax, name in zip(plots.figure(f"Sixty steps on a {pair[0]} and on a {pair[1]}", panels=pair, size=(8.8, 4)), pair):
        toy = ck.datasets.surface(name)
        plots.terrain(ax, toy)
        plots.path(ax, ck.descend(toy, toy.start, ck.GradientDescent(0.075), 60).path, "gradient descent")
    plots.show(f"Contour maps of a {pair[0]} and a {pair[1]}, each with the path of gradient descent.")

# %% [markdown] tags=["slides"] headline="Curvature sets the largest step" captions=["One step in a parabola of curvature λ:", "It is stable only while that factor is above −1."]
r"""
A **local minimum** is a dip that is not the deepest. A **saddle** is a mountain pass: level at one point,
rising in some directions and falling in others. A **plateau** is a wide stretch that is nearly flat. A
**ravine** is steep across and gentle along. On these maps, darker is lower. In the first the deeper dip is on
the right, and the walker has stopped in the left one. On the plateau, all sixty steps are hidden under the
starting circle. The slope underfoot cannot tell these places apart. For that we need to know how the slope
*changes*.

## Curvature

Start with one weight, in a parabola $E = \frac12\lambda w^2$. Its second derivative $\lambda$ is the
**curvature**. The gradient is $\lambda w$, so a step of gradient descent is

$$w \leftarrow w - \eta\,\lambda w = (1 - \eta\lambda)\,w .$$

Each step multiplies the distance from the bottom by the same factor. With $\eta\lambda$ near 0 it crawls.
With $\eta\lambda = 1$ it lands on the bottom. Beyond that it overshoots and oscillates, and once the factor
is below −1 every swing is wider than the last. So descent is stable only if

$$\eta < \frac{2}{\lambda}.$$
"""

# %% tags=["slides"]
regimes = {"ηλ = 0.1: crawls": 0.1, "ηλ = 0.9: arrives": 0.9, "ηλ = 1.8: oscillates": 1.8, "ηλ = 2.1: diverges": 2.1}
parabola, ws = ck.Surface(lambda w: w[0] ** 2 / 2, lambda w: w), np.linspace(-1.8, 1.8)
for ax, rate in zip(plots.figure("Four step sizes in one parabola", "w", "error E", panels=regimes, size=(9, 2.9)), regimes.values()):
    visited = ck.descend(parabola, [-1], ck.GradientDescent(rate), 6).path[:, 0]
    ax.plot(ws, ws**2 / 2, color=plots.TRUTH, linewidth=1)
    ax.plot(visited, visited**2 / 2, "o-", color=plots.look("gradient descent")["color"], linewidth=1.5, markersize=5)
plots.show("Six steps that creep down, that reach the bottom, that zigzag inward, and that zigzag outward.")

# %% [markdown] tags=["slides"] headline="The Hessian, and its eigenvalues" captions=["The table of second derivatives says how the gradient changes.", "Along W directions at right angles, it merely stretches."]
r"""
With $W$ weights, each entry of the gradient can change with each weight. The table of all those second
derivatives is the **Hessian**. Most books call it $H$, but that is our number of hidden units, so we write
$K$:

$$K_{ij} = \frac{\partial^2E}{\partial w_i\,\partial w_j}, \qquad \nabla E(\mathbf w + \Delta\mathbf w) \approx \nabla E(\mathbf w) + K\,\Delta\mathbf w .$$

The order of differentiation does not matter, so $K$ is symmetric. We need one fact from linear algebra. A
symmetric matrix has $W$ special directions, all at right angles, along which it merely stretches:

$$K\,\mathbf q_i = \lambda_i\,\mathbf q_i .$$

The directions $\mathbf q_i$ are its **eigenvectors**, and the numbers $\lambda_i$ its **eigenvalues**. On a
contour map of a bowl, they are the axes of the ellipses. Move along one of them, and the gradient changes
along that same one only. So in those directions, the surface falls apart into $W$ separate parabolas, each
with the curvature $\lambda_i$, and all that we found for one weight holds for each. Where the gradient is
zero or nearly so, the signs tell us where we are:

| The eigenvalues | The place |
|---|---|
| all positive | a minimum |
| some clearly negative | a saddle, and their eigenvectors are the way down |
| most near zero, with a gradient that is tiny but not zero | a plateau |
"""

# %% [markdown] tags=["slides"] headline="Eigenvectors, by hand" captions=["For E = w₁² + w₁w₂ + w₂²:"]
r"""
A case that can be done by hand is $E = w_1^2 + w_1w_2 + w_2^2$. Its gradient is $(2w_1 + w_2,\; w_1 + 2w_2)$,
and differentiating again gives the Hessian. Try it on two directions:

$$K = \begin{pmatrix}2 & 1\\ 1 & 2\end{pmatrix}, \quad K\begin{pmatrix}1\\ 1\end{pmatrix} = 3\begin{pmatrix}1\\ 1\end{pmatrix}, \quad K\begin{pmatrix}1\\ -1\end{pmatrix} = 1\begin{pmatrix}1\\ -1\end{pmatrix}.$$

So the eigenvalues are 3 and 1. Raising both weights together climbs a wall that is three times as curved as
trading one for the other. A direction such as $(1, 0)$ comes out as $(2, 1)$, turned, and that is why the
gradient usually does not point at the bottom.
"""

# %% tags=["slides", "drawing"]
ax = plots.figure("Only along an eigenvector does downhill point at the bottom", "$w_1$", "$w_2$", aspect="equal", size=(6.8, 4.2))
w1, w2 = np.meshgrid(np.linspace(-1.7, 1.7), np.linspace(-1.7, 1.7))
ax.contour(w1, w2, w1**2 + w1 * w2 + w2**2, [0.1, 0.4, 0.9, 1.6, 2.5], colors="#bbbbbb", linewidths=0.8)
for q, value, colour in (((1, 1), 3, plots.MODEL), ((1, -1), 1, plots.SERIES[1])):
    ax.axline((0, 0), q, color=colour, linewidth=1.5, label=f"eigenvector, λ = {value}")
ring = 1.4 * np.array([np.cos(np.arange(16) * np.pi / 8), np.sin(np.arange(16) * np.pi / 8)])
ax.quiver(*ring, *-np.array([[2, 1], [1, 2]]) @ ring, color=plots.TRUTH, scale_units="xy", scale=5, width=0.006, zorder=3)
plots.show("Slanting ellipses with their two axes. Arrows of minus the gradient point at the centre only on those axes, and are three times as long on the short one.")

# %% [markdown] tags=["task"] exercise="hessian"
r"""
### Exercise 7.1: the Hessian

An error depends on $W$ weights. Its **Hessian** is the $W \times W$ matrix of its second derivatives. Row
$i$ is the derivative of the whole gradient with respect to weight $i$.

Estimate each row by a **central difference** of the gradient. For any function $f$ of one weight $w_i$, with
the other weights fixed and a small step $\varepsilon$,

$$\frac{\partial f}{\partial w_i} \approx \frac{f(w_i + \varepsilon) - f(w_i - \varepsilon)}{2\varepsilon}.$$
"""


# %% tags=["answer"]
def hessian(gradient, w, step):
    """gradient(w) gives a (W,) vector, and step is the nudge ε. Return (W, W)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("hessian", hessian)

# %%
second_derivatives = ck.use("hessian", hessian)


def eigenvalues(net, data):
    """Of the Hessian, from the smallest to the largest."""
    K = second_derivatives(lambda w: ck.loss_and_gradient(net.with_weights(w), data)[1], net.weights, 1e-5)
    return np.linalg.eigvalsh(K)


# %% [markdown]
r"""
## Three diagnoses

Now we can examine the three networks. The first is still creeping, so we let `ck.ConjugateGradient`, a much
quicker method from lesson 09, take it to where it would come to rest.
"""

# %% tags=["slides"] headline="Three stalled networks, examined"
nets = [ck.train(stalled["first"].network, valley, ck.ConjugateGradient(), 2000).network, *(stalled[name].network for name in ("second", "third"))]
lengths = [np.linalg.norm(ck.loss_and_gradient(net, data)[1]) for net, (_, data, _) in zip(nets, cases.values())]
spectra = [eigenvalues(net, data) for net, (_, data, _) in zip(nets, cases.values())]
plots.table({"": list(cases), "gradient's length": [f"{g:.0e}" for g in lengths],
             "lowest eigenvalue": [s[0] for s in spectra], "highest": [s[-1] for s in spectra],
             "eigenvalues within ±0.001": [f"{np.sum(np.abs(s) < 0.001)} of {len(s)}" for s in spectra]}, 4)

# %% tags=["claim"]
assert lengths[0] < 1e-7 and spectra[0][0] > 1e-5
assert lengths[1] < 1e-12 and spectra[1][0] < -0.3
assert 0 < lengths[2] < 1e-4 and np.abs(spectra[2][:-1]).max() < 1e-3

# %% [markdown]
r"""
**The first is in a local minimum.** Its gradient has vanished, and every direction curves upward. One does so
very gently, and that number alone would settle nothing. But the network has come to rest, and the other three
are clearly curved. Compare the third, which is still moving, with sixteen flat directions.

The first network's one hidden unit can follow only one side of a U-shaped target, and it has chosen the
smaller side. To reach the other it would have to get worse first. Small steps never will, so there are two
cures. One is to **restart** from new random weights, and keep the best run. The other is **noise**: the
large, jittery steps of online learning can knock a network out of a shallow dip, and they leave a deep one
less readily.
"""

# %%
restarts = ck.train(ck.Network([1, 1, 1], copies=100, seed=0), valley, ck.GradientDescent(0.3), 2000)
trapped = nets[0].with_weights([nets[0].weights] * 100)
shaken = ck.train(trapped, ck.datasets.batches(valley, 1, copies=100, seed=0), ck.GradientDescent(0.5), 2000).network
cooled = ck.train(shaken, valley, ck.GradientDescent(0.3), 2000)
print(f"In the deeper minimum: {np.sum(restarts.error < 0.11)} of 100 restarts, "
f"and {np.sum(cooled.error < 0.11)} of 100 after shaking.")

# %% tags=["slides", "drawing"]
ax = plots.figure("One hidden unit, two minima", "x", "y")
ax.plot(x, valley.y, "--", color=plots.TRUTH, linewidth=1, label="target")
for net, name in [(nets[0], "local"), (restarts.network[restarts.error.argmin()], "deepest")]:
    ax.plot(x, net.predict(x), label=f"{name}: E = {ck.loss_and_gradient(net, valley)[0]:.2f}")
plots.show("A U-shaped target. One network follows its lower left side, and the other its higher right side.")

# %% tags=["claim"]
assert 75 <= np.sum(restarts.error < 0.11) < 100 and np.sum(cooled.error < 0.11) >= 30

# %% [markdown]
r"""
**The second is on a saddle.** Its gradient is zero, but one eigenvalue is strongly negative. With small
weights its output is about $uvx$. Neither weight can do anything while the other is 0, but raising both
together lowers the error. Along that eigenvector, our factor $1 - \eta\lambda$ is *greater* than 1, so any
nudge at all grows by itself. The cure is the smallest push.

**The third is on a plateau.** One direction, which is mostly the output's bias, is curved, and it has settled
there by answering ½. In the other sixteen there is neither slope nor curvature to speak of. Its tiny weights
make it almost linear, and to a linear network XOR offers no hint at all. A nudge is no use here. The cure is
to cross it, by patience or by longer strides, or not to start on it.
"""

# %% tags=["slides", "drawing"]
left, right = plots.figure("A nudge frees a saddle; a plateau needs a better start", "epoch", "error E", panels=["The saddle, nudged by", "XOR, from weights within"])
escapes, crossings = {}, {}
for size, colour in zip((1e-12, 1e-6, 1e-2), plots.shades(3)):
    escapes[size] = ck.train(ck.Network([1, 1, 1], init=size, copies=50, seed=0), slope, ck.GradientDescent(0.3), 400).loss
    plots.band(left, range(400), escapes[size], color=colour, label=f"{size:g}")
for size, colour in zip((0.1, 1.0), plots.SERIES):
    crossings[size] = ck.train(ck.Network([2, 4, 1], "logistic", "logistic", init=size, copies=50, seed=0), xor, ck.GradientDescent(10), 6000).loss
    plots.band(right, range(6000), crossings[size], color=colour, label=f"±{size:g}")
left.legend(loc="center right"), right.legend(loc="center left", bbox_to_anchor=(0.07, 0.5))
plots.show("Each nudge ends in a sudden fall, later for smaller nudges. "
"On XOR small starting weights wait thousands of epochs, and larger ones fall at once.")

# %% tags=["claim"]
waits = {size: np.median(np.sum(loss > 0.1, axis=0)) for size, loss in (escapes | crossings).items()}
assert 1.7 < waits[1e-12] / waits[1e-6] < 2.3 and waits[0.1] > 15 * waits[1.0]
assert abs(waits[1e-12] - waits[1e-6] - np.log(1e6) / np.log(1 - 0.3 * spectra[1][0])) < 5

# %% [markdown] tags=["slides"] headline="The condition number" captions=["The stiffest direction limits the rate.", "The softest sets the pace, so the steps needed grow with their ratio."]
r"""
A push a million times smaller only adds about a hundred epochs to the wait, since it grows by a fixed factor
at each step. That is why saddles delay real networks but seldom hold them.

## The ravine

The commonest trouble never stops a run. It only makes it slow. There is one rate for all $W$ parabolas, and
the stiffest sets the limit:

$$\eta < \frac{2}{\lambda_{\max}} .$$

In the softest direction, the distance then shrinks by the factor $1 - \eta\lambda_{\min}$, which is at best
$1 - 2\lambda_{\min}/\lambda_{\max}$. For small $a$, $(1 - a)^{1/a}$ is about 0.37, so to cut the distance to
about a third takes $1/(\eta\lambda_{\min})$ steps. So the number of steps is in proportion to

$$\kappa = \frac{\lambda_{\max}}{\lambda_{\min}},$$

the **condition number**. The walker bounces from wall to wall, while creeping along the floor.

Does the limit hold in a real network? We train a 1-3-1 network to predict penguins' masses, measure its
largest eigenvalue, and then go on with rates on either side of the limit.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** The limit $2/\lambda_{\max}$ was derived for a perfect bowl. How near will it be for a real network?

<details><summary>Answer</summary>

Within a few percent. Close to a minimum, every smooth surface is a bowl.

</details>
"""

# %%
flipper, mass = ck.datasets.penguins(inputs=["flipper_length_mm", "body_mass_g"]).x.T
uncentred = ck.Dataset(flipper / 100, mass / 1000 - 4)  # in decimetres: all near 2
scaled = ck.datasets.Scaling.fit(uncentred)(uncentred)

settled = ck.train(ck.Network([1, 3, 1], seed=0), scaled, ck.GradientDescent(0.1), 3000).network
limit, shares = 2 / eigenvalues(settled, scaled)[-1], np.array([0.02, 0.95, 1.05])
jogged = settled.with_weights([settled.weights + 0.001] * 3)

# %% tags=["slides", "drawing"]
ax = plots.figure(f"The Hessian foretells the limit, η = {limit:.2f}", "epoch", "change in the weights", yscale="log")
moves = np.linalg.norm(np.diff([run.weights for run in ck.steps(jogged, scaled, ck.GradientDescent(limit * shares), 40)], axis=0), axis=2)
for share, move, colour in zip(shares, moves.T, plots.shades(3)):
    ax.plot(move, color=colour, label=f"{share:.0%} of the limit")
plots.show("Just below the limit the steps shrink and level off. Just above it they grow steadily. "
"At a fiftieth of it they are tiny throughout.")

# %% tags=["claim"]
for seed in range(10):
    rested = ck.train(ck.Network([1, 3, 1], seed=seed), scaled, ck.GradientDescent(0.1), 2000).network
    rule = ck.GradientDescent(2 / eigenvalues(rested, scaled)[-1] * shares[1:])
    tested = ck.train(rested.with_weights([rested.weights + 0.001] * 2), scaled, rule, 120)
    rises = tested.loss.max(axis=0) - ck.loss_and_gradient(rested, scaled)[0]
    assert rises[0] < 2e-5 < 1e-4 < rises[1]

# %% [markdown]
r"""
Five percent below the limit a small disturbance fades, and leaves only the slow creep along the floor. Five
percent above, it grows by a tenth at every step. So the cure for a bad step size is a number that can be
measured.

Where do ravines come from? The usual source is inputs that are not centred. When every $x$ is near 2, raising
a weight does almost the same as raising its bias by twice as much. Doing both together changes every output a
great deal: a steep wall. Trading one against the other changes almost nothing: a flat floor. We can catch a
run in the act by its **turn**, the cosine of the angle between one gradient and the next, which is 1 on a
straight road and −1 in a zigzag. We count an epoch as a zigzag when its turn is below 0.
"""


# %% tags=["slides"] headline="Uncentred inputs dig a ravine"
def examine(data, rate):
    """The median error, the median λ max, and the share of epochs with a turn below 0."""
    runs = list(ck.steps(ck.Network([1, 3, 1], copies=20, seed=0), data, ck.GradientDescent(rate), 300))
    moves = np.diff([run.weights for run in runs], axis=0)
    stiffest = [eigenvalues(runs[-1].network[k], data)[-1] for k in range(20)]
    return np.median(runs[-1].error), np.median(stiffest), np.mean(np.vecdot(moves[1:], moves[:-1]) < 0)


trials = {"near 2, η = 0.05": (uncentred, 0.05), "near 2, η = 0.2": (uncentred, 0.2), "scaled, η = 0.2": (scaled, 0.2)}
found = np.array([examine(*trial) for trial in trials.values()])
plots.table({"input": list(trials), "error after 300 epochs": found[:, 0], "λ max": found[:, 1], "share of zigzags": found[:, 2]}, 2)

# %% tags=["claim"]
assert found[:2, 0].min() > 2 * found[2, 0] and found[:2, 1].min() > 1.5 * found[2, 1] and found[1, 2] > 0.12 > 0.05 > found[::2, 2].max()

# %% [markdown]
r"""
With the input near 2, a small rate creeps and a larger one breaks into zigzags, and neither gets far. It is
the same problem and the same network in the last row, where preparing the input has filled the ravine in. For
a single linear unit we can give $\kappa$ itself, since its Hessian is just the mean product of its inputs,
the constant 1 among them. Centring and scaling each remove a large factor.
"""

# %%
versions = {"as measured": uncentred.x, "centred": uncentred.x - uncentred.x.mean(), "centred and scaled": scaled.x}
conditions = [np.linalg.cond(columns.T @ columns) for inputs in versions.values() for columns in [np.insert(inputs, 0, 1, axis=1)]]
plots.table({"the input": list(versions), "κ": conditions}, 0)

# %% tags=["claim"]
assert conditions[0] / conditions[1] > 20 and np.isclose(conditions[2], 1)

# %% [markdown] tags=["slides"] headline="Paralysis"
r"""
## Paralysis

A tanh unit whose sum is beyond about ±3 is saturated. Its slope is near 0, so the $\delta$ of lesson 05 is
near 0, however large its blame. When that happens on nearly every pattern, the unit stops learning, and the
very gradient that should shrink its weights is gone.

> **Paralysis** is a plateau that the network has made for itself, out of large weights.

Luckily it needs no Hessian. Just look at the hidden values.
"""

# %% [markdown] tags=["task"] exercise="saturation"
r"""
### Exercise 7.2: detect it (warm-up)

A tanh unit is **saturated** when its value is close to −1 or 1. Its slope is then near 0, so it hardly
learns. The table `h` holds the values of $H$ tanh units, with one row for each of $P$ patterns.

For each unit, find the share of the patterns on which its absolute value is greater than `level`.
"""


# %% tags=["answer"]
def saturation(h, level):
    """h is (P, H), the hidden values. Return (H,), each between 0 and 1."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("saturation", saturation)

# %% [markdown] tags=["slides"] headline="Weight decay" captions=["Charge for large weights, and each shrinks by a fixed share at every step."]
r"""
There are three common ways to cause paralysis. One is a few steps that are far too large. Another is
**collinear** inputs, which all say nearly the same thing. If an input is repeated 200 times, all 200 weights
get the same change, and the sum moves 200 times as far. The third is simply to start with weights that are
too large.

There are also three cures. We can take smaller steps from the beginning. We can use an activation with no
flat tail, such as **asinh**, $\ln(s + \sqrt{s^2 + 1})$, which is S-shaped but goes on rising like a
logarithm. Or we can add to the error a charge for large weights, with a strength $\alpha$, leaving the biases
free:

$$E + \tfrac12\,\alpha\sum w^2 \qquad\Longrightarrow\qquad w \leftarrow (1 - \eta\alpha)\,w - \eta\,\frac{\partial E}{\partial w}.$$

This is **weight decay**. At every step each weight shrinks by a fixed share, and that pull does not pass
through any unit's slope. We try every cure on every cause, with 50 networks learning XOR.
"""

# %%
saturated = ck.use("saturation", saturation)


def treat(cause, hidden="tanh", rate=0.5, decay=0.0):
    """How many of 50 networks learn XOR, and how saturated they were after ten epochs."""
    data = xor.replace(x=np.repeat(2 * xor.x - 1, 200 if cause == "collinear inputs" else 1, axis=1))
    net = ck.Network([data.x.shape[1], 4, 1], hidden, "logistic", copies=50, seed=0, dtype="float32")
    net.layers[0].weights[...] *= 100 if cause == "large start" else 1
    early = ck.train(net, data, ck.GradientDescent(rate * (80 if cause == "large steps" else 1)), 10, loss="cross_entropy").network
    late = ck.train(early, data, ck.GradientDescent(rate), 1500, loss="cross_entropy", penalty=ck.WeightDecay(decay))
    return np.sum(ck.accuracy(late.network, data) == 1), np.mean([saturated(h, 0.99) for h in early.predict(data.x, layer=0)])


# %% tags=["slides"] headline="Curing paralysis"
causes = ["none", "large steps", "collinear inputs", "large start"]
cures = {"no cure": {}, "a tenth of the rate": {"rate": 0.05}, "asinh": {"hidden": "asinh"}, "decay 0.01": {"decay": 0.01}}
outcomes = {cure: [treat(cause, **settings) for cause in causes] for cure, settings in cures.items()}
plots.table({"cause": causes, "saturated": [f"{share:.0%}" for _, share in outcomes["no cure"]]}
            | {f"solved: {cure}": [solved for solved, _ in results] for cure, results in outcomes.items()})

# %% tags=["claim"]
solved = {cure: dict(zip(causes, [count for count, _ in results])) for cure, results in outcomes.items()}
assert solved["no cure"]["none"] >= 48 and all(solved["no cure"][cause] < 40 and solved["asinh"][cause] > 42 for cause in causes[1:])
assert min(solved["a tenth of the rate"][cause] for cause in causes[1:3]) > 42 > 20 > solved["a tenth of the rate"]["large start"]
assert solved["decay 0.01"]["large start"] > 42 > 40 > max(solved["decay 0.01"][cause] for cause in causes[1:3])
assert outcomes["no cure"][0][1] < 0.1 and all(share > 0.4 for _, share in outcomes["no cure"][1:])

# %% [markdown]
r"""
After only ten epochs, the saturation already tells the sick networks from the healthy ones. And each cure has
its own patients. Smaller steps *prevent* paralysis, but are no help to a network that was born with it. Decay
melts oversized weights, but it does nothing about biases that a wild step has blown up, and it cannot keep up
with a step that is 200 times too long at every epoch. The activation with no flat tail rescues all three,
which is one reason why modern networks have largely given up sigmoids for the ReLU, whose upper side never
saturates.

And lesson 05's 2-2-1 networks that never learned XOR? We can examine them now.
"""

# %%
pairs = ck.train(ck.Network([2, 2, 1], "logistic", "logistic", copies=100, seed=0), xor, ck.GradientDescent(10), 2000)
failed = pairs.network[pairs.error > 0.01]
later = ck.train(failed, xor, ck.GradientDescent(10), 4000).network
flat = np.median([np.sum(np.abs(eigenvalues(failed[k], xor)) < 0.001) for k in range(failed.copies)])
largest = [np.median(np.abs(net.weights).max(axis=1)) for net in (failed, later)]
print(f"{failed.copies} failures, with {flat:.0f} of 9 eigenvalues near 0. "
f"The largest weight grows from {largest[0]:.1f} to {largest[1]:.1f}.")

# %% tags=["claim"]
assert flat >= 7 and 7 < largest[0] < largest[1] - 1

# %% [markdown]
r"""
They are often called local minima, but they are not at rest. They are sliding out along a plateau of their
own making, with ever larger weights.

Saturation also digs ravines. The curvature that a unit contributes dies away with its slope, so the saturated
units make directions that are almost flat, while any that are still steep keep theirs stiff. Here is the
ratio of the largest eigenvalue to the median one, as the hidden weights of 20 random networks are scaled up.
"""

# %%
base, ratios = ck.Network([2, 4, 1], copies=20, seed=0), {}
for factor in (1, 3, 10, 30):
    swollen = base.with_weights(base.weights)
    swollen.layers[0].weights[...] *= factor
    swollen.layers[0].biases[...] *= factor
    sizes = np.abs([eigenvalues(swollen[k], xor) for k in range(20)])
    ratios[factor] = np.median(sizes.max(axis=1) / np.median(sizes, axis=1))
plots.table({"hidden weights ×": list(ratios), "largest / median curvature": [f"{ratio:,.0f}" for ratio in ratios.values()]})

# %% tags=["claim"]
assert ratios[1] < ratios[10] < ratios[30] and ratios[30] > 100 * ratios[1]

# %% [markdown] tags=["slides"] headline="Momentum" captions=["Let each move keep a share μ of the one before."]
r"""
## Momentum

In a ravine, the part of the gradient that points along the floor is small but always the same. The part
across it is large, but changes sign at every step. If we added up the recent gradients, the first would pile
up and the second would cancel. So let each move keep a share $\mu$ of the one before:

$$\Delta\mathbf w \leftarrow \mu\,\Delta\mathbf w - \eta\,\nabla E .$$

That share is the **momentum**, and 0.9 is a usual value. It turns the walker into a heavy ball rolling in a
thick liquid: the slope changes its velocity and not its position, and drag takes the part $1 - \mu$ of the
velocity at each step.
"""

# %% [markdown] tags=["task"] exercise="momentum_step"
r"""
### Exercise 7.3: one step with momentum

In gradient descent with **momentum**, each move $\Delta\mathbf w$ keeps a share $\mu$ of the move before it:

$$\Delta\mathbf w \leftarrow \mu\,\Delta\mathbf w - \eta\,\nabla E .$$

Here $\nabla E$ is the gradient of the error, and $\eta$ is the learning rate, `rate`. The new move is then
added to the weights. Write one such step.
"""


# %% tags=["answer"]
def momentum_step(w, gradient, move, rate, mu):
    """w, gradient and the last move are (W,). Return the new weights, and the move that was just made."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("momentum_step", momentum_step)

# %% [markdown] tags=["slides"] headline="Faster along the floor, calmer across it" captions=["On a steady slope:", "In a zigzag:", "So the limit on the rate has risen."]
r"""
On a steady slope $g$, the move grows until it no longer changes. Then $\Delta w = \mu\,\Delta w - \eta g$,
and so

$$\Delta w = -\frac{\eta}{1 - \mu}\,g .$$

We call $\eta/(1 - \mu)$ the **effective rate**. With $\mu = 0.9$, it is ten times the stride. Now let the
gradient alternate between $g$ and $-g$. The moves settle into alternating too, so the one before $\Delta w$
was $-\Delta w$. Then $\Delta w = -\mu\,\Delta w - \eta g$, and

$$\Delta w = -\frac{\eta}{1 + \mu}\,g .$$

That is only about half the stride. A zigzag is just what happens at the edge of stability, where the walker
jumps from $w$ to $-w$ and back. There the move is $-2w$ and the gradient is $\lambda w$, so
$2 = \eta\lambda/(1 + \mu)$, and the limit on the rate has risen:

$$\eta < \frac{2\,(1 + \mu)}{\lambda_{\max}} .$$

Let us measure all three with your function.
"""

# %%
roll = ck.use("momentum_step", momentum_step)


def stride(mu, alternate):
    """The size of the move in the long run, with η = 1 and a gradient of size 1."""
    w, move = np.zeros(1), np.zeros(1)
    for t in range(500):
        w, move = roll(w, np.array([(-1.0) ** t if alternate else 1.0]), move, 1.0, mu)
    return abs(move[0])


def largest_stable_rate(mu):
    """In a parabola with λ = 1, trying 400 rates at once."""
    rates, w, move = np.linspace(0.01, 4, 400), np.ones(400), np.zeros(400)
    for _ in range(300):
        w, move = roll(np.clip(w, -1e9, 1e9), rates * w, np.clip(move, -1e9, 1e9), 1.0, mu)
    return rates[np.abs(w) < 1].max()


# %% tags=["slides"] headline="Momentum: theory and measurement"
mus = np.array([0, 0.5, 0.9])
measured = np.array([[stride(mu, False), stride(mu, True), largest_stable_rate(mu)] for mu in mus]).T
plots.table({"μ": mus, "steady slope": measured[0], "1/(1 − μ)": 1 / (1 - mus), "zigzag": measured[1], "1/(1 + μ)": 1 / (1 + mus),
             "largest stable η": measured[2], "2(1 + μ)": 2 * (1 + mus)}, 2)

# %% tags=["claim"]
assert np.allclose(measured, [1 / (1 - mus), 1 / (1 + mus), 2 * (1 + mus)], atol=0.021)

# %% [markdown]
r"""
With $\mu = 0.9$, along the floor the ball goes 19 times as far as it does across, for the same gradient. With
both settings at their best, the steps needed fall from about $\kappa$ to about $\sqrt\kappa$, a result of
Polyak's that you can test in exercise 7.5. Stored speed also carries the ball over plateaus and through
shallow minima. Try each button.
"""

# %% tags=["slides", "lab"]
ck.labs.momentum()

# %% [markdown]
r"""
And in a real network? `ck.train` accepts any function `step(weights, gradient, state)` that returns the new
weights and its state. The state is yours to fill, and starts as an empty dictionary. We wrap your function in
one, and send it down the penguins' ravine, with $\eta = 0.03$ and $\mu = 0.95$. The walker gets $\eta = 0.1$.
"""


# %%
def ball(weights, gradient, state, rate, mu):
    weights, move = roll(weights, gradient, state.get("move", np.zeros_like(weights)), rate, mu)
    return weights, {"move": move}


population = ck.Network([1, 3, 1], copies=20, seed=0)
rolled = ck.train(population, uncentred, partial(ball, rate=0.03, mu=0.95), 1500)
walked = ck.train(population, uncentred, ck.GradientDescent(0.1), 1500)

# %% tags=["slides", "drawing"]
ax = plots.figure("Momentum runs down the ravine that the walker creeps along", "epoch", "error E", ylim=(0, 0.4))
plots.band(ax, range(1500), walked.loss, **plots.look("gradient descent"))
plots.band(ax, range(1500), rolled.loss, **plots.look("momentum"))
plots.show("Gradient descent falls slowly through 1,500 epochs. With momentum the error reaches its floor "
"within a few hundred.")

# %% tags=["claim"]
assert np.allclose(rolled.loss[:100], ck.train(population, uncentred, ck.GradientDescent(0.03, 0.95), 100).loss)
for rate in (0.05, 0.1, 0.2):
    assert np.median(rolled.loss[499]) < np.median(ck.train(population, uncentred, ck.GradientDescent(rate), 1500).error)

# %% [markdown] tags=["task"] exercise="ravine_numbers"
r"""
### Exercise 7.4: by hand

The eigenvalues of the Hessian are the curvatures of the error, each in its own direction. In a **ravine**,
one direction is strongly curved. The other is weakly curved, and is called the **floor**.

Take a direction with the curvature $\lambda$. Each step of plain gradient descent, with the rate $\eta$,
multiplies the distance from the minimum by $1 - \eta\lambda$. Descent diverges if the distance grows in any
direction.

With the momentum $\mu$, a direction is stable if $\eta\lambda < 2\,(1 + \mu)$. On a steady slope, the
**effective rate** is $\eta/(1 - \mu)$. Give three decimals.
"""

# %% tags=["problem"]
ck.problem("ravine_numbers")

# %% tags=["answer"]
ravine_numbers = (..., ..., ..., ...)  # limit, factor, limit_with_momentum, effective

# %% tags=["check"]
ck.check("ravine_numbers", ravine_numbers)

# %% [markdown] tags=["task"] exercise="tune_the_ball"
r"""
### Exercise 7.5: one more knob (harder)

Gradient descent with momentum has two settings, the rate $\eta$ and the momentum $\mu$, and they interact.
Each step adds the move $\Delta\mathbf w \leftarrow \mu\,\Delta\mathbf w - \eta\,\nabla E$ to the weights. It
is stable only if $\eta < 2\,(1 + \mu)/\lambda_{\max}$, where $\lambda_{\max}$ is the largest curvature.

The error $E = \frac12(w_1^2 + 100\,w_2^2)$ has the curvatures 1 and 100. Start at $(1, 1)$, with no earlier
move. Find a rate and a momentum that end within 0.002 of the minimum after 60 steps.

You need not guess. With too little momentum, $w_1$ falls too slowly. With too much, the weights oscillate,
and their distance from the minimum shrinks only by the factor $\sqrt\mu$ at each step. So find the $\mu$ for
which $(\sqrt\mu)^{60}$ is about a tenth of 0.002. Then take about nine tenths of the limit on the rate.
"""

# %% tags=["answer"]
tune_the_ball = (..., ...)  # rate, mu

# %% tags=["check"]
ck.check("tune_the_ball", tune_the_ball)

# %% [markdown] tags=["task"] exercise="clinic"
r"""
### Exercise 7.6: the clinic

The figure shows five runs of plain gradient descent, A to E. Each run has a different problem. They do not
all learn the same data, so compare the shapes of the error curves, and not their heights.

For each run you see the error, the length of the gradient, and two more curves. The **turn** is the cosine
of the angle between one gradient and the next. The last curve is the share of the hidden values that are
**saturated**, which means close to −1 or 1.

Give each run the number of its problem:

1. The learning rate is too large.
2. The learning rate is too small.
3. **Paralysis**: very large weights have stopped the hidden units from learning.
4. A start near a **saddle**: a level point where the error curves up in some directions and down in others.
5. A **plateau**: a wide region where the error is nearly flat.
"""

# %% tags=["slides", "exhibit"]
plots.charts("Five patients", ck.exercises.patients())
plots.show("Four charts for each of five runs: the error, the gradient's length, "
"the turn and the saturation, by epoch.")

# %% tags=["answer"]
clinic = (..., ..., ..., ..., ...)  # A, B, C, D, E

# %% tags=["check"]
ck.check("clinic", clinic)

# %% tags=["claim"]
A, B, C, D, E = (list(chart.values()) for chart in ck.exercises.patients().values())
assert ck.check("tune_the_ball", (0.9 * 2 * 1.753 / 100, 0.0002 ** (1 / 30)), remember=False).passed
assert A[3].min() > 0.95 and max(p[3].max() for p in (B, C, E)) < 0.5 and np.median(D[2]) < -0.9
assert B[1].min() > 0.05 and B[2].min() > 0.99 and C[1][0] < 1e-9 < 0.01 < C[1].max() and E[1][100:].max() < 1e-3

# %% [markdown] tags=["task"] exercise="decay_lifts"
r"""
### Exercise 7.7: what decay does to a ravine (written, hard)

The **Hessian** of an error is the matrix of its second derivatives. Its **condition number** is its largest
eigenvalue divided by its smallest. The number of steps that gradient descent needs is in proportion to the
condition number.

A quadratic error has a Hessian with the eigenvalues 0.001 and 10. We add **weight decay**, the penalty
$\frac12\alpha\sum_i w_i^2$ on all the weights $w_i$, with $\alpha = 0.01$. What happens to the Hessian, to
its eigenvalues, and to the condition number? What do we lose in return?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Before you say "local minimum", look at the gradient, the eigenvalues and the hidden values.
>
> The stiffest direction limits the rate to $2/\lambda_{\max}$, and the softest sets the pace. Centre and
> scale the inputs.
>
> Momentum multiplies a steady gradient by $1/(1 - \mu)$, and a zigzag by $1/(1 + \mu)$.

Plateaus, paralysis and ravines have one thing in common: the *size* of the gradient is a bad guide to the
size of the step. It is tiny where we should stride, and huge where we should tiptoe. What if we ignored it
altogether? That is lesson 08.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** B. T. Polyak, "Some methods of speeding up the convergence of iteration methods", *USSR
Computational Mathematics and Mathematical Physics* 4 (1964), has the heavy ball. Y. LeCun, L. Bottou, G. B.
Orr and K.-R. Müller, "Efficient BackProp", in *Neural Networks: Tricks of the Trade* (1998), explains
training by the Hessian's eigenvalues.
"""
