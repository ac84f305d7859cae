# %% [markdown]
r"""
# 00 · Start here

Here are two spirals, wound into each other: 97 orange points and 97 blue ones. Could you write a function
that takes a point's two coordinates and says which spiral it is on? With polar coordinates and some thought,
yes. Now suppose that nobody has told you that they are spirals, and all you have is a table of 194 rows.

The program in the picture below was in that position. It knows nothing of angles or radii. It is a **neural
network**: a long formula with 1,297 adjustable numbers, its **weights**, which start out random. It looks at
its mistakes, nudges every weight, and looks again. One such round over the whole table is an **epoch**.

Click the next cell and press **Shift+Enter**, which runs it and moves on. Do the same with the one after.
Then press **From the start**, and **▶**.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% tags=["slides", "lab"]
ck.labs.spirals()

# %% tags=["claim"]
lab = ck.labs.spirals()
assert lab.results.startswith("1297 weights")
right = [int(lab.set(seed=seed).results.split(": ")[1].split()[0]) for seed in range(21)]
assert np.median(right) >= 192 and min(right) >= 175
assert int(lab.choose("Too small").results.split(": ")[1].split()[0]) < 160
assert 85 < int(lab.choose("No hidden layer").results.split(": ")[1].split()[0]) < 110

# %% [markdown] tags=["slides"] headline="Four questions about that picture"
r"""
On the left, the tint is the network's answer at every point of the plane, pale where it is unsure. On the
right is its **error**, one number that measures how badly it is doing, and that learning drives down. At
first the tint has nothing to do with the points. Then patches form, the patches join into arms, and after a
few hundred epochs all or nearly all of the points stand on their own colour.

By the end of lesson 05 you will have written the heart of that program yourself. The whole course comes from
asking four questions about it, and each question is one of its parts.

> 1. What shapes can such a formula draw at all?
> 2. How does it know which way to nudge each of 1,297 weights?
> 3. It is right on the points. Is it right *between* them?
> 4. What does it take to make it work on real measurements?

This lesson gets you ready. After it you will be able to work the labs and the exercise checker, read the
course's notation, and avoid the one NumPy trap that spoils most first attempts.

## Is everything installed?

If the picture answered to its controls, the hardest part works. The next cell reads the data files and trains
a hundred small networks, and raises an error if anything is amiss.
"""

# %%
ck.check_installation()

# %% [markdown]
r"""
If you see a picture but no controls, you are reading a saved copy, on GitHub for instance; the README says
how to start the live one. If you see only "Loading widget" or "model not found", run the lab's cell again.

## How a lesson works

Read from the top and run each cell as you come to it, since later cells use names from earlier ones. If
things get into a muddle, choose **Kernel ▸ Restart Kernel and Run All Cells**. That works even when you have
solved nothing, and takes well under a minute. These notebooks are your own copies, so change whatever you
like, and add cells of your own with the **+** button.

A picture with controls is a **lab**. Its buttons are settings worth seeing, and each comes with a line on
what to notice. Now and then the text asks you to **predict** a result before you run it, and folds the answer
away. Do commit yourself to a guess: being wrong about something specific is the quickest way to learn it.

The exercises need a little NumPy, so we take that first.

## Tables of numbers

Our data is always a table with **one row for each example**. An example is called a **pattern**, and there
are $P$ of them. Each has $d$ measurements, its **inputs**. Here are four penguins, with the length and the
depth of each one's bill in millimetres.
"""

# %%
X = np.array([[39.1, 18.7], [39.5, 17.4], [46.5, 17.9], [46.1, 13.2]])
X.shape

# %% [markdown] tags=["slides"] headline="A matrix product uses up the inner size" captions=["The sizes that meet in the middle must be equal, and they vanish."]
r"""
The **shape** is $(P, d)$. Axis 0 runs down the patterns and axis 1 across the inputs, so `X[0]` is the first
bird and `X[:, 0]` is every bird's bill length. Both of those are plain **vectors**, with a single axis, and a
vector is neither a row nor a column.

Nearly all the arithmetic in a network is the **weighted sum**: multiply each input by a weight, and add up.
The matrix product, `@`, does that for every row at once. The sizes that meet in the middle must be equal, and
they vanish:

$$(P, d) \;@\; (d,) \;\to\; (P,) \qquad\qquad (P, d) \;@\; (d, H) \;\to\; (P, H)$$

With a vector of weights we get one sum for each pattern. With a matrix, each of its $H$ columns is a separate
set of weights, and we get $H$ sums for each pattern.
"""

# %%
w = np.array([1, -2])  # length minus twice the depth
X @ w

# %%
U = np.array([[1, 1, 0], [-2, 0, 1]])  # columns: the same w; length alone; depth alone
X @ U

# %% [markdown] tags=["slides"] headline="Broadcasting"
r"""
The other operators, `+`, `-`, `*`, `/` and `**`, work entry by entry, as do functions such as `np.exp`. When
the two shapes differ, NumPy tries to **broadcast** them:

> Line the shapes up from the right. A missing axis counts as length 1. An axis of length 1 is repeated to
> match the other. Any other mismatch is an error.

So a `(3,)` vector added to a `(4, 3)` table is added to every row.
"""

# %%
X @ U + np.array([100, 200, 300])

# %% [markdown]
r"""
Sums and means take an `axis`, which names **the axis that disappears**. With no `axis`, all of them do. `X.T`
is the transpose, with rows and columns exchanged.
"""

# %%
print("each input's mean:  ", X.mean(axis=0))
print("each pattern's mean:", X.mean(axis=1))
print("the mean of all:    ", X.mean())

# %% [markdown]
r"""
## How an exercise works

To **centre** a table is to subtract from each column its own mean. Here is a hasty attempt. We give it to
`ck.check`, with the name of the exercise, and `remember=False` keeps our blunder out of your record.
"""


# %% tags=["slides"] headline="The checker names the mistake"
def hasty(X):
    return X - X.mean()


ck.check("centre", hasty, remember=False)

# %% tags=["claim"]
assert ck.check("centre", hasty, remember=False).mistakes == ("one mean for the whole table",)

# %% [markdown]
r"""
The checker runs your function on several cases and compares the results with ours. It also knows the usual
wrong versions of each exercise. If yours behaves like one of them, it tells you which, and in any case it
shows the smallest input that goes wrong. It judges by results, so write the answer in any style you please.

There are two rules. An answer must not change the arrays that it is given. And it must do the work itself: it
may use any library, and any helper that is defined in the notebook, but it may not call the course's own
solutions or networks.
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
When you are stuck, add a cell and run `ck.hint("centre")`. Each call gives one more of three hints: a nudge,
the formula, the outline. `ck.solution("centre")` shows our answer and explains it. Every exercise has both,
under the name that you see in its check.
"""

# %% tags=["self-study"]
ck.hint("centre")

# %% [markdown]
r"""
Later cells often need a function that you were asked to write. They get it from `ck.use`, which hands over
yours if it passes and ours if it does not, and says which. So no exercise can block your way, and once you
have solved one, the experiments after it run on your code.
"""

# %%
centred = ck.use("centre", centre)
centred(X)

# %% [markdown]
r"""
## The trap

A network's answers, its **outputs**, come as a table of shape $(P, m)$, one column for each of its $m$
outputs. With one output that is $(P, 1)$. The right answers, the **targets**, often arrive as a vector,
$(P,)$. Here the outputs are perfect.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What is a `(4, 1)` array minus a `(4,)` array that holds the same four numbers?

<details><summary>Answer</summary>

Lined up from the right, the shapes are `(4, 1)` and `(1, 4)`. Both 1s stretch, and the result is `(4, 4)`:
every output minus every target.

</details>
"""

# %%
targets = np.array([1.0, 2.0, 3.0, 4.0])
outputs = np.array([[1.0], [2.0], [3.0], [4.0]])
outputs - targets

# %% tags=["slides", "drawing"]
left, right = plots.figure("A column minus a vector compares everything with everything",
                           panels=["meant: (4, 1) − (4, 1)", "written: (4, 1) − (4,)"], size=(7, 3))
plots.grid(left, outputs - targets[:, None])
plots.grid(right, outputs - targets)
plots.show("A column of four zeros, beside a four by four table that is zero only on its diagonal.")

# %% [markdown]
r"""
The four differences that we wanted are on the diagonal, among twelve that mean nothing. There is no error and
no warning, and once you take a mean, the evidence is gone. A network trained on that table is pulled towards
all the targets at once, and learns to give their average whatever the input.

The cure is to make the shapes equal on purpose: `targets[:, None]` turns a vector into a column, and
`outputs[:, 0]` turns a column into a vector. Better still is the habit of saying each array's shape to
yourself as you write it. The course's own `ck.Dataset(x, y)` turns vectors into columns for you, and refuses
shapes that do not match.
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

This exercise is a choice, and the next cell shows the options. Put your letter, in quotes, in place of the
three dots.
"""

# %% tags=["problem"]
ck.problem("shape_trap")

# %% tags=["answer"]
shape_trap = ...

# %% tags=["check"]
ck.check("shape_trap", shape_trap)

# %% [markdown] tags=["slides", "notation"] headline="The notation"
r"""
## The notation

These letters keep their meanings through the whole course. Each is explained again where it is first needed,
so for now just note where the table is.

| Letter | Meaning | Letter | Meaning |
|---|---|---|---|
| $P$ | number of patterns | $\mathbf x$, $X$ | one pattern's inputs; the table of all |
| $d$ | number of inputs | $y$, $\hat y$ | a target; the network's output |
| $H$ | number of hidden units | $E$ | the error |
| $m$ | number of outputs | $\eta$ (eta) | the learning rate |
| $W$ | number of weights | $\mu$ (mu) | momentum |
| $\mathbf w$ | a vector of weights | $\delta$ (delta) | a unit's error signal |

A network is made of **units**, each of which takes a weighted sum and bends it, and the units stand in
**layers**. We name a network by the sizes of its layers. A 2-4-1 network has two inputs, one output, and
between them four units that are called **hidden**, because the data does not say what their values should be.
Books disagree on whether that makes two layers or three. We avoid the quarrel by counting hidden layers: it
has one.
"""

# %% tags=["slides", "drawing"]
ax = plots.figure("A 2-4-1 network has one hidden layer", size=(6, 3.4))
plots.network(ax, ck.Network([2, 4, 1]), ["x", "h", r"\hat y"],
              ["d = 2 inputs", "H = 4 hidden", "m = 1 output"])
plots.show("Two input circles, each joined to four hidden circles, each joined to one output circle.")

# %% [markdown] tags=["task", "slides"] exercise="mean_error" headline="The squared error" captions=["Square each miss, add over the outputs, halve, and take the mean over the patterns."]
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

# %% [markdown] tags=["slides"] headline="One run is an anecdote"
r"""
## One run is an anecdote

A network starts from random weights, so two runs of the same experiment differ. The **seed** is the number
that fixes the random draw: the same seed gives the same run. It is easy to fool yourself, and others, with
one lucky seed.

> Whenever a result depends on chance, we repeat it many times and show the spread.

The package makes that cheap. `copies=100` gives a **population** of a hundred networks with different
starting weights, and they all train in one call. Here they learn XOR, a four-row table that lesson 03 is
about.
"""

# %% tags=["slides"]
population = ck.Network([2, 4, 1], copies=100, seed=0)
run = ck.train(population, ck.datasets.xor(), epochs=30)

ax = plots.figure("The same network and data, from 100 different starts", "epoch", "error E", yscale="log")
ax.plot(range(1, 31), run.loss[:, :5], color=plots.GREY, linewidth=0.8, label="five of the runs")
plots.band(ax, range(1, 31), run.loss, color=plots.TRAINING, label="median, and\nthe middle 80%")
plots.show("Error curves that fall at very different speeds, with their median inside a wide band.")

# %% tags=["claim"]
for seed in range(5):
    errors = ck.train(ck.Network([2, 4, 1], copies=100, seed=seed), ck.datasets.xor(), epochs=30).loss[-1]
    assert np.percentile(errors, 90) > max(0.005, 200 * np.percentile(errors, 10))

# %% [markdown] tags=["slides"] headline="The map"
r"""
You will see many figures like this one. The line is the **median**, the middle one of the hundred errors at
each epoch, and the band leaves out the best tenth and the worst tenth. The scale is logarithmic, so look at
how wide the band is: after 30 epochs, a good start has an error about a thousand times smaller than a poor
one, which has hardly begun to learn. Either could have been "the result".

## The map

| Part | Lessons | The question |
|---|---|---|
| I. What a network can represent | 01 learning from error · 02 the linear discriminator · 03 XOR and hidden layers · 04 universal approximation | What can one unit do, and what do more add? |
| II. How it learns | 05 backpropagation · 06 stochastic gradient · 07 error surfaces and momentum · 08 RPROP · 09 second-order methods | How are good weights found, and found quickly? |
| III. How large it should be | 10 overfitting · 11 validation and early stopping · 12 pruning · 13 cascade-correlation | Will it be right on data that it has not seen? |
| IV. Real problems | 14 digits · 15 forecasting · 16 your own data | How is it done in practice? |

Each lesson is 60 to 90 minutes of work, and builds on those before it. You need Python, first-year calculus
and matrix products; everything else is derived when we need it.
"""

# %% [markdown] tags=["self-study"]
r"""
`ck.progress()` shows where you stand in the lessons that you have. The record is a file in the same folder as
these notebooks, so it is still there tomorrow.
"""

# %% tags=["self-study"]
ck.progress()

# %% [markdown]
r"""
## The playground

Here is the whole course in one lab. Two networks, A and B, learn the same points, each with its own settings.
The small squares show what every unit makes of the plane. Half of the points are **held out**: they are drawn
hollow, and the network is tested on them but never trained on them.

You are not meant to understand the controls yet. Press each of the named buttons, read its line, and then
press **Rewind** and **▶**. Each shows something that a later lesson explains, so come back after every one.
"""

# %% tags=["slides", "lab"]
ck.labs.playground()

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> A pattern is a row. `@` makes weighted sums, and uses up the inner size. `axis` names the axis that
> disappears. A `(P, 1)` array and a `(P,)` array make a `(P, P)` array, silently.

The spiral network has 1,297 weights, which is too many to think about at once. How would a machine with a
*single* weight learn from its mistakes? That is lesson 01, and nearly every idea in it carries over.
"""

# %% [markdown] tags=["sources"]
r"""
**Source.** The two spirals are from K. J. Lang and M. J. Witbrock, "Learning to tell two spirals apart",
*Proceedings of the 1988 Connectionist Models Summer School*.
"""
