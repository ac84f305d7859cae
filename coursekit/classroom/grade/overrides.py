"""overrides.csv: the instructor's marks and corrections. It is written once, and after that only read."""

import difflib
import math
import re
from typing import NamedTuple

from ..assignment import Assignment
from ..files import Refusal, read_sheet, write_sheet
from ..roster import Student, same

NAME, COLUMNS = "overrides.csv", ("student", "exercise", "points", "comment")
ACCEPT = "accept"  # in place of an exercise: the instructor has looked, and the marks may stand


class Override(NamedTuple):
    points: float | None
    comment: str


Overrides = dict[tuple[Student, str], Override]


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", same(name)))


def start(assignment: Assignment) -> None:
    """With an empty row for each written answer."""
    written = [name for name, exercise in assignment.exercises.items() if exercise.marked_by_hand]
    if not (path := assignment.folder / NAME).exists():
        write_sheet(
            path, [COLUMNS, *([s.label, name, None, None] for name in written for s in assignment.students)]
        )


def read(assignment: Assignment, encoding: str = "utf-8") -> Overrides:
    if not (path := assignment.folder / NAME).exists():
        return {}
    students = {
        same(getattr(s, field)): s for field in ("id", "folder", "label") for s in assignment.students
    }
    by_words = [(_words(s.label), s) for s in assignment.students]
    names = {same(name): name for name in [*assignment.points, ACCEPT]}
    found: Overrides = {}
    for number, row in read_sheet(path, COLUMNS, encoding).items():
        where = f"Row {number} of {path}"
        if missing := [column for column in COLUMNS[:3] if column not in row]:
            raise Refusal(f"{path} has no column {missing[0]!r}. Its header must be: {', '.join(COLUMNS)}.")
        if len(turned := [s for words, s in by_words if words == _words(row["student"])]) == 1:
            students.setdefault(same(row["student"]), turned[0])  # "Ann Lee" for "Lee, Ann"
        for column, known in (("student", students), ("exercise", names)):
            if not row[column] or same(row[column]) not in known:
                near = difflib.get_close_matches(same(row[column]), list(known), n=1)
                advice = f" Did you mean {near[0]!r}?" if near else ""
                raise Refusal(
                    f"{where} names the {column} {row[column]!r}, which this assignment has not.{advice}"
                )
        student, name = students[same(row["student"])], names[same(row["exercise"])]
        try:
            points = float(row["points"].replace(",", ".")) if row["points"] else None
        except ValueError:
            points = math.nan
        if points is not None and not (name != ACCEPT and 0 <= points <= assignment.points[name]):
            worth = "no points" if name == ACCEPT else f"a number from 0 to {assignment.points[name]:g}"
            raise Refusal(f"{where} gives {row['points']!r} for {name}, which takes {worth}.")
        earlier = found.get((student, name), Override(None, ""))
        if None not in (points, earlier.points) and points != earlier.points:
            raise Refusal(f"{where} gives {student.label} a second, different mark for {name}. Keep one.")
        comment = "\n".join(dict.fromkeys(filter(None, [earlier.comment, row.get("comment", "")])))
        found[student, name] = Override(earlier.points if points is None else points, comment)
    return found
