"""Exercises that ask for weights or settings which reach a goal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .exercise import Exercise
from .values import plain
from .verdict import Verdict
from .worked import stub_of_parts, unusable


@dataclass(frozen=True, kw_only=True, repr=False)
class Achieve(Exercise):
    """Weights or settings that must reach a goal. `goal` takes them as arrays, shaped like `example`."""

    kind = "achieve"
    checked_in_handout = True
    example: Any
    parts: Sequence[str] = ()
    goal: Callable[..., tuple[bool, str]]

    def source(self, seed: int = 0) -> str:
        return f"{self.name} = {self.example!r}\n"

    def stub(self) -> str:
        return stub_of_parts(self.name, self.parts) if self.parts else super().stub()

    @property
    def form(self) -> dict[str, Any]:
        parts = zip(self.parts, self.example, strict=True) if self.parts else [(self.name, self.example)]
        return {"shapes": {name: np.shape(value) for name, value in parts}}

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        like = [np.array(part) for part in self.example] if self.parts else np.array(self.example)
        if (verdict := unusable(answer, like, self.parts)) is not None:
            return verdict
        with np.errstate(all="ignore"):
            reached, report = self.goal(
                *(np.array(part) for part in (plain(answer) if self.parts else [plain(answer)]))
            )
        return Verdict("passed" if reached else "failed", report)
