# %% [markdown]
r"""
# 11 · Validation and early stopping

Here is a recipe for a publishable result. Take 569 tumours, each described by 30 measurements, and replace
every diagnosis by the toss of a coin. Hold out 60 of them. Train 300 networks, each on 30 rows drawn from 200
of the others, and report the one that does best on the held-out rows.
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %%
tumours, rng = ck.datasets.breast_cancer(), np.random.default_rng(0)
nonsense = ck.datasets.Scaling.fit(tumours)(tumours).replace(y=rng.integers(0, 2, 569))
learn, choose, fresh = next(ck.datasets.batches(nonsense[:200], 30, copies=300, seed=0)), nonsense[200:260], nonsense[260:]

crowd = ck.train(ck.Network([30, 3, 1], output="logistic", copies=300, seed=0), learn, epochs=30).network
scores, later = 100 * ck.accuracy(crowd, choose), 100 * ck.accuracy(crowd, fresh)
print(f"The winner gets {scores.max():.0f}% of the held-out rows, "
f"and {later[scores.argmax()]:.0f}% of 309 others.")

# %% tags=["slides", "drawing"]
ax = plots.figure("The best of 300 looks skilled at predicting a coin", "% right on the rows used to choose", "% right on other rows")
ax.plot(scores, later, "o", color=plots.GREY, markersize=3, label="300 networks")
ax.plot(scores.max(), later[scores.argmax()], "*", color=plots.MODEL, markersize=15, label="the winner")
ax.axhline(50, color=plots.TRUTH, linestyle="--", linewidth=1, label="chance")
plots.show("A wide, level cloud. The network furthest to the right is no higher than the rest.")

# %% tags=["claim"]
gains = []
for seed in range(20):
    coins = nonsense.replace(y=np.random.default_rng(seed).integers(0, 2, 569))
    nets = ck.train(ck.Network([30, 3, 1], output="logistic", copies=300, seed=seed), next(ck.datasets.batches(coins[:200], 30, copies=300, seed=0)), epochs=30).network
    chosen = ck.accuracy(nets, coins[200:260])
    gains.append([chosen.max(), ck.accuracy(nets[chosen.argmax()], coins[260:])])
assert np.mean(gains, axis=0)[0] > 0.61 and abs(np.mean(gains, axis=0)[1] - 0.5) < 0.02

# %% [markdown] tags=["slides"] headline="Three sets, three jobs"
r"""
No network was trained on those 60 rows, and yet the score is false. Each score is the truth plus some luck,
and by taking the highest we have picked out the luck. Choosing is a kind of fitting, and it overfits like any
other.

After this lesson you will be able to choose among networks without fooling yourself, stop training at the
right moment, and measure how much of a network is really in use.

## Three sets

The cure is to give choosing a set of its own.

| Set | May be used to | Its error is |
|---|---|---|
| **training** | fit the weights, and the scaling | too low |
| **validation** | choose the size, the rate, the epoch, the seed | a little too low |
| **test** | measure the final choice, once | honest |

The split should be **stratified**, which means that each class has the same share in every set. Otherwise a
rare class may miss one of them altogether.
"""

# %%
sets = dict(zip(["training", "validation", "test"], ck.datasets.split(tumours, 0.2, validation=0.2, stratify=True, seed=0)))
plots.table({"": list(sets), "rows": [len(part) for part in sets.values()], "% malignant": [100 * part.y.mean() for part in sets.values()]}, 1)

# %% [markdown] tags=["task"] exercise="which_set"
r"""
### Exercise 11.1: what to report (warm-up)

The data is split into three parts. The networks learn from the **training set**. The **validation set** and
the **test set** are not used for training. A score here is the share of a set's patterns that a network gets
right.
"""

# %% tags=["problem"]
ck.problem("which_set")

# %% tags=["answer"]
which_set = ...

# %% tags=["check"]
ck.check("which_set", which_set)

# %% [markdown]
r"""
Information can also **leak** into the test set's score by a side door. Anything that is computed from all the
rows before the split has seen the test rows. We try two such slips, on small samples with coin-toss labels,
where the honest score is 50%, give or take a point for chance. Each sample has 500 inputs of pure noise, of
which we keep the ten that agree best with the labels. The first slip is to scale the inputs before splitting.
The second is to choose those ten before splitting.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** Which raises the test score: scaling before the split, or choosing the inputs before it?

<details><summary>Answer</summary>

Only the second, and by over twenty points. It has looked at the test rows' labels.

</details>
"""


# %%
def leaky_score(leak):
    X, y = rng.standard_normal((200, 50, 500)), rng.integers(0, 2, (200, 50, 1))  # 200 studies of 50 rows
    seen = slice(None) if leak == "choosing inputs" else slice(30)
    agreement = np.abs(np.sum(X[:, seen] * (y[:, seen] - 0.5), axis=1, keepdims=True))
    data = ck.Dataset(np.take_along_axis(X, np.argsort(-agreement)[..., :10], axis=2), y)
    scale = ck.datasets.Scaling.fit(data if leak == "scaling" else data[:30])
    net = ck.train(ck.Network([10, 1], output="logistic", copies=200, init=0), scale(data[:30]), epochs=10).network
    return 100 * ck.accuracy(net, scale(data[30:])).mean()


# %% tags=["slides"] headline="Which slips leak?"
leaks = {leak: leaky_score(leak) for leak in ("none", "scaling", "choosing inputs")}
plots.table({"done before the split": list(leaks), "test score on coin tosses (%)": list(leaks.values())}, 0)

# %% tags=["claim"]
assert abs(leaks["none"] - 50) < 3 and abs(leaks["scaling"] - 50) < 3 and leaks["choosing inputs"] > 70

# %% [markdown]
r"""
Scaling the *inputs* first shows no measurable optimism here, since a mean and a spread say nothing about the
labels. A step that looks at the targets is ruinous. Scaling becomes such a step when the inputs and the
targets are the same quantity, as in a forecast. Suppose that a quantity wanders at random, and that we centre
it on its mean over the *whole* record, future included. It then tends to come back towards zero, and a
forecaster can use that.
"""

# %%
wander = np.cumsum(rng.standard_normal((2000, 100)), axis=1)  # 2,000 series that cannot be predicted
rises = wander[:, 99] > wander[:, 69]
for name, mean in (("the first 70 steps", wander[:, :70].mean(axis=1)), ("all 100 steps", wander.mean(axis=1))):
    print(f'Centred on {name}, "it will move towards zero" is right '
    f'{np.mean((wander[:, 69] < mean) == rises):.0%} of the time.')

# %% tags=["claim"]
assert abs(np.mean((wander[:, 69] < wander[:, :70].mean(axis=1)) == rises) - 0.5) < 0.04 < np.mean((wander[:, 69] < wander.mean(axis=1)) == rises) - 0.5

# %% [markdown]
r"""
Since it is hard to be sure which steps are harmless, make it a habit: split first, and fit *everything* on
the training rows.

A small validation set makes a noisy judge. When data is scarce we use **k-fold cross-validation**, as on the
sonar: deal the rows into $k$ folds, let each in turn be the validation set, and average the $k$ scores.
"""

# %% tags=["slides", "drawing"]
ax = plots.figure("Five folds: every row is held out once, and trained on four times", "the rows, in shuffled order", "network", yticks=range(5), xticks=range(0, 20, 5), ylim=(4.6, -0.6), size=(7.4, 2.6))
network_of, row = np.indices((5, 20))
ax.plot(row[row % 5 != network_of], network_of[row % 5 != network_of], "o", color=plots.TRAINING, label="training")
ax.plot(row[row % 5 == network_of], network_of[row % 5 == network_of], "s", color=plots.HELD_OUT, markersize=10, label="validation")
plots.show("Five lines of twenty rows. In each, every fifth row is held out, starting one place later than in the line above.")

# %% [markdown] tags=["task"] exercise="fold_rows"
r"""
### Exercise 11.2: deal the folds

In **cross-validation**, the rows of the data are divided into groups, called **folds**. One fold is held
out, and the model is trained on all the other rows.

`order` holds the shuffled row numbers, and `folds` is the number of folds. Deal the row numbers out like
cards: the first to fold 0, the second to fold 1, and so on. After the last fold, start again at fold 0.
Return the training rows and the rows of fold `k`. Both must keep the order that they have in `order`.
"""


# %% tags=["answer"]
def fold_rows(order, folds, k):
    """order is (P,), and k is from 0 to folds − 1. Return the training rows and the held-out rows."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("fold_rows", fold_rows)

# %%
deal = ck.use("fold_rows", fold_rows)


def fold_score(order, k):
    fit, check = (tumours[rows] for rows in deal(order, 5, k))
    scale = ck.datasets.Scaling.fit(fit)
    return ck.accuracy(ck.train(ck.Network([30, 1], output="logistic", init=0), scale(fit), epochs=10).network, scale(check))


by_fold = 100 * np.array([[fold_score(order, k) for k in range(5)] for order in (rng.permutation(569) for _ in range(40))])
print(f"From shuffle to shuffle, one fold's score scatters by {by_fold.std():.1f} points, "
f"and the mean of five by {by_fold.mean(axis=1).std():.1f}.")

# %% tags=["claim"]
assert 95 < by_fold.mean() < 98.5 and by_fold.std() > 2.5 * by_fold.mean(axis=1).std()

# %% [markdown] tags=["slides"] headline="Small weights make a nearly linear network" captions=["Count each direction by how much the outputs depend on it."]
r"""
That is only the luck of the shuffle, since every shuffle scores the same 569 tumours. The score is about 97%,
so another 569 would move it by about $\sqrt{0.97 \times 0.03/569}$, or 0.7 points, and no reshuffling removes
that.

## A network grows as it trains

We could now train every size and validate each. There is a cheaper way, because as it trains, one large
network behaves like a row of ever larger ones.

Near zero, $\tanh s \approx s$. So a network with small weights is a stack of linear layers, which is one
linear layer (lesson 03). However many weights it has, it can do only what $(d + 1)\,m$ of them could. As the
weights grow, the units reach their bends one by one.

We can count this. Lesson 09's curvature $J^\top J/P$ has one eigenvalue $\lambda_i$ for each direction in
weight space. A direction with a tiny eigenvalue hardly changes the outputs, and is not in use. So we count
each direction as nearly 1 if its eigenvalue is well above some small threshold $\alpha$, for which we take
0.0001, and nearly 0 if it is well below:

$$W_{\text{effective}} = \sum_i \frac{\lambda_i}{\lambda_i + \alpha}.$$

This is the **effective number of parameters**. The letter $\alpha$ is no accident: weight decay of that
strength would leave just this share of each direction, as exercise 11.6 shows.
"""

# %% [markdown] tags=["task"] exercise="effective_weights"
r"""
### Exercise 11.3: the effective number

A network has $W$ weights and is trained on $P$ patterns. Its Jacobian $J$ holds the derivative of each
pattern's output with respect to each weight. Let $\lambda_i$ be the eigenvalues of the matrix $J^\top J/P$,
and let $\alpha$ be a small threshold. The **effective number of parameters** is

$$W_{\text{effective}} = \sum_i \frac{\lambda_i}{\lambda_i + \alpha}.$$

Compute it. `np.linalg.eigvalsh` gives the eigenvalues of a symmetric matrix.
"""


# %% tags=["answer"]
def effective_weights(J, threshold):
    """J is (P, W), and threshold is α. Return one number."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("effective_weights", effective_weights)

# %%
effective = ck.use("effective_weights", effective_weights)


def in_use(net, x):
    """For a 1-H-1 network. This is the Jacobian of exercise 9.3."""
    h, v = net.predict(x, layer=0), net.layers[1].weights[:, 0]
    return effective(np.column_stack([v * (1 - h**2), x * v * (1 - h**2), np.ones(len(x)), h]), 1e-4)


rng = np.random.default_rng(1)
training, validation = (ck.datasets.noisy_wave(P, 0.4, copies=30, seed=rng) for P in (30, 30))
small, marks = ck.Network([1, 10, 1], init=0.1, copies=30, seed=0), np.unique(np.geomspace(1, 200, 25).astype(int))
snapshots = [run for run in ck.steps(small, training, ck.LevenbergMarquardt(damping=10), 200) if run.epoch in marks]

# %% tags=["slides"]
counts = [[in_use(run.network[k], training.x[k]) for k in range(30)] for run in snapshots]
watched = [ck.loss_and_gradient(run.network, validation)[0] for run in snapshots]
left, right = plots.figure("Training brings the weights into use, at first for the better", "epoch", "weights in use, of 31", panels=["The effective number", "The errors"], xscale="log")
plots.band(left, marks, counts, color=plots.MODEL)
left.axhline(2, color=plots.TRUTH, linestyle="--", linewidth=1, label="a straight line's 2")
plots.band(right, marks, [run.error for run in snapshots], color=plots.TRAINING, label="training")
plots.band(right, marks, watched, color=plots.HELD_OUT, label="validation")
right.axhline(0.4**2 / 2, color=plots.GREY, linestyle=":", label="the noise, in E")
right.set(ylabel="error E", ylim=(0, 0.35))
plots.show("The effective number starts at 2 and climbs steadily. The training error keeps falling, "
"while the validation error dips and then rises.")

# %% tags=["claim"]
typical, dip = np.median(counts, axis=1), np.median(watched, axis=1)
assert 1.5 < typical[0] < 2.5 and 15 < typical[-1] < 31 and 0 < dip.argmin() < len(marks) - 3 and dip[-1] > 1.1 * dip.min()

# %% [markdown] tags=["slides"] headline="Early stopping"
r"""
It starts as a straight line, with 2, and climbs towards $W$. So the axis of epochs is the last lesson's axis
of size, and the validation error traces the same U along it. That gives us **early stopping**:

> Watch the validation error while you train. Keep the weights from its lowest point.

Scrub through the epochs, and compare the fit at the star with the fit at the end.
"""

# %% tags=["slides", "lab"]
ck.labs.stopping()

# %% [markdown]
r"""
## When to give up

The lowest point can be recognised only afterwards, and real curves are bumpy, so stopping at the first rise
is too hasty. The simplest rule is **patience**: stop when there has been no new low for so many epochs, and
go back to the best.
"""

# %% [markdown] tags=["task"] exercise="stop_early"
r"""
### Exercise 11.4: patience (harder)

**Early stopping** ends training when the error on the validation set no longer improves. `errors` holds this
error after each epoch.

Read the errors in order, as if they were arriving one at a time. Stop at the first place that is `patience`
places after the lowest error so far. An equal error does not count as a new lowest. If this never happens,
stop at the last place. Return the place where you stop, and the place of the lowest error up to there. Count
from 0.
"""


# %% tags=["answer"]
def stop_early(errors, patience):
    """errors is (epochs,). Return the place where it stops, and the place of the best error up to there."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("stop_early", stop_early)

# %% [markdown] tags=["slides"] headline="Prechelt's criteria" captions=["How much worse is it, and how fast is it still learning?"]
r"""
In 1998 Lutz Prechelt compared three other families of rule, each tested at the end of every **strip** of five
epochs. Two quantities go into them. The **generalisation loss** is how far the validation error has risen, in
percent. The **progress** is how fast the training error is still falling, in parts per thousand:

$$GL = 100\,\Big(\frac{\text{validation error now}}{\text{lowest so far}} - 1\Big), \qquad \text{progress} = 1000\,\Big(\frac{\text{mean training error in the strip}}{\text{lowest in the strip}} - 1\Big).$$

| Rule | Stop when | The idea |
|---|---|---|
| GL | $GL$ passes a limit | it has got clearly worse |
| PQ | $GL$ / progress passes a limit | while training is brisk, a rise may yet be repaired |
| UP | the validation error has risen over several strips in a row | it keeps getting worse |
"""

# %% [markdown] tags=["task"] exercise="prechelt"
r"""
### Exercise 11.5: by hand

Prechelt's rules for stopping training use two numbers. The **generalisation loss** $GL$ says how far the
validation error has risen. The **progress** says how fast the training error is still falling, over a
**strip** of the last five epochs:

$$GL = 100\,\Big(\frac{\text{validation error now}}{\text{lowest validation error so far}} - 1\Big),$$

$$\text{progress} = 1000\,\Big(\frac{\text{mean training error in the strip}}{\text{lowest training error in the strip}} - 1\Big).$$

Give $GL$, the progress and their quotient $PQ = GL/\text{progress}$, to two decimals.
"""

# %% tags=["problem"]
ck.problem("prechelt")

# %% tags=["answer"]
prechelt = (..., ..., ...)  # GL, progress, PQ

# %% tags=["check"]
ck.check("prechelt", prechelt)

# %% [markdown]
r"""
We compare them on 100 samples of the wave. Each copy stops in its own time, and the run hands back its best
weights. The judge is the teacher, which plays the part of a perfect test set.
"""

# %%
training, validation = (ck.datasets.noisy_wave(P, 0.4, copies=100, seed=rng) for P in (30, 30))
grid, starts = np.linspace(-1, 1, 201)[:, None], ck.Network([1, 10, 1], copies=100, seed=0)


def distance(net):
    """From the teacher: a mean square, for each copy."""
    return np.mean((net.predict(grid) - ck.datasets.wave(grid)) ** 2, axis=(1, 2))


rules = {"GL, 2": ck.GeneralisationLoss(2), "GL, 20": ck.GeneralisationLoss(20), "PQ, 1": ck.ProgressQuotient(1),
         "UP, 2": ck.Rises(2), "UP, 6": ck.Rises(6), "patience 10": ck.Patience(10), "patience 100": ck.Patience(100)}
runs = {name: ck.train(starts, training, epochs=1500, validation=validation, stop=rule) for name, rule in rules.items()}
runs["no validation"] = ck.train(starts, training, epochs=1500)

# %% tags=["slides"] headline="Stopping rules compared"
plots.table({"rule": list(runs), "mean epochs": [round(run.epochs.mean()) for run in runs.values()], "squared distance from the teacher": [distance(run.network).mean() for run in runs.values()]})

# %%
patient = ck.use("stop_early", stop_early)
whole = ck.train(starts, training, epochs=1500, validation=validation).validation_loss
stop, best = patient(whole[:, 0], 100)
print(f"For the first copy, your rule stops after epoch {stop + 1} and keeps epoch {best + 1}.")
print(f"ck.Patience(100) stopped after epoch {runs['patience 100'].epochs[0]} and kept epoch "
f"{runs['patience 100'].best_epoch[0]}.")

# %% tags=["claim"]
assert (stop + 1, best + 1) == (runs["patience 100"].epochs[0], runs["patience 100"].best_epoch[0])
far = {name: distance(run.network).mean() for name, run in runs.items()}
for hasty, slow in [("GL, 2", "GL, 20"), ("UP, 2", "UP, 6"), ("patience 10", "patience 100")]:
    assert far[slow] < 1.05 * far[hasty] and runs[slow].epochs.mean() > 1.5 * runs[hasty].epochs.mean()
assert far["patience 100"] < 0.8 * far["no validation"] and runs["patience 100"].epochs.mean() < 400

# %% [markdown]
r"""
In each family the slower rule ends at least as close. Prechelt found the same on real data, but a smaller
effect: about 4% less error for about four times the training. Here the hasty rules lose more, and GL most of
all, because a bump in the first few epochs can stop it before the wave has been learned at all. Generous
patience is a sound default, and it is still far cheaper than training to the end.

## Can a network be too large?

There is an old warning. In a very large network, it says, so many units begin to bend at once that
overfitting starts while each is still nearly straight. Early stopping would then return an almost linear
model, and never reach the good nonlinear one. If so, we would be back to choosing the size after all.

We test it, and beside it the other way of keeping weights small, lesson 07's weight decay. Each copy tries
four strengths, and keeps the one that does best on its own validation set.
"""


# %%
def three_ways(H, copies=24):
    start, few, check = ck.Network([1, H, 1], copies=copies, seed=0, dtype="float32"), *(ck.Dataset(part.x[:copies], part.y[:copies]) for part in (training, validation))
    stopped = ck.train(start, few, epochs=1000, validation=check, stop=ck.Patience(100)).network
    decayed = [ck.train(start, few, epochs=400, penalty=ck.WeightDecay(alpha)).network for alpha in (3e-5, 1e-4, 3e-4, 1e-3)]
    choice = np.argmin([ck.loss_and_gradient(net, check)[0] for net in decayed], axis=0)
    return distance(ck.train(start, few, epochs=1000).network), distance(stopped), np.choose(choice, [distance(net) for net in decayed])


sizes = [3, 10, 30, 100]
outcomes = np.array([three_ways(H) for H in sizes])  # (sizes, ways, copies)
line = np.mean((np.polyval(np.polyfit(grid[:, 0], ck.datasets.wave(grid[:, 0]), 1), grid) - ck.datasets.wave(grid)) ** 2)

# %% tags=["slides", "drawing"]
ax = plots.figure("With early stopping or decay, extra units do little harm", "hidden units H", "squared distance from the teacher", xscale="log", yscale="log")
for k, (name, colour, marker) in enumerate(zip(["trained to the end", "early stopping", "weight decay"], [plots.GREY, plots.MODEL, plots.SERIES[1]], "os^")):
    plots.band(ax, sizes, outcomes[:, k], color=colour, marker=marker, label=name)
ax.axhline(line, color=plots.TRUTH, linestyle="--", linewidth=1, label="the best straight line")
plots.show("Trained to the end, large networks get worse. With early stopping or decay the error stays "
"level, far below that of a straight line.")

# %% tags=["claim"]
medians = np.median(outcomes, axis=2)
assert medians[-1, 1] < 1.4 * medians[:, 1].min() and medians[-1, 1] < line / 5 and medians[-1, 1:].max() < medians[-1, 0]
assert 0.6 < medians[-1, 2] / medians[-1, 1] < 1.4

# %% [markdown]
r"""
From the usual starting weights, and with enough patience, the warning is not borne out. (From very small
weights a run idles on the plateau while it is linear, and a hasty rule would indeed stop there.) With 100
units, and ten weights for each pattern, the stopped network is about as good as the best size, and nowhere
near a straight line. Decay does about as well, at the cost of one run for each strength. Exercise 11.6 shows
why the two are so alike. The practical advice is simple: take a network that is surely large enough, and
restrain it.

## Real tumours

Now with the true diagnoses. Each of 40 copies gets its own stratified split, and its test rows are used once,
at the very end. We give the cross-entropy as well as the accuracy, because a doctor needs to know how sure
the network is.
"""

# %%
parts = ck.datasets.split(tumours, 0.3, validation=0.2, stratify=True, copies=40, seed=1)
fit, check, test = map(ck.datasets.Scaling.fit(parts[0]), parts)
neuron, network = (ck.Network(sizes, output="logistic", copies=40, seed=0, dtype="float32") for sizes in ([30, 1], [30, 16, 1]))
stopping = {"validation": check, "stop": ck.Patience(50)}
models = {"one neuron, stopped early": (neuron, stopping), "30-16-1, trained to the end": (network, {}), "30-16-1, stopped early": (network, stopping),
          "30-16-1, decay 0.01": (network, {"penalty": ck.WeightDecay(0.01)})}
trained = {name: ck.train(start, fit, ck.Rprop(0.01), 200, loss="cross_entropy", **options).network for name, (start, options) in models.items()}

# %% tags=["slides"] headline="Real tumours"
right = {name: 100 * ck.accuracy(net, test) for name, net in trained.items()}
surprise = {name: ck.loss_and_gradient(net, test, "cross_entropy")[0] for name, net in trained.items()}
plots.table({"": list(trained), "test % right": [f"{r.mean():.1f} ± {r.std():.1f}" for r in right.values()], "test cross-entropy": [float(s.mean()) for s in surprise.values()]})

# %% tags=["claim"]
means = [r.mean() for r in right.values()]
assert np.ptp(means) < 2.5 and min(means) > 95 and surprise["30-16-1, trained to the end"].mean() > 4 * surprise["30-16-1, stopped early"].mean()
assert surprise["30-16-1, decay 0.01"].mean() < surprise["30-16-1, stopped early"].mean() and means[2] < means[0] + 0.5

# %% tags=["slides"]
truth = test.y[..., 0]
ax = plots.figure("Trained to the end, it is sure even when it is wrong", "probability that it gave to the true diagnosis", "share of its mistakes below that", xscale="log", xlim=(1e-7, 0.5))
for name, colour in zip(list(trained)[1:], [plots.GREY, plots.MODEL, plots.SERIES[1]]):
    chance = np.abs(1 - truth - trained[name].predict(test.x)[..., 0])
    ax.ecdf(np.maximum(chance[chance < 0.5], 1e-8), color=colour, label=name.partition(", ")[2])
plots.show("Most mistakes of the network trained to the end give the truth less than one chance in a thousand. With early stopping or decay, few do.")

# %% [markdown]
r"""
The accuracies are all close, and one neuron is as good as the stopped network: these classes are nearly
separable by a hyperplane, which only a baseline would have told us. The damage shows in the table's last
column, and in the figure. Trained to the end, the network is certain of everything, including its mistakes.
Early stopping repairs most of that, and decay, with a round strength that we did not tune, does best. It also
gets no help from the validation rows, so it could have had them for training.
"""

# %% [markdown] tags=["task"] exercise="stopping_is_decay"
r"""
### Exercise 11.6: stopping is decay (written, hard)

Near a minimum, we can study the error in one direction at a time (an eigenvector of the Hessian). In one
such direction, $E = \frac12\lambda\,(w - w^*)^2$, where $\lambda$ is the curvature and $w^*$ is the best
weight. Gradient descent takes the steps $w \leftarrow w - \eta\,dE/dw$, with a small learning rate $\eta$.

1. Start from $w = 0$. Where is gradient descent after $t$ steps?
2. Add the weight decay penalty $\frac12\alpha w^2$ to $E$. Where is the minimum now?
3. Find the $\alpha$ that makes the two answers agree, both in very strongly curved directions (large
   $\lambda$) and in very weakly curved ones (small $\lambda$).
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Fit on the training set, choose on the validation set, and measure on the test set, once. Split before you
> do anything else.
>
> A network starts nearly linear, and brings its weights into use as it trains. Stop at the validation
> minimum, patiently, and keep those weights.
>
> With early stopping or decay, too large is much safer than too small.

Both remedies keep *all* the weights small. But some problems need a few large weights and none of the rest,
and a network of 300 small weights explains nothing. Can we remove the useless ones outright? That is lesson
12.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** L. Prechelt, "Automatic early stopping using cross validation: quantifying the criteria", *Neural
Networks* 11 (1998). J. E. Moody, "The effective number of parameters" (1992). The tumours were measured by W.
H. Wolberg, W. N. Street and O. L. Mangasarian.
"""
