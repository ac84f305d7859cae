"""marking/: what was done on the marking page.

Each run of the page adds lines to a file of its own, and no line is ever changed. So the files of two
machines can be put together in any order. A decision names those that it replaces. If two remain for one
answer, their markers did not see each other's.
"""

import contextlib
import json
import os
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..assignment import Assignment
from ..files import unwritable
from .overrides import ACCEPT, Line, Override, Overrides

FOLDER = "marking"
WHOLE = "whole"  # the group of the items that judge a whole answer


@dataclass(frozen=True, order=True)
class Item:
    """A line of a rubric, or a comment. An answer has one of each `group` at most."""

    version: int  # first, so that the latest edit is the greatest
    id: str
    text: str
    points: float
    group: str = ""


@dataclass(frozen=True)
class Decision:
    """The points are `base` and those of the `items`, whatever these are worth now."""

    id: str
    marker: str
    base: float
    items: Sequence[str]
    seen: str
    replaces: Sequence[str]


def _shipped(assignment: Assignment, name: str) -> Iterator[Item]:
    if name == ACCEPT:
        yield Item(0, "right", "The marks may stand.", 0, WHOLE)
        return
    exercise, most = assignment.exercises[name], assignment.points[name]
    rubric = exercise.rubric_points(most)
    yield Item(0, "right", "Right.", 0, WHOLE)
    for k, (part, worth) in enumerate(rubric.items()):
        yield Item(0, f"{k}-partly", f"*Partly done:* {part}", -worth / 2, str(k))
        yield Item(0, f"{k}-missing", f"*Missing or wrong:* {part}", -worth, str(k))
    if not rubric:
        yield Item(0, "half", "Partly right.", -most / 2, WHOLE)
    yield Item(0, "wrong", "No part of this earns points.", -most, WHOLE)


class Log:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._path = assignment.folder / FOLDER / f"{assignment.code_prefix}-{secrets.token_hex(4)}.jsonl"
        self._items = {
            name: {item.id: item for item in _shipped(assignment, name)}
            for name in [*assignment.points, ACCEPT]
        }
        self._logged: dict[tuple[str, str], Item] = {}
        self._decisions: dict[tuple[str, str], dict[str, Decision]] = defaultdict(dict)
        self._lines: set[bytes] = set()
        self.refresh()

    def refresh(self) -> None:
        for path in sorted(self._path.parent.glob(f"{self._assignment.code_prefix}*.jsonl")):
            for line in path.read_bytes().splitlines():
                if line not in self._lines:
                    self._lines.add(line)
                    with contextlib.suppress(ValueError):  # a line that was cut short
                        self._take(**json.loads(line))

    def _take(self, exercise: str, items: list[dict[str, Any]], student: str, decision: Any) -> None:
        for item in (Item(**fields) for fields in items):
            latest = max(item, self._logged.get((exercise, item.id), item))
            self._items[exercise][item.id] = self._logged[exercise, item.id] = latest
        if decision:
            self._decisions[exercise, student][decision["id"]] = Decision(**decision)

    def add(
        self, name: str, items: Sequence[Item], student: str = "", decision: Decision | None = None
    ) -> None:
        """A decision carries its items, so that a later release's rubric cannot change a mark."""
        line = {
            "exercise": name,
            "items": list(map(asdict, items)),
            "student": student,
            "decision": decision and asdict(decision),
        }
        try:
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(line))
                file.flush()
                os.fsync(file.fileno())
        except OSError as cause:
            raise unwritable(self._path, cause) from None
        self.refresh()

    def items(self, name: str) -> dict[str, Item]:
        """The rubric, and then the comments in the order in which they were first written."""
        return dict(sorted(self._items[name].items(), key=lambda pair: "" if pair[1].group else pair[0]))

    def standing(self, name: str, student: str) -> list[Decision]:
        """The decisions that no other has replaced."""
        made = self._decisions.get((name, student), {}).values()
        replaced = {id_ for decision in made for id_ in decision.replaces}
        return sorted((d for d in made if d.id not in replaced), key=lambda decision: decision.id)

    def points(self, name: str, decision: Decision) -> float:
        total = decision.base + sum(self._items[name][id_].points for id_ in decision.items)
        return round(min(max(0, total), self._assignment.points.get(name, 0)), 4)

    def _override(self, name: str, student: str) -> Override | None:
        if not (standing := [decision for decision in self.standing(name, student) if decision.items]):
            return None
        if len({(self.points(name, decision), decision.seen) for decision in standing}) > 1:
            return Override(disputed=True)
        items = [item for item in self._items[name].values() if item.id in standing[0].items]
        if name == ACCEPT:
            return Override(None, "\n".join(i.text for i in items if not i.group), seen=standing[0].seen)
        lines = tuple(Line(item.text, item.points) for item in items)
        return Override(self.points(name, standing[0]), "", lines, standing[0].seen)

    def under(self, typed: Overrides) -> Overrides:
        """These marks, but for those that overrides.csv replaces."""
        students = {student.folder: student for student in self._assignment.students}
        merged = dict(typed)
        for name, folder in self._decisions:
            row = typed.get((students[folder], name), Override()) if folder in students else None
            if row and row.points is None and (own := self._override(name, folder)):
                comment = "\n".join(filter(None, [own.comment, row.comment]))
                merged[students[folder], name] = own._replace(comment=comment)
        return merged
