"""Answers that look copied. They are for the report alone, and change no score."""

import ast
import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...checker import Code, Compute, wire
from ...checker.values import flat, misshapen
from ..assignment import Assignment
from .gradebook import Row
from .statements import parse


def _functions(source: str) -> set[str]:
    """Each function in the code, without its comments, docstring and layout."""
    found = set()
    for node in ast.parse(parse(source).python).body:
        if isinstance(node, ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
            with contextlib.suppress(RecursionError):
                found.add(ast.dump(node))
    return found


class Copies(NamedTuple):
    exercise: str
    students: list[str]
    short: bool  # so short that honest answers often match it


def verbatim(assignment: Assignment, rows: Sequence[Row]) -> Iterator[Copies]:
    """Answers that are a public solution, but for comments and layout."""
    for name, exercise in assignment.exercises.items():
        if name in assignment.private or not (isinstance(exercise, Code) or exercise.marked_by_hand):
            continue
        answers, ours = {row.student.label: row.marks[name].answer for row in rows}, exercise.source()
        if isinstance(exercise, Code):
            same = [s for s, answer in answers.items() if _functions(ours) <= _functions(answer.text)]
        else:
            same = [s for s, a in answers.items() if " ".join(ours.split()) in " ".join(a.text.split())]
        if same:
            yield Copies(name, same, isinstance(exercise, Code) and len(ours.splitlines()) <= 3)


def others_numbers(assignment: Assignment, rows: Sequence[Row]) -> Iterator[tuple[str, str, list[str]]]:
    """The student, the exercise, and those for whom their wrong answer would be right."""
    for name, exercise in assignment.exercises.items():
        if not isinstance(exercise, Compute):
            continue
        numbers = {s.label: wire.decode(assignment.numbers[s.folder][name]) for s in assignment.students}
        numbers["the lesson's own numbers"] = exercise.numbers()
        keys = [exercise.solve(**own) for own in numbers.values()]
        table = np.array(list(map(flat, keys)))
        for row in rows:
            result = row.marks[name].result
            value = wire.decode(result.value)
            value = [value] if len(exercise.parts) == 1 and not isinstance(value, list) else value
            if result.status == "failed" and not misshapen(keys[0], value, ""):
                fits = np.isclose(flat(value), table, rtol=1e-6, atol=exercise.tolerance).all(axis=1)
                if fits.any():
                    yield (
                        row.student.label,
                        name,
                        [who for who, fit in zip(numbers, fits, strict=True) if fit],
                    )
