"""Lesson 15: forecasts fed back as inputs, on a cycle, on chaos and on an exchange rate."""

from itertools import accumulate

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from numpy.lib.stride_tricks import sliding_window_view

from .. import datasets, plots
from ..arrays import Array
from ..kernels.dataset import Dataset
from ..kernels.network import Network
from ..kernels.penalties import WeightDecay
from ..kernels.training import steps
from .base import Lab, Preset
from .controls import choice, slider

PAST, AHEAD, STARTS, LEARNED, COPIES = 20, 16, 60, 220, 8
LAGS = (1, 2, 12)


def _series() -> dict[str, tuple[Array, float]]:
    """Each record, and the decay that suits its noise."""
    chaos = np.array(list(accumulate(range(320), lambda u, _: 4 * u * (1 - u), initial=0.3)))
    weekly = datasets.exchange_rates()[1]["USD"][::5][-320:]
    return {"sunspots": (datasets.sunspots()[1], 3e-3), "chaos": (chaos, 0), "dollar, weekly": (weekly, 3e-3)}


def _forecasts(record: Array, lags: int, decay: float) -> Array:
    """(copies, starts, steps), from networks that saw only the first part of the record."""
    windows = sliding_window_view(record[:LEARNED], lags + 1)
    start = Network([lags, 8, 1], copies=COPIES, seed=0, dtype=np.float32)
    *_, run = steps(start, Dataset(windows[:, :-1], windows[:, -1]), epochs=400, penalty=WeightDecay(decay))
    paths = np.tile(sliding_window_view(record[LEARNED - lags :], lags)[:STARTS], (COPIES, 1, 1))
    for _ in range(AHEAD):
        paths = np.concatenate([paths, run.network.predict(paths[..., -lags:])], axis=-1)
    return paths[..., lags:]


class Horizon(Lab):
    title = "How far ahead can it see?"
    alt = (
        "Eight networks' forecasts fan out from the end of a record, "
        "beside their error at each number of steps ahead."
    )
    played = ("start", 250)
    presets = {
        "A cycle": Preset(
            {"start": 0}, "Press ▶. With a whole cycle in view, it beats the no-change forecast for years."
        ),
        "One year in view": Preset(
            {"lags": 1}, "One number cannot say whether the spots are rising or falling."
        ),
        "Chaos": Preset(
            {"series": "chaos", "lags": 1},
            "This series follows an exact rule that doubles a small error at each step. "
            "So the forecast is nearly exact at first, and then it is lost.",
        ),
        "The dollar": Preset(
            {"series": "dollar, weekly"},
            "The networks see patterns, but the no-change forecast is at least as good.",
        ),
    }

    def __init__(self) -> None:
        self._records: dict[str, Array] = {}
        self._paths: dict[tuple[str, int], Array] = {}
        for name, (values, decay) in _series().items():
            self._records[name] = record = (values - values[:LEARNED].mean()) / values[:LEARNED].std()
            self._paths |= {(name, lags): _forecasts(record, lags, decay) for lags in LAGS}
        super().__init__(
            start=slider("start", 24, 0, STARTS - 1),
            series=choice("series", list(self._records)),
            lags=choice("window", LAGS, 12),
        )

    def draw(self, figure: Figure) -> list[Artist]:
        fan, errors = figure.subplots(1, 2, width_ratios=[1.5, 1])
        fan.set(
            xlim=(-PAST, AHEAD),
            ylim=(-2.2, 5.2),
            xlabel="steps ahead",
            ylabel="value, scaled",
            title="From one date",
        )
        fan.axvline(0, color=plots.GREY, linestyle=":", linewidth=1)
        (self._fan,) = fan.plot([], [], color=plots.MODEL, linewidth=1, alpha=0.7)
        (self._record,) = fan.plot(
            [], [], "o-", color=plots.TRUTH, markersize=3, linewidth=1, label="what happened"
        )
        fan.legend(loc="upper left")
        errors.set(
            xticks=[1, 5, 10, 15],
            xlim=(1, AHEAD),
            ylim=(0.005, 4),
            yscale="log",
            xlabel="steps ahead",
            title=f"RMS error, from {STARTS} dates",
        )
        (self._ours,) = errors.plot([], [], color=plots.MODEL, label="the networks")
        (self._idle,) = errors.plot([], [], "--", color=plots.GREY, label="no change")
        errors.legend(loc="lower right")
        return [self._fan, self._record, self._idle, self._ours]

    def update(self, start: int, series: str, lags: int) -> str:
        record, paths, now = self._records[series], self._paths[series, lags], LEARNED + start - 1
        self._record.set_data(np.arange(-PAST, AHEAD + 1), record[now - PAST : now + AHEAD + 1])
        strands = np.column_stack([np.full(COPIES, record[now]), paths[:, start], np.full(COPIES, np.nan)])
        self._fan.set_data(np.tile(np.arange(AHEAD + 2), COPIES), strands.ravel())
        known = sliding_window_view(record[LEARNED - 1 :], AHEAD + 1)[:STARTS]
        ours = np.median(np.sqrt(np.mean((paths - known[:, 1:]) ** 2, axis=1)), axis=0)
        idle = np.sqrt(np.mean((known[:, :1] - known[:, 1:]) ** 2, axis=0))
        self._ours.set_data(np.arange(1, AHEAD + 1), ours)
        self._idle.set_data(np.arange(1, AHEAD + 1), idle)
        return (
            f"Error ÷ that of the no-change forecast: {ours[0] / idle[0]:.2f} at the first step, "
            f"{ours[4] / idle[4]:.2f} at the fifth"
        )
