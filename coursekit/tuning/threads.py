"""How a job uses the cores: as parts that run side by side, or by the threads of NumPy's BLAS.

Threads wait for each other, so each needs enough work. Their number changes a sum's last digits, so it
depends only on the job and the count of cores.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ContextDecorator, nullcontext
from contextvars import copy_context
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

ONE_THREAD = 20_000  # multiplications in a product. Below this, BLAS takes one thread without being told.
PER_THREAD = 1_500_000
PER_PART = 2_000_000  # in an average layer, in float32
ACTIVATION = 50  # a unit's value and slope take about as long as so many weights
PATTERNS_PER_PART = 512  # since each run of patterns makes a whole gradient
MOST_PARTS = 4  # they take turns at Python's interpreter, between NumPy's operations


@cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


class _AtMost(ContextDecorator):
    def __init__(self, threads: int) -> None:
        self._threads = threads

    def __enter__(self) -> None:
        self._before = [(library, library.get_num_threads()) for library in _libraries()]
        for library, threads in self._before:
            library.set_num_threads(min(threads, self._threads))

    def __exit__(self, *_error: object) -> None:
        for library, threads in self._before:
            library.set_num_threads(threads)


def threads_for(multiplications: int) -> AbstractContextManager[None]:
    """A context for work whose largest product is of this size. It may be entered again and again."""
    if multiplications < ONE_THREAD:
        return nullcontext()
    return _AtMost(max(1, multiplications // PER_THREAD))


one_thread = _AtMost(1)  # decorates a function whose products are all small


def cores() -> int:
    """As many as BLAS may use, so that a limit such as OMP_NUM_THREADS holds for us too."""
    return min((library.get_num_threads() for library in _libraries()), default=1)


class Part(NamedTuple):
    copies: slice = slice(None)
    patterns: slice = slice(None)


def parts_for(copies: int, patterns: int, shapes: list[tuple[int, int]], itemsize: int) -> list[Part]:
    """Even runs of the patterns, or else of the copies, for a network whose matrices have these shapes."""
    per_pattern = sum((rows + ACTIVATION) * units for rows, units in shapes) // len(shapes)
    work = copies * patterns * per_pattern * itemsize // 4
    count = min(work // PER_PART, max(copies, patterns // PATTERNS_PER_PART), MOST_PARTS)
    # Parts share out the activations as well as the products. So they win, unless BLAS can use more cores.
    blas_threads = patterns * max(rows * units for rows, units in shapes) // PER_THREAD
    if count < 2 or count < min(blas_threads, cores()):
        return [Part()]
    count = min(count, cores())
    if patterns >= count * PATTERNS_PER_PART:
        return [Part(patterns=run) for run in _even_runs(patterns, count)]
    return [Part(copies=run) for run in _even_runs(copies, count)]


def _even_runs(length: int, count: int) -> list[slice]:
    edges = [length * k // count for k in range(count + 1)]
    return [slice(start, end) for start, end in pairwise(edges)]


class Workers:
    """So many threads, the caller's included. The others end when this is dropped."""

    def __init__(self, count: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._pool = ThreadPoolExecutor(count - 1)

    def map[Result](self, function: Callable[..., Result], *arguments: Iterable[Any]) -> list[Result]:
        """list(map(function, *arguments))"""
        first, *others = zip(*arguments, strict=True)
        # The context carries np.errstate to the other threads.
        futures = [self._pool.submit(copy_context().run, function, *each) for each in others]
        return [function(*first), *(future.result() for future in futures)]
