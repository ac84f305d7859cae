"""Each job through coursekit and through each peer, in turn, each in a process of its own.

    python benchmarks/training.py [float32] [float64] [other]

A time is the best of several, after a first call that warms the library up. A peer gets the better of one
thread and two.
"""

import json
import os
import subprocess
import sys
import time
from importlib import import_module
from typing import Any

from jobs import GROUPS, Job

PROGRAMS = {
    "ours": "ours",
    "scikit-learn": "scikit",
    "PyTorch": "pytorch",
    "JAX first": "jax_optax",
    "SciPy": "least_squares",
    "JAX again": "jax_optax",
    "FANN": "fann",
}
RIVALS = ("scikit-learn", "PyTorch", "JAX first", "SciPy")  # the other two are compiled limits


def measure(job: Job, program: str) -> dict[str, float] | None:
    import resource

    module = import_module(f"peers.{PROGRAMS[program]}")
    if (work := module.prepare(job)) is None:
        return None
    result, times = work(), list[float]()
    while len(times) < 2 or (len(times) < 9 and sum(times) < 0.7):
        if program == "JAX first":
            module.forget()
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    scale = job.copies / module.MOST_COPIES if job.copies and hasattr(module, "MOST_COPIES") else 1
    return {"ms": 1000 * min(times) * scale, "MB": peak, "error": job.error(result)}


def apart(group: str, place: int, program: str) -> Any:
    found = []
    for threads in ({}, {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}):
        command = [sys.executable, __file__, "--one", group, str(place), program]
        found.append(json.loads(subprocess.check_output(command, env=os.environ | threads)))
        if not found[0] or program not in ("scikit-learn", "PyTorch", "SciPy"):
            break
    return found[0] and min(found, key=lambda result: result["ms"])


def alike(job: Job, program: str, theirs: float, ours: float) -> bool:
    """Whether it did the same job. RPROP's paths part with the last digit, so only roughly."""
    if program == "scikit-learn" and job.method == "RPROP":
        return True
    return ours / 3 - 1e-4 < theirs < 3 * ours + 1e-4


def main(groups: list[str]) -> None:
    for group in groups or GROUPS:
        print(
            f"\n| {group} | Ours, ms | {' | '.join(list(PROGRAMS)[1:])} | Ratio | MB, ours / least of theirs "
            "|\n|---|" + "--:|" * 9
        )
        for place, job in enumerate(GROUPS[group]):
            results = {program: apart(group, place, program) for program in PROGRAMS}
            ours = results.pop("ours")
            rivals = [results[name] for name in RIVALS if results[name]] or [results["FANN"]]
            ratios = [
                f"{r['ms'] / ours['ms']:.3g}"
                + (
                    ""
                    if alike(job, name, r["error"], ours["error"])
                    else f" (error {r['error']:.2g}, ours {ours['error']:.2g})"
                )
                if r
                else ""
                for name, r in results.items()
            ]
            fastest, least = (
                min((r[key] for r in rivals if r), default=float("nan")) for key in ("ms", "MB")
            )
            print(
                f"| {job} | {ours['ms']:.0f} | {' | '.join(ratios)} | **{fastest / ours['ms']:.1f}** | "
                f"{ours['MB']:.0f} / {least:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(measure(GROUPS[sys.argv[2]][int(sys.argv[3])], sys.argv[4])))
    else:
        main(sys.argv[1:])
