"""What every exercise is. Each kind has a file: code, compute, achieve, concept and written."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from .verdict import Verdict


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise(ABC):
    """The texts are Markdown. `hints` go from a nudge to an outline, and `task` stands in for a lesson's."""

    kind: ClassVar[str]
    has_problem: ClassVar[bool] = False  # whether `statement` has numbers or options to show
    checked_in_handout: ClassVar[bool] = False  # whether a hand-out may tell a student that it is right
    marked_by_hand: ClassVar[bool] = False
    can_be_guessed: ClassVar[bool] = False
    is_personal: ClassVar[bool] = False  # whether each student of a class gets numbers of their own
    exam_minutes: ClassVar[int] = 0  # on paper, after the homework on that lesson; 0 if it needs a computer
    name: str
    lesson: str = ""
    task: str = ""
    hints: Sequence[str] = ()
    explanation: str = ""
    version: int = 0  # 0 is the lesson's

    @property
    def version_count(self) -> int:
        """How many other versions a class can be given."""
        return 0

    def in_version(self, version: int) -> Self:
        raise ValueError(f"{self.name!r} has no other version.")

    def endless_versions(self, rng: np.random.Generator) -> Iterator[Self]:
        """One for each paper of an exam, with as few repeats as can be."""
        while True:
            pack = rng.permutation(self.version_count)
            yield from [self.in_version(1 + int(k)) for k in pack[:500]] or [self]

    @property
    def needs_whole_notebook(self) -> bool:
        """Whether its marker must see more than its answer cell."""
        return False

    @property
    def fits_on_paper(self) -> bool:
        return self.exam_minutes > 0 and not self.needs_whole_notebook

    def rubric_points(self, points: float) -> dict[str, float]:
        """What each part of its rubric is worth, if it has one, when the whole is worth these points."""
        return {}

    def stem(self) -> str:
        """Its problem, if it has one, without any options."""
        return self.statement() if self.has_problem else ""

    def statement(self, seed: int = 0) -> str:
        """The part of the question that the lesson's text does not hold."""
        return f"The text above the answer cell, in lesson {self.lesson}, is the whole question."

    def explained(self, seed: int = 0) -> str:
        return self.explanation

    @abstractmethod
    def source(self, seed: int = 0) -> str:
        """What a right answer cell holds."""

    @abstractmethod
    def check(self, answer: Any, seed: int = 0) -> Verdict: ...

    @property
    def minutes(self) -> int:
        """What it takes an average student."""
        return 20 if self.marked_by_hand else 3 if self.can_be_guessed else 10

    def stub(self) -> str:
        """What an answer cell holds at first."""
        return f"{self.name} = ..."

    def solution_region(self, stub: str) -> str:
        """Its answer cell for nbgrader, which replaces what is between the marks."""
        return f"# {stub.splitlines()[-1]}\n### BEGIN SOLUTION\n{self.source()}### END SOLUTION"

    @property
    def form(self) -> dict[str, Any]:
        """What a worked answer looks like, right or wrong: the options of `form_fault`."""
        return {}

    def form_check(self) -> str:
        """The code of a check that needs no solution, for a hand-out."""
        form = "".join(f"{key}={value!r}, " for key, value in self.form.items())
        return f'ck.exercises.check_form({self.name}, {form}name="{self.name}")'

    def for_seed(self, seed: int) -> Self:
        """With that seed's numbers, if it has any, whatever seed it is later given."""
        return self

    def validate(self) -> None:
        """Raise an error if an instructor's own exercise would fail once the class has answered it."""
        if not self.task and not self.has_problem:
            raise ValueError('it needs task="...", the question as the student reads it')
        self._validate_solution()

    def _validate_solution(self) -> None:
        names: dict[str, object] = {"np": np}
        exec(self.source(1), names)
        self.statement(1)
        self.explained(1)
        if not (verdict := self.check(names[self.name], 1)).passed:
            raise ValueError(f"its own solution, which may use only np, fails. {verdict.diagnosis}")

    def __repr__(self) -> str:
        return f"<{self.kind} exercise {self.name!r} of lesson {self.lesson}>"
