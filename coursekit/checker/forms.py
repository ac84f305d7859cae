"""The checks in a hand-out that must not give the answer away. With a `name`, each leaves its record."""

from collections.abc import Sequence
from typing import Any

from .code import NOT_TRIED, broken_rule
from .evidence import evidence
from .record import recorded
from .running import Case, run_case
from .values import close
from .verdict import Verdict
from .worked import Shapes, form_fault

_LATER = "Whether it is right is settled when it is graded."


def _examples(answer: Any, examples: Sequence[tuple[Case, Any]]) -> Verdict:
    if not callable(answer):
        return Verdict("failed", "The answer must be a function.")
    for case, wanted in examples:
        got = run_case(answer, case)
        if got.error == "NotImplementedError":
            return NOT_TRIED
        if got.error or not close(wanted, got.value):
            yours = f"({got.error}: {got.detail})" if got.error else got.value
            return Verdict(
                "failed", "It differs on this example.", evidence({"arguments": case}, wanted, yours)
            )
        if got.altered or got.borrowed:
            return broken_rule([got], [f"argument {k + 1}" for k in range(len(case))])
    return Verdict("well formed", f"It agrees on the {len(examples)} public example(s). {_LATER}")


def check_form(answer: Any, *, letters: str = "", shapes: Shapes | None = None, name: str = "") -> Verdict:
    """Whether an answer is one of these letters, or has named parts of these shapes."""
    fault = form_fault(answer, letters, shapes)
    verdict = Verdict("well formed", f"The form is right. {_LATER}") if fault is None else fault
    return recorded(name, answer, lambda: verdict)


def check_examples(answer: Any, examples: Sequence[tuple[Case, Any]], name: str = "") -> Verdict:
    """Whether a function gives these results for these arguments."""
    return recorded(name, answer, lambda: _examples(answer, examples))
