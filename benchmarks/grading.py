"""A class of 300 with a tenth of its work damaged, and nbgrader on the same notebooks.

Half of the notebooks have their checks' outputs, and half are run from the top.

uv run --group nbgrader python benchmarks/grading.py
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import coursekit as ck

EXERCISES = ["forward", "hidden_delta", "backpropagate"]
HEAD = "def forward(X, layers):\n    "
DAMAGE = [
    HEAD + "while True: pass",
    HEAD + "kept = []\n    while True: kept.append(np.ones(10**7))",
    HEAD + "while True: print('x' * 1000)",
    HEAD + "import os; os._exit(0)",
    HEAD + "return input()",
    HEAD + "return (X",
]


def timed(*command: object, cwd: Path) -> tuple[float, float]:
    """Seconds, and the peak in MB of all its processes together."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", *map(str, command)],
        cwd=cwd,
        env=os.environ | {"PATH": path},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(True)]))
        except psutil.Error:
            continue
        time.sleep(0.05)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 1e6


def with_checks(notebook: Any) -> Any:
    """With the outputs that its answers and checks give in IPython."""
    shell = InteractiveShell.instance()
    shell.reset()
    shell.push({"np": np, "ck": ck})
    for cell in (cell for cell in notebook["cells"] if cell["id"].startswith(("ck-answer", "ck-check"))):
        with capture_output():
            result = shell.run_cell("".join(cell["source"]), store_history=True)
        cell["execution_count"] = result.execution_count
        if result.result is not None:
            page = {"text/html": result.result._repr_html_()}
            cell["outputs"] = [{"output_type": "display_data", "data": page, "metadata": {}}]
    return notebook


def answered(path: Path, student: int, damage: str = "", checked: bool = False) -> str:
    """A fifth of the answers have a known mistake. No two are the same text, so no verdict is reused."""
    notebook: Any = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if (name := cell["id"].removeprefix("ck-answer-")) in EXERCISES:
            exercise: Any = ck.exercises.catalog()[name]
            source = exercise.source()
            if (student + EXERCISES.index(name)) % 5 == 0:
                source = exercise.mistakes[student % len(exercise.mistakes)].made_in(source)
            source = damage if damage and name == "forward" else source
            cell["source"] = re.sub(":\n", f':\n    "By {student}."\n', source, count=1)
    return json.dumps(with_checks(notebook) if checked else notebook)


def put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def column(path: Path, name: str) -> list[str]:
    with path.open() as file:
        return [row[name] for row in csv.DictReader(file)]


def assign(root: Path, students: int, *options: str) -> float:
    put(root / "roster.csv", "student,id\n" + "".join(f"s{k:03d},{1000 + k}\n" for k in range(students)))
    return timed(
        "coursekit", "assign", *EXERCISES, "--roster", "roster.csv", "--out", "hw", *options, cwd=root
    )[0]


def side_by_side(root: Path, students: int, *options: str) -> None:
    assign(root, students, "--nbgrader", "course", *options)
    timed("nbgrader", "generate_assignment", "hw", cwd=root / "course")
    (released,) = (root / "course/release/hw").iterdir()
    for k in range(students):
        put(root / f"course/submitted/s{k:03d}/hw" / released.name, answered(released, k, checked=k % 2 == 0))
    ours, our_peak = timed("coursekit", "grade", "hw", "course/submitted", cwd=root)
    theirs, their_peak = timed("nbgrader", "autograde", "hw", cwd=root / "course")
    timed("nbgrader", "export", cwd=root / "course")
    scores = [
        sorted(map(float, column(root / folder / "grades.csv", "score"))) for folder in ("hw", "course")
    ]
    assert scores[0] == scores[1]
    print(
        f"| {students}, {'exercises alone' if options else 'whole lesson'} | {60 * students / ours:.0f} | "
        f"{60 * students / theirs:.1f} | {theirs / ours:.1f} | {our_peak:.0f} / {their_peak:.0f} |"
    )


def whole_class(root: Path) -> None:
    writing = assign(root, 300)
    for k in range(300):
        (path,) = (root / f"hw/release/s{k:03d}").iterdir()
        kind = k // 10 % (len(DAMAGE) + 2) if k % 10 == 0 else -1
        text = answered(path, k, DAMAGE[kind] if 0 <= kind < len(DAMAGE) else "", checked=k % 2 == 1)
        put(root / f"inbox/s_{1000 + k}_1_work.ipynb", {6: "", 7: text[:5000]}.get(kind, text))
    seconds, peak = timed("coursekit", "grade", "hw", "inbox", cwd=root)
    again, _ = timed("coursekit", "grade", "hw", cwd=root)
    print(
        f"\n300 students: assign {writing:.1f} s; grade {seconds:.0f} s, peak {peak:.0f} MB; again "
        f"{again:.1f} s"
    )
    print(dict(Counter(column(root / "hw/grades.csv", "status"))))


if __name__ == "__main__":
    print(
        "| Submissions | Ours, a minute | nbgrader | Ratio | Peak MB, ours / nbgrader "
        "|\n|---|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COURSEKIT_FOLDER"] = folder
        side_by_side(Path(folder) / "bare", 30, "--bare")
        side_by_side(Path(folder) / "lesson", 5)
        whole_class(Path(folder) / "class")
