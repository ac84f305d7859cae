"""Multiple choices."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import factorial
from typing import Any, Self

from .exercise import Exercise
from .verdict import Verdict
from .worked import chosen


def _with_changes(text: str, changes: Mapping[str, str]) -> str:
    """All at once, and never in the middle of a number."""
    pieces = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
    pattern = rf"(?<![\d.])(?:{pieces})(?![.,]?\d)"
    return re.sub(pattern, lambda found: changes[found[0]], text) if changes else text


@dataclass(frozen=True, kw_only=True, repr=False)
class Concept(Exercise):
    """A choice. Each option is its text, and the reason why it is wrong or right.

    With `shuffle`, each student gets the options in their own order. Each of `other_numbers` maps pieces
    of these texts to what another version has in their place.
    """

    kind = "concept"
    has_problem = can_be_guessed = True
    exam_minutes = 2
    question: str
    options: Sequence[tuple[str, str]]
    right: str
    shuffle: bool = False
    other_numbers: Sequence[Mapping[str, str]] = ()
    option_names: Sequence[str] = "abcdefgh"  # the lesson's letters, under which choices are counted

    @property
    def version_count(self) -> int:
        return self.shuffle * factorial(len(self.options)) * (1 + len(self.other_numbers))

    def in_version(self, version: int) -> Self:
        orders = list(permutations(range(len(self.options))))
        which, place = divmod(version - 1, len(orders))
        changes = [{}, *self.other_numbers][which % (1 + len(self.other_numbers))]
        options = [self.options[k] for k in orders[place]]
        return replace(
            self,
            version=version,
            question=_with_changes(self.question, changes),
            options=[(_with_changes(text, changes), _with_changes(why, changes)) for text, why in options],
            right=self.letters[orders[place].index(self.letters.index(self.right))],
            explanation=_with_changes(self.explanation, changes),
            option_names=[self.letters[k] for k in orders[place]],
        )

    @property
    def _lettered(self) -> dict[str, tuple[str, str]]:
        return dict(zip("abcdefgh", self.options, strict=False))

    def stem(self) -> str:
        return self.question

    def statement(self, seed: int = 0) -> str:
        return "\n\n".join(
            [self.question, *(f"**{key}.** {text}" for key, (text, _) in self._lettered.items())]
        )

    def explained(self, seed: int = 0) -> str:
        return "\n\n".join(
            [self.explanation, *(f"**{key}.** {why}" for key, (_, why) in self._lettered.items())]
        )

    def source(self, seed: int = 0) -> str:
        return f'{self.name} = "{self.right}"\n'

    @property
    def form(self) -> dict[str, Any]:
        return {"letters": self.letters}

    @property
    def letters(self) -> str:
        return "".join(self._lettered)

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        if isinstance(letter := chosen(answer, self.letters), Verdict):
            return letter
        why = self._lettered[letter][1]
        if letter == self.right:
            return Verdict("passed", why)
        return Verdict("failed", why, mistakes=(f"option {self.option_names[self.letters.index(letter)]}",))
