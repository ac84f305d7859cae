"""The form of an answer that is a value: a letter, or numbers in named parts."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from .values import blank, flat, misshapen, plain
from .verdict import Verdict

Shapes = dict[str, tuple[int, ...]]


def stub_of_parts(name: str, parts: Sequence[str]) -> str:
    dots = ", ".join(["..."] * len(parts)) if len(parts) > 1 else "...,"
    return f"{name} = ({dots})  # {', '.join(parts)}"


def unusable(answer: Any, like: Any, parts: Sequence[str]) -> Verdict | None:
    """A verdict on an answer that is missing, or is not numbers in the form of `like`."""
    if blank(answer):
        return Verdict("not tried", "Put your answer in place of each `...`, run that cell, and check again.")
    if fault := misshapen(like, plain(answer), "Your answer", parts):
        return Verdict("failed", fault)
    if not np.isfinite(flat(plain(answer))).all():
        return Verdict("failed", "Your answer holds NaN or infinity. Look for a division by zero.")
    return None


def chosen(answer: Any, letters: str) -> str | Verdict:
    """The letter that an answer gives, or a verdict on why it gives none."""
    if blank(answer) or (isinstance(answer, str) and not answer.strip(". ")):
        return Verdict("not tried", "Put a letter, in quotes, in place of the `...`, and run that cell.")
    letter = re.sub(r"[\s.()]", "", answer).lower() if isinstance(answer, str) else ""
    if letter in list(letters):
        return letter
    return Verdict("failed", f"Answer with one of the letters {', '.join(letters)}, in quotes.")


def form_fault(answer: Any, letters: str = "", shapes: Shapes | None = None) -> Verdict | None:
    """A verdict on an answer that is not one of these letters, or has not these named parts."""
    if letters:
        letter = chosen(answer, letters)
        return letter if isinstance(letter, Verdict) else None
    like = [np.zeros(shape) for shape in (shapes or {}).values()]
    alone = len(like) == 1 and np.shape(np.array(answer, object)) == like[0].shape
    return unusable([answer] if alone else answer, like, list(shapes or ()))
