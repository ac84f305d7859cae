# %% [markdown]
r"""
# 09 · Second-order methods

Generations of engineers have met neural networks through one exercise in MATLAB. You are given twenty
measurements of a rising curve. You fit a 1-5-1 network, with tanh units and a linear output, for 100 epochs,
and the reference run reaches a mean squared error of 0.00455531. Let us try that with our best methods so
far.
"""

# %%
import timeit

import numpy as np

import coursekit as ck
from coursekit import plots

# %%
table, REFERENCE = ck.datasets.twenty_points(), 0.00455531
starts = ck.Network([1, 5, 1], copies=100, seed=0)
tries = {"momentum": ck.GradientDescent(0.1, 0.9), "RPROP": ck.Rprop(), "LM": ck.LevenbergMarquardt()}
runs = {name: ck.train(starts, table, optimizer, 100) for name, optimizer in tries.items()}
print("At x = 0.1, 0.2, ..., 2.0, y is\n", table.y[:, 0])

# %% tags=["slides", "drawing"]
ax = plots.figure("In 100 epochs, only one method passes the mark", "epoch", "mean squared error", yscale="log")
for name, run in runs.items():
    plots.band(ax, range(1, 101), 2 * run.loss, **plots.look(name))  # our E is half the mean squared error
ax.axhline(REFERENCE, color=plots.TRUTH, linestyle="--", linewidth=1, label="the reference")
plots.show("Momentum and RPROP stay above the reference line. The curve marked LM plunges in ten epochs "
"and ends below it.")

# %% tags=["claim"]
passed = {name: np.sum(2 * run.error <= REFERENCE) for name, run in runs.items()}
assert passed["LM"] >= 90 and passed["momentum"] + passed["RPROP"] <= 5
assert np.median(runs["LM"].loss[9]) < min(np.median(runs[name].error) for name in ("momentum", "RPROP"))

# %% [markdown] tags=["slides"] headline="The quadratic model" captions=["Near here, the error is a slope and a curvature.", "Newton's method goes straight to the model's bottom."]
r"""
The third method, MATLAB's default, has gone further in ten epochs than the others in a hundred. It is called
Levenberg-Marquardt, and it knows something that they do not: the curvature. Methods that use second
derivatives are called **second-order**.

After this lesson you will be able to derive Newton's method and its three practical descendants, write two of
them, and work out when their speed is worth their cost.

## Newton's single step

Suppose that we move the weights by $\Delta\mathbf w$. By lesson 07, the gradient changes along the way from
$\mathbf g$ to about $\mathbf g + K\Delta\mathbf w$, where $K$ is the Hessian. Its mean on the way is
$\mathbf g + \frac12K\Delta\mathbf w$, and the error changes by that mean times the move. This gives the
**quadratic model**:

$$E(\mathbf w + \Delta\mathbf w) \approx E + \mathbf g\cdot\Delta\mathbf w + \tfrac12\,\Delta\mathbf w^\top K\,\Delta\mathbf w .$$

Gradient descent keeps only the slope, and a slope has no bottom, which is why it needs a rate. A bowl has a
bottom, where the model's gradient, $\mathbf g + K\Delta\mathbf w$, is zero. Go straight there:

$$\Delta\mathbf w = -K^{-1}\mathbf g .$$

This is **Newton's method**. Along each eigenvector it divides the gradient by that direction's own curvature.
In other words, it gives each direction the perfect rate, $1/\lambda_i$, and the condition number no longer
matters.
"""

# %% tags=["slides"]
ws = np.linspace(-2.6, 2.6, 200)
places = {"Near the bottom, it is a good guess": 0.45, "Further out, it overshoots": 0.85, "Where the ground curves down, it has a top": 1.8}
for ax, w in zip(plots.figure("Newton jumps to the turning point of a parabola that fits here", "w", "error E", panels=[name.replace(", ", ",\n") for name in places], ylim=(-0.9, 2.4), size=(9, 3.4)), places.values()):
    E, g, curvature = np.log(1 + w**2 / 1.5), 2 * w / (1.5 + w**2), 2 * (1.5 - w**2) / (1.5 + w**2) ** 2
    ax.plot(ws, np.log(1 + ws**2 / 1.5), color=plots.TRUTH, label="the error")
    ax.plot(ws, E + g * (ws - w) + curvature * (ws - w) ** 2 / 2, "--", color=plots.MODEL, label="the quadratic model")
    ax.annotate("", (np.clip(w - g / curvature, -2.6, 2.6), E), (w, E), arrowprops={"arrowstyle": "->", "color": plots.HELD_OUT, "linewidth": 2})
    ax.plot(w, E, "o", color=plots.HELD_OUT, label="here, and the jump")
plots.show("A valley with a parabola fitted at three places. The jump lands near the bottom, then far up the other side, and then goes the wrong way.")

# %% [markdown]
r"""
With one weight we can see the whole idea, and its dangers too. The parabola has the right height, slope and
curvature where we stand, and knows nothing else. In the third picture its top is off to the right, and
that is where Newton goes.
"""

# %% [markdown] tags=["task"] exercise="newton_step"
r"""
### Exercise 9.1: Newton's step (warm-up)

An error depends on $W$ weights. At the present weights it has the gradient $\mathbf g$ and the Hessian $K$,
the matrix of its second derivatives. **Newton's method** changes the weights by

$$\Delta\mathbf w = -K^{-1}\mathbf g .$$

Take one such step, and return the new weights.
"""


# %% tags=["answer"]
def newton_step(w, gradient, K):
    """w and gradient are (W,), and K is (W, W). Return the new weights."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("newton_step", newton_step)

# %%
newton = ck.use("newton_step", newton_step)


def newtons_path(toy, start, steps):
    path = [np.array(start)]
    for _ in range(steps):
        w = path[-1]
        K = np.array([(toy.gradient(w + nudge) - toy.gradient(w - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(2)])
        path.append(newton(w, toy.gradient(w), K))
    return np.array(path)


ravine, saddle = ck.datasets.surface("slanting ravine"), ck.datasets.surface("saddle")

# %% tags=["slides", "drawing"]
left, right = plots.figure("Newton goes to where the gradient is zero, whatever is there", panels=["A ravine: one step", "A saddle: it climbs"])
plots.terrain(left, ravine)
plots.path(left, ck.descend(ravine, ravine.start, ck.GradientDescent(0.065), 40).path, "gradient descent")
plots.path(left, newtons_path(ravine, ravine.start, 1), "Newton")
saddle.start = (0.8, 0.3)
plots.terrain(right, saddle)
plots.path(right, newtons_path(saddle, saddle.start, 5), "Newton")
plots.show("In the ravine, one straight line to the bottom beside a long zigzag. Near the saddle, "
"Newton's path ends on the pass between the two minima.")

# %% tags=["claim"]
assert np.allclose(newtons_path(ravine, ravine.start, 1)[-1], 0, atol=1e-8)
climb = newtons_path(saddle, saddle.start, 5)
assert np.allclose(climb[-1], 0, atol=1e-6) and saddle.error(climb[-1]) > saddle.error(climb[0])

# %% [markdown] tags=["slides"] headline="Three things wrong with Newton"
r"""
On a quadratic it is perfect. On the right it has walked *uphill*, to the pass, because dividing by a negative
curvature turns the step round. Networks are full of saddles, so raw Newton is of no use to us. It has three
faults.

> The Hessian is costly to find, and has $W^2$ entries to keep.
>
> Negative curvature sends it the wrong way.
>
> Far from here, the quadratic model may be nonsense.
"""

# %% [markdown] tags=["slides"] headline="Quickprop" captions=["Each weight takes Newton's step, with the curvature that its last move has measured."]
r"""
## Quickprop: one weight at a time

The cheapest way out is to pretend that the weights do not interact. Then each needs only its own curvature,
and its last move has just measured that: the gradient changed from $g_{\text{old}}$ to $g$ over a distance
$\Delta w_{\text{old}}$. Newton's step with that curvature is

$$\Delta w = -\,\frac{g}{(g - g_{\text{old}})/\Delta w_{\text{old}}} = \frac{g}{g_{\text{old}} - g}\;\Delta w_{\text{old}} .$$

This is Scott Fahlman's **Quickprop**, of 1988. It needs some guards. No move may be more than 1.75 times the
last. If the slope has steepened, so that the parabola has no bottom, the weight goes on the same way by that
much. And a little gradient descent, with a rate to tune, gets each weight going. It is often very quick, but
like RPROP it cannot see a ravine that slants.
"""

# %% [markdown] tags=["slides"] headline="Do not spoil what you have done" captions=["Go to the lowest point along the direction a.", "That stays finished if the next direction is conjugate to it."]
r"""
## Conjugate gradient

Here is a way to respect the interactions without ever storing them. Choose a direction $\mathbf a$, and go to
the lowest point along it. Finding that point by a few trials is a **line search**. On a quadratic we can
calculate it: after a step $t\,\mathbf a$ the slope along the line is
$\mathbf a\cdot(\mathbf g + tK\mathbf a)$, which is zero at

$$t = -\,\frac{\mathbf g\cdot\mathbf a}{\mathbf a^\top K\,\mathbf a}.$$

There the new gradient $\mathbf g'$ is at right angles to $\mathbf a$: that direction is finished. If we now
set off straight downhill, we turn through a right angle, and soon the old direction needs doing again. That
is the zigzag.

A move along a new direction $\mathbf a'$ changes the gradient by a multiple of $K\mathbf a'$. The old
direction stays finished if that change has no part along it:

$$\mathbf a^\top K\,\mathbf a' = 0 .$$

Two such directions are called **conjugate**.
"""

# %% tags=["slides"]
stiff = np.diag([1.0, 4.0])
zigzag = [np.array([4.0, 1.0])]
for _ in range(8):
    g = stiff @ zigzag[-1]
    zigzag.append(zigzag[-1] - g @ g / (g @ stiff @ g) * g)

for ax, stretch in zip(plots.figure("Conjugate directions are at right angles once the bowl is made round", "$w_1$", panels=["As it is", "With $w_2$ stretched twofold"], aspect="equal", xlim=(-1, 4.8), ylim=(-1.9, 2.5)), (1, 2)):
    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 100))
    for w in zigzag[:5]:
        ax.plot(*np.sqrt(w @ stiff @ w) * np.array([circle.real, circle.imag * stretch / 2]), color="#bbbbbb", linewidth=0.8)
    plots.path(ax, np.array(zigzag) * [1, stretch], "gradient descent")
    plots.path(ax, np.array([*zigzag[:2], [0, 0]]) * [1, stretch], "CG")
plots.show("Exact line searches zigzag down an ellipse, while the second conjugate direction goes straight to the centre. With the ellipses stretched to circles, its two steps meet at a right angle.")

# %% [markdown]
r"""
Both paths stop each time where their line just touches a contour, which is its lowest point. The grey one
then turns straight downhill. The blue one, marked CG for conjugate gradient, takes the conjugate direction,
and in two dimensions that goes through the bottom. The right-hand picture shows what the word means. In a
round bowl, any two directions at right angles can be finished one after the other. Conjugate directions are
those same pairs, squashed along with the bowl.
"""

# %% [markdown] tags=["slides"] headline="Conjugate gradient needs no Hessian" captions=["Go downhill, plus β times the old direction. The last step has measured all that β needs."]
r"""
Try downhill plus some of the old direction, $\mathbf a' = -\mathbf g' + \beta\,\mathbf a$. The condition
gives $\beta = \mathbf g'^\top K\mathbf a\,/\,\mathbf a^\top K\mathbf a$. That seems to need the Hessian, but
we have just measured $K\mathbf a$: the last step changed the gradient by
$\mathbf g' - \mathbf g = tK\mathbf a$. So

$$\beta = \frac{\mathbf g'\cdot(\mathbf g' - \mathbf g)}{\mathbf a\cdot(\mathbf g' - \mathbf g)} = \frac{\mathbf g'\cdot(\mathbf g' - \mathbf g)}{\mathbf g\cdot\mathbf g}.$$

In the denominator we used $\mathbf a\cdot\mathbf g' = 0$, and
$\mathbf a\cdot\mathbf g = -\mathbf g\cdot\mathbf g$, which holds because $\mathbf a$ was $-\mathbf g$ plus a
direction that had been finished. This is **conjugate gradient**, or CG. It is momentum, with the rate and the
momentum both calculated afresh at each step.

On a quadratic something remarkable happens: each new direction turns out to be conjugate to *all* the earlier
ones, not only the last. So every step finishes one more direction for good, and there are only $W$
directions.

> In exact arithmetic, conjugate gradient reaches the bottom of a quadratic in $W$ steps.

<details><summary>Why all the earlier ones?</summary>

Suppose that the directions so far are all conjugate, so that all are finished, and $\mathbf g'$ is at right
angles to each. Every earlier gradient is a mixture of those directions, so $\mathbf g'$ is at right angles to
them too. For an earlier direction $\mathbf a_j$, the vector $K\mathbf a_j$ is a multiple of the difference of
two earlier gradients, so $\mathbf g'\cdot K\mathbf a_j = 0$. And $\mathbf a\cdot K\mathbf a_j = 0$ by
assumption. Hence $\mathbf a'\cdot K\mathbf a_j = 0$, whatever $\beta$ is.

</details>
"""

# %% [markdown] tags=["slides"] headline="Conjugate gradient, in numbers"
r"""
Here is the picture above in numbers. The bowl is $E = \frac12(w_1^2 + 4w_2^2)$, so $K$ multiplies the first
entry of a vector by 1 and the second by 4.

| Step | $\mathbf w$ | $\mathbf g$ | $\beta$ | $\mathbf a$ | $t$ |
|---|---|---|---|---|---|
| 1 | (4, 1) | (4, 4) | | (−4, −4) | 32/80 = 0.4 |
| 2 | (2.4, −0.6) | (2.4, −2.4) | 11.52/32 = 0.36 | (−3.84, 0.96) | 0.625 |

The second direction is −1.6 times $\mathbf w$, so it points straight at the bottom, and 0.625 of it arrives
there.
"""

# %% [markdown] tags=["task"] exercise="conjugate_steps"
r"""
### Exercise 9.2: conjugate gradient on a quadratic (hard)

The error $E = \frac12\mathbf w^\top K\mathbf w$, with a symmetric matrix $K$, has the gradient
$\mathbf g = K\mathbf w$. **Conjugate gradient** starts with the direction $\mathbf a = -\mathbf g$. Each
step moves the weights to the lowest point along $\mathbf a$:

$$t = -\,\frac{\mathbf g\cdot\mathbf a}{\mathbf a^\top K\,\mathbf a}, \qquad \mathbf w \leftarrow \mathbf w + t\,\mathbf a .$$

Let $\mathbf g'$ be the gradient at the new weights. The direction for the next step is

$$\mathbf a' = -\mathbf g' + \beta\,\mathbf a, \qquad \beta = \frac{\mathbf g'\cdot(\mathbf g' - \mathbf g)}{\mathbf g\cdot\mathbf g}.$$

Take the given number of steps, and return the weights.
"""


# %% tags=["answer"]
def conjugate_steps(w, K, steps):
    """w is (W,), K is (W, W), and steps may be 0. Return the weights after that many steps."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("conjugate_steps", conjugate_steps)

# %%
conjugate = ck.use("conjugate_steps", conjugate_steps)


def bowl(seed, condition, W=10):
    """A Hessian with random eigenvectors, and a random start."""
    rng = np.random.default_rng(seed)
    axes = np.linalg.qr(rng.standard_normal((W, W)))[0]
    return rng.standard_normal(W), axes @ np.diag(np.geomspace(1, condition, W)) @ axes.T


distances = {condition: np.array([[np.linalg.norm(conjugate(*bowl(seed, condition), n)) for seed in range(30)] for n in range(11)]) for condition in (10, 1e6)}

# %% tags=["slides", "drawing"]
ax = plots.figure("Ten weights, ten steps, unless rounding interferes", "step", "distance from the bottom", yscale="log", xticks=range(11))
for (condition, found), colour in zip(distances.items(), [plots.look("CG")["color"], plots.SERIES[1]]):
    plots.band(ax, range(11), found, color=colour, marker="o", label=f"κ = {condition:,.0f}")
plots.show("With a condition number of 10, the distance drops to rounding error at step 10. "
"With a million it hardly falls.")

# %% tags=["claim"]
second = -stiff @ zigzag[1] + 0.36 * np.array([-4, -4])
assert np.allclose(zigzag[1], [2.4, -0.6]) and np.allclose(second, [-3.84, 0.96]) and np.allclose(zigzag[1] + 0.625 * second, conjugate(zigzag[0], stiff, 2))
assert distances[10][10].max() < 1e-10 < 1e-6 < np.median(distances[10][9]) and np.median(distances[1e6][10]) > 0.01
for seed in range(5):
    w, K = bowl(seed, 10)
    packaged = ck.descend(ck.Surface(lambda w, K=K: w @ K @ w / 2, lambda w, K=K: K @ w), w, ck.ConjugateGradient(), 6)
    assert np.allclose(packaged.weights, conjugate(w, K, 6))

# %% [markdown] tags=["slides"] headline="A sum of squares gives its curvature away" captions=["With the misses r and the Jacobian J:", "The misses are small and of both signs, so drop the last sum."]
r"""
At the tenth step the distance falls off a cliff. The other curve is why the theorem says "in exact
arithmetic": in a very narrow ravine, rounding spoils the conjugacy, and more steps are needed. A network's
surface is not quadratic either, so there CG simply keeps going, with a real line search of two or three
gradients a step, and starts again straight downhill whenever $\beta$ comes out negative.

## Gauss-Newton

The squared error has a special form. Write $r_p = \hat y_p - y_p$ for the miss on pattern $p$, which is minus
lesson 04's residual, so that $E = \frac1{2P}\sum_p r_p^2$. The **Jacobian** $J$ is the $(P, W)$ table of how
each output depends on each weight, $J_{pi} = \partial\hat y_p/\partial w_i$. (With $m$ outputs it has a row
for each pattern and output, $Pm$ in all.) For a straight line, $\hat y = b + ux$, row $p$ is just $(1, x_p)$.
For a network it is what backpropagation gives for that one pattern, if the output's $\delta$ is set to its
slope alone.

Differentiate $E$ once, and then again by the product rule:

$$g_i = \frac1P\sum_p r_p\,J_{pi}, \qquad K_{ij} = \frac1P\sum_p J_{pi}\,J_{pj} + \frac1P\sum_p r_p\,\frac{\partial^2\hat y_p}{\partial w_i\,\partial w_j}.$$

The last sum is the hard part, and every term of it is multiplied by a miss. When the fit is good the misses
are small and of both signs, so we drop it:

$$\mathbf g = \frac{J^\top\mathbf r}{P}, \qquad K \approx \frac{J^\top J}{P}.$$

Newton's step with this Hessian is the **Gauss-Newton** method. It needs only first derivatives. Better still,
its curvature along any direction $\mathbf q$ is $\lVert J\mathbf q\rVert^2/P$, which is never negative, so
saddles cannot attract it. You have seen the equation before: it is lesson 02's least squares, with $J$ as the
table of inputs. Gauss-Newton pretends that the network is linear in its weights, solves that problem exactly,
and repeats.
"""

# %% [markdown] tags=["task"] exercise="jacobian"
r"""
### Exercise 9.3: the Jacobian (harder)

A network with one input and $H$ hidden units computes $\hat y = c + \sum_j v_j\tanh(u_jx + b_j)$. Its
**Jacobian** $J$ has one row for each of the $P$ inputs, and one column for each weight $w_i$, biases
included. The entry $J_{pi}$ is $\partial\hat y/\partial w_i$ at the input $x_p$. These are derivatives of
the *output*, so no target appears.

Build $J$, with its columns in this order: all the $b_j$, all the $u_j$, then $c$, then all the $v_j$. Where
tanh has the value $h$, its slope is $1 - h^2$.
"""


# %% tags=["answer"]
def jacobian(x, u, b, v):
    """x is (P,); u, b and v are (H,). Return (P, 3H + 1)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("jacobian", jacobian)

# %% [markdown] tags=["slides"] headline="Levenberg-Marquardt" captions=["Add the damping ν to every eigenvalue."]
r"""
## Levenberg-Marquardt

Newton's third fault is untouched. Where a curvature is near zero, dividing by it gives an enormous step, far
beyond where the model can be trusted. Levenberg's remedy, in 1944, was to add a number $\nu$, the
**damping**, to every eigenvalue:

$$\Big(\frac{J^\top J}{P} + \nu I\Big)\,\Delta\mathbf w = -\,\mathbf g .$$

Here $I$ is the identity matrix. If $K\mathbf q = \lambda\mathbf q$, then
$(K + \nu I)\,\mathbf q = (\lambda + \nu)\,\mathbf q$, so the eigenvectors stay as they were. With $\nu$ near
0 this is Gauss-Newton. With $\nu$ large, it is $\Delta\mathbf w \approx -\mathbf g/\nu$, a small step of
gradient descent, which is sure to help. And $\nu$ tunes itself:

> Try the step. If the error rises, throw the step away, double $\nu$ and try again. If it falls, keep the
> step, and divide $\nu$ by 3.

That is **Levenberg-Marquardt**, or LM. MATLAB uses a factor of 10 both ways. The gentler factors cost a few
more trials and, as we shall see, get stuck less often.
"""

# %% tags=["slides"]
slant, here = ravine.gauss_newton(np.zeros(2)), np.array(ravine.start)


def landing(damping):
    return here - np.linalg.solve(slant + damping * np.eye(2), ravine.gradient(here))


ax = plots.figure("Damping shortens the step, and turns it straight downhill")
plots.terrain(ax, ravine)
ax.plot(*np.transpose([landing(nu) for nu in np.geomspace(1e-3, 1e4, 200)]), ":", color=plots.TRUTH, linewidth=1)
for nu, colour in zip((0, 1, 10, 50), plots.shades(4)[::-1]):
    ax.plot(*np.transpose([here, landing(nu)]), "o-", markevery=[1], color=colour, label=f"ν = {nu}")
ax.set(xlim=(-3, 0.5), ylim=(-1.9, 0.4))
plots.show("Four steps from one point in a slanting ravine. With no damping it goes to the bottom. With more it is shorter, and goes straight down the wall.")

# %% [markdown]
r"""
The dotted curve holds the landing places for every $\nu$. This ravine's eigenvalues are 1 and 25. A damping
between them still goes most of the way down the steep wall, and holds back along the flat floor, where in a
real network a long step is least to be trusted.
"""

# %% [markdown] tags=["task"] exercise="damped_move"
r"""
### Exercise 9.4: the damped move

A network has $W$ weights and is trained on $P$ patterns. The vector $\mathbf r$, called `misses`, holds its
errors: output minus target, for each pattern. The Jacobian $J$ holds the derivative of each pattern's output
with respect to each weight. The **Levenberg-Marquardt** method finds its move $\Delta\mathbf w$ from

$$\Big(\frac{J^\top J}{P} + \nu I\Big)\,\Delta\mathbf w = -\,\frac{J^\top\mathbf r}{P} .$$

Here $I$ is the identity matrix, and the number $\nu$ is the **damping**. Solve this equation for
$\Delta\mathbf w$.
"""


# %% tags=["answer"]
def damped_move(J, misses, damping):
    """J is (P, W), misses is (P,), output minus target, and damping is ν. Return the move, (W,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("damped_move", damped_move)

# %%
slopes = ck.use("jacobian", jacobian)
damped = ck.use("damped_move", damped_move)


def misses_of(net):
    return (net.predict(table.x) - table.y)[:, 0]


# %%
def levenberg_marquardt(net, epochs, damping=0.001):
    for _ in range(epochs):
        (U, b, _), (V, _, _) = net.layers
        J, misses = slopes(table.x[:, 0], U[0], b, V[:, 0]), misses_of(net)
        while np.sum(misses_of(trial := net.with_weights(net.weights + damped(J, misses, damping))) ** 2) > misses @ misses:
            damping *= 2
        net, damping = trial, damping / 3
    return net


fitted = levenberg_marquardt(starts[0], 100)
print(f"mean squared error after 100 epochs: {np.mean(misses_of(fitted) ** 2):.5f}")

# %% tags=["claim"]
for k in range(5):
    assert np.allclose(levenberg_marquardt(starts[k], 10).weights, ck.train(starts[k], table, ck.LevenbergMarquardt(), 10).weights, atol=1e-6)

# %% [markdown]
r"""
That is the whole method, in your own code. The lab sets the three practical methods on our toy surfaces. The
curved valley is a favourite test, since no single quadratic fits it.
"""

# %% tags=["slides", "lab"]
ck.labs.second_order()

# %% [markdown] tags=["slides"] headline="The cost of training" captions=["Many cheap steps or a few dear ones come to the same."]
r"""
## What it costs

Epochs flatter these methods, because their epochs are dearer. Count the multiplications, for $P$ patterns,
$W$ weights and $m$ outputs.

| Method | One epoch | Memory |
|---|---|---|
| gradient descent, RPROP, Quickprop | one gradient: about $3PW$ | a few vectors of $W$ |
| conjugate gradient | two or three gradients | a few vectors of $W$ |
| Levenberg-Marquardt | $PmW^2$ for $J^\top J$, and about $W^3$ to solve | the $Pm \times W$ Jacobian, or a block of it, and $W \times W$ matrices |

Conjugate gradient needs some $W$ steps to finish a quadratic, each costing about $PW$. LM needs only a few
steps, each costing about $PW^2$. Either way we arrive at the same rule of thumb:

$$\text{the cost of training} \;\sim\; P\,W^2 .$$

Let us measure it. We time one epoch of each kind, as $W$ and then as $P$ grows, and then count the work that
CG needs to bring a quadratic's error down a millionfold. For that we use linear networks with 500 patterns,
whose inputs have unequal sizes.
"""


# %%
def problem(W, seed=0, P=500):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((P, W - 1)) * np.geomspace(1, 0.03, W - 1)
    return ck.Network([W - 1, 1], init=0), ck.Dataset(X, X @ (rng.standard_normal(W - 1) / X.std(axis=0)))


def epoch_ms(W, optimizer, epochs, P=500):
    net, data = problem(W, P=P)
    return 1000 * min(timeit.repeat(lambda: ck.train(net, data, optimizer, epochs), number=1, repeat=3)) / epochs


Ws = np.array([25, 50, 100, 200, 400, 800, 1600])
gradient_ms, lm_ms = [epoch_ms(W, ck.Rprop(), 50) for W in Ws], [epoch_ms(W, ck.LevenbergMarquardt(), 1) for W in Ws]
Ps = np.array([500, 1500, 5000, 15_000])
by_patterns = {name: [epoch_ms(100, tries[name], epochs, P) for P in Ps] for name, epochs in (("RPROP", 30), ("LM", 1))}

# %%
few = np.array([4, 8, 16, 32])
work = np.zeros((len(few), 10))
for (i, seed), _ in np.ndenumerate(work):
    net, data = problem(few[i], seed)
    goal = ck.ErrorBelow(1e-6 * ck.loss_and_gradient(net, data)[0])
    work[i, seed] = ck.train(net, data, ck.ConjugateGradient(), 5000, stop=goal).evaluations * 3 * 500 * few[i]
exponent = np.polyfit(np.log(few), np.log(np.median(work, axis=1)), 1)[0]

# %% tags=["slides", "drawing"]
left, middle, right = plots.figure("Training costs about P·W²", "weights W", "milliseconds", panels=["One epoch, P = 500", "One epoch, W = 100", f"CG, in all: slope {exponent:.1f}"], xscale="log", yscale="log", size=(9.6, 3.7))
left.plot(Ws, gradient_ms, **plots.look("RPROP") | {"markevery": 1})
left.plot(Ws, lm_ms, **plots.look("LM") | {"markevery": 1})
plots.band(right, few, work, **plots.look("CG") | {"markevery": 1})
for ax, sizes, last in [(left, Ws[3:], lm_ms[-1]), (right, few, np.median(work[-1]))]:
    ax.plot(sizes, last * (sizes / sizes[-1]) ** 2, "--", color=plots.TRUTH, linewidth=1, label="slope of W²")
for name, times in by_patterns.items():
    middle.plot(Ps, times, **plots.look(name) | {"markevery": 1})
middle.plot(Ps, by_patterns["LM"][-1] * Ps / Ps[-1] / 3, ":", color=plots.TRUTH, linewidth=1, label="slope of P")
middle.set(xlabel="patterns P", xticks=Ps[[0, 2]], xticklabels=Ps[[0, 2]]), left.set_xticks(Ws[::2], Ws[::2]), right.set_ylabel("multiplications")
plots.show("An epoch of LM grows as the square of the weights, far faster than one of RPROP. "
"CG's total work grows as about the square too.")

# %% tags=["claim"]
assert 1.8 < exponent < 2.4

# %% [markdown]
r"""
On the left, small problems are dominated by Python's overhead, but LM's epoch soon turns onto the slope of
$W^2$, while a gradient is still cheap. In the middle, both end up in proportion to $P$. On the right the
slope is close to 2. On a real network the number of steps depends on the problem far more than on $W$, so
treat $PW^2$ as an order of magnitude. It says that with these methods, twice the weights costs about four
times as much.

So who wins depends on the size. Here is the fair race of the last lesson, first on the twenty points, with 16
weights. For LM, an evaluation is a trial step, a gradient, or the backward pass for one output's Jacobian;
the matrix work shows only in the time.
"""

# %% tags=["slides"] headline="A small problem: LM wins"
rates = (0.01, 0.03, 0.1, 0.3)
entrants = {"momentum": [ck.GradientDescent(rate, 0.9) for rate in rates], "Quickprop": [ck.Quickprop(rate) for rate in rates],
            "RPROP": ck.Rprop(), "CG": ck.ConjugateGradient(), "LM": ck.LevenbergMarquardt()}
small = ck.race(ck.Network([1, 5, 1], copies=120, seed=1), table, entrants, goal=0.003, epochs=1000)
plots.standings(small)

# %% [markdown] tags=["predict"]
r"""
**Predict.** Who wins on 300 digits, with a 64-8-10 network of 610 weights?

<details><summary>Answer</summary>

LM again needs the fewest epochs, by far, and comes last in time. Each of its epochs is worth about
$mW/3 = 2{,}000$ gradients in multiplications, although large matrix products run so efficiently that the
clock charges only a fraction of that.

</details>
"""

# %% [markdown]
r"""
This race has only ten starts, for a reason that the last column makes plain.
"""

# %% tags=["slides"] headline="A larger problem: LM loses on the clock"
readers = ck.Network([64, 8, 10], "tanh", "logistic", copies=11, seed=1)
untuned = {name: entrants[name] for name in ("RPROP", "CG", "LM")}
large = ck.race(readers, ck.datasets.digits()[:300], untuned, goal=0.05, epochs=100, trials=1)
plots.standings(large)

# %% tags=["claim"]
cost = {name: np.median(result.evaluations) for name, result in small.items()}
assert 2 * cost["LM"] < cost["CG"] < min(cost[name] for name in ("momentum", "Quickprop", "RPROP")) / 2
epochs = {name: np.median(result.epochs) for name, result in large.items()}
assert 2 * epochs["LM"] < min(epochs["CG"], epochs["RPROP"]) and epochs["RPROP"] < epochs["LM"] * 10 * 610 / 3 / 50

# %% [markdown]
r"""
On the small problem LM wins by every measure, and CG is a clear second. On the larger one LM loses badly on
the clock. A little larger still, and it cannot start at all:
"""

# %%
try:
    ck.train(ck.Network([64, 300, 10]), ck.datasets.digits(), ck.LevenbergMarquardt())
except ValueError as refusal:
    print(refusal)

# %% [markdown] tags=["task"] exercise="lm_budget"
r"""
### Exercise 9.5: a budget

A $d$-$H$-$m$ network has $d$ inputs, $H$ hidden units and $m$ outputs. Each unit has a bias, and one weight
for each value in the layer before. Let $W$ be the number of weights, biases included, and $P$ the number of
patterns.

At each step, the Levenberg-Marquardt method forms the $W \times W$ matrix $J^\top J$. Here $J$ is the
Jacobian, the table of the outputs' derivatives with respect to the weights. Work out what this costs. Give
one decimal.
"""

# %% tags=["problem"]
ck.problem("lm_budget")

# %% tags=["answer"]
lm_budget = (..., ..., ...)  # weights, megabytes, gradients

# %% tags=["check"]
ck.check("lm_budget", lm_budget)

# %% [markdown] tags=["task"] exercise="pick_a_method"
r"""
### Exercise 9.6: pick a method

A network has $W$ weights. A **batch** is the group of patterns that is used for one step. Here are the
methods:

- **Levenberg-Marquardt** solves a system of equations with a $W \times W$ matrix at each step.
- **Conjugate gradient** searches along a line at each step, with two or three gradients over all the
  patterns.
- **RPROP** uses only the sign of each weight's gradient. It halves the weight's step when the sign changes.
- **Adam** and **momentum** move the weights by a moving average of the recent gradients.
"""

# %% tags=["problem"]
ck.problem("pick_a_method")

# %% tags=["answer"]
pick_a_method = ...

# %% tags=["check"]
ck.check("pick_a_method", pick_a_method)

# %% [markdown] tags=["slides"] headline="The MATLAB exercise, in coursekit"
r"""
## The classic exercise, to the end

If you have met the exercise in MATLAB, here is the dictionary. MATLAB has one pattern in each *column*, and
we have one in each row.

| MATLAB | coursekit |
|---|---|
| `net = newff([0 2], [5 1], {'tansig' 'purelin'})` | `net = ck.Network([1, 5, 1], "tanh", "linear")` |
| `net.trainParam.epochs = 100; net = train(net, x, y)` | `run = ck.train(net, ck.Dataset(x, y), ck.LevenbergMarquardt(), 100)` |
| `sim(net, x)` | `run.network.predict(x)` |
| the performance, `mse` | `2 * run.loss` |

The exercise ends by summing the fit up in a formula, the cubic $0.049x^3 + 0.88x^2 - 0.006x + 2.1$. A
polynomial is linear in its coefficients, so least squares finds the best cubic directly.
"""

# %%
x, y = table.x[:, 0], table.y[:, 0]
cubic, rounded = np.polyfit(x, y, 3), [0.049, 0.88, -0.006, 2.1]
ours = 2 * runs["LM"].error
matlabs = 2 * ck.train(starts, table, ck.LevenbergMarquardt(ease=10, stiffen=10), 100).error
print("the best cubic:", cubic.round(4))
print(f"Starts that reach the reference: {np.sum(ours <= REFERENCE)} of 100; with MATLAB's factors of 10, "
f"{np.sum(matlabs <= REFERENCE)}.")

# %% tags=["slides"] headline="The MATLAB exercise, repeated" paper="The MATLAB exercise: twenty points"
errors = [np.mean((np.polyval(coefficients, x) - y) ** 2) for coefficients in (rounded, cubic)] + [REFERENCE, np.median(ours)]
plots.table({"": ["the rounded cubic", "the best cubic", "the reference network", "our median network"], "mean squared error": errors}, 4)

# %% tags=["claim"]
assert cubic.round(4).tolist() == [0.0491, 0.8758, -0.006, 2.0513] and np.round(errors[:2], 4).tolist() == [0.0081, 0.0051]
many = ck.Network([1, 5, 1], copies=300, seed=2)
gentle, harsh = (np.mean(2 * ck.train(many, table, ck.LevenbergMarquardt(0.001, *f), 100).error <= REFERENCE) for f in ((3, 2), (10, 10)))
assert gentle > max(harsh, 0.95) and errors[3] < errors[1]

# %% [markdown]
r"""
Rounding the coefficients, above all the constant from 2.0513 to 2.1, is enough to raise the cubic's error
from 0.0051 to 0.0081. The network beats even the best cubic. So is it the better description of the curve?
Here are the fits, with twenty of our networks, and then the same picture from further away.
"""

# %% tags=["slides"]
wide = np.linspace(-0.5, 3, 700)
near, far = plots.figure("The networks wiggle among the points, and scatter beyond them", "x", "y", panels=["The first twelve points", "All twenty, and beyond"])
for ax in (near, far):
    ax.plot(wide, runs["LM"].network[:20].predict(wide)[..., 0].T, color=plots.MODEL, linewidth=0.8, alpha=0.6, label="20 networks")
    ax.plot(wide, np.polyval(cubic, wide), "--", color=plots.TRUTH, linewidth=1.2, label="the best cubic")
    ax.plot(x, y, "o", color=plots.TRAINING, markersize=4, label="the 20 points")
near.set(xlim=(0, 1.25), ylim=(1.9, 3.6)), far.set(ylim=(0, 12))
plots.show("Close up, the networks wiggle through the points where the cubic is smooth. "
"Beyond the data they spread widely.")

# %% tags=["claim"]
spread = [np.ptp(runs["LM"].network[:20].predict(inputs)[..., 0], axis=0).max() for inputs in (x, [3.0])]
assert spread[0] < 0.2 and spread[1] > 2

# %% [markdown] tags=["task"] exercise="damping_as_leash"
r"""
### Exercise 9.7: damping is a leash (written, hard)

A network is trained on $P$ patterns, and its squared error $E$ has the gradient $\mathbf g$. The Jacobian
$J$ holds the derivative of each pattern's output with respect to each weight. Write $G = J^\top J/P$. The
**Gauss-Newton model** of the error after a move $\Delta\mathbf w$ is

$$E + \mathbf g\cdot\Delta\mathbf w + \tfrac12\,\Delta\mathbf w^\top G\,\Delta\mathbf w .$$

The **damped move** solves $(G + \nu I)\,\Delta\mathbf w = -\mathbf g$, where $I$ is the identity matrix and
$\nu > 0$ is the damping.

1. Show that the damped move is the lowest point of the model plus the penalty
   $\frac12\nu\lVert\Delta\mathbf w\rVert^2$.
2. Show that the damped move points downhill, for any $\nu > 0$.
3. The Levenberg-Marquardt method doubles $\nu$ and tries again, until the move lowers the error. Explain why
   this loop must end, unless the gradient is zero.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Newton divides the gradient by the curvature. Conjugate gradient gets the same effect in $W$ steps with no
> matrix.
>
> Levenberg-Marquardt takes the curvature from the Jacobian, and damps it. For small networks and the squared
> error, nothing is quicker.
>
> With either, training costs about $P\,W^2$. Compare methods by work and time, never by epochs.

We can now drive the training error as low as we please, and the last figure should make us uneasy about that.
The networks owe their victory to wiggles that chase single points. They beat the cubic on these twenty. Would
they beat it on a twenty-first, between the others or beyond them? That doubt opens Part III.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** M. R. Hestenes and E. Stiefel, "Methods of conjugate gradients for solving linear systems"
(1952); our $\beta$ is E. Polak and G. Ribière's (1969). K. Levenberg, "A method for the solution of certain
non-linear problems in least squares" (1944), and D. W. Marquardt, "An algorithm for least-squares estimation
of nonlinear parameters" (1963). M. T. Hagan and M. B. Menhaj, "Training feedforward networks with the
Marquardt algorithm" (1994). S. E. Fahlman, "An empirical study of learning speed in back-propagation
networks" (1988).
"""
