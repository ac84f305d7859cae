# %% [markdown]
r"""
# 00 · Start here

Here are two spirals that wind around each other: 97 orange points and 97 blue ones. Could you write a
function that takes a point, and says which spiral it is on? With some geometry, yes. Now suppose that nobody
has told you that they are spirals. All you have is a table with 194 rows.

The program in the picture below has only that table. It is a **neural network**: a long formula with 1,297
numbers that it can change, called its **weights**. They start as random numbers. The network looks at its
mistakes, changes every weight a little, and looks again. One such round over the whole table is called an
**epoch**.

Click on this text, and press **Shift+Enter**. That runs a cell, and moves to the next. Go on until you have
run the cell with `ck.labs` in it. When the picture appears, press the buttons **From the start** and **▶**.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% tags=["lab"] name="spirals"
ck.labs.spirals()

# %% tags=["claim"]
lab = ck.labs.spirals()
assert lab.results.startswith("1297 weights")
right = [
    int(lab.set(seed=seed).results.split(": ")[1].split()[0]) for seed in range(21)
]
assert np.median(right) >= 192 and min(right) >= 175
assert int(lab.choose("Too small").results.split(": ")[1].split()[0]) < 160
assert 85 < int(lab.choose("No hidden layer").results.split(": ")[1].split()[0]) < 110

# %% [markdown]
r"""
On the left, the background colour is the network's answer at each place. It is pale where the network is not
sure. On the right is its **error**: one number that says how badly it is doing. After a few hundred epochs,
nearly every point lies on its own colour.

By the end of lesson 05, you will have written the heart of this program yourself. The course has five parts,
and each answers one question about it.

> 1. What shapes can such a formula draw?
> 2. How does it know which way to change each of 1,297 weights?
> 3. It is right on the points. Is it right *between* them?
> 4. How do we make it work on real measurements?
> 5. How do we get from here to today's large networks?
"""

# %% [markdown] tags=["overview"]
r"""
**You will learn to** use the labs and the checker, read the course's notation, and avoid a common trap in NumPy.

**You need** Python, derivatives and matrix products. If you have forgotten some of the mathematics, do the
[refresher](#Refresher) at the end of this lesson.
"""

# %% [markdown]
r"""
## Is everything installed?

The next cell reads the data files, and trains some small networks. If anything is missing, it says so.
"""

# %%
ck.check_installation()

# %% [markdown]
r"""
On another day, the picture above will have no buttons. Choose **Run ▸ Run All Cells**, and they come back. Do
the same if you see "model not found". (If you are reading this on a website, the README says how to start the
live course.)

## How a lesson works

Read from the top, and run each cell when you reach it. Later cells need the earlier ones. If something goes
wrong, choose **Kernel ▸ Restart Kernel and Run All Cells**. That works even when you have solved nothing.
These notebooks are your own copies, so you may change anything.

- Each lesson has a **core**, which takes one or two sittings. After it comes **Going deeper**, which is optional.
- A picture with controls is a **lab**. Each of its buttons shows something interesting.
- Sometimes we ask you to **predict** a result. Make a guess before you open the answer.
- Code that only draws a figure is folded. Run it, but you need not read it.

## Tables of numbers

Our data is always a table, with **one row for each example**. An example is called a **pattern**, and there
are $P$ of them. Each has $d$ measurements, called its **inputs**. Here are four penguins, with the length and
the depth of each one's beak.
"""

# %%
X = np.array([[39.1, 18.7], [39.5, 17.4], [46.5, 17.9], [46.1, 13.2]])
X.shape

# %% [markdown]
r"""
The **shape** is $(P, d)$. Axis 0 runs down the rows, and axis 1 runs across the columns. `X[0]` is the first
bird, and `X[:, 0]` is the first measurement of every bird. Both are **vectors**: they have only one axis. A
vector of four numbers has the shape `(4,)`, with a comma and nothing after it.

Nearly all the arithmetic in a network is the *weighted sum*: multiply each input by a weight, and add. With
the weights 1 and −2, the first bird gives $39.1 - 2 \times 18.7 = 1.7$. The matrix product, `@`, does this
for every row at once. If the weights are a matrix, each of its $H$ columns is a separate set of weights.

$$(P, d) \;@\; (d,) \;\to\; (P,) \qquad\qquad (P, d) \;@\; (d, H) \;\to\; (P, H)$$

In both cases, the two sizes next to the `@` must be equal, and they disappear from the result.
"""

# %%
w = np.array([1, -2])  # length minus twice the depth
X @ w

# %%
U = np.array([[1, 1, 0], [-2, 0, 1]])  # columns: the same w; length alone; depth alone
X @ U

# %% [markdown]
r"""
The operators `+`, `-`, `*`, `/` and `**` work entry by entry, and so do functions such as `np.exp`. When two
shapes differ, NumPy tries to **broadcast** them:

> Compare the shapes from the right. A missing axis counts as length 1. An axis of length 1 is repeated to
> match the other. Any other difference is an error.

For example, we add a `(3,)` vector to a `(4, 3)` table. The vector's shape counts as `(1, 3)`, which is one
row. That row is repeated four times, to make `(4, 3)`. So the vector is added to every row.
"""

# %%
X @ U + np.array([100, 200, 300])

# %% [markdown]
r"""
Sums and means take an `axis`. It names **the axis that disappears**. With no `axis`, all of them disappear.
"""

# %%
print("each input's mean:  ", X.mean(axis=0))
print("each pattern's mean:", X.mean(axis=1))
print("the mean of all:    ", X.mean())

# %% [markdown]
r"""
## How an exercise works

To **centre** a table is to subtract from each column its own mean. Here is a wrong attempt. We give it to
`ck.check`, with the name of the exercise. `remember=False` keeps our mistake out of your record.
"""


# %%
def wrong_attempt(X):
    return X - X.mean()


ck.check("centre", wrong_attempt, remember=False)

# %% tags=["claim"]
verdict = ck.check("centre", wrong_attempt, remember=False)
assert verdict.mistakes == ("one mean for the whole table",)

# %% [markdown]
r"""
The checker runs your function on several cases, and compares its results with ours. It shows the smallest
case that goes wrong. It also knows the usual mistakes, and tells you if yours looks like one of them. If one small change would
mend your code, a `^` marks the place. You may write your answer in any style.

There are two rules. An answer must not change the arrays that it is given. And it must not call the course's
own solutions or networks.
"""

# %% [markdown] tags=["task"] exercise="centre"
r"""
### Exercise 0.1: centre a table (warm-up)

The table `X` has $P$ rows, one for each example, and $d$ columns. **Centre** it: subtract from each column
the mean of that column. Return a new table, and do not change `X`.

Replace the line `raise NotImplementedError` with your code. Run the cell, and then run the check below it.
"""


# %% tags=["answer"]
def centre(X):
    """X is (P, d). Return a (P, d) table in which each column has mean 0."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("centre", centre)

# %% [markdown] tags=["self-study"]
r"""
When you are stuck, add a cell and run `ck.hint("centre")`. Each call gives one more of three hints.
`ck.solution("centre")` shows our answer, and explains it. This works for every exercise, with the name that
you see in its check.
"""

# %% tags=["self-study"]
ck.hint("centre")

# %% [markdown]
r"""
Later cells often need a function that you were asked to write. They get it from `ck.use`. It gives them your
function if that passes the check, and otherwise ours. So no exercise can block your way.
"""

# %%
centred = ck.use("centre", centre)
centred(X)

# %% [markdown]
r"""
## The trap

A network's answers are called its **outputs**. They come as a table of shape $(P, m)$, where $m$ is the
number of outputs. With one output, that is $(P, 1)$. The right answers are called the **targets**. They often
come as a vector, $(P,)$. Suppose that the outputs are perfect, and that we subtract the targets.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What is a `(4, 1)` array minus a `(4,)` array that holds the same four numbers? Use the rule
> for broadcasting.

<details><summary>Answer</summary>

The shapes count as `(4, 1)` and `(1, 4)`. Both 1s are repeated, so the result is `(4, 4)`: every output minus
every target.

</details>
"""

# %%
targets = np.array([1.0, 2.0, 3.0, 4.0])
outputs = np.array([[1.0], [2.0], [3.0], [4.0]])
outputs - targets

# %% tags=["drawing"] name="trap"
# Figure: what we meant, and what we wrote
left, right = plots.figure(
    "A column minus a vector compares everything with everything",
    panels=["We meant: (4, 1) − (4, 1)", "We wrote: (4, 1) − (4,)"],
    size=(7, 3),
)
plots.grid(left, outputs - targets[:, None])
plots.grid(right, outputs - targets)
plots.show("A column of four zeros, beside a table that is zero only on its diagonal.")

# %% [markdown]
r"""
The four differences that we wanted are on the diagonal. The other twelve mean nothing. NumPy gives no
warning, so perfect outputs would seem to have a large error.

The cure is to make the shapes equal. `targets[:, None]` turns a vector into a column, and `outputs[:, 0]`
turns a column into a vector. The course's own `ck.Dataset(x, y)` turns vectors into columns for you.
"""

# %% tags=["claim"]
assert (outputs - targets).shape == (4, 4) and np.count_nonzero(outputs - targets) == 12
assert ck.Dataset(X, targets).y.shape == (4, 1)

# %% [markdown] tags=["task"] exercise="shape_trap"
r"""
### Exercise 0.2: spot the trap

`outputs` and `targets` are NumPy arrays. When two shapes differ, NumPy tries to **broadcast** them. It lines
the shapes up from the right, and a missing axis counts as length 1. An axis of length 1 is repeated to match
the other array. Any other mismatch is an error.
"""

# %% [markdown] tags=["self-study"]
r"""
This exercise is a choice, and the next cell shows the options. Put your letter, in quotes, in place of the
three dots.
"""

# %% tags=["problem"]
ck.problem("shape_trap")

# %% tags=["answer"]
shape_trap = ...

# %% tags=["check"]
ck.check("shape_trap", shape_trap)

# %% [markdown] tags=["notation"]
r"""
## The notation

These letters keep their meanings through the whole course. We explain each again when we need it, so for now
just remember where this table is.

| Letter | Meaning | Letter | Meaning |
|---|---|---|---|
| $P$ | number of patterns | $\mathbf x$, $X$ | one pattern's inputs; the table of all |
| $d$ | number of inputs | $y$, $\hat y$ | a target; the network's output |
| $H$ | number of hidden units | $E$ | the error |
| $m$ | number of outputs | $\eta$ (eta) | the learning rate |
| $W$ | number of weights | $\mu$ (mu) | momentum |
| $\mathbf w$ | a vector of weights | $\delta$ (delta) | a unit's error signal |

A network is made of **units**, also called *neurons*. Each unit computes a weighted sum, and puts it into a
simple curved function. The units stand in **layers**, and we name a network by the sizes of its layers. A
2-4-1 network has two inputs and one output. Between them are four *hidden* units. In the picture, each line
is one weight. Each unit also has one weight that is not drawn, which lesson 02 explains.
"""

# %% tags=["drawing"] name="network"
# Figure: a 2-4-1 network
ax = plots.figure("A 2-4-1 network has one hidden layer", size=(6, 3.4))
names = ["d = 2 inputs", "H = 4 hidden", "m = 1 output"]
plots.network(ax, ck.Network([2, 4, 1]), ["x", "h", r"\hat y"], names)
plots.show("Two inputs, each joined to four hidden units, each joined to one output.")

# %% [markdown] tags=["task"] exercise="mean_error"
r"""
### Exercise 0.3: from a formula to code

We often have to turn a formula with indices into code with arrays. Try it on the **squared error** $E$ of a
network. There are $P$ examples, called patterns, and the network has $m$ outputs. For pattern $p$ and output
$k$, let $\hat y_{pk}$ be the output and $y_{pk}$ the target (the right answer). Square each difference, add
over the outputs, halve, and take the mean over the patterns:

$$E = \frac1P \sum_{p=1}^{P} \; \frac12 \sum_{k=1}^{m} (\hat y_{pk} - y_{pk})^2 .$$
"""


# %% tags=["answer"]
def mean_error(outputs, targets):
    """Both are (P, m). Return E, a single number."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("mean_error", mean_error)

# %% [markdown]
r"""
## One run proves little

A network starts from random weights, so two runs of the same experiment differ. The **seed** is a number that
fixes the random choices: the same seed gives the same run. One lucky seed can easily fool us.

> When a result depends on chance, we repeat it many times.

The package makes this easy. `copies=100` gives a **population** of a hundred networks, with different
starting weights. They all train in one call. Here they learn a table with four rows, called XOR, which lesson
03 explains.
"""

# %%
population = ck.Network([2, 4, 1], copies=100, seed=0)
run = ck.train(population, ck.datasets.xor(), epochs=30)
run.loss.shape  # the error after each epoch, for each network

# %% tags=["drawing"] name="population"
# Figure: the errors of the hundred networks
ax = plots.figure(
    "The same network and data, from 100 different starts",
    "epoch",
    "error E",
    yscale="log",
)
ax.plot(
    range(1, 31), run.loss[:, :5], color=plots.GREY, lw=0.8, label="five of the runs"
)
plots.band(ax, range(1, 31), run.loss, color=plots.TRAINING, label="the median")
ax.collections[-1].set_label("the middle 80%")  # the band
plots.show("Error curves that fall at very different speeds, in a wide band.")

# %% tags=["claim"]
for seed in range(5):
    errors = ck.train(
        ck.Network([2, 4, 1], copies=100, seed=seed), ck.datasets.xor(), epochs=30
    ).loss[-1]
    assert np.percentile(errors, 90) > max(0.005, 200 * np.percentile(errors, 10))

# %% [markdown]
r"""
You will see many figures like this one. The thick line is the **median**: the middle one of the hundred
errors. The band around it holds the middle 80% of them. The vertical axis is *logarithmic*, so $10^{-2}$
means 0.01, and $10^{-3}$ is ten times smaller. After 30 epochs, a good start has an error that is about a
thousand times smaller than that of a poor one.

## The map

| Part | Lessons | The question |
|---|---|---|
| I. What a network can represent | 01 learning from error · 02 the linear discriminator · 03 XOR and hidden layers · 04 universal approximation | What can one unit do, and what do more add? |
| II. How it learns | 05 backpropagation · 06 stochastic gradient · 07 error surfaces and momentum · 08 RPROP · 09 second-order methods | How do we find good weights quickly? |
| III. How large it should be | 10 overfitting · 11 validation and early stopping · 12 pruning · 13 cascade-correlation | Will it be right on new data? |
| IV. Real problems | 14 digits · 15 forecasting · 16 your own data | How is it done in practice? |
| V. From here to today's networks | 17 automatic differentiation · 18 deep networks · 19 a language model | What do large networks add? |

Each lesson builds on the cores of those before it, and says at its start how long it takes.
"""

# %% [markdown] tags=["self-study"]
r"""
`ck.progress()` shows which exercises you have solved. The record is a file in the same folder as these
notebooks, so it is still there tomorrow.
"""

# %% tags=["self-study"]
ck.progress()

# %% [markdown]
r"""
## The playground

Here is the whole course in one lab. Two networks, A and B, learn the same points with different settings. The
small squares show the two inputs (left), the hidden units (middle) and the output (right). Each shows that
unit's value at every place: orange is high, and blue is low. The hollow points are *held out*: they are used
only for testing. Under them is the error, epoch by epoch. Each network's two scores say how many of the filled points it gets right, and how many of
the held-out ones.

For now, press **No hidden layer**, then **Rewind**, and then **▶**. The other buttons use ideas from later
lessons. Come back after each lesson, and try one more.
"""

# %% tags=["lab"] name="playground"
ck.labs.playground()

# %% [markdown]
r"""
## What to remember

> A pattern is a row, and `@` makes weighted sums.
>
> `axis` names the axis that disappears.
>
> A `(P, 1)` array minus a `(P,)` array is a `(P, P)` array, with no warning.

**New terms** (see the [glossary](glossary.md)): neural network, weight, epoch, error, pattern, input, output,
target, broadcasting, unit, layer, seed, population, median.

The spiral network has 1,297 weights, which is too many to think about. How would a machine with a *single*
weight learn from its mistakes? That is lesson 01.
"""

# %% [markdown] tags=["deeper"]
r"""
---

# Refresher

This part is optional. It reviews the mathematics that the course needs. If you can answer its three
questions, you are ready.

## Derivatives

The **derivative** of a function is its slope. It says how much the function changes when $x$ changes a
little. For example, $x^2$ has the derivative $2x$, which is 6 at $x = 3$. So if $x$ rises from 3 to 3.01,
then $x^2$ rises by about $6 \times 0.01$. Indeed, $3.01^2 = 9.0601$.

We need only these derivatives. Here $\exp(x)$ means $e^x$, and $\ln$ is the natural logarithm, which undoes it.

| The function | $a\,x + b$ | $x^2$ | $1/x$ | $\exp(x)$ | $\ln x$ |
|---|---|---|---|---|---|
| Its derivative | $a$ | $2x$ | $-1/x^2$ | $\exp(x)$ | $1/x$ |

The **chain rule** is for a function inside another function. It says that we *multiply* their derivatives.
Take $(3x + 1)^2$ at $x = 2$.

1. The inner function is $u = 3x + 1$. Its value is 7, and its derivative is 3.
2. The outer function is $u^2$. Its derivative is $2u$, which is 14.
3. So the derivative of the whole is $3 \times 14 = 42$.
"""

# %% [markdown] tags=["task"] exercise="chain_rule"
r"""
### Exercise 0.4: the chain rule

The **chain rule** says that the derivative of a function inside another function is the product of their two
derivatives. The derivative of $u^2$ is $2u$, and the derivative of $\ln u$ is $1/u$.

Give both derivatives to three decimals, in place of the dots in the answer's cell.
"""

# %% tags=["problem"]
ck.problem("chain_rule")

# %% tags=["answer"]
chain_rule = (..., ...)  # square, logarithm

# %% tags=["check"]
ck.check("chain_rule", chain_rule)

# %% [markdown]
r"""
## Vectors and matrices

The **dot product** of two vectors multiplies their matching entries, and adds the results. For example,
$(1, 2)\cdot(3, 4) = 1 \times 3 + 2 \times 4 = 11$. The sign $\sum$, a Greek "sigma", means "add up", so this
can be written $\sum_i a_ib_i$.

A **matrix** is a table of numbers. In the product of two matrices, each entry is the dot product of a *row*
of the first with a *column* of the second:

$$\begin{pmatrix}1 & 2\\ 3 & 4\end{pmatrix}\begin{pmatrix}5 & 6\\ 7 & 8\end{pmatrix} = \begin{pmatrix}1 \times 5 + 2 \times 7 & 1 \times 6 + 2 \times 8\\ 3 \times 5 + 4 \times 7 & 3 \times 6 + 4 \times 8\end{pmatrix} = \begin{pmatrix}19 & 22\\ 43 & 50\end{pmatrix}.$$

The **transpose** $A^\top$ has the rows of $A$ as its columns. So the transpose of the first matrix above has
the rows (1, 3) and (2, 4). In NumPy, it is `A.T`.
"""

# %% [markdown] tags=["task"] exercise="product_shape"
r"""
### Exercise 0.5: the shape of a product

A matrix of shape `(a, b)` has `a` rows and `b` columns. In a product `A @ B`, each row of `A` is multiplied
with each column of `B`. The transpose `A.T` has the rows of `A` as its columns.
"""

# %% tags=["problem"]
ck.problem("product_shape")

# %% tags=["answer"]
product_shape = ...

# %% tags=["check"]
ck.check("product_shape", product_shape)

# %% [markdown]
r"""
## Probability

A **probability** is a number from 0 to 1. It is the share of the time that something happens. The
probabilities of all the possible results add up to 1.

The **mean** of a random number is its average in the long run. To find it, multiply each possible value by
its probability, and add. For example, a game pays 10 euros with the probability 0.2, and otherwise 1 euro.
Its mean is $0.2 \times 10 + 0.8 \times 1 = 2.8$ euros.

Two events are *independent* if one tells us nothing about the other. The probability that both happen is then
the product of their probabilities. So the probability of winning 10 euros twice in a row is
$0.2 \times 0.2 = 0.04$.
"""

# %% [markdown] tags=["task"] exercise="mean_and_chance"
r"""
### Exercise 0.6: a game

The **mean** of a random number is the sum of each possible value times its probability. For **independent**
events, the probability that both happen is the product of their probabilities.

Give both answers to three decimals.
"""

# %% tags=["problem"]
ck.problem("mean_and_chance")

# %% tags=["answer"]
mean_and_chance = (..., ...)  # mean, twice

# %% tags=["check"]
ck.check("mean_and_chance", mean_and_chance)

# %% [markdown] tags=["sources"]
r"""
**Source.** The two spirals are from K. J. Lang and M. J. Witbrock, "Learning to tell two spirals apart",
*Proceedings of the 1988 Connectionist Models Summer School*.
"""
