"""From verdicts and overrides to scores, and the sheets that hold them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from ..assignment import Assignment
from ..files import write_sheet
from ..roster import Student
from .archive import File
from .marking import UNSURE, Result
from .overrides import Overrides
from .work import Answer

GRADED, ABSENT, LOOK = "graded", "not submitted", "needs a look"


@dataclass
class Mark:
    """`points` is None while a person has yet to decide. An `unseen` answer may be in another file."""

    result: Result
    most: float
    points: float | None
    answer: Answer = Answer()
    file: File | None = None
    unseen: bool = False
    overridden: bool = False
    comment: str = ""

    @property
    def awaits_marking(self) -> bool:
        return self.result.status == "written" and self.points is None


@dataclass
class Row:
    """One student's work. `doubts` make it need a look, and `notes` are only told."""

    student: Student
    handed_in: bool
    digest: str  # of the files that count
    marks: dict[str, Mark] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # the notebooks of which there is no copy
    stale: list[str] = field(default_factory=list)  # the exercises whose answer changed after its override
    accepted: bool = False  # whether the instructor has looked at these very files
    comment: str = ""

    def apply(self, overrides: Overrides) -> None:
        for name, mark in self.marks.items():
            points, mark.comment = overrides.get((self.student, name), (None, ""))
            if points is not None:
                mark.points, mark.overridden = points, True

    def give_zeros(self, being_marked: Container[str]) -> None:
        """For what is not there: a notebook, or a written answer to a question that others have marks for."""
        for name, mark in self.marks.items():
            blank = mark.awaits_marking and name in being_marked and not (mark.answer or mark.unseen)
            if mark.points is None and (blank or mark.result.status == "missing") and self.status == GRADED:
                mark.points = 0

    @property
    def acceptable_doubts(self) -> list[str]:
        """Those that an `accept` can end."""
        by_hand = [mark.overridden for mark in self.marks.values() if mark.result.status != "written"]
        about_files = [] if by_hand and all(by_hand) and not self.stale else self.doubts
        return about_files + [f"{name}: the answer has changed since it was marked." for name in self.stale]

    @property
    def open_doubts(self) -> list[str]:
        unsure = {
            n: mark for n, mark in self.marks.items() if mark.result.status == UNSURE and not mark.overridden
        }
        doubts = [] if self.accepted else self.acceptable_doubts
        return doubts + [f"{name}: {mark.result.diagnosis}" for name, mark in unsure.items()]

    @property
    def status(self) -> str:
        if self.open_doubts:
            return LOOK
        on_paper = any(mark.overridden and mark.points for mark in self.marks.values())
        return GRADED if self.handed_in or self.accepted or on_paper else ABSENT

    @property
    def score(self) -> float | None:
        points = [mark.points for mark in self.marks.values() if mark.points is not None]
        return sum(points) if points and self.status != ABSENT else None

    @property
    def most(self) -> float:
        return sum(mark.most for mark in self.marks.values() if not mark.awaits_marking)


def write_grades(assignment: Assignment, rows: Sequence[Row]) -> None:
    """grades.csv; and for the platforms, only the scores that are settled."""
    folder, title = assignment.folder, assignment.title
    write_sheet(
        folder / "grades.csv",
        [
            ["student", "score", "max_score", "status", *assignment.points],
            *(
                [r.student.label, r.score, r.most, r.status, *(r.marks[n].points for n in assignment.points)]
                for r in rows
            ),
        ],
    )
    most = max(
        (row.most for row in rows if row.status != ABSENT), default=0
    )  # once marking has begun, an unmarked answer would pass for a zero
    # Both platforms erase a mark when they import a blank, so a student with no score has no row.
    settled = [(row.student, row.score) for row in rows if (row.status, row.most) == (GRADED, most) and most]
    canvas = ["SIS User ID", "SIS Login ID", "Section"]
    write_sheet(
        folder / "canvas.csv",
        [
            ["Student", "ID", *canvas, title],
            ["Points Possible", "", "", "", "", most or sum(assignment.points.values())],
            *([s.name, s.id, *(s.columns.get(c.lower(), "") for c in canvas), score] for s, score in settled),
        ],
    )
    write_sheet(
        folder / "moodle.csv",
        [
            ["Full name", "ID number", "Email address", title],
            *(
                [
                    s.name,
                    s.columns.get("id number", s.id),
                    s.columns.get("email address", s.columns.get("email")),
                    score,
                ]
                for s, score in settled
            ),
        ],
    )
