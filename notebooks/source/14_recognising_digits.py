# %% [markdown]
r"""
# 14 · Recognising digits

A post office asks us for a machine that reads postcodes. We have met its data in lesson 06, where it served
to test an optimizer. This time the digits are the point, and a customer's questions are not those of a
theorist. Is a network needed at all? Which digits will it mix up? Can it pass the doubtful ones to a person?
What happens when the scanner is dirty?
"""

# %%
import numpy as np

import coursekit as ck
from coursekit import plots

# %% tags=["slides"]
digits = ck.datasets.digits()
by_class = [digits.x[digits.labels == k] for k in range(10)]
plots.images("One digit can be written in many ways", np.array([[rows[n] for rows in by_class] for n in (0, 40, 90)] + [[rows.mean(axis=0) for rows in by_class]]).reshape(40, 64), rows=["", "", "", "the mean"])
plots.show("Three examples of each of the ten digits, above each digit's blurred mean picture.")

# %% [markdown] tags=["slides"] headline="Ten classes: softmax and cross-entropy" captions=["One sum for each digit."]
r"""
After this lesson you will be able to build a classifier with many classes and say just how it fails, shrink
its inputs by principal components, make it refuse when it is unsure, and carry it over to the large
libraries.

## Start with something simple

A score means nothing alone. It needs a **baseline**: the score of a method so simple that nobody would be
proud of it. Guessing gets 10%. The bottom row of the figure suggests something better, which is to answer
with the digit whose mean picture is nearest. And better still should be lesson 02's linear discriminator,
with one neuron for each class. As in lesson 05, its sums become probabilities by softmax, and the error is
the cross-entropy:

$$\hat y_k = \frac{\exp(z_k)}{\sum_l \exp(z_l)}, \qquad E = -\ln \hat y_{\text{true}} .$$

Only then do we add a hidden layer, of ReLU units, which do a little better than tanh on these pictures. All
are judged on the same ten splits, with a quarter of the digits held out. We centre the pixels, but do not
divide by their spreads. They are in one unit already, and a corner pixel
that is inked once in a thousand pictures would be magnified into the loudest input of all.
"""

# %%
raw_training, raw_held_out = ck.datasets.split(digits, 0.25, stratify=True, copies=10, seed=0)
centre = ck.datasets.Scaling.fit(raw_training, centre_only=True)
training, held_out = centre(raw_training), centre(raw_held_out)


def reader(data, hidden):
    """One trained network for each split in `data`."""
    start = ck.Network([data.x.shape[-1], *hidden, 10], "relu", output="softmax", copies=data.copies, seed=0, dtype="float32")
    return ck.train(start, data, epochs=100, loss="cross_entropy", penalty=ck.WeightDecay(1e-4)).network


# %% [markdown] tags=["predict"]
r"""
> **Predict.** The ten neurons draw only flat boundaries. What share of the held-out digits will they get
> wrong?

<details><summary>Answer</summary>

About 3%. A flat boundary can tilt in 64 directions here, where in our pictures of the plane it had two.

</details>
"""

# %% tags=["slides"] headline="Two baselines and a network"
means = training.y.mT @ training.x / training.y.sum(axis=1)[..., None]  # (splits, 10, 64)
nearest = np.linalg.norm(held_out.x[:, :, None] - means[:, None], axis=-1).argmin(axis=-1)
linear, net = reader(training, []), reader(training, [32])
wrong_by_split = {"nearest mean": np.mean(nearest != held_out.labels, axis=1), "linear, 64-10": 1 - ck.accuracy(linear, held_out), "network, 64-32-10": 1 - ck.accuracy(net, held_out)}
plots.table({"": list(wrong_by_split), "numbers stored": [640, linear.weights.shape[1], net.weights.shape[1]], "% wrong, over ten splits": [f"{100 * w.mean():.1f} ± {100 * w.std():.1f}" for w in wrong_by_split.values()]})

# %% tags=["claim"]
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

by_mean, by_line, by_net = (w.mean() for w in wrong_by_split.values())
assert 0.08 < by_mean < 0.12 and 0.025 < by_line < 0.04 and 0.5 < by_net / by_line < 0.8
theirs = [make_pipeline(StandardScaler(), MLPClassifier(random_state=k)).fit(raw_training.x[k], raw_training.labels[k]).score(raw_held_out.x[k], raw_held_out.labels[k]) for k in range(10)]
assert by_net <= 1 - np.mean(theirs)

# %% [markdown]
r"""
Each ± is one standard deviation over the splits. (In the code, `.mT` transposes every split's matrix.) Most
of the work is done by the linear model. The hidden layer removes about a third of the mistakes that are left,
for nearly four times the weights. Had we reported only the last row, the customer would have credited the
network with all of it.

## Which mistakes?

One number hides what goes wrong. The **confusion matrix** has a row for each true class and a column for each
answer, and counts the patterns in each cell. The right answers lie on its diagonal.
"""

# %% [markdown] tags=["task"] exercise="confusion_matrix"
r"""
### Exercise 14.1: the confusion matrix (warm-up)

A classifier has one output for each of $m$ classes, numbered from 0. Its answer for a pattern is the class
with the largest output. The **confusion matrix** has a row for each true class, and a column for each
answer. Each cell counts the patterns with this true class and this answer.

Build the matrix for $P$ patterns.
"""


# %% tags=["answer"]
def confusion_matrix(outputs, labels):
    """outputs is (P, m), and labels holds the true classes as whole numbers, (P,). Return the counts, (m, m)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("confusion_matrix", confusion_matrix)

# %%
tally = ck.use("confusion_matrix", confusion_matrix)
outputs, labels = net.predict(held_out.x).reshape(-1, 10), held_out.labels.ravel()  # all ten splits together
counts = tally(outputs, labels)

# %% tags=["slides"]
plots.confusion(plots.figure("The mistakes gather in a few cells", size=(6.4, 4.4)), counts, digits.classes)
plots.show("A ten by ten table with large counts on its diagonal. The fullest cell off it is 8s taken for 1s.")

# %% tags=["claim"]
slips = counts - np.diag(np.diag(counts))
assert slips[8].sum() > np.median(slips.sum(axis=1)) and slips[0].sum() < slips[8].sum() / 3 and slips[8, 1] > 2 * slips[1, 8]

# %% [markdown] tags=["slides"] headline="Two ways to read a confusion matrix"
r"""
Only the mistakes are shaded. The ten splits are added together, so one bad picture may count several times.
Read along a row to see what becomes of a digit. A 0 is seldom missed, and an 8 often is. At this
coarseness its two loops fill with ink, and what is left is a thick 1. The matrix is not symmetric: 8s are
taken for 1s much more often than 1s for 8s. So each class has two scores.

| For the class 8 | The diagonal cell, divided by | It answers |
|---|---|---|
| **recall** | its row's sum | Of the true 8s, how many are found? |
| **precision** | its column's sum | When it says 8, how often is that so? |

Either can be bought with the other. A reader that calls everything an 8 has perfect recall.
"""

# %% [markdown] tags=["task"] exercise="read_the_matrix"
r"""
### Exercise 14.2: by hand

A classifier (the "reader") names handwritten digits. Its **accuracy** is the share of all the patterns that
it gets right. The **recall** of the 8 is the share of the true 8s that it calls 8. The **precision** of the
8 is the share of its answers "8" that are right.

Give the accuracy over all three digits, and the recall and the precision of the 8, as shares to three
decimals.
"""

# %% tags=["problem"]
ck.problem("read_the_matrix")

# %% tags=["answer"]
read_the_matrix = (..., ..., ...)  # accuracy, recall, precision

# %% tags=["check"]
ck.check("read_the_matrix", read_the_matrix)

# %% [markdown]
r"""
Always look at the mistakes themselves. It is the quickest way to find a wrong label, or a fault in the
preparation.
"""

# %% tags=["slides"]
pictures, answers = raw_held_out.x.reshape(-1, 64), outputs.argmax(axis=1)
missed = np.flatnonzero(answers != labels)[:10]
plots.images("The first ten mistakes: true digit → answer", pictures[missed], [f"{labels[p]} → {answers[p]}" for p in missed])
plots.show("Ten smudged or oddly drawn digits, each with its true class and the network's answer.")

# %% [markdown]
r"""
Some of these would puzzle you too, and some would not. To see why the network differs from us, look at what
it has learned. A unit in the first layer has one weight for each pixel, so its weights can be drawn as a
picture. Ink on an orange pixel raises its sum, and ink on a blue one lowers it.
"""

# %% tags=["slides"]
hidden_layer, output_layer = net[0].layers
loudest = np.argsort(-np.linalg.norm(output_layer.weights, axis=1))[:10]
plots.images("The weights are questions, not portraits", np.vstack([linear[0].layers[0].weights.T, hidden_layer.weights.T[loudest]]), [f"for {k}" for k in range(10)], rows=["linear\noutputs", "hidden\nunits"], signed=True)
plots.show("Two rows of weight pictures, each with a few orange and blue patches.")

# %%
responses = training.y.mT @ net.predict(training.x, layer=0) / training.y.sum(axis=1)[..., None]  # (splits, digits, units)
keen = np.sum(responses > 0.5 * responses.max(axis=1, keepdims=True), axis=1)
print(f"On average a hidden unit gives more than half of its strongest response to {keen.mean():.1f} of "
"the ten digits.")

# %% tags=["claim"]
assert 2 < keen.mean() < 4 and np.mean(keen == 1) < 0.3

# %% [markdown] tags=["slides"] headline="Principal components: the directions in which the data varies" captions=["How much of the variance lies along the direction q?", "It is a weighted mean of the eigenvalues, so take the largest."]
r"""
The headings name the linear neurons; below them are the ten hidden units with the largest outgoing weights.
The linear neurons are not portraits. The one for 0 cares most that the middle is empty, because that is what
sets a 0 apart. A hidden unit asks a question such as "is there ink here rather than there?", to which two or
three digits say yes, and the others little or nothing. A digit is known by its whole set of answers. This is
called a **distributed code**. Notice that each question is tied to particular pixels. We shall pay for that.

## Fewer inputs

Lesson 10 warned that inputs are dear: here each costs 32 weights. Yet neighbouring pixels mostly agree, so 64
numbers must be saying the same things several times. Can we keep only a few, and lose little?

Take a centred picture $\mathbf x$, and a direction $\mathbf q$ of length 1. The picture's coordinate along it
is a weighted sum, $z = \mathbf q\cdot\mathbf x$. If we keep only $z$, the nearest that we can come to the
picture is $z\,\mathbf q$, and by Pythagoras the squared miss is $\lVert\mathbf x\rVert^2 - z^2$. So the
direction that loses least is the one with the largest mean $z^2$. Since
$z^2 = \mathbf q^\top\mathbf x\,\mathbf x^\top\mathbf q$, that mean is

$$\overline{z^2} = \mathbf q^\top\Sigma\,\mathbf q, \qquad \Sigma = \frac1P\sum_p\mathbf x_p\mathbf x_p^\top = \frac{X^\top X}{P},$$

where $\Sigma$ is the covariance matrix of lesson 02. It is symmetric, so like lesson 07's Hessian it has
eigenvectors $\mathbf q_i$ at right angles, with eigenvalues $\lambda_i$. Write $\mathbf q$ as a mixture of
them, $\sum_i a_i\mathbf q_i$. Its length is 1, so $\sum_i a_i^2 = 1$, and

$$\mathbf q^\top\Sigma\,\mathbf q = \sum_i a_i^2\,\lambda_i .$$

This is a weighted mean of the eigenvalues. It is greatest when all the weight is on the largest.
"""

# %% [markdown] tags=["slides"] headline="There and back" captions=["The columns of Q are the first k components."]
r"""
So the best direction is the top eigenvector, and it keeps a variance of $\lambda_1$. Among the directions at
right angles to that one, the same argument picks the second, and so on. These are the **principal
components**. Put the first $k$ in the columns of a matrix $Q$. With one picture a row, and the mean picture
$\bar{\mathbf x}$, the way there and the way back are

$$\mathbf z = (\mathbf x - \bar{\mathbf x})\,Q, \qquad \text{rebuilt picture} = \bar{\mathbf x} + \mathbf z\,Q^\top .$$

The mean squared miss is the sum of the eigenvalues that were left out. Like a scaling, the mean and $Q$ are
fitted on the training rows alone.
"""

# %% [markdown] tags=["task"] exercise="rebuild"
r"""
### Exercise 14.3: there and back

Each row of `X` is one pattern, and $\bar{\mathbf x}$ is the mean row. Subtract $\bar{\mathbf x}$ from every
row, and call the result $X_c$. The covariance matrix is $X_c^\top X_c/P$. The first $k$ **principal
components** are its eigenvectors with the $k$ largest eigenvalues. Put them in the columns of a matrix $Q$.
A row $\mathbf x$ can then be reduced to $k$ numbers $\mathbf z$, and rebuilt from them:

$$\mathbf z = (\mathbf x - \bar{\mathbf x})\,Q, \qquad \text{rebuilt row} = \bar{\mathbf x} + \mathbf z\,Q^\top .$$

Find $\bar{\mathbf x}$ and $Q$ from `X`, and use them to rebuild the rows of `new`. `np.linalg.eigh` returns
a symmetric matrix's eigenvalues, **from the smallest up**, and a matrix with the eigenvectors in its
columns.
"""


# %% tags=["answer"]
def rebuild(X, new, k):
    """X is (P, d), not yet centred, and new is (N, d). Return the rebuilt rows, (N, d)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("rebuild", rebuild)

# %% tags=["slides"]
there_and_back = ck.use("rebuild", rebuild)
known, unseen = raw_training.x[0], raw_held_out.x[0]
plots.images("Sixteen numbers keep the shape of a digit", np.vstack([there_and_back(known, unseen[:10], k) for k in (2, 6, 16, 64)]), rows=["k = 2", "k = 6", "k = 16", "all 64"])
plots.show("Ten held-out digits rebuilt from 2, 6, 16 and 64 components, "
"growing from blurs into the originals.")

# %% [markdown]
r"""
Now we give the network the coordinates $\mathbf z$ in place of the pixels. Each split has its own components.
"""

# %%
variances, directions = np.linalg.eigh(training.x.mT @ training.x / len(training))
kept, wrong_with = [2, 4, 6, 8, 12, 16, 24, 32], {}
for k in kept:
    Q = directions[..., -k:]
    small = reader(training.replace(x=training.x @ Q), [32])
    wrong_with[k] = 100 * (1 - ck.accuracy(small, held_out.replace(x=held_out.x @ Q)))

# %% tags=["slides", "drawing"]
left, right = plots.figure("A quarter of the inputs does nearly as well", "components kept, k", "% of the variance lost", panels=["What the picture loses", "What the reader loses"], xlim=(0, 33))
left.plot(kept, [100 * variances[:, :-k].sum() / variances.sum() for k in kept], "o-", color=plots.TRAINING)
plots.band(right, kept, list(wrong_with.values()), color=plots.MODEL, marker="o", label="k-32-10")
right.axhline(100 * wrong_by_split["network, 64-32-10"].mean(), color=plots.TRUTH, linestyle="--", linewidth=1, label="all 64 pixels")
right.set(ylabel="% wrong", ylim=(0, 40))
left.set(ylim=(0, 75))
plots.show("The variance lost falls slowly with k. The reader's error falls much faster, "
"and is level from 16 on.")

# %%
print(f"With 16 components the network has {ck.Network([16, 32, 10]).weights.size} weights in place of "
f"{net.weights.shape[1]:,}, and gets {wrong_with[16].mean():.1f}% wrong.")

# %% tags=["claim"]
assert abs(wrong_with[16].mean() - 100 * by_net) < 0.7 and wrong_with[4].mean() > 10 and 0.13 < variances[:, :-16].sum() / variances.sum() < 0.17

# %% [markdown] tags=["slides"] headline="When to refuse" captions=["A mistake costs 1, and a refusal costs r. Answer when:"]
r"""
Sixteen components lose about 15% of the variance and hardly any of the accuracy, with little more than a
third of the weights. We must also store $Q$, but it is found without labels and without descent. That it
works is partly luck. Principal components know nothing of the classes, and would throw away a faint stroke
even if it were the only thing that told two digits apart. So check, as we have.

## Refusing to answer

A letter sent to the wrong town costs much more than one passed to a clerk. Let a mistake cost 1, and a
refusal $r$. The largest output, which we call the **confidence**, is the network's estimate of the chance
that its answer is right. Answering therefore costs $1 - \text{confidence}$ on average, and it is the cheaper
course when

$$\text{confidence} \ge 1 - r .$$

This is Chow's rule. If a mistake costs ten refusals, the threshold is 0.9.
"""

# %% [markdown] tags=["task"] exercise="refuse"
r"""
### Exercise 14.4: refuse when unsure

A classifier gives each of $P$ patterns one output for each of $m$ classes. Its answer is the class with the
largest output, and this largest output is its **confidence**. `labels` holds the true classes, numbered
from 0.

The classifier answers when its confidence is at least `threshold`, and otherwise it refuses. Return the
share of the patterns that it answers, and the share *of those* that it gets wrong. If it answers none, the
second share is 0.
"""


# %% tags=["answer"]
def refuse(outputs, labels, threshold):
    """outputs is (P, m), and labels is (P,). Return two shares, from 0 to 1."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("refuse", refuse)

# %% tags=["slides"]
cautious = ck.use("refuse", refuse)
ax = plots.figure("Refusing a few digits removes most of the mistakes", "% refused", "% wrong, of those answered", xlim=(0, 20), ylim=(0, 3.8))
for name, model, colour in (("linear", linear, plots.GREY), ("network", net, plots.MODEL)):
    chances = model.predict(held_out.x).reshape(-1, 10)
    answered, wrong = np.transpose([cautious(chances, labels, t) for t in 1 - np.geomspace(1, 0.003, 60)])
    ax.plot(100 * (1 - answered), 100 * wrong, color=colour, label=name)
answered, wrong = cautious(outputs, labels, 0.9)
ax.plot(100 * (1 - answered), 100 * wrong, "o", color=plots.TRUTH, label="threshold 0.9")
plots.show("Both curves fall steeply as more digits are refused. "
"The network's starts well below the linear model's.")

# %%
print(f"At 0.9 it refuses {1 - answered:.1%}, and is wrong on {wrong:.2%} of the rest.")

# %% tags=["claim"]
assert 0.05 < 1 - answered < 0.12 and wrong < by_net / 4

# %% [markdown]
r"""
With a clerk for fewer than one digit in ten, most of the mistakes are gone. The rule trusts the outputs to be
honest chances. They are roughly so here, because we trained on cross-entropy with some decay; lesson 11
showed how overconfident a network becomes without it. In practice, read the threshold off such a curve, drawn
on validation rows.

Now try to fool it. The lab spoils the held-out digits before the network sees them.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** Which does more harm: heavy speckle over the whole picture, or moving it one pixel sideways?

<details><summary>Answer</summary>

The move. It spoils about half of the answers, where speckle of spread 0.4 spoils a quarter. Speckle adds up
to little in a sum over many pixels. A move hands the ink to other weights.

</details>
"""

# %% tags=["slides", "lab"]
ck.labs.reader()

# %% tags=["claim"]
frames = raw_held_out.x.reshape(10, -1, 8, 8)
spoiled = [frames + 0.4 * np.random.default_rng(0).standard_normal(frames.shape), np.pad(frames, [(0, 0)] * 3 + [(1, 0)])[..., :8]]
by_speckle, by_move = (1 - ck.accuracy(net, centre(raw_held_out.replace(x=X.reshape(10, -1, 64)))).mean() for X in spoiled)
assert 0.4 < by_move < 0.62 and 0.18 < by_speckle < 0.32

# %% [markdown]
r"""
The network has no idea that two pixels are neighbours. If we shuffled the 64 columns once and for all, it
would learn exactly as well. It reads these digits only because somebody has already centred each one and
scaled it to fill the frame. Networks for raw photographs build that knowledge in, by using the same few
weights at every place in the picture. They are called convolutional, and they are trained by the
backpropagation that you know.
"""

# %% [markdown] tags=["task"] exercise="sure_of_nonsense"
r"""
### Exercise 14.5: sure and wrong

A network (the "reader") was trained on pictures of the digits 0 to 9. It has one sum $z_k$ for each digit
$k$, and its outputs are the **softmax** of these sums, $\hat y_k = \exp(z_k)/\sum_l\exp(z_l)$. It answers
with the digit whose output is largest, and this output is its **confidence**. It refuses to answer when the
confidence is low. "Decay" means weight decay, a penalty on large weights.
"""

# %% tags=["problem"]
ck.problem("sure_of_nonsense")

# %% tags=["answer"]
sure_of_nonsense = ...

# %% tags=["check"]
ck.check("sure_of_nonsense", sure_of_nonsense)

# %% [markdown]
r"""
There is a quieter case of the same trouble. These digits come from only 13 people, so a random split puts the
same hands on both sides, and the post office will meet other hands. The file does not say who wrote what. But
neighbouring rows were collected together, so we can come closer to the real task by holding out a whole
block.
"""

# %%
inside = np.arange(len(digits)) * 4 // len(digits) != np.arange(4)[:, None]  # four blocks, each left out in turn
by_block = ck.datasets.Scaling.fit(digits.replace(pattern_weights=inside), centre_only=True)(digits)
strangers = 1 - ck.accuracy(reader(by_block.replace(pattern_weights=inside), [32]), by_block.replace(pattern_weights=~inside))
print(f"Wrong on a random quarter: {wrong_by_split['network, 64-32-10'].mean():.1%}. "
f"On a quarter in one block: {strangers.mean():.1%}.")

# %% tags=["claim"]
assert 1.7 < strangers.mean() / by_net < 3.2

# %% [markdown] tags=["slides"] headline="Cleaning a picture is a regression"
r"""
The error roughly doubles, and this is the figure to give the customer. The held-out rows should differ from
the training rows in the way that the future will.

## Cleaning a picture

Nothing says that a network's output must be a class. To clean up after a dirty scanner, we ask for 64
outputs:

> **Input:** a picture with noise added. **Target:** the same picture, clean.

That is a regression, with the squared error, and with logistic outputs to keep each pixel between 0 and 1.
The examples cost nothing, since we add the noise ourselves, afresh for each batch. So the data is a stream,
and we train with Adam.
"""

# %%
rng = np.random.default_rng(0)


def speckled(X):
    return X + 0.4 * rng.standard_normal(X.shape)


average = known.mean(axis=0)
stream = (ck.Dataset(speckled(batch.x) - average, batch.x) for batch in ck.datasets.batches(ck.Dataset(known, known), 64, copies=3, seed=0))
cleaner = ck.train(ck.Network([64, 128, 64], output="logistic", copies=3, seed=0, dtype="float32"), stream, ck.Adam(0.005, schedule=ck.InverseTime(1000)), 2000).network

# %% [markdown]
r"""
Here too we want baselines. The principal components give one for nothing. The noise is spread evenly over all
64 directions and the digits are not, so keeping 16 drops three quarters of the noise and little of the digit.
The other is the best linear filter, found by least squares.
"""

# %%
dirty, clean = speckled(unseen), np.tile(known, (10, 1))
linear_filter = np.linalg.lstsq(speckled(clean) - average, clean - average)[0]
cleaned = {"noisy": dirty, "16 components": there_and_back(known, dirty, 16), "linear filter": average + (dirty - average) @ linear_filter, "network": cleaner.predict(dirty - average)}
misses = {name: np.sqrt(np.mean((np.clip(X, 0, 1) - unseen) ** 2)) for name, X in cleaned.items()}

# %% tags=["slides"]
plots.images("The network knows what digits look like", np.vstack([X.reshape(-1, 64)[:10] for X in (*cleaned.values(), unseen)]), rows=[f"{name}\nmiss {miss:.3f}" for name, miss in misses.items()] + ["clean"])
plots.show("Ten speckled digits, their cleaning by three methods, and the originals. "
"The network's are the least grey.")

# %% tags=["claim"]
assert sorted(misses.values(), reverse=True) == list(misses.values())
assert np.sqrt(np.mean((cleaned["network"] - unseen) ** 2, axis=(1, 2))).max() < 0.95 * misses["linear filter"]

# %% [markdown]
r"""
The miss is the root mean square over all the held-out pixels, cut to the range from 0 to 1, and for the
network over three starts. A linear filter must treat every picture alike. The network can first see that this
is probably a 4, and then clean it as a 4. That is also its danger: what comes out always looks like a digit,
whether or not it is the one that went in.
"""

# %% [markdown] tags=["task"] exercise="why_blurred"
r"""
### Exercise 14.6: why the blur stays (written)

A network learns to clean pictures of digits. Its input is a picture with noise added, its target is the
clean picture, and it is trained with the squared error. Some of its cleaned pictures are grey in places
where no real digit is grey.

Suppose that a noisy picture is equally likely to have come from a certain 3 and from a certain 5. In both,
every pixel is 0 or 1. Which output has the lowest expected squared error? Would a larger network give a
sharper picture?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="The same ideas under other names"
r"""
## The same network elsewhere

`coursekit` is for learning. For work you will want a library that many people maintain, and you now know what
all its settings mean.

| Here | scikit-learn | PyTorch |
|---|---|---|
| `ck.Network([64, 32, 10], "relu")` | `hidden_layer_sizes=(32,)` | `nn.Linear`, `nn.ReLU`, `nn.Linear` |
| softmax and cross-entropy | chosen for you | `nn.CrossEntropyLoss`, given the **sums** |
| backpropagation | inside `fit` | `error.backward()` |
| `ck.WeightDecay(α)` | `alpha`, which is α × the batch's size | added to the error |
| `ck.Rprop()` | none; `"lbfgs"` is a cousin of lesson 09's methods | `torch.optim.Rprop` |

Neither library comes with the course, so these two listings are not run here. After
`pip install scikit-learn`:

```python
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

X, y = load_digits(return_X_y=True)
X, X_test, y, y_test = train_test_split(X / 16, y, stratify=y, random_state=0)
mean = X.mean(axis=0)

model = MLPClassifier((32,), solver="lbfgs", alpha=1e-4 * len(X), max_iter=500, random_state=0)
model.fit(X - mean, y)
print(model.score(X_test - mean, y_test))
```

PyTorch leaves the loop to you, and it is the loop of lesson 05. After `pip install torch`, and with the data
from above:

```python
import torch
from torch import nn

torch.manual_seed(0)
inputs, test_inputs = (torch.tensor(rows - mean, dtype=torch.float32) for rows in (X, X_test))
net = nn.Sequential(nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10))
optimizer = torch.optim.Rprop(net.parameters(), lr=0.1)

for epoch in range(100):
    optimizer.zero_grad()  # gradients add up unless they are cleared
    decay = 1e-4 / 2 * (net[0].weight.square().sum() + net[2].weight.square().sum())
    error = nn.CrossEntropyLoss()(net(inputs), torch.tensor(y)) + decay
    error.backward()
    optimizer.step()

print((net(test_inputs).argmax(dim=1).numpy() == y_test).mean())
```

Each prints about 0.97 or 0.98. The PyTorch network has no softmax layer, because its loss applies one. Adding
a second is a common slip, which gives no error message and trains badly.
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Set every score beside a baseline. Then read the confusion matrix, and look at the mistakes.
>
> Principal components are the top eigenvectors of the inputs' covariance. A few may stand in for many inputs.
>
> Refusing when unsure helps with hard digits, and not with pictures of a new kind.

Holding out a block of rows gave a worse score than holding out rows at random, and a truer one. When the rows
are days, that difference can be the whole of the result. Can a network predict the dollar? That is lesson 15.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** K. Pearson, "On lines and planes of closest fit to systems of points in space", *Philosophical
Magazine* 2 (1901). C. K. Chow, "On optimum recognition error and reject tradeoff", *IEEE Transactions on
Information Theory* 16 (1970). Y. LeCun and others, "Backpropagation applied to handwritten zip code
recognition", *Neural Computation* 1 (1989). The digits are E. Alpaydin and C. Kaynak's.
"""
