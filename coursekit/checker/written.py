"""Exercises that are answered in words, and marked by a person."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .exercise import Exercise
from .verdict import Verdict


@dataclass(frozen=True, kw_only=True, repr=False)
class Written(Exercise):
    """A derivation or an explanation. The `explanation` is the model answer.

    The `rubric` says what a full answer does, with each part's weight.
    """

    kind = "written"
    marked_by_hand = True
    exam_minutes = 14
    rubric: Mapping[str, float] = field(default_factory=dict)
    is_project: bool = False

    @property
    def needs_whole_notebook(self) -> bool:
        return self.is_project

    def rubric_points(self, points: float) -> dict[str, float]:
        return {part: points * weight / sum(self.rubric.values()) for part, weight in self.rubric.items()}

    def solution_region(self, stub: str) -> str:
        return self.source()

    def stub(self) -> str:
        return "*Your answer.*"

    def _validate_solution(self) -> None:
        if not all(weight > 0 for weight in self.rubric.values()):
            raise ValueError("each weight in its rubric must be above 0")

    def explained(self, seed: int = 0) -> str:
        parts = "".join(f"\n- {part}" for part in self.rubric)
        return f"{self.explanation.rstrip()}\n\n**A full answer:**\n{parts}" if parts else self.explanation

    def source(self, seed: int = 0) -> str:
        return self.explanation.strip()

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        return Verdict(
            "self-marked", f'Hold your argument against the model answer, `ck.solution("{self.name}")`.'
        )
