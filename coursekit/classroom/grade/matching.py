"""Whose file is it? The platform's name for it says who sent it, and the hand-out whose it was."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..assignment import Assignment
from ..roster import Student
from .archive import File
from .submissions import Submission

# Canvas: leeann_LATE_1234_56789_file.ipynb. Moodle: Ann Lee_1234_assignsubmission_file_/file.ipynb.
_PLATFORM = re.compile(r"(?:^|/)([^/]*?)_(?:(?i:late)_)?(\d+)_(?:\d+_|assignsubmission_)")


def _squashed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


class _Senders:
    def __init__(self, assignment: Assignment) -> None:
        self.notebooks = list(assignment.templates)
        self.folders = {unicodedata.normalize("NFC", s.folder): s for s in assignment.students}
        self.ids = {s.id.casefold(): s for s in assignment.students if s.id}
        self.names: dict[str, set[Student]] = defaultdict(set)
        for student in assignment.students:
            words = student.name.split()
            for k in range(len(words)):  # the surname may come first
                self.names[_squashed("".join(words[k:] + words[:k]))].add(student)
        self.names.pop("", None)

    def _named(self, text: str) -> Student | None:
        found = self.names.get(_squashed(text), set())
        return next(iter(found)) if len(found) == 1 else None

    def of(self, path: str) -> Student | None:
        if platform := _PLATFORM.search(path):
            if sender := self.ids.get(platform[2]):
                return sender
            if sender := self._named(platform[1]):
                return sender
        *folders, file = unicodedata.normalize("NFC", path).split("/")
        stem = re.sub(r"(\s*\(\d+\))?\.\w+$", "", file)
        for notebook in self.notebooks:
            stem = stem.replace(notebook, "")
        parts = [*folders[::-1], stem]
        # Only a long id is sought inside a name: 5 may be a lesson, or a version.
        words = [] if platform else [w for part in parts for w in re.split(r"[\W_]+", part) if len(w) > 2]
        senders = [self.ids.get(text.strip("_- ").casefold()) for text in parts + words]
        senders += [self.folders.get(part) or self._named(part) for part in parts]
        return next(filter(None, senders), None) or self._named(stem.partition("_")[0])


def match(assignment: Assignment, submissions: Sequence[Submission]) -> Iterator[File]:
    """Each submission with its student, if it has one, and with whatever is amiss about that."""
    senders = _Senders(assignment)
    owners_by_code = {assignment.code(student): student for student in assignment.students}
    sent_under = {file: found[2] for file in submissions if (found := _PLATFORM.search(file.name))}
    roster_has_those_ids = any(id_ in senders.ids for id_ in sent_under.values())
    for submission in submissions:
        source = submission.source
        file = File(submission.name, submission.digest, submission.fault, source=str(source))
        # What was named may itself be one student's folder, or lie in it.
        around = source.parent.name if source.suffix == ".ipynb" else source.name
        sender = senders.of(submission.name) or senders.of(f"{around}/file")
        codes = sorted({code for code, _ in submission.codes})
        owners = [owners_by_code[code] for code in codes if code in owners_by_code]
        unknown_id = (
            roster_has_those_ids and submission in sent_under and sent_under[submission] not in senders.ids
        )
        if sender is None and len(owners) == 1 and not (unknown_id and owners[0].id):
            sender = owners[0]
        others = [owner for owner in owners if owner != sender]
        whose = " and ".join(owner.label for owner in others)
        file.student, file.lenders = sender.folder if sender else "", [owner.folder for owner in others]
        if sender and others:
            file.doubt = "holds another student's hand-out"
            file.remark = f"was sent by {sender.label}, and holds the hand-out of {whose}"
        elif sender and unknown_id and sender.id:
            file.doubt = "was sent under another id than the roster's"
        elif others:
            file.remark = f"is from nobody on the roster, and holds the hand-out of {whose}"
        elif not sender:
            file.remark = " and ".join(filter(None, [file.fault, "fits nobody on the roster"]))
        yield file
