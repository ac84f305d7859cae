"""`train` and `descend`: the training loop run to its end, with a progress bar and safety from interrupts."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from numpy.typing import ArrayLike

from ..kernels.dataset import Dataset
from ..kernels.network import Network
from ..kernels.objectives import Surface
from ..kernels.optimizer_base import Optimizer, StepFunction
from ..kernels.run import Run
from ..kernels.stopping import StoppingRule
from ..kernels.training import EPOCHS, steps, surface_steps

QUIET_SECONDS = 1.5
_interrupted: list[Any] = []


def train(
    network: Network,
    data: Dataset | Iterable[Dataset],
    optimizer: Optimizer | StepFunction | None = None,
    epochs: int | None = None,
    *,
    progress: bool = True,
    **options: Any,
) -> Run:
    """Train a copy of `network` and return the Run.

    The options are those of `ck.steps`: loss, batch_size, validation, stop, penalty, seed and insist.
    A long run shows a progress bar. After an interrupt, `ck.interrupted_run()` has the work so far.
    """
    total = epochs or (EPOCHS if isinstance(data, Dataset) else None)
    return _finish(steps(network, data, optimizer, epochs, **options), total, progress)


def descend(
    surface: Surface,
    start: ArrayLike,
    optimizer: Optimizer | StepFunction | None = None,
    epochs: int = 100,
    *,
    stop: StoppingRule | None = None,
) -> Run:
    """Walk down a toy surface from one point, (W,), or several, (copies, W). The run has their `.path`."""
    return _finish(surface_steps(surface, start, optimizer, epochs, stop=stop), epochs, progress=True)


def with_progress[Item](work: Iterable[Item], total: int | None, label: str, unit: str) -> Iterator[Item]:
    """The same items, with a progress bar once they have taken a while."""
    bar, show_from = None, time.monotonic() + QUIET_SECONDS
    try:
        for done, item in enumerate(work, start=1):
            yield item
            if bar is not None:
                bar.update()
            elif time.monotonic() > show_from:
                from tqdm.auto import tqdm

                bar = tqdm(total=total, initial=done, desc=label, unit=unit, leave=False)
    finally:
        if bar is not None:
            bar.close()


@contextmanager
def saved_if_interrupted(so_far: Callable[[], Any]) -> Iterator[None]:
    """If the work is interrupted, or meets a bad batch, keep `so_far()` for `interrupted_run`."""
    try:
        yield
    except (KeyboardInterrupt, Exception) as interrupt:
        # Raised again, so that "Run all" does not carry on with a half-trained network.
        if (result := so_far()) is not None:
            _interrupted[:] = [result]
            interrupt.add_note("ck.interrupted_run() has the work so far.")
        elif isinstance(interrupt, KeyboardInterrupt):
            _interrupted.clear()
        raise


def _finish(runs: Iterator[Run], epochs: int | None, progress: bool) -> Run:
    last: Run | None = None
    with saved_if_interrupted(lambda: last and last.ended("interrupted")):
        for run in with_progress(runs, epochs, "Training", "epoch") if progress else runs:
            last = run
    assert last is not None
    return last


def interrupted_run() -> Any:
    """The result so far of the last `train`, `prune` or `cascade_correlation` that was interrupted."""
    if not _interrupted:
        raise LookupError("No training has been interrupted after its first epoch.")
    return _interrupted[0]
