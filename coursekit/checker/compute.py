"""Exercises that are worked by hand, on numbers from a seed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Self

import numpy as np

from .exercise import Exercise
from .mistakes import Function, Mistake, explain, plain_source, wrong_versions
from .values import blank, close, flat, misshapen, plain
from .verdict import Verdict
from .worked import stub_of_parts, unusable

_UNITS = {100: "Give a share, not a percentage.", 1000: "Look again at the unit that is asked for."}


@dataclass(frozen=True, kw_only=True, repr=False)
class Compute(Exercise):
    """A small case to work by hand. `draw` gives its numbers, which fill the {fields} of `question`.

    `solve` takes those numbers and returns one value for each of `parts`; their names fill `explanation`.
    """

    kind = "compute"
    has_problem = is_personal = True
    exam_minutes = 8
    draw: Callable[[np.random.Generator], dict[str, Any]]
    question: str
    solve: Function
    parts: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    tolerance: float = 0.002
    labels: Sequence[str] = ()  # what an exam calls the parts
    dealt: dict[str, Any] | None = None  # one student's numbers, which stand in for every draw

    def parts_right(self, answer: Any) -> list[bool]:
        expected = self.solve(**self.numbers())
        answer = self._in_parts(answer)
        if blank(answer) or misshapen(expected, plain(answer), "", self.parts):
            return [False] * len(self.parts)
        return [close(*pair, self.tolerance) for pair in zip(expected, plain(answer), strict=True)]

    def _in_parts(self, answer: Any) -> Any:
        is_bare = len(self.parts) == 1 and getattr(plain(answer), "ndim", None) == 0
        return (answer,) if is_bare else answer

    def wrong_answers(self, numbers: dict[str, Any]) -> list[tuple[tuple[Mistake, ...], Any]]:
        with np.errstate(all="ignore"):
            return [
                (made, wrong(**numbers))
                for made, wrong in wrong_versions(plain_source(self.solve), tuple(self.mistakes))
            ]

    def numbers(self, seed: int = 0) -> dict[str, Any]:
        """The first draw in which every mistake shows, and each gives an answer of its own."""
        if self.dealt is not None:
            return self.dealt
        rng = np.random.default_rng([seed, *self.name.encode()])
        for _ in range(1000):
            numbers = self.draw(rng)
            answers = [
                self.solve(**numbers),
                *(value for made, value in self.wrong_answers(numbers) if len(made) == 1),
            ]
            if not any(close(a, plain(b), 3 * self.tolerance) for a, b in combinations(answers, 2)):
                return numbers
        raise ValueError(f"No draw tells the mistakes of {self.name!r} apart.")

    def for_seed(self, seed: int) -> Self:
        return replace(self, dealt=self.numbers(seed))

    def in_version(self, version: int) -> Self:
        return self.for_seed(version)

    def endless_versions(self, rng: np.random.Generator) -> Iterator[Self]:
        answers = [plain(self.solve(**self.numbers()))]
        while True:
            for _ in range(50):
                version = self.for_seed(int(rng.integers(2**62)))
                answer = plain(version.solve(**version.numbers()))
                if not any(close(earlier, answer, 2 * self.tolerance) for earlier in answers):
                    break
            answers.append(answer)
            yield version

    def labelled_answers(self) -> list[tuple[str, float]]:
        labels = self.labels or [part.replace("_", " ") for part in self.parts]
        return list(zip(labels, map(float, self.solve(**self.numbers())), strict=True))

    def stub(self) -> str:
        return stub_of_parts(self.name, self.parts)

    @property
    def form(self) -> dict[str, Any]:
        return {"shapes": dict.fromkeys(self.parts, ())}

    def validate(self) -> None:
        sizes = np.abs([self.solve(**self.numbers(seed)) for seed in range(9)])
        typical = np.median(sizes, axis=0)
        if ((typical > 0) & (typical < 5 * self.tolerance)).any():
            raise ValueError(
                f"any answer within {self.tolerance:g} would pass, which is too wide for such small numbers. "
                "Give a smaller tolerance="
            )
        super().validate()

    def statement(self, seed: int = 0) -> str:
        return self.question.format(**self.numbers(seed))

    def explained(self, seed: int = 0) -> str:
        numbers = self.numbers(seed)
        return self.explanation.format(**numbers, **dict(zip(self.parts, self.solve(**numbers), strict=True)))

    def source(self, seed: int = 0) -> str:
        parts = [f"{part:.8g}" for part in self.solve(**self.numbers(seed))]
        return f"{self.name} = ({', '.join(parts)}{',' * (len(parts) == 1)})\n"

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        numbers = self.numbers(seed)
        expected = self.solve(**numbers)
        answer = self._in_parts(answer)
        if (verdict := unusable(answer, expected, self.parts)) is not None:
            return verdict
        given = plain(answer)
        if close(expected, given, self.tolerance):
            return Verdict("passed", "Every number agrees.")
        for made, wrong in self.wrong_answers(numbers):
            if close(wrong, given, self.tolerance):
                return Verdict("failed", explain(made), mistakes=tuple(m.name for m in made))
        misses = np.abs(flat(given) - flat(expected))
        first = int(np.argmax(misses > self.tolerance))
        before = f"{', '.join(f'`{part}`' for part in self.parts[:first])}: right. " if first else ""
        for factor, slip in _UNITS.items():
            if (
                abs(expected[first]) > 10 * self.tolerance
                and abs(flat(given)[first] / factor - expected[first]) < 3 * self.tolerance
            ):
                return Verdict(
                    "failed", f"{before}`{self.parts[first]}` is {factor:,} times too large. {slip}"
                )
        if misses[first] < 0.03 * abs(expected[first]) and not float(expected[first]).is_integer():
            return Verdict(
                "failed", f"{before}`{self.parts[first]}` is near. Carry more decimals as you work."
            )
        return Verdict(
            "failed", f"{before}`{self.parts[first]}` is the first number that is off. Work it again."
        )
