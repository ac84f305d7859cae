# %% [markdown]
r"""
# 16 · Your own data

Someone gives you a spreadsheet, points at one column, and asks: "Can you predict this from the others?" This
lesson does that job, from the file to a model that they can use without you. Our example has 2,930 houses
that were sold in Ames, Iowa, from 2006 to 2010.

This is also your final project. First read it with the houses. Then put your own CSV or Excel file beside
this notebook, change the two names in the next cell, and run everything again. The target may be a number or
a class. The text always describes the results for the houses.
"""

# %%
from pathlib import Path

import numpy as np

import coursekit as ck
from coursekit import plots

path, target = ck.datasets.HOUSES, "price"  # for example: "plants.csv", "species"

table = ck.datasets.read_table(path, target=target)
table.frame.head(3).T  # the first three rows, each shown as a column

# %% [markdown] tags=["overview"]
r"""
Each column above is one house. Its heading, 2, 3 or 4, is its line number in the file. `table.frame` is a
table of the *pandas* library. In it, `frame["price"]` is a column, `frame.iloc[0]` is the first row, and
`frame.T` exchanges rows and columns.

**You will learn to** turn a table with words and empty cells into inputs, choose a network for it, say how
good that network is, and hand it over.

**You need** early stopping, pruning and growing (lessons 11 to 13), and the margin of error (lesson 15).
"""

# %% [markdown]
r"""
## Look at the table

A table has two kinds of column. A **quantity** is a number that we can do arithmetic with, such as an area. A
**category** says which kind of thing we have, such as a neighbourhood. An empty cell is called a **gap**, or
a *missing value*.

`read_table` decides the kind of each column. Always check that it has decided as you would.
"""

# %% tags=["drawing"]
# Figure: a table of the columns
kinds = []
for _, column in table.frame.items():
    if column.dtype == "category":
        kinds.append(f"a category, with {column.nunique()} values")
    else:
        kinds.append(f"a quantity, from {column.min():g} to {column.max():g}")
gaps = table.frame.isna().sum().tolist()
plots.table({"column": list(table.frame), "kind": kinds, "gaps": gaps})

# %% [markdown]
r"""
The price is in dollars, and the areas are in square feet. A *lot* is the piece of land on which the house
stands. Its *frontage* is its length along the street.

In your own table, look for two traps. A postcode looks like a quantity, but it is a category. And an age of 0
may really mean "unknown". You can correct both when you read the file:

`read_table(path, target, categories=["postcode"], na_values={"age": [0]})`

## Before any network

The most important decisions come now, and no error curve will tell you if they are wrong.

> 1. Will each input be **known** at the time when the answer is needed?
> 2. Are these rows **like** the ones that the model will be used on?
> 3. What does a wrong answer **cost**?

For example, our table has one town and five years. So the model will know nothing about other towns, or about
prices today.

As for the cost, the squared error counts 20,000 dollars as equally bad for a cheap house and for an expensive
one. If the customer cares about percentages, add a column with the logarithm of the price, and predict that.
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
We split the rows before we compute anything from them. We shall not touch the test set until the end.

A random split is right when the rows are independent. If your rows are in order of time, split them in time,
as in lesson 15. The comment in the cell shows how. If several rows belong to one person, keep them all in the
same set, as we tried to do with the writers in lesson 14.
"""

# %%
is_classification = bool(table.classes)
training, validation, test = ck.datasets.split(
    table, test=0.2, validation=0.2, stratify=is_classification, seed=0
)
# For rows in order of time, use slices:
# a, b = int(0.6 * len(table)), int(0.8 * len(table))
# training, validation, test = table[:a], table[a:b], table[b:]
print(len(training), len(validation), len(test))

# %% [markdown]
r"""
## From cells to inputs

A network needs numbers. To turn a column into inputs is called **encoding** it.

### Categories

We must not simply number the neighbourhoods. The network would believe that number 14 lies between numbers 13
and 15. So we use a one-hot code: each possible value, called a **level**, gets an input of its own. Then we
subtract each input's mean, as always.

Suppose that one house in four has no air conditioning. Then the two inputs have the means 0.25 and 0.75.

| The house | Its one-hot code | After subtracting the means |
|---|---|---|
| No air conditioning | (1, 0) | (0.75, −0.75) |
| Air conditioning | (0, 1) | (−0.25, 0.25) |
| A level that training never saw | | (0, 0) |

The last row shows why centring is useful. When we do not know, we give the mean, which is now 0. An input of
0 adds nothing to any sum.

We do not divide these inputs by their standard deviation. For a rare level it is tiny, and the input would
become huge.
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
### Quantities with gaps

A quantity is scaled as usual. But what shall we do with its gaps? We could drop those rows, but one house in
six has no frontage. And gaps often have a cause. Are the houses with a gap like the others?
"""

# %% name="gaps"
all_houses = ck.datasets.read_table(ck.datasets.HOUSES, "price")
houses = ck.datasets.split(all_houses, 0.2, validation=0.2, seed=0)[0].frame  # training
has_gap = houses["lot_frontage"].isna()  # True where the cell is empty
print("The median area of the lot:")
print("  where the frontage is known:  ", houses["lot_area"][~has_gap].median())
print("  where the frontage is missing:", houses["lot_area"][has_gap].median())

# %% tags=["claim"]
from scipy.stats import mannwhitneyu

areas = houses["lot_area"][has_gap], houses["lot_area"][~has_gap]
assert mannwhitneyu(*areas, alternative="greater").pvalue < 1e-3
assert round(1 / has_gap.mean()) == 6

# %% [markdown]
r"""
They have larger lots, so the gaps are not random. A gap may therefore tell the network something, and we make
two inputs. The first is the scaled value, which is 0 at a gap. The second is a **flag**, which is 1 at a gap
and 0 elsewhere.

For example, let the mean be 70 and the standard deviation 20. Then a frontage of 80 becomes (0.5, 0), and a
gap becomes (0, 1).
"""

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
    """Return (N, 2): the scaled value, or 0 at a gap, and the flag.

    training is (P,), and new is (N,).
    """
    raise NotImplementedError


# %% tags=["check"]
ck.check("encode_quantity", encode_quantity)

# %% [markdown]
r"""
`Encoding` does what your two functions do, for every column. It also scales the target, if that is a
quantity. For classes, it prepares logistic or softmax outputs.
"""

# %%
encode = ck.datasets.Encoding.fit(training)
training_data = encode(training)
validation_data = encode(validation)
encode

# %% tags=["claim"]
catalog = ck.exercises.catalog()
for name, column in [
    ("encode_category", "neighbourhood"),
    ("encode_quantity", "lot_frontage"),
]:
    cells = [part.frame[column] for part in (training, validation)]
    cells = [(c.cat.codes if c.dtype == "category" else c).to_numpy() for c in cells]
    chosen = [label.startswith(column) for label in encode.inputs]
    assert np.allclose(catalog[name].reference(*cells), validation_data.x[:, chosen])

# %% [markdown]
r"""
### Back to dollars

The network's output is now a scaled price. To get dollars, we undo the scaling:

$$\text{price} = \text{mean} + \text{standard deviation}\times\hat y .$$

A residual is the difference of two prices, so the mean cancels in it. Our $E$ is *half* the mean squared residual. So

$$\text{RMS error in dollars} = \text{standard deviation}\times\sqrt{2E}.$$

For example, with a standard deviation of 80,000 dollars, $E = 0.05$ means an RMS error of
$80{,}000 \times \sqrt{0.1}$, or about 25,000 dollars.

In scaled units, always answering the mean gives a mean squared error of 1. A model with $2E = 0.1$ removes
0.9 of it. We say that it **explains** 0.9 of the variance. This share is often written $R^2$.
"""

# %% [markdown] tags=["task"] exercise="back_to_dollars"
r"""
### Exercise 16.4: by hand

A network predicts house prices. Its targets were scaled: we subtracted the mean price, and divided by the
standard deviation. So its output is in scaled units too. Its error $E$ is *half* the mean of
$(\text{output} - \text{target})^2$, in the same units. The share of the variance that it **explains** is
$1 - (\text{mean squared error})/(\text{variance of the targets})$.

Give the predicted price of the house below, and the root mean square error on the held-out rows.
Give both in thousands of dollars, to two decimals. Then give the share explained, to three decimals.
"""

# %% tags=["problem"]
ck.problem("back_to_dollars")

# %% tags=["answer"]
back_to_dollars = (..., ..., ...)  # price, rms, explained

# %% tags=["check"]
ck.check("back_to_dollars", back_to_dollars)

# %% [markdown] tags=["break"]
r"""
---

**This is a good place for a break.** Your table is now a set of numbers. Next we choose a model, test it, and
save it. When you come back, choose *Run All Above* in the *Run* menu.

---
"""

# %% [markdown]
r"""
## Two baselines

The first baseline always gives the same answer: the mean, or the commonest class. The second is a linear
model. `ck.Model` joins a network to its encoding, so that its report is in the target's own units.

We use a little weight decay. More data needs less of it, so we take the strength $1/P$.
"""

# %% name="baselines"
settings = {"loss": encode.loss, "penalty": ck.WeightDecay(1 / len(training))}


def untrained(hidden, copies=None):
    """A network that fits the encoding. `hidden` is a list of the layers' sizes."""
    sizes = [len(encode.inputs), *hidden, encode.outputs]
    return ck.Network(sizes, output=encode.unit, copies=copies, seed=0, dtype="float32")


linear = ck.train(untrained([]), training_data, epochs=300, **settings).network
ck.Model(linear, encode).report(validation)

# %% [markdown]
r"""
The linear model is far better than the constant. So its error is the one to beat.

## Three ways to a network

Part III gave us three ways to find a network of the right size. We try each from five starts.
"""

# %%
# Early stopping: a large network, which keeps the weights of its best epoch.
stopped = ck.train(
    untrained([32], copies=5),
    training_data,
    epochs=400,
    validation=validation_data,
    **settings,
)

# Pruning: train a small network, and then remove weights with OBD.
whole = ck.train(
    untrained([4], copies=5), training_data, epochs=300, **settings
).network
pruned = ck.prune(
    whole, training_data, "obd", validation=validation_data, retrain=5, **settings
)

# Growing: cascade-correlation.
grown = []
for seed in range(5):
    run = ck.cascade_correlation(
        training_data, validation=validation_data, max_units=8, patience=8, seed=seed
    )
    grown.append(run.network)

members = {
    "stopped early": list(stopped.network),
    "pruned": list(pruned.network),
    "grown": grown,
}
errors_of_members = {}
for name, networks in members.items():
    reports = [ck.Model(network, encode).report(validation) for network in networks]
    errors_of_members[name] = [report.error for report in reports]

# %% tags=["drawing"] name="three_ways"
# Figure: the validation error of each network
measure = "share wrong" if is_classification else "RMS error"
ax = plots.figure(
    "Five starts of each method, beside the linear model",
    f"{measure} on the validation set",
    "",
    size=(7.4, 2.8),
)
for row, errors in enumerate(errors_of_members.values()):
    ax.plot(errors, row + np.linspace(-0.2, 0.2, 5), "o", color=plots.MODEL)
linear_error = ck.Model(linear, encode).report(validation).error
ax.axvline(linear_error, color=plots.GREY, linestyle="--", label="the linear model")
ax.set_yticks(range(3), list(members))
ax.set_ylim(2.6, -0.6)
plots.show(
    "Three rows of five dots. For the houses, the first two are left of the line."
)

# %% tags=["claim"]
early, small, cascades = errors_of_members.values()
assert max(*early, *small) < 0.95 * linear_error < np.median(cascades)

# %% [markdown]
r"""
Further left is better. For the houses, the first two kinds of network beat the linear model. Both also have
weight decay, and the grown networks do not. So this compares three complete recipes, and does not show which
part of a recipe helps.

### A committee

We have five networks from each method, and we need not throw four away. We can use the mean of their outputs.
This is called a **committee**, or an **ensemble**. Here is an example with three networks, and the target
100.

| | Network 1 | Network 2 | Network 3 | The committee |
|---|--:|--:|--:|--:|
| The output | 90 | 100 | 116 | 102 |
| Its squared error | 100 | 0 | 256 | 4 |

The three networks have a mean squared error of 119, but the committee has only 4. Their errors have different
signs, so they partly cancel. In squared error, a committee is never worse than its average member.

A `ck.Model` that is given a population answers with its mean.
"""

# %%
models = {
    "linear": ck.Model(linear, encode),
    "one network, stopped early": ck.Model(stopped.network[0], encode),
    "committee, stopped early": ck.Model(stopped.network, encode),
    "committee, pruned": ck.Model(pruned.network, encode),
    "one network, grown": ck.Model(grown[0], encode),
}

# %% [markdown]
r"""
## Is the difference real?

We compare these models on only a few hundred rows, so a difference might be luck. We need its margin of error.

A strange house is hard for *every* model. To remove that kind of luck, we subtract the two models' errors on
each row. For example, the errors (4, 100, 9) and (3, 98, 6) give the differences (1, 2, 3). The errors vary a
lot, but the differences vary little, so their mean has a small margin.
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
    """Return the mean of first − second, and its margin.

    Two models' errors on the same rows, each (N,).
    """
    raise NotImplementedError


# %% tags=["check"]
ck.check("compare", compare)

# %% name="gains"
mean_and_margin = ck.use("compare", compare)


def row_errors(model, rows):
    """Each row's squared error. For classes, 1 if the answer is wrong, and else 0."""
    answers = model.predict(rows)
    truth = rows.frame[rows.target].to_numpy()
    if is_classification:
        return 1.0 * (answers != truth)
    return (answers - truth) ** 2


errors = {name: row_errors(model, validation) for name, model in models.items()}
one_percent = max(errors["linear"].mean(), 1e-12) / 100  # of the linear model's error

clearly_better = []
lines = {"the model": list(models), "validation error": [], "gain (%)": []}
for name, model in models.items():
    gain, margin = mean_and_margin(errors["linear"], errors[name])
    if gain > margin:
        clearly_better.append(name)
    lines["validation error"].append(f"{model.report(validation).error:,.5g}")
    lines["gain (%)"].append(f"{gain / one_percent:.0f} ± {margin / one_percent:.0f}")
plots.table(lines)

# %% tags=["claim"]
assert clearly_better == list(models)[1:4]

# %% [markdown]
r"""
The last column is the gain over the linear model, as a percentage of its mean squared error. (For classes, it
is a percentage of its mistakes.) For example, "28 ± 20" means that the mean *squared* error is 28% lower,
with a margin of 20. The middle column is the RMS error, so we square it to check: an RMS error that is 0.85
times as large gives $1 - 0.85^2 = 0.28$. A model is *clearly* better if its gain is larger than its margin.
On your own table, it is possible that no model is clearly better. Then use the linear model. It is simpler,
and easier to explain.

## Test, once

We take the model with the lowest validation error, if it is clearly better than the linear one. Only now do
we use the test set. Whatever it says is our result. If we changed something afterwards, it would have become
a validation set.
"""

# %%
best = "linear"
for name in clearly_better:
    if errors[name].mean() < errors[best].mean():
        best = name
model = models[best]

print(f"We chose: {best}.")
print(model.report(test))
print("\nThe linear model, for comparison:")
print(models["linear"].report(test))

# %% tags=["drawing"] name="test"
# Figure: the answers on the test set
if is_classification:
    counts = model.report(test).confusion.reindex(table.classes, fill_value=0)
    ax = plots.figure("The answers on the test set", size=(7.4, 5))
    plots.confusion(ax, counts.to_numpy(), table.classes)
else:
    ax = plots.figure("The answers on the test set", "the true value", "the prediction")
    ax.plot(
        test.y[:, 0], model.predict(test), ".", color=plots.MODEL, label="a test row"
    )
    middle = test.y.mean()
    ax.axline(
        (middle, middle), slope=1, color=plots.TRUTH, ls="--", label="exactly right"
    )
plots.show("For the houses, a cloud along the diagonal, which is wider at high prices.")

# %% tags=["claim"]
expensive = test.y[:, 0] > np.median(test.y)
squares = row_errors(model, test)
assert squares[expensive].mean() > 2 * squares[~expensive].mean()
assert model.report(test).error < models["linear"].report(test).error

# %% [markdown]
r"""
The figure shows something that one number hides: the errors are much larger for expensive houses. The
customer should be told that.

Always look at the worst mistakes too. Here are three, with each row shown as a column.
"""

# %%
worst = np.argsort(row_errors(model, test))[-3:]  # argsort puts the largest last
shown = test[worst].frame.T
shown.loc["the model's answer"] = model.predict(test[worst])
shown

# %% [markdown]
r"""
A model gives an answer for *any* row, even one that is unlike all its training rows. In the lab, five
networks give prices for houses that were never built. Outside the range of the data, nothing shows which of
them is right.
"""

# %% tags=["lab"] name="appraiser"
ck.labs.appraiser()

# %% [markdown]
r"""
## Hand it over

The weights alone are useless. Whoever has them also needs the order of the inputs, the levels, the means and
the standard deviations. So `save` puts the encoding into the same file. The file goes into the folder of this
notebook.
"""

# %%
saved = f"{Path(path).stem}_model.npz"  # named after the file of your table
model.save(saved)
print("The model is in", saved)

# %% [markdown]
r"""
Anyone who has the file can now load it, and predict new rows. They can give a CSV file, or one row as a
dictionary. The columns are matched by their names.
"""

# %%
loaded = ck.Model.load(saved)

row = test.frame.iloc[0].to_dict()  # the first test row, as a dictionary
truth = row.pop(table.target)  # take the target out
print("The true value:", truth)
print("The prediction:", loaded.predict(row)[0])

# %% [markdown]
r"""
## Your project

Choose a table that you care about. Your folder has a notebook, `my_project.ipynb`, with the steps of this
lesson, places for your report, and a list of suitable public tables. Before you believe your result, check
these points.

| Check that | The lesson |
|---|--:|
| Every input is known when the answer is needed. | 16 |
| The split is like the future: by time, or by person. | 14, 15 |
| Nothing was fitted or chosen with the test set. | 11 |
| The model beats the linear one by more than the margin. | 15, 16 |
| Other seeds give the same conclusion. | 00 |
| You have looked at the worst mistakes. | 14, 16 |
"""

# %% [markdown]
r"""
The marks are for the method. A careful report that finds nothing can earn them all.

| The part | For full marks, it | Of 20 |
|---|---|--:|
| Question | Says what a row is, who would use the answer, and what a wrong answer costs. | 3 |
| Data | Gives the source. Explains each column, gap and dropped row, and the split. | 4 |
| Choice | Compares two baselines and three methods on the validation set, with margins. | 5 |
| Test | Uses the test set once. Gives the error in the target's units, beside a baseline. | 3 |
| Limits | Shows the worst mistakes, and says where not to trust the model. | 3 |
| Handover | Runs from top to bottom, and the saved model predicts a new row. | 2 |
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

# %% [markdown] tags=["task"] exercise="better_than_linear"
r"""
### Exercise 16.7: which model?

Two models are compared on a validation set. The difference of their errors has a **margin of error**: luck
alone can easily cause a difference of that size.
"""

# %% tags=["problem"]
ck.problem("better_than_linear")

# %% tags=["answer"]
better_than_linear = ...

# %% tags=["check"]
ck.check("better_than_linear", better_than_linear)

# %% [markdown]
r"""
## What to remember

> You choose the rows, the columns and the cost of a mistake. No network can repair those choices.
>
> Fit the encoding on the training set, and keep it with the weights.
>
> Beat a baseline by more than the margin. Test once. Say where the model should not be trusted.

**New terms** (see the [glossary](glossary.md)): quantity, category, gap, encoding, level, flag, committee.

The course began with one weight, and a rule that moved it against its error. Today's largest networks have
many more layers. But they too are trained by backpropagation, on mini-batches, with Adam, some weight decay
and a validation set. You have now used all of these, and written most of them.

Lessons 17 to 19 lead from here to those networks.
"""

# %% [markdown] tags=["deeper"]
r"""
---

# Going deeper

The core of the lesson ends here.

## Going deeper: the short way

`ck.Model.fit` does the whole job in one call. You know each of its steps.

> 1. It makes the encoding. It adds some extra inputs, which the next section explains.
> 2. It fits a linear model.
> 3. It adds two small hidden layers, and keeps the linear model as shortcuts from the inputs to the output.
> The weights from the hidden layers to the output start at 0. So training starts from the linear model, and
> only needs to improve on it.
> 4. It trains a committee of six such networks, with Adam, weight elimination and early stopping. It trains
> them up to three times, each time for many epochs. It stops when the validation error no longer falls by much.
> 5. It also adds each network with its last weights, if those weights still beat the linear model. They
> overfit a little, but in a committee such errors partly cancel.
"""

# %%
quick = ck.Model.fit(training, seed=0)
quick.report(validation)

# %% tags=["claim"]
assert quick.report(validation).error < 0.9 * linear_error

# %% [markdown]
r"""
## Going deeper: ranks and waves

Here are the areas of five houses. The last one is much larger than the others. We scale them as usual, to
mean 0 and standard deviation 1.
"""

# %%
areas = np.array([1500, 900, 1800, 1200, 9000])
scaled_areas = (areas - areas.mean()) / areas.std()
print(scaled_areas.round(2))

# %% tags=["claim"]
assert scaled_areas[[1, 2]].round(2).tolist() == [-0.64, -0.35]

# %% [markdown]
r"""
The large house has pushed the other four close together. The house of 1,800 is twice as large as the house
of 900, but their inputs are −0.35 and −0.64. The network needs large weights to tell them apart.

A value's **rank** is its place in the sorted list, scaled from 0 to 1. To find it, count the values that are
smaller. Then divide by the largest count, here 4. So the smallest value gets 0, and the largest gets 1.
"""

# %%
for area in areas:
    smaller = np.sum(areas < area)
    print(f"area {area:>4}: {smaller} are smaller, so its rank is {smaller / 4}")

# %% [markdown]
r"""
The five ranks are evenly spread. The last house is only "the largest", and its size does not matter. A new
value gets a rank between those of its neighbours: the area 1,350 would get 0.375.

So `Model.fit` makes two inputs from a quantity: its scaled value, and approximately its rank. The network can
use either. More inputs need more rows, so a very small table gets no ranks: 10 quantities need 40 rows.

Now suppose that the target goes up and down as the rank $r$ grows. Hidden units can build such a curve, as in
lesson 04. But they need about one unit for each bend, and many epochs. It is quicker to give the network
inputs that already bend:

$$\cos(2\pi r), \qquad \cos(3\pi r), \qquad \cos(4\pi r), \qquad \dots$$

We call them waves. Their usual name is **Fourier features**. We leave out $\cos(\pi r)$. It only falls from 1
to −1, so it says almost the same as the rank itself.
"""

# %%
r = np.linspace(0, 1, 200)
waves = []
for k in range(2, 9):
    waves.append(np.cos(k * np.pi * r))

# %% tags=["drawing"]
# Figure: the first three waves
ax = plots.figure(
    "Each wave has one more bend than the last", "the rank r", "the input"
)
for k, style in (2, "-"), (3, "--"), (4, ":"):
    ax.plot(r, waves[k - 2], style, color=plots.MODEL, label=f"cos({k}πr)")
plots.show("Three cosines of the rank, with one, two and three bends.")

# %% [markdown]
r"""
Follow each curve from left to right. The solid one turns once, the dashed one twice, and the dotted one three
times. Our code makes seven waves, and the figure shows the first three.

Do they help? We take a target with two hills, and fit a *linear* model to it twice. First it gets only the
rank. Then it also gets our seven waves. `np.linalg.lstsq` finds the weights with the least squared error.
"""

# %%
two_hills = np.exp(-60 * (r - 0.3) ** 2) + 0.6 * np.exp(-60 * (r - 0.75) ** 2)


def linear_fit(inputs):
    """The outputs of the best linear model with these inputs and a bias."""
    X = np.column_stack([np.ones(len(r))] + inputs)
    weights = np.linalg.lstsq(X, two_hills)[0]  # the first of its four results
    return X @ weights


from_rank = linear_fit([r])
from_waves = linear_fit([r] + waves)

# %% tags=["drawing"]
# Figure: the two linear fits
ax = plots.figure(
    "With waves, even a linear model can bend", "the rank r", "the target"
)
ax.plot(r, two_hills, "--", color=plots.TRUTH, label="the target")
ax.plot(r, from_rank, ":", color=plots.GREY, label="from the rank alone")
ax.plot(r, from_waves, color=plots.MODEL, label="with seven waves")
plots.show("A straight line misses two hills. A sum of waves follows them closely.")

# %% tags=["claim"]
assert np.abs(from_waves - two_hills).max() < 0.1 < np.std(from_rank - two_hills)

# %% [markdown]
r"""
The dotted line misses both hills. The solid curve is a weighted sum of the rank and the waves, and it follows
them closely, with no hidden unit at all.

Waves can follow noise too, so they need many rows. With 10 quantities, `Model.fit` gives each one wave at
600 rows, two at 900, and three at 1,200. It never adds more than seven to one quantity, or 64 in all. It adds
none if the target is a class.

## Going deeper: why a committee is never worse

Take one row, with the target $y$. Member $k$ answers $\hat y_k$, and the committee answers their mean,
$\bar y$. Split each member's residual into two parts:

$$\hat y_k - y = (\bar y - y) + (\hat y_k - \bar y).$$

In our example, network 3 has $16 = 2 + 14$. Now square both sides. The right side becomes
$(\bar y - y)^2 + 2\,(\bar y - y)(\hat y_k - \bar y) + (\hat y_k - \bar y)^2$. Then take the mean over the
members. The middle term contains the mean of $\hat y_k - \bar y$. That mean is 0: in the example, it is
$(-12 - 2 + 14)/3$. What remains is

$$\text{the members' mean squared error} = (\bar y - y)^2 + \text{the variance of their answers}.$$

In the example, $119 = 4 + 115$. A variance is never negative, so the committee's squared error is never
larger than the members' mean. The more they disagree, the more the committee gains.
"""

# %% [markdown] tags=["self-study"]
r"""
## More practice

This problem uses only the core of the lesson. It is of the kind that an exam asks. For other numbers, run
`ck.problem("margin_by_hand", version=1)`, and then version 2, and so on.
"""

# %% [markdown] tags=["task"] exercise="margin_by_hand"
r"""
### Exercise 16.8: a margin by hand

Two models were tested on the same $N = 4$ rows. For each row, take the first model's error minus the second
model's. The **margin of error** of the mean of these differences is $2s/\sqrt N$. Here $s$ is their standard
deviation: the square root of the mean of (a difference − the mean difference)².

Give the mean difference and its margin, to three decimals.
"""

# %% tags=["problem"]
ck.problem("margin_by_hand")

# %% tags=["answer"]
margin_by_hand = (..., ...)  # mean, margin

# %% tags=["check"]
ck.check("margin_by_hand", margin_by_hand)

# %% [markdown] tags=["sources"]
r"""
**Sources.** D. De Cock, "Ames, Iowa: alternative to the Boston housing data as an end of semester regression
project", *Journal of Statistics Education* 19 (2011). A. Krogh and J. Vedelsby, "Neural network ensembles,
cross validation, and active learning", *Advances in Neural Information Processing Systems* 7 (1995).
"""
