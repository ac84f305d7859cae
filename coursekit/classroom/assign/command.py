"""`coursekit assign`."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from tqdm import tqdm

from ..assignment import PRIVATE, RECORD, Assignment, own_exercises
from ..files import Refusal, write
from ..roster import enrol
from .choosing import choose, vet
from .handouts import deadline, personal
from .nbgrader import export
from .packing import pack
from .template import templates


def _begin(words: Sequence[str], out: Path, own: Path | None, bare: bool, versions: bool) -> Assignment:
    if any((out / name).exists() for name in ("release", "solutions")):
        raise Refusal(f"{out} has hand-outs but no {RECORD}. Restore that file, or choose another --out.")
    private = own_exercises(own) if own else {}
    for exercise in private.values():
        vet(exercise)
    assignment = Assignment(out, out.resolve().name, secrets.token_hex(32), choose(words, private), {})
    assignment.private, assignment.credit_for_parts = private, True
    assignment.versioned = [name for name, e in assignment.exercises.items() if versions and e.version_count]
    assignment.templates = templates(assignment, bare)
    return assignment


def _resume(words: Sequence[str], out: Path, own: Path | None) -> Assignment:
    assignment = Assignment.load(out)
    if own and own.read_text(encoding="utf-8-sig") != assignment.private_source:
        raise Refusal(
            f"{own} differs from the exercises that {out} was made with, and its hand-outs cannot change. "
            f"To mend a solution, make the change in {out / PRIVATE}. "
            "For other questions, choose another --out."
        )
    if words and choose(words, assignment.private) != assignment.points:
        now = " ".join(f"{name}={points:g}" for name, points in assignment.points.items())
        raise Refusal(
            f"{out} is already an assignment of: {now}. To add students to it, name no exercises. "
            "For other exercises or points, choose another --out."
        )
    return assignment


def _set_deadline(assignment: Assignment, due: str | None, late_percent: float | None) -> None:
    if due is not None:
        try:
            when = datetime.fromisoformat(due if ":" in due else f"{due} 23:59")
        except ValueError:
            raise Refusal(f'--due {due!r} is not a date such as 2027-03-01, or "2027-03-01 17:00".') from None
        assignment.due = f"{when:%Y-%m-%d %H:%M}"
    if late_percent is not None:
        if not 0 <= late_percent <= 100:
            raise Refusal("--late must be a percentage from 0 to 100.")
        assignment.late_percent = late_percent


def assign(
    words: Sequence[str],
    out: Path,
    roster: Path | None = None,
    own: Path | None = None,
    nbgrader: Path | None = None,
    bare: bool = False,
    encoding: str = "utf-8",
    due: str | None = None,
    late_percent: float | None = None,
    canvas: Path | None = None,
    versions: bool = True,
) -> Iterator[str]:
    """Write whatever the assignment still lacks, and yield what the instructor should know."""
    new = not (out / RECORD).exists()
    if new and not (roster or nbgrader):
        raise Refusal("Give --roster FILE: a CSV file with a `student` column, and `id` if you have it.")
    assignment = _begin(words, out, own, bare, versions and bool(roster)) if new else _resume(words, out, own)
    earlier, rule = len(assignment.students), deadline(assignment)
    _set_deadline(assignment, due, late_percent)
    if roster:
        assignment.students = enrol(roster, assignment.students, encoding)
    crowded = assignment.deal()
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    if new and own:
        write(out / PRIVATE, own.read_text(encoding="utf-8-sig"))
    assignment.save()
    (out / RECORD).chmod(0o600)

    for student in tqdm(assignment.students, "Writing", unit=" students", delay=1, leave=False):
        for notebook in assignment.templates:
            for kind in ("release", "solutions"):
                if not (path := out / kind / student.folder / f"{notebook}.ipynb").exists():
                    write(path, personal(assignment, student, notebook, solved=kind == "solutions").to_text())
    total = sum(assignment.points.values())
    yield f"{assignment.title}: {len(assignment.points)} exercise(s), {total:g} point(s)."
    if assignment.students:
        yield f"{len(assignment.students) - earlier} new student(s), {len(assignment.students)} in all."
        yield f"Give each their own folder from {out / 'release'}. Keep the rest of {out} to yourself."
        yield from pack(assignment, canvas)
    if deadline(assignment) != rule:
        yield deadline(assignment).replace("**", "") + " Hand-outs that exist do not say so." * bool(earlier)
    if nbgrader:
        title = export(assignment, nbgrader)
        yield f"In {nbgrader}, go on with: nbgrader generate_assignment {title}"
    if crowded:
        yield f"There are too few different problems for this class, so some share one: {', '.join(crowded)}."
    own_to_each = {*assignment.private, *assignment.versioned}
    if public := [n for n, e in assignment.exercises.items() if n not in own_to_each and not e.is_personal]:
        yield (
            f"These are the same for everyone, and their solutions are public: {', '.join(public)}.\n"
            "See 'Copying' in the guide."
        )
