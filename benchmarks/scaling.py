"""Ours alone: ten times the work, a busy core, the cost of importing, and the share of its products."""

import os
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from jobs import GROUPS, Job
from peers import ours
from threadpoolctl import threadpool_limits
from training import apart

import coursekit as ck


def seconds(work: Callable[[], object], repeat: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=repeat))


def cost(patterns: int = 500, copies: int = 10, epochs: int = 50) -> np.ndarray:
    x = np.random.default_rng(0).normal(size=(patterns, 6))
    net, data = ck.Network([6, 12, 2], copies=copies, seed=0), ck.Dataset(x, np.sin(x[:, :2]))
    taken = seconds(lambda: ck.train(net, data, epochs=epochs, progress=False), 3)
    tracemalloc.start()
    ck.train(net, data, epochs=epochs, progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([taken, peak])


def products_alone(job: Job) -> float:
    """The seconds of the job's five matrix products a step, on arrays that stay in the cache."""
    (d, H, m), P = job.sizes, job.batch or len(job.data)
    X, U, h, V, D = (np.ones(shape, job.dtype) for shape in [(P, d), (d, H), (P, H), (H, m), (P, m)])
    pairs = [(X, U), (h, V), (h.T, D), (D, V.T), (X.T, h)]
    products = [partial(np.matmul, a, b, a @ b) for a, b in pairs]
    step = sum(min(timeit.repeat(product, number=50, repeat=5)) / 50 for product in products)
    return step * job.epochs * len(job.data) / P


def main() -> None:
    base = cost()
    for name, value in (("patterns", 5000), ("copies", 100), ("epochs", 500)):
        print("Ten times the {}: time × {:.1f}, memory × {:.1f}".format(name, *cost(**{name: value}) / base))

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or ours would be compiled each time, and NumPy not
    bare, numpy, course = (
        seconds(partial(subprocess.run, [sys.executable, "-c", line]), 15)
        for line in ("", "import numpy", "import coursekit")
    )
    print(f"import coursekit: {(course - bare) / (numpy - bare):.2f} × import numpy")

    for job in (GROUPS[group][place] for group in ("float32", "float64") for place in (4, 6)):
        whole, shares = seconds(ours.prepare(job)), []
        for threads in (1, None):
            with threadpool_limits(threads):
                shares.append(whole / products_alone(job))
        print("{}, {}: {:.2f} × its products on one thread, {:.2f} × on all".format(job, job.dtype, *shares))

    places = range(len(GROUPS["float64"]))
    idle = [apart("float64", place, "ours")["ms"] for place in places]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        time.sleep(0.5)
        try:
            for place in places:
                print(
                    f"With one core busy, × {apart('float64', place, 'ours')['ms'] / idle[place]:.2f}: "
                    f"{GROUPS['float64'][place]}"
                )
        finally:
            busy.kill()


if __name__ == "__main__":
    main()
