"""What an exercise is, and how an answer is run and judged. It knows no lesson's exercises."""

from .achieve import Achieve
from .code import Code, tenths
from .compute import Compute
from .concept import Concept
from .exercise import Exercise
from .lambdas import Lambda
from .mistakes import Function, Mistake
from .running import Case
from .verdict import Verdict
from .written import Written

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
