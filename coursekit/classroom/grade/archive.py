"""handed_in/: every notebook that was ever given to `grade`, and which of them count now.

Files are only added. A student's newer copy of a notebook replaces their older one, and nobody else's.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ...lessons.cells import Notebook
from ..assignment import Assignment
from ..files import Refusal, read_record, write, write_record
from .submissions import Submission, parse

FOLDER = "handed_in"


@dataclass
class File:
    """`student` is a student's folder, or "". They are told of a `doubt`, but not of a `remark`."""

    name: str
    digest: str
    fault: str = ""
    student: str = ""
    doubt: str = ""
    remark: str = ""
    lenders: list[str] = field(default_factory=list)  # the others whose hand-out it holds
    notebooks: list[str] = field(default_factory=list)  # those of which it is a copy
    begun: bool = False
    source: str = ""  # the folder or zip that it was in
    run: int = 0  # which use of `grade` brought it
    trial: bool = False  # it is one of the assignment's own hand-outs or keys


def copies_that_count(files: Sequence[File], notebook: str) -> list[File]:
    """Of one student's files. An untouched copy replaces no work."""
    copies = [file for file in files if notebook in file.notebooks]
    copies = [file for file in copies if file.begun] or copies[-1:]
    return [file for file in copies if file.run == copies[-1].run]


def _in_use(files: Sequence[File]) -> list[File]:
    notebooks = {notebook for file in files for notebook in file.notebooks}
    counting = [copy for notebook in notebooks for copy in copies_that_count(files, notebook)]
    latest = max((file.run for file in counting), default=0)
    return [file for file in files if file in counting or file.run >= latest]


class Archive:
    def __init__(self, assignment: Assignment) -> None:
        self.folder = assignment.folder / FOLDER
        self._files = (
            read_record(self.folder / "index.json", lambda stored: [File(**f) for f in stored["files"]]) or []
        )
        self._notebooks: dict[str, Notebook] = {}

    def path(self, digest: str) -> Path:
        return self.folder / f"{digest}.ipynb"

    def keep(self, submission: Submission) -> Submission:
        """Copy a notebook here, so that its content need not stay in memory."""
        if submission.notebook:
            self._notebooks[submission.digest] = submission.notebook
            if not self.path(submission.digest).exists():
                write(self.path(submission.digest), submission.content)
        return replace(submission, content=b"")

    def notebook(self, file: File) -> Notebook:
        if file.digest in self._notebooks:
            return self._notebooks[file.digest]
        stored = parse(file.name, self.path(file.digest).read_bytes())
        if stored.digest != file.digest or stored.notebook is None:
            raise Refusal(
                f"{self.path(file.digest)} has been changed. Delete it and grade {file.name} again."
            )
        return stored.notebook

    def by_student(self) -> dict[str, list[File]]:
        """The files that count now, and any that came with them or later. Those of nobody are under ""."""
        found: dict[str, list[File]] = defaultdict(list)
        for file in self._files:
            found[file.student].append(file)
        return defaultdict(
            list, {student: _in_use(files) if student else files for student, files in found.items()}
        )

    def add(self, files: Sequence[File], insisted: Container[str]) -> list[File]:
        """Take in one run's files. Return the outdated, which count again only if `insisted` on."""
        run = 1 + max((file.run for file in self._files), default=0)
        # A trial lasts until the next real grading, or the next trial of that student.
        ending = {file.student for file in files if file.trial} or {file.student for file in self._files}
        self._files = [file for file in self._files if not (file.trial and file.student in ending)]
        digests = {file.digest for file in files}
        self._files = [file for file in self._files if file.student or file.digest not in digests]
        outdated: list[File] = []
        for student in dict.fromkeys(file.student for file in files):
            new = [replace(file, run=run) for file in files if file.student == student]
            if student and not any(file.digest in insisted for file in new):
                new = self._new_among(new, outdated)
            self._files += new
        write_record(self.folder / "index.json", {"files": list(map(asdict, self._files))})
        return outdated

    def _new_among(self, files: list[File], outdated: list[File]) -> list[File]:
        """Grading an old download again must not undo what came after it."""
        earlier = [file for file in self._files if file.student == files[0].student]
        runs: dict[int, set[str]] = defaultdict(set)
        for file in earlier:
            runs[file.run].add(file.digest)
        replaced = {file.digest for file in earlier} - {file.digest for file in _in_use(earlier)}
        outdated += [file for file in files if file.digest in replaced and file.begun]
        repeated = [run for run, digests in runs.items() if digests == {file.digest for file in files}]
        last_sources = {file.source for file in earlier if file.run == max(runs)}
        if repeated and repeated[-1] == max(runs):  # the same files, perhaps under better names
            self._files = [file for file in self._files if not (file in earlier and file.run == repeated[-1])]
        elif repeated and not last_sources <= {file.source for file in files}:  # or one was deleted
            return []
        return [file for file in files if file.digest not in replaced]
