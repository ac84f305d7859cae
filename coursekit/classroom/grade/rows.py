"""One student's row of the gradebook, from the files of theirs that count."""

from collections.abc import Sequence
from dataclasses import replace

from ...checker import Compute, wire
from ..assignment import Assignment
from ..roster import Student
from .archive import File, copies_that_count
from .gradebook import Mark, Row
from .history import Inherited
from .marking import UNSURE, Result
from .overrides import Line
from .results import Job, Results
from .submissions import Submission
from .work import Answer, Work

_NO_HANDOUT = "is not this assignment's hand-out, so its numbers may differ"
_MISSING = Result("missing", "Its notebook was not found, or could not be read.")


def identify(assignment: Assignment, submission: Submission, file: File) -> None:
    """Note on the file which of the assignment's notebooks it is, and any doubt about that."""
    carried = {part for code, part in submission.codes if code.startswith(assignment.code_prefix)}
    for name, template in assignment.templates.items():
        if submission.notebook and (name[:2] in carried or not carried):
            work = Work(submission.notebook, template)
            if carried or any(map(work.holds, assignment.asked_in(name))):
                file.notebooks.append(name)
                file.begun = file.begun or work.begun
    for_self_study = submission.notebook is not None and "edition" in submission.notebook.about
    if file.notebooks and not carried and (for_self_study or submission.codes):
        file.doubt = file.doubt or _NO_HANDOUT
    elif file.fault and (file.name.lower().endswith((".ipynb", ".zip")) or submission.codes):
        file.doubt = file.fault
        file.notebooks = [name for name in assignment.templates if name[:2] in carried or not carried]


def with_projects_beside(assignment: Assignment, files: Sequence[File]) -> list[File]:
    """A project is often done in a copy of its lesson. Beside the hand-out, that copy is no rival to it."""
    has_project = any(exercise.needs_whole_notebook for exercise in assignment.exercises.values())
    handouts = [file.notebooks for file in files if file.begun and not file.doubt]
    return [
        replace(file, notebooks=[], doubt="")
        if has_project and file.doubt == _NO_HANDOUT and file.notebooks in handouts
        else file
        for file in files
    ]


def _credit_parts(exercise: Compute, mark: Mark) -> None:
    right, worth = exercise.parts_right(wire.decode(mark.result.value)), mark.most / len(exercise.parts)
    mark.points = round(worth * sum(right), 4)
    mark.lines = [
        Line(f"`{part}` is {'right' if is_right else 'not right'}.", worth * is_right)
        for part, is_right in zip(exercise.parts, right, strict=True)
    ]


def _marks(assignment: Assignment, results: Results, job: Job, file: File) -> dict[str, Mark]:
    marks = {}
    for name in assignment.asked_in(job.notebook):
        most = assignment.points[name]
        if assignment.exercises[name].marked_by_hand:
            answer = job.work.written_answer(name)
            marks[name] = Mark(Result("written"), most, None, answer, file, copies=[(file, answer)])
            continue
        result, exercise = results.of(job, name), assignment.exercise(name, job.student)
        points = None if result.status == UNSURE else most * (result.status == "passed")
        marks[name] = mark = Mark(result, most, points, job.work.code_answer(name), file)
        if assignment.credit_for_parts and isinstance(exercise, Compute) and result.status == "failed":
            _credit_parts(exercise, mark)
    return marks


def _best(row: Row, copies: Sequence[dict[str, Mark]], files: Sequence[File]) -> dict[str, Mark]:
    """Of copies that came together, the one that scores highest. If they differ, the instructor must look."""
    ranked = zip(reversed(copies), reversed(files), strict=True)
    best, file = max(ranked, key=lambda pair: sum(mark.points or 0 for mark in pair[0].values()))
    differing = [name for name in best if len({(c[name].answer, c[name].points) for c in copies}) > 1]
    if differing:
        names = " and ".join(file.name for file in files)
        row.doubts.append(f"{names} differ. The marks are those of {file.name}; none scores higher.")
    for name in (name for name in differing if best[name].result.status == "written"):
        best[name].copies = [shown for copy in copies for shown in copy[name].copies]
        text = "\n\n".join(copy[name].answer.text for copy in copies).strip()
        best[name].answer = Answer(text, sum((copy[name].answer.pictures for copy in copies), ()))
    return best


def _inherited(assignment: Assignment, inherited: Inherited, name: str, mark: Mark) -> Mark:
    """The mark of release 0.2 stands, unless there is a new answer or it now earns more."""
    points, is_new = inherited.points.get(name), mark.file and not inherited.was_for(mark)
    if assignment.exercises[name].marked_by_hand:
        return replace(mark, unseen=mark.file is None)
    if is_new or (mark.file and (points is None or points <= (mark.points or 0))):
        return mark
    if points is None:
        return replace(mark, result=Result(UNSURE, "Its notebook must be graded again."))
    return replace(mark, result=Result("earlier", "This is its mark from an earlier grading."), points=points)


def make_row(
    assignment: Assignment,
    results: Results,
    student: Student,
    files: Sequence[File],
    jobs: Sequence[Job],
    inherited: Inherited | None,
) -> Row:
    row = Row(student, bool(files or inherited), files)
    row.doubts += [f"{file.name} {file.doubt}." for file in files if file.doubt]
    for notebook in assignment.templates:
        copies = [file for file in copies_that_count(files, notebook) if file.begun or not inherited]
        by_digest = {job.digest: job for job in jobs if job.notebook == notebook}
        if copies:
            row.marks |= _best(
                row, [_marks(assignment, results, by_digest[f.digest], f) for f in copies], copies
            )
            continue
        row.missing.append(notebook)
        for name in assignment.asked_in(notebook):
            result = Result("written") if assignment.exercises[name].marked_by_hand else _MISSING
            row.marks[name] = Mark(result, assignment.points[name], None)

    extras = [file for file in files if not (file.notebooks or file.doubt)]
    wrong = "is the wrong notebook: it has none of the exercises"
    if row.missing or not any(exercise.marked_by_hand for exercise in assignment.exercises.values()):
        (row.doubts if row.missing else row.notes).extend(f"{f.name} {f.fault or wrong}." for f in extras)
    if inherited:
        row.marks = {name: _inherited(assignment, inherited, name, mark) for name, mark in row.marks.items()}
        if inherited.in_doubt and row.missing:
            row.doubts.append("This needed a look when it was last graded.")
    elif files:
        row.notes += [f"No copy of {notebook} was found." for notebook in row.missing]
    for mark in row.marks.values():
        if mark.result.status == "written" and extras:  # one of them may be a photograph of the answer
            mark.unseen, mark.beside = True, extras
    return row
