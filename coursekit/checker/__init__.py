"""What an exercise is, and how an answer is run and judged. It knows no lesson's exercises."""

from .code import Code, tenths
from .kinds import Achieve, Compute, Concept, Exercise, Written
from .lambdas import Lambda
from .mistakes import Function, Mistake
from .running import Case
from .verdict import Verdict

__all__ = [
    "Achieve",
    "Case",
    "Code",
    "Compute",
    "Concept",
    "Exercise",
    "Function",
    "Lambda",
    "Mistake",
    "Verdict",
    "Written",
    "tenths",
]
