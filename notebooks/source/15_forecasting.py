# %% [markdown]
r"""
# 15 · Forecasting

On every working day the European Central Bank publishes the price of a euro in dollars. We give a network the
last five prices and ask for the next. It learns from the years up to 2015, and is tested on the ten years
after.
"""

# %%
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import coursekit as ck
from coursekit import plots

# %%
days, rates = ck.datasets.exchange_rates()
dollar, early = rates["USD"], days < np.datetime64("2016")


def windowed(series, lags, ahead=1):
    """Lesson 12's sliding window, with the next `ahead` values as targets."""
    rows = sliding_window_view(series, lags + ahead)
    return ck.Dataset(rows[:, :lags], rows[:, lags:])


level, swing = dollar[early].mean(), dollar[early].std()
prices = windowed((dollar - level) / swing, 5)
oracle = ck.train(ck.Network([5, 4, 1], copies=5, seed=0), prices[early[5:]], ck.LevenbergMarquardt(), 25).network
told, later = level + swing * oracle.predict(prices[~early[5:]].x)[..., 0], dollar[~early]

# %% tags=["slides", "drawing"]
left, right = plots.figure("A forecast that looks superb", "", "dollars for a euro", panels=["Ten years that it never saw", "The last 30 days"])
for ax, when, shown in ((left, days[~early], slice(None)), (right, np.arange(30), slice(-30, None))):
    ax.plot(when, later[shown], color=plots.TRUTH, linewidth=1.5, label="the rate")
    ax.plot(when, told[0, shown], color=plots.MODEL, linewidth=1, label="the forecast")
left.set(xlabel="year", xticks=np.arange("2016", "2027", 2, dtype="datetime64[Y]"), xticklabels=range(2016, 2027, 2))
right.set(xlabel="working day")
plots.show("Over ten years the forecast covers the true curve. Close up, "
"it is the true curve moved one day late.")

# %%
def rms(misses, axis=None):
    """The root mean square."""
    return np.sqrt(np.mean(misses**2, axis=axis))


yesterday = dollar[:-1][~early[1:]]
print(f"It explains {1 - rms(told - later) ** 2 / later.var():.1%} of the variance, "
f"and misses by {100 * rms(told - later):.3f} cents.")
print(f"Repeating yesterday's rate misses by {100 * rms(yesterday - later):.3f} cents.")

# %% tags=["claim"]
assert rms(told - later) ** 2 < 0.015 * later.var() and rms(told - later, 1).min() > 0.995 * rms(yesterday - later) > 0.97 * np.median(rms(told - later, 1))

# %% [markdown] tags=["slides"] headline="The baseline of every forecast"
r"""
Before you telephone your bank, look at the right-hand picture. The forecast is the truth, one day late. The
network has learned to copy its last input, and the copy alone does as well.

> The baseline of every forecast is **no change**: tomorrow will be like today.

Forecasting is where it is easiest to fool yourself. After this lesson you will be able to forecast one step
and many, from one series and from several, split a record without a leak, and tell skill from luck. We begin
with series that can be predicted, so that we know what success looks like, and then return to the dollar.

## Further than one step

Lesson 12 turned a series $u_1, u_2, \dots$ into a regression, by sliding a window along it. The number of
steps between the window's end and the target is called the **horizon**. For a horizon of several steps there
are two ways. The **direct** way trains an output for each. The **iterated** way trains for one step only,
pretends that its forecast has come true, slides the window on, and asks again.
"""

# %% [markdown] tags=["task"] exercise="roll_forward"
r"""
### Exercise 15.1: feed the forecast back

A **window** holds the last `lags` values of a series, from the oldest to the newest. `predict` takes a
window and returns one number, its forecast of the next value.

To forecast further, treat each forecast as if it were the true next value. Move the window one step on, so
that it keeps its length, and forecast again. This is an **iterated** forecast. Return the first `steps`
forecasts.
"""


# %% tags=["answer"]
def roll_forward(predict, window, steps):
    """window is (lags,). Return the next `steps` forecasts, (steps,)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("roll_forward", roll_forward)

# %% [markdown]
r"""
We try both ways on the sunspots, up to twelve years ahead. As before, nothing after 1920 is trained on.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** The iterated forecast builds on its own mistakes. Will the direct one beat it?

<details><summary>Answer</summary>

Not here. The direct network has twelve things to learn from the same 200 years, and the distant ones are
mostly noise.

</details>
"""

# %%
roll = ck.use("roll_forward", roll_forward)
years, spots = ck.datasets.sunspots()
scaled = spots / 100 - 0.5
past, future = scaled[years <= 1920], windowed(scaled[years > 1908], 12, 12)  # its first target is 1921


def learn(data, decay, copies=10, epochs=300):
    start = ck.Network([data.x.shape[-1], 8, data.y.shape[-1]], copies=copies, seed=0)
    return ck.train(start, data, epochs=epochs, penalty=ck.WeightDecay(decay)).network


def iterated(nets, windows, steps):
    """(copies, windows, steps)"""
    return np.array([[roll(lambda w, net=net: net.predict([w]).item(), window, steps) for window in windows] for net in nets])


# %% tags=["slides"]
forecasts = {"iterated": iterated(learn(windowed(past, 12), 3e-3), future.x, 12), "direct": learn(windowed(past, 12, 12), 3e-3).predict(future.x)}
by_horizon = {name: 100 * rms(forecast - future.y, axis=1) for name, forecast in forecasts.items()}
ax, ahead = plots.figure("A cycle can be seen for years ahead", "horizon (years)", "miss (sunspots)", ylim=(0, 100)), np.arange(1, 13)
for (name, miss), colour, marker in zip(by_horizon.items(), plots.SERIES, "os"):
    plots.band(ax, ahead, miss.T, color=colour, marker=marker, label=name)
ax.plot(ahead, 100 * rms(future.x[:, -1:] - future.y, axis=0), "--", color=plots.GREY, label="no change")
ax.plot(ahead, 100 * rms(past.mean() - future.y, axis=0), ":", color=plots.TRUTH, label="the mean")
plots.show("The miss of no change rises and falls with the cycle. The iterated forecast's levels off lowest.")

# %% tags=["claim"]
stepped, leapt = (np.median(miss, axis=0) for miss in by_horizon.values())
assert np.all(stepped < leapt) and np.all(leapt < 100 * rms(past.mean() - future.y, axis=0)) and stepped[4] < 50 * rms(future.x[:, -1] - future.y[:, 4])

# %% [markdown] tags=["slides"] headline="In chaos, a miss doubles at every step" captions=["The logistic map has no noise whatever.", "But it doubles an angle, and any error in that angle."]
r"""
No change is a poor guess half a cycle ahead, and a good one a whole cycle ahead. From three to eight years
ahead the plain mean is the harder baseline. Both networks beat the mean everywhere, though near ten years
neither improves on no change. The iterated one wins, because a single rule for one year is all that it had to
learn. The direct way is safer when the one-year rule is a bad description, since then its errors are not
compounded.

How fast they compound depends on the series. Here is one with no noise whatever, the **logistic map**:

$$u_{t+1} = f(u_t) = 4\,u_t\,(1 - u_t).$$

It looks random, and a network learns it easily, for it is only a parabola. But suppose that our value is off
by a small $\varepsilon$. The next is then off by $f'(u_t)\,\varepsilon$, and after $k$ steps the chain rule
gives a product of $k$ slopes. To see its size, write $u = \sin^2\theta$. Then
$f(u) = 4\sin^2\theta\cos^2\theta = \sin^2 2\theta$. The map just doubles an angle, and with it any error in
that angle:

$$\text{miss after } k \text{ more steps} \approx 2^k\,\varepsilon .$$

A series that magnifies small differences in this way is called **chaotic**.
"""

# %%
chaos = [0.3]
for _ in range(500):
    chaos.append(4 * chaos[-1] * (1 - chaos[-1]))
chaos = 2 * np.array(chaos) - 1  # from −1 to 1
beyond, start = windowed(chaos[400:470], 1, 20), ck.Network([1, 6, 1], copies=5, seed=0)
students = {f"{epochs} epochs": ck.train(start, windowed(chaos[:400], 1), ck.LevenbergMarquardt(), epochs).network for epochs in (10, 300)}
growth = {name: rms(iterated(nets, beyond.x, 20) - beyond.y, axis=1) for name, nets in students.items()}

# %% tags=["slides", "drawing"]
ax, ahead = plots.figure("A much better model buys only a few more steps", "horizon (steps)", "miss", yscale="log", xticks=[1, 5, 10, 15, 20]), np.arange(1, 21)
for (name, miss), colour, marker in zip(growth.items(), plots.shades(2), "os"):
    plots.band(ax, ahead, miss.T, color=colour, marker=marker, label=name)
ax.plot(ahead[:12], np.median(growth["300 epochs"][:, 0]) * 2.0 ** ahead[:12] / 4, "--", color=plots.TRUTH, linewidth=1, label="doubling")
ax.axhline(chaos.std(), color=plots.TRUTH, linestyle=":", label="the mean")
plots.show("On a logarithmic scale two parallel lines climb at the slope of doubling, "
"and level off above the mean's miss.")

# %% tags=["claim"]
rough, fine = (np.median(miss, axis=0) for miss in growth.values())
assert 1.7 < (fine[9] / fine[2]) ** (1 / 7) < 2.4 and rough[0] > 30 * fine[0] and 1.15 < rough[-3:].mean() / chaos.std() < 1.7

# %% [markdown]
r"""
The lines are parallel. Since $2^{10} \approx 1000$, a model a thousand times as exact sees just ten steps
further. This is why weather forecasts improve so slowly. And look where the curves end: *above* the miss of
the plain mean. An iterated forecast goes on drawing a plausible series long after it has lost the true one,
and two unrelated series differ by $\sqrt2$ times their spread.

In the lab, eight networks forecast together. Watch where they part company, and what a short window does to
the sunspots.
"""

# %% tags=["slides", "lab"]
ck.labs.horizon()

# %% [markdown] tags=["slides"] headline="Several series at once"
r"""
## Several series at once

One sunspot number cannot say whether the cycle is rising or falling. The window is there to stand in for what
we cannot see. Sometimes we *can* see it, in another series. To forecast hares, count the lynxes.

> With $n$ series, a window holds lags × $n$ inputs, and the network has $n$ outputs.

Every series must be an output, even if we care for only one. Otherwise the forecast could not be fed back.
"""

# %% [markdown] tags=["task"] exercise="joint_windows"
r"""
### Exercise 15.2: a window on several series

The table `series` holds $n$ series, one in each column, over $T$ steps of time. We want to forecast all of
them together. A pattern's target is the $n$ values at one step. Its inputs are the values at the `lags`
steps just before.

Make one pattern for each step that has `lags` steps before it, in order of time. A row of `X` holds all the
series at the oldest step, then all of them at the next, and so on. `Y` holds the targets.
"""


# %% tags=["answer"]
def joint_windows(series, lags):
    """series is (T, n). Return X, (T − lags, lags × n), and Y, (T − lags, n)."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("joint_windows", joint_windows)

# %% [markdown]
r"""
We simulate the two animals, so that we know what drives them. Hares breed unless they are crowded or eaten.
Lynxes thrive on hares, and have good and bad years of their own. The series are the logarithms of their
numbers.
"""

# %%
together = ck.use("joint_windows", joint_windows)
rng = np.random.default_rng(0)
animals = np.zeros((1000, 2))
for t in range(999):
    hares, lynxes = np.exp(animals[t])
    animals[t + 1] = animals[t] + [0.5 * (1 - hares) + 0.6 * (1 - lynxes), 0.4 * (hares - 1)] + rng.normal(0, [0.03, 0.2])

watched = {}
for name, columns, lags in (("hares, 1 year", [0], 1), ("hares, 3 years", [0], 3), ("both, 1 year", [0, 1], 1)):
    data = ck.Dataset(*together(animals[:, columns], lags))
    watched[name] = rms(learn(data[:-300], 1e-5).predict(data[-300:].x)[..., 0] - animals[-300:, 0], axis=1)

# %% tags=["slides", "drawing"]
left, right = plots.figure("The lynxes know what will happen to the hares", "year", "log of the number", panels=["Sixty years of the record", "Miss on the hares, a year ahead"])
left.plot(animals[-60:, 0], color=plots.CLASSES[0], label="hares")
left.plot(animals[-60:, 1], "--", color=plots.CLASSES[1], label="lynxes")
right.barh(["no change", *watched], [rms(np.diff(animals[-301:, 0])), *map(np.median, watched.values())], color=[plots.GREY] + 3 * [plots.MODEL])
right.set(xlabel="root mean square", ylim=(3.6, -0.6))
plots.show("Two noisy cycles, the lynxes' lagging. A longer window shortens the bar of misses, "
"and watching the lynxes shortens it far more.")

# %% tags=["claim"]
alone, longer, both = map(np.median, watched.values())
assert 0.025 < both < 0.07 and 2 * both < longer < 0.85 * alone

# %% [markdown] tags=["slides"] headline="Forecast the change, not the level" captions=["In percent:"]
r"""
A longer window helps, since a fall in the hares betrays that there were many lynxes. But it cannot show what
befell the lynxes *this* year. With both series the miss falls much further, towards the 0.03 of noise that we
put in.

## Back to the dollar, and a leak

Our first network spent all its effort on copying the level. So we take the level away, and work with the
**change** in percent:

$$c_t = 100\,(\ln u_t - \ln u_{t-1}).$$

No change is now the forecast 0, and anything that the network learns is a gain. Changes also stay in one
range for decades, where a level wanders off to places that no training row has been.

A trader cares most about direction. The **hit rate** is the share of forecasts that get it right. Our file
also has the euro's price in pounds, yen, francs and złoty. Let us ask whether the dollar rate will be higher
in 20 working days, given how all five currencies have moved over the last 20, 40 and 60. We hold out a
quarter of the patterns at random, as we always have.
"""

# %%
logs = 100 * np.log(np.column_stack(list(rates.values())))  # (days, 5), the dollar first
now = np.arange(60, len(days) - 20)


def monthly(logs):
    return ck.Dataset(np.hstack([logs[now] - logs[now - back] for back in (20, 40, 60)]), logs[now + 20, 0] > logs[now, 0])


def direction_score(fit, check):
    scale, start = ck.datasets.Scaling.fit(fit), ck.Network([15, 32, 1], output="logistic", copies=3, seed=0, dtype="float32")
    return 100 * ck.accuracy(ck.train(start, scale(fit), epochs=200, loss="cross_entropy").network, scale(check)).mean()


shuffled = direction_score(*ck.datasets.split(monthly(logs), 0.25, seed=0))
print(f"The direction is right on {shuffled:.0f}% of the held-out days.")

# %% [markdown]
r"""
That would make us rich. There is a good test for a result of this kind: run the same code on data that
*cannot* be predicted. We make five counterfeit currencies by adding up random numbers. Such a series is
called a **random walk**.
"""

# %% [markdown] tags=["predict"]
r"""
> **Predict.** What will the same code's hit rate be on pure random walks?

<details><summary>Answer</summary>

Just as high. So the score comes from our method, and says nothing about the dollar.

</details>
"""

# %%
counterfeit = np.cumsum(rng.standard_normal(logs.shape), axis=0)
fake_shuffled = direction_score(*ck.datasets.split(monthly(counterfeit), 0.25, seed=0))
print(f"On pure noise: {fake_shuffled:.0f}%.")

# %% [markdown] tags=["slides"] headline="A split must respect time"
r"""
Take a held-out Tuesday. Its Monday and its Wednesday are probably among the training rows. They have nearly
the same inputs, and their 20 days of future share 19 with Tuesday's. So the network need only remember the
neighbours, and it has been shown the answer. A real forecaster has no Wednesday.

> Train on the past, and test on what follows. Every training **target** must be known by the day of the first
> forecast.

The second sentence calls for a gap between the two parts, since a pattern's target comes a horizon after it.
"""

# %% [markdown] tags=["task"] exercise="split_in_time"
r"""
### Exercise 15.3: split in time

A forecaster must be trained on the past, and tested on what follows. There are `patterns` patterns, one for
each day, numbered from 0. Pattern $t$ has the inputs up to day $t$, and its target becomes known `horizon`
days after day $t$.

Hold out the last `held` patterns for the test. Train on every pattern whose target is known on or before the
day of the first held-out pattern.
"""


# %% tags=["answer"]
def split_in_time(patterns, held, horizon):
    """All three are whole numbers. Return two arrays of indices: the training patterns, and the held-out ones."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("split_in_time", split_in_time)

# %%
in_order = ck.use("split_in_time", split_in_time)
parts = in_order(len(now), len(now) // 4, 20)
honest, fake_honest = (direction_score(*(monthly(series)[rows] for rows in parts)) for series in (logs, counterfeit))

# %% tags=["slides", "drawing"]
ax = plots.figure("The skill was all in the split", "", "direction right, 20 days ahead (%)", xticks=[0, 1], xticklabels=["split at random", "split in time"], ylim=(0, 100))
ax.bar_label(ax.bar([-0.17, 0.83], [shuffled, honest], 0.32, color=plots.MODEL, label="the dollar"), fmt="%.0f", label_type="center", color="white")
ax.bar_label(ax.bar([0.17, 1.17], [fake_shuffled, fake_honest], 0.32, color=plots.GREY, label="pure noise"), fmt="%.0f", label_type="center", color="white")
ax.axhline(50, color=plots.TRUTH, linestyle="--", linewidth=1, label="a coin")
plots.show("With a random split both bars stand far above 50%. With a split in time both are near it.")

# %% tags=["claim"]
fakes = [monthly(np.cumsum(np.random.default_rng(seed).standard_normal(logs.shape), axis=0)) for seed in range(1, 5)]
assert min(shuffled, fake_shuffled, *(direction_score(*ck.datasets.split(fake, 0.25, seed=0)) for fake in fakes)) > 68
assert abs(honest - 50) < 8 and abs(fake_honest - 50) < 10 and abs(np.mean([direction_score(*(fake[rows] for rows in parts)) for fake in fakes]) - 50) < 5

# %% [markdown] tags=["task"] exercise="spot_the_leak"
r"""
### Exercise 15.4: another leak

Each forecaster predicts a daily series from a **window** of its recent values. A test has a **leak** if a
forecast uses information that would not be known on the day when the forecast is made.
"""

# %% tags=["problem"]
ck.problem("spot_the_leak")

# %% tags=["answer"]
spot_the_leak = ...

# %% tags=["check"]
ck.check("spot_the_leak", spot_the_leak)

# %% [markdown] tags=["slides"] headline="What hit rate does noise allow?" captions=["Tomorrow's change has a part that can be known, and noise."]
r"""
## What could we hope for?

We might have distrusted that score without any experiment. Suppose that tomorrow's change has a part that
could be known today, with standard deviation $s$, and noise, with standard deviation $\tau$:

$$c = s\,A + \tau\,B,$$

where $A$ and $B$ are independent Gaussians of spread 1. A perfect forecaster knows $A$, and calls its sign.
It misses when the noise overturns it. Draw each day as a point $(A, B)$.
"""

# %% tags=["slides"]
A, B = rng.standard_normal((2, 1500))
hit = np.sign(0.5 * A + B) == np.sign(A)
ax = plots.figure("The misses fill two wedges of a round cloud", "A, which can be known", "B, the noise", aspect="equal", xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), size=(6.4, 4.2))
ax.plot(A[hit], B[hit], ".", color=plots.GREY, markersize=3, label="hit")
ax.plot(A[~hit], B[~hit], "x", color=plots.HELD_OUT, markersize=3, label="miss")
plots.line(ax, [1, 0], 0, label="the forecast turns")
plots.line(ax, [0.5, 1], 0, color=plots.TRUTH, linestyle="--", label="the change turns")
plots.show("A round cloud cut by an upright line and a slanting one. The points between them are the misses.")

# %% [markdown] tags=["slides"] headline="65% is a bold claim" captions=["Even a perfect forecaster misses in two wedges.", "And N days measure a hit rate p only so well."]
r"""
The forecast changes sign at the upright line $A = 0$, and the change itself at the line $B = -(s/\tau)A$.
That one is tilted from the level by the angle $\arctan(s/\tau)$, so the wedge between the two has the angle
$\frac\pi2 - \arctan(s/\tau)$. The cloud is round, so the chance of a miss is just the two wedges' share of
the full turn, $2\pi$. That leaves

$$\text{best hit rate} = \frac12 + \frac1\pi\arctan\frac s\tau .$$

Take 65% as an optimist's yardstick. It needs $s/\tau = \tan(0.15\pi) = 0.51$, as in the picture. The knowable
share of the variance, $s^2/(s^2 + \tau^2)$, must then be 21%. A fifth of tomorrow's move would have to be
lying about today, unnoticed by everyone who could profit from it. If the share is 1%, the best hit rate is
53%.

So we are looking for a few points above 50, and must know how far luck can carry us. A day's hit is 1 with
chance $p$ and 0 otherwise, so its variance is $p(1 - p)$. The mean of $N$ independent days has $1/N$ of that
(lesson 06). Its root is the **standard error**, and about 95 times in 100 the measured rate lies within two
of them of the true one. That is its **margin of error**:

$$\text{margin} = 2\,\sqrt{\frac{p\,(1 - p)}{N}} .$$

For $p$ we put in the measured rate. Our 20-day forecasts were far from independent. Their 1,700 days hold
only 85 separate months, for a margin of 11 points, so anything from 39% to 61% on the split in time would
have meant nothing.
"""

# %% tags=["claim"]
A, B = rng.standard_normal((2, 400_000))
for ratio, rate in ((0.51, 0.65), ((0.01 / 0.99) ** 0.5, 0.532)):
    assert abs(np.mean(np.sign(ratio * A + B) == np.sign(A)) - rate) < 0.003
assert round(np.sin(0.15 * np.pi) ** 2, 2) == 0.21 and len(parts[1]) // 20 == 85 and round(100 / 85**0.5) == 11

# %% [markdown] tags=["task"] exercise="noise_allows"
r"""
### Exercise 15.5: by hand

Each day's change in a price is the sum of two independent Gaussian parts, both with mean 0. One part can be
known the day before, and has the standard deviation $s$. The other is noise, with the standard deviation
$\tau$.

The **hit rate** is the share of days on which a forecast has the right sign. The best possible hit rate $p$,
and its **margin of error** when it is measured on $N$ days, are

$$p = \frac12 + \frac1\pi\arctan\frac s\tau, \qquad \text{margin} = 2\,\sqrt{\frac{p\,(1 - p)}{N}} .$$

Give the share of the change's variance that can be known, the best hit rate, and its margin over a year of
250 days. Give all three as shares, to three decimals. The angle is in radians.
"""

# %% tags=["problem"]
ck.problem("noise_allows")

# %% tags=["answer"]
noise_allows = (..., ..., ...)  # share, rate, margin

# %% tags=["check"]
ck.check("noise_allows", noise_allows)

# %% [markdown] tags=["task"] exercise="hit_rate"
r"""
### Exercise 15.6: the hit rate and its margin

`forecast` and `actual` hold the predicted and the true change in a price, for each day. A day is a **hit**
if the two have the same sign. The **hit rate** $p$ is the share of the days that are hits. For $N$ days, its
**margin of error** is $2\sqrt{p\,(1 - p)/N}$.

Prices are rounded, so on some days the true change is exactly 0. Leave those days out. On any other day, a
forecast of exactly 0 counts as wrong. Return the hit rate and its margin.
"""


# %% tags=["answer"]
def hit_rate(forecast, actual):
    """Both are changes, (days,). Return the hit rate, from 0 to 1, and its margin."""
    raise NotImplementedError


# %% tags=["check"]
ck.check("hit_rate", hit_rate)

# %% [markdown]
r"""
## The honest experiment

We fix the plan before we look. The inputs are the last five daily changes of all five currencies, and the
outputs are their next changes. Twenty networks learn from the years up to 2011, and stop early on 2012
to 2015. Their mean forecast is tested once, on 2016 to 2025.

A test that finds nothing is worth little unless it could have found something. So we run it a second time, on
the same changes with a signal planted in them: each gets a nudge in the direction of that currency's last
move, of a size that makes 9% of the variance knowable.
"""

# %%
score = ck.use("hit_rate", hit_rate)
changes, year = np.diff(logs, axis=0), days[6:].astype("datetime64[Y]").astype(int) + 1970


def experiment(changes):
    data = ck.Dataset(*together(changes, 5))
    fit, choose, test = data[year <= 2011], data[(year > 2011) & (year <= 2015)], data[year > 2015]
    scale, start = ck.datasets.Scaling.fit(fit), ck.Network([25, 8, 5], copies=20, seed=0, init=0.1, dtype="float32")
    run = ck.train(start, scale(fit), ck.Rprop(0.01), validation=scale(choose), stop=ck.Patience(20))
    return run.network.predict(scale(test).x).mean(axis=0), test.y


planted = changes.copy()
for t in range(1, len(planted)):
    planted[t] += 0.3 * planted[t - 1]
results = {"the real rates": experiment(changes), "with a planted signal": experiment(planted)}

# %% tags=["slides", "drawing"]
ax = plots.figure("On the real rates, no hit rate is clearly above a coin's", "", "tomorrow's direction right (%)", xticks=range(5), xticklabels=list(rates), ylim=(44, 68))
for (name, (forecast, actual)), side, colour, marker in zip(results.items(), (-0.08, 0.08), plots.SERIES, "os"):
    rate, margin = 100 * np.transpose([score(f, a) for f, a in zip(forecast.T, actual.T)])
    ax.errorbar(np.arange(5) + side, rate, margin, fmt=marker, color=colour, capsize=3, label=name)
ax.axhline(50, color=plots.TRUTH, linestyle="--", linewidth=1, label="a coin")
ax.axhline(65, color=plots.GREY, linestyle=":", label="the optimist")
plots.show("For five currencies the real hit rates straddle 50%. "
"With the planted signal they stand well above it.")

# %% [markdown]
r"""
A coin is one opponent, and no change is the other. For each day we take the network's squared miss less that
of no change. The mean of those differences has a standard error like any other mean: their standard deviation
over $\sqrt N$. In the table both are percentages of no change's own error, and below zero would be a gain.
"""

# %% tags=["slides"] headline="Nothing beats no change"
excess = {name: 100 * ((forecast - actual) ** 2 - actual**2) / np.mean(actual**2, axis=0) for name, (forecast, actual) in results.items()}
plots.table({"error above no change (%)": list(rates)} | {name: [f"{c.mean():+.1f} ± {2 * c.std() / len(c) ** 0.5:.1f}".replace("-", "−") for c in e.T] for name, e in excess.items()})

# %% tags=["claim"]
real, seeded = (np.array([score(f, a) for f, a in zip(forecast.T, actual.T)]) for forecast, actual in results.values())
assert np.all(real[:, 0] - 0.5 < real[:, 1]) and np.all(real[:, 1].round(2) == 0.02) and np.sum(seeded[:, 0] - 0.5 > seeded[:, 1]) >= 4
lost, gained = excess.values()
assert np.all(lost.mean(axis=0) + 2 * lost.std(axis=0) / len(lost) ** 0.5 > 0) and gained.mean() < -3

# %% [markdown]
r"""
For no currency does the network beat the coin, or no change, by more than the margin. The planted signal is
found, so the method works, and the margins are narrow enough to rule out anything like 65%. We have not
proved that exchange rates cannot be forecast. We have shown that *these* inputs, at *this* horizon, hold too
little for ten years of days to reveal. Meese and Rogoff found much the same in 1983, with the economists'
best models.

There is a reason. Sunspots do not read forecasts, and traders do. If a rise tomorrow could be seen from last
week's prices, they would buy today, and the rise would happen today.

You may now be tempted to try other windows and other currencies until something works. Something will. One
test in twenty falls outside its margin by luck, and that is lesson 11's winner among 300 again.
"""

# %% [markdown] tags=["task"] exercise="random_walk"
r"""
### Exercise 15.7: nothing beats no change (written)

A series $u_1, u_2, \dots$ moves by independent changes, each with mean 0 and variance $\tau^2$. At time $t$
we forecast $u_{t+k}$, and $k$ is called the **horizon**. The forecast **no change** says that $u_{t+k}$ will
equal $u_t$.

Show that, at any horizon, no forecast made from the values up to time $t$ has a lower mean squared error
than no change. How does the error of no change grow with $k$?
"""

# %% [markdown] tags=["answer"]
r"""
*Your answer.*
"""

# %% [markdown] tags=["slides"] headline="What to remember"
r"""
## What to remember

> Set every forecast beside no change. Forecast changes, and split in time.
>
> Run your method on noise, where it must fail, and on a planted signal, where it must succeed.
>
> Give a hit rate with its margin. "Nothing there" is a result.

So far every data set has come to you clean, as an array of numbers. Yours will be a spreadsheet, with words
in some columns and holes in others. Getting from there to a model that someone else can use is lesson 16.
"""

# %% [markdown] tags=["sources"]
r"""
**Sources.** A. Lapedes and R. Farber, "Nonlinear signal processing using neural networks", Los Alamos report
LA-UR-87-2662 (1987). R. M. May, "Simple mathematical models with very complicated dynamics", *Nature* 261
(1976). R. A. Meese and K. Rogoff, "Empirical exchange rate models of the seventies: do they fit out of
sample?", *Journal of International Economics* 14 (1983). The rates are the European Central Bank's, and are
free at its site; the changes, and the planted signal, are our own modifications.
"""
