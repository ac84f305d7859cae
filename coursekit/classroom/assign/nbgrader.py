"""An assignment as nbgrader's source, with one set of numbers for the class."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...lessons.cells import Cell, Notebook
from ..assignment import Assignment
from ..files import Refusal, write
from ..hidden_tests import KEYS, hidden_fault
from .handouts import filled


def _tests(title: str, name: str, public_check: str) -> str:
    """nbgrader's feedback shows the hidden tests too, so they hold nothing but a call."""
    lines = [
        f"verdict = {public_check}",
        'assert verdict.status in ("passed", "well formed"), verdict.message',
        "### BEGIN HIDDEN TESTS",
        f"from {hidden_fault.__module__} import hidden_fault",
        f'fault = hidden_fault("{title}", "{name}", {name})',
        "assert not fault, fault",
        "### END HIDDEN TESTS",
    ]
    return "\n".join(lines)


def _cells(assignment: Assignment, template: Notebook, title: str) -> Iterator[Cell]:
    for cell in template.cells:
        if cell.exercise:
            exercise = assignment.exercises[cell.exercise].for_seed(assignment.seed("class"))
            cell = filled(cell, exercise, assignment.points[exercise.name])
            if cell.role == "answer":
                cell = cell.with_source(exercise.solution_region(cell.source))
            elif cell.role == "check":
                cell = cell.with_source(_tests(title, exercise.name, cell.source))
        yield cell


def export(assignment: Assignment, course: Path) -> str:
    """Write the source notebooks that are missing, and their key. Return nbgrader's name for them."""
    # nbgrader takes a name as a pattern.
    title = re.sub(r"[^\w.-]+", "_", assignment.title).strip("_.-") or "homework"
    key = {
        "numbers": assignment.seed("class"),
        "cases": [assignment.seed("nbgrader", k) for k in range(3)],
        "private": assignment.private_source,
    }
    key_file = course / KEYS / f"{title}.json"
    if key_file.exists() and json.loads(key_file.read_bytes())["numbers"] != key["numbers"]:
        raise Refusal(f"{course} already has another assignment called {title}. Choose another --out.")
    write(key_file, json.dumps(key))
    for name, template in assignment.templates.items():
        if not (path := course / "source" / title / f"{name}.ipynb").exists():
            write(path, replace(template, cells=list(_cells(assignment, template, title))).to_text())
    return title
