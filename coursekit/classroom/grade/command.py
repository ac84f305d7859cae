"""`coursekit grade`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ..assignment import Assignment
from ..files import Refusal
from . import overrides
from .archive import Archive, File, copies_that_count
from .gradebook import ABSENT, GRADED, LOOK, Row, write_grades
from .history import History
from .matching import match
from .pages import write_pages
from .results import Job, Results
from .rows import identify, make_row
from .submissions import read_submissions
from .work import Work

MOST_LINES = 20


def _read(assignment: Assignment, archive: Archive, sources: Sequence[Path]) -> list[File]:
    found = [(source.resolve(), read_submissions(source)) for source in sources]
    reading = (replace(archive.keep(file), source=source) for source, files in found for file in files)
    submissions = list(tqdm(reading, "Reading", unit=" files", delay=1, leave=False))
    files = list(match(assignment, submissions))
    for submission, file in zip(submissions, files, strict=True):
        identify(assignment, submission, file)
    return files


def _rows(
    assignment: Assignment,
    archive: Archive,
    history: History,
    new: Sequence[File],
    trusted: bool,
    sources: Sequence[Path],
) -> list[Row]:
    files, results = archive.by_student(), Results(assignment)
    named = {file.digest for file in new}
    jobs = {
        student: [
            Job(student, notebook, file.digest, Work(archive.notebook(file), template), file.digest in named)
            for notebook, template in assignment.templates.items()
            for file in copies_that_count(files[student.folder], notebook)
        ]
        for student in assignment.students
    }
    results.find([job for own in jobs.values() for job in own], trusted, [assignment.folder, *sources])
    rows = [
        make_row(
            assignment, results, student, files[student.folder], own, history.inherited.get(student.folder)
        )
        for student, own in jobs.items()
    ]
    lenders = {lender for own in files.values() for file in own for lender in file.lenders}
    for row in rows:
        if row.missing and row.student.folder in lenders and row.student.folder not in history.inherited:
            row.doubts.append("Their hand-out came back in a file that someone else sent.")
    return rows


def _apply(history: History, rows: Sequence[Row], by_hand: overrides.Overrides) -> None:
    for row in rows:
        history.review(row, by_hand)
    being_marked = {
        name for row in rows if row.handed_in for name, mark in row.marks.items() if mark.overridden
    }
    for row in rows:
        row.give_zeros(being_marked)


def _listed(lines: Sequence[str], where: str) -> Iterator[str]:
    yield from ("  " + "".join(c if c.isprintable() else " " for c in line) for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        yield f"  ... and {len(lines) - MOST_LINES} more{where}."


def grade(
    folder: Path, sources: Sequence[Path], trusted: bool = False, encoding: str = "utf-8"
) -> Iterator[str]:
    """Add the sources to what came before, write the results, and yield what the instructor should know."""
    assignment = Assignment.load(folder)
    if not assignment.students:
        raise Refusal(f"{folder} has no students. Add them: coursekit assign --roster FILE --out {folder}")
    if any(folder.resolve().is_relative_to(source.resolve()) for source in sources):
        raise Refusal(
            f"The submissions' folder holds {folder}, with its answer keys. Give them a folder of their own."
        )
    by_hand = overrides.read(assignment, encoding)
    history, archive = History.load(assignment, by_hand), Archive(assignment)
    new = _read(assignment, archive, sources)
    own_folders = [(folder / name).resolve() for name in ("release", "solutions")]
    trial = any(source.resolve().is_relative_to(own) for source in sources for own in own_folders)
    named_alone = {file.digest for file in new if file.source.endswith(".ipynb")}
    outdated = archive.add(new, named_alone, trial)
    rows = _rows(assignment, archive, history, new, trusted, sources)
    _apply(history, rows, by_hand)
    replaced = [] if trial else history.note(rows)
    if not trial:
        history.save(assignment)
    strays = [
        (file.name, file.remark) for files in archive.by_student().values() for file in files if file.remark
    ]
    write_grades(assignment, rows)
    write_pages(assignment, rows, strays, history.inherited)
    overrides.start(assignment)

    counts = Counter(row.status for row in rows)
    yield f"{counts[GRADED]} graded, {counts[ABSENT]} not submitted, {counts[LOOK]} need a look."
    doubts = [f"{row.student.label}: {doubt}" for row in rows for doubt in row.open_doubts]
    yield from _listed([*doubts, *(f"{name} {remark}." for name, remark in strays)], ", in the report")
    if replaced:
        yield f"{len(replaced)} mark(s) changed. {folder / 'history.csv'} has the old ones, and their files."
        yield from _listed(
            [
                f"{who}, {name}: {old:g} → {'?' if now is None else f'{now:g}'}"
                for _, who, name, old, now, *_ in replaced
            ],
            "",
        )
    if outdated:
        yield "These files were replaced by others, graded later. To go back to one, grade its copy alone."
        yield from _listed([f"{file.name}: {archive.path(file.digest)}" for file in outdated], "")
    if inherited := sum(
        row.student.folder in history.inherited and not any(m.file for m in row.marks.values())
        for row in rows
    ):
        yield f"{inherited} student(s) keep their earlier marks. Grade their files again to see them."
    if trial:
        yield "This was a trial on the assignment's own files. The next real grading forgets them."
    if unmarked := sum(mark.awaits_marking for row in rows if row.handed_in for mark in row.marks.values()):
        yield (
            f"{unmarked} written answer(s) in {folder / 'written'} do not count until they are marked in "
            f"{overrides.NAME}. Then run: coursekit grade {folder}"
        )
    yield f"See {folder / 'report.html'}, {folder / 'grades.csv'} and {folder / 'feedback'}."
