"""Who is in the class, and a safe folder name for each."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..tables.cells import key
from .files import Refusal, read_sheet

MOST_STUDENTS = 5000
_NAMES, _IDS = ("student", "full name", "name"), ("id", "identifier")
_FOR_PLATFORMS = ("sis user id", "sis login id", "section", "id number", "email", "email address")
_RESERVED = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?"  # on Windows


@dataclass(frozen=True)
class Student:
    """`label` is the name, with the id if someone else has that name. `columns` are for the platform."""

    name: str
    id: str
    label: str
    folder: str
    columns: dict[str, str] = field(default_factory=dict, compare=False)


def same(text: str) -> str:
    return key(unicodedata.normalize("NFC", text))


def _folder(label: str, taken: set[str]) -> str:
    safe = "".join(c if unicodedata.category(c)[0] in "LMN" or c in " -_.,'@()" else "_" for c in label)
    safe = re.sub(r"\.\.+", "_", safe).encode()[:100].decode(errors="ignore").strip(" .-")
    if safe == label and same(safe) not in taken and not re.fullmatch(_RESERVED, safe):
        return safe
    return f"{safe.replace('.', '_') or 'student'}_{hashlib.sha256(label.encode()).hexdigest()[:8]}"


def _rows(path: Path, encoding: str) -> list[tuple[str, str, dict[str, str]]]:
    found = []
    first_row: dict[tuple[str, str], int] = {}
    for number, row in read_sheet(path, [*_NAMES, *_IDS], encoding).items():
        if row.keys().isdisjoint(_NAMES):
            raise Refusal(f"{path.name} needs a column called 'student'. It has: {', '.join(row)}.")
        name, id_ = (next((row[c] for c in choices if c in row), "") for choices in (_NAMES, _IDS))
        name, id_ = " ".join(unicodedata.normalize("NFC", name).split()), id_.removeprefix("Participant ")
        if same(name) == "points possible":  # the second row of Canvas's gradebook
            continue
        if not name:
            raise Refusal(f"Row {number} of {path.name} has no student's name.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", id_, re.IGNORECASE):
            raise Refusal(
                f"The id {id_} in row {number} of {path.name} was rounded. Format the column as text."
            )
        id_ = re.sub(r"^(\d+)[.,]0$", r"\1", id_)
        if (identity := ("id", same(id_)) if id_ else ("name", same(name))) in first_row:
            raise Refusal(
                f"Rows {first_row[identity]} and {number} of {path.name} have the same {identity[0]}, "
                f"{id_ or name!r}. Delete one, or give two people different values in an `id` column."
            )
        first_row[identity] = number
        found.append((name, id_, {column: row[column] for column in _FOR_PLATFORMS if column in row}))
    if not 0 < len(found) <= MOST_STUDENTS:
        raise Refusal(f"{path.name} lists {len(found):,} students. It must list 1 to {MOST_STUDENTS:,}.")
    return found


def enrol(path: Path, present: Sequence[Student] = (), encoding: str = "utf-8") -> list[Student]:
    """Those `present`, in their places and with their folders, and then anyone new on this roster."""
    students, rows = list(present), _rows(path, encoding)
    by_id = {same(s.id): k for k, s in enumerate(present) if s.id}
    unclaimed = set(range(len(present))) - {by_id.get(same(id_)) for _, id_, _ in rows}
    labels, folders = {same(s.label) for s in present}, {same(s.folder) for s in present}
    for name, id_, columns in rows:
        namesakes = [
            k for k in unclaimed if same(present[k].name) == same(name) and not (id_ and present[k].id)
        ]
        if same(id_) in by_id or len(namesakes) == 1:
            unclaimed.discard(place := by_id[same(id_)] if same(id_) in by_id else namesakes[0])
            old = present[place]
            students[place] = Student(old.name, id_ or old.id, old.label, old.folder, old.columns | columns)
            continue
        if namesakes or (same(name) in labels and not id_):
            raise Refusal(f"More than one student is called {name!r}. Give each an `id` in {path.name}.")
        label = f"{name} ({id_})" if same(name) in labels else name
        students.append(Student(name, id_, label, _folder(label, folders), columns))
        labels.add(same(label))
        folders.add(same(students[-1].folder))
    return students
