"""The learner's own differentiator: the functions that they passed in lesson 17, for the later lessons."""

import contextlib
import inspect
import json
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

import numpy as np

from ..checker import Code, Function, progress
from ..checker.capture import capture, register
from ..kernels import autodiff
from .registry import find

PIECES = (
    "product_back",
    "tanh_back",
    "relu_back",
    "backward",
    "unbroadcast",
    "right_back",
    "left_back",
    "index_back",
    "cross_entropy_back",
)
FILE, FORMAT = "differentiator.jsonl", 1


def _passing(name: str, source: str) -> Function | None:
    """The function that this source defines, if it is right with nothing in sight but NumPy."""
    exercise, names = find(name), {"np": np, "__name__": "your_differentiator"}
    assert isinstance(exercise, Code)
    with contextlib.suppress(Exception):
        exec(compile(source, register(source), "exec"), names)
        function: Any = names[name]
        if exercise.accepts(cases := exercise.cases(), exercise.run(function, cases)):
            return exercise.adapted(function)
    return None


def _kept() -> dict[str, str]:
    """Each piece's latest source. As in the progress file, lines are only ever added."""
    sources, path = {}, progress.folder() / FILE
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with contextlib.suppress(ValueError, KeyError, TypeError):
            entry = json.loads(line)
            sources[entry["piece"]] = entry["source"]
    return sources


def keep(name: str, function: Function) -> str:
    """Save a piece that has passed, and return a line for the learner."""
    _, source = capture(function)
    with contextlib.suppress(OSError, TypeError):
        source = source or inspect.getsource(function)  # it was imported from a file
    if not _passing(name, source):
        return (
            "To save it in your differentiator, write it with `def`, and put any import but `np` inside it."
        )
    if _kept().get(name) != source:
        with (progress.folder() / FILE).open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps({"format": FORMAT, "piece": name, "source": source}))
    return "It is saved, as a piece of your differentiator."


def differentiator() -> ModuleType:
    """A new copy of `kernels/autodiff.py`, with your pieces from lesson 17 in place of ours."""
    assert autodiff.__spec__ and autodiff.__spec__.loader
    module, kept = module_from_spec(autodiff.__spec__), _kept()
    autodiff.__spec__.loader.exec_module(module)
    own = {name: piece for name in PIECES if (piece := _passing(name, kept.get(name, "")))}
    vars(module).update(own)
    if len(own) == len(PIECES):
        print("Using your differentiator.")
    elif own:
        print(f"Using your differentiator, with the course's {', '.join(n for n in PIECES if n not in own)}.")
    else:
        print("Using the course's differentiator. Each piece that you pass in lesson 17 will replace ours.")
    return module
