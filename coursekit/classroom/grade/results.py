"""Each answer's result, kept so that no later run changes it, and an interrupted run goes on."""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ...checker import Code, Exercise
from ..assignment import Assignment
from ..files import unwritable
from ..roster import Student
from ..sandbox.process import Sandbox
from .attempts import gather
from .marking import UNSURE, Result, decide, with_fitting_versions
from .work import Work

NAME = "results.jsonl"


class Job(NamedTuple):
    """One copy of one notebook. `digest` is its file's, and `again` asks to retry what was unsure."""

    student: Student
    notebook: str
    digest: str
    work: Work
    again: bool


class Results:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._path = assignment, assignment.folder / NAME
        self._private = hashlib.sha256(assignment.private_source.encode()).hexdigest()[:16]
        self._known: dict[str, Result] = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else []:
            with contextlib.suppress(ValueError, TypeError):  # a line that was cut short
                key, *fields = json.loads(line)
                self._known[key] = Result(*fields)

    def _key(self, job: Job, name: str) -> str:
        """A mended private exercise is graded afresh."""
        edition = self._private if name in self._assignment.private else ""
        return "/".join([job.student.folder, job.digest, name, edition])

    def of(self, job: Job, name: str) -> Result:
        return self._known[self._key(job, name)]

    def _note(self, job: Job, name: str, result: Result) -> None:
        self._known[self._key(job, name)] = result
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([self._key(job, name), *astuple(result)]))
        except OSError as cause:
            raise unwritable(self._path, cause) from None

    def _waiting(self, job: Job) -> Iterator[Exercise]:
        for name in self._assignment.asked_in(job.notebook):
            exercise = self._assignment.exercise(name, job.student)
            known = self._known.get(self._key(job, name))
            if not exercise.marked_by_hand and (known is None or (job.again and known.status == UNSURE)):
                yield exercise

    def find(self, jobs: Sequence[Job], trusted: bool, private: Sequence[Path]) -> None:
        """Grade whatever has no result yet."""
        waiting = [(job, exercises) for job in jobs if (exercises := list(self._waiting(job)))]
        if not waiting:
            return
        assignment = self._assignment
        cases = {name: assignment.cases(e) for name, e in assignment.exercises.items() if isinstance(e, Code)}
        with Sandbox(trusted, private) as sandbox:
            pool = ThreadPoolExecutor(min(os.process_cpu_count() or 1, 8))
            try:
                started = {
                    pool.submit(gather, sandbox, job.work, own, cases): (job, own) for job, own in waiting
                }
                for done in tqdm(
                    as_completed(started), "Grading", len(started), unit=" notebooks", mininterval=0.5
                ):
                    job, exercises = started.pop(done)
                    for exercise in exercises:  # here, since the checker's time limit needs the main thread
                        try:
                            own_cases, evidence = cases.get(exercise.name, ()), done.result()[exercise.name]
                            result = decide(exercise, own_cases, evidence, job.work)
                            result = with_fitting_versions(
                                result, assignment.exercises[exercise.name], own_cases, evidence
                            )
                        except Exception as cause:
                            result = Result(
                                UNSURE, f"The grader failed on this answer ({type(cause).__name__})."
                            )
                        self._note(job, exercise.name, result)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
