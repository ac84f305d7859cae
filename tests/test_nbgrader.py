"""The export, through nbgrader itself."""

import glob
import json
import os
import re
import subprocess
import sys
from html import unescape
from importlib.util import find_spec
from pathlib import Path

import pytest
from classes import Class, Paper, sheet

import coursekit as ck
from coursekit.cli import main

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not find_spec("nbgrader") and not os.environ.get("CI"), reason="needs: uv sync --group nbgrader"
    ),
]
GRADED = ["forward", "one_path", "failed_check", "count_weights", "leaky"]
WRONG = {
    "forward": ck.exercises.catalog()["forward"].mistakes[0].made_in(ck.solution("forward").source),
    "one_path": ck.solution("one_path").source,
    "failed_check": 'failed_check = "h"',
    "count_weights": "count_weights = 1",
    "leaky": "def leaky(sums, slope):\n    return np.maximum(sums, 0)",
}
STUDENTS = {"right": GRADED, "partial": GRADED[1::3], "wrong": [], "untouched": None}


def test_nbgrader_gives_the_same_scores(tmp_path):
    course, own = tmp_path / "course", tmp_path / "own.py"
    own.write_text(
        Path(__file__)
        .with_name("own_exercises.py")
        .read_text()
        .replace('name="leaky",', 'name="leaky", lesson="05",')
    )
    words = [
        "forward=2",
        "one_path=4",
        "failed_check=8",
        "leaky=16",
        "shortcut_gradient",
        "nand=0",
        "odd=0",
        "why_leak=0",
    ]
    hw = Class(tmp_path, list(STUDENTS), *words, "--exercises", own, "--bare", "--nbgrader", course)

    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # it runs alembic by name

    def nbgrader(*words):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *words],
            cwd=course,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    nbgrader("generate_assignment", "hw")
    (released,), (source,) = ((course / kind / "hw").iterdir() for kind in ("release", "source"))
    assert "hidden_fault" not in released.read_text() and "values.append" not in released.read_text()
    for student, right in STUDENTS.items():
        ours, theirs = hw.paper(student, "release"), Paper(released)
        for name in GRADED if right is not None else []:
            for paper, key in ((ours, hw.paper(student)), (theirs, Paper(source))):
                paper.put(name, key.source(name) if name in right else WRONG[name])
        hw.hand_in(f"{student}.ipynb", ours)
        (folder := course / "submitted" / student / "hw").mkdir(parents=True)
        (folder / released.name).write_text(theirs.text())
    nbgrader("autograde", "hw")
    nbgrader("export")
    theirs = {row["student_id"]: float(row["score"]) for row in sheet(course / "grades.csv")}
    ours = {student: float(row["score"]) for student, row in hw.grade().items()}
    assert theirs == ours == {"right": 31, "partial": 20, "wrong": 0, "untouched": 0}

    nbgrader("generate_feedback", "hw")
    (feedback,) = (course / "feedback" / "wrong" / "hw").iterdir()
    page = unescape(re.sub(r"<[^>]+>", "", feedback.read_text()))
    assert "BEGIN HIDDEN TESTS" in page and "It is not right" in page
    key = json.loads((course / "coursekit-keys" / "hw.json").read_text())
    secrets = [key["numbers"], *key["cases"], "np.where(sums > 0", "H * (d + 1) + H", "A private nudge"]
    assert not any(str(secret) in page + released.read_text() for secret in secrets)
    assert [path.suffix for path in (course / "release").rglob("*.*")] == [".ipynb"]


def test_nbgrader_finds_an_assignment_whatever_its_folder_is_called(tmp_path, capsys):
    main(["assign", "softmax", "--out", str(tmp_path / "hw [2]+"), "--nbgrader", str(tmp_path / "course")])
    name = re.search("generate_assignment (.*)", capsys.readouterr().out)[1]
    assert name == "hw_2" and glob.glob(str(tmp_path / "course" / "source" / name / "*.ipynb"))
