"""`coursekit grade`."""

from collections import Counter
from collections.abc import Iterator, Sequence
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


def _read(assignment: Assignment, archive: Archive, sources: Sequence[Path]) -> tuple[list[File], set[str]]:
    """The files in these sources, and the digests of those that were named one by one."""
    own_folders = [(assignment.folder / name).resolve() for name in ("release", "solutions")]
    found = [(source, read_submissions(source)) for source in sources]
    reading = ((source, archive.keep(file)) for source, files in found for file in files)
    submissions = list(tqdm(reading, "Reading", unit=" files", delay=1, leave=False))
    files = list(match(assignment, [submission for _, submission in submissions]))
    for (source, submission), file in zip(submissions, files, strict=True):
        identify(assignment, submission, file)
        file.source = str(source.resolve())
        file.trial = any(map(source.resolve().is_relative_to, own_folders))
    return files, {submission.digest for source, submission in submissions if source.suffix == ".ipynb"}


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
    lenders = {lender for own in files.values() for file in own for lender in file.lenders}
    return [
        make_row(assignment, results, history, student, files[student.folder], own, student.folder in lenders)
        for student, own in jobs.items()
    ]


def _apply(
    assignment: Assignment, history: History, rows: Sequence[Row], by_hand: overrides.Overrides
) -> None:
    for row in rows:
        row.apply(by_hand)
        row.stale = history.changed_since_marked(row)
    accepted = overrides.accepted_doubts(
        assignment, by_hand, {row.student: row.acceptable_doubts for row in rows}
    )
    being_marked = {
        name for row in rows if row.handed_in for name, mark in row.marks.items() if mark.overridden
    }
    for row in rows:
        row.seen = accepted.get(row.student, ())
        row.give_zeros(being_marked)


def _listed(lines: Sequence[str], where: str) -> Iterator[str]:
    yield from ("  " + "".join(c if c.isprintable() else "?" for c in line) for line in lines[:MOST_LINES])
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
    by_hand, history, archive = (
        overrides.read(assignment, encoding),
        History.load(assignment),
        Archive(assignment),
    )
    new, named_alone = _read(assignment, archive, sources)
    trial = any(file.trial for file in new)
    outdated = archive.add(new, named_alone)
    rows = _rows(assignment, archive, history, new, trusted, sources)
    _apply(assignment, history, rows, by_hand)
    replaced = [] if trial else history.note(rows)
    if not trial:
        history.save(assignment)
    strays = [
        (file.name, file.remark) for files in archive.by_student().values() for file in files if file.remark
    ]
    write_grades(assignment, rows)
    write_pages(assignment, rows, strays)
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
        yield "Later work still counts in place of these files. To go back to one, grade its copy alone."
        yield from _listed([f"{file.name}: {archive.path(file.digest)}" for file in outdated], "")
    if inherited := sum(
        row.student.folder in history.inherited and not any(m.file for m in row.marks.values())
        for row in rows
    ):
        yield f"{inherited} student(s) keep the marks that grades.csv gave them before."
    if trial:
        yield "This was a trial on the assignment's own files. The next real grading forgets them."
    if unmarked := sum(mark.awaits_marking for row in rows if row.handed_in for mark in row.marks.values()):
        yield (
            f"{unmarked} written answer(s) in {folder / 'written'} do not count until they are marked in "
            f"{overrides.NAME}. Then run: coursekit grade {folder}"
        )
    yield f"See {folder / 'report.html'}, {folder / 'grades.csv'} and {folder / 'feedback'}."
