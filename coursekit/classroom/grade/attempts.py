"""Running a student's answers: what their checks recorded, or else their cells from the top."""

import builtins
import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...checker import Case, Code, Exercise, wire
from ...checker.mistakes import plain_source
from ...checker.record import Record
from ...checker.running import Outcome, run_cases
from ...checker.values import plain
from ..sandbox.process import Process, Sandbox, Stopped
from .statements import ANY_NAME
from .work import Step, Work

STATEMENT_SECONDS = 10.0
MOST_STOPS = 3  # statements that run out of time or end Python, before the rest are given up
MOST_VERSIONS = 12
_KNOWN_ERRORS = {"", "TooSlow", "AxisError", "LinAlgError", *dir(builtins)}


@dataclass
class Attempt:
    """One version of an answer."""

    value: Any = None  # of a worked answer
    outcomes: list[Outcome] = field(default_factory=list)  # of a function
    obstacle: str = ""  # why the function could not be called
    stopped: str = ""  # why it gave no outcomes
    right: bool = False

    @property
    def lacks_a_name(self) -> bool:
        return any(outcome.error == "NameError" for outcome in self.outcomes)


@dataclass
class Evidence:
    """All that is known of one answer. `troubles` failed here, and may have worked for the student."""

    record: Record | None
    edited: bool
    recorded: Attempt | None = None
    versions: list[Attempt] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def _error(sent: Any) -> str:
    return str(sent) if str(sent) in _KNOWN_ERRORS else "an exception"


def _outcome(sent: Any, arguments: int, sources: str) -> Outcome:
    """With no words of the answer's own choosing where feedback would quote them: they could be a case."""
    try:
        line = str(sent["line"])
        return Outcome(
            value=plain(sent["value"]),
            error=_error(sent["error"]),
            detail=str(sent["detail"]),
            line=line[:200] if line in sources else "",
            altered=tuple(k for k in range(arguments) if k in sent["altered"]),
            printed="something" if sent["printed"] else "",
            borrowed=str(sent["borrowed"])[:40],
        )
    except (TypeError, KeyError, ValueError, IndexError):
        raise Stopped("What it gave back was not a result at all") from None


class _Runner:
    """A process that starts when it is first needed, and again, with the steps so far, after it has ended."""

    def __init__(self, sandbox: Sandbox, work: Work) -> None:
        self._sandbox, self._work = sandbox, work
        self._exit = contextlib.ExitStack()
        self._process: Process | None = None
        self._done: list[Step] = []

    def close(self) -> None:
        self._exit.close()
        self._process = None

    def ask(self, request: str, *arguments: Any, functions: Sequence[Any] = ()) -> Any:
        try:
            if self._process is None:
                self._process = self._exit.enter_context(self._sandbox.process())
                for step in self._done:
                    self._process.ask(*self._request(step))
            return self._process.ask(request, *arguments, functions=functions)
        except Stopped:
            self.close()
            raise

    def _request(self, step: Step) -> tuple[Any, ...]:
        return "run", self._work.code[step.number].python, step.place, STATEMENT_SECONDS

    def run(self, step: Step) -> str:
        """The kind of error, if there is one."""
        try:
            error = _error(self.ask(*self._request(step)))
        except Stopped:
            return "Stopped"
        if error != "TooSlow":
            self._done.append(step)
        return error

    def call(self, exercise: Code, cases: Sequence[Case], sources: str) -> Attempt:
        """Try the function that was last selected or restored."""
        through = plain_source(exercise.through) if exercise.through else ""

        def run(case: Case) -> Outcome:
            functions: list[Any] = []
            sent = self.ask("case", wire.encode(case, functions), through, functions=functions)
            return _outcome(sent, len(exercise.parameters), sources)

        try:
            if obstacle := str(self.ask("obstacle", len(exercise.parameters))):
                return Attempt(obstacle=obstacle)
            outcomes = run_cases(run, cases)
        except Stopped as cause:
            self.close()
            return Attempt(stopped=str(cause))
        return Attempt(outcomes=outcomes, right=exercise.accepts(cases, outcomes))


def _recorded(runner: _Runner, exercise: Exercise, cases: Sequence[Case], record: Record) -> Attempt | None:
    """The record's answer, or None if it holds none that can be used here."""
    with contextlib.suppress(Stopped, TypeError, ValueError, KeyError, OverflowError):
        if not isinstance(exercise, Code):
            return Attempt(value=wire.decode(record.value))
        if record.function and not runner.ask("restore", record.function, STATEMENT_SECONDS):
            return runner.call(exercise, cases, record.source)
    return None


def _settled(exercise: Exercise, evidence: Evidence) -> bool:
    """Whether running the notebook could add nothing to the record."""
    record, recorded = evidence.record, evidence.recorded
    if record is None or not isinstance(exercise, Code):
        return recorded is not None and not evidence.edited
    if recorded and recorded.right:
        return True
    ran_cleanly = recorded is not None and not any(outcome.error for outcome in recorded.outcomes)
    return not evidence.edited and (record.status == "failed" or ran_cleanly)


def _after_each_cell(runner: _Runner, work: Work, failed: dict[Step, str]) -> Iterator[set[str]]:
    """Run the notebook, and yield the names that each own cell sets. An error stops only its statement."""
    steps = list(work.steps())
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        stops = sum(error in ("Stopped", "TooSlow") for error in failed.values())
        if error := runner.run(step) if stops < MOST_STOPS else "Stopped":
            failed[step] = error
        if step.number in work.own and (following is None or following.number != step.number):
            yield work.code[step.number].sets
    yield set()  # a helper may be the lesson's, and stand below the last of them
    # A cell may stand above one that it needs.
    early = {step.number for step, error in failed.items() if error == "NameError" and step.statement.sets}
    for number in sorted(early & work.own):
        for step in steps:
            if step.number == number and failed.get(step) not in ("Stopped", "TooSlow"):
                runner.run(step)
        yield work.code[number].sets


def _troubles(work: Work, exercise: Exercise, failed: dict[Step, str]) -> Iterator[str]:
    yield from work.uncertainties(exercise.name)
    names = work.names_behind(exercise.name)
    for step, error in failed.items():
        if step.statement.sets & {*names, ANY_NAME}:
            what = "did not finish" if error in ("Stopped", "TooSlow") else f"raised {error}"
            yield f"Cell {step.number + 1}, which it may need, {what} here."


def _from_the_top(
    runner: _Runner,
    work: Work,
    exercises: Sequence[Exercise],
    cases: Mapping[str, Sequence[Case]],
    found: dict[str, Evidence],
) -> None:
    """Add each version that an answer has on the way down the notebook."""
    failed: dict[Step, str] = {}
    seen: dict[str, Any] = {}
    sources = "\n".join(parsed.python for parsed in work.code.values())
    for just_set in _after_each_cell(runner, work, failed):
        for exercise in exercises:
            name, versions = exercise.name, found[exercise.name].versions
            if any(version.right for version in versions) or len(versions) > MOST_VERSIONS:
                continue
            try:
                state = str(runner.ask("select", name))
                if state and state == seen.get(name):
                    continue
                seen[name] = state
                if versions and versions[-1].lacks_a_name and name not in just_set:
                    versions.pop()  # the same function, whose helper has come since
                if isinstance(exercise, Code):
                    versions.append(runner.call(exercise, cases[name], sources))
                else:
                    versions.append(Attempt(runner.ask("value")))
            except Stopped as cause:
                versions.append(Attempt(stopped=str(cause)))
    for exercise in exercises:
        found[exercise.name].troubles += _troubles(work, exercise, failed)
        if len(found[exercise.name].versions) > MOST_VERSIONS:
            found[exercise.name].troubles.append(
                "The notebook holds too many versions of it to try them all."
            )


def gather(
    sandbox: Sandbox, work: Work, exercises: Sequence[Exercise], cases: Mapping[str, Sequence[Case]]
) -> dict[str, Evidence]:
    """The evidence on each of these exercises, from one notebook."""
    found = {}
    with contextlib.closing(_Runner(sandbox, work)) as runner:
        for exercise in exercises:
            name = exercise.name
            record = work.record(name)
            found[name] = Evidence(record, work.edited_since_check(name))
            if record:
                found[name].recorded = _recorded(runner, exercise, cases.get(name, ()), record)
        if unsettled := [exercise for exercise in exercises if not _settled(exercise, found[exercise.name])]:
            _from_the_top(runner, work, unsettled, cases, found)
    return found
