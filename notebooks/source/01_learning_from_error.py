# %% [markdown] tags=["slides"] headline="One fact, and a machine with one knob" captions=["The machine knows the form of the answer, but not the constant."]
r"""
# 01 · Learning from error

A machine is to convert kilometres into miles. It knows the form of the answer, but not the constant:

$$\text{miles} = C \times \text{km}.$$

It is told one fact, that 100 km is 62.137 miles. You would divide and be done. But suppose that the machine
cannot solve equations, and can only try a value of $C$, see how wrong it was, and try again. That sounds a
foolish handicap. It is exactly the position of a network with a thousand weights, whose equations nobody can
solve, so it is worth finding out how well one can do.

After this lesson you will be able to derive a learning rule from an error, choose a learning rate and say
what it trades for what, and explain why nearly every network learns by the gradient of its error.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% [markdown] tags=["slides"] headline="The error has a sign and a size" captions=["What must we add to the prediction to make it right?"]
r"""
## Guess, and correct

A number that the machine may adjust, like $C$, is a **parameter**. The right answer for an example is its
**target**, $y$. What the machine says is its **prediction**, $\hat y$. The **signed error** is what we would
have to add to the prediction to make it right:

$$e = y - \hat y .$$

Let us guess $C = 0.5$, and go on as a person would.
"""

# %% tags=["slides"] headline="Guess, measure the error, guess again"
km, miles = 100, 62.137
guesses = np.array([0.5, 0.6, 0.7, 0.61])
errors = miles - guesses * km
plots.table({"guess C": guesses, "prediction": guesses * km, "error e": errors})

# %% tags=["claim"]
assert errors.round(3).tolist() == [12.137, 2.137, -7.863, 1.137]

# %% [markdown]
r"""
The first guess falls 12.137 miles short, so we raise $C$ by 0.1. Now it is only 2.137 short. We raise it by
0.1 again, and overshoot by 7.863. That third guess ignored something we knew: the error had become small, so
the correction should have been small too. Going back to 0.6 and adding only 0.01 leaves 1.137.
"""

# %% tags=["slides", "drawing"]
ax = plots.figure("The smaller the error, the smaller the correction needed", "guess C", "error e (miles)")
ax.axhline(0, color=plots.GREY, linewidth=1)
ax.axline((0.5, errors[0]), slope=-km, color=plots.GREY, linewidth=1, linestyle=":")
ax.plot(guesses, errors, "o")
for number, (guess, error) in enumerate(zip(guesses, errors), start=1):
    ax.annotate(f"guess {number}", (guess, error), xytext=(8, 3), textcoords="offset points")
plots.show("The errors of the four guesses lie on a falling straight line that crosses zero near 0.62.")

# %% [markdown] tags=["slides"] headline="The whole idea of learning"
r"""
The four errors lie on a straight line, which crosses zero at the right value of $C$. So the error is more
than a mark of failure. It is an instruction.

> The error's **sign** says which way to move the parameter. Its **size** says how far.

Nearly every learning rule in this course is a version of that sentence. Before we turn it into a formula, let
us see that it works for a quite different kind of question.

## A line between two insects

In a garden there are ladybirds, which are wide and short, and caterpillars, which are thin and long. We have
measured one of each. A **classifier** is a machine that says which kind, or **class**, an example belongs to.
Ours will draw a line through the origin, $\hat y = Ax$, where $x$ is the width, and call everything above the
line a caterpillar. Its one parameter is the slope $A$.

To correct the line we need an error, and for an error we need a target. The ladybird has width 3 and
length 1. If we aimed the line at the point $(3, 1)$, it would run straight through the insect, which would
then be on neither side. The line has to *separate* the insects, not fit them. So we aim a little above the
ladybird, at 1.1, and a little below the caterpillar (width 1, length 3), at 2.9.
"""

# %%
insects = ck.Dataset([[3, 1], [1, 3]], [0, 1], inputs=["width x", "length"],
                     classes=["ladybird", "caterpillar"])
widths, targets = np.array([3.0, 1.0]), np.array([1.1, 2.9])


def draw_garden(ax, slopes):
    """The insects, their targets, and a line for each slope."""
    ax.set(xlim=(0, 4), ylim=(0, 4))
    plots.points(ax, insects, size=9)
    ax.plot(widths, targets, "_", color=plots.TRUTH, markersize=18, label="target")
    for A, colour in zip(slopes, [plots.GREY, plots.SERIES[1], plots.MODEL]):
        ax.axline((0, 0), slope=A, color=colour, label=f"A = {A:.4f}")


# %% tags=["slides"]
draw_garden(plots.figure("The first guess calls both insects caterpillars", size=(6.2, 4)), [0.25])
plots.show("A shallow line through the origin passes below both the ladybird and the caterpillar.")

# %% [markdown] tags=["slides"] headline="The correction that removes the error" captions=["The new line should hit the target. We know what the old one gave.", "Subtract one from the other."]
r"""
We start from $A = 0.25$. At the ladybird's width the line has height $0.25 \times 3 = 0.75$ and the target is
1.1, so $e = 0.35$. By how much should $A$ change? Call the change $\Delta A$. We want the new line to hit the
target, and we know what the old one gave:

$$y = (A + \Delta A)\,x, \qquad \hat y = A\,x .$$

Subtract the second from the first. On the left is the error, and on the right $Ax$ cancels:

$$e = \Delta A \; x \qquad\Longrightarrow\qquad \Delta A = \frac{e}{x}.$$

This is our sentence as a formula: the correction is in proportion to the error. The $x$ is there because a
line through the origin is a lever, and the further out the example, the less you need to turn it. For the
kilometres it gives $12.137/100$, and takes $C$ from 0.5 to 0.62137 in one move.
"""

# %% [markdown] tags=["predict"]
r"""
**Predict.** We correct the line for the ladybird, and then for the caterpillar. Where does it end up?

<details><summary>Answer</summary>

Right against the caterpillar, with slope 2.9, and it would have ended there whatever came before.

</details>
"""

# %% tags=["slides"]
start = 0.25
first = start + (1.1 - start * 3) / 3
second = first + (2.9 - first * 1) / 1

draw_garden(plots.figure("Full corrections remember only the last example", size=(6.2, 4)),
            [start, first, second])
plots.show("The line jumps first to the ladybird's target and then to the caterpillar's.")

# %% tags=["claim"]
assert (round(first, 4), round(second, 4)) == (0.3667, 2.9)
assert np.isclose(0.5 + errors[0] / km, 0.62137)

# %% [markdown] tags=["slides"] headline="Go only part of the way" captions=["A full correction forgets every earlier example.", "So take only a share L of it, the learning rate."]
r"""
The slope goes to 0.3667 and then to 2.9. The final line does separate the two insects, but it hugs the
caterpillar, and a slightly plumper one would be called a ladybird. The algebra shows why. The new slope is

$$A + \frac{y - Ax}{x} = \frac{y}{x},$$

and the old $A$ has cancelled. We could show this learner a million insects, and it would know only the last.

The remedy is to go only part of the way. Choose a number $L$ between 0 and 1, the **learning rate**, and use

$$\Delta A = L\,\frac{e}{x}.$$
"""

# %% [markdown] tags=["task"] exercise="correct_slope"
r"""
### Exercise 1.1: one correction (warm-up)

A line with slope $A$ predicts $\hat y = Ax$. On an example with input $x$ and target $y$, its error is
$e = y - \hat y$. One correction changes the slope by $\Delta A = L\,e/x$, where $L$ is the learning rate.

Write this rule as a function that returns the new slope.
"""


# %% tags=["answer"]
def correct_slope(A, x, y, L):
    """The slope after one example with input x and target y. All four are single numbers."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("correct_slope", correct_slope)

# %% [markdown] tags=["task"] exercise="learn_slope"
r"""
### Exercise 1.2: the learning loop

A line $\hat y = Ax$ learns its slope $A$ from $P$ examples, with inputs `xs` and targets `ys`. Go through
the examples in order, and correct the slope after each one. Return the slope after each example, so $P$
examples give $P$ slopes.

The function that makes one correction is the last argument, and the checker supplies it.
`correct_slope(A, x, y, L)` returns the new slope after one example, with the learning rate `L`.
"""


# %% tags=["answer"]
def learn_slope(A, xs, ys, L, correct_slope):
    """Start from slope A; xs and ys are (P,). Return the P slopes, as a list or an array."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("learn_slope", learn_slope)

# %%
correct = ck.use("correct_slope", correct_slope)
learn = ck.use("learn_slope", learn_slope)

# %% tags=["slides"]
first, second = learn(0.25, widths, targets, 0.5, correct)

ax = plots.figure("Half corrections leave the line between the insects", size=(6.2, 4))
draw_garden(ax, [0.25, first, second])
ax.plot(1.3, 2.6, "*", color=plots.TRUTH, markersize=13, label="a new insect")
plots.show("With half corrections the last line runs midway between the insects. A new insect lies above it.")

# %% [markdown]
r"""
With $L = 0.5$ the slope goes to 0.3083 and then to 1.6042, and the line runs through the open ground between
the two. The point of a classifier is to deal with examples that it has never seen, so here is one: the star,
of width 1.3 and length 2.6. It looks like a caterpillar. What do our two classifiers say?
"""

# %%
width, length = 1.3, 2.6
for A in (2.9, second):
    print(f"A = {A:.4f}: the line is at {A * width:.2f}, so a",
          "caterpillar" if length > A * width else "ladybird")

# %% tags=["claim"]
assert (round(first, 4), round(second, 4)) == (0.3083, 1.6042)
assert second * width < length < 2.9 * width

# %% [markdown] tags=["task"] exercise="two_insects"
r"""
### Exercise 1.3: by hand

The line $\hat y = Ax$ learns to separate two insects. Each insect has a width $x$ and a target $y$. For each
insect in turn, find the error $e = y - Ax$. Then change the slope by $\Delta A = L\,e/x$, where $L$ is the
learning rate.

Make the two corrections with pencil and paper, on the numbers below. Give the slope after the first insect
and after the second, to three decimals.
"""

# %% tags=["problem"]
ck.problem("two_insects")

# %% tags=["answer"]
two_insects = (..., ...)  # first, second

# %% tags=["check"]
ck.check("two_insects", two_insects)

# %% [markdown] tags=["slides"] headline="The slope is a fading average" captions=["Each example suggests its own slope, r = y/x.", "After n examples, the older ones have faded."]
r"""
## What the learning rate buys

Real measurements are **noisy**: each target is a little off, by chance. The learning rate is our defence. To
see how it works, write $r = y/x$ for the slope that an example asks for. Then $e/x = r - A$, and the rule
says

$$A_{\text{new}} = A + L\,(r - A) = (1 - L)\,A + L\,r .$$

The new slope is a blend of the old slope and the latest request. The old slope was itself a blend, and so on
back to the start $A_0$. After $n$ examples,

$$A_n = L\,r_n + L(1-L)\,r_{n-1} + L(1-L)^2\,r_{n-2} + \dots + (1-L)^n A_0 .$$

So the slope is an average of all the requests, in which each counts $1 - L$ times as much as the one after
it. The memory reaches back about $1/L$ examples. In an average, errors of opposite signs cancel, and the
longer the memory, the better they cancel. But the start is remembered too, in the last term.

In the lab, the true line is $y = 1.5x$ and the examples are scattered round it. Drag $L$ from one end to the
other, with much noise and with none, and watch the right-hand curve. Leave the last two controls for later.
"""

# %% tags=["slides", "lab"]
ck.labs.slope()

# %% [markdown] tags=["slides"] headline="How much noise gets through" captions=["In the long run, the slope's variance V stops changing.", "The miss is what is left of the start, plus the noise."]
r"""
With noise, an $L$ near 1 arrives at once and then never keeps still. A small $L$ is steady but slow. We can
put numbers on both.

The **variance** of a random quantity is its mean squared distance from its average, and the square root of
that, the **standard deviation**, is its typical scatter, or **spread**. We need two facts about it.
Multiplying a quantity by $k$ multiplies its variance by $k^2$. And when two quantities are **independent**,
so that neither tells you anything about the other, the variance of their sum is the sum of their variances:
square the sum, and the mixed term averages to zero. The old slope and a fresh request are independent. Say
that each request has variance $\tau^2$. In the long run the slope's variance $V$ stops changing, so it is the
same on both sides of $A_{\text{new}} = (1-L)A + Lr$:

$$V = (1-L)^2\,V + L^2\tau^2 \qquad\Longrightarrow\qquad V = \frac{L^2\,\tau^2}{1 - (1-L)^2} = \frac{L}{2-L}\,\tau^2 .$$

With $L = 1$ all the noise gets through, and with $L = 0.1$ about a nineteenth of its variance. Meanwhile the
start's distance from the true slope is multiplied by $1 - L$ at each example. The miss is that remnant plus
the noise. The noise is as often up as down, so in the mean square the mixed term again drops out, leaving,
near enough,

$$\text{mean squared miss after } n \text{ examples} \;\approx\; (A_0 - A_{\text{true}})^2\,(1-L)^{2n} + \frac{L}{2-L}\,\tau^2 .$$

Let us test it on 300 learners, each with its own 100 examples. The noise in $y$ has standard deviation 0.5,
so a request $y/x$ has variance $0.5^2/x^2$. Our widths are spread evenly from 1 to 3, where $1/x^2$ averages
$\frac13$, so $\tau^2 = 0.083$. We plot the **typical miss**, the square root of the mean squared miss.
"""

# %%
examples = ck.datasets.noisy_slope(100, noise=0.5, copies=300, seed=0)


def paths(examples, rate, rule):
    """Each learner's slope after each example: (examples, learners)."""
    learners = zip(examples.x[..., 0], examples.y[..., 0])
    return np.array([learn(0.25, xs, ys, rate, rule) for xs, ys in learners]).T


# %% tags=["slides"]
n = np.arange(1, 101)
ax = plots.figure("A small rate is slow to arrive, but ends closer", "examples seen", "typical miss of A",
                  yscale="log")
for L, colour in zip([1.0, 0.3, 0.05], plots.shades(3)):
    measured = np.sqrt(np.mean((paths(examples, L, correct) - 1.5) ** 2, axis=1))
    formula = np.sqrt(1.25**2 * (1 - L) ** (2 * n) + L / (2 - L) * 0.083)
    ax.plot(n, measured, color=colour, label=f"L = {L}")
    ax.plot(n, formula, "--", color=plots.TRUTH, linewidth=1, label="the formula")
plots.show("Three curves of the miss, each falling to a floor. The smaller the rate, " "the later and the lower the floor.")

# %% tags=["claim"]
floors = []
for L in (1.0, 0.3, 0.05):
    measured = np.sqrt(np.mean((paths(examples, L, correct) - 1.5) ** 2, axis=1))
    assert np.allclose(measured, np.sqrt(1.25**2 * (1 - L) ** (2 * n) + L / (2 - L) * 0.083), rtol=0.25)
    floors.append(measured[-10:].mean())
assert floors[0] > 2 * floors[1] > 4 * floors[2]

# %% [markdown]
r"""
Each curve falls while the start is being forgotten, and then lies on a floor set by the noise. With $L = 1$
the start is gone at once. The dashed formula follows both parts. No rate is best at all times: the lowest
curve after 10 examples is not the lowest after 100. That suggests starting bold and growing cautious, an idea
that lesson 06 takes up.

The factor $1 - L$ also tells us what happens beyond $L = 1$. It turns negative, so the slope overshoots and
lands on alternate sides of the truth. Past $L = 2$ each overshoot is larger than the last, and the slope runs
away: learning **diverges**. The lab's **Overshooting** button shows it.
"""

# %% [markdown] tags=["task"] exercise="choose_rate"
r"""
### Exercise 1.4: choose L

A line $\hat y = Ax$ learns its slope from noisy examples $(x, y)$, by the rule $\Delta A = L\,(y - Ax)/x$.
Here $L$ is the learning rate. The slope starts at $A_0$, and the noise gives $y/x$ the variance $\tau^2$.
After $n$ examples,

$$\text{mean of } (A - A_{\text{true}})^2 \;\approx\; (A_0 - A_{\text{true}})^2\,(1-L)^{2n} + \frac{L}{2-L}\,\tau^2 .$$

The square root of this mean is the typical error of the slope (the check calls it the "typical miss").

You get only 30 examples, with $A_0 = 0.25$, $A_{\text{true}} = 1.5$ and $\tau^2 = 0.083$. Find an $L$ for
which the typical error after the last example is at most 0.085. Use the formula before you guess.
"""

# %% tags=["answer"]
choose_rate = ...

# %% tags=["check"]
ck.check("choose_rate", choose_rate)

# %% [markdown]
r"""
## Trouble near zero

Our rule divides by $x$, and so far no width has been below 1.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** We let $x$ range from 0 to 3 and keep $L$ small. Does the averaging still protect us?

<details><summary>Answer</summary>

No. With $x = 0.001$, noise of 0.5 in the target asks for a slope that is wrong by 500, and even a twentieth
of that is a disaster.

</details>
"""

# %% tags=["slides"]
risky = ck.datasets.noisy_slope(200, noise=0.5, smallest=0, copies=300, seed=0)
dividing = paths(risky, 0.05, correct)

ax = plots.figure("One example near x = 0 undoes all the rest", "examples seen", "slope A", ylim=(-3, 6))
ax.plot(dividing[:, :30], color=plots.MODEL, linewidth=0.7, alpha=0.7, label="30 learners")
ax.axhline(1.5, color=plots.TRUTH, linestyle="--", linewidth=1, label="true slope")
plots.show("Thirty slopes settle near 1.5, but again and again one is thrown far off and has to creep back.")

# %% [markdown] tags=["slides"] headline="Ask a better question" captions=["How bad is an error, whatever its sign?", "And how does that change with the slope?"]
r"""
Each spike is one example with a tiny $x$. There the lever is so short that the line must swing wildly to move
the prediction at all. The rule has things backwards. An example near the origin tells us almost nothing about
the slope, since every line through the origin passes close to it, and that is the example that gets the most
say.

The fault is in the question. We asked what change would *remove* this error. Let us ask instead which small
change would *reduce* it. For that we need a measure of how bad an error is, whatever its sign, and the
simplest smooth one is the **squared error**:

$$E = \tfrac12\,e^2 = \tfrac12\,(y - Ax)^2 .$$

Its derivative says how $E$ responds to a small change in $A$. By the chain rule it is the derivative of
$\frac12 e^2$ with respect to $e$, which is $e$ (that is what the half is for), times the derivative of $e$
with respect to $A$, which is $-x$:

$$\frac{dE}{dA} = -\,e\,x .$$
"""

# %% tags=["slides"]
slopes = np.linspace(0, 3, 100)
ax = plots.figure("An example with a small x has a flat valley", "slope A", "squared error E", ylim=(-0.1, 3))
for (x, y), colour in zip([(2.0, 3.2), (1.0, 1.3), (0.1, 0.65)], plots.shades(3)[::-1]):
    ax.plot(slopes, 0.5 * (y - slopes * x) ** 2, color=colour, label=f"x = {x}, y = {y}")
ax.axvline(1.5, color=plots.TRUTH, linestyle="--", linewidth=1, label="true slope")
plots.show("Three parabolas: a steep one for x = 2, a gentler one for x = 1, "
"and an almost flat one for x = 0.1.")

# %% [markdown] tags=["slides"] headline="Gradient descent" captions=["Downhill is against the derivative."]
r"""
Each example gives a parabola, with its bottom at that example's request $y/x$. The old rule heads for the
bottom, however far away it is; for the flat curve it is off the picture, at 6.5. The new idea is to look only
at the steepness where we stand, and step downhill in proportion to it. Downhill is against the derivative, so

$$\Delta A = -\,\eta\,\frac{dE}{dA} = \eta\,e\,x .$$

This is **gradient descent**; "gradient" is the word for the derivative when there are many parameters. The
number $\eta$ is the learning rate, under the letter that it will keep from now on. Where the old rule divided
by $x$, this one multiplies.

The two are close kin. Since $\eta\,e\,x = (\eta x^2)\,e/x$, gradient descent is the old rule with a rate
$L = \eta x^2$ of its own for each example: large for those that know much about the slope, and almost nil for
those that know little. With $x$ spread from 0 to 3, $x^2$ averages 3, so $\eta = 0.05/3$ makes a fair match
for $L = 0.05$.
"""


# %%
def descend(A, x, y, rate):
    return A + rate * (y - A * x) * x


descending = paths(risky, 0.05 / 3, descend)

# %% tags=["slides", "drawing"]
ax = plots.figure("Gradient descent is unmoved by the same examples", "examples seen", "slope A",
                  ylim=(-3, 6))
ax.plot(descending[:, :30], color=plots.MODEL, linewidth=0.7, alpha=0.7, label="30 learners")
ax.axhline(1.5, color=plots.TRUTH, linestyle="--", linewidth=1, label="true slope")
plots.show("Thirty slopes rise to 1.5 and stay there in a narrow bundle.")

# %% tags=["slides"] headline="Dividing by x, or multiplying?"
misses = np.abs(np.array([dividing[-1], descending[-1]]) - 1.5)
plots.table({ "rule": ["L e / x", "η e x"], "median miss": np.median(misses, axis=1), "worst of 300": misses.max(axis=1), })

# %% tags=["claim"]
for seed in range(5):
    trial = ck.datasets.noisy_slope(200, noise=0.5, smallest=0, copies=300, seed=seed)
    old, new = (np.abs(paths(trial, *rule)[-1] - 1.5) for rule in [(0.05, correct), (0.05 / 3, descend)])
    assert np.median(old) > 3 * np.median(new) and old.max() > 20 * new.max()

# %% [markdown]
r"""
On the very same examples, the median learner ends several times closer, and the worst case improves out of
all recognition. Go back to the lab, press **Tiny x**, and switch the rule to see it happen on one run.

There is a price. The old rule diverged past $L = 2$, so the new one overshoots for the worse on any example
with $\eta x^2 > 2$. The danger has moved from small inputs to large ones. With $x = 100$ km, $\eta$ must be
below 0.0002, and an innocent-looking 0.001 does this:
"""

# %%
np.round(learn(0.5, np.full(5, 100.0), np.full(5, 62.137), 0.001, descend), 1)

# %% tags=["claim"]
for rate, settles in [(0.00019, True), (0.00021, False)]:
    assert (abs(learn(0.5, np.full(200, 100.0), np.full(200, 62.137), rate, descend)[-1] - 0.62137) < 1e-6) == settles

# %% [markdown]
r"""
This danger is easy to avoid, because we can look at the inputs beforehand and rescale them to a size of
about 1. We shall do that from the next lesson on.
"""

# %% [markdown] tags=["task"] exercise="tiny_input"
r"""
### Exercise 1.5: a tiny input

A line $\hat y = Ax$ learns its slope $A$. On an example with input $x$ and target $y$, its error is
$e = y - \hat y$. We compare two rules for $\Delta A$, the change in the slope. Their learning rates are $L$
and $\eta$.
"""

# %% tags=["problem"]
ck.problem("tiny_input")

# %% tags=["answer"]
tiny_input = ...

# %% tags=["check"]
ck.check("tiny_input", tiny_input)

# %% [markdown] tags=["slides"] headline="A second parameter frees the line" captions=["Now it can leave the origin."]
r"""
## A second parameter

A line through the origin sees only an insect's proportions. It can never tell a small beetle from a large one
of the same shape, because they lie on one ray from the origin, and so on the same side of every such line.
Nor can it turn Celsius into Fahrenheit, where 0 must give 32. Both need a line that can leave the origin:

$$\hat y = Ax + B .$$

Here the old question has no single answer, since one error could be removed by changing $A$, or $B$, or any
mixture of them. The new question has one. Differentiate $E$ with respect to each parameter in turn, holding
the other still, and move each against its own derivative. That recipe does not care whether there are two
parameters or two million, and this is the deeper reason why networks learn by gradients.

Nor do we have to take the examples one at a time. Let $E$ be the mean of $\frac12 e^2$ over all $P$ of them.
The derivative of a mean is the mean of the derivatives, so one step can listen to every example at once.
"""

# %% [markdown] tags=["task"] exercise="line_step"
r"""
### Exercise 1.6: gradient descent for a whole line (harder)

The line $\hat y = Ax + B$ is fitted to $P$ examples, each with an input $x$ and a target $y$. Let $E$ be the
mean over the examples of $\frac12\,(y - (Ax + B))^2$. One step of **gradient descent** changes each
parameter by $-\eta$ times the derivative of $E$ with respect to that parameter. Here $\eta$ is the learning
rate.

Work out the derivatives of $E$ with respect to $A$ and to $B$. Then write one step, in which both parameters
move at the same moment.
"""


# %% tags=["answer"]
def line_step(A, B, xs, ys, rate):
    """xs and ys are (P,), and rate is η. Return the new A and the new B."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("line_step", line_step)

# %% [markdown]
r"""
## One task, two names

Predicting a quantity, such as miles, is called **regression**. Predicting a class is **classification**. We
treated them a little differently, and had to invent targets for the insects. There is a neater way: write the
class as a number, 0 or 1, and predict *that*. If the prediction is above ½, answer class 1.

Here is one loop doing both jobs on real penguins of two species, from the length of the flipper alone. First
it predicts the bird's mass, and then its species. We measure the flipper from 200 mm in units of 10 mm, to
keep $x$ small.
"""

# %%
step = ck.use("line_step", line_step)


def fit_line(xs, ys):
    A, B = 0.0, 0.0
    for _ in range(300):
        A, B = step(A, B, xs, ys, 0.1)
    return A, B


# %%
birds = ck.datasets.penguins(["Adelie", "Gentoo"], ["flipper_length_mm", "body_mass_g"])
flipper, mass, species = (birds.x[:, 0] - 200) / 10, birds.x[:, 1] / 1000, birds.y[:, 0]

A, B = fit_line(flipper, species)
print(f"{np.sum((A * flipper + B > 0.5) == species)} of {len(birds)} birds get the right species")

# %% tags=["slides", "drawing"]
panels = plots.figure("Regression and classification both fit a function",
                      panels=["Regression", "Classification"])
for ax, ys, name in zip(panels, [mass, species], ["mass (kg)", "species, as 0 or 1"]):
    plots.points(ax, birds.replace(x=np.column_stack([flipper, ys])))
    slope, height = fit_line(flipper, ys)
    ax.axline((0, height), slope=slope, color=plots.MODEL, label="fitted line")
    ax.set(xlabel="x = (flipper − 200 mm) / 10 mm", ylabel=name)
ax.set_ylim(-0.5, 1.4)
ax.axvline((0.5 - B) / A, color=plots.TRUTH, linestyle=":", label="where it crosses ½")
plots.show("A line through mass against flipper length, and a line through the species coded as 0 and 1.")

# %% tags=["claim"]
assert 0.96 < np.mean((A * flipper + B > 0.5) == species) < 1
for ys in (mass, species):
    assert np.allclose(fit_line(flipper, ys), np.polyfit(flipper, ys, 1), atol=1e-6)
assert (A * flipper + B).min() < 0 and (A * flipper + B).max() > 1

# %% [markdown]
r"""
The code cannot tell which job it is doing. In both, it adjusts the parameters of a function until the outputs
are close to the targets, and this is all that **supervised learning** means. The right-hand fit gets all but
a few birds right, yet it is clearly an awkward tool: it predicts species below 0 and above 1, and counts that
as an error even though those are the birds it is surest about.
"""

# %% [markdown] tags=["task"] exercise="best_slope"
r"""
### Exercise 1.7: where descent ends (written, hard)

The line $\hat y = Ax$ is fitted to $P$ examples. Example $p$ has the input $x_p$, the target $y_p$ and the
error $e_p = y_p - Ax_p$. For this example alone, the best slope would be $y_p/x_p$.

1. Find the slope $A$ that makes the mean of $\frac12 e_p^2$ as small as possible.
2. Show that it is a weighted average of the slopes $y_p/x_p$.
3. Every target has noise of the same size. Explain why these weights are then better than equal weights.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> To learn is to move each parameter a little against the derivative of the error. For a slope, that is **rate
> × error × input**.
>
> The rate trades speed for steadiness. Too small, and the start is never forgotten; too large, and the noise
> gets through; larger still, and learning diverges.
>
> Regression and classification are one task: fitting a function to examples.

Our classifier looked at one measurement, and its output was a number with no clear meaning. How should it
combine several measurements, and can its output be made into an honest probability? The answer is the neuron
of lesson 02.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** The kilometres and the two insects are worked examples from T. Rashid, *Make Your Own Neural
Network* (2016). The rule rate × error × input is the least-mean-squares rule of B. Widrow and M. E. Hoff,
"Adaptive switching circuits", *IRE WESCON Convention Record* (1960). The penguins were measured by K. B.
Gorman and the Palmer Station Long Term Ecological Research programme.
"""
