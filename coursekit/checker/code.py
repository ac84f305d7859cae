"""Exercises that are answered with a function, and how its results are judged."""

import contextlib
import functools
import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from . import repairs, wire
from .evidence import evidence
from .exercise import Exercise
from .mistakes import Function, Mistake, define, explain, plain_source, wrong_versions
from .observations import Trial, about_shape, observations
from .running import SECONDS, Case, Outcome, obstacle, run_case, run_cases
from .slips import common_slips
from .values import close, flat, literal, misshapen, same_types, tidy
from .verdict import Verdict
from .versions import Version

_TRIAL_SECONDS = 0.05  # a changed function may loop for ever, so it gets far less time than an answer does
_ADVICE = {
    "Tensor": "A tensor knows `+ - * / ** @`, indexing, `.shape`, `.sum`, `.mean` and `.reshape`. "
    "NumPy's own functions do not work on it.",
    "'generator'": "NumPy needs a list here. Put square brackets around the `... for ... in ...`.",
    "matmul": "In `A @ B`, the columns of A must be as many as the rows of B. Write down both shapes.",
    "not aligned": "In a product, the columns of the first must be as many as the rows of the second.",
    "broadcast": "The two shapes in that message do not fit. On arrays, `+`, `-`, `*` and `/` work entry by "
    "entry. A row's sum needs `keepdims=True` to stay a column. Arrays are joined by `np.concatenate`, "
    "and a matrix product is `@`.",
    "truth value": "`if` needs one True or False, and got an array. Use the comparison itself, "
    "or `np.where`.",
    "converted to Python scalars": "That function takes one number, and got an array. "
    "Use NumPy's version of it.",
    "xor": "In Python, a power is `**`, not `^`.",
    "for ^": "In Python, a power is `**`, not `^`.",
    "not defined": "Check its spelling. If it is a helper, run the cell that defines it.",
    "out of": "Compare that index with the length. The last place is the length minus 1.",
    "as a data type": "A shape is one argument, in brackets of its own: `np.zeros((rows, columns))`.",
    "stack() takes": "The arrays go in one list: `np.column_stack([a, b])`.",
    "is not callable": "That name holds a value, and not a function. Has a variable taken a function's name?",
    "same number of dimensions": "A vector is not a column. `np.column_stack` accepts both.",
}


def tenths(rng: np.random.Generator, *shape: int, low: float = -2, high: float = 2) -> Any:
    """Random numbers with one decimal, never 0 or ±1, which hide mistakes. Easy to follow by hand."""
    choices = [k / 10 for k in range(round(10 * low), round(10 * high) + 1) if k not in (-10, 0, 10)]
    return rng.choice(choices, shape) if shape else float(rng.choice(choices))


@dataclass(frozen=True, kw_only=True, repr=False)
class Code(Exercise):
    """`draw` yields the cases, as tuples of arguments, smallest first. `parts` names what a tuple returns.

    With `through`, a case is the arguments of `through(answer, ...)`, which calls the answer as it needs to.
    """

    kind = "code"
    checked_in_handout = True
    reference: Function
    draw: Callable[[np.random.Generator], Iterable[Case]]
    mistakes: Sequence[Mistake] = ()
    parts: Sequence[str] = ()
    through: Function | None = None
    versions: Sequence[Version] = ()
    edited_source: str = ""  # of a version

    @property
    def version_count(self) -> int:
        return len(self.versions)

    @functools.cached_property
    def _made(self) -> dict[int, Self]:
        return {}

    def in_version(self, version: int) -> Self:
        if not self.versions:
            return super().in_version(version)
        if version not in self._made:
            chosen = self.versions[(version - 1) % len(self.versions)]
            source = chosen.made_from(self.source())
            self._made[version] = replace(
                self,
                version=version,
                versions=(),
                task=f"**Your version.** {chosen.text} All the rest is as above.",
                reference=define(source),
                edited_source=source,
                mistakes=chosen.all_mistakes(self.source(), self.mistakes),
                explanation="",
            )
        return self._made[version]

    def statement(self, seed: int = 0) -> str:
        return self.task if self.version else super().statement(seed)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def cases(self, seed: int = 0) -> list[Case]:
        return list(self.draw(np.random.default_rng([seed, *self.name.encode()])))

    def source(self, seed: int = 0) -> str:
        return self.edited_source or plain_source(self.reference)

    @property
    def minutes(self) -> int:
        return 5 + 2 * (len(self.source().splitlines()) - 1)

    def stub(self) -> str:
        docstring = f'    """{self.reference.__doc__}"""\n' if self.reference.__doc__ else ""
        return f"def {self.name}({', '.join(self.parameters)}):\n{docstring}    raise NotImplementedError"

    def solution_region(self, stub: str) -> str:
        heading, body = stub.rpartition("raise NotImplementedError")[0], self.source().partition("\n")[2]
        return f"{heading}### BEGIN SOLUTION\n{body}    ### END SOLUTION"

    def form_check(self) -> str:
        """Up to three cases with their results. A case that every seed draws is kept for grading."""
        fixed = set(map(literal, self.cases(1)))
        cases = [case for case in self.cases() if literal(case) not in fixed and not any(map(callable, case))]
        shown = [] if self.through else cases[:3]
        examples = "".join(f"    {literal((case, self.expected(case)))},\n" for case in shown)
        return f'ck.exercises.check_examples({self.name}, [\n{examples}], name="{self.name}")'

    def validate(self) -> None:
        if not self.task and not self.reference.__doc__:
            raise ValueError('it needs task="...", the question as the student reads it')
        if self.reference.__name__ != self.name:
            raise ValueError(f"its reference must be a function called {self.name}")
        if not wire.encode(self.cases(), []):
            raise ValueError("its draw gives no cases")
        wrong_versions(self.source(), tuple(self.mistakes))
        self._validate_solution()

    def expected(self, case: Case) -> Any:
        return self.through(self.reference, *case) if self.through else self.reference(*case)

    def run(self, answer: Function, cases: Sequence[Case], seconds: float = SECONDS) -> list[Outcome]:
        return run_cases(lambda case: run_case(answer, case, self.through, seconds), cases)

    def check(self, answer: Any, seed: int = 0) -> Verdict:
        if answer is self.reference:
            return Verdict(
                "failed", "This is the course's own function, from `ck.use`. Run your answer cell again."
            )
        if reason := obstacle(answer, len(self.parameters)):
            return self.refusal(reason)
        cases = self.cases(seed)
        outcomes = self.run(answer, cases)
        verdict = self.judge(cases, outcomes)
        if verdict is NOT_TRIED and _has_code_after_the_stub(answer):
            return Verdict(
                "failed", "Delete the line `raise NotImplementedError`. The code after it never runs."
            )
        if verdict.status != "failed" or self._only_breaks_a_rule(cases, outcomes):
            return verdict
        # A listed mistake is known only by its results, so its place in this code is still worth showing.
        is_named = len(verdict.mistakes) == 1
        if not (located := self._locate(answer, seed, is_named)):
            return verdict
        words, lines = located
        if is_named:
            return replace(
                verdict, diagnosis=f"{verdict.diagnosis}\n{words}", evidence=f"{lines}\n\n{verdict.evidence}"
            )
        verdict = self.judge(cases, outcomes, guess=False)
        return Verdict("failed", f"{words}\n{verdict.diagnosis}", f"{lines}\n\n{verdict.evidence}")

    def _only_breaks_a_rule(self, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
        return all(close(self.expected(case), got.value) for case, got in zip(cases, outcomes, strict=True))

    def _locate(self, answer: Function, seed: int, is_named: bool) -> tuple[str, str] | None:
        # Many sets of cases, so that no change passes by chance.
        trials = [(case, self.expected(case)) for k in range(8) for case in self.cases(seed + k)]

        def is_right(mended: Function) -> bool:
            strict = np.errstate(divide="raise", invalid="raise")(mended)  # LAPACK prints if it meets NaN
            for k, (case, wanted) in enumerate(trials):
                got = run_case(strict, case, self.through, _TRIAL_SECONDS)
                if got.altered or not close(wanted, got.value):
                    trials.insert(0, trials.pop(k))  # the next change is likely to fail on this case too
                    return False
            return True

        return repairs.locate(answer, self.source(), is_right, is_named)

    def refusal(self, obstacle: str) -> Verdict:
        """The verdict on an answer that cannot be run."""
        if obstacle == "blank":
            return NOT_TRIED
        if obstacle == "not a function":
            call = f'ck.check("{self.name}", {self.name})'
            return Verdict("failed", f"Give the function itself, with no brackets: `{call}`.")
        return Verdict(
            "failed", f"It must take the arguments `({', '.join(self.parameters)})`, in that order."
        )

    def accepts(self, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
        """Whether these outcomes are those of a right answer."""
        return all(
            not (got.error or got.altered or got.borrowed) and close(self.expected(case), got.value)
            for case, got in zip(cases, outcomes, strict=True)
        )

    def judge(
        self, cases: Sequence[Case], outcomes: Sequence[Outcome], secret: bool = False, guess: bool = True
    ) -> Verdict:
        """The verdict on what an answer gave for these cases. If they are `secret`, it quotes none of it.

        Without `guess`, it does not say which mistake would give these results.
        """
        if self.accepts(cases, outcomes):
            return Verdict("passed", f"It agrees with ours on all {len(cases)} cases.")
        if all(outcome.error == "NotImplementedError" for outcome in outcomes):
            return NOT_TRIED
        trials = [(case, self.expected(case), got) for case, got in zip(cases, outcomes, strict=True)]
        failures = [
            (case, wanted, got) for case, wanted, got in trials if got.error or not close(wanted, got.value)
        ]
        if not failures:
            return broken_rule(outcomes, self.parameters)

        broken = [failure for failure in failures if self._malformed(*failure[1:])]
        # An axis of length 1 disguises what went wrong with a shape.
        case, wanted, got = (
            [failure for failure in broken if _has_no_axis_of_1(failure[0])] or broken or failures
        )[0]
        names = list(inspect.signature(self.through).parameters)[1:] if self.through else self.parameters
        yours = f"({got.error})" if got.error else got.value
        shown = f"{'A' if broken else 'The smallest'} case that shows it:\n"
        shown += evidence(dict(zip(names, case, strict=True)), wanted, yours)
        if got.printed:
            shown += f"\n\nIt printed:\n{got.printed}"
        shown = "" if secret else shown
        if guess and (made := self._recognised(trials)):
            return Verdict("failed", explain(made), shown, tuple(mistake.name for mistake in made))
        values = [Trial(case, wanted, got.value) for case, wanted, got in trials]
        if fault := self._malformed(wanted, got, secret):
            piece = "" if secret else about_shape(Trial(case, wanted, got.value), values, names, self.parts)
            return Verdict("failed", f"{fault} {piece}".strip(), shown)
        slip = self._common_slip(values, secret) if guess else ()
        remarks = [*slip, *observations(values, names, self.parts)]
        return Verdict("failed", " ".join(remarks), shown)

    def adapted(self, answer: Function) -> Function:
        """A right answer, its results converted if they are lists where ours are arrays, or the like."""
        if self.through:
            return answer
        case = self.cases()[-1]
        like = self.reference(*case)
        with contextlib.redirect_stdout(None):
            if same_types(answer(*case), like):
                return answer
        return functools.wraps(answer)(lambda *arguments, **named: tidy(answer(*arguments, **named), like))

    def _recognised(self, trials: Sequence[tuple[Case, Any, Outcome]]) -> tuple[Mistake, ...]:
        """The known mistakes that give the answer's own wrong values, or its very errors."""
        for made, wrong in wrong_versions(self.source(), tuple(self.mistakes)):
            telling, same_errors = False, len(made) == 1
            for case, wanted, got in trials:
                theirs = run_case(wrong, case, self.through)
                if bool(theirs.error) != bool(got.error) or not (got.error or close(theirs.value, got.value)):
                    break
                telling = telling or not (got.error or close(wanted, got.value))
                same_errors = same_errors and (theirs.error, theirs.detail) == (got.error, got.detail)
            else:
                if telling or same_errors:
                    return made
        if not any(got.error for *_, got in trials):
            return ()
        # A loop of another form may also fail on cases that the known slip gets through.
        for made, wrong in wrong_versions(self.source(), tuple(self.mistakes))[: len(self.mistakes)]:
            raised = [
                (theirs, got)
                for case, _, got in trials
                if (theirs := run_case(wrong, case, self.through)).error
            ]
            distinctive = len(raised) > 1 or any("shapes" in theirs.detail for theirs, _ in raised)
            if distinctive and all((a.error, a.detail) == (b.error, b.detail) for a, b in raised):
                return made
        return ()

    def _advice(self, got: Outcome) -> str:
        if got.inside and "Tensor" not in got.detail:
            return "The error came from a function that you were given. Look at what this line passes to it."
        if got.error == "KeyError" and self.through:
            return (
                "The state starts as an empty dictionary. `state.get(name, default)` covers the first step."
            )
        return next((advice for sign, advice in _ADVICE.items() if sign in got.detail), "")

    def _malformed(self, wanted: Any, got: Outcome, secret: bool = False) -> str | None:
        """What is wrong before the numbers can even be compared."""
        where = f" at the line `{got.line}`" if got.line else ""
        if got.error == "TooSlow":
            return (
                f"It was still running after {SECONDS:g} seconds{where}. "
                "Look for a loop that never ends, or work done over and over."
            )
        if got.error == "MemoryError":
            return f"It ran out of memory{where}. Look for a list or an array that grows without end."
        if got.error:
            detail = "." if secret else f": {got.detail}"  # an answer can put its arguments in the message
            return f"It raised {got.error}{where}{detail}\n{self._advice(got)}".strip()
        if got.value is None:
            return "It returned None. " + (
                "Printing is not returning: end with `return`."
                if got.printed
                else "Is a `return` missing? Methods that work in place, such as `.reverse()`, give None too."
            )
        if fault := misshapen(wanted, got.value, "The result", self.parts):
            return fault
        if not np.isfinite(flat(got.value)).all():
            return (
                "It returned NaN or infinity. Look for a division by 0, "
                "a logarithm or root of a number that is not positive, "
                "or a number too large for NumPy to hold."
            )
        return None

    def _common_slip(self, trials: Sequence[Trial], secret: bool) -> Iterator[str]:
        """Words on the slip that gives these very results. If several kinds do, it does not choose."""
        slips = [
            slip for slip in common_slips(self.source()) if _behaves_like(slip.function, trials, self.through)
        ]
        if len({slip.what for slip in slips}) == 1:
            is_telling = slips[0].code and not re.fullmatch(r"(\w+) = \1", slips[0].code)
            code = f", as in `{slips[0].code}`" if is_telling and not secret else ""
            yield f"The likely slip: {slips[0].what}{code}."


NOT_TRIED = Verdict(
    "not tried", "Write your code in place of `raise NotImplementedError`, run that cell, and check again."
)


def _has_code_after_the_stub(answer: Function) -> bool:
    try:
        source = inspect.getsource(answer)
    except (OSError, TypeError):
        return False
    return bool(re.search(r"raise NotImplementedError.*\n\s*[^\s#]", source))


def _behaves_like(wrong: Function, trials: Sequence[Trial], through: Function | None) -> bool:
    return all(close(got, run_case(wrong, case, through, _TRIAL_SECONDS).value) for case, _, got in trials)


def _has_no_axis_of_1(case: Case) -> bool:
    return all(1 not in argument.shape for argument in case if isinstance(argument, np.ndarray))


def broken_rule(outcomes: Sequence[Outcome], parameters: Sequence[str]) -> Verdict:
    """The verdict on right results from an answer that called the course's code, or changed an argument."""
    if borrowed := next((got.borrowed for got in outcomes if got.borrowed), ""):
        mistake = Mistake(
            "the course's own code is called",
            f"The result is right, but your function calls `{borrowed}`, which is ours. "
            "It may use any library and any helper in the notebook, but it must do the work itself.",
        )
    else:
        name = parameters[next(got.altered[0] for got in outcomes if got.altered)]
        mistake = Mistake(
            "an argument is changed in place",
            f"The result is right, but the caller's `{name}` is no longer what they passed in. On an array, "
            "`a += b` and `a[i] = b` change the original. Write `a = a + b`, or work on `a.copy()`.",
        )
    return Verdict("failed", explain([mistake]), mistakes=(mistake.name,))
