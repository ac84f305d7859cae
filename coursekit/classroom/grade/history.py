"""marks.json: the marks as the last run left them. It gives history.csv, and shows a stale override."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..assignment import Assignment
from ..files import Refusal, read_record, read_sheet, write_record, write_sheet
from ..roster import Student
from .archive import FOLDER
from .gradebook import ABSENT, LOOK, Row

NAME = "marks.json"
_COLUMNS = ["when", "student", "exercise", "points before", "points after", "file before", "its copy"]


@dataclass
class Entry:
    """One student's exercise. `answer` is a digest, and `marked` is what that was at the override."""

    points: float | None = None
    file: str = ""
    copy: str = ""
    answer: str | None = None
    override: list[Any] | None = None
    marked: str | None = None


@dataclass
class History:
    """`inherited` holds the rows of a grades.csv that was written before any work was kept."""

    entries: dict[str, Entry] = field(default_factory=dict)
    changes: list[list[Any]] = field(default_factory=list)
    inherited: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def load(cls, assignment: Assignment) -> "History":
        def parse(stored: dict[str, Any]) -> History:
            entries = {key: Entry(**entry) for key, entry in stored["entries"].items()}
            return cls(entries, stored["changes"], stored["inherited"])

        if history := read_record(assignment.folder / NAME, parse):
            return history
        history = cls()
        if (path := assignment.folder / "grades.csv").exists():
            rows = {row["student"]: row for row in read_sheet(path, ["student", "status"]).values()}
            for student in assignment.students:
                if (row := rows.get(student.label)) and row.get("status") != ABSENT:
                    history.inherited[student.folder] = row
                    for name in assignment.points:
                        history.entries[f"{student.folder}/{name}"] = Entry(history.points(student, name))
        history.save(assignment)
        return history

    def points(self, student: Student, name: str) -> float | None:
        """An inherited mark."""
        text = self.inherited.get(student.folder, {}).get(name.casefold(), "")
        try:
            return float(text.replace(",", ".")) if text else None
        except ValueError:
            raise Refusal(
                f"grades.csv gives {student.label} {text!r} for {name}, which is not a number."
            ) from None

    def in_doubt(self, student: Student) -> bool:
        return self.inherited.get(student.folder, {}).get("status") == LOOK

    def changed_since_marked(self, row: Row) -> list[str]:
        """The exercises whose override was for another answer. A new override is for the one last shown."""
        changed = []
        for name, mark in row.marks.items():
            entry = self.entries.setdefault(f"{row.student.folder}/{name}", Entry())
            override = [mark.points, mark.comment] if mark.overridden else None
            if override != entry.override:
                entry.override, entry.marked = override, entry.answer
            if entry.marked is None and mark.file:
                entry.marked = mark.answer.digest
            if override and mark.file and entry.marked != mark.answer.digest:
                changed.append(name)
        return changed

    def note(self, rows: Sequence[Row]) -> list[list[Any]]:
        """Take in the marks. Return a line of history.csv for each that has been replaced."""
        now, changes = time.strftime("%Y-%m-%d %H:%M"), []
        for row in rows:
            for name, mark in row.marks.items():
                entry = self.entries[f"{row.student.folder}/{name}"]
                if entry.points not in (None, mark.points):
                    changes.append(
                        [now, row.student.label, name, entry.points, mark.points, entry.file, entry.copy]
                    )
                entry.points = mark.points
                if mark.file:
                    entry.file, entry.copy = mark.file.name, f"{FOLDER}/{mark.file.digest}.ipynb"
                if mark.file or row.student.folder not in self.inherited:
                    entry.answer = mark.answer.digest
        self.changes += changes
        return changes

    def save(self, assignment: Assignment) -> None:
        write_record(assignment.folder / NAME, asdict(self))
        if self.changes:
            write_sheet(assignment.folder / "history.csv", [_COLUMNS, *self.changes])
