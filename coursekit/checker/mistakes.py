"""Wrong versions of a solution, each written as an edit to its source."""

import ast
import contextlib
import inspect
import textwrap
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

Function = Callable[..., Any]


class Mistake:
    """A slip that learners make. `edits` are pairs: text in the solution, and what they write instead."""

    def __init__(self, name: str, why: str, *edits: tuple[str, str]) -> None:
        self.name, self.why, self.edits = name, why, edits

    def made_in(self, source: str) -> str:
        for right, wrong in self.edits:
            if right not in source:
                raise LookupError(f"The mistake {self.name!r} edits {right!r}, which is not in the solution.")
            source = source.replace(right, wrong)
        return source


@cache
def plain_source(function: Function) -> str:
    """A function as a learner would write it: its source, without annotations."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines()
    if function.__name__ == "<lambda>":
        raise ValueError("a solution must be written with def, not lambda")
    (definition,) = ast.parse("\n".join(lines)).body
    assert isinstance(definition, ast.FunctionDef)
    if definition.body[0].lineno == definition.lineno:  # all on one line
        lines = ast.unparse(definition).splitlines()
        definition.body[0].lineno = 2
    header_end = max(n for n in range(definition.body[0].lineno - 1) if lines[n].endswith(":"))
    header = f"def {definition.name}({', '.join(inspect.signature(function).parameters)}):"
    return "\n".join([header, *lines[header_end + 1 :]]) + "\n"


def define(source: str) -> Function:
    """The function that our own `source` defines, with nothing in sight but NumPy."""
    defined: dict[str, Any] = {}
    exec(source, {"np": np}, defined)
    (function,) = defined.values()
    return function


@cache
def wrong_versions(source: str, mistakes: tuple[Mistake, ...]) -> list[tuple[tuple[Mistake, ...], Function]]:
    """Each mistake with its wrong function, and then each pair that can be made together."""
    found: list[Any] = [((mistake,), define(mistake.made_in(source))) for mistake in mistakes]
    for pair in combinations(mistakes, 2):
        for a, b in (pair, pair[::-1]):
            with contextlib.suppress(LookupError):
                found.append((pair, define(b.made_in(a.made_in(source)))))
                break
    return found


def explain(mistakes: Sequence[Mistake]) -> str:
    if len(mistakes) == 1:
        return f"The likely mistake: {mistakes[0].name}. {mistakes[0].why}"
    return "\n".join(["It behaves like two mistakes at once.", *(f"• {m.name}. {m.why}" for m in mistakes)])
