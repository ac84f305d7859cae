"""From the evidence on one answer to its result. docs/teaching.md states these rules.

The checker of self-study does the judging. What is decided here is which version of the answer it judges,
and whether a failure is certain enough to cost the points without anyone having looked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...checker import Case, Code, Exercise, Verdict, wire
from ...checker.worked import form_fault
from .attempts import Attempt, Evidence
from .work import Work

UNSURE = "unsure"
_NO_RECORD = "No check's output was saved, so the notebook was run from the top."
# The errors that a function raises on any machine. Others may come of a missing file, package or cell.
_OWN_ERRORS = {
    "",
    "ValueError",
    "TypeError",
    "IndexError",
    "KeyError",
    "AxisError",
    "LinAlgError",
    "AssertionError",
    "ZeroDivisionError",
    "OverflowError",
    "UnboundLocalError",
    "RecursionError",
    "NotImplementedError",
}


@dataclass(frozen=True)
class Result:
    """`status` is a verdict's, or "unsure" if a person must decide.

    `value` is a worked answer, encoded; or the other versions for which a function would be right.
    """

    status: str
    diagnosis: str = ""
    mistakes: Sequence[str] = ()
    value: Any = None

    @classmethod
    def of(cls, verdict: Verdict, value: Any = None) -> "Result":
        if verdict.status == "not tried":
            return NOT_TRIED
        return cls(verdict.status, verdict.diagnosis, verdict.mistakes, wire.encode(value))

    def doubted(self, *reasons: str) -> "Result":
        return Result(UNSURE, " ".join([*reasons, self.diagnosis]).strip())


NOT_TRIED = Result("not tried", "No finished answer was found.")


def _judged(exercise: Exercise, cases: Sequence[Case], attempt: Attempt) -> Result:
    if attempt.stopped:
        return Result("failed", f"{attempt.stopped}.")
    if not isinstance(exercise, Code):
        return Result.of(exercise.check(attempt.value), attempt.value)
    if attempt.obstacle:
        return Result.of(exercise.refusal(attempt.obstacle))
    return Result.of(exercise.judge(cases, attempt.outcomes, secret=True))


def _fails_anywhere(attempt: Attempt) -> bool:
    return not attempt.stopped and all(
        got.error in _OWN_ERRORS and not got.borrowed for got in attempt.outcomes
    )


def _against_its_check(exercise: Code, cases: Sequence[Case], evidence: Evidence) -> Result:
    """A function that was checked, and of which no version is right."""
    record, attempt = evidence.record, evidence.recorded
    assert record
    if attempt is None:
        if record.status == "failed":
            return Result("failed", record.diagnosis[:1000])
        return Result(UNSURE, "Its check accepted it, but what was checked could not be run again here.")
    result = _judged(exercise, cases, attempt)
    if record.status == "failed" or record.version != str(exercise.version):
        return result
    certain = _fails_anywhere(attempt)
    if record.status == "passed":  # then only a wrong value on a hidden case is a reason to disagree
        public = len(exercise.cases())
        ran = bool(attempt.outcomes) and not any(got.error for got in attempt.outcomes)
        certain = certain and ran and exercise.accepts(cases[:public], attempt.outcomes[:public])
    if not certain:
        return result.doubted("Its check accepted it, but here it does not run as it did there.")
    return replace(
        result, diagnosis=f"It passes its check's cases, but not all of the others. {result.diagnosis}"
    )


def _function(
    exercise: Code, cases: Sequence[Case], evidence: Evidence, begun: list[tuple[Attempt, Result]]
) -> Result:
    if any(attempt and attempt.right for attempt in [evidence.recorded, *evidence.versions]):
        return Result("passed", f"It agrees with ours on all {len(cases)} cases.")
    if evidence.record:
        return _against_its_check(exercise, cases, evidence)
    doubtful = [result for attempt, result in begun if not _fails_anywhere(attempt)]
    last = begun[-1][1] if begun else NOT_TRIED
    if doubtful or evidence.troubles:
        return (doubtful or [last])[-1].doubted(_NO_RECORD, *evidence.troubles[:2])
    return last


def _worked(exercise: Exercise, evidence: Evidence, begun: list[tuple[Attempt, Result]]) -> Result:
    # The name may have been used again, for something that is no answer at all.
    formed = [result for attempt, result in begun if form_fault(attempt.value, **exercise.form) is None]
    versions = formed or [result for _, result in begun]
    checked = _judged(exercise, (), evidence.recorded) if evidence.recorded else None
    right = [result for result in filter(None, [checked, *versions]) if result.status == "passed"]
    if right and exercise.checked_in_handout:  # the student could see which version is right
        return right[0]
    if checked:
        may_be_mended = evidence.troubles and checked.status != "passed"
        if may_be_mended or any(result.status != checked.status for result in versions):
            return Result(UNSURE, "It was changed after its last check, so we cannot tell which is meant.")
        return checked
    last = versions[-1] if versions else NOT_TRIED
    if last.status == "passed":
        return last
    if right and exercise.can_be_guessed:
        return Result(UNSURE, f"{_NO_RECORD} It holds a right answer, and below that a wrong one.")
    if right:
        return right[0]
    if evidence.troubles or any(attempt.stopped for attempt, _ in begun):
        return last.doubted(_NO_RECORD, *evidence.troubles[:2])
    return last


def decide(exercise: Exercise, cases: Sequence[Case], evidence: Evidence, work: Work) -> Result:
    judged = [(attempt, _judged(exercise, cases, attempt)) for attempt in evidence.versions]
    begun = [(attempt, result) for attempt, result in judged if result is not NOT_TRIED]
    if isinstance(exercise, Code):
        result = _function(exercise, cases, evidence, begun)
    else:
        result = _worked(exercise, evidence, begun)
    faults = [work.code[number].fault for number in work.answer_cells(exercise.name) if number in work.code]
    return Result("failed", max(faults)) if result is NOT_TRIED and any(faults) else result


def with_fitting_versions(
    result: Result, lessons: Exercise, cases: Sequence[Case], evidence: Evidence
) -> Result:
    """`lessons` is the exercise as its lesson has it, which is version 0."""
    if result.status != "failed" or not isinstance(lessons, Code) or not lessons.versions:
        return result
    tries = [
        attempt.outcomes
        for attempt in (evidence.recorded, *evidence.versions)
        if attempt and attempt.outcomes
    ]
    versions = [lessons, *map(lessons.in_version, range(1, lessons.version_count + 1))]
    return replace(result, value=[v.version for v in versions if any(v.accepts(cases, got) for got in tries)])
