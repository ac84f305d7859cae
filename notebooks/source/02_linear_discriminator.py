# %% [markdown]
r"""
# 02 · The linear discriminator

Here are the bills of 219 penguins of two species. Length alone leaves a muddle between 40 and 46 mm, and
depth alone is useless. Yet your eye finds a slanting line that sorts out nearly all of them.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% tags=["slides"]
birds = ck.datasets.penguins(["Adelie", "Chinstrap"], ["bill_length_mm", "bill_depth_mm"])
plots.points(plots.figure("Two measurements together nearly separate the species"), birds)
plots.show(
    "Bill depth against bill length. Adelie penguins lie to the left and Chinstraps to the right, "
    "with a little overlap."
)

# %% [markdown] tags=["slides"] headline="A neuron: a weighted sum, then an activation" captions=["Weigh each input, add a bias, and bend the result."]
r"""
Which line is best? Why a line, and not a curve? And how sure should we be of a bird that falls close to it?

After this lesson you will be able to train a neuron in three different ways, prove when its straight boundary
is the best there is, and read its output as a probability that you have tested.

## The neuron

Give each of the $d$ inputs a **weight**, add up, and add one more number, the **bias**. Then pass the sum
through a function $f$, the **activation**:

$$s = w_1x_1 + \dots + w_dx_d + b = \mathbf w\cdot\mathbf x + b, \qquad \hat y = f(s).$$

That is a **neuron**, or **unit**. The name comes from a cartoon of a nerve cell, which adds up its signals
and fires if they are strong enough. The oldest activation does just that: the **step** gives 1 if $s > 0$,
and 0 otherwise. So we number the classes 0 and 1; here Adelie is 0 and Chinstrap is 1. A neuron with a step
is the simplest **perceptron**. Since the sign of $s$ discriminates between the classes, $s$ is called a
**discriminant function**, and this one is linear.

The bias is the $B$ of the last lesson. It is also just one more weight, belonging to an input that is
always 1. So whatever rule we find for a weight will serve for the bias, with the input set to 1.
"""

# %% [markdown] tags=["slides"] headline="The weights are the boundary's normal" captions=["Any two points of the boundary have s = 0. Subtract.", "So the sum measures how far a point is from it."]
r"""
The answer changes where $s = 0$. That **boundary** is a line when $d = 2$, a plane when $d = 3$, and in
general a **hyperplane**. Take any two points $\mathbf x$ and $\mathbf x'$ on it. Both have $s = 0$, and
subtracting gives

$$\mathbf w\cdot(\mathbf x - \mathbf x') = 0 .$$

So $\mathbf w$ is at right angles to every direction within the boundary: it is the boundary's **normal**.
Write $\lVert\mathbf w\rVert = \sqrt{\mathbf w\cdot\mathbf w}$ for its length. Now start on the boundary and
walk a distance $t$ along the normal, which adds $t\,\mathbf w/\lVert\mathbf w\rVert$ to $\mathbf x$. The sum
grows from 0 to $t\,\mathbf w\cdot\mathbf w/\lVert\mathbf w\rVert = t\,\lVert\mathbf w\rVert$. Hence
$\mathbf w$ points to the side of class 1, and

$$\text{distance from the boundary} = \frac{|s|}{\lVert\mathbf w\rVert}.$$

Try to separate the penguins by hand. In the lab each input is **scaled**: its mean is subtracted, and the
result is divided by its standard deviation. The best that length alone can do is 9 mistakes. Can you get
below 7?
"""

# %% tags=["slides", "lab"]
ck.labs.neuron()

# %% tags=["claim"]
assert len(birds) == 219
assert int(ck.labs.neuron().choose("Both inputs").results.split()[0]) < 7
assert min(np.sum((birds.x[:, 0] > cut) != birds.y[:, 0]) for cut in birds.x[:, 0]) == 9

# %% [markdown] tags=["task"] exercise="fires"
r"""
### Exercise 2.1: a step neuron (warm-up)

A neuron has weights $\mathbf w$ and a bias $b$. For the inputs $\mathbf x$, its sum is
$s = \mathbf w\cdot\mathbf x + b$. A **step neuron** gives 1 if $s > 0$, and 0 otherwise.

Each row of `X` holds the $d$ inputs of one pattern. Compute the neuron's output for all $P$ rows.
"""


# %% tags=["answer"]
def fires(X, w, b):
    """X is (P, d), w is (d,) and b is a number. Return (P,): 1 where the sum is above 0, else 0."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("fires", fires)

# %% [markdown] tags=["slides"] headline="Rosenblatt's rule" captions=["One pattern at a time, with e the target less the answer."]
r"""
## Learning from mistakes

Frank Rosenblatt's perceptron of 1958 found its own weights. In its textbook form the rule is the last
lesson's error × input. Take the patterns one at a time, find $e = y - \hat y$, and change

$$\mathbf w \leftarrow \mathbf w + e\,\mathbf x, \qquad b \leftarrow b + e .$$

Targets and outputs are 0 or 1, so $e$ is 0 for a pattern that is already right, and nothing happens. If the
neuron should have fired and did not, $e = 1$, and that pattern's sum grows by $\mathbf x\cdot\mathbf x + 1$:
a move in the right direction. If it fired wrongly, the sum falls by as much. We need no learning rate.
Starting from zero weights, a rate would only multiply all the weights by one factor, and the boundary would
be the same.
"""

# %% [markdown] tags=["task"] exercise="perceptron_epoch"
r"""
### Exercise 2.2: one epoch of Rosenblatt's rule

A step neuron with weights $\mathbf w$ and bias $b$ gives $\hat y = 1$ if $\mathbf w\cdot\mathbf x + b > 0$,
and $\hat y = 0$ otherwise. **Rosenblatt's rule** corrects it after each pattern, with inputs $\mathbf x$ and
target $y$:

$$e = y - \hat y, \qquad \mathbf w \leftarrow \mathbf w + e\,\mathbf x, \qquad b \leftarrow b + e .$$

Each row of `X` is one pattern. Go through the rows once, in order, and apply the rule after each. This is
one **epoch**. Do not change the array `w` that you are given.
"""


# %% tags=["answer"]
def perceptron_epoch(X, y, w, b):
    """X is (P, d), y is (P,) of 0s and 1s, w is (d,). Return the new w and the new b."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("perceptron_epoch", perceptron_epoch)

# %% [markdown]
r"""
Two classes are **linearly separable** if some hyperplane has each wholly on its own side. By their bills,
Adelie and Gentoo penguins are separable; Adelies and Chinstraps, which overlap, are not. We run the rule on
both pairs, with the birds in 20 different orders, for 30 epochs. The figure shows one of the orders, with the
line as it stood after each of the last 20 epochs.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** When two classes overlap, does Rosenblatt's rule settle on the best line that it can find?

<details><summary>Answer</summary>

It never settles. Some bird is always wrong, and each wrong bird moves the line by a full correction.

</details>
"""

# %%
step_neuron = ck.use("fires", fires)
one_epoch = ck.use("perceptron_epoch", perceptron_epoch)


def lines_by_epoch(data, seed):
    data, lines = data[np.random.default_rng(seed).permutation(len(data))], [(np.zeros(2), 0.0)]
    for _ in range(30):
        lines.append(one_epoch(data.x, data.y[:, 0], *lines[-1]))
    return lines


# %%
apart = ck.datasets.penguins(["Adelie", "Gentoo"], ["bill_length_mm", "bill_depth_mm"])
pairs = {" and ".join(data.classes): ck.datasets.Scaling.fit(data)(data) for data in (apart, birds)}
left_wrong = {}
for name, data in pairs.items():
    last_lines = [lines_by_epoch(data, seed)[-1] for seed in range(20)]
    left_wrong[name] = [np.sum(step_neuron(data.x, w, b) != data.y[:, 0]) for w, b in last_lines]
    print(f"{name}: from {min(left_wrong[name])} to {max(left_wrong[name])} birds wrong at the end")

# %% tags=["slides"]
for ax, data in zip(plots.figure("Rosenblatt's rule ends only on separable data", panels=pairs),
                    pairs.values()):
    plots.points(ax, data, size=4.5)
    for w, b in lines_by_epoch(data, seed=0)[-20:]:
        plots.line(ax, w, b, linewidth=1, alpha=0.6, label="the line, after epochs 11 to 30")
    ax.set(xlabel="bill length, scaled", ylabel="bill depth, scaled")
plots.show("On the separable pair there is one line, between the species. "
"On the other there is a fan of lines.")

# %% tags=["claim"]
from scipy.optimize import linprog

for (name, data), feasible in zip(pairs.items(), (True, False)):
    sides = (2 * data.y - 1) * np.column_stack([np.ones(len(data)), data.x])
    assert linprog(np.zeros(3), -sides, -np.ones(len(data)), bounds=(None, None)).success == feasible
    for seed in range(20):
        distinct = len({(*w, b) for w, b in lines_by_epoch(data, seed)[-20:]})
        assert (distinct, left_wrong[name][seed]) == (1, 0) if feasible else distinct == 20

# %% [markdown] tags=["slides"] headline="Bayes' rule" captions=["Each class has a prior π and a density p. Which made this point?"]
r"""
On the left the twenty lines are one and the same: the rule has reached zero mistakes, and nothing changes
again. That is no accident, as the folded proof shows. On the right the rule cannot rest, and whichever line
you stop on is a matter of luck.

<details><summary>Why it must end on separable data</summary>

Put the bias into $\mathbf w$ and a 1 into each $\mathbf x$, and let no $\mathbf x$ be longer than $R$.
Separable means that some unit vector $\mathbf a$ has every pattern on its proper side by at least some margin
$\gamma > 0$. Each correction adds $e\,\mathbf x$ to $\mathbf w$, and so adds at least $\gamma$ to
$\mathbf a\cdot\mathbf w$. It changes $\lVert\mathbf w\rVert^2$ by
$2e\,\mathbf w\cdot\mathbf x + \lVert\mathbf x\rVert^2$, which is at most $R^2$, because on a mistake the
first term is not positive. After $n$ corrections from zero,
$n\gamma \le \mathbf a\cdot\mathbf w \le \lVert\mathbf w\rVert \le R\sqrt n$. So there can be no more than
$(R/\gamma)^2$ of them.

</details>

Real classes nearly always overlap. A bird in the overlap could be of either species, and the honest answer is
not 0 or 1 but a probability. So let us set learning aside for a moment, and ask what the ideal answer would
be.

## The best possible classifier

Suppose that 2 birds in 3 are Adelies, and that a bill of about 45 mm is found in 3% of Adelies and 12% of
Chinstraps. Out of 300 birds we expect 200 Adelies, 6 of them with such a bill, and 100 Chinstraps, 12 with
such a bill. So a bird with that bill is a Chinstrap 12 times in 18. That piece of counting is **Bayes'
rule**:

$$\Pr(1\mid\mathbf x) = \frac{\pi_1\,p_1(\mathbf x)}{\pi_1\,p_1(\mathbf x) + \pi_0\,p_0(\mathbf x)} .$$

The left side is the probability of class 1, given the measurements. The **prior** $\pi_k$ is how common class
$k$ is, and the **density** $p_k(\mathbf x)$ is how common the measurements $\mathbf x$ are within that class.
At each $\mathbf x$, the way to be wrong least often is to name the likelier class. The mistakes that remain
are the **Bayes error**, and no classifier of any kind can get below it.
"""

# %% [markdown] tags=["slides"] headline="The logistic appears by itself" captions=["Divide through by the numerator, and call the log odds s."]
r"""
Divide the top and the bottom of Bayes' rule by the top. What is left depends only on the ratio
$\pi_1p_1/\pi_0p_0$, which is called the **odds** of class 1. Write $s$ for its logarithm, the **log odds**:

$$\Pr(1\mid\mathbf x) = \frac{1}{1 + \exp(-s)} = \sigma(s), \qquad s = \ln\frac{p_1(\mathbf x)}{p_0(\mathbf x)} + \ln\frac{\pi_1}{\pi_0}.$$

The function $\sigma$ is the **logistic**. It is a smooth step, which rises from 0 to 1 and passes ½ at
$s = 0$. So far we have assumed nothing about the classes, and $s$ could be any function of $\mathbf x$.
"""

# %% [markdown] tags=["slides"] headline="Two bells of one width: the log odds are a straight line" captions=["Each class is a bell round its own centre.", "In the ratio the constants cancel, and so does x²."]
r"""
To go further we must say what the classes look like. Begin with one input. A measurement that has many small
causes tends to follow the **Gaussian**, or bell curve: values near a centre $c$ are common, and those more
than two or three standard deviations $\tau$ away are rare. For class $k$,

$$p_k(x) = \frac{1}{\tau\sqrt{2\pi}}\,\exp\!\Big(-\frac{(x - c_k)^2}{2\tau^2}\Big).$$

Let both classes have the same $\tau$. In the ratio the constants in front cancel, and when we multiply out
the squares, so does $x^2$:

$$\ln\frac{p_1(x)}{p_0(x)} = \frac{(x - c_0)^2 - (x - c_1)^2}{2\tau^2} = \frac{c_1 - c_0}{\tau^2}\,\Big(x - \frac{c_0 + c_1}{2}\Big).$$

That is a weight times $x$, plus a constant. With centres −1 and 1, $\tau = 1$ and equal priors, it says that
$s = 2x$.
"""


# %% tags=["slides"]
def logistic(s):
    return 1 / (1 + np.exp(-s))


x = np.linspace(-4, 4, 200)
p0, p1 = (np.exp(-0.5 * (x - c) ** 2) / np.sqrt(2 * np.pi) for c in (-1, 1))
left, right = plots.figure("Two bells of equal width give exactly a logistic", "x", "density",
                           panels=["The classes", "Bayes' rule"])
left.plot(x, p0, color=plots.CLASSES[0], label="class 0")
left.plot(x, p1, color=plots.CLASSES[1], label="class 1")
left.fill_between(x, np.minimum(p0, p1), color=plots.GREY, alpha=0.3, label="unavoidable mistakes")
right.plot(x, logistic(2 * x), linewidth=5, alpha=0.6, label="σ(2x)")
right.plot(x, p1 / (p0 + p1), "--", color=plots.TRUTH, linewidth=1.2, label="p₁ / (p₀ + p₁)")
right.set_ylabel("probability of class 1")
plots.show("Two overlapping bell curves, and the probability of class 1 lying exactly on a logistic curve.")

# %% tags=["claim"]
assert np.allclose(p1 / (p0 + p1), logistic(2 * x))

# %% [markdown]
r"""
On the right, Bayes' rule and $\sigma(2x)$ coincide. The grey overlap on the left is where the less likely
class turns up all the same.

With $d$ inputs the bell becomes an oval cloud, like those of the penguins. Its centre is a vector
$\mathbf c_k$, and in place of $\tau^2$ it has a **covariance** matrix $\Sigma$, whose entry $(i, j)$ is the
mean product of the deviations of inputs $i$ and $j$ from the centre. The diagonal holds the variances. The
other entries make the cloud lean: long bills tend to be deep, so their entry is positive. Dividing by
$\tau^2$ becomes multiplying by the inverse matrix:

$$p_k(\mathbf x) = \text{const}\times\exp\!\Big(-\tfrac12\,(\mathbf x - \mathbf c_k)^\top\,\Sigma^{-1}\,(\mathbf x - \mathbf c_k)\Big).$$

The constant depends only on $\Sigma$. An expression $\mathbf a^\top M\,\mathbf b$ is the single number that
NumPy writes `a @ M @ b`.
"""

# %% [markdown] tags=["slides"] headline="With one covariance, the log odds are a weighted sum" captions=["Multiply out the exponent.", "The quadratic term is the same for both classes, and cancels."]
r"""
The same steps now go through. Let the two classes have **the same covariance**, take the logarithm of the
density and multiply out. The two mixed terms are equal, because $\Sigma$ is symmetric:

$$\ln p_k(\mathbf x) = \ln\text{const} - \tfrac12\,\mathbf x^\top\Sigma^{-1}\mathbf x + \mathbf c_k^\top\Sigma^{-1}\mathbf x - \tfrac12\,\mathbf c_k^\top\Sigma^{-1}\mathbf c_k .$$

The first two terms are the same for both classes, so they cancel in $\ln p_1 - \ln p_0$, and with them goes
everything that was quadratic in $\mathbf x$. The third leaves
$(\mathbf c_1 - \mathbf c_0)^\top\Sigma^{-1}\mathbf x$. The fourth leaves a difference of two squares, which
factors as $-\frac12(\mathbf c_1 - \mathbf c_0)^\top\Sigma^{-1}(\mathbf c_1 + \mathbf c_0)$. So
$s = \mathbf w\cdot\mathbf x + b$, with

$$\mathbf w = \Sigma^{-1}(\mathbf c_1 - \mathbf c_0), \qquad b = -\,\mathbf w\cdot\frac{\mathbf c_0 + \mathbf c_1}{2} + \ln\frac{\pi_1}{\pi_0}.$$

We set out to find the best of all classifiers, and have arrived at a neuron. Its boundary is a hyperplane,
and with the logistic as its activation, its output **is** the probability of class 1.
"""

# %% [markdown] tags=["task"] exercise="one_neuron"
r"""
### Exercise 2.3: by hand

A logistic neuron has weights $\mathbf w$ and a bias $b$. For a pattern $\mathbf x$, its sum is
$s = \mathbf w\cdot\mathbf x + b$. It gives class 1 the probability $\sigma(s) = 1/(1 + \exp(-s))$. Its
boundary is the line where $s = 0$. The pattern's distance from the boundary is $|s|/\lVert\mathbf w\rVert$,
where $\lVert\mathbf w\rVert$ is the length of $\mathbf w$.

For the numbers below, give the sum, the distance and the probability of class 1, each to three decimals.
"""

# %% tags=["problem"]
ck.problem("one_neuron")

# %% tags=["answer"]
one_neuron = (..., ..., ...)  # s, distance, probability

# %% tags=["check"]
ck.check("one_neuron", one_neuron)

# %% [markdown] tags=["task"] exercise="bayes_weights"
r"""
### Exercise 2.4: the ideal weights

Two Gaussian classes have the centres $\mathbf c_0$ and $\mathbf c_1$, and the same covariance matrix
$\Sigma$. Their **priors** $\pi_0$ and $\pi_1$ say how common each class is, and add up to 1. The best
classifier is then a neuron with these weights and this bias:

$$\mathbf w = \Sigma^{-1}(\mathbf c_1 - \mathbf c_0), \qquad b = -\,\mathbf w\cdot\frac{\mathbf c_0 + \mathbf c_1}{2} + \ln\frac{\pi_1}{\pi_0}.$$

Turn the two formulas into code. `np.linalg.solve(M, v)` gives $M^{-1}\mathbf v$.
"""


# %% tags=["answer"]
def bayes_weights(c0, c1, covariance, prior1):
    """The centres are (d,), the covariance is (d, d), and prior1 is π₁. Return w and b."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("bayes_weights", bayes_weights)

# %% [markdown] tags=["slides"] headline="The gradient points uphill" captions=["When every weight changes a little, the effects add up.", "So the steepest way down is against it."]
r"""
## Learning a probability

In practice nobody tells us the centres or the covariance, and the classes are not exactly Gaussian. We would
like to learn $\mathbf w$ and $b$ straight from the examples, by gradient descent. With the step that was
impossible, since a small change in the weights changes no output, and the derivative is 0. The logistic
responds to every change.

The error now depends on several weights. Its **partial derivative** $\partial E/\partial w_i$ is the ordinary
derivative with respect to $w_i$, with all the others held still. For $E = w_1^2w_2$, say, the two are
$2w_1w_2$ and $w_1^2$. The vector of all of them is the **gradient**, $\nabla E$. When every weight changes a
little, the effects add up:

$$\Delta E \approx \sum_i \frac{\partial E}{\partial w_i}\,\Delta w_i = \nabla E\cdot\Delta\mathbf w .$$

A dot product with a step of given length is most negative when the two vectors point opposite ways. So the
steepest way down is

$$\Delta\mathbf w = -\eta\,\nabla E, \qquad\text{which gives}\qquad \Delta E \approx -\eta\,\lVert\nabla E\rVert^2 \le 0 .$$
"""

# %% [markdown] tags=["slides"] headline="Cross-entropy: how surprised were we?" captions=["Minus the logarithm of the probability that we gave to the truth."]
r"""
Which error should we descend? The neuron gives probability $\hat y$ to class 1 and $1 - \hat y$ to class 0.
Good weights are those that give a high probability to what really happened. For independent patterns, the
probability of the whole data set is the product of one such factor for each. A logarithm turns the product
into a sum, and a minus sign turns "high is good" into "low is good". Each pattern then contributes

$$E = -\,y\ln\hat y - (1 - y)\ln(1 - \hat y),$$

in which the target, 0 or 1, merely switches the right term on. This is the **cross-entropy**. It is near 0
for a confident right answer, and grows without limit for a confident wrong one. A formula for the error, like
this or the squared error, is also called a **loss**.
"""

# %% [markdown] tags=["slides"] headline="The delta rule" captions=["The logistic's slope comes from its own value.", "The cross-entropy's derivative has that slope underneath.", "They cancel, and leave the error signal."]
r"""
A weight changes the sum, the sum changes the output, and the output changes the error. The chain rule
multiplies the three derivatives. The first is $\partial s/\partial w_i = x_i$. The second is the slope of the
logistic, which can be written with its own value:

$$\sigma'(s) = \frac{\exp(-s)}{(1 + \exp(-s))^2} = \frac{1}{1 + \exp(-s)}\cdot\frac{\exp(-s)}{1 + \exp(-s)} = \hat y\,(1 - \hat y).$$

The third, put over a common denominator, is

$$\frac{\partial E}{\partial\hat y} = -\frac{y}{\hat y} + \frac{1 - y}{1 - \hat y} = \frac{\hat y - y}{\hat y\,(1 - \hat y)} .$$

Multiply the last two, and the slope cancels. Their product is the derivative of the error with respect to the
*sum*. We call it the unit's **error signal**, $\delta$:

$$\delta = \frac{\partial E}{\partial s} = \hat y - y, \qquad \frac{\partial E}{\partial w_i} = x_i\,\delta, \qquad \frac{\partial E}{\partial b} = \delta .$$

Stepping against this gradient is the **delta rule**. Mind the sign: $\delta$ is output minus target, the
opposite of $e$, so subtracting $\eta\,x_i\,\delta$ is once more adding rate × error × input. It is
Rosenblatt's rule with a probability in place of the hard 0 or 1.

With the squared error, the third factor would be $\hat y - y$ and nothing would cancel, leaving
$\delta = (\hat y - y)\,\hat y(1 - \hat y)$. The figure shows why that matters.
"""

# %% tags=["slides"]
s = np.linspace(-7, 7, 200)
output = logistic(s)
ax = plots.figure("Squared error gives up on a confident mistake", "sum s, for a pattern with target 1",
                  "size of δ")
ax.plot(s, 1 - output, label="cross-entropy")
ax.plot(s, (1 - output) * output * (1 - output), "-.", label="squared error")
plots.show(
    "As the sum goes far negative, the cross-entropy's signal rises to 1, "
    "while the squared error's falls back to 0."
)

# %% [markdown]
r"""
At the far left the neuron is sure, and wrong. There the logistic is flat, or **saturated**, and the squared
error sends almost no signal, just when the most is needed. The cross-entropy pushes with full strength.
"""

# %% [markdown] tags=["task"] exercise="delta_rule"
r"""
### Exercise 2.5: one step of the delta rule

A logistic neuron gives $\hat y = 1/(1 + \exp(-s))$, where $s = \mathbf w\cdot\mathbf x + b$. For one
pattern, with inputs $\mathbf x$ and a target $y$ of 0 or 1, let $\delta = \hat y - y$. The pattern's
cross-entropy error has the derivative $x_i\,\delta$ with respect to the weight $w_i$, and $\delta$ with
respect to the bias $b$.

Each row of `X` is one pattern. Let $E$ be the **mean** cross-entropy over all $P$ patterns, so each
derivative is also a mean over the patterns. Take one step of gradient descent: change each weight, and the
bias, by $-\eta$ times its derivative. Here $\eta$ is the learning rate.
"""


# %% tags=["answer"]
def delta_rule(X, y, w, b, rate):
    """X is (P, d), y is (P,), w is (d,) and rate is η. Return the new w and the new b."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("delta_rule", delta_rule)

# %% [markdown] tags=["slides"] headline="Score on rows that training never saw"
r"""
Before we try it on the penguins, one rule of conduct. A classifier is for birds that we have not met, and its
score on the birds that it learned from can flatter it. So from now on we split the rows at random into a
**training set** and a **held-out set**.

> Learn everything from the training rows, even the scaling. Report the score on the held-out rows.

The score for classes is the **accuracy**, the share of patterns that get the right class.
"""

# %%
training, held_out = ck.datasets.split(birds, test=0.3, seed=0)
scale = ck.datasets.Scaling.fit(training)
training, held_out = scale(training), scale(held_out)

# %%
delta_step = ck.use("delta_rule", delta_rule)
w, b = np.zeros(2), 0.0
for _ in range(500):
    w, b = delta_step(training.x, training.y[:, 0], w, b, 1.0)
print("w =", w.round(2), " b =", round(b, 2))

# %% tags=["slides", "drawing"]
ax = plots.figure("The neuron's answer for birds that it has never seen")
plots.points(ax, held_out)
plots.regions(ax, lambda X: logistic(X @ w + b))
plots.line(ax, w, b, label="probability ½")
ax.set(xlabel="bill length, scaled", ylabel="bill depth, scaled")
plots.show("Held-out penguins on either side of a slanting line, with a pale strip of doubt along it.")

# %% [markdown]
r"""
The pale strip is where the probability is between 0.1 and 0.9: the neuron knows which birds are doubtful. But
this is one split, and a few dozen birds. The package has the same algorithm in a form that trains many copies
at once. `ck.Network([2, 1])` is one neuron with two inputs, `init=0` starts its weights at zero, and
`ck.train` runs the loop. First we make sure that it finds the same weights (it lists the bias first), and
then we give 100 copies a different split each.
"""


# %%
def train_neuron(data, epochs=500, output="logistic"):
    sizes = [data.x.shape[-1], data.y.shape[-1]]
    start = ck.Network(sizes, output=output, init=0, copies=data.copies)
    return ck.train(start, data, ck.GradientDescent(rate=1.0), epochs, loss="cross_entropy").network


train_neuron(training).weights.round(2)

# %%
trainings, held_outs = ck.datasets.split(birds, test=0.3, copies=100, seed=1)
scales = ck.datasets.Scaling.fit(trainings)
scores = ck.accuracy(train_neuron(scales(trainings)), scales(held_outs))
print(f"held-out accuracy: mean {scores.mean():.1%}, from {scores.min():.1%} to {scores.max():.1%}")

# %% tags=["claim"]
assert np.allclose(train_neuron(training).weights, [b, *w], atol=1e-9)
assert 0.955 < scores.mean() < 0.98 and np.ptp(scores) > 0.04 and round(np.mean(birds.y == 0), 2) == 0.69

# %% [markdown]
r"""
It is right on about 97 birds in 100, where always answering "Adelie" would get 69. Notice how much a single
split could have misled us, in either direction.

## How close to the ideal?

For penguins we do not know the Bayes error. For clouds of our own making we do, so there we can measure how
near learning comes to it. We train 100 neurons at each size of training set, and test them all on 20,000 new
points.
"""

# %%
centres, lean = np.array([[-1.0, 0.0], [1.0, 0.0]]), np.array([[1, 0.6], [0.6, 1]])
twins = ck.datasets.GaussianClasses(centres, [lean, lean])
new = twins.sample(20_000, seed=0)

ideal = ck.use("bayes_weights", bayes_weights)
best_w, best_b = ideal(centres[0], centres[1], lean, 0.5)
bayes_error = np.mean(step_neuron(new.x, best_w, best_b) != new.y[:, 0])
print("the ideal w is", np.round(best_w, 2), f"and the Bayes error is {bayes_error:.1%}")

# %% tags=["slides"]
sizes = [6, 12, 24, 50, 100, 200, 400]
neurons = [train_neuron(twins.sample(P, copies=100, seed=P), epochs=300) for P in sizes]
wrong = np.array([1 - ck.accuracy(neuron, new) for neuron in neurons])

ax = plots.figure("With enough patterns, the neuron reaches the Bayes error", "training patterns P",
                  "wrong (%)", xscale="log")
plots.band(ax, sizes, 100 * wrong, color=plots.HELD_OUT, marker="o", label="neurons, on\nnew points")
ax.axhline(100 * bayes_error, linestyle="--", color=plots.TRUTH, linewidth=1, label="Bayes error")
plots.show(
    "The share of new points classed wrongly falls with the size of the training set, "
    "and levels off at the Bayes error."
)

# %% tags=["claim"]
assert np.allclose(logistic(new.x @ best_w + best_b), twins.probability(new.x)[:, 0])
assert abs(bayes_error - 0.1056) < 0.007  # the normal tail beyond 1.25
excess = np.median(wrong, axis=1) - bayes_error
assert excess[0] > 0.03 and excess[4] < 0.01 and abs(excess[-1]) < 0.003

# %% [markdown]
r"""
A hundred patterns bring the typical neuron within one percentage point of the best that is possible. Look at
the ideal weights, too. The centres differ only in $x_1$, and yet $x_2$ gets a large weight. It says nothing
about the class by itself, but it tells us about the noise in $x_1$, and the neuron subtracts that noise. Bill
depth does the same service for the penguins.

We also claimed that the output is a probability. That can be tested: of all the points that get an output
near 0.8, about 80% should be in class 1. A classifier that passes this test is **calibrated**. We sort the
new points into ten bins by their output, and count. For contrast we do the same on clouds that break our
assumption, with one much wider than the other.
"""


# %%
def calibration(neuron, data):
    """For each tenth of the points, in order of output: the mean output and the share in class 1."""
    outputs = neuron.predict(data.x)[:, 0]
    bins = np.array_split(np.argsort(outputs), 10)
    return np.array([(outputs[rows].mean(), data.y[rows].mean()) for rows in bins]).T


unequal = ck.datasets.GaussianClasses(centres, [0.3 * lean, 6 * lean])

# %% tags=["slides"]
cases = {"One covariance": twins, "One class much wider": unequal}
panels = plots.figure("The output is a true probability only if the model fits", "output",
                      "share really in class 1", panels=cases)
for ax, classes in zip(panels, cases.values()):
    trained, points = train_neuron(classes.sample(1000, copies=20, seed=2)), classes.sample(20_000, seed=3)
    for k in range(20):
        ax.plot(*calibration(trained[k], points), ".-", color=plots.MODEL, linewidth=0.6, alpha=0.5,
                label="20 neurons")
    ax.plot([0, 1], [0, 1], "--", color=plots.TRUTH, linewidth=1, label="perfect calibration")
plots.show("With one covariance the curves follow the diagonal. With unequal ones they form a deep U.")

# %% tags=["claim"]
for classes, fits in ((twins, True), (unequal, False)):
    trained, points = train_neuron(classes.sample(1000, copies=20, seed=2)), classes.sample(20_000, seed=3)
    gaps = [np.abs(np.diff(calibration(trained[k], points), axis=0)).max() for k in range(20)]
    assert np.median(gaps) < 0.05 if fits else min(gaps) > 0.25
    lost = np.mean((classes.probability(points.x) > 0.5) == points.y) - ck.accuracy(trained, points)
    assert lost.max() < 0.005 if fits else lost.min() > 0.08

# %% [markdown]
r"""
On the left the neurons mean what they say. On the right they are badly wrong, most of all at the low end,
about the points that they are surest belong to class 0. When the covariances differ, the quadratic terms of
the log odds no longer cancel. The wide class wins far out in *every* direction, even behind the narrow one,
and no line can say so. See it in the lab, starting with the buttons.
"""

# %% tags=["slides", "lab"]
ck.labs.gaussians()

# %% [markdown] tags=["slides"] headline="No activation can bend the boundary" captions=["For any f that is strictly increasing:"]
r"""
Could some cleverer activation bend the boundary? Not if it is strictly increasing, for then

$$f(s) > f(0) \quad\text{exactly when}\quad s > 0 .$$

Cutting the output at $f(0)$ gives the same hyperplane for every such $f$, and cutting it anywhere else only
slides the hyperplane along. Here are four activations on the weights that we learned for the penguins. One is
**tanh**, an S like the logistic that runs from −1 to 1, which we shall meet often:
$\tanh s = 2\sigma(2s) - 1$.
"""

# %% tags=["slides"]
activations = {"logistic": logistic, "tanh": np.tanh, "cube": lambda s: s**3, "exponential": np.exp}
ax = plots.figure("Four activations, one boundary")
plots.points(ax, held_out)
for (name, f), thickness, colour in zip(activations.items(), [12, 8, 4.5, 1.5], plots.shades(4)):
    plots.boundary(ax, lambda X, f=f: f(X @ w + b), f(0), linewidth=thickness, color=colour, label=name)
ax.set(xlabel="bill length, scaled", ylabel="bill depth, scaled")
plots.show("Four boundaries of different thickness lie exactly on top of one another.")

# %% tags=["claim"]
assert all(np.array_equal(f(new.x @ w + b) > f(0), new.x @ w + b > 0) for f in activations.values())

# %% [markdown] tags=["task"] exercise="swap_the_activation"
r"""
### Exercise 2.6: swap the activation

A neuron with weights $\mathbf w$ and bias $b$ computes the sum $s = \mathbf w\cdot\mathbf x + b$. Its output
is $f(s)$, where $f$ is the **activation**. With the logistic, $f(s) = 1/(1 + \exp(-s))$, we answer class 1
when the output is above ½. The **boundary** is the set of inputs $\mathbf x$ where the answer changes.
"""

# %% tags=["problem"]
ck.problem("swap_the_activation")

# %% tags=["answer"]
swap_the_activation = ...

# %% tags=["check"]
ck.check("swap_the_activation", swap_the_activation)

# %% [markdown] tags=["slides"] headline="Several classes: one sum each" captions=["Bayes' rule becomes the softmax."]
r"""
## More than two classes

With $m$ Gaussian classes of one covariance, the same cancellation leaves $\pi_kp_k$ in proportion to
$\exp(s_k)$, where $s_k$ is a weighted sum with the weights $\Sigma^{-1}\mathbf c_k$ and the bias
$\ln\pi_k - \frac12\mathbf c_k^\top\Sigma^{-1}\mathbf c_k$. Bayes' rule becomes

$$\Pr(k\mid\mathbf x) = \frac{\exp(s_k)}{\exp(s_1) + \dots + \exp(s_m)},$$

which is called the **softmax**. The class with the largest sum wins. The border between classes $j$ and $k$
is where $s_j - s_k = 0$, and a difference of weighted sums is a weighted sum, so each border is a piece of a
hyperplane. The target is now a row of $m$ numbers, with a 1 for the true class and 0 elsewhere, a code called
**one-hot**. Each unit's $\delta$ is again output minus target, as lesson 05 will prove.
"""

# %%
everyone = ck.datasets.penguins(inputs=["bill_length_mm", "bill_depth_mm"])
training3, held_out3 = ck.datasets.split(everyone, test=0.3, seed=0)
scale3 = ck.datasets.Scaling.fit(training3)
three = train_neuron(scale3(training3), output="softmax")
print(f"held-out accuracy {ck.accuracy(three, scale3(held_out3)):.1%}")

# %% tags=["slides", "drawing"]
ax = plots.figure("Three neurons share out the plane along straight borders")
plots.points(ax, held_out3)
plots.regions(ax, lambda X: three.predict(scale3(X)))
plots.show("Held-out penguins of three species in three regions, whose straight borders meet at one point.")

# %% [markdown] tags=["slides"] headline="Least squares needs no training" captions=["Put a column of ones in front of the inputs.", "At the bottom of the paraboloid the gradient is zero."]
r"""
## When no training is needed

Finally, take the activation away, so that $\hat y = s$, and use the squared error. This is a **linear unit**,
the tool for regression. Put a column of ones in front of the inputs, call that table $X_1$, and let the bias
be the first entry of $\mathbf w$. Then

$$E = \frac1{2P}\,\lVert X_1\mathbf w - \mathbf y\rVert^2$$

is a sum of squares of linear expressions in the weights. With one weight that was a parabola. With more it is
a **paraboloid**, a bowl with no dents or side valleys. The gradient is the mean of input × $\delta$ with
$\delta = \hat y - y$, which for all the weights at once is $X_1^\top(X_1\mathbf w - \mathbf y)/P$. At the
bottom it is zero, so

$$X_1^\top X_1\,\mathbf w = X_1^\top\mathbf y .$$

These are $d + 1$ linear equations in $d + 1$ unknowns, and we can simply solve them. The method is called
**least squares**.
"""

# %% [markdown] tags=["task"] exercise="least_squares"
r"""
### Exercise 2.7: the bottom of the bowl (harder)

A linear unit predicts $\hat y = \mathbf w\cdot\mathbf x + b$. Each row of $X$ is one pattern, and
$\mathbf y$ holds the targets. Put a column of ones in front of $X$, and call this table $X_1$. Let the
vector $\mathbf w_1$ hold the bias first, and then the weights. The squared error is smallest when

$$X_1^\top X_1\,\mathbf w_1 = X_1^\top\mathbf y .$$

Solve these equations, and return the weights and the bias separately. `np.column_stack` joins columns into a
table.
"""


# %% tags=["answer"]
def least_squares(X, y):
    """X is (P, d), with no column of ones, and y is (P,). Return the best w, (d,), and the best b."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("least_squares", least_squares)

# %% [markdown]
r"""
We predict a penguin's mass in kilograms from its flipper, as in lesson 01. There are two weights, so we can
draw the whole bowl, as a map with contours of equal error, and let gradient descent walk down it.
"""

# %%
body = ck.datasets.penguins(inputs=["flipper_length_mm", "body_mass_g"]).x
masses = ck.Dataset((body[:, 0] - 190) / 10, body[:, 1] / 1000)

solve = ck.use("least_squares", least_squares)
[best_slope], best_bias = solve(masses.x, masses.y[:, 0])
start = ck.Network([1, 1]).with_weights([1.0, -1.0])
walk = np.array([start.weights] + [run.weights for run in ck.steps(start, masses, ck.GradientDescent(0.1), 150)])

# %% tags=["slides"]
biases, slopes = np.meshgrid(np.linspace(0.5, 6, 80), np.linspace(-1.5, 2.2, 80))
E = 0.5 * np.mean((biases[..., None] + slopes[..., None] * masses.x[:, 0] - masses.y[:, 0]) ** 2, axis=-1)

ax = plots.figure("Descent walks to the bottom; least squares jumps there", "bias b", "weight w",
                  aspect="equal")
ax.clabel(ax.contour(biases, slopes, E, [0.5, 1, 2, 4, 8], colors=plots.GREY, linewidths=0.8), fmt="E = %g")
ax.plot(*walk.T, ".-", linewidth=1, label="gradient descent")
ax.plot(best_bias, best_slope, "*", color=plots.TRUTH, markersize=14, label="least squares")
plots.show("Elliptical contours of the error. A dotted path curves into their centre, " "where a star marks the solution.")

# %% tags=["claim"]
assert np.allclose(walk[-1], [best_bias, best_slope], atol=0.01)
assert np.allclose([best_slope, best_bias], np.polyfit(masses.x[:, 0], masses.y[:, 0], 1))

# %% [markdown]
r"""
The path crosses each contour at right angles, and its steps shrink as the ground flattens. It takes dozens of
them to creep up to the point that least squares found in one. (`ck.steps` is `ck.train` handing us the run
after every epoch.) The shortcut exists only for linear units and the squared error. But many networks *end*
in a linear unit, and lesson 04 will make good use of that.
"""

# %% [markdown] tags=["task"] exercise="unequal_variances"
r"""
### Exercise 2.8: unequal variances (written, hard)

There is one input, $x$. Two classes are equally common, and both are Gaussian with centre 0. Class 0 has the
standard deviation $\tau_0 = 1$, and class 1 has $\tau_1 = 2$. The density of class $k$ is

$$p_k(x) = \frac{1}{\tau_k\sqrt{2\pi}}\,\exp\!\Big(-\frac{x^2}{2\tau_k^2}\Big).$$

For equally common classes, the **log odds** of class 1 are $\ln(p_1(x)/p_0(x))$. The best classifier answers
class 1 where they are above 0.

1. Derive the log odds, and find the best boundary.
2. A neuron answers class 1 where $wx + b > 0$, for a weight $w$ and a bias $b$. Why can no such neuron match
   the best boundary?
3. What other input, in place of $x$, would let a neuron match it exactly?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> A neuron's boundary is a hyperplane, with the weights as its normal.
>
> For Gaussian classes with one covariance that is the best boundary there is, and the logistic of the sum is
> the class's probability.
>
> The gradient is **input × δ**. With a logistic and cross-entropy, δ is output minus target.
>
> Judge on held-out rows.

When the covariances differed, a line was merely second best. Are there problems on which it is hopeless?
Lesson 03 finds one with just four patterns, and then finds the way out.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** R. A. Fisher, "The use of multiple measurements in taxonomic problems", *Annals of Eugenics* 7
(1936), has the discriminant. F. Rosenblatt, "The perceptron: a probabilistic model for information storage
and organization in the brain", *Psychological Review* 65 (1958). The folded proof is from A. B. J. Novikoff,
"On convergence proofs on perceptrons" (1962). The penguins are from K. B. Gorman, T. D. Williams and W. R.
Fraser, *PLoS ONE* 9 (2014).
"""
