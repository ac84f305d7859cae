"""One student's row of the gradebook, from the files of theirs that count."""

from collections.abc import Sequence

from ..assignment import Assignment
from ..roster import Student
from .archive import File, copies_that_count
from .gradebook import Mark, Row
from .history import History
from .marking import UNSURE, Result
from .results import Job, Results
from .submissions import Submission
from .work import Answer, Work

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
        file.doubt = file.doubt or "is not this assignment's hand-out, so its numbers may differ"
    elif file.fault and (file.name.lower().endswith((".ipynb", ".zip")) or submission.codes):
        file.doubt = file.fault


def _marks(assignment: Assignment, results: Results, job: Job, file: File) -> dict[str, Mark]:
    marks = {}
    for name in assignment.asked_in(job.notebook):
        most = assignment.points[name]
        if assignment.exercises[name].marked_by_hand:
            marks[name] = Mark(Result("written"), most, None, job.work.written_answer(name), file)
        else:
            result = results.of(job, name)
            points = None if result.status == UNSURE else most * (result.status == "passed")
            marks[name] = Mark(result, most, points, job.work.code_answer(name), file)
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
        text = "\n\n".join(f"In {f.name}:\n{c[name].answer.text}" for c, f in zip(copies, files, strict=True))
        best[name].answer = Answer(text, sum((copy[name].answer.pictures for copy in copies), ()))
    return best


def _without_notebook(assignment: Assignment, history: History, student: Student, name: str) -> Mark:
    most, points = assignment.points[name], history.points(student, name)
    if assignment.exercises[name].marked_by_hand:
        return Mark(Result("written"), most, None, unseen=student.folder in history.inherited)
    if points is None:
        return Mark(_MISSING, most, None)
    return Mark(
        Result("passed" if points == most else "failed", "This is the mark of an earlier grading."),
        most,
        points,
    )


def make_row(
    assignment: Assignment,
    results: Results,
    history: History,
    student: Student,
    files: Sequence[File],
    jobs: Sequence[Job],
    lent: bool,
) -> Row:
    """`lent` is whether their hand-out came back in someone else's file."""
    row = Row(student, handed_in=bool(files) or student.folder in history.inherited)
    row.doubts += [f"{file.name} {file.doubt}." for file in files if file.doubt]
    missing, counted = [], []
    for notebook in assignment.templates:
        copies = copies_that_count(files, notebook)
        counted += copies
        by_digest = {job.digest: job for job in jobs if job.notebook == notebook}
        if copies:
            row.marks |= _best(
                row, [_marks(assignment, results, by_digest[f.digest], f) for f in copies], copies
            )
        else:
            missing.append(notebook)
            row.marks |= {
                n: _without_notebook(assignment, history, student, n) for n in assignment.asked_in(notebook)
            }

    extras = [file for file in files if not (file.notebooks or file.doubt)]
    wrong = "is the wrong notebook: it has none of the exercises"
    (row.doubts if missing else row.notes).extend(f"{file.name} {file.fault or wrong}." for file in extras)
    row.notes += [
        f"{file.name} has no answers, so it does not count."
        for file in files
        if file.notebooks and file not in counted
    ]
    for mark in row.marks.values():
        mark.unseen = mark.unseen or bool(extras)  # one of them may be a photograph of a written answer
    if missing and student.folder in history.inherited:
        row.notes.append(
            "Some marks are from the earlier grades.csv. For their feedback, grade those files again."
        )
        if history.in_doubt(student):
            row.doubts.append("They needed a look when they were last graded.")
    elif files:
        row.notes += [f"No copy of {notebook} was found." for notebook in missing]
    if lent and missing:
        row.doubts.append("Their hand-out came back in a file that someone else sent.")
    return row
