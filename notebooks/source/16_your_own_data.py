# %% [markdown]
r"""
# 16 · Your own data

Someone hands you a spreadsheet, points at one column, and asks whether you can predict it from the others.
This lesson is that job, from the file to a model that they can use without you. We work it on 2,930 houses
that were sold in Ames, Iowa, from 2006 to 2010.

It is also your final project. Read it through on the houses first. Then put your own CSV file beside this
notebook, change the two names in the second cell, and run it all again. The target may be a quantity or a
class. A few hundred rows are enough, and up to some ten thousand the notebook stays quick.

After this lesson you will be able to turn a table with words and holes into inputs, choose a network for it,
state its error in terms that the customer knows, and hand it over.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %%
path, target = ck.datasets.HOUSES, "price"  # yours go here, as in: "plants.csv", "species"

table = ck.datasets.read_table(path, target=target)
table.frame.head(3).T  # the first three rows, on their side

# %% [markdown]
r"""
The columns are in `table.frame`, a *frame* of the pandas library: a table whose columns have names, and whose
rows here carry the numbers that a spreadsheet would show. `read_table` finds the header and the separator by
itself. It tells you of any row or column that it leaves out, such as a column of identifiers. Where it would
have to guess, it stops and names the option that settles the matter. Even so, check that it has understood
each column as you do.
"""

# %%
kinds = {name: f"one of {column.nunique()} categories" if column.dtype == "category" else f"from {column.min():g} to {column.max():g}" for name, column in table.frame.items()}
plots.table({"column": list(kinds), "holds": list(kinds.values()), "gaps": table.frame.isna().sum().tolist()})

# %% [markdown] tags=["slides"] headline="Three questions that no network asks"
r"""
The areas are in square feet, the frontage in feet, and the price in dollars. Look for a code that is posing
as a quantity, such as a postcode, and name it in `categories=[...]`. Look for a 0 or a −999 that really means
"unknown", and name it with its column, as in `na_values={"age": [0]}`.

## Before any network

The decisions that matter most are made now, and no error curve will tell you if they are wrong.

> Will each input be **known** when the answer is needed?
>
> Are these rows **like** the ones that it will be used on?
>
> What does a **miss** cost?

Our table holds only houses that were sold, in one town, in five years. It knows nothing of a house that found
no buyer, or of prices today. It also has no column for the state of the kitchen, and what is not in the
inputs is noise to the network. One more good column is often worth more than any choice of training method.

As for the cost, the squared error treats a miss of 20,000 dollars alike on a cottage and on a mansion, and
one miss of 100,000 as worse than twenty of 20,000. If the customer thinks in percentages, predict the
logarithm of the price. If a missed illness is worse than a false alarm, move the threshold, as lesson 14 did
for refusals.
"""

# %% [markdown] tags=["task"] exercise="known_in_time"
r"""
### Exercise 16.1: too good to use (warm-up)

A model is to predict the price at which a house will sell. It learns from a table of past sales, with one
row for each house. We must choose which columns to use as its inputs.
"""

# %% tags=["problem"]
ck.problem("known_in_time")

# %% tags=["answer"]
known_in_time = ...

# %% tags=["check"]
ck.check("known_in_time", known_in_time)

# %% [markdown]
r"""
We split before we fit anything, and put the test rows away until the end. A random split suits rows that are
independent of each other. If yours are in order of time, use slices such as `table[:1000]`, for lesson 15's
reason. If several belong to one person, keep them in one part, for lesson 14's: `table[mask]` takes the rows
where an array of booleans is true.
"""

# %%
training, validation, test = ck.datasets.split(table, 0.2, validation=0.2, stratify=bool(table.classes), seed=0)
len(training), len(validation), len(test)

# %% [markdown] tags=["slides"] headline="One rule for every column"
r"""
## From cells to inputs

A network adds up numbers, and a neighbourhood is not a number. If we numbered them, it would be told that the
14th lies between the 13th and the 15th. So each possible value, called a **level**, gets an input of its own,
as for the robots of lesson 12.

Then there are cells that we cannot fill. A measurement is missing, or a new house stands in a neighbourhood
that no training row had. One rule covers both:

> Centre every input on its mean over the training rows. Whatever is unknown gets that mean, which is now 0.

An input of 0 adds nothing to any sum, so the network falls back on what else it knows. The mean of a one-hot
input is its level's share of the rows. If three houses in four have air conditioning, the shares of (no, yes)
are $(0.25, 0.75)$. A house without it gets $(1, 0)$ less those, which is $(0.75, -0.75)$. A house with it
gets $(-0.25, 0.25)$. We do not divide these by their spread. A level with one row in a thousand has a spread
of 0.03, and its input would leap to 30.
"""

# %% [markdown] tags=["task"] exercise="encode_category"
r"""
### Exercise 16.2: a category

A **category** is a column that holds a kind of thing, such as a neighbourhood. Its possible values are
called **levels**. Here they are whole numbers, and some numbers may be unused. `training` and `new` hold the
level of each training row and each new row.

Turn `new` into inputs for a network. Make one column for each level in `training`, in increasing order. It
is 1 for a row with this level, and 0 otherwise (a **one-hot** code). Then subtract from each column its
level's share of `training`. A row of `new` whose level is not in `training` is all zeros.
"""


# %% tags=["answer"]
def encode_category(training, new):
    """training is (P,), and new is (N,). Return the inputs for new, (N, levels)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("encode_category", encode_category)

# %% [markdown]
r"""
A quantity is centred and also divided by its spread, or a lot of 10,000 square feet would saturate every
unit. Its gaps need more thought. We could drop those rows, but that costs a sixth of the houses, and the
model could then never price such a house. And a gap often has a cause. A doctor orders a test because she is
worried, so the mere presence of a result says something. So we fill the gap with the mean, and add a second
input, a **flag**, that is 1 where we did so. The flag's weights can then learn what a gap is worth. It is the
one input that we do not centre, so that a complete row has nothing there.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** The frontage is the length of the lot along the street. Is a house whose frontage was not
> recorded an average house?

<details><summary>Answer</summary>

No. Its lot is typically larger. The figure shows the houses, whichever table you are working on.

</details>
"""

# %% tags=["slides"]
houses = ck.datasets.split(ck.datasets.read_table(ck.datasets.HOUSES, "price"), 0.2, validation=0.2, seed=0)[0].frame
gap = houses.lot_frontage.isna()
ax = plots.figure("The gaps are not a random sample of the houses", "lot area (square feet)", "share of the lots that are smaller", xscale="log", xlim=(1500, 50000))
ax.ecdf(houses.lot_area[~gap], color=plots.SERIES[0], label="frontage known")
ax.ecdf(houses.lot_area[gap], color=plots.SERIES[1], linestyle="--", label="frontage missing")
plots.show("Two rising curves. That of the houses with no recorded frontage lies to the right, "
"at larger lots.")

# %% tags=["claim"]
from scipy.stats import mannwhitneyu

assert mannwhitneyu(houses.lot_area[gap], houses.lot_area[~gap], alternative="greater").pvalue < 1e-3 and round(1 / table.frame.lot_frontage.isna().mean()) == 6

# %% [markdown] tags=["task"] exercise="encode_quantity"
r"""
### Exercise 16.3: a quantity with gaps

`training` and `new` hold one numerical column of a table, for the training rows and for new rows. A missing
value is called a **gap**, and is NaN in both arrays. Turn each value of `new` into two inputs for a network:

1. The scaled value: subtract the mean, and divide by the standard deviation. Take both from the values in
   `training` that are not gaps. At a gap, this input is 0.
2. A **flag**, which is 1 at a gap and 0 elsewhere.

`np.nanmean`, `np.nanstd` and `np.isnan` will help.
"""


# %% tags=["answer"]
def encode_quantity(training, new):
    """training is (P,), and new is (N,). Return (N, 2): the scaled value, or 0 at a gap, and the flag."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("encode_quantity", encode_quantity)

# %% [markdown]
r"""
`Encoding` does what your two functions do, for every column. It treats a gap in a category as one more level,
and gives a quantity its flag only if the training rows have a gap there. It scales a numerical target too,
since a network that starts with outputs near 1 is a long way from 200,000. For classes it sets up logistic or
softmax outputs, with cross-entropy.
"""

# %%
encode = ck.datasets.Encoding.fit(training)
fit, choose = encode(training), encode(validation)
encode

# %% tags=["slides", "drawing"]
ax = plots.figure("What the network sees of the first 40 training rows", "input", "row")
ax.figure.colorbar(ax.imshow(fit.x[:40], plots.SIGNED, vmin=-2, vmax=2, aspect="auto", interpolation="nearest"), label="value")
plots.show("A grid of rows by inputs. Categories make sparse dots, and quantities make dense stripes.")

# %% tags=["claim"]
by_level, by_size = (ck.exercises.catalog()[name].reference for name in ("encode_category", "encode_quantity"))
places = [part.frame.neighbourhood.cat.codes.to_numpy() for part in (training, validation)]
assert np.allclose(by_level(*places), choose.x[:, [name.startswith("neighbourhood") for name in encode.inputs]])
assert np.allclose(by_size(training.frame.lot_frontage.to_numpy(), validation.frame.lot_frontage.to_numpy()), choose.x[:, [name.startswith("lot_frontage") for name in encode.inputs]])

# %% [markdown] tags=["slides"] headline="Back to the customer's units" captions=["Undo the scaling. In a miss, the mean cancels."]
r"""
The network's answers are then in scaled units, which mean nothing to an estate agent. Scaling subtracted the
mean and divided by the spread, so we undo that. Our error $E$ is half a mean square, and a miss is a
difference of two prices, in which the mean cancels. So

$$\text{price} = \text{mean} + \text{spread}\times\hat y, \qquad \text{root mean square miss} = \text{spread}\times\sqrt{2E}.$$

The scaled target has variance 1, of which $2E$ is left over. The rest, $1 - 2E$, is the share of the variance
that the model **explains**, often written $R^2$.
"""

# %% [markdown] tags=["task"] exercise="back_to_dollars"
r"""
### Exercise 16.4: by hand

A network predicts house prices. Its targets were scaled: we subtracted the mean price, and divided by the
**spread** (the standard deviation). So its output is in scaled units too. Its error $E$ is *half* the mean
of $(\text{output} - \text{target})^2$, in the same units. The share of the variance that it **explains** is
$1 - (\text{mean squared error})/(\text{variance of the targets})$.

Give the predicted price of the house below, and the root mean square error on the held-out rows (`miss`).
Give both in thousands of dollars, to two decimals. Then give the share explained, to three decimals.
"""

# %% tags=["problem"]
ck.problem("back_to_dollars")

# %% tags=["answer"]
back_to_dollars = (..., ..., ...)  # price, miss, explained

# %% tags=["check"]
ck.check("back_to_dollars", back_to_dollars)

# %% [markdown]
r"""
## Baselines, and three ways to a size

`ck.Model` joins a network to its encoding, and does that arithmetic. We begin, as always, with no hidden
layer. All our networks but the grown ones get a weight decay of $1/P$. That is lesson 12's prior if the
weights and the noise are both of about size 1. A scaled target has less noise than that, so we err on the
side of smoothness. Against the error summed over the patterns this penalty stays the same size, and so it
fades as the data grows.
"""

# %%
decay = ck.WeightDecay(1 / len(fit))


def untrained(hidden, copies=None):
    return ck.Network([len(encode.inputs), *hidden, encode.outputs], output=encode.unit, copies=copies, seed=0, dtype="float32")


linear = ck.train(untrained([]), fit, epochs=300, loss=encode.loss, penalty=decay).network
ck.Model(linear, encode).report(validation)

# %% [markdown]
r"""
So on the houses a weighted sum already removes well over half of the mean's miss. That is the score to beat.
Part III gave us three ways to find a network of the right size. We can **stop** a large one early, **prune**
a trained one, or **grow** one. Each makes a row of networks, and the validation rows pick from it. One start
could be lucky, so each method gets five.
"""

# %%
stopped = ck.train(untrained([32], 5), fit, epochs=400, loss=encode.loss, penalty=decay, validation=choose)

whole = ck.train(untrained([4], 5), fit, epochs=300, loss=encode.loss, penalty=decay).network
pruned = ck.prune(whole, fit, "obd", validation=choose, retrain=5, loss=encode.loss, penalty=decay)

grown = [ck.cascade_correlation(fit, validation=choose, max_units=8, patience=8, seed=seed) for seed in range(5)]

# %% tags=["slides"]
def error_of(net):
    return ck.loss_and_gradient(net, choose, encode.loss)[0]


axes = plots.figure("Three rows of networks, and one judge", "", "validation error E", panels=["Stop early", "Prune", "Grow"], ylim=(0, 1.6 * error_of(linear)))
plots.band(axes[0], np.arange(stopped.epoch) + 1, stopped.validation_loss, color=plots.HELD_OUT, label="five starts")
plots.band(axes[1], pruned.counts, pruned.validation_loss, color=plots.HELD_OUT)
for cascade in grown:
    axes[2].plot([error_of(net) for net in cascade.path], color=plots.HELD_OUT, linewidth=1)
for ax, label in zip(axes, ("epoch", "weights left", "hidden units")):
    ax.axhline(error_of(linear), color=plots.GREY, linestyle="--", label="linear")
    ax.set(xlabel=label)
plots.show("Early stopping and pruning both dip below the linear model's line. Growing stays close to it.")

# %% [markdown] tags=["slides"] headline="A committee beats its average member" captions=["Its answer is the mean of theirs."]
r"""
On the houses a hidden layer gets below the line, whether it is large and stopped early, or small. Pruning the
small one gains no accuracy, and the validation rows may keep every weight. What it shows is that more than
three quarters of them could go before the linear model caught up. Growing gains little. Its units have no
decay, and each is free to chase a few odd houses.

We have trained five networks by each method, and it seems a pity to throw four away. The mean of their
outputs is called a **committee**. For one row, let $\bar y$ be that mean, and write each member's miss as
$(\bar y - y) + (\hat y_k - \bar y)$. Square it and average over the members. The second part averages to
zero, so the mixed term drops out, just as in lesson 10:

$$\underbrace{(\bar y - y)^2}_{\text{the committee's error}} = \underbrace{\overline{(\hat y_k - y)^2}}_{\text{the members' mean error}} - \underbrace{\overline{(\hat y_k - \bar y)^2}}_{\text{their disagreement}} .$$

The last term cannot be negative. So in squared error a committee is never worse than its average member, and
the more they disagree, the more it gains. A `Model` that is given a population answers with its mean.
"""

# %%
members = {"linear": [linear], "stopped early": list(stopped.network), "pruned": list(pruned.network), "grown": [cascade.network for cascade in grown]}
models = {name: ck.Model(nets[0], encode) for name, nets in members.items()}  # the first start of each
models |= {"committee, stopped": ck.Model(stopped.network, encode), "committee, pruned": ck.Model(pruned.network, encode)}

# %% [markdown]
r"""
## Is the difference real?

These models are compared on only a few hundred rows. So, as in lesson 15, we take the difference of two
models' errors on each of the $N$ rows, and give its mean with a margin of two standard errors. Subtracting
row by row matters. An odd house is hard for both models, and most of its luck cancels.
"""

# %% [markdown] tags=["task"] exercise="compare"
r"""
### Exercise 16.5: a fair comparison

Two models were tested on the same $N$ rows. To compare them, take the difference of their errors on each
row, first minus second. Return the mean of these differences, and its **margin of error**.

The margin is two standard errors. The **standard error** of a mean of $N$ numbers is their standard
deviation divided by $\sqrt N$. Use plain `np.std`, which divides by $N$ and not by $N - 1$.
"""


# %% tags=["answer"]
def compare(first, second):
    """Two models' errors on the same rows, each (N,). Return the mean of first − second, and its margin."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("compare", compare)

# %%
against = ck.use("compare", compare)


def row_errors(model, rows):
    """Each row's squared miss; or for classes, 1 where it is wrong."""
    answers, truth = model.predict(rows), rows.frame[rows.target].to_numpy()
    return (answers != truth).astype(float) if rows.classes else (answers - truth) ** 2


errors = {name: row_errors(model, validation) for name, model in models.items()}
gains = {name: 100 * np.array(against(errors["linear"], e)) / max(errors["linear"].mean(), 1e-12) for name, e in errors.items()}

# %% tags=["slides"] headline="Is the difference real?"
plots.table({"on the validation rows": list(models), "weights": [int(model.network.alive.sum()) for model in models.values()], "share wrong" if table.classes else "miss": [f"{model.report(validation).error:,.5g}" for model in models.values()], "% of the linear model's squared error removed": [f"{gain:.0f} ± {margin:.0f}" for gain, margin in gains.values()]})

# %% tags=["claim"]
each = {name: np.array([error_of(net) for net in nets]) for name, nets in members.items()}
assert max(each["stopped early"].max(), each["pruned"].max()) < 0.9 * each["linear"][0] < np.median(each["grown"])
assert np.median(pruned.validation_loss[pruned.counts == pruned.counts[0] // 5]) < each["linear"][0]
assert models["committee, stopped"].report(validation).error ** 2 < 2 * each["stopped early"].mean() * encode.target.spread**2
assert models["linear"].report(validation).error < 0.45 * models["linear"].report(validation).baseline
assert gains["committee, stopped"][0] > gains["committee, stopped"][1] > 5

# %% [markdown]
r"""
A row that is not a committee is its method's first start. On the houses the committees' gain over the linear
model is larger than its margin, so we believe in it. The margins are wide, since a few large misses rule a
mean square. They also flatter the networks a little, because these same rows chose their sizes. On your table
the linear model may well be within the margin of the best. If so, take it, and be glad: it can be explained
in a sentence.

## Test, once

We take the model with the lowest validation error, and only now fetch the test rows. Whatever they say is the
result. If we went back and changed something because of it, they would have become validation rows.
"""

# %% tags=["slides"] headline="Test, once"
best = min(errors, key=lambda name: errors[name].mean())
model = models[best]
print(f"Chosen: {best}.\n{model.report(test)}\n\nThe linear baseline:\n{models['linear'].report(test)}")

# %% tags=["slides"]
if table.classes:
    counts = model.report(test).confusion.reindex(table.classes, fill_value=0)
    plots.confusion(plots.figure("Where the test rows went"), counts.to_numpy(), table.classes)
else:
    ax = plots.figure("Each test row's answer, against the truth", f"true {table.target}", f"predicted {table.target}")
    ax.plot(test.y[:, 0], model.predict(test), ".", color=plots.MODEL, markersize=4, label="test rows")
    ax.axline((test.y.mean(), test.y.mean()), slope=1, color=plots.TRUTH, linestyle="--", linewidth=1, label="exactly right")
plots.show("For the houses, a cloud along the diagonal that is tight for cheap ones and widens for dear "
"ones.")

# %% tags=["claim"]
import warnings

from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler

dear = test.y[:, 0] > np.median(test.y)
assert row_errors(model, test)[dear].mean() > 2 * row_errors(model, test)[~dear].mean() and model.report(test).error < models["linear"].report(test).error
ours, theirs = [], []
for seed in range(1, 7):
    rows, others = ck.datasets.split(table, 0.2, seed=seed)
    with warnings.catch_warnings(action="ignore"):
        quick = ck.Model.fit(rows, seed=seed)
        plain = ck.datasets.Encoding.fit(rows)
        a, b = plain(rows), plain(others)
        scaler = StandardScaler().fit(a.x)
        peer = MLPRegressor(random_state=seed).fit(scaler.transform(a.x), a.y[:, 0])
        ours.append(quick.report(others).error)
    theirs.append(quick.encoding.target.spread * np.sqrt(np.mean((peer.predict(scaler.transform(b.x)) - b.y[:, 0]) ** 2)))
assert np.mean(ours) < np.mean(theirs) and abs(np.mean(ours) - 24_500) < 700 and abs(np.mean(theirs) - 27_000) < 700

# %% [markdown]
r"""
One figure for the error hides something that the picture shows: the misses are much larger on dear houses.
The customer should be told. They should also be told where the model has no right to an opinion. It will name
a price for any row whatever, in the same confident tone. The lab asks five networks about houses that were
never built.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What will five networks say of a house of 8,000 square feet, far larger than any in the town?

<details><summary>Answer</summary>

They begin to disagree where the neighbourhood's houses run out. No row holds their curves in place there, so
each bends wherever its tanh units happen to saturate.

</details>
"""

# %% tags=["slides", "lab"]
ck.labs.appraiser()

# %% [markdown]
r"""
A committee's disagreement is a useful alarm. Its agreement is no guarantee, since all its members have
learned from the same rows.

## Hand it over

The weights alone are useless. Whoever has them must also know the order of the inputs, the levels, the means
and the spreads, and a slip in any of these gives wrong answers with no error message. So `save` puts the
encoding in the same file. New rows are matched to it by their columns' names, in any order. They may come as
a CSV file, a pandas frame, or a dictionary, as here.
"""

# %%
from pathlib import Path
from tempfile import mkdtemp

saved = Path(mkdtemp()) / "model.npz"  # to keep yours, give a name of your own
model.save(saved)

row = test.frame.iloc[0].drop(table.target).to_dict()
print(row)
print("Predicted:", ck.Model.load(saved).predict(row)[0])

# %% [markdown] tags=["slides"] headline="The whole job"
r"""
Now that you know each step, here is the short way. `ck.Model.fit` does four things.

1. It makes the encoding. Each quantity also gets a second input, its rank among the training rows, which one
   wild value cannot upset.
2. It fits a linear model, with the weight decay that leave-one-out prefers (lesson 10).
3. It adds two small hidden layers beside that model, whose outputs start at 0. So training starts from the
   linear model, and only has to learn what that leaves. It uses Adam, with weight elimination (lesson 12).
4. It trains a committee of eight such networks. Each keeps its best weights on its own eighth of the rows.

We have run it on six other splits of the houses. Its error is about 24,500 dollars, where that of
scikit-learn's network, with its default settings, is about 27,000.

> Read. Split. Fit. Test once. Save.
"""

# %%
rows, unseen = ck.datasets.split(table, 0.2, stratify=bool(table.classes), seed=0)
quick = ck.Model.fit(rows, seed=0)
quick.save(saved.with_stem("quick"))
quick.report(unseen)

# %% [markdown] tags=["slides"] headline="A checklist"
r"""
This model has had the validation rows to learn from as well. Its test rows are the same as before, which is
harmless only because we choose nothing by this second look.

## The project

Choose a table that you care about, and a question that someone would want answered. Before you believe your
result, go down this list.

| Check | If not |
|---|---|
| Every input is known when the answer is needed | The score is a leak's (16) |
| The split is like the future: by time, or by person | The score is too good (14, 15) |
| Nothing was fitted or chosen on the test rows | They are validation rows (11) |
| It beats a constant and a linear model by more than the margin | Use the simpler one (14, 16) |
| On counterfeit data of pure noise, it does no better than a constant | Something leaks (15) |
| Other seeds give the same conclusion | It was luck (00) |
| You have looked at the worst misses | Wrong labels go unseen (14) |
"""

# %% [markdown] tags=["slides"] headline="How a project is marked"
r"""
The marks are for the method. A careful report that finds nothing earns them all.

| Part | Full marks | Of 20 |
|---|---|--:|
| Question | Says what a row is, who would use the answer, and what a miss costs | 3 |
| Data | Gives its origin; accounts for each column, gap and dropped row; defends the split | 4 |
| Choice | Two baselines and three ways to a size, on validation rows, with margins | 5 |
| Test | One look, in the target's units, beside a baseline | 3 |
| Limits | Shows the worst misses, and says where not to trust it | 3 |
| Handover | Runs from top to bottom; the saved model predicts a new row | 2 |
"""

# %% [markdown] tags=["task"] exercise="project_report"
r"""
### Exercise 16.6: your report (written)

Choose a table of data, and train networks to predict one of its columns from the others. Split the rows into
a training set, a validation set and a test set. Report on your work in about a page, under these five
headings:

1. **Question.** What is one row? Who would use the answer, and what does a wrong answer cost?
2. **Data.** Where is it from? Say what you did with each column, each missing value and each dropped row.
   Give the reason for your split.
3. **Choice.** On the validation rows, compare two baselines (a constant and a linear model) and three ways
   to find a network's size (early stopping, pruning and growing). Give each difference with its margin of
   error, which is two standard errors.
4. **Test.** Use the test rows once. Give the error in the target's units, beside a baseline's error.
5. **Limits.** Show the largest errors, and say where the model should not be trusted.

The marks are for the method. A careful report that finds nothing can earn them all.
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> You choose the rows, the columns and the cost of a miss. No network can mend those choices.
>
> Fit the encoding on the training rows, and keep it with the weights.
>
> Beat a baseline by more than the margin. Test once. Say where the model should not be trusted.

The course began with one weight, and a rule that moved it against its error. Everything since has been that
rule, with more weights and more care. The networks that now read, draw and talk have many more layers, wired
to suit their data, and they too are trained by backpropagation on batches, with a step size for each weight,
some decay, and an eye on a validation set. You have written each of those yourself.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** D. De Cock, "Ames, Iowa: alternative to the Boston housing data as an end of semester regression
project", *Journal of Statistics Education* 19 (2011). A. Krogh and J. Vedelsby, "Neural network ensembles,
cross validation, and active learning", *Advances in Neural Information Processing Systems* 7 (1995).
"""
